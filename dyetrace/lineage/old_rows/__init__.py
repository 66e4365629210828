"""Tagged data that stays in a table after its lineage has gone.

Masking a column in an INSERT does nothing to the rows that are there, nor to a copy that was made
of them, and nothing drops the table of a model that is deleted. So a load notes where the edges
that it takes away had led.
"""

from functools import cached_property
from typing import Any

import pandas as pd

from dyetrace.graph.ids import NOWHERE, pick
from dyetrace.lineage import queries
from dyetrace.lineage.fills import Fills
from dyetrace.lineage.former_sources import moved_from
from dyetrace.lineage.old_rows.copies import with_copies
from dyetrace.lineage.old_rows.ending import INLINED, ending_at
from dyetrace.lineage.old_rows.notes import (
    HELD,
    NOTE,
    ORIGIN,
    PLACE,
    arrivals,
    held_below,
    located,
    stored_notes,
    times_of,
)
from dyetrace.lineage.queries import Route
from dyetrace.lineage.saved_names import locate
from dyetrace.lineage.unsynced import satisfied
from dyetrace.lineage.view import View
from dyetrace.model.facts import ChangeType, Facts


class OldRows:
    """The feeds' notes, read against the store as it is now."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._graph = view.record.graph
        self._fills = Fills(view.record)

    def notes_after(self, feed: str, facts: Facts) -> list[Any]:
        """What the feed must remember once these facts replace its own."""
        unaudited = self._unaudited(feed)
        notes = [self._staying(unaudited), unaudited.assign(has_rows=False)]
        if len(ends := ending_at(self._view.record, feed, facts)):
            notes.append(held_below(self._view, self._fills, ends))
        kept = pd.concat(notes)[NOTE].sort_values("has_rows", ascending=False, kind="stable")
        return list(kept.drop_duplicates(HELD).to_numpy().tolist())

    def of(self, feed: str) -> pd.DataFrame:
        """The notes on places that may still hold the data, and are neither tagged nor audited.

        `node` may not be in the graph. `is_certain` is false if the table may have been dropped or
        emptied, and `is_abandoned` says that nothing fills it any more.
        """
        return self._staying(self._unaudited(feed))

    def places(self) -> list[Any]:
        """The platform, asset, column, tag and `is_certain` of the notes of every feed."""
        notes = (self.of(feed) for feed in self._view.record.feeds)
        kept = (rows[[*PLACE, "tag", "is_certain"]] for rows in notes if len(rows))
        return [row for rows in kept for row in rows.drop_duplicates().to_numpy().tolist()]

    def _unaudited(self, feed: str) -> pd.DataFrame:
        """Located, unless their source is untagged or something else tells of its data there."""
        view, assets = self._view, self._graph.assets
        notes = stored_notes(view.record.old_rows(feed))
        if notes.empty:
            return notes
        notes = with_copies(view, self._fills, notes)
        origins = locate(assets, notes[ORIGIN].set_axis(PLACE, axis=1).assign(tag=notes.tag))
        rows = located(assets, notes)
        is_gone = (origins.asset_id == NOWHERE) | self._is_dropped_column(origins)
        is_sensitive = _has_tag(view, origins) | is_gone | origins.node.isin(self._moved_from)
        rows = rows[rows.row.isin(origins.row[is_sensitive])]
        has_tag = _has_tag(view, rows) & ~self._is_doubted(rows)
        is_on_model_alone = has_tag & self._is_inlined(rows) & ~rows.was_tagged
        is_known = (self._is_audited(rows) | has_tag) & ~is_on_model_alone
        return rows[~rows.row.isin(rows.row[is_known])]

    def _is_audited(self, notes: pd.DataFrame) -> pd.Series:
        """A note on an asset is if one of its columns is."""
        columns = self._graph.of(notes.asset_id[notes.column == ""]).columns
        found = arrivals(self._view, pd.concat([notes.node, columns.id]))[["target", "tag"]]
        within = found.assign(target=pick(columns.set_index("id").asset, found.target, NOWHERE))
        audited = pd.concat([found, within[within.target != NOWHERE]])
        is_audited = notes.set_index(["node", "tag"]).index.isin(pd.MultiIndex.from_frame(audited))
        return pd.Series(is_audited, notes.index)

    def _staying(self, notes: pd.DataFrame) -> pd.DataFrame:
        if notes.empty or (rows := notes[notes.has_rows]).empty:
            return notes.iloc[:0]
        assets, edges, declared = self._graph.assets, self._graph.edges, self._fills.declared
        is_backup = rows.was_appended & rows.asset_id.isin(declared(ChangeType.SALVAGED))
        stays = rows.asset_id.isin(declared(ChangeType.APPENDED)) | is_backup
        stays |= rows.was_appended & rows.asset_id.isin(self._fills.made_once)
        stays |= self._is_old_copy(rows) | self._is_in_a_loop(rows.node)

        is_inlined = self._is_inlined(rows)
        is_abandoned = is_inlined | ~rows.asset_id.isin(edges.target_asset)
        is_read = rows.node.isin(edges.source) & ~is_inlined
        is_read |= rows.asset_id.isin(self._graph.reads.asset)  # and that log saw no DROP
        is_certain = stays | (is_abandoned & (rows.was_appended | is_read))
        is_certain &= ~(rows.was_tagged & (rows.asset_id == NOWHERE))  # it may still have the tag
        may_stay = stays | is_abandoned | rows.asset_id.isin(self._fills.never_emptied)

        keeps_columns = is_inlined | is_backup | rows.asset_id.isin(declared(ChangeType.OUTGROWN))
        is_dropped = self._is_dropped_column(rows) & ~keeps_columns
        is_dropped |= rows.asset_id.isin(assets.id[assets.status == "deleted"])
        rows = rows.assign(is_certain=is_certain, is_abandoned=is_abandoned)[may_stay & ~is_dropped]
        # A name that now fits several tables has a row for each.
        rows = rows.sort_values("is_certain", ascending=False, kind="stable").drop_duplicates("row")
        return rows[(rows.column != "") | ~rows.asset.isin(rows.asset[rows.column != ""])]

    @cached_property
    def _moved_from(self) -> pd.Series:
        return moved_from(self._view.record)

    def _is_doubted(self, notes: pd.DataFrame) -> pd.Series:
        """Each of the tags that cover it may not be there."""
        tags = self._graph.tags
        sure = tags.node[tags.doubt == ""]
        is_whole = notes.asset_id.isin(tags.asset[tags.doubt == ""]) & (notes.column == "")
        is_sure = notes.node.isin(sure) | notes.asset_id.isin(sure) | is_whole
        return notes.asset_id.isin(tags.asset[tags.doubt != ""]) & ~is_sure

    def _is_inlined(self, notes: pd.DataFrame) -> pd.Series:
        assets = self._graph.assets
        return notes.asset_id.isin(assets.id[assets.type == INLINED])

    def _is_dropped_column(self, notes: pd.DataFrame) -> pd.Series:
        """Its table's columns are all known, and no input names it any more."""
        graph = self._graph.of(notes.asset_id)
        has_schema = notes.asset_id.isin(graph.listed_columns.asset)
        return has_schema & (notes.column != "") & ~notes.node.isin(graph.columns.id)

    def _is_old_copy(self, notes: pd.DataFrame) -> pd.Series:
        """Only a log or an event could show that its rows have gone since, and none does."""
        fills, assets = self._fills, notes.asset_id
        is_copy = assets.isin(fills.only_observed.index) | assets.isin(fills.never_refreshed)
        is_copy |= assets.isin(fills.never_emptied) & assets.isin(fills.written_at.index)
        if not is_copy.any():
            return is_copy
        return is_copy & ~(pick(fills.overwritten_at, assets, pd.NaT) > times_of(notes))

    def _is_in_a_loop(self, nodes: pd.Series) -> pd.Series:
        """Each run takes its old values back from a copy, so no rebuild gets rid of them."""
        record, route = self._view.record, Route(self._view.vocabulary.carrying)
        below, above = (queries.reach(record, nodes, route, upstream=up) for up in (False, True))
        both = below.merge(above, on=["start", "node"])
        return nodes.isin(both.start[both.start != both.node])


def _has_tag(view: View, rows: pd.DataFrame) -> pd.Series:
    """A column that is not in the graph has its asset's own tags, and not its other columns'."""
    tagged = rows.asset_id[rows.asset_id.isin(view.record.graph.tags.node)]
    tagsets = queries.nodes(view.record, pd.concat([rows.node, tagged])).tagset
    nodes = rows.node.where(rows.node.isin(tagsets.index), rows.asset_id)
    return satisfied(rows.tag, pick(tagsets, nodes, ""), view.policy)
