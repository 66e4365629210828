"""Which values are equal, or as good as equal, in the rows that pass a condition."""

import re
from collections.abc import Iterator

from sqlglot import exp

from . import effects

Pair = tuple[exp.Expr, exp.Expr]

_CONTAINS = (
    *(exp.ArrayContains, exp.ArrayContainsAll, exp.ArrayContainedBy, exp.ArrayOverlaps),
    *(exp.Contains, exp.FindInSet, exp.ArrayPosition, exp.StartsWith, exp.EndsWith),
    *(exp.RegexpLike, exp.RegexpILike, exp.SimilarTo),
)
_DISTANCE = re.compile(r"strcmp|editdist|levenshtein|^decode")
_LIKENESS = re.compile(r"similarity|jaro")
_FALSE = {"0", "false", "f", "n", "no", "null"}


def terms(condition: exp.Expr | None) -> Iterator[tuple[exp.Expr, bool]]:
    """The tests under AND and OR, and whether every row that passes must pass each."""
    pending = [(condition, True)] if condition else []
    while pending:
        node, required = pending.pop()
        if isinstance(node, exp.Paren):
            pending.append((node.this, required))
        elif isinstance(node, exp.And | exp.Or):
            required &= isinstance(node, exp.And)
            pending += [(node.expression, required), (node.this, required)]
        else:
            yield node, required


def compared(term: exp.Expr) -> Iterator[Pair]:
    """The pairs of expressions that are equal, or may be, where a test holds."""
    others: list[exp.Expr] = []
    if term.args.get("negate"):
        return
    if isinstance(term, exp.EQ | exp.LT | exp.LTE | exp.GT | exp.GTE) and (pair := _alike(term)):
        yield pair
    elif isinstance(term, exp.EQ | exp.NullSafeEQ | exp.ILike | exp.Like):
        others = [term.expression]
    elif isinstance(term, exp.In):
        others = [
            *term.expressions,
            *filter(None, map(term.args.get, ("query", "unnest", "field"))),
        ]
    elif isinstance(term, _CONTAINS) and term.expression:
        yield term.expression, term.this
    elif isinstance(term, exp.StrPosition):
        yield term.this, term.args["substr"]
    elif isinstance(term, exp.GT | exp.NEQ) and term.expression.name == "0":
        yield from compared(term.this) if isinstance(term.this, exp.Func) else ()
    for other in others:
        one, other = term.this, other.this if isinstance(other, exp.Any | exp.All) else other
        if isinstance(one, exp.Tuple) and isinstance(other, exp.Tuple):
            yield from zip(one.expressions, other.expressions, strict=False)
        else:
            yield one, other


def compared_within(term: exp.Expr) -> Iterator[Pair]:
    """The same for the tests inside one, as in `IIF(a = b, 1, 0) = 1` or `NOT a <> b`."""
    pending = [(child, not _reverses(term, child)) for child in term.iter_expressions()]
    while pending:
        node, holds = pending.pop()
        if isinstance(node, exp.Query | exp.Window):
            continue
        if holds:
            yield from compared(node)
        elif isinstance(node, exp.NEQ | exp.NullSafeNEQ):
            yield node.this, node.expression
        if isinstance(node, exp.Case) and node.this:
            chosen = (one for one in node.args["ifs"] if holds != _reverses(one, one.this))
            yield from ((node.this, one.this) for one in chosen)
        pending += [(child, holds != _reverses(node, child)) for child in node.iter_expressions()]


def _reverses(node: exp.Expr, child: exp.Expr) -> bool:
    """Whether a node is true, or greater, where its child is false."""
    if isinstance(node, exp.If):
        return child is node.this and _is_false(node.args["true"])
    if isinstance(node, exp.EQ | exp.NullSafeEQ | exp.Is | exp.NEQ):
        other = node.expression if child is node.this else node.this
        is_negated = isinstance(node, exp.NEQ) or bool(node.args.get("negate"))
        return not other.find(exp.Column) and _is_false(other) != is_negated
    if isinstance(node, exp.LT | exp.LTE | exp.GT | exp.GTE):
        return (child is node.this) == isinstance(node, exp.LT | exp.LTE)
    return isinstance(node, exp.Not)


def _is_false(node: exp.Expr) -> bool:
    is_constant = isinstance(node, exp.Literal | exp.Boolean | exp.Null)
    return is_constant and node.sql().strip("'").lower() in _FALSE


def _alike(test: exp.Expr) -> Pair | None:
    """The arguments of a function that says how near two values are, if it must say "near"."""
    call = test.this
    if not isinstance(call, exp.Func) or not isinstance(test.expression, exp.Literal):
        return None
    name, arguments = effects.function_name(call), list(call.iter_expressions())
    is_near = _LIKENESS if isinstance(test, exp.GT | exp.GTE) else _DISTANCE
    return (arguments[0], arguments[1]) if is_near.search(name) and arguments[1:] else None
