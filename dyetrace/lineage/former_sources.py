"""Places that had a tag and have lost it. They are no sources, so no audit finds their copies."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.graph.hops import Link
from dyetrace.graph.ids import NOWHERE, pick
from dyetrace.graph.tags import joined_by, spelled
from dyetrace.lineage import queries
from dyetrace.lineage.queries import Route
from dyetrace.lineage.saved_names import UNTAGGED, locate
from dyetrace.lineage.tag_flows import carried
from dyetrace.lineage.unsynced import satisfied, with_meanings
from dyetrace.lineage.view import View
from dyetrace.model.facts import Facts, Tag
from dyetrace.model.kinds import MOVED
from dyetrace.store.record import Record

_FIELDS = ["platform", "asset", "column", "tag"]


def former_sources(view: View) -> pd.DataFrame:
    """Those that have a live copy which neither has the tag nor is audited for it.

    Fields: node, tag and copies (one to a line), and `removed`: someone took the tag off. Otherwise
    it went as a side effect, as when its table is made again or renamed, or loses the column.
    """
    rows = with_meanings(_once_given(view.record), view.policy)
    if len(rows):
        rows = locate(view.record.graph.assets, rows.assign(tag=rows.governed))
        rows = rows[rows.node != NOWHERE]
        rows = rows[~rows.row.isin(rows.row[is_followed(view, rows)])]
    if rows.empty:
        return pd.DataFrame(columns=["node", "tag", "copies", "removed"])
    listed = view.record.graph.of(rows.asset_id).listed_columns
    is_unlisted = rows.asset_id.isin(listed.asset) & ~rows.node.isin([*listed.id, *listed.asset])
    rows = rows.assign(removed=rows.removed & ~(is_unlisted & ~rows.column.str.contains(r"\.")))
    copies = pd.concat(_copies(view, each, str(tag)) for tag, each in rows.groupby("tag"))
    places = rows.merge(copies[["node", "tag"]]).groupby(["node", "tag"]).removed.any()
    return pd.DataFrame(
        {
            "tag": joined_by(copies[["node", "tag"]], "node"),
            "copies": joined_by(copies[["node"]].assign(tag=copies.label), "node"),
            "removed": places.groupby("node").all(),
        }
    ).reset_index(names="node")


def moved_from(record: Record) -> pd.Series:
    """The nodes whose tag a feed has moved to another table."""
    lost = (record.lost(feed, Tag).filter(pc.field("doubt") == MOVED) for feed in record.feeds)
    return locate(record.graph.assets, pa.concat_tables(lost).to_pandas()).node


def _once_given(record: Record) -> pd.DataFrame:
    """The tags that may be gone. One that a feed declares today is not."""
    past = pc.field("at").is_valid() | pc.field("removed") | pc.field("former")
    tables = [Facts().table(Tag)]
    for feed in record.feeds:
        tables.append(record.table(feed, Tag).filter(past))
        tables.append(record.lost(feed, Tag).filter(pc.field("removed")))
    tags = pa.concat_tables(tables).filter(~pc.field("container")).to_pandas()
    by_hand = pd.DataFrame(record.document(UNTAGGED, []), columns=_FIELDS, dtype="str")
    tags = spelled(tags).assign(removed=tags.removed & (tags.doubt != MOVED))
    rows = [tags[[*_FIELDS, "removed"]], by_hand.assign(removed=True)]
    return pd.concat(rows).drop_duplicates()


def is_followed(view: View, rows: pd.DataFrame) -> pd.Series:
    """Whether each row's node has its tag, or has that tag's data from a source."""
    tagsets = pick(queries.nodes(view.record, rows.node).tagset, rows.node, "")
    audited = pd.MultiIndex.from_frame(carried(view)[["node", "tag"]])
    is_audited = pd.MultiIndex.from_frame(rows[["node", "tag"]]).isin(audited)
    return satisfied(rows.tag, tagsets, view.policy) | is_audited


def _copies(view: View, places: pd.DataFrame, tag: str) -> pd.DataFrame:
    """node, tag, and the `label` of each copy. A tag on an asset was on all of its columns."""
    columns = view.record.graph.of(places.node).columns
    starts = pd.concat([places.node, columns.id])
    summaries = view.vocabulary.hops_where(lambda hop: hop.link == Link.SUMMARY)
    route = Route(view.vocabulary.hops_carrying([tag]) - summaries)
    reached = queries.reach(view.record, starts, route)
    nodes = queries.nodes(view.record, reached.node)
    reached = reached[reached.node.isin(nodes.index[~nodes.deleted])].assign(tag=tag)
    reached = reached[~is_followed(view, reached)]
    whole = pick(columns.set_index("id").asset, reached.start, NOWHERE)
    node = reached.start.where(whole == NOWHERE, whole)
    outside = pick(nodes.asset_id, reached.node, NOWHERE) != whole
    return reached.assign(node=node, label=pick(nodes.label, reached.node, ""))[outside]
