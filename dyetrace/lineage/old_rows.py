"""Tagged data that stays in a table after its lineage has gone.

Masking a column in an INSERT does nothing to the rows that are there, nor to a copy that was made
of them, and nothing drops the table of a model that is deleted. So a load notes where the edges
that it takes away had led. A note on a place that keeps no rows, such as a view, is no finding. It
is kept for the copies that a later log or event may show.
"""

from datetime import UTC, datetime
from functools import cached_property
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
from dyetrace.model import names
from dyetrace.model.facts import STAR, Change, ChangeType, Edge, Facts, Row
from dyetrace.model.kinds import DBT_MODEL

_PLACE = ["platform", "asset", "column"]
_ORIGIN = [f"source_{part}" for part in _PLACE]
_TARGET = [f"target_{part}" for part in _PLACE]
_FLOW = [*_ORIGIN, *_TARGET, "kind", "functions"]
_HELD = [*_PLACE, "tag", *_ORIGIN, "was_appended", "was_tagged"]
_NOTE = [*_HELD, "at", "has_rows", "has_namesake"]
_TABLES = ["table", "iceberg table", "external table"]
_HAS_ROWS = r"table$|^(?:snapshot|export|file)$"


class OldRows:
    """The feeds' notes, read against the store as it is now."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._graph = view.record.graph

    def notes_after(self, feed: str, facts: Facts) -> list[Any]:
        """What the feed must remember once these facts replace its own."""
        unaudited = self._notes(feed)
        standing = pd.concat([self._staying(unaudited), unaudited.assign(has_rows=False)])[_NOTE]
        is_kept = ~pc.field("dropped")
        declared = self._view.record.table(feed, Edge).filter(pc.field("at").is_null() & is_kept)
        ending = absent(declared.select(_FLOW), facts.table(Edge).filter(is_kept).select(_FLOW))
        notes = pd.concat([standing, self._held_below(ending)]) if len(ending) else standing
        notes = notes.sort_values("has_rows", ascending=False, kind="stable")
        return list(notes.drop_duplicates(_HELD).to_numpy().tolist())

    def of(self, feed: str) -> pd.DataFrame:
        """The notes on columns that may still hold the data, and are neither tagged nor audited.

        `node` may not be in the graph. `is_certain` is false if the table may have been dropped or
        emptied, and `is_abandoned` says that nothing fills it any more.
        """
        return self._staying(self._notes(feed))

    def _notes(self, feed: str) -> pd.DataFrame:
        notes = pd.DataFrame(self._view.record.old_rows(feed), columns=_NOTE)
        return notes if notes.empty else self._unaudited(self._with_copies(notes))

    def _staying(self, notes: pd.DataFrame) -> pd.DataFrame:
        if notes.empty or (rows := notes[notes.has_rows]).empty:
            return notes.iloc[:0]
        assets = self._graph.assets
        stays = rows.asset_id.isin(self._declared(ChangeType.APPENDED)) | self._is_old_copy(rows)
        stays |= self._is_in_a_loop(rows.node)
        is_backup = rows.was_appended & rows.asset_id.isin(self._declared(ChangeType.SALVAGED))
        stays |= is_backup
        is_inlined = rows.asset_id.isin(assets.id[assets.type == "ephemeral"])
        is_abandoned = is_inlined | ~rows.asset_id.isin(self._graph.edges.target_asset)
        columns = self._graph.of(rows.asset_id).columns
        is_dropped = rows.asset_id.isin(columns.asset[columns.position.notna()]) & ~is_inlined
        is_dropped &= ~rows.node.isin(columns.id) & (rows.column != "")
        is_dropped &= ~rows.asset_id.isin(self._declared(ChangeType.OUTGROWN)) & ~is_backup
        is_dropped |= rows.asset_id.isin(assets.id[assets.status == "deleted"])
        is_read = rows.node.isin(self._graph.edges.source) & ~is_inlined
        rows = rows.assign(is_certain=stays | (is_abandoned & (rows.was_appended | is_read)))
        may_stay = stays | is_abandoned | rows.asset_id.isin(self._never_emptied)
        return rows.assign(is_abandoned=is_abandoned)[may_stay & ~is_dropped]

    def places(self) -> list[Any]:
        """The platform, asset, column, tag and `is_certain` of the notes of every feed."""
        notes = (self.of(feed) for feed in self._view.record.feeds)
        kept = (rows[[*_PLACE, "tag", "is_certain"]] for rows in notes if len(rows))
        return [row for rows in kept for row in rows.drop_duplicates().to_numpy().tolist()]

    def _with_copies(self, notes: pd.DataFrame) -> pd.DataFrame:
        """And those on the copies that were not known when the edges went.

        The edit that masks a table may also back up what it held, and a log may come in late.
        """
        salvaged = self._declared(ChangeType.SALVAGED)
        if salvaged.empty and self._only_observed.empty:
            return notes
        record, located = self._view.record, locate(self._graph.assets, notes)
        is_gone = ~located.node.isin(self._graph.columns.id)
        located = located.assign(start=located.node.mask(is_gone, located.asset_id))
        reached = queries.reach(record, located.start, Route(self._view.vocabulary.carrying))
        copies = queries.nodes(record, reached.node[reached.node != reached.start])
        copies = copies[copies.type.str.contains(_HAS_ROWS)]
        pairs = reached.merge(copies[[*_PLACE, "asset_id"]], left_on="node", right_index=True)
        found = located.drop(columns=[*_PLACE, "asset_id"]).merge(pairs, on="start")
        first_seen = pick(self._only_observed, found.asset_id, pd.NaT)
        is_early = (first_seen < _times(found)) | (first_seen.notna() & found.was_appended)
        backups = pd.concat([found[found.asset_id.isin(salvaged)], self._whole_backups(located)])
        added = pd.concat(
            [backups.assign(was_appended=True), found[is_early].assign(was_appended=False)]
        )
        added = added.assign(was_tagged=False, has_rows=True, has_namesake=False)[_NOTE]
        return pd.concat([notes, added], ignore_index=True).drop_duplicates([*_HELD, "has_rows"])

    def _whole_backups(self, notes: pd.DataFrame) -> pd.DataFrame:
        """A backup that takes all of today's columns also took those that the edit removed."""
        edges, assets = self._graph.edges, self._graph.assets.set_index("id")
        into = edges[edges.target_asset.isin(self._declared(ChangeType.SALVAGED))]
        taken = into.groupby(["source_asset", "target_asset"]).source.nunique()
        pairs = taken.rename_axis(["asset_id", "backup"]).reset_index(name="taken")
        whole = pairs[pairs.taken >= pick(assets.column_count, pairs.asset_id, 0)]
        gone = notes[~notes.node.isin(self._graph.columns.id)]
        found = gone.merge(whole)
        return found.assign(
            platform=pick(assets.platform, found.backup, ""),
            asset=pick(assets["name"], found.backup, ""),
        )

    def _unaudited(self, notes: pd.DataFrame) -> pd.DataFrame:
        """Located, if their source is still tagged and nothing else tells of its data there."""
        view, assets = self._view, self._graph.assets
        origins = locate(assets, notes[_ORIGIN].set_axis(_PLACE, axis=1).assign(tag=notes.tag))
        rows = self._located(notes)
        rows = rows[rows.row.isin(origins.row[_has_tag(view, origins)])]
        audited = pd.MultiIndex.from_frame(_arrivals(view, rows.node)[["target", "tag"]])
        is_known = pd.MultiIndex.from_frame(rows[["node", "tag"]]).isin(audited)
        is_known |= _has_tag(view, rows)
        is_known |= rows.was_tagged & (rows.asset_id == NOWHERE)  # it left the feeds with its tag
        return rows[~rows.row.isin(rows.row[is_known])].drop_duplicates("row")

    def _located(self, notes: pd.DataFrame) -> pd.DataFrame:
        """Once `backup.users` has left the graph, its name also fits the `users` that it copied."""
        rows = locate(self._graph.assets, notes)
        name = pick(self._graph.assets.set_index("id")["name"], rows.asset_id, "")
        is_another = rows.has_namesake & (name.str.count(r"\.") != rows.asset.str.count(r"\."))
        rows.loc[is_another, ["asset_id", "node"]] = NOWHERE
        return rows

    def _held_below(self, edges: pa.Table) -> pd.DataFrame:
        """A note for each column of a table that has tagged data, and that these edges lead to."""
        view = self._view
        ends = edges.select(_TARGET).to_pandas().set_axis(_PLACE, axis=1).drop_duplicates()
        ends = locate(self._graph.assets, ends)
        starred = self._graph.of(ends.asset_id[ends.column == STAR]).columns.id
        starts = pd.concat([ends.node, starred])
        below = queries.reach(view.record, starts, Route(view.vocabulary.carrying)).node
        held = _arrivals(view, pd.concat([starts, below]))
        places, origins = (view.audit.nodes.loc[held[end]] for end in ("target", "source"))
        notes = places[_PLACE].assign(
            tag=held.tag.to_numpy(),
            **{own: origins[part].to_numpy() for own, part in zip(_ORIGIN, _PLACE, strict=True)},
            was_appended=places.asset_id.isin(self._declared(ChangeType.APPENDED)),
            was_tagged=held.inherited.to_numpy(),
            has_namesake=places.asset.isin(_with_namesakes(self._graph.assets["name"])),
            at=datetime.now(UTC).isoformat(timespec="milliseconds"),
        )
        has_rows = places.type.str.contains(_HAS_ROWS) | notes.was_appended
        return notes.assign(has_rows=has_rows)[notes.column != ""]

    def _is_in_a_loop(self, nodes: pd.Series) -> pd.Series:
        """Each run takes its old values back from a copy, so no rebuild gets rid of them."""
        record, route = self._view.record, Route(self._view.vocabulary.carrying)
        below, above = (queries.reach(record, nodes, route, upstream=up) for up in (False, True))
        both = below.merge(above, on=["start", "node"])
        return nodes.isin(both.start[both.start != both.node])

    def _is_old_copy(self, notes: pd.DataFrame) -> pd.Series:
        """Only logs or events tell how its table is filled, and none saw it overwritten since."""
        if not (is_observed := notes.asset_id.isin(self._only_observed.index)).any():
            return is_observed
        overwritten = self._changes[self._changes.happening == ChangeType.OVERWRITTEN]
        last = pick(overwritten.groupby("asset_id")["at"].max(), notes.asset_id, pd.NaT)
        return is_observed & ~(last > _times(notes))

    @cached_property
    def _never_emptied(self) -> pd.Series:
        """The tables for which no script or model shows how the last run's rows go."""
        assets = self._graph.assets
        ids = assets.id[assets.type.isin(_TABLES) & ~assets.definition.str.startswith(DBT_MODEL)]
        return ids[
            ~ids.isin(self._declared(ChangeType.REFILLED)) & ~ids.isin(self._only_observed.index)
        ]

    @cached_property
    def _only_observed(self) -> pd.Series:
        """By asset, when it was first filled, if no feed declares any of the edges into it."""
        ends = self._in_all_feeds(Edge).select([*_TARGET[:2], "at", "first_at"])
        if ends["at"].null_count == len(ends):
            return pd.Series(dtype="datetime64[us, UTC]")
        timeless = ("at", "count", pc.CountOptions("only_null"))
        counts = ends.group_by(_TARGET[:2]).aggregate([timeless, ("first_at", "min")])
        filled = counts.to_pandas().set_axis([*_PLACE[:2], "declared", "first"], axis=1)
        by_asset = locate(self._graph.assets, filled.assign(column="")).groupby("asset_id")
        return by_asset["first"].min()[by_asset.declared.sum() == 0]

    def _declared(self, happening: ChangeType) -> pd.Series:
        """The assets of which today's feeds say this."""
        changes = self._changes
        return changes.asset_id[(changes.happening == happening) & changes["at"].isna()]

    @cached_property
    def _changes(self) -> pd.DataFrame:
        return locate(self._graph.assets, self._in_all_feeds(Change).to_pandas().assign(column=""))

    def _in_all_feeds(self, row_type: type[Row]) -> pa.Table:
        record = self._view.record
        return pa.concat_tables(record.table(feed, row_type) for feed in record.feeds)


