"""What is known of each table's columns: by the store, and by the inputs read so far."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow.compute as pc

from dyetrace.model import names
from dyetrace.model.facts import UNDATED, Column, Edge, Facts, Ref, Tag

from .context import KnownColumn, Lookup, Order, Relation


class Schemas:
    def __init__(
        self,
        stored: Lookup,
        stored_formulas: Callable[[], list[Edge]] = list,
        stored_columns: Callable[[], list[Any]] = list,
    ) -> None:
        self._stored, self._stored_formulas = stored, stored_formulas
        self._stored_columns = stored_columns
        self._formulas: list[Edge] = []
        self._unindexed: list[Any] = []
        self._rows: dict[Ref, list[tuple[Any, Any]]] = defaultdict(list)
        """For each asset's key: tables of Column rows, and where in each its own rows are."""
        self._by_suffix: dict[str, set[Ref]] = defaultdict(set)
        self._answers: dict[Ref, Relation | None] = {}
        self._named: list[Any] = []

    def learn(self, facts: Facts) -> None:
        self._named += _names_in(facts)
        self._formulas += formulas_in(facts.table(Edge))
        if (columns := facts.table(Column)).num_rows:
            self._unindexed.append(columns)
            self._answers.clear()

    def tables(self) -> set[Ref]:
        """Those that the inputs read so far give columns or tags."""
        return _distinct(self._named)

    def formulas(self, ref: Ref) -> Iterator[Edge]:
        wanted = _keyed(ref)
        for edge in (*self._stored_formulas(), *self._formulas):
            own = _keyed(Ref(edge.source_platform, edge.source_asset))
            if _is_short_for(own, wanted) or _is_short_for(wanted, own):
                yield edge

    def orders(self, ref: Ref) -> set[Order]:
        """Each list of the table's columns that an input declares, and the last that one saw."""
        inputs = [*self._of_other_feeds._listings(ref), *self._listings(ref)]
        lists = [[row for row in rows if not row.at] for rows in inputs]
        lists.append([row for rows in inputs for row in rows if row.at])
        wholes = filter(None, map(_whole_list, lists))
        return {tuple(names.key(column.spelling) for column in whole) for whole in wholes}

    @cached_property
    def _of_other_feeds(self) -> "Schemas":
        others = Schemas(lambda ref: None)
        others._unindexed += (table for table in self._stored_columns() if table.num_rows)
        return others

    def _listings(self, ref: Ref) -> list[list[Column]]:
        if not (found := self.lookup(ref)):
            return []
        full = _keyed(found.ref)
        named = self._by_suffix.get(names.suffixes(full.asset)[-1], set())
        return self._columns({one for one in named if _is_short_for(one, full)})

    def lookup(self, ref: Ref) -> Relation | None:
        if ref not in self._answers:
            self._answers[ref] = self._find(ref)
        return self._answers[ref]

    def _find(self, ref: Ref) -> Relation | None:
        while self._unindexed:
            self._index(self._unindexed.pop(0))
        stored = self._stored(ref)
        key = names.key(ref.asset)
        matches = _on_platform(self._by_suffix.get(key, set()), ref.platform)
        if stored:
            matches.add(_keyed(stored.ref))
        if not matches:
            return self._under_shorter_name(ref)
        matches = {match for match in matches if match.asset == key} or matches
        fullest = max(matches, key=lambda match: (len(match.asset), match.platform))
        if not all(_is_short_for(match, fullest) for match in matches):
            return None
        if stored and _keyed(stored.ref) not in matches:
            stored = None
        return _combined(self._columns(matches), stored, fullest)

    def _under_shorter_name(self, ref: Ref) -> Relation | None:
        """A table of columns may say `raw.orders` where SQL says `prod.raw.orders`."""
        for suffix in names.suffixes(names.key(ref.asset))[1:]:
            known = _on_platform(self._by_suffix.get(suffix, set()), ref.platform)
            matches = {match for match in known if match.asset == suffix}
            if len(matches) == 1 and "." in suffix:  # a bare name could be in any schema
                return _combined(self._columns(matches), None, matches.pop())._replace(ref=ref)
            stored = self._stored(ref._replace(asset=suffix)) if "." in suffix else None
            if stored and not matches and names.key(stored.ref.asset) == suffix:
                return stored._replace(ref=ref)
        return None

    def _index(self, columns: Any) -> None:
        numbered = columns.select(["platform", "asset"]).append_column(
            "row", [np.arange(columns.num_rows)]
        )
        groups = numbered.group_by(["platform", "asset"], use_threads=False).aggregate(
            [("row", "list")]
        )
        platforms, assets = groups["platform"].to_pylist(), groups["asset"].to_pylist()
        for platform, asset, rows in zip(platforms, assets, groups["row_list"], strict=True):
            keyed = _keyed(Ref(platform, asset))
            self._rows[keyed].append((columns, rows.values))
            for suffix in names.suffixes(keyed.asset):
                self._by_suffix[suffix].add(keyed)

    def _columns(self, assets: set[Ref]) -> list[list[Column]]:
        """The columns that each input gave."""
        return [
            [Column(**row) for row in table.take(rows).to_pylist()]
            for asset in sorted(assets)
            for table, rows in self._rows.get(asset, ())
        ]


