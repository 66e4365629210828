"""The rows of a query log, under the headers that each vendor gives them."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any, NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import UNDATED

from ...files.sheet import Sheet, header
from ...files.times import parse_time
from ...sql.replay.actions import SearchPath
from . import mysql, postgres

HEADERS = {
    "sql": (
        *("query_text", "statement_text", "querytxt", "sql_fulltext", "sql_text", "query", "sql"),
        *("statement", "query_sql_text", "text_data", "query_sample_text", "digest_text"),
    ),
    "at": (
        *("start_time", "query_start_time", "starttime", "creation_time", "timestamp", "at"),
        *("event_time", "executed_at", "started_at", "created_at", "time", "log_time", "end_time"),
        "last_active_time",
    ),
    "user": ("user_name", "user_email", "executed_by", "user", "username", "usename", "principal"),
    "session": (
        "session_id",
        "session_info_session_id",
        "session",
        "connection_id",
        "pid",
        "thread_id",
    ),
    "database": (
        *("database_name", "default_db", "default_database", "catalog", "database", "project_id"),
        *("dbname", "db_name", "datname", "current_database", "catalog_name", "current_catalog"),
    ),
    "schema": (
        "schema_name",
        "default_schema",
        "default_dataset",
        "schema",
        "current_schema",
        "parsing_schema_name",
        "db",
    ),
    "server": ("account_name", "account_locator", "server_name", "instance_name", "workspace_id"),
    "status": ("execution_status", "status", "state"),
    "event": ("type",),
    "success": ("success", "succeeded", "is_success"),
    "end": ("end_time", "endtime", "query_end_time", "finished_at", "completed_at"),
    "type": ("statement_type", "query_type", "job_type"),
    "rows": ("rows_produced", "produced_rows", "rows"),
    "saved_to": ("output_location", "result_configuration_output_location"),
}
_ERRORS = (
    *("error_result", "error_result_reason", "error_code", "error_message", "error_number"),
    *("error", "errors", "aborted", "exception", "exception_code", "return_code", "returncode"),
    "dry_run",
)
_OF_A_JOB = (
    *("command_type", "destination_table", "extra_info", "job_type", "parent_job_id"),
    *("referenced_tables", "result_configuration", "session_info"),
)
_OTHER_HEADERS = {
    "at": re.compile(r"(?:^|_)(?:timestamp|datetime|(?:start|begin|event|exec\w*)_(?:time|date))"),
    "user": re.compile(r"^(?:db_?user|login|server_principal|nt_user)_?name$"),
    "status": re.compile(r"(?:^|_)(?:status|result|outcome|state)$"),
    "server": re.compile(r"^(?:db_)?(?:server|instance|host|cluster|region|env\w*)_?(?:id|name)?$"),
    "saved_to": re.compile(r"(?:output|result)s?_?(?:s3_)?(?:location|path|ur[il]|file)$"),
}
"""For a log that has none of the usual ones."""
VENDORS = {
    "snowflake": (
        "Snowflake QUERY_HISTORY",
        "query_text",
        {"warehouse_name", "role_name", "query_tag", "query_parameterized_hash", "warehouse_size"},
    ),
    "bigquery": ("BigQuery JOBS", "query", {"job_type", "total_bytes_processed", "user_email"}),
    "databricks": ("Databricks query history", "statement_text", {"executed_by", "statement_id"}),
}
_FAILED = re.compile(r"fail|incident|error|exception|cancel|abort|false", re.IGNORECASE)
_REFUSED = re.compile(r"(?i)syntax|compil|denied|privilege|not authori|n.t exist|unknown column")
_ABOUT_ERRORS = re.compile(
    r"(?:^|_)(?:err|fail|exception|rc$|(?:ret\w*?|exit|sql)_?(?:code|state))"
)
_TELLS_OF_FAILURE = re.compile(r"(?i)\b(?:denied|fail(?:ed|ure)|error|cancell?ed|aborted|killed)\b")
_A_START = re.compile(r"(?:QueryStart|[\w:]+[_ ]?[sS]tart(?:ing|ed))$")
_NO = re.compile(r"(?i)0|f|false|no?")
_NO_ERROR = re.compile(r"(?i)0*(?:\.0)?|null|none|nan|n/?a|-|\\N|f|false")
_MOVES_ROWS = re.compile(r"(?i)insert|merge|update|copy|unload|export|extract|as_select|replace")
"""In the type of a statement or a job."""
_A_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")
_CACHE = re.compile(r"\._(?:script\w+\.|[0-9a-f]{40}\.|\w+\.anon)")
_PLAIN = re.compile(r"[\w$-]+")
_WENT_WELL = re.compile(r"(?i)succe|done|finish|complet|executed|commit|idle|(?:ok|true|1|0*|s)$")
"""Any other status leaves it open whether the statement did its work."""
_TABLE_PARTS = ("project_id", "dataset_id", "table_id")
_OF_A_DESTINATION = re.compile(
    r"(?:\w+_)?(?:dest(?:ination)?|target)_(?:table_)?(?P<part>project|dataset|table)(?:_id|_name)?"
)
_ONE_RESULT = re.compile(r"(?:(?<=/)\d{4}/\d\d/\d\d/)?(?:(?<=[^/]/)[^/]+\.\w+)?$")
"""Athena puts each result in a file of its own, within a folder for the day."""
_DOTTED = re.compile(r"[\w-]+(?:[.:][\w$-]+)+")


class LoggedQuery(NamedTuple):
    at: datetime
    position: int
    sql: str
    user: str
    session: str
    search_path: SearchPath
    destination: str
    rows: int | None
    failed: bool
    is_unfinished: bool
    end: datetime
    referenced: tuple[str, ...]
    """The tables that a job without SQL is said to read."""
    server: str = ""
    is_refused: bool = False
    """Its error says that it never started."""
    saved_to: str = ""
    """The folder in which the engine keeps its result."""
    continues: bool = False
    """Its text is the rest of another row's."""


