"""Columns whose names differ only in case or in outer spaces. One tag would cover both."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from dyetrace.model import names
from dyetrace.model.facts import Break, Ref
from dyetrace.model.kinds import TWIN_COLUMNS, Reason

from .files.lenient import text


def twin_columns(table: Ref, spellings: Iterable[str]) -> list[Break]:
    """For names in SQL, where it takes quotes to tell them apart."""
    distinct = dict.fromkeys(spellings)
    keys = Counter(map(names.key, distinct))
    twins = (one for one in distinct if keys[names.key(one)] > 1 and names.label(one) != one)
    return [Break(*table, one, Reason.OPAQUE_CODE, TWIN_COLUMNS) for one in twins]


def listed_twins(table: Ref, stored: Iterable[object], at: datetime) -> list[Break]:
    """For the names in one JSON list of a table's columns."""
    distinct = dict.fromkeys(one for one in stored if isinstance(one, str))
    keys = Counter(names.fold(text(one)) for one in distinct)
    twins = (key for key, count in keys.items() if key and count > 1)
    return [Break(*table, key, Reason.OPAQUE_CODE, TWIN_COLUMNS, at) for key in twins]
