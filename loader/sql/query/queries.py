"""The `Rows` of a query: its CTEs, then its FROM clause, its select list and its conditions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.kinds import Kind

from ...files.limits import MAX_QUERY_COLUMNS
from ..parse.parsing import spelling
from . import traits
from .equalities import add_matches, note_keys, note_where, tested_columns
from .expressions import evaluate, origins
from .partners import note_partners, with_partners
from .projections import project
from .reshaping import pivoted
from .scope import SelectScope, TooComplex
from .sources import read_from, with_column_list
from .unions import combined
from .values import (
    CONSTANT,
    NamedValue,
    Rows,
    TableColumn,
    Value,
    Wildcard,
    either,
    named,
    side_by_side,
    without_text,
)

_BEFORE_ALIASES = ("prewhere", "where", "connect")
_AFTER_ALIASES = ("having", "qualify", "distinct")
_ORDERINGS = ("order", "sort", "cluster", "distribute")
_SOURCES = (exp.Table, exp.Values, exp.Unnest, exp.Lateral)


class Unsupported(Exception):
    """A tree that is no query."""


def query_rows(node: exp.Expr, outer: SelectScope) -> Rows:
    outer.walk.spend(10)
    if with_ := node.args.get("with_"):
        outer = _with_ctes(with_, outer)
    if isinstance(node, exp.Select):
        return _as_a_document(_select(node, outer.inner()), node)
    if isinstance(node, exp.SetOperation):
        return _as_a_document(_ordered(combined(node, outer), node, outer), node)
    if isinstance(node, exp.Subquery | exp.Paren) and not node.args.get("pivots"):
        return _ordered(query_rows(node.this, outer), node, outer)

    scope = outer.inner()
    if isinstance(node, (*_SOURCES, exp.Subquery)):
        read_from(node, [], scope)
        return scope.rows
    if isinstance(node, exp.Pivot):
        read_from(node.this, [], scope)
        return pivoted(node, scope)
    if isinstance(node, exp.Insert | exp.Update | exp.Delete):
        return _returning(node, scope)
    raise Unsupported


def _as_a_document(rows: Rows, node: exp.Expr) -> Rows:
    """T-SQL's FOR XML and FOR JSON pack the whole result into one column."""
    clause = node.args.get("for_")
    if not clause or clause.text("kind").upper() == "BROWSE":
        return rows
    document = rows.as_value()
    return Rows([named("_col0", document)], (), [document], 0, rows.filters, rows.tested)


def _with_ctes(with_: exp.With, outer: SelectScope) -> SelectScope:
    scope = SelectScope(outer.walk, outer, outer.ctes.new_child())
    recursive = bool(with_.args.get("recursive"))
    for cte in _dependencies_first(with_.expressions) if recursive else with_.expressions:
        key = _cte_key(cte)
        if cte.args.get("scalar"):  # ClickHouse's WITH expression AS name
            source = SelectScope(scope.walk, scope, scope.ctes)
            if from_ := with_.parent and with_.parent.args.get("from_"):
                read_from(from_.this, from_.parent.args.get("joins") or [], source)
            scope.aliases[key] = evaluate(cte.this, source)
        elif (recursive or scope.dialect in traits.IMPLICIT_RECURSION) and _reads_itself(cte):
            rows = _fixed_point(cte, scope)
            scope.ctes[key] = _with_its_path(rows, with_.args.get("search"), scope)
        else:
            rows = query_rows(cte.this, scope)
            scope.ctes[key] = with_column_list(rows, cte.args["alias"], scope)
    return scope


def _cte_key(cte: exp.Expr) -> str:
    return names.key(spelling(cte.args["alias"].this))


def _tables_read(node: exp.Expr) -> set[str]:
    return {names.key(spelling(table)) for table in node.find_all(exp.Table)}


def _reads_itself(cte: exp.Expr) -> bool:
    return isinstance(cte.this.unnest(), exp.SetOperation) and _cte_key(cte) in _tables_read(cte)


