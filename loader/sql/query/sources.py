"""FROM clauses: tables, subqueries and functions, and the joins between them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.kinds import READS_SOME_FILES, Reason

from ..parse.parsing import spelling
from . import traits
from .effects import function_name, is_qualified_call
from .equalities import add_matches, note_join
from .expressions import element_of, evaluate, field_of, origins
from .reshaping import matched, pivoted
from .scope import FromItem, SelectScope
from .table_functions import function_rows, item_rows, values_rows
from .values import CONSTANT, NamedValue, Rows, either, named, side_by_side

_FILE_READER = re.compile(r"read(csv|parquet|n?d?json|text|xlsx|files)|(parquet|delta|iceberg)scan")
_CHANGE_FEEDS = {"appends", "changes", "tablechanges"}
_URL_SECRETS = re.compile(r"(?<=://)[^/]*:[^/]*@|\?.*=.*")


def read_from(first: exp.Expr, joins: Sequence[exp.Expr], scope: SelectScope) -> None:
    """Fill an empty scope."""
    scope.rows = _add(first, scope)
    for join in joins:
        if isinstance(join, exp.Lateral):
            scope.rows = side_by_side([scope.rows, _add(join, scope)])
        elif join.text("kind").upper() == "ARRAY":
            _array_join(join, scope)
        else:
            _join(join, scope)


def with_column_list(rows: Rows, alias: exp.Expr | None, scope: SelectScope) -> Rows:
    """Rename by position, as in `AS t (a, b)`."""
    listed = _column_list(alias)
    if not listed:
        return rows
    sure = min(rows.sure, len(listed))
    columns = [
        named(name, old.value) for name, old in zip(listed[:sure], rows.columns, strict=False)
    ]
    if sure == len(listed):
        return replace(rows, columns=[*columns, *rows.columns[sure:]])
    anything = rows.values(sure) or [rows.get(listed[-1], scope.dialect)]
    for name in listed[sure:]:
        columns.append(named(name, either([*rows.find(name, scope.dialect), *anything])))
    return Rows(columns, filters=rows.filters)


def _column_list(alias: exp.Expr | None) -> list[str]:
    return [spelling(column) for column in alias.args.get("columns") or ()] if alias else []


def _add(node: exp.Expr, scope: SelectScope) -> Rows:
    """Put one item's names in scope, and give its rows."""
    if isinstance(node, exp.Stream):
        return _add(node.this, scope)
    start = len(scope.sources)
    if isinstance(node, exp.Lateral):
        add_matches(scope)
    rows = _rows(node, scope)
    if scope.rows.columns:  # in a self-join, each side's columns must be objects of their own
        rows = replace(rows, columns=[NamedValue(*column) for column in rows.columns])
    if path := _path(node, scope):
        scope.sources.append(FromItem(path, rows, aliased=bool(_alias(node, scope))))
    if joins := [] if isinstance(node, exp.Select) else node.args.get("joins"):
        around, scope.rows = scope.rows, rows
        for join in joins:
            _join(join, scope)
        rows, scope.rows = scope.rows, around
    return _apply_pivots(rows, node, start, scope)


def _apply_pivots(rows: Rows, node: exp.Expr, start: int, scope: SelectScope) -> Rows:
    """Apply a node's pivots. Their result takes the place of the sources from `start` on."""
    for pivot in node.args.get("pivots") or ():
        sources = scope.sources[start:]
        pivot_scope = replace(scope, sources=sources, rows=rows, aliases={})
        rows = with_column_list(pivoted(pivot, pivot_scope), pivot.args.get("alias"), scope)
        paths = [(names.fold(pivot.alias),)] if pivot.alias else [s.path for s in sources]
        scope.sources[start:] = [FromItem(path, rows) for path in paths]
    return rows


def _alias(node: exp.Expr, scope: SelectScope) -> str:
    alias = node.args.get("alias")
    if alias is None and isinstance(node, exp.Lateral):
        alias = node.this.args.get("alias")
    if not isinstance(alias, exp.TableAlias):
        return ""
    if isinstance(node, exp.Unnest) and scope.dialect == "bigquery" and alias.columns:
        return spelling(alias.columns[0])
    return spelling(alias.this) if alias.this else ""


