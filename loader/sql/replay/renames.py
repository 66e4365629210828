"""Renames of tables and columns, and the facts that join an old name to the new one."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import lru_cache

from dyetrace.model import names
from dyetrace.model.facts import STAR, UNDATED, Alias, Asset, Break, Change, ChangeType, Edge, Ref
from dyetrace.model.kinds import Kind, Reason

from ...former_names import way_back
from ..parse.words import split_last
from .actions import Rename, RenameColumn
from .catalog import SqlSession, TableVersion, path
from .order import precedes
from .state import Execution
from .statements.queries import everything_in
from .tagging import take_over
from .tracing import TracedQuery

_everything_in = lru_cache(maxsize=1024)(everything_in)


def rename_column(run: Execution, rename: RenameColumn) -> None:
    table = run.table(rename.table)
    if rename.new or run.lifecycle.comes_after(table):
        table.rename_column(rename.old, rename.new)
        table.stated |= run.state.observes and table.complete  # for the next log to look up
    has_tags = any(column == names.key(rename.new) for column, _ in table.tags)
    if rename.new and run.session.at and not has_tags:
        table.rebuilds.added[rename.new] = run.session.at
    if rename.new and not table.fresh:
        run.lifecycle.touch(table)


def rename_table(run: Execution, rename: Rename) -> None:
    old = run.table(rename.table, [rename.new])
    holder = split_last(old.ref.asset)[0]
    stays = holder and len(path(rename.new)) == 1 and not rename.swap
    stays = stays and not (run.step.dialect == "snowflake" and run.session.search_path.schemas)
    moves = [(old, f"{holder}.{rename.new}" if stays else rename.new)]
    if rename.swap:
        other = run.table(rename.new, [rename.table])
        moves = [(old, other.ref.asset), (other, old.ref.asset)]
    elif old is run.catalog.exactly(moves[0][1]):
        return
    traces = [_trace_copy(run, source) for source, _ in moves]
    for (source, name), traced in zip(moves, traces, strict=True):
        new = run.lifecycle.new(name, source.type)
        new.define_as(source)
        new.is_replaced = source.fresh
        if rename.swap or source.fresh:
            take_over(run, new)
        run.state.moves[run.flow(run.tracer.created(traced, new.ref, ()), [source], new)] = None
        _keep_definition(run, source, new)
    # Another input's `users` that is set aside as `users_old` is making room for a new one.
    before, now = path(old.ref.asset)[-1], path(new.ref.asset)[-1]
    is_set_aside = (
        before != now and f"_{before}_" in f"_{now}_" and not (old.fresh or run.session.at)
    )
    if not rename.swap and not is_set_aside:
        run.lifecycle.drop(old)
        old.renamed_to = new


def _keep_definition(run: Execution, old: TableVersion, new: TableVersion) -> None:
    """Under its new name, a view goes on showing what is written to its tables."""
    if (definition := run.state.views.get(old)) and not old.renames:
        run.state.views[new] = definition
        run.flow(*definition, new)
    if old in run.state.bound_views:
        run.state.bound_views.add(new)


def _trace_copy(run: Execution, table: TableVersion) -> TracedQuery:
    alone = SqlSession("", temporaries=run.session.temporaries)
    return run.tracer.trace(_everything_in(table.ref.asset), "postgres", alone)[0]


def column_names(
    table: TableVersion, holder: TableVersion, *, read: bool, observes: bool
) -> Iterator[Edge | Alias]:
    """`holder` is what `table` is in the end, and `read` says whether anything copied from it."""
    at = UNDATED if observes else None  # new rows do not undo a rename
    for index, (old, _) in enumerate(() if table.temporary else table.renames):
        new, kept = table.last_name(old, index)
        stands = kept and (holder.has(new) or not holder.complete)
        if names.key(new) != names.key(old) and (stands or read):
            yield Edge(*holder.ref, old, *holder.ref, new, Kind.COPY, at=at)
            if not holder.has(old):
                yield Alias(*holder.ref, *holder.ref, at, True, new, old)


def table_names(
    old: TableVersion, new: Ref, copies: list[Edge], at: datetime | None, *, copied: bool
) -> Iterator[Edge | Alias]:
    """For two names that cannot be one asset. If `copied`, the old one may have other copies."""
    if old.renamed_to:
        yield Alias(*new, *old.ref, at, renamed=True)
        if at and copied:
            yield from (way_back(copy, at) for copy in copies)


def of_others(moved: Mapping[TableVersion, TableVersion]) -> Iterator[Asset | Change]:
    """For the tables that answer to two names, unless the code that made each has surely ended."""
    for old, new in moved.items():
        others = old.writers - new.writers
        if not old.fresh or not all(any(precedes(a, b) for b in new.writers) for a in others):
            yield Change(*old.ref, ChangeType.RENAMED, None)
            if old.rebuilds:
                yield Asset(*old.ref, rebuilt=True)


def reused_name(
    holder: TableVersion, new: Ref, copies: list[Edge], at: datetime | None
) -> Iterator[Break]:
    """The name now has other data, so no edge leads from it to the table that had it."""
    detail = f"its tags are not followed to what it held before, now {names.label(new.asset)}"
    joined = {copy.source_column for copy in copies if copy[:2] == holder.ref}
    for column in () if holder.dropped else sorted({c.source_column for c in copies} - joined):
        broken = "" if column == STAR else column
        yield Break(*holder.ref, broken, Reason.NO_COLUMN_LINEAGE, detail, at)
