"""Renders Jinja in a sandbox, without the values that a scheduler or dbt would supply.

A name that nobody supplied is an `Unknown`. Where an `if` depends on one, the template is rendered
again with the other answer, so the caller gets one text for each way through.
"""

import inspect
import operator
import re
import sys
from collections import ChainMap, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache, wraps
from types import FrameType
from typing import Any, NamedTuple

from jinja2 import ChainableUndefined, Template, TemplateSyntaxError, nodes
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from jinja2.visitor import NodeTransformer

from ...files.limits import MAX_TEMPLATE_LENGTH, MAX_TEMPLATE_RENDERINGS, MAX_TEMPLATE_STEPS

_JINJA = re.compile(
    r"""\{\{-?\s*(?:[A-Za-z_(]|(?:'[^'\n]*'|"[^"\n]*")\s*(?:if\b|[~+]|\|(?!\|)))"""
    r"|\{%[-+]?\s*[a-z]|\{#.*?#\}",
    re.DOTALL,
)
_AIRFLOW_TIME = re.compile(
    r"""(?x) ( (prev_|next_|yesterday_|tomorrow_)?(ds|ts|execution_date)(_nodash)?(_with_tz)?
      | (dag_run\.)?(logical_date|run_id) | (prev_)?data_interval_(start|end)(_success)?
      | macros\.(ds_add|ds_format|datetime|timedelta|dateutil|time) ) (\.|$)"""
)
_HUGE_WIDTH = re.compile(r"[%:][-+ #0<>^=.]*\d{7}")
_TESTS_OF_PRESENCE = ("defined", "undefined", "none", "string", "mapping", "true", "false")


class TemplateFault(Exception):
    """A template cannot be rendered. The message gives the cause, and none of the text."""


class Rendered(NamedTuple):
    texts: tuple[str, ...]
    """One for each way through the template's undecided branches."""
    unknown: tuple[str, ...] = ()
    """The names whose values were printed without being known."""
    fault: str = ""
    """Why some or all of the texts are missing."""
    ways: int = 1
    """How many ways through it were rendered. Several may give one text."""


class Unknown:
    """A value that is only known when the template really runs."""

    def __init__(self, name: str, expression: str = "", arguments: Iterable[object] = ()) -> None:
        self._name = name
        self._expression = expression or name
        self._arguments = tuple(arguments)

    def _derived(self, *operands: object) -> "Unknown":
        return Unknown(self._name, f"{self._expression} {operands!r}"[-1000:], self._arguments)

    def __repr__(self) -> str:
        return self._expression

    def __str__(self) -> str:
        run = _RUN.get()
        run.printed[self._name] = None
        return run.placeholder(self._name, self._arguments)

    def __hash__(self) -> int:
        return hash(self._expression)

    def __bool__(self) -> bool:
        return _RUN.get().decide(self._expression)

    def __contains__(self, item: object) -> bool:
        """A loop that asks about many items gets one answer for all, and so has only two ways."""
        run, question = _RUN.get(), f"{item!r} in {self._expression}"
        if question not in run.members:
            calls = [(frame.f_code, frame.f_lasti) for frame in _template_frames()]
            run.members[question] = run.decide(f"{hash(tuple(calls))} in {self._expression}")
        return run.members[question]

    def __getitem__(self, part: object) -> "Unknown":
        return self._derived(part)

    def __iter__(self) -> Iterator["Unknown"]:
        """One item, so that the body of a loop is seen."""
        yield Unknown(self._name, f"{self._expression}[]")

    def __call__(self, *args: object, **kwargs: object) -> "Unknown":
        arguments = (*self._arguments, *args, *kwargs.values())
        return Unknown(self._name, self._derived(args, kwargs)._expression, arguments)


def _operator(name: str) -> Callable[..., Unknown]:
    return lambda self, *operands: self._derived(name, *operands)


for _name in ("eq", "ne", "lt", "le", "gt", "ge", "neg", "pos"):
    setattr(Unknown, f"__{_name}__", _operator(_name))


