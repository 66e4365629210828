"""Notes which lists of columns a feed's SQL was traced with, in case they change later."""

from collections.abc import Iterator

import pyarrow.compute as pc

from dyetrace.model import names
from dyetrace.model.facts import Column, Edge, Facts, Layout, Ref

from .context import Lookup, Relation


class UsedLayouts:
    def __init__(self) -> None:
        self._used: dict[Ref, Relation] = {}

    def watching(self, lookup: Lookup) -> Lookup:
        def watched(ref: Ref) -> Relation | None:
            if (found := lookup(ref)) and found.complete:
                self._used[found.ref] = found
            return found

        return watched

    def rows(self, facts: Facts) -> Iterator[Layout]:
        """For the tables that the feed does not list itself: its next load would use its own."""
        if not self._used or not facts.table(Edge)["at"].null_count:
            return  # what a log or an event saw stays true
        columns = facts.table(Column).filter(pc.field("position").is_valid())
        own = set(map(names.key, pc.unique(columns["asset"]).to_pylist()))
        endings = {ending for key in own for ending in names.suffixes(key)}
        for ref, relation in self._used.items():
            key = names.key(ref.asset)
            if key not in endings and own.isdisjoint(names.suffixes(key)):
                for position, column in enumerate(relation.columns):
                    yield Layout(*ref, column.spelling, position)
