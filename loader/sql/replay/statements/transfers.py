"""Statements that move data between tables and files."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.kinds import READS_SOME_FILES, Reason

from ....locations import file_ref
from ... import tables_in
from ...parse.words import (
    Statement,
    Unreadable,
    Word,
    Words,
    after,
    at,
    find,
    items,
    setting,
    skip,
    spelled,
    starts,
    until,
    value,
    walk,
)
from ..actions import (
    Action,
    CloneContainer,
    Import,
    Location,
    Placing,
    Select,
    Share,
    Untraced,
    Write,
)
from . import opaque, queries

_STAGE = re.compile(r'@((?:"[^"]*"|[^\s/(),;"])+)')
_VARIABLE = re.compile(r"(?<![\w'])@\w+")
_SELF_DESCRIBING = {"PARQUET", "AVRO", "ORC", "JSON", "DELTA", "ICEBERG", "MATCH_BY_COLUMN_NAME"}
_IN_PARTS = {"APPEND", "FILE_SIZE_BYTES", "PARTITION_BY", "PER_THREAD_OUTPUT"}
_BEFORE_A_PATH = {"LOCATION", "PATH", "EXTERNAL_LOCATION", "FILENAME"}
_CLIENT = {"STDOUT", "STDIN", "PSTDOUT", "PSTDIN"}


def location(text: str) -> Location:
    """A path or URL without its login and its query string, either of which can be a secret."""
    if stage := _STAGE.match(text):
        return Location(
            stage[1], is_stage=True, path=text[stage.end() :].split(" ")[0].rstrip(",;)")
        )
    return Location(file_ref(text).asset)


def _place(statement: Statement, words: Words, table: str) -> Location:
    first = at(words, 0)
    if first.key in _CLIENT or first.key == "PROGRAM":  # a command line can hold a password
        table = names.label(table).replace(".", "/")
        return location(f"{'program' if first.key == 'PROGRAM' else 'client'}://{table}")
    if not words:
        raise Unreadable("it names no file")
    return location(value(first) if first.kind == "string" else statement.text(words).split()[0])


def _is_place(word: Word) -> bool:
    return word.kind == "string" or word.text.startswith("@")


def _export(statement: Statement, source: Words, to: Words) -> Select:
    """`source` is a query in brackets, or a table with or without a column list."""
    if at(source, 0).kind == "group":
        query = queries.parse(statement.text(source[0].inner), statement.dialect)
        table = next(iter(tables_in(query)), "")
    else:
        table, rest = statement.name(source)
        query = queries.computing(
            statement.text(at(rest, 0).inner) or "*", table, statement.dialect
        )
    is_prefix = statement.dialect == "snowflake" or any(one.key in _IN_PARTS for one in walk(to))
    return Select(query, _place(statement, to, table)._replace(is_prefix=is_prefix))


def copy(statement: Statement) -> Iterator[Action]:
    words = skip(statement.words, "\\", "COPY", "INTO")
    direction = find(words, ("FROM", "TO"))
    subject, other = words[:direction], words[direction + 1 :]
    if starts(words, "FROM", "DATABASE"):  # DuckDB
        yield CloneContainer(statement.name(after(words, "TO"))[0], statement.name(words[2:])[0])
    elif starts(subject, "FILES", "INTO"):  # Snowflake, from one stage to another
        if not _is_place(at(other, 0)):
            raise Unreadable("a query chooses the files that it copies")
        origin = queries.everything_in(f"@{_place(statement, other, '').name}")
        yield Select(origin, _place(statement, subject[2:], ""))
    elif at(words, direction).key == "TO":
        yield _export(statement, subject, other)
    elif _is_place(at(subject, 0)):
        yield _export(statement, other, subject)
    elif at(other, 0).key not in _CLIENT:
        table, listed = statement.name(subject)
        files = after(other[0].inner, "FROM") if at(other, 0).kind == "group" else other
        columns = statement.names_in(at(listed, 0))
        found = Import(table, _place(statement, files, table), columns, names_columns(words))
        if files is not other:
            selected = items(until(skip(other[0].inner, "SELECT", "DISTINCT"), "FROM"))
            found = found._replace(by_name=True, selected=tuple(map(statement.text, selected)))
        yield found
        if at(other, 0).key == "PROGRAM":
            yield Untraced(Reason.NO_COLUMN_LINEAGE, READS_SOME_FILES, targets=(table,))


def names_columns(options: Words) -> bool:
    """Whether the options say that files are matched to a table by their columns' names."""
    return any(value(word).upper() in _SELF_DESCRIBING for word in walk(options) if not word.inner)


def homes(statement: Statement, options: Words) -> list[Location]:
    """Where a table's DDL says that its files are."""
    stage = skip(after(options, "LOCATION"), "=")
    if at(stage, 0).text.startswith("@"):
        return [location(statement.text(stage).split()[0])]
    flat = [word for word in walk(options) if word.key != "="]
    named = [word for key, word in pairwise(flat) if key.key in _BEFORE_A_PATH]
    words = (*named, *at(after(flat, "LOCATION"), 0).inner, *_uris(flat))  # Oracle lists them
    return [_under_its_root(value(word), options) for word in words if word.kind == "string"]


