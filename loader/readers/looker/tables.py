"""The table behind each view: one of the warehouse's, a derived table, or another view's array."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import Asset, Change, ChangeType, Ref
from dyetrace.model.kinds import PERSISTENT_DERIVED, Kind

from ...context import KnownColumn, Relation
from ...sql.parse.mentions import tables_mentioned
from ...sql.query.lineage import Lineage
from ...sql.query.recording import facts_of
from ...stored import spelled_steps
from ..bi import UNKNOWN, Recorder, spelled, traced
from . import liquid
from .lookml import Lookml
from .project import LookerModel

DERIVED = "derived table"

_PERSISTS = ("datagroup_trigger", "interval_trigger", "sql_trigger_value", "persist_for")
_PERSISTS_TOO = ("materialized_view", "sql_create")
_TABLE_OF = re.compile(r"\$\{\s*(\w+)\.SQL_TABLE_NAME\s*\}", re.IGNORECASE)
_STAND_IN = re.compile(r"looker_table_of_(\w+)", re.IGNORECASE)
_NAME = re.compile(r"""(?:(?:[\w$*-]+|"[^"]+"|`[^`]+`|\[[^\]]+\])\s*[.:]?\s*?)+""")
_UNNESTED = re.compile(r"(?:UNNEST|FLATTEN|EXPLODE)\w*\b[^$]*\$\{(\w+)\.(\w+)\}", re.IGNORECASE)
_MAKES_ROWS = re.compile(r"\b(?:UNNEST|FLATTEN|EXPLODE|SELECT|LATERAL)", re.IGNORECASE)
_MAKES_A_TABLE = re.compile(
    r"(?is)\s*CREATE\s+(?:OR\s+REPLACE\s+)?TABLE\s+(?P<table>\w+(?:\.\w+)+)\s+AS\s(?P<query>.*)"
)
_READ_BY_JOIN = re.compile(r"(\$\{)?\b(\w+)\.(\w+)")


class ViewTable(NamedTuple):
    """What `${TABLE}` means in a view."""

    relations: list[Relation]
    """Several, if Liquid chooses among them."""
    array: tuple[Ref, str] | None = None
    """The field of another view that a join unnests as this one."""

    @property
    def refs(self) -> list[Ref]:
        return [self.array[0]] if self.array else [each.ref for each in self.relations]


