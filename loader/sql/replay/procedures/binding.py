"""Makes a query read versions where it names variables, or calls functions that are loaded."""

import re
from collections.abc import Callable, Container, Iterator
from itertools import permutations

from sqlglot import exp

from dyetrace.model import names

from ...parse.placeholders import IN_A_NAME, UNFILLED
from ...parse.words import Words, walk
from .. import ambiguous
from ..actions import SESSION_VARIABLE, version_name
from ..statements import queries
from ..statements.queries import value_of
from .messages import TSQL_MESSAGE
from .texts import BOUND_VALUE

Version = Callable[[str], str | None]
"""For a variable's key: its version, empty if it holds no data, or None if it is no variable."""

_FROM_ITEMS = (exp.Table, exp.TableFromRows, exp.Lateral)
_ONLY_CHOOSE_ROWS = (exp.Where, exp.Having, exp.Qualify, exp.Order, exp.Group, exp.Limit)
_BY_ITS_NAME = ("snowflake", "getvariable")
_NO_MEMBER = re.compile(r"^(?:sys\.|dbms_|utl_)|\.(?:curr|next)val$")
_MARKER = re.compile(rf"({UNFILLED}|{BOUND_VALUE})(\d*)")


def bind_variables(query: exp.Expr, version: Version, dialect: str) -> None:
    aliases = {names.fold(node.alias_or_name) for node in query.find_all(exp.Table, exp.Subquery)}
    _bind_receivers(query, lambda key: None if key in aliases else version(key))
    for node in list(query.find_all(exp.Column, exp.Parameter, exp.Placeholder, exp.Anonymous)):
        key, field = _reference(node, dialect)
        if node.root() is not query.root() or (field and key in aliases) or not key:
            continue
        if (found := version(key)) is None:
            continue
        if isinstance(node, exp.Column) and not field and _sees_tables(node):
            ambiguous.mark(node, found)
        elif found or not isinstance(node, exp.Parameter | exp.Placeholder):
            _put(node, found, field)


def bind_members(query: exp.Expr, version: Version) -> None:
    """Without a table, Oracle's `ctx.email` is a package's variable, which lasts for a session."""
    if all(table.name.lower() == "dual" for table in query.find_all(exp.Table)):
        items = query.find_all(exp.Table, exp.Subquery, exp.Unnest)
        aliases = {names.fold(item.alias_or_name) for item in items}
        for column in (one for one in list(query.find_all(exp.Column)) if one.table):
            owner, name = names.fold(column.parts[0].name), names.fold(column.name)
            is_known = owner in aliases or version(owner) is not None
            if not is_known and not _NO_MEMBER.search(f"{owner}.{name}"):
                _put(column, f"{SESSION_VARIABLE}{owner}_{name}", None)


def _bind_receivers(query: exp.Expr, version: Version) -> None:
    """A variable whose method is called parses as a schema: `doc.text()`, `FROM @doc.nodes()`."""
    for node in list(query.find_all(exp.Dot, exp.Table)):
        if isinstance(node, exp.Dot) and isinstance(node.this, exp.Identifier):
            if found := version(names.fold(node.this.name)):
                _put(node.this, found, None)
        elif isinstance(node.args.get("db"), exp.Parameter) and isinstance(node.this, exp.Func):
            call = exp.Dot(this=node.args["db"], expression=node.this)
            kept = {key: node.args.get(key) for key in ("alias", "joins")}
            node.replace(exp.Lateral(this=call, **kept))


