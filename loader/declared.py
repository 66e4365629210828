"""The tables that a load's SQL scripts make, for the readers that come before those scripts."""

from collections.abc import Callable, Iterable
from functools import cached_property

from dyetrace.model import names
from dyetrace.model.facts import Facts, Ref

from .context import Lookup, Relation
from .schemas import Schemas


class DeclaredTables:
    """The scripts are read ahead, and so twice, only if they make a table that is asked for."""

    def __init__(
        self, known: Lookup, made: Callable[[], set[str]], read: Callable[[], Iterable[Facts]]
    ) -> None:
        self._known, self._list, self._read = known, made, read

    @cached_property
    def _made(self) -> set[str]:
        return self._list()

    @cached_property
    def _schemas(self) -> Schemas:
        schemas = Schemas(lambda ref: None)
        for facts in self._read():
            schemas.learn(facts)
        return schemas

    def lookup(self, ref: Ref) -> Relation | None:
        known = self._known(ref)
        if known or names.key(ref.asset).rpartition(".")[2] not in self._made:
            return known
        declared = self._schemas.lookup(ref)
        return declared if declared and declared.complete else None