def vendor_of(headers: frozenset[str]) -> str:
    if {"query_text", "query_id", "database_name", "schema_name"} <= headers:
        return "snowflake"
    found = (
        name for name, (_, text, marks) in VENDORS.items() if text in headers and headers & marks
    )
    vendor = next(found, "")
    return "" if vendor == "bigquery" and not headers & {"job_id", "creation_time"} else vendor


def sql_header(headers: frozenset[str]) -> str:
    """Empty if there is none. A vague one counts only beside its engine's others."""
    if "text" in headers and _piece_header(headers):  # Redshift's, whose `query` is an id
        return "text"
    if usual := next((title for title in HEADERS["sql"] if title in headers), ""):
        return usual
    if "command" in headers and headers & {"request_id", "distributed_statement_id"}:
        return "command"  # Synapse's or Fabric's
    return "argument" if mysql.is_general_log(headers) else ""


def _piece_header(headers: frozenset[str]) -> str:
    """What numbers the rows of one statement, in Redshift's and Oracle's tables of its text."""
    if "sequence" in headers and headers & {"xid", "query_id"}:
        return "sequence"
    return "piece" if {"piece", "sql_text"} <= headers else ""


def ignored(headers: frozenset[str]) -> list[str]:
    """The headers that are not read, in a log of no known vendor."""
    others = headers - {*_titles(headers, "").values(), *_ERRORS, *_flattened(headers).values()}
    return sorted(title for title in others if not title.startswith(_OF_A_JOB))


def _titles(headers: frozenset[str], vendor: str) -> dict[str, str]:
    """The header that has each meaning."""
    title_of = {
        meaning: next((title for title in titles if title in headers), "")
        for meaning, titles in HEADERS.items()
    }
    title_of["sql"], title_of["piece"] = sql_header(headers), _piece_header(headers)
    catalogs = [title for title in HEADERS["database"] if "catalog" in title and title in headers]
    databases = [title for title in HEADERS["database"] if title in headers - {*catalogs}]
    if catalogs and databases and not title_of["schema"]:  # as in Athena
        title_of["database"], title_of["schema"] = catalogs[0], databases[0]
    for meaning, pattern in () if vendor else _OTHER_HEADERS.items():
        others = sorted(filter(pattern.search, headers - {*title_of.values(), *_ERRORS}))
        title_of[meaning] = title_of[meaning] or next(iter(others), "")
    return title_of


def queries_in(sheet: Sheet, vendor: str, skipped: Counter[str]) -> Iterator[LoggedQuery]:
    rows: Iterable[dict[str, str]] = sheet.rows()
    headers = sheet.headers
    unread = [] if vendor or postgres.is_server_log(headers) else ignored(headers)
    if postgres.is_server_log(headers):
        rows, headers = postgres.statements(rows), headers | {"query_text", "status"}
    title_of = _titles(headers, vendor)
    errors = [title for title in _ERRORS if title in sheet.headers]
    flattened = _flattened(sheet.headers)
    for position, row in enumerate(rows):
        cell = {meaning: row.get(title, "") for meaning, title in title_of.items()}
        cell["sql"] = mysql.statement(row.get("command_type", ""), cell["sql"])
        failed = bool(_FAILED.search(cell["status"] + cell["event"])) or any(
            _is_error(row.get(t, "")) for t in errors
        )
        failed |= bool(_NO.fullmatch(cell["success"]))  # as a status, 0 means that all went well
        if cell["sql"] or failed or _MOVES_ROWS.search(cell["type"] or row.get("job_type", "")):
            at = parse_time(cell["at"])
            end = at + timedelta(days=1) if at and _A_DATE.fullmatch(cell["at"]) else None
            skipped["untimed"] += bool(cell["at"] and not at and not failed)
            session = cell["session"] or _nested(row, "session_info").get("session_id")
            yield LoggedQuery(
                at or UNDATED,
                position,
                cell["sql"] if "\n" in cell["sql"] else _with_line_breaks(cell["sql"]),
                cell["user"],
                str(session or row.get("parent_job_id") or cell["user"]),
                _scope(cell["database"], cell["schema"], vendor),
                _destination(row, flattened),
                int(cell["rows"]) if cell["rows"].isdecimal() and len(cell["rows"]) < 19 else None,
                failed,
                not _WENT_WELL.match(cell["status"]) or _is_in_doubt(row, cell["event"], unread),
                end or parse_time(cell["end"]) or UNDATED,
                () if cell["sql"] else _referenced(row),
                cell["server"],
                failed and any(_REFUSED.search(row.get(title, "")) for title in errors),
                _results_folder(cell["saved_to"], row),
                cell["piece"] not in ("", "0"),
            )


