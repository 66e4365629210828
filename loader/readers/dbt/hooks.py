"""The SQL that dbt runs around its models: hooks, `on-run-start`, `on-run-end` and `run_query`."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial

from dyetrace.model import names
from dyetrace.model.facts import (
    Asset,
    Break,
    Change,
    ChangeType,
    Column,
    Edge,
    Join,
    Protection,
    Ref,
    Row,
    Tag,
    fingerprint,
)
from dyetrace.model.kinds import Kind, Reason

from ...context import Context, Relation
from . import placeholders
from .artifacts import DbtNode
from .caveats import pasted_queries
from .declarations import through_declarations
from .flows import ProjectLineage
from .operations import macro_renderings
from .project import NO_SCHEMA, DbtProject
from .rendering import ProjectRenderer, Rendering

_MOVES_NO_DATA = re.compile(
    r"""(?ixs) \s* ( $ | (?! select \s+ [\w."]+ \s* \( (?!.*\bfrom\b) )
        (select|with) \b (?!.*\b(into|insert|update|merge)\b)
      | delete \b (?!.*\binto\b)
      | (grant|revoke) \b (?!.*\bshare\b)
      | ( analyze | vacuum | optimize | comment | commit | rollback | use | show | describe | desc
        | drop | truncate | (begin|start)(\s+transaction)?\s*$
        | alter\s+(session|warehouse) | create\s+(\w+\s+){0,2}(index|statistics) ) \b )"""
)
_SELECTS_A_CALL = re.compile(r"(?i)\s*(?:select|with)\b[^(]*+\(")
_SHOW_NO_VALUE = (Kind.AGGREGATE, Kind.INDIRECT, Kind.MASK)
_TEMPORARY = re.compile(r"\b(?:(?:local|global)\s+)?temp(?:orary)?\s+(?=table|view)", re.IGNORECASE)


def read_hooks(
    project: DbtProject, renderer: ProjectRenderer, flows: ProjectLineage, context: Context
) -> list[Edge]:
    """Call this once the models are traced, when their columns are known. Returns the edges."""
    edges: list[Edge] = []
    run: list[tuple[DbtNode, str]] = []
    replay_for = partial(_replay, project, renderer, flows, context)
    for node, rendering, runs_first in _renderings(project, renderer, flows):
        texts = dict.fromkeys([*rendering.statements, *rendering.texts])
        unknown, may_read_anything = [], False
        replay = partial(replay_for, node)
        for sql in texts:
            run.append((node, sql))
            statements = placeholders.code_in(sql).split(";")
            writing = [one for one in statements if _may_move_data(one)]
            unknown += placeholders.names_in(" ".join(writing))
            may_read_anything |= any(map(placeholders.names_a_table, writing))
            if any(placeholders.removed(one).strip() for one in writing):
                rows = list(replay(sql))
                context.facts.add(*rows)
                edges += (own := [row for row in rows if isinstance(row, Edge)])
                context.facts.add(*(_salvaged(own, node, project) if runs_first else ()))
        context.facts.add(*_pasted(texts, replay))
        unknown += [f"ref.{name}" for name in rendering.missing]
        if unknown or rendering.fault:
            why = f"only dbt knows the value of {unknown[0]}" if unknown else rendering.fault
            sort = "macro" if node.unique_id.startswith("macro.") else "hook"
            cause = f"a {sort} was not followed ({why})"
            flows.untraced[cause].append(node.name)
            tables = filter(None, [project.relation_of(node.unique_id), *rendering.tables])
            refs = {table.ref: None for table in tables}
            for ref in [Ref("", "")] if may_read_anything or not refs else refs:
                found = Break(*ref, "", Reason.OPAQUE_CODE, f"{node.name}: {cause}")
                context.facts.add(found._replace(code=fingerprint(*texts)))
    shared = list(
        through_declarations(run, _model_statements(project, renderer, flows), replay_for)
    )
    context.facts.add(*shared)
    return edges + [row for row in shared if isinstance(row, Edge)]


def _model_statements(
    project: DbtProject, renderer: ProjectRenderer, flows: ProjectLineage
) -> Iterator[tuple[DbtNode, str]]:
    rendered = {node.unique_id: rendering.texts for node, rendering in flows.statements}
    for table in project.tables:
        for node in (one for one in table.built_by if one.language == "sql"):
            for sql in filter(None, [node.compiled_code, *rendered.get(node.unique_id, ())]):
                yield node, f"create table {renderer.name_of(table)} as {sql}"


def _may_move_data(statement: str) -> bool:
    if not _MOVES_NO_DATA.match(statement):
        return True
    if not _SELECTS_A_CALL.match(statement):
        return False
    from ...sql import side_effects

    return side_effects.may_be_in(statement)


def _renderings(
    project: DbtProject, renderer: ProjectRenderer, flows: ProjectLineage
) -> Iterator[tuple[DbtNode, Rendering, bool]]:
    """With whether the SQL runs before its node's table is built, or before all of them are."""
    for node, rendering in flows.statements:
        yield node, Rendering((), rendering.statements, tables=rendering.tables), True
    for node in project.manifest.nodes.values():
        before = [node.config.sql_header, *node.config.pre_hook]
        for hook in filter(None, [*before, *node.config.post_hook]):
            yield node, renderer.render(hook, node, flows.relation), hook in before
        if node.resource_type == "operation":
            rendering = renderer.render(node.raw_code, node, flows.relation)
            if node.compiled_code.strip():  # `run_query` leaves no trace in it
                rendering = rendering._replace(texts=(node.compiled_code,), fault="")
            yield node, rendering, "on-run-start" in node.name
    for node, rendering in macro_renderings(project, renderer, flows):
        yield node, rendering, False


def _salvaged(edges: list[Edge], node: DbtNode, project: DbtProject) -> list[Change]:
    """The tables that SQL fills from a model that has yet to be built again."""
    own = project.relation_of(node.unique_id)
    targets: dict[Ref, None] = {}
    for edge in edges:
        source = project.table(Ref(*edge[:2]))
        if (source and source.is_built and own in (None, source)) or Ref(*edge[:2]) in targets:
            targets[Ref(*edge[3:5])] = None
    return [Change(*ref, ChangeType.SALVAGED, None) for ref in targets]


def _pasted(texts: Collection[str], replay: Callable[[str], Iterator[Row]]) -> Iterator[Break]:
    """The columns that a query shows, if a result is written into SQL that moves data."""
    for sql in pasted_queries(texts, into=filter(_may_move_data, texts)):
        for edge in replay(f"create table pasted_result as {sql}"):
            if isinstance(edge, Edge) and edge.kind not in _SHOW_NO_VALUE:
                detail = f"{edge.job}: the result of its run_query is written into other SQL"
                yield Break(*edge[:3], Reason.OPAQUE_CODE, detail)


def _replay(
    project: DbtProject,
    renderer: ProjectRenderer,
    flows: ProjectLineage,
    context: Context,
    node: DbtNode,
    sql: str,
) -> Iterator[Row]:
    from ...sql import dialect_for
    from ...sql.replay import read_statements
    from ...sql.safety_net import cover
    from ..embedded_sql import lasting_changes, moves_in, with_names

    def lookup(ref: Ref) -> Relation | None:
        table = project.table(ref) or project.find(ref.asset)
        return flows.relation(table) if table else context.lookup(ref)

    def in_full(ref: Ref) -> Ref:
        """Two names in one input are two assets, and a hook may leave out the database."""
        table = project.find(ref.asset) if len(names.parts(ref.asset)) > 1 else None
        return table.ref if table else ref

    # A hook's temporary table outlives the hook: the model and its other hooks can read it.
    sql = _TEMPORARY.sub("", sql).replace(f"{NO_SCHEMA}.", "")
    dialect = dialect_for(renderer.settings.adapter) or context.dialect
    replayed = Context(
        lookup=lookup,
        orders=context.orders,
        tables=lambda: [*context.tables(), *(one.ref for one in project.tables)],
    )
    read_statements(
        sql, replayed, dialect=dialect, platform=project.platform, job=node.unique_id, reruns=True
    )
    # The replay cannot tell which words of an unparsed statement are the project's tables.
    unparsed = [one for one in replayed.facts.rows(Break) if one.reason == Reason.UNPARSED]
    if written := [Ref(*one[:2]) for one in unparsed if one.asset and not lookup(Ref(*one[:2]))]:
        resolve = partial(flows.resolve, None)
        replayed.facts.add(*cover(sql, dialect, resolve, written, None, job=node.unique_id))
    rows: list[Row] = [*lasting_changes(replayed.facts), *moves_in(replayed.facts, node.unique_id)]
    for sort in (Edge, Break, Join, Tag, Protection, Asset, Column):
        rows += replayed.facts.rows(sort)
    for row in (with_names(row, in_full) for row in rows):
        is_named = placeholders.MARK in names.fold("".join(map(str, row[:6])))
        is_models = isinstance(row, Asset | Column | Change) and project.table(Ref(*row[:2]))
        if not is_named and not is_models:
            yield row
    context.warnings += replayed.warnings
