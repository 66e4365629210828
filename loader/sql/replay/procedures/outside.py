"""Gives a version to each value that comes from outside the tables, to see where it is kept."""

from ...parse.routines import RoutineParameter
from ...parse.words import Statement, at
from ..actions import Assign
from ..statements import queries
from .frames import Frame
from .variables import Held, key_of, keys_in


def argument(frame: Frame, parameter: RoutineParameter, held: Held) -> Held:
    """Of the outermost routine. One whose type is a table's row is taken to be such a row."""
    definition, *inner = frame.callers
    if inner or not parameter.takes or not frame.program.library.touches_tables(definition):
        return held
    table = at(parameter.type, 0).text
    is_row = at(parameter.type, 2).key == "ROWTYPE" and key_of(table) not in frame.variables.cursors
    if is_row or (not held.versions and table in definition.tables[1]):
        return held._replace(versions=frame.assign(queries.everything_in(table)).versions)
    return _marked(frame, held)


def bound_values(frame: Frame, statement: Statement) -> None:
    """A statement that writes several tables may put one of its client's values, `$1`, in each."""
    for key in dict.fromkeys(keys_in(statement.words)):
        if key.isdecimal() and frame.get(key) is None:
            frame.variables.set(key, _marked(frame, Held()))


def _marked(frame: Frame, held: Held) -> Held:
    version = frame.version_of(held) or frame.new_version()
    frame.emit(Assign(version, is_argument=True))
    return held._replace(versions=frozenset({version}))
