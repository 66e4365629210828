"""MySQL's general log, which has rows for a client's other commands among those with SQL."""

import re

_CONNECTED_TO = re.compile(r" on ([^\s`]+)(?: using |$)")


def is_general_log(headers: frozenset[str]) -> bool:
    return {"command_type", "argument"} <= headers


def statement(command: str, argument: str) -> str:
    """The SQL that does what a row's command does, if any."""
    match command.lower():
        case "init db":
            return f"use `{argument}`"
        case "connect" | "change user":
            found = _CONNECTED_TO.search(argument)
            return f"use `{found[1]}`" if found else ""
        case "field list" | "binlog dump" | "binlog dump gtid":
            return ""
    return argument
