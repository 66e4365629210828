"""A column that packs whole rows, as `to_json(t)` does, also takes the table's later columns."""

from collections import defaultdict
from collections.abc import Iterator

import pyarrow.compute as pc

from dyetrace.model import names
from dyetrace.model.facts import STAR, UNDATED, Asset, Edge, Facts, Ref
from dyetrace.model.kinds import VIEWS, Kind

from .context import Lookup
from .schemas import Schemas

_TAKES_A_ROW = r"\(\*|\*\)"
"""In an edge's expression, a star stands for a row whose columns are known."""


def latent_edges(facts: Facts, lookup: Lookup) -> Iterator[Edge]:
    """For code that stands or runs again. What a log saw run once took no later column."""
    edges = facts.table(Edge)
    edges = edges.filter(pc.match_substring_regex(edges["expression"], _TAKES_A_ROW))
    carries = ~pc.field("kind").isin([Kind.INDIRECT.value, Kind.AGGREGATE.value])
    edges = edges.filter(carries & (pc.field("target_column") != ""))
    if not edges.num_rows:
        return
    views = {row[:2] for row in facts.rows(Asset) if row.type in VIEWS}
    packed: dict[Edge, set[str]] = defaultdict(set)
    for edge in (Edge(**row) for row in edges.to_pylist()):
        if edge.at in (None, UNDATED) or edge[3:5] in views:
            packed[edge._replace(source_column=STAR)].add(names.key(edge.source_column))
    schemas = Schemas(lookup)
    schemas.learn(facts)
    for edge, taken in packed.items():
        source = schemas.lookup(Ref(*edge[:2]))
        if source and source.complete and taken >= {names.key(one) for one, _ in source.columns}:
            yield edge._replace(excluded=",".join(sorted(taken)), latent=True)
