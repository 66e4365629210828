"""Rules about tags and lineage that were once known. Losing them hides gaps, and closes none."""

from collections.abc import Iterator

import pandas as pd

from dyetrace.features.gate.extent import copies_of
from dyetrace.features.gate.findings import CheckRun, finding, findings, listed, rule
from dyetrace.graph.ids import NOWHERE, combine, each_distinct, pick
from dyetrace.graph.tags import SEPARATOR, all_members, joined_by, members, spelled
from dyetrace.lineage import queries
from dyetrace.lineage.audit import some
from dyetrace.lineage.deleted_copies import still_written
from dyetrace.lineage.deleted_sources import surviving_copies
from dyetrace.lineage.former_sources import former_sources, is_followed
from dyetrace.lineage.old_rows import OldRows
from dyetrace.lineage.saved_names import is_origin, locate
from dyetrace.lineage.tag_flows import carried
from dyetrace.lineage.unsynced import with_meanings
from dyetrace.lineage.view import View
from dyetrace.model.facts import STAR, Edge, Tag
from dyetrace.model.kinds import Check, Severity
from dyetrace.store.record import HAND_TAGS

_PLACE = ["platform", "asset", "column"]
_ROWS_STAY = "The rows that were written until then keep it. Clear them"
_ROWS_MAY_STAY = "Nothing that is loaded empties its table. Clear any old rows"
_TABLE_STAYS = "Nothing fills it any more, and nothing dropped it. Drop it"


@rule(Check.LOST_SOURCE, Severity.ERROR, excusable=True)
def lost_source(run: CheckRun) -> Iterator[pd.DataFrame]:
    view = run.view
    yield from _deleted(view)
    yield from _set_by_hand(view)
    for feed in view.record.feeds:
        yield from _from_emptied_feed(view, feed)
    recorded = list(_in_baseline(view, run.baseline.sources)) if run.baseline else []
    yield from recorded
    yield from _untagged(view, {node for rows in recorded for node in rows.node})


@rule(Check.LOST_LINEAGE, Severity.ERROR, excusable=True)
def lost_lineage(run: CheckRun) -> Iterator[pd.DataFrame]:
    view, old_rows = run.view, OldRows(run.view)
    for feed in view.record.feeds:
        edges = view.record.lost(feed, Edge)
        if len(edges) and len(lost := _sensitive_and_gone(view, edges.to_pandas())):
            ends = (lost.asset_to + "." + lost.column_to).str.removesuffix(".")
            yield finding(
                f"The feed {feed} was loaded again with no lineage. Before, it carried sensitive "
                f"data from {some(set(lost.origin))} to {some(set(ends))}. Load a complete "
                "export. If those flows have ended, clear the copies, then `dyetrace unload` it.",
                tag=_all_of(lost.tag),
                extent=_all_of(ends),
                subject=feed,
                name=feed,
            )
        else:
            yield from _in_old_rows(view, old_rows.of(feed))
    if len(copies := still_written(view)):
        day = copies.written_at.dt.strftime("%Y-%m-%d")
        detail = "Lacks " + listed(copies.tag) + ". A sheet calls its table deleted, but it was "
        detail += "written on " + day + ". Correct the sheet, or accept this if the table is gone."
        rows = copies[["tag"]].assign(node=copies.index, subject="deleted", extent=day)
        yield findings(rows, detail)


