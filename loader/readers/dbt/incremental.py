"""What the old rows of an incremental model or a snapshot hold, though today's SQL would not.

They stay as they were written when a column is dropped, masked or taken from elsewhere, in that
model or in one before it.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import STAR, Break, Change, ChangeType, Edge, Ref, fingerprint
from dyetrace.model.kinds import Reason

from ...context import Context, Relation
from .flows import ProjectLineage
from .project import DbtProject, DbtRelation
from .upstream import Arrivals, Upstream

_SLOT = "dbt rows"
_REBUILT = {"", "table", "view", "ephemeral", "external"}
"""Each run replaces these. Even a materialized view is only refreshed, with its old query."""
_A_BUILT_ALIAS = re.compile(r"\bconfig\s*\([^{}]*?\balias\s*=[^,=}]*(?:[~+]|\.(?:strftime|format))")
_ADVICE = "After a full refresh, unload the feed and load it again"


class _Earlier(NamedTuple):
    """What a load remembers of one table. Each edge leads straight to it, from any way up."""

    code: str = ""
    edges: Sequence[Sequence[Any]] = ()
    former: Sequence[Sequence[Any]] = ()
    """Those that only its old rows have."""
    models: Sequence[Sequence[str]] = ()
    """The sources of those edges that the project built."""


def old_rows(
    project: DbtProject, flows: ProjectLineage, in_hooks: Sequence[Edge], context: Context
) -> Iterator[Edge | Break | Change]:
    """A table that leaves the project is remembered too, in case its model comes back."""
    memo = context.carried(_SLOT)
    refilled = {edge.target_asset for edge in flows.edges if edge[:2] == edge[3:5]}
    kept = []
    for table in (one for one in project.tables if one.is_built):
        earlier = _Earlier(*memo.pop(names.key(table.ref.asset), ()))
        if _keeps_rows(table) or table.ref.asset in refilled:
            kept.append((table, earlier))
    if not kept:
        return
    history = _History(project, flows, in_hooks)
    for table, earlier in kept:
        former, memo[names.key(table.ref.asset)] = history.advance(table, earlier)
        yield from former
        yield Change(*table.ref, ChangeType.APPENDED, None)
        if _keeps_columns(table):
            yield Change(*table.ref, ChangeType.OUTGROWN, None)
        if former:
            held = ", ".join(sorted({names.key(edge.target_column) for edge in former} - {""}))
            detail = f"its table may still hold {held or 'rows'} as earlier SQL wrote it. {_ADVICE}"
            yield Break(*table.ref, "", Reason.NO_COLUMN_LINEAGE, detail)


def _keeps_rows(table: DbtRelation) -> bool:
    role, materialized = table.node.resource_type, table.node.config.materialized
    return (
        role == "snapshot"
        or (role == "model" and materialized not in _REBUILT)
        or _keeps_versions(table)
    )


def _keeps_versions(table: DbtRelation) -> bool:
    """Each run leaves the last one's table, under an alias that is put together, or by `ha`."""
    node = table.node
    is_kept = node.config.ha is True or bool(_A_BUILT_ALIAS.search(node.raw_code))
    return node.config.materialized == "table" and is_kept


def _keeps_columns(table: DbtRelation) -> bool:
    """Those that its model no longer has. With a catalog there is no guessing."""
    config = table.node.config
    syncs = config.on_schema_change == "sync_all_columns" and config.materialized == "incremental"
    return not (table.stored or syncs) or _keeps_versions(table)


class _History:
    """Is given the tables parents first."""

    def __init__(
        self, project: DbtProject, flows: ProjectLineage, in_hooks: Sequence[Edge]
    ) -> None:
        self._project = project
        self._relations = flows.relations
        self._upstream = Upstream([*flows.edges, *in_hooks])
        manifest, root = project.manifest, project.manifest.metadata.project_name
        self._shared_code = fingerprint(
            *(one.macro_sql for one in manifest.macros.values() if one.package_name == root),
            *sorted({repr(edge[:7]) for edge in in_hooks}),
        )

    def advance(self, table: DbtRelation, earlier: _Earlier) -> tuple[list[Edge], _Earlier]:
        """The edges that only its old rows have, and what to remember.

        While the code is the same, an edge that goes was a guess which a schema has ruled out. One
        from a column that now has more in it is left to the edges from what that column had.
        """
        today = self._upstream.edges_into(table.ref)
        sources = dict.fromkeys(Ref(*edge[:2]) for edge in today)
        models = [one for one in map(self._project.table, sources) if one and one.is_built]
        nodes = sorted((one.node for one in (table, *models)), key=lambda node: node.unique_id)
        code = fingerprint(self._shared_code, *(one.compiled_code or one.raw_code for one in nodes))
        rows = [*earlier.former, *(earlier.edges if earlier.code != code else ())]
        then = list(dict.fromkeys(Edge(*row)._replace(job=table.node.unique_id) for row in rows))
        arrives, arrived = Arrivals(today), Arrivals([*then, *today])
        were_models = {Ref(*one) for one in earlier.models}
        former = [
            edge
            for edge in then
            if edge not in arrives
            and (_keeps_columns(table) or _may_have(self._relations[table], edge.target_column))
            and self._has_source(edge, were_models)
            and all(path in arrived for path in self._upstream.paths_through(edge))
        ]
        self._upstream.add(former)
        were_models &= {Ref(*edge[:2]) for edge in former}
        refs = sorted(were_models | {one.ref for one in models})
        return former, _Earlier(code, today, former, refs)

    def _has_source(self, edge: Edge, were_models: set[Ref]) -> bool:
        """If a model or its column is gone, what filled that has an edge of its own."""
        if not (model := self._project.table(source := Ref(*edge[:2]))):
            return source not in were_models
        return not model.is_built or _may_have(self._relations[model], edge.source_column)


def _may_have(table: Relation, column: str) -> bool:
    keys = (names.key(one.spelling) for one in table.columns)
    return not table.complete or column in ("", STAR) or names.key(column) in keys
