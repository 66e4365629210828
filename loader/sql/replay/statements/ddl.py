"""CREATE, DROP, TRUNCATE, COMMENT and USE."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.kinds import Reason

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
    split_last,
    starts,
    value,
    walk,
)
from ..actions import (
    Action,
    ColumnDefinition,
    Create,
    Describe,
    Drop,
    Like,
    Pin,
    Placing,
    Refresh,
    Select,
    SetSearchPath,
    SetTag,
    TimeTravel,
    Truncate,
    Undrop,
    Write,
)
from . import columns, engines, external, opaque, queries, tags, transfers

_PARTITIONS_COME_LAST = {"AVRO", "CSV", "HIVE", "JSON", "ORC", "PARQUET"}
"""Spark moves the partition columns of such a table behind the others."""
RELATIONS = frozenset({"TABLE", "VIEW", "STREAM", "SYNONYM", "MODEL", "DICTIONARY"})
_KINDS = RELATIONS | tags.CONTAINERS | {"STAGE", "PIPE"}
_OTHER_KINDS = {"INDEX", "POLICY", "PUBLICATION", "TYPE", "RULE", "ROLE", "USER", "SHARE", "TAG"}
_OTHER_KINDS |= {"SEQUENCE", "EXTENSION", "PRIVILEGES", "FUNCTION", "SEMANTIC"}
_OTHER_KINDS |= {"AS", "FOR", "ON", "("}
_HOLD_NO_ROWS = {"INDEX", "POLICY", "PUBLICATION", "TYPE", "DOMAIN", "SEQUENCE", "STATISTICS"}
_HOLD_NO_ROWS |= {"AUDIT", "ROLE", "USER", "SHARE", "TAG"}
_TEMPORARY = {"TEMP", "TEMPORARY", "VOLATILE", "CACHE"}
_TABLE_TYPES = {
    "DYNAMIC": "dynamic table",
    "ICEBERG": "iceberg table",
    "STREAMING": "streaming table",
    "LIVE": "materialized view",
}
_QUERY_STARTS = ("SELECT", "WITH", "VALUES", "FROM", "TABLE", "PIVOT", "UNPIVOT")
_AFTER_THE_QUERY = {"NO", "DATA", "READ", "CHECK", "LOCAL", "CASCADED"}
_AS_IN_AN_OPTION = {"STORED", "DEFINED", "VERSION", "TIMESTAMP", "SYSTEM_TIME", "EXECUTE"}
_DROP_ONLY_EMPTY_SCHEMAS = {"bigquery", "databricks", "postgres", "redshift", "spark", "tsql"}
_SCHEDULE = re.compile(r"\b(?:AUTO REFRESH YES|ON COMMIT|NEXT|SCHEDULE|TRIGGER ON|REFRESH EVERY)\b")
_USE_NAMES_A_DATABASE = {"snowflake", "tsql"}


def subject(words: Words) -> tuple[str, set[str], Words]:
    """The kind of object that DDL is about, the words before it, and those from its name on."""
    index = find(words[:14], _KINDS | _OTHER_KINDS)
    if at(words, index).key not in _KINDS:
        return "", set(), ()
    rest = words[index + 1 :]
    if starts(rest, "IF"):
        rest = after(rest, "EXISTS")
    modifiers = {word.key for word in words[: len(words) - len(rest)]}
    return words[index].key, modifiers, skip(rest, "ONLY")


def create(statement: Statement) -> Iterator[Action]:
    kind, modifiers, words = subject(statement.words)
    if starts(statement.words, "CREATE", "FLOW"):
        yield from _flow(statement._replace(words=after(statement.words, "AS")))
        return
    if starts(statement.words, "CREATE", "MATERIALIZED", "VIEW", "LOG", "ON"):
        yield from engines.view_log(statement)
        return
    if starts(statement.words, "CREATE", "PUBLICATION"):
        yield from engines.publication(statement)
    if not kind:
        yield from external.volume(statement)
        yield from engines.replicated(statement)
        if is_query(after(statement.words, "AS")) and not after(statement.words[:5], "TYPE"):
            raise Unreadable("it creates a kind of object that is not known")
        if after(statement.words[:5], "TYPE"):
            yield from subqueries(statement, statement.words)
        yield from policy_lookups(statement)
        if _HOLD_NO_ROWS.isdisjoint(word.key for word in statement.words[:7]):
            named = " ".join(word.text for word in walk(statement.words) if word.kind == "name")
            yield opaque.naming(named, "an object of a kind that is not known is made from it")
        return
    name, rest = statement.name(words)
    if kind in RELATIONS:
        yield from _create_relation(statement, name, _type(kind, modifiers), modifiers, rest)
    elif kind == "STAGE":
        yield from external.stage(name, rest)
    elif kind == "PIPE":
        yield from transfers.copy(statement._replace(words=after(rest, "AS")))
    elif kind in tags.CONTAINERS:
        if modifiers.isdisjoint(("IF", "ALTER")):
            yield tags.ended(kind, name, statement.dialect)
        yield from engines.container(statement, name, rest)
        yield from external.schema_home(name, rest)
        yield from external.over_a_stream(rest)
        yield from tags.declared(rest, tags.place_of(kind, name, statement.dialect))


def _flow(statement: Statement) -> Iterator[Action]:
    """What keeps a streaming table of a Databricks pipeline filled."""
    if not starts(statement.words, "INSERT"):
        yield from apply_changes(statement)
        return
    table, rest = statement.name(after(statement.words, "INTO"))
    query = _query(statement, skip(rest, "BY", "NAME", "ONCE"))
    queries.unqualify(query, "live")
    yield Write(table, query, Placing.EVOLVING, stands=True)


def apply_changes(statement: Statement) -> Iterator[Action]:
    """APPLY CHANGES INTO, and AUTO CDC INTO."""
    table, rest = statement.name(after(statement.words, "INTO"))
    listed = after(rest, "COLUMNS")
    columns = statement.text(listed[: find(listed, ("STORED", "TRACK"))]) or "*"
    source = statement.text(rest[: find(rest, ("KEYS",))])
    query = queries.parse(f"SELECT {columns} {source}", statement.dialect)
    queries.unqualify(query, "live")
    yield Write(re.sub(r"(?i)^live\.(?=[^.]+$)", "", table), query, Placing.EVOLVING, stands=True)


def _type(kind: str, modifiers: set[str]) -> str:
    # A global temporary table is defined once for every session, as a permanent one is.
    # That of a Databricks pipeline is only kept from the catalog.
    is_piped = kind == "TABLE" and modifiers & {"LIVE", "STREAMING"}
    if modifiers & _TEMPORARY and "GLOBAL" not in modifiers and not is_piped:
        return "temporary"
    if kind == "MODEL":
        return "ml model"
    if kind in ("TABLE", "DICTIONARY"):
        return next((type_ for word, type_ in _TABLE_TYPES.items() if word in modifiers), "table")
    return "materialized view" if "MATERIALIZED" in modifiers else "view"


def _create_relation(
    statement: Statement, table: str, type_: str, modifiers: set[str], words: Words
) -> Iterator[Action]:
    options, body = _split_at_query(words)
    copies = statement.dialect == "clickhouse" and at(body, 0).kind == "name" and not is_query(body)
    if copies:  # `CREATE TABLE a AS b` takes only the columns
        options, body = [*options, body[0]._replace(key="LIKE"), *body], ()
    if after(options, "ON", "PREBUILT"):  # Oracle keeps the table when the view is dropped
        type_ = "table"
    defined = columns.ColumnList(table)
    defined.read(statement, _column_list(options))
    partitions = at(after(options, "PARTITIONED", "BY"), 0).inner
    if not body and all(at(item, 1).kind == "name" for item in items(partitions, types=True)):
        defined.read(statement, partitions)
    elif not body and at(after(options, "USING"), 0).key in _PARTITIONS_COME_LAST:
        ranks = {names.key(item[0].text): n for n, item in enumerate(items(partitions))}
        defined.fields.sort(key=lambda one: ranks.get(names.key(one.name), -1))
    original = _original(options, modifiers)
    query = _query(statement, body) if body else None
    if query and modifiers & {"LIVE", "REFRESH", "STREAMING"}:
        queries.unqualify(query, "live")
    if original:
        query = queries.everything_in(statement.name(original)[0])
    if like := after(options, "LIKE"):
        defined.like.append(columns.like(statement, like))
    parents = statement.names_in(at(after(options, "INHERITS"), 0))
    if parent := after(options, "PARTITION", "OF"):
        parents = (statement.name(parent)[0],)
    if "VIEW" in modifiers and not query and not after(options, "USING"):
        raise Unreadable("the view has no query")
    if not query and not parents and after(options, "FROM"):
        raise Unreadable("its query does not start with SELECT")
    kept = list(
        external.storage(statement, table, options, modifiers, type_, is_filled=bool(query))
    )
    if type_ == "temporary" and any(isinstance(action, Pin) for action in kept):
        type_ = "external table"
    yield Create(
        table,
        type_,
        tuple(defined.fields),
        query,
        like=(*map(Like, parents), *defined.like),
        is_clone=bool(original) and type_ == "table",
        is_empty=type_ == "table" and starts(body[-3:], "WITH", "NO", "DATA"),
        keeps_some_rows=bool(partitions or after(options, "STORED", "BY")),
        freezes_rows=bool(after(options, "IMMUTABLE", "WHERE")),
        keeps_tags=statement.dialect == "snowflake" and bool(original or like),
        if_missing="IF" in modifiers or (type_ == "table" and "ALTER" in modifiers),
        replaces=bool(modifiers & {"REPLACE", "ALTER"}),
        is_stream="STREAM" in modifiers,
        ends_at_commit=starts(after(options, "ON", "COMMIT"), "DROP"),
    )
    yield Describe(table, setting(options, "COMMENT", "DESCRIPTION"), tuple(defined.keys))
    yield from defined.others
    yield from tags.declared(options, SetTag(table, "", ""))
    for name in parents:
        yield from inherited(name, table)
    if type_ == "materialized view" and _is_scheduled(options):
        yield Refresh(table)
    yield from engines.history(table, options)
    yield from engines.ledger_view(table, options)
    if query and "MATERIALIZED" in modifiers and (stored := after(options, "TO")):  # ClickHouse
        yield engines.mirrored(table, statement.name(stored)[0])
    yield from kept


def _is_scheduled(options: Words) -> bool:
    """Whether a materialized view is refreshed without being told to."""
    return bool(_SCHEDULE.search(" ".join(word.key for word in options)))


def _column_list(options: Words) -> Words:
    """Snowflake's GET_DDL puts the clustering key before the columns."""
    if starts(options, "CLUSTER", "BY"):
        options = options[find(options, ("(",)) + 1 :]
    return at(skip(options, "COPY", "GRANTS"), 0).inner


