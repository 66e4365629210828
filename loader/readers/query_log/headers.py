"""What a query log's headers mean, and which vendor's they are."""

import re

from . import mysql

_HEADERS = {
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
ERRORS = (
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
_OF_A_DESTINATION = re.compile(
    r"(?:\w+_)?(?:dest(?:ination)?|target)_(?:table_)?"
    r"(?P<part>project|database|dataset|schema|table)(?:_id|_name)?"
)
_BIGQUERY_PARTS = {"database": "project", "schema": "dataset"}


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
    if usual := next((title for title in _HEADERS["sql"] if title in headers), ""):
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
    others = headers - {
        *titles_in(headers, "").values(),
        *ERRORS,
        *destination_parts(headers).values(),
    }
    return sorted(title for title in others if not title.startswith(_OF_A_JOB))


def titles_in(headers: frozenset[str], vendor: str) -> dict[str, str]:
    """The header that has each meaning."""
    title_of = {
        meaning: next((title for title in titles if title in headers), "")
        for meaning, titles in _HEADERS.items()
    }
    title_of["sql"], title_of["piece"] = sql_header(headers), _piece_header(headers)
    catalogs = [title for title in _HEADERS["database"] if "catalog" in title and title in headers]
    databases = [title for title in _HEADERS["database"] if title in headers - {*catalogs}]
    if catalogs and databases and not title_of["schema"]:  # as in Athena
        title_of["database"], title_of["schema"] = catalogs[0], databases[0]
    for meaning, pattern in () if vendor else _OTHER_HEADERS.items():
        others = sorted(filter(pattern.search, headers - {*title_of.values(), *ERRORS}))
        title_of[meaning] = title_of[meaning] or next(iter(others), "")
    return title_of


def destination_parts(headers: frozenset[str]) -> dict[str, str]:
    """The header of each part of the destination's name, however an export spells them."""
    found = filter(None, map(_OF_A_DESTINATION.fullmatch, sorted(headers - {"destination_table"})))
    return {f"{_BIGQUERY_PARTS.get(one['part'], one['part'])}_id": one[0] for one in found}
