"""The places where a script's next run leaves what its last run wrote."""

import re
from collections import defaultdict
from collections.abc import Iterable

from dyetrace.model.facts import Change, ChangeType

from ..parse.placeholders import IN_A_NAME
from .actions import Create, Location
from .catalog import TableVersion, path
from .order import is_next_to, precedes
from .state import Execution
from .tracing import TableFlow

_PLAIN_TABLES = {"", "table", "iceberg table", "history table"}
_ONE_FILE = re.compile(r"(?!client:|program:)[^*$%{]+\.\w+|share:.*")
"""An export there takes the place of the last. Elsewhere it may add files beside the old ones."""


def note_write(run: Execution, table: TableVersion) -> None:
    """A table that one file defines and another fills is not made again for each run."""
    is_made_here = table.fresh and table.rebuilds.is_made_by(run.step) and not table.has_files
    is_rebuilt = any(_runs_with(place, run.step.place) for place in table.rebuilds.places)
    starts_empty = table.is_emptied or is_rebuilt or (is_made_here and not table.is_guarded)
    is_plain = table.type in _PLAIN_TABLES
    may_make_another = IN_A_NAME.search(path(table.ref.asset)[-1])
    if is_plain and (may_make_another or run.step.may_be_outdated):
        _note(run, table, ChangeType.APPENDED, ChangeType.OUTGROWN)
    elif table.type == "streaming table" or (is_plain and not starts_empty):
        _note(run, table, ChangeType.APPENDED)
        if table.has_files:
            _note(run, table, ChangeType.OUTGROWN)
    elif is_plain and is_made_here and not table.is_replaced:
        _note(run, table, ChangeType.MADE_ONCE)


def _runs_with(earlier: str, place: str) -> bool:
    """Any other file, such as a migration, may have run only once."""
    return earlier == place or (precedes(earlier, place) and is_next_to(earlier, place))


def note_create(run: Execution, create: Create, table: TableVersion) -> None:
    """A table that is already there stays as it was first made, unless the script replaces it."""
    is_filled = create.query is not None and not create.is_empty
    may_be_skipped = create.if_missing or (run.step.is_conditional and not run.step.rendering)
    is_dropped_first = create.replaces or (table.ref, run.step.place) in run.state.drops
    table.is_replaced = is_dropped_first
    may_be_there = not (is_dropped_first or table.temporary)
    table.is_guarded = may_be_there and (may_be_skipped or run.step.in_block)
    if may_be_there and (may_be_skipped or (is_filled and table.type in _PLAIN_TABLES)):
        _note(run, table, ChangeType.OUTGROWN)
    if create.freezes_rows or (is_filled and may_be_there and may_be_skipped):
        _note(run, table, ChangeType.APPENDED)
    elif is_filled:
        note_write(run, table)


def note_refresh(run: Execution, view: TableVersion) -> None:
    run.catalog.changes[view.ref, ChangeType.REFILLED] = run.session.at


def note_drop(run: Execution, table: TableVersion) -> None:
    run.state.drops.add((table.ref, run.step.place))
    note_reshaped(run, table)


def note_reshaped(run: Execution, table: TableVersion) -> None:
    """Scripts that drop a table or some of its columns are taken to say which columns it has."""
    run.catalog.changes.pop((table.ref, ChangeType.OUTGROWN), None)


def note_export(run: Execution, destination: Location, place: TableVersion) -> None:
    if destination.is_stage or destination.is_prefix or not _ONE_FILE.fullmatch(destination.name):
        _note(run, place, ChangeType.APPENDED)


def _note(run: Execution, table: TableVersion, *happenings: ChangeType) -> None:
    if not run.state.observes:
        run.catalog.changes.update({(table.ref, one): None for one in happenings})


def is_refilled(table: TableVersion) -> bool:
    is_lasting = not (table.temporary or table.successor or table.dropped)
    has_rows = table.type in _PLAIN_TABLES or table.type == "materialized view"
    return is_lasting and has_rows and (table.is_emptied or table.is_replaced)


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
