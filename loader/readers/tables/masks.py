"""Whether an expression that a sheet calls a mask really replaces what identifies a person."""

import re
from functools import cache
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

_REPLACES = re.compile(
    r"""(?ix) \s* (?: (?:lower|upper|trim) \s*\(\s* )*
        (?P<function> regexp_replace|replace|translate ) \s*\(\s*
        (?: (?:lower|upper|trim|regexp_replace|replace) \s*\(\s* )* [\w."]+ [\s)]* ,
        \s* [er]? '(?P<what> [^']* )'"""
)
_A_NUMBER = re.compile(
    r"(?i)phone|mobile|tel|fax|ssn|nino|card|pan|iban|acc|zip|num|_no\b|birth|dob"
)
_DIGITS = re.compile(r"(?<!\^)(?:\\d|0-9|0123|\[:digit:)")
_ADDRESS = "jane.doe@example.com", ("jane", "doe")
_NUMBER = "5550100199", ("5550100199",)
"""A value to try, and the parts of it that identify."""


def leave_the_value(expressions: Any, columns: Any, stated: Any) -> Any:
    """Of the rows that are `stated` to be masks, those that replace only something harmless."""
    asked = pc.and_(stated, pc.match_substring_regex(expressions, "(?i)replace|translate"))
    pairs = zip(*(each.filter(asked).to_pylist() for each in (expressions, columns)), strict=True)
    return pc.replace_with_mask(asked, asked, pa.array([_leaves(*pair) for pair in pairs], "bool"))


@cache
def _leaves(expression: str, column: str) -> bool:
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
