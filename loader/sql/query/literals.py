"""Which literals an expression may keep.

Nobody can tell a surname from a label by its letters, so a literal stays only where there is a
reason to think it harmless.
"""

import re
from enum import IntEnum

from sqlglot import exp

from . import functions
from .effects import function_name, qualifier

LITERALS = (
    exp.Literal,
    exp.BitString,
    exp.ByteString,
    exp.Heredoc,
    exp.HexString,
    exp.National,
    exp.RawString,
    exp.UnicodeString,
)

_PERSONAL = re.compile(r"\w@\w|\d(?:[ ()./-]{0,2}\d){4}")
_SMALL_NUMBER = re.compile(r"\d{1,4}(\.\d{1,2})?|10+|0\.0*\d|86400")
_SEPARATOR = re.compile(r"[\W_]{0,12}")
_AFFIX = re.compile(r"[A-Za-z]{1,12}[_:/#-]{1,3}|[_:/#-][A-Za-z]{1,12}")
_STOCK_WORD = re.compile(
    r"""(?ix) _dbt_utils_surrogate_key_null_ | unknown | n/?a | none | null | other | redacted
      | true | false | yes | no | [a-z01] | x+ | md5 | sha-?\d+(_\d+)? | utf-?(8|16) | hex | base64
      | escape | utc | gi"""
)
_PATTERN = re.compile(r"[\\\[^$*+%]")
_WORD = re.compile(r"(?<![\\\w:-])[^\W\d_]{3}")
_APOSTROPHE = r"(?<=\w\w)'[st]\b|(?<=\w\ws)'\s"
_QUOTED = rf"""(?!{_APOSTROPHE})'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?"""
_COMMENT = re.compile(rf"({_QUOTED})|--[^\n]*|/\*.*?(?:\*/|$)", re.DOTALL)
_RAW_LITERAL = re.compile(rf"{_QUOTED}|(?<![\w.+-])[\w.+-]+@[\w.-]+|\b\d[\d ().-]*\d\b", re.DOTALL)
_SYNTAX_ARGUMENTS = {"format", "path", "unit", "zone", "source_tz", "target_tz"}
_ACCESSORS = (
    exp.Bracket,
    exp.JSONBExtract,
    exp.JSONBExtractScalar,
    exp.JSONExtract,
    exp.JSONExtractScalar,
    exp.StructExtract,
)
_KEYED = functions.ENCRYPTS | functions.DECRYPTS | {"crypt", "secret"}
_SECRET_UDF = re.compile(r"crypt|hmac|token|secret|key|sign|salt|hash", re.IGNORECASE)


class LiteralPlace(IntEnum):
    """Where in an expression a literal stands."""

    OPEN = 0
    HASHED = 1
    """Inside a hash, where a word or a number may be a salt."""
    PRIVATE = 2
    """In a condition, a VALUES list or a call that takes a key."""


def place_inside(node: exp.Expr, around: LiteralPlace) -> LiteralPlace:
    if isinstance(node, exp.Predicate | exp.Where | exp.Having | exp.Join | exp.Values):
        return LiteralPlace.PRIVATE
    name = function_name(node)
    if isinstance(node, exp.Anonymous):
        name = ".".join([*(functions.normal(part.name) for part in qualifier(node)), name])
    if name in _KEYED or name in functions.MASKS or name in functions.TESTS:
        return LiteralPlace.PRIVATE
    if name in functions.HASHES:
        return max(around, LiteralPlace.HASHED)
    if isinstance(node, exp.Anonymous) and _SECRET_UDF.search(name):
        return LiteralPlace.PRIVATE
    return around


def looks_personal(text: str) -> bool:
    return bool(_PERSONAL.search(text))


def scrub_text(text: str) -> str:
    """For text that is not SQL: drop whatever is quoted, or looks like an address or a number."""
    return _RAW_LITERAL.sub("?", _COMMENT.sub(lambda found: found[1] or "", text)).strip()


def is_harmless(literal: exp.Expr, place: LiteralPlace) -> bool:
    text = literal.name
    if place is LiteralPlace.PRIVATE or isinstance(literal, exp.HexString | exp.BitString):
        return False
    if literal.is_number:
        return bool(_SMALL_NUMBER.fullmatch(text)) and (place is LiteralPlace.OPEN or len(text) < 4)
    if _SEPARATOR.fullmatch(text) or _STOCK_WORD.fullmatch(text):
        return True
    if looks_personal(text):
        return False
    if functions.normal(text) in functions.DATE_PARTS or _is_syntax(literal):
        return True
    return place is LiteralPlace.OPEN and bool(_AFFIX.fullmatch(text))


def _is_syntax(literal: exp.Expr) -> bool:
    """A format, a unit, a path, a field's name or a pattern: part of the code, not of the data."""
    parent = literal.parent
    if literal.arg_key in _SYNTAX_ARGUMENTS or isinstance(parent, exp.Interval):
        return True
    if isinstance(parent, exp.JSONKeyValue | exp.PropertyEQ):
        return literal.arg_key == "this"
    if isinstance(parent, _ACCESSORS):
        return literal.arg_key != "this"
    if parent is not None and function_name(parent).startswith("regexp"):
        return bool(_PATTERN.search(literal.name)) and not _WORD.search(literal.name)
    return literal.name.startswith("$.")
