"""Stars, their modifiers, and DuckDB's and ClickHouse's COLUMNS(...)."""

import re
from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatchcase

from sqlglot import exp

from dyetrace.model import names

from ..parse.parsing import spelling
from .scope import SelectScope
from .values import NamedValue, Rows, Value, named

Evaluate = Callable[[exp.Expr], Value]

_FILTERS = (exp.Like, exp.ILike, exp.Glob, exp.SimilarTo, exp.RegexpFullMatch)


def is_star(node: exp.Expr) -> bool:
    """Whether a node stands for any number of columns."""
    if isinstance(node, (exp.Column, *_FILTERS)):
        return isinstance(node.this, exp.Star)
    if isinstance(node, exp.Dot):
        return isinstance(node.expression, exp.Star)
    return isinstance(node, exp.Star | exp.Columns)


def star_rows(node: exp.Expr, scope: SelectScope, evaluate: Evaluate) -> Rows:
    if isinstance(node, exp.Columns):
        return _columns(node.this, scope, evaluate)
    if isinstance(node, _FILTERS):
        return _keep(star_rows(node.this, scope, evaluate), _name_test(node))
    if isinstance(node, exp.Dot):
        return _modified(spread(evaluate(node.this)), node.expression, scope, evaluate)
    if isinstance(node, exp.Column):
        path = [part for part in node.parts if isinstance(part, exp.Identifier)]
        return _modified(_qualified(path, scope, evaluate), node.this, scope, evaluate)
    return _modified(scope.rows, node, scope, evaluate)


def spread(struct: Value) -> Rows:
    """A struct's fields as columns."""
    return struct.fields or Rows(unknown=[struct.through("UNNEST")])


def _qualified(path: list[exp.Identifier], scope: SelectScope, evaluate: Evaluate) -> Rows:
    if source := scope.source([spelling(part) for part in path]):
        return source.rows
    if len(path) == 1 and scope.is_row_version(spelling(path[0])):
        return scope.rows
    keys = ("this", "table", "db")
    column = exp.Column(**{key: part.copy() for key, part in zip(keys, path[::-1], strict=False)})
    return spread(evaluate(column))


def _modified(rows: Rows, star: exp.Expr, scope: SelectScope, evaluate: Evaluate) -> Rows:
    if pattern := star.args.get("ilike"):
        rows = _keep(rows, _like(pattern.name.lower(), str.lower))
    for column in star.args.get("except_") or ():
        rows = _excluded(rows, column, scope)
    for item in star.args.get("replace") or ():
        name = spelling(item.args["alias"])
        rows = _swapped(rows, name, named(name, evaluate(item.this)))
    before = rows
    renames = [
        (spelling(item.this.this), spelling(item.args["alias"]))
        for item in star.args.get("rename") or ()
    ]
    # Renames happen at once (two columns can swap names), so keys change only at the end.
    for old, new in renames:
        rows = _swapped(rows, old, NamedValue(new, "", before.get(old, scope.dialect)))
    if renames:
        rows = replace(rows, columns=[named(name, value) for name, _, value in rows.columns])
    return rows


def _excluded(rows: Rows, column: exp.Expr, scope: SelectScope) -> Rows:
    key = names.fold(column.name)
    qualifier = column.args.get("table")
    if not qualifier:
        return rows.without({key}) if isinstance(column, exp.Column) else rows
    source = scope.source([spelling(qualifier)])
    columns = list(rows.columns)
    for unwanted in source.rows.columns if source else ():
        if unwanted.key == key and unwanted in columns:
            columns.remove(unwanted)
    return replace(rows, columns=columns, placed=0)


def _swapped(rows: Rows, name: str, new: NamedValue) -> Rows:
    key = names.key(name)
    columns = [new if column.key == key else column for column in rows.columns]
    if key not in rows.index:
        columns.append(new)
    return replace(rows.without({key}), columns=columns, placed=rows.placed)


def _columns(argument: exp.Expr, scope: SelectScope, evaluate: Evaluate) -> Rows:
    if is_star(argument):
        return star_rows(argument, scope, evaluate)
    if isinstance(argument, exp.Array) and all(item.is_string for item in argument.expressions):
        wanted = [item.name for item in argument.expressions]
        present = [
            column.name for column in scope.rows.columns if column.key in map(names.fold, wanted)
        ]
        absent = [name for name in wanted if names.fold(name) not in scope.rows.index]
        return Rows([named(name, scope.rows.get(name, scope.dialect)) for name in present + absent])
    if argument.is_string:
        return _keep(scope.rows, _regex(argument.name, re.search))
    is_simple = isinstance(argument, exp.Lambda) and isinstance(argument.this.this, exp.Identifier)
    return _keep(scope.rows, _name_test(argument.this) if is_simple else None)


def _keep(rows: Rows, test: Callable[[str], object] | None) -> Rows:
    """Without a test that can be run here, every column may stay, and none has a sure place."""
    if test is None:
        return replace(rows, unknown=[*rows.unknown, rows.as_value()], placed=0)
    return rows.without({c.key for c in rows.columns if not test(names.label(c.name))})


def _name_test(node: exp.Expr) -> Callable[[str], object] | None:
    if not isinstance(node, _FILTERS) or not node.expression.is_string:
        return None
    pattern = node.expression.name
    test: Callable[[str], object] | None
    if isinstance(node, exp.Like):
        test = _like(pattern, str)
    elif isinstance(node, exp.ILike):
        test = _like(pattern.lower(), str.lower)
    elif isinstance(node, exp.Glob):
        test = lambda name: fnmatchcase(name, pattern)  # noqa: E731
    else:
        test = _regex(pattern, re.fullmatch)
    if test and node.args.get("negate"):
        return lambda name: not test(name)
    return test


def _like(pattern: str, fold: Callable[[str], str]) -> Callable[[str], object]:
    glob = pattern.translate(
        str.maketrans({"%": "*", "_": "?", "*": "[*]", "?": "[?]", "[": "[[]"})
    )
    return lambda name: fnmatchcase(fold(name), glob)


def _regex(pattern: str, match: Callable[[str, str], object]) -> Callable[[str], object] | None:
    return (lambda name: match(pattern, name)) if can_run(pattern) else None


def can_run(pattern: str) -> bool:
    """Python backtracks where the engines do not, and it has no POSIX classes."""
    if re.search(r"\)[*+{]|\[:", pattern) or len(re.findall(r"[*+{]", pattern)) > 4:
        return False
    try:
        re.compile(pattern)
    except re.error:
        return False
    return True
