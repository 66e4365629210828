"""The kinds of many expressions, and their literals scrubbed, with one parse for each shape.

The *shape* of `concat(first_name, col_7, 52311)` is `concat(_0_, _1_, 98765)`.
"""

import re
from functools import cache, lru_cache, partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

_MAY_HOLD_A_VALUE = r"""['"$#@]|\b\d|--|/\*"""
_COMMENT = re.compile(r"--|/\*|#")
_QUOTE = re.compile(r"""['"`$\[]""")
_STRING = re.compile(r"'[^'\\]*'")
# Keywords, such as `day` and `varchar`, are letters alone, so these arguments are columns.
_ARGUMENT = re.compile(r"(?:(?<=[(,])|(?<=, ))([A-Za-z]++[_\d]\w*+)(?= ?[,)])")
_STAND_IN = re.compile(r"\b_(\d+)_\b")
# Whether a number is kept goes by its length, except for fractions and the factors of units.
_LONG_NUMBER = re.compile(r"(?<![\w.])(?!(?:10+|86400)\b)\d{3,}+\b")
_SOME_NUMBER = "98765"
_A_NUMBER = re.compile(r"(?i)phone|mobile|tel|fax|ssn|card|pan|iban|acc|zip|num|_no\b|birth|dob")
"""In the name of a column whose digits are what identifies."""


def classify(expressions: Any, columns: Any, dialect: str | None) -> tuple[Any, Any]:
    """For each expression and its input column: the kind of hop, and the UDFs on the way."""
    from ... import sql

    @cache
    def classified(expression: str, column: str) -> tuple[str, str]:
        kind, functions = sql.classify(expression, column, dialect)
        return kind.value, ",".join(functions)

    pairs = _distinct(columns, expressions)
    hops = [classified(*_shaped(*pair.split("\0", 1))) for pair in pairs.dictionary.to_pylist()]
    kinds, functions = (pa.array([found[side] for found in hops]) for side in (0, 1))
    return kinds.take(pairs.indices), functions.take(pairs.indices)


def hide_enough(expressions: Any, columns: Any, dialect: str | None) -> Any:
    """For each expression and its input column: whether it can pass for a mask."""
    from ...sql.query.hiding import hides

    judged = cache(partial(hides, dialect=dialect))
    pairs = _distinct(columns, expressions)
    found = [
        judged(*_shaped(column, expression), is_number=bool(_A_NUMBER.search(column)))
        for column, expression in (pair.split("\0", 1) for pair in pairs.dictionary.to_pylist())
    ]
    return pa.array(found, "bool").take(pairs.indices)


def _distinct(columns: Any, expressions: Any) -> Any:
    """No name holds a zero byte, so one can join the two."""
    return pc.binary_join_element_wise(columns, expressions, "\0").dictionary_encode()


def _shaped(column: str, expression: str) -> tuple[str, str]:
    """The shape where that will do, and the column's name in it."""
    shape, arguments = _shape(expression)
    if not arguments:
        return shape, column
    if column in arguments and expression.lower().count(column.lower()) == 1:
        return shape, f"_{arguments.index(column)}_"
    is_plain = column.isalpha() and column.isascii()  # so it is none of the stand-ins
    return shape if is_plain else expression, column


def scrub(expressions: Any, dialect: str | None) -> Any:
    """The expressions with `?` for personal or secret literals. The rest stay as written."""
    encoded = expressions.dictionary_encode()
    suspect = pc.match_substring_regex(encoded.dictionary, _MAY_HOLD_A_VALUE)
    if not suspect.true_count:
        return expressions
    from ... import sql

    @cache
    def changed(text: str) -> str | None:
        result = sql.scrub(text, dialect)
        return result if result.count("?") != text.count("?") or _COMMENT.search(text) else None

    def scrubbed(expression: str) -> str:
        shape, arguments = _shape(expression)
        result = changed(shape)
        if result is None:
            return expression
        if _SOME_NUMBER[:3] in result:  # it was kept, so the real one is needed
            return changed(expression) or expression
        return _STAND_IN.sub(lambda at: arguments[int(at[1])], result) if arguments else result

    texts = [scrubbed(text) for text in encoded.dictionary.filter(suspect).to_pylist()]
    return pc.replace_with_mask(encoded.dictionary, suspect, pa.array(texts)).take(encoded.indices)


def _shape(expression: str) -> tuple[str, list[str]]:
    """The shape, and the names that its stand-ins replace."""
    shape = _LONG_NUMBER.sub(lambda number: _SOME_NUMBER[: len(number[0])], expression)
    pieces = _ARGUMENT.split(shape)
    if len(pieces) == 1:
        return shape, []
    numbered = _numbered(tuple(pieces[::2]))
    return (numbered, pieces[1::2]) if numbered else (shape, [])


@lru_cache(maxsize=4096)
def _numbered(pieces: tuple[str, ...]) -> str | None:
    """The pieces with stand-ins between them, unless one would fall inside quotes."""
    if any(_QUOTE.search(_STRING.sub("", piece)) or _STAND_IN.search(piece) for piece in pieces):
        return None
    return pieces[0] + "".join(f"_{number}_{piece}" for number, piece in enumerate(pieces[1:]))
