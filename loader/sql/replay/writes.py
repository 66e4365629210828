"""Plays the actions that fill a table: CREATE, and the statements that write rows."""

from collections.abc import Sequence

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import STAR, Break, ChangeType, Edge, Ref
from dyetrace.model.kinds import Kind, Reason

from ...twins import twin_columns
from ..parse.words import split_last
from . import disputed_orders, formulas, old_rows
from .actions import ColumnDefinition, Create, Placing, Write
from .catalog import TableVersion, ends_with, is_temporary, path, qualified
from .later_columns import note_later_columns
from .state import Execution
from .statements.columns import merged
from .statements.queries import everything_in
from .tagging import take_over
from .tracing import FlowTemplate, TracedQuery

_OVERWRITE_BY_PARTITION = {"databricks", "hive", "spark"}
_GROWING = {("view", dialect) for dialect in ("bigquery", "duckdb", "sqlite")}
_GROWING |= {("materialized view", "databricks"), ("dynamic table", "snowflake")}
"""Their stars may be expanded again when they are read or refreshed."""


def create_table(run: Execution, create: Create) -> None:
    if create.shown_by:
        _show(run, create.table, front := run.table(create.shown_by, [create.table]))
        if not front.temporary:
            run.catalog.changes[front.ref, ChangeType.FORWARDS] = run.session.at
        return
    traced: TracedQuery | None = None
    sources: list[TableVersion] = []
    if create.query:
        traced, sources = run.trace(create.query, create.table)
    models = [run.table(like.table, [create.table]) for like in create.like]
    is_lasting = create.type != "temporary" and not is_temporary(create.table)
    session = run.session.without_temporaries() if is_lasting else run.session
    in_full = qualified(create.table, session.search_path)[0] if is_lasting else create.table
    existing = run.catalog.find(in_full, session, [t.ref.asset for t in (*sources, *models)])
    if existing:
        _note_twin(run, create.table, existing, create.query)
    if create.if_missing and existing and existing.stated and not existing.dropped:
        table = existing  # in a script, either of the two statements may be the one that runs
        table.type = create.type if create.type == "history table" else table.type
        if table.rebuilds or run.session.at:
            table.rebuilds.note_skipped(run.step, run.session.at)
        if run.session.at and not traced:  # a DROP before a copy may have been doubted
            return
    elif run.step.is_conditional and traced and existing and _is_open_temporary(run, existing):
        table = existing  # each branch makes it in its own way
    elif existing and traced and _is_refused(run, create, existing, traced):
        table = existing  # unless something that is not seen here has dropped it
    elif create.if_missing and create.type != "temporary":
        table = existing or run.catalog.add(create.table, run.session)
        table.type, table.may_have_more = create.type, run.state.observes and not table.dropped
    else:
        if existing and _is_another_users(run, create, existing):
            existing.has_twin = True
        table = run.lifecycle.new(create.table, create.type)
    fields = _fields(create, traced, models, run.step.dialect)
    table.fields, table.stated = merged(table.fields, fields) if table.stated else fields, True
    note_twin_columns(run, table, create.fields)
    table.keeps_some_rows = create.keeps_some_rows
    if create.ends_at_commit or run.step.in_block:
        table.ends_by += ("COMMIT", "ROLLBACK") if create.ends_at_commit else ("ROLLBACK",)
    table.complete = _is_complete(create, traced, models)
    run.lifecycle.touch(table)
    table.rebuilds.note_create(create, run.step, run.session.at)
    old_rows.note_create(run, create, table)
    for model in (*sources, *models) if create.keeps_tags else ():
        table.tags.update(model.tags)
    if create.keeps_tags and not create.if_missing:
        take_over(run, table)
    if traced and not create.is_empty:
        listed = () if run.step.dialect == "mysql" and create.type == "table" else create.fields
        template = run.tracer.created(traced, table.ref, tuple(one.name for one in listed))
        run.flow(template, sources, table)
        if create.query:
            disputed_orders.note_sources(run, create.query, sources, by_position=bool(listed))
            grows = create.is_stream or (create.type, run.step.dialect) in _GROWING
            note_later_columns(
                run, create.query, traced, sources, table, by_name=not listed, stands=grows
            )
        if create.type == "view":
            run.state.views[table] = template, sources
    lenders = [model for model, like in zip(models, create.like, strict=True) if like.has_formulas]
    formulas.lend(run, sources if create.is_clone else lenders, table)
    for source in sources if create.is_stream else ():
        source.is_linked = True
        run.catalog.changes[source.ref, ChangeType.STREAMED] = run.session.at
    if create.type in ("view", "materialized view") and run.step.dialect == "postgres":
        run.state.bound_views.add(table)


