"""What functions and operators do to a value, and how those effects add up."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlglot import exp
from sqlglot.parser import Parser

from dyetrace.model import names
from dyetrace.model.kinds import Kind

from . import functions, traits

_WEAKNESS = {kind: rank for rank, kind in enumerate(Kind)}


class Effect(NamedTuple):
    """What some stretch of a query does to a value."""

    kind: Kind
    functions: tuple[str, ...] = ()
    decrypts: bool = False
    chooses: bool = False
    """It is a condition that picks among other values. Less than a `reveal` is then `indirect`."""
    counts: bool = False
    """The values that it picks among are constants, so their sum is an `aggregate` of its tests."""

    def is_weaker_than(self, kind: Kind) -> bool:
        return _WEAKNESS[self.kind] > _WEAKNESS[kind]

    def then(self, outer: "Effect") -> "Effect":
        """Along a path: the weaker of the two."""
        if outer is COPY:
            return self
        if self is COPY:
            return outer
        inner = Kind.TRANSFORM if outer.decrypts and self.kind is Kind.TOKENISE else self.kind
        kind = inner if _WEAKNESS[inner] > _WEAKNESS[outer.kind] else outer.kind
        chooses = self.chooses or outer.chooses
        counts = chooses and all(one.counts for one in (self, outer) if one.chooses)
        if chooses and kind is not Kind.REVEAL and not (counts and kind is Kind.AGGREGATE):
            return INDIRECT
        udfs = dict.fromkeys(self.functions + outer.functions) if kind is Kind.UNKNOWN else ()
        return Effect(kind, tuple(udfs), self.decrypts or outer.decrypts, chooses, counts)

    def stronger(self, other: "Effect") -> "Effect":
        """Between paths: the stronger, with only the UDFs that neither path avoids."""
        strong, weak = sorted((self, other), key=lambda effect: _WEAKNESS[effect.kind])
        if weak.kind is Kind.INDIRECT or weak.chooses:
            return strong
        udfs = tuple(udf for udf in strong.functions if udf in weak.functions)
        return Effect(strong.kind, udfs, strong.decrypts or weak.decrypts)


COPY = Effect(Kind.COPY)
TRANSFORM = Effect(Kind.TRANSFORM)
UNKNOWN = Effect(Kind.UNKNOWN)
MATCH = Effect(Kind.MATCH)
REVEAL = Effect(Kind.REVEAL)
CONDITION = Effect(Kind.REVEAL, chooses=True)
FLAG = Effect(Kind.REVEAL, chooses=True, counts=True)
MASK = Effect(Kind.MASK)
INDIRECT = Effect(Kind.INDIRECT)

_EFFECTS = {
    **dict.fromkeys(functions.TRANSFORMS, TRANSFORM),
    **dict.fromkeys(functions.HASHES, Effect(Kind.HASH)),
    **dict.fromkeys(functions.ENCRYPTS, Effect(Kind.TOKENISE)),
    **dict.fromkeys(functions.DECRYPTS, Effect(Kind.TRANSFORM, decrypts=True)),
    **dict.fromkeys(functions.TESTS, REVEAL),
    **dict.fromkeys(functions.MASKS, MASK),
    **dict.fromkeys(functions.AGGREGATES, Effect(Kind.AGGREGATE)),
}
_SYSTEM_SCHEMAS = {"pg_catalog", "safe", "sys"}

_CHOOSING_ARGUMENTS: dict[type[exp.Expr], tuple[str, ...]] = {
    exp.ArgMax: ("expression", "count"),
    exp.ArgMin: ("expression", "count"),
    exp.Case: ("this",),
    exp.Elt: ("this",),
    exp.Filter: ("expression",),
    exp.HavingMax: ("expression",),
    exp.If: ("this",),
    exp.Comprehension: ("condition",),
    exp.Lag: ("offset",),
    exp.Lead: ("offset",),
    exp.NthValue: ("offset",),
    exp.Nullif: ("expression",),
    exp.Nvl2: ("this",),
    exp.Order: ("expressions",),
    exp.Window: ("partition_by", "order", "spec"),
}
_CONDITIONALS = (exp.Case, exp.DecodeCase, exp.Elt, exp.If)


def function_name(node: exp.Expr) -> str:
    """The name under which `functions` lists a node."""
    anonymous = isinstance(node, exp.Anonymous | exp.AnonymousAggFunc)
    return functions.normal(node.name) if anonymous else node.key


def is_qualified_call(node: exp.Expr | None) -> bool:
    return isinstance(node, exp.Dot) and isinstance(node.expression, exp.Func)


def qualifier(call: exp.Expr) -> list[exp.Identifier]:
    """The `a.b` of `a.b.f()`: a schema, or a column with a method."""
    parent = call.parent
    if isinstance(parent, exp.Table):
        return [part for part in parent.parts if isinstance(part, exp.Identifier)]
    if not isinstance(parent, exp.Dot) or call.arg_key != "expression":
        return []
    parts = list(parent.this.flatten()) if isinstance(parent.this, exp.Dot) else [parent.this]
    found = [part for part in parts if isinstance(part, exp.Identifier)]
    return found if len(found) == len(parts) else []


def called_name(call: exp.Expr) -> str:
    return ".".join([*(part.name for part in qualifier(call)), call.name])


def is_builtin(call: exp.Expr) -> bool:
    return call.name.upper() in Parser.FUNCTIONS or function_name(call) in _EFFECTS


def effect_of(node: exp.Expr, dialect: str | None, *, method: bool = False) -> Effect:
    """What a node does to the arguments that it takes its value from."""
    if isinstance(node, exp.Paren | exp.Alias):
        return COPY
    if isinstance(node, exp.Anonymous):
        return _effect_of_call(node, dialect, [] if method else qualifier(node))
    if isinstance(node, exp.Predicate):
        return MASK if _tests_presence(node) else REVEAL
    return _EFFECTS.get(function_name(node), TRANSFORM)


def choosing_effect(node: exp.Expr, dialect: str | None) -> Effect:
    """What a node does to the arguments that only choose among its other values."""
    if isinstance(node, exp.Filter):
        condition = CONDITION if node.this.find(exp.Column) else FLAG
        return condition.then(effect_of(node.this, dialect))
    if not isinstance(node, _CONDITIONALS):
        return INDIRECT
    return CONDITION if _picks_a_column(node) else FLAG


def _picks_a_column(conditional: exp.Expr) -> bool:
    picked = (child for child, chooses in arguments(conditional) if not chooses)
    return any(
        _picks_a_column(child) if isinstance(child, exp.If) else child.find(exp.Column, exp.Query)
        for child in picked
    )


def _tests_presence(test: exp.Expr) -> bool:
    """`IS NULL` and `= ''` tell whether there is a value, and nothing of what it is."""
    if not isinstance(test, exp.Is | exp.EQ | exp.NEQ | exp.GT | exp.NullSafeEQ | exp.NullSafeNEQ):
        return False
    tested = test.this.unnest()
    if isinstance(tested, exp.RegexpExtract) or (
        isinstance(tested, exp.Nullif) and tested.expression.name.strip()
    ):
        return False  # it is NULL, or not, according to the value
    return any(
        isinstance(side, exp.Null) or (side.is_string and not side.name.strip())
        for side in test.iter_expressions()
    )


def _effect_of_call(call: exp.Anonymous, dialect: str | None, path: list[exp.Identifier]) -> Effect:
    schema = [names.fold(part.name) for part in path]
    name = ".".join([*(s for s in schema if s not in _SYSTEM_SCHEMAS), names.fold(call.name)])
    if name == "mask" and dialect in traits.SPARK:
        return TRANSFORM if call.find(exp.Null) else MASK  # NULL keeps a class of characters
    if name.upper() in Parser.FUNCTIONS or functions.normal(name) in _EFFECTS:
        return _EFFECTS.get(functions.normal(name), TRANSFORM)
    return Effect(Kind.UNKNOWN, (name,))


def arguments(node: exp.Expr) -> Iterator[tuple[exp.Expr, bool]]:
    """Each child, and whether it only chooses among values that come from elsewhere."""
    if isinstance(node, exp.WithinGroup):
        yield node.this, False
        carried = function_name(node.this) in functions.ORDERED_SETS
        yield from ((key, not carried) for key in node.expression.expressions)
    elif isinstance(node, exp.DecodeCase):
        last = len(node.expressions) - 1
        for index, child in enumerate(node.expressions):
            yield child, index == 0 or (index % 2 == 1 and index < last)
    else:
        choosing = _CHOOSING_ARGUMENTS.get(type(node), ())
        yield from ((child, child.arg_key in choosing) for child in node.iter_expressions())
