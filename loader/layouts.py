"""Notes which lists of columns a feed's SQL was traced with, in case they change later."""

from collections.abc import Iterator

import pyarrow.compute as pc

from dyetrace.model import names
from dyetrace.model.facts import Column, Layout, Ref

from .context import Context, Lookup, Relation
from .schemas import disputed


class UsedLayouts:
    def __init__(self) -> None:
        self._used: dict[Ref, Relation] = {}

    def watching(self, lookup: Lookup) -> Lookup:
        def watched(ref: Ref) -> Relation | None:
            if (found := lookup(ref)) and found.complete:
                self._used[found.ref] = found
            return found

        return watched

    def rows(self, context: Context) -> Iterator[Layout]:
        """Not for the tables that the feed lists itself, nor for those already in dispute.

        Loading it again would settle neither.
        """
        if not self._used:
            return
        columns = context.facts.table(Column).filter(pc.field("position").is_valid())
        own = set(map(names.key, pc.unique(columns["asset"]).to_pylist()))
        endings = {ending for key in own for ending in names.suffixes(key)}
        for ref, relation in self._used.items():
            key = names.key(ref.asset)
            is_own = key in endings or not own.isdisjoint(names.suffixes(key))
            if not is_own and not disputed(context.orders(ref)):
                for position, column in enumerate(relation.columns):
                    yield Layout(*ref, column.spelling, position)
