"""A log that is loaded late may show that a session's later DROP was elsewhere, or was undone."""

from collections.abc import Iterator, Mapping
from datetime import datetime

from dyetrace.model.facts import UNDATED, Change, ChangeType, Ref

from ...context import Context
from .paths import may_go_on
from .rows import LoggedQuery
from .transactions import sessions_with_transactions

_SUBJECT = "query log: what each session last removed"
_MOST_SESSIONS, _MOST_TABLES = 1_000, 20


class SessionRemovals:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._earlier = context.recalled(_SUBJECT)
        self._followed = sessions_with_transactions(context)
        if _SUBJECT in context.remembered:
            context.carried(_SUBJECT)

    def note(self, query: LoggedQuery, table: Ref) -> None:
        """A session that has no id goes by its user's name, and is left out."""
        if query.session != query.user and query.session not in self._followed:
            sessions = self._context.carried(_SUBJECT)
            removed = [*sessions.pop(query.session, ()), [query.at.isoformat(), *table]]
            sessions[query.session] = removed[-_MOST_TABLES:]
            if len(sessions) > _MOST_SESSIONS:
                del sessions[next(iter(sessions))]

    def taken_back(self, unsettled: Mapping[str, datetime]) -> Iterator[Change]:
        """For the sessions that this log leaves in a transaction or in a schema of their own."""
        for session, since in unsettled.items():
            for at, *table in self._earlier.get(session, ()):
                if may_go_on(since.isoformat(), datetime.fromisoformat(at)):
                    yield Change(*Ref(*table), ChangeType.LOCATED, UNDATED)
