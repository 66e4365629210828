"""Whether an observed drop or overwrite was surely of the table that other inputs filled.

Names that may be one table are one asset. That is safe for what is added, and not for what ends.
"""

from collections.abc import Sequence

import pandas as pd

from dyetrace.graph.identity import Identity, is_address
from dyetrace.graph.unmade_tables import namesakes
from dyetrace.model import names
from dyetrace.model.facts import ChangeType

_ON_A_SERVER = [ChangeType.LOGGED_ON, ChangeType.REPORTED_ON]
_REMOVALS = [ChangeType.DROPPED, ChangeType.OVERWRITTEN]


def sure_removals(
    changes: pd.DataFrame, assets: pd.DataFrame, edges: pd.DataFrame, identities: Sequence[Identity]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The first two, less the doubtful rows. All three have the `name` that their input gave."""
    ends = changes.happening.isin(_REMOVALS) & changes["at"].notna()
    is_deleted = (assets.status == "deleted") & assets["at"].notna()
    removals = pd.concat([changes[ends], assets[is_deleted]], join="inner")[["asset", "name"]]
    if removals.empty:
        return changes, assets
    servers = changes[changes.happening.isin(_ON_A_SERVER)].groupby(["asset", "happening"]).server
    spread = [asset for asset, _ in servers.nunique().loc[lambda count: count > 1].index]
    doubtful = _under_other_names(removals.drop_duplicates(), edges, identities)
    hidden = _hidden(assets, identities)

    def is_doubtful(rows: pd.DataFrame) -> pd.Series:
        is_misnamed = rows.set_index(["asset", "name"]).index.isin(doubtful)
        return rows.asset.isin(spread) | is_misnamed | _may_be_hidden(rows, hidden)

    return changes[~(ends & is_doubtful(changes))], assets[~(is_deleted & is_doubtful(assets))]


def _hidden(assets: pd.DataFrame, identities: Sequence[Identity]) -> pd.DataFrame:
    """asset, feed and `since`, for each table that has the name of a log's temporary one."""
    temporary = assets.loc[(assets.type == "temporary") & assets["at"].notna()]
    ids = {key: one.id for one in identities for key in one.keys} if len(temporary) else {}
    pairs = [(ids[version], ids[plain]) for version, plain in namesakes(ids)]
    found = temporary.merge(pd.DataFrame(pairs, columns=["asset", "lasting"], dtype="int64"))
    return found[["lasting", "feed", "at"]].set_axis(["asset", "hiding", "since"], axis=1)


def _may_be_hidden(rows: pd.DataFrame, hidden: pd.DataFrame) -> pd.Series:
    """Only within one feed is it known whose session has the temporary table."""
    pairs = rows[["asset", "feed", "at"]].reset_index(names="row").merge(hidden)
    is_hidden = (pairs.feed != pairs.hiding) & (pairs.since <= pairs["at"])
    return rows.index.to_series().isin(pairs.row[is_hidden])


def _under_other_names(
    removals: pd.DataFrame, edges: pd.DataFrame, identities: Sequence[Identity]
) -> list[tuple[int, str]]:
    fills = edges[edges["at"].notna() & edges.target_asset.isin(removals.asset)]
    fills = fills[["target_asset", "name", "source_asset"]].drop_duplicates()
    pairs = removals.merge(fills.set_axis(["asset", "filled", "source"], axis=1))
    pairs = pairs[(pairs["name"] != pairs.filled) & (pairs.source != pairs.asset)]
    keys = {one.id: one.keys[0] for one in identities} if len(pairs) else {}
    return [
        (asset, removed)
        for asset, removed, filled, source in pairs.to_numpy().tolist()
        if _may_differ(names.key(removed), names.key(filled), keys.get(source, ""))
    ]


def _may_differ(removed: str, filled: str, source: str) -> bool:
    """A table whose database is not said is taken to be in that of its source."""
    if is_address(removed) or is_address(filled):
        return False
    if "." not in removed and "." in filled:
        return filled.split(".")[-2] not in names.UNSAID_SCHEMAS
    if filled in names.suffixes(removed)[1:] and removed.count(".") > 1:
        return source.count(".") < 2 or source.split(".")[0] != removed.split(".")[0]
    return False