class Default(str):
    """A setting's default. It prints as itself, but a template's test of it may go either way."""

    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        return self._is(other)

    def __ne__(self, other: object) -> bool:
        return not self._is(other)

    def __bool__(self) -> bool:
        return not self._is("")

    def _is(self, other: object) -> bool:
        is_equal = str(self) == other
        # Looking it up as a key compares it too, but not in the template's own code.
        if sys._getframe(2) is next(_template_frames(), None):
            return _either_way(is_equal, self, other)
        return is_equal

    def __contains__(self, item: object) -> bool:
        return _either_way(str(item) in str(self), self, "membership")

    def split(self, *args: Any, **kwargs: Any) -> list[str]:
        return _DefaultList(super().split(*args, **kwargs))

    def lower(self) -> "Default":
        return Default(super().lower())

    def upper(self) -> "Default":
        return Default(super().upper())


class _DefaultList(list[str]):
    """A `Default` after `split`."""

    def __contains__(self, item: object) -> bool:
        return _either_way(super().__contains__(item), self, "membership")


class _DefaultNumber(int):
    """A `Default` after the filter `int`."""

    __hash__ = int.__hash__

    def __bool__(self) -> bool:
        return _either_way(int(self) != 0, self, "truth")


def _comparison(name: str) -> Callable[[int, object], bool]:
    compare = getattr(operator, name)
    return lambda self, other: _either_way(compare(int(self), other), self, (name, other))


for _name in ("eq", "ne", "lt", "le", "gt", "ge"):
    setattr(_DefaultNumber, f"__{_name}__", _comparison(_name))


def _either_way(usual: bool, default: object, test: object) -> bool:
    return usual != _RUN.get().decide(f"{default!r} is set, against {test!r}")


def _of_default(result: object, default: Default, name: str) -> object:
    """What a filter makes of a default may go either way too."""
    if isinstance(result, bool):
        return _either_way(result, default, name)
    if isinstance(result, int):
        return _DefaultNumber(result)
    return Default(result) if isinstance(result, str) else result


Placeholder = Callable[[str, tuple[object, ...]], str]
"""The text for an unknown value, from its dotted name and the arguments it was called with."""


def is_template(text: str) -> bool:
    return bool(_JINJA.search(text))


def render(text: str, values: Mapping[str, object] | None = None) -> Rendered:
    """Render plain Jinja or Airflow's. An unknown value is printed as `{{ its.name }}`.

    Airflow's dates and run ids are printed that way too, but are not listed as unknown: they
    never stand for a column.
    """
    found = render_with(text, values or {}, lambda name, _: f"{{{{ {name} }}}}")
    return found._replace(unknown=tuple(n for n in found.unknown if not _AIRFLOW_TIME.match(n)))


def render_with(
    text: str,
    values: Mapping[str, object],
    placeholder: Placeholder,
    *,
    all_branches: bool = True,
) -> Rendered:
    """Render until every undecided condition has been both true and false where it stands."""
    texts: list[str] = []
    printed: dict[str, None] = {}
    tried: set[object] = set()
    fault = ""
    pending: deque[frozenset[str]] = deque([frozenset()])
    for _ in range(MAX_TEMPLATE_RENDERINGS):
        run = _Run(pending.popleft(), placeholder, printed)
        token = _RUN.set(run)
        try:
            template = _compiled(text)
            texts.append(_joined(template.root_render_func(_context(template, values))))
        except Abandoned:
            pass
        except Exception as error:  # a template can raise whatever Python can
            fault = fault or _cause(error)
        finally:
            _RUN.reset(token)
        for place, condition in run.asked:
            if (place, condition) not in tried and condition not in run.true:
                pending.append(run.true | {condition})
            tried.add((place, condition))
        pending = deque(dict.fromkeys(pending))
        if not pending or not all_branches or run.steps > MAX_TEMPLATE_STEPS:
            break
    else:
        fault = fault or f"it has more than {MAX_TEMPLATE_RENDERINGS} undecided branches"
    fault = fault or ("" if texts else "it raises an error of its own")
    return Rendered(tuple(dict.fromkeys(texts)), tuple(printed), fault, len(texts))


class Abandoned(Exception):
    """The template stops itself on this branch, so the branch runs no SQL."""


def macro(source: str, values: Mapping[str, object]) -> Callable[..., object]:
    """The first macro that `source` defines. Call it only while a template is being rendered."""
    template = _compiled(source)
    context = _context(template, values)
    _joined(template.root_render_func(context))
    found: Callable[..., object] = next(iter(context.vars.values()))
    return found


