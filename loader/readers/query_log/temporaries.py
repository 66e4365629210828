"""The temporary tables that a session made in one log, and may still have in the next."""

from collections.abc import Callable, Mapping

from dyetrace.model import names
from dyetrace.model.facts import Ref

from ...context import Context
from ...sql.replay.catalog import SqlSession, TableVersion, path
from ...sql.replay.state import Execution
from .paths import may_go_on
from .rows import LoggedQuery

_SUBJECT = "query log: names that sessions' temporary tables hide"
_MOST_OPEN = 10_000


class OpenTemporaries:
    """The memo has when each was last seen, and its asset's name. An older one has only `True`."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._earlier = context.recalled(_SUBJECT)

    def may_hide(self, session: str, table: str) -> bool:
        return _key(session, table) in self._earlier

    def link(self, run: Execution, query: LoggedQuery) -> None:
        """After a step that reads such a name: it may have read the temporary table instead."""
        read, target = (getattr(run.step.action, part, None) for part in ("query", "table"))
        for name in run.tracer.names_in(read) if self._earlier and read and target else ():
            seen = self._earlier.get(_key(query.session, path(name)[-1]))
            if isinstance(seen, list) and may_go_on(seen[0], query.at):
                table = run.table(name)
                if not table.temporary and not _is_joined_by_name(table, seen[1]):
                    ref = table.ref._replace(asset=seen[1])
                    hiding = run.catalog.outside(ref, "temporary", run.session)
                    run.link_untraced([hiding], [run.table(str(target))], None)

    def remember(
        self, sessions: Mapping[str, SqlSession], name_of: Callable[[TableVersion], Ref]
    ) -> None:
        left = {
            _key(key, path(table.ref.asset)[-1]): [table.at.isoformat(), name_of(table).asset]
            for key, session in sessions.items()
            for table in session.temporaries.values()
            if table.temporary and not table.dropped and table.at
        }
        if left or _SUBJECT in self._context.remembered:
            every = self._context.carried(_SUBJECT) | left
            self._context.memo[_SUBJECT] = dict([*every.items()][-_MOST_OPEN:])


def _key(session: str, table: str) -> str:
    return f"{table} in {session}"


def _is_joined_by_name(table: TableVersion, version: str) -> bool:
    """The merge does that, with its columns, for a table that no input makes."""
    return not table.fields and names.key(table.ref.asset) == names.key(version).rpartition("#")[0]
