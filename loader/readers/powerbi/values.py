"""What Power Query and DAX compute, with the origins of the data in place of the data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import Ref
from dyetrace.model.kinds import Kind

from ...context import Relation
from ...sql.query.lineage import Lineage
from ...stored import stored_spelling
from ..bi import ANYTHING, stronger, weaker

ColumnOrigin = tuple[Ref, str]


@dataclass(frozen=True, eq=False)
class Cell:
    """One value, or one column of a table."""

    flows: Mapping[ColumnOrigin, Kind] = field(default_factory=dict)
    lost: Mapping[Ref, str] = field(default_factory=dict)
    """The tables of which it may hold anything, and why that cannot be told."""
    table: "Rowset | None" = None
    """What it holds, if it is a nested table or record."""
    equated: tuple[tuple["Cell", "Cell"], ...] = ()
    """If it is a test: pairs of values that are equal where it holds."""

    def through(self, kind: Kind) -> "Cell":
        whole = joined([self, self.table.whole()]) if self.table else self
        return Cell({origin: weaker(was, kind) for origin, was in whole.flows.items()}, whole.lost)

    def matching(self, test: "Cell") -> "Cell":
        """Where a test holds. If it equals another value there, it holds that too."""
        equal = (
            value.through(Kind.MATCH)
            for pair in test.equated
            for own, value in (pair, pair[::-1])
            if not own.flows.keys().isdisjoint(self.flows)
        )
        return joined([self, *equal])

    def untraced(self, why: str) -> "Cell":
        whole = joined([self, self.table.whole(why)]) if self.table else self
        carried = (ref for (ref, _), kind in whole.flows.items() if kind != Kind.INDIRECT)
        return Cell(lost=dict.fromkeys(carried, why) | dict(whole.lost))


def joined(cells: Iterable[Cell]) -> Cell:
    flows: dict[ColumnOrigin, Kind] = {}
    lost: dict[Ref, str] = {}
    tables = []
    for cell in cells:
        flows |= {o: stronger(kind, flows.get(o, kind)) for o, kind in cell.flows.items()}
        lost |= cell.lost
        tables += [cell.table] if cell.table else []
    return Cell(flows, lost, stacked(tables) if tables else None)


class OpenTable(NamedTuple):
    """A table whose columns are not known, and pass by name."""

    ref: Ref
    removed: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Rowset:
    """A table, or one of its rows. Names are compared without their case, but see `adding`."""

    columns: Mapping[str, tuple[str, Cell]] = field(default_factory=dict)
    """By folded name, or by `_exact` name: the name, and the column."""
    open: tuple[OpenTable, ...] = ()
    rest: Cell = Cell()
    """What any other column may hold."""
    filters: Cell = Cell()
    """What decided which rows are here."""

    @classmethod
    def of(cls, columns: Iterable[tuple[str, Cell]]) -> "Rowset":
        found: dict[str, tuple[str, Cell]] = {}
        for name, cell in columns:
            key = names.fold(name)
            found[key if found.get(key, (name,))[0] == name else _exact(name)] = name, cell
        return cls(found)

    @classmethod
    def reading(cls, relation: Relation) -> "Rowset":
        """Open all the same: the model may be newer than what is known of the table."""
        ref, spellings = relation.ref, (column.spelling for column in relation.columns)
        known = cls.of((names.label(s), Cell({(ref, s): Kind.COPY})) for s in spellings)
        return replace(known, open=(OpenTable(ref),))

    @classmethod
    def selected(cls, lineage: Lineage) -> "Rowset":
        """The result of a SQL query."""
        named = cls.of(
            (names.label(out.name), joined(Cell({one[:2]: one.kind}) for one in out.inputs))
            for out in lineage.outputs
        )
        return Rowset(
            named.columns,
            tuple(OpenTable(star.table, frozenset(star.excluded)) for star in lineage.stars),
            filters=Cell(
                {one[:2]: Kind.INDIRECT for one in lineage.row_inputs},
                {loss.table or ANYTHING: loss.detail for loss in lineage.losses},
            ),
        )

    def __getitem__(self, name: str) -> Cell:
        key = names.fold(name)
        if found := self.columns.get(self._key(name)):
            return found[1]
        sources = (each.ref for each in self.open if key not in each.removed)
        origins = ((ref, stored_spelling(name, ref.platform)) for ref in sources)
        alike = (cell for other, cell in self.columns.values() if names.fold(other) == key)
        return joined([self.rest, Cell(dict.fromkeys(origins, Kind.COPY)), *alike])

    def __contains__(self, name: str) -> bool:
        return self._key(name) in self.columns

    def _key(self, name: str) -> str:
        return _exact(name) if _exact(name) in self.columns else names.fold(name)

    def names(self) -> list[str]:
        return [name for name, _ in self.columns.values()]

    def whole(self, why: str = "a whole row is used, and its columns are not known") -> Cell:
        unknown = Cell(lost={each.ref: why for each in self.open})
        cells = (cell.through(Kind.COPY) for _, cell in self.columns.values())
        return joined([*cells, self.rest, unknown, Cell(lost=self.filters.lost)])

    def untraced(self, why: str) -> "Rowset":
        return Rowset(rest=self.whole(why).untraced(why))

    def having(self, columns: Iterable[tuple[str, Cell]]) -> "Rowset":
        changed = {self._key(name): (name, cell) for name, cell in columns}
        return replace(self, columns={**self.columns, **changed})

    def adding(self, columns: Iterable[tuple[str, Cell]]) -> "Rowset":
        """In M, a new `Email` stands beside any `email` that the table has."""
        added = dict(self.columns)
        for name, cell in columns:
            listed = added.get(names.fold(name))
            is_beside = listed[0] != name if listed else bool(self.open)
            added[_exact(name) if is_beside else self._key(name)] = name, cell
        return replace(self, columns=added)

    def only(self, columns: Iterable[tuple[str, Cell]]) -> "Rowset":
        return replace(Rowset.of(columns), filters=self.filters)

    def without(self, removed: Iterable[str]) -> "Rowset":
        keys = frozenset(map(self._key, removed))
        return replace(
            self,
            columns={key: each for key, each in self.columns.items() if key not in keys},
            open=tuple(OpenTable(each.ref, each.removed | keys) for each in self.open),
        )

    def matching(self, test: Cell) -> "Rowset":
        """The rows that pass a test. A column that equals another value then holds that too."""
        frame = self.filtered(test)
        for one, other in test.equated:
            for own, value in ((one, other), (other, one)):
                unlisted = (names.label(spelling) for _, spelling in own.flows)
                frame = frame.having(
                    (name, joined([frame[name], value.through(Kind.MATCH)]))
                    for name in dict.fromkeys([*self.names(), *unlisted])
                    if value.flows and not own.flows.keys().isdisjoint(self[name].flows)
                )
        return frame

    def filtered(self, *by: Cell) -> "Rowset":
        indirect = (Cell(cell.through(Kind.INDIRECT).flows) for cell in by)
        return replace(self, filters=joined([self.filters, *indirect]))


def _exact(name: str) -> str:
    return f"\0{name}"


def stacked(frames: Iterable[Rowset]) -> Rowset:
    """The rows of them all, with columns matched by name."""
    frames = list(frames)
    if len(frames) == 1:
        return frames[0]
    every = {key: name for frame in frames for key, (name, _) in frame.columns.items()}
    return Rowset(
        {key: (name, joined(frame[name] for frame in frames)) for key, name in every.items()},
        tuple(dict.fromkeys(each for frame in frames for each in frame.open)),
        joined(frame.rest for frame in frames),
        joined(frame.filters for frame in frames),
    )


def side_by_side(frames: Iterable[Rowset]) -> Rowset:
    """The columns of them all. One that a table is known to have comes from no other."""
    frames = list(frames)
    return stacked(frames).having(each for frame in frames for each in frame.columns.values())
