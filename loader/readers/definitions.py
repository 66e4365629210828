"""A catalog's list of views, tables, routines or tasks, with the SQL that defines each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import pyarrow.compute as pc

from dyetrace.model.facts import Break
from dyetrace.model.kinds import Reason

from ..context import Context
from ..files.sheet import Sheet
from ..registry import Stage
from ..wording import count
from . import tables
from .tables import layouts
from .tables.fields import is_absent
from .tables.prose import A_QUERY, is_sql

STAGE = Stage.LOGS

_ONLY_SQL = re.compile(
    r"(?:\w*view|routine|procedure|function|event)_(?:definition|(?:original_)?text|sql|ddl)"
    r"|ddl|create_(?:table_query|statement)|action_statement"
)
_MAYBE_SQL = ("definition", "query", "text", "sql")
_OF_A_LOG = {"query_text", "statement_text", "query_id", "job_id"}
_OF_A_CATALOG = ({"created_on", "name", "schema_name"}, {"object_id", "definition"})
"""Snowflake's SHOW commands, and SQL Server's modules."""
_OF_STREAMS = {"name", "database_name", "schema_name", "table_name", "stale"}
_OBJECT = r"(?:(?:table|view|routine|procedure|function|trigger|event|object)_)?"
_VIEW_NAME = re.compile(r"(?:m|mat|materialized_)?view_?name")
_NAME = re.compile(rf"{_OBJECT}name|asset")
_SCHEMA = re.compile(rf"{_OBJECT}schema_?(?:name)?")
_DATABASE = re.compile(rf"{_OBJECT}(?:catalog|database)(?:_name)?")
_TYPE = re.compile(r"(?:table_|asset_|object_)?type")
_SYSTEM_SCHEMAS = {"information_schema", "mysql", "performance_schema", "pg_catalog", "sys"}
_CUT_AT = {4000, 32_767}
"""The most that SQL Server's information schema and a cell in Excel hold."""
_ITS_FIRST_NAME = re.compile(
    r"(?is)\A(create\s+(?:\w+\s+){0,4}?view\s+(?:if\s+not\s+exists\s+)?)"
    r'(?:"[^"]*"|`[^`]*`|\[[^\]]*\]|[\w$.])+'
)
"""A view that is renamed keeps the text of its CREATE."""


class _Definition(NamedTuple):
    place: str
    database: str
    schema: str
    name: str
    sql: str
    """Empty if the user who exported it may not see it."""
    table: str
    """The one that a trigger is on."""


def claims(sheet: Sheet) -> bool:
    if sheet.headers >= _OF_STREAMS:
        return True
    layout, title = layouts.layout_of(sheet.headers), _sql_header(sheet.headers)
    if not title or layout not in (None, layouts.ASSETS):
        return False
    if _may_be_prose(sheet, title):
        return bool(len(sheet) and pc.any(is_sql(sheet.table[title])).as_py())
    return True


def read(sheet: Sheet, context: Context) -> None:
    from ..sql.parse import dialects
    from ..sql.replay import read_statements

    sheet = _with_sql_of_streams(sheet) if sheet.headers >= _OF_STREAMS else sheet
    title = _sql_header(sheet.headers)
    rest = sheet.with_columns({one: sheet.table[one] for one in sorted(sheet.headers - {title})})
    if tables.claims(rest):
        tables.read(rest, context)
    found = list(_definitions(sheet, title))
    dialect, platform = dialects.named(context.dialect)
    signs = dialects.signs("" if dialect else ";\n".join(one.sql for one in found[:500]))
    dialect = dialect or dialects.likeliest(signs, signs)
    materialized = _first(_VIEW_NAME, sheet.headers).startswith("m")
    for one in context.track(found, "Tracing definitions"):
        context.facts.add(*_if_incomplete(one))
        if not one.sql:
            continue
        statement = _statement(one, dialect, materialized=materialized)
        read_statements(
            statement,
            context,
            dialect=dialect,
            platform=platform,
            database=one.database,
            schema=one.schema,
            job=one.name,
            place=one.place,
            reruns=not _ITS_FIRST_NAME.match(statement),
        )
    context.understood.append(f"{sheet.place}: SQL ({dialect}), {count(len(found), 'definition')}")


