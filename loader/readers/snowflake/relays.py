"""Rows that pass through a variable, a client or RESULT_SCAN.

The access history logs them as a read that writes nothing, and an unrelated write from nothing.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from operator import itemgetter

from dyetrace.model.facts import Break, Edge
from dyetrace.model.kinds import Reason

from .statements import LoggedColumn, LoggedStatement, Touched

_RESULTS_LAST = timedelta(hours=24)
"""For how long Snowflake keeps the result of a query."""
_NO_SOURCE = "a statement writes it, and no row says from what"
_Read = tuple[datetime, LoggedColumn]


class Relays:
    """Is given the statements in any order."""

    def __init__(self) -> None:
        self._by_call: dict[str, dict[LoggedColumn, datetime]] = defaultdict(dict)
        """When each call of a procedure first read each column."""
        self._by_user: dict[tuple[str, str], list[_Read]] = defaultdict(list)
        """Each user's reads, by the name of the column."""
        self._writes: list[tuple[LoggedStatement, Touched]] = []

    def note(self, statement: LoggedStatement) -> None:
        self._writes += [
            (statement, one)
            for one in statement.written
            if one.columns and (not statement.accessed or not all(map(any, one.columns.values())))
        ]
        for touched in () if statement.written else statement.direct:
            for column in (LoggedColumn(touched.ref, name) for name in touched.columns):
                self._by_user[statement.user, column.column].append((statement.at, column))
                if statement.call:
                    reads = self._by_call[statement.call]
                    reads[column] = min(statement.at, reads.get(column, statement.at))

    def rows(self) -> Iterator[Edge | Break]:
        for reads in self._by_user.values():
            reads.sort()
        for statement, target in self._writes:
            at = statement.at
            for name, origin in target.columns.items():
                sources = () if origin.direct or origin.base else self._namesakes(statement, name)
                for ref, column in (one for one in sources if one.ref != target.ref):
                    yield Edge(*ref, column, *target.ref, name, at=at)
            if statement.accessed:  # its other columns without a source are mostly constants
                continue
            for (ref, column), read_at in self._by_call.get(statement.call, {}).items():
                if read_at <= at and ref != target.ref:
                    yield Edge(*ref, column, *target.ref, "", at=at)
            if not any(one.direct or one.base for one in target.columns.values()):
                yield Break(*target.ref, "", Reason.NO_COLUMN_LINEAGE, _NO_SOURCE, at)

    def _namesakes(self, write: LoggedStatement, name: str) -> list[LoggedColumn]:
        """The columns of that name in the last result of the same user that had any."""
        reads = self._by_user.get((write.user, name), [])
        end = bisect_right(reads, write.at, key=itemgetter(0))
        if not end or write.at - (last := reads[end - 1][0]) > _RESULTS_LAST:
            return []
        return [column for _, column in reads[bisect_left(reads, last, key=itemgetter(0)) : end]]
