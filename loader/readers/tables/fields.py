"""A sheet's columns by field name, checked and converted a whole column at a time."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NoReturn

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model import names
from dyetrace.model.errors import InputError

from ...files import limits
from ...files.sheet import Sheet
from ...locations import without_secrets
from .layouts import is_unknown, notes

FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "on", "1", "x", "wahr", "vrai"), True),
    **dict.fromkeys(("ja", "j", "oui", "si", "sí", "sim"), True),
    **dict.fromkeys(("nein", "nee", "nej", "non", "não"), False),
    **dict.fromkeys(("false", "f", "no", "n", "off", "0", "falsch", "faux"), False),
}
_WHOLE_NUMBER = re.compile(r"(\d{1,3}(?:[, '\xa0\u202f]\d{3}){1,5}|\d{1,18})(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"\d(\.\d+)?[eE]\+?(0?\d|1[0-5])")
_DITTO = (
    r"(?i)^(?:[\"\x{201d}\x{3003}\x{2191}^]|''|-+\"-+|ditto\.?"
    r"|\(?(?:same as|as|see|like) (?:the )?(?:above|previous|before)(?: row)?\.?\)?)$"
)
_NO_VALUE = frozenset({"", "-", "na", "n/a", "nan", "none", "null", "\\n"})
"""How tools write an absent number, flag or kind. In a name these are text like any other."""


def is_absent(cell: str) -> bool:
    return cell.lower() in _NO_VALUE


def is_no_name(cell: str) -> bool:
    """`N/A`, or a yes or a no."""
    return is_absent(cell) or cell.lower() in FLAGS


def _is_a_name(cell: str) -> bool:
    return cell.isidentifier() and not cell.istitle() and cell.lower() not in FLAGS


class Fields:
    def __init__(self, sheet: Sheet, headers: Mapping[str, str]) -> None:
        self.sheet = sheet
        self._headers = headers

    def __contains__(self, field: str) -> bool:
        return field in self._headers

    def text(self, field: str) -> Any:
        """The cells of a field, all empty if the table lacks it."""
        cells = self._cells(field)
        return self._unguarded(cells, cells)

    def sql(self, field: str) -> Any:
        """As `text`, but the apostrophe that opens `'@' || domain` has a partner, and stays."""
        cells = self._cells(field)
        unpaired = pc.bit_wise_and(pc.count_substring(cells, "'"), 1).cast(pa.bool_())
        return self._unguarded(cells, pc.if_else(unpaired, cells, ""))

    def name(self, field: str, *, required: bool = False) -> Any:
        cells = self.text(field)
        if required:
            header = self._headers.get(field, field)
            self.refuse(pc.equal(cells, ""), f"'{header}' is empty. Write the name in each row")
        limit = limits.MAX_NAME_LENGTH
        self.refuse(
            pc.greater(pc.utf8_length(cells), limit),
            f"'{field}' is longer than the limit of {limit:,} characters",
        )
        if pc.any(pc.match_substring_regex(cells.unique(), _DITTO)).as_py():
            is_ditto = pc.match_substring_regex(cells, _DITTO)
            self.refuse(is_ditto, f"'{field}' is a ditto mark. Write the name in each row")
        if pc.all(pc.string_is_ascii(cells), min_count=0).as_py():
            return cells
        return self.convert(field, partial(unicodedata.normalize, "NFC"), pa.string())

    def address(self, field: str) -> Any:
        return _without_secrets(self.text(field))

    def asset(self, side: str = "") -> Any:
        """Asset names, with the schema and the database in front where those have columns."""
        assets = _without_secrets(self.name(f"{side}asset", required=True))
        for dots, field in enumerate((f"{side}schema", f"{side}database"), start=1):
            if field in self:
                container = self.name(field)
                lacks_it = pc.and_(
                    pc.less(pc.count_substring(assets, "."), dots),
                    pc.invert(pc.equal(container, "")),
                )
                longer = pc.binary_join_element_wise(container, assets, ".")
                assets = pc.if_else(lacks_it, longer, assets)
        return assets

    def addresses(self) -> set[str]:
        """The assets that are named by an address."""
        sides = [side for side in ("", "source_", "target_") if f"{side}asset" in self]
        found = (_addresses(self.name(f"{side}asset")) for side in sides)
        return {without_secrets(address) for addresses in found for address in addresses}

    def without(self, rows: Any) -> "Fields":
        return Fields(self.sheet.without(rows), self._headers) if rows.true_count else self

    def notes(self) -> Any:
        """All that each row says under headers such as `comments`."""
        cells = (text_under(self.sheet, one) for one in notes(self.sheet.headers))
        joined = pc.binary_join_element_wise(pa.repeat("", len(self.sheet)), *cells, " ")
        return pc.utf8_trim_whitespace(joined)

    def unread_names(self) -> list[str]:
        """The headers that stand for no field, and whose cells all look like columns' names."""
        unread = sorted(filter(is_unknown, self.sheet.headers))
        cells = {header: text_under(self.sheet, header).unique().to_pylist() for header in unread}
        named = {header: [c for c in found if not is_absent(c)] for header, found in cells.items()}
        return [header for header, found in named.items() if found and all(map(_is_a_name, found))]

    def platform(self, side: str = "") -> Any:
        field = f"{side}platform" if f"{side}platform" in self else "platform"
        return self.convert(field, names.platform, pa.string())

    def flag(self, field: str) -> Any:
        return self.convert(field, _flag, pa.bool_())

    def count(self, field: str) -> Any:
        return self.convert(field, _count, pa.int64())

    def convert(self, field: str, convert: Callable[[str], object], to: Any) -> Any:
        """Convert each distinct cell once. A ValueError says what the cell should have been."""
        if field not in self:
            return pa.repeat(pa.scalar(convert(""), to), len(self.sheet))
        encoded = self.text(field).dictionary_encode()
        converted = []
        for code, cell in enumerate(encoded.dictionary.to_pylist()):
            try:
                converted.append(convert(cell))
            except ValueError as error:
                row = pc.index(encoded.indices, code).as_py()
                self._fail(row, f"'{field}' is {cell[:60]!r}, {error}")
        return pa.array(converted, to).take(encoded.indices)

    def refuse(self, bad: Any, problem: str) -> None:
        if pc.any(bad).as_py():
            self._fail(pc.index(bad, True).as_py(), problem)

    def _fail(self, row: int, problem: str) -> NoReturn:
        raise InputError(f"{self.sheet.where(row)}: {problem}")

    def _cells(self, field: str) -> Any:
        if field not in self:
            return pa.repeat("", len(self.sheet))
        return self.sheet.table[self._headers[field]].combine_chunks()

    def _unguarded(self, cells: Any, suspects: Any) -> Any:
        """Take off the apostrophe that keeps a spreadsheet from running a cell as a formula."""
        if not self.sheet.spreadsheet or not pc.any(pc.starts_with(suspects, "'")).as_py():
            return cells
        guarded = pc.match_substring_regex(suspects, r"^'+[-=+@\t\r]")
        return pc.if_else(guarded, pc.utf8_slice_codeunits(cells, 1), cells)


def text_under(sheet: Sheet, header: str) -> Any:
    """The cells under a header, whether or not it stands for a field."""
    return Fields(sheet, {header: header}).text(header)


def _addresses(cells: Any) -> list[str]:
    is_address = pc.match_substring_regex(cells, "://|^(?:dbfs:|file:)?/")
    found: list[str] = cells.filter(is_address).unique().to_pylist()
    return found


def _without_secrets(cells: Any) -> Any:
    if not (addresses := _addresses(cells)):
        return cells
    places = pc.index_in(cells, pa.array(addresses))
    return pc.coalesce(pa.array(map(without_secrets, addresses)).take(places), cells)


def _flag(cell: str) -> bool | None:
    if is_absent(cell):
        return None
    if cell.lower() not in FLAGS:
        raise ValueError("not true or false")
    return FLAGS[cell.lower()]


def _count(cell: str) -> int | None:
    if is_absent(cell):
        return None
    if _SCIENTIFIC.fullmatch(cell):
        return round(float(cell))
    if not (number := _WHOLE_NUMBER.fullmatch(cell)):
        raise ValueError("not a whole number. Write plain digits, such as 1200")
    return int(re.sub(r"\D", "", number[1]))
