"""What a job's SQL and source code add to the lineage that it reports."""

import re
from collections.abc import Callable, Iterable, Iterator

from dyetrace.model import names
from dyetrace.model.facts import STAR, UNDATED, Asset, Break, Edge, Ref, Row, Tag
from dyetrace.model.kinds import Kind, Reason

from ....files.programs import ProgramFile
from ..columns import ColumnInput, Transformation
from ..datasets import RunDatasets
from ..events import Dataset
from .batch import Batch, latest
from .lifecycle import moved

_DOTTED = re.compile(r"\b\w+(?:\.\w+)+")
_ENDS_AN_ADDRESS = re.compile(r"/(\w+)/(\w+)(?![\w/.])")
_COPIES = re.compile(
    r"""(?x) \b (?: pg_dump(?:all)? | mysqldump | mongodump | expdp | sqoop | bcp | distcp | azcopy
      | (?:bq|gsutil|s3|storage|rclone|dfs|fs) \s+ (?:-\S+\s+)* -?
        (?:cp|copy|mv|r?sync|load|extract) ) \b"""
)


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
    if fault and (unlisted or any(map(batch.lacks_columns, batch.inflows))):
        detail = f"the SQL of the job {batch.job} could not be followed"
        for ref in dict.fromkeys([*batch.run.inputs, *read, *targets]):
            yield Break(*ref, "", fault, detail, batch.at)
    if reads_anything and (not batch.inflows or any(map(batch.lacks_columns, batch.inflows))):
        detail = f"{batch.job}: the job's SQL runs code that is not loaded"
        yield Break("", "", "", Reason.OPAQUE_CODE, detail, batch.at)


def from_source_code(batch: Batch) -> Iterator[Row]:
    """The tables that the job's source code names, and what it does with them unreported."""
    code = next((one.source_code for one in reversed(batch.events) if one.source_code), "")
    if not code:
        return
    from ....sql.replay.statements.opaque import foreign

    found = foreign(code, "", "")
    datasets = RunDatasets(Dataset(ref, {}) for ref in batch.run.inputs | batch.run.outputs)
    words = dict.fromkeys([*_DOTTED.findall(code), *map(".".join, _ENDS_AN_ADDRESS.findall(code))])
    known = [name for name in words if batch.context.lookup(Ref("", name))]
    if _COPIES.search(code) and not (known or batch.run.inputs):
        detail = f"{batch.job}: the job's command copies data, and it reports no input"
        yield Break("", "", "", Reason.OPAQUE_CODE, detail, batch.at)
    detail = f"the code of the job {batch.job} names it, and the job does not report it"
    for name in dict.fromkeys([*found.sources, *known]):
        if not datasets.named(name):
            yield Break("", name, "", Reason.OPAQUE_CODE, detail, batch.at)
            yield from (batch.table_edge(Ref("", name), ref) for ref in batch.run.outputs)
    unsure = (name for name in words if name not in known and not datasets.named(name))
    batch.context.leftovers += (
        Break("", name, "", Reason.OPAQUE_CODE, detail, batch.at) for name in unsure
    )
    program = ProgramFile(batch.job, code)
    writes_more = program.writes_made > len(batch.run.outputs)
    writes_more |= not all(map(datasets.named, found.targets))
    writes_more |= bool(_COPIES.search(code)) and not any(map(batch.lacks_columns, batch.inflows))
    named = RunDatasets(Dataset(ref, {}) for ref in batch.run.inputs).named
    for source in filter(None, dict.fromkeys(map(named, [*found.sources, *words]))):
        yield from _unreported(batch, source, program, writes_more=writes_more)


def _unreported(
    batch: Batch, source: Ref, code: ProgramFile, *, writes_more: bool
) -> Iterator[Break]:
    """For an input that the code names: what it takes, and may send to an unreported place."""
    selected = None if _COPIES.search(code.text) else code.column_names
    taken = [one for one in batch.columns(source) if selected is None or one.lower() in selected]
    if writes_more:
        detail = f"the code of the job {batch.job} reads it, and writes more than the job reports"
        taken = taken if selected is not None and batch.columns(source) else [""]
    elif any(map(batch.lacks_columns, batch.inflows)):
        return
    else:
        detail = f"the code of the job {batch.job} selects it, and no lineage says where it goes"
        hops = (hop for inflow in batch.inflows.values() for hop in inflow.hops)
        placed = {names.key(hop.source_column) for hop in hops if hop.source == source}
        taken = [
            one for one in taken if selected and batch.inflows and names.key(one) not in placed
        ]
    yield from (Break(*source, one, Reason.OPAQUE_CODE, detail, batch.at) for one in taken)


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
