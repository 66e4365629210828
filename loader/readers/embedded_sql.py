"""SQL that another input carries, such as a job's query or a database's routines."""

from collections.abc import Callable
from typing import Any, NamedTuple

from dyetrace.model.facts import (
    OF_OLD_ROWS,
    STAR,
    Alias,
    Asset,
    Break,
    Change,
    ChangeType,
    Edge,
    Join,
    Ref,
    Tag,
)
from dyetrace.model.kinds import Kind

from ..context import Context, Lookup
from ..sql import replay


class Replayed(NamedTuple):
    assets: list[Asset]
    edges: list[Edge]
    joins: list[Join]
    breaks: list[Break]
    tags: list[Tag]
    warnings: list[str]
    moves: list[Edge]
    """From the old name of each table that it renames and did not make, to the new one."""
    renamed_columns: list[Alias]
    old_rows: list[Change]
    """Which tables keep what an earlier run wrote."""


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
    changes = [row._replace(**named(*row[:2])) for row in facts.rows(Change)]
    moved = {row[:2] for row in changes if row.happening == ChangeType.RENAMED}
    aliases = [
        row._replace(**named(*row[:2]), **named(*row[2:4], "other_")) for row in facts.rows(Alias)
    ]
    return Replayed(
        [row._replace(**named(*row[:2])) for row in facts.rows(Asset)],
        [
            row._replace(**named(*row[:2], "source_"), **named(*row[3:5], "target_"))
            for row in facts.rows(Edge)
        ],
        [row._replace(**named(*row[:2]), **named(*row[3:5], "other_")) for row in facts.rows(Join)],
        [row._replace(**named(*row[:2])) for row in facts.rows(Break)],
        [row if row.container else row._replace(**named(*row[:2])) for row in facts.rows(Tag)],
        scratch.warnings,
        [
            Edge(*row[2:4], STAR, *row[:2], STAR, Kind.COPY, job=job)
            for row in aliases
            if row[2:4] in moved and not row.renamed
        ],
        [row for row in aliases if row.column],
        [row for row in changes if row.happening in OF_OLD_ROWS],
    )
