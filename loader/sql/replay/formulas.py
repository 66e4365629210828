"""The generated columns of a table that is made from another's definition."""

from collections.abc import Iterator, Sequence

from dyetrace.model.facts import Edge

from .catalog import TableVersion
from .state import Execution
from .tracing import TARGET


def lend(run: Execution, models: Sequence[TableVersion], table: TableVersion) -> None:
    edges = [edge for model in models for edge in _formulas(run, model, table)]
    if edges:
        table.formulas += tuple(edges)
        run.keep_standing(run.flow(run.tracer.fixed(edges, [table]), [table], table), [table])


def _formulas(run: Execution, model: TableVersion, table: TableVersion) -> Iterator[Edge]:
    """Another input does not say which of a table's own edges are formulas, so all are taken."""
    elsewhere = () if model.fresh else run.catalog.formulas_elsewhere(model.ref)
    for edge in (*model.formulas, *elsewhere):
        (source, _), (target, _) = map(model.last_name, (edge.source_column, edge.target_column))
        if table.has(source) and table.has(target):
            ends = (*table.ref, source, TARGET, table.ref.asset, target)
            yield Edge(*ends, edge.kind, edge.expression, functions=edge.functions)
