"""SQL that another input carries, such as a job's query or a database's routines."""

from collections.abc import Callable
from typing import Any, NamedTuple

from dyetrace.model.facts import (
    STAR,
    Alias,
    Asset,
    Break,
    Change,
    ChangeType,
    Edge,
    Facts,
    Join,
    Ref,
    Tag,
)
from dyetrace.model.kinds import Kind

from ..context import Context, Lookup
from ..sql import replay

_LASTING = {ChangeType.APPENDED, ChangeType.OUTGROWN, ChangeType.REFILLED, ChangeType.SALVAGED}
_LASTING |= {ChangeType.FORWARDS, ChangeType.WRITTEN}


class Replayed(NamedTuple):
    assets: list[Asset]
    edges: list[Edge]
    joins: list[Join]
    breaks: list[Break]
    tags: list[Tag]
    warnings: list[str]
    moves: list[Edge]
    renamed_columns: list[Alias]
    changes: list[Change]


def replay_script(
    script: str,
    lookup: Lookup,
    rename: Callable[[Ref], Ref],
    *,
    dialect: str | None,
    platform: str,
    job: str = "",
) -> Replayed:
    """Trace it in a session of its own. `rename` gives each table the name that the input uses."""

    def named(platform: str, asset: str, prefix: str = "") -> dict[str, Any]:
        ref = rename(Ref(platform, asset)) if asset else Ref(platform, asset)
        return {f"{prefix}platform": ref.platform, f"{prefix}asset": ref.asset}

    scratch = Context(lookup=lookup)
    replay.read_statements(script, scratch, dialect=dialect, platform=platform, job=job)
    facts = scratch.facts

    def between(edge: Edge) -> Edge:
        return edge._replace(**named(*edge[:2], "source_"), **named(*edge[3:5], "target_"))

    columns = (row for row in facts.rows(Alias) if row.column)
    return Replayed(
        [row._replace(**named(*row[:2])) for row in facts.rows(Asset)],
        list(map(between, facts.rows(Edge))),
        [row._replace(**named(*row[:2]), **named(*row[3:5], "other_")) for row in facts.rows(Join)],
        [row._replace(**named(*row[:2])) for row in facts.rows(Break)],
        [row if row.container else row._replace(**named(*row[:2])) for row in facts.rows(Tag)],
        scratch.warnings,
        list(map(between, moves_in(facts, job))),
        [row._replace(**named(*row[:2]), **named(*row[:2], "other_")) for row in columns],
        [row._replace(**named(*row[:2])) for row in lasting_changes(facts)],
    )


def moves_in(replayed: Facts, job: str) -> list[Edge]:
    """From each table that the SQL renames and did not make, to its new name.

    In a script the two names are one asset. SQL that runs again and again may use the old one anew.
    """
    moved = {row[:2] for row in replayed.rows(Change) if row.happening == ChangeType.RENAMED}
    aliases = (row for row in replayed.rows(Alias) if row[2:4] in moved and not row.renamed)
    return [Edge(*row[2:4], STAR, *row[:2], STAR, Kind.COPY, job=job) for row in aliases]


def lasting_changes(replayed: Facts) -> list[Change]:
    """Those that hold whenever the SQL runs. What it drops, other code may make again."""
    return [row for row in replayed.rows(Change) if row.happening in _LASTING]
