"""INSERT, UPDATE, MERGE, DELETE and SELECT INTO, each restated as SELECTs written to a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlglot import exp

from dyetrace.model import names

from ... import spelling
from ...parse.words import Unreadable
from ...query.comparisons import terms
from ..actions import Action, Create, Placing, Select, Truncate, Write
from .queries import aliased, everything_in, name_of, select, star_of
from .transfers import location

_NOT_CONSTANT = (exp.Select, exp.Column, exp.Parameter, exp.Placeholder, exp.Dot, exp.Anonymous)
_CHANGES = (exp.Insert, exp.Update, exp.Delete, exp.Merge)
_CTE_IS_NO_TARGET = {"duckdb", "postgres", "redshift"}


def actions(tree: exp.Expr, dialect: str) -> Iterator[Action]:
    ctes: list[exp.Expr] = []
    clause = tree.args.pop("with_", None)
    recursive = bool(clause and clause.args.get("recursive"))
    is_one_change = not clause or not any(isinstance(c.this, _CHANGES) for c in clause.expressions)
    for cte in clause.expressions if clause else ():
        if isinstance(cte.this, _CHANGES):
            yield from _under(ctes, recursive, _writes(_actions(cte.this)))
            returning = cte.this.args.get("returning")
            outputs = returning.expressions if returning else [exp.Null()]
            cte.set("this", select(outputs, tables_of(cte.this), [cte.this.args.get("where")]))
        ctes.append(cte)
    ctes += _hoisted(tree)
    found = _actions(tree) if is_one_change else _writes(_actions(tree))
    if _changes_a_cte(tree, ctes, dialect):
        found = (replace(a, through=everything_in(a.table)) for a in found if isinstance(a, Write))
    yield from _under(ctes, recursive, found)


def _writes(found: Iterator[Action]) -> Iterator[Action]:
    """The changes of one statement all see the rows from before it, so none empties a table."""
    return (action for action in found if not isinstance(action, Truncate))


def _hoisted(tree: exp.Expr) -> list[exp.Expr]:
    """In `UPDATE x ... FROM (SELECT ...) x`, turn the subquery into a CTE."""
    listed = tree.args.get("from_") if isinstance(tree, exp.Update) else None
    for subquery in listed.find_all(exp.Subquery) if listed else ():
        if subquery.alias.lower() == tree.this.name.lower() and not subquery.parent_select:
            alias = subquery.args["alias"]
            subquery.replace(exp.Table(this=alias.this.copy(), joins=subquery.args.get("joins")))
            return [exp.CTE(this=subquery.this, alias=alias)]
    return []


def _changes_a_cte(tree: exp.Expr, ctes: Sequence[exp.Expr], dialect: str) -> bool:
    if dialect != "tsql" and (dialect in _CTE_IS_NO_TARGET or not isinstance(tree, exp.Update)):
        return False
    local = {cte.alias.lower() for cte in ctes}
    return (
        bool(local) and isinstance(tree, _CHANGES) and names.key(name_of(target_of(tree))) in local
    )


def _under(ctes: Sequence[exp.Expr], recursive: bool, found: Iterator[Action]) -> Iterator[Action]:
    """Put a statement's CTEs in front of each query that stands for it."""

    def prefixed(query: exp.Expr) -> exp.Expr:
        if query.args.get("with_") or not isinstance(query, exp.Select | exp.SetOperation):
            query = select([exp.Star()], [aliased(query, "q")])
        query.set("with_", exp.With(expressions=[c.copy() for c in ctes], recursive=recursive))
        return query

    for action in found:
        if not ctes or not isinstance(action, Write | Create | Select) or not action.query:
            yield action
        elif isinstance(action, Write) and action.through:
            yield replace(action, query=prefixed(action.query), through=prefixed(action.through))
        else:
            yield replace(action, query=prefixed(action.query))


def _actions(tree: exp.Expr) -> Iterator[Action]:
    match tree:
        case exp.Insert():
            yield from _insert(tree, tree.expression or tree.args.get("source"))
        case exp.MultitableInserts():
            yield from _inserts(tree)
        case exp.Update():
            yield from assign(tree.expressions, tables_of(tree), [tree.args.get("where")], tree)
        case exp.Merge():
            yield from _merge(tree)
        case exp.Delete():
            yield from _delete(tree)
        case exp.Query() | exp.Values() | exp.Pivot():
            yield _select(tree)
        case _:
            raise Unreadable("this form of statement is not supported")


def _select(tree: exp.Expr) -> Action:
    first = tree
    while isinstance(first, exp.SetOperation):
        first = first.this
    into = first.args.pop("into", None)
    if not into:
        return Select(tree)
    return Create(
        name_of(into.this), "temporary" if into.args.get("temporary") else "table", (), tree
    )


