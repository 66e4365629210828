"""Calls that are made for what they do with a value, and not for their result."""

import re
from collections.abc import Iterator

from sqlglot import exp

from .parse.dialects import FUNCTIONS_WRITE
from .query import built_ins, effects
from .query.user_functions import is_user_function

KEEP_A_VALUE = {"set_config", "pg_notify"}

_SENDS = (
    "archive|emit|enqueue|export|invoke|notify|publish|push|register|save|send|submit|sync|upload"
    "|upsert|write"
)
_MAY_WRITE = (
    "add|copy|create|import|insert|load|log|merge|post|process|queue|record|set|store|track|update"
)
_PREFIX = "(?:(?:f|fn|p|sp|udf|usp)_)?"
_NAMES_AN_ACTION = re.compile(
    rf"(?i)^(?:{_PREFIX}(?:{_SENDS})(?:_|$)|dblink_(?:exec|send_query)$|lo_(?:put|from_bytea)$"
    r"|http(?:_(?:get|patch|post|put))?$|pg_(?:file_write|logical_emit_message)$)"
)
_MAY_NAME_AN_ACTION = re.compile(rf"(?i)^{_PREFIX}(?:{_MAY_WRITE})(?:_|$)")
_A_CALL = re.compile(r"""(?<![\w.])([\w"]++\.)*+"?(\w++)"?\s*\(""")


def may_be_in(sql: str) -> bool:
    """A quick look at the text of a SELECT, for the readers that would otherwise pass over it."""
    return any(
        is_user_function(schema + name, None)
        or _NAMES_AN_ACTION.match(name)
        or name.lower() in KEEP_A_VALUE
        for schema, name in _A_CALL.findall(sql)
    )


def acting_calls(query: exp.Expr, dialect: str, *, is_alone: bool) -> Iterator[exp.Anonymous]:
    """Going by their names. With `is_alone` nothing takes the result, which is a sign in itself."""
    outputs = [_inside_a_count(one.unalias()) for one in query.expressions] if is_alone else []
    only_calls = all(map(_is_a_call, outputs)) and dialect in FUNCTIONS_WRITE
    for call in query.find_all(exp.Anonymous):
        if not effects.effect_of(call, dialect).functions:
            continue
        is_own = is_user_function(effects.called_name(call), dialect)
        is_output = only_calls and any(one is call or one is call.parent for one in outputs)
        may_write = dialect in FUNCTIONS_WRITE and _MAY_NAME_AN_ACTION.match(call.name)
        has_two_signs = is_own + is_output + bool(may_write) >= 2
        administers = built_ins.ADMINISTERS.search(call.name.lower())
        if _NAMES_AN_ACTION.match(call.name) or (has_two_signs and not administers):
            yield call


def _inside_a_count(output: exp.Expr) -> exp.Expr:
    return output.this if isinstance(output, exp.Count) and output.this else output


def _is_a_call(output: exp.Expr) -> bool:
    return isinstance(output, exp.Anonymous) or effects.is_qualified_call(output)
