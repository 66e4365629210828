"""Calls from one input to a routine of another. Only a call of an input's own code is followed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import Any

import pandas as pd

from dyetrace.graph.ids import NOWHERE, each_distinct
from dyetrace.model import names
from dyetrace.model.kinds import CALLED_ELSEWHERE, NOT_LOADED, REDEFINED, Reason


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


def without_uncalled(
    breaks: pd.DataFrame, edges: pd.DataFrame, columns: pd.DataFrame, routines: pd.DataFrame
) -> pd.DataFrame:
    """Less those that wait for a call by an input that lacks the function, if there is none.

    A call without brackets is taken for a column, which no schema lists and nothing fills.
    """
    awaited = each_distinct(breaks.detail, function_of)
    if (awaited == "").all():
        return breaks
    listed = [*edges.functions.unique(), *routines.routine[routines.code == ""]]
    bare = columns[columns.key.isin(awaited) & columns.position.isna()]
    bare = bare[bare.id.isin(edges.source) & ~bare.id.isin(edges.target)]
    called = {name for each in listed for name in functions_in(each)}
    return breaks[awaited.isin({"", *called, *bare.key})]


def function_of(detail: str) -> str:
    """For a break that waits for a call, the last part of the function's name. Otherwise empty."""
    name = detail.removesuffix(CALLED_ELSEWHERE)
    return "" if name == detail else functions_in(name.rpartition(": ")[2])[0]


def functions_in(listed: str) -> list[str]:
    """The last part of each name in an edge's `functions`."""
    return [names.key(name).rpartition(".")[2] for name in listed.split(",")]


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
