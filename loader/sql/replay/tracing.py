"""Traces queries against the catalog, once for each query and each set of schemas it meets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import STAR, Break, Edge, Facts, Join, Ref, Row
from dyetrace.model.kinds import GUESSED_PLACES, UNFOLLOWED_CODE, Kind, Reason

from ...context import Relation
from .. import record, tables_in, trace
from ..query.lineage import Lineage
from . import ambiguous, quotes
from .actions import Placing, Write
from .catalog import SqlSession, TableCatalog, TableVersion

TARGET = "target"
"""The platform that marks the table being written, which a statement may also read."""

_UNNAMED = re.compile(r"_col(?:umn_)?\d+|_value")
_FILLS_FROM_THE_LEFT = {"postgres", "redshift"}


@dataclass(frozen=True, eq=False)
class TracedQuery:
    lineage: Lineage
    refs: tuple[Ref, ...]


@dataclass(frozen=True, eq=False)
class FlowTemplate:
    """The facts of one statement. Which version of each table they are about is left open."""

    rows: tuple[Edge | Break, ...]
    refs: tuple[Ref, ...]
    """The names of the sources, as the rows have them."""
    warning: str = ""
    joins: tuple[Join, ...] = ()

    @cached_property
    def hides_code(self) -> bool:
        """An edit to the statement may matter, and leave these rows as they are."""
        return any(
            row.reason in UNFOLLOWED_CODE if isinstance(row, Break) else row.hides_literals
            for row in self.rows
        )


class TableUse(NamedTuple):
    table: TableVersion
    renames: int
    """How many of the table's column renames had happened."""

    @classmethod
    def of(cls, table: TableVersion) -> "TableUse":
        return cls(table, len(table.renames))


class TableFlow(NamedTuple):
    template: FlowTemplate
    sources: tuple[TableUse, ...]
    target: TableUse | None
    job: str
    code: str = ""
    """The fingerprint of the statement, if its template `hides_code`."""


class _RowList(Facts):
    """Keeps the few rows of one statement as they are, without building Arrow tables."""

    def __init__(self) -> None:
        self.kept: list[Edge | Break] = []

    def add(self, *rows: Row) -> None:
        self.kept += (row for row in rows if isinstance(row, Edge | Break))


class QueryTracer:
    def __init__(self, catalog: TableCatalog) -> None:
        self._catalog = catalog
        self._queries: dict[int, tuple[exp.Expr, list[str], list[str]]] = {}
        """By a query's identity: itself, the names written in it, and those that were resolved."""
        self._traced: dict[object, TracedQuery] = {}
        self._widened: dict[tuple[TracedQuery, frozenset[Ref]], Lineage] = {}
        self._templates: dict[object, FlowTemplate] = {}

    def trace(
        self, query: exp.Expr, dialect: str, session: SqlSession, target: str = ""
    ) -> tuple[TracedQuery, list[TableVersion]]:
        if id(query) not in self._queries:
            self._queries[id(query)] = (query, tables_in(query), [])
        _, written, asked = self._queries[id(query)]
        resolve = partial(
            self._catalog.resolve, session=session, others=[*written, target] if target else written
        )
        tables = [resolve(name) for name in asked]
        if traced := self._traced.get((id(query), *_schemas(tables))):
            return traced, tables

        def relation(name: str) -> Relation:
            if name not in asked:
                asked.append(name)
            return resolve(name).relation()

        lineage = quotes.trace(ambiguous.settled(query, relation), relation, dialect)
        tables = [resolve(name) for name in asked]
        traced = TracedQuery(lineage, tuple(table.ref for table in tables))
        self._traced[(id(query), *_schemas(tables))] = traced
        return traced, tables

    def with_more_columns(
        self,
        query: exp.Expr,
        dialect: str,
        session: SqlSession,
        traced: TracedQuery,
        growing: frozenset[Ref],
    ) -> Lineage:
        """Of a query that is already traced, if some tables had more columns than are known."""

        def relation(name: str) -> Relation:
            known = self._catalog.resolve(name, session, self.names_in(query)).relation()
            return known._replace(complete=False) if known.ref in growing else known

        if (traced, growing) not in self._widened:
            self._widened[traced, growing] = trace(query, relation, dialect)
        return self._widened[traced, growing]

    def names_in(self, query: exp.Expr) -> list[str]:
        return self._queries[id(query)][1]

    def created(self, traced: TracedQuery, target: Ref, columns: tuple[str, ...]) -> FlowTemplate:
        key = (traced, target, columns)
        if key not in self._templates:
            self._templates[key] = _template(traced, _record(traced.lineage, target, columns))
        return self._templates[key]

    def written(
        self, traced: TracedQuery, write: Write, target: TableVersion, dialect: str
    ) -> FlowTemplate:
        key = (traced, write, *_schemas([target]))
        if key not in self._templates:
            self._templates[key] = _written(traced, write, target, dialect)
        return self._templates[key]

    def behind(self, written: FlowTemplate, view: FlowTemplate, base: Ref) -> FlowTemplate:
        """A write to a view, as a write to one of the tables whose columns it shows."""
        key = (written, view, base)
        if key not in self._templates:
            self._templates[key] = replace(written, rows=tuple(_behind(written, view, base)))
        return self._templates[key]

    def exported(self, traced: TracedQuery, target: Ref) -> FlowTemplate:
        key = (traced, target)
        if key not in self._templates:
            detail = f"exported to {names.label(target.asset)}"
            breaks = [
                Break(*ref, name, Reason.EXPORT, detail) for ref, name in shown(traced.lineage)
            ]
            self._templates[key] = _template(traced, [*_record(traced.lineage, target), *breaks])
        return self._templates[key]

    def fixed(self, rows: Sequence[Edge | Break], sources: Sequence[TableVersion]) -> FlowTemplate:
        refs = tuple(source.ref for source in sources)
        return self._templates.setdefault((tuple(rows), refs), FlowTemplate(tuple(rows), refs))


