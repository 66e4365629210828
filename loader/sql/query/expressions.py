"""The `Value` of an expression."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from sqlglot import exp

from dyetrace.model import names

from ..parse.parsing import spelling
from . import effects, functions, traits
from .effects import CONDITION, COPY, INDIRECT, TRANSFORM, Effect
from .rendering import Slot, SqlText, column_text, slot, template
from .scope import SelectScope
from .stars import is_star, star_rows
from .values import CONSTANT, Rows, TableColumn, Value, compose, either, named, side_by_side

Given = Mapping[int, Value]
"""Values for some nodes, by their `id`."""

_QUERIES = (exp.Select, exp.SetOperation, exp.Subquery)
_PASS_THROUGH = (exp.IgnoreNulls, exp.RespectNulls, exp.Order, exp.Limit, exp.Distinct, exp.Filter)
_ANY_ROW = Value({SqlText("*"): {}})
_ITEM_TYPES: dict[type[exp.Expr], str] = {
    exp.GenerateDateArray: "DATE",
    exp.GenerateSeries: "INT",
    exp.GenerateTimestampArray: "TIMESTAMP",
    exp.RegexpExtractAll: "TEXT",
    exp.Split: "TEXT",
}
_DATE_CALL = re.compile(r"(date|time|timestamp)_?(add|diff|diff_big|name|part|trunc|bucket)")
_OF_A_ROW = {"row_to_json", "to_json", "to_jsonb"}
"""Postgres takes `t.f` for `f(t)`."""
_XML_METHODS = {"exist", "nodes", "query", "value"}


def evaluate(node: exp.Expr, scope: SelectScope, given: Given | None = None) -> Value:
    return _Expression(scope, given or {}).value(node)


def origins(nodes: Iterable[exp.Expr], scope: SelectScope) -> set[TableColumn]:
    """Every column that some clauses read. Cheaper than their values: nothing is rendered."""
    expression = _Expression(replace(scope, in_condition=True), {})
    found: set[TableColumn] = set()
    for node in nodes:
        for _, value, _ in expression.inputs(node):
            found |= value.origins()
    return found


def subquery_rows(node: exp.Expr, scope: SelectScope) -> Rows:
    if not scope.in_condition:
        return scope.walk.query(node, scope)
    if id(node) not in scope.subqueries:
        scope.subqueries[id(node)] = scope.walk.query(node, scope)
    return scope.subqueries[id(node)]


def field_of(value: Value, name: str, dialect: str | None) -> Value:
    """One field where the struct's parts are known; otherwise a piece of the whole."""
    if value.fields and (found := value.fields.find(name, dialect)):
        return either(found)
    access = SqlText(f"{slot(0, operand=True)}.{column_text(name, dialect).sql}")
    return compose(access, [(value, TRANSFORM)])


def element_of(array: Value) -> Value:
    return (array.element or replace(array.whole(), type="")).through("UNNEST")


