"""Audits kept in the store, each with enough of its estate to explain a later difference."""

from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches
from typing import Any, NamedTuple

import pandas as pd

from dyetrace.features.audit.summary import figures
from dyetrace.graph.ids import pick
from dyetrace.lineage.breaks import breaks_on
from dyetrace.lineage.old_rows import OldRows
from dyetrace.lineage.tag_flows import as_stored, held, reported
from dyetrace.lineage.unsynced import only_in_dyetrace
from dyetrace.lineage.view import View
from dyetrace.model.answers.audit import RunRow
from dyetrace.model.errors import InputError
from dyetrace.model.facts import Edge
from dyetrace.model.kinds import UNFOLLOWED_CODE, Reason
from dyetrace.model.stamps import stamp
from dyetrace.store import codec
from dyetrace.store.record import Draft, Record

NOW = "now"

_RUNS = "runs"
_LONGEST_NAME = 100
_LOSES_THE_TRAIL = [*UNFOLLOWED_CODE, Reason.NO_COLUMN_LINEAGE]


class Run(NamedTuple):
    about: dict[str, Any]
    """A `RunRow`, and what the audit rested on: feeds, emptied, old_rows, governed, only, rules
    and state."""
    flows: pd.DataFrame
    """The platform, asset and column of source and target, with tag, state, owner and
    only_in_dyetrace."""
    sources: pd.DataFrame
    """The platform, asset and column of each source, with each tag and the feed that gave it."""
    assets: pd.DataFrame
    """The rows of `graph.assets` that the audit met, and the deleted ones."""
    breaks: pd.DataFrame
    """The asset, column and reason of each place where the trail was lost."""


def take(view: View, name: str = NOW, only: Collection[str] = ()) -> Run:
    """The audit as it stands. `only` are the tags that the view was narrowed to."""
    audit, record = view.audit, view.record
    findings, counted = reported(audit), figures(record, view.vocabulary, audit)
    who = stamp()
    about = {
        "run": name,
        "kept_at": who["at"],
        "by": who["by"],
        **{name: counted[name] for name in ("coverage", "gaps", "reviews", "sources")},
        "flows": counted["rows"],
        "blind_spots": counted["blind_spots"],
        "coverage_without": counted["only_in_dyetrace"]["coverage_without"],
        "feeds": {feed: each["edges"] for feed, each in record.feeds.items()},
        "emptied": [feed for feed in record.feeds if len(record.lost(feed, Edge))],
        "old_rows": OldRows(view).places(),
        "governed": sorted(view.policy.tags),
        "only": list(only),
        "rules": replace(
            view.policy, exceptions=(), rules={}, categories=(), erasure=()
        ).fingerprint,
        "state": state(view),
    }

    def named(table: pd.DataFrame, end: str) -> dict[str, pd.Series]:
        fields = ("platform", "asset", "column")
        return {f"{end}_{field}": pick(audit.nodes[field], table[end], "") for field in fields}

    local = only_in_dyetrace(record.graph, view.policy, audit)
    flows = findings[["tag", "state"]].assign(
        **named(findings, "source"),
        **named(findings, "target"),
        owner=pick(audit.nodes.owner, findings.target, ""),
        only_in_dyetrace=findings.index.isin(local.findings.index),
    )
    sources = held(view).merge(as_stored(view)[["source", "tag", "feed"]], how="left")
    assets = record.graph.assets
    assets = assets[assets.id.isin(audit.nodes.asset_id) | (assets.status == "deleted")]
    breaks = breaks_on(record, view.policy, audit.nodes)
    return Run(
        about,
        flows.reset_index(drop=True),
        sources[["tag", "feed"]].fillna("").assign(**named(sources, "source")),
        assets[["platform", "name", "names", "status"]],
        breaks.loc[breaks.reason.isin(_LOSES_THE_TRAIL), ["asset", "column", "reason"]],
    )


def state(view: View) -> str:
    """The same for as long as the graph and the policy are."""
    return f"{view.record.graph_digest}-{view.policy.fingerprint}"


def kept(record: Record) -> list[dict[str, Any]]:
    """The `about` of each kept run, oldest first."""
    return list(record.document(_RUNS, []))


def free_name(record: Record, name: str | None) -> str:
    """The name, if it can be used. Without one, the next number."""
    taken = [about["run"] for about in kept(record)]
    if name is None:
        return next(
            str(n) for n in range(len(taken) + 1, 2 * len(taken) + 2) if str(n) not in taken
        )
    name = name.strip()
    if not name or len(name) > _LONGEST_NAME or not name.isprintable():
        raise InputError(f"A run's name is 1 to {_LONGEST_NAME} printable characters.")
    if name == NOW:
        raise InputError(f"A run cannot be named '{NOW}', which means the estate as it stands.")
    if name in taken:
        raise InputError(f"A run named '{name}' is kept already. Evidence is never overwritten.")
    return name


def put(draft: Draft, run: Run) -> None:
    earlier = kept(draft)
    draft.put_document(_RUNS, [*earlier, run.about])
    for table in Run._fields[1:]:
        draft.put(f"{_RUNS}/{len(earlier)}/{table}", codec.encode_frame(getattr(run, table)))


def get(record: Record, name: str) -> Run:
    abouts = kept(record)
    known = [about["run"] for about in abouts]
    if name not in known:
        near = get_close_matches(name, known, n=1)
        advice = f"Did you mean '{near[0]}'?" if near else "`dyetrace runs` lists them."
        raise InputError(f"No run is named '{name}'. {advice}")
    number = known.index(name)
    entries = (f"{_RUNS}/{number}/{table}" for table in Run._fields[1:])
    return Run(abouts[number], *(codec.decode_frame(record.snapshot.get(e)) for e in entries))


def as_rows(abouts: list[dict[str, Any]]) -> pd.DataFrame:
    rows = pd.DataFrame(abouts, columns=RunRow.columns()).astype(
        {"coverage": "float64", "coverage_without": "float64", "blind_spots": "Int64"}
    )
    return rows.assign(kept_at=pd.to_datetime(rows.kept_at, utc=True))
