"""The columns that an incremental model's table keeps, though its SQL no longer selects them."""

from collections.abc import Iterator, Set

from dyetrace.model import names
from dyetrace.model.facts import STAR, Break, Edge
from dyetrace.model.kinds import Reason

from ...context import Context
from .code import ModelTrace
from .project import DbtRelation


def former_columns(
    table: DbtRelation, selected: Set[str], traced: ModelTrace, context: Context
) -> Iterator[Edge | Break]:
    """The edges that earlier loads had into those columns. With a catalog there is no guessing."""
    config = table.node.config
    is_kept = config.materialized in ("incremental", "snapshot")
    if not is_kept or table.stored or config.on_schema_change == "sync_all_columns":
        return
    slot = f"dbt edges:{table.node.unique_id}"
    earlier = (Edge(*row) for row in context.remembered.get(slot, ()))
    former = [edge for edge in earlier if names.key(edge.target_column) not in selected]
    former = [] if traced.stars or traced.is_partial else former
    now = [edge for edge in traced.edges if edge.target_column not in ("", STAR)]
    context.memo[slot] = [*former, *now]
    yield from former
    if columns := ", ".join(sorted({names.key(edge.target_column) for edge in former})):
        detail = f"its table may still hold {columns}. Load dbt's catalog, which would show it"
        yield Break(*table.ref, "", Reason.NO_COLUMN_LINEAGE, detail)