def inherited(parent: str, child: str) -> Iterator[Action]:
    """A parent shows its children's rows. What is written to it may land in a child."""
    yield Write(parent, queries.everything_in(child), Placing.BY_NAME, stands=True)
    yield Write(child, queries.everything_in(parent), Placing.BY_NAME, stands=True)


def _original(options: Words, modifiers: set[str]) -> Words:
    """The table of which the new object is a clone, a stream or another name."""
    if "STREAM" in modifiers:
        return skip(after(options, "ON"), "TABLE", "VIEW", "DYNAMIC", "EXTERNAL", "EVENT")
    if "SYNONYM" in modifiers:
        return after(options, "FOR")
    copied = after(options, "CLONE") or after(options, "COPY")
    return () if at(copied, 0).key in ("GRANTS", "TAGS") else copied


def is_query(words: Words) -> bool:
    while starts(words, "("):
        words = words[0].inner
    return at(words, 0).key in _QUERY_STARTS


def subqueries(statement: Statement, words: Words) -> Iterator[Select]:
    """For a statement that keeps their results where they are not followed."""
    for group in (word.inner for word in words if word.inner):
        if is_query(group) and not starts(group, "("):
            yield Select(_query(statement, group), unclaimed=Reason.OPAQUE_CODE)
        else:
            yield from subqueries(statement, group)