def _if_incomplete(one: _Definition) -> Iterator[Break]:
    """What is missing may read any table."""
    if not one.sql:
        yield Break("", "", "", Reason.OPAQUE_CODE, f"{one.place}: its SQL is hidden")
    elif {len(one.sql), len(one.sql) + 1} & _CUT_AT:  # a cell loses a space at its end
        yield Break("", "", "", Reason.UNPARSED, f"{one.place}: its SQL is cut short")


def _with_sql_of_streams(sheet: Sheet) -> Sheet:
    """Snowflake's SHOW STREAMS gives only the table that each is on."""
    cells = {header: sheet.table[header] for header in ("name", "database_name", "schema_name")}
    words = "CREATE STREAM", cells["name"], "ON TABLE", sheet.table["table_name"]
    return sheet.with_columns(cells | {"ddl": pc.binary_join_element_wise(*words, " ")})


def _sql_header(headers: frozenset[str]) -> str:
    """Empty if there is none. A vague one counts only beside a catalog's others."""
    if headers & _OF_A_LOG:
        return ""
    view = _first(_VIEW_NAME, headers)
    if (plain := _first(_ONLY_SQL, headers)) and (view or _first(_NAME, headers)):
        return plain
    if view or any(marks <= headers for marks in _OF_A_CATALOG):
        return next((title for title in _MAYBE_SQL if title in headers), "")
    return "definition" if "definition" in headers and layouts.layout_of(headers) else ""


def _first(pattern: re.Pattern[str], headers: frozenset[str]) -> str:
    return min(filter(pattern.fullmatch, headers), default="")


def _may_be_prose(sheet: Sheet, title: str) -> bool:
    """As a glossary's `definition` is."""
    return title in _MAYBE_SQL and layouts.layout_of(sheet.headers) is not None


def _definitions(sheet: Sheet, title: str) -> Iterator[_Definition]:
    """Oracle calls a view's schema its owner, and ClickHouse its database."""
    view, headers = _first(_VIEW_NAME, sheet.headers), sheet.headers
    of_name, of_type = view or _first(_NAME, headers), _first(_TYPE, headers)
    of_database, of_schema = _first(_DATABASE, headers), _first(_SCHEMA, headers)
    if not of_schema:
        of_database, of_schema = "", of_database or ("owner" if view else "")
    if _may_be_prose(sheet, title):
        sheet = sheet.without(pc.invert(is_sql(sheet.table[title])))
    for index, row in enumerate(sheet.rows()):
        database, schema, name = (row.get(one, "") for one in (of_database, of_schema, of_name))
        sql = "" if is_absent(row[title]) else row[title]
        is_a_table = not sql and "view" not in row.get(of_type, "view").lower()
        if not is_a_table and schema.lower() not in _SYSTEM_SCHEMAS:
            place = f"{sheet.place}, {name}" if name else sheet.where(index)
            yield _Definition(place, database, schema, name, sql, row.get("event_object_table", ""))


def _statement(one: _Definition, dialect: str, *, materialized: bool) -> str:
    """Most catalogs give only a view's query, or a trigger's body."""
    from sqlglot import exp

    def spelled(name: str) -> str:
        parts = (one.database, one.schema, name) if one.schema else name.split(".")
        return ".".join(exp.to_identifier(part).sql(dialect) for part in parts if part)

    if not one.name:
        return one.sql
    if one.table:
        return f"CREATE TRIGGER t BEFORE UPDATE ON {spelled(one.table)} FOR EACH ROW {one.sql}"
    if not A_QUERY.match(one.sql):
        return _ITS_FIRST_NAME.sub(lambda found: found[1] + spelled(one.name), one.sql)
    kind = "MATERIALIZED VIEW" if materialized else "VIEW"
    return f"CREATE {kind} {spelled(one.name)} AS\n{one.sql}"
