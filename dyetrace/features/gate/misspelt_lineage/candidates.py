"""The tagged columns, and the names in lineage that nothing else knows."""

from functools import cached_property
from typing import NamedTuple

import pandas as pd

from dyetrace.graph.tables import Graph


class Misspelling(NamedTuple):
    node: int
    """The tagged column."""
    start: int
    """The column or the asset whose copies the tag misses."""
    subject: str
    what: str


class Candidates:
    def __init__(self, graph: Graph, tags: pd.DataFrame) -> None:
        self.graph = graph
        self._tags = tags
        columns = graph.columns
        self.listed = graph.listed_columns.asset
        """The assets whose columns are all known."""
        self.tagged = columns[columns.id.isin(tags.node)]
        is_real = self.tagged.asset.isin(self.listed) | self.tagged.id.isin(graph.edges.target)
        self.certain = self.tagged[is_real]
        """Those of listed assets, and those that are filled. Any other's tag may be misspelt."""

    @cached_property
    def only_read(self) -> pd.DataFrame:
        """id, platform and name of the untagged assets that lineage starts from."""
        assets, edges = self.graph.assets[["id", "platform", "name"]], self.graph.edges
        read = assets[assets.id.isin(edges.source_asset) & ~assets.id.isin(self.graph.tags.asset)]
        return read[~read.id.isin(edges.target_asset)]

    @cached_property
    def unknown(self) -> pd.DataFrame:
        """Those of them whose columns no input lists."""
        return self.only_read[~self.only_read.id.isin(self.listed)]

    @cached_property
    def stray(self) -> pd.DataFrame:
        """The untagged columns that lineage starts from, and that no table lists."""
        columns, edges = self.graph.columns, self.graph.edges
        stray = columns[columns.position.isna() & columns.id.isin(edges.source)]
        stray = stray[~stray.id.isin(edges.target) & ~stray.id.isin(self.graph.tags.node)]
        stray = stray[~stray.asset.isin(self._tags.node)]
        holders = stray.assign(key=stray.key.str.replace(r"(?s)\..*", "", regex=True))
        nested = holders.merge(columns.loc[columns.position.notna(), ["asset", "key"]]).id
        return stray[~stray.id.isin(nested)]

    def with_tables(self, columns: pd.DataFrame) -> pd.DataFrame:
        """Their id, asset and key, with the asset's platform and name."""
        assets = self.graph.assets[["id", "platform", "name"]].rename(columns={"id": "asset"})
        return columns[["id", "asset", "key"]].merge(assets)
