"""Statements about a whole schema or database, whose tables other inputs may have named."""

from collections.abc import Iterator

from dyetrace.model import names
from dyetrace.model.facts import EVERY_TABLE, STAR, Break, Edge, Ref
from dyetrace.model.kinds import Kind, Reason

from ..parse.words import split_last
from .actions import CloneContainer, Create, Location, Rename, Untraced
from .catalog import TableVersion, ends_with, path, qualified
from .checks import untraced
from .renames import rename_table
from .state import Execution, ReplayState
from .statements.queries import everything_in
from .writes import create_table


def members(run: Execution, container: str) -> list[tuple[TableVersion, str]]:
    """As `Execution.inside`, with the tables that only other inputs name. No name means all."""
    catalog = run.catalog
    own = [table.ref for table in catalog.tables if not table.temporary and not table.dropped]
    for platform, name in (*own, *catalog.elsewhere):
        holder = path(name)[:-1]
        if catalog.platform and platform not in ("", catalog.platform):
            continue
        if not container or _is_inside(name, container):
            run.table(name)
        elif holder and ends_with(path(container), holder):
            run.table(f"{container}.{split_last(name)[1]}")
    if container:
        return run.inside(container)
    tables = (one for one in catalog.tables if one.ref.platform == catalog.platform)
    return [(one, one.ref.asset) for one in tables if not one.successor and not one.temporary]


def _is_inside(table: str, container: str) -> bool:
    return ends_with(path(table)[:-1], path(container)) or path(table)[:-2] == path(container)


def unknown_members(run: Execution, container: str) -> str | None:
    detail = f"it copies all of {names.label(container)}, in which no table was known at that point"
    return untraced(run, Untraced(Reason.OPAQUE_CODE, detail, reads_anything=True))


def clone_container(run: Execution, clone: CloneContainer) -> str | None:
    found = members(run, clone.original)
    for table, rest in found:
        name = f"{clone.name}.{rest}"
        if clone.moves:
            rename_table(run, Rename(table.ref.asset, name))
        elif not clone.is_remote or run.table(name, [table.ref.asset]) is not table:
            query = everything_in(table.ref.asset)
            type_ = "view" if clone.is_remote else table.type or "table"
            is_own = not clone.is_remote
            create_table(run, Create(name, type_, query=query, is_clone=is_own, keeps_tags=is_own))
    if not clone.moves and not run.session.at:
        run.state.clones.append((run.frozen(), clone))
    if clone.is_remote:
        run.state.foreign_schemas[clone.name] = clone.original
        _link_other_platforms(run, clone)
    elif not found:
        return unknown_members(run, clone.original)
    return None


def _link_other_platforms(run: Execution, clone: CloneContainer) -> None:
    detail = f"{run.where}{names.label(clone.name)} may show it from another server"
    for ref in run.catalog.elsewhere:
        is_foreign = run.catalog.platform and ref.platform not in ("", run.catalog.platform)
        if is_foreign and _is_inside(ref.asset, clone.original):
            run.link_untraced(
                [run.catalog.outside(ref, "", run.session)],
                [run.table(f"{clone.name}.{split_last(ref.asset)[1]}")],
                Break("", "", "", Reason.OPAQUE_CODE, detail),
            )


def note_shared(run: Execution, container: str, found: list[TableVersion], to: Location) -> None:
    """Of a whole database, only the schemas that are known by now can be followed later."""
    place = run.catalog.location(to, "export", run.session).ref
    schemas = [container] if container else [split_last(one.ref.asset)[0] for one in found]
    for schema in dict.fromkeys(filter(None, schemas)):
        ends = (*every_table_in(run, schema), STAR, *place, STAR)
        run.state.shares.append(Edge(*ends, Kind.COPY, job=run.session.job, at=run.session.at))
    if not container:
        detail = f"{run.where}it takes a whole database, so load it again after any new schema"
        run.state.shares.append(Break(*place, "", Reason.NO_COLUMN_LINEAGE, detail, run.session.at))


def every_table_in(run: Execution, container: str) -> Ref:
    name = qualified(f"{container}.{EVERY_TABLE}", run.session.search_path)[0]
    return Ref(run.catalog.platform, name)


def later_members(state: ReplayState) -> Iterator[Edge | Break]:
    """A script may run again, and then also copies the tables that later feeds name.

    Such an edge copies every column, so it is left out where the script changes the clone.
    """
    yield from state.shares
    changed = [t.ref.asset for t in state.catalog.tables if t.renames or t.successor or t.dropped]
    for run, clone in state.clones:
        if not any(_is_inside(name, clone.name) for name in changed):
            source, target = (every_table_in(run, name) for name in (clone.original, clone.name))
            yield Edge(*source, STAR, *target, STAR, Kind.COPY, job=run.session.job)
