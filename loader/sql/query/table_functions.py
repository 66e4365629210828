"""Rows made by UNNEST, FLATTEN, EXPLODE, OPENJSON, VALUES and other functions in FROM."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from sqlglot import exp

from dyetrace.model.facts import Ref
from dyetrace.model.kinds import Reason

from .. import streams
from ..parse.parsing import Unparsed, parse_query, spelling, tables_in
from . import effects, functions, traits
from .expressions import element_of, evaluate
from .literals import LITERALS
from .scope import SelectScope
from .values import CONSTANT, Rows, Value, either, named, side_by_side

_FLATTEN = ("seq", "key", "path", "index", "value", "this")
_USUAL_COLUMNS = {
    "each": ("key", "value"),
    "jsonarrayelements": ("value",),
    "jsonarrayelementstext": ("value",),
    "jsonbarrayelements": ("value",),
    "jsonbarrayelementstext": ("value",),
    "jsonbeach": ("key", "value"),
    "jsonbeachtext": ("key", "value"),
    "jsoneachtext": ("key", "value"),
    "openjson": ("key", "value", "type"),
    "splittotable": ("seq", "index", "value"),
    "stringsplit": ("value",),
    "strtoksplittotable": ("seq", "index", "value"),
}
_QUERY = re.compile(r"\s*(?:select|with)\s", re.IGNORECASE)
_COUNTERS = {"seq", "index"}
_DEFINITIONS = (exp.ColumnDef, exp.JSONColumnDef, exp.OpenJSONColumnDef)


def function_rows(call: exp.Expr, columns: Sequence[str], alias: str, scope: SelectScope) -> Rows:
    """The rows of a table function, under the query's own column names if it gives any."""
    if isinstance(call, exp.Unnest):
        return _unnest(call, columns, alias, scope)
    if isinstance(call, exp.Explode) and scope.dialect == "snowflake":
        return _renamed(_usual(_FLATTEN, _flattened(call, scope)), columns)
    if isinstance(call, exp.Explode | exp.Inline):
        return _explode(call, columns, scope)
    if isinstance(call, exp.Stack) and columns:
        cells = [evaluate(cell, scope).through("UNNEST") for cell in call.expressions]
        return Rows(
            [named(name, either(cells[at :: len(columns)])) for at, name in enumerate(columns)]
        )
    return _other(call, columns, alias, scope)


def values_rows(node: exp.Values, scope: SelectScope) -> Rows:
    rows = [row.expressions if isinstance(row, exp.Tuple) else [row] for row in node.expressions]
    columns = []
    for position in range(max(map(len, rows), default=0)):
        cells = [row[position] for row in rows if position < len(row)]
        values = [evaluate(cell, scope) for cell in cells if cell.find(exp.Column, exp.Query)]
        stacked = [value.through("UNNEST") for value in values] if len(rows) > 1 else values
        columns.append(named(_values_name(position, scope.dialect), either(stacked)))
    return Rows(columns)


def _values_name(position: int, dialect: str | None) -> str:
    if dialect == "duckdb":
        return f"col{position}"
    return f"col{position + 1}" if dialect in traits.SPARK else f"column{position + 1}"


def _unnest(call: exp.Unnest, columns: Sequence[str], alias: str, scope: SelectScope) -> Rows:
    items = [element_of(evaluate(array, scope)) for array in call.expressions]
    if scope.dialect in ("bigquery", "oracle"):
        rows = item_rows(items[0], columns[0] if columns else "")
    else:
        spreads = scope.dialect in traits.UNNEST_SPREADS_FIELDS
        name = "unnest" if scope.dialect == "duckdb" else alias or "unnest"
        parts = [i.fields if spreads and i.fields else Rows([named(name, i)]) for i in items]
        rows = side_by_side(parts)
        if len(columns) > len(rows.columns):  # maps, or structs whose type is not known
            rows = Rows([named(column, either(items)) for column in columns])
        elif len(columns) == len(items) < len(rows.columns):
            rows = Rows([named(name, item) for item in items])
        rows = replace(_renamed(rows, columns), fallback=items)
    if offset := call.args.get("offset"):
        name = spelling(offset) if isinstance(offset, exp.Expr) else "ordinality"
        rows = side_by_side([rows, Rows([named(name, _counter(either(items)))])])
    return rows