def _note_twin(run: Execution, name: str, table: TableVersion, query: exp.Expr | None) -> None:
    """A copy from `users` to `"Users"` would be a loop, with one's tags vouching for the other."""
    read = run.tracer.names_in(query) if query else ()
    namesakes = (one for one in read if path(one)[-1] == path(name)[-1])
    twins = (one for one in namesakes if run.lifecycle.are_twins(name, one))
    if run.lifecycle.is_twin(name, table) or any(run.table(one, read) is table for one in twins):
        table.has_twin = True
        detail = "two tables have this name but for its case, and are taken for one"
        run.link_untraced([table], [], Break("", "", "", Reason.OPAQUE_CODE, run.where + detail))


def note_twin_columns(
    run: Execution, table: TableVersion, fields: Sequence[ColumnDefinition]
) -> None:
    if breaks := twin_columns(table.ref, (one.name for one in fields)):
        run.flow(run.tracer.fixed(breaks, [table]), [table], None)


def _note_borrowed(run: Execution, table: TableVersion) -> None:
    """If the two files have a session each, the name is that of a lasting table."""
    if not table.temporary or run.step.in_routine or is_temporary(table.ref.asset):
        return
    if table not in run.session.temporaries.values():
        detail = "the table that it writes to is known only as a temporary one of another file"
        run.link_untraced([table], [], Break("", "", "", Reason.OPAQUE_CODE, run.where + detail))


def _note_foreign(run: Execution, table: TableVersion) -> None:
    """What is written into a foreign schema lands in the schema that it shows."""
    holder, last = split_last(table.ref.asset)
    for local, remote in run.state.foreign_schemas.items() if holder else ():
        is_inside = ends_with(path(holder), path(local)) and path(local) != path(remote)
        if is_inside and table not in run.state.views:
            _show(run, f"{remote}.{last}", table)


def _show(run: Execution, name: str, view: TableVersion) -> None:
    traced, sources = run.trace(everything_in(name), view.ref.asset)
    run.state.views[view] = run.tracer.created(traced, view.ref, ()), sources


def _is_another_users(run: Execution, create: Create, table: TableVersion) -> bool:
    """A logged CREATE of a name that is taken did not fail, so its schema is another one."""
    is_taken = table.fresh and not table.dropped and not table.temporary
    is_plain = not create.replaces and create.type == "table"
    return bool(run.session.at) and is_taken and is_plain and "." not in table.ref.asset


def _is_refused(run: Execution, create: Create, view: TableVersion, traced: TracedQuery) -> bool:
    """Postgres lets CREATE OR REPLACE VIEW add columns, and take none away."""
    if view not in run.state.bound_views or view.dropped or run.session.at or not create.replaces:
        return False
    is_known = view.complete and not traced.lineage.stars
    return is_known and len(traced.lineage.outputs) < len(view.fields)


def _is_open_temporary(run: Execution, table: TableVersion) -> bool:
    return table in run.session.temporaries.values() and not table.dropped


