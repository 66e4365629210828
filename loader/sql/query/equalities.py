"""What the equalities in ON, USING and WHERE say about a SELECT's columns.

In `a JOIN b ON a.email = b.addr`, every `b.addr` that comes out is one of the emails: a `match`.
The same equalities are the keys that pair two tables' rows, which erasure needs.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import STAR, Join, Ref
from dyetrace.model.kinds import Kind

from ..parse.parsing import spelling
from . import effects, functions
from .comparisons import compared, compared_within, terms
from .expressions import element_of, evaluate, subquery_rows
from .scope import ColumnName, Equality, Operand, SelectScope
from .values import NamedValue, Rows, TableColumn, Value, named

_SAME_VALUE = (
    *(exp.Cast, exp.Collate, exp.Lower, exp.Upper, exp.Trim, exp.Coalesce, exp.Nullif),
    *(exp.Replace, exp.RegexpReplace, exp.Translate, exp.Normalize),
    *(exp.Hex, exp.ToBase64, exp.Encode),
)
"""Equal after one of these is as good as equal."""

_A_CODE = re.compile(r"(?:^|_)(?:code|cd|concept_id)$")
_A_TITLE = re.compile(r"(?:title|desc|description|label|display|term|concept_name)$")

REJECT_NULLS = (exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Like, exp.In, exp.Between)


def note_join(
    join: exp.Expr, using: Sequence[str], sides: Sequence[Rows], start: int, scope: SelectScope
) -> None:
    """Note a join's equalities. Its right side's items are `scope.sources[start:]`."""
    left, right = sides
    paths = [item.path for item in scope.sources[start:]]

    def on_right(column: ColumnName) -> bool:
        if column.path:
            return column.path in paths
        return column.key in right.index or (column.key not in left.index and bool(right.unknown))

    found = [*_equalities(join.args.get("on"), scope), *_using(using, sides, start, scope)]
    kept = _kept_sides(join, found, on_right, scope)
    for equality in found:
        operands = (
            one._replace(matches=False) if one.column and on_right(one.column) in kept else one
            for one in equality.operands
        )
        scope.equalities.append(equality._replace(operands=tuple(operands)))


def note_where(select: exp.Expr, scope: SelectScope) -> None:
    for clause in filter(None, map(select.args.get, ("prewhere", "where"))):
        scope.equalities += _equalities(clause.this, scope)
    aliases = {names.fold(item.alias) for item in select.expressions}
    for clause in filter(None, map(select.args.get, ("having", "qualify"))):
        for term, _ in terms(clause.this):
            own = (one for one in term.find_all(exp.Column) if one.parent_select is select)
            is_of_rows = all(one.table or names.fold(one.name) not in aliases for one in own)
            if is_of_rows and not term.find(exp.Window):
                found = _equalities(term, scope)
                scope.equalities += (equality._replace(required=False) for equality in found)


def add_matches(scope: SelectScope) -> None:
    """Give each column the values of all that it equals, directly or through other columns."""
    equals: dict[ColumnName, list[Operand]] = defaultdict(list)
    for equality in scope.equalities:
        for one, other in (equality.operands, equality.operands[::-1]):
            if one.column and one.matches:
                equals[one.column].append(other)
    for column in equals:
        seen, values = [column], []
        for reached in seen:
            for other in equals.get(reached, ()):
                values.append(other.value)
                if other.column and other.is_plain and other.column not in seen:
                    seen.append(other.column)
        scope.walk.spend(len(values))
        _add_match(column, values, scope)
        if _A_CODE.search(column.key):
            _add_meanings(column, values, scope)


def note_keys(scope: SelectScope) -> None:
    """Keep the equalities between each two FROM items as one key, if it can be kept whole.

    Part of a key, such as the tenant without the customer, would pair rows that do not belong.
    """
    between: dict[object, list[Equality]] = defaultdict(list)
    for equality in scope.equalities:
        if equality.required and all(one.value.carried() for one in equality.operands):
            first, second = sorted(equality.operands, key=lambda one: one.item)
            if first.item != second.item:
                between[first.item, second.item].append(Equality((first, second)))
    for equalities in between.values():
        parts = [_column_pairs(*equality.operands) for equality in equalities]
        for tables in sorted(set(parts[0]).intersection(*parts[1:])):
            pairs = sorted({part[tables] for part in parts})
            if tables[0] > tables[1]:
                pairs = sorted((b, a) for a, b in pairs)
            key = ",".join(f"{names.key(a.column)}={names.key(b.column)}" for a, b in pairs)
            for a, b in pairs if any(a != b for a, b in pairs) else ():
                join = Join(*a.table, a.column, *b.table, b.column, key if pairs[1:] else "")
                scope.walk.joins[join] = None


def tested_columns(select: exp.Expr, scope: SelectScope) -> Iterator[Value]:
    """What WHERE compares with constants. EXISTS over this SELECT tells how those tests went."""
    where = select.args.get("where")
    for term, _ in terms(where and where.this):
        columns = list(term.find_all(exp.Column))
        if len({(column.table, column.name) for column in columns}) == 1 and not term.find(
            exp.Query
        ):
            yield evaluate(term, replace(scope, in_condition=True))


def _equalities(condition: exp.Expr | None, scope: SelectScope) -> Iterator[Equality]:
    reading = replace(scope, in_condition=True)
    for term, required in terms(condition):
        if isinstance(term, exp.Exists):
            yield from _correlated(term.this, required, reading)
        for one, other in compared(term):
            if isinstance(one, exp.Tuple) and isinstance(other, exp.Query):
                rows = subquery_rows(other, reading)
                for member, column in zip(one.expressions, rows.columns, strict=False):
                    selected = Operand(column.value, item=str(id(other)), is_plain=True)
                    yield Equality((_operand(member, reading), selected), required)
            elif all(side.find(exp.Column, exp.Query) for side in (one, other)):
                alone = not isinstance(term, exp.In) or len(term.expressions) < 2
                operands = (_operand(one, reading), _operand(other, reading))
                yield Equality(operands, required and alone)
        for one, other in compared_within(term):
            if all(side.find(exp.Column, exp.Query) for side in (one, other)):
                yield Equality((_operand(one, reading), _operand(other, reading)), required=False)


def _operand(node: exp.Expr, scope: SelectScope) -> Operand:
    if isinstance(node, exp.Unnest):
        return Operand(element_of(evaluate(node.expressions[0], scope)))
    if isinstance(node, exp.Query):
        return Operand(evaluate(node, scope), item=str(id(node)), is_plain=True)
    inner, is_plain = node, True
    while isinstance(inner, (exp.Paren, *_SAME_VALUE)) or _is_hash(inner):
        is_plain &= isinstance(inner, exp.Paren | exp.Cast | exp.Collate)
        inner = _wrapped(inner)
    column = _column_name(inner, scope)
    first = node.find(exp.Column)
    owner = column or (first and _column_name(first, scope))
    return Operand(
        evaluate(inner if is_plain else node, scope),
        column,
        item=".".join(owner.path) if owner else "(outer)",
        is_plain=is_plain,
        matches=not _is_kept_by_oracle(node),
        outer=inner if isinstance(inner, exp.Column) and not column else None,
    )


def _is_hash(node: exp.Expr) -> bool:
    has_argument = isinstance(node.this, exp.Expr) or bool(node.expressions)
    return has_argument and effects.function_name(node) in functions.HASHES


def _wrapped(call: exp.Expr) -> exp.Expr:
    """The first argument that is no constant, as in `HASHBYTES('SHA2_256', email)`."""
    arguments = list(call.iter_expressions())
    return next((one for one in arguments if one.find(exp.Column)), arguments[0])


def _is_kept_by_oracle(node: exp.Expr) -> bool:
    """In `a.x = b.x (+)`, the side without the mark is the kept side of an outer join."""
    sides = node.parent.iter_expressions() if node.parent else ()
    return any(side is not node and side.args.get("join_mark") for side in sides)


def _column_name(node: object, scope: SelectScope) -> ColumnName | None:
    """Which of this SELECT's own columns a node names, if it names one."""
    if not isinstance(node, exp.Column) or not isinstance(node.this, exp.Identifier):
        return None
    *qualifier, name = (spelling(part) for part in node.parts)
    key = names.key(name)
    if qualifier:
        item = scope.source(qualifier)
        is_own = item and any(item is own for own in scope.sources)
        return ColumnName(item.path, key, name) if item and is_own else None
    if key not in scope.rows.index and (scope.knows(name) or not scope.rows.unknown):
        return None
    owners = [item for item in scope.sources if key in item.rows.index]
    if key not in scope.rows.index and len(scope.rows.unknown) == 1:
        owners = [item for item in scope.sources if item.rows.unknown]
    return ColumnName(owners[0].path if len(owners) == 1 else (), key, name)


