"""SQL text as words, with each bracketed run folded into one word.

Vendors add options to DDL faster than any parser learns them. Reading a statement's frame as words
lets us step over the options, and hand only the query inside to sqlglot.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from dyetrace.model import names

_BACKSLASHES = {
    "bigquery",
    "clickhouse",
    "databricks",
    "hive",
    "mysql",
    "redshift",
    "snowflake",
    "spark",
}
DOUBLE_QUOTED_STRINGS = {"bigquery", "databricks", "hive", "mysql", "spark"}
_NESTED_COMMENTS = {"databricks", "duckdb", "postgres", "redshift", "spark", "tsql"}
_LINE_COMMENTS = {"bigquery": "--|#", "mysql": "--|#", "snowflake": "--|//"}
_QUOTED = re.compile(r"[A-Za-z]{0,2}('|\"|\$\w*\$)(.*)\1", re.DOTALL)
_TRIPLE_QUOTED = re.compile(r"[A-Za-z]{0,2}('{3}|\"{3})(.*)\1", re.DOTALL)


class Word(NamedTuple):
    kind: str
    """name, string, number, symbol, group, or stray for a quote or bracket with no partner."""
    text: str
    start: int
    end: int
    key: str
    """What keywords are compared with: the text in upper case, or `(` for a group."""
    inner: Sequence["Word"] = ()
    escapes: bool = False
    """In a string, a backslash starts an escape."""
    triples: bool = False
    """Three quotes open a string. Elsewhere they open one that starts with a quote."""


Words = Sequence[Word]
NOTHING = Word("symbol", "", 0, 0, "")


@cache
def lexemes(dialect: str) -> dict[str, str]:
    """The patterns for a dialect's comments, strings and names."""
    escape = r"|\\." if dialect in _BACKSLASHES else r"|\\"
    strings = [rf"[nNbBrRxX]?'(?:[^'\\]++|''{escape})*+'", r"[eE]'(?:[^'\\]++|''|\\.)*+'"]
    parts = [r"`(?:[^`\n]|``)++`", r"(?:[^\W\d]|[@#]{1,2}(?=\w))[\w$#]*+"]
    if dialect in DOUBLE_QUOTED_STRINGS:
        strings.append(r'[bBrR]?"(?:[^"\\]++|""|\\.)*+"')
    else:
        parts.append(r'"(?:[^"\n]|"")++"')
    if dialect == "bigquery":
        strings[:0] = [r"[rR]?'''.*?'''", r'[rR]?""".*?"""']
        parts.insert(0, r"[a-zA-Z]\w*+(?>(?:-\w++)+)(?=\.)")  # a project, such as acme-prod
    elif dialect == "tsql":
        parts.append(r"\[(?:[^\]\n]|\]\])++\]")
    elif dialect == "oracle":
        strings.insert(0, r"[qQ]'(?:\[.*?\]|\{.*?\}|\(.*?\)|!.*?!)'")
    elif dialect != "mysql":
        strings.append(r"(?P<dollar>\$\w*\$).*?(?P=dollar)")
    part = "|".join(parts)
    comments = [rf"(?:{_LINE_COMMENTS.get(dialect, '--')})[^\n]*", r"/\*.*?\*/"]
    if dialect == "mysql":  # MySQL runs what is inside /*!50001 ... */, and dumps its views so
        comments.insert(0, r"/\*!\d*|\*/")
    elif dialect in _NESTED_COMMENTS:
        plain = r"[^*/]++|\*(?!/)|/(?!\*)"
        comments.insert(0, rf"/\*(?>(?:{plain}|/\*(?>(?:{plain})*)\*/)*)\*/")
    return {
        "comment": "|".join(comments),
        "string": "|".join(strings),
        "name": rf"(?:{part})(?>(?:\.\.?(?:{part}|\d\w*))*)",
        "number": r"\d[\w.]*",
    }


@cache
def _lexer(dialect: str) -> re.Pattern[str]:
    patterns = {**lexemes(dialect), "stray": r"['\"`]|/\*", "symbol": r":=|::|=>|->>|\S"}
    any_word = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in patterns.items())
    return re.compile(rf"(?=\S)(?:{any_word})", re.DOTALL)  # half of generated SQL is indentation


def lex(text: str, dialect: str, start: int = 0) -> Iterator[Word]:
    """The words of a text from some position on, without comments and not yet grouped."""
    for match in _lexer(dialect).finditer(text, start):
        kind, found = match.lastgroup or "", match[0]
        if kind == "string":
            yield Word(
                kind, found, *match.span(), "", (), dialect in _BACKSLASHES, dialect == "bigquery"
            )
        elif kind != "comment":
            yield Word(kind, found, *match.span(), found.upper())


def grouped(flat: Iterable[Word]) -> list[Word]:
    stack: list[list[Word]] = [[]]
    for word in flat:
        if word.key == "(":
            stack.append([word._replace(kind="stray")])
        elif word.key != ")":
            stack[-1].append(word)
        elif len(stack) == 1:
            stack[-1].append(word._replace(kind="stray"))
        else:
            opener, *inner = stack.pop()
            stack[-1].append(Word("group", "(", opener.start, word.end, "(", inner))
    return [word for level in stack for word in level]