def _path(node: exp.Expr, scope: SelectScope) -> tuple[str, ...]:
    if alias := _alias(node, scope):
        return (names.key(alias),)
    if isinstance(node, exp.Table):
        return tuple(names.fold(part.text) for part in names.parts(spelling(node)))
    return ()


def _rows(node: exp.Expr, scope: SelectScope) -> Rows:
    alias = node.args.get("alias")
    inner = node.this if isinstance(node, exp.Lateral | exp.Table | exp.TableFromRows) else node
    if isinstance(node, exp.Table) and node.args.get("rows_from"):
        rows = side_by_side([_rows(function, scope) for function in node.args["rows_from"]])
    elif isinstance(inner, exp.Func | exp.Unnest) or is_qualified_call(inner):
        return _function(node, inner, scope)
    elif isinstance(node, exp.Table) and not isinstance(inner, exp.Query):
        rows = _table(node, scope)
    elif isinstance(inner, exp.Literal | exp.RawString | exp.Parameter | exp.Placeholder):
        rows = _dynamic_table(inner, scope)
    elif isinstance(inner, exp.AtIndex):
        rows = _indexed(inner, scope)
    elif isinstance(inner, exp.Pivot) and scope.dialect == "redshift":
        rows = _indexed(inner.this, scope)
    elif isinstance(inner, exp.Values):
        rows = values_rows(inner, scope)
    elif isinstance(inner, exp.MatchRecognize):
        searching = scope.inner()
        read_from(inner.this, [], searching)
        rows = matched(inner, searching)
    elif isinstance(inner, exp.Subquery) and _is_bracketed_join(inner):
        rows = _add(inner.this, scope)
    else:
        body = inner.this if isinstance(inner, exp.Subquery) else inner
        rows = scope.walk.query(body, _seen_from_subquery(node, scope))
        alias = alias or inner.args.get("alias")
    return with_column_list(rows, alias, scope)


def _indexed(node: exp.Expr, scope: SelectScope) -> Rows:
    """Redshift's `t.items AS item AT position`, and its UNPIVOT of an object's keys."""
    items = node.this if isinstance(node, exp.AtIndex) else node
    item = element_of(evaluate(items, scope))
    labels = [items.alias, node.text("expression")]
    return Rows([named(label, item) for label in labels if label])


def _seen_from_subquery(node: exp.Expr, scope: SelectScope) -> SelectScope:
    """Only a LATERAL subquery sees the tables before it. DuckDB needs no keyword."""
    if isinstance(node, exp.Lateral):
        return scope
    if scope.dialect == "duckdb":
        return replace(scope, rows=Rows(scope.rows.columns))
    return SelectScope(scope.walk, scope.outer, scope.ctes)


def _is_bracketed_join(node: exp.Subquery) -> bool:
    return isinstance(node.this, exp.Table | exp.Subquery | exp.TableFromRows)


def _table(node: exp.Table, scope: SelectScope) -> Rows:
    name = spelling(node)
    path = [spelling(part) for part in node.parts]
    if len(path) == 1 and names.key(name) in scope.ctes:
        return scope.ctes[names.key(name)]
    if names.key(name) in ("dual", "sys.dual"):
        return Rows()
    if scope.dialect in traits.PATHS_IN_FROM and len(path) > 1 and _is_alias(path[0], scope):
        value, fields = scope.column(path)
        for field in fields:
            value = field_of(value, field, scope.dialect)
        return item_rows(element_of(value), _alias(node, scope) or path[-1])
    return scope.walk.read(_file_name(names.label(name)) if "://" in name else name)


def _is_alias(name: str, scope: SelectScope) -> bool:
    """In `FROM sales.sales JOIN sales.items`, the second `sales` is the schema."""
    source = scope.source([name])
    return bool(source and (source.aliased or source.path[-2:] != (names.key(name),) * 2))