def _fields(
    create: Create, traced: TracedQuery | None, models: list[TableVersion], dialect: str
) -> tuple[ColumnDefinition, ...]:
    in_order = list(create.fields)
    for like, model in reversed(list(zip(create.like, models, strict=True))):
        lent = (
            ColumnDefinition(one.name, one.type, generated=one.generated) for one in model.fields
        )
        in_order[like.position : like.position] = lent
    listed = merged((), in_order)
    if not traced:
        return listed
    outputs = [
        ColumnDefinition(one.name, one.type) for one in traced.lineage.outputs if one.name != STAR
    ]
    if dialect == "mysql" and create.type == "table":  # by name, and the query's come last
        ranks = {names.key(one.name): rank for rank, one in enumerate(outputs)}
        both = merged(listed, outputs)
        return tuple(sorted(both, key=lambda one: ranks.get(names.key(one.name), -1)))
    typed = [
        one._replace(type=one.type or out.type) for one, out in zip(listed, outputs, strict=False)
    ]
    return (*typed, *listed[len(typed) :], *outputs[len(listed) :])


def _is_complete(create: Create, traced: TracedQuery | None, models: list[TableVersion]) -> bool:
    if traced and not create.fields:
        return not traced.lineage.stars and not traced.lineage.losses
    return bool(create.fields or models) and all(model.complete for model in models)


def write_table(run: Execution, write: Write) -> str:
    traced, sources = run.trace(write.query, write.table)
    if write.through:
        shown, bases = run.trace(write.through)
        cte = TableVersion(Ref("", write.table))
        template = run.tracer.written(traced, write, cte, run.step.dialect)
        _write_behind(run, template, sources, run.tracer.created(shown, cte.ref, ()), bases)
        return template.warning
    others = run.tracer.names_in(write.query)
    table, *rivals = (run.table(name, others) for name in (write.table, *write.rivals))
    table = next((rival for rival in rivals if rival.has(write.columns[0])), table)
    _note_twin(run, write.table, table, write.query)
    _note_borrowed(run, table)
    _note_foreign(run, table)
    is_unseen = not table.stated and run.step.dialect in _OVERWRITE_BY_PARTITION
    may_replace_a_part = table.keeps_some_rows or is_unseen or "$" in write.table
    if write.overwrite and not may_replace_a_part:
        table = run.lifecycle.empty(table)
    template = run.tracer.written(traced, write, table, run.step.dialect)
    flow = run.flow(template, sources, table)
    if write.stands:
        run.keep_standing(flow, [table, *sources])
        if sources == [table]:
            table.formulas += tuple(row for row in template.rows if isinstance(row, Edge))
    note_later_columns(
        run, write.query, traced, sources, table, by_name=not write.columns, stands=write.stands
    )
    _note_write(run, template, table)
    by_position = write.placing is Placing.BY_POSITION
    disputed_orders.note_sources(run, write.query, sources, by_position=by_position)
    if by_position and not write.columns:
        disputed_orders.note_target(run, template, sources, table, len(traced.lineage.outputs))
    if view := run.state.views.get(table):
        _write_behind(run, template, sources, *view)
    return template.warning


def _note_write(run: Execution, template: FlowTemplate, table: TableVersion) -> None:
    edges = (row for row in template.rows if isinstance(row, Edge))
    if not table.type and any(edge.kind != Kind.INDIRECT for edge in edges):
        run.catalog.changes[table.ref, ChangeType.WRITTEN] = run.session.at
    old_rows.note_write(run, table)


def _write_behind(
    run: Execution,
    written: FlowTemplate,
    sources: list[TableVersion],
    view: FlowTemplate,
    bases: list[TableVersion],
) -> None:
    """What is written to a view or a synonym lands in the tables behind it."""
    pending, seen = [(written, view, base) for base in bases], set()
    while pending:
        written, view, base = pending.pop()
        template = run.tracer.behind(written, view, base.ref)
        base = base.latest()
        if template.rows and base not in seen:
            seen.add(base)
            run.flow(template, sources, base)
            _note_write(run, template, base)
            view, bases = run.state.views.get(base, (view, []))
            pending += [(template, view, further) for further in bases]
