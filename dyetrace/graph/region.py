"""Merging again only the part of an estate that a change can affect.

Names can be one asset only if they end in the same dotted part, so the unit here is the *group* of
all names with one ending. Two groups are *tied* if the merge carries something between them that
can travel further, such as an alias or the columns of a `select *`. They are *neighbours* if an
edge or a join is between them.

A change affects the groups that it names and their neighbours. To merge those rightly takes all
that is said of them and of their own neighbours. Each of these sets includes what is tied to it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.graph.folders import sharing_storage
from dyetrace.graph.history import stand_ins
from dyetrace.graph.identity import Identity, is_address
from dyetrace.graph.ids import NOWHERE, Ids
from dyetrace.graph.merge import Merged, merge, merge_access
from dyetrace.graph.projection import hop_classes
from dyetrace.graph.routines import function_of, functions_in
from dyetrace.graph.tables import Graph
from dyetrace.graph.unmade_tables import namesakes
from dyetrace.model import names
from dyetrace.model.facts import (
    EVERY_TABLE,
    STAR,
    Alias,
    Asset,
    Break,
    Change,
    ChangeType,
    Column,
    Edge,
    Facts,
    Join,
    Layout,
    Protection,
    Read,
    Routine,
    Row,
    Tag,
)
from dyetrace.model.kinds import CALLED_ELSEWHERE

LARGEST_SHARE = 0.25
"""Of all facts. Past it, merging everything is as quick."""

_NAMING: dict[type[Row], tuple[str, str]] = {
    **dict.fromkeys(
        (Asset, Column, Layout, Tag, Protection, Read, Break, Change), ("asset", "asset")
    ),
    Routine: ("routine", "routine"),
    Edge: ("source_asset", "target_asset"),
    Alias: ("asset", "other_asset"),
    Join: ("asset", "other_asset"),
}
"""The fields in which each kind of fact names assets."""
_CALLING: dict[type[Row], str] = {Edge: "functions", Routine: "routine"}
"""And those in which it names code that its input may lack."""

Mask = npt.NDArray[np.bool_]
Pairs = tuple[Ids, Ids]


class Region(NamedTuple):
    assets: Ids
    """The assets to replace: those that were in the affected groups, and those that are now."""
    merged: Merged
    """Right about these assets, and about no others."""


def merge_region(
    graph: Graph,
    feeds: Mapping[str, Facts],
    changed: Facts,
    same_as: Sequence[Sequence[str]],
    hand_tags: Sequence[Mapping[str, Any]],
    edits: Sequence[Mapping[str, Any]],
) -> Region | None:
    """`changed` has the rows added and removed since `graph`. None if they affect too much."""
    if pc.any(changed.table(Tag)["container"]).as_py():
        return None
    groups = _Groups()
    now = [
        _Rows(feed, kind, facts.table(kind), groups)
        for feed, facts in feeds.items()
        for kind in _NAMING
    ]
    moved = [_Rows("", kind, changed.table(kind), groups) for kind in _NAMING]
    listed = [[groups.of(each) for name in group for each in _readings(name)] for group in same_as]
    owners = groups.of_each(pa.chunked_array(graph.assets.spelling))
    blank = groups.of("")

    ties = _ties([*now, *moved], listed, groups)
    links = _pairs((rows.first, rows.second) for rows in now if rows.kind in (Edge, Join))
    named = np.zeros(len(groups), bool)
    for rows in moved:
        named[rows.first] = named[rows.second] = True
    affected = _spread(_with_neighbours(_spread(named, ties), links), ties)
    needed = _spread(_with_neighbours(affected, links), ties)

    chosen = [rows.naming(needed) for rows in now]
    if sum(mask.sum() for mask in chosen) > LARGEST_SHARE * sum(map(len, chosen)):
        return None
    said = {feed: Facts() for feed in feeds}
    for rows, mask in zip(now, chosen, strict=True):
        said[rows.feed].add_table(rows.kind, rows.table.filter(mask))
    relevant = [group for group, ends in zip(same_as, listed, strict=True) if needed[ends].any()]
    merged = merge(said, relevant, hand_tags, edits)

    endings = groups.endings(affected)

    def is_affected(identity: Identity) -> bool:
        return _ending(identity.keys[0]) in endings

    ids = np.array([each.id for each in merged.identities if is_affected(each)], np.int64)
    ids = np.concatenate([ids, graph.assets.id[affected[owners]]])
    ids = np.concatenate([ids, stand_ins(ids), np.full(int(affected[blank]), NOWHERE)])
    return Region(np.unique(ids), merged.about(is_affected))


def estate_wide(
    old: Graph, new: Graph, region: Region, feeds: Mapping[str, Facts]
) -> dict[str, pd.DataFrame]:
    """The tables that belong to no asset, for `new`, which is `old` with the region replaced."""
    was, now = (hop_classes(g.of(region.assets).edges).hop for g in (old, region.merged.graph))
    if was.isin(now).all():
        hops = pd.concat([old.hops.hop, now]).drop_duplicates().sort_values().to_frame()
    else:
        hops = hop_classes(new.edges)
    return {"hops": hops, **merge_access(feeds, new)}


class _Groups:
    """Numbers the groups as their names come."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._of_spelling: dict[str, int] = {}
        self.keys: dict[str, int] = {}
        """The group of every name so far."""

    def __len__(self) -> int:
        return len(self._numbers)

    def of(self, spelling: str) -> int:
        if spelling not in self._of_spelling:
            key = names.key(spelling)
            number = self._numbers.setdefault(_ending(key), len(self._numbers))
            self._of_spelling[spelling] = self.keys[key] = number
        return self._of_spelling[spelling]

    def of_each(self, spellings: pa.ChunkedArray) -> Ids:
        encoded = pc.dictionary_encode(spellings).combine_chunks()
        numbers = np.array([self.of(each) for each in encoded.dictionary.to_pylist()], np.int64)
        return numbers.take(np.asarray(encoded.indices, np.int64))

    def where(self, test: Callable[[str], bool]) -> list[int]:
        return [number for key, number in self.keys.items() if test(key)]

    def endings(self, chosen: Mask) -> set[str]:
        return {ending for ending, number in self._numbers.items() if chosen[number]}