def _correlated(query: exp.Expr, required: bool, scope: SelectScope) -> Iterator[Equality]:
    """`EXISTS (SELECT 1 FROM a WHERE a.email = b.addr)` keeps the rows of `b` that match."""
    subquery_rows(query, scope)
    for equality in scope.walk.correlated.get(id(query.unnest()), ()):
        for one, other in (equality.operands, equality.operands[::-1]):
            if one.outer and (column := _column_name(one.outer, scope)):
                own = one._replace(column=column, outer=None)
                yield Equality((own, other._replace(column=None)), required=False)


def _using(
    shared: Sequence[str], sides: Sequence[Rows], start: int, scope: SelectScope
) -> Iterator[Equality]:
    def operand(name: str, rows: Rows, items: slice) -> Operand:
        owners = [item for item in scope.sources[items] if item.rows.find(name, scope.dialect)]
        column = ColumnName(owners[0].path, names.key(name), name) if owners else None
        item = ".".join(column.path) if column else str(id(rows))
        return Operand(rows.get(name, scope.dialect), column, item, is_plain=True)

    for name in shared:
        left, right = (
            operand(name, sides[0], slice(start)),
            operand(name, sides[1], slice(start, None)),
        )
        yield Equality((left, right))


def _kept_sides(
    join: exp.Expr,
    equalities: Sequence[Equality],
    on_right: Callable[[ColumnName], bool],
    scope: SelectScope,
) -> set[bool]:
    """The sides whose rows come out without a partner: False is the left, True the right."""
    if join.text("kind").upper() == "ANTI":
        return {False, True}
    side = "" if join.text("kind").upper() == "SEMI" else join.text("side").upper()
    kept = {"LEFT": {False}, "RIGHT": {True}, "FULL": {False, True}}.get(side, set())
    keys = {one.column for equality in equalities for one in equality.operands}
    where = join.parent and join.parent.args.get("where")
    for term, required in terms(where.this) if kept and where else ():
        negated = isinstance(term, exp.Not)
        test = term.this.unnest() if negated else term
        if not required or not (column := _column_name(test.this, scope)):
            continue
        if isinstance(test, exp.Is) and isinstance(test.expression, exp.Null):
            if negated or test.args.get("negate"):
                kept.discard(not on_right(column))
            elif column in keys and on_right(column) not in kept:
                return {False, True}  # an anti-join, written as an outer join
        elif isinstance(test, REJECT_NULLS):
            kept.discard(not on_right(column))
    return kept


