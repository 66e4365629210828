"""Queries that stand in a query under another name: last results, quoted queries, lookups."""

import re
from contextlib import suppress

from sqlglot import exp

from ...parse.mentions import A_QUERY
from ...parse.words import Unreadable
from ...unloaded import RUN_ELSEWHERE, is_open_query, table_calls
from . import queries

IS_READ_AGAIN = "is_read_again"
"""Marks a query whose result a later statement takes."""

_LAST_QUERY = ("LAST_QUERY_ID()", "LAST_QUERY_ID(-1)")
_READS = re.compile(r"(?i)\b(?:select|from|join)\b")
_LOOKUP = re.compile(r"dictGet|joinGet", re.IGNORECASE)


def inline_result(query: exp.Expr, last: exp.Expr) -> None:
    """Snowflake's `RESULT_SCAN(LAST_QUERY_ID())`, and `$1` after its pipe operator."""
    readers = [
        node
        for node, call in table_calls(query)
        if call.name.upper() == "RESULT_SCAN"
        and any(argument.sql().upper() in _LAST_QUERY for argument in call.expressions)
    ]
    readers += [
        table
        for table in query.find_all(exp.Table)
        if isinstance(table.this, exp.Parameter) and table.this.name == "1"
    ]
    for node in readers:
        queries.replace_source(node, last.copy(), "q")
        last.meta[IS_READ_AGAIN] = True


def reads_a_result(query: exp.Expr) -> bool:
    """Whether it has a RESULT_SCAN of a query that is not known."""
    return any(call.name.upper() == "RESULT_SCAN" for _, call in table_calls(query))


def inline_remote_queries(query: exp.Expr, dialect: str) -> None:
    """OPENQUERY and its like give the rows of a query that is passed to them as text."""
    for node, call in list(table_calls(query)):
        if call.name.upper() not in RUN_ELSEWHERE or any(map(is_open_query, call.expressions)):
            continue
        texts = {one.name for one in call.find_all(exp.Literal, exp.National, exp.RawString)}
        quoted = list(filter(_READS.search, texts))  # any other piece only adds to a filter
        if len(quoted) == 1 and A_QUERY.match(quoted[0]):
            with suppress(Unreadable):  # the tracer then joins its tables without columns
                queries.replace_source(node, queries.parse(quoted[0], dialect), call.name)


def inline_lookups(query: exp.Expr) -> None:
    """ClickHouse's `dictGet('dictionary', 'column', key)` selects a column of the dictionary."""
    for call in list(query.find_all(exp.Anonymous)):
        if not _LOOKUP.match(call.name) or len(call.expressions) < 3:
            continue
        source, wanted, key, *default = call.expressions
        outputs = [exp.column(one.name) for one in wanted.find_all(exp.Literal)]
        name = source.name if source.is_string else source.sql()
        found = queries.select(outputs, [queries.table(name)], [key.is_(exp.Null()).not_()])
        value = exp.Subquery(this=found)
        call.replace(exp.Coalesce(this=value, expressions=default) if default else value)
