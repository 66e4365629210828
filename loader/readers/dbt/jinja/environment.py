"""The names that dbt gives a template: `ref`, `var`, `config`, `adapter`, macros and the rest."""

import json
from collections.abc import Callable, Container, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NoReturn

from dyetrace.model import names

from ....sql.parse import templates
from ....sql.parse.templates import Unknown
from ..artifacts import DbtMacro, DbtNode, ModelName
from ..placeholders import MARK, may_stand_for, placeholder
from ..project import NO_SCHEMA
from ..settings import DbtSettings
from .macros import BUILT_IN_PACKAGES, MacroIndex, plain_source
from .values import JinjaRelation, Members

Find = Callable[[ModelName | tuple[str, ...]], JinjaRelation | None]
"""Finds a table by the arguments of `ref` or `source`, or by the parts of its name."""

_NEVER_INCREMENTAL = ("table", "view", "ephemeral")
_HOOK_MAKERS = ("after_commit", "before_begin", "in_transaction", "make_hook_config")
_GENERIC_TEST_ARGUMENTS = "_dbt_generic_test_kwargs"


@dataclass
class TemplateResult:
    texts: tuple[str, ...] = ()
    fault: str = ""
    ways: int = 1
    statements: dict[str, None] = field(default_factory=dict)
    functions: dict[str, None] = field(default_factory=dict)
    """The names of the function nodes that it calls."""
    missing: dict[str, None] = field(default_factory=dict)
    """The names in each `ref()` that no model has."""
    switches: dict[str, None] = field(default_factory=dict)
    """The variables that it read, and that a run could set otherwise."""
    configs: list[dict[str, Any]] = field(default_factory=list)
    """The arguments of each call of `config`, on every branch."""


class DbtEnvironment:
    def __init__(self, macros: Iterable[DbtMacro], root: str, settings: DbtSettings) -> None:
        self.macros = MacroIndex(macros, root)
        self.root = root
        self.settings = settings

    def overriding(self, variables: Container[str]) -> "DbtEnvironment":
        other = copy(self)
        other.settings = self.settings._replace(overridden=variables)
        return other

    def render(
        self,
        template: str,
        node: DbtNode,
        this: JinjaRelation | None = None,
        find: Find = lambda name: None,
        /,
        **given: object,
    ) -> TemplateResult:
        """`given` adds names, or replaces dbt's."""
        run = _NodeRun(self, node, this, find, given)
        rendered = templates.render_with(template, run.names(node.package_name), placeholder)
        run.result.texts, run.result.fault = rendered.texts, rendered.fault
        run.result.ways = rendered.ways
        return run.result


class _Returned(Exception):
    """dbt's `return()`. Its argument is the macro's value."""


class _Names(dict[str, object]):
    def __init__(self, given: dict[str, object], find: Callable[[str], object]) -> None:
        super().__init__(given)
        self._find = find

    def __missing__(self, name: str) -> object:
        if (found := self._find(name)) is None:
            raise KeyError(name)
        self[name] = found
        return found


class _Callable:
    """A function with members, as `config` and `var` are."""

    def __init__(self, function: Callable[..., object], **members: object) -> None:
        self._function = function
        vars(self).update(members)

    def __call__(self, *args: object, **kwargs: object) -> object:
        return self._function(*args, **kwargs)