def _insert(tree: exp.Insert, source: exp.Expr | None) -> Iterator[Action]:
    if isinstance(tree.this, exp.Directory) and source:
        yield Select(source, location(tree.this.name)._replace(is_prefix=True))
        return
    target = target_of(tree)
    partition = target.args.pop("partition", None) or tree.args.get("partition")
    partitions = tuple(
        (column_name(part.this if isinstance(part, exp.EQ) else part), not isinstance(part, exp.EQ))
        for part in (partition.expressions if partition else ())
    )
    listed = tree.this.expressions if isinstance(tree.this, exp.Schema) else []
    alias = target.args.get("alias")
    columns = tuple(column_name(name) for name in listed or (alias.columns if alias else ()))
    placing = Placing.BY_NAME if tree.args.get("by_name") else Placing.BY_POSITION
    overwrite = bool(tree.args.get("overwrite")) and not partitions
    if isinstance(source, exp.Values):
        rows = [row.expressions for row in source.expressions if row.find(*_NOT_CONSTANT)]
        queries: list[exp.Expr] = [select(map(without_default, row), []) for row in rows]
    elif isinstance(source, exp.Table):
        queries = [select([exp.Star()], [source])]
    else:
        queries = [source] if source else []
    if overwrite and not queries:
        yield Truncate(name_of(target))
    for query in queries:
        yield Write(name_of(target), query, placing, columns, partitions, overwrite)
    if isinstance(source, exp.Values):
        yield from _from_earlier_values(target, columns, source)
    if (conflict := tree.args.get("conflict")) and conflict.expressions:
        yield from _upsert(tree, conflict, source)


def _from_earlier_values(
    target: exp.Expr, columns: Sequence[str], values: exp.Values
) -> Iterator[Write]:
    """MySQL's `INSERT INTO t (a, b) VALUES (@x, md5(a))`."""
    keys = [names.key(column) for column in columns]
    for row in values.expressions:
        for position, (column, value) in enumerate(zip(columns, row.expressions, strict=False)):
            used = (one for one in value.find_all(exp.Column) if not one.parent_select)
            if any(not one.table and names.fold(one.name) in keys[:position] for one in used):
                yield Write(name_of(target), select([value], [target]), columns=(column,))


def _upsert(tree: exp.Insert, conflict: exp.Expr, source: exp.Expr | None) -> Iterator[Action]:
    """The row that was refused holds what the INSERT sends to the table, so read it from there."""
    target = target_of(tree)
    alias = source.alias.lower() if isinstance(source, exp.Values) else ""
    refused = {"excluded", alias or "excluded"}

    def from_target(node: exp.Expr) -> exp.Expr:
        if isinstance(node, exp.Anonymous) and node.name.upper() == "VALUES":
            named = node.find(exp.Identifier)
            return exp.column(named, target.alias_or_name) if named else node
        if isinstance(node, exp.Column) and node.table.lower() in refused:
            return exp.column(node.this, target.alias_or_name)
        if isinstance(node, exp.Column) and not node.table and node.name.lower() in refused:
            return exp.column(target.alias_or_name)
        return node

    tables = [target]
    if conflict.args.get("duplicate") and source and (listed := source.args.get("from_")):
        tables += [listed.this, *(source.args.get("joins") or [])]
    yield from assign([e.transform(from_target) for e in conflict.expressions], tables, [], tree)


def _inserts(tree: exp.MultitableInserts) -> Iterator[Action]:
    source = tree.args["source"]
    rows = source if isinstance(source, exp.Table | exp.Subquery) else aliased(source, "q")
    for branch in tree.expressions:
        is_conditional = isinstance(branch, exp.ConditionalInsert)
        insert = branch.this if is_conditional else branch
        given = insert.expression
        if isinstance(given, exp.Select):  # Hive: FROM s INSERT ... SELECT ...
            base = select([], [rows])
            given.set("from_", base.args["from_"])
            given.set("joins", base.args.get("joins"))
        else:
            outputs = given.expressions[0].expressions if given else [exp.Star()]
            given = select(outputs, [rows], [branch.expression if is_conditional else None])
        yield from _insert(insert, given)


