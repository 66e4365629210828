"""Blind spots where SQL goes by position, and other inputs disagree on a table's order."""

from collections.abc import Sequence

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import Break, Edge
from dyetrace.model.kinds import DISPUTED_ORDER, Kind, Reason

from ...schemas import disputed
from .catalog import TableVersion
from .state import Execution
from .tracing import FlowTemplate


def note_target(
    run: Execution,
    written: FlowTemplate,
    sources: list[TableVersion],
    table: TableVersion,
    width: int,
) -> None:
    """An INSERT of so many values has no list of columns."""
    if keys := _disputed(run, table, width):
        edges = (row for row in written.rows if isinstance(row, Edge) and row.kind != Kind.INDIRECT)
        places = [edge[:3] for edge in edges if names.key(edge.target_column) in keys]
        _report(run, places, sources, table)


def note_sources(
    run: Execution, query: exp.Expr, sources: list[TableVersion], *, by_position: bool
) -> None:
    """A star's columns go to a list of columns, or to those of a union's other branch."""
    if (by_position and query.is_star) or any(
        one.is_star for one in query.find_all(exp.SetOperation)
    ):
        for table in sources:
            keys = _disputed(run, table, len(table.fields))
            moved = (one.name for one in table.fields if names.key(one.name) in keys)
            _report(run, [(*table.ref, name) for name in moved], [table], table)


def _disputed(run: Execution, table: TableVersion, width: int) -> set[str]:
    """The keys of the columns that have two places, in the lists that the SQL could fit."""
    if table.type not in ("", "table") or table.is_replaced or not table.complete:
        return set()
    if table.type and run.state.observes:  # a log saw it made
        return set()
    orders = run.catalog.orders_elsewhere(table.ref)
    if orders and table.type:  # a script's CREATE may have been edited since it ran
        orders = {*orders, tuple(names.key(one.name) for one in table.fields)}
    fitting = [order for order in orders if len(order) in (width, len(table.fields))]
    return disputed(fitting)


def _report(
    run: Execution,
    places: Sequence[tuple[str, str, str]],
    sources: list[TableVersion],
    table: TableVersion,
) -> None:
    detail = f"{run.where}it goes by position{DISPUTED_ORDER}{names.label(table.ref.asset)}"
    if breaks := [Break(*place, Reason.OPAQUE_CODE, detail) for place in dict.fromkeys(places)]:
        run.flow(run.tracer.fixed(breaks, sources), sources, None)