class _Rows:
    """One feed's facts of one kind, and the groups that each names."""

    def __init__(self, feed: str, kind: type[Row], table: pa.Table, groups: _Groups) -> None:
        self.feed, self.kind, self.table = feed, kind, table
        first, second = _NAMING[kind]
        self.first = groups.of_each(table[first])
        self.second = self.first if first == second else groups.of_each(table[second])

    def naming(self, groups: Mask) -> Mask:
        """A schema's tags may be about any group."""
        chosen = groups[self.first] | groups[self.second]
        return chosen | self.table["container"].to_numpy() if self.kind is Tag else chosen

    def equal(self, field: str, value: str) -> Mask:
        return np.asarray(pc.equal(self.table[field], value))

    def ending(self, field: str, end: str) -> set[tuple[str, int]]:
        """The texts in a field that end so and are not empty, each with its row's last group."""
        chosen = np.asarray(pc.ends_with(self.table[field], end)) & ~self.equal(field, "")
        texts = self.table[field].filter(chosen).to_pylist()
        return set(zip(texts, self.second[chosen].tolist(), strict=True))

    @property
    def times(self) -> Ids:
        """Zero for a row that is not dated."""
        return np.asarray(self.table["at"].cast(pa.int64()).fill_null(0))


def _ties(every: Sequence[_Rows], same_as: Iterable[list[int]], groups: _Groups) -> Pairs:
    edges = [rows for rows in every if rows.kind is Edge]
    sets = [*same_as, *_containers(edges, groups), *_callers(every), _routines(every, groups)]
    sets += _homes(every, groups)
    alike = (*sharing_storage(groups.keys), *namesakes(groups.keys))
    sets += [[groups.keys[key] for key in pair] for pair in alike]
    ties = [(np.array(each[:-1], np.int64), np.array(each[1:], np.int64)) for each in sets]
    ties += [(rows.first, rows.second) for rows in every if rows.kind is Alias]

    emptied_at = np.zeros(len(groups), np.int64)
    for rows in every:
        if rows.kind is Asset:
            np.maximum.at(emptied_at, rows.first, rows.times * rows.equal("status", "deleted"))
        elif rows.kind is Change:
            empties = rows.equal("happening", ChangeType.DROPPED)
            empties |= rows.equal("happening", ChangeType.OVERWRITTEN)
            np.maximum.at(emptied_at, rows.first, rows.times * empties)
    emptied_at = _spread(emptied_at, _pairs(ties))
    for rows in edges:
        # An outdated edge stays for as long as any copy further down does: see `history.present`.
        times = rows.times
        outdated = (times > 0) & (times < emptied_at[rows.second])
        tied = outdated | rows.equal("source_column", STAR)
        ties.append((rows.first[tied], rows.second[tied]))
    return _pairs([*ties, _into_views(every, emptied_at > 0)])


