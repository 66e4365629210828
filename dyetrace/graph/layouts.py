"""Breaks where a feed was traced with a list of a table's columns that has since changed."""

import pandas as pd

from dyetrace.graph.identity import Directory, Identity
from dyetrace.graph.ids import keys_of, node_ids
from dyetrace.graph.unmatched_tables import into_bi
from dyetrace.model.kinds import OUTDATED_FEED, OUTDATED_NAMESAKE, OUTDATED_TABLE, Reason


def outdated_layouts(
    layouts: pd.DataFrame, edges: pd.DataFrame, columns: pd.DataFrame, identities: list[Identity]
) -> pd.DataFrame:
    """The first three are rows of facts, with their feeds.

    Any change may give a name another meaning, and is a break. It is a blind spot if a copy is
    likely. A script's star is not, since it follows a new column by a latent edge.
    """
    seen = _with_ids(layouts, identities)
    listed = _listed(columns[columns.asset.isin(seen.asset) & columns.position.notna()])
    now = seen[["asset", "feed"]].drop_duplicates().merge(listed)
    now = now.merge(seen.rename(columns={"position": "was"}), "left")
    gained, moved = now[now.was.isna()], now[now.was.notna() & (now.was != now.position)]

    lost = seen[seen.asset.isin(listed.asset) & ~seen.node.isin(listed.node)]
    edges = edges[
        edges.feed.isin([*gained.feed.unique(), *moved.feed.unique(), *lost.feed.unique()])
    ]
    observed, edges = edges[edges["at"].notna()], edges[edges["at"].isna() & ~edges.latent]
    in_bi = into_bi(edges)
    by_position = pd.concat([_tables(edges, "target"), _read_whole(seen, edges[~in_bi])])
    may_copy = [
        moved.merge(by_position),
        _with_namesake(gained, edges),
        _with_alias(gained, edges[~in_bi]),
        _there_already(gained, seen, observed),
        gained.merge(_read_whole(seen, edges[in_bi & (edges.expression != "")])),
    ]
    may_matter = [
        moved.merge(_tables(edges, "source")),
        _in_code(gained, observed),
        gained[gained["at"].isna()].merge(_read_whole(seen, observed)),  # it may be an old one
    ]
    shrunk = _in_code(lost.assign(node=lost.asset), observed)
    kinds = (
        (pd.concat(may_copy), Reason.OPAQUE_CODE, OUTDATED_FEED),
        (_rebound(gained, lost, edges[~in_bi], columns), Reason.OPAQUE_CODE, OUTDATED_NAMESAKE),
        (pd.concat(may_matter), Reason.NO_COLUMN_LINEAGE, OUTDATED_FEED),
        (shrunk, Reason.NO_COLUMN_LINEAGE, OUTDATED_TABLE),
    )
    found = pd.concat(
        rows.assign(reason=reason.value, detail=words + rows.feed.astype("str"))
        for rows, reason, words in kinds
    )
    found = found.drop_duplicates(["node", "feed"], ignore_index=True)
    return found[["node", "asset", "reason", "detail"]]


def _with_ids(layouts: pd.DataFrame, identities: list[Identity]) -> pd.DataFrame:
    tables = layouts[["platform", "asset"]].drop_duplicates()
    ids = list(map(Directory(identities).meant, tables.platform, tables.asset))
    seen = layouts.merge(tables.assign(id=pd.array(ids, "int64")))
    seen = seen.assign(asset=seen.id, node=node_ids(seen.id, seen.column))
    return seen[["node", "asset", "feed", "position"]]


def _listed(columns: pd.DataFrame) -> pd.DataFrame:
    """The places that any feed declares, and those that were last observed."""
    is_last = columns["at"] == columns.groupby("asset")["at"].transform("max")
    listed = columns[columns["at"].isna() | is_last]
    return listed[["node", "asset", "position", "at"]].assign(key=keys_of(listed.column))


def _tables(edges: pd.DataFrame, end: str) -> pd.DataFrame:
    return edges[["feed"]].assign(asset=edges[f"{end}_asset"]).drop_duplicates()


def _in_code(changed: pd.DataFrame, observed: pd.DataFrame) -> pd.DataFrame:
    """Less the changes to tables whose use a log saw. That is over, and code may run again."""
    logged = pd.concat(_tables(observed, end) for end in ("source", "target"))
    return changed[
        ~changed.set_index(["feed", "asset"]).index.isin(pd.MultiIndex.from_frame(logged))
    ]


def _read_whole(seen: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """The tables whose every column a feed reads, as a star does."""
    read = edges[["feed"]].assign(node=node_ids(edges.source_asset, edges.source_column))
    is_read = pd.MultiIndex.from_frame(seen[["feed", "node"]]).isin(pd.MultiIndex.from_frame(read))
    tables = seen[["feed", "asset"]]
    is_whole = tables.assign(read=is_read).groupby(["feed", "asset"]).read.transform("all")
    return tables[is_whole].drop_duplicates()


def _there_already(gained: pd.DataFrame, seen: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """One log saw the column before another, which was loaded first, saw whole rows read."""
    read_at = edges.groupby(["feed", "source_asset"])["at"].max().rename_axis(["feed", "asset"])
    found = gained.merge(_read_whole(seen, edges)).merge(read_at.reset_index(name="read_at"))
    return found[found["at"] < found.read_at]


def _with_namesake(gained: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """A bare name in a join was found in another of its tables. It may now be this column."""
    steps = edges[["feed", "target_asset"]].assign(asset=edges.source_asset)
    read = steps.assign(key=keys_of(edges.source_column)).rename(columns={"asset": "other"})
    found = gained.merge(steps.drop_duplicates()).merge(read.drop_duplicates())
    return found[found.other != found.asset]


def _with_alias(gained: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """A bare name was found among the query's own aliases, which a column now goes before."""
    named = edges[["feed", "target_asset"]].assign(key=keys_of(edges.target_column))
    steps = edges[["feed", "target_asset"]].assign(asset=edges.source_asset)
    return gained.merge(steps.drop_duplicates()).merge(named.drop_duplicates())


def _rebound(
    gained: pd.DataFrame, lost: pd.DataFrame, edges: pd.DataFrame, columns: pd.DataFrame
) -> pd.DataFrame:
    """The namesakes, in a step's sources, of what its target has gained or another source has lost.

    `MERGE ... INSERT *` takes the first, and a bare name may now find the second.
    """
    read = edges[["feed", "target_asset"]].assign(
        node=node_ids(edges.source_asset, edges.source_column), key=keys_of(edges.source_column)
    )
    wanted = [gained.assign(target_asset=gained.asset), read.merge(lost[["feed", "node"]])]
    names = pd.concat(wanted)[["feed", "target_asset", "key"]].drop_duplicates()
    steps = edges[["feed", "target_asset"]].assign(asset=edges.source_asset).drop_duplicates()
    steps = steps[steps.asset != steps.target_asset].merge(names)
    found = steps.merge(
        _listed(columns[columns.asset.isin(steps.asset) & columns.position.notna()])
    )
    taken = pd.MultiIndex.from_frame(read[["feed", "target_asset", "node"]])
    return found[~found.set_index(["feed", "target_asset", "node"]).index.isin(taken)]
