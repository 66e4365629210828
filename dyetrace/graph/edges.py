"""Settling which of the edges that the feeds gave belong in the graph."""

from collections.abc import Set

import pandas as pd

from dyetrace.graph.ids import combine, node_ids
from dyetrace.model.facts import STAR, UNDATED, Edge
from dyetrace.model.kinds import Kind

FIELDS = [
    "source",
    "source_asset",
    "target",
    "target_asset",
    "kind",
    "expression",
    "job",
    "functions",
    "incomplete",
    "code",
]
_IDENTITY = ["source", "target", "kind", "expression", "functions"]
_ONE_RUN = pd.Timedelta(hours=1)
"""How far apart two reports of the same write may be."""


def settle_edges(edges: pd.DataFrame, columns: pd.DataFrame) -> pd.DataFrame:
    """Each flow once, without loops and without the table edges that column edges explain."""
    edges = edges[FIELDS]
    # Where the source column is not known, neither is what any column of the source does.
    from_asset = edges.source == edges.source_asset
    edges = edges.assign(
        incomplete=from_asset & (edges.incomplete | (edges.target != edges.target_asset)),
        target=edges.target.mask(from_asset, edges.target_asset),
    )
    edges = _through_nested_fields(edges[edges.source != edges.target], columns)

    assets = pd.Series(combine(edges.source_asset, edges.target_asset), index=edges.index)
    vague = (edges.source == edges.source_asset) & ~edges.incomplete
    explained = assets[vague].isin(assets[edges.target != edges.target_asset])
    explained |= _lists_its_columns(edges[vague], edges)
    return _distinct(edges.drop(explained.index[explained]))


def with_copies(edges: pd.DataFrame, pairs: Set[tuple[int, int]]) -> pd.DataFrame:
    """And a star from each pair's first asset to its second."""
    if not pairs:
        return edges
    # Undated, so that it holds for what a folder contained before an overwrite as well.
    template = Edge("", "", STAR, "", "", STAR, Kind.COPY.value, at=UNDATED, first_at=UNDATED)
    added = pd.DataFrame(sorted(pairs), columns=["source_asset", "target_asset"])
    added = added[added.source_asset != added.target_asset]
    shared = {field: value for field, value in template._asdict().items() if field not in added}
    added = added.assign(**shared).astype(edges.dtypes.drop("feed"))
    return pd.concat([edges, added], ignore_index=True)


def without_dropped(edges: pd.DataFrame) -> pd.DataFrame:
    """What a dropped column held lives on only in the copies that were made of it."""
    if not edges.dropped.any():
        return edges
    out = edges[edges.source_asset.isin(edges.target_asset[edges.dropped]) & ~edges.latent]
    into = edges[edges.dropped]
    read = node_ids(out.source_asset, out.source_column)
    unread = ~pd.Series(node_ids(into.target_asset, into.target_column), into.index).isin(read)
    return edges.drop(into.index[unread])


def _lists_its_columns(vague: pd.DataFrame, edges: pd.DataFrame) -> pd.Series:
    """The same job says which columns reach the target, which has none, as a dashboard has."""
    keys = ["source_asset", "target_asset", "job"]
    listed = edges[(edges.source != edges.source_asset) & (edges.target == edges.target_asset)]
    listed = listed[(listed.kind != Kind.INDIRECT) & (listed.job != "")]
    found = pd.MultiIndex.from_frame(vague[keys]).isin(pd.MultiIndex.from_frame(listed[keys]))
    return pd.Series(found, vague.index)


def explained_by_others(edges: pd.DataFrame) -> pd.DataFrame:
    """Of edges not yet settled, those without columns that only other jobs' columns explain.

    Column edges that are only a sample are always another job's. So are those of an earlier run.
    """
    pair = ["source_asset", "target_asset"]
    vague = edges[(edges.source == edges.source_asset) & (edges.target == edges.target_asset)]
    vague = vague[~vague.incomplete & (vague.source != vague.target)]
    finer = edges[edges.target_asset.isin(vague.target_asset)]
    finer = finer[(finer.source != finer.source_asset) & (finer.target != finer.target_asset)]
    keys = [*pair, "job"]
    explained = vague[[*keys, "at"]].merge(finer[pair].drop_duplicates())
    whole = finer.loc[~finer.incomplete, [*keys, "at"]]
    own = pd.concat([whole, whole.assign(job="")])
    found = _last_seen(explained, keys).merge(
        _last_seen(own, keys), how="left", on=keys, suffixes=("", "_finer"), indicator="by"
    )
    is_later = (found["at"] - _ONE_RUN > found.at_finer) & (found.job != "")
    return found.loc[(found.by == "left_only") | is_later, keys]


def explained_elsewhere(edges: pd.DataFrame) -> pd.DataFrame:
    """Those that name no job, if only another feed has columns. It may tell of other work."""
    pair = ["source_asset", "target_asset"]
    is_vague = (edges.source == edges.source_asset) & (edges.target == edges.target_asset)
    vague = edges.loc[is_vague & ~edges.incomplete & (edges.job == ""), [*pair, "feed"]]
    finer = edges[
        edges.target_asset.isin(vague.target_asset) & (edges.target != edges.target_asset)
    ]
    finer = finer[[*pair, "feed"]].drop_duplicates()
    found = vague.merge(finer[pair].drop_duplicates()).merge(finer, "left", indicator="by")
    return found.loc[found.by == "left_only", pair].drop_duplicates().assign(job="")


