"""SQL that another input carries, such as a job's query or a database's routines."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, cast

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
    R,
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
    scratch = Context(lookup=lookup)
    replay.read_statements(script, scratch, dialect=dialect, platform=platform, job=job)
    facts = scratch.facts

    def named(rows: Iterable[R]) -> list[R]:
        return [with_names(row, rename) for row in rows]

    return Replayed(
        named(facts.rows(Asset)),
        named(facts.rows(Edge)),
        named(facts.rows(Join)),
        named(facts.rows(Break)),
        named(facts.rows(Tag)),
        scratch.warnings,
        named(moves_in(facts, job)),
        named(row for row in facts.rows(Alias) if row.column),
        named(lasting_changes(facts)),
    )


def with_names(row: R, rename: Callable[[Ref], Ref]) -> R:
    """With another name for each asset in it."""
    if isinstance(row, Tag) and row.container:
        return row
    fields: dict[str, Any] = row._asdict()
    for prefix in ("", "source_", "target_", "other_"):
        if asset := fields.get(f"{prefix}asset"):
            renamed = rename(Ref(fields[f"{prefix}platform"], asset))
            fields[f"{prefix}platform"], fields[f"{prefix}asset"] = renamed
    return cast(R, row._replace(**fields))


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
