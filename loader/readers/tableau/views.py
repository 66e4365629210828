"""Sheets, dashboards and stories: which fields each shows, and which only filter it."""

import re
from collections.abc import Container, Iterable, Mapping
from xml.etree.ElementTree import Element

from dyetrace.model import names
from dyetrace.model.facts import STAR, Asset, Break, Column, Ref
from dyetrace.model.kinds import Kind, Reason

from .datasource import Datasource, split_instance
from .document import BRACKETED, Pill, last_step, pills_in, steps
from .parameters import PARAMETERS, SOURCE_FIELD, Parameters
from .workbook import Workbook, spelled

_IN_URL = re.compile(rf"(?:{BRACKETED}\.)?{BRACKETED}")
_SENT = "a URL action puts it in an address"
_PASSED = "an action puts it in a parameter, which any calculation or custom SQL may use"
_FILTER_LINK = "tsl:"
"""A filter action is saved as a link to a sheet."""
_SHEET_IN_TOOLTIP = re.compile(r'<Sheet name="([^"]+)"')
_ABBREVIATIONS = {"cnt": "count", "ctd": "countd", "usr": "user", "attr": "attribute"}
_AGGREGATES = frozenset({"sum", "avg", "count", "countd", "std", "stdev", "stdevp", "var", "varp"})
_LINE_TEXTS = ("label", "tooltip")
_AS_IT_IS = ("none", "user")
_SORTS_AND_FILTERS = ("filter", "sort", "computed-sort", "manual-sort", "shelf-sort-v2")


