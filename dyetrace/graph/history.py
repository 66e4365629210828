"""Observations over time: they add up until their target is overwritten or dropped."""

from typing import NamedTuple

import numpy.typing as npt
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.graph.identity import is_address
from dyetrace.graph.ids import Ids, combine, each_distinct, keys_of, pick, text_id
from dyetrace.graph.rows import ABSENT, absent, positions
from dyetrace.model.facts import ROW_TYPES, UNDATED, ChangeType, Edge, Facts, Read, Row, Tag, schema
from dyetrace.model.kinds import MOVED, VIEWS

_EARLIER = text_id("earlier")
_NEVER = pd.Timestamp.min.ceil("D").as_unit("us").tz_localize("UTC")


def accumulate(before: Facts, now: Facts) -> Facts:
    """A feed after a load: what it declares now, and each thing it has ever observed, once."""
    facts = Facts()
    for row_type in ROW_TYPES:
        old, new = before.table(row_type), now.table(row_type)
        observed = pa.concat_tables([old, new]).filter(pc.field("at").is_valid())
        for table in (new.filter(pc.field("at").is_null()), _distinct(row_type, observed)):
            facts.add_columns(row_type, {name: table[name] for name in schema(row_type).names})
    return facts


def _distinct(row_type: type[Row], observed: pa.Table) -> pa.Table:
    """Every read counts. Of anything else, it is enough to know when it was first and last seen."""
    times = [] if row_type is Read else [("at", "max")]
    if row_type is Edge:
        first = pc.coalesce(observed["first_at"], observed["at"])
        observed = observed.drop_columns("first_at").append_column("first_at", first)
        times.append(("first_at", "min"))
    keys = [name for name in observed.column_names if name not in dict(times)]
    grouped = observed.group_by(keys, use_threads=False).aggregate(times)
    grouped = grouped.rename_columns({f"{name}_{how}": name for name, how in times})
    return grouped.sort_by([(name, "ascending") for name in ["at", *keys]])


def dropped_tags(before: pa.Table, now: pa.Table) -> pa.Table:
    """The tags that a feed had and has no more, as rows that say that they were removed.

    One has `MOVED` if a column of that name got it in the same load, as when a table is renamed.
    """
    fields = ["platform", "asset", "column", "tag", "value", "container"]
    had, has = before.filter(~pc.field("former")), now.select(fields)
    facts = Facts()
    if len(dropped := absent(had.select(fields), has)):
        gained = _column_and_tag(absent(has, had.select(fields)))
        moved_earlier = had.filter(pc.field("doubt") == MOVED).select(fields)
        is_new = positions(dropped, had.filter(pc.field("removed")).select(fields)) == ABSENT
        is_moved = is_new & _column_and_tag(dropped).isin(gained)
        is_moved |= positions(dropped, moved_earlier) != ABSENT
        dropped = dropped.append_column("doubt", pc.if_else(is_moved, MOVED, ""))
        facts.add_table(Tag, dropped.append_column("removed", pa.repeat(True, len(dropped))))
    return facts.table(Tag)


def _column_and_tag(tags: pa.Table) -> pd.MultiIndex:
    return pd.MultiIndex.from_arrays([keys_of(tags["column"].to_pandas()), tags["tag"].to_pandas()])


class Present(NamedTuple):
    edges: pd.DataFrame
    dropped: pd.Index
    """The assets that were last seen being dropped."""
    refilled: pd.Index
    """Those that a script drops, and that were last seen being written."""
    earlier: pd.Series
    """For each stand-in that `edges` mention, by its id, the asset whose past it stands for."""


def present(
    edges: pd.DataFrame,
    changes: pd.DataFrame,
    assets: pd.DataFrame,
    aliases: pd.DataFrame,
    reads: pd.DataFrame,
) -> Present:
    """Apply overwrites and drops.

    What an overwritten asset used to hold lives on in whatever copied it in the meantime. So its
    old edges move to a deleted stand-in, which stays for as long as such a copy does.
    """
    located = changes.asset[changes.happening == ChangeType.LOCATED]
    located = pd.concat([located, _relocated(aliases)])
    changes = changes[~changes.asset.isin(located)]
    seen_deleted = assets[(assets.status == "deleted") & assets["at"].notna()]
    seen_deleted = seen_deleted[~seen_deleted.asset.isin(located)]
    dropped_at = _latest(changes[changes.happening == ChangeType.DROPPED], seen_deleted)
    overwritten_at = _latest(changes[changes.happening == ChangeType.OVERWRITTEN])
    streamed = overwritten_at.index.isin(changes.asset[changes.happening == ChangeType.STREAMED])
    overwritten_at = overwritten_at[~_was_a_view(overwritten_at, assets) & ~streamed]
    observed = edges[edges["at"].notna()]
    written_at = _latest(observed.assign(asset=observed.target_asset), overwritten_at.reset_index())
    seen_at = _latest(assets[assets.status != "deleted"])

    # Where times tie, the asset still exists: a deleted asset is never reported as a gap.
    recreated = dropped_at <= pick(written_at, dropped_at.index, _NEVER)
    recreated |= dropped_at < pick(seen_at, dropped_at.index, _NEVER)
    emptied_at = _latest(overwritten_at.reset_index(), dropped_at[recreated].reset_index())
    edges, earlier = _move_to_stand_ins(edges, emptied_at, assets)
    # A table that is read after its DROP, and was not made again, is still there.
    read_at = _latest(reads, observed.assign(asset=observed.source_asset))
    is_read = (dropped_at > UNDATED) & (dropped_at < pick(read_at, dropped_at.index, _NEVER))
    dropped = dropped_at.index[~recreated & ~is_read]
    scripted = changes.asset[(changes.happening == ChangeType.DROPPED) & changes["at"].isna()]
    refilled = written_at.index.intersection(pd.Index(scripted)).difference(dropped)
    return Present(edges, dropped, refilled, earlier)