def _merge(tree: exp.Merge) -> Iterator[Action]:
    target, using = target_of(tree), tree.args["using"]
    if not using.alias_or_name:
        using = aliased(using, "q")
    join = exp.Join(this=using.copy(), on=tree.args.get("on"), using=tree.args.get("using_cond"))
    everything = star_of(using.alias_or_name)
    table = name_of(target)
    yield Write(table, select([exp.Null()], [target, join]), Placing.NOWHERE)
    for when in tree.args["whens"].expressions:
        then = when.args["then"]
        conditions = [when.args.get("condition"), then.args.get("where")]
        if isinstance(then, exp.Update):
            if then.expressions and not then.expressions[0].is_star:
                yield from assign(then.expressions, [target, join], conditions, tree)
                continue
            star = then.expressions[0] if then.expressions else everything
            by_name = True
        elif isinstance(then, exp.Insert):
            columns, values = _merged_row(then)
            if values:
                query = select(map(without_default, values), [using], conditions)
                yield Write(table, query, columns=columns)
                continue
            star = then.this if isinstance(then.this, exp.Star) else everything
            by_name = isinstance(then.this, exp.Star | exp.Tuple)
        else:
            yield Write(table, select([exp.Null()], [target, join], conditions), Placing.NOWHERE)
            if when.args.get("source") and not any(conditions):  # only matched rows are left
                yield from _kept_rows(target, [target, join], None)
            continue
        placing = Placing.BY_NAME if by_name else Placing.BY_POSITION
        yield Write(table, select([star], [using]), placing)


def _merged_row(insert: exp.Insert) -> tuple[tuple[str, ...], list[exp.Expr]]:
    """The column list and the values. With no list, sqlglot takes VALUES for a column."""
    listed = insert.this.expressions if insert.this else []
    if isinstance(insert.expression, exp.Tuple):
        return tuple(map(column_name, listed)), insert.expression.expressions
    return (), listed[0].expressions if listed and isinstance(listed[0], exp.Anonymous) else []


def _delete(tree: exp.Delete) -> Iterator[Action]:
    where, tables, target = tree.args.get("where"), tables_of(tree), target_of(tree)
    takes_all = not where or where.this.unnest().sql() in ("TRUE", "1 = 1")  # BigQuery needs one
    if len(joined(tables)) > 1 or (where and where.find(exp.Select)):
        yield Write(name_of(target), select([exp.Null()], tables, [where]), Placing.NOWHERE)
        if where and (kept := _opposite(where.this.unnest())):
            yield from _kept_rows(target, tables, kept)
    elif takes_all and not tree.args.get("limit") and not tree.args.get("returning"):
        yield Truncate(name_of(target))


def _opposite(test: exp.Expr) -> exp.Expr | None:
    """Of a test that a row has no partner: NOT IN, NOT EXISTS, or IS NULL after a join."""
    if isinstance(test, exp.Or):
        known = list(filter(None, map(_opposite, test.flatten())))
        return exp.and_(*known) if known else None
    if isinstance(test, exp.NEQ) and isinstance(test.expression, exp.All):
        return exp.In(this=test.this.copy(), query=test.expression.this.unnest().subquery())
    if isinstance(test, exp.Is) and not test.args.get("negate"):
        return test.not_()
    return test.this.unnest() if isinstance(test, exp.Not) else None


def _kept_rows(
    target: exp.Expr, tables: Sequence[exp.Expr], test: exp.Expr | None
) -> Iterator[Write]:
    """After `DELETE ... WHERE a NOT IN (SELECT b ...)`, each `a` that is left is one of the `b`."""
    own = target.alias_or_name.lower()
    lookups = (term.this for term, _ in terms(test) if isinstance(term, exp.In))
    tested = (column for lookup in lookups for column in lookup.find_all(exp.Column))
    every = (column for node in (test, *tables) if node for column in node.find_all(exp.Column))
    named = (column for column in every if column.table.lower() == own)
    if columns := {column_name(column): column for column in (*tested, *named)}:
        query = select(columns.values(), tables, [test])
        yield Write(name_of(target), query, columns=tuple(columns))


def output_into(tree: exp.Expr, output: exp.Expr, table: str, columns: tuple[str, ...]) -> Write:
    """T-SQL's `OUTPUT inserted.a INTO audit (b)`."""
    target = target_of(tree).copy()
    target.set("joins", None)
    used = {column.table.lower() for column in output.find_all(exp.Column)}
    rows = [aliased(target, alias) for alias in ("inserted", "deleted") if alias in used]
    return Write(table, select(output.expressions, [*rows, *tables_of(tree)]), columns=columns)


def target_of(tree: exp.Expr) -> exp.Expr:
    """The table that a statement changes. `UPDATE a ... FROM t AS a` changes `t`."""
    given = tree.this or next(iter(tree.args.get("tables") or []), None)
    target = given.this if isinstance(given, exp.Schema) else given
    if not isinstance(target, exp.Expr):
        raise Unreadable("it names no table")
    if tree.args.get("tables"):
        return named(tree.args["tables"][0].name, [target]) or target
    listed = tree.args.get("from_")
    if listed and not target.alias:
        found = named(target.name, [listed.this])
        if found and (not target.args.get("db") or target.text("db") == found.text("db")):
            return found
        same = [table for table in joined([listed.this]) if spelling(table) == name_of(target)]
        if len(same) == 1 and not _qualifies(tree, target.name):
            return same[0]
    return target


