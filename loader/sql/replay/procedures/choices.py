"""What an IF's test tells through the constants that it picks, and the rows that it lets in."""

from collections.abc import Sequence

from ...parse.words import Statement, Unreadable, Words, skip
from ..actions import VERSION, Placing, Write
from ..statements import queries
from .evaluation import reads_tables, rows_of, understood, versions_in
from .frames import Frame
from .variables import Held, Values, either


def test_in(header: Statement) -> Words:
    words = skip(header.words, "IF", "ELSIF", "ELSEIF", "ELSE", "WHILE", "WHEN", "CASE")
    return words[:-1] if words and words[-1].key in ("THEN", "LOOP", "DO") else words


class Choice:
    """Made before the arms run, to see what they do."""

    def __init__(self, frame: Frame, conditions: Sequence[Statement], values: Values) -> None:
        self._frame = frame
        self._tests = [one for one in conditions if _has_data(frame, test_in(one))]
        self._values = values
        self._assignments, self._steps = len(frame.variables.history), len(frame.steps)
        self._constants_returned = frame.outcome.constants

    def note(self) -> None:
        frame, variables = self._frame, self._frame.variables
        if not self._tests:
            return
        assigned = variables.history[self._assignments :]
        constants = dict.fromkeys(key for key, held in assigned if not held.versions)
        steps = frame.steps[self._steps :]
        written = dict.fromkeys(s.action.table for s in steps if isinstance(s.action, Write))
        returns = frame.outcome.constants > self._constants_returned
        if not (constants or written or returns) or not (result := self._result()).versions:
            return
        for key in constants:
            variables.set(key, either([variables.get(key) or Held(), result]))
        if returns:
            frame.outcome.returned = either([frame.outcome.returned, result])
        test = queries.value_of(frame.version_of(result))
        for table in (one for one in written if not one.startswith(VERSION)):
            query = queries.select([queries.value_of("")], [], [test])
            frame.emit(Write(table, query, Placing.NOWHERE))

    def _result(self) -> Held:
        """Of the tests, with the values that the variables had before the arms."""
        variables = self._frame.variables
        now, variables.values = variables.values, self._values
        result = either(self._result_of(header) for header in self._tests)
        variables.values = now
        return result

    def _result_of(self, header: Statement) -> Held:
        frame, test = self._frame, header.text_of_each(test_in(header))
        query = header.restated(f"SELECT CASE WHEN {test} THEN 1 END")
        try:
            understood(frame, query, lambda one: queries.parse(one.text(one.words), one.dialect))
        except Unreadable:  # a test that only its own language has, such as `c%NOTFOUND`
            return Held()
        frame.line = header.line
        return rows_of(frame, query)


def _has_data(frame: Frame, test: Words) -> bool:
    return bool(versions_in(frame, test)) or reads_tables(test)
