"""Copies of old rows that were not known when their edges went.

The edit that masks a table may also back up what it held, and a log may come in late.
"""

import pandas as pd

from dyetrace.graph.ids import pick
from dyetrace.graph.tables import Graph
from dyetrace.lineage import queries
from dyetrace.lineage.fills import Fills
from dyetrace.lineage.old_rows.notes import HAS_ROWS, HELD, NOTE, PLACE, located, times_of
from dyetrace.lineage.queries import Route
from dyetrace.lineage.view import View
from dyetrace.model.facts import ChangeType
from dyetrace.model.kinds import Kind


def with_copies(view: View, fills: Fills, notes: pd.DataFrame) -> pd.DataFrame:
    salvaged, graph = fills.declared(ChangeType.SALVAGED), view.record.graph
    if salvaged.empty and fills.only_observed.empty:
        return notes
    rows = located(graph.assets, notes)
    is_gone = ~rows.node.isin(graph.columns.id)
    gone, edges = rows[is_gone], graph.edges
    whole = _whole_copies(graph, pd.concat([salvaged, fills.only_observed.index.to_series()]))
    is_backup = whole.target_asset.isin(salvaged)
    vague = pd.concat([edges[edges.source == edges.source_asset], whole[~is_backup]])
    found = pd.concat(
        [_below(view, rows[~is_gone]), _in_targets(graph, gone, vague).assign(column="")]
    )
    found = found[found.asset_id.isin(graph.assets.id[graph.assets.type.str.contains(HAS_ROWS)])]

    first_seen = pick(fills.only_observed, found.asset_id, pd.NaT)
    observed = found[(first_seen < times_of(found)) | (first_seen.notna() & found.was_appended)]
    backups = [found[found.asset_id.isin(salvaged)], _in_targets(graph, gone, whole[is_backup])]
    added = pd.concat(
        [pd.concat(backups).assign(was_appended=True), observed.assign(was_appended=False)]
    )
    added = added.assign(was_tagged=False, has_rows=True, has_namesake=False)[NOTE]
    return pd.concat([notes, added], ignore_index=True).drop_duplicates([*HELD, "has_rows"])


def _below(view: View, notes: pd.DataFrame) -> pd.DataFrame:
    """Each note, moved to each place that its column reaches."""
    reached = queries.reach(view.record, notes.node, Route(view.vocabulary.carrying))
    copies = queries.nodes(view.record, reached.node)[[*PLACE, "asset_id"]]
    pairs = reached.merge(copies, left_on="node", right_index=True).drop(columns="node")
    return notes.drop(columns=[*PLACE, "asset_id"]).merge(pairs, left_on="node", right_on="start")


def _whole_copies(graph: Graph, targets: pd.Series) -> pd.DataFrame:
    """The edges of the copies that take all of today's columns, and so took the removed ones."""
    into = graph.edges[graph.edges.target_asset.isin(targets) & (graph.edges.kind != Kind.INDIRECT)]
    taken = into.groupby(["source_asset", "target_asset"]).source.transform("nunique")
    return into[taken >= pick(graph.assets.set_index("id").column_count, into.source_asset, 0)]


def _in_targets(graph: Graph, notes: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """Each note, moved to each asset to which one of these edges leads from its own."""
    steps = edges[["source_asset", "target_asset"]].set_axis(["asset_id", "copy"], axis=1)
    moved, assets = notes.merge(steps.drop_duplicates()), graph.assets.set_index("id")
    return moved.assign(
        asset_id=moved["copy"],
        platform=pick(assets.platform, moved["copy"], ""),
        asset=pick(assets["name"], moved["copy"], ""),
    )
