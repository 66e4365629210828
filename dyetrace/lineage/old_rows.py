"""Tagged data that stays in a table after its lineage has gone.

Masking a column in an INSERT does nothing to the rows that are there, and nothing drops the table
of a model that is deleted. So a load notes where the edges that it takes away had led.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.graph.ids import NOWHERE, pick
from dyetrace.graph.rows import absent
from dyetrace.lineage import queries
from dyetrace.lineage.queries import Route
from dyetrace.lineage.saved_names import locate
from dyetrace.lineage.tag_flows import reported_by_source
from dyetrace.lineage.unsynced import satisfied
from dyetrace.lineage.verdicts import State
from dyetrace.lineage.view import View
from dyetrace.model.facts import STAR, Change, ChangeType, Edge, Facts

_PLACE = ["platform", "asset", "column"]
_ORIGIN = [f"source_{part}" for part in _PLACE]
_TARGET = [f"target_{part}" for part in _PLACE]
_FLOW = [*_ORIGIN, *_TARGET, "kind", "functions"]
_HELD = [*_PLACE, "tag", *_ORIGIN, "was_appended", "was_tagged"]
_NOTE = [*_HELD, "at"]
_HAS_ROWS = r"table$|^(?:snapshot|export|file)$"


def notes_after(view: View, feed: str, facts: Facts) -> list[Any]:
    """What the feed must remember once these facts replace its own."""
    standing = old_rows(view, feed)[_NOTE]
    declared = view.record.table(feed, Edge).filter(pc.field("at").is_null())
    ending = absent(declared.select(_FLOW), facts.table(Edge).select(_FLOW))
    notes = pd.concat([standing, _held_below(view, ending)]) if len(ending) else standing
    return list(notes.drop_duplicates(_HELD).to_numpy().tolist())


def old_rows(view: View, feed: str) -> pd.DataFrame:
    """The notes on columns that may still hold the data, and are neither tagged nor audited.

    `node` may not be in the graph. `is_certain` is false if the table may have been dropped.
    """
    rows = pd.DataFrame(view.record.old_rows(feed), columns=_NOTE)
    if rows.empty:
        return rows
    graph = view.record.graph
    origins = locate(graph.assets, rows[_ORIGIN].set_axis(_PLACE, axis=1).assign(tag=rows.tag))
    rows = locate(graph.assets, rows)
    rows = rows[rows.row.isin(origins.row[_has_tag(view, origins)])]
    audited = pd.MultiIndex.from_frame(_arrivals(view, rows.node)[["target", "tag"]])
    is_known = _has_tag(view, rows) | pd.MultiIndex.from_frame(rows[["node", "tag"]]).isin(audited)
    is_known |= rows.was_tagged & (rows.asset_id == NOWHERE)  # it left the feeds with its tag
    rows = rows[~rows.row.isin(rows.row[is_known])].drop_duplicates("row")

    changed = _changed(view)
    is_appended = rows.asset_id.isin(changed[ChangeType.APPENDED])
    is_inlined = rows.asset_id.isin(graph.assets.id[graph.assets.type == "ephemeral"])
    is_abandoned = is_inlined | ~rows.asset_id.isin(graph.edges.target_asset)
    columns = graph.of(rows.asset_id).columns
    is_dropped = rows.asset_id.isin(columns.asset[columns.position.notna()]) & ~is_inlined
    is_dropped &= ~rows.node.isin(columns.id) & ~rows.asset_id.isin(changed[ChangeType.OUTGROWN])
    is_dropped |= rows.asset_id.isin(graph.assets.id[graph.assets.status == "deleted"])
    rows = rows.assign(is_certain=is_appended | rows.was_appended)
    return rows[(is_appended | is_abandoned) & ~is_dropped]


def _held_below(view: View, edges: pa.Table) -> pd.DataFrame:
    """A note for each column of a table that has tagged data, and that these edges lead to."""
    graph = view.record.graph
    ends = edges.select(_TARGET).to_pandas().set_axis(_PLACE, axis=1).drop_duplicates()
    ends = locate(graph.assets, ends)
    starts = pd.concat([ends.node, graph.of(ends.asset_id[ends.column == STAR]).columns.id])
    route = Route(view.vocabulary.hops_carrying(view.policy.tags))
    held = _arrivals(view, pd.concat([starts, queries.reach(view.record, starts, route).node]))
    places, origins = (view.audit.nodes.loc[held[end]] for end in ("target", "source"))
    notes = places[_PLACE].assign(
        tag=held.tag.to_numpy(),
        **{field: origins[part].to_numpy() for field, part in zip(_ORIGIN, _PLACE, strict=True)},
        was_appended=places.asset_id.isin(_changed(view)[ChangeType.APPENDED]),
        was_tagged=held.inherited.to_numpy(),
        at=datetime.now(UTC).isoformat(timespec="milliseconds"),
    )
    return notes[(notes.column != "") & (places.type.str.contains(_HAS_ROWS) | notes.was_appended)]


def _arrivals(view: View, nodes: pd.Series) -> pd.DataFrame:
    """source, target, tag and inherited, where the data itself reaches one of the nodes."""
    findings = view.audit.compact_findings
    wanted = findings.target.isin(nodes) & (findings.state != State.REVIEW)
    rows = pd.concat(reported_by_source(view.audit, wanted))
    return rows[["source", "target", "tag", "inherited"]]


def _has_tag(view: View, rows: pd.DataFrame) -> pd.Series:
    """A column that is not in the graph has the tags of its asset."""
    tagsets = queries.nodes(view.record, pd.concat([rows.node, rows.asset_id])).tagset
    nodes = rows.node.where(rows.node.isin(tagsets.index), rows.asset_id)
    return satisfied(rows.tag, pick(tagsets, nodes, ""), view.policy)


def _changed(view: View) -> Mapping[ChangeType, pd.Series]:
    """The assets of which today's feeds say each of the two things."""
    said = pa.concat_tables(view.record.table(feed, Change) for feed in view.record.feeds)
    rows = said.filter(pc.field("at").is_null()).to_pandas().assign(column="")
    rows = locate(view.record.graph.assets, rows)
    wanted = (ChangeType.APPENDED, ChangeType.OUTGROWN)
    return {each: rows.asset_id[rows.happening == each] for each in wanted}
