"""Column definitions and constraints, in CREATE TABLE and ALTER TABLE."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle

from sqlglot import exp

from dyetrace.model import names

from ...parse.words import (
    Statement,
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
from ..actions import Action, ColumnDefinition, Like, SetTag, Write
from . import queries, tags

_DEFAULTS = ("DEFAULT", "MATERIALIZED", "ALIAS")
_DEFAULTS_READ_COLUMNS = {"clickhouse", "mysql", "snowflake"}
_AFTER_THE_TYPE = frozenset(
    {"AS", "AUTO_INCREMENT", "AUTOINCREMENT", "CHECK", "COLLATE", "COMMENT", "CONSTRAINT"}
    | {"DISTKEY", "ENCODE", "GENERATED", "IDENTITY", "MASK", "MASKED", "MASKING", "NOT"}
    | {"NULL", "OPTIONS", "PRIMARY", "REFERENCES", "SORTKEY", "TAG", "UNIQUE", "WITH", "FOREIGN"}
    | {"ANNOTATIONS", "INVISIBLE", *_DEFAULTS}
)
_NOT_SUPPLIED = {"ALIAS", "AS", "HIDDEN", "IDENTITY", "INVISIBLE", "MATERIALIZED"}
"""An INSERT without a list of columns may leave such a column out."""
_SIZED_TYPES = {"BINARY", "CHAR", "DECIMAL", "NUMBER", "NUMERIC", "NVARCHAR", "VARCHAR", "VARCHAR2"}
_LABELS = re.compile(
    r"""\b(enum\d*|set)\s*\((?:(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^'")])*+\)|.*)""",
    re.IGNORECASE | re.DOTALL,
)


@dataclass
class ColumnList:
    table: str
    fields: list[ColumnDefinition] = field(default_factory=list)
    keys: list[ColumnDefinition] = field(default_factory=list)
    """What table constraints say of columns that are defined elsewhere."""
    like: list[Like] = field(default_factory=list)
    others: list[Action] = field(default_factory=list)
    """Tags, and the formulas of computed columns."""

    def read(self, statement: Statement, words: Words) -> None:
        for item in items(words, types=True):
            if starts(item, "LIKE"):
                self.like.append(like(statement, item[1:], len(self.fields)))
            elif _is_constraint(item):
                self.keys += _keys(statement, item)
            else:
                self._read_column(statement, item)

    def _read_column(self, statement: Statement, item: Words) -> None:
        # Snowflake's DESCRIBE and MySQL's dumps can start a name with a digit or a string quote.
        name = spelled(
            value(item[0]) if item[0].kind == "string" else item[0].text, statement.dialect
        )
        options = item[_end_of_type(item) :]
        self.fields.append(
            ColumnDefinition(
                name,
                " ".join(statement.text(item[1 : len(item) - len(options)]).split()),
                setting(options, "COMMENT", "DESCRIPTION"),
                any(word.key in ("PRIMARY", "UNIQUE") for word in options),
                next(_references(statement, options), None),
                generated=any(word.key in _NOT_SUPPLIED for word in item[1:]),
                required=any(
                    word.key == "PRIMARY" or starts(options[index:], "NOT", "NULL")
                    for index, word in enumerate(options)
                ),
            )
        )
        self.others += tags.declared(options, SetTag(self.table, name, ""))
        self.others += computed(statement, self.table, name, options)


def like(statement: Statement, words: Words, position: int = 0) -> Like:
    """What follows LIKE. Postgres leaves out the formulas, unless it is asked for them."""
    table, options = statement.name(words)
    is_asked = any(one.key in ("ALL", "GENERATED") for one in options)
    return Like(table, position, has_formulas=is_asked or statement.dialect != "postgres")


def computed(statement: Statement, table: str, column: str, options: Words) -> Iterator[Write]:
    """What fills a column from the others: its formula, or in some engines its default."""
    formula = after(options, "AS")
    if after(options, "GENERATED") and not starts(formula, "("):  # an identity, or a row's period
        return
    if statement.dialect == "tsql":
        formula = until(formula, "PERSISTED", "CONSTRAINT", "PRIMARY", "UNIQUE")
    elif formula or statement.dialect in _DEFAULTS_READ_COLUMNS:
        formula = _first_expression(formula or options[find(options, _DEFAULTS) + 1 :])
    if any(word.kind == "name" for word in walk(formula)):
        query = queries.computing(statement.text(formula), table, statement.dialect)
        if after(options, "AS") or any(not one.table for one in query.find_all(exp.Column)):
            yield Write(table, query, columns=(column,), stands=True)


def _first_expression(words: Words) -> Words:
    """It ends where a name follows a value with no operator between them."""
    start = find(words, ("END",)) + 1 if starts(words, "CASE") else 1
    for index in range(start, len(words)):
        before, word = words[index - 1 : index + 1]
        is_joined = before.kind == "symbol" or {before.key, word.key} & {"AND", "OR"}
        if word.kind == "name" and not is_joined:
            return words[:index]
    return words


def _end_of_type(item: Words) -> int:
    depth = 0
    for index in range(1, len(item)):
        key = item[index].key
        depth += (key == "<") - (key == ">")
        is_zone = key == "WITH" and at(item, index + 1).key in ("TIME", "LOCAL")
        if key in _AFTER_THE_TYPE and not depth and not is_zone:
            return index
    return len(item)


def _is_constraint(item: Words) -> bool:
    first, second = item[0].key, at(item, 1).key
    if first in ("KEY", "INDEX", "FULLTEXT", "SPATIAL"):  # all four are also names of columns
        group = at(item, find(item, ("(",))) if find(item, ("(",)) <= 3 else at((), 0)
        sized = second in _SIZED_TYPES or (at(item, 2).key == "(" and second in ("OPTIONS", "AS"))
        return at(group.inner, 0).kind == "name" and not sized
    return first in ("CONSTRAINT", "PRIMARY", "FOREIGN", "UNIQUE") or (first, second) in (
        ("CHECK", "("),
        ("EXCLUDE", "USING"),
        ("PERIOD", "FOR"),
    )


def _keys(statement: Statement, item: Words) -> Iterator[ColumnDefinition]:
    start = find(item, ("PRIMARY", "UNIQUE", "FOREIGN"))
    group = at(item, find(item, ("(",), start))
    columns = [spelled(part[0].text, statement.dialect) for part in items(group.inner)]
    if at(item, start).key == "FOREIGN":
        referred = list(_references(statement, item))
        for column, (table, other) in zip(columns, cycle(referred), strict=False):
            if len(columns) == 1:
                yield ColumnDefinition(column, references=(table, other))
            else:  # where the parent's columns are not listed, they are taken to be namesakes
                part = ",".join(columns), table, other or column
                yield ColumnDefinition(column, key_parts=(part,))
    elif len(columns) == 1:
        yield ColumnDefinition(columns[0], unique=True)


def _references(statement: Statement, words: Words) -> Iterator[tuple[str, str]]:
    if referenced := after(words, "REFERENCES"):
        table, rest = statement.name(referenced)
        for column in statement.names_in(at(rest, 0)) or ("",):
            yield table, column


def added(statement: Statement, table: str, clause: Words) -> ColumnList:
    """What follows ADD in ALTER TABLE."""
    clause = skip(clause, "COLUMN", "COLUMNS", "IF", "NOT", "EXISTS")
    definitions = ColumnList(table)
    definitions.read(statement, clause[0].inner if starts(clause, "(") else clause)
    return definitions


def without_labels(type_: str) -> str:
    """The labels of an ENUM or a SET are the values that its column holds."""
    return _LABELS.sub(r"\1", type_)


def merged(
    fields: Sequence[ColumnDefinition], more: Sequence[ColumnDefinition]
) -> tuple[ColumnDefinition, ...]:
    """Add fields, or what they say to the fields of the same names."""
    found = {names.key(one.name): one for one in fields}
    for one in more:
        known = found.get(key := names.key(one.name), one)
        said = (new or old for old, new in zip(known[1:], one[1:], strict=True))
        both = ColumnDefinition(known.name, *said)  # type: ignore[arg-type]
        found[key] = both._replace(key_parts=tuple(dict.fromkeys(known.key_parts + one.key_parts)))
    return tuple(found.values())