def _dependencies_first(ctes: Sequence[exp.Expr]) -> Iterator[exp.Expr]:
    """Under RECURSIVE, a CTE can read one that is written after it."""
    waiting = {_cte_key(cte): cte for cte in ctes}

    def visit(key: str) -> Iterator[exp.Expr]:
        if cte := waiting.pop(key, None):
            for other in sorted(_tables_read(cte)):
                yield from visit(other)
            yield cte

    for key in list(waiting):
        yield from visit(key)


def _fixed_point(cte: exp.Expr, scope: SelectScope) -> Rows:
    """Feed a recursive CTE its own rows until nothing new flows. Flows only ever grow."""
    anchor = body = cte.this.unnest()
    while isinstance(anchor, exp.SetOperation):
        anchor = anchor.this
    start = _with_ctes(body.args["with_"], scope) if body.args.get("with_") else scope
    rows = with_column_list(query_rows(anchor, start), cte.args["alias"], scope)
    before = None
    while (
        flows := [(set(v.flows()), v.matched()) for v in map(without_text, rows.values())]
    ) != before:
        before = flows
        so_far = [column._replace(value=without_text(column.value)) for column in rows.columns]
        unknown: list[Wildcard] = [w for w in rows.unknown if not isinstance(w, Value)]
        if rest := [w for w in rows.unknown if isinstance(w, Value)]:
            unknown.append(without_text(either(rest)))
        scope.ctes[_cte_key(cte)] = replace(rows, columns=so_far, unknown=unknown)
        rows = with_column_list(query_rows(body, scope), cte.args["alias"], scope)
    return rows


def _with_its_path(rows: Rows, search: exp.Expr | None, scope: SelectScope) -> Rows:
    """SEARCH and CYCLE add a column that lists the values which each row was reached by."""
    if not search:
        return rows
    key = rows.get(spelling(search.this), scope.dialect)
    path = key.whole().through("ARRAY")
    if search.text("kind") != "CYCLE":
        return side_by_side([rows, Rows([named(spelling(search.expression), path)])])
    added = [named(spelling(search.expression), CONSTANT.chosen_by(key.origins()))]
    added += [named(spelling(using), path)] if (using := search.args.get("using")) else []
    return side_by_side([rows, Rows(added)])


