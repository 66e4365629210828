"""The events of one run that came together, merged."""

from collections.abc import Iterable
from functools import cached_property

from dyetrace.model.facts import Edge, Ref
from dyetrace.model.kinds import Reason

from ....context import Context
from ....files.lenient import Json, text
from ..columns import FieldInput
from ..datasets import RunDatasets
from ..events import Dataset, Event, entity_ref
from ..facets import fields, load_times
from ..history import JobRun

_FAILURES = frozenset({"ABORT", "FAIL"})


class Batch:
    """Takes the events oldest first, and brings `run` up to date."""

    def __init__(self, events: list[Event], run: JobRun, context: Context) -> None:
        self.events = events
        self.run = run
        self.context = context
        self.at = max(events[-1].at, run.started)
        self.job = events[-1].job
        self.inputs = latest(dataset for event in events for dataset in event.inputs)
        self.outputs = latest(dataset for event in events for dataset in event.outputs)
        run.inputs |= dict.fromkeys(self.inputs)
        run.outputs |= dict.fromkeys(self.outputs)
        run.job = self.job
        run.parent = next((event.parent for event in events if event.parent), run.parent)
        self._sources = RunDatasets(self.inputs.get(ref, Dataset(ref, {})) for ref in run.inputs)
        self.has_source = False
        self.inflows = {ref: FieldInput(self._source_ref) for ref in run.outputs}
        for event in events:
            for dataset in event.outputs:
                self.inflows[dataset.ref].read(dataset)
        for ref, dataset in self.outputs.items():
            if self.inflows[ref].explained:
                self.inflows[ref].explained.update(load_times(dataset))

    @property
    def failed(self) -> bool:
        return any(event.state in _FAILURES for event in self.events)

    @property
    def has_sql(self) -> bool:
        return any(event.sql for event in self.events)

    @cached_property
    def placed(self) -> set[Ref]:
        """The inputs that the facets join to some output. Any other may have reached them all."""
        inflows = self.inflows.values()
        return {ref for one in inflows for ref in (*one.tables, *(hop.source for hop in one.hops))}

    @property
    def unsaid_output(self) -> Reason:
        """The break for a run that reports no output. A transfer surely has one."""
        return Reason.OPAQUE_CODE if self.events[-1].is_transfer else Reason.NO_COLUMN_LINEAGE

    def change(self, ref: Ref) -> str:
        facet = self.outputs.get(ref, Dataset(ref, {})).facet("lifecycleStateChange")
        return text(facet.get("lifecycleStateChange")).upper()

    def lacks_columns(self, target: Ref) -> bool:
        inflow = self.inflows[target]
        if inflow.damaged or not inflow.explained or inflow.omitted(self.columns(target)):
            return True
        sources = {hop.source for hop in inflow.hops} if self.run.inputs else ()
        return any(map(self._is_intermediate, sources))

    def _is_intermediate(self, source: Ref) -> bool:
        """A bare name that is no dataset of the run, as that of a temporary view is."""
        is_listed = source in self.run.inputs or source in self.run.outputs
        return source.asset.isidentifier() and not is_listed and not self.context.lookup(source)

    def columns(self, ref: Ref) -> list[str]:
        dataset = self.outputs.get(ref) or self.inputs.get(ref, Dataset(ref, {}))
        if listed := [field.name for field in fields(dataset)]:
            return listed
        known = self.context.lookup(ref)
        return [column.spelling for column in known.columns] if known else []

    def table_edge(self, source: Ref, target: Ref, *, incomplete: bool = True) -> Edge:
        return Edge(*source, "", *target, "", job=self.job, incomplete=incomplete, at=self.at)

    def _source_ref(self, entity: Json) -> Ref | None:
        ref = entity_ref(entity, self.events[-1].job_asset)
        return ref and self._sources.in_full(ref)


def latest(datasets: Iterable[Dataset]) -> dict[Ref, Dataset]:
    """Each dataset once, with the last version of each of its facets."""
    found: dict[Ref, Dataset] = {}
    for ref, facets, is_part, _ in datasets:
        earlier = found.get(ref, Dataset(ref, {}))
        found[ref] = Dataset(ref, earlier.facets | facets, earlier.is_part or is_part)
    return found
