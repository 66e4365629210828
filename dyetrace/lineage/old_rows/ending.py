"""Where the flows that a reload ends had led."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.graph.ids import pick
from dyetrace.graph.rows import absent
from dyetrace.lineage.old_rows.notes import ORIGIN, PLACE
from dyetrace.lineage.saved_names import locate
from dyetrace.model.facts import STAR, Alias, Asset, Change, ChangeType, Edge, Facts, Row
from dyetrace.store.record import Record

INLINED = "ephemeral"
_TARGET = [f"target_{part}" for part in PLACE]
_FLOW = [*ORIGIN, *_TARGET, "kind", "functions"]
_FIELDS = ["node", "asset_id", "column", "is_sure"]
_IS_DECLARED = pc.field("at").is_null()


def ending_at(record: Record, feed: str, facts: Facts) -> pd.DataFrame:
    """node, asset_id and column of their targets, once these facts replace the feed's own.

    A flow `is_sure` if it is from a column or from files. Any other may only be a guess, which
    gives way to finer edges.
    """
    ends = [_of_edges(record, feed, facts), _of_storage(record, feed, facts)]
    return pd.concat([one[_FIELDS] for one in ends if len(one)] or [pd.DataFrame(columns=_FIELDS)])


def _of_edges(record: Record, feed: str, facts: Facts) -> pd.DataFrame:
    is_kept = ~pc.field("dropped")
    declared = record.table(feed, Edge).filter(_IS_DECLARED & is_kept)
    # A model that becomes ephemeral keeps its edges, but they no longer fill its table.
    if inlined := _inlined(facts.table(Asset)) - _inlined(record.table(feed, Asset)):
        is_kept &= ~pc.field("target_asset").isin(inlined)
    ending = absent(declared.select(_FLOW), facts.table(Edge).filter(is_kept).select(_FLOW))
    if not len(ending):
        return pd.DataFrame()
    edges = ending.to_pandas()
    assets = record.graph.assets
    sources = locate(assets, edges[ORIGIN].set_axis(PLACE, axis=1))
    from_files = edges.index.isin(sources.row[sources.asset_id.isin(_storage(assets))])
    is_sure = from_files | ~edges.source_column.isin(["", STAR])
    ends = edges[_TARGET].set_axis(PLACE, axis=1).assign(is_sure=is_sure)
    return locate(assets, ends.drop_duplicates())


def _of_storage(record: Record, feed: str, facts: Facts) -> pd.DataFrame:
    """A stage, a volume or a table has moved. Any read of files may have depended on its place."""

    def has_lost(kind: type[Row], chosen: pc.Expression) -> bool:
        return bool(len(absent(record.table(feed, kind).filter(chosen), facts.table(kind))))

    is_home = pc.field("happening") == ChangeType.HOUSED.value
    if not (has_lost(Alias, _IS_DECLARED) or has_lost(Change, _IS_DECLARED & is_home)):
        return pd.DataFrame()
    graph = record.graph
    reads = graph.edges[graph.edges.source_asset.isin(_storage(graph.assets))]
    column = pick(graph.columns.set_index("id")["name"], reads.target, "")
    return reads.assign(node=reads.target, asset_id=reads.target_asset, column=column, is_sure=True)


def _storage(assets: pd.DataFrame) -> pd.Series:
    return assets.id[(assets.type == "stage") | assets["names"].str.contains("/", regex=False)]


def _inlined(assets: pa.Table) -> set[str | None]:
    return set(assets.filter(pc.field("type") == INLINED)["asset"].to_pylist())
