"""The tables that a text of SQL names, going by its words alone. No parser is involved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import dropwhile, pairwise
from typing import NamedTuple

from dyetrace.model import names

from .words import Word, Words, at, grouped, lex, spelled, value, walk

A_QUERY = re.compile(r"\s*(?:select|with)\s", re.IGNORECASE)
SQL_IN_TEXT = re.compile(
    r"\b(?:select\s.*?\sfrom|insert\s+(?:into|overwrite)|merge\s+into|update\s+\S+\s+set"
    r"|create\s+(?:\w+\s+){0,3}(?:table|view))\b",
    re.IGNORECASE | re.DOTALL,
)
SETS_SEARCH_PATH = re.compile(
    r"(?im)(?:^|;)\s*(?:(?P<use>use|database)\s|set\s+(?:\w+\s+)?(?:search_path|schema)\b"
    r"|alter\s+session\s+set\s+current_schema)"
)
_STARTS_AS_SQL = re.compile(
    r"[\s(]*(?:select|with|insert|merge|update|create|begin|declare|do|use|set|truncate|delete|drop)\s",
    re.IGNORECASE,
)

_OPENS_A_QUERY = {"SELECT", "SEL", "UPDATE", "DELETE", "MERGE", "PERFORM"}
_ENDS_A_FROM = {";", "SELECT", "WHERE", "GROUP", "ORDER", "HAVING", "WINDOW", "QUALIFY", "UNION"}
_ENDS_A_FROM |= {"SET", "INTO", "LIMIT", "RETURNING", "OUTPUT", "FOR", "OPTION", "VALUES", "VIEW"}
_ENDS_A_FROM |= {"CONNECT", "START", "CLUSTER", "DISTRIBUTE", "SORT", "SETTINGS", "PREWHERE", "|"}
_ENDS_A_FROM |= {"INSERT", "UPDATE", "MATCHED", "LOOP", "ARRAY", "MODEL", "KEYS", "EXCEPT"}
_BEFORE_A_TARGET = {"INTO", "UPDATE", "OVERWRITE", "MERGE", "INSERT", "TABLE", "VIEW"}
_NO_WRITE_AFTER = {"FOR", "ON", "DO", "KEY", "THEN", "LATERAL", "OF", "OR", "BEFORE", "AFTER"}
_FILLERS = {"TABLE", "INTO", "IF", "NOT", "EXISTS", "ONLY", "OVERWRITE", "STRICT", "STREAM"}
_NOT_NAMES = {"SELECT", "SET", "VALUES", "LATERAL", "UNNEST", "WHERE", "AS", "ALL", "FIRST", "ROW"}
_NOT_NAMES |= {"DUAL", "ON", "JOIN", "GROUP", "ORDER", "OF", "OR", "WITH", "STDIN", "IDENTIFIER"}
_NOT_NAMES |= {"FROM", "SYS.DUAL", "TOP", "IGNORE", "UNPIVOT", "NULL", "OUTFILE", "DIRECTORY"}
_NOT_NAMES |= {"MERGE", "INSERT", "UPDATE", "DELETE"}
_TAKE_A_FROM = {"EXTRACT", "TRIM", "SUBSTRING", "SUBSTR", "OVERLAY", "POSITION"}
_RECORDS = {"new", "old", "inserted", "deleted", "excluded"}
_MAX_DEPTH = 3
"""Of SQL inside a string inside SQL."""


class Mentions(NamedTuple):
    read: tuple[str, ...] = ()
    """Names that stand where a table is read."""
    written: tuple[str, ...] = ()
    possible: tuple[str, ...] = ()
    """Names that stand elsewhere. Each is read if a table of that name is known."""
    columns: frozenset[str] = frozenset()
    """The keys of the names that may be selected columns."""


def mentions_in(words: Words, dialect: str, *, parsed: bool = False) -> Mentions:
    """Unless a parser accepted the text, its keywords are not trusted and any name may be read."""
    scan = _WordScan(dialect, parsed)
    scan.text(words, depth=0)
    return scan.mentions()


def tables_mentioned(sql: str, dialect: str | None) -> list[str]:
    """The tables that a query seems to read."""
    return list(mentions_in(grouped(lex(sql, dialect or "")), dialect or "").read)


@dataclass
class _WordScan:
    dialect: str
    parsed: bool
    read: list[str] = field(default_factory=list)
    written: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    called: list[str] = field(default_factory=list)
    """Names that stand where a table does, with brackets after them. Most are functions."""
    selected: set[str] = field(default_factory=set)
    ctes: set[str] = field(default_factory=set)
    aliases: set[str] = field(default_factory=set)

    def text(self, words: Words, depth: int) -> None:
        unused = self._unused_ctes(words)
        pending = [(words, False, False, False)]
        while pending:
            level, in_from, in_select, in_call = pending.pop()
            pending += self._level(
                level, unused, in_from=in_from, in_select=in_select, in_call=in_call
            )
        for sql in filter(_is_sql, _texts(words)) if depth < _MAX_DEPTH else ():
            self.text(grouped(lex(sql, self.dialect)), depth + 1)

    def _unused_ctes(self, words: Words) -> set[int]:
        """Note the names of all CTEs, and give the positions of those that no query needs."""
        bodies = {
            body.start: (names.key(name.text), body)
            for level in (words, *(word.inner for word in walk(words) if word.inner))
            for name, body in _ctes(level)
        }
        self.ctes.update(name for name, _ in bodies.values())
        if not bodies or not self.parsed:
            return set()
        unused, pending = dict(bodies), [words]
        while pending:
            level = pending.pop()
            defined = {name.start for name, _ in _ctes(level)}
            pending += [word.inner for word in level if word.inner and word.start not in bodies]
            used = {names.key(w.text) for w in level if w.kind == "name" and w.start not in defined}
            for start in [start for start, (name, _) in unused.items() if name in used]:
                pending.append(unused.pop(start)[1].inner)
        return set(unused)

    def _level(
        self, words: Words, unused: set[int], *, in_from: bool, in_select: bool, in_call: bool
    ) -> Iterator[tuple[Words, bool, bool, bool]]:
        """Scan the words between one pair of brackets, and yield the groups among them."""
        in_query = in_from or at(words, 0).key == "FROM" or not (self.parsed or in_call)
        expected = self.read if in_from else None
        for index, word in enumerate(words):
            key, before = word.key, at(words, index - 1).key
            if before.startswith("TABLE_TO_XML") and at(word.inner, 0).kind == "string":
                self.read.append(value(word.inner[0]))
            elif word.kind == "group" and word.start not in unused:
                is_join = expected is self.read and before != "USING"
                yield word.inner, is_join, in_select and before != "EXISTS", before in _TAKE_A_FROM
            elif expected is not None and key in _FILLERS:
                continue
            elif word.kind == "name" and expected is not None and key not in _NOT_NAMES:
                self._table(words, index, expected)
            elif word.kind == "name" and not _is_call(words, index):
                self._other(word, in_select=in_select and before != "AS", in_from=in_from)
            in_query |= key in _OPENS_A_QUERY
            is_from = key == "FROM" and in_query and not _is_comparison(words, index)
            is_from |= key == "JOIN" and before != "ARRAY"
            is_from |= key == "USING" and in_query and at(words, index + 1).kind != "group"
            is_from |= key == "CLONE" or self._is_misspelt_from(words, index)
            in_from = is_from or (in_from and key not in _ENDS_A_FROM)
            in_select = key == "SELECT" or (in_select and not is_from)
            if is_from or (in_from and key == ","):
                expected = self.read
            else:
                writes = key in _BEFORE_A_TARGET and before not in _NO_WRITE_AFTER
                is_query = key == "TABLE" and before in ("AS", "ALL", "UNION", "")
                expected = self.read if is_query else self.written if writes else None

    def _table(self, words: Words, index: int, found: list[str]) -> None:
        word, following = words[index], at(words, index + 1)
        touches = following.start == word.end
        is_hint = at(following.inner, 0).key == "NOLOCK"
        is_call = found is self.read and following.kind == "group" and not is_hint
        is_partial = touches and following.key in (".", "{", "$", "%", "-", "*", "@", ":", "/")
        if is_partial or (word.text.endswith(("_", "$")) and not self.parsed):
            return
        (self.called if is_call else found).append(word.text)

    def _other(self, word: Word, *, in_select: bool, in_from: bool) -> None:
        self.others.append(word.text)
        key = names.key(word.text)
        if in_select:
            self.selected.add(key.rpartition(".")[2])
        if "." not in key and (in_from or not self.parsed):
            self.aliases.add(key)

    def _is_misspelt_from(self, words: Words, index: int) -> bool:
        word = words[index]
        if self.parsed or word.kind != "name" or at(words, index + 1).kind != "name":
            return False
        if word.key in ("FROM", "JOIN", "FOR") or not 3 <= len(word.key) <= 5:
            return False
        return bool(get_close_matches(word.key, ("FROM", "JOIN"), cutoff=0.75))

    def mentions(self) -> Mentions:
        tables = {names.key(name).rpartition(".")[2] for name in (*self.read, *self.written)}

        def is_path(name: str, qualifiers: set[str]) -> bool:
            """`o.items` is a column of `o`, not a table in a schema."""
            first, _, rest = names.key(name).partition(".")
            return bool(rest) and first in qualifiers

        local = self.aliases | self.ctes
        nested = local | tables if self.dialect in ("bigquery", "redshift", "duckdb") else set()
        read = [
            name
            for name in self.read
            if names.key(name) not in self.ctes and not (self.parsed and is_path(name, nested))
        ]
        dotted = [n for n in self.others if "." in n and not is_path(n, local | tables | _RECORDS)]
        if self.parsed:  # a lenient parser may have taken a table's name for something else
            possible = [*dotted, *(name for name in self.called if "." in name)]
        else:
            possible = [*self.others, *self.called]
            read += dotted
        return Mentions(
            self._spelled(read),
            self._spelled([name for name in self.written if names.key(name) not in self.ctes]),
            self._spelled([name for name in possible if names.key(name) not in self.ctes]),
            frozenset(self.selected),
        )

    def _spelled(self, found: list[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(spelled(name, self.dialect) for name in dict.fromkeys(found)))


def _texts(words: Words) -> Iterator[str]:
    """Each long string, and each query that is put together from several."""
    inner = [word for word in walk(words) if word.inner or word.kind == "string"]
    yield from (value(word) for word in inner if word.kind == "string" and len(word.text) > 15)
    for level in (words, *(word.inner for word in inner if word.inner)):
        query = tuple(dropwhile(_starts_no_query, level))
        pieces = [index for index, word in enumerate(query) if word.kind == "string"]
        if len(pieces) > 1:
            rest = (_between(query[a + 1 : b]) + value(query[b]) for a, b in pairwise(pieces))
            yield value(query[0]) + "".join(rest)


def _starts_no_query(word: Word) -> bool:
    return word.kind != "string" or not A_QUERY.match(value(word))


def _between(words: Words) -> str:
    """What stands for the words between two strings, in the text that those make."""
    keys = "".join(word.key for word in words)
    return "" if keys in ("", "||", "+") else " " if keys.startswith(",") else "${x}"


def _is_call(words: Words, index: int) -> bool:
    following = at(words, index + 1)
    return following.kind == "group" and following.start == words[index].end


def _is_sql(text: str) -> bool:
    return bool(_STARTS_AS_SQL.match(text) and SQL_IN_TEXT.search(text[:5000]))


def _ctes(words: Words) -> Iterator[tuple[Word, Word]]:
    """Each `name [(columns)] AS [MATERIALIZED] (query)` after WITH or a comma."""
    for index, word in enumerate(words):
        if word.kind == "name" and at(words, index - 1).key in ("WITH", ",", "RECURSIVE"):
            position = index + 1 + (at(words, index + 1).kind == "group")
            if at(words, position).key == "AS":
                rest = words[position + 1 : position + 4]
                body = next((w for w in rest if w.key not in ("NOT", "MATERIALIZED")), word)
                if body.kind == "group":
                    yield word, body


def _is_comparison(words: Words, index: int) -> bool:
    """The FROM of `IS DISTINCT FROM`, `FOR SYSTEM_TIME FROM` or `NTH_VALUE(...) FROM FIRST`."""
    before, following = at(words, index - 1).key, at(words, index + 1).key
    return before in ("DISTINCT", "SYSTEM_TIME") or following in ("FIRST", "LAST")
