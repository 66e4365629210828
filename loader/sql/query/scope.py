"""What the names in one SELECT stand for."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import Join, Ref
from dyetrace.model.kinds import Reason

from ...context import Relation
from ...files.limits import MAX_QUERY_STEPS
from . import traits
from .lineage import Loss, Star
from .schemas import table_rows
from .values import Rows, TableColumn, Value, either, possible_columns, untraced


class TooComplex(Exception):
    """The query needs more work than any one query is given."""


@dataclass
class QueryWalk:
    """The tracing of one query."""

    resolve: Callable[[str], Relation]
    dialect: str | None
    query: Callable[[exp.Expr, "SelectScope"], Rows]
    """How expressions and FROM clauses trace the queries inside them."""
    tables: dict[Ref, None] = field(default_factory=dict)
    losses: dict[Loss, None] = field(default_factory=dict)
    joins: dict[Join, None] = field(default_factory=dict)
    correlated: dict[int, list["Equality"]] = field(default_factory=dict)
    """The equalities of each SELECT that is inside EXISTS, by the `id` of its node."""
    partners: dict["Partner", Value] = field(default_factory=dict)
    """Each with the value that its columns may equal."""
    steps: int = 0

    def read(self, table: str) -> Rows:
        relation = self.resolve(table)
        self.tables[relation.ref] = None
        return table_rows(relation._replace(columns=tuple(relation.columns)), self.dialect)

    def lose(
        self, tables: Sequence[Ref | None], detail: str, reason: Reason = Reason.NO_COLUMN_LINEAGE
    ) -> None:
        self.losses.update(dict.fromkeys(Loss(table, reason, detail) for table in tables))

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_QUERY_STEPS:
            raise TooComplex


class FromItem(NamedTuple):
    """One item of a FROM clause."""

    path: tuple[str, ...]
    """The keys of its alias, or of its dotted name."""
    rows: Rows
    aliased: bool = True


@dataclass(frozen=True)
class ColumnName:
    """A column as one SELECT sees it."""

    path: tuple[str, ...]
    """That of its FROM item. Empty if it is not known which item has the column."""
    key: str
    spelling: str = field(compare=False)


class Operand(NamedTuple):
    """One side of an equality."""

    value: Value
    column: ColumnName | None = None
    """The SELECT's own column that it is, but for a cast, a change of case or the like."""
    item: str = ""
    """A name for the FROM item or the subquery that it comes from."""
    is_plain: bool = False
    """At most its type is changed."""
    matches: bool = True
    """The equality holds for every value of it that comes out."""
    outer: exp.Expr | None = None
    """The column of an enclosing query that it is."""


class Equality(NamedTuple):
    operands: tuple[Operand, ...]
    required: bool = True
    """It is not one of several alternatives."""


class Partner(NamedTuple):
    """Some columns that equal others, in those rows that have a partner in the others' tables."""

    own: frozenset[TableColumn]
    tables: frozenset[Ref]
    others: frozenset[TableColumn]


