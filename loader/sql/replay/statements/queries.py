"""Parsing a statement's query, and building the SELECTs that stand for other statements."""

import re
from collections.abc import Iterable

from sqlglot import exp

from dyetrace.model import names

from ... import Unparsed, parse_query, spelling
from ...parse.words import Unreadable

_POSITION = re.compile(r"\Aline \d+, column \d+: ")  # within the query, not within the file


def parse(sql: str, dialect: str) -> exp.Expr:
    try:
        return parse_query(sql, dialect)
    except Unparsed as error:
        raise Unreadable(_POSITION.sub("", str(error))) from None


def name_of(table: exp.Expr) -> str:
    if not isinstance(table, exp.Table) or not (name := spelling(table)):
        raise Unreadable("its target is not a named table")
    return name


def select(
    outputs: Iterable[exp.Expr],
    sources: Iterable[exp.Expr | None],
    conditions: Iterable[exp.Expr | None] = (),
) -> exp.Select:
    """A SELECT of copies of its parts. A source may be a join, or a table that carries joins."""
    query = exp.Select(expressions=[output.copy() for output in outputs])
    for source in (source.copy() for source in sources if source):
        carried = source.args.pop("joins", None) or []
        if not query.args.get("from_"):
            query.set("from_", exp.From(this=source))
        else:
            query.append("joins", source if isinstance(source, exp.Join) else exp.Join(this=source))
        for join in carried:
            query.append("joins", join)
    kept = [(c.this if isinstance(c, exp.Where) else c).copy() for c in conditions if c]
    if kept:
        query.set("where", exp.Where(this=exp.and_(*kept, copy=False)))
    return query


def star_of(alias: str) -> exp.Column:
    return exp.Column(this=exp.Star(), table=exp.to_identifier(alias))


def identifier(name: str) -> exp.Identifier:
    return _identifiers(name)[-1]


def _identifiers(name: str) -> list[exp.Identifier]:
    return [exp.Identifier(this=part.text, quoted=part.quoted) for part in names.parts(name)]


def table(name: str) -> exp.Table:
    *path, last = _identifiers(name)
    return exp.Table(this=last, **dict(zip(("db", "catalog"), reversed(path), strict=False)))


def everything_in(name: str) -> exp.Select:
    return select([exp.Star()], [table(name)])


def column_of(name: str, column: str) -> exp.Select:
    """For a nested field, all of the column that holds it."""
    return select([exp.Column(this=_identifiers(column)[0])], [table(name)])


def computing(sql: str, name: str, dialect: str) -> exp.Select:
    """A select list over one table."""
    return select(parse(f"SELECT {sql}", dialect).expressions, [table(name)])


def unqualify(query: exp.Expr, schema: str) -> None:
    """Take off a qualifier that is a keyword and no real schema."""
    for table in query.find_all(exp.Table):
        if table.db.lower() == schema and not table.catalog:
            table.set("db", None)


def redirect(node: exp.Table, name: str) -> None:
    """Make a query read another table, under the name by which it knew this one."""
    other = aliased(table(name), node.alias_or_name)
    for key in ("joins", "pivots", "laterals"):
        other.set(key, node.args.get(key))
    node.replace(other)


def replace_source(node: exp.Expr, query: exp.Expr, name: str) -> None:
    """Put a query in place of an item of a FROM clause."""
    alias = node.args.get("alias") or exp.TableAlias(this=exp.to_identifier(name))
    kept = {key: node.args.get(key) for key in ("joins", "pivots")}
    node.replace(exp.Lateral(this=exp.Subquery(this=query), alias=alias, **kept))


def replace_keeping_name(node: exp.Expr, new: exp.Expr) -> None:
    """An output that was a bare name is still called so."""
    is_output = isinstance(node.parent, exp.Select) and node.arg_key == "expressions"
    name = node.this if isinstance(node, exp.Column) else node.args.get("expression")
    is_named = is_output and isinstance(name, exp.Identifier)
    node.replace(exp.Alias(this=new, alias=name.copy()) if name and is_named else new)


def value_of(version: str, field: exp.Expr | None = None) -> exp.Expr:
    """A subquery for what a version of a variable holds. With no version, it holds no data."""
    if not version:
        return exp.Placeholder()
    output = exp.Column(this=field.copy()) if isinstance(field, exp.Identifier) else exp.Star()
    return exp.Subquery(this=select([output], [table(version)]))


def aliased(source: exp.Expr, alias: str) -> exp.Expr:
    """A table or a query, as something to select from."""
    source = source.copy()
    if not isinstance(source, exp.Table | exp.Subquery):
        source = exp.Subquery(this=source)
    source.set("alias", exp.TableAlias(this=exp.to_identifier(alias)))
    return source
