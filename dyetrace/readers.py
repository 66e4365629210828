"""The one way into the loader.

`loader/` is installed as `dyetrace.loader`, a mapping that type checkers cannot follow.
"""

from collections.abc import Set
from datetime import datetime
from typing import TYPE_CHECKING, Any

from dyetrace.graph.tags import directory_of
from dyetrace.model import names
from dyetrace.model.errors import InputError
from dyetrace.model.facts import Column, Edge, Ref
from dyetrace.store.record import Record

if TYPE_CHECKING:
    from loader import (
        Context,
        Found,
        KnownColumn,
        Lookup,
        Relation,
        Schemas,
        event_problem,
        feed_name,
        fetch,
        formulas_in,
        read,
        read_events,
        read_text,
        tables_named,
    )
else:
    from dyetrace.loader import (
        Context,
        Found,
        KnownColumn,
        Lookup,
        Relation,
        Schemas,
        event_problem,
        feed_name,
        fetch,
        formulas_in,
        read,
        read_events,
        read_text,
        tables_named,
    )

__all__ = [
    "Context",
    "Found",
    "Lookup",
    "Relation",
    "Schemas",
    "event_problem",
    "feed_name",
    "fetch",
    "read",
    "read_events",
    "read_text",
    "schemas",
    "stored_columns",
    "stored_formulas",
    "stored_memos",
    "stored_tables",
]

_RECENT_FEEDS = 20


def schemas(record: Record, without: Set[str]) -> Lookup:
    """What a store knows of each table's columns, without what a reload of some feeds replaces."""
    graph = record.graph
    if without & record.feeds.keys():
        from dyetrace.graph.merge import merge
        from dyetrace.model.facts import Facts

        declared = {}
        for feed, table in zip(record.feeds, stored_columns(record, without), strict=True):
            declared[feed] = Facts()
            declared[feed].add_table(Column, table)
        graph = merge(declared).graph
    assets = graph.assets.set_index("id")
    directory = directory_of(graph.assets)
    # Positions are given for whole schemas alone. Other columns are only mentioned somewhere.
    columns = graph.listed_columns.sort_values("position")
    rows_of = columns.groupby("asset").indices
    seen_at = _columns_seen_at(record)

    def lookup(ref: Ref) -> Relation | None:
        found = directory.find(names.platform(ref.platform), names.key(ref.asset))
        if len(found) != 1 or found[0].id not in rows_of:
            return None
        asset, own = assets.loc[found[0].id], columns.iloc[rows_of[found[0].id]]
        known = tuple(map(KnownColumn, own.spelling, own.type))
        times = filter(
            None, (seen_at.get(end) for key in found[0].keys for end in names.suffixes(key))
        )
        stored = Ref(str(asset.platform), str(asset.spelling))
        return Relation(stored, known, own.position.is_unique, max(times, default=None))

    return lookup


def _columns_seen_at(record: Record) -> dict[str, datetime]:
    """By the key of each table's name: when any feed last observed its columns."""
    columns = (record.table(feed, Column) for feed in record.feeds)
    tables = (table.select(["asset", "at"]).drop_null() for table in columns)
    latest = (table.group_by("asset").aggregate([("at", "max")]) for table in tables)
    rows = sorted((row["at_max"], row["asset"]) for table in latest for row in table.to_pylist())
    return {names.key(asset): at for at, asset in rows}


def stored_tables(record: Record, without: Set[str]) -> list[Ref]:
    """The tables to which a store's feeds, but for some, give columns or tags."""
    feeds = sorted(record.feeds.keys() - without)
    return [ref for feed in feeds for ref in tables_named(record.facts(feed))]


def stored_formulas(record: Record, without: Set[str]) -> list[Edge]:
    """The edges that those feeds give between two columns of one table."""
    feeds = sorted(record.feeds.keys() - without)
    return [edge for feed in feeds for edge in formulas_in(record.table(feed, Edge))]


def stored_columns(record: Record, without: Set[str]) -> list[Any]:
    """Each feed's `Column` rows. A reload of some feeds leaves only what they observed."""
    tables = ((feed, record.table(feed, Column)) for feed in record.feeds)
    return [one.filter(one["at"].is_valid()) if feed in without else one for feed, one in tables]


def stored_memos(record: Record, without: Set[str]) -> list[dict[str, Any]]:
    """Of those feeds that were loaded last, since a session may go on from one log to the next."""
    feeds = sorted(record.feeds.keys() - without, key=lambda one: record.feeds[one]["loaded_at"])
    return list(map(record.memo, feeds[-_RECENT_FEEDS:]))


def sql_dialect(word: str, *, required: bool = False) -> str | None:
    """The sqlglot dialect for a platform or a user's word. Only this loads the SQL reader."""
    if TYPE_CHECKING:
        from loader import sql
    else:
        from dyetrace.loader import sql

    if required and not sql.dialect_for(word):
        raise InputError(f"Unknown dialect '{word}'. Choose from: {', '.join(sql.DIALECTS)}")
    return sql.dialect_for(word)
