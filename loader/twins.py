"""Columns whose names differ only in case. They are one column here, so one tag covers both."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from dyetrace.model import names
from dyetrace.model.facts import Break, Ref
from dyetrace.model.kinds import Reason

_DETAIL = "two columns have this name but for its case, and are taken for one"


def twin_columns(table: Ref, spellings: Iterable[str], at: datetime | None = None) -> list[Break]:
    """It takes quotes to tell such names apart."""
    distinct = dict.fromkeys(spellings)
    keys = Counter(map(names.key, distinct))
    twins = (one for one in distinct if keys[names.key(one)] > 1 and names.label(one) != one)
    return [Break(*table, one, Reason.OPAQUE_CODE, _DETAIL, at) for one in twins]
