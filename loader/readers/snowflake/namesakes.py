"""Tables of one name, such as a lasting and a temporary one. Only their ids tell them apart."""

from datetime import datetime

from dyetrace.model.facts import Ref

from ...context import Context

_MEMO = "snowflake: the ids of written tables"


class Namesakes:
    """Is given all the writes first, and then the DDL in order. It outlasts the export."""

    def __init__(self, context: Context) -> None:
        self._written: dict[str, dict[str, float]] = context.carried(_MEMO)
        """For each name: when each table that still has it was first written."""

    def note_write(self, ref: Ref, table_id: str, at: datetime) -> None:
        if table_id:
            tables = self._written.get(ref.asset, {})
            first = min(at.timestamp(), tables.get(table_id, at.timestamp()))
            self._written[ref.asset] = tables | {table_id: first}

    def end(self, ref: Ref, at: datetime) -> None:
        """What had the name until then is replaced, or has moved."""
        tables = self._written.pop(ref.asset, {})
        if later := {one: first for one, first in tables.items() if first >= at.timestamp()}:
            self._written[ref.asset] = later

    def outlasts_drop(self, ref: Ref, table_id: str, at: datetime) -> bool:
        """Whether rows were written to another table of the name, which is still there."""
        others = {k: v for k, v in self._written.get(ref.asset, {}).items() if k != table_id}
        if table_id and any(first < at.timestamp() for first in others.values()):
            self._written[ref.asset] = others
            return True
        self.end(ref, at)
        return False
