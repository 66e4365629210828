"""ACCESS_HISTORY: what each statement read and wrote."""

from collections.abc import Iterator
from datetime import datetime

from dyetrace.model.facts import Asset, Break, Change, ChangeType, Column, Edge, Read, Ref, Row
from dyetrace.model.kinds import Kind, Reason

from ...context import Context
from ...files.lenient import mapping, text
from ...files.sheet import Sheet
from ...twins import listed_twins
from ..exported import Record, read_records, warn_of_undated
from ..sourceless import may_hold
from . import ddl
from .namesakes import Namesakes
from .objects import (
    CONTAINERS,
    asset_type,
    domain,
    every_table_copied,
    holds_data,
    object_id,
    object_ref,
    spelling,
)
from .relays import Relays
from .statements import (
    LoggedColumn,
    LoggedSource,
    LoggedStatement,
    Touched,
    name_in,
    objects_in,
    parse,
)


def read(sheet: Sheet, context: Context) -> None:
    history = _History(Namesakes(context))
    read_records(sheet, context, "Snowflake ACCESS_HISTORY", history.rows)
    warn_of_undated(sheet, context, "query_start_time")
    context.facts.add(*history.unplaced_edges(), *history.relays.rows())
    context.facts.add(*ddl.rows(history.definitions, history.first_seen, history.namesakes))


class _History:
    """Reads rows in any order, and keeps what can only be settled after the last."""

    def __init__(self, namesakes: Namesakes) -> None:
        self.namesakes = namesakes
        self.definitions: list[LoggedStatement] = []
        self.first_seen: dict[Ref, datetime] = {}
        self.relays = Relays()
        self._beneath: set[tuple[LoggedColumn, LoggedColumn]] = set()
        self._unplaced: list[tuple[LoggedColumn, list[LoggedColumn], LoggedColumn, datetime]] = []

    def rows(self, record: Record) -> Iterator[Row]:
        statement = parse(record)
        self.relays.note(statement)
        if statement.ddl:
            self.definitions.append(statement)
        for touched in statement.accessed + statement.written:
            if touched.kind in CONTAINERS:
                continue
            seen = self.first_seen.get(touched.ref, statement.at)
            self.first_seen[touched.ref] = min(seen, statement.at)
            if type_ := asset_type(touched.kind):
                yield Asset(*touched.ref, type_, at=statement.at)
        yield from _reads(statement)
        yield from () if statement.written else _beneath_view(statement)
        yield from _beneath_stream(statement)
        for target in statement.written:
            self.namesakes.note_write(target.ref, target.id, statement.at)
            yield from _numbers(target, statement.at) if target.kind == "table" else ()
            yield from self._write(statement, target)
        yield from _definitions(statement)
        if statement.target_lost:
            detail = "a row of the access history was truncated, and does not say what it wrote"
            for ref in dict.fromkeys(t.ref for t in statement.accessed) or [Ref("", "")]:
                yield Break(*ref, "", Reason.UNPARSED, detail, statement.at)
        if statement.cut:
            detail = "a row of the access history was truncated"
            for ref in dict.fromkeys(t.ref for t in statement.accessed + statement.written):
                yield Break(*ref, "", Reason.NO_COLUMN_LINEAGE, detail, statement.at)

    def _write(self, statement: LoggedStatement, target: Touched) -> Iterator[Row]:
        if target.kind in CONTAINERS:
            yield from _clone(statement, target)
        elif target.holds_files:
            yield from _export(statement, target)
        else:
            for column, origin in target.columns.items():
                yield from self._column(LoggedColumn(target.ref, column), origin, statement.at)
                if not any(origin):
                    yield Column(*target.ref, column, at=statement.at)
            yield from listed_twins(target.ref, target.listed, statement.at)
            yield from _unsourced(statement, target)
            yield from _other_inputs(statement, target)

    def _column(self, target: LoggedColumn, origin: LoggedSource, at: datetime) -> Iterator[Row]:
        """Base columns feed the view that the statement read, not the target a second time."""
        for source in origin.direct:
            # With several inputs, nothing says which of them went through the function.
            functions = ",".join(origin.functions) if len(origin.direct) == 1 else ""
            yield _edge(source, target, at)._replace(functions=functions)
        views = [source for source in origin.direct if source not in origin.base]
        for base in (source for source in origin.base if source not in origin.direct):
            if len(views) == 1 and not origin.functions:
                self._beneath.add((base, views[0]))
                yield _into_view(base, views[0], at)
            else:
                self._unplaced.append((base, views, target, at))
        if origin.functions and not origin.direct and not origin.base:
            detail = f"it is filled by {', '.join(origin.functions)}"
            yield Break(*target.ref, target.column, Reason.OPAQUE_CODE, detail, at)

    def unplaced_edges(self) -> Iterator[Edge]:
        """A base column goes straight to the target if no row shows which view it lies beneath."""
        for base, views, target, at in self._unplaced:
            if not any((base, view) in self._beneath for view in views):
                yield _edge(base, target, at)


def _numbers(table: Touched, at: datetime) -> Iterator[Change]:
    for column, stated in {"": table.id, **table.column_ids}.items():
        if number := object_id(stated):
            yield Change(*table.ref, ChangeType.NUMBERED, at, number, column)


def _edge(
    source: LoggedColumn, target: LoggedColumn, at: datetime, kind: Kind = Kind.UNKNOWN
) -> Edge:
    return Edge(*source.ref, source.column, *target.ref, target.column, kind, at=at)


