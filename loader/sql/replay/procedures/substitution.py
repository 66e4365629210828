"""Restates a statement with plain names, where what a name means depends on variables."""

from collections.abc import Sequence
from itertools import pairwise

from dyetrace.model import names

from ...parse import placeholders
from ...parse.words import Statement, at, starts, until, walk
from . import calls
from .evaluation import texts_of
from .frames import Frame

KEYS = "$keys"
"""After an array's name: the variable that holds its keys."""

_Edit = tuple[int, int, str]
"""Where some words start and end in the script, and the text that takes their place."""


def with_members(frame: Frame, statement: Statement) -> Statement:
    """Give a plain name to PL/SQL's `package.variable`, and to the keys of an array."""
    edits: list[_Edit] = []
    for word in walk(statement.words) if statement.dialect == "oracle" else ():
        if word.kind != "name" or "." not in word.text:
            continue
        owner, member, *fields = [*names.key(word.text).split("."), ""]
        if member in ("first", "last", "next", "prior") and frame.get(owner + KEYS):
            name = owner + KEYS
        elif frame.program.library.declares(owner, member) and frame.get(owner) is None:
            name = f"{owner}${member}"
            frame.variables.shared[name] = calls.package_variable(owner, member)
        else:
            continue
        edits.append((word.start, word.end, ".".join([name, *fields[:-1]])))
    return statement.restated(_edited(statement, edits)) if edits else statement


def with_collections(frame: Frame, statement: Statement) -> Statement:
    """PL/SQL's `TABLE(ids)` calls no function if `ids` is a variable: its items are the rows."""
    edits: list[_Edit] = []
    for word, group in pairwise(walk(statement.words)) if statement.dialect == "oracle" else ():
        if word.key == "TABLE" and group.inner:
            given = (
                until(group.inner[1].inner, "AS")
                if starts(group.inner, "CAST", "(")
                else group.inner
            )
            if len(given) == 1 and frame.get(names.key(given[0].text)) is not None:
                edits.append((word.start, group.end, f"UNNEST({given[0].text})"))
    return statement.restated(_edited(statement, edits)) if edits else statement


def with_names(frame: Frame, statement: Statement) -> Statement:
    """Put the name that a variable holds in place of `IDENTIFIER(:a)` or `FROM TABLE(:a)`."""
    if statement.dialect not in ("snowflake", "databricks", "spark"):
        return statement
    words = list(walk(statement.words))
    edits: list[_Edit] = []
    for index, (word, group) in enumerate(pairwise(words)):
        is_built = group.inner and (len(group.inner) > 1 or group.inner[0].kind != "string")
        is_named = word.key == "IDENTIFIER" and is_built
        if word.key == "TABLE" and at(words, index - 1).key in ("FROM", "JOIN", ","):
            is_named = at(group.inner, 0).key in ("$", ":") or at(group.inner, 0).kind == "string"
        is_inside_another = edits and word.start < edits[-1][1]
        if is_named and not is_inside_another:
            texts = texts_of(frame, group.inner)
            name = texts[0] if len(texts) == 1 else placeholders.placeholder("name")
            edits.append((word.start, group.end, name))
    if not edits:
        return statement
    return statement.restated(placeholders.filled(_edited(statement, edits), statement.dialect))


def _edited(statement: Statement, edits: Sequence[_Edit]) -> str:
    pieces, position = [], statement.words[0].start
    for start, end, text in edits:
        pieces += [statement.script[position:start], text]
        position = end
    return "".join([*pieces, statement.script[position : statement.words[-1].end]])