def disputed(orders: Iterable[Order]) -> set[str]:
    """The keys of the columns that have more than one place."""
    places = {(key, place) for order in orders for place, key in enumerate(order)}
    return {key for key, count in Counter(key for key, _ in places).items() if count > 1}


def tables_named(facts: Facts) -> set[Ref]:
    """Those to which the facts give columns or tags."""
    return _distinct(_names_in(facts))


def formulas_in(edges: Any) -> list[Edge]:
    """The edges that join two columns of one table."""
    is_own = pc.field("source_asset") == pc.field("target_asset")
    joins_two = pc.field("source_column") != pc.field("target_column")
    found = edges.filter(is_own & joins_two & (pc.field("target_column") != ""))
    return [Edge(**row) for row in found.to_pylist()]


def _names_in(facts: Facts) -> list[Any]:
    tags = facts.table(Tag)
    rows = (facts.table(Column), tags.filter(~pc.field("container") & ~pc.field("former")))
    return [table.select(["platform", "asset"]) for table in rows if table.num_rows]


def _distinct(tables: list[Any]) -> set[Ref]:
    distinct = (table.group_by(["platform", "asset"]).aggregate([]) for table in tables)
    return {Ref(**row) for table in distinct for row in table.to_pylist()}


def _keyed(ref: Ref) -> Ref:
    return Ref(ref.platform, names.key(ref.asset))


def _on_platform(assets: set[Ref], platform: str) -> set[Ref]:
    return {asset for asset in assets if not platform or asset.platform in ("", platform)}


def _is_short_for(short: Ref, full: Ref) -> bool:
    same_platform = not short.platform or not full.platform or short.platform == full.platform
    return same_platform and f".{full.asset}".endswith(f".{short.asset}")


def _combined(inputs: list[list[Column]], stored: Relation | None, keyed: Ref) -> Relation:
    """The newest whole list of columns. It stops being whole if another input knows one more."""
    rows = [row for columns in inputs for row in columns]
    refs = [Ref(row.platform, row.asset) for row in rows] + ([stored.ref] if stored else [])
    ref = next(ref for ref in refs if _keyed(ref) == keyed)
    whole = next(filter(None, map(_whole_list, reversed(inputs))), ())
    base = Relation(ref, whole, complete=True) if whole else stored or Relation(ref)
    columns = {names.key(column.spelling): column for column in base.columns}
    for row in rows:
        if len(names.parts(row.column)) == 1:
            columns.setdefault(names.key(row.column), KnownColumn(row.column, row.type))
    complete = base.complete and len(columns) == len(base.columns)
    times = filter(None, [base.at, *(row.at for row in rows)])
    return Relation(ref, tuple(columns.values()), complete, max(times, default=None))


def _whole_list(rows: list[Column]) -> tuple[KnownColumn, ...]:
    placed = [row for row in rows if row.position is not None]
    latest = max((row.at or UNDATED for row in placed), default=UNDATED)
    current = {names.key(row.column): row for row in placed if (row.at or UNDATED) == latest}
    ordered = sorted(current.values(), key=lambda row: row.position or 0)
    return tuple(KnownColumn(row.column, row.type) for row in ordered)
