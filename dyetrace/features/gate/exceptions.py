"""Applying exceptions to the findings of the excusable rules. The audit applies them to flows."""

from collections import defaultdict
from collections.abc import Iterator

import pandas as pd

from dyetrace.features.gate.extent import added, has_grown
from dyetrace.graph.ids import NOWHERE
from dyetrace.graph.tags import members
from dyetrace.lineage.exceptions import covers
from dyetrace.lineage.saved_names import refers_to
from dyetrace.lineage.view import View
from dyetrace.policy import Exemption


def excuse(view: View, found: pd.DataFrame) -> tuple[pd.DataFrame, set[Exemption]]:
    """The findings that still stand, and the exceptions that covered any.

    A finding is excused once exceptions cover each of its tags. A decision covers it only within
    the extent that it had then.
    """
    live = [each for each in view.policy.exceptions if each.live(view.today) and not each.source]
    if found.empty or not live:
        return found, set()
    at_node: dict[int, list[Exemption]] = defaultdict(list)
    for cover in covers(view.record, live):
        for node in cover.target:
            at_node[node].append(cover.exception)

    def candidates(node: int, name: str) -> Iterator[Exemption]:
        yield from at_node[node]
        if node == NOWHERE:
            yield from (each for each in live if refers_to(each.target, name))

    used: set[Exemption] = set()
    standing, growth = [], []
    fields = found[["node", "name", "rule", "subject", "tag", "extent"]].to_numpy().tolist()
    for node, name, rule, subject, tag, extent in fields:
        tags = set(members(tag))
        applying = [each for each in candidates(node, name) if each.excuses(rule, subject, tags)]
        used.update(applying)
        left = tags.difference(*(each.tags or tags for each in applying))
        is_bounded = applying and all(each.subjects for each in applying)
        accepted = (item for each in applying for item in each.extent)
        more = added(members(extent), accepted) if is_bounded else []
        standing.append(bool(left or more or not applying))
        growth.append(has_grown(more))
    return found.assign(detail=found.detail + growth)[standing], used
