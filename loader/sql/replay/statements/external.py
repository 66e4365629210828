"""Tables whose rows are in files, in another table or in another system."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dyetrace.model import names
from dyetrace.model.kinds import Reason

from ... import streams
from ...parse.words import (
    Statement,
    Words,
    after,
    at,
    items,
    setting,
    skip,
    split_last,
    starts,
    value,
    walk,
)
from ..actions import (
    Action,
    Create,
    DefineStage,
    House,
    Import,
    Mount,
    Pin,
    Placing,
    Select,
    Untraced,
    Write,
)
from . import queries, transfers
from .engines import copied, mirrored

_OVER_A_TABLE = {"DISTRIBUTED": 1, "BUFFER": 0, "MYSQL": 1, "POSTGRESQL": 1}
"""ClickHouse's engines that pass rows to and from a table, and which argument is its database."""
_BEFORE_AN_ENGINE = {"BY", "CONNECTOR", "ENGINE", "FROM", "USING"}
_ENDS_IN_A_NAME = re.compile(r"(?:^|/)([\w$]+(?:[./:][\w$]+){1,2})$")
_NAME_A_TABLE = ("CONTENT", "DBTABLE", "SOURCE_TABLE", "TABLE", "TABLE_NAME")
"""Options whose value is a table's name, even without a schema. The first is of SQLite's FTS."""
_OVER_MANY_TABLES = {"MERGE", "MRG_MYISAM", "JDBC", "ODBC", "MONGODB", "MATERIALIZEDPOSTGRESQL"}
_KEEPS_ITS_ROWS = re.compile(
    r"\w*MERGETREE|\w*LOG|MEMORY|NULL|SET|JOIN|INNODB|MYISAM|ARIA|HEAP|BLACKHOLE|OLAP|ROCKSDB"
    r"|DELTA|ICEBERG|HUDI|HIVE|PARQUET|ORC|AVRO|CSV|JSON|TEXT|ARCHIVE|NDB\w*|COLUMNAR|INDEX|TEMPLATE"
)
"""The engines and formats whose rows end with their table. Any other may pass them on."""


def storage(
    statement: Statement,
    table: str,
    options: Words,
    modifiers: set[str],
    type_: str,
    *,
    is_filled: bool,
) -> Iterator[Action]:
    """What joins a new table to that place. If the place is not known, the table stands for it."""
    remote = list(_remote_table(statement, table, options))
    if not (remote or is_filled):
        yield from _named_in_options(statement, table, options)
    remote = remote or list(_written_through(table, options))
    yield from remote
    yield from (copied(table, one.table) for one in remote if is_filled and isinstance(one, Create))
    yield from _managed_home(table, options)
    yield from () if is_filled else over_a_stream(options, table)
    by_name = transfers.names_columns(options) or statement.dialect == "databricks"
    places = transfers.homes(statement, options)
    for place in places:
        if is_filled:
            yield Select(queries.everything_in(table), place)
        else:
            yield Import(table, place, by_name=by_name, is_home=True)
        if type_ == "temporary" and not (is_filled or place.is_stage):  # its files outlive it
            yield Create(names.quote(place.name), if_missing=True, shown_by=table)
    if not (places or remote) and _is_kept_elsewhere(options, modifiers, statement.dialect):
        yield Pin(table)


def moved(statement: Statement, table: str, options: Words) -> Iterator[Action]:
    """For the options that an ALTER sets. What the others are is not known here."""
    schema, name = setting(options, "SCHEMA_NAME", "DBNAME"), setting(options, "TABLE_NAME")
    if name:
        yield from _showing(table, f"{schema}.{name}".lstrip("."))
    elif schema:
        detail = "it now shows a table of another schema"
        yield Untraced(Reason.OPAQUE_CODE, detail, targets=(table,), reads_anything=True)
    elif places := transfers.homes(statement, options):
        yield from (Import(table, place, by_name=True, is_home=True) for place in places)
    else:
        yield from _named_in_options(statement, table, options)


def over_a_stream(options: Words, *tables: str) -> Iterator[Action]:
    """A table that shows a topic's messages or, with no table, a schema that shows them all."""
    flat = [word for word in walk(_after_columns(options)) if word.key != "=" and not word.inner]
    pairs = [(value(key), value(word)) for key, word in pairwise(flat)]
    engines = (text for key, text in pairs if key.upper() in _BEFORE_AN_ENGINE)
    if not any(map(streams.ENGINES.fullmatch, engines)):
        return
    for detail in streams.described(dict(pairs)):
        yield Untraced(Reason.NO_COLUMN_LINEAGE, detail, targets=tables, reads_anything=not tables)


def stage(name: str, options: Words) -> Iterator[Action]:
    if url := setting(options, "URL"):
        yield DefineStage(name, transfers.location(url).name)


