"""All that one batch says by itself: its datasets, their edges and their changes."""

from collections.abc import Iterator

from dyetrace.model.facts import UNDATED, Change, ChangeType, Edge, Row, fingerprint

from ..facets import describe
from ..history import RecentRuns
from .batch import Batch
from .flows import between_servers, flows
from .lifecycle import changes, lifecycle

_ON_A_NAMESAKE = "the tag may be on a table of this name on another server"


def facts_in(batch: Batch, history: RecentRuns) -> Iterator[Row]:
    for dataset in batch.inputs.values():
        yield from describe(dataset, batch.at)
    for one in (one for event in batch.events for one in event.outputs if one.server):
        history.note_server(one.ref, one.server)
        yield Change(*one.ref, ChangeType.REPORTED_ON, UNDATED, server=fingerprint(one.server))
    for dataset in batch.outputs.values():
        doubt = _ON_A_NAMESAKE if history.has_namesake(dataset.ref) else ""
        doubt = "the run that sets the tag failed" if batch.failed else doubt
        yield from describe(dataset, batch.at, doubt)
        yield from lifecycle(batch, dataset)
    # An input that is overwritten while the run goes on may have been read before that.
    since = min(batch.events[0].at, batch.run.started)
    for row in flows(batch):
        batch.has_source |= isinstance(row, Edge)
        yield row._replace(first_at=since) if isinstance(row, Edge) else row
    yield from between_servers(batch)
    yield from changes(batch, history)