def stand_ins(assets: npt.ArrayLike) -> Ids:
    """The id that stands for each asset's past."""
    return combine(assets, _EARLIER)


def _relocated(aliases: pd.DataFrame) -> pd.Series:
    """The tables that were seen at several addresses. Replacing one leaves the others' files."""
    seen = aliases[aliases["at"].notna() & each_distinct(aliases.other_name, is_address, "bool")]
    return seen.asset[seen.groupby("asset").other_name.transform("nunique") > 1]


def _latest(*frames: pd.DataFrame) -> pd.Series:
    times = pd.concat([frame[["asset", "at"]] for frame in frames]).dropna()
    return times.groupby("asset")["at"].max()


def _was_a_view(times: pd.Series, assets: pd.DataFrame) -> pd.Series:
    """Whether each asset was a view before its time. Emptying one leaves its definition."""
    viewed_at = pick(_latest(assets[assets.type.isin(VIEWS)]), times.index, _NEVER)
    typed_at = pick(_latest(assets[assets.type != ""]), times.index, _NEVER)
    return (viewed_at > _NEVER) & (viewed_at == typed_at) & (viewed_at < times)


def _move_to_stand_ins(
    edges: pd.DataFrame, emptied_at: pd.Series, assets: pd.DataFrame
) -> tuple[pd.DataFrame, pd.Series]:
    if emptied_at.empty:
        return edges, pd.Series(dtype="int64")
    outdated = (edges["at"] > UNDATED) & (
        edges["at"] < pick(emptied_at, edges.target_asset, _NEVER)
    )
    if not outdated.any():
        return edges, pd.Series(dtype="int64")
    filled_at = edges[outdated].groupby("target_asset").first_at.min()
    moved = stand_ins(edges.target_asset)
    edges = edges.assign(target_asset=edges.target_asset.mask(outdated, moved))
    spans = pd.DataFrame({"start": filled_at, "end": pick(emptied_at, filled_at.index, _NEVER)})
    copied, pasts = _copied_meanwhile(edges, spans, assets)
    earlier = pd.Series(pasts, index=stand_ins(pasts))
    edges = pd.concat([edges, copied], ignore_index=True)

    while True:
        read = edges.source_asset[edges.source_asset != edges.target_asset]
        unread = earlier.index[~earlier.index.isin(read)]
        if unread.empty:
            return edges, earlier
        edges = edges[~edges.target_asset.isin(unread)]
        earlier = earlier.drop(unread)


def _copied_meanwhile(
    edges: pd.DataFrame, spans: pd.DataFrame, assets: pd.DataFrame
) -> tuple[pd.DataFrame, pd.Index]:
    """The edges that may have run while each asset held its past, from its stand-in.

    A declared edge may run at any time. A plain view keeps nothing, so it has a past of its own,
    for those who read it meanwhile. The index has all the assets with a past.
    """
    refreshed = edges.target_asset.isin(assets.asset[assets.type.isin(VIEWS)])
    is_timeless = edges["at"].isna() | (edges["at"] == UNDATED) | refreshed
    views = assets.asset[assets.type == "view"]
    views = views[~views.isin(assets.asset[~assets.type.isin(["view", ""])])]
    into_view = edges.target_asset.isin(views)
    stays_past = into_view | (is_timeless & (edges.source_asset == edges.target_asset))
    while True:
        start, end = (pick(spans[part], edges.source_asset, _NEVER) for part in spans)
        was_seen = (edges.first_at <= end) & (edges["at"] >= start)
        ran = was_seen | (is_timeless & ~(edges.first_at > end))
        ran &= edges.source_asset.isin(spans.index)
        shown = pd.DataFrame({"start": start, "end": end}).set_axis(edges.target_asset)
        wider = pd.concat([spans, shown[(ran & into_view).to_numpy()]])
        wider = wider.groupby(level=0).agg({"start": "min", "end": "max"})
        if wider.equals(spans):
            break
        spans = wider
    copied = edges[ran]
    stays_past &= ~was_seen  # it may be a rename, by which a view keeps its definition
    targets = copied.target_asset.mask(stays_past[ran], stand_ins(copied.target_asset))
    copied = copied.assign(source_asset=stand_ins(copied.source_asset), target_asset=targets)
    return copied, spans.index