def traced_in_part(edges: pd.DataFrame) -> pd.DataFrame:
    """Unity Catalog's edges without columns. It leaves out the columns that it cannot follow."""
    keys = ["source_asset", "target_asset", "job"]
    logged = edges[(edges.source_platform == "databricks") & edges["at"].notna()]
    is_vague = logged.source == logged.source_asset
    is_traced = ~is_vague & (logged.target != logged.target_asset)
    vague, traced = (logged.loc[rows, keys].drop_duplicates() for rows in (is_vague, is_traced))
    return vague.merge(traced)


def _last_seen(edges: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """One that is declared has no time, and is never out of date."""
    return edges.sort_values("at", na_position="last").drop_duplicates(keys, keep="last")


def by_name(edges: pd.DataFrame, others: pd.DataFrame, columns: pd.DataFrame) -> pd.DataFrame:
    """Between assets whose column edges may not be all: an unfilled column, from its namesake.

    That of `contact_email` is also `email`.
    """
    ends = columns[["id", "asset", "key"]]
    unfilled = ends[ends.asset.isin(others.target_asset) & ~ends.id.isin(edges.target)]
    words = unfilled.key.str.findall(r"(?=(?:^|_)(.+))")
    unfilled = unfilled.assign(key=words).explode("key").astype({"key": "str"})
    found = others.merge(unfilled.set_axis(["target", "target_asset", "key"], axis=1))
    found = found.merge(ends.set_axis(["source", "source_asset", "key"], axis=1))
    unsaid = dict.fromkeys(("expression", "functions", "code"), "")
    return found.assign(kind=Kind.UNKNOWN.value, incomplete=False, **unsaid)[FIELDS]


def rewrites(edges: pd.DataFrame) -> pd.DataFrame:
    """The loops that change a column's values. They lead nowhere, so they are not edges."""
    loops = edges[(edges.source == edges.target) & (edges.source != edges.source_asset)]
    loops = loops[~loops.kind.isin([Kind.COPY, Kind.INDIRECT])]
    loops = loops.assign(node=loops.source, asset=loops.source_asset)
    loops = loops[["node", "asset", "kind", "expression"]]
    return loops.drop_duplicates(ignore_index=True)


def _through_nested_fields(edges: pd.DataFrame, columns: pd.DataFrame) -> pd.DataFrame:
    """Whatever reads `address` reads `address.city`, and the other way round."""
    implied = _implied(edges, columns)
    return edges if implied.empty else pd.concat([edges, implied[FIELDS]], ignore_index=True)


def as_stated(edges: pd.DataFrame, columns: pd.DataFrame) -> pd.DataFrame:
    """Settled edges, less those that would imply new ones if they were settled again.

    Reading `address.city` implies reading `address`. Stated as a fact, that implies `address.zip`.
    """
    implied = _implied(edges.assign(row=edges.index), columns)
    if implied.empty:
        return edges
    checked = implied.merge(edges[_IDENTITY], how="left", indicator="found")
    return edges.drop(checked.row[checked.found == "left_only"])


def _implied(edges: pd.DataFrame, columns: pd.DataFrame) -> pd.DataFrame:
    nested = nested_fields(columns)
    if nested.empty:
        return edges.iloc[:0]
    related = pd.concat([nested, nested.rename(columns={"field": "parent", "parent": "field"})])
    extra = edges.merge(related, left_on="source", right_on="parent")
    extra = extra[extra.field != extra.target]
    return extra.assign(source=extra.field)


def nested_fields(columns: pd.DataFrame) -> pd.DataFrame:
    """The ids of each nested `field`, and of each known `parent` that contains it."""
    dotted = columns[columns.key.str.contains(".", regex=False)]
    pairs = [
        (field, asset, key[:end])
        for field, asset, key in zip(dotted.id, dotted.asset, dotted.key, strict=True)
        for end, character in enumerate(key)
        if character == "."
    ]
    wanted = pd.DataFrame(pairs, columns=["field", "asset", "key"])
    wanted = wanted.astype({"field": "int64", "asset": "int64", "key": "str"})
    found = wanted.merge(columns[columns.asset.isin(wanted.asset)], on=["asset", "key"])
    return found[["field", "id"]].rename(columns={"id": "parent"})


def _distinct(edges: pd.DataFrame) -> pd.DataFrame:
    # Comparing text is dear, so do it only among edges that share their ends.
    shared = pd.Series(combine(edges.source, edges.target)).duplicated(keep=False).to_numpy()
    parallel = edges[shared].sort_values(["incomplete", "code"], ascending=False, kind="stable")
    repeated = parallel.duplicated(_IDENTITY)
    return edges.drop(repeated.index[repeated]).reset_index(drop=True)