def _function(node: exp.Expr, call: exp.Expr, scope: SelectScope) -> Rows:
    alias = node.args.get("alias") or call.args.get("alias")
    if isinstance(call, exp.DynamicIdentifier):
        return with_column_list(_dynamic_table(call.this, scope), alias, scope)
    if function_name(call) in _CHANGE_FEEDS and call.expressions:
        table = call.expressions[0].find(exp.Table)
        rows = _table(table, scope) if table else _dynamic_table(call.expressions[0], scope)
        return with_column_list(rows, alias, scope)
    if _FILE_READER.match(function_name(call)) and (files := _files(call, scope)):
        return with_column_list(side_by_side([scope.walk.read(f) for f in files]), alias, scope)
    return function_rows(call, _column_list(alias), _alias(node, scope), scope)


def _files(call: exp.Expr, scope: SelectScope) -> list[str]:
    first = next(call.iter_expressions(), call)
    paths = first.expressions if isinstance(first, exp.Array) else [first]
    if not all(path.is_string for path in paths):
        scope.walk.lose([None], READS_SOME_FILES)
    return [_file_name(path.name) for path in paths if path.is_string]


def _file_name(path: str) -> str:
    return names.quote(_URL_SECRETS.sub("", path))


def _dynamic_table(name: exp.Expr, scope: SelectScope) -> Rows:
    if name.is_string or isinstance(name, exp.RawString):
        return scope.walk.read(name.name)
    scope.walk.lose([None], "a table is named by a variable", Reason.OPAQUE_CODE)
    return Rows(unknown=[CONSTANT])


def _join(join: exp.Expr, scope: SelectScope) -> None:
    start = len(scope.sources)
    right = _add(join.this, scope)
    left = scope.rows
    scope.walk.spend(len(left.columns) // 10)
    shared = [
        spelling(c.this if isinstance(c, exp.Column) else c) for c in join.args.get("using") or ()
    ]
    if join.text("method").upper() == "NATURAL":
        shared = _natural_keys(left, right, scope)
    scope.rows = _merged(left, right, shared, join.text("side").upper(), scope)
    note_join(join, shared, (left, right), start, scope)
    conditions = filter(None, [join.args.get("on"), join.args.get("match_condition")])
    filters = scope.rows.filters | origins(conditions, scope)
    if join.text("kind").upper() in ("SEMI", "ANTI"):
        scope.rows = right if join.text("side").upper() == "RIGHT" else left
    if join.args.get("pivots"):
        add_matches(scope)
    scope.rows = _apply_pivots(replace(scope.rows, filters=filters), join, 0, scope)


def _natural_keys(left: Rows, right: Rows, scope: SelectScope) -> list[str]:
    """The names that both sides have, or may have."""
    columns = {column.key: column.name for column in (*left.columns, *right.columns)}
    return [
        name
        for name in columns.values()
        if left.find(name, scope.dialect) and right.find(name, scope.dialect)
    ]


def _merged(left: Rows, right: Rows, shared: Sequence[str], side: str, scope: SelectScope) -> Rows:
    """Two sides, with one column for each name of USING."""
    if not shared:
        return side_by_side([left, right])
    merged: dict[str, NamedValue] = {}
    keys = set()
    for name in shared:
        pair = [left.get(name, scope.dialect), right.get(name, scope.dialect)]
        keys |= pair[0].origins() | pair[1].origins()
        kept = {"LEFT": pair[:1], "RIGHT": pair[1:]}.get(side, pair)
        merged[names.key(name)] = named(name, either(kept))
    if scope.dialect in traits.USING_KEEPS_ORDER and merged.keys() <= left.index.keys():
        columns = [merged.get(column.key, column) for column in left.columns]
        parts = [replace(left.without(merged), columns=columns, placed=left.placed)]
    else:
        parts = [Rows(list(merged.values())), left.without(merged)]
    rows = side_by_side([*parts, right.without(merged)])
    return replace(rows, filters=rows.filters | keys)


def _array_join(join: exp.Expr, scope: SelectScope) -> None:
    """ClickHouse's ARRAY JOIN. Without an alias, the item takes the array's name."""
    for array in (join.this, *join.expressions):
        item = named(array.alias_or_name, element_of(evaluate(array, scope)))
        scope.rows = side_by_side([scope.rows.without({item.key}), Rows([item])])
