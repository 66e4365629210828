"""Whether an expression that someone calls a mask leaves little enough of a column's value."""

import re
from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc
from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.kinds import Kind

from ..parse.parsing import Unparsed, parse_query
from .effects import arguments, effect_of, function_name

_MUCH = 10
"""So many characters are often the whole value."""
_A_DOMAIN = 4
"""What it counts as: with six letters of the name, it is often the whole address."""
_COARSENS = re.compile(
    r"trunc|^extract$|year|round|floor|ceil|diff|bucket|^age$|date(?:part|format)|tochar|timetostr"
)
_CALLS_A_MASK = re.compile(
    r"(?i)(?:mask|redact|anonym|de_?ident|obfusc|obscur|scrambl|scrub|hid[ei]|censor|blur|fake"
    r"|saniti|protect|priva|pii|bucket|band|generali|domain|initial|last_?\d)[\w.]{0,60}+\s*\("
)
_A_DAY = re.compile(r"(?i)%d|dd|\bday\b")
_DIGITS = re.compile(r"(?<!\^)(?:\\d|0-9|0123|\[:digit:)")
_LOOKAROUND = re.compile(r"\(\?<?[=!][^()]*")
_AFTER_THE_NAME = re.compile(r"\(\?<=[^()\[|]*@[^()|]*\)[^|]*$")
_REPLACE_ONCE = {"duckdb", "postgres"}
"""Unless the flag `g` is given."""
_ADDRESSES = {"jane.doe@example.com": ("jane", "doe"), "Ann_Lee7@mail.example.org": ("Ann", "Lee")}
_NUMBERS = {"5550100199": ("5550100199",)}
"""Values to try, each with the parts of it that identify."""


def hides(expression: str, column: str, dialect: str | None, *, is_number: bool) -> bool:
    """Each use of the column must pass a step that is known to hide, and their pieces add up."""
    try:
        tree = parse_query(expression.removeprefix("="), dialect)  # as a spreadsheet has it
    except Unparsed:
        return bool(_CALLS_A_MASK.search(expression))
    if uses := _uses(tree, column) or list(tree.find_all(exp.Column)):
        return sum(_kept(one, dialect, is_number, _is_named_as_a_mask) for one in uses) < _MUCH
    is_named = names.key(column).rpartition(".")[2] in expression.lower()
    return not (is_named and tree.find(exp.Anonymous)) or bool(_CALLS_A_MASK.search(expression))


def shows(expression: str, column: str, dialect: str | None) -> bool:
    """Some use of the column hands on its value, be that an address or a number."""
    try:
        uses = _uses(parse_query(expression, dialect), column)
    except Unparsed:
        return False
    return all(
        any(_kept(one, dialect, is_number, lambda call: True) >= _MUCH for one in uses)
        for is_number in (False, True)
    )


def _uses(tree: exp.Expr, column: str) -> list[exp.Column]:
    key = names.key(column).rpartition(".")[2]
    return [one for one in tree.find_all(exp.Column) if names.fold(one.name) == key]


def _is_named_as_a_mask(function: str) -> bool:
    """Any other may be an ETL tool's own word for LOWER or SPLIT_PART."""
    return bool(_CALLS_A_MASK.search(f"{function}("))


def _kept(
    node: exp.Expr, dialect: str | None, is_number: bool, may_hide: Callable[[str], bool]
) -> int:
    """How many of its characters reach the result. `may_hide` judges an unknown function."""
    kept = _MUCH
    while step := node.parent:
        only_chooses = any(child is node and chooses for child, chooses in arguments(step))
        kind, functions, *_ = effect_of(step, dialect)
        is_whole = kind in (Kind.COPY, Kind.TRANSFORM, Kind.UNKNOWN)
        if only_chooses or not is_whole or any(map(may_hide, functions)):
            return 0
        if node.arg_key != "replacement" and not _replaces_little(step, dialect, is_number):
            kept = min(kept, _left_by(step, is_number))
        node = step
    return kept


