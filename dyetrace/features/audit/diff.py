"""The gaps that opened and closed between two runs, and whether a closed one was really fixed."""

from typing import Any

import pandas as pd

from dyetrace.features.audit.runs import Run
from dyetrace.graph.ids import each_distinct, pick
from dyetrace.graph.tags import joined_by
from dyetrace.lineage.saved_names import as_known_now, asset_keys
from dyetrace.lineage.verdicts import State
from dyetrace.lineage.vocabulary import as_lists
from dyetrace.model import names
from dyetrace.model.answers.audit import DiffRow

FIELDS = DiffRow.columns()

_GAPS = [State.MISSING, State.BLOCKED]
_DETAILS = {
    "new-source": "The source is new, or newly tagged.",
    "new-flow": "The data did not reach the target before.",
    "tag-removed": "The target had the tag, and lost it.",
    "exception-ended": "An exception expired, or was removed.",
    "now-required": "It was a review, and now the tag is required.",
    "now-blocked": "The data now takes a hop that the policy forbids.",
    "tagged": "The target has the tag now.",
    "target-deleted": "The target was deleted.",
    "no-longer-flows": "The lineage no longer carries the data there.",
    "rows-remain": "The flow has ended. The rows that it wrote stay until they are cleared.",
    "excepted": "An exception covers it. The tag is still missing.",
    "now-review": "It is an open review now. The tag is still missing.",
    "source-moved": "The flow is now reported from a source further upstream.",
    "source-deleted": "The source was deleted. Its copy may remain.",
    "source-untagged": "The source lost its tag, so nothing is followed from it.",
    "feed-unloaded": "Out of sight, because of a feed that was unloaded or emptied: ",
    "policy-changed": "The policy changed, and no longer asks for the tag there.",
    "trail-broken": "There is a new trail break, which may hide the flow.",
}
_ONLY_HERE = "The target has the tag now, but only in dyetrace."
_MAY_REMAIN = " Its old rows may remain."
_FIXED = ["tagged", "target-deleted", "no-longer-flows"]


def diff(before: Run, after: Run) -> tuple[pd.DataFrame, dict[str, Any]]:
    """A row for each source, target and cause, those that opened first, and their summary."""
    before, after = _keyed(before, after.assets), _keyed(after, after.assets)
    rows = _by_pair(pd.concat([_opened(before, after), _closed(before, after)], ignore_index=True))
    unloaded = ", ".join(_unloaded(before, after)) + "."
    details = _DETAILS | {"feed-unloaded": _DETAILS["feed-unloaded"] + unloaded}
    rows = rows.assign(fixed=rows.why.isin(_FIXED), detail=each_distinct(rows.why, details.get))
    rows = rows.assign(detail=rows.detail.mask(rows.only_in_dyetrace, _ONLY_HERE))
    may_remain = (rows.why == "no-longer-flows") & rows.target.isin(_old_rows(after).target)
    rows = rows.assign(detail=rows.detail.mask(may_remain, rows.detail + _MAY_REMAIN))
    order = ["change", "fixed", *FIELDS[1:5], "why"]
    ascending = [field != "change" for field in order]
    rows = rows.sort_values(order, ascending=ascending, ignore_index=True)[FIELDS]

    figures = ("run", "kept_at", "coverage", "gaps", "blind_spots", "coverage_without")
    return rows, {
        "before": {name: before.about.get(name) for name in figures},
        "after": {name: after.about.get(name) for name in figures},
        "opened": int((rows.change == "opened").sum()),
        "closed": int((rows.change == "closed").sum()),
        "fixed": int(rows.fixed.sum()),
        "only_in_dyetrace": int(rows.only_in_dyetrace.sum()),
    }


def _opened(before: Run, after: Run) -> pd.DataFrame:
    gaps = _gaps(after, before)
    blocked = (gaps.state == State.BLOCKED) & (gaps.other != "")
    why = _first_that_holds(
        "new-flow",
        {
            "now-blocked": blocked,
            "tag-removed": gaps.other == State.INHERITED,
            "exception-ended": gaps.other == State.EXCEPTED,
            "now-required": gaps.other == State.REVIEW,
            "new-source": ~gaps.source.isin(before.sources.source),
        },
    )
    opened = ~gaps.other.isin(_GAPS) | (blocked & (gaps.other != State.BLOCKED))
    return gaps.assign(change="opened", why=why, only_in_dyetrace=False)[opened]


