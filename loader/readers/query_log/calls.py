"""A vendor's log has a row for each statement that a procedure runs, unless it was filtered."""

import re
from collections.abc import Sequence
from datetime import datetime

from dyetrace.model.facts import UNDATED

from .rows import LoggedQuery

_CALL = re.compile(r"(?is)(?>(?:\s|--[^\n]*|/\*.*?\*/)*)call\s+(?!system\$|bq\.)([\w$.\"`-]+)")


def unseen_calls(queries: Sequence[LoggedQuery]) -> dict[int, str]:
    """By position, the procedure of each CALL that no row of its session follows before its end."""
    found = {}
    following: dict[tuple[str, str], datetime] = {}
    for query in reversed(queries):
        own = ("user", query.user) if query.session == query.user else ("session", query.session)
        if not query.failed and (call := _CALL.match(query.sql)):
            start = following.get(own)
            if start is None or start > query.end != UNDATED:
                found[query.position] = call[1]
        following["user", query.user] = following["session", query.session] = query.at
    return found