def _is_in_doubt(row: Mapping[str, str], event: str, unread: Iterable[str]) -> bool:
    """It logs only a start or a preparation, or a field that is not read hints at a fault."""
    if _A_START.match(event) or row.get("command_type", "").lower() == "prepare":
        return True
    return any(
        _is_error(cell)
        if _ABOUT_ERRORS.search(title)
        else _TELLS_OF_FAILURE.search(cell) or _A_START.match(cell)
        for title in unread
        if (cell := row[title])
    )


def _with_line_breaks(sql: str) -> str:
    """Redshift spells them out. A text that was cut keeps its length."""
    return sql.replace("\\r", "  ").replace("\\n", " \n")


def in_order(queries: list[LoggedQuery]) -> list[LoggedQuery]:
    """In a log that has the newest first, so have the rows of one moment."""
    is_reversed = bool(queries) and queries[0].at > queries[-1].at != UNDATED
    is_reversed = is_reversed and all(one.at >= other.at for one, other in pairwise(queries))
    return queries[::-1] if is_reversed else sorted(queries)


def _is_error(cell: str) -> bool:
    """BigQuery exports the absence of an error as a record of nulls."""
    return any(_record(cell).values()) if cell.startswith("{") else not _NO_ERROR.fullmatch(cell)


def _record(text: str) -> dict[str, Any]:
    try:
        found = json.loads(text) if text.startswith("{") else {}
    except (ValueError, RecursionError):
        return {}
    return dict(found)


def _nested(row: Mapping[str, str], title: str) -> dict[str, Any]:
    return _record(row.get(title, ""))


def _scope(database: str, schema: str, vendor: str) -> SearchPath:
    if dataset := _record(schema):
        database, schema = (
            str(dataset.get("project_id") or database),
            str(dataset.get("dataset_id") or ""),
        )

    def spelling(name: str) -> str:
        is_exact = vendor == "snowflake" and name not in (name.upper(), name.lower())
        return names.quote(name) if name and (is_exact or not _PLAIN.fullmatch(name)) else name

    return SearchPath(spelling(database), () if schema in ("", "_SESSION") else (spelling(schema),))


def _flattened(headers: frozenset[str]) -> dict[str, str]:
    """The header of each part of the destination's name, however an export spells them."""
    found = filter(None, map(_OF_A_DESTINATION.fullmatch, sorted(headers - {"destination_table"})))
    return {f"{one['part']}_id": one[0] for one in found}


def _destination(row: Mapping[str, str], flattened: Mapping[str, str]) -> str:
    """The table in which BigQuery was asked to save a result, unless it is a cache of its own."""
    table = _nested(row, "destination_table") or _nested(row, "extra_info").get("destination_table")
    flat = {part: row[title] for part, title in flattened.items()}
    text = row.get("destination_table") or flat.get("table_id", "")
    flat = {"project_id": row.get("project_id", ""), "table_id": text} | flat
    name = _table_name(table) or _table_name(flat) or (text if _DOTTED.fullmatch(text) else "")
    return "" if _CACHE.search(name) else name.replace(":", ".").partition("$")[0]


def _results_folder(path: str, row: Mapping[str, str]) -> str:
    settings = {header(key): one for key, one in _nested(row, "result_configuration").items()}
    path = path or str(settings.get("output_location") or "")
    return _ONE_RESULT.sub("", path) if "://" in path or path.startswith("/") else ""


def _referenced(row: Mapping[str, str]) -> tuple[str, ...]:
    tables = _record(f'{{"all": {row.get("referenced_tables")}}}').get("all")
    return tuple(filter(None, map(_table_name, tables))) if isinstance(tables, list) else ()


def _table_name(table: object) -> str:
    """BigQuery's views say `table_id`, and its API `tableId`."""
    given = {header(key): step for key, step in table.items()} if isinstance(table, dict) else {}
    steps = [str(given.get(part) or "") for part in _TABLE_PARTS]
    return ".".join(steps) if all(steps) else ""