def equated(
    query: exp.Expr, wanted: Container[str], is_variable: Callable[[str], bool], dialect: str
) -> Iterator[tuple[str, str, exp.Expr]]:
    """For `WHERE email = @e`: the variable's key, any field of it, and a query for its matches."""
    aliases = {names.fold(node.alias_or_name) for node in query.find_all(exp.Table, exp.Subquery)}

    def variable(node: exp.Expr) -> tuple[str, str] | None:
        is_name = isinstance(node, exp.Column | exp.Parameter | exp.Placeholder)
        key, field = _reference(node, dialect) if is_name else ("", None)
        is_own = is_variable(key) and not (field and key in aliases)
        return (key, field.name if field else "") if is_own else None

    for test in query.find_all(exp.EQ):
        is_filter = isinstance(test.find_ancestor(exp.Where, exp.Select), exp.Where)
        for one, other in permutations(map(_bare, test.iter_expressions())) if is_filter else ():
            found = variable(one)
            is_column = isinstance(other, exp.Column) and not variable(other)
            if found and found[0] in wanted and is_column:
                own = queries.aliased(queries.select([exp.alias_(exp.Null(), "v")], []), "q")
                is_among = exp.column("v", "q").isin(query=in_its_scope(other))
                yield *found, queries.select([exp.column("v", "q")], [own], [is_among])


def _bare(node: exp.Expr) -> exp.Expr:
    while isinstance(node, exp.Paren | exp.Lower | exp.Upper | exp.Trim | exp.Cast):
        node = node.this
    return node


def _reference(node: exp.Expr, dialect: str) -> tuple[str, exp.Expr | None]:
    """The key of the variable that a node may name, and the field that it takes of it."""
    if isinstance(node, exp.Column):
        first, *rest = node.parts
        return names.fold(first.name) if isinstance(first, exp.Identifier) else "", next(
            iter(rest), None
        )
    if isinstance(node.parent, exp.Table | exp.Column):
        return "", None
    if isinstance(node, exp.Anonymous) and (dialect, node.name.lower()) == _BY_ITS_NAME:
        return "@" + names.fold("".join(given.name for given in node.expressions)), None
    if isinstance(node, exp.Anonymous):  # an item of a PL/SQL collection
        is_variable = dialect == "oracle" or node.name.lower() == TSQL_MESSAGE
        return names.fold(node.name) if is_variable else "", None
    if node.name.isdecimal():
        return "" if dialect == "snowflake" else node.name, None
    return "@" * isinstance(node, exp.Parameter) + names.fold(node.name), None


def _sees_tables(node: exp.Expr) -> bool:
    select = node.parent_select
    while select and not select.args.get("from_"):
        select = select.parent_select
    return select is not None


def _put(node: exp.Expr, version: str, field: exp.Expr | None) -> None:
    whole = node
    while (
        not field and isinstance(whole.parent, exp.Paren | exp.Bracket) and whole.arg_key == "this"
    ):
        whole = whole.parent
    dot = whole.parent
    is_taken = isinstance(dot, exp.Dot) and whole.arg_key == "this"
    if not field and dot and is_taken and isinstance(dot.expression, exp.Identifier | exp.Star):
        node, field = dot, dot.expression
    select = node.parent
    if version and isinstance(field, exp.Star) and isinstance(select, exp.Select):
        alias = f"_row_{node.index}"
        rows = queries.aliased(queries.table(version), alias)
        node.replace(queries.star_of(alias))
        if select.args.get("from_"):
            select.append("joins", exp.Join(this=rows))
        else:
            select.set("from_", exp.From(this=rows))
    else:
        queries.replace_keeping_name(node, value_of(version, field))


def whole_row(query: exp.Expr) -> exp.Expr:
    """`INSERT INTO t VALUES r` takes each field of the record."""
    if not isinstance(query, exp.Select) or query.args.get("from_") or len(query.expressions) != 1:
        return query
    only = query.expressions[0].unalias()
    is_whole = isinstance(only, exp.Subquery) and only.this.is_star and not query.args.get("with_")
    return only.this.copy() if is_whole else query


