"""Lineage that probably means a tagged column, and names something else."""

from collections.abc import Iterator

import pandas as pd

from dyetrace.features.gate.extent import copies_of
from dyetrace.features.gate.findings import findings
from dyetrace.features.gate.misspelt_lineage import columns, tables
from dyetrace.features.gate.misspelt_lineage.candidates import Candidates
from dyetrace.graph.ids import pick
from dyetrace.graph.tags import joined_by
from dyetrace.lineage.view import View
from dyetrace.lineage.vocabulary import as_lists

_MISSED = (
    ". If that is this column, its tag misses those copies. "
    "Give the lineage an edge from this column, or tag the name that it reads."
)


def misspelt_lineage(view: View, tags: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Edges that start from a name which nothing else knows, and which is nearly a tagged one."""
    among = Candidates(view.record.graph, tags)
    if found := [*tables.misspelt(among), *columns.misspelt(among)]:
        rows = pd.DataFrame(found).drop_duplicates(["node", "subject"])
        governed = joined_by(tags[["node"]].assign(tag=tags.governed), "node")
        detail = "Lineage reads " + rows.subject + ", " + rows.what + _MISSED
        rows = rows.assign(tag=pick(governed, rows.node, ""), extent=_fed_by(view, rows.start))
        yield findings(rows, detail)


def _fed_by(view: View, starts: pd.Series) -> pd.Series:
    """The copies of each column, or of any column of each asset."""
    edges = view.record.graph.edges
    read = edges.loc[edges.source_asset.isin(starts), ["source_asset", "source"]].drop_duplicates()
    copies = read.assign(tag=as_lists(copies_of(view, read.source))).explode("tag").dropna()
    of_assets = joined_by(copies[["source_asset", "tag"]].astype({"tag": "str"}), "source_asset")
    return pick(of_assets, starts, "").where(
        starts.isin(read.source_asset), copies_of(view, starts)
    )
