"""Calls from one input to a routine of another. Only a call of an input's own code is followed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import Any

import pandas as pd

from dyetrace.graph.ids import NOWHERE, each_distinct
from dyetrace.model import names
from dyetrace.model.kinds import NOT_LOADED, REDEFINED, Reason


def redefined(routines: pd.DataFrame) -> pd.DataFrame:
    """Breaks where one input calls its own routine, and another gives that routine other code.

    If the other has callers too, it is taken to be a whole release, and this is no blind spot.
    """
    found = {
        (
            one.routine + REDEFINED,
            Reason.NO_COLUMN_LINEAGE if other.is_called else Reason.OPAQUE_CODE,
        )
        for one, other in _namesakes(routines[routines.code != ""])
        if one.is_called and _is_new(other, one)
    }
    breaks = pd.DataFrame(sorted(found), columns=["detail", "reason"], dtype="str")
    return breaks.assign(node=NOWHERE, asset=NOWHERE)


def without_traced_calls(breaks: pd.DataFrame, routines: pd.DataFrame) -> pd.DataFrame:
    """A call hides nothing if another input has the code, and the two share only lasting tables."""
    traced, tied = set(), set()
    for call, other in _namesakes(routines):
        if not call.code and (other.code or other.feed == call.feed):
            is_plain = call.stands_alone and other.stands_alone
            if not is_plain:
                tied.add((call.feed, call.routine))
            elif other.code:
                traced.add((call.feed, call.routine))
    if not (traced := traced - tied):
        return breaks
    calls = pd.MultiIndex.from_arrays([breaks.feed, each_distinct(breaks.asset, names.key)])
    return breaks[~(calls.isin(traced) & breaks.detail.str.endswith(NOT_LOADED))]


def _is_new(other: Any, called: Any) -> bool:
    return not {*other.moving.split(",")} <= {"", *called.code.split(",")}


def _namesakes(routines: pd.DataFrame) -> Iterator[tuple[Any, Any]]:
    """Each pair of rows that may be of one routine, in both orders."""
    by_last_part = defaultdict(list)
    for row in routines.itertuples():
        by_last_part[str(row.routine).rpartition(".")[2]].append(row)
    for rows in by_last_part.values():
        yield from (pair for pair in permutations(rows, 2) if _may_be_one(*pair))


def _may_be_one(one: Any, other: Any) -> bool:
    shorter, longer = sorted((one.routine, other.routine), key=len)
    return shorter in names.suffixes(longer) and len({one.platform, other.platform} - {""}) < 2