def _with_namesakes(assets: pd.Series) -> set[str]:
    """The names that end another, and those that another ends."""
    known = {names.fold(name): name for name in assets.tolist()}
    pairs = ((key, end) for key in known for end in names.suffixes(key)[1:] if end in known)
    return {known[key] for pair in pairs for key in pair}


def _times(notes: pd.DataFrame) -> pd.Series:
    return pd.to_datetime(notes["at"], utc=True)


def _arrivals(view: View, nodes: pd.Series) -> pd.DataFrame:
    """source, target, tag and inherited, where the data itself reaches one of the nodes."""
    findings = view.audit.compact_findings
    wanted = findings.target.isin(nodes) & (findings.state != State.REVIEW)
    rows = pd.concat(reported_by_source(view.audit, wanted))
    return rows[["source", "target", "tag", "inherited"]]


def _has_tag(view: View, rows: pd.DataFrame) -> pd.Series:
    """A column that is not in the graph has its asset's own tags, and not its other columns'."""
    tagged = rows.asset_id[rows.asset_id.isin(view.record.graph.tags.node)]
    tagsets = queries.nodes(view.record, pd.concat([rows.node, tagged])).tagset
    nodes = rows.node.where(rows.node.isin(tagsets.index), rows.asset_id)
    return satisfied(rows.tag, pick(tagsets, nodes, ""), view.policy)