def policy_lookups(statement: Statement) -> Iterator[Select]:
    """A masking policy can show another table's values, in every column that it is set on."""
    if after(statement.words[:6], "MASKING", "POLICY"):
        words = statement.words
        # The body's `->` is two words.
        shown = [word for before, word in pairwise(words) if before.key in (">", "THEN", "ELSE")]
        yield from subqueries(statement, shown)


def _split_at_query(words: Words) -> tuple[Words, Words]:
    for index, word in enumerate(words):
        if word.key == "AS" and at(words, index - 1).key not in _AS_IN_AN_OPTION:
            return words[:index], words[index + 1 :] or words[index:]
        if word.key == "SELECT" or at(word.inner, 0).key == "SELECT":  # AS can be left out
            return words[:index], words[index:]
        follows_options = not index or words[index - 1].inner or at(words, index - 2).key == "="
        if word.key == "TABLE" and follows_options:  # MySQL's short form of a query
            return words[:index], words[index:]
    return words, ()


def _query(statement: Statement, words: Words) -> exp.Expr:
    if at(words, 0).key in ("LOCKING", "LOCK"):  # Teradata
        words = words[find(words, _QUERY_STARTS[:2]) :]
    if not is_query(words):
        raise Unreadable("what follows AS is not a query")
    for index in range(max(1, len(words) - 7), len(words)):
        if words[index].key == "WITH" and at(words, index + 1).key in _AFTER_THE_QUERY:
            words = words[:index]
            break
    if starts(words, "TABLE"):
        return queries.everything_in(statement.name(words[1:])[0])
    return queries.parse(statement.text(words), statement.dialect)


