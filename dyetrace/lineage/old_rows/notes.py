"""A load's notes of where the edges that it takes away had led.

Besides its place, tag and source, a note has:

* `was_appended`: no run took the old rows out of its table;
* `was_tagged`: the column had the tag;
* `at`: the time of the load;
* `has_rows`: false for a view, and for a table that was rebuilt since. Such a note is no finding,
  and is kept for the copies that a later log or event may show;
* `has_namesake`: another asset had a shorter or a longer form of its name.
"""

from datetime import UTC, datetime
from typing import Any

import pandas as pd

from dyetrace.graph.ids import NOWHERE, pick
from dyetrace.lineage import queries
from dyetrace.lineage.fills import Fills
from dyetrace.lineage.queries import Route
from dyetrace.lineage.saved_names import locate
from dyetrace.lineage.tag_flows import reported_by_source
from dyetrace.lineage.verdicts import State
from dyetrace.lineage.view import View
from dyetrace.model import names
from dyetrace.model.facts import STAR, ChangeType
from dyetrace.model.kinds import GUESSED_PLACES

PLACE = ["platform", "asset", "column"]
ORIGIN = [f"source_{part}" for part in PLACE]
HELD = [*PLACE, "tag", *ORIGIN, "was_appended", "was_tagged"]
NOTE = [*HELD, "at", "has_rows", "has_namesake"]
HAS_ROWS = r"table$|^(?:snapshot|export|file)$"
"""Of an asset's type."""


def stored_notes(saved: list[Any]) -> pd.DataFrame:
    """A note may lack the last two fields. It then has rows, and no namesake."""
    return pd.DataFrame([[*note, True, False][: len(NOTE)] for note in saved], columns=NOTE)


def held_below(view: View, fills: Fills, ends: pd.DataFrame) -> pd.DataFrame:
    """A note for each place that has tagged data, at or below these rows of `ending_at`.

    One that is no column counts only below a flow that is sure.
    """
    graph = view.record.graph
    held = arrivals(view, _below(view, ends))
    places, origins = (view.audit.nodes.loc[held[end]] for end in ("target", "source"))
    notes = places[PLACE].assign(
        tag=held.tag.to_numpy(),
        **{own: origins[part].to_numpy() for own, part in zip(ORIGIN, PLACE, strict=True)},
        was_appended=places.asset_id.isin(_keeping_rows(fills, ends)),
        was_tagged=held.inherited.to_numpy(),
        at=datetime.now(UTC).isoformat(timespec="milliseconds"),
        has_rows=lambda notes: places.type.str.contains(HAS_ROWS) | notes.was_appended,
        has_namesake=places.asset.isin(_with_namesakes(graph.assets["name"])),
    )
    is_sure = notes.column != ""
    may_stay = notes.was_appended | places.asset_id.isin(fills.never_emptied)
    if (may_stay & ~is_sure).any():
        is_sure |= may_stay & places.index.isin(_below(view, ends[ends.is_sure]))
    guessed = graph.breaks.asset[graph.breaks.detail.str.endswith(GUESSED_PLACES)]
    is_guess = places.asset_id.isin(guessed) & notes.was_appended
    return pd.concat([notes[is_sure], notes[is_sure & is_guess].assign(column="")])


def _keeping_rows(fills: Fills, ends: pd.DataFrame) -> pd.Series:
    """Whoever edits what cannot be made twice must drop it, and may drop the like of it."""
    views = fills.never_refreshed[~fills.never_refreshed.isin(ends.asset_id)]
    tables = [] if ends.asset_id.isin(fills.made_once).any() else [fills.made_once]
    keeping: pd.Series = pd.concat([fills.declared(ChangeType.APPENDED), views, *tables])
    return keeping


def _below(view: View, ends: pd.DataFrame) -> pd.Series:
    graph = view.record.graph
    starts = pd.concat([ends.node, graph.of(ends.asset_id[ends.column == STAR]).columns.id])
    reached = queries.reach(view.record, starts, Route(view.vocabulary.carrying))
    below: pd.Series = pd.concat([starts, reached.node])
    return below


def located(assets: pd.DataFrame, notes: pd.DataFrame) -> pd.DataFrame:
    """Once `backup.users` has left the graph, its name also fits the `users` that it copied."""
    rows = locate(assets, notes)
    name = pick(assets.set_index("id")["name"], rows.asset_id, "")
    is_another = rows.has_namesake & (name.str.count(r"\.") != rows.asset.str.count(r"\."))
    rows.loc[is_another, ["asset_id", "node"]] = NOWHERE
    return rows


def times_of(notes: pd.DataFrame) -> pd.Series:
    return pd.to_datetime(notes["at"], utc=True)


def arrivals(view: View, nodes: pd.Series) -> pd.DataFrame:
    """source, target, tag and inherited, where the data itself reaches one of the nodes."""
    findings = view.audit.compact_findings
    wanted = findings.target.isin(nodes) & (findings.state != State.REVIEW)
    rows = pd.concat(reported_by_source(view.audit, wanted))
    return rows[["source", "target", "tag", "inherited"]]


def _with_namesakes(assets: pd.Series) -> set[str]:
    known = {names.fold(name): name for name in assets.tolist()}
    pairs = ((key, end) for key in known for end in names.suffixes(key)[1:] if end in known)
    return {known[key] for pair in pairs for key in pair}
