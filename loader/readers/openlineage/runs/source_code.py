"""What a job's source code or command shows, and its event does not report."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from dyetrace.model import names
from dyetrace.model.facts import STAR, Break, Edge, Ref, Row
from dyetrace.model.kinds import Kind, Reason

from ....files.programs import ProgramFile
from ..datasets import RunDatasets
from ..events import Dataset
from .batch import Batch

_DOTTED = re.compile(r"\b\w+(?:\.\w+)+")
_ENDS_AN_ADDRESS = re.compile(r"/(\w+)/(\w+)(?![\w/.])")
_COPIES = re.compile(
    r"""(?x) \b (?: pg_dump(?:all)? | mysqldump | mongodump | expdp | sqoop | bcp | distcp | azcopy
      | (?:bq|gsutil|s3|storage|rclone|dfs|fs) \s+ (?:-\S+\s+)* -?
        (?:cp|copy|mv|r?sync|load|extract) ) \b"""
)
_ASSIGNS = re.compile(r"""(?i)["']\]\s*=[^=]|\b(?:assign|alias|rename|with_?columns?)\w*\(""")
_A_WRITE = re.compile(r"""(?is)("{3}|'{3}|["'])\s*((?:insert|merge|create)\s.*?)\1""")


def from_source_code(batch: Batch) -> Iterator[Row]:
    code = next((one.source_code for one in reversed(batch.events) if one.source_code), "")
    if not code:
        return
    from ....sql.replay.statements.opaque import foreign

    found, program = foreign(code, "", ""), ProgramFile(batch.job, code)
    earlier = (Dataset(ref, {}) for ref in batch.run.inputs | batch.run.outputs)
    datasets = RunDatasets([*earlier, *batch.inputs.values(), *batch.outputs.values()])
    words = dict.fromkeys([*_DOTTED.findall(code), *map(".".join, _ENDS_AN_ADDRESS.findall(code))])
    yield from _unlisted_tables(batch, code, found.sources, list(words), datasets)
    writes_more = program.writes_made > len(batch.run.outputs)
    writes_more |= not all(map(datasets.named, found.targets))
    writes_more |= bool(_COPIES.search(code)) and not any(map(batch.lacks_columns, batch.inflows))
    named = dict.fromkeys(map(datasets.named, [*found.sources, *words]))
    for source in (ref for ref in batch.run.inputs if ref in named):
        yield from _unreported(batch, source, program, writes_more=writes_more)
    for target in filter(batch.lacks_columns, batch.inflows):
        yield from _traced(batch, code, target, datasets)
        yield from _computed(batch, _A_WRITE.sub("", code), target)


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
            batch.context.leftovers.append(spot)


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


def _traced(batch: Batch, code: str, target: Ref, datasets: RunDatasets) -> Iterator[Edge]:
    """The column edges of the statements in its strings. The rest of the code may add others."""
    from ..query import JobSql

    for _, sql in _A_WRITE.findall(code):
        for edge in JobSql({"query": sql}, datasets, batch.context).trace([target]).edges:
            if edge[3:5] == target and edge.source_column not in ("", STAR):
                yield edge._replace(job=batch.job, at=batch.at)
                yield batch.table_edge(Ref(*edge[:2]), target)


def _computed(batch: Batch, code: str, target: Ref) -> Iterator[Edge]:
    """A line that names an input's column, and one that only the output has, makes the latter."""
    read = [(ref, one) for ref in batch.run.inputs if ref != target for one in batch.columns(ref)]
    taken = {names.key(column) for _, column in read}
    added = [one for one in batch.columns(target) if names.key(one) not in taken]
    for line in code.splitlines() if added else ():
        words = set(re.findall(r"\w+", names.fold(line)))
        filled = [one for one in added if names.key(one) in words]
        for (source, column), into in product(read, filled):
            if names.key(column) in words and _ASSIGNS.search(line):
                yield Edge(*source, column, *target, into, Kind.UNKNOWN, job=batch.job, at=batch.at)
                yield batch.table_edge(source, target)
