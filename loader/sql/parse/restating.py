"""Syntax that sqlglot does not know, restated in words that it does."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .words import Statement, Words, at, grouped, items, lex, lexemes, starts, walk

_PATH_WITH_OFFSET = re.compile(
    r"(?<![\w.])((?>(?:\w++\.)+)(\w++))(?:\s++(?:as\s++)?(\w++))?(?=\s+with\s+offset\b)",
    re.IGNORECASE,
)
_VERSIONED = re.compile(
    rf"(?P<kept>{lexemes('mysql')['string']}|/\*(?!!).*?\*/)|/\*!\d*|\*/", re.DOTALL
)
_XQUERY = re.compile(r"(?i)(\.(?:query|value|modify)\s*\(\s*)N?('(?:[^']|'')*+')")
_CHANGES_IN_PLACE = re.compile(r"(?i)(\bset\s+|,\s*)([\w.\[\]]+)\s*\.(?:write|modify)\s*\(")
_IN_XQUERY = re.compile(r'sql:(?:column|variable)\(\s*"([^"]+)"')


def restated(sql: str, dialect: str | None) -> str:
    if dialect == "bigquery":
        sql = _PATH_WITH_OFFSET.sub(_unnested, sql)
    if dialect == "mysql" and "/*!" in sql:  # MySQL runs what is in such a comment
        sql = _VERSIONED.sub(lambda found: found["kept"] or " ", sql)
    if dialect == "tsql" and "sql:" in sql:
        sql = _XQUERY.sub(_xquery_inputs, sql)
    if dialect == "tsql":
        sql = _CHANGES_IN_PLACE.sub(r"\1\2 = CONCAT(\2, ", sql)
    if "|>" in sql:
        whole = Statement(sql, grouped(lex(sql, dialect or "")), 1, dialect or "")
        levels = (whole.words, *(word.inner for word in walk(whole.words) if word.inner))
        edits = sorted(edit for level in levels for edit in _pipe_edits(whole, level))
        for start, end, text in reversed(edits):
            sql = sql[:start] + text + sql[end:]
    return sql


def _xquery_inputs(call: re.Match[str]) -> str:
    """XQuery names the columns and variables that it takes inside its string."""
    taken = _IN_XQUERY.findall(call[2])
    return call[1] + " + ".join(["''", *taken]) if taken else call[0]


def _unnested(path: re.Match[str]) -> str:
    """sqlglot takes WITH OFFSET after UNNEST, but not after a bare path to an array."""
    return f"UNNEST({path[1]}) AS {path[3] or path[2]}"


def _pipe_edits(whole: Statement, words: Words) -> Iterator[tuple[int, int, str]]:
    """The pipe operators SET, DROP and RENAME are each a star with a modifier."""
    pipes = [index for index in range(len(words)) if starts(words[index : index + 2], "|", ">")]
    for start, end in pairwise([*pipes, len(words)]):
        verb, listed = at(words, start + 2), words[start + 3 : end]
        modifier = {"SET": "REPLACE", "DROP": "EXCEPT", "RENAME": "RENAME"}.get(verb.key)
        if not modifier or not listed:
            continue
        yield verb.start, verb.end, f"SELECT * {modifier} ("
        for item in items(listed) if verb.key == "SET" else ():
            yield item[0].start, at(item, 1).end, ""
            yield item[-1].end, item[-1].end, f" AS {whole.text(item[:1])}"
        yield listed[-1].end, listed[-1].end, ")"