@dataclass
class _Run:
    """One rendering."""

    true: frozenset[str]
    """The undecided conditions that are taken to hold. All others are taken not to."""
    placeholder: Placeholder
    printed: dict[str, None]
    asked: dict[tuple[object, str], None] = field(default_factory=dict)
    """Each undecided condition, with the place in the compiled template that tested it."""
    members: dict[str, bool] = field(default_factory=dict)
    """The answers given to `item in unknown`."""
    steps: int = 0

    def decide(self, condition: str) -> bool:
        frame = next(_template_frames(), None)
        self.asked[frame and (frame.f_code, frame.f_lasti), condition] = None
        return condition in self.true

    def step(self, count: int = 1) -> None:
        self.steps += count
        if self.steps > MAX_TEMPLATE_STEPS:
            raise TemplateFault(f"it takes more than {MAX_TEMPLATE_STEPS:,} steps")


_RUN: ContextVar[_Run] = ContextVar("rendering")


def _template_frames() -> Iterator[FrameType]:
    """Where the template, and each macro that it has called, stands now. The innermost is first."""
    frame = inspect.currentframe()
    while frame:
        if frame.f_code.co_filename == "<template>":
            yield frame
        frame = frame.f_back


class _Names(ChainMap[str, Any]):
    def __contains__(self, name: object) -> bool:
        return True

    def __missing__(self, name: str) -> Unknown:
        return Unknown(name)


def _context(template: Template, values: Any) -> Context:
    names: Any = _Names(values, _sandbox().globals)
    return template.new_context(names, shared=True)


def _cause(error: Exception) -> str:
    if isinstance(error, TemplateFault):
        return str(error)
    if isinstance(error, TemplateSyntaxError):
        return f"line {error.lineno} is not valid Jinja"
    if isinstance(error, SecurityError):
        return "it uses Python that the sandbox does not allow"
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    return f"it fails with {type(error).__name__}"


def _check_length(length: int) -> None:
    if length > MAX_TEMPLATE_LENGTH:
        raise TemplateFault(f"it makes more than {MAX_TEMPLATE_LENGTH:,} characters")


def _length(value: object) -> int:
    """Roughly how long a value is as text. A list can hold another many times over."""
    total, pending = 0, [value]
    while pending:
        item = pending.pop()
        if isinstance(item, list | tuple | dict):
            _RUN.get().step(1 + len(item) // 20)
            pending += [*item, *item.values()] if isinstance(item, dict) else item
        total += len(item) if isinstance(item, str) else 1
        _check_length(total)
    return total


def _bounded(value: Any) -> Any:
    _length(value)
    if isinstance(value, int):
        _check_length(value.bit_length() * 1000)
    return value


def _joined(parts: Iterable[str]) -> str:
    listed = list(parts)
    _check_length(sum(map(len, listed)))
    return "".join(listed)


def _counted(items: Iterable[object]) -> Iterator[object]:
    for item in items:
        _RUN.get().step()
        yield item


def _check_growth(name: str, operands: Iterable[object]) -> None:
    """Refuse, before it is made, a text that one call would blow up."""
    given = list(operands)
    if name in ("replace", "join", "indent", "wordwrap", "translate"):
        *_, second, longest = 1, 1, *sorted(map(_length, given))
        _check_length(longest * second // 100)
    if name in ("center", "ljust", "rjust", "zfill", "expandtabs", "indent", "batch", "slice"):
        _check_length(max((one for one in given if isinstance(one, int)), default=0) * 1000)
    if name in ("format", "%") and any(_HUGE_WIDTH.search(t) for t in given if isinstance(t, str)):
        _check_length(MAX_TEMPLATE_LENGTH + 1)


class _Sandbox(SandboxedEnvironment):
    """Jinja's sandbox keeps Python's insides out of reach. This adds limits, and `Unknown`."""

    intercepted_binops = frozenset(SandboxedEnvironment.default_binop_table)
    concat = staticmethod(_joined)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, Unknown):
            return Unknown(f"{obj._name}.{attribute}", f"{obj!r}.{attribute}", obj._arguments)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, Unknown):
            is_name = isinstance(argument, str) and argument.isidentifier()
            return self.getattr(obj, argument) if is_name else obj._derived(argument)
        argument = _any_key(obj, argument) if isinstance(argument, Default) else argument
        return argument if isinstance(argument, Unknown) else super().getitem(obj, argument)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        _RUN.get().step()
        owner = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        if isinstance(owner, str | list):
            _check_length(len(owner))
            _check_growth(function.__name__, [owner, *args, *kwargs.values()])
            if isinstance(owner, str) and (unknown := _first_unknown(args)) is not None:
                return unknown._derived(function.__name__)
            if function.__name__ == "join":
                args = tuple([str(item) for item in items] for items in args)
        if isinstance(owner, dict) and function.__name__ == "get" and args:
            args = (_any_key(owner, args[0]), *args[1:])
        result = super().call(context, function, *args, **kwargs)
        return _bounded(result) if isinstance(result, str) else result

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if (unknown := _first_unknown([left, right])) is not None:
            is_text = operator == "+" and (isinstance(left, str) or isinstance(right, str))
            return f"{left}{right}" if is_text else unknown._derived(left, operator, right)
        if operator == "**" and isinstance(right, int):
            _check_length(abs(right) * 1000)
        for count, repeated in ((left, right), (right, left)) if operator == "*" else ():
            if isinstance(count, int) and isinstance(repeated, str | list | tuple):
                _check_length(count * _length(repeated))
        _check_growth(operator, [left])
        return _bounded(super().call_binop(context, operator, left, right))


