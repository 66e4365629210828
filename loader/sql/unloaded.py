"""Calls of functions whose code is not loaded, and that may read any table.

A function that is given none of a row's values can only get its data from elsewhere, so it is a
blind spot. One that is given some most likely uses only those, and is a plain trail break.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import Break
from dyetrace.model.kinds import IS_BUILT_IN, NOT_LOADED, Reason

from .parse.mentions import A_QUERY
from .parse.placeholders import VERSION
from .parse.words import Words, walk
from .query import built_ins, effects
from .query.user_functions import is_user_function

RUNS_TEXT = re.compile(r"(?i)DBMS_XML(?:GEN|QUERY)\.|QUERY_TO_XML|APEX_\w+\.\w*QUERY")
"""Scalar functions that run a query which they are given as text."""
RUN_ELSEWHERE = {"OPENQUERY", "OPENROWSET", "DBLINK", "EXTERNAL_QUERY", "POSTGRES_QUERY"}
RUN_ELSEWHERE |= {"MYSQL_QUERY", "REMOTE_QUERY"}
"""Table functions that do so."""

_NAMES_ITS_TABLES = re.compile(r"(?is)(?!.*\b(?:from|join)\s+[\w.\"]*[%\0]).*\bfrom\s+\S")
_FROM_ITEMS = (exp.Table, exp.TableFromRows, exp.Lateral)
_CARRY_NO_VALUE = (exp.Where, exp.Having, exp.Qualify, exp.Group, exp.Order, exp.Limit)
_READ_LARGE_OBJECTS = {"lo_get", "loread"}
_READS_ANY_TABLE = re.compile(
    r"(?i)(?:schema|database|cursor)_to_xml(?:_and_xmlschema)?|pg_logical_slot_\w+_changes"
    r"|get_raw_page|fn_(?:dump_|full_)?dblog|dburitype|oradb"
)
"""Built in. They hand back rows from a whole schema, a cursor, a page or the transaction log."""
_A_TABLE_IN_XQUERY = re.compile(r"(?i)\boradb:|\bora:view\b")
_OF_THE_ENGINE = re.compile(r"(?i)(?:sys\.)?(?:dbms_|utl_|system\$|xp_)")


def not_loaded(name: str) -> str:
    if name.lower() in _READ_LARGE_OBJECTS:
        return f"{name} reads a large object, and what filled it is not known"
    if _READS_ANY_TABLE.fullmatch(name):
        return f"{name} can read the rows of any table"
    if RUNS_TEXT.search(name) or name.upper() in RUN_ELSEWHERE:
        return f"{name} runs a query whose tables are known only at run time"
    if _OF_THE_ENGINE.match(name):
        return name + IS_BUILT_IN
    return f"the code of {name}{NOT_LOADED}"


def unloaded_breaks(query: exp.Expr, dialect: str | None, place: str) -> list[Break]:
    """On no asset, since what such code reads is not known."""
    return [
        Break("", "", "", Reason.OPAQUE_CODE, f"{place}: {not_loaded(name)}")
        for name in unloaded_calls(query, dialect)
    ]


def unloaded_calls(
    query: exp.Expr, dialect: str | None, is_loaded: Callable[[str], bool] = lambda name: False
) -> Iterator[str]:
    """The names of the functions whose result comes from their own code, and not from the query."""
    texts = query.find_all(exp.Literal) if dialect == "oracle" else ()
    if any(_A_TABLE_IN_XQUERY.search(text.name) for text in texts):
        yield "oradb"
    in_from = {id(call): node for node, call in table_calls(query)}
    for call in query.find_all(exp.Anonymous):
        node = in_from.get(id(call))
        name = effects.called_name(call)
        if _READS_ANY_TABLE.fullmatch(call.name):
            yield call.name
            continue
        if (node or RUNS_TEXT.search(name)) and any(map(is_open_query, call.expressions)):
            yield name
            continue
        if node:
            is_unknown = _is_source(node, call, name, dialect)
        else:
            reads = is_user_function(name, dialect) or name.lower() in _READ_LARGE_OBJECTS
            is_unknown = reads and _is_unfed(call) and not is_loaded(name)
        # The safety net reads a query that is passed as text.
        if is_unknown and not any(A_QUERY.match(one.name) for one in call.find_all(exp.Literal)):
            yield call.name if node else name


def lone_call(query: exp.Expr, dialect: str | None) -> str:
    """The function in Postgres's `select refresh()`, which is how it runs a job."""
    if dialect != "postgres" or query.find(exp.From) or len(query.expressions) != 1:
        return ""
    call = query.expressions[0].unalias()
    is_udf = isinstance(call, exp.Anonymous) and effects.effect_of(call, dialect).functions
    return call.name if is_udf and not built_ins.ADMINISTERS.search(call.name.lower()) else ""