def volume(statement: Statement) -> Iterator[Action]:
    """A name for a folder: an external volume or data source, or Oracle's directory."""
    words, opening = statement.words, statement.words[:7]
    if after(opening, "EXTERNAL", "VOLUME"):
        name, options = statement.name(skip(after(words, "VOLUME"), "IF", "NOT", "EXISTS"))
    elif after(opening, "EXTERNAL", "DATA", "SOURCE"):
        name, options = statement.name(after(words, "SOURCE"))
    elif after(opening, "DIRECTORY"):
        name, options = statement.name(skip(after(words, "DIRECTORY"), "IF", "NOT", "EXISTS"))
    else:
        return
    in_catalog = f"/Volumes/{names.label(name).replace('.', '/')}"  # as Databricks shows one
    address = in_catalog if "." in name else transfers.volume(name)
    for key, url in pairwise(word for word in walk(options) if word.key != "="):
        if key.key in ("AS", "LOCATION", "STORAGE_BASE_URL") and url.kind == "string":
            yield Mount(address, value(url))


def schema_home(name: str, options: Words) -> Iterator[Action]:
    if address := setting(options, "LOCATION"):
        yield House(name, address, container=True)


def _managed_home(table: str, options: Words) -> Iterator[Action]:
    """An Iceberg table of BigQuery or Snowflake is the engine's own, but others can read it."""
    if address := setting(options, "STORAGE_URI"):
        yield House(table, address)
    elif held_in := setting(options, "EXTERNAL_VOLUME"):
        yield House(table, f"{transfers.volume(held_in)}/{setting(options, 'BASE_LOCATION')}")


def _showing(table: str, other: str) -> Iterator[Action]:
    if names.key(other) != names.key(table):
        yield mirrored(other, table)
        yield Create(other, if_missing=True, shown_by=table)


def _remote_table(statement: Statement, table: str, options: Words) -> Iterator[Action]:
    """A table whose rows are really another's: a foreign table, a dictionary or the like."""
    engine = skip(after(options, "ENGINE"), "=")
    source = list(walk(at(after(options, "SOURCE"), 0).inner))
    if after(options, "SERVER") and not setting(options, "FILENAME", "PROGRAM"):
        holder = setting(options, "SCHEMA_NAME", "DBNAME", "SCHEMA") or split_last(table)[0]
        steps = [holder, setting(options, "TABLE_NAME", "TABLE") or split_last(table)[1]]
    elif query := setting(source, "QUERY"):
        yield Write(table, queries.parse(query, statement.dialect), Placing.EVOLVING, stands=True)
        return
    elif source:
        steps = [setting(source, "DB"), setting(source, "TABLE")]
    elif (first := _OVER_A_TABLE.get(at(engine, 0).key)) is not None:
        given = items(at(engine, 1).inner)[first : first + 2]
        steps = [value(item[0]) if len(item) == 1 else split_last(table)[0] for item in given]
    else:
        return
    if steps and steps[-1]:
        yield from _showing(table, ".".join(filter(None, steps)))


def _written_through(table: str, options: Words) -> Iterator[Action]:
    """Spark's JDBC tables and MySQL's federated ones pass rows on, and may then be dropped."""
    address = _ENDS_IN_A_NAME.search(setting(options, "CONNECTION"))
    other = setting(options, "DBTABLE") or (".".join(address[1].split("/")[-2:]) if address else "")
    if other.replace(".", "_").isidentifier() and names.key(other) != names.key(table):
        yield Create(other, if_missing=True, shown_by=table)


def _is_kept_elsewhere(options: Words, modifiers: set[str], dialect: str) -> bool:
    """Whether the DDL says in any way that the table's rows are in files or another system."""
    if "VIEW" in modifiers:
        return False
    texts = {text.lower() for text in _texts(options)}
    engine = at(skip(after(options, "ENGINE") or after(options, "USING"), "="), 0)
    is_external = "EXTERNAL" in modifiers and dialect not in ("bigquery", "snowflake")
    return (
        is_external
        or bool(after(options, "ORGANIZATION", "EXTERNAL") or after(options, "STORED", "BY"))
        or (engine.kind == "name" and not _KEEPS_ITS_ROWS.fullmatch(engine.text.upper()))
        or any("://" in text or text in ("connector", "connector.type") for text in texts)
        or (dialect == "athena" and "iceberg" not in texts)
    )


def _named_in_options(statement: Statement, table: str, options: Words) -> Iterator[Action]:
    """Whatever an option is called, a known table in its value may be where the rows are."""
    detail = "its options name another table, whose rows it may show"
    if at(skip(after(options, "ENGINE"), "="), 0).key in _OVER_MANY_TABLES:
        yield Untraced(Reason.OPAQUE_CODE, "its engine reads other tables", (), (table,), (), True)
    texts = [re.sub(r'["`\[\]]', "", text) for text in _texts(options)]
    pairs = map(".".join, pairwise(text for text in texts if text.isidentifier()))
    found = filter(None, map(_ENDS_IN_A_NAME.search, (*texts, *pairs)))
    flat = list(walk(_after_columns(options)))
    bare = (value(at(after(flat, key, "="), 0)) for key in _NAME_A_TABLE)
    if possible := (*(re.sub("[/:]", ".", match[1]) for match in found), *filter(None, bare)):
        yield Untraced(Reason.OPAQUE_CODE, detail, (), (table,), possible, if_known=True)


def _after_columns(options: Words) -> Words:
    return options[1:] if starts(options, "(") else options


def _texts(options: Words) -> list[str]:
    """The strings in a table's settings, but for its description."""
    settings = _after_columns(options)
    said = setting(settings, "COMMENT", "DESCRIPTION")
    return [value(one) for one in walk(settings) if one.kind == "string" and value(one) != said]
