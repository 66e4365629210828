"""A data source's fields, and the columns and other fields that each is made from."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import permutations
from xml.etree.ElementTree import Element

from dyetrace.model import names
from dyetrace.model.facts import STAR, Asset, Break, Change, ChangeType, Column, Edge, Ref
from dyetrace.model.kinds import UNFOLLOWED_CODE, Kind, Reason

from ...stored import stored_spelling
from .document import last_step, steps
from .formulas import read_formula
from .parameters import Parameters
from .relations import Relations
from .workbook import Workbook, spelled

_INSTANCE = re.compile(r"(?:\w+:)*(?P<derivation>\w+):(?P<field>.+):[noq]k(?::\d+)?")
_GENERATED = re.compile(
    r":|__tableau_internal|Multiple Values$|.* \(generated\)$|Number of Records$"
)
_INCREMENTAL = "extract//refresh[@incremental-updates='true']"
_RENAMED = re.compile(r"(?P<column>.+?) \((?P<relation>.+)\)")


class Datasource:
    def __init__(
        self, element: Element, ref: Ref, used: Iterable[Element], workbook: Workbook
    ) -> None:
        """`used` are the sheets' copies of its fields, among them calculations typed on a shelf."""
        self.ref = ref
        self._element = element
        self._workbook = workbook
        self._relations = Relations(element, ref, workbook)
        self._declared = {
            last_step(column.get("name")): column
            for column in (*used, *element.iterfind("column"))
            if column.get("datatype") != "table"
        }
        self._groups = {last_step(one.get("name")): one for one in element.iterfind("group")}
        self._has_extract = any(
            one.get("enabled") != "false" for one in element.iterfind("extract")
        )
        self._origins = self._read_origins()
        self._in_capitals = {name.upper(): name for name in (*self._origins, *self._declared)}
        self._columns: dict[str, str] = {}
        self._taken: set[str] = set()

    def record(self, others: Mapping[str, "Datasource"], parameters: Parameters) -> None:
        self._workbook.add(Asset(*self.ref, "extract" if self._has_extract else "datasource"))
        if self._has_extract and self._element.find(_INCREMENTAL) is not None:
            self._workbook.add(Change(*self.ref, ChangeType.APPENDED, None))
        for field in dict.fromkeys([*self._origins, *self._declared]):
            self.column(field)
        for field, declared in self._declared.items():
            if (calculation := declared.find("calculation")) is not None:
                self._link_calculation(field, calculation, others, parameters)
        self._link_unlisted_columns()
        self._link_left_in_extract()
        self._link_row_inputs()
        self._link_matches()
        linked = self._workbook.sources_of(self.ref)
        for table in self._relations.every_read:
            if table not in linked:
                self._workbook.link_assets(table, self.ref)

    def has(self, field: str) -> bool:
        return field in self._columns

    def column(self, field: str) -> str:
        """The spelling of a field's column, which is recorded when it is first asked for."""
        if field not in self._columns:
            declared = self._declared.get(field, Element("column"))
            caption = _caption(declared) or field
            if names.key(spelled(caption)) in self._taken:
                caption = f"{caption} ({field})"
            column = self._columns[field] = spelled(caption)
            self._taken.add(names.key(column))
            about = " ".join("".join(run.text or "" for run in declared.iter("run")).split())
            self._workbook.add(Column(*self.ref, column, declared.get("datatype", ""), about))
            if not self._is_computed(field):
                self._link_origin(field, column)
        return self._columns[field]

    def uses(self, name: str, kind: Kind, *, listed: bool = False) -> list[tuple[str, Kind]]:
        """The columns behind a field, a set or a combined field. A `listed` set shows members."""
        if name not in self._groups:
            return (
                []
                if _GENERATED.match(name) and name not in self._origins
                else [(self.column(name), kind)]
            )
        filters = self._filters(name)
        combined = any(one.get("function") == "crossjoin" for one in filters)
        levels = dict.fromkeys(map(_level_of, filters))
        return [
            (self.column(level), kind if combined or listed else Kind.INDIRECT)
            for level in levels
            if level and level not in self._groups and not _GENERATED.match(level)
        ]

    def _filters(self, group: str) -> list[Element]:
        """Those of a set, and of the sets that it is made of."""
        groups = [group]
        filters: list[Element] = []
        for name in groups:
            filters += self._groups[name].iter("groupfilter")
            groups += sorted(self._groups.keys() & set(map(_level_of, filters)) - {*groups})
        return filters

    def below(self, field: str) -> list[str]:
        """The fields to which a viewer can drill down from this one."""
        paths = self._element.iterfind("drill-paths/drill-path")
        levels = ([last_step(one.text) for one in path.iterfind("field")] for path in paths)
        return [one for path in levels if field in path for one in path[path.index(field) + 1 :]]

    def _read_origins(self) -> dict[str, list[list[str]]]:
        """For each field, the relation and the column that it is read from."""
        origins = {}
        for mapping in self._element.iterfind("connection/cols/map"):
            origins[last_step(mapping.get("key"))] = [steps(mapping.get("value", ""))]
        for record in self._element.iterfind("connection//metadata-record[@class='column']"):
            # A published source's columns go by their captions.
            remote = record.findtext("caption") or record.findtext("remote-name") or ""
            field = last_step(record.findtext("local-name")) or remote
            origins[field] = [[last_step(record.findtext("parent-name")), remote or field]]
        for relation in self._relations.elements:
            for group in relation.iterfind("groups/group"):  # a pivot stacks columns into one
                stacked = [steps(one.get("name", "")) for one in group.iterfind("field")]
                origins[last_step(group.get("name"))] = stacked
        origins.pop("", None)
        return origins

    def _is_computed(self, field: str) -> bool:
        return self._declared.get(field, Element("column")).find("calculation") is not None

    def _sources(self, field: str) -> list[tuple[Ref, str]]:
        """The tables and columns that a plain field is read from."""
        renamed = _RENAMED.fullmatch(field)
        if renamed and renamed["relation"] in self._relations.tables:
            guess = [renamed["relation"], renamed["column"]]
        else:
            guess = [field]
        return [one for path in self._origins.get(field, [guess]) for one in self._at(path)]

    def _at(self, path: list[str]) -> list[tuple[Ref, str]]:
        tables = self._relations.tables.get(path[-2]) if path[1:] else None
        if tables is None:
            every = self._relations.all
            whole = (refs for refs in self._relations.tables.values() if len(refs) == len(every))
            tables = next(whole, [])
        return [(table, stored_spelling(path[-1], table.platform)) for table in tables]

    def _link_origin(self, field: str, column: str) -> None:
        sources = self._sources(field)
        for source in sources:
            self._workbook.link(*source, self.ref, column, Kind.COPY)
        if not sources:
            self._lose(
                column, Reason.NO_COLUMN_LINEAGE, "the workbook does not say which table it is from"
            )

    def _link_calculation(
        self,
        field: str,
        calculation: Element,
        others: Mapping[str, "Datasource"],
        parameters: Parameters,
    ) -> None:
        column = self.column(field)
        grouped = calculation.get("column")  # a group: its members are values, and are not kept
        text = f"GROUP({grouped})" if grouped else calculation.get("formula", "")
        formula = read_formula(text, self._in_capitals)
        filling = [
            use._replace(field=[holder, split_instance(name)[1]])
            for use in formula.uses
            for holder, name in parameters.get((use.field[0], use.field[-1]), ())
        ]
        for use in (*formula.uses, *filling):
            if owner := others.get(use.field[0]) if use.field[1:] else self:
                for source, kind in owner.uses(use.field[-1], use.kind):
                    self._workbook.link(
                        owner.ref, source, self.ref, column, kind, formula.text, text
                    )
        if formula.has_raw_sql:
            self._lose(column, Reason.OPAQUE_CODE, "RAWSQL can read any column of the tables")
        if formula.has_subquery:
            detail = f"{names.label(self.ref.asset)}: a subquery in RAWSQL can read any table"
            self._workbook.add(Break("", "", "", Reason.OPAQUE_CODE, detail))

    def _link_unlisted_columns(self) -> None:
        """A workbook saved without a table's metadata still offers all of its columns."""
        listed = {table for field in self._origins for table, _ in self._sources(field)}
        linked = defaultdict(list)
        for field in self._columns:
            if not self._is_computed(field):
                for table, column in self._sources(field):
                    linked[table].append(names.key(column))
        for table in self._relations.all:
            if table not in listed:
                star = Edge(*table, STAR, *self.ref, STAR, Kind.COPY, job=self._workbook.name)
                self._workbook.add(star._replace(excluded=",".join(linked[table])))

    def _link_left_in_extract(self) -> None:
        """Until it is refreshed, an extract keeps the columns that its connection has lost."""
        records = self._element.iterfind("extract/connection//metadata-record[@class='column']")
        for field in (last_step(one.findtext("local-name")) for one in records):
            is_left = field not in self._origins and not self._is_computed(field)
            if self._has_extract and self._origins and is_left and not _GENERATED.match(field):
                for table in self._relations.queried | self._relations.every_read:
                    source = stored_spelling(field, table.platform)
                    self._workbook.link(table, source, self.ref, self.column(field), Kind.COPY)

    def _link_row_inputs(self) -> None:
        """Join keys, the keys of relationships, and the data source's own filters."""
        element = self._element
        operands = [one.get("op", "") for one in element.iterfind(".//expression")]
        paths = [steps(operand) for operand in operands if operand.startswith("[")]
        filters = (*element.iterfind("filter"), *element.iterfind("extract/filter"))
        paths += [[split_instance(last_step(one.get("column")))[1]] for one in filters]
        for path in paths:
            if path[1:] or path[0] in self._origins:
                for source in self._at(path) if path[1:] else self._sources(path[0]):
                    self._workbook.link(*source, self.ref, "", Kind.INDIRECT)

    def _link_matches(self) -> None:
        """A join's key holds the other side's values, unless its own rows are all kept."""
        fields = defaultdict(list)
        for field in self._origins:
            for source in self._sources(field):
                fields[source].append(self.column(field))
        for join in self._relations.elements:
            keys = join.iterfind("clause//expression[@op='=']") if len(join) > 2 else ()
            kept = {"left": [1], "right": [2], "full": [1, 2]}.get(join.get("join", ""), [])
            whole = {one.get("name") for side in kept for one in join[side].iter("relation")}
            for key in keys:
                paths = [steps(one.get("op", "")) for one in key if one.get("op", "")[:1] == "["]
                for own, other in permutations(paths, 2):
                    columns = [column for source in self._at(own) for column in fields[source]]
                    for source in self._at(other) if own[0] not in whole else ():
                        for column in columns:
                            self._workbook.link(*source, self.ref, column, Kind.MATCH)

    def _lose(self, column: str, reason: Reason, cause: str) -> None:
        for table in self._relations.all:
            self._workbook.link_assets(table, self.ref)
            if reason in UNFOLLOWED_CODE:
                detail = f"on the way to {names.label(self.ref.asset)}: {cause}"
                self._workbook.add(Break(*table, "", reason, detail))
        self._workbook.lose(self.ref, reason, cause, column)


def _caption(column: Element) -> str:
    """A calculation typed on a shelf has its formula, literals and all, for a caption."""
    if any(name.endswith("}unnamed") for name in column.attrib):
        return next(
            (read_formula(one.get("formula", "")).text for one in column.iter("calculation")), ""
        )
    return column.get("caption", "")


def split_instance(name: str) -> tuple[str, str]:
    """`sum:Sales:qk` is the derivation `sum` of the field `Sales`."""
    match = _INSTANCE.fullmatch(name)
    return (match["derivation"], match["field"]) if match else ("none", name)


def _level_of(part: Element) -> str:
    """The field or the set that a part of a set is on. An empty set gives it as a `member`."""
    member = part.get("member") if part.get("function") == "empty-level" else None
    return split_instance(last_step(part.get("level") or part.get("field") or member))[1]
