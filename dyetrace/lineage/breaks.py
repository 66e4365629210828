"""Where the trail is lost, and what to do about it."""

from datetime import datetime, timedelta
from typing import Any

import pandas as pd

from dyetrace.graph.ids import NOWHERE, each_distinct, pick
from dyetrace.lineage import queries
from dyetrace.lineage.audit import Audit
from dyetrace.lineage.blind_spots import blind_spots, reads_anything
from dyetrace.lineage.declared import standing_breaks
from dyetrace.lineage.deleted_sources import surviving_copies
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.kinds import (
    DISPUTED_ORDER,
    IS_BUILT_IN,
    NOT_LOADED,
    READS_A_STREAM,
    READS_SOME_FILES,
    REDEFINED,
    SINCE_ITS_LOAD,
    TWIN_COLUMNS,
    Reason,
)
from dyetrace.policy import Policy
from dyetrace.store.record import Record

FIELDS = ["asset", "column", "reason", "detail", "sensitive", "advice", "platform", "owner"]

ADVICE = {
    Reason.UNPARSED: "If the --dialect is right, it cannot be traced: state its edges in a table.",
    Reason.OPAQUE_CODE: "Load its code or its OpenLineage events, or state its edges in a table.",
    Reason.DELETED_SOURCE: "Tag this copy, so that it is audited in place of its source.",
    Reason.NO_COLUMN_LINEAGE: "Load the SQL, events or workbook of this step.",
    Reason.EXPORT: "Find who receives the copy, and load their lineage or record them.",
    Reason.SMALL_GROUP: "A small group can single a person out. Check with `dyetrace scan`.",
    Reason.FREE_TEXT: "Look at the contents with `dyetrace scan`.",
    Reason.INDIRECT: "Check whether being in the result gives the value away.",
    Reason.STALE: "Load a fresh export of the feed.",
}
"""The gravest first."""

SCANNED = "a scan found "
"""How the detail begins of a break that is a scan's suggestion."""

_FOLLOW_BY_HAND = "Find where it puts the data, and state those edges in a table."
_SAY_WHENCE = "State the edges from what it reads in a table, or load its OpenLineage events."
_TELL_APART = "Rename one of them, or make sure that both are tagged in the warehouse."
_RELOAD = (
    "Load that feed again, after any other that lists the table's columns. If it is a log, unload "
    "it first."
)
_AGREE = "Name the columns in the SQL, or replace the outdated list and load the SQL again."
_ONE_FEED = "Load its code in the same feed as its caller, or state its edges in a table."
_REVIEW = "Review it. If it is right, `dyetrace tag` the column, and scan again."
_HARMLESS_UNLESS_SENSITIVE = [Reason.INDIRECT, Reason.SMALL_GROUP]
_NAMED = 5


def all_breaks(record: Record, policy: Policy, audit: Audit) -> pd.DataFrame:
    nodes, vocabulary = audit.nodes, Vocabulary(record, policy)
    breaks = standing_breaks(record, vocabulary)
    in_sensitive_asset = (breaks.reason == Reason.FREE_TEXT) & breaks.asset.isin(nodes.asset_id)
    sensitive = _touching(breaks, nodes) | in_sensitive_asset | is_scanned(breaks)
    sensitive |= breaks.index.isin(blind_spots(record, vocabulary, audit).index)
    breaks = breaks.assign(sensitive=sensitive)
    breaks = breaks[breaks.sensitive | ~breaks.reason.isin(_HARMLESS_UNLESS_SENSITIVE)]
    if len(copies := surviving_copies(record, vocabulary, audit)):
        detail = "it was made from " + copies.origin + ", which was tagged and is deleted"
        below = copies[["node"]].assign(reason=Reason.DELETED_SOURCE.value, detail=detail)
        breaks = pd.concat([breaks.drop(columns="asset"), below.assign(sensitive=True)])
    return _described(record, _with_stale(record, policy, breaks))


def breaks_on(record: Record, policy: Policy, nodes: pd.DataFrame) -> pd.DataFrame:
    """The breaks on the way of an answer that went through these of `queries.nodes`."""
    return _described(record, _on_the_way(record, policy, nodes))