def shown(lineage: Lineage, down_to: Kind = Kind.AGGREGATE) -> list[tuple[Ref, str]]:
    """The columns whose values are in a query's result. An empty name stands for all."""
    inputs = (one for output in lineage.outputs for one in output.inputs)
    columns = [
        (one.table, one.column) for one in inputs if one.kind.exposure.rank <= down_to.exposure.rank
    ]
    wholes = [star.table for star in lineage.stars] + [loss.table for loss in lineage.losses]
    return list(dict.fromkeys([*columns, *((table, "") for table in wholes if table)]))


def _schemas(tables: Sequence[TableVersion]) -> list[object]:
    return [(table.ref, table.fields, table.complete) for table in tables]


def _template(traced: TracedQuery, rows: Sequence[Edge | Break], warning: str = "") -> FlowTemplate:
    return FlowTemplate(tuple(rows), traced.refs, warning, traced.lineage.joins)


def _record(lineage: Lineage, target: Ref, columns: Sequence[str] = ()) -> list[Edge | Break]:
    rows = _RowList()
    record(lineage, Ref(TARGET, target.asset), rows, names=columns or None)
    return rows.kept


def _written(traced: TracedQuery, write: Write, target: TableVersion, dialect: str) -> FlowTemplate:
    lineage = traced.lineage
    columns: Sequence[str] | None = ()
    if write.placing is Placing.NOWHERE:
        lineage = replace(lineage, outputs=())
    elif write.placing is Placing.BY_POSITION:
        columns = _columns(write, target, lineage, dialect)
    elif target.complete and write.placing is Placing.BY_NAME:
        held = {names.key(one.name) for one in target.fields}
        outputs = tuple(one for one in lineage.outputs if names.key(one.name) in held)
        lineage = replace(lineage, outputs=outputs)
    if columns is None:
        return _unplaced(traced, target, known=target.complete or bool(write.columns))
    rows = _record(lineage, target.ref, columns)
    return _template(traced, [row for row in rows if not _filters_itself(row, target.ref)])


def _behind(written: FlowTemplate, view: FlowTemplate, base: Ref) -> Iterator[Edge | Break]:
    copies = [row for row in view.rows if isinstance(row, Edge) and row.kind == Kind.COPY]
    shows = {names.key(row.target_column): row.source_column for row in copies if row[:2] == base}
    named = {names.key(row.target_column) for row in copies}
    for row in written.rows if shows else ():
        if isinstance(row, Break) or row.target_column in ("", STAR):
            yield from () if _filters_itself(row, base) else (row,)
        elif (key := names.key(row.target_column)) in shows:
            yield row._replace(target_column=shows[key])
        elif STAR in shows and key not in named:
            yield row


def _filters_itself(row: Edge | Break, target: Ref) -> bool:
    return isinstance(row, Edge) and row[:2] == target and not row.target_column


def _columns(
    write: Write, target: TableVersion, lineage: Lineage, dialect: str
) -> list[str] | None:
    """The column that each output goes to, or None if that cannot be told."""
    partitions = {names.key(name) for name, _ in write.partitions}
    supplied = [name for name, by_query in write.partitions if by_query]
    if write.columns:
        listed = {names.key(name) for name in write.columns}
        choices = [[*write.columns, *(n for n in supplied if names.key(n) not in listed)]]
    elif target.complete:
        fields = [one for one in target.fields if names.key(one.name) not in partitions]
        choices = [
            [*(one.name for one in fields), *supplied],
            [one.name for one in fields if not one.generated],
            [one.name for one in target.fields],
        ]
    else:
        return None
    width = len(lineage.outputs)
    if exact := next((choice for choice in choices if len(choice) == width), None):
        return choices[0] if lineage.stars else exact
    may_be_short = lineage.stars or lineage.losses or dialect in _FILLS_FROM_THE_LEFT
    return choices[0] if may_be_short and width < len(choices[0]) else None


def _unplaced(traced: TracedQuery, target: TableVersion, *, known: bool) -> FlowTemplate:
    """Values are written by position, and which column each lands in is not known."""
    rows = _record(traced.lineage, target.ref)
    edges = [
        Edge(*row[:2], "", *row[3:5], "", incomplete=True)
        if row.source_column == STAR
        else row._replace(target_column="")
        for row in rows
        if isinstance(row, Edge)
    ]
    if not known:  # a guess, beside the edges into the whole table, which hold in any case
        named = (row for row in rows if isinstance(row, Edge) and row.target_column)
        edges += [row for row in named if not _UNNAMED.fullmatch(row.target_column)]
    if not any(edge.kind != Kind.INDIRECT for edge in edges):
        return _template(traced, edges)
    name = names.label(target.ref.asset)
    mismatch = " is written by position, and the number of its columns does not match"
    detail = name + (mismatch if known else GUESSED_PLACES)
    breaks = [row for row in rows if isinstance(row, Break)]
    for ref, column in (*shown(traced.lineage), (Ref(TARGET, target.ref.asset), "")):
        breaks.append(Break(*ref, column, Reason.NO_COLUMN_LINEAGE, detail))
    return _template(traced, [*edges, *breaks], f"{detail}; load its current CREATE TABLE too")
