"""What limits a check, and is not among its findings."""

import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from dyetrace.features.gate.findings import CheckRun
from dyetrace.features.gate.holdings import unchecked
from dyetrace.lineage.audit import some
from dyetrace.lineage.deleted_copies import deleted_copies
from dyetrace.lineage.doubtful import namesake_tags, tagged_in_part, untagged_keys
from dyetrace.lineage.short_names import tagged_in_full
from dyetrace.lineage.view import View
from dyetrace.model.kinds import Check, Severity

_RENEW = (
    "The baseline is from an earlier release, and records neither blind spots nor sources. Until "
    "it is renewed, a blind spot only warns, and a source that loses its tag goes unnoticed. Read "
    "the warnings, then renew it: `dyetrace check --write-baseline {path}`."
)


def caveats(run: CheckRun, in_rows: set[str], blind_spots: int) -> list[str]:
    """`in_rows` are the details that findings already give, and `blind_spots` counts those open."""
    said = {*run.view.audit.warnings.warning, *in_rows}
    warnings = [each for each in run.audit_summary["warnings"] if each not in said]
    if run.baseline and run.baseline.outdated:
        warnings.append(_RENEW.format(path=shlex.quote(str(run.baseline.path))))
    warnings += [*_assumed(run.view), *_not_read(run.view.record.feeds)]
    return [*warnings, *_also_accepted(run, blind_spots), *unchecked(run.view)]


def _assumed(view: View) -> Iterator[str]:
    if keys := untagged_keys(view.record, view.audit):
        yield (
            "Some foreign keys refer to a source or its copy, and so hold its values "
            f"({some(keys)}). They and their copies are not audited until you tag them."
        )
    if deleted := set(deleted_copies(view.audit).asset):
        yield (
            f"Some untagged copies are no gaps, since an input says that they are deleted "
            f"({some(deleted)}). A DROP or a REPLACE is taken to have run, and a sheet's `status` "
            "to be up to date."
        )
    if guessed := tagged_in_full(view.record, view.audit):
        yield (
            "Some copies are taken to be tagged tables of a database or a schema that their "
            f"lineage does not name ({some(guessed)}). If they are in another, give the lineage "
            "their full names."
        )
    if partial := tagged_in_part(view.record, view.audit):
        yield (
            f"Some copies count as tagged because one of their columns is ({some(partial)}). No "
            "lineage says which columns get the data, so their others are not checked."
        )
    if namesakes := namesake_tags(view.record, view.audit):
        yield (
            f"Some copies count as tagged by a namesake of their source's tag ({some(namesakes)}). "
            "It may not have the same masking policy."
        )


def _not_read(feeds: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    if partial := [feed for feed, about in feeds.items() if about.get("skipped")]:
        yield (
            f"Some feeds have files that were skipped ({some(partial)}). The copies that those "
            "make are not seen. `dyetrace load` names them."
        )
    if unread := {name for about in feeds.values() for name in about.get("unread", ())}:
        yield (
            "Some sheets of edges or tags have fields that are only searched for known words "
            f"({some(unread)}). A row is believed, though such a field may take it back or tell "
            "of another copy."
        )


def _also_accepted(run: CheckRun, blind_spots: int) -> Iterator[str]:
    view = run.view
    live = (each for each in view.policy.exceptions if each.live(view.today))
    if places := {each.target for each in live if not (each.accepted or each.subjects)}:
        yield f"Some exceptions also cover whatever arrives later at their places ({some(places)})."
    is_checked = view.policy.rules.get(Check.BLIND_SPOT) != Severity.OFF
    if is_checked and run.audit_summary["blind_spots"] > blind_spots:
        yield (
            "An accepted blind spot stays accepted when only the code around it changes. So does "
            "one in a BI file, a log or an event that keeps its fault and its tables."
        )
