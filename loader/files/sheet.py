"""Rows of text under a header, whichever kind of file they came from."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from datetime import date
from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model.errors import InputError

from . import limits

_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z0-9])(?=[A-Z])")
_BLANKS = " \t\r\n\v\f\xa0\u2007\u2009\u200b\u202f\u3000\ufeff"

FindHeader = Callable[[Sequence[Sequence[str]], str], int]
"""Given a table's first rows and its place, says which row is the header, or raises."""


class Sheet:
    """A table whose cells are all stripped text, with "" for null. It has no blank rows."""

    def __init__(
        self,
        place: str,
        titles: Sequence[str],
        columns: Sequence[Any] = (),
        locate: Callable[[int], str] = lambda index: f"row {index + 1}",
        *,
        spreadsheet: bool = False,
    ) -> None:
        """`columns` are Arrow arrays of text. `locate` says where the file has their nth row.

        Without columns it is a header alone, which is all that a reader needs to claim it.
        """
        check_shape(len(columns[0]) if columns else 0, len(columns), place)
        self.place = place
        self.spreadsheet = spreadsheet
        """From a format in which an apostrophe keeps a cell from being a formula."""
        self._locate = locate
        self._kept: Any = None
        self.table = pa.table(_by_header(place, titles, columns) if columns else {})
        self.headers = headers_of(titles)
        if self.table.num_columns:
            filled = reduce(pc.or_, (pc.not_equal(cells, "") for cells in self.table.columns))
            filled = pc.and_not(filled, _repeats_header(self.table, titles))
            if not pc.all(filled, min_count=0).as_py():
                self._keep(filled)

    @classmethod
    def from_rows(
        cls,
        place: str,
        rows: Sequence[Mapping[str, object]],
        locate: Callable[[int], str] = lambda index: f"row {index + 1}",
    ) -> "Sheet":
        titles = list(dict.fromkeys(title for row in rows for title in row))
        check_shape(len(rows), len(titles), place)
        columns = [text_array(row.get(title) for row in rows) for title in titles]
        return cls(place, titles, columns, locate)

    def __len__(self) -> int:
        return int(self.table.num_rows)

    def without(self, rows: Any) -> "Sheet":
        """`rows` says yes or no for each. The others keep their places in the file."""
        rest = copy(self)
        rest._keep(pc.invert(rows))
        return rest

    def with_columns(self, columns: Mapping[str, Any]) -> "Sheet":
        """The same rows, with these cells under these headers and no others."""
        other = copy(self)
        other.table, other.headers = pa.table(dict(columns)), frozenset(columns)
        return other

    def _keep(self, rows: Any) -> None:
        self._kept = pc.indices_nonzero(rows) if self._kept is None else self._kept.filter(rows)
        self.table = self.table.filter(rows)

    def rows(self) -> Iterator[dict[str, str]]:
        for batch in self.table.to_batches(max_chunksize=4096):
            yield from batch.to_pylist()

    def where(self, index: int) -> str:
        """The place of the row that `rows` yields at this index, counting from 0."""
        original = index if self._kept is None else self._kept[index].as_py()
        return f"{self.place}, {self._locate(original)}"


def header(title: str) -> str:
    """`Source Asset`, `sourceAsset` and `SOURCE-ASSET` are all `source_asset`."""
    return "_".join(word for word in _WORD_BREAK.split(title) if word).lower()


def headers_of(titles: Iterable[str]) -> frozenset[str]:
    return frozenset(map(header, titles)) - {""}


def as_text(value: object) -> str:
    """A cell as a person would type it: 7 and not 7.0, and JSON for nested values."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float() if value != value:  # NaN is how pandas writes a missing value
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case date():
            return value.isoformat()
        case dict() | list() | tuple():
            return json.dumps(value, ensure_ascii=False, default=as_text)
        case bytes():
            return value.decode(errors="replace")
    return str(value)


def text_array(values: Iterable[object]) -> Any:
    return pa.array([as_text(value) for value in values], pa.string())


def check_shape(rows: int, columns: int, place: str) -> None:
    for number, limit, what in (
        (rows, limits.MAX_TABLE_ROWS, "rows"),
        (columns, limits.MAX_TABLE_COLUMNS, "columns"),
        (rows * columns, limits.MAX_TABLE_CELLS, "cells"),
    ):
        if number > limit:
            raise InputError(f"{place}: more than the limit of {limit:,} {what}")


def _by_header(place: str, titles: Sequence[str], columns: Sequence[Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for title, column in zip(titles, columns, strict=True):
        if not (name := header(title)):
            continue
        cells = pc.utf8_trim(column.fill_null("") if column.null_count else column, _BLANKS)
        if name in found:
            cells = _either(found[name], cells, f"{place}: two columns are headed '{name}'")
        found[name] = cells
    return found


def _repeats_header(table: Any, titles: Sequence[str]) -> Any:
    """Files joined end to end have their header again in the middle."""
    named = {header(title): title.strip(_BLANKS) for title in titles}
    return reduce(pc.and_, (pc.equal(table[name], named[name]) for name in table.column_names))


def _either(first: Any, second: Any, problem: str) -> Any:
    """Join two columns that mean the same, unless some row fills them differently."""
    joined = pc.if_else(pc.equal(first, ""), second, first)
    if pc.any(pc.and_(pc.not_equal(second, ""), pc.not_equal(joined, second))).as_py():
        raise InputError(f"{problem}, and they differ. Remove or rename one.")
    return joined