class _Expression:
    def __init__(self, scope: SelectScope, given: Given) -> None:
        self.scope = scope
        self.dialect = scope.dialect
        self.known: dict[int, Value | None] = dict(given)
        self.choosing: dict[int, Effect] = {}

    def value(self, node: exp.Expr) -> Value:
        while isinstance(node, exp.Paren | exp.Alias):
            node = node.this
        if type(node) is exp.Explode and not node.expressions:
            return element_of(self.value(node.this))
        value = self._leaf(node) or self._composed(node)
        if isinstance(node, exp.Cast):
            return replace(value, type=node.to.sql(self.dialect), fields=self._cast_fields(node))
        if isinstance(node, exp.Struct):
            return replace(value, fields=self._fields(node))
        if isinstance(node, exp.Array | exp.ArrayAgg | exp.Filter):
            return replace(value, element=self._element(node))
        if type(node) in _ITEM_TYPES:
            return replace(value, element=replace(value, type=_ITEM_TYPES[type(node)]))
        return value

    def inputs(self, root: exp.Expr) -> Iterator[tuple[exp.Expr, Value, Effect]]:
        """The leaves, each with what happens on its way up. A loop, as chains of OR run deep."""
        stack = [(root, COPY)]
        while stack:
            node, outer = stack.pop()
            self.scope.walk.spend(1)
            if value := self._leaf(node):
                yield node, value, outer
                continue
            stack.extend((child, effect.then(outer)) for child, effect in self._children(node))

    def _composed(self, node: exp.Expr) -> Value:
        inputs = list(self.inputs(node))
        self.scope.walk.spend(sum(len(f) for _, value, _ in inputs for f in value.forms.values()))
        slots = {
            id(leaf): Slot(index, constant=value is not _ANY_ROW and not value.origins())
            for index, (leaf, value, _) in enumerate(inputs)
        }
        parts = [(value, effect) for _, value, effect in inputs]
        return compose(template(node, slots, self.dialect), parts)

    def _children(self, node: exp.Expr) -> list[tuple[exp.Expr, Effect]]:
        if isinstance(node, exp.DataType):
            return []
        if effects.is_qualified_call(node):
            return self._call_children(node)
        if isinstance(node, exp.Comprehension):
            self.known.update(dict.fromkeys(map(id, _loop_variables(node))))
        effect = effects.effect_of(node, self.dialect)
        choosing = self._choosing_effect(node)
        children = [
            (child, choosing if only else effect) for child, only in effects.arguments(node)
        ]
        if isinstance(node, exp.Window):
            children += [(key, INDIRECT) for key in self._named_window(node)]
        return children[::-1]

    def _choosing_effect(self, node: exp.Expr) -> Effect:
        """Each WHEN has that of its CASE, which depends on all of them."""
        whole = node.parent if node.arg_key == "ifs" and node.parent else node
        if id(whole) not in self.choosing:
            self.choosing[id(whole)] = effects.choosing_effect(whole, self.dialect)
        return self.choosing[id(whole)]

    def _call_children(self, dot: exp.Expr) -> list[tuple[exp.Expr, Effect]]:
        """`a.f(x)` is a schema's function, or a method of the column `a`."""
        call = dot.expression
        path = [spelling(part) for part in effects.qualifier(call)]
        if path and not self._is_method(call, path):
            return [(call, COPY)]
        if path:
            self.known[id(dot.this)] = self._named(path)
        effect = effects.effect_of(call, self.dialect, method=True)
        return [(child, effect) for child in (dot.this, *call.iter_expressions())]

    def _is_method(self, call: exp.Expr, path: list[str]) -> bool:
        if self.dialect in traits.TSQL and call.name.lower() in _XML_METHODS:
            return True
        if self.dialect == "duckdb" and effects.is_builtin(call) and path != ["main"]:
            return True
        if self.dialect not in traits.TSQL | {"duckdb", "oracle"}:
            return False
        return self.scope.knows(path[0]) or (len(path) > 1 and bool(self.scope.source(path[:1])))

    def _named_window(self, window: exp.Expr) -> Iterator[exp.Expr]:
        remaining = dict(self.scope.windows)
        while base := remaining.pop(names.fold(window.alias), None):
            yield from base.iter_expressions()
            window = base

    def _leaf(self, node: exp.Expr) -> Value | None:
        """The value of a node that is resolved rather than computed from its children."""
        if id(node) not in self.known:
            self.known[id(node)] = self._resolve(node)
        return self.known[id(node)]

    def _resolve(self, node: exp.Expr) -> Value | None:
        if is_star(node):
            counted = isinstance(node.parent, exp.Count)
            return _ANY_ROW if counted else star_rows(node, self.scope, self.value).as_value()
        if isinstance(node, exp.Column):
            return self._column(node)
        if isinstance(node, (*_QUERIES, exp.Table)):
            return self._subquery(node)
        if isinstance(node, exp.JSONExtract | exp.JSONExtractScalar):
            return self._json_field(node)
        if isinstance(node, exp.Sub) and self.dialect == "postgres":
            return self._row_without_keys(node)
        if isinstance(node, exp.Dot | exp.Bracket | exp.StructExtract):
            return self._part(node)
        if isinstance(node, exp.PositionalColumn | exp.Parameter):
            return self._positional(node, self.scope.rows)
        if isinstance(node, exp.DynamicIdentifier):
            literal = node.this.is_string
            return self._named(node.name.split(".")) if literal else self.scope.rows.as_value()
        return None

    def _column(self, node: exp.Column) -> Value | None:
        if isinstance(node.this, exp.Parameter):
            source = self.scope.source(
                [spelling(part) for part in node.parts if part is not node.this]
            )
            return self._positional(node.this, source.rows if source else self.scope.rows)
        path = [spelling(part) for part in node.parts]
        if not path or self._is_keyword(node, path[0]) or self._may_be_text(node):
            return None
        if self.dialect == "postgres" and path[1:] and path[-1].lower() in _OF_A_ROW:
            return self._named(path[:-1]).whole().through("TO_JSON")
        return self._named(path)

    def _may_be_text(self, node: exp.Column) -> bool:
        """In `WHERE name = "Ann"`, read in the wrong dialect, a value would pass for a column."""
        test = node.parent
        if not isinstance(test, exp.Predicate) or node.arg_key == "this" or node.table:
            return False
        plain = isinstance(test.this, exp.Expr) and not any(
            name.quoted for name in test.this.find_all(exp.Identifier)
        )
        return plain and bool(node.this.args.get("quoted")) and not self.scope.knows(node.name)

    def _is_keyword(self, node: exp.Column, name: str) -> bool:
        """sqlglot reads some keywords as columns: the unit in a call that it does not know."""
        word = name.lower()
        if node.table or self.scope.knows(name):
            return False
        if word == "level":
            return bool(node.parent_select and node.parent_select.args.get("connect"))
        if word in functions.DATE_PARTS:
            call = node.parent.name.lower() if isinstance(node.parent, exp.Anonymous) else ""
            return node.index == 0 and word != "date" and bool(_DATE_CALL.fullmatch(call))
        return bool(functions.PSEUDO_COLUMNS.fullmatch(name))

    def _named(self, path: list[str]) -> Value:
        value, fields = self.scope.column(path)
        for name in fields:
            value = field_of(value, name, self.dialect)
        return value

    def _positional(self, node: exp.Expr, rows: Rows) -> Value | None:
        is_column = isinstance(node, exp.PositionalColumn) or self.dialect == "snowflake"
        if not is_column or not node.name.isdigit():
            return None
        position = int(node.name) - 1
        return (
            rows.columns[position].value if 0 <= position < rows.sure else rows.as_value().whole()
        )

    def _subquery(self, node: exp.Expr) -> Value:
        rows = subquery_rows(node, self.scope)
        if isinstance(node.parent, exp.Exists):
            return CONSTANT.chosen_by(rows.filters).chosen_by(rows.tested, CONDITION)
        packed = node.unnest().args.get("kind") == "STRUCT"
        single = len(rows.columns) == 1 and not rows.unknown and not packed
        value = (rows.columns[0].value if single else rows.as_value()).chosen_by(rows.filters)
        is_flag = isinstance(node.parent, exp.In) and not self.scope.in_condition
        return value.chosen_by(rows.tested, CONDITION) if is_flag else value

    def _part(self, node: exp.Expr) -> Value | None:
        """A field or an item of something whose parts are known."""
        key = (
            node.expressions[0]
            if isinstance(node, exp.Bracket) and node.expressions
            else node.expression
        )
        if not isinstance(key, exp.Identifier | exp.Literal) or isinstance(
            node.this, exp.Identifier
        ):
            return None
        whole = self.value(node.this)
        self.known[id(node.this)] = whole
        if whole.fields and not key.is_number and whole.fields.find(spelling(key), self.dialect):
            return field_of(whole, spelling(key), self.dialect)
        if whole.element and whole.element.fields and key.is_number:
            return element_of(whole)
        return None

    def _json_field(self, node: exp.Expr) -> Value | None:
        """One key of an object that the query built itself."""
        if not isinstance(node.this, exp.Column) or not isinstance(node.expression, exp.JSONPath):
            return None
        value = self._leaf(node.this)
        for step in node.expression.expressions[1:]:
            fields = value.fields if value and isinstance(step, exp.JSONPathKey) else None
            found = fields.index.get(names.fold(step.name)) if fields else None
            value = either(found) if found else None
        return value.through("TO_JSON") if value and not node.expressions else None

    def _row_without_keys(self, node: exp.Expr) -> Value | None:
        """`to_jsonb(row) - 'key'`. Keys go by case, so only a name in lower case surely matches."""
        keys: list[exp.Expr] = []
        while isinstance(node, exp.Sub):
            removed = node.expression
            keys += removed.expressions if isinstance(removed, exp.Array) else [removed]
            node = node.this.unnest()
        is_row = isinstance(node, exp.Anonymous) and node.name.lower() == "to_jsonb"
        if not is_row or len(node.expressions) != 1 or not all(key.is_string for key in keys):
            return None
        if not (row := self.value(node.expressions[0]).fields):
            return None
        gone = {key.name for key in keys} & {one.key for one in row.columns if one.name == one.key}
        return row.without(gone).as_value().whole().through("TO_JSONB")

    def _fields(self, struct: exp.Struct) -> Rows:
        parts = []
        for position, item in enumerate(struct.expressions, 1):
            if is_star(item):
                parts.append(star_rows(item, self.scope, self.value))
            elif isinstance(item, exp.PropertyEQ) and not isinstance(item.this, exp.Column):
                parts.append(Rows([named(spelling(item.this), self.value(item.expression))]))
            else:
                parts.append(Rows([named(item.output_name or f"col{position}", self.value(item))]))
        return side_by_side(parts)

    def _cast_fields(self, cast: exp.Cast) -> Rows | None:
        """`CAST(ROW(a, b) AS ROW(m INT, n INT))` names a row's fields by position."""
        row, declared = cast.this, cast.to.expressions
        if not isinstance(row, exp.Struct) or row.find(exp.PropertyEQ, exp.Star):
            return None
        if len(declared) != len(row.expressions) or not cast.to.is_type("struct"):
            return None
        pairs = zip(declared, row.expressions, strict=True)
        return Rows([named(spelling(field), self.value(item)) for field, item in pairs])

    def _element(self, array: exp.Expr) -> Value | None:
        """The items of an array of structs, so that a field of one can be told from the rest."""
        if isinstance(array, exp.Filter):
            return self.value(array.this).element
        items = array.expressions if isinstance(array, exp.Array) else [array.this]
        while items and isinstance(items[0], _PASS_THROUGH):
            items = [items[0].this] if items[0].this else items[0].expressions
        if not items or not all(isinstance(i, (exp.Struct, exp.Column, *_QUERIES)) for i in items):
            return None
        item = either([self.value(item) for item in items])
        return (
            item.through("ARRAY_AGG" if isinstance(array, exp.ArrayAgg) else "ARRAY")
            if item.fields
            else None
        )


def _loop_variables(node: exp.Comprehension) -> Iterator[exp.Column]:
    """The uses of `x` in `[x FOR x IN items]`, which sqlglot reads as columns."""
    for part in filter(None, [node.this, node.args.get("condition")]):
        for column in part.find_all(exp.Column):
            if names.fold(column.parts[0].name) == names.fold(node.expression.name):
                yield column
