"""What a job's SQL adds to the lineage that it reports."""

from collections.abc import Callable, Iterable, Iterator

from dyetrace.model import names
from dyetrace.model.facts import STAR, UNDATED, Asset, Break, Edge, Ref, Row, Tag
from dyetrace.model.kinds import Kind, Reason

from ..columns import ColumnInput, Transformation
from ..datasets import RunDatasets
from ..events import Dataset
from .batch import Batch, latest
from .lifecycle import moved


def from_sql(batch: Batch) -> Iterator[Row]:
    """Fill in what the facets left out or left vague, and add the tables that they omit."""
    facet = next((event.sql for event in reversed(batch.events) if event.sql), None)
    if not facet:
        return
    from ..query import JobSql

    earlier = (Dataset(ref, {}) for ref in batch.run.inputs | batch.run.outputs)
    datasets = latest([*earlier, *batch.inputs.values(), *batch.outputs.values()])
    query = JobSql(facet, RunDatasets(datasets.values()), batch.context)
    known = {*datasets, *(hop.source for one in batch.inflows.values() for hop in one.hops)}
    unlisted = [ref for ref in (*query.read, *query.written) if ref not in known]
    edges, fault, reads_anything, remade, tags, moves, lasting = query.trace(batch.inflows)
    yield from _retagged(batch, remade, tags)
    for move in moves:
        yield from moved(batch, Ref(*move[:2]), Ref(*move[3:5]))
    yield from (row._replace(at=UNDATED) for row in lasting)
    read = query.possibly_read() if fault else query.read
    unlisted += [ref for ref in read if ref not in known]
    is_all = set(query.read).issuperset(batch.run.inputs) and not fault
    if is_all and all(edge.source_column not in ("", STAR) for edge in edges):
        _note_constants(batch, query.written, query.keys(), edges)
    yield from _take_traced(batch, edges, unlisted, query.is_bare)

    targets = [*batch.inflows, *(ref for ref in query.written if ref in unlisted)]
    traced = {Ref(*edge[:2]) for edge in edges}
    for source in read:
        if source not in traced:
            missed = (ref for ref in targets if source in unlisted or ref in unlisted)
            yield from (batch.table_edge(source, ref) for ref in missed if ref != source)
    if not targets:
        detail = f"the SQL of the job {batch.job} reads it, and the job reports no dataset"
        yield from (Break(*ref, "", batch.unsaid_output, detail, batch.at) for ref in unlisted)
    # Whole column lineage vouches for one statement, but says nothing of a second or of a call.
    is_all_it_does = not query.has_several and not query.may_act
    is_covered = is_all_it_does and not any(map(batch.lacks_columns, batch.inflows))
    if fault and (unlisted or not is_covered):
        detail = f"the SQL of the job {batch.job} could not be followed"
        for ref in dict.fromkeys([*batch.run.inputs, *read, *targets]):
            yield Break(*ref, "", fault, detail, batch.at)
    if reads_anything and not (batch.inflows and is_covered):
        detail = f"{batch.job}: the job's SQL runs code that the event does not show"
        yield Break("", "", "", Reason.OPAQUE_CODE, detail, batch.at)


def _note_constants(batch: Batch, written: list[Ref], named: set[str], edges: list[Edge]) -> None:
    """For SQL that is traced in full: a column that it names and no edge fills, as by now()."""
    filled = {(Ref(*edge[3:5]), names.key(edge.target_column)) for edge in edges}
    for target in batch.inflows.keys() & written:
        keys = named.intersection(map(names.key, batch.columns(target)))
        batch.inflows[target].explained |= {key for key in keys if (target, key) not in filled}


def _retagged(batch: Batch, remade: Iterable[Ref], tags: Iterable[Tag]) -> Iterator[Row]:
    """Even a run that fails may have replaced its table. Only one that ends well sets a tag."""
    yield from (Asset(*ref, at=batch.run.started, rebuilt=True) for ref in remade)
    is_done = not batch.failed and any(event.state == "COMPLETE" for event in batch.events)
    for tag in tags:
        if tag.removed or (is_done and not tag.container):
            yield tag._replace(at=batch.at)


def _take_traced(
    batch: Batch, edges: list[Edge], unlisted: list[Ref], is_bare: Callable[[str], bool]
) -> Iterator[Edge]:
    """Give each output's column edges to its inflow, and yield the others."""
    traced: dict[Ref, list[ColumnInput]] = {target: [] for target in batch.inflows}
    for edge in edges:
        source, target = Ref(*edge[:2]), Ref(*edge[3:5])
        if target in traced and edge.source_column not in ("", STAR):
            step = Transformation(edge.kind, edge.expression, edge.functions)
            traced[target].append(ColumnInput(source, edge.source_column, edge.target_column, step))
        elif target not in traced or batch.lacks_columns(target):
            yield edge._replace(job=batch.job, at=batch.at)
            continue
        elif source not in unlisted and edge.kind != Kind.INDIRECT:
            yield _rest_of_rows(batch, edge)
        if source in unlisted and target in traced:
            yield edge._replace(job=batch.job, at=batch.at)
    for target, hops in traced.items():
        for source, column, into, step in batch.inflows[target].supplement(hops, is_bare):
            guess = Edge(*source, column, *target, into, step.kind, step.expression, latent=True)
            yield guess._replace(job=batch.job, functions=step.functions, at=batch.at)


def _rest_of_rows(batch: Batch, edge: Edge) -> Edge:
    """The SQL takes whole rows. Another input may list columns that the facet leaves out."""
    source, hops = Ref(*edge[:2]), batch.inflows[Ref(*edge[3:5])].hops
    listed = (hop for hop in hops if hop.source == source and hop.step.kind != Kind.INDIRECT)
    excluded = {*edge.excluded.split(","), *(names.key(hop.source_column) for hop in listed)}
    known = ",".join(sorted(excluded))
    return edge._replace(
        source_column=STAR, excluded=known, latent=True, job=batch.job, at=batch.at
    )