def _closed(before: Run, after: Run) -> pd.DataFrame:
    """The data is taken to have stopped flowing only when nothing else could have hidden it."""
    gaps = _gaps(before, after)
    unloaded, tagged = _unloaded(before, after), after.flows[after.flows.state == State.INHERITED]
    deleted = after.assets[after.assets.status == "deleted"]
    deleted_keys = asset_keys(deleted.platform, deleted["name"])
    no_source = ~gaps.source.isin(after.sources.source)
    moved = no_source & gaps.source.isin(after.flows.target)
    moved &= gaps.target.isin(after.flows.target)
    tag_unloaded = gaps.source.isin(before.sources.source[before.sources.feed.isin(unloaded)])
    lineage_unloaded = any(before.about["feeds"][feed] for feed in unloaded)
    new_rules = before.about["rules"] != after.about["rules"]
    has_tag = (gaps.other == State.INHERITED) | (moved & gaps.target.isin(tagged.target))
    unblocked = has_tag & (gaps.state == State.BLOCKED) & new_rules
    old_rows = _old_rows(after)
    known_breaks = after.breaks.merge(before.breaks.drop_duplicates())
    why = _first_that_holds(
        "no-longer-flows",
        {
            "excepted": gaps.other == State.EXCEPTED,
            "now-review": gaps.other == State.REVIEW,
            "tagged": has_tag & ~unblocked,
            "target-deleted": gaps.target_key.isin(deleted_keys),
            "source-deleted": gaps.source_key.isin(deleted_keys),
            "source-moved": moved,
            "feed-unloaded": (no_source & tag_unloaded) | (~no_source & lineage_unloaded),
            "source-untagged": no_source & gaps.tag.isin(after.about["governed"]),
            "policy-changed": pd.Series(new_rules, gaps.index),
            "trail-broken": pd.Series(len(known_breaks) < len(after.breaks), gaps.index),
            "rows-remain": gaps.target.isin(old_rows.target[old_rows.is_certain]),
        },
    )
    local = tagged.target[tagged.get("only_in_dyetrace", pd.Series(False, tagged.index))]
    only_here = (why == "tagged") & gaps.target.isin(local)
    return gaps.assign(change="closed", why=why, only_in_dyetrace=only_here)[
        ~gaps.other.isin(_GAPS)
    ]


def _gaps(run: Run, other: Run) -> pd.DataFrame:
    """A run's gaps, tag by tag, with their state in the other run, if they have one there."""
    gaps = run.flows[run.flows.state.isin(_GAPS)]
    states = other.flows.set_index(other.flows.source + other.flows.target).state
    return gaps.assign(
        other=pick(states[~states.index.duplicated()], gaps.source + gaps.target, "")
    )


def _old_rows(run: Run) -> pd.DataFrame:
    fields = ["target_platform", "target_asset", "target_column", "tag"]
    rows = pd.DataFrame(run.about.get("old_rows", []), columns=[*fields, "is_certain"])
    types = dict.fromkeys(fields, "str") | {"is_certain": "bool"}
    return _with_keys(rows.astype(types), run.assets, "target")


def _keyed(run: Run, assets: pd.DataFrame) -> Run:
    return run._replace(
        flows=_with_keys(run.flows, assets, "source", "target"),
        sources=_with_keys(run.sources, assets, "source"),
    )


def _with_keys(table: pd.DataFrame, assets: pd.DataFrame, *ends: str) -> pd.DataFrame:
    """With each end as the key of a node and a tag, and `*_key` as that of the asset alone."""
    for end in ends:
        asset = as_known_now(asset_keys(table[f"{end}_platform"], table[f"{end}_asset"]), assets)
        column = each_distinct(table[f"{end}_column"], names.fold)
        key = asset + "\n" + column + "\n" + table.tag + "\n"
        table = table.assign(**{end: key, f"{end}_key": asset})
    return table


def _by_pair(changes: pd.DataFrame) -> pd.DataFrame:
    same = ["change", "why", "source_key", "source_column", "target_key", "target_column"]
    changes = changes.assign(group=changes.groupby(same).ngroup())
    rows = changes.sort_values("only_in_dyetrace", ascending=False).drop_duplicates("group")
    tags = pick(joined_by(changes[["group", "tag"]], "group"), rows.group, "")
    return rows.assign(tags=as_lists(tags))


def _first_that_holds(otherwise: str, causes: dict[str, pd.Series]) -> pd.Series:
    index = next(iter(causes.values())).index
    cases = [(holds, cause) for cause, holds in causes.items()]
    return pd.Series(otherwise, index, dtype="str").case_when(cases)


def _unloaded(before: Run, after: Run) -> list[str]:
    had_lineage = {feed for feed, edges in before.about["feeds"].items() if edges}
    emptied = had_lineage.intersection(after.about.get("emptied", ()))
    return sorted(before.about["feeds"].keys() - after.about["feeds"].keys() | emptied)
