"""A semantic model's tables, and where each of their columns and measures comes from."""

import re
from collections.abc import Iterator
from functools import cache

from dyetrace.model import names
from dyetrace.model.facts import Asset, Change, ChangeType, Column, Ref
from dyetrace.model.kinds import Kind, Reason

from ...context import Context
from ...files import limits
from ...files.guard import guard
from ...wording import count
from ..bi import ANYTHING, Recorder, spelled
from .dax import Dax, ModelNames, fields_named, scrubbed
from .m.connectors import Connectors, unknown_source
from .m.evaluation import PowerQuery
from .m.syntax import section_members
from .m.things import Navigator, as_frame
from .parts import ALSO_SHOWN, KPI_FORMULAS, PLATFORM, Json, ModelPart, text_of
from .values import Cell, Rowset, joined, stacked

_AUTOMATIC = re.compile(r"(LocalDateTable|DateTableTemplate)_")
_LIVE = ("directquery", "directlake")
_LAST_NAME = re.compile(r"\[((?:[^\]]|\]\])*)\]\s*$")
_PROTOCOLS = {"tds": "sqlserver", "postgresql": "postgres"}


class SemanticModel:
    def __init__(self, part: ModelPart, context: Context) -> None:
        self.part = part
        self.recorder = Recorder(PLATFORM, part.name[-1], part.place, context)
        with guard(part.place):
            tables = (t for t in part.model.get("tables", ()) if not _AUTOMATIC.match(t["name"]))
            self._tables: dict[str, Json] = {names.fold(t["name"]): t for t in tables}
            self._fields = {
                key: {names.fold(field["name"]): field for field in _fields(table)}
                for key, table in self._tables.items()
            }
            self._connectors = Connectors(self.recorder)
            self._sources = dict(self._data_sources())
            self._section = dict(section_members(part.model.get("section", "")))
            self._queries = PowerQuery(self._named_queries(), self._sources, self._connectors)
        self._frame = cache(self._frame_of)

    def ref(self, table: str) -> Ref:
        known = self._tables.get(names.fold(table))
        return self.recorder.ref(*self.part.name, known["name"] if known else table)

    def refs(self) -> list[Ref]:
        return list(map(self.ref, self._tables))

    def field(self, table: str, name: str) -> Cell | None:
        """A measure may have moved to another table since something referred to it."""
        key = names.fold(name)
        owners = [names.fold(table)] if key in self._fields.get(names.fold(table), ()) else []
        owners += [t for t, fields in self._fields.items() if fields.get(key, {}).get("measure")]
        if not owners:
            return None
        return Cell(
            {(self.ref(owners[0]), spelled(self._fields[owners[0]][key]["name"])): Kind.COPY}
        )

    def level(self, table: str, hierarchy: str, level: str) -> str:
        """The column behind a level of a hierarchy."""
        hierarchies = self._tables.get(names.fold(table), {}).get("hierarchies", ())
        levels = (each for h in hierarchies if h["name"] == hierarchy for each in h["levels"])
        return next((str(each["column"]) for each in levels if each["name"] == level), level)

    def offered(self, table: str) -> Iterator[tuple[str, str]]:
        """The fields among which a reader picks, if the table is a field parameter."""
        for partition in self._tables.get(names.fold(table), {}).get("partitions", ()):
            yield from fields_named(text_of(partition.get("source", {}).get("expression")))

    def items(self, table: str) -> list[str]:
        """If it is a calculation group: whatever uses the table gets the results of these."""
        return [item["name"] for item in _items(self._tables.get(names.fold(table), {}))]

    def _applied(self, formula: str) -> Iterator[Cell]:
        """The items of each calculation group that a formula picks from."""
        for key, table in self._tables.items():
            if _items(table) and re.search(rf"\b{re.escape(key)}'?\s*\[", names.fold(formula)):
                yield from filter(None, (self.field(key, name) for name in self.items(key)))

    def dax(self, home: str) -> Dax:
        def field(table: str, name: str) -> Cell:
            if found := self.field(table or home, name):
                return found
            # In a row of another table, a column needs no table before it.
            others = (self.field(each, name) for each in self._tables if not table)
            return joined(filter(None, others))

        functions = self.part.model.get("functions", ())
        bodies = {each["name"].upper(): text_of(each["expression"]) for each in functions}
        return Dax(ModelNames(self._frame, field, bodies))

    def record(self) -> None:
        recorder, context = self.recorder, self.recorder.context
        with guard(self.part.place):
            for table in self._tables.values():
                self._record_table(table)
        if not self._tables:
            cause = "the model lists no tables. For a scan, ask for datasetSchema and expressions"
            recorder.lose(recorder.ref(*self.part.name), "", [], cause, Reason.NO_COLUMN_LINEAGE)
        context.facts.add(*recorder.rows)
        tables = count(len(self._tables), "table")
        context.understood.append(f"{self.part.place}: Power BI model {recorder.name}, {tables}")

    def _record_table(self, table: Json) -> None:
        ref, recorder = self.ref(table["name"]), self.recorder
        partitions, default = table.get("partitions", []), self.part.model.get("defaultMode")
        modes = {str(each.get("mode") or "default").lower() for each in partitions}
        is_live = modes and {str(default).lower() if m == "default" else m for m in modes} <= {
            *_LIVE
        }
        kind = "direct query" if is_live else "imported table"
        about = text_of(table.get("description"))
        recorder.add(Asset(*ref, kind, self.part.owner, description=about))
        sources = [each.get("source", {}) for each in partitions]
        if (table.get("refreshPolicy") or {}).get("sourceExpression"):
            sources.append({"type": "policyRange"})  # the service makes its partitions from this
            recorder.add(Change(*ref, ChangeType.APPENDED, None))
        rows = stacked([self._partition(table, source) for source in sources or [{}]])
        queries = "".join(text_of(each.get("expression") or each.get("query")) for each in sources)
        for field in _fields(table):
            column, formula = spelled(field["name"]), text_of(field.get("expression"))
            about = text_of(field.get("description"))
            recorder.add(Column(*ref, column, field.get("dataType") or "", about))
            if formula or field.get("measure"):
                shown = [text_of((field.get(key) or {}).get("expression")) for key in ALSO_SHOWN]
                shown += [text_of((field.get("kpi") or {}).get(key)) for key in KPI_FORMULAS]
                cell = joined(map(self.dax(table["name"]).cell, [formula, *filter(None, shown)]))
                cell = joined([cell, *self._applied(formula)])
            else:
                cell = _loaded(field, rows, _is_calculated(table))
            record_cell(recorder, cell, ref, column, scrubbed(formula), formula or queries)
        record_cell(recorder, rows.filters, ref, "")

    def _partition(self, table: Json, source: Json) -> Rowset:
        kind, connectors = str(source.get("type") or "query").lower(), self._connectors
        if kind == "calculated":
            return self.dax(table["name"]).table(text_of(source.get("expression")))
        if kind == "policyrange":
            return as_frame(self._queries.run(text_of(table["refreshPolicy"]["sourceExpression"])))
        if kind == "m":
            return as_frame(self._queries.run(text_of(source.get("expression"))))
        if kind == "entity":
            home = self._queries.run(f"#{names.quote(source.get('expressionSource') or '')}")
            steps = {"Schema": source.get("schemaName"), "Item": source.get("entityName")}
            if isinstance(home, Navigator):
                return as_frame(connectors.entered(home, {k: v for k, v in steps.items() if v}))
        if kind == "query" and (query := text_of(source.get("query"))):
            named = _LAST_NAME.search(query)
            for name in (named[1] if named else "", table["name"]):
                if name in self._section:
                    return as_frame(self._queries.run(self._section[name]))
            unnamed = connectors.database("", "", "")
            return connectors.queried(
                self._sources.get(source.get("dataSource", ""), unnamed), query
            )
        if kind == "calculationgroup" or _items(table):
            return Rowset()
        return unknown_source("the model does not say where its rows come from")

    def _named_queries(self) -> dict[str, str]:
        """A table's query goes by the table's name."""
        queries = {
            table["name"]: text_of(partition["source"].get("expression"))
            for table in self._tables.values()
            for partition in table.get("partitions", ())
            if str(partition.get("source", {}).get("type")).lower() == "m"
        }
        shared = self.part.model.get("expressions", ())
        return self._section | queries | {e["name"]: text_of(e["expression"]) for e in shared}

    def _data_sources(self) -> Iterator[tuple[str, Navigator]]:
        for source in self.part.model.get("dataSources", ()):
            details = source.get("connectionDetails", {})
            said = dict(re.findall(r"([\w ]+)=([^;]*)", source.get("connectionString", "").lower()))
            address = details.get("address", {})
            protocol = details.get("protocol") or ("tds" if "initial catalog" in said else "")
            server = address.get("server") or said.get("data source", "")
            database = address.get("database") or said.get("initial catalog", "")
            platform = _PROTOCOLS.get(protocol, protocol)
            yield source["name"], self._connectors.database(platform, server, database)

    def _frame_of(self, table: str) -> Rowset | None:
        if (fields := self._fields.get(names.fold(table))) is None:
            return None
        columns = (field["name"] for field in fields.values() if not field.get("measure"))
        return Rowset.of((name, self.field(table, name) or Cell()) for name in columns)


