"""Telling a hash from the plain value. Both identify someone, so their exposure is the same."""

import pandas as pd

from dyetrace.graph.hops import Link
from dyetrace.graph.ids import combine
from dyetrace.lineage import queries
from dyetrace.lineage.queries import Route
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.kinds import Exposure, Kind
from dyetrace.store.record import Record

HASHED = "hashed"
"""In place of an exposure, for a value that is hashed on each of its identifying paths."""


def plain_route(vocabulary: Vocabulary) -> Route:
    return Route(
        vocabulary.hops_where(
            lambda hop: (
                hop.link == Link.COLUMNS
                and hop.kind.exposure == Exposure.IDENTIFYING
                and hop.kind != Kind.HASH
            )
        )
    )


def exposures(record: Record, vocabulary: Vocabulary, flows: pd.DataFrame) -> pd.Series:
    """The `exposure` of each `source` at each `target`, or `HASHED`."""
    exposure = flows.exposure.astype("str")
    if not vocabulary.hops_where(lambda hop: hop.kind == Kind.HASH):
        return exposure
    identifying = exposure == Exposure.IDENTIFYING
    reached = queries.reach(record, flows.source[identifying], plain_route(vocabulary))
    plain = pd.Index(combine(flows.source, flows.target)).isin(combine(reached.start, reached.node))
    return exposure.mask(identifying & ~plain, HASHED)