class Views:
    def __init__(
        self,
        sources: Mapping[str, Datasource],
        views: Container[str | None],
        parameters: Parameters,
        workbook: Workbook,
    ) -> None:
        self._parameters = parameters
        self._sources = sources
        self._views = views
        self._workbook = workbook

    def add_sheet(self, sheet: Element, cards: Iterable[Element]) -> None:
        """`cards` are the filters and legends beside it, which list their fields' values."""
        ref = self._add_asset(sheet, "sheet")
        instances = _instances(sheet)
        texts = [one.text or "" for tag in ("rows", "cols", "run") for one in sheet.iter(tag)]
        placed = [one.get("column", "") for one in sheet.iterfind(".//encodings/*")]
        placed += [one.text or "" for one in sheet.iterfind(".//pages/column")]
        placed += [
            line.get(text, "") for line in sheet.iter("reference-line") for text in _LINE_TEXTS
        ]
        placed += (card.get("param", "") for card in cards)
        # Measure Values shows the measures that are members of a filter on Measure Names.
        measures = sheet.iterfind(".//groupfilter[@level='[:Measure Names]']")
        placed += [one.get("member", "") for one in measures]
        steering = pills_in(
            value
            for tag in _SORTS_AND_FILTERS
            for one in sheet.iter(tag)
            for value in one.attrib.values()
        )
        # A field that the sheet uses in some way unknown to us counts as shown.
        shown = self._shown_by(texts + placed)
        shown |= {one: None for one in instances if one not in steering}
        uses = {pill: instances.get(pill) or split_instance(pill[1]) for pill in shown}
        self._show(self._drilled(uses) | uses, ref)
        for pill in steering:
            field = (instances.get(pill) or split_instance(pill[1]))[1]
            for source, column, _ in self._uses(pill[0], field, Kind.INDIRECT, ref):
                self._workbook.link(source, column, ref, "", Kind.INDIRECT)
        self._embed(_SHEET_IN_TOOLTIP.findall("".join(texts)), ref)
        # Its shelves hold something, and none of it could be read as a field of this data source.
        owners = {owner for owner, _ in (*shown, *steering)}
        for listed in sheet.iterfind(".//datasources/datasource") if any(texts + placed) else ():
            name = listed.get("name", "")
            if name in self._sources and name not in owners:
                self._workbook.link_assets(self._sources[name].ref, ref)

    def add_dashboard(self, dashboard: Element) -> None:
        ref = self._add_asset(dashboard, "dashboard")
        zones = list(dashboard.iter("zone"))
        self._embed([zone.get("name") for zone in zones], ref)
        self._embed([point.get("captured-sheet") for point in dashboard.iter("story-point")], ref)
        # A filter card or a legend lists its field's values.
        instances = _instances(dashboard)
        cards = self._shown_by(zone.get("param", "") for zone in zones)
        self._show({pill: instances.get(pill) or split_instance(pill[1]) for pill in cards}, ref)

    def add_links(self, actions: Element) -> None:
        """An action sends the values of fields to a URL, or to any calculation by a parameter."""
        links = (link.get("expression", "") for link in actions.iter("link"))
        self._send([address for address in links if not address.startswith(_FILTER_LINK)], _SENT)
        self._send([one.get("value", "") for one in actions.iterfind(SOURCE_FIELD)], _PASSED)

    def _send(self, texts: Iterable[str], detail: str) -> None:
        for path in (steps(field) for text in texts for field in _IN_URL.findall(text)):
            field = split_instance(path[-1])[1]
            for owner, source in self._sources.items():
                is_meant = path[:-1] == [owner] or (not path[:-1] and source.has(field))
                for column, _ in source.uses(field, Kind.COPY) if is_meant else ():
                    self._workbook.add(Break(*source.ref, column, Reason.EXPORT, detail))

    def _shown_by(self, texts: Iterable[str]) -> dict[Pill, None]:
        """A parameter shows the values of the fields that fill it."""
        pills = pills_in(texts)
        return pills | {field: None for pill in pills for field in self._parameters.get(pill, ())}

    def _drilled(self, pills: Mapping[Pill, tuple[str, str]]) -> dict[Pill, tuple[str, str]]:
        """The lower levels of the hierarchies that a sheet shows."""
        return {
            (owner, lower): ("none", lower)
            for (owner, _), (derivation, field) in pills.items()
            if derivation in _AS_IT_IS and owner in self._sources
            for lower in self._sources[owner].below(field)
        }

    def _add_asset(self, view: Element, asset_type: str) -> Ref:
        ref = self._workbook.ref(view.get("name", ""))
        self._workbook.add(Asset(*ref, asset_type))
        return ref

    def _embed(self, views: Iterable[str | None], ref: Ref) -> None:
        for name in views:
            if name and name in self._views:
                self._workbook.link(self._workbook.ref(name), STAR, ref, STAR, Kind.COPY)

    def _show(self, pills: Mapping[Pill, tuple[str, str]], ref: Ref) -> None:
        dimensions, aggregated = [], False
        for (owner, _), (written, field) in pills.items():
            derivation = _ABBREVIATIONS.get(written, written)
            for source, column, kind in self._uses(owner, field, _kind_of(derivation), ref):
                plain = derivation in _AS_IT_IS
                label = "" if plain else f"{derivation.upper()}({names.label(column)})"
                into = column if plain else spelled(label)
                self._workbook.add(Column(*ref, into))
                self._workbook.link(source, column, ref, into, kind, label)
                aggregated |= kind == Kind.AGGREGATE
                if derivation == "none":
                    dimensions.append((source, column))
        for source, column in dimensions if aggregated else ():
            detail = f"groups an aggregate in {names.label(ref.asset)}"
            self._workbook.add(Break(*source, column, Reason.SMALL_GROUP, detail))

    def _uses(self, owner: str, field: str, kind: Kind, ref: Ref) -> list[tuple[Ref, str, Kind]]:
        if source := self._sources.get(owner):
            return [
                (source.ref, *use) for use in source.uses(field, kind, listed=kind == Kind.COPY)
            ]
        if owner != PARAMETERS:
            cause = f"uses '{owner}', a data source that is not in the workbook"
            self._workbook.lose(ref, Reason.NO_COLUMN_LINEAGE, cause)
        return []


def _instances(view: Element) -> dict[Pill, tuple[str, str]]:
    """The derivation and the field of each instance. Without any, each field stands for itself."""
    found = {}
    for uses in view.iter("datasource-dependencies"):
        for one in uses.findall("column-instance") or uses.findall("column"):
            field = last_step(one.get("column") or one.get("name"))
            name = last_step(one.get("name")) or field
            found[uses.get("datasource", ""), name] = one.get("derivation", "none").lower(), field
    return found


def _kind_of(derivation: str) -> Kind:
    if derivation in _AS_IT_IS:
        return Kind.COPY
    return Kind.AGGREGATE if derivation in _AGGREGATES else Kind.TRANSFORM
