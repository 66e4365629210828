"""Copies that an engine makes by itself, once DDL has declared them."""

from collections.abc import Iterator
from dataclasses import replace

from sqlglot import exp

from dyetrace.model import names

from ...parse.words import (
    Statement,
    Unreadable,
    Words,
    after,
    at,
    find,
    items,
    setting,
    skip,
    spelled,
    split_last,
    starts,
    until,
    value,
    walk,
)
from ..actions import (
    Action,
    CloneContainer,
    Create,
    Like,
    Location,
    Pin,
    Placing,
    Select,
    Share,
    Write,
)
from . import queries, transfers

_MOVES_PARTITIONS = {
    "swap_partitions_between_tables": True,
    "move_partitions_to_table": False,
    "copy_partitions_to_table": False,
    "copy_table": False,
}
"""Vertica's functions, and whether rows go both ways."""


_BEFORE_AN_ORIGINAL = ("CLONE", "TEMPLATE", "SNAPSHOT OF", "COPY OF", "REPLICA OF")
_EMPTY_TEMPLATES = {"TEMPLATE0", "TEMPLATE1", "DEFAULT"}


def copied(source: str, target: str) -> Write:
    return Write(target, queries.everything_in(source), Placing.EVOLVING)


def mirrored(source: str, target: str) -> Write:
    return replace(copied(source, target), stands=True)


def history(table: str, options: Words) -> Iterator[Action]:
    """SQL Server keeps a temporal table's old rows in another, which it makes if need be.

    Oracle's flashback archive and MariaDB keep them under the table's own name.
    """
    flat = list(walk(options))
    is_archived = starts(after(options, "FLASHBACK"), "ARCHIVE")
    is_versioned = any(word.key == "VERSIONING" for word in options)
    if is_versioned or (is_archived and not after(options, "NO", "FLASHBACK")):
        yield Pin(table, outlasts_all=True)
    if not starts(after(flat, "SYSTEM_VERSIONING", "="), "ON"):
        return
    other = _companion(table, flat, "HISTORY_TABLE", "MSSQL_TemporalHistoryFor_{}")
    yield Create(other, "history table", like=(Like(table, has_formulas=False),), if_missing=True)
    yield mirrored(table, other)


def ledger_view(table: str, options: Words) -> Iterator[Action]:
    """SQL Server shows every version of a ledger table's rows in a view that it makes."""
    flat = list(walk(options))
    if starts(after(flat, "LEDGER", "="), "ON"):
        view = _companion(table, flat, "LEDGER_VIEW", "{}_Ledger")
        yield Create(view, "view", query=queries.everything_in(table))


def _companion(table: str, options: Words, option: str, pattern: str) -> str:
    """What an option names, or else the name that SQL Server makes from the table's."""
    if named := at(after(options, option, "="), 0).text:
        return spelled(named, "tsql")
    return _named_after(table, pattern)


def _named_after(table: str, pattern: str) -> str:
    holder, last = split_last(table)
    return f"{holder}.{names.quote(pattern.format(names.label(last)))}".lstrip(".")


def view_log(statement: Statement) -> Iterator[Action]:
    """Oracle's materialized view log keeps the listed columns of each changed row."""
    table, rest = statement.name(after(statement.words, "ON"))
    listed = next((word.inner for word in after(rest, "WITH") if word.inner), ())
    if columns := statement.text(listed) if listed else "":
        query = queries.parse(f"SELECT {columns} FROM {table}", statement.dialect)
        yield Write(_named_after(table, "MLOG$_{}"), query, Placing.EVOLVING, stands=True)


def container(statement: Statement, name: str, options: Words) -> Iterator[Action]:
    """A new schema or database that starts as a copy of another, or shows another server's."""
    for keys in _BEFORE_AN_ORIGINAL:
        original = skip(after(options, *keys.split()), "=")
        if original and original[0].key not in _EMPTY_TEMPLATES:
            quoted = value(original[0]) if original[0].kind == "string" else ""
            other = quoted or statement.name(original)[0]
            other = split_last(other)[1] if "OF" in keys else other
            yield CloneContainer(
                name, other, is_database=bool(after(statement.words[:5], "DATABASE"))
            )
            return
    arguments = items(at(skip(after(options, "ENGINE"), "="), 1).inner)
    if starts(statement.words[1:], "PLUGGABLE") and (original := after(options, "FROM")):
        yield CloneContainer(name, statement.name(original)[0])
    elif len(arguments) > 1:  # ClickHouse's engines take a host, and then a database
        yield CloneContainer(name, value(arguments[1][0]), is_remote=True)
    elif remote := setting(options, "SCHEMA") or setting(options, "DATABASE"):
        yield CloneContainer(name, remote, is_remote=True)


def imported(statement: Statement) -> Iterator[Action]:
    """Postgres's IMPORT FOREIGN SCHEMA."""
    if not starts(statement.words, "IMPORT", "FOREIGN", "SCHEMA"):
        raise Unreadable("what it imports is not known")
    remote, rest = statement.name(statement.words[3:])
    local = statement.name(after(rest, "INTO"))[0]
    if listed := after(rest, "LIMIT", "TO"):
        for table in statement.names_in(listed[0]) if names.key(local) != names.key(remote) else ():
            yield mirrored(f"{remote}.{table}", f"{local}.{table}")
            yield Create(f"{remote}.{table}", if_missing=True, shown_by=f"{local}.{table}")
    else:
        yield CloneContainer(local, remote, is_remote=True)


