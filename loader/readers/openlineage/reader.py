"""Sorts a batch of events into runs, and reports on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from dyetrace.model.errors import InputError
from dyetrace.model.facts import Break, Edge
from dyetrace.model.kinds import Reason

from ...context import Context
from ...files.lenient import Json, mapping
from ...files.sources import Document
from ...wording import count, warn
from . import runs
from .events import Event, events_in, parse, problem, stated_on_inputs
from .history import RecentRuns


def read(document: Document, context: Context) -> None:
    place = document.place
    valid = _valid(events_in(document), place, context)
    history = RecentRuns(context)
    batches = []
    siblings: dict[str, list[Edge]] = defaultdict(list)
    implied = [one for event in valid for one in stated_on_inputs(event)]
    for events in context.track(_by_run([*valid, *implied]), "Reading runs"):
        run = history.recall(events[0].run, events[0].at)
        batch = runs.Batch(events, run, context)
        context.facts.add(*(rows := list(runs.facts_in(batch, history))))
        siblings[run.parent] += (row for row in rows if isinstance(row, Edge))
        history.keep(events[0].run, run)
        batches.append(batch)
    context.facts.add(*runs.between_tasks(batches, history))
    for edges in siblings.values():
        context.facts.add(*_unexplained(edges))

    datasets = {ref for batch in batches for ref in batch.run.inputs | batch.run.outputs}
    damaged = {
        ref.asset for batch in batches for ref, inflow in batch.inflows.items() if inflow.damaged
    }
    cause = "is partly malformed, so all of its inputs are taken to reach it"
    warn(context, [f"{place}: the column lineage of {name} {cause}" for name in sorted(damaged)])
    if forgotten := history.trim():
        context.warnings.append(
            f"{place}: {count(forgotten, 'unfinished run')} forgotten for lack of room; "
            "their later events will be read on their own"
        )
    context.understood.append(
        f"{place}: OpenLineage, {count(len(valid), 'event')}, {count(len(datasets), 'dataset')}"
    )


def _unexplained(edges: list[Edge]) -> Iterator[Edge]:
    """A job's column lineage can explain its parent's edge, but not that of a job beside it."""
    traced: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for edge in (one for one in edges if one.source_column):
        traced[*edge[:2], *edge[3:5]].add(edge.job)
    for edge in (one for one in edges if not one.source_column and not one.incomplete):
        if (jobs := traced.get((*edge[:2], *edge[3:5]))) and edge.job not in jobs:
            yield edge._replace(incomplete=True)


def _valid(events: Iterable[object], place: str, context: Context) -> list[Event]:
    valid, problems = [], []
    for number, event in enumerate(events, 1):
        if cause := problem(event):
            problems.append(f"{place}, event {number}: {cause}")
            context.facts.add(*_salvaged(mapping(event), cause))
        else:
            valid.append(parse(mapping(event)))
    if problems and not valid:
        raise InputError(problems[0])
    warn(context, [f"{line}; skipped" for line in problems])
    return valid


def _salvaged(skipped: Json, cause: str) -> list[Edge | Break]:
    """An event that is skipped still says that data moved."""
    from ...sql.safety_net import links

    event, detail = parse(skipped), f"an OpenLineage event was skipped: {cause}"
    read, written = ([one.ref for one in side] for side in (event.inputs, event.outputs))
    rows = links(read, written, Reason.UNPARSED, detail)
    listed = skipped.get("inputs") or []
    if not isinstance(listed, list) or len(listed) > len(read):  # any table may be the nameless one
        rows.append(Break("", "", "", Reason.UNPARSED, detail))
    return rows


def _by_run(events: list[Event]) -> list[list[Event]]:
    """An event without a run stands alone."""
    found: dict[str | int, list[Event]] = defaultdict(list)
    for index, event in enumerate(sorted(events, key=lambda event: event.at)):
        found[event.run or index].append(event)
    return list(found.values())
