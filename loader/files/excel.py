"""Sheets from an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from dyetrace.model.errors import InputError

from . import limits
from .sheet import FindHeader, Sheet, as_text, check_shape, text_array
from .sources import Unrecognised
from .text import check_growth, check_size

_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_LAST_ROW = 1_048_576

_Grid = dict[int, list[str]]
"""The rows that hold anything, by their number."""


def read_sheets(
    data: bytes, archive: zipfile.ZipFile, place: str, find_header: FindHeader
) -> Iterator[Sheet | Unrecognised]:
    unpacked = sum(member.file_size for member in archive.infolist())
    check_size(unpacked, limits.MAX_WORKBOOK_BYTES, place, "an unpacked workbook")
    check_growth(len(data), unpacked, place)
    with _reading(place):
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    for worksheet in book.worksheets:
        sheet_place = f"{place}, sheet '{worksheet.title}'"
        with _reading(sheet_place):
            grid, withdrawn = _grid(worksheet, sheet_place)
            # When it streams, openpyxl tells nothing of merged cells or of formulas.
            xml = archive.read(worksheet._worksheet_path)
        try:
            if grid:
                yield _sheet(grid, withdrawn, xml, sheet_place, find_header)
        except Unrecognised as unknown:
            yield unknown


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            yield
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged part
        raise InputError(f"{place}: a damaged workbook ({type(error).__name__})") from error


def _grid(worksheet: Any, place: str) -> tuple[_Grid, set[int]]:
    """With the numbers of the rows that have text struck out, or all if the sheet is hidden."""
    worksheet.reset_dimensions()  # some writers state a wrong size
    grid, struck, cells = {}, set(), 0
    for number, row in enumerate(worksheet.iter_rows(), start=1):
        cells += len(row)
        if number > _LAST_ROW or cells > limits.MAX_WORKBOOK_CELLS:
            raise InputError(f"{place}: more than the limit of {limits.MAX_WORKBOOK_CELLS:,} cells")
        texts = [_shown(cell) for cell in row]
        while texts and not texts[-1].strip():
            texts.pop()
        if texts:
            grid[number] = texts
        if any(cell.value and cell.font.strike for cell in row):
            struck.add(number)
    return grid, struck if worksheet.sheet_state == "visible" else set(grid)


def _shown(cell: Any) -> str:
    text = as_text(cell.value)
    if type(cell.value) is int and not cell.number_format.strip("0"):
        return text.zfill(len(cell.number_format))  # 7, formatted to look like 007
    return text


def _sheet(
    grid: _Grid, withdrawn: set[int], xml: bytes, place: str, find_header: FindHeader
) -> Sheet:
    numbers = list(grid)
    top = find_header([grid[number] for number in numbers[: limits.MAX_TITLE_ROWS + 1]], place)
    titles, body = grid[numbers[top]], numbers[top + 1 :]
    check_shape(len(body), len(titles), place)
    if formula := _UNCALCULATED.search(xml):
        raise InputError(
            f"{place}, cell {formula[1].decode()}: a formula that was never calculated. "
            "Open the workbook and save it, or store the cell as text"
        )
    for number in body:
        grid[number] += [""] * (len(titles) - len(grid[number]))
    _fill_merged(grid, xml, numbers[top], place)
    columns = [text_array(grid[number][i] for number in body) for i in range(len(titles))]
    if withdrawn.intersection(body):
        titles = [*titles, "struck out or hidden"]
        columns.append(text_array("yes" if number in withdrawn else "" for number in body))
    return Sheet(place, titles, columns, lambda index: f"row {body[index]}", spreadsheet=True)


def _fill_merged(grid: _Grid, xml: bytes, header_row: int, place: str) -> None:
    """A cell merged down over several rows speaks for each of them."""
    covered = 0
    for merged in _MERGED.findall(xml):
        left, top, _, bottom = range_boundaries(merged.decode())
        if top <= header_row or left > len(grid.get(top, ())):
            continue
        covered += bottom - top
        if covered > limits.MAX_WORKBOOK_CELLS:
            raise InputError(f"{place}: more than the limit of {limits.MAX_WORKBOOK_CELLS:,} cells")
        for number in range(top + 1, bottom + 1):
            if left <= len(grid.get(number, ())):
                grid[number][left - 1] = grid[top][left - 1]
