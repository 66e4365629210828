"""ALTER and RENAME."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from dyetrace.model import names
from dyetrace.model.facts import STAR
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
    spelled,
    split_last,
    starts,
    value,
)
from ..actions import (
    Action,
    CloneContainer,
    ColumnDefinition,
    Describe,
    Location,
    MoveColumn,
    Pin,
    Placing,
    Rename,
    RenameColumn,
    ReplaceColumns,
    SetSearchPath,
    SetTag,
    Share,
    Untraced,
    Write,
)
from . import columns, engines, external, queries, tags, transfers
from .ddl import RELATIONS, create, inherited, is_query, policy_lookups, subject

_VERBS = {"ADD", "ALTER", "CHANGE", "DROP", "MODIFY", "OPTIONS", "RENAME", "SET"}
_NOT_COLUMNS = {"PARTITION", "CONSTRAINT", "PRIMARY", "FOREIGN", "ROW", "SEARCH", "DATA", "INDEX"}
_NOT_COLUMNS |= {"AGGREGATION", "JOIN", "KEY", "CLUSTERING", "UNIQUE", "ALL", "FEATURE", "CHECK"}
_UPKEEP = {"OPTIMIZE", "OPTIMIZE_MANIFESTS", "EXPIRE_SNAPSHOTS", "REMOVE_ORPHAN_FILES"}
_UPKEEP |= {"DROP_EXTENDED_STATS"}
_MAKES_EXTERNAL = re.compile(r"(?i)\bexternal\W+true\b")


def alter(statement: Statement) -> Iterator[Action]:
    if schema := after(statement.words, "SESSION", "SET", "CURRENT_SCHEMA", "="):
        yield SetSearchPath(schemas=(statement.name(schema)[0],))
    if starts(statement.words, "ALTER", "PUBLICATION"):
        yield from engines.publication(statement)
    elif at(statement.words, 1).key in ("SHARE", "DATASHARE"):
        yield from engines.shared(statement)
        return
    yield from policy_lookups(statement)
    yield from engines.replicated(statement)
    kind, _, words = subject(statement.words)
    if kind == "STAGE":
        yield from external.stage(*statement.name(words))
    if kind not in RELATIONS | tags.CONTAINERS:
        return
    name, rest = statement.name(words)
    if kind in tags.CONTAINERS:
        yield from external.schema_home(name, rest)
    if tags.changes_tags(skip(rest, "ALTER", "MODIFY")):
        yield from tags.altered(statement, rest, tags.place_of(kind, name, statement.dialect))
    elif kind == "VIEW" and is_query(after(rest, "AS")):
        yield from create(statement)
    elif starts(rest, "ANNOTATIONS"):
        yield from tags.annotated(rest, SetTag(name, "", ""))
    elif kind in RELATIONS:
        yield from _at_once(list(_clauses(statement, name, rest)))
    elif moved := after(rest, "TRANSFER"):
        table, _ = statement.name(skip(moved, "OBJECT", "::"))
        yield Rename(table, f"{name}.{split_last(table)[1]}")
    elif other := after(rest, "RENAME", "TO"):
        yield CloneContainer(
            statement.name(other)[0], name, moves=True, is_database=kind == "DATABASE"
        )
        yield tags.ended(kind, name, statement.dialect)
    elif starts(rest, "ENABLE") and after(rest, "TO", "ACCOUNTS"):
        yield Share(name, Location(f"share://{names.label(name)}"))
    elif other := after(rest, "SWAP", "WITH"):
        for one, another in permutations([statement.name(other)[0], name]):
            yield CloneContainer(one, another, is_database=kind == "DATABASE")
        yield from (
            tags.ended(kind, one, statement.dialect) for one in (name, statement.name(other)[0])
        )


def _clauses(statement: Statement, table: str, words: Words) -> Iterator[Action]:
    verb: Words = ()
    for clause in items(skip(words, "WITH", "CHECK", "NOCHECK"), types=True):
        whole = clause if clause[0].key in _VERBS else [*verb, *clause]
        verb = whole[:1]
        yield from _alter_table(statement, table, whole)


def _at_once(changes: list[Action]) -> Iterator[Action]:
    """A column may take a name that a later clause frees, as when two are swapped."""
    waiting = []
    for position, change in enumerate(changes):
        if isinstance(change, RenameColumn) and change.new:
            later = (one for one in changes[position + 1 :] if isinstance(one, RenameColumn))
            if any(names.key(one.old) == names.key(change.new) for one in later):
                spare = f"_renamed_{position}"
                waiting.append(change._replace(old=spare))
                change = change._replace(new=spare)
        yield change
    yield from waiting


def _alter_table(statement: Statement, table: str, clause: Words) -> Iterator[Action]:
    verb, rest = clause[0].key, clause[1:]
    noun = at(rest, 0).key
    if verb == "RENAME" and (noun in ("TO", "AS") or len(rest) == 1):
        yield Rename(table, statement.name(skip(rest, "TO", "AS"))[0])
    elif verb == "SWAP":
        yield Rename(table, statement.name(rest[1:])[0], swap=True)
    elif starts(clause, "SET", "SCHEMA"):
        yield Rename(table, f"{statement.name(rest[1:])[0]}.{split_last(table)[1]}")
    elif verb in ("ATTACH", "REPLACE") and (source := after(rest, "FROM")) and len(source) == 1:
        yield engines.copied(statement.name(source)[0], table)
    elif listed := after(clause, "REPLACE", "COLUMNS"):
        defined = columns.added(statement, table, listed)
        yield ReplaceColumns(table, tuple(defined.fields))
        yield from defined.others
    elif verb == "MOVE" and (target := after(rest, "TO", "TABLE")):
        yield engines.copied(table, statement.name(target)[0])
    elif verb in ("SET", "ADD") and setting(rest, "LOCATION"):
        yield from external.moved(statement, table, rest)
    elif (
        (verb == "SET" and noun == "(")
        or verb == "FLASHBACK"
        or starts(clause, "ADD", "SYSTEM", "VERSIONING")
    ):
        yield from engines.history(table, clause)
    elif starts(clause, "ATTACH", "PARTITION"):
        yield from inherited(table, statement.name(rest[1:])[0])
    elif verb == "EXECUTE" and noun not in _UPKEEP:
        detail = f"it runs the table procedure {noun.lower()}, which may bring in other rows"
        yield Untraced(Reason.OPAQUE_CODE, detail, targets=(table,), reads_anything=True)
    elif verb == "CREATE" and at(skip(rest, "OR", "REPLACE"), 0).key in ("TAG", "BRANCH"):
        yield Pin(table, outlasts_all=True)
    elif starts(clause, "SET", "TBLPROPERTIES") and _MAKES_EXTERNAL.search(statement.text(rest)):
        yield Pin(table)
    elif starts(skip(clause, "SET"), "OPTIONS") or noun == "SERDEPROPERTIES" or verb == "LOCATION":
        yield from external.moved(statement, table, clause)
    elif verb == "INHERIT":
        yield from inherited(statement.name(rest)[0], table)
    elif parted := list(engines.partition_copies(statement, table, clause)):
        yield from parted
    elif verb == "APPEND":
        yield Write(table, queries.everything_in(statement.name(rest[1:])[0]), Placing.BY_NAME)
    elif verb == "EXCHANGE" and statement.dialect == "hive":
        yield engines.copied(statement.name(after(rest, "WITH", "TABLE"))[0], table)
    elif verb in ("SWITCH", "EXCHANGE"):
        other = after(rest, "TO") or after(rest, "WITH", "TABLE")
        yield from transfers.exchange(statement, table, other, both=verb == "EXCHANGE")
    elif verb == "ADD" and (
        noun in ("CONSTRAINT", "PRIMARY", "FOREIGN", "UNIQUE") or _is_column(rest)
    ):
        definition, place = _placed(rest)
        defined = columns.added(statement, table, definition)
        if_missing = bool(after(rest, "IF", "NOT", "EXISTS"))
        yield Describe(table, fields=tuple(defined.fields), adds=True, if_missing=if_missing)
        yield Describe(table, fields=tuple(defined.keys))
        yield from defined.others
        if place is not None and defined.fields:
            yield MoveColumn(table, defined.fields[0].name, place)
    elif _is_column(rest):
        named = skip(rest, "COLUMN", "COLUMNS", "IF", "EXISTS")
        yield from _alter_column(statement, table, verb, named)
        yield from _recomputed(statement, table, named[verb == "CHANGE" :])
        yield from _annotated(statement, table, named)
        yield from _hidden_or_shown(statement, table, named)


def _placed(words: Words) -> tuple[Words, str | None]:
    """A column's definition, and the column that FIRST or AFTER puts it behind."""
    if len(words) > 2 and words[-2].key == "AFTER":
        return words[:-2], words[-1].text
    is_first = len(words) > 1 and words[-1].key == "FIRST" and words[-2].key not in ("COLUMN", "TO")
    return (words[:-1], "") if is_first else (words, None)


