"""The edges into a run's outputs, and the breaks where no edge can be drawn."""

from collections.abc import Iterator

from dyetrace.model import names
from dyetrace.model.facts import Break, Edge, Ref, Row
from dyetrace.model.kinds import Kind, Reason

from ...sourceless import may_hold
from ..columns import FieldInput
from ..facets import fields
from .batch import Batch
from .job_sql import from_sql
from .source_code import from_source_code


def flows(batch: Batch) -> Iterator[Row]:
    yield from from_sql(batch)
    yield from from_source_code(batch)
    for target, inflow in batch.inflows.items():
        yield from _column_edges(batch, target, inflow)
        yield from _sourceless(batch, target, inflow)
        yield from _namesakes_in_structs(batch, target, inflow)
        yield from _renamed_keys(batch, target, inflow)
        yield from _table_edges(batch, target, inflow)
        yield from _omissions(batch, target, inflow)
        yield from _added_in_place(batch, target, inflow)


def between_servers(batch: Batch) -> Iterator[Break]:
    """A name has no host in it, so a copy to another server can look like no copy at all."""
    read = {(one.ref, one.server) for event in batch.events for one in event.inputs}
    written = {(one.ref, one.server) for event in batch.events for one in event.outputs}
    detail = f"the job {batch.job} copies it to a table of the same name on another server"
    for ref, server in sorted(written - read):
        if server and any(other and one == ref for one, other in read):
            yield Break(*ref, "", Reason.OPAQUE_CODE, detail, batch.at)


def _column_edges(batch: Batch, target: Ref, inflow: FieldInput) -> Iterator[Row]:
    for source, source_column, column, (kind, expression, functions, _) in inflow.hops:
        for name in _meanings(batch, source, source_column):
            ends = (*source, name, *target, column)
            yield Edge(*ends, kind, expression, batch.job, functions, at=batch.at)
    if inflow.aggregates:
        detail = f"{names.label(target.asset)} is grouped by it"
        for source, column in inflow.group_keys:
            yield Break(*source, column, Reason.SMALL_GROUP, detail, batch.at)


def _meanings(batch: Batch, table: Ref, column: str) -> list[str]:
    """`users.email` may be the table's `email`, or a field of a struct of the table's name."""
    holder, _, name = column.partition(".")
    if not name or not f".{names.key(table.asset)}".endswith(f".{names.key(holder)}"):
        return [column]
    known = set(map(names.key, batch.columns(table)))
    return [column] if names.key(holder) in known else [name] if known else [name, column]


def _namesakes_in_structs(batch: Batch, target: Ref, inflow: FieldInput) -> Iterator[Edge]:
    """A struct's lineage may list the inputs of only some of its fields."""
    for field in sorted(() if batch.has_sql else inflow.unnamed_fields(batch.columns(target))):
        for source in (ref for ref in batch.run.inputs if ref != target):
            for column in batch.columns(source):
                if names.key(column) == field.rpartition(".")[2]:
                    ends = (*source, column, *target, field)
                    yield Edge(*ends, Kind.UNKNOWN, job=batch.job, at=batch.at)


def _sourceless(batch: Batch, target: Ref, inflow: FieldInput) -> Iterator[Edge]:
    unfilled = set() if batch.has_sql else inflow.unfilled()
    for source in (ref for ref in batch.run.inputs if unfilled and ref != target):
        listed = batch.columns(source)  # without them, another input must confirm the guess
        if not listed and any(map(may_hold, unfilled)):
            yield batch.table_edge(source, target)
        for key in sorted(unfilled):
            used = inflow.described.get(key, ())
            taken = [one for one in listed if may_hold(key, one) or names.key(one) in used]
            for column in taken if listed else [key, *used]:
                ends = (*source, column, *target, column if key == names.key(column) else key)
                yield Edge(*ends, Kind.UNKNOWN, job=batch.job, at=batch.at, latent=not listed)


def _renamed_keys(batch: Batch, target: Ref, inflow: FieldInput) -> Iterator[Edge]:
    """A column whose only inputs are GROUP BY keys is a count or, if it is text, a key."""
    if not inflow.group_keys or batch.has_sql or target not in batch.outputs:
        return
    shown = {hop[:2] for hop in inflow.hops if hop.step.kind != Kind.INDIRECT}
    texts = (one.name for one in fields(batch.outputs[target]) if one.is_text)
    unfilled = inflow.unfilled()
    for column in (one for one in texts if names.key(one) in unfilled):
        for source, key in (one for one in inflow.group_keys if one not in shown):
            yield Edge(*source, key, *target, column, Kind.UNKNOWN, job=batch.job, at=batch.at)


def _table_edges(batch: Batch, target: Ref, inflow: FieldInput) -> Iterator[Edge]:
    """Pairs that this batch of events says nothing of were written with an earlier one."""
    listed = batch.run.inputs if target in batch.outputs else batch.inputs
    traced = dict.fromkeys(hop.source for hop in inflow.hops)
    if inflow.tables and not _takes_all_inputs(batch, target):
        listed = {ref: None for ref in listed if ref not in batch.placed}
    partial = bool(inflow.hops) and batch.lacks_columns(target)
    for source in dict.fromkeys([*inflow.tables, *listed, *traced]):
        if source != target and (partial or source not in traced):
            yield batch.table_edge(source, target, incomplete=partial)
        elif source != target and not batch.columns(target):
            yield batch.table_edge(source, target)._replace(latent=True)


def _omissions(batch: Batch, target: Ref, inflow: FieldInput) -> Iterator[Break]:
    """Say why an output that has column lineage also gets edges without columns."""
    if inflow.hops and (omitted := inflow.omitted(batch.columns(target))):
        listed = ", ".join(omitted[:3]) + (", ..." if omitted[3:] else "")
        detail = f"the job {batch.job} gives no lineage for {listed}, which may hold any input"
        yield Break(*target, "", Reason.NO_COLUMN_LINEAGE, detail, batch.at)


def _takes_all_inputs(batch: Batch, target: Ref) -> bool:
    """It is the job itself, or is made from a job whose own inputs no facet lists."""
    job = batch.events[-1].job_asset
    return target == job or (job in batch.inflows[target].tables and job not in batch.inflows)


def _added_in_place(batch: Batch, target: Ref, inflow: FieldInput) -> Iterator[Break]:
    """No edge can lead from a table to itself, so a new column of unsaid origin is a break."""
    if target in batch.inputs and (before := fields(batch.inputs[target])):
        explained = {names.key(name) for name in (*(f.name for f in before), *inflow.explained)}
        for column in batch.columns(target):
            if names.key(column) not in explained:
                detail = f"the job {batch.job} adds {column} to it, and does not say from what"
                yield Break(*target, "", Reason.OPAQUE_CODE, detail, batch.at)
