"""The facts in the events of one run."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from functools import cached_property

from dyetrace.model import names
from dyetrace.model.facts import (
    STAR,
    UNDATED,
    Asset,
    Break,
    Change,
    ChangeType,
    Edge,
    Ref,
    Row,
    Tag,
)
from dyetrace.model.kinds import Kind, Reason

from ...context import Context
from ...files.lenient import Json, mapping, text
from ...former_names import renamed
from .columns import ColumnInput, FieldInput, Transformation
from .datasets import RunDatasets
from .events import Dataset, Event, entity_ref
from .facets import describe, fields
from .history import JobRun, RecentRuns
from .naming import dataset_ref, is_file, may_have_partitions

_REPLACES_A_TABLE = re.compile(r"replace_table|create_\w*table_as_select")
"""In the name of a Spark job, which is that of its command."""
_WRITES_NO_ROWS = frozenset({"ALTER", "DROP", "RENAME", "TRUNCATE"})
_A_PART = re.compile(
    r"(?i)\bpartitions?\b(?!\s+by\b)|\b(?:replace|delete\s[^;]{0,500}?)\s+where\b"
    r"|\bmerge\s+into\b|\bdrop\s+columns?\b|\brollback\b"
)
_EMPTIES_NOTHING = re.compile(
    r"(?is)(?=.*\b(?:insert|update|alter)\s)"
    r"(?!.*\b(?:overwrite|truncate|delete|replace|drop|create|swap|rename)\b)"
)
_DOTTED = re.compile(r"\b\w+(?:\.\w+)+")
_DUMPS = re.compile(r"\b(?:pg_dump(?:all)?|mysqldump|mongodump|expdp|sqoop)\b")
_ON_A_NAMESAKE = "the tag may be on a table of this name on another server"
_FAILURES = frozenset({"ABORT", "FAIL"})


class RunReader:
    """Reads those events of a run that came together, oldest first, and brings `run` up to date."""

    def __init__(self, events: list[Event], run: JobRun, context: Context) -> None:
        self._events = events
        self.run = run
        self._context = context
        self._at = max(events[-1].at, run.started)
        self._job = events[-1].job
        self._inputs = _latest(dataset for event in events for dataset in event.inputs)
        self._outputs = _latest(dataset for event in events for dataset in event.outputs)
        run.inputs |= dict.fromkeys(self._inputs)
        run.outputs |= dict.fromkeys(self._outputs)
        run.job = self._job
        run.parent = next((event.parent for event in events if event.parent), run.parent)
        self._sources = RunDatasets(self._inputs.get(ref, Dataset(ref, {})) for ref in run.inputs)
        self._has_source = False
        self.inflows = {ref: FieldInput(self._source_ref) for ref in run.outputs}
        for event in events:
            for dataset in event.outputs:
                self.inflows[dataset.ref].read(dataset)

    def rows(self, history: RecentRuns) -> Iterator[Row]:
        for dataset in self._inputs.values():
            yield from describe(dataset, self._at)
        for one in (one for event in self._events for one in event.outputs if one.server):
            history.note_server(one.ref, one.server)
        for dataset in self._outputs.values():
            doubt = _ON_A_NAMESAKE if history.has_namesake(dataset.ref) else ""
            doubt = "the run that sets the tag failed" if self._failed else doubt
            yield from describe(dataset, self._at, doubt)
            yield from self._lifecycle(dataset)
        # An input that is overwritten while the run goes on may have been read before that.
        since = min(self._events[0].at, self.run.started)
        for row in self._flows():
            self._has_source |= isinstance(row, Edge)
            yield row._replace(first_at=since) if isinstance(row, Edge) else row
        yield from self._between_servers()
        yield from self._changes(history)

    def unreported(self, history: RecentRuns) -> Iterator[Row]:
        """For a run that ended with no outputs, or with no inputs: where its data went or was."""
        run, last = self.run, self._events[-1]
        if not run.ended or self._has_source or last.is_test:
            return
        if not run.outputs:
            detail = f"the job {self._job} reads it, and reports no output"
            for ref in run.inputs:
                yield Break(*ref, "", self._unsaid_output, detail, self._at)
        elif not run.inputs:
            is_spark = last.integration == "SPARK"
            filled = [ref for ref in run.outputs if self._change(ref) not in _WRITES_NO_ROWS]
            earlier = [other for other in history.family(run) if other.started <= self._at]
            sources = dict.fromkeys(_loose_ends(earlier))
            if is_spark:  # its driver can hold any rows, and sends no event for `collect()`
                sources |= {ref: None for other in earlier for ref in other.inputs}
            detail = f"the job {self._job} writes it, and reports no input"
            for target in filled:
                yield from (self._table_edge(ref, target) for ref in sources if ref != target)
                if is_spark:
                    yield Break(*target, "", Reason.NO_COLUMN_LINEAGE, detail, self._at)

    @property
    def _unsaid_output(self) -> Reason:
        """A transfer surely has one."""
        return Reason.OPAQUE_CODE if self._events[-1].is_transfer else Reason.NO_COLUMN_LINEAGE

    def read_for_nothing(self) -> dict[Ref, list[str]]:
        """The columns of each input, if the run reports no output."""
        return {} if self.run.outputs else {ref: self._columns(ref) for ref in self._inputs}

    def handed_over(self, history: RecentRuns, read: Mapping[Ref, list[str]]) -> Iterator[Edge]:
        """A column that no input accounts for may be its namesake in what a sibling only read."""
        for target, inflow in self.inflows.items() if self.run.inputs and self.run.parent else ():
            own = (ref for ref in self.run.inputs if ref != target)
            had = {names.key(column) for ref in own for column in self._columns(ref)}
            unexplained = set(map(names.key, self._columns(target))) - inflow.explained - had
            siblings = history.only_reading(self.run.parent) if unexplained else []
            readers = (run for run in siblings if run.started <= self._at)
            for source in dict.fromkeys(ref for run in readers for ref in run.inputs):
                for column in read.get(source) or self._columns(source):
                    if source != target and names.key(column) in unexplained:
                        ends = (*source, column, *target, column)
                        yield Edge(*ends, Kind.UNKNOWN, job=self._job, at=self._at)

    def _source_ref(self, entity: Json) -> Ref | None:
        ref = entity_ref(entity, self._events[-1].job_asset)
        return ref and self._sources.in_full(ref)

    def _flows(self) -> Iterator[Row]:
        yield from self._consult_sql()
        yield from self._consult_code()
        for target, inflow in self.inflows.items():
            yield from self._column_edges(target, inflow)
            yield from self._namesakes(target, inflow)
            yield from self._table_edges(target, inflow)
            yield from self._added_in_place(target, inflow)

    def _change(self, ref: Ref) -> str:
        facet = self._outputs.get(ref, Dataset(ref, {})).facet("lifecycleStateChange")
        return text(facet.get("lifecycleStateChange")).upper()

    def _is_replaced(self, dataset: Dataset) -> bool:
        """Spark reports the overwrite of one partition just as that of the whole dataset."""
        if self._change(dataset.ref) != "OVERWRITE":
            return False
        return not may_have_partitions(dataset.ref) or bool(_REPLACES_A_TABLE.search(self._job))

    @property
    def _changes_a_part(self) -> bool:
        queries = (text(mapping(event.sql).get("query")) for event in self._events)
        return any(_A_PART.search(query) or _EMPTIES_NOTHING.match(query) for query in queries)

    def _lifecycle(self, dataset: Dataset) -> Iterator[Edge | Asset]:
        facet, change = dataset.facet("lifecycleStateChange"), self._change(dataset.ref)
        if change == "CREATE" and not dataset.is_part:
            yield Asset(*dataset.ref, at=self.run.started, rebuilt=True)
        is_whole = not (dataset.is_part or self._changes_a_part)
        if is_whole and change == "DROP":
            self.run.pending[dataset.ref, ChangeType.DROPPED] = None
        elif is_whole and (change == "TRUNCATE" or self._is_replaced(dataset)):
            self.run.pending[dataset.ref, ChangeType.OVERWRITTEN] = None
        if isinstance(dataset.facets.get("tags"), dict):
            self.run.pending[dataset.ref, ChangeType.RETAGGED] = None
        previous = dataset_ref(mapping(facet.get("previousIdentifier")))
        if change == "RENAME" and previous and previous != dataset.ref:
            yield from self._moved(previous, dataset.ref)

    def _moved(self, old: Ref, new: Ref) -> Iterator[Edge]:
        self.run.pending[old, ChangeType.DROPPED] = None
        yield from renamed(old, new, self._at, self._job)

    def _between_servers(self) -> Iterator[Break]:
        """A name has no host in it, so a copy to another server can look like no copy at all."""
        read = {(one.ref, one.server) for event in self._events for one in event.inputs}
        written = {(one.ref, one.server) for event in self._events for one in event.outputs}
        detail = f"the job {self._job} copies it to a table of the same name on another server"
        for ref, server in sorted(written - read):
            if server and any(other and one == ref for one, other in read):
                yield Break(*ref, "", Reason.OPAQUE_CODE, detail, self._at)

    @property
    def _failed(self) -> bool:
        return any(event.state in _FAILURES for event in self._events)

    def _changes(self, history: RecentRuns) -> Iterator[Change]:
        """Only success replaces what was known: a failed run may have written part, or nothing."""
        states = {event.state for event in self._events}
        done = "COMPLETE" in states or (states == {""} and not self._events[-1].run)
        self.run.ended |= done or self._failed
        if not self.run.ended and any(event.is_stream for event in self._events):
            yield from (Change(*ref, ChangeType.STREAMED, self._at) for ref in self._outputs)
        if self._failed or not done:
            return
        for ref, happening in self.run.pending:
            may_stay = happening != ChangeType.RETAGGED and history.has_namesake(ref)
            may_stay |= happening == ChangeType.OVERWRITTEN and self._is_refilled(ref, history)
            if not may_stay:
                yield Change(*ref, happening, self._time_of(ref, happening))

    def _is_refilled(self, ref: Ref, history: RecentRuns) -> bool:
        """From itself, as by a merge; or by another job that is still running, such as a stream."""
        if ref in self.run.inputs or any(hop.source == ref for hop in self.inflows[ref].hops):
            return True
        return any(run.job != self._job for run in history.writers(ref, but=self.run.parent))

    def _time_of(self, ref: Ref, happening: ChangeType) -> datetime:
        """An overwrite dates from the run's start, lest it supersede the run's own edges.

        A run that reads nothing may have dropped a table as soon as it said so.
        """
        if happening != ChangeType.DROPPED:
            return self.run.started
        if self.run.inputs or self._has_source:
            return self._at
        said = (e.at for e in self._events for one in e.outputs if one.ref == ref and one.facets)
        return min(said, default=self.run.started)

    def _consult_sql(self) -> Iterator[Row]:
        """Fill in what the facets left out or left vague, and add the tables that they omit."""
        facet = next((event.sql for event in reversed(self._events) if event.sql), None)
        if not facet:
            return
        from .query import JobSql

        earlier = (Dataset(ref, {}) for ref in self.run.inputs | self.run.outputs)
        datasets = _latest([*earlier, *self._inputs.values(), *self._outputs.values()])
        query = JobSql(facet, RunDatasets(datasets.values()), self._context)
        known = {*datasets, *(hop.source for one in self.inflows.values() for hop in one.hops)}
        unlisted = [ref for ref in (*query.read, *query.written) if ref not in known]
        edges, fault, reads_anything, remade, tags, moves, lasting = query.trace(self.inflows)
        yield from self._retagged(remade, tags)
        for move in moves:
            yield from self._moved(Ref(*move[:2]), Ref(*move[3:5]))
        yield from (row._replace(at=UNDATED) for row in lasting)
        read = query.possibly_read() if fault else query.read
        unlisted += [ref for ref in read if ref not in known]
        is_all = set(query.read).issuperset(self.run.inputs) and not fault
        if is_all and all(edge.source_column not in ("", STAR) for edge in edges):
            self._note_constants(query.written, query.keys(), edges)
        yield from self._take_traced(edges, unlisted, query.is_bare)

        targets = [*self.inflows, *(ref for ref in query.written if ref in unlisted)]
        traced = {Ref(*edge[:2]) for edge in edges}
        for source in read:
            if source not in traced:
                missed = (ref for ref in targets if source in unlisted or ref in unlisted)
                yield from (self._table_edge(source, ref) for ref in missed if ref != source)
        if not targets:
            detail = f"the SQL of the job {self._job} reads it, and the job reports no dataset"
            yield from (Break(*ref, "", self._unsaid_output, detail, self._at) for ref in unlisted)
        if fault and (unlisted or any(map(self._lacks_columns, self.inflows))):
            detail = f"the SQL of the job {self._job} could not be followed"
            for ref in dict.fromkeys([*self.run.inputs, *read, *targets]):
                yield Break(*ref, "", fault, detail, self._at)
        if reads_anything and (not self.inflows or any(map(self._lacks_columns, self.inflows))):
            detail = f"{self._job}: the job's SQL runs code that is not loaded"
            yield Break("", "", "", Reason.OPAQUE_CODE, detail, self._at)

    def _note_constants(self, written: list[Ref], named: set[str], edges: list[Edge]) -> None:
        """For SQL that is traced in full: a column that it names and no edge fills, as by now()."""
        filled = {(Ref(*edge[3:5]), names.key(edge.target_column)) for edge in edges}
        for target in self.inflows.keys() & written:
            keys = named.intersection(map(names.key, self._columns(target)))
            self.inflows[target].explained |= {key for key in keys if (target, key) not in filled}

    def _retagged(self, remade: Iterable[Ref], tags: Iterable[Tag]) -> Iterator[Row]:
        """Even a run that fails may have replaced its table. Only one that ends well sets a tag."""
        yield from (Asset(*ref, at=self.run.started, rebuilt=True) for ref in remade)
        is_done = not self._failed and any(event.state == "COMPLETE" for event in self._events)
        for tag in tags:
            if tag.removed or (is_done and not tag.container):
                yield tag._replace(at=self._at)

    def _consult_code(self) -> Iterator[Row]:
        """The tables that the job's source code names, and that it does not report as inputs."""
        code = next((one.source_code for one in reversed(self._events) if one.source_code), "")
        if not code:
            return
        from ...sql.replay.statements.opaque import foreign

        found = foreign(code, "", "")
        datasets = RunDatasets(Dataset(ref, {}) for ref in self.run.inputs | self.run.outputs)
        words = dict.fromkeys(_DOTTED.findall(code))
        known = [name for name in words if self._context.lookup(Ref("", name))]
        if _DUMPS.search(code) and not (known or self.run.inputs):
            detail = f"{self._job}: the job dumps a database, and reports no input"
            yield Break("", "", "", Reason.OPAQUE_CODE, detail, self._at)
        detail = f"the code of the job {self._job} names it, and the job does not report it"
        for name in dict.fromkeys([*found.sources, *known]):
            if not datasets.named(name):
                yield Break("", name, "", Reason.OPAQUE_CODE, detail, self._at)
                yield from (self._table_edge(Ref("", name), ref) for ref in self.run.outputs)

    def _take_traced(
        self, edges: list[Edge], unlisted: list[Ref], is_bare: Callable[[str], bool]
    ) -> Iterator[Edge]:
        """Give each output's column edges to its inflow, and yield the others."""
        traced: dict[Ref, list[ColumnInput]] = {target: [] for target in self.inflows}
        for edge in edges:
            source, target = Ref(*edge[:2]), Ref(*edge[3:5])
            if target in traced and edge.source_column not in ("", STAR):
                step = Transformation(edge.kind, edge.expression, edge.functions)
                traced[target].append(
                    ColumnInput(source, edge.source_column, edge.target_column, step)
                )
            elif target not in traced or self._lacks_columns(target):
                yield edge._replace(job=self._job, at=self._at)
                continue
            elif source not in unlisted and edge.kind != Kind.INDIRECT:
                yield self._rest_of_rows(edge)
            if source in unlisted and target in traced:
                yield edge._replace(job=self._job, at=self._at)
        for target, hops in traced.items():
            self.inflows[target].supplement(hops, is_bare)

    def _rest_of_rows(self, edge: Edge) -> Edge:
        """The SQL takes whole rows. Another input may list columns that the facet leaves out."""
        source, hops = Ref(*edge[:2]), self.inflows[Ref(*edge[3:5])].hops
        listed = (hop for hop in hops if hop.source == source and hop.step.kind != Kind.INDIRECT)
        excluded = {*edge.excluded.split(","), *(names.key(hop.source_column) for hop in listed)}
        known = ",".join(sorted(excluded))
        return edge._replace(
            source_column=STAR, excluded=known, latent=True, job=self._job, at=self._at
        )

    def _lacks_columns(self, target: Ref) -> bool:
        inflow = self.inflows[target]
        return inflow.damaged or not inflow.explained or inflow.omits_any(self._columns(target))

    def _columns(self, ref: Ref) -> list[str]:
        dataset = self._outputs.get(ref) or self._inputs.get(ref, Dataset(ref, {}))
        if listed := [field.name for field in fields(dataset)]:
            return listed
        known = self._context.lookup(ref)
        return [column.spelling for column in known.columns] if known else []

    def _meanings(self, table: Ref, column: str) -> list[str]:
        """`users.email` may be the table's `email`, or a field of a struct of the table's name."""
        holder, _, name = column.partition(".")
        if not name or not f".{names.key(table.asset)}".endswith(f".{names.key(holder)}"):
            return [column]
        known = set(map(names.key, self._columns(table)))
        return [column] if names.key(holder) in known else [name] if known else [name, column]

    def _column_edges(self, target: Ref, inflow: FieldInput) -> Iterator[Row]:
        for source, source_column, column, (kind, expression, functions, _) in inflow.hops:
            for name in self._meanings(source, source_column):
                ends = (*source, name, *target, column)
                yield Edge(*ends, kind, expression, self._job, functions, at=self._at)
        if inflow.aggregates:
            detail = f"{names.label(target.asset)} is grouped by it"
            for source, column in inflow.group_keys:
                yield Break(*source, column, Reason.SMALL_GROUP, detail, self._at)

    def _namesakes(self, target: Ref, inflow: FieldInput) -> Iterator[Edge]:
        """A column without inputs is a constant, or one whose origin the producer lost."""
        unfilled = set() if any(event.sql for event in self._events) else inflow.unfilled()
        for source in (ref for ref in self.run.inputs if unfilled and ref != target):
            listed = self._columns(source)  # without them, another input must confirm the guess
            for column in listed or sorted(unfilled):
                if names.key(column) in unfilled:
                    ends = (*source, column, *target, column)
                    yield Edge(*ends, Kind.UNKNOWN, job=self._job, at=self._at, latent=not listed)

    def _table_edges(self, target: Ref, inflow: FieldInput) -> Iterator[Edge]:
        """Pairs that this batch of events says nothing of were written with an earlier one."""
        listed = self.run.inputs if target in self._outputs else self._inputs
        traced = dict.fromkeys(hop.source for hop in inflow.hops)
        if inflow.tables and not self._takes_all_inputs(target):
            listed = {ref: None for ref in listed if ref not in self._placed}
        partial = bool(inflow.hops) and self._lacks_columns(target)
        for source in dict.fromkeys([*inflow.tables, *listed, *traced]):
            if source != target and (partial or source not in traced):
                yield self._table_edge(source, target, incomplete=partial)
            elif source != target and not self._columns(target):
                yield self._table_edge(source, target)._replace(latent=True)

    def _added_in_place(self, target: Ref, inflow: FieldInput) -> Iterator[Break]:
        """No edge can lead from a table to itself, so a new column of unsaid origin is a break."""
        if target in self._inputs and (before := fields(self._inputs[target])):
            explained = {names.key(name) for name in (*(f.name for f in before), *inflow.explained)}
            for column in self._columns(target):
                if names.key(column) not in explained:
                    detail = f"the job {self._job} adds {column} to it, and does not say from what"
                    yield Break(*target, "", Reason.OPAQUE_CODE, detail, self._at)

    def _takes_all_inputs(self, target: Ref) -> bool:
        """It is the job itself, or is made from a job whose own inputs no facet lists."""
        job = self._events[-1].job_asset
        return target == job or (job in self.inflows[target].tables and job not in self.inflows)

    @cached_property
    def _placed(self) -> set[Ref]:
        """The inputs that the facets join to some output. Any other may have reached them all."""
        inflows = self.inflows.values()
        return {ref for one in inflows for ref in (*one.tables, *(hop.source for hop in one.hops))}

    def _table_edge(self, source: Ref, target: Ref, *, incomplete: bool = True) -> Edge:
        return Edge(*source, "", *target, "", job=self._job, incomplete=incomplete, at=self._at)


def _loose_ends(runs: list[JobRun]) -> list[Ref]:
    """What the runs read without writing, and the files that they wrote and none of them read."""
    read = {ref for run in runs for ref in run.inputs}
    staged = [ref for run in runs for ref in run.outputs if is_file(ref) and ref not in read]
    return staged + [ref for run in runs if not run.outputs for ref in run.inputs]


def _latest(datasets: Iterable[Dataset]) -> dict[Ref, Dataset]:
    """Each dataset once, with the last version of each of its facets."""
    found: dict[Ref, Dataset] = {}
    for ref, facets, is_part, _ in datasets:
        earlier = found.get(ref, Dataset(ref, {}))
        found[ref] = Dataset(ref, earlier.facets | facets, earlier.is_part or is_part)
    return found
