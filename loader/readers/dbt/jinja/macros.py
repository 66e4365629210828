"""A project's macros, and the order in which dbt looks for one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from ..artifacts import DbtMacro

BUILT_IN_PACKAGES = ("dbt", "dbt_utils")

_COMMENT = re.compile(r"\{#.*?#\}", re.DOTALL)
_OPENING = re.compile(r"\{%[-+]?\s*(macro|test)\s+(\w+)\s*(?=\()")
_CLOSING = re.compile(r"\{%([-+]?)\s*end(?:macro|test)\s*[-+]?%\}")
_MATERIALIZATION = re.compile(
    r"\{%[-+]?\s*materialization\s([^%]*)%\}.*?\{%[-+]?\s*endmaterialization\s*[-+]?%\}", re.DOTALL
)
_PARENT_ADAPTERS = {"databricks": "spark", "redshift": "postgres", "sqlserver": "fabric"}


def macros_in(text: str, package: str) -> Iterator[DbtMacro]:
    """Those that a file defines. A generic test is a macro called `test_<name>`."""
    text, position = _COMMENT.sub("", text), 0
    while (opening := _OPENING.search(text, position)) and (
        closing := _CLOSING.search(text, opening.end())
    ):
        name = ("test_" if opening[1] == "test" else "") + opening[2]
        position = closing.end()
        yield DbtMacro(name=name, package_name=package, macro_sql=text[opening.start() : position])
    for found in _MATERIALIZATION.finditer(text):
        name = "_".join(["materialization", *re.findall(r"\w+", found[1])])
        yield DbtMacro(name=name, package_name=package, macro_sql=found[0])


def plain_source(macro_sql: str) -> str:
    """A macro in plain Jinja, renamed so that a call to itself is looked up like others."""
    source = _OPENING.sub("{% macro defined", macro_sql, count=1)
    return _CLOSING.sub(r"{%\1 endmacro %}", source)


class MacroIndex:
    def __init__(self, macros: Iterable[DbtMacro], root: str) -> None:
        self._root = root
        self._packages: dict[str, dict[str, DbtMacro]] = defaultdict(dict)
        self._implementations: dict[tuple[str, str], list[tuple[str, DbtMacro]]] = defaultdict(list)
        for macro in macros:
            self._packages[macro.package_name][macro.name] = macro
            prefix, _, name = macro.name.partition("__")
            self._implementations[macro.package_name, name].append((prefix, macro))
        for package in BUILT_IN_PACKAGES:
            self._packages[package] |= _built_in()

    def is_package(self, name: str) -> bool:
        return name in self._packages

    def find(self, name: str, *packages: str) -> DbtMacro | None:
        found = (self._packages[one].get(name) for one in packages if one in self._packages)
        return next(filter(None, found), None)

    def visible(self, name: str, *packages: str) -> DbtMacro | None:
        """What a name without a package stands for, in these packages' code."""
        return self.find(name, *packages, self._root, "dbt")

    def dispatched(self, name: str, adapter: str, *packages: str) -> DbtMacro | None:
        """The implementation that `adapter.dispatch` picks."""
        prefixes = filter(None, (adapter, _PARENT_ADAPTERS.get(adapter), "default"))
        candidates = [f"{prefix}__{name}" for prefix in prefixes]
        found = (self.find(one, p) for p in (self._root, *packages, "dbt") for one in candidates)
        return next(filter(None, found), None) or _built_in().get(name)

    def overriding(self, name: str, adapter: str, *packages: str) -> list[DbtMacro]:
        """The project's implementations of it, for its adapter or, if that is not known, any."""
        usual = {adapter, _PARENT_ADAPTERS.get(adapter), "default"}
        return [
            macro
            for package in dict.fromkeys((self._root, *packages))
            for prefix, macro in self._implementations[package, name]
            if prefix in usual or not adapter
        ]


@cache
def _built_in() -> dict[str, DbtMacro]:
    text = files(__package__).joinpath("builtins.jinja").read_text(encoding="utf-8")
    return {macro.name: macro for macro in macros_in(text, "dbt")}
