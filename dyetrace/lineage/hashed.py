"""Telling the plain value from a weaker form of it, where the exposure is the same for both."""

import pandas as pd

from dyetrace.graph.hops import Link
from dyetrace.graph.ids import combine
from dyetrace.lineage import queries
from dyetrace.lineage.queries import Route
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.kinds import Exposure, Kind
from dyetrace.store.record import Record

NOT_PLAIN = {"hashed": Exposure.IDENTIFYING, "weakened": Exposure.POSSIBLE}
"""The words that stand in for these exposures where no path hands on the plain value."""


def plain_route(vocabulary: Vocabulary) -> Route:
    return Route(
        vocabulary.hops_where(
            lambda hop: (
                hop.link != Link.FILLS
                and hop.kind.exposure == Exposure.IDENTIFYING
                and hop.kind != Kind.HASH
            )
        )
    )


def exposures(record: Record, vocabulary: Vocabulary, flows: pd.DataFrame) -> pd.Series:
    """The `exposure` of each `source` at each `target`, or a word of `NOT_PLAIN`."""
    exposure, route = flows.exposure.astype("str"), plain_route(vocabulary)
    others = vocabulary.carrying - route.hops
    has_hashes = any(vocabulary.hops[hop].kind == Kind.HASH for hop in others)
    unclear = (exposure == Exposure.IDENTIFYING) & has_hashes
    unclear |= (exposure == Exposure.POSSIBLE) & bool(others)
    if not unclear.any():
        return exposure
    reached = queries.reach(record, flows.source[unclear], route)
    plain = pd.Index(combine(flows.source, flows.target)).isin(combine(reached.start, reached.node))
    words = exposure.replace({each.value: word for word, each in NOT_PLAIN.items()})
    return exposure.mask(unclear & ~plain, words)