def item_rows(item: Value, alias: str) -> Rows:
    """In BigQuery and Oracle, the alias names the item, and a struct's fields are columns too."""
    if item.fields:
        return item.fields
    may_be_struct = not item.type and item.carried()
    columns = [named(alias, item)] if alias or not may_be_struct else []
    return Rows(columns, [item] if may_be_struct else [], placed=len(columns))


def _flattened(call: exp.Explode, scope: SelectScope) -> Value:
    given = list(call.iter_expressions())
    inputs = [a.expression for a in given if isinstance(a, exp.Kwarg) and a.name.lower() == "input"]
    item = element_of(evaluate((inputs or given)[0], scope))
    return item.whole()


def _explode(call: exp.Expr, columns: Sequence[str], scope: SelectScope) -> Rows:
    item = element_of(evaluate(call.this, scope))
    counter = [named("pos", _counter(item))] if isinstance(call, exp.Posexplode) else []
    if isinstance(call, exp.Inline) and item.fields:
        return _renamed(item.fields, columns)
    if columns:
        rows = Rows([*counter, *(named(name, item) for name in columns[len(counter) :])])
        return _renamed(rows, columns)
    if isinstance(call, exp.Inline):
        return Rows(unknown=[item])
    return Rows(
        [*counter, named("col", item)], [] if item.type else [item], placed=len(counter) + 1
    )


def _other(call: exp.Expr, columns: Sequence[str], alias: str, scope: SelectScope) -> Rows:
    function = call.expression if isinstance(call, exp.Dot) else call
    name = effects.function_name(function)
    value = evaluate(call, scope).whole().through("UNNEST")
    udfs = effects.effect_of(function, scope.dialect).functions
    if streams.READERS.match(name):
        options = {one.this.name: one.expression.name for one in _named_texts(function)}
        for detail in streams.described(options):
            scope.walk.lose([None], detail)
    elif udfs and name not in {*functions.ROW_GENERATORS, "nodes"}:
        detail = f"the table function {udfs[0]} may read tables that the query does not name"
        scope.walk.lose([*_quoted_tables(function, scope)] or [None], detail, Reason.OPAQUE_CODE)

    declared = [spelling(d.this) for d in call.find_all(*_DEFINITIONS, bfs=False) if d.this]
    if declared and isinstance(function, exp.OpenJSON | exp.JSONTable | exp.XMLTable):
        return _renamed(Rows([named(column, value) for column in declared]), columns)
    if name in _USUAL_COLUMNS:
        return replace(_renamed(_usual(_USUAL_COLUMNS[name], value), columns), fallback=[value])
    if columns:
        return Rows([named(column, value) for column in columns], fallback=[value])
    if name in functions.ROW_GENERATORS | functions.ONE_COLUMN:
        return Rows([named(alias or name, value)], fallback=[value])
    return Rows(unknown=[value])


def _named_texts(call: exp.Expr) -> Iterator[exp.Kwarg]:
    return (one for one in call.find_all(exp.Kwarg) if one.expression.is_string)


def _quoted_tables(call: exp.Expr, scope: SelectScope) -> Iterator[Ref]:
    """The tables of a query that is passed as text, as to `crosstab` or `dblink`."""
    for argument in call.find_all(*LITERALS):
        if _QUERY.match(argument.name):
            with suppress(Unparsed):
                for table in tables_in(parse_query(argument.name, scope.dialect)):
                    yield scope.walk.resolve(table).ref


def _usual(columns: Sequence[str], value: Value) -> Rows:
    return Rows([named(name, _counter(value) if name in _COUNTERS else value) for name in columns])


def _counter(item: Value) -> Value:
    return Value(item.forms).through("ROW_NUMBER", effects.INDIRECT) if item.origins() else CONSTANT


def _renamed(rows: Rows, columns: Sequence[str]) -> Rows:
    renamed = [named(name, old.value) for name, old in zip(columns, rows.columns, strict=False)]
    extra = [named(name, either(rows.values())) for name in columns[len(renamed) :]]
    return replace(rows, columns=[*renamed, *extra, *rows.columns[len(renamed) :]])
