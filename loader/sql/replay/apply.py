"""Applies one action to the catalog, and records the flows that it causes."""

from dataclasses import replace

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import STAR, ChangeType
from dyetrace.model.kinds import VIEWS, Reason

from ..parse.words import split_last
from . import actions as do
from . import old_rows, past, storage
from .catalog import SqlSession, TableVersion
from .checks import check, unclaimed, untraced
from .containers import clone_container, members, note_shared, unknown_members
from .dataflow import assign
from .later_columns import note_later_columns
from .positions import move_column, replace_columns
from .renames import rename_column, rename_table
from .state import Execution, ReplayState, StoredData
from .statements.columns import merged
from .statements.queries import column_of, everything_in
from .tagging import drop_tags, end_container, set_tag
from .writes import create_table, note_twin_columns, write_table

_VIEWS_LOOK_BESIDE = {"duckdb", "oracle", "snowflake", "sqlite", "tsql"}
_ROUTINES_LOOK_BESIDE = {"mysql", "oracle", "snowflake", "sqlite", "tsql"}
_ONLY_READ_FILES = {"bigquery", "snowflake"}
"""Their external tables take no rows."""


def apply(state: ReplayState, step: do.Operation, session: SqlSession) -> str | None:
    """Apply one step. Returns a warning, if it deserves one."""
    if step.search_path:
        session = replace(session, search_path=step.search_path)
    if isinstance(step.action, do.CloneContainer) and step.action.is_database:
        session = replace(session, search_path=do.SearchPath())
    if own := _own_schema(step):
        session = replace(session, own_schema=own)
    step = _with_full_target(state, step, session)
    run = Execution(state, step, session)
    match action := step.action:
        case do.Write():
            return write_table(run, action)
        case do.Create():
            create_table(run, action)
        case do.Select(query, do.Location() as destination):
            _export(run, query, destination)
        case do.Select(query, None, Reason() as reason):
            return unclaimed(run, query, reason)
        case do.Share(container, destination):
            if not (found := members(run, container)):
                return unknown_members(run, container or "a database")
            note_shared(run, container, [table for table, _ in found], destination)
            for shared in [table for table, _ in found if table.type in ("table", "")]:
                _export(run, everything_in(shared.ref.asset), destination)
        case do.Import():
            _import(run, action)
        case do.DefineStage():
            storage.define_stage(run, action)
        case do.Mount():
            storage.mount(run, action)
        case do.House():
            storage.house(run, action)
        case do.Attach():
            storage.attach(run, action)
        case do.Describe():
            _describe(run, action)
        case do.RenameColumn(table, column, ""):
            _leave_in_files(run, run.table(table), column)
            rename_column(run, action)
            old_rows.note_reshaped(run, run.table(table))
        case do.RenameColumn():
            rename_column(run, action)
        case do.MoveColumn():
            move_column(run, action)
        case do.ReplaceColumns():
            return replace_columns(run, action)
        case do.Undrop(table, container=False):
            past.undrop(run, table)
        case do.Undrop(name):
            past.undrop_container(run, name)
        case do.Pin():
            past.pin(run, action)
        case do.TimeTravel():
            past.travel(run, action)
        case do.Rename():
            rename_table(run, action)
        case do.Drop(name, container=False):
            if (sure := run.surely(name)) and not _is_refused(run, action, sure):
                run.lifecycle.drop(sure)
                old_rows.note_drop(run, sure)
        case do.Drop(name):
            for member, rest in run.inside(name):
                if run.surely(f"{name}.{rest}") is member:
                    run.lifecycle.drop(member)
        case do.Truncate(table) if "$" not in table:  # as in a partition's name
            if sure := run.surely(table):
                run.lifecycle.empty(sure)
        case do.Refresh(view):
            old_rows.note_refresh(run, run.table(view))
        case do.EndTemporaries(by) if not step.is_conditional:
            _uncover(run, by)
        case do.CloneContainer():
            return clone_container(run, action)
        case do.AccessChange():
            return state.access.record(action, session)
        case do.SetTag(name, _, "", container=True, removed=True):
            end_container(run, name)
        case do.SetTag(table, _, tag, removed=True) if not (table and tag):
            drop_tags(run, action)
        case do.SetTag():
            set_tag(run, action)
        case do.Assign():
            assign(run, action)
        case do.CallElsewhere(routine):
            state.unloaded_calls.setdefault(names.key(routine), True)
        case do.SafetyCheck():
            return check(run, action)
        case do.Untraced():
            return untraced(run, action)
    return None


