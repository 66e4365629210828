"""What today's feeds say of how each table is filled and emptied."""

from functools import cached_property

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.lineage.saved_names import locate
from dyetrace.model.facts import Asset, Change, ChangeType, Edge, Row
from dyetrace.model.kinds import DBT_MODEL
from dyetrace.store.record import Record

_TABLES = ["table", "iceberg table", "external table"]
_REFRESH_BY_THEMSELVES = ["bigquery", "snowflake", "sqlserver", "synapse"]


class Fills:
    def __init__(self, record: Record) -> None:
        self._record = record

    def declared(self, happening: ChangeType) -> pd.Series:
        """The assets of which a script or a model says this."""
        changes = self._changes
        return changes.asset_id[(changes.happening == happening) & changes["at"].isna()]

    @cached_property
    def overwritten_at(self) -> pd.Series:
        is_anew = self._changes.happening.isin([ChangeType.OVERWRITTEN, ChangeType.REFILLED])
        return self._changes[is_anew].groupby("asset_id")["at"].max()

    @cached_property
    def written_at(self) -> pd.Series:
        """By asset, when a log or an event last saw it filled."""
        return self._writes.groupby("asset_id")["last"].max()

    @cached_property
    def dropped_at(self) -> pd.Series:
        dropped = self._changes[self._changes.happening == ChangeType.DROPPED]
        seen = pd.concat([dropped, self._deleted], join="inner")
        return seen.groupby("asset_id")["at"].max()

    @cached_property
    def listed_as_deleted(self) -> pd.Series:
        """By asset, the last load of a feed that calls it deleted, and does not say since when."""
        return self._deleted[self._deleted["at"].isna()].groupby("asset_id").loaded_at.max()

    @cached_property
    def only_observed(self) -> pd.Series:
        """By asset, when it was first filled, if no feed declares any of the edges into it."""
        by_asset = self._writes.groupby("asset_id")
        return by_asset["first"].min()[by_asset.declared.sum() == 0]

    @cached_property
    def never_emptied(self) -> pd.Series:
        """The tables for which no script or model shows how the last run's rows go."""
        ids = self._unmanaged(_TABLES)
        return ids[~ids.isin(self.only_observed.index)]

    @cached_property
    def made_once(self) -> pd.Series:
        ids = self.never_emptied
        is_added_to = ids.isin(self.declared(ChangeType.APPENDED))
        return ids[ids.isin(self.declared(ChangeType.MADE_ONCE)) & ~is_added_to]

    @cached_property
    def never_refreshed(self) -> pd.Series:
        """The materialized views that no script or model refreshes, and nor does their engine."""
        ids = self._unmanaged(["materialized view"])
        assets = self._record.graph.assets
        return ids[~ids.isin(assets.id[assets.platform.isin(_REFRESH_BY_THEMSELVES)])]

    def _unmanaged(self, types: list[str]) -> pd.Series:
        assets = self._record.graph.assets
        ids = assets.id[assets.type.isin(types) & ~assets.definition.str.startswith(DBT_MODEL)]
        return ids[~ids.isin(self.declared(ChangeType.REFILLED))]

    @cached_property
    def _writes(self) -> pd.DataFrame:
        target = ["target_platform", "target_asset"]
        ends = self._in_all_feeds(Edge).select([*target, "at", "first_at"])
        if ends["at"].null_count == len(ends):
            ends = ends[:0]
        timeless = ("at", "count", pc.CountOptions("only_null"))
        counts = ends.group_by(target).aggregate([timeless, ("first_at", "min"), ("at", "max")])
        fields = ["platform", "asset", "declared", "first", "last"]
        return self._located(counts.to_pandas().set_axis(fields, axis=1))

    @cached_property
    def _deleted(self) -> pd.DataFrame:
        is_deleted = pc.field("status") == "deleted"
        rows = (
            self._record.table(feed, Asset)
            .filter(is_deleted)
            .to_pandas()
            .assign(loaded_at=pd.to_datetime(about["loaded_at"], utc=True))
            for feed, about in self._record.feeds.items()
        )
        return self._located(pd.concat(rows))

    @cached_property
    def _changes(self) -> pd.DataFrame:
        return self._located(self._in_all_feeds(Change).to_pandas())

    def _located(self, rows: pd.DataFrame) -> pd.DataFrame:
        return locate(self._record.graph.assets, rows.assign(column=""))

    def _in_all_feeds(self, row_type: type[Row]) -> pa.Table:
        return pa.concat_tables(self._record.table(feed, row_type) for feed in self._record.feeds)