def _alter_column(statement: Statement, table: str, verb: str, words: Words) -> Iterator[Action]:
    named, place = _placed(words)
    if place is not None and verb in ("ALTER", "MODIFY", "CHANGE"):
        yield MoveColumn(table, statement.name(named)[0], place)
    if verb == "ALTER" and find(named, ("TYPE",)) < find(named, ("USING",)) < len(named):
        query = queries.computing(statement.text(after(named, "USING")), table, statement.dialect)
        yield Write(table, query, columns=statement.name(named)[:1])
    elif verb == "RENAME":
        yield RenameColumn(table, statement.name(named)[0], statement.name(after(named, "TO"))[0])
    elif verb == "DROP":
        for name in statement.names_in(at(named, 0)) or statement.name(named)[:1]:
            yield RenameColumn(table, name, "")
    elif verb == "CHANGE" and len(named) > 2 and named[1].key not in ("COMMENT", "TYPE", "SET"):
        yield RenameColumn(table, statement.name(named)[0], statement.name(named[1:])[0])
    elif verb in ("ALTER", "MODIFY", "CHANGE") and (comment := setting(named, "COMMENT")):
        yield Describe(
            table, fields=(ColumnDefinition(statement.name(named)[0], description=comment),)
        )


def _recomputed(statement: Statement, table: str, words: Words) -> Iterator[Write]:
    """A column that is given a new formula."""
    for item in _each_column(words):
        yield from columns.computed(statement, table, statement.name(item)[0], item[1:])