def _qualifies(tree: exp.Expr, name: str) -> bool:
    return any(column.table.lower() == name.lower() for column in tree.find_all(exp.Column))


def joined(sources: Sequence[exp.Expr]) -> list[exp.Table]:
    found = [s for top in sources for s in (top, *(j.this for j in top.args.get("joins") or []))]
    return [source for source in found if isinstance(source, exp.Table)]


def named(alias: str, sources: Sequence[exp.Expr]) -> exp.Table | None:
    return next((t for t in joined(sources) if t.alias_or_name.lower() == alias.lower()), None)


def tables_of(tree: exp.Expr) -> list[exp.Expr]:
    """All that a statement's expressions can refer to."""
    target, listed, using = target_of(tree), tree.args.get("from_"), tree.args.get("using") or []
    others = [listed.this] if listed else using if isinstance(using, list) else [using]
    if tree.args.get("tables") and tree.this:
        others = [tree.this]
    return others if any(table is target for table in joined(others)) else [target, *others]


def assign(
    assignments: Sequence[exp.Expr],
    tables: Sequence[exp.Expr],
    conditions: Sequence[exp.Expr | None],
    tree: exp.Expr,
) -> Iterator[Action]:
    """One Write for each table that a SET clause changes. MySQL can change several."""
    target = target_of(tree)
    changes_several = bool(target.args.get("joins")) and target is tree.this
    plain: dict[str, list[tuple[str, exp.Expr]]] = {}
    for assignment in assignments:
        left, right = assignment.this, assignment.expression
        if not isinstance(assignment, exp.EQ):
            raise Unreadable("its SET clause is not a list of assignments")
        columns = left.expressions if isinstance(left, exp.Tuple) else [left.unnest()]
        if isinstance(left, exp.Tuple) and isinstance(right, exp.Subquery):
            yield _assign_row(name_of(target), columns, right, tables, conditions)
            continue
        values = right.expressions if isinstance(left, exp.Tuple) else [right]
        for column, value in map(_with_subscripts, columns, values):
            steps = column.parts if isinstance(column, exp.Column) else []
            table = named(steps[-2].name, tables) if len(steps) > 1 else None
            name = column_name(column)
            if len(steps) > 1 and not table:  # a field of a struct
                start = 1 if named(steps[0].name, tables) else 0
                name = ".".join(map(spelling, steps[start:]))
            if changes_several and len(steps) == 1:
                query = select([without_default(value)], tables, conditions)
                rivals = tuple(map(name_of, joined(tables)))
                yield Write(name_of(target), query, columns=(name,), rivals=rivals)
                continue
            owner = table if table and changes_several else target
            plain.setdefault(name_of(owner), []).append((name, without_default(value)))
    for written, pairs in plain.items():
        query = select([value for _, value in pairs], tables, conditions)
        yield Write(written, query, columns=tuple(name for name, _ in pairs))


def _with_subscripts(column: exp.Expr, value: exp.Expr) -> tuple[exp.Expr, exp.Expr]:
    """`SET seen[email] = true` keeps the address too, as a key."""
    while isinstance(column, exp.Bracket):
        if keys := [key.copy() for key in column.expressions if key.find(*_NOT_CONSTANT)]:
            value = exp.Array(expressions=[value.copy(), *keys])
        column = column.this
    return column, value


def _assign_row(
    table: str,
    columns: Sequence[exp.Expr],
    row: exp.Subquery,
    tables: Sequence[exp.Expr],
    conditions: Sequence[exp.Expr | None],
) -> Write:
    """`SET (a, b) = (SELECT ...)`."""
    lateral = exp.Lateral(this=row.copy(), alias=exp.TableAlias(this=exp.to_identifier("q")))
    query = select([star_of("q")], [*tables, lateral], conditions)
    return Write(table, query, columns=tuple(map(column_name, columns)))


def without_default(value: exp.Expr) -> exp.Expr:
    is_default = isinstance(value, exp.Column | exp.Var) and value.name.upper() == "DEFAULT"
    return exp.Null() if is_default else value


def column_name(node: exp.Expr) -> str:
    identifier = node.this if isinstance(node, exp.Column) else node.find(exp.Identifier)
    if not isinstance(identifier, exp.Identifier):
        raise Unreadable("it assigns to something other than a column")
    return spelling(identifier)
