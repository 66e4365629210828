"""Report pages: the fields that their visuals show, and those that only filter or sort."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import STAR, Asset, Column, Edge, Ref
from dyetrace.model.kinds import Kind, Reason

from ...context import Context
from ...files.guard import guard
from ...wording import count
from ..bi import ANYTHING, Recorder, spelled, weaker
from .dax import Dax, ModelNames
from .model import SemanticModel, record_cell
from .parts import PLATFORM, Json, ReportPart, text_of
from .values import Cell, joined

_STEERING = ("filters", "filterConfig", "filter", "Where", "OrderBy", "sortDefinition")
_PARAMETERS = ("fieldParameters", "queryFieldParametersByRole")
_TOOLTIPS = ("visualTooltip", "visualHeaderTooltip")
_HOLDING_JSON = ("config", "filters", "query", "dataTransforms")
_AGGREGATES = {0: "SUM", 1: "AVG", 2: "DISTINCTCOUNT", 5: "COUNT", 7: "STDEV", 8: "VAR"}


class FieldUse(NamedTuple):
    table: str
    field: str
    kind: Kind
    function: str = ""
    hierarchy: str = ""
    is_parameter: bool = False


def record_report(report: ReportPart, models: Sequence[SemanticModel], context: Context) -> None:
    recorder = Recorder(PLATFORM, report.name[-1], report.place, context)
    found = [m for m in models if m.part.key == report.model]
    found = found or [m for m in models if str(Path(m.part.key).resolve().parent) == report.model]
    found = found or [m for m in models if names.fold(m.part.name[-1]) == names.fold(report.model)]
    model = found[0] if found else None
    pages = report.pages if report.pages is not None else {"": []}
    with guard(report.place):
        titles = {
            text_of(part.get("name")): title
            for title, parts in pages.items()
            for part in parts
            if isinstance(part, dict) and "displayName" in part and part.get("name")
        }
        for title, parts in pages.items():
            steps = ("pages", title) if report.pages is not None else (report.type,)
            ref = recorder.ref(*report.name, *steps)
            recorder.add(Asset(*ref, report.type, report.owner))
            if not model:
                cause = "its model was not loaded with it"
                recorder.lose(ref, "", [], cause, Reason.NO_COLUMN_LINEAGE)
            elif report.pages is None:  # a scan names no fields
                edges = (Edge(*table, "", *ref, "", job=recorder.name) for table in model.refs())
                recorder.add(*edges)
            for name in sorted(titles.keys() & set(_tooltips(parts))):
                tooltip = recorder.ref(*report.name, "pages", titles[name])
                recorder.add(Edge(*tooltip, STAR, *ref, STAR, Kind.COPY, job=recorder.name))
            for use in dict.fromkeys(_uses(parts, {}, Kind.COPY)):
                for one in (use, *(_brought_by(use, model) if model else ())):
                    _record_use(one, report, model, ref, recorder)
    context.facts.add(*recorder.rows)
    if report.pages is not None:
        context.understood.append(f"{report.place}: Power BI report, {count(len(pages), 'page')}")


def _brought_by(use: FieldUse, model: SemanticModel) -> Iterator[FieldUse]:
    """A field parameter shows what it offers. Even a filter on a calculation group applies it."""
    if use.is_parameter:
        yield from (FieldUse(*field, use.kind) for field in model.offered(use.table))
    yield from (FieldUse(use.table, item, Kind.COPY) for item in model.items(use.table))


def _record_use(
    use: FieldUse, report: ReportPart, model: SemanticModel | None, ref: Ref, recorder: Recorder
) -> None:
    name = (
        model.level(use.table, use.hierarchy, use.field) if model and use.hierarchy else use.field
    )
    added = (m for table in report.extensions for m in table.get("measures", ()))
    formula = next((text_of(m.get("expression")) for m in added if m.get("name") == name), "")
    if model:
        cell = model.field(use.table, name) or model.dax(use.table).cell(formula)
    else:  # another feed may have it under this name

        def field(table: str, name: str) -> Cell:
            owner = recorder.ref(PurePath(report.model).stem, table or use.table)
            return Cell({(owner, spelled(name)): Kind.COPY})

        dax = Dax(ModelNames(lambda _: None, field, {}))
        cell = dax.cell(formula) if formula else field(use.table, name)
        if use.hierarchy and use.kind != Kind.INDIRECT:
            cell = cell.untraced("only its model knows the column behind a hierarchy's level")
        if use.is_parameter:
            why = "only its model knows the fields that a parameter offers"
            cell = joined([cell, Cell(lost={ANYTHING: why})])
    column = spelled(f"{use.function}({name})" if use.function else name)
    column = "" if use.kind == Kind.INDIRECT else column
    if column and cell.flows:
        recorder.add(Column(*ref, column))
    record_cell(recorder, cell.through(use.kind), ref, column)


def _uses(
    node: object, aliases: Mapping[str, str], kind: Kind, function: str = ""
) -> Iterator[FieldUse]:
    """Whatever refers to a field outside a filter or a sort is taken to show it."""
    if isinstance(node, list):
        for item in node:
            yield from _uses(item, aliases, kind, function)
    if not isinstance(node, dict):
        return
    if isinstance(node.get("From"), list):
        aliases = {**aliases, **{one.get("Name"): one.get("Entity", "") for one in node["From"]}}
    match node:
        case {"Expression": {"SourceRef": dict(source)}, "Property": str(field)}:
            yield FieldUse(_table(source, aliases), field, kind, function)
        case {
            "Expression": {"Hierarchy": {"Expression": {"SourceRef": dict(source)}} as hierarchy},
            "Level": str(level),
        }:
            yield FieldUse(_table(source, aliases), level, kind, function, hierarchy["Hierarchy"])
    if "Expression" in node and isinstance(node.get("Function"), int):
        function = _AGGREGATES.get(node["Function"], "")
        kind = weaker(kind, Kind.AGGREGATE if function else Kind.TRANSFORM)
    for key, value in _members(node):
        for use in _uses(value, aliases, Kind.INDIRECT if key in _STEERING else kind, function):
            yield use._replace(is_parameter=True) if key in _PARAMETERS else use


def _tooltips(node: object, *, inside: bool = False) -> Iterator[str]:
    """The texts in a tooltip's settings. One may be the name of the page that it shows."""
    if isinstance(node, list):
        for item in node:
            yield from _tooltips(item, inside=inside)
    elif isinstance(node, dict):
        for key, value in _members(node):
            yield from _tooltips(value, inside=inside or key in _TOOLTIPS)
    elif inside and isinstance(node, str):
        yield node.strip("'")


def _members(node: Json) -> Iterator[tuple[str, object]]:
    for key, value in node.items():
        holds_json = (
            key in _HOLDING_JSON and isinstance(value, str) and value.startswith(("{", "["))
        )
        yield key, json.loads(value) if holds_json else value


def _table(source: Mapping[str, str], aliases: Mapping[str, str]) -> str:
    return source.get("Entity") or aliases.get(source.get("Source", ""), "")
