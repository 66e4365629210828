"""Reading a graph's tags and hops in the terms of a policy."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

import pandas as pd

from dyetrace.graph.hops import Hop, Link
from dyetrace.graph.ids import each_distinct
from dyetrace.graph.tags import SEPARATOR, members
from dyetrace.model.kinds import Rule
from dyetrace.policy import Policy
from dyetrace.store.record import Record


class Vocabulary:
    def __init__(self, record: Record, policy: Policy) -> None:
        self._record = record
        self.policy = policy

    @cached_property
    def hops(self) -> dict[str, Hop]:
        """Each class of hop, with the kind that the policy gives its functions."""
        parsed = {text: Hop.parse(text) for text in self._record.graph.hops.hop}
        return {
            text: hop._replace(kind=self.policy.kind_of(hop.kind, hop.functions))
            for text, hop in parsed.items()
        }

    def hops_where(self, wanted: Callable[[Hop], bool]) -> frozenset[str]:
        return frozenset(text for text, hop in self.hops.items() if wanted(hop))

    def hops_under(self, tag: str, rule: Rule) -> frozenset[str]:
        """The classes of hop where this rule applies to the tag."""
        return self.hops_where(
            lambda hop: (
                hop.link != Link.FILLS
                and self.policy.rule(tag, hop.kind, partial=hop.link == Link.PARTIAL) == rule
            )
        )

    def hops_carrying(self, tags: Iterable[str]) -> frozenset[str]:
        """The classes of hop that the audit follows for any of these tags."""
        rules = [rule for rule in Rule if rule != Rule.STOP]
        return frozenset().union(*(self.hops_under(tag, rule) for tag in tags for rule in rules))

    @cached_property
    def carrying(self) -> frozenset[str]:
        """Those that it follows for any governed tag."""
        return self.hops_carrying(self.policy.tags)

    def kinds(self, hops: pd.Series) -> pd.Series:
        return each_distinct(hops, lambda text: self.hops[text].kind.value if text else "")

    def governed(self, tagset: str) -> list[str]:
        return sorted({tag for spelling in members(tagset) for tag in self.policy.means(spelling)})

    def satisfied(self, tagset: str) -> set[str]:
        """The governed tags that a tagset holds, or holds a stronger tag than."""
        return {tag for spelling in members(tagset) for tag in self.policy.satisfies(spelling)}

    @cached_property
    def held_by(self) -> dict[str, list[str]]:
        """For each governed tag that is in use, the tagsets that hold it."""
        return self._tagsets_by(self.policy.means)

    @property
    def governed_tagsets(self) -> list[str]:
        return sorted({tagset for tagsets in self.held_by.values() for tagset in tagsets})

    def parameter(self, tags: Iterable[str]) -> list[dict[str, Any]]:
        """`$tags` for the `dye` query."""
        satisfied_by = self._tagsets_by(self.policy.satisfies)
        return [
            {"name": tag, "held_by": self.held_by[tag], "satisfied_by": satisfied_by[tag]}
            for tag in tags
        ]

    def shown(self, nodes: pd.DataFrame) -> pd.Series:
        """The tags to show for each of `queries.nodes`, one to a line.

        A column has its own and its asset's governed ones. An asset has its own and its columns'.
        """

        def spell(own_and_all: str) -> str:
            own, _, tagset = own_and_all.partition(SEPARATOR * 2)
            ungoverned = [tag for tag in members(own) if not self.policy.means(tag)]
            return SEPARATOR.join(sorted({*self.governed(tagset), *ungoverned}))

        own = nodes.tags.where(nodes.column != "", nodes.tagset)
        return each_distinct(own + SEPARATOR * 2 + nodes.tagset, spell)

    def _tagsets_by(self, meaning: Callable[[str], frozenset[str]]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for tagset in self._record.graph.tagsets.tagset.unique().tolist():
            for tag in {tag for spelling in members(tagset) for tag in meaning(spelling)}:
                found.setdefault(tag, []).append(tagset)
        return dict(sorted(found.items()))


def as_lists(tags: pd.Series) -> pd.Series:
    """From one tag to a line, as the analyses keep them, to the lists that an answer has."""
    return each_distinct(tags, members, "object")
