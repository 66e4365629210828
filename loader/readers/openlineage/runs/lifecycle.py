"""What a run did to its outputs as wholes: made, emptied, renamed or dropped them."""

import re
from collections.abc import Iterator
from datetime import datetime

from dyetrace.model.facts import Asset, Change, ChangeType, Edge, Ref

from ....files.lenient import mapping, text
from ....former_names import renamed
from ..events import Dataset
from ..history import RecentRuns
from ..naming import dataset_ref, may_have_partitions
from .batch import Batch

_REPLACES_A_TABLE = re.compile(r"replace_table|create_\w*table_as_select")
"""In the name of a Spark job, which is that of its command."""
_A_PART = re.compile(
    r"(?i)\bpartitions?\b(?!\s+by\b)|\b(?:replace|delete\s[^;]{0,500}?)\s+where\b"
    r"|\bmerge\s+into\b|\bdrop\s+columns?\b|\brollback\b"
)
_EMPTIES_NOTHING = re.compile(
    r"(?is)(?=.*\b(?:insert|update|alter)\s)"
    r"(?!.*\b(?:overwrite|truncate|delete|replace|drop|create|swap|rename)\b)"
)


def lifecycle(batch: Batch, dataset: Dataset) -> Iterator[Edge | Asset | Change]:
    facet, change = dataset.facet("lifecycleStateChange"), batch.change(dataset.ref)
    if change == "CREATE" and not dataset.is_part:
        yield Asset(*dataset.ref, at=batch.run.started, rebuilt=True)
    may_define_it = batch.has_sql or change or dataset.facet("datasetType")
    if batch.events[-1].run and batch.run.inputs and not may_define_it:
        yield Change(*dataset.ref, ChangeType.WRITTEN, batch.at)
    is_whole = not (dataset.is_part or _changes_a_part(batch))
    leaves_files = text(dataset.facet("datasetType").get("subType")).upper() == "EXTERNAL"
    if is_whole and change == "DROP" and not leaves_files:
        batch.run.pending[dataset.ref, ChangeType.DROPPED] = None
    elif is_whole and (change == "TRUNCATE" or _is_replaced(batch, dataset)):
        batch.run.pending[dataset.ref, ChangeType.OVERWRITTEN] = None
    if isinstance(dataset.facets.get("tags"), dict):
        batch.run.pending[dataset.ref, ChangeType.RETAGGED] = None
    previous = dataset_ref(mapping(facet.get("previousIdentifier")))
    if change == "RENAME" and previous and previous != dataset.ref:
        yield from moved(batch, previous, dataset.ref)


def changes(batch: Batch, history: RecentRuns) -> Iterator[Change]:
    """Only success replaces what was known: a failed run may have written part, or nothing."""
    states = {event.state for event in batch.events}
    done = "COMPLETE" in states or (states == {""} and not batch.events[-1].run)
    batch.run.ended |= done or batch.failed
    if not batch.run.ended and any(event.is_stream for event in batch.events):
        yield from (Change(*ref, ChangeType.STREAMED, batch.at) for ref in batch.outputs)
    if batch.failed or not done:
        return
    for ref, happening in batch.run.pending:
        may_stay = happening != ChangeType.RETAGGED and history.has_namesake(ref)
        may_stay |= happening == ChangeType.OVERWRITTEN and _is_refilled(batch, ref, history)
        if not may_stay:
            yield Change(*ref, happening, _time_of(batch, ref, happening))


def moved(batch: Batch, old: Ref, new: Ref) -> Iterator[Edge]:
    batch.run.pending[old, ChangeType.DROPPED] = None
    yield from renamed(old, new, batch.at, batch.job)


def _is_replaced(batch: Batch, dataset: Dataset) -> bool:
    """Spark reports the overwrite of one partition just as that of the whole dataset."""
    if batch.change(dataset.ref) != "OVERWRITE":
        return False
    return not may_have_partitions(dataset.ref) or bool(_REPLACES_A_TABLE.search(batch.job))


def _changes_a_part(batch: Batch) -> bool:
    queries = (text(mapping(event.sql).get("query")) for event in batch.events)
    return any(_A_PART.search(query) or _EMPTIES_NOTHING.match(query) for query in queries)


def _is_refilled(batch: Batch, ref: Ref, history: RecentRuns) -> bool:
    """From itself, as by a merge; or by another job that is still running, such as a stream."""
    if ref in batch.run.inputs or any(hop.source == ref for hop in batch.inflows[ref].hops):
        return True
    return any(run.job != batch.job for run in history.writers(ref, but=batch.run.parent))


def _time_of(batch: Batch, ref: Ref, happening: ChangeType) -> datetime:
    """An overwrite dates from the run's start, lest it supersede the run's own edges.

    A run that reads nothing may have dropped a table as soon as it said so.
    """
    if happening != ChangeType.DROPPED:
        return batch.run.started
    if batch.run.inputs or batch.has_source:
        return batch.at
    said = (e.at for e in batch.events for one in e.outputs if one.ref == ref and one.facets)
    return min(said, default=batch.run.started)
