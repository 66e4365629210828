"""Runs a query on the origins of its data. Where a condition is not known, both sides count."""

from collections import ChainMap
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from dataclasses import replace
from functools import cache, partial

from dyetrace.model.kinds import Kind

from ....files import limits
from ...bi import UNKNOWN
from ..values import Cell, Rowset, joined, stacked
from .connectors import Connectors, unknown_source
from .syntax import NotMError, Tree, parse
from .tables import nested_table, table_step
from .things import Navigator, Thing, as_cell, as_frame, called, is_written, texts

Names = MutableMapping[str, Callable[[], Thing]]

_LIBRARY = """
    Binary BinaryFormat Byte Character Combiner Comparer Currency Date DateTime DateTimeZone Decimal
    Diagnostics Double Duration Error Function Guid Int8 Int16 Int32 Int64 List Logical Number
    Percentage Record Replacer Single Splitter Text Time Type Uri Value
"""
_KINDS = {
    **dict.fromkeys(
        ("List.Sum", "List.Count", "List.Average", "List.NonNullCount"), Kind.AGGREGATE
    ),
    **dict.fromkeys(("Text.Length", "Text.PositionOf", "Record.HasFields"), Kind.MASK),
    **dict.fromkeys(("Text.Contains", "Text.StartsWith", "Text.EndsWith"), Kind.REVEAL),
    "List.Contains": Kind.REVEAL,
}
_UNCHANGED = ("Value.ReplaceType", "Value.ReplaceMetadata", "Value.Buffer", "Binary.Buffer")
_OPAQUE = ("Cube", "Python", "R")
_TESTS = ("=", "<>", "<", ">", "<=", ">=")


class _TooLongError(Exception):
    pass


class PowerQuery:
    """The queries and parameters of one model, which refer to each other by name."""

    def __init__(
        self, queries: Mapping[str, str], sources: Mapping[str, Navigator], connectors: Connectors
    ) -> None:
        self._connectors = connectors
        self._steps = self._depth = 0
        self._names: dict[str, Callable[[], Thing]] = {
            name: _once(partial(self.run, text)) for name, text in queries.items()
        }
        self._names |= {name: partial(_same, source) for name, source in sources.items()}

    def run(self, text: str) -> Thing:
        outer, self._steps = self._steps, 0
        try:
            return self._value(parse(text), self._names)
        except NotMError as error:
            return unknown_source(str(error))
        except (_TooLongError, RecursionError):
            return unknown_source("its Power Query is too deep or too long to trace")
        finally:
            self._steps = outer

    def _value(self, tree: Tree, names: Names) -> Thing:
        self._steps += 1
        if self._steps > limits.MAX_QUERY_STEPS:
            raise _TooLongError
        match tree:
            case ("text", str(text)):
                return text
            case ("constant", word):
                return word == "true" if word in ("true", "false") else Cell()
            case ("name", name):
                return names[name]() if name in names else partial(self._library, name)
            case ("list", items):
                return [self._value(item, names) for item in items]
            case ("record", bindings):
                inner = self._bound(bindings, names)
                return {name: inner[name]() for name in bindings}
            case ("let", bindings, body):
                return self._value(body, self._bound(bindings, names))
            case ("function", parameters, body):
                return partial(self._called, parameters, body, names)
            case ("if", test, chosen, other):
                if isinstance(known := self._value(test, names), bool):
                    return self._value(chosen if known else other, names)
                return _either(self._value(chosen, names), self._value(other, names), known)
            case ("operator", sign, operands):
                is_null_test = sign in _TESTS and ("constant", "null") in operands
                values = [self._value(operand, names) for operand in operands]
                return (
                    as_cell(values).through(Kind.MASK) if is_null_test else _operated(sign, values)
                )
        return self._accessed(tree, self._value(tree[1], names), names)

    def _accessed(self, tree: Tree, of: Thing, names: Names) -> Thing:
        match tree, of:
            case ("call", _, _), Navigator():
                return unknown_source("it calls a function of the database")
            case ("call", _, arguments), _:
                return called(of, *(self._value(argument, names) for argument in arguments))
            case ("field", _, "Data" | "Content"), Navigator():
                return of
            case ("field", _, name), dict():
                return of.get(name, Cell())
            case ("field", _, name), Cell():
                return nested_table(of)[name]
            case ("field", _, name), _:
                return as_frame(of)[name]
            case ("project", _, kept), _:
                return table_step("SelectColumns", [of, list(kept)])
            case ("item", _, selector), Navigator():
                return self._connectors.entered(of, self._value(selector, names))
            case ("item", _, ("constant", index)), list() if index.isdigit() and of[int(index) :]:
                return of[int(index)]
        return of if isinstance(of, Rowset) else as_cell(of)

    def _bound(self, bindings: Mapping[str, Tree], outer: Names) -> Names:
        """Each is worked out in its turn, so that a long chain of steps needs no deep recursion."""
        own: dict[str, Callable[[], Thing]] = {}
        for name, tree in bindings.items():
            # A step's own name means the query of that name, unless it is a function's.
            is_shadow = name in outer and tree[0] != "function"
            seen = ChainMap({name: outer[name]} if is_shadow else {}, own, outer)
            own[name] = _once(partial(self._value, tree, seen))
        for value in own.values():
            value()
        return ChainMap(own, outer)

    def _called(
        self, parameters: Sequence[str], body: Tree, names: Names, arguments: Sequence[Thing]
    ) -> Thing:
        if self._depth >= limits.MAX_M_CALL_DEPTH:
            return as_cell(list(arguments)).untraced("a function calls itself")
        given = [*arguments, *[Cell()] * len(parameters)]
        own: Names = {name: partial(_same, v) for name, v in zip(parameters, given, strict=False)}
        self._depth += 1
        try:
            return self._value(body, ChainMap(own, names))
        finally:
            self._depth -= 1

    def _library(self, name: str, arguments: Sequence[Thing]) -> Thing:
        family, _, function = name.partition(".")
        match name, arguments:
            case "#table", [_, rows]:
                return table_step("FromRows", [rows])
            case "Value.NativeQuery", [source, query, *_]:
                return self._connectors.queried(source, query)
            case "Expression.Evaluate", _:
                return unknown_source("Expression.Evaluate runs code that is not known")
            case "Value.Metadata", _:
                return unknown_source("Value.Metadata is not traced")
            case "Record.Field" | "Record.FieldOrDefault", [record, str(field), *default]:
                return as_cell([as_frame(record)[field], *default])
            case "Text.Combine", [list(parts), *separator] if (known := texts(parts)) is not None:
                return "".join(texts(separator) or ()).join(known)
            case "Text.Replace", [str(text), str(old), str(new)]:
                return text.replace(old, new)
            case "Text.From" | "Text.Trim", [str(text)]:
                return text.strip()
            case _, [first, *_] if name in _UNCHANGED:
                return first
        if family == "Table":
            return table_step(function, arguments)
        if family in _LIBRARY.split() or name.startswith("#"):
            return _computed(name, arguments)
        if not function:
            return unknown_source(f"{name} is not in the model")
        if family in _OPAQUE or any(isinstance(each, Rowset) for each in arguments):
            return Rowset(rest=as_cell(list(arguments)).untraced(f"{name} is not traced"))
        return self._connectors.opened(name, arguments)


