"""Rules about how much of the estate the audit could see and settle."""

from collections.abc import Iterator
from pathlib import PureWindowsPath

import pandas as pd

from dyetrace.features.gate.extent import sources_at
from dyetrace.features.gate.findings import CheckRun, finding, findings, listed, rule
from dyetrace.graph.ids import each_distinct, pick
from dyetrace.graph.tags import SEPARATOR
from dyetrace.lineage import queries
from dyetrace.lineage.blind_spots import POSITION, blind_spots, last_seen
from dyetrace.lineage.breaks import advice_for, is_scanned, stale_feeds
from dyetrace.lineage.view import View
from dyetrace.model.kinds import Check, Reason, Severity
from dyetrace.policy import Policy
from dyetrace.policy.settings import DEFAULT_TAGS


@rule(Check.NO_SOURCE, Severity.ERROR)
def no_source(run: CheckRun) -> Iterator[pd.DataFrame]:
    if not run.audit_summary["sources"]:
        yield finding(run.audit_summary["warnings"][0])
        return
    policy = run.view.policy
    for tag in policy.tags if policy.set_aside else ():  # this run asked about some tags only
        meant = Policy(tags=policy.set_aside).near_miss(tag)
        if meant and tag not in run.view.vocabulary.held_by and tag not in DEFAULT_TAGS:
            yield finding(f"Nothing has the tag {tag}. Did you mean {meant}?", subject=tag)


@rule(Check.COVERAGE, Severity.ERROR)
def coverage(run: CheckRun) -> Iterator[pd.DataFrame]:
    reached, least = run.audit_summary["coverage"], run.min_coverage
    if least and reached is None:
        yield finding(
            f"No flow was audited, so coverage cannot reach {least:g}%. Load the lineage."
        )
    elif least and reached < least:
        yield finding(f"Coverage is {reached:g}%, below {least:g}%. Close gaps and decide reviews.")


@rule(Check.STALE_FEED, Severity.WARNING)
def stale_feed(run: CheckRun) -> Iterator[pd.DataFrame]:
    for feed, days in stale_feeds(run.view.record, run.view.policy).items():
        detail = f"The feed {feed} is {days:,} days old, so newer flows are unseen."
        yield finding(f"{detail} Load a fresh export.", subject=feed)


@rule(Check.BLIND_SPOT, Severity.ERROR, excusable=True)
def blind_spot(run: CheckRun) -> Iterator[pd.DataFrame]:
    view = run.view
    spots = blind_spots(view.record, view.vocabulary, view.audit).sort_values("detail")
    if spots.empty:
        return
    # A baseline knows a piece of code by its file and its fault, and counts those that are alike.
    subject = each_distinct(spots.detail, _without_positions)
    repeat = spots.groupby([spots.node, subject]).cumcount() + 1
    rows = spots[["node", "tag"]].assign(
        subject=subject.where(repeat == 1, subject + " #" + repeat.astype("str")),
        extent=(spots.code + SEPARATOR + sources_at(view, spots.node)).str.strip(SEPARATOR),
        name=each_distinct(subject, lambda text: text.partition(": ")[0]),
        severity=Severity.WARNING if run.baseline and run.baseline.outdated else "",
    )
    data = (listed(spots.tag) + " data here").where(spots.tag != "", "any table")
    detail = "Code that could not be followed may read " + data + " (" + spots.detail + "). "
    seen = last_seen(view.record, spots)
    detail += ("It last ran at " + seen + ". ").where(seen != "", "")
    yield findings(rows, detail + advice_for(spots))


@rule(Check.SCAN_FIND, Severity.ERROR, excusable=True)
def scan_find(run: CheckRun) -> Iterator[pd.DataFrame]:
    view, breaks = run.view, run.view.record.graph.breaks
    finds = breaks[is_scanned(breaks) & (breaks.reason == Reason.FREE_TEXT)]
    if finds.empty:
        return
    parts = finds.detail.str.extract(r"found (?P<what>.*) in \S+ of \S+ values, and suggests (.*)")
    tagsets = pick(queries.nodes(view.record, finds.node).tagset, finds.node, "")
    lacking = [_lacking(view, *each) for each in zip(parts[1].fillna(""), tagsets, strict=True)]
    rows = finds[["node"]].assign(tag=pd.Series(lacking, finds.index, "str"), subject=parts.what)
    detail = "A" + finds.detail.str[1:] + ", which the column lacks. Tag it, or remove the values."
    yield findings(rows, detail)[rows.tag != ""]


def _lacking(view: View, suggested: str, tagset: str) -> str:
    tags = {tag for each in suggested.split(", ") for tag in view.policy.means(each)}
    return SEPARATOR.join(sorted(tags - view.vocabulary.satisfied(tagset)))


def _without_positions(detail: str) -> str:
    """The same after lines are added above the code, and in another checkout."""
    place, colon, cause = POSITION.sub("", detail).partition(": ")
    is_file = colon and not place.startswith("on the way")
    return (PureWindowsPath(place).name if is_file else place) + colon + cause