def _uris(options: Words) -> Words:
    return list(takewhile(lambda word: word.kind != "name", after(options, "URIS")))


def _under_its_root(path: str, options: Words) -> Location:
    """SQL Server's paths may be in a data source, and Oracle's are in a directory."""
    flat = list(walk(options))
    root = after(flat, "DATA_SOURCE", "=") or after(flat, "DEFAULT", "DIRECTORY")
    return location(f"{volume(value(root[0]))}/{path}" if root and "://" not in path else path)


def volume(name: str) -> str:
    """The address of a folder that SQL knows by a name."""
    return f"volume://{names.label(name)}"


def unload(statement: Statement) -> Iterator[Action]:
    """Redshift quotes the query, and Athena does not."""
    inner = at(statement.words, 1).inner
    sql = value(inner[0]) if at(inner, 0).kind == "string" else statement.text(inner)
    to = _place(statement, after(statement.words, "TO"), "")
    yield Select(queries.parse(sql, statement.dialect), to._replace(is_prefix=True))


def export_data(statement: Statement) -> Iterator[Action]:
    """BigQuery's EXPORT DATA, Hive's EXPORT TABLE and DuckDB's EXPORT DATABASE."""
    words = statement.words
    path = next((value(word) for word in words if word.kind == "string"), "")
    if starts(words, "EXPORT", "TABLE") and path:
        yield Select(queries.everything_in(statement.name(words[2:])[0]), location(path))
    elif starts(words, "EXPORT", "DATABASE") and path:
        yield Share("", location(path))
    elif selected := after(words, "AS"):
        query = queries.parse(statement.text(selected), statement.dialect)
        yield Select(query, location(setting(words, "URI")))
    else:
        raise Unreadable("it is a kind of EXPORT that is not known")


def called_exports(query: exp.Expr, dialect: str) -> Iterator[Action]:
    """RDS's `aws_s3.query_export_to_s3`. Its query is read only if it is a literal."""
    for call in query.find_all(exp.Anonymous):
        if call.name.lower() == "query_export_to_s3" and call.expressions:
            sql, *rest = call.expressions
            steps = [text.name for one in rest for text in one.find_all(exp.Literal)][:2]
            if sql.is_string:
                try:
                    exported = queries.parse(sql.name, dialect)
                except Unreadable as error:
                    yield opaque.naming(sql.name, f"its query is not understood: {error}")
                else:
                    yield Select(exported, location(f"s3://{'/'.join(steps)}"))


def load(statement: Statement) -> Iterator[Action]:
    """LOAD DATA in Hive, MySQL and BigQuery, and BULK INSERT."""
    words = statement.words
    if starts(words, "LOAD", "DATA") or starts(words, "BULK", "INSERT"):
        named = words[find(words, ("INTO", "OVERWRITE", "INSERT")) :]
        table, rest = statement.name(skip(named, "INTO", "OVERWRITE", "INSERT", "TEMP", "TABLE"))
        listed = _uris(at(after(words, "FILES"), 0).inner)
        paths = [value(word) for word in listed or words if word.kind == "string"]
        if listed and not paths:
            yield Untraced(Reason.NO_COLUMN_LINEAGE, READS_SOME_FILES, targets=(table,))
        for path in paths if listed else paths[:1] or [""]:
            found = Import(table, _under_its_root(path, words))
            if after(words, "INFILE"):
                yield from _mysql_load(statement, found, rest)
            else:
                yield found._replace(by_name=names_columns(words))


def _mysql_load(statement: Statement, load: Import, options: Words) -> Iterator[Action]:
    """A field that is read into a variable lands in the first column that is SET from it."""
    sets = (n for n, word in enumerate(options) if word.key == "SET")
    start = next((n for n in sets if at(options, n - 1).key != "CHARACTER"), len(options))
    settings = [
        (statement.text(item[:1]), statement.text(item[2:])) for item in items(options[start + 1 :])
    ]
    holders = {name: to for to, formula in settings[::-1] for name in _VARIABLE.findall(formula)}
    listed = () if at(options, start - 2).key == "PARTITION" else at(options, start - 1).inner
    fields = (holders.get(text, text) for text in map(statement.text, items(listed)))
    yield load._replace(
        columns=tuple("" if one[0] == "@" else spelled(one, statement.dialect) for one in fields)
    )
    for column, formula in settings:
        computed = _VARIABLE.sub(lambda name: holders[name[0]], formula)
        query = queries.computing(f"{computed} AS {column}", load.table, statement.dialect)
        yield Write(load.table, query, Placing.BY_NAME)


def exchange(statement: Statement, table: str, other: Words, *, both: bool) -> Iterator[Action]:
    """A partition, or all of a table's rows, handed from `table` to the one `other` names."""
    name, _ = statement.name(other)
    yield Write(name, queries.everything_in(table))
    if both:
        yield Write(table, queries.everything_in(name))
