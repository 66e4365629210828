"""Statements that change what a bare name means for the rest of a session."""

import re
from collections.abc import Iterator

from ...parse.split import CONNECT
from ...parse.words import Statement, Words, after, at, items, starts, value
from ..actions import Action, Attach, EndTemporaries, SetSearchPath
from .ddl import search_path, subject

_DATABASE_FILE = re.compile(r"(?i)(\w+)\.(?:d?db|duckdb|sqlite3?)$")
_RESETS = (("RESET", "SEARCH_PATH"), ("RESET", "ALL"), ("DISCARD", "ALL"), (CONNECT,))


def changes(words: Words) -> Iterator[Action]:
    verb = words[0].key
    if verb in ("COMMIT", "ROLLBACK", "ABORT") and not after(words, "TO"):
        yield SetSearchPath(ends_local=True)
        yield EndTemporaries("COMMIT" if verb == "COMMIT" else "ROLLBACK")
    elif verb == "DISCARD" and at(words, 1).key in ("ALL", "TEMP", "TEMPORARY"):
        yield EndTemporaries("DISCARD")
    elif verb == "ATTACH":
        yield from _attached(words)
    if any(starts(words, *opening) for opening in _RESETS):
        yield SetSearchPath(words[1].text if verb == CONNECT and words[1:] else None)
    elif starts(words, "SET", "@@DATASET_PROJECT_ID"):
        yield SetSearchPath(value(words[-1]))
    elif verb == "SET" and (path := _path_set(words)):
        yield search_path(path)._replace(is_local=starts(words, "SET", "LOCAL"))
    elif len(words) == 3 and words[1].key.removeprefix("PG_CATALOG.") == "SET_CONFIG":
        yield from _set_config(items(words[2].inner))


def implied_use(statement: Statement, *, is_guessed: bool) -> Statement | None:
    """Snowflake moves the session into a schema or a database that it has just made."""
    if statement.dialect != "snowflake" or not starts(statement.words, "CREATE"):
        return None
    kind, modifiers, rest = subject(statement.words)
    is_snowflake = not is_guessed or "REPLACE" in modifiers
    if kind in ("DATABASE", "SCHEMA") and is_snowflake and "IF" not in modifiers:
        return statement.restated(f"USE {kind} {statement.name(rest)[0]}")
    return None


def _attached(words: Words) -> Iterator[Attach]:
    file = next((value(word) for word in words if word.kind == "string"), "")
    if found := _DATABASE_FILE.search(file):
        yield Attach(at(after(words, "AS"), 0).text or found[1], file)


def _path_set(words: Words) -> Words:
    in_bigquery = after(words, "@@DATASET_ID")
    return after(words, "SEARCH_PATH") or after(words, "SET", "SCHEMA") or in_bigquery


def _set_config(arguments: list[Words]) -> Iterator[SetSearchPath]:
    given = [value(item[0]).lower() for item in arguments if len(item) == 1]
    if len(given) == 3 and given[0] == "search_path" and arguments[1][0].kind == "string":
        yield search_path(arguments[1])._replace(is_local=given[2] == "true")
