"""Names that are a slip of the keyboard apart."""

import re
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from dyetrace.model import names

_DIGITS = re.compile(r"\d")
_CUT_AT = 63
"""Postgres cuts a longer name to this length, so one thing may be given under both."""


def typos(name: str, others: Iterable[str]) -> list[str]:
    """The names one slip of the keyboard away, or two for a long name. The nearest come first.

    Names that differ only in their digits, as `address1` and `address2` do, are meant to differ.
    """
    slips = 0 if len(name) < 4 else 1 if len(name) < 12 else 2
    others = list(others)
    near = process.extract(name, others, scorer=OSA.distance, score_cutoff=slips, limit=None)
    found = [other for other, _, _ in near if _DIGITS.sub("", other) != _DIGITS.sub("", name)]
    if len(name) >= _CUT_AT:
        found += [other for other in others if other != name and other.startswith(name[:_CUT_AT])]
    return found


def other_forms(name: str) -> list[str]:
    """Its singular or plural, where that is more than a slip away."""
    endings = (("y", "ies"), ("ies", "y"), ("", "es"), ("es", ""))
    return [name.removesuffix(old) + new for old, new in endings if name.endswith(old)]


def is_near_table(one: str, other: str) -> bool:
    """Whether two tables may be in one schema, and their own names are a slip apart."""
    (*schema, table), (*its_schema, its_table) = (names.fold(n).split(".") for n in (one, other))
    is_beside = all(a == b for a, b in zip(schema[::-1], its_schema[::-1], strict=False))
    return is_beside and bool(typos(table, [its_table]))