def _replaces_little(step: exp.Expr, dialect: str | None, is_number: bool) -> bool:
    """It starts late, or replaces only one match, which is a later or a short one."""
    if not isinstance(step, exp.RegexpReplace):
        return False
    position, occurrence = (_number(step.args.get(name)) for name in ("position", "occurrence"))
    if (position or 0) > _MUCH // 2 or (occurrence or 0) > 1:
        return True
    is_once = dialect in _REPLACE_ONCE and occurrence is None and "g" not in step.text("modifiers")
    if not (is_once or occurrence == 1):
        return False
    samples, pattern = list(_NUMBERS if is_number else _ADDRESSES), _pattern(step.expression)
    try:
        left = pc.replace_substring_regex(samples, pattern, "", max_replacements=1).to_pylist()
    except pa.ArrowInvalid:
        return False
    return any(0 < len(a) - len(b) < _MUCH // 2 for a, b in zip(samples, left, strict=True))


def _left_by(step: exp.Expr, is_number: bool) -> int:
    match step:
        case exp.Left() | exp.Right():
            length = _number(step.expression)
            return _MUCH if length is None or length < 0 else length
        case exp.Substring():
            return _left_by_substring(step)
        case exp.SplitPart():
            return _MUCH if _number(step.args.get("part_index")) == 1 else _A_DOMAIN
        case exp.Overlay() | exp.Stuff():
            length = _number(step.args.get("for_") or step.args.get("length"))
            return _MUCH if length is not None and length < _MUCH // 2 else 0
        case exp.RegexpReplace() | exp.Replace() | exp.Translate():
            return _spared(step.text("expression")) if all(_matches(step, is_number)) else _MUCH
        case exp.RegexpExtract():
            return _MUCH if any(_matches(step, is_number)) else 0
        case exp.Bracket():
            return _MUCH if not any(map(_number, step.expressions)) else 0
        case exp.Div() | exp.IntDiv() | exp.Mod():
            return 0
    if not _COARSENS.search(function_name(step)):
        return _MUCH
    settings = (
        one.name for one in step.iter_expressions() if isinstance(one, exp.Literal | exp.Var)
    )
    return _MUCH if any(map(_A_DAY.search, settings)) else 0


def _left_by_substring(step: exp.Substring) -> int:
    """The rest from a place that is worked out, such as that of the `@`, counts as a domain."""
    start, length = (_number(step.args.get(name)) for name in ("start", "length"))
    if length is not None:
        return length
    if start is None:
        return _A_DOMAIN
    return -start if start < 0 else _MUCH


def _spared(pattern: str) -> int:
    """The characters that a pattern's lookarounds keep from being replaced."""
    if _AFTER_THE_NAME.match(pattern):
        return _MUCH
    ends = "".join(_LOOKAROUND.findall(pattern))
    return sum(map(int, re.findall(r"\{(\d{1,9})", ends)))


def _matches(step: exp.Expr, is_number: bool) -> list[bool]:
    samples = _NUMBERS if is_number else _ADDRESSES
    return [_takes_in(step, sample, parts, is_number) for sample, parts in samples.items()]


def _takes_in(step: exp.Expr, sample: str, parts: tuple[str, ...], is_number: bool) -> bool:
    """Whether its pattern takes in a part of the sample that identifies, or cannot be tried."""
    given = step.args.get("from_") or step.expression
    if not isinstance(given, exp.Literal | exp.RawString | exp.ByteString):
        return True
    pattern = _pattern(given)
    if isinstance(step, exp.Replace | exp.Translate):
        pattern = (
            f"[{re.escape(pattern)}]" if isinstance(step, exp.Translate) else re.escape(pattern)
        )
    try:
        if not pc.match_substring_regex(sample, pattern).as_py():
            # It may expect another layout than the sample's.
            return is_number and bool(_DIGITS.search(given.name))
        left = pc.replace_substring_regex(sample, pattern, _put_back(step) or "*").as_py()
    except pa.ArrowInvalid:  # RE2 has no lookaround, by which masks spare a value's ends
        return bool(_LOOKAROUND.search(pattern))
    return not all(part in left for part in parts)


def _pattern(literal: exp.Expr) -> str:
    return literal.name.replace("\\\\", "\\")


def _put_back(step: exp.Expr) -> str:
    """The groups that a replacement refers to, as RE2 spells them."""
    replacement = step.args.get("replacement") if isinstance(step, exp.RegexpReplace) else None
    groups = re.findall(r"[\\$](\d)", replacement.name if replacement else "")
    return "".join(f"\\{group}" for group in groups)


def _number(node: exp.Expr | None) -> int | None:
    return int(node.to_py()) if node and node.is_int else None
