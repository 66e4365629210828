"""The values of M. Text is kept, since it names tables and columns. Other constants are not."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from dyetrace.model.facts import Ref
from dyetrace.model.kinds import Kind

from ....context import Relation
from ..values import Cell, Rowset, joined


class Navigator(NamedTuple):
    """A server, a database, a folder or a file, and the steps taken into it so far."""

    platform: str
    steps: tuple[str, ...]
    relation: Callable[["Navigator"], Relation]
    database: str = ""
    lists_tables: bool = False
    """It has gone no further than a database or a schema."""

    @property
    def ref(self) -> Ref:
        return self.relation(self).ref


Function = Callable[[Sequence["Thing"]], "Thing"]
Thing = str | bool | Cell | Rowset | Navigator | list["Thing"] | dict[str, "Thing"] | Function


def as_cell(thing: Thing) -> Cell:
    """As it stands in a column."""
    match thing:
        case Cell():
            return thing
        case Rowset() | Navigator() | dict():
            return Cell(table=as_frame(thing))
        case list():
            return joined(map(as_cell, thing))
    return Cell()


def as_frame(thing: Thing) -> Rowset:
    match thing:
        case Rowset():
            return thing
        case Navigator():
            return Rowset.reading(thing.relation(thing))
        case dict():
            return Rowset.of((name, as_cell(value)) for name, value in thing.items())
    cell = as_cell(thing)
    parts = Cell(cell.flows, cell.lost).through(Kind.TRANSFORM)
    inner = cell.table or Rowset()
    return Rowset(inner.columns, inner.open, joined([inner.rest, parts]), inner.filters)


def called(function: Thing, *arguments: Thing) -> Thing:
    """One that is not known may return anything that it was given."""
    if callable(function):
        return function(arguments)
    return as_cell([function, *arguments]).through(Kind.TRANSFORM)


def is_written(thing: Thing) -> bool:
    """A function of the query's own. A name from the library may as well be a constant."""
    return isinstance(thing, partial) and thing.func.__name__ == "_called"


def library_name(thing: Thing) -> str:
    """Empty unless it is a function of the library, such as `Text.Upper`."""
    return thing.args[0] if isinstance(thing, partial) and thing.func.__name__ == "_library" else ""


def texts(thing: Thing) -> list[str] | None:
    """A name or a list of names. None unless each of them is known."""
    items = thing if isinstance(thing, list) else [thing]
    known = [item for item in items if isinstance(item, str)]
    return known if len(known) == len(items) else None
