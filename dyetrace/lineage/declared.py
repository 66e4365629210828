"""The breaks that stand or fall by the kinds that the policy gives to functions."""

import pandas as pd

from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.kinds import MAY_LOOK_UP, RETURNS_ITS_ARGUMENT, Exposure, Kind
from dyetrace.store.record import Record


def standing_breaks(record: Record, vocabulary: Vocabulary) -> pd.DataFrame:
    """The graph's breaks, less those that this policy makes needless."""
    breaks = record.graph.breaks
    details = breaks.detail
    is_about_one = details.str.startswith(MAY_LOOK_UP) | details.str.endswith(RETURNS_ITS_ARGUMENT)
    needless = [one for one in details[is_about_one].unique() if not _stands(one, vocabulary)]
    return breaks[~details.isin(needless)]


def _stands(detail: str, vocabulary: Vocabulary) -> bool:
    policy = vocabulary.policy
    function = detail.removeprefix(MAY_LOOK_UP).removesuffix(RETURNS_ITS_ARGUMENT)
    kind = policy.kind_of(Kind.UNKNOWN, [function])
    if detail.startswith(MAY_LOOK_UP):
        return kind == Kind.UNKNOWN
    called = (
        policy.declared_as(name) for hop in vocabulary.hops.values() for name in hop.functions
    )
    return kind.exposure != Exposure.IDENTIFYING and policy.declared_as(function) in called
