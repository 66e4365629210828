"""Column lineage into one output, from the `columnLineage` and `lineage` facets."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import STAR, Ref
from dyetrace.model.kinds import Exposure, Kind

from ...files.lenient import Json, mapping, mappings, text
from .events import Dataset

_WHOLE_ROW = frozenset({"FILTER", "GROUP_BY", "JOIN", "SORT"})
_OLD_TYPES: dict[str, Json] = {"IDENTITY": {"subtype": "IDENTITY"}, "MASKED": {"masking": True}}
_ARGUMENT = re.compile(r"[(,]\s*(?:\w+\.)*([^\W\d]\w*)(?=\s*[,)])")
_STRING = re.compile(r"'(?:[^'\\]|\\.|'')*'")


class Transformation(NamedTuple):
    """What is done to a value."""

    kind: str
    expression: str = ""
    functions: str = ""
    guessed: bool = False
    """The producer was vague, so this is the strongest kind that it could have meant."""

    @property
    def rank(self) -> int:
        return Kind(self.kind).exposure.rank


class ColumnInput(NamedTuple):
    source: Ref
    source_column: str
    target_column: str
    step: Transformation

    @property
    def ends(self) -> tuple[Ref, str, str]:
        return self.source, names.key(self.source_column), names.key(self.target_column)


@dataclass
class FieldInput:
    """All that a run says of where one output's data came from."""

    ref_of: Callable[[Json], Ref | None]
    """The dataset or the job that an entry of a facet names."""
    hops: dict[ColumnInput, None] = field(default_factory=dict)
    explained: set[str] = field(default_factory=set)
    """The keys of the output's columns whose inputs are all known."""
    listed: set[str] = field(default_factory=set)
    """The keys of the output's columns that the facets mention."""
    described: dict[str, list[str]] = field(default_factory=dict)
    """For each that lists no input: the keys of the columns in the SQL that describes it."""
    tables: dict[Ref, None] = field(default_factory=dict)
    """The inputs that a `lineage` facet lists for this output alone."""
    group_keys: dict[tuple[Ref, str], None] = field(default_factory=dict)
    aggregates: bool = False
    damaged: bool = False
    """Part of a facet could not be read."""

    def read(self, dataset: Dataset) -> None:
        classic, lineage = dataset.facet("columnLineage"), dataset.facet("lineage")
        self._read_fields(classic.get("fields"), "inputFields")
        self._read_fields(lineage.get("fields"), "inputs")
        for listed in (classic.get("dataset"), lineage.get("inputs")):
            self._read_inputs(listed or [], "", {"type": "INDIRECT"})

    def supplement(
        self, traced: list[ColumnInput], is_bare: Callable[[str], bool]
    ) -> list[ColumnInput]:
        """Take from the job's SQL the missing flows, and the kinds that were guessed or too weak.

        Without schemas, the tracer gives a bare column to each table. There the facet most
        likely knows better, so those hops are returned, and not taken.
        """

        def said(hop: ColumnInput) -> object:
            table = None if is_bare(hop.source_column) else hop.source
            return table, *hop.ends[1:], hop.step.kind == Kind.MATCH

        guessed = {hop.ends for hop in self.hops if hop.step.guessed}
        stated = {said(hop) for hop in self.hops if hop.step.kind != Kind.INDIRECT}
        described = {hop.ends: hop.step.rank for hop in self.hops if hop.step.expression}
        taken = [
            hop
            for hop in traced
            if hop.ends in guessed
            or hop.step.rank < described.get(hop.ends, 0)
            or names.key(hop.target_column) not in self.explained
            or (said(hop) not in stated and hop.step.kind != Kind.INDIRECT)
        ]
        seen = {hop.ends for hop in taken}
        carried = {hop.ends for hop in taken if hop.step.kind != Kind.INDIRECT}
        kept = [
            hop
            for hop in self.hops
            if not hop.step.guessed
            or hop.ends not in (seen if hop.step.kind == Kind.REVEAL else carried)
        ]
        self.hops = dict.fromkeys(kept + taken)
        self.explained.update(names.key(hop.target_column) for hop in taken if hop.target_column)
        known = {hop.ends for hop in self.hops}
        return [hop for hop in traced if hop.ends not in known and hop.step.kind != Kind.INDIRECT]

    def unfilled(self) -> set[str]:
        """The keys of the columns that are said to take their values from no column."""
        return self.explained - {names.key(hop.target_column) for hop in self.hops}

    def unnamed_fields(self, columns: Iterable[str]) -> set[str]:
        """The keys of a struct's fields, where no input of the struct has the field's name."""
        taken = {(hop.ends[2], hop.ends[1].rpartition(".")[2]) for hop in self.hops}
        nested = {key for key in map(names.key, columns) if "." in key} - self.explained
        return {
            key
            for key in nested
            if not self.explained.isdisjoint(_with_parents(key))
            and taken.isdisjoint((one, key.rpartition(".")[2]) for one in _with_parents(key))
        }

    def omitted(self, columns: Iterable[str]) -> list[str]:
        """The keys of those with no lineage. A struct's lineage covers the fields inside it."""
        keys = set(map(names.key, columns)) | self.listed
        leaves = keys - {key.rpartition(".")[0] for key in keys}
        return sorted(leaf for leaf in leaves if self.explained.isdisjoint(_with_parents(leaf)))

    def _read_fields(self, fields: object, inputs_key: str) -> None:
        self.damaged |= bool(fields) and not isinstance(fields, dict)
        for name, entry in mapping(fields).items():
            column, entry = text(name), mapping(entry)
            old_form = {
                **_OLD_TYPES.get(text(entry.get("transformationType")).upper(), {}),
                "description": entry.get("transformationDescription"),
            }
            inputs = entry.get(inputs_key)
            self.listed.add(names.key(column))
            if not inputs and "(" in (description := text(old_form["description"])):
                self.described[names.key(column)] = _ARGUMENT.findall(
                    _STRING.sub("", description.lower())
                )
            # A column with filters for its only inputs is one whose origin the producer lost.
            if self._read_inputs(inputs, column, old_form) or not inputs:
                self.explained.add(names.key(column))

    def _read_inputs(self, listed: object, column: str, default: Json) -> bool:
        """Returns whether they say where the column's values came from."""
        self.damaged |= listed != mappings(listed)
        explains = False
        for entry in mappings(listed):
            source, source_column = self.ref_of(entry), text(entry.get("field"))
            source_column = "" if source_column == STAR != column else source_column
            if source and source_column:
                for how in mappings(entry.get("transformations")) or [default]:
                    self._add(source, source_column, column, how)
                    explains |= text(how.get("subtype")).upper() not in _WHOLE_ROW - {"GROUP_BY"}
            elif source:
                self.tables[source] = None
            is_job = source is not None and source.platform == "job"
            self.damaged |= not source or (bool(column) and not source_column and not is_job)
        return explains

    def _add(self, source: Ref, source_column: str, column: str, how: Json) -> None:
        subtype, description = text(how.get("subtype")).upper(), text(how.get("description"))
        is_indirect = text(how.get("type")).upper() == "INDIRECT"
        if is_indirect and column and subtype == "CONDITIONAL":
            said = _described_step(description, source_column)
            is_value = said and Kind(said.kind).exposure == Exposure.IDENTIFYING
            # Without a description, it may be only `IS NULL`.
            step = said if said and is_value else Transformation(Kind.REVEAL, guessed=True)
        elif subtype == "GROUP_BY" and names.key(column) == names.key(source_column):
            step = Transformation(Kind.COPY)
        elif subtype == "WINDOW" and (said := _described_step(description, source_column)):
            step = said
        elif subtype == "WINDOW" and names.key(column) == names.key(source_column):
            step = Transformation(Kind.UNKNOWN, guessed=True)
        elif is_indirect:
            # Spark repeats the inputs that affect whole rows under every column.
            column = "" if subtype in _WHOLE_ROW else column
            step = Transformation(Kind.INDIRECT)
        else:
            step = _direct_step(subtype, how.get("masking") is True, description, source_column)
        self.hops[ColumnInput(source, source_column, column, step)] = None
        self.aggregates |= subtype == "AGGREGATION"
        if subtype == "GROUP_BY":
            self.group_keys[source, source_column] = None