def _add_match(column: ColumnName, equals: Sequence[Value], scope: SelectScope) -> None:
    item = next((item for item in scope.sources if item.path == column.path), None)
    rows = item.rows if item else scope.rows
    old = [one for one in rows.columns if one.key == column.key]
    new = {id(one): one._replace(value=one.value.matching(equals)) for one in old}
    guessed: list[NamedValue] = []
    if not old and rows.find(column.spelling, scope.dialect):
        value = rows.get(column.spelling, scope.dialect).matching(equals)
        guessed = [named(column.spelling, value)] if value.matches else []

    def updated(rows: Rows, added: Sequence[NamedValue]) -> Rows:
        return replace(rows, columns=[*(new.get(id(one), one) for one in rows.columns), *added])

    is_visible = any(wildcard in scope.rows.unknown for wildcard in rows.unknown)
    scope.sources[:] = [
        one._replace(rows=updated(one.rows, guessed if one is item else ()))
        if one is item or column.key in one.rows.index
        else one
        for one in scope.sources
    ]
    scope.rows = updated(scope.rows, guessed if is_visible else ())


def _add_meanings(code: ColumnName, equals: Sequence[Value], scope: SelectScope) -> None:
    """A code's title, from a table of codes, tells which code it was."""
    item = next((item for item in scope.sources if item.path == code.path), None)
    if not item:
        return
    spellings = (one.name for one in item.rows.columns)
    revealed = [value.through("LOOKUP", effects.REVEAL) for value in equals]
    for name in filter(lambda name: _A_TITLE.search(names.key(name)), list(spellings)):
        _add_match(ColumnName(code.path, names.key(name), name), revealed, scope)


def _column_pairs(
    one: Operand, other: Operand
) -> dict[tuple[Ref, Ref], tuple[TableColumn, TableColumn]]:
    """The real columns that an equality compares unchanged, by their two tables."""
    return {(a.table, b.table): (a, b) for a in _copied(one) for b in _copied(other)}


def _copied(operand: Operand) -> list[TableColumn]:
    found = [c for c, e in operand.value.flows() if e.kind is Kind.COPY and c.column != STAR]
    is_ambiguous = operand.column and not operand.column.path and len(found) > 1
    return found if operand.is_plain and not is_ambiguous else []