def _computed(name: str, arguments: Sequence[Thing]) -> Cell:
    """A function of the library, which may apply the functions that it is given to the rest."""
    data = as_cell([each for each in arguments if not callable(each)])
    results = [called(each, data, data) for each in arguments if is_written(each)]
    if name == "List.Transform":
        return as_cell(results) if results else data.through(Kind.TRANSFORM)
    if name == "List.Contains" and len(arguments) > 1:
        equated = (as_cell(arguments[0]), as_cell(arguments[1]))
        return replace(data.through(Kind.REVEAL), equated=(equated,))
    if name.startswith("List.") and data.table and name not in _KINDS:
        return as_cell([data, *results])
    return as_cell([data, *results]).through(_KINDS.get(name, Kind.TRANSFORM))


def _operated(sign: str, values: list[Thing]) -> Thing:
    known = texts(values)
    if sign in ("=", "<>") and known and len(known) == 2 and UNKNOWN not in "".join(known):
        return (known[0] == known[1]) == (sign == "=")
    if sign == "&" and all(isinstance(value, list) for value in values):
        return [item for value in values if isinstance(value, list) for item in value]
    if sign == "&" and any(isinstance(value, Rowset | Navigator | dict) for value in values):
        return stacked(map(as_frame, values))
    cell = as_cell(values).through(Kind.REVEAL if sign in _TESTS else Kind.TRANSFORM)
    if sign in ("and", "or"):
        return replace(cell, equated=tuple(p for each in values for p in as_cell(each).equated))
    if sign == "=" and len(values) == 2:
        return replace(cell, equated=((as_cell(values[0]), as_cell(values[1])),))
    if sign == "&" and not (cell.flows or cell.lost):
        return "".join(value if isinstance(value, str) else UNKNOWN for value in values)
    return cell


def _either(one: Thing, other: Thing, test: Thing) -> Thing:
    if one == other:
        return one
    if isinstance(one, Rowset | Navigator) or isinstance(other, Rowset | Navigator):
        return stacked([as_frame(one), as_frame(other)])
    told = Cell(as_cell(test).through(Kind.REVEAL).flows)
    return joined([as_cell(one), as_cell(other), told])


def _once(compute: Callable[[], Thing]) -> Callable[[], Thing]:
    """One that needs itself has no value."""
    running = []

    @cache
    def value() -> Thing:
        running.append(True)
        try:
            return compute() if len(running) == 1 else Cell()
        finally:
            running.pop()

    return value


def _same(value: Thing) -> Thing:
    return value