def _with_parents(key: str) -> Iterator[str]:
    while key:
        yield key
        key = key.rpartition(".")[0]


@lru_cache(maxsize=4096)
def _direct_step(subtype: str, masking: bool, description: str, column: str) -> Transformation:
    """`masking` may mean md5() and AGGREGATION may mean max(), so neither weakens a value."""
    described = _described_step(description, column)
    if subtype == "IDENTITY" and not masking:
        return Transformation(Kind.COPY, described.expression if described else "")
    if described:
        return described
    if masking:
        return Transformation(Kind.HASH, guessed=True)
    known = subtype in ("TRANSFORMATION", "AGGREGATION")
    return Transformation(
        Kind.TRANSFORM if known else Kind.UNKNOWN, guessed=subtype != "TRANSFORMATION"
    )


def _described_step(description: str, column: str) -> Transformation | None:
    """What a description says, if it is SQL that uses the column. Prose is never kept."""
    if "(" not in description or not re.search(rf"\b{re.escape(column)}\b", description, re.I):
        return None
    from ... import sql

    kind, functions = sql.classify(description, column, "spark")
    if kind == Kind.INDIRECT or (kind == Kind.UNKNOWN and not functions):
        return None
    return Transformation(
        kind, _STRING.sub("?", sql.scrub(description, "spark")), ",".join(functions)
    )