def _with_full_target(state: ReplayState, step: do.Operation, session: SqlSession) -> do.Operation:
    action = step.action
    if not isinstance(action, do.Write | do.Create) or getattr(action, "type", "") == "temporary":
        return step
    table = state.catalog.in_its_database(action.table, session, step.dialect)
    return step if table == action.table else step._replace(action=replace(action, table=table))


def _own_schema(step: do.Operation) -> str:
    """That of the view or the routine, if its engine looks there first for a bare name."""
    view = step.action if isinstance(step.action, do.Create) else None
    if view and view.type in VIEWS and step.dialect in _VIEWS_LOOK_BESIDE:
        return split_last(view.table)[0]
    return split_last(step.routine)[0] if step.dialect in _ROUTINES_LOOK_BESIDE else ""


def _is_refused(run: Execution, drop: do.Drop, table: TableVersion) -> bool:
    """The engine would leave the rows: pinned, in another sort of object, or behind a view."""
    if table.is_pinned or (drop.keyword, table.type) in (("VIEW", "table"), ("TABLE", "view")):
        return True
    if table.temporary or drop.only_temporary:
        return not table.temporary
    views = () if drop.cascades or run.session.at else run.state.bound_views
    standing = (view for view in views if not view.dropped and not view.successor)
    depended_on = (one for view in standing for one in run.state.views.get(view, (None, []))[1])
    return table.type == "table" and table in depended_on


def _uncover(run: Execution, by: str) -> None:
    """End the temporary tables that hide a lasting one. Any other is best left as it is."""
    for name, table in run.session.temporaries.items():
        if table.temporary and not table.dropped and by in table.ends_by:
            lasting = run.catalog.known(name, run.session.without_temporaries())
            if lasting and not lasting.temporary:
                run.lifecycle.drop(table)


def _export(run: Execution, query: exp.Expr, destination: do.Location) -> None:
    traced, sources = run.trace(query)
    place = run.catalog.location(destination, "export", run.session)
    run.flow(run.tracer.exported(traced, place.ref), sources, place)
    note_later_columns(run, query, traced, sources, place, by_name=True)
    old_rows.note_export(run, destination, place)
    columns = [one.name for one in traced.lineage.outputs]
    columns += [STAR] if traced.lineage.stars or traced.lineage.losses else []
    run.state.store(StoredData(run, destination, place, place, tuple(columns)))


def _leave_in_files(run: Execution, table: TableVersion, column: str) -> None:
    """To drop a column of an external table changes only its schema."""
    if table.has_files:
        homes = (one.location for one in run.state.stored if one.holder is table)
        unnamed = do.Location(f"files://{names.label(table.ref.asset).replace('.', '/')}")
        _export(run, column_of(table.ref.asset, column), next(homes, unnamed))


def _import(run: Execution, action: do.Import) -> None:
    place, table = run.catalog.location(action.origin, "file", run.session), run.table(action.table)
    run.lifecycle.touch(table)
    run.state.imports.append((run.frozen(), action, place, table))
    if action.is_home:
        columns = tuple(one.name for one in table.fields) if table.complete else (STAR,)
        run.state.store(StoredData(run, action.origin, place, table, columns))
        if not action.origin.is_stage:
            run.state.homes[table, place.ref.asset] = None
        if not table.temporary and run.step.dialect not in _ONLY_READ_FILES:
            table.has_files = True
            run.catalog.changes[table.ref, ChangeType.LOCATED] = run.session.at
    else:
        old_rows.note_write(run, table)


def _describe(run: Execution, describe: do.Describe) -> None:
    if not describe.description and not describe.fields:
        return
    table = run.table(describe.table)
    if not describe.adds and not all(table.has(one.name) for one in describe.fields):
        table.complete = False
    for new in describe.fields if describe.adds else ():
        namesakes = (old for old in table.fields if names.key(old.name) == names.key(new.name))
        if twins := [old for old in namesakes if run.lifecycle.are_twins(old.name, new.name)]:
            note_twin_columns(run, table, [*twins, new])
    table.description = describe.description or table.description
    table.fields, table.stated = merged(table.fields, describe.fields), True
    table.at = run.session.at
    if table.at and describe.adds and not describe.if_missing:
        table.rebuilds.added |= dict.fromkeys((one.name for one in describe.fields), table.at)