class _NodeRun:
    """The rendering of one node's template, on all of its branches."""

    def __init__(
        self,
        environment: DbtEnvironment,
        node: DbtNode,
        this: JinjaRelation | None,
        find: Find,
        given: dict[str, object],
    ) -> None:
        self.result = TemplateResult()
        self._environment = environment
        self._settings = environment.settings
        self._node = node
        self._find = find
        self._names: dict[str, _Names] = {}
        self._defined = cache(self._define)  # a loop over columns calls a macro thousands of times
        self._shared = self._dbt_names() | ({"this": this} if this else {}) | given

    def names(self, package: str) -> _Names:
        """What the code of one package sees."""
        if package not in self._names:
            adapter = self._adapter() | {"dispatch": partial(self._dispatch, package)}
            own = {"adapter": Members("adapter", adapter.get)}
            self._names[package] = _Names(self._shared | own, partial(self._look_up, package))
        return self._names[package]

    def _dbt_names(self) -> dict[str, object]:
        node, settings = self._node, self._settings
        target = {
            "type": settings.adapter,
            "database": settings.database,
            "schema": settings.schema,
        }
        target |= {"project": settings.database, "dataset": settings.schema}
        is_plain = node.config.materialized in _NEVER_INCREMENTAL
        references = {"ref": self._ref, "source": self._source}
        model = {"name": node.name, "unique_id": node.unique_id, "package_name": node.package_name}
        relation = Members("api.Relation", {"create": self._relation}.get)
        column = Members("api.Column", {"translate_type": str}.get)
        return {name: partial(self._refer, name, own) for name, own in references.items()} | {
            "builtins": Members("builtins", references.get),
            "config": _Callable(self._config, get=_unknown_setting, require=_unknown_setting),
            "var": _Callable(self._var, has_var=self._has_var),
            "env_var": _env_var,
            "target": Members("target", lambda member: target.get(member) or None),
            "model": Members("model", model.get),
            "api": Members("api", {"Relation": relation, "Column": column}.get),
            "exceptions": Members("exceptions", lambda m: _stop if "raise" in m else _nothing),
            "function": self._function,
            "project_name": self._environment.root,
            "execute": True,
            "is_incremental": lambda: False if is_plain else Unknown("is_incremental"),
            "return": _return,
            "rename_relation": self._rename,
            "run_query": self._run_query,
            "statement": self._statement,
            "set_sql_header": self._statement,
            **dict.fromkeys(_HOOK_MAKERS, _hook),
            "load_result": Unknown("run_query"),
            "load_relation": lambda relation: relation,
            "log": _nothing,
            "print": _nothing,
            "zip": lambda *lists: list(zip(*lists, strict=False)),
            "set": lambda items: list(dict.fromkeys(items)),
            "tojson": lambda value, **_: json.dumps(value, default=str),
            "fromjson": lambda text: json.loads(text) if isinstance(text, str) else text,
        }

    def _adapter(self) -> dict[str, object]:
        return {
            "quote": self._settings.quote,
            "type": lambda: self._settings.adapter,
            "execute": lambda sql, *_, **__: (self._run_query(sql),) * 2,
            "get_relation": self._relation,
            "rename_relation": self._rename,
            "copy_table": self._copy,
            "get_columns_in_relation": _columns,
        }

    def _look_up(self, package: str, name: str) -> object:
        macros = self._environment.macros
        if name == _GENERIC_TEST_ARGUMENTS:
            return {k: self._evaluated(v) for k, v in self._node.test_metadata.kwargs.items()}
        if macros.is_package(name):
            return Members(name, lambda member: self._overridable(macros.find(member, name)))
        return self._overridable(macros.visible(name, package, self._node.package_name))

    def _overridable(self, macro: DbtMacro | None) -> Callable[..., object] | None:
        """dbt's own macros dispatch to the project's. The stand-ins for them do not."""
        if macro and macro.package_name in BUILT_IN_PACKAGES:
            others = self._environment.macros.overriding(macro.name, self._settings.adapter)
            return self._callable(macro, others)
        return self._callable(macro)

    def _callable(
        self, usual: DbtMacro | None, others: Sequence[DbtMacro] = ()
    ) -> Callable[..., object] | None:
        """Each of the `others` is taken on a way of its own."""
        if usual is None:
            return None

        def call(*args: object, **kwargs: object) -> object:
            macro = next((one for one in others if one != usual and Unknown(one.name)), usual)
            try:
                return self._defined(macro.macro_sql, macro.package_name)(*args, **kwargs)
            except _Returned as returned:
                return returned.args[0]

        return call

    def _define(self, source: str, package: str) -> Callable[..., object]:
        return templates.macro(plain_source(source), self.names(package))

    def _dispatch(
        self, package: str, macro_name: str, macro_namespace: object = "", **_: object
    ) -> object:
        packages = (str(macro_namespace), package)
        macros, adapter = self._environment.macros, self._settings.adapter
        found = macros.dispatched(macro_name, adapter, *packages)
        others = macros.overriding(macro_name, "", *packages) if self._settings.is_guessed else ()
        return self._callable(found, others) or Unknown(macro_name)

    def _evaluated(self, value: object) -> object:
        """A variable, or an argument of a test, may be a template itself."""
        if not isinstance(value, str):
            return value
        text = value.strip()
        if text.startswith(("ref(", "source(")):
            text = f"{{{{ {text} }}}}"
        if not templates.is_template(text):
            return value
        is_expression = text.startswith("{{") and text.endswith("}}") and text.count("{{") == 1
        body = f"{{{{ return({text[2:-2].strip('-')}) }}}}" if is_expression else text
        source = f"{{% macro value() %}}{body}{{% endmacro %}}"
        call = self._callable(DbtMacro(package_name=self._node.package_name, macro_sql=source))
        return call() if call else value

    def _refer(
        self, name: str, built_in: Callable[..., object], /, *args: object, **kwargs: object
    ) -> object:
        """A project's own `ref` or `source` may name a copy of dbt's table, so both are traced."""
        override = self._callable(self._environment.macros.find(name, self._environment.root))
        usual = built_in(*args, **kwargs)
        found = override(*args, **kwargs) if override else usual
        is_table = isinstance(found, JinjaRelation) or (_is_known(found) and found != "")
        return found if is_table and found != usual and Unknown(f"own {name}") else usual

    def _ref(self, *args: object, version: object = "", v: object = "") -> object:
        if not all(map(_is_known, args)):
            return Unknown("ref")
        *package, name = map(str, args)
        wanted = ModelName(name=name, package="".join(package), version=str(version or v or ""))
        if found := self._find(wanted):
            return found
        self.result.missing[name] = None
        return JinjaRelation(f"{NO_SCHEMA}.{name}", _identifier=name)

    def _source(self, *args: object, **kwargs: object) -> object:
        name = tuple(map(str, (*args, *kwargs.values())))
        is_known = all(map(_is_known, name))
        return (is_known and self._find(name)) or Unknown("source")

    def _function(self, *args: str) -> str:
        self.result.functions[args[-1]] = None
        return args[-1]

    def _relation(
        self, database: object = None, schema: object = None, identifier: object = None, **_: object
    ) -> object:
        """A table that is named by its parts. It is taken to exist."""
        if not _is_known(identifier):
            return Unknown("adapter.get_relation")
        parts = [str(part) if _is_known(part) else "" for part in (database, schema, identifier)]
        steps = tuple(filter(None, parts if parts[1] else parts[2:]))
        spelled = ".".join(map(self._settings.quote, map(names.label, steps)))
        return self._find(steps) or JinjaRelation(spelled, parts[0], parts[1], parts[2])

    def _config(self, *args: Any, **kwargs: object) -> str:
        self.result.configs.append(dict(*args, **kwargs))
        for hook in ("pre_hook", "post_hook"):  # text can only be made while rendering
            given = self.result.configs[-1].get(hook, [])
            listed = given if isinstance(given, list) else [given]
            self.result.configs[-1][hook] = [h if isinstance(h, dict) else str(h) for h in listed]
        return ""

    def _var(self, name: object, default: object = Unknown) -> object:
        """A run can set any variable, so a switch that the project leaves unset is undecided."""
        variables = self._settings.variables_of(self._node.package_name)
        if variables and MARK in str(name):  # as in `var('label_' ~ target.name)`
            meant = (one for one in variables if may_stand_for(str(name), one))
            name = next((one for one in meant if Unknown(f"var named {one}")), name)
        if isinstance(name, str) and variables is not None and name in variables:
            return self._switch(name, self._evaluated(variables[name]))
        if variables is None or default is Unknown or isinstance(default, bool):
            return Unknown(f"var.{name!r}".replace("'", ""))
        return self._switch(str(name), default)

    def _switch(self, name: str, value: object) -> object:
        if type(value) not in (bool, str):
            return value
        self.result.switches[name] = None
        if name not in self._settings.overridden:
            return value
        return templates.Default(value) if isinstance(value, str) else Unknown(f"var.{name}")

    def _has_var(self, name: str) -> object:
        return name in (self._settings.variables_of(self._node.package_name) or ()) or self._var(
            name
        )

    def _run_query(self, sql: object) -> Unknown:
        self.result.statements[str(sql)] = None
        return Unknown("run_query")

    def _rename(self, from_relation: object, to_relation: object) -> str:
        self._run_query(f"alter table {from_relation} rename to {to_relation}")
        return ""

    def _copy(self, source: object, destination: object, *_: object, **__: object) -> str:
        for table in source if isinstance(source, list) else [source]:
            self._run_query(f"create table if not exists {destination} as select * from {table}")
        return ""

    def _statement(self, *_: object, caller: Callable[[], str] = str, **__: object) -> str:
        self._run_query(caller())
        return ""


def _is_known(value: object) -> bool:
    return isinstance(value, str) and MARK not in value


def _columns(relation: object) -> object:
    known = relation.columns if isinstance(relation, JinjaRelation) else None
    return Unknown("adapter.get_columns_in_relation") if known is None else list(known)


def _env_var(name: str, default: object = None) -> object:
    """The environment is never read: it holds secrets, and is not the one that dbt runs in."""
    if isinstance(default, str):
        return templates.Default(default)
    return Unknown(f"env_var.{name}") if default is None else default


def _hook(sql: object, *_: object, **__: object) -> object:
    """Whether it runs inside the transaction makes no difference to what it copies."""
    return sql


def _unknown_setting(name: str, *_: object, **__: object) -> Unknown:
    return Unknown(f"config.{name}")


def _return(value: object = None) -> NoReturn:
    raise _Returned(value)


def _stop(*_: object, **__: object) -> NoReturn:
    raise templates.Abandoned


def _nothing(*_: object, **__: object) -> str:
    return ""
