"""Breaks where a feed was traced with a list of a table's columns that has since changed."""

import pandas as pd

from dyetrace.graph.identity import Directory, Identity
from dyetrace.graph.ids import keys_of, node_ids
from dyetrace.graph.unmatched_tables import into_bi
from dyetrace.model.kinds import OUTDATED_FEED, Reason


def outdated_layouts(
    layouts: pd.DataFrame, edges: pd.DataFrame, columns: pd.DataFrame, identities: list[Identity]
) -> pd.DataFrame:
    """The first three are rows of facts, with their feeds.

    A script's star follows a new column by a latent edge, and needs no break. One in a BI tool's
    SQL does not, and is a blind spot.
    """
    seen = _with_ids(layouts, identities)
    listed = _listed(columns[columns.asset.isin(seen.asset) & columns.position.notna()])
    now = seen[["asset", "feed"]].drop_duplicates().merge(listed)
    now = now.merge(seen.rename(columns={"position": "was"}), "left")
    gained, moved = now[now.was.isna()], now[now.was.notna() & (now.was != now.position)]

    computed = gained.merge(_computed(edges[edges.target_asset.isin(gained.asset)]))
    edges = edges[edges.feed.isin([*gained.feed.unique(), *moved.feed.unique()])]
    observed, edges = edges[edges["at"].notna()], edges[edges["at"].isna() & ~edges.latent]
    in_bi = into_bi(edges)
    by_position = pd.concat([_tables(edges, "target"), _read_whole(seen, edges[~in_bi])])
    may_copy = [
        moved.merge(by_position),
        _with_namesake(gained, edges),
        _there_already(gained, seen, observed),
        gained.merge(_read_whole(seen, edges[in_bi & (edges.expression != "")])),
    ]
    may_matter = [
        moved.merge(_tables(edges, "source")),
        gained.merge(_tables(edges[in_bi], "source")),
        gained[gained["at"].isna()].merge(_read_whole(seen, observed)),  # it may be an old one
        computed,  # a table that is made LIKE this one may get it too
    ]
    found = pd.concat(
        [
            pd.concat(may_copy).assign(reason=Reason.OPAQUE_CODE.value),
            pd.concat(may_matter).assign(reason=Reason.NO_COLUMN_LINEAGE.value),
        ]
    ).drop_duplicates(["node", "feed"], ignore_index=True)
    return found[["node", "asset", "reason"]].assign(
        detail=OUTDATED_FEED + found.feed.astype("str")
    )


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


def _computed(edges: pd.DataFrame) -> pd.DataFrame:
    """The columns that are filled from others of their own table."""
    own = edges[edges.source_asset == edges.target_asset]
    return pd.DataFrame({"node": node_ids(own.target_asset, own.target_column)}).drop_duplicates()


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
