"""SQL that another input carries, such as a job's query or a database's routines."""

from collections.abc import Callable
from typing import Any, NamedTuple

from dyetrace.model.facts import Asset, Break, Edge, Join, Ref, Tag

from ..context import Context, Lookup
from ..sql import replay


class Replayed(NamedTuple):
    assets: list[Asset]
    edges: list[Edge]
    joins: list[Join]
    breaks: list[Break]
    tags: list[Tag]
    warnings: list[str]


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
    )
