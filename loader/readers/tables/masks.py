"""Whether an expression that a sheet calls a mask really hides what identifies a person."""

import re
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

_REPLACES = re.compile(
    r"""(?ix) \s* (?: (?:lower|upper|trim) \s*\(\s* )*
        (?P<function> regexp_replace|replace|translate ) \s*\(\s*
        (?: (?:lower|upper|trim|regexp_replace|replace) \s*\(\s* )* [\w."]+ [\s)]* ,
        \s* [er]? '(?P<what> [^']* )'"""
)
_ARGUMENT = r"(?: [^(),] | \([^()]*\) ){1,300}?"
_CUT = re.compile(
    rf"""(?ix) \b (?P<function> left|right|substr\w*|mid ) \s*\( {_ARGUMENT} (?: , | \sfrom\s ) \s*
        (?: (?P<first> -?\d{{1,9}} ) | {_ARGUMENT} ) \s*
        (?: (?:,|for) \s* (?P<length> \d{{1,9}} ) \s* )? \)"""
)
_MUCH = 10
"""So many characters are often the whole value."""
_FIRST_PART = re.compile(r"(?i)\bsplit_part\s*\([^()]*'@'\s*,\s*1\s*\)")
_A_NUMBER = re.compile(
    r"(?i)phone|mobile|tel|fax|ssn|nino|card|pan|iban|acc|zip|num|_no\b|birth|dob"
)
_DIGITS = re.compile(r"(?<!\^)(?:\\d|0-9|0123|\[:digit:)")
_ADDRESS = "jane.doe@example.com", ("jane", "doe")
_NUMBER = "5550100199", ("5550100199",)
"""A value to try, and the parts of it that identify."""


def leave_the_value(expressions: Any, columns: Any, stated: Any) -> Any:
    """Of the rows that are `stated` to be masks, those that cut or replace too little."""
    asked = pc.and_(stated, pc.match_substring(expressions, "("))
    pairs = zip(*(each.filter(asked).to_pylist() for each in (expressions, columns)), strict=True)
    found = [_keeps_much(text) or _replaces_little(text, column) for text, column in pairs]
    return pc.replace_with_mask(asked, asked, pa.array(found, "bool"))


def _keeps_much(expression: str) -> bool:
    """Its pieces add up to that, or one is the part of an address that names a person."""
    kept = sum(map(_characters, _CUT.finditer(expression)))
    return kept >= _MUCH or bool(_FIRST_PART.search(expression))


def _characters(cut: re.Match[str]) -> int:
    """One from a place that is worked out, such as that of the `@`, is taken to keep none."""
    if cut["length"] or not cut["first"]:
        return int(cut["length"] or 0)
    first, is_an_end = int(cut["first"]), cut["function"].lower() in ("left", "right")
    return abs(first) if is_an_end == (first >= 0) else _MUCH  # or else all the rest


def _replaces_little(expression: str, column: str) -> bool:
    """It is tried on an address, unless the column's name says that it holds a number."""
    if not (found := _REPLACES.match(expression)):
        return False
    function, what = found["function"].lower(), found["what"].replace("\\\\", "\\")
    is_number = _A_NUMBER.search(column)
    if is_number and _DIGITS.search(what):  # it may expect another layout than the sample's
        return False
    sample, parts = _NUMBER if is_number else _ADDRESS
    pattern = {"replace": re.escape(what), "translate": f"[{re.escape(what)}]"}.get(function, what)
    try:
        left = pc.replace_substring_regex(sample, pattern, "*").as_py()
    except pa.ArrowInvalid:  # RE2 has no lookaround, by which masks spare a value's ends
        return False
    return all(part in left for part in parts)