class ViewTables:
    def __init__(self, model: LookerModel, recorder: Recorder) -> None:
        self._model, self._recorder = model, recorder
        self._known: dict[str, ViewTable] = {}
        self._arrays = dict(self._unnested())
        self._overrides: dict[str, dict[str, None]] = defaultdict(dict)
        """The tables that explores and joins put in place of each view's own."""
        for explore in model.explores.values():
            for position, alias in enumerate(model.aliases(explore)):
                if text := (alias.join if position else explore)["sql_table_name"]:
                    self._overrides[alias.view][text] = None

    def of(self, view: str) -> ViewTable:
        if view not in self._known:
            self._known[view] = ViewTable([Relation(self.derived_ref(view))])  # ends a cycle
            found = self._find(self._model.views[view])
            others = (one for text in self._overrides[view] for one in self._named(view, text))
            self._known[view] = found._replace(relations=[*found.relations, *others])
        return self._known[view]

    def view_ref(self, view: str) -> Ref:
        return self._recorder.ref(self._recorder.name, view)

    def derived_ref(self, view: str) -> Ref:
        return self._recorder.ref(self._recorder.name, view, "derived_table")

    def texts(self, view: Lookml, template: str) -> liquid.Renderings:
        """With constants filled in, and a name that `resolve` knows for another view's table."""

        def values(name: str) -> Sequence[str]:
            owner, _, field = name.removesuffix("._sql").rpartition(".")
            if name.endswith("._sql"):
                return [f"${{{name.removesuffix('._sql')}}}"]
            parameter = self._model.field(owner or view.name, field)
            if not parameter or parameter.kind != "parameter":
                return ()
            if parameter["type"] != "unquoted":
                return ["NULL"]
            return [each["value"] for each in parameter.each("allowed_value")]

        template = _TABLE_OF.sub(
            r"looker_table_of_\1", self._model.project.with_constants(template)
        )
        return liquid.renderings(template, values)

    def resolve(self, spelling: str) -> Relation:
        other = _STAND_IN.fullmatch(names.label(spelling))
        if other and other[1] in self._model.views:
            relations = self.of(other[1]).relations
            if len(relations) == 1:
                return relations[0]
            return self._query(other[1], [f"SELECT * FROM {each.ref.asset}" for each in relations])
        steps = spelled_steps(UNKNOWN if other else spelling)
        while steps[1:] and any(UNKNOWN in step.lower() for step in steps[:-1]):
            del steps[0]  # any schema may be meant, and a shorter name matches them all
        connection = self._model.connection
        return self._recorder.relation(
            Ref(connection.platform, connection.qualified(".".join(steps)))
        )

    def _find(self, view: Lookml) -> ViewTable:
        if derived := view.one("derived_table"):
            return ViewTable([self._derived(view, derived)])
        if not view["sql_table_name"] and view.name in self._arrays:
            return ViewTable([], self._arrays[view.name])
        if not view["sql_table_name"] and (made := self._made_by_joins(view)):
            return ViewTable([made])
        return ViewTable(self._named(view.name, view["sql_table_name"] or view.name))

    def _named(self, view: str, template: str) -> list[Relation]:
        texts = self.texts(self._model.views[view], template).texts
        texts = [re.sub(r"--[^\n]*", "", text).strip() for text in texts]
        tables = [self.resolve(_unticked(text)) for text in texts if _NAME.fullmatch(text)]
        if len(tables) == len(texts) and not any(UNKNOWN in t.ref.asset.lower() for t in tables):
            return tables
        return [self._query(view, [f"SELECT * FROM {text}" for text in texts])]

    def _made_by_joins(self, view: Lookml) -> Relation | None:
        """Where a join's SQL makes the rows, any field of the view may hold what that reads."""
        model, recorder, ref = self._model, self._recorder, self.derived_ref(view.name)
        made = None
        for aliases in map(model.aliases, model.explores.values()):
            views = {a.name: a.view for a in aliases if a.view in model.views.keys() - {view.name}}
            joins = (alias.join["sql"] for alias in aliases if alias.view == view.name)
            for text in filter(_MAKES_ROWS.search, joins):
                made = Relation(ref)
                recorder.add(Asset(*ref, DERIVED))
                for is_field, alias, name in _READ_BY_JOIN.findall(text):
                    if alias in views:
                        owner = views[alias]
                        for source in [self.view_ref(owner)] if is_field else self.of(owner).refs:
                            recorder.link(source, spelled(name), ref, "", Kind.TRANSFORM)
                if re.search(r"\bFROM\b", text, re.IGNORECASE):
                    plain = _TABLE_OF.sub(r"looker_table_of_\1", text)
                    read = (self.resolve(name).ref for name in tables_mentioned(plain, None))
                    recorder.lose(ref, "", read, "the subquery of its join is not traced")
        return made

    def _derived(self, view: Lookml, derived: Lookml) -> Relation:
        ref = self.derived_ref(view.name)
        steps = [
            s for each in derived.each("create_process") for s in each.lists.get("sql_step", ())
        ]
        persists = steps or any(derived[key] for key in (*_PERSISTS, *_PERSISTS_TOO))
        asset = Asset(*ref, PERSISTENT_DERIVED if persists else DERIVED)
        if derived["increment_key"]:
            self._recorder.add(Change(*ref, ChangeType.APPENDED, None))
        if source := derived.one("explore_source"):
            self._recorder.add(asset)
            return self._native(view, source, ref)
        texts: list[str] = []
        for template in filter(None, [derived["sql"], derived["sql_create"], *steps]):
            rendered = self.texts(view, _selecting(template))
            texts += (text for text in rendered.texts if not self._made_aside(text))
            if not rendered.are_all:
                cause = "its Liquid has too many branches to try in every combination"
                self._recorder.lose(ref, "", [], cause)
        return self._query(view.name, texts, asset)

    def _made_aside(self, step: str) -> bool:
        """Record a step that makes a table of the warehouse, if it is one."""
        if (found := _MAKES_A_TABLE.fullmatch(step)) and UNKNOWN not in found["table"]:
            self._record(self._traced(found["query"]), self.resolve(found["table"]).ref)
            return True
        return False

    def _query(self, view: str, texts: Sequence[str], asset: Asset | None = None) -> Relation:
        ref, recorder = self.derived_ref(view), self._recorder
        recorder.add(asset or Asset(*ref, DERIVED))
        lineages = list(map(self._traced, texts))
        for lineage in lineages:
            self._record(lineage, ref)
        columns = dict.fromkeys(out.name for lineage in lineages for out in lineage.outputs)
        is_whole = not any(lineage.stars or lineage.losses for lineage in lineages)
        return Relation(ref, tuple(map(KnownColumn, columns)), is_whole and bool(columns))

    def _traced(self, text: str) -> Lineage:
        return traced(re.sub(r"\$\{[^}]*\}", UNKNOWN, text), self._model.dialect, self.resolve)

    def _record(self, lineage: Lineage, ref: Ref) -> None:
        recorder = self._recorder
        recorder.add(*facts_of(replace(lineage, losses=()), ref, job=recorder.name))
        for table, reason, detail in lineage.losses:
            recorder.lose(ref, "", [table] if table else [], detail, reason)

    def _native(self, view: Lookml, source: Lookml, ref: Ref) -> Relation:
        """A derived table that is a query on an explore."""
        model, recorder = self._model, self._recorder
        explore = model.explores.get(source.name, Lookml(name=source.name))
        aliases = {alias.name: alias.view for alias in model.aliases(explore)}
        for column in source.each("column"):
            alias, _, name = (column["field"] or column.name).rpartition(".")
            owner = aliases.get(alias, alias) if alias else next(iter(aliases.values()))
            if field := model.field(owner, name):
                into = spelled(column.name)
                recorder.link(self.view_ref(owner), spelled(field.name), ref, into, Kind.COPY)
            else:
                views = [self.view_ref(each) for each in aliases.values() if each in model.views]
                recorder.lose(
                    ref, spelled(column.name), views, f"{name} is in no view that is here"
                )
        for column in source.each("derived_column"):
            for text in self.texts(view, column["sql"]).texts:
                query = f"SELECT {text}\nAS {spelled(column.name)} FROM own"
                self._record(traced(query, model.dialect, lambda _: Relation(ref)), ref)
        return Relation(ref)

    def _unnested(self) -> Iterator[tuple[str, tuple[Ref, str]]]:
        for explore in self._model.explores.values():
            aliases = self._model.aliases(explore)
            views = {alias.name: alias.view for alias in aliases}
            for alias in aliases:
                found = _UNNESTED.search(alias.join["sql"])
                owner = views.get(found[1], found[1]) if found else ""
                if found and (field := self._model.field(owner, found[2])):
                    yield alias.view, (self.view_ref(owner), spelled(field.name))


def _unticked(name: str) -> str:
    """BigQuery's backticks may wrap a whole path."""
    return "".join(name.split("`")).replace(":", ".")


def _selecting(statement: str) -> str:
    """The query of a statement that fills the derived table itself."""
    filling = (
        r"\A\s*(?:CREATE|INSERT)\b[^;]*?\$\{SQL_TABLE_NAME\}\s*(?:AS\b)?(?=[\s(]*(?:SELECT|WITH)\b)"
    )
    return re.sub(filling, "", statement, flags=re.IGNORECASE)
