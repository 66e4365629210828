"""Rules about the exceptions themselves."""

from collections.abc import Iterator

import pandas as pd

from dyetrace.features.gate.findings import CheckRun, finding, rule
from dyetrace.graph.ids import NOWHERE
from dyetrace.graph.tags import SEPARATOR
from dyetrace.lineage import queries
from dyetrace.lineage.exceptions import Cover, covers
from dyetrace.lineage.verdicts import State
from dyetrace.lineage.view import View
from dyetrace.model.kinds import Check, Severity

_BLOCKED = "only an exception that cuts the forbidden edge, with `from`, lifts a block."
_OUTGROWN = "it was made for other sources, or for less of the value. Decide again, or withdraw it."


@rule(Check.EXPIRED_EXCEPTION, Severity.ERROR)
def expired_exception(run: CheckRun) -> Iterator[pd.DataFrame]:
    for cover in _covers(run.view, live=False):
        yield _about(cover, f"expired on {cover.exception.expires}. Renew it or remove it.")


@rule(Check.UNUSED_EXCEPTION, Severity.WARNING)
def unused_exception(run: CheckRun) -> Iterator[pd.DataFrame]:
    view = run.view
    live = [each for each in _covers(view, live=True) if each.exception not in run.used_exceptions]
    targets = [node for cover in live for node in cover.target]
    arrived = view.audit.arrivals[view.audit.arrivals.target.isin(targets)]
    excepted, blocked, missing = (
        _nodes_and_tags(arrived[arrived.state == state])
        for state in (State.EXCEPTED, State.BLOCKED, State.MISSING)
    )
    flows = queries.flows(view.record, targets, upstream=True)
    carrying = set(flows.pair[flows.source.isin(view.audit.nodes.index)].tolist())
    for cover in live:
        exception = cover.exception
        nodes = [] if exception.source else cover.target
        covered = {(node, tag) for node in nodes for tag in exception.tags or view.policy.tags}
        if not exception.covers_flows:
            cause = f"there is no {exception.rule} finding for it to excuse. Remove it."
        elif covered & excepted or carrying.intersection(cover.pairs):
            continue
        elif cover.unclear:
            cause = cover.unclear
        elif exception.source:
            cause = f"no governed data comes directly from {exception.source}."
        elif covered & missing:
            cause = _OUTGROWN
        else:
            cause = _BLOCKED if covered & blocked else "no tag is missing there. Remove it."
        yield _about(cover, f"covers nothing: {cause}")


def _covers(view: View, *, live: bool) -> list[Cover]:
    """Not those about tags that this run leaves out, or about a rule that is off."""
    policy = view.policy
    relevant = [
        each
        for each in policy.exceptions
        if each.live(view.today) == live
        and (not each.tags or policy.tags.keys() & each.tags)
        and not (each.rule and policy.rules.get(each.rule) == Severity.OFF)
    ]
    return list(covers(view.record, relevant))


def _nodes_and_tags(rows: pd.DataFrame) -> set[tuple[int, str]]:
    return set(zip(rows.target.tolist(), rows.tag.tolist(), strict=True))


def _about(cover: Cover, problem: str) -> pd.DataFrame:
    exception = cover.exception
    return finding(
        f"The exception for {exception.target} ({exception.place}; owner {exception.owner}) "
        + problem,
        node=cover.target[0] if cover.target else NOWHERE,
        tag=SEPARATOR.join(sorted(exception.tags)),
        subject=" > ".join(filter(None, [exception.source, exception.target])),
    )
