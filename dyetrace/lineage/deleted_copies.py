"""Untagged copies that are no gaps, only because some input says that they are gone."""

from datetime import timedelta

import pandas as pd

from dyetrace.graph.ids import pick
from dyetrace.graph.tags import joined_by
from dyetrace.lineage.audit import Audit
from dyetrace.lineage.fills import Fills
from dyetrace.lineage.verdicts import State
from dyetrace.lineage.view import View


def deleted_copies(audit: Audit) -> pd.DataFrame:
    """Rows of `audit.nodes`, with the `tag` that each lacks, one to a line."""
    nodes = audit.nodes[audit.nodes.deleted & ~audit.nodes.is_source]
    nodes = nodes[~nodes.asset.str.contains("#", regex=False)]  # temporary, or an earlier version
    if nodes.empty:
        return nodes.assign(tag="")
    arrivals = audit.arrivals[audit.arrivals.target.isin(nodes.index)]
    tags = joined_by(arrivals.loc[arrivals.state == State.MISSING, ["target", "tag"]], "target")
    return nodes.loc[tags.index].assign(tag=tags)


def still_written(view: View) -> pd.DataFrame:
    """Those that a sheet calls deleted, and that were `written_at` a time that it may not know of.

    A sheet has no times. When it is loaded, it may be as old as the policy lets any feed be.
    """
    if (copies := deleted_copies(view.audit)).empty:
        return copies
    fills = Fills(view.record)
    written, dropped, listed = (
        pick(times, copies.asset_id, pd.NaT)
        for times in (fills.written_at, fills.dropped_at, fills.listed_as_deleted)
    )
    is_recent = written > listed - timedelta(days=view.policy.stale_after_days)
    return copies.assign(written_at=written)[is_recent & ~(dropped > written)]
