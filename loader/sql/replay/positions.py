"""Changes to the order of a table's columns. Hive leaves its files, so values change columns."""

from collections.abc import Sequence

from dyetrace.model import names
from dyetrace.model.kinds import Reason

from . import actions as do
from .checks import untraced
from .state import Execution
from .statements.columns import merged
from .statements.queries import computing
from .writes import write_table

_READ_BY_POSITION = {"athena", "hive"}


def move_column(run: Execution, move: do.MoveColumn) -> None:
    table = run.table(move.table)
    before = table.fields
    table.move_column(move.column, move.after)
    if table.complete and table.fields != before:
        table.stated, table.at = True, run.session.at
    if table.complete and run.step.dialect in _READ_BY_POSITION:
        _shift(run, move.table, before, table.fields)


def replace_columns(run: Execution, change: do.ReplaceColumns) -> str | None:
    """The old columns are kept behind the new, so that their tags are still followed."""
    table = run.table(change.table)
    before = table.fields
    table.fields, table.stated = merged(change.fields, before), True
    if table.complete:
        _shift(run, change.table, before, change.fields)
        return None
    detail = "its columns get new names by position, and their old order is not known"
    return untraced(run, do.Untraced(Reason.OPAQUE_CODE, detail, sources=(change.table,)))


def _shift(
    run: Execution,
    table: str,
    before: Sequence[do.ColumnDefinition],
    after: Sequence[do.ColumnDefinition],
) -> None:
    for old, new in zip(before, after, strict=False):
        if names.key(old.name) != names.key(new.name):
            query = computing(old.name, table, run.step.dialect)
            write_table(run, do.Write(table, query, columns=(new.name,)))
