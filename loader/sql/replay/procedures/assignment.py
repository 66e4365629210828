"""Puts values in variables, in the fields of records, and in a trigger's new row."""

from collections.abc import Sequence

from dyetrace.model.kinds import Reason

from ..actions import Untraced, Write
from ..statements import queries
from .forms import Target
from .frames import Frame
from .variables import Held, either, one_of


def store(frame: Frame, target: Target, held: Held) -> None:
    if not target.key:
        return
    old, row_type = frame.get(target.key) or Held(), frame.variables.types.get(target.key, "")
    if target.field and held.versions and _is_a_package(frame, target.key):
        detail = f"it is kept in {target.key}.{target.field}, whose package is not loaded"
        frame.emit(Untraced(Reason.OPAQUE_CODE, detail, tuple(sorted(held.versions))))
    if target.field:
        value = queries.select([queries.value_of(frame.version_of(held))], [])
        if target.key == "new" and frame.trigger_table and held.versions:
            frame.emit(Write(frame.trigger_table, value.copy(), columns=(target.field,)))
        if held.versions or old.versions:
            held = frame.assign(value, [target.field], old.versions, row_type)
    elif target.key == "new" and frame.trigger_table and held.versions:
        sources, detail = tuple(sorted(held.versions)), "a trigger replaces its whole row"
        frame.emit(Untraced(Reason.OPAQUE_CODE, detail, sources, (frame.trigger_table,)))
    elif row_type and held.versions:
        held = held._replace(versions=frame.assign(None, (), held.versions, row_type).versions)
    frame.set(target.key, one_of(old, held) if target.adds else held)


def _is_a_package(frame: Frame, key: str) -> bool:
    is_record = frame.get(key) is not None or key in frame.variables.types or key in frame.row_names
    return frame.dialect == "oracle" and not is_record and key != "new"


def store_row(frame: Frame, targets: Sequence[Target], row: Held) -> None:
    """One variable takes the whole row. Several take a column each."""
    if len(targets) > 1 and row.versions:
        columns = [f"_column_{position}" for position in range(len(targets))]
        placed = either(
            frame.assign(queries.everything_in(v), columns) for v in sorted(row.versions)
        )
        version = frame.version_of(placed)
        for target, column in zip(targets, columns, strict=True):
            store(frame, target, frame.assign(queries.computing(column, version, "postgres")))
    else:
        for target in targets:
            store(frame, target, row)
