"""Whether a logged statement surely removed what it names. If not, the table's lineage stays."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime

from dyetrace.model.facts import UNDATED

from ...sql.replay.actions import Operation, SearchPath
from ...sql.replay.catalog import Path, path
from .rows import LoggedQuery
from .temporaries import OpenTemporaries

_MAKES_ROOM = re.compile(r"(?i)\s*(?:drop\s+\w+\s+if\s+exists|truncate)\b")


def beside_errors(queries: Iterable[LoggedQuery]) -> Iterator[int]:
    """The positions of the rows that failed, in a log that gives an error a row of its own."""
    latest: dict[str, LoggedQuery] = {}
    for query in queries:
        before = latest.get(query.session, query)
        if query.failed and query.sql in ("", before.sql):
            yield before.position
        if before.failed and before.sql == query.sql:
            yield query.position
        latest[query.session] = query


class RemovalDoubts:
    """Is given each row in the order of the log."""

    def __init__(self, temporaries: OpenTemporaries, dialect: str) -> None:
        self._temporaries = temporaries
        self._user_is_schema = dialect == "oracle"
        self._busy_until: dict[str, datetime] = {}
        """For each table's name, when the statements on it so far had all ended."""
        self._last_changed: dict[str, datetime] = {}
        self._servers: dict[Path, set[str]] = defaultdict(set)
        self._homes: dict[Path, set[tuple[str, ...]]] = defaultdict(set)

    def note(self, query: LoggedQuery, steps: Iterable[Operation], scope: SearchPath) -> bool:
        """True if the row may have had no effect, or have had it on another table."""
        written = {path(name) for step in steps if (name := getattr(step.action, "table", ""))}
        tables = {name[-1] for name in written}
        doubts = [
            *(self._may_be_out_of_order(query, table) for table in tables),
            *(self._temporaries.may_hide(query.session, table) for table in tables),
            *(self._may_be_elsewhere(name, query, scope) for name in written),
        ]
        return any(doubts)

    def _may_be_out_of_order(self, query: LoggedQuery, table: str) -> bool:
        """Of two statements that overlap, either may take effect last.

        Among the rows of one moment, one that makes room most likely came before the write.
        """
        busy_until = self._busy_until.get(table, UNDATED)
        is_tied = self._last_changed.get(table) == query.at != UNDATED
        self._busy_until[table], self._last_changed[table] = max(busy_until, query.end), query.at
        return busy_until > query.at or (is_tied and bool(_MAKES_ROOM.match(query.sql)))

    def _may_be_elsewhere(self, name: Path, query: LoggedQuery, scope: SearchPath) -> bool:
        """Namesakes on several servers are one asset. With no schema, so are any two."""
        self._servers[name].add(query.server)
        user = query.user if self._user_is_schema else ""
        self._homes[name].add((scope.database, user, *query.owners))
        is_bare = len(name) == 1 and not scope.schemas
        return len(self._servers[name]) > 1 or (is_bare and len(self._homes[name]) > 1)
