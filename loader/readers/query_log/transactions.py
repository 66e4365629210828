"""The rows that a ROLLBACK may take back, also where the transaction began in an earlier log."""

from collections.abc import Container, Sequence
from datetime import datetime

from ...context import Context
from ...sql.replay.past import rolled_back
from .paths import may_go_on
from .rows import LoggedQuery

_SUBJECT = "query log: when each session was last seen in an open transaction"


def sessions_with_transactions(context: Context) -> Container[str]:
    """Those that an earlier log left in one, whether or not it has ended since."""
    return context.recalled(_SUBJECT)


def open_transactions(context: Context) -> dict[str, datetime]:
    """When each session that this feed leaves in one was last seen."""
    left = context.memo.get(_SUBJECT, {})
    return {session: datetime.fromisoformat(at) for session, at in left.items() if at}


def undone_rows(logged: Sequence[LoggedQuery], context: Context) -> set[int]:
    """By their `position`. A session that has no id goes by its user's name, and is not carried."""
    earlier = context.recalled(_SUBJECT)
    last = {one.session: one.at for one in logged if one.session != one.user}
    first = {one.session: one.at for one in reversed(logged)}
    begun = [
        (one, "begin") for one in last if earlier.get(one) and may_go_on(earlier[one], first[one])
    ]
    own = [(one.session, "rollback to" if one.failed else one.sql) for one in logged]
    # A further statement would be undone only in a transaction that is still open.
    undone = rolled_back([*begun, *own, *((session, "") for session in last)])

    if _SUBJECT in context.remembered:
        context.carried(_SUBJECT)
    for index, (session, at) in enumerate(last.items(), len(begun) + len(own)):
        if index in undone or session in earlier:
            context.carried(_SUBJECT)[session] = at.isoformat() if index in undone else ""
    return {one.position for index, one in enumerate(logged, len(begun)) if index in undone}
