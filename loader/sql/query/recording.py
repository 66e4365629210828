"""A query's lineage, written down as facts."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from dyetrace.model.facts import STAR, Break, Edge, Facts, Join, Ref
from dyetrace.model.kinds import MAY_LOOK_UP, Kind, Reason
from dyetrace.model.names import key, label

from ...twins import twin_columns
from .lineage import InputColumn, Lineage, Loss, OutputColumn
from .user_functions import may_look_up


def record(
    lineage: Lineage,
    target: Ref,
    facts: Facts,
    *,
    names: Sequence[str] | None = None,
    job: str = "",
    at: datetime | None = None,
) -> None:
    """Add the facts of a query that fills `target`. `names` renames by position."""
    facts.add(*facts_of(lineage, target, names=names, job=job, at=at))


def facts_of(
    lineage: Lineage,
    target: Ref,
    *,
    names: Sequence[str] | None = None,
    job: str = "",
    at: datetime | None = None,
) -> list[Edge | Break | Join]:
    inputs = [(input, name) for name, output in _placed(lineage, names) for input in output.inputs]
    inputs += [(input, "") for input in lineage.row_inputs]
    rows: list[Edge | Break] = [_edge(input, target, name) for input, name in inputs]

    losses = list(lineage.losses)
    for star in lineage.stars:
        if names:
            detail = "its columns are not all known, and they are written by position"
            losses.append(Loss(star.table, Reason.NO_COLUMN_LINEAGE, detail))
        else:
            excluded = ",".join(star.excluded)
            rows.append(Edge(*star.table, STAR, *target, STAR, Kind.COPY, excluded=excluded))
    rows += [row for loss in losses for row in _untraceable(loss, target)]
    rows += [
        row for input, name in inputs if input.decrypted for row in _decrypted(input, target, name)
    ]
    rows += [
        Break(*target, name, Reason.NO_COLUMN_LINEAGE, MAY_LOOK_UP + function)
        for input, name in inputs
        for function in input.functions
        if may_look_up(function, input.column)
    ]
    rows += twin_columns(target, names or [output.name for output in lineage.outputs])
    detail = f"{label(target.asset)} has aggregates grouped by this column"
    rows += [Break(*by.table, by.column, Reason.SMALL_GROUP, detail) for by in lineage.group_keys]

    return [
        row._replace(job=job, at=at) if isinstance(row, Edge) else row._replace(at=at)
        for row in (*dict.fromkeys(rows), *lineage.joins)
    ]


def _edge(input: InputColumn, target: Ref, column: str) -> Edge:
    source = (*input.table, input.column)
    udfs = ",".join(input.functions)
    return Edge(*source, *target, column, input.kind, input.expression, functions=udfs)


def _untraceable(loss: Loss, target: Ref) -> Iterator[Edge | Break]:
    table, reason, detail = loss
    yield Break(*target, "", reason, detail)
    if table and table != target:
        yield Edge(*table, "", *target, "", incomplete=True)
        yield Break(*table, "", reason, f"on the way to {label(target.asset)}: {detail}")


def _decrypted(input: InputColumn, target: Ref, column: str) -> Iterator[Break]:
    """A path is as weak as its weakest hop, so no edge can say that a later hop undid it."""
    detail = f"decrypted into {label(target.asset)}.{label(column)}, which holds the plain value"
    yield Break(*input.table, input.column, Reason.OPAQUE_CODE, detail)
    yield Break(*target, column, Reason.OPAQUE_CODE, detail)


def _placed(lineage: Lineage, names: Sequence[str] | None) -> Iterator[tuple[str, OutputColumn]]:
    """Each output under its new name. One with no sure place may have any that is left."""
    names = names or ()
    sure = len(lineage.outputs) if lineage.placed is None else lineage.placed
    for position, output in enumerate(lineage.outputs):
        if position < sure:
            yield names[position] if position < len(names) else output.name, output
        else:
            left = names[sure:]
            same = [name for name in left if key(name) == key(output.name)]
            yield from ((name, output) for name in same or left or [output.name])
