"""The rows of a query log: what each ran, where, and how it went."""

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
from .headers import ERRORS, destination_parts, ignored, titles_in

_FAILED = re.compile(r"fail|incident|error|exception|cancel|abort|false", re.IGNORECASE)
_REFUSED = re.compile(r"(?i)syntax|compil|denied|privilege|not authori|n.t exist|unknown column")
_ABOUT_ERRORS = re.compile(
    r"(?:^|_)(?:err|fail|exception|rc$|(?:ret\w*?|exit|sql)_?(?:code|state))"
)
_TELLS_OF_FAILURE = re.compile(r"(?i)\b(?:denied|fail(?:ed|ure)|error|cancell?ed|aborted|killed)\b")
_A_SINK = re.compile(
    r"(?:^|_)(?:sink|dest|destination|target|export|output|delivery|recipients?|webhook|topic"
    r"|table|view|model|schedule|cron)(?:_?(?:name|path|location|ur[il]|file|to|system|table))?$"
)
"""A header of a job's settings, which tells that a SELECT's result is kept."""
_AN_OWNER = re.compile(r"schema|owner|database|catalog|dataset|(?:^|_)db(?:$|_)")
_A_START = re.compile(r"(?:QueryStart|[\w:]+[_ ]?[sS]tart(?:ing|ed))$")
_NO = re.compile(r"(?i)0|f|false|no?")
_NOTHING = re.compile(r"(?i)0*(?:\.0)?|null|none|nan|n/?a|-|\\N|f|false")
_MOVES_ROWS = re.compile(r"(?i)insert|merge|update|copy|unload|export|extract|as_select|replace")
"""In the type of a statement or a job."""
_A_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}")
_CACHE = re.compile(r"\._(?:script\w+\.|[0-9a-f]{40}\.|\w+\.anon)")
_PLAIN = re.compile(r"[\w$-]+")
_WENT_WELL = re.compile(r"(?i)succe|done|finish|complet|executed|commit|idle|(?:ok|true|1|0*|s)$")
"""Any other status leaves it open whether the statement did its work."""
_TABLE_PARTS = ("project_id", "dataset_id", "table_id")
_ONE_RESULT = re.compile(r"(?:(?<=/)\d{4}/\d\d/\d\d/)?(?:(?<=[^/]/)[^/]+\.\w+)?$")
"""Athena puts each result in a file of its own, within a folder for the day."""
_NO_PART = re.compile(r"(?i)(?:project|dataset|table)(?:s|_?id)|row|null|none|nan|-")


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
    owners: tuple[str, ...] = ()
    """Fields that are not read, and may say whose table a bare name means."""
    has_sink: bool = False
    """A field that is not read says that its result goes somewhere."""


def queries_in(sheet: Sheet, vendor: str, skipped: Counter[str]) -> Iterator[LoggedQuery]:
    rows: Iterable[dict[str, str]] = sheet.rows()
    headers = sheet.headers
    unread: list[str] = []
    if postgres.is_server_log(headers):
        rows, headers = postgres.statements(rows), headers | {"query_text", "status"}
    elif not vendor:
        unread = ignored(headers)
    title_of = titles_in(headers, vendor)
    errors = [title for title in ERRORS if title in sheet.headers]
    flattened = destination_parts(sheet.headers)
    owners = list(filter(_AN_OWNER.search, unread))
    sinks = list(filter(_A_SINK.search, unread))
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
                _destination(row, flattened or _unnested(row, cell["sql"])),
                int(cell["rows"]) if cell["rows"].isdecimal() and len(cell["rows"]) < 19 else None,
                failed,
                not _WENT_WELL.match(cell["status"]) or _is_in_doubt(row, cell["event"], unread),
                end or parse_time(cell["end"]) or UNDATED,
                () if cell["sql"] else _referenced(row),
                cell["server"],
                failed and any(_REFUSED.search(row.get(title, "")) for title in errors),
                _results_folder(cell["saved_to"], row),
                cell["piece"] not in ("", "0"),
                tuple(row[title] for title in owners),
                any(_names_a_sink(row[title], cell["sql"]) for title in sinks),
            )


def _names_a_sink(cell: str, sql: str) -> bool:
    """A table that the SQL names too is only what an audit saw it read."""
    if _NOTHING.fullmatch(cell) or cell.isdecimal():
        return False
    return cell.rpartition(".")[2].lower() not in sql.lower()


def _is_in_doubt(row: Mapping[str, str], event: str, unread: Iterable[str]) -> bool:
    """It logs only a start or a preparation, or a field that is not read hints at a fault."""
    if _A_START.match(event) or row.get("command_type", "").lower() == "prepare":
        return True
    return any(_hints_at_a_fault(title, row[title]) for title in unread if row[title])


def _hints_at_a_fault(title: str, cell: str) -> bool:
    if _ABOUT_ERRORS.search(title):
        return _is_error(cell)
    return bool(_TELLS_OF_FAILURE.search(cell) or _A_START.match(cell))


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
    return any(_record(cell).values()) if cell.startswith("{") else not _NOTHING.fullmatch(cell)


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


def _destination(row: Mapping[str, str], flattened: Mapping[str, str]) -> str:
    """The table in which BigQuery was asked to save a result, unless it is a cache of its own."""
    table = _nested(row, "destination_table") or _nested(row, "extra_info").get("destination_table")
    flat = {part: row[title] for part, title in flattened.items()}
    text = row.get("destination_table") or flat.get("table_id", "")
    flat = {"project_id": row.get("project_id", ""), "table_id": text} | flat
    if "." not in text and text and flat.get("dataset_id") and not flat["project_id"]:
        text = f"{flat['dataset_id']}.{text}"
    name = _table_name(table) or _table_name(flat) or _spelled_out(text)
    return "" if _CACHE.search(f".{name}") else name.replace(":", ".").partition("$")[0]


def _unnested(row: Mapping[str, str], sql: str) -> dict[str, str]:
    """The headers of `destination_table.*`, unless the row's table is one that the SQL names."""
    if not row.get("dataset_id") or row.get("table_id", "").lower() in sql.lower():
        return {}
    project = {"project_id": "project_id_1"} if "project_id_1" in row else {}
    return {"dataset_id": "dataset_id", "table_id": "table_id"} | project


def _spelled_out(table: str) -> str:
    """From any way to write one: `p:d.t`, `projects/p/datasets/d/tables/t`, or a record as text."""
    found = () if _NOTHING.fullmatch(table) else _PLAIN.findall(table)
    words = (word for word in found if not _NO_PART.fullmatch(word))
    return ".".join(list(words)[-len(_TABLE_PARTS) :])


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