def _any_key(choices: object, key: object) -> object:
    """A setting that picks from a mapping may pick any of its items."""
    if not isinstance(choices, dict) or not isinstance(key, Default | Unknown):
        return key
    return next((one for one in choices if _RUN.get().decide(f"{key!r} is {one!r}")), key)


def _first_unknown(values: Iterable[object]) -> Unknown | None:
    return next((value for value in values if isinstance(value, Unknown)), None)


def _guarded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """A filter or a test that gives an unknown result for an unknown value."""
    start = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        _RUN.get().step()
        if isinstance(args[start], Unknown):
            return args[start]._derived(name, *args[start + 1 :])
        _check_growth(name, [*args[start:], *kwargs.values()])
        result = _bounded(function(*args, **kwargs))
        is_setting = isinstance(args[start], Default) and name not in _TESTS_OF_PRESENCE
        return _of_default(result, args[start], name) if is_setting else result

    return guarded


def _range(*bounds: Any) -> Unknown | range:
    unknown = _first_unknown(bounds)
    if unknown is not None:
        return unknown
    _RUN.get().step(len(range(*bounds)))
    return range(*bounds)


def _as_bool(value: object) -> bool:
    return value.strip().lower() == "true" if isinstance(value, str) else bool(value)


@cache
def _sandbox() -> _Sandbox:
    sandbox = _Sandbox(
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
        undefined=ChainableUndefined,
        optimized=False,
        keep_trailing_newline=True,
    )
    del sandbox.globals["lipsum"]
    sandbox.globals["range"] = _range
    filters: dict[str, Any] = sandbox.filters
    filters |= {"as_bool": _as_bool, "as_text": str, "as_number": _bounded, "as_native": _bounded}
    filters |= {name: _guarded(name, function) for name, function in filters.items()}
    filters |= {"_counted": _counted, "_bounded": _bounded}
    tests: dict[str, Any] = sandbox.tests
    tests |= {name: _guarded(name, tests[name]) for name in _TESTS_OF_PRESENCE}
    return sandbox


class _Metered(NodeTransformer):
    """Counts each turn of a loop and measures each value built, which Jinja has no hooks for."""

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> Any:
        node = self.generic_visit(node)
        if isinstance(node, nodes.Include | nodes.Import | nodes.FromImport | nodes.Extends):
            raise TemplateFault(f"line {node.lineno} reads another template")
        if isinstance(node, nodes.For):
            node.iter = _filtered(node.iter, "_counted")
        if isinstance(node, nodes.Filter) and node.name not in _sandbox().filters:
            unknown = nodes.Name(node.name, "load", lineno=node.lineno)  # the scheduler's own
            given = [node.node, *node.args] if node.node else node.args
            return nodes.Call(unknown, given, [], None, None, lineno=node.lineno)
        builds = isinstance(node, nodes.Concat | nodes.List | nodes.Dict) or (
            isinstance(node, nodes.Tuple) and node.ctx == "load"
        )
        return _filtered(node, "_bounded") if builds else node


def _filtered(node: nodes.Node, name: str) -> nodes.Filter:
    return nodes.Filter(node, name, [], [], None, None, lineno=node.lineno)


@lru_cache(maxsize=4096)
def _compiled(text: str) -> Template:
    _check_length(len(text))
    tree = _Metered().visit(_sandbox().parse(text))
    return _sandbox().from_string(tree.set_environment(_sandbox()))
