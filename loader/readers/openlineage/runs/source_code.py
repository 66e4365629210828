"""What a job's source code or command shows, and its event does not report."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from dyetrace.model import names
from dyetrace.model.facts import STAR, Break, Edge, Ref, Row
from dyetrace.model.kinds import Kind, Reason

from ....context import IfKnown
from ....files.programs import ProgramFile
from ..datasets import RunDatasets
from ..events import Dataset
from .batch import Batch
from .data_frames import computed_columns

_DOTTED = re.compile(r"\b\w+(?:\.\w+)+")
_ENDS_AN_ADDRESS = re.compile(r"/(\w+)/(\w+)(?![\w/.])")
_COPIES = re.compile(
    r"""(?x) \b (?: pg_dump(?:all)? | mysqldump | mongodump | expdp | sqoop | bcp | distcp | azcopy
      | (?:bq|gsutil|s3|storage|rclone|dfs|fs) \s+ (?:-\S+\s+)* -?
        (?:cp|copy|mv|r?sync|load|extract) ) \b"""
)
_ASSIGNS = re.compile(r"""(?i)["']\]\s*=[^=]|\b(?:assign|alias|rename|with_?columns?)\w*\(""")
_A_WRITE = re.compile(r"""(?is)("{3}|'{3}|["'])\s*((?:insert|merge|create)\s.*?)\1""")
_SQL = re.compile(r"""(?is)("{3}|'{3}|["'])\s*((?:insert|merge|create|update|select)\s.*?)\1""")


def from_source_code(batch: Batch) -> Iterator[Row]:
    code = next((one.source_code for one in reversed(batch.events) if one.source_code), "")
    if not code:
        return
    from ....sql.replay.statements.opaque import foreign

    found, program = foreign(code, "", ""), ProgramFile(batch.job, code)
    earlier = (Dataset(ref, {}) for ref in batch.run.inputs | batch.run.outputs)
    datasets = RunDatasets([*earlier, *batch.inputs.values(), *batch.outputs.values()])
    words = sorted({*_DOTTED.findall(code), *map(".".join, _ENDS_AN_ADDRESS.findall(code))})
    yield from _unlisted_tables(batch, code, found.sources, words, datasets)
    vague = list(filter(batch.lacks_columns, batch.inflows))
    writes_more = program.writes_made > len(batch.run.outputs)
    writes_more |= not all(map(datasets.named, found.targets))
    writes_more |= bool(_COPIES.search(code)) and not vague  # a dump has no column lineage
    named = set(map(datasets.named, [*found.sources, *words]))
    for source in (ref for ref in batch.run.inputs if ref in named):
        if writes_more:
            yield from _taken_elsewhere(batch, source, program)
        elif batch.inflows and not vague:
            yield from _unplaced(batch, source, program)
    yield from _traced(batch, code, vague, datasets) if vague else ()
    for target in vague:
        yield from _computed(batch, _A_WRITE.sub("", code), target)
    for target in (ref for ref in batch.inflows if ref not in vague):
        yield from _unreported(batch, code, target, datasets)


def _unlisted_tables(
    batch: Batch, code: str, queried: Sequence[str], words: Sequence[str], datasets: RunDatasets
) -> Iterator[Break | Edge]:
    """A dotted word counts if it is a known table's name, now or when the load ends."""
    known = [name for name in words if batch.context.lookup(Ref("", name))]
    if _COPIES.search(code) and not (known or batch.run.inputs):
        detail = f"{batch.job}: the job's command copies data, and it reports no input"
        yield Break("", "", "", Reason.OPAQUE_CODE, detail, batch.at)
    detail = f"the code of the job {batch.job} names it, and the job does not report it"
    for name in (one for one in dict.fromkeys([*queried, *words]) if not datasets.named(one)):
        spot = Break("", name, "", Reason.OPAQUE_CODE, detail, batch.at)
        if name in queried or name in known:
            yield spot
            yield from (batch.table_edge(Ref("", name), ref) for ref in batch.run.outputs)
        else:
            batch.context.leftovers.append(IfKnown(name, spot))


def _taken_elsewhere(batch: Batch, source: Ref, code: ProgramFile) -> Iterator[Break]:
    """All that the code takes from an input, where it writes more than the job reports."""
    selected = None if _COPIES.search(code.text) else code.column_names
    columns = batch.columns(source)
    taken = [one for one in columns if one.lower() in selected] if columns and selected else [""]
    detail = f"the code of the job {batch.job} reads it, and writes more than the job reports"
    return (Break(*source, one, Reason.OPAQUE_CODE, detail, batch.at) for one in taken)


def _unplaced(batch: Batch, source: Ref, code: ProgramFile) -> Iterator[Break]:
    """The columns that the code selects by name, and that whole column lineage leaves out."""
    hops = (hop for inflow in batch.inflows.values() for hop in inflow.hops)
    placed = {names.key(hop.source_column) for hop in hops if hop.source == source}
    left = (code.column_names or frozenset()) - placed
    detail = f"the code of the job {batch.job} selects it, and no lineage says where it goes"
    columns = (one for one in batch.columns(source) if names.key(one) in left)
    return (Break(*source, one, Reason.OPAQUE_CODE, detail, batch.at) for one in columns)


def _traced(batch: Batch, code: str, targets: list[Ref], datasets: RunDatasets) -> Iterator[Edge]:
    """The column edges of the statements in its strings. The rest of the code may add others."""
    from ..query import JobSql

    for _, sql in _A_WRITE.findall(code):
        for edge in JobSql({"query": sql}, datasets, batch.context).trace(targets).edges:
            if (target := Ref(*edge[3:5])) in targets and edge.source_column not in ("", STAR):
                yield edge._replace(job=batch.job, at=batch.at)
                yield batch.table_edge(Ref(*edge[:2]), target)


def _unreported(batch: Batch, code: str, target: Ref, datasets: RunDatasets) -> Iterator[Edge]:
    """The inputs that the code gives a column, and that its column lineage leaves out."""
    from ..query import JobSql

    queries = (JobSql({"query": sql}, datasets, batch.context) for _, sql in _SQL.findall(code))
    traced = (edge for query in queries for edge in query.trace([target]).edges)
    shown = [edge for edge in traced if Ref(*edge[3:5]) == target and edge.source_column]
    read = [(ref, one) for ref in batch.run.inputs for one in batch.columns(ref)]
    for (into, words), (source, column) in product(computed_columns(code), read):
        shown += [Edge(*source, column, *target, into)] if names.key(column) in words else []
    known = {one.ends for one in batch.inflows[target].hops}
    columns = set(map(names.key, batch.columns(target)))
    for edge in shown:
        hop = Ref(*edge[:2]), names.key(edge.source_column), names.key(edge.target_column)
        if hop[2] in columns and hop not in known:
            yield edge._replace(job=batch.job, at=batch.at)


def _computed(batch: Batch, code: str, target: Ref) -> Iterator[Edge]:
    """A line that names an input's column, and one that only the output has, makes the latter."""
    read = [(ref, one) for ref in batch.run.inputs if ref != target for one in batch.columns(ref)]
    taken = {names.key(column) for _, column in read}
    added = [one for one in batch.columns(target) if names.key(one) not in taken]
    for line in filter(_ASSIGNS.search, code.splitlines()):
        words = set(re.findall(r"\w+", names.fold(line)))
        filled = [one for one in added if names.key(one) in words]
        for (source, column), into in product(read, filled):
            if names.key(column) in words:
                yield Edge(*source, column, *target, into, Kind.UNKNOWN, job=batch.job, at=batch.at)
                yield batch.table_edge(source, target)