def fill_placeholders(query: exp.Expr) -> bool:
    """Take out the marks of unknown text. True if any of it may be a column or a clause."""
    is_open = False
    for name in list(query.find_all(exp.Identifier)):
        marker, column = _MARKER.fullmatch(name.name), name.parent
        is_column = isinstance(column, exp.Column) and name.arg_key == "this"
        if not marker and not (is_column and IN_A_NAME.search(name.name)):
            continue
        place = name.find_ancestor(exp.Select, exp.Join, exp.Interval, *_ONLY_CHOOSE_ROWS)
        is_value = bool(marker and marker[1] == BOUND_VALUE)
        is_open |= not is_value and (isinstance(place, exp.Select) or not is_column)
        if column and is_column:
            column.replace(value_of(version_name(marker[2]) if marker and marker[2] else ""))
    return is_open


def marked_versions(words: Words) -> set[str]:
    """The versions whose values were pasted into dynamic SQL."""
    markers = (_MARKER.fullmatch(word.text) for word in walk(words) if word.text[:1] == "_")
    return {version_name(marker[2]) for marker in markers if marker and marker[2]}


def calls(query: exp.Expr, knows: Callable[[str], bool]) -> list[exp.Anonymous]:
    """Those in FROM clauses first, and each after the calls that give it arguments."""
    found = [call for call in query.find_all(exp.Anonymous, bfs=False) if knows(call.name)]
    tables = sorted((call for call in found if is_in_from(call)), key=lambda call: -call.depth)
    ordered = [inner for call in tables for inner in reversed(list(call.find_all(exp.Anonymous)))]
    distinct = {id(call): call for call in (*ordered, *reversed(found)) if knows(call.name)}
    return list(distinct.values())


def _whole(call: exp.Expr) -> exp.Expr:
    """A call with its qualifier."""
    dot = call.parent
    return dot if isinstance(dot, exp.Dot) and call.arg_key == "expression" else call


def is_in_from(call: exp.Expr) -> bool:
    whole = _whole(call)
    holder = whole.parent
    if isinstance(holder, exp.Anonymous) and holder.name.upper() == "TABLE":
        return is_in_from(holder)
    return isinstance(holder, _FROM_ITEMS) and whole.arg_key == "this"


def put_result(call: exp.Expr, version: str) -> None:
    if not is_in_from(call):
        whole = _whole(call)
        result = value_of(version)
        is_output = isinstance(whole.parent, exp.Select) and whole.arg_key == "expressions"
        whole.replace(exp.alias_(result, names.parts(call.name)[-1].text) if is_output else result)
    elif item := call.find_ancestor(*_FROM_ITEMS):
        queries.replace_source(item, queries.everything_in(version), call.name)


def in_its_scope(argument: exp.Expr) -> exp.Expr:
    """A query for the values of an expression, over the tables and CTEs that it can see."""
    query = queries.select([argument], [])
    node = argument
    while parent := node.parent:
        is_in_cte = isinstance(node, exp.With)
        sources = [] if is_in_cte else list(_sources_before(node, parent))
        if sources:
            inner = query.expressions if _is_bare(query) else [exp.Subquery(this=query)]
            query = queries.select(inner, sources)
        if (with_ := parent.args.get("with_")) and not is_in_cte:
            query = _under(with_.expressions, with_, query)
        elif isinstance(parent, exp.With):
            earlier = (node.index or 0) + bool(parent.args.get("recursive"))
            query = _under(parent.expressions[:earlier], parent, query)
        node = parent
    return query


def _is_bare(query: exp.Select) -> bool:
    return not query.args.get("from_") and not query.args.get("with_")


def _sources_before(node: exp.Expr, select: exp.Expr) -> Iterator[exp.Expr]:
    if not isinstance(select, exp.Select) or not (first := select.args.get("from_")):
        return
    for source in (first, *(select.args.get("joins") or ()), *(select.args.get("laterals") or ())):
        if source is node:
            return
        yield source.this if source is first else source


def _under(ctes: list[exp.Expr], clause: exp.Expr, query: exp.Select) -> exp.Select:
    if not ctes:
        return query
    if query.args.get("with_"):
        query = queries.select([exp.Subquery(this=query)], [])
    copies = [cte.copy() for cte in ctes]
    query.set("with_", exp.With(expressions=copies, recursive=clause.args.get("recursive")))
    return query