def _in_old_rows(view: View, rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Where the table may have been dropped or emptied since, this only warns."""
    if rows.empty:
        return
    origins = (rows.source_asset + "." + rows.source_column).str.removesuffix(".")
    rows = rows.assign(
        place=rows.groupby(_PLACE).ngroup(), origin=origins, load="the load at " + rows["at"]
    )
    lost = rows.drop_duplicates("place").set_index("place")
    tags, origins, loads = (
        joined_by(rows[["place"]].assign(tag=rows[field]), "place")
        for field in ("tag", "origin", "load")
    )
    detail = "Had " + listed(tags) + " from " + listed(origins) + " before a reload. "
    doubt = lost.is_abandoned.map({True: _TABLE_STAYS, False: _ROWS_MAY_STAY})
    detail += doubt.mask(lost.is_certain, _ROWS_STAY)
    lost = lost.assign(
        tag=tags,
        extent=(loads + SEPARATOR + copies_of(view, lost.node)).str.strip(),
        node=lost.node.where(lost.node.isin(queries.nodes(view.record, lost.node).index), NOWHERE),
        severity=lost.is_certain.map({True: "", False: Severity.WARNING.value}),
    )
    yield findings(lost, detail + " and accept this, or tag the column.")


def _deleted(view: View) -> Iterator[pd.DataFrame]:
    copies = surviving_copies(view.record, view.vocabulary, view.audit)
    if len(copies):
        severity = copies.certain.map({True: "", False: Severity.WARNING.value})
        detail = "Was made from " + copies.origin + ", which had " + listed(copies.tag)
        advice = " and is deleted. Tag this copy, so that it is audited in its place."
        rows = copies.assign(severity=severity, extent=copies_of(view, copies.node))
        yield findings(rows, detail + advice)


def _set_by_hand(view: View) -> Iterator[pd.DataFrame]:
    entries = [each for each in view.record.document(HAND_TAGS, []) if is_origin(each)]
    if len(lost := _no_longer_tagged(view, pd.DataFrame(entries, columns=[*_PLACE, "tag"]))):
        detail = "Was tagged " + listed(lost.tag) + " by hand, and is in no feed any more. "
        advice = "If it was renamed, tag the new name. Then `dyetrace untag` this one."
        yield findings(lost, detail + advice)


def _untagged(view: View, reported: set[int]) -> Iterator[pd.DataFrame]:
    """Where someone meant to take the tag off, this only warns."""
    lost = former_sources(view)
    if len(lost := lost[~lost.node.isin(reported)]):
        how = lost.removed.map(
            {
                True: " was removed",
                False: " went when its table was renamed or replaced, or lost the column",
            }
        )
        copies = each_distinct(lost.copies, lambda lines: some(members(lines)))
        detail = "The tag " + listed(lost.tag) + how
        detail += ", so its copies are no longer audited (" + copies + ")."
        severity = lost.removed.map({True: Severity.WARNING.value, False: ""})
        rows = lost.assign(severity=severity, extent=copies_of(view, lost.node))
        yield findings(rows, detail + " Tag it again, or tag the copies.")


def _from_emptied_feed(view: View, feed: str) -> Iterator[pd.DataFrame]:
    table = view.record.lost(feed, Tag)
    if not len(table):
        return
    tags = table.to_pandas()
    tags = spelled(tags)[~tags.removed & ~tags.former]
    if len(lost := _no_longer_tagged(view, tags)):
        labels = (lost.asset + "." + lost.column).str.removesuffix(".")
        yield finding(
            f"The feed {feed} was loaded again with no tags. Before, it tagged {some(set(labels))}"
            ". Load a complete export, or `dyetrace unload` the feed if those tags no longer hold.",
            tag=_all_of(lost.tag),
            extent=_all_of(copies_of(view, lost.node)),
            subject=feed,
            name=feed,
        )


def _all_of(lines: pd.Series) -> str:
    return SEPARATOR.join(all_members(lines))


def _in_baseline(view: View, sources: pd.DataFrame) -> Iterator[pd.DataFrame]:
    advice = " If that is right, write the baseline again: `dyetrace check --write-baseline`."
    if len(lost := _no_longer_tagged(view, sources)):
        gone = "is in no feed any more. If it was renamed, tag the new name."
        now = (lost.node == NOWHERE).map({True: gone, False: "has lost the tag. Restore it."})
        detail = "The baseline has it as a source of " + listed(lost.tag) + ", but it " + now
        yield findings(lost.assign(decidable=False, subject="baseline"), detail + advice)
    if view.policy.set_aside:  # this run asked about some tags only
        return
    for tag in sorted(each for each in set(sources.tag) if not view.policy.means(each)):
        cause = f"The baseline has sources of {tag}, which the policy no longer governs."
        yield finding(cause + advice, subject=tag, name=tag, decidable=False)


def _no_longer_tagged(view: View, tagged: pd.DataFrame) -> pd.DataFrame:
    """Of places that had a tag, those that the audit no longer follows it from or to.

    There is a row for each place, with its governed tags, and `node` if it is in the graph.
    Deleted assets are left out: `_deleted` looks for their copies.
    """
    if tagged.empty:
        return tagged
    rows = with_meanings(tagged[[*_PLACE, "tag"]].astype("str"), view.policy)
    rows = locate(view.record.graph.assets, rows.assign(tag=rows.governed))
    nodes = queries.nodes(view.record, pd.concat([rows.node, rows.asset_id]))
    fine = is_followed(view, rows) | pick(nodes.deleted, rows.asset_id, False)
    rows = rows[~rows.row.isin(rows.row[fine])].drop_duplicates("row")
    rows = rows.assign(
        node=rows.node.where(rows.node.isin(nodes.index), NOWHERE),
        place=rows.groupby(_PLACE).ngroup(),
    )
    places = rows.drop_duplicates("place")
    tags = pick(joined_by(rows[["place", "tag"]], "place"), places.place, "")
    return places[[*_PLACE, "node"]].assign(tag=tags)


def _sensitive_and_gone(view: View, edges: pd.DataFrame) -> pd.DataFrame:
    """origin and tag, for the edges out of sensitive data that no other feed states."""
    graph = view.record.graph

    def end(prefix: str) -> pd.DataFrame:
        places = edges[[prefix + part for part in _PLACE]].set_axis(_PLACE, axis=1)
        return locate(graph.assets, places.assign(column=places.column.replace(STAR, "")))

    pairs = end("source_").merge(end("target_"), on="row", suffixes=("", "_to"))
    stated = [
        combine(graph.edges.source, graph.edges.target),
        combine(graph.edges.source_asset, graph.edges.target_asset),
    ]
    now = pd.Index(stated[0]).append(pd.Index(stated[1]))
    kept = pairs.row[pd.Index(combine(pairs.node, pairs.node_to)).isin(now)]
    pairs = pairs[~pairs.row.isin(kept)]

    # A column that only this feed named is gone with it, but its asset's tags covered it.
    nodes, held = view.audit.nodes, carried(view)
    in_assets = held.assign(node=pick(nodes.asset_id, held.node, NOWHERE))
    on_assets = with_meanings(graph.tags[graph.tags.node == graph.tags.asset], view.policy)
    whole = pd.concat([held, on_assets[["node"]].assign(tag=on_assets.governed)])
    return pd.concat(
        [
            pairs.merge(pd.concat([held, in_assets]).drop_duplicates()),
            pairs.merge(whole.rename(columns={"node": "asset_id"})),
        ]
    ).assign(origin=lambda rows: (rows.asset + "." + rows.column).str.removesuffix("."))