def _into_views(every: Sequence[_Rows], has_past: Mask) -> Pairs:
    """The edges that show an emptied table's past in views, however many lie between."""
    if not has_past.any():
        return _pairs([])
    is_view = np.zeros(len(has_past), bool)
    for rows in (rows for rows in every if rows.kind is Asset):
        is_view[rows.first[rows.equal("type", "view")]] = True
    first, second = _pairs((rows.first, rows.second) for rows in every if rows.kind is Edge)
    first, second = first[is_view[second]], second[is_view[second]]
    while (new := has_past[first] & ~has_past[second]).any():
        has_past[second[new]] = True
    return first[has_past[first]], second[has_past[first]]


def _callers(every: Sequence[_Rows]) -> list[list[int]]:
    """For each function whose break waits for a call: the groups of both."""
    found: dict[str, list[int]] = defaultdict(list)
    for rows in (rows for rows in every if rows.kind is Break):
        for detail, group in rows.ending("detail", CALLED_ELSEWHERE):
            found[function_of(detail)].append(group)
    for rows in (rows for rows in every if rows.kind in _CALLING and found):
        for listed, group in rows.ending(_CALLING[rows.kind], ""):
            for name in found.keys() & functions_in(listed):
                found[name].append(group)
        for name in found if rows.kind is Edge else ():  # a call may lack its brackets
            is_read = pc.match_substring(rows.table["source_column"], name, ignore_case=True)
            found[name] += np.unique(rows.first[np.asarray(is_read)]).tolist()
    return list(found.values())


def _homes(every: Sequence[_Rows], groups: _Groups) -> list[list[int]]:
    """Each table or schema, and the address of its files."""
    changes = (rows for rows in every if rows.kind is Change)
    homes = (one for rows in changes for one in rows.ending("other_asset", ""))
    return [[group, groups.of(address)] for address, group in homes if is_address(address)]


def _routines(every: Sequence[_Rows], groups: _Groups) -> list[int]:
    """The break of one that is redefined is on no asset."""
    named = (number for rows in every if rows.kind is Routine for number in rows.first.tolist())
    return [groups.of(""), *named]


def _containers(edges: Iterable[_Rows], groups: _Groups) -> list[list[int]]:
    """An edge from `DB.A.**` makes new names, which any glob may match, from those inside."""
    wholes = [key for key in groups.keys if _ending(key) == EVERY_TABLE]
    if not wholes:
        return []
    group = groups.keys[wholes[0]]
    marks = {STAR, "$", *(_ending(key.removesuffix(f".{EVERY_TABLE}")) + "." for key in wholes)}
    inside = groups.where(lambda key: any(mark in key for mark in marks))
    targets = [number for rows in edges for number in rows.second[rows.first == group].tolist()]
    return [[group, *inside, *targets]]


def _pairs(parts: Iterable[Pairs]) -> Pairs:
    none = np.array([], np.int64)
    firsts, seconds = zip((none, none), *parts, strict=True)
    return np.concatenate(firsts), np.concatenate(seconds)


def _spread(values: npt.NDArray[Any], ties: Pairs) -> npt.NDArray[Any]:
    """Give each group the greatest value of all that are tied to it, however indirectly."""
    first, second = ties
    values = values.copy()
    while (unequal := values[first] != values[second]).any():
        np.maximum.at(values, first[unequal], values[second[unequal]])
        np.maximum.at(values, second[unequal], values[first[unequal]])
    return values


def _with_neighbours(chosen: Mask, links: Pairs) -> Mask:
    first, second = links
    more = chosen.copy()
    more[second[chosen[first]]] = more[first[chosen[second]]] = True
    return more


def _ending(key: str) -> str:
    return key.rpartition(".")[2]


def _readings(name: str) -> tuple[str, str]:
    """A policy may put a platform before a name."""
    return name, name.partition(":")[2] or name
