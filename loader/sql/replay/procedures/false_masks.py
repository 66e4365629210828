"""Functions that can return what they are given, whatever the policy calls them."""

import re
from collections.abc import Iterator

from dyetrace.model import names
from dyetrace.model.facts import Break
from dyetrace.model.kinds import RETURNS_ITS_ARGUMENT, Reason

from ...parse.blocks import statements_in
from ...parse.words import Statement, until
from ...query.hiding import shows
from .library import Definition, Library

_VALUE = "_value"


def possible_false_masks(library: Library) -> Iterator[Break]:
    """Of a function that migrations define again, only the last version counts."""
    latest = {
        (names.key(one.name), *(word.key for word in one.header.parameters[0].type)): one
        for one in library.definitions.values()
        if one.is_scalar
    }
    for one in filter(_returns_its_argument, latest.values()):
        detail = names.key(one.name) + RETURNS_ITS_ARGUMENT
        yield Break("", "", "", Reason.OPAQUE_CODE, detail, code=one.code)


def _returns_its_argument(function: Definition) -> bool:
    """Only the first parameter is judged, and only if nothing assigns to it."""
    name = re.escape(names.label(function.header.parameters[0].name) or "$1")
    parameter = re.compile(rf"(?i)(?<![\w@.'])(?:{name}|\$1)(?![\w('])")
    assignment = re.compile(rf"(?i)(?:^(?:set\s+|select\s+)?{name}\s*:?=|\binto\s+{name}\b)")
    statements = list(statements_in(function.body))
    if any(assignment.search(one.text(one.words)) for one in statements):
        return False
    return any(
        shows(parameter.sub(_VALUE, result), _VALUE, one.dialect)
        for one in statements
        if (result := _result(one, is_alone=len(statements) == 1))
    )


def _result(statement: Statement, *, is_alone: bool) -> str:
    verb, words = statement.words[0].key, until(statement.words[1:], "FROM")
    gives = verb == "RETURN" or (verb == "SELECT" and is_alone)
    return statement.text(words) if gives and words else ""
