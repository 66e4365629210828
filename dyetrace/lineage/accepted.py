"""Holding a decision to the flows of its day: their edges, their strength and their sources."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from dyetrace.graph.ids import combine, node_ids
from dyetrace.graph.tags import members
from dyetrace.lineage import queries
from dyetrace.lineage.hashed import NOT_PLAIN, plain_route
from dyetrace.lineage.queries import Route
from dyetrace.lineage.saved_names import locate
from dyetrace.lineage.strengths import PART, leave_no_more, strengths
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.kinds import Exposure
from dyetrace.policy import Exemption
from dyetrace.store.record import Record

Above = dict[int, set[int]]
"""For each node, some of those that are upstream of it, and itself."""


class Decided(NamedTuple):
    """An exception that has `accepted`, and the nodes that it names."""

    exception: Exemption
    target: int
    source: int

    def rows(self) -> Iterator[tuple[int, int, str]]:
        """`accepted`, with nodes in place of columns."""
        *columns, accepted = zip(*self.exception.accepted, strict=True)
        ends = (
            node_ids([owner] * len(each), pd.Series(each, dtype="str")).tolist()
            for owner, each in zip((self.source, self.target), columns, strict=True)
        )
        return zip(*ends, accepted, strict=True)


class _Flow(NamedTuple):
    source: int
    pair: int
    strength: str


class StillAccepted:
    """The store is asked about all the decisions at once, since there may be hundreds."""

    def __init__(self, record: Record, vocabulary: Vocabulary, decided: Sequence[Decided]) -> None:
        self._record = record
        self._vocabulary = vocabulary
        self._rows = [(each.exception, *row) for each in decided for row in each.rows()]
        self._targets = {target for _, _, target, _ in self._rows}
        self._by_route: dict[Route, Above] = {}

    def places(self) -> Iterator[tuple[str, str, int]]:
        """Each tag, the most that may be exposed of it, and the node."""
        rows = [row for row in self._rows if not row[0].source]
        hashed = {node for _, _, node, exposure in rows if exposure in NOT_PLAIN}
        in_plain = self._above(hashed, plain_route(self._vocabulary))
        for exception, _, node, exposure in rows:
            if exposure in NOT_PLAIN and not self._origins[exception].isdisjoint(in_plain[node]):
                continue
            is_part = exposure.startswith(PART)
            most = str(Exposure.IDENTIFYING if is_part else NOT_PLAIN.get(exposure, exposure))
            for tag in self._same_sources(exception, [node]):
                if not is_part or leave_no_more(
                    self._arriving(exception, tag, node), members(exposure)
                ):
                    yield tag, most, node

    def edges(self) -> Iterator[tuple[str, int]]:
        """Each tag, and the pair of an edge that is cut for it."""
        accepted: dict[tuple[Exemption, int, int], list[str]] = defaultdict(list)
        for exception, start, end, strength in self._rows:
            if exception.source:
                accepted[exception, end, combine(start, end).item()].append(strength)
        for (exception, end, pair), before in accepted.items():
            now = [flow for flow in self._flows[end] if flow.pair == pair]
            if leave_no_more([flow.strength for flow in now], before):
                starts = [flow.source for flow in now]
                yield from ((tag, pair) for tag in self._same_sources(exception, starts))

    def _same_sources(self, exception: Exemption, nodes: Collection[int]) -> Iterator[str]:
        """The tags whose every holder above these nodes is one of its origins, or below one."""
        origins = self._origins[exception]
        for tag in exception.tags:
            above = self._carried_from(tag)
            reaching = set[int]().union(*(above[node] for node in nodes))
            holders = (node for node in reaching if tag in self._held.get(node, ()))
            if not any(origins.isdisjoint(above[holder]) for holder in holders):
                yield tag

    def _arriving(self, exception: Exemption, tag: str, node: int) -> list[str]:
        """The strengths of the last steps by which the data of its origins reaches a node."""
        above, origins = self._carried_from(tag), self._origins[exception]
        return [
            flow.strength
            for flow in self._flows[node]
            if not origins.isdisjoint(above[flow.source])
        ]

    @cached_property
    def _flows(self) -> dict[int, list[_Flow]]:
        """The relationships into each of the decisions' nodes."""
        flows = queries.flows(self._record, self._targets, upstream=True)
        flows = flows.assign(strength=strengths(self._record, self._vocabulary, flows))
        found = defaultdict(list)
        for target, *flow in flows[["target", *_Flow._fields]].to_numpy().tolist():
            found[target].append(_Flow(*flow))
        return found

    @cached_property
    def _origins(self) -> dict[Exemption, set[int]]:
        exceptions = list({row[0] for row in self._rows})
        rows = [(number, *place) for number, e in enumerate(exceptions) for place in e.origins]
        places = pd.DataFrame(rows, columns=["number", "platform", "asset", "column"])
        found: dict[Exemption, set[int]] = {each: set() for each in exceptions}
        if rows:
            located = locate(self._record.graph.assets, places)
            for number, node in zip(located.number.tolist(), located.node.tolist(), strict=True):
                found[exceptions[number]].add(node)
        return found

    @cached_property
    def _held(self) -> dict[int, list[str]]:
        """The governed tags of each live node that has any."""
        holders = queries.holders(self._record, self._vocabulary.governed_tagsets)
        governed = {each: self._vocabulary.governed(each) for each in holders.tagset.unique()}
        return dict(
            zip(holders.id.tolist(), map(governed.__getitem__, holders.tagset), strict=True)
        )

    def _carried_from(self, tag: str) -> Above:
        """Of the decisions' nodes, and of the holders above them."""
        route = Route(self._vocabulary.hops_carrying([tag]))
        if route not in self._by_route:
            starts = {flow.source for flows in self._flows.values() for flow in flows}
            above = self._above(self._targets | starts, route)
            holders = set[int]().union(*above.values()) - above.keys()
            self._by_route[route] = above | self._above(holders, route)
        return self._by_route[route]

    def _above(self, nodes: set[int], route: Route) -> Above:
        """Only the holders and the origins among them."""
        reached = queries.reach(self._record, nodes, route, upstream=True)
        above = {node: {node} for node in nodes}
        if len(reached):
            reached = reached[reached.node.isin(set(self._held).union(*self._origins.values()))]
        for start, node in zip(reached.start.tolist(), reached.node.tolist(), strict=True):
            above[start].add(node)
        return above