def _into_view(base: LoggedColumn, view: LoggedColumn, at: datetime) -> Edge:
    """The history shows only those of a view's columns that someone has used."""
    return _edge(base, view, at)._replace(incomplete=True)


def _fields(objects: list[Touched]) -> list[LoggedColumn]:
    """Each column once. An object without columns stands for itself."""
    fields = (
        LoggedColumn(touched.ref, name)
        for touched in objects
        if touched.kind not in CONTAINERS
        for name in touched.columns or [""]
    )
    return list(dict.fromkeys(fields))


def _reads(statement: LoggedStatement) -> Iterator[Read]:
    destination = next((target.ref.asset for target in statement.written if target.holds_files), "")
    if statement.user:
        for ref, column in _fields(statement.accessed):
            yield Read(*ref, column, statement.user, statement.at, destination=destination)


def _beneath_view(statement: LoggedStatement) -> Iterator[Edge]:
    """A read of a view names the base columns that it took, but not which became which."""
    shown = _fields([one for one in statement.direct if one.columns and one.kind.endswith("view")])
    if not shown:
        return
    direct = _fields(statement.direct)
    bases = [one for one in _fields(statement.accessed) if one.column and one not in direct]
    only = shown if len(direct) == len(bases) == 1 else []
    kept = {base.column for base in bases}
    renamed = [one for one in shown if one.column not in kept]
    for base in bases:
        if sure := [one for one in shown if one.column == base.column] or only:
            yield from (_into_view(base, view, statement.at) for view in sure)
        else:
            yield from (
                _into_view(base, one, statement.at)._replace(latent=True) for one in renamed
            )


def _unsourced(statement: LoggedStatement, target: Touched) -> Iterator[Edge]:
    bare = [name for name, origin in target.columns.items() if not (origin.direct or origin.base)]
    for source in _fields(statement.direct) if bare else ():
        for name in bare if source.column and source.ref != target.ref else ():
            if may_hold(name, source.column):
                yield _edge(source, LoggedColumn(target.ref, name), statement.at)


def _beneath_stream(statement: LoggedStatement) -> Iterator[Edge]:
    """A stream has its table's columns, whatever the row gives as their base sources."""
    direct = _fields(statement.direct)
    for shown in _fields([one for one in statement.direct if one.kind == "stream"]):
        for base in _fields(statement.accessed):
            if base.column == shown.column and base not in direct:
                yield _into_view(base, shown, statement.at)


def _clone(statement: LoggedStatement, target: Touched) -> Iterator[Row]:
    """A clone of a schema or a database. The row names none of its tables."""
    originals = {one.ref for one in statement.accessed if one.kind == target.kind} - {target.ref}
    for original in sorted(originals):
        yield every_table_copied(original.asset, target.ref.asset, statement.at)
    if not originals:
        detail = f"the {target.kind} {target.ref.asset} is a clone, and its original is not named"
        yield Break("", "", "", Reason.OPAQUE_CODE, detail, statement.at)


def _definitions(statement: LoggedStatement) -> Iterator[Row]:
    """A view, a dynamic table or a clone is created from what was read, or what the row names."""
    written = {touched.ref for touched in statement.written}
    for entry in statement.ddl:
        name = name_in(entry, "objectName")
        creates = text(entry.get("operationType")).upper() in ("CREATE", "REPLACE")
        if name and creates and holds_data(domain(text(entry.get("objectDomain")))):
            target = object_ref(name)
            if target not in written:
                listed = mapping(mapping(entry.get("properties")).get("columns"))
                yield from (Column(*target, spelling(text(one)), at=statement.at) for one in listed)
            read = [touched.ref for touched in statement.accessed if target not in written]
            named = objects_in(mapping(entry.get("properties")))
            read += [object_ref(other) for kind, other in named if holds_data(kind)]
            for source in dict.fromkeys(read):
                if source != target:
                    yield _edge(LoggedColumn(source, ""), LoggedColumn(target, ""), statement.at)


def _export(statement: LoggedStatement, target: Touched) -> Iterator[Row]:
    """Nothing says which columns were unloaded, so all that were read are taken to be."""
    for source in _fields(statement.accessed):
        if source.ref != target.ref:
            yield _edge(source, LoggedColumn(target.ref, ""), statement.at)
            detail = f"unloaded to {target.ref.asset}"
            yield Break(*source.ref, source.column, Reason.EXPORT, detail, statement.at)


def _other_inputs(statement: LoggedStatement, target: Touched) -> Iterator[Edge]:
    """What was read but is no column's source: a filter, if the lineage is whole; else anything."""
    sources = {source for origin in target.columns.values() for source in origin.direct}
    whole = bool(sources) and not statement.cut
    into = LoggedColumn(target.ref, "")
    for source in _fields(statement.direct) if whole else []:
        if source.column and source not in sources and source.ref != target.ref:
            yield _edge(source, into, statement.at, Kind.INDIRECT)
    placed = _placed(statement, target) if whole else set()
    for ref in dict.fromkeys(touched.ref for touched in statement.accessed):
        if ref != target.ref and ref not in placed:
            yield _edge(LoggedColumn(ref, ""), into, statement.at)._replace(incomplete=True)


def _placed(statement: LoggedStatement, target: Touched) -> set[Ref]:
    """The objects whose part in a write is known by column."""
    origins = target.columns.values()
    # Base sources can be missing, and then any table beneath a view may be one.
    bases_known = all(origin.base or not origin.direct for origin in origins)
    objects = statement.accessed if bases_known else statement.direct
    sources = {source.ref for origin in origins for source in origin.direct + origin.base}
    return sources | {touched.ref for touched in objects if touched.columns}
