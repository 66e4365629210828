"""The places where a script's next run leaves what its last run wrote."""

import re
from collections import defaultdict
from collections.abc import Iterable

from dyetrace.model.facts import Change, ChangeType

from ..parse.placeholders import IN_A_NAME
from .actions import Create, Location
from .catalog import TableVersion, path
from .state import Execution
from .tracing import TableFlow

_PLAIN_TABLES = {"", "table", "iceberg table", "history table"}
_ONE_FILE = re.compile(r"(?!client:|program:)[^*$%{]+\.\w+|share:.*")
"""An export there takes the place of the last. Elsewhere it may add files beside the old ones."""


def note_write(run: Execution, table: TableVersion) -> None:
    """A table that one file defines and another fills is not made again for each run."""
    is_made_here = table.fresh and table.rebuilds.is_made_by(run.step) and not table.has_files
    starts_empty = table.is_emptied or table.rebuilds or is_made_here
    is_one_of_many = IN_A_NAME.search(path(table.ref.asset)[-1])
    if table.type == "streaming table" or (
        table.type in _PLAIN_TABLES and (is_one_of_many or not starts_empty)
    ):
        _keeps_rows(run, table)


def note_create(run: Execution, create: Create, table: TableVersion) -> None:
    """What is made only if it is missing stays as it was first made."""
    may_be_skipped = create.if_missing or (run.step.is_conditional and not run.step.rendering)
    is_dropped_first = create.replaces or (table.ref, run.step.place) in run.state.drops
    if may_be_skipped and not is_dropped_first and not table.temporary:
        _keeps_rows(run, table)
    else:
        note_write(run, table)


def note_export(run: Execution, destination: Location, place: TableVersion) -> None:
    if destination.is_stage or not _ONE_FILE.fullmatch(destination.name):
        _keeps_rows(run, place)


def _keeps_rows(run: Execution, table: TableVersion) -> None:
    if not run.state.observes:
        run.catalog.changes[table.ref, ChangeType.APPENDED] = None


def salvaged(flows: Iterable[TableFlow]) -> list[Change]:
    """The tables that get what a script finds in a table, before it replaces that table."""
    copies: dict[TableVersion, set[TableVersion]] = defaultdict(set)
    for flow in flows:
        if flow.target and flow.target.table.type != "view":
            for source in flow.sources:
                copies[source.table].add(flow.target.table)
    changes = set()
    for old in [table for table in copies if table.successor and not table.fresh]:
        reached, pending = set[TableVersion](), [old]
        while pending:
            pending += (found := copies[pending.pop()] - reached)
            reached |= found
        for table in (one for one in reached if not (one.temporary or one.successor)):
            how = ChangeType.APPENDED if table is old.latest() else ChangeType.SALVAGED
            changes.add(Change(*table.ref, how, None))
    return sorted(changes)