def _annotated(statement: Statement, table: str, words: Words) -> Iterator[SetTag]:
    for item in (one for one in _each_column(words) if after(one, "ANNOTATIONS")):
        yield from tags.annotated(item, SetTag(table, statement.name(item)[0], ""))


def _hidden_or_shown(statement: Statement, table: str, words: Words) -> Iterator[Action]:
    """An INSERT passes over an invisible column. Oracle puts it last when it is shown again."""
    for item in _each_column(words):
        said = {word.key for word in item[1:]} & {"INVISIBLE", "VISIBLE"}
        if "INVISIBLE" in said:
            hidden = ColumnDefinition(statement.name(item)[0], generated=True)
            yield Describe(table, fields=(hidden,))
        if said and statement.dialect == "oracle":
            yield MoveColumn(table, statement.name(item)[0], STAR)


def _each_column(words: Words) -> Sequence[Words]:
    """Oracle lists several in brackets."""
    return items(words[0].inner) if words and words[0].kind == "group" else [words]


def _is_column(words: Words) -> bool:
    named = skip(words, "IF", "NOT", "EXISTS")
    return bool(named) and named[0].key not in _NOT_COLUMNS and named[0].key != "DEFAULT"


def rename(statement: Statement) -> Iterator[Action]:
    for item in items(skip(statement.words, "RENAME", "TABLE", "OBJECT", "::")):
        yield Rename(statement.name(item)[0], statement.name(after(item, "TO"))[0])


def exchange(statement: Statement) -> Iterator[Action]:
    """ClickHouse's `EXCHANGE TABLES a AND b`."""
    other = statement.name(after(statement.words, "AND"))[0]
    yield Rename(statement.name(statement.words[2:])[0], other, swap=True)


def sp_rename(statement: Statement, arguments: Words) -> Iterator[Action]:
    given = [value(word) for word in arguments if word.kind == "string"]
    if len(given) < 2:
        raise Unreadable("its names are only known at run time")
    old, new = (spelled(name, statement.dialect) for name in given[:2])
    kind = given[2].upper() if len(given) > 2 else "OBJECT"
    if kind == "COLUMN":
        yield RenameColumn(*split_last(old), new)
    elif kind == "OBJECT":
        yield Rename(old, new)