def walk(words: Words) -> Iterator[Word]:
    """Every word in order, each group followed by what is in it."""
    pending = list(reversed(words))
    while pending:
        word = pending.pop()
        yield word
        pending.extend(reversed(word.inner))


def at(words: Words, index: int) -> Word:
    return words[index] if 0 <= index < len(words) else NOTHING


def find(words: Words, keys: Collection[str], start: int = 0) -> int:
    """Where the first of these keywords is, or the length if none is there."""
    return next((i for i in range(start, len(words)) if words[i].key in keys), len(words))


def after(words: Words, *keys: str) -> Words:
    """What follows the first run of these keywords, if there is one."""
    for index, word in enumerate(words):
        if word.key == keys[0] and starts(words[index : index + len(keys)], *keys):
            return words[index + len(keys) :]
    return ()


def until(words: Words, *keys: str) -> Words:
    """What comes before the first of these keywords."""
    return words[: find(words, keys)]


def starts(words: Words, *keys: str) -> bool:
    return tuple(word.key for word in words[: len(keys)]) == keys


def skip(words: Words, *keys: str) -> Words:
    """The words from the first that is none of these."""
    return words[next((i for i, word in enumerate(words) if word.key not in keys), len(words)) :]


def items(words: Words, *, types: bool = False) -> list[Words]:
    """Split at commas. With `types`, not at those inside `STRUCT<...>`."""
    found: list[list[Word]] = [[]]
    depth = 0
    for index, word in enumerate(words):
        if types and word.key == "<" and at(words, index - 1).key in ("STRUCT", "ARRAY", "MAP"):
            depth += 1
        elif depth and word.key == ">":
            depth -= 1
        if word.key == "," and not depth:
            found.append([])
        else:
            found[-1].append(word)
    return [item for item in found if item]


def value(word: Word) -> str:
    """The text that a string or a name stands for."""
    if word.kind == "string" and word.text[:2] in ("q'", "Q'"):
        return word.text[3:-2]
    match = (word.triples and _TRIPLE_QUOTED.fullmatch(word.text)) or _QUOTED.fullmatch(word.text)
    if not match or word.kind != "string":
        return names.label(word.text)
    quote, content = match.groups()
    if quote[0] == "$":
        return content
    escape = r"|\\(.)" if word.escapes else ""
    return re.sub(f"{quote}({quote}){escape}", _unescaped, content)


def _unescaped(match: re.Match[str]) -> str:
    character = match[match.lastindex or 0]
    return {"n": "\n", "t": "\t", "r": "\r"}.get(character, character)


def setting(words: Words, *keys: str) -> str:
    """The string in `KEY 'text'`, `KEY = 'text'` or `OPTIONS (key = 'text')`."""
    for level in (words, at(after(words, "OPTIONS"), 0).inner):
        for index, word in enumerate(level):
            if word.key in keys:
                given = at(skip(level[index + 1 : index + 3], "="), 0)
                if given.kind == "string":
                    return value(given)
    return ""


def default_schema(dialect: str | None) -> str:
    """What `shop..customers` leaves out."""
    return "PUBLIC" if dialect == "snowflake" else "dbo"


def spelled(text: str, dialect: str) -> str:
    """A name as written, in the one style of quoting that facts use."""
    if dialect == "bigquery":  # its backticks can wrap a whole path, and say nothing of case
        return text.replace("`", "")
    omitted = default_schema(dialect)
    found = [names.quote(p.text) if p.quoted else p.text or omitted for p in names.parts(text)]
    return ".".join(found)


class Statement(NamedTuple):
    script: str
    """The whole text that the words' positions refer to."""
    words: Words
    line: int
    dialect: str
    batch: int = 0
    """How many `GO` or `/` lines come before it."""

    def text(self, words: Words) -> str:
        return self.script[words[0].start : words[-1].end] if words else ""

    def text_of_each(self, words: Words) -> str:
        """As `text`, for words that may not all stand together in the script."""
        is_run = all(one.end <= other.start for one, other in pairwise(words))
        has_sign = any(self.script[a.end : b.start].strip() == "=" for a, b in pairwise(words))
        return (
            self.text(words) if is_run and not has_sign else " ".join(self.text([w]) for w in words)
        )

    def name(self, words: Words) -> tuple[str, Words]:
        """The name that some words begin with, and the rest of them."""
        if starts(words, "IDENTIFIER", "(") and at(words[1].inner, 0).kind == "string":
            return spelled(value(words[1].inner[0]), self.dialect), words[2:]
        if at(words, 0).kind != "name" or starts(words, "IDENTIFIER", "("):
            raise Unreadable("a name is missing, or is only known at run time")
        return spelled(words[0].text, self.dialect), words[1:]

    def line_of(self, word: Word) -> int:
        return self.line + self.script.count("\n", self.words[0].start, word.start)

    def restated(self, sql: str) -> "Statement":
        """Other SQL, standing at the same place."""
        return self._replace(script=sql, words=grouped(lex(sql, self.dialect)))

    def names_in(self, group: Word) -> tuple[str, ...]:
        return tuple(self.name(item)[0] for item in items(group.inner))


class Unreadable(Exception):
    """A statement cannot be understood. The message holds none of its literals."""


def split_last(name: str) -> tuple[str, str]:
    """A spelling's qualifier, which may be empty, and its last part."""
    *path, last = (names.quote(p.text) if p.quoted else p.text for p in names.parts(name))
    return ".".join(path), last