def _select(node: exp.Select, scope: SelectScope) -> Rows:
    joins = [*(node.args.get("joins") or ()), *(node.args.get("laterals") or ())]
    if from_ := node.args.get("from_"):
        read_from(from_.this, _in_order(joins), scope)
    elif joins:
        read_from(joins[0], joins[1:], scope)
    note_where(node, scope)
    note_keys(scope)
    add_matches(scope)
    scope.windows = {names.fold(window.name): window for window in node.args.get("windows") or ()}
    items = [project(item, position, scope) for position, item in enumerate(node.expressions)]
    width = sum(len(item.columns) for item in items)
    if width > MAX_QUERY_COLUMNS:
        raise TooComplex
    scope.walk.spend(width // 4)

    filters = scope.rows.filters | origins(_clauses(node, _BEFORE_ALIASES), scope)
    scope.aliases_first = True
    keys = _group_keys(node, items, scope)
    filters |= {origin for key in keys for origin in key.origins()}
    filters |= origins(_clauses(node, _AFTER_ALIASES), scope)
    note_partners(node, scope)
    items = with_partners(node, items, scope)
    if groups := frozenset(origin for key in keys for origin in key.carried()):
        items = [_grouped(*pair, groups) for pair in zip(node.expressions, items, strict=True)]
    rows = replace(side_by_side(items), filters=filters)
    if node.args.get("kind") == "VALUE" and len(rows.columns) == 1:
        rows = replace(rows.columns[0].value.fields or rows, filters=filters)
    rows = _ordered(rows, node, scope)
    if isinstance(_around(node), exp.Exists | exp.In):
        scope.walk.correlated[id(node)] = scope.equalities
        flows = (flow for test in tested_columns(node, scope) for flow in test.flows())
        rows = replace(rows, tested=frozenset(o for o, e in flows if e.kind is Kind.REVEAL))
    return _numbered(rows) if scope.dialect == "duckdb" else rows


def _around(node: exp.Expr) -> exp.Expr | None:
    parent = node.parent
    while isinstance(parent, exp.Subquery | exp.Paren):
        parent = parent.parent
    return parent


def _numbered(rows: Rows) -> Rows:
    """DuckDB calls a second `id` `id_1`."""
    columns: dict[str, NamedValue] = {}
    repeats: Counter[str] = Counter()
    for column in rows.columns:
        original = column
        while column.key in columns:
            repeats[original.key] += 1
            label = f"{names.label(original.name)}_{repeats[original.key]}"
            column = named(names.quote(label), column.value)
        columns[column.key] = column
    return replace(rows, columns=list(columns.values()))


def _in_order(joins: list[exp.Expr]) -> list[exp.Expr]:
    """sqlglot keeps LATERAL VIEWs apart from joins, though either can use the other's names."""

    def start(node: exp.Expr) -> int:
        return min(
            (found.meta.get("start", 0) for found in node.find_all(exp.Identifier)), default=0
        )

    return sorted(joins, key=start) if joins and isinstance(joins[-1], exp.Lateral) else joins


def _clauses(node: exp.Expr, keys: Sequence[str]) -> list[exp.Expr]:
    return [node.args[key] for key in keys if isinstance(node.args.get(key), exp.Expr)]


def _group_keys(node: exp.Select, items: Sequence[Rows], scope: SelectScope) -> list[Value]:
    group = node.args.get("group")
    if not group:
        return []
    if group.args.get("all") and not group.expressions:
        pairs = zip(node.expressions, items, strict=True)
        return [v for item, rows in pairs if not _aggregates(item, rows) for v in rows.values()]
    rows = side_by_side(items)
    return [_by_ordinal(key, rows) or evaluate(key, scope) for key in group.iter_expressions()]


def _by_ordinal(key: exp.Expr, rows: Rows) -> Value | None:
    position = int(key.name) if isinstance(key, exp.Literal) and key.is_int else 0
    return rows.columns[position - 1].value if 0 < position <= rows.sure else None


def _aggregates(item: exp.Expr, rows: Rows) -> bool:
    if isinstance(item.unalias(), exp.Column | exp.Star):
        return False
    counted = any(e.kind is Kind.AGGREGATE for value in rows.values() for _, e in value.flows())
    return counted or item.find(exp.AggFunc) is not None


def _grouped(item: exp.Expr, rows: Rows, groups: frozenset[TableColumn]) -> Rows:
    if not _aggregates(item, rows):
        return rows
    columns = [
        c._replace(value=replace(c.value, groups=c.value.groups | groups)) for c in rows.columns
    ]
    return replace(rows, columns=columns)


def _ordered(rows: Rows, node: exp.Expr, outer: SelectScope) -> Rows:
    """ORDER BY sees the output's names before those of the tables."""
    keys = [key for clause in _clauses(node, _ORDERINGS) for key in clause.expressions]
    if not keys:
        return rows
    scope = outer.inner()
    scope.windows = outer.windows
    scope.rows = Rows(rows.columns) if isinstance(node, exp.Select) else rows
    read = origins([key for key in keys if key.this and key.this.name.upper() != "ALL"], scope)
    for key in keys:
        if isinstance(key.this, exp.Expr) and (value := _by_ordinal(key.this, rows)):
            read |= value.origins()
    return replace(rows, filters=rows.filters | read)


def _returning(node: exp.Expr, scope: SelectScope) -> Rows:
    """A write inside a CTE gives rows of its target."""
    target = node.this.this if isinstance(node.this, exp.Schema) else node.this
    others = [*(node.args.get("using") or ()), *(f.this for f in _clauses(node, ["from_"]))]
    read_from(target, [exp.Join(this=other.copy()) for other in others], scope)
    items = [item for clause in _clauses(node, ["returning"]) for item in clause.expressions]
    rows = side_by_side([project(item, position, scope) for position, item in enumerate(items)])
    return replace(rows, filters=frozenset(origins(_clauses(node, ["where"]), scope)))