def note_breaks(record: Record, policy: Policy, nodes: pd.DataFrame) -> dict[str, Any]:
    """`breaks_on` in brief, for an answer's summary."""
    breaks = _on_the_way(record, policy, nodes)
    counts = breaks.reason.value_counts()
    gravest = breaks.assign(gravity=gravity(breaks)).sort_values("gravity", kind="stable")
    return {
        "count": len(breaks),
        "reasons": {reason.value: int(counts[reason]) for reason in ADVICE if reason in counts},
        "first": _described(record, gravest.head(_NAMED))[FIELDS[:4]].to_dict("records"),
    }


def is_scanned(breaks: pd.DataFrame) -> pd.Series:
    return breaks.detail.str.startswith(SCANNED)


def stale_feeds(record: Record, policy: Policy) -> dict[str, int]:
    """The age in days of each feed whose lineage is too old to trust."""
    now = record.now
    ages = {
        name: now - datetime.fromisoformat(feed["as_of"]) for name, feed in record.feeds.items()
    }
    limit = timedelta(days=policy.stale_after_days)
    return {name: age.days for name, age in ages.items() if age > limit}


def lineage_coverage(record: Record, by: str) -> pd.DataFrame:
    """By platform or owner: of the live assets that anything flows into, how many are traced."""
    assets, edges = record.graph.assets, record.graph.edges
    to_asset = edges.target == edges.target_asset
    vague = edges.target_asset[to_asset & (edges.kind != "indirect")]
    fed = assets[assets.id.isin(edges.target_asset) & (assets.status == "active")]
    fed = fed.assign(traced=~fed.id.isin(vague))
    counts = fed.groupby(by).traced.agg(assets="size", traced="sum").reset_index()
    return counts.assign(coverage=1000 * counts.traced // counts.assets / 10)


def _on_the_way(record: Record, policy: Policy, nodes: pd.DataFrame) -> pd.DataFrame:
    breaks = standing_breaks(record, Vocabulary(record, policy))
    touching = _touching(breaks, nodes) | reads_anything(record, breaks)
    return _with_stale(record, policy, breaks[touching].assign(sensitive=True))


def _touching(breaks: pd.DataFrame, nodes: pd.DataFrame) -> pd.Series:
    """On one of the nodes, or on the asset of one."""
    return breaks.node.isin(nodes.index) | breaks.node.isin(nodes.asset_id)


def _with_stale(record: Record, policy: Policy, breaks: pd.DataFrame) -> pd.DataFrame:
    details = [
        f"the feed {name} is {days} days old" for name, days in stale_feeds(record, policy).items()
    ]
    stale = pd.DataFrame({"detail": details}, dtype="str")
    stale = stale.assign(node=NOWHERE, asset=NOWHERE, reason=Reason.STALE.value, sensitive=False)
    return pd.concat([breaks, stale], ignore_index=True)


def _described(record: Record, breaks: pd.DataFrame) -> pd.DataFrame:
    """`FIELDS` and `node`, sensitive and grave ones first."""
    nodes = queries.nodes(record, breaks.node)
    breaks = breaks.assign(
        **{
            name: pick(nodes[name], breaks.node, "")
            for name in ("asset", "column", "platform", "owner")
        },
        advice=advice_for(breaks),
        gravity=gravity(breaks),
        harmless=~breaks.sensitive,
    )
    order = ["harmless", "gravity", "asset", "column", "detail"]
    return breaks.sort_values(order, ignore_index=True)[[*FIELDS, "node"]]


def advice_for(breaks: pd.DataFrame) -> pd.Series:
    advice = each_distinct(breaks.reason, ADVICE.__getitem__).mask(is_scanned(breaks), _REVIEW)
    advice = advice.mask(breaks.detail == TWIN_COLUMNS, _TELL_APART)
    advice = advice.mask(breaks.detail.str.contains(SINCE_ITS_LOAD, regex=False), _RELOAD)
    advice = advice.mask(breaks.detail.str.contains(DISPUTED_ORDER, regex=False), _AGREE)
    is_unplaced = breaks.detail.str.contains(f"{READS_A_STREAM}|{READS_SOME_FILES}")
    advice = advice.mask(is_unplaced, _SAY_WHENCE)
    advice = advice.mask(breaks.detail.str.endswith((NOT_LOADED, REDEFINED)), _ONE_FEED)
    return advice.mask(breaks.detail.str.endswith(IS_BUILT_IN), _FOLLOW_BY_HAND)


def gravity(breaks: pd.DataFrame) -> pd.Series:
    """What a scan saw comes before what might be."""
    return each_distinct(breaks.reason, list(ADVICE).index, "int64").mask(is_scanned(breaks), -1)
