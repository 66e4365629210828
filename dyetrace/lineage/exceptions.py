"""The policy's exceptions, and those recorded in the store, as nodes and edges of the graph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from dyetrace.graph.ids import combine
from dyetrace.lineage import lookup, queries
from dyetrace.lineage.accepted import Decided, StillAccepted
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.kinds import Check
from dyetrace.policy import Exemption, Policy
from dyetrace.store.base import digest
from dyetrace.store.record import Record

RECORDED = "exceptions"
"""The store's document: target, tags, reason, owner, expires, source, and what narrows it."""


def with_recorded(policy: Policy, record: Record) -> Policy:
    recorded = [
        Exemption(
            target=each["target"],
            tags=tuple(map(policy.canonical, each["tags"])),
            reason=each["reason"],
            owner=each["owner"],
            expires=date.fromisoformat(each["expires"]) if each["expires"] else None,
            source=each["source"],
            place="the store",
            rule=Check(each.get("rule", Check.GAP)),
            subjects=tuple(each.get("subjects", ())),
            answers_review=each.get("answers_review", False),
            accepted=tuple(map(tuple, each.get("accepted", ()))),
            origins=tuple(map(tuple, each.get("origins", ()))),
            extent=tuple(each.get("extent", ())),
        )
        for each in record.document(RECORDED, [])
    ]
    return replace(policy, exceptions=(*policy.exceptions, *recorded)) if recorded else policy


@dataclass
class Exempted:
    """What the live exceptions cover, by governed tag."""

    nodes: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    pairs: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    reviewed: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """Nodes that are covered for as long as they need no more than a review."""
    up_to: dict[tuple[str, str], set[int]] = field(default_factory=lambda: defaultdict(set))
    """By tag and exposure: nodes that are covered for as long as they are no more exposed."""
    warnings: list[str] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        sorts = (self.nodes, self.pairs, self.reviewed, self.up_to)
        covered = [sorted((tag, sorted(ids)) for tag, ids in by.items()) for by in sorts]
        return digest(repr(covered).encode())


class Cover(NamedTuple):
    """One exception in the graph. If its names are not clear, it covers nothing."""

    exception: Exemption
    target: list[int]
    """The node that it names and then, for an asset, its columns."""
    source: list[int]
    """The same for its source, if it has one."""
    pairs: list[int]
    """The edges that it cuts, if it has a source."""
    unclear: str


def exempted(record: Record, policy: Policy, today: date) -> Exempted:
    found, decided = Exempted(), []
    live = [each for each in policy.exceptions if each.live(today) and each.covers_flows]
    for exception, target, source, pairs, unclear in covers(record, live):
        if unclear:
            found.warnings.append(f"An exception in {exception.place} covers nothing: {unclear}")
        elif exception.accepted:
            decided.append(Decided(exception, target[0], (source or target)[0]))
        else:
            places = found.reviewed if exception.answers_review else found.nodes
            by_tag, covered = (found.pairs, pairs) if exception.source else (places, target)
            for tag in exception.tags or policy.tags:
                by_tag[tag].update(covered)
    if decided:
        still = StillAccepted(record, Vocabulary(record, policy), decided)
        for tag, exposure, node in still.places():
            found.up_to[tag, exposure].add(node)
        for tag, pair in still.edges():
            found.pairs[tag].add(pair)
    return found


def covers(record: Record, exceptions: Sequence[Exemption]) -> Iterator[Cover]:
    if not exceptions:
        return
    given = {each.target for each in exceptions}
    given |= {each.source for each in exceptions if each.source}
    nodes, unclear = lookup.find_all(record, given)
    columns = queries.columns_of(record, nodes.values()).groupby("asset_id").id.agg(list).to_dict()
    places = {name: [node, *columns.get(node, [])] for name, node in nodes.items()}
    for each in exceptions:
        target, source = places.get(each.target, []), places.get(each.source or "", [])
        pairs = [pair for node in source for pair in combine(node, target).tolist()]
        cause = unclear.get(each.target) or unclear.get(each.source or "", "")
        yield Cover(each, target, source, pairs, cause)
