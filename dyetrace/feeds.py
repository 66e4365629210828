"""Putting what a reader found into the store, as a named feed."""

from typing import TYPE_CHECKING

import pyarrow.compute as pc

from dyetrace.model.facts import UNDATED, Asset, Break, Column, Edge, Facts, Read, Tag
from dyetrace.model.redaction import redacted
from dyetrace.model.stamps import now
from dyetrace.store.record import Draft
from dyetrace.store.scrub import scrub_facts, scrub_json

if TYPE_CHECKING:
    from dyetrace.readers import Context

COUNTED = {
    "assets": Asset,
    "columns": Column,
    "edges": Edge,
    "tags": Tag,
    "reads": Read,
    "breaks": Break,
}


def put_reading(draft: Draft, feed: str, paths: list[str], reading: "Context") -> None:
    """Replace what a feed declared, and add to what it observed.

    All facts enter the record here, so this is where secrets and personal values are taken out.
    """
    from dyetrace.graph.history import accumulate

    feed = redacted(feed)
    facts = accumulate(draft.facts(feed), scrub_facts(reading.facts))
    counts = {name: len(facts.table(row_type)) for name, row_type in COUNTED.items()}
    about = {"loaded_at": now(), "as_of": _newest_event(facts) or now(), "paths": paths, **counts}
    about |= {"unread": sorted(reading.unread)} if reading.unread else {}
    about |= {"skipped": reading.skipped} if reading.skipped else {}
    draft.put_feed(feed, scrub_json(about), facts, scrub_json(reading.memo))


def _newest_event(facts: Facts) -> str | None:
    """Lineage that was only ever observed is as old as its last event, however lately loaded."""
    times = facts.table(Edge)["at"]
    newest = None if times.null_count else pc.max(times).as_py()
    return newest.isoformat() if newest and newest > UNDATED else None
