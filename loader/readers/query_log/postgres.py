"""Postgres' own log, as CSV or JSON, in which a statement is a part of a `message`."""

import csv
import json
import re
from collections.abc import Iterable

_STATEMENT = re.compile(
    r"""(?x) (?: [^:]+ : \s \S+ \s ms \s+ )? (?! (?:parse|bind) \s )
      (?: (?:statement | execute \s [^:]*) : \s
        | [^:]{1,60} : \s+ (?= (?i:alter|call|copy|create|insert|merge|select|update|with) \s ) )"""
)
"""What stands before the SQL. A server may log in another language."""
_EXPLAINED = re.compile(
    r"""(?sx) duration: [^\n]* plan: \s*
      (?: Query\ Text: \s (?P<text> .*? ) (?= \nQuery\ Parameters: | \n [^\n]* \ \ \(cost= | \Z )
        | \{ \s* "Query\ Text": \s* (?P<json> " (?: \\u[\da-f]{4} | \\["\\/bfnrt] | [^"\\] )*+ " )
      )"""
)
"""auto_explain's message, in which the plan follows the SQL."""
_AUDITED = "AUDIT: "
_AUDITED_STATEMENT = 7
"""Its place among pgAudit's fields."""
_FAILURES = ("ERROR", "FATAL", "PANIC")


def is_server_log(headers: frozenset[str]) -> bool:
    return {"message", "error_severity"} <= headers


def statements(rows: Iterable[dict[str, str]]) -> list[dict[str, str]]:
    """Each row with a `query_text` and a `status`.

    A statement is logged before it runs, so only a later row of its session says that it failed.
    """
    found = []
    latest: dict[str, dict[str, str]] = {}
    for given in rows:
        row = given | {"query_text": _statement(given.get("message", "")), "status": ""}
        session = row.get("session_id", "")
        if row.get("error_severity") in _FAILURES:
            failed = row.get("query") or row.get("statement", "")
            if failed and failed.strip() == latest.get(session, {}).get("query_text"):
                latest.pop(session)["status"] = "failed"
            else:
                row |= {"query_text": failed, "status": "failed"}
        elif row["query_text"]:
            latest[session] = row
        found.append(row)
    return found


def _statement(message: str) -> str:
    if found := _EXPLAINED.match(message):
        return str(found["text"] or json.loads(found["json"] or '""', strict=False)).strip()
    if not message.startswith(_AUDITED):
        return message[found.end() :].strip() if (found := _STATEMENT.match(message)) else ""
    fields = next(csv.reader(message.splitlines(keepends=True)))
    return "".join(fields[_AUDITED_STATEMENT:][:1]).strip()