@dataclass
class SelectScope:
    walk: QueryWalk
    outer: "SelectScope | None" = None
    ctes: ChainMap[str, Rows] = field(default_factory=ChainMap)
    sources: list[FromItem] = field(default_factory=list)
    rows: Rows = field(default_factory=Rows)
    """The sources joined: what a bare star gives."""
    aliases: dict[str, Value] = field(default_factory=dict)
    """The select items so far."""
    aliases_first: bool = False
    """In clauses such as ORDER BY, a select item hides a column that a table only may have."""
    in_condition: bool = False
    """What is being read only decides rows."""
    windows: dict[str, exp.Expr] = field(default_factory=dict)
    equalities: list[Equality] = field(default_factory=list)
    subqueries: dict[int, Rows] = field(default_factory=dict)
    """The subqueries of conditions, by the `id` of their node. Each is read more than once."""

    @property
    def dialect(self) -> str | None:
        return self.walk.dialect

    def inner(self) -> "SelectScope":
        return SelectScope(self.walk, self, self.ctes)

    def outwards(self) -> Iterator["SelectScope"]:
        scope: SelectScope | None = self
        while scope:
            yield scope
            scope = scope.outer

    def source(self, path: Sequence[str]) -> FromItem | None:
        """The nearest source that a qualifier names. Either may have more leading parts."""
        wanted = tuple(names.key(part) for part in path)
        for scope in self.outwards():
            matches = [s for s in scope.sources if s.path[-len(wanted) :] == wanted] or [
                s for s in scope.sources if not s.aliased and wanted[-len(s.path) :] == s.path
            ]
            if matches:
                return min(matches, key=lambda source: len(source.path))
        return None

    def knows(self, name: str) -> bool:
        key = names.key(name)
        return any(key in scope.rows.index or key in scope.aliases for scope in self.outwards())

    def is_row_version(self, name: str) -> bool:
        """RETURNING calls the row that it changes `old` and `new`, with no source of that name."""
        return names.key(name) in ("old", "new") and not self.knows(name)

    def column(self, path: Sequence[str]) -> tuple[Value, Sequence[str]]:
        """The column that a dotted name starts with, and the fields that follow it."""
        for length in range(min(len(path) - 1, 3), 0, -1):
            source = self.source(path[:length])
            if source and (source.rows.find(path[length], self.dialect) or not self.knows(path[0])):
                return source.rows.get(path[length], self.dialect), path[length + 1 :]
        if path[1:] and self.is_row_version(path[0]):
            path = path[1:]
        return self._unqualified(path[0]), path[1:]

    def _unqualified(self, name: str) -> Value:
        key = names.key(name)
        if not self.knows(name) and (row := self._whole_row(name)):
            return row
        if self.dialect == "postgres" and self.is_row_version(name) and not self.rows.unknown:
            return self.rows.as_value()
        if found := self._candidates(name, key):
            return either(found)
        for scope in self.outwards():
            if found := possible_columns(scope.rows.fallback, name, self.dialect):
                return either(found)
        return untraced(self.rows.tables())

    def _candidates(self, name: str, key: str) -> list[Value]:
        found: list[Value] = []
        in_table = in_condition = False
        for scope in self.outwards():
            alias = scope.aliases.get(key)
            if key in scope.rows.index:
                hiding = [alias] if alias and self.dialect in traits.ALIASES_HIDE_COLUMNS else []
                return found + scope.rows.index[key] + hiding
            if alias and scope.aliases_first:
                return [*found, alias]
            # A condition carries no value, so it is not worth inventing an outer table's column.
            in_condition |= scope.in_condition
            if not (in_table and in_condition):
                found += possible_columns(scope.rows.unknown, name, self.dialect)
            if alias:
                return scope._lateral(alias, name, found)
            in_table |= any(isinstance(wildcard, Star) for wildcard in scope.rows.unknown)
        return found

    def _lateral(self, alias: Value, name: str, columns: list[Value]) -> list[Value]:
        """A table's column hides an alias, so add the alias only if there may be no such column."""
        exists = any(names.key(origin.column) == names.key(name) for origin in alias.origins())
        exists &= self.dialect not in traits.ALIASES_HIDE_COLUMNS
        if exists or self.dialect in traits.NO_LATERAL_ALIASES:
            return columns or possible_columns(self.rows.fallback, name, self.dialect) or [alias]
        return [*columns, alias]

    def _whole_row(self, name: str) -> Value | None:
        source = self.source([name])
        if not source:
            return None
        row = source.rows.as_value()
        columns = [] if source.aliased else self.rows.find(name, self.dialect)
        if self.dialect in traits.NO_ROW_VALUES and any(
            isinstance(wildcard, Star) for wildcard in (*self.rows.unknown, *source.rows.fallback)
        ):
            return None
        return either([*columns, row])
