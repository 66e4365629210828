"""Data that one task reads and hands to another, with no dataset between them."""

from collections.abc import Iterator, Mapping

from dyetrace.model import names
from dyetrace.model.facts import Break, Edge, Ref, Row
from dyetrace.model.kinds import Kind, Reason

from ..history import JobRun, RecentRuns
from ..naming import is_file
from .batch import Batch

_WRITES_NO_ROWS = frozenset({"ALTER", "DROP", "RENAME", "TRUNCATE"})


def between_tasks(batches: list[Batch], history: RecentRuns) -> Iterator[Row]:
    without_outputs = (batch for batch in batches if not batch.run.outputs)
    only_read = {ref: batch.columns(ref) for batch in without_outputs for ref in batch.inputs}
    for batch in batches:
        yield from _unreported(batch, history)
        yield from _handed_over(batch, history, only_read)


def _unreported(batch: Batch, history: RecentRuns) -> Iterator[Row]:
    """For a run that ended with no outputs, or with no inputs: where its data went or was."""
    run, last = batch.run, batch.events[-1]
    if not run.ended or batch.has_source or last.is_test:
        return
    if last.is_transfer and not (run.inputs or batch.has_sql):
        detail = f"{batch.job}: the job is a transfer, and reports no input"
        yield Break("", "", "", Reason.OPAQUE_CODE, detail, batch.at)
    if not run.outputs:
        detail = f"the job {batch.job} reads it, and reports no output"
        for ref in run.inputs:
            yield Break(*ref, "", batch.unsaid_output, detail, batch.at)
    elif not run.inputs:
        is_spark = last.integration == "SPARK"
        filled = [ref for ref in run.outputs if batch.change(ref) not in _WRITES_NO_ROWS]
        earlier = [other for other in history.family(run) if other.started <= batch.at]
        sources = dict.fromkeys(_loose_ends(earlier))
        if is_spark:  # its driver can hold any rows, and sends no event for `collect()`
            sources |= {ref: None for other in earlier for ref in other.inputs}
        detail = f"the job {batch.job} writes it, and reports no input"
        for target in filled:
            yield from (batch.table_edge(ref, target) for ref in sources if ref != target)
            if is_spark:
                yield Break(*target, "", Reason.NO_COLUMN_LINEAGE, detail, batch.at)


def _handed_over(
    batch: Batch, history: RecentRuns, read: Mapping[Ref, list[str]]
) -> Iterator[Edge]:
    """A column that no input accounts for may be its namesake in what a sibling only read."""
    for target, inflow in batch.inflows.items() if batch.run.inputs and batch.run.parent else ():
        own = (ref for ref in batch.run.inputs if ref != target)
        had = {names.key(column) for ref in own for column in batch.columns(ref)}
        unexplained = set(map(names.key, batch.columns(target))) - inflow.explained - had
        siblings = history.only_reading(batch.run.parent) if unexplained else []
        readers = (run for run in siblings if run.started <= batch.at)
        for source in dict.fromkeys(ref for run in readers for ref in run.inputs):
            for column in read.get(source) or batch.columns(source):
                if source != target and names.key(column) in unexplained:
                    ends = (*source, column, *target, column)
                    yield Edge(*ends, Kind.UNKNOWN, job=batch.job, at=batch.at)


def _loose_ends(runs: list[JobRun]) -> list[Ref]:
    """What the runs read without writing, and the files that they wrote and none of them read."""
    read = {ref for run in runs for ref in run.inputs}
    staged = [ref for run in runs for ref in run.outputs if is_file(ref) and ref not in read]
    return staged + [ref for run in runs if not run.outputs for ref in run.inputs]