def record_cell(
    recorder: Recorder, cell: Cell, ref: Ref, column: str, formula: str = "", code: str = ""
) -> None:
    cell = cell.through(Kind.COPY)
    lost = dict(cell.lost)
    for (source, name), kind in cell.flows.items():
        if source == ANYTHING:
            lost[source] = "its table is known only when it runs"
        else:
            recorder.link(
                source, name, ref, column, kind, formula[: limits.MAX_EXPRESSION_LENGTH], code
            )
    for source, why in lost.items():
        recorder.lose(ref, "", [source], why)


def _loaded(column: Json, rows: Rowset, is_calculated: bool) -> Cell:
    """What a partition puts in a column. A calculated table's is named as in `Customer[Email]`."""
    source = column.get("sourceColumn") or column["name"]
    if is_calculated and (last := _LAST_NAME.search(source)):
        source = last[1].replace("]]", "]")
    if source in rows or rows.open or rows.rest.flows or rows.rest.lost:
        return rows[source]
    if column["name"] in rows:
        return rows[column["name"]]
    return rows.whole().untraced(f"its query gives no column {source}")


def _fields(table: Json) -> Iterator[Json]:
    yield from (c for c in table.get("columns", ()) if c.get("type") != "rowNumber")
    yield from (one | {"measure": True} for one in (*table.get("measures", ()), *_items(table)))


def _items(table: Json) -> list[Json]:
    return list(table.get("calculationGroup", {}).get("calculationItems", ()))


def _is_calculated(table: Json) -> bool:
    sources = (partition.get("source", {}) for partition in table.get("partitions", ()))
    return any(str(source.get("type")).lower() == "calculated" for source in sources)
