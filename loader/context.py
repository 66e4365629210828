"""What a reader is given: a place for its facts, the schemas known so far, and a voice."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from dyetrace.model.connections import Connection
from dyetrace.model.facts import Break, Edge, Facts, Ref
from dyetrace.model.progress import Progress, silent


class KnownColumn(NamedTuple):
    spelling: str
    type: str = ""


class Relation(NamedTuple):
    """A table or view that a query can read."""

    ref: Ref
    columns: tuple[KnownColumn, ...] = ()
    complete: bool = False
    """These are all of its columns, in order, so that a star can be expanded."""
    at: datetime | None = None
    """When a log or an event last saw its columns. Before that, it may have had others."""


Lookup = Callable[[Ref], Relation | None]
"""Finds the one relation that a name, or a dotted suffix of it, stands for."""


Order = tuple[str, ...]
"""The keys of all of a table's columns."""


class IfKnown(NamedTuple):
    """A fact that holds only if a name is a known table's, and not a person's or a module's."""

    name: str
    row: Edge | Break


@dataclass
class Context:
    """The reading of one feed."""

    dialect: str | None = None
    """The SQL dialect that the user named, if any."""
    lookup: Lookup = lambda ref: None
    """What the store, and the inputs read before this one, know of a table."""
    progress: Progress = silent
    remembered: dict[str, Any] = field(default_factory=dict)
    """The `memo` of this feed's previous load."""
    memo: dict[str, Any] = field(default_factory=dict)
    """JSON that a reader wants back next time, to skip work on what has not changed."""

    target_pattern: str | None = None
    """How the path of a file of one SELECT names its table, if the user said."""
    connections: Mapping[str, Connection] = field(default_factory=dict)
    """Where the policy says that each of a BI tool's connections leads, by folded name."""
    tables: Callable[[], Iterable[Ref]] = tuple
    """Lists the tables that the store, and the inputs read before this one, name."""
    formulas: Callable[[Ref], Iterable[Edge]] = lambda ref: ()
    """The edges that those give between two columns of one table."""
    orders: Callable[[Ref], set[Order]] = lambda ref: set()
    """The orders in which those list a table's columns. They differ if one is out of date."""
    other_memos: Callable[[], Iterable[Mapping[str, Any]]] = tuple
    """Those of the feeds that were loaded last, and of this load's. The newest comes last."""

    facts: Facts = field(default_factory=Facts)
    understood: list[str] = field(default_factory=list)
    """A line for each input: `manifest.json: dbt, 102 models, 34 sources`."""
    warnings: list[str] = field(default_factory=list)
    """A line for each thing that was skipped or not understood, with its place and cause."""
    unread: set[str] = field(default_factory=set)
    """The ignored headers of sheets of edges or tags, which may qualify their rows."""
    skipped: int = 0
    """How many files in its folders are in no format that is read."""
    leftovers: list[Any] = field(default_factory=list)
    """What `readers.unread` searches for names of tables, once all of those are known."""

    def carried(self, part: str) -> dict[str, Any]:
        """A part of the `memo` that starts as the previous load left it."""
        if part not in self.memo:
            self.memo[part] = dict(self.remembered.get(part, {}))
        entries: dict[str, Any] = self.memo[part]
        return entries

    def recalled(self, part: str) -> dict[str, Any]:
        """A part of the `memo`, with what other feeds have under that name."""
        memos = (self.remembered, *self.other_memos(), self.memo)
        return {key: value for memo in memos for key, value in memo.get(part, {}).items()}

    def track(self, items: Iterable[Any], description: str) -> Iterable[Any]:
        """Iterate, with a progress bar where there is a screen for one."""
        return self.progress(items, description)
