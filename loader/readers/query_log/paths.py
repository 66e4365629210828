"""The database and schema that a session chose in one log, and still has in the next."""

from datetime import datetime, timedelta

from ...context import Context
from ...sql.replay.actions import SearchPath
from .rows import LoggedQuery

_SUBJECT = "query log: the search path of each session"
_LONGEST_SESSION = timedelta(days=1)
"""Later, its id may be another session's."""
_MOST_SESSIONS = 10_000


def may_go_on(since: str, at: datetime) -> bool:
    """Whether a session that a memo saw at an ISO time may still be the same one."""
    return timedelta() < at - datetime.fromisoformat(since) < _LONGEST_SESSION


class SessionPaths:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._earlier = context.recalled(_SUBJECT)
        if _SUBJECT in context.remembered:
            context.carried(_SUBJECT)

    def of(self, first: LoggedQuery) -> SearchPath:
        """At a session's first row in this log. One that has no id goes by its user's name."""
        if first.session != first.user and first.session in self._earlier:
            since, database, *schemas = self._earlier[first.session]
            if may_go_on(since, first.at):
                return SearchPath(database, tuple(schemas))
        return SearchPath()

    def note(self, query: LoggedQuery, path: SearchPath) -> None:
        if path == SearchPath() and query.session not in self._context.memo.get(_SUBJECT, ()):
            return  # as after most commits
        chosen = self._context.carried(_SUBJECT)
        chosen.pop(query.session, None)
        chosen[query.session] = [query.at.isoformat(), path.database, *path.schemas]
        if len(chosen) > _MOST_SESSIONS:
            del chosen[next(iter(chosen))]