def vacuumed(statement: Statement) -> Iterator[Action]:
    """SQLite's VACUUM INTO writes the whole database to a file."""
    if into := after(statement.words, "INTO"):
        yield Share("", transfers.location(value(into[0])))


def moved_partitions(query: exp.Expr) -> Iterator[Action]:
    for call in query.find_all(exp.Anonymous):
        both = _MOVES_PARTITIONS.get(call.name.lower())
        named = [one.name for one in call.expressions if one.is_string]
        if both is not None and len(named) > 1:
            yield copied(named[0], named[-1])
            yield from [copied(named[-1], named[0])] if both else []


def partition_copies(statement: Statement, table: str, clause: Words) -> Iterator[Write]:
    """A clause of ALTER TABLE in which a part of its rows becomes a table, or a table a part."""
    verb, rest = clause[0].key, clause[2:]
    is_postgres = statement.dialect == "postgres"
    parts: list[Words] = []
    if starts(clause, "CONVERT", "TABLE"):
        yield copied(statement.name(rest)[0], table)
    elif starts(clause, "NO", "INHERIT"):
        parent, _ = statement.name(rest)
        yield copied(parent, table)
    elif starts(clause, "CONVERT", "PARTITION"):
        parts = [after(rest, "TO", "TABLE")]
    elif starts(clause, "DETACH", "PARTITION") and statement.dialect != "clickhouse":
        parts = [skip(after(rest, "INTO"), "TABLE") or rest]
    elif verb == "MERGE" and is_postgres:
        parts = [after(rest, "INTO")]
    elif verb == "SPLIT" and is_postgres:
        parts = [skip(item, "PARTITION") for item in items(at(after(rest, "INTO"), 0).inner)]
    for part in (one for one in parts if at(one, 0).kind == "name"):
        yield copied(table, statement.name(part)[0])


def publication(statement: Statement) -> Iterator[Action]:
    """Postgres sends a publication's tables to whoever subscribes."""
    name, rest = statement.name(after(statement.words, "PUBLICATION"))
    place = Location(f"publication://{names.label(name)}")
    if at(rest, 0).key not in ("FOR", "ADD", "SET") or at(rest, 1).kind == "group":
        return
    is_schema = False
    for item in items(until(rest[1:], "WITH")):
        is_schema = item[0].key == "TABLES" or (is_schema and item[0].key != "TABLE")
        if starts(item, "ALL", "TABLES"):
            yield Share("", place)
        elif is_schema:
            yield Share(statement.name(item[-1:])[0], place)
        else:
            table, listed = statement.name(skip(item, "TABLE", "ONLY"))
            columns = statement.text(at(listed, 0).inner) or "*"
            yield Select(queries.computing(columns, table, statement.dialect), place)


def replicated(statement: Statement) -> Iterator[Action]:
    """Snowflake's replication and failover groups copy whole databases to other accounts."""
    words = statement.words
    named = after(words[:8], "REPLICATION", "GROUP") or after(words[:8], "FAILOVER", "GROUP")
    if not named:
        return
    rest = words[len(words[:8]) - len(named) :]
    name, rest = statement.name(after(rest, "EXISTS") if starts(rest, "IF") else rest)
    added = until(after(rest, "ADD"), "TO") if after(rest, "TO", "ALLOWED_DATABASES") else ()
    for item in items(added or after(rest, "ALLOWED_DATABASES", "=")):
        if item:
            yield Share(statement.name(item)[0], Location(f"share://{names.label(name)}"))
        if len(item) != 1:  # the next option starts
            return


def shared(statement: Statement) -> Iterator[Action]:
    """`GRANT SELECT ON t TO SHARE s`, and `ALTER SHARE s ADD TABLE t`."""
    words = statement.words
    if starts(words, "GRANT", "DATABASE", "ROLE") and (share := after(words, "TO", "SHARE")):
        database = split_last(statement.name(words[3:])[0])[0]  # it may read anything there
        yield Share(database, Location(f"share://{names.label(statement.name(share)[0])}"))
        return
    if starts(words, "GRANT"):
        share = after(words, "TO", "SHARE") if after(words, "SELECT") else ()
        what = until(after(words, "ON"), "TO")
    else:
        share, what = words[2:], after(words, "ADD")
    if not share or not what:
        return
    place = Location(f"share://{names.label(statement.name(share)[0])}")
    if (position := find(what, ("SCHEMA",))) < len(what):
        is_all = starts(what, "ALL") or starts(words, "ALTER", "SHARE")
        yield from [Share(statement.name(what[position + 1 :])[0], place)] if is_all else []
        return
    for item in items(
        skip(what, "TABLE", "VIEW", "EXTERNAL", "DYNAMIC", "ICEBERG", "MATERIALIZED")
    ):
        yield Select(queries.everything_in(statement.name(item)[0]), place)
