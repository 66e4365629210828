"""Telling a function that someone wrote from the engine's own, by its name."""

import re

from sqlglot.parser import Parser

from dyetrace.model import names

from . import built_ins, functions

_MAKES_A_VALUE = re.compile(r"[ug]uid|random|nextval|^(?:now|getdate|today|stmake\w+|stpoint)$")
_METHOD = re.compile(
    r"(?i)(?:value|query|exist|nodes|modify|tostring|get(?:level|ancestor|root)|extract"
    r"|get(?:string|clob|number)val|st(?:as|geom|dist|inter|buffer|area|length|cent|contains)\w*)$"
)
_A_KEY = re.compile(r"(?:^|_)(?i:id|key)$|[a-z]I[dD]$")


def may_look_up(name: str, column: str) -> bool:
    """Whether a function that is not known, and is given this column, may read other tables."""
    is_keyed = "." not in name and bool(_A_KEY.search(names.label(column)))
    return is_keyed or is_user_function(name, None)


def is_user_function(name: str, dialect: str | None) -> bool:
    """Whether a scalar function is a schema's. One without a schema may well be built in."""
    key = names.key(name)
    schema, _, last = key.rpartition(".")
    if not schema or key.startswith("@") or built_ins.IN_A_SYSTEM_SCHEMA.search(key):
        return False
    if dialect in ("bigquery", "", None) and built_ins.BIGQUERY_FUNCTION.match(key):
        return False
    if dialect in ("tsql", "fabric", "oracle", "", None) and _METHOD.match(last):
        return False
    is_listed = last.upper() in Parser.FUNCTIONS or functions.normal(last) in functions.TRANSFORMS
    if is_listed and (dialect == "duckdb" or schema in ("public", "extensions")):
        return False  # a column's method, or an extension's function
    return not _MAKES_A_VALUE.search(functions.normal(last))