def drop(statement: Statement) -> Iterator[Action]:
    kind, modifiers, words = subject(statement.words)
    last = at(words, len(words) - 1).key
    if kind in tags.CONTAINERS:
        yield from (
            tags.ended(kind, statement.name(item)[0], statement.dialect) for item in items(words)
        )
    restricts = kind == "SCHEMA" and statement.dialect in _DROP_ONLY_EMPTY_SCHEMAS
    if kind in tags.CONTAINERS and (last == "RESTRICT" or (restricts and last != "CASCADE")):
        return
    if kind in RELATIONS | tags.CONTAINERS and not after(words, "PRESERVE"):
        for item in items(words):
            name, is_container = statement.name(item)[0], kind in tags.CONTAINERS
            yield Drop(name, is_container, "TEMPORARY" in modifiers, kind, last == "CASCADE")


def undrop(statement: Statement) -> Iterator[Action]:
    kind, _, words = subject(statement.words)
    yield Undrop(statement.name(words)[0], container=kind in tags.CONTAINERS)


def restore(statement: Statement) -> Iterator[Action]:
    """Delta's RESTORE, and Oracle's FLASHBACK."""
    table, rest = statement.name(skip(statement.words[1:], "TABLE"))
    if at(rest, 0).key not in ("TO", "VERSION", "TIMESTAMP"):
        raise Unreadable("what it restores is not a table")
    yield Undrop(table)
    yield TimeTravel((table,), (table,))


def truncate(statement: Statement) -> Iterator[Action]:
    words = skip(statement.words, "TRUNCATE", "TABLE", "IF", "EXISTS", "ONLY")
    if find(words, ("PARTITION", "WITH")) == len(words):
        for item in items(words):
            yield Truncate(statement.name(item)[0])


def refresh(statement: Statement) -> Iterator[Action]:
    if named := after(statement.words, "MATERIALIZED", "VIEW"):
        yield Refresh(statement.name(skip(named, "CONCURRENTLY"))[0])


def comment(statement: Statement) -> Iterator[Action]:
    words = skip(statement.words, "COMMENT", "IF", "EXISTS", "ON", "MATERIALIZED", "FOREIGN")
    text = at(after(words, "IS"), 0)
    if at(words, 0).key in ("TABLE", "VIEW", "COLUMN") and text.kind == "string":
        name, _ = statement.name(words[1:])
        if words[0].key == "COLUMN":
            table, column = split_last(name)
            yield Describe(table, fields=(ColumnDefinition(column, description=value(text)),))
        else:
            yield Describe(name, value(text))


def use(statement: Statement) -> Iterator[Action]:
    words = statement.words[1:]
    kind = words[0].key if len(words) > 1 else ""
    if kind in ("", "SCHEMA", "DATABASE", "CATALOG") or starts(words, "IDENTIFIER"):
        name, _ = statement.name(skip(words, "SCHEMA", "DATABASE", "CATALOG"))
        database, last = split_last(name)
        names_database = kind != "SCHEMA" and statement.dialect in _USE_NAMES_A_DATABASE
        if database:
            yield SetSearchPath(database, (last,))
        else:
            yield (
                SetSearchPath(name)
                if kind == "CATALOG" or names_database
                else SetSearchPath(schemas=(name,))
            )


def search_path(words: Words) -> SetSearchPath:
    listed = [
        name.strip()
        for word in skip(words, "TO", "=")
        for name in (value(word).split(",") if word.kind == "string" else [word.text])
    ]
    ignored = ("", ",", "$user", '"$user"', "pg_catalog", "pg_temp", "default")
    return SetSearchPath(schemas=tuple(name for name in listed if name.lower() not in ignored))