def table_calls(query: exp.Expr) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    """Each item of a FROM clause that calls a function unknown to the parser, with that call."""
    for node in query.find_all(*_FROM_ITEMS):
        call = node.this.expression if isinstance(node.this, exp.Dot) else node.this
        if isinstance(call, exp.Anonymous):
            yield node, call


def called_in(words: Words) -> Iterator[str]:
    """The names that are followed by brackets."""
    for word, following in pairwise(walk(words)):
        if word.kind == "name" and following.kind == "group" and following.start == word.end:
            yield word.text


def is_open_query(argument: exp.Expr) -> bool:
    """The text of a query, in which a table's name is filled in at run time."""
    if argument.is_string:
        return False
    leaves = (one for one in argument.dfs() if isinstance(one, exp.Literal | exp.Identifier))
    text = "".join(one.name if one.is_string else "\0" for one in leaves)
    return bool(A_QUERY.match(text)) and not _NAMES_ITS_TABLES.match(text)


def _is_source(node: exp.Expr, call: exp.Expr, name: str, dialect: str | None) -> bool:
    """A table function to which no row is passed."""
    select = node.find_ancestor(exp.Select)
    is_first = isinstance(node.parent, exp.From) and not (select and select.parent_select)
    if call.find(exp.Select, exp.Table) or (call.find(exp.Column) and not is_first):
        return False
    last = effects.function_name(call)
    if last == "table" and (inner := call.find(exp.Column)):  # Oracle calls it without brackets
        name = inner.sql().lower()
    if "." in name:
        is_built_in = built_ins.IN_A_SYSTEM_SCHEMA.search(name.lower())
    else:
        is_built_in = built_ins.TABLE_FUNCTION.search(last)
    is_udf = bool(effects.effect_of(call, dialect).functions)
    splits = call.expressions and built_ins.SPLITS.search(last)
    return is_udf and not (is_built_in or splits or built_ins.MAKES_ROWS.search(last))


def _is_unfed(call: exp.Expr) -> bool:
    """Its value may be in the result, and no row's values are passed to it."""
    node = call
    while node.parent:
        if isinstance(node, (*_CARRY_NO_VALUE, exp.Lambda)) or node.arg_key == "on":
            return False
        node = node.parent
    select, tables = call.parent_select, set[str]()
    while select:
        if first := select.args.get("from_"):
            tables.add(names.fold(first.this.alias_or_name))
            tables.update(names.fold(one.alias_or_name) for one in select.args.get("joins") or ())
        select = select.parent_select
    if not tables - {"dual"}:  # whatever it is given is a variable, unless it is a subquery
        return all(table.name.startswith(VERSION) for table in call.find_all(exp.Table))
    path = effects.qualifier(call)
    is_method = len(path) > 1 and names.fold(path[0].name) in tables
    by_position = any(one.name.isdecimal() for one in call.find_all(exp.Parameter))
    return not (is_method or by_position or call.find(exp.Column, exp.Star, exp.PositionalColumn))
