"""Whoever reads the files in which a table keeps its rows reads that table."""

from collections.abc import Sequence

import pandas as pd

from dyetrace.graph.folders import readers_of
from dyetrace.graph.identity import Identity
from dyetrace.graph.ids import combine, node_ids
from dyetrace.model import names
from dyetrace.model.facts import STAR, ChangeType


def from_homes(
    edges: pd.DataFrame,
    changes: pd.DataFrame,
    columns: pd.DataFrame,
    identities: Sequence[Identity],
) -> pd.DataFrame:
    """The edges, and each that starts at a table's files once more from the table.

    The first three are rows of facts. A field that the table lacks may be any of its columns.
    """
    homes = changes[changes.happening == ChangeType.HOUSED]
    if homes.empty:
        return edges
    addresses = zip(homes.asset.tolist(), map(names.key, homes.other_asset), strict=True)
    found = readers_of(addresses, set(edges.source_asset), identities)
    pairs = pd.DataFrame(sorted(found), columns=["table", "source_asset"], dtype="int64")
    exported = combine(edges.source_asset, edges.target_asset)
    pairs = pairs[~pd.Index(combine(pairs.table, pairs.source_asset)).isin(exported)]

    added = edges[~edges.latent].merge(pairs)
    added = added[added.table != added.target_asset].reset_index(drop=True)
    listed = columns[columns.position.notna()]
    is_known = pd.Series(node_ids(added.table, added.source_column)).isin(listed.node)
    is_known |= ~added.table.isin(listed.asset) | (added.source_column == STAR)
    added = added.assign(
        source_asset=added.table, source_column=added.source_column.where(is_known, "")
    )
    return pd.concat([edges, added.drop(columns="table")], ignore_index=True)
