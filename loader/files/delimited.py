"""Sheets from text with commas, semicolons, tabs or bars between its cells."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from dyetrace.model.errors import InputError

from . import limits
from .sheet import FindHeader, Sheet, check_shape

_DELIMITERS = ",;\t|"
_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_HEAD = 256 * 1024


class _Header(NamedTuple):
    titles: list[str]
    delimiter: str
    line: int
    end: int
    """Where the rows begin in the text."""


def read_sheet(text: str, place: str, find_header: FindHeader, *, doubtful: bool = False) -> Sheet:
    """`doubtful` text, such as prose or code, is a table only if it opens with several headers."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_CELL_BYTES))
    candidates = _candidates(text[:_HEAD], 0 if doubtful else limits.MAX_TITLE_ROWS)
    if doubtful:  # minified code is one long row
        candidates = [row for row in candidates if 1 < len(row.titles) <= limits.MAX_TABLE_COLUMNS]
    header = candidates[find_header([row.titles for row in candidates], place)]
    check_shape(text.count("\n"), len(header.titles), place)
    body = text[header.end :]
    columns = _read_regular(body, header) or _read_irregular(body, header, place)

    @cache
    def lines() -> list[int]:
        return [line for line, _ in _records(body, header, place)]

    return Sheet(place, header.titles, columns, lambda i: f"line {lines()[i]}", spreadsheet=True)


def _candidates(head: str, title_rows: int) -> list[_Header]:
    """The first rows under each delimiter, from the top."""
    hint = _HINT.match(head)
    found: list[_Header] = []
    for delimiter in hint[1] if hint and hint[1] in _DELIMITERS + ":~^" else _DELIMITERS:
        found += islice(_first_rows(head, delimiter, skip=bool(hint)), title_rows + 1)
    return sorted(found, key=lambda row: (row.line, -len(row.titles)))


def _first_rows(head: str, delimiter: str, *, skip: bool) -> Iterator[_Header]:
    stream = io.StringIO(head)
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
    for row in islice(reader, skip, None):
        if "".join(row).strip():
            yield _Header(row, delimiter, reader.line_num, stream.tell())


def _read_regular(body: str, header: _Header) -> list[Any] | None:
    """The quick way, for text in which every line is one whole row."""
    if '"' in body and f'{header.delimiter} "' in body:
        return None  # Arrow would not see that the cell is quoted
    names = [str(index) for index in range(len(header.titles))]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader((body + "\n").encode()),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(delimiter=header.delimiter, newlines_in_values='"' in body),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        return None
    # Arrow lets a quote that is never closed swallow the rows after it.
    if '"' in body and any(pc.any(pc.match_substring(c, "\n")).as_py() for c in table.columns):
        return None
    return list(table.columns)


def _read_irregular(body: str, header: _Header, place: str) -> list[Any]:
    width = len(header.titles)
    rows = (_fitted(row, width, place, line) for line, row in _records(body, header, place))
    chunks: list[list[Any]] = [[] for _ in range(width)]
    while batch := list(islice(rows, 500)):
        for column, cells in zip(chunks, zip(*batch, strict=True), strict=True):
            column.append(pa.array(cells, pa.string()))
    return [pa.chunked_array(column, pa.string()).combine_chunks() for column in chunks]


def _fitted(row: list[str], width: int, place: str, line: int) -> list[str]:
    if len(row) <= width:
        return row + [""] * (width - len(row))
    if "".join(row[width:]).strip():
        raise InputError(
            f"{place}, line {line}: {len(row)} cells under {width} headers. "
            "Put double quotes around a cell that holds the delimiter"
        )
    return row[:width]


def _records(body: str, header: _Header, place: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it starts."""
    lines = [*body.split("\n"), ""]  # so that a quote left open on the last line spans two
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=header.delimiter, skipinitialspace=True
    )
    start = 0
    try:
        for row in reader:
            if reader.line_num > start + 1:
                _check_quotes(lines[start : reader.line_num], header.delimiter)
            if row:
                yield header.line + start + 1, row
            start = reader.line_num
    except csv.Error as error:
        raise InputError(
            f"{place}, line {header.line + start + 1}: a quote is never closed, or a cell is "
            f"larger than the limit of {limits.MAX_CELL_BYTES // limits.MIB} MiB"
        ) from error


def _check_quotes(lines: list[str], delimiter: str) -> None:
    """A row that spans lines must be quoted properly, or it is several rows and a stray quote."""
    stripped = (line.rstrip() + "\n" for line in lines)
    list(csv.reader(stripped, delimiter=delimiter, skipinitialspace=True, strict=True))
