"""The merged estate."""

from collections.abc import Callable, Collection

import pandas as pd

from dyetrace.graph.ids import id_index

VERSION = 20
"""Raise it when `merge` or the projection changes: stores then merge their feeds again."""

OWNERS = {
    "assets": "id",
    "columns": "asset",
    "edges": "target_asset",
    "rewrites": "asset",
    "joins": "asset",
    "tags": "asset",
    "tagsets": "asset",
    "denials": "asset",
    "breaks": "asset",
    "reads": "asset",
    "protections": "asset",
}
"""The tables whose rows each belong to one asset, and the field that says which.

They are sorted by it, so that a graph is the same whether it was merged at once or piece by piece.
"""
ACCESS_TABLES = ("principals", "members", "grants", "requirements")
TABLES = (*OWNERS, "hops", *ACCESS_TABLES)


def by_owner(table: str, rows: pd.DataFrame) -> pd.DataFrame:
    return rows.sort_values(OWNERS[table], kind="stable", ignore_index=True)


class Graph:
    """The tables that `merge` returns, each fetched when it is first used.

    A *node* is an asset or a column, known by its id. Where a row has both a `node` and an
    `asset`, they are equal if the row is about the asset as a whole.
    """

    def __init__(self, fetch: Callable[[str], pd.DataFrame]) -> None:
        self._fetch = fetch
        self._fetched: dict[str, pd.DataFrame] = {}

    def table(self, name: str) -> pd.DataFrame:
        if name not in self._fetched:
            self._fetched[name] = self._fetch(name)
        return self._fetched[name]

    def replace(self, **tables: pd.DataFrame) -> "Graph":
        return Graph(lambda name: tables[name] if name in tables else self.table(name))

    def of(self, assets: Collection[int]) -> "Graph":
        """Only the rows that belong to these assets."""
        ids = id_index(assets)

        def fetch(name: str) -> pd.DataFrame:
            rows = self.table(name)
            return rows[rows[OWNERS[name]].isin(ids)] if name in OWNERS else rows

        return Graph(fetch)

    @property
    def assets(self) -> pd.DataFrame:
        """id, platform, name, spelling, names, column_count, the fields of `facts.Asset`, and
        renamed_to: for a deleted asset, the one that it became, or else 0."""
        return self.table("assets")

    @property
    def columns(self) -> pd.DataFrame:
        """id, asset, name, key, spelling, type, description, position, unique, references,
        required."""
        return self.table("columns")

    @property
    def listed_columns(self) -> pd.DataFrame:
        """Those that are in a list of all their asset's columns, as a schema gives."""
        return self.columns[self.columns.position.notna()]

    @property
    def edges(self) -> pd.DataFrame:
        """source, source_asset, target, target_asset, kind, expression, job, functions,
        incomplete, code."""
        return self.table("edges")

    @property
    def rewrites(self) -> pd.DataFrame:
        """node, asset, kind, expression: each way in which a column is changed in place."""
        return self.table("rewrites")

    @property
    def joins(self) -> pd.DataFrame:
        """node, asset, other_node, other_asset, key, declared: see `facts.Join`."""
        return self.table("joins")

    @property
    def tags(self) -> pd.DataFrame:
        """node, asset, tag (`name` or `name=value`), name, value, propagate, qualified,
        in_warehouse, feed (empty for a tag set by hand), doubt, and undone_at: when a log last
        saw something that takes it off in the warehouse."""
        return self.table("tags")

    @property
    def denials(self) -> pd.DataFrame:
        """node, asset, tag: the name of each tag that a column denies, as `pii=false` does."""
        return self.table("denials")

    @property
    def tagsets(self) -> pd.DataFrame:
        """asset, tagset: each combination of tags that applies to one of the asset's nodes."""
        return self.table("tagsets")

    @property
    def hops(self) -> pd.DataFrame:
        """hop: each class of hop that some relationship has."""
        return self.table("hops")

    @property
    def breaks(self) -> pd.DataFrame:
        """node, asset, reason, detail, and code: its fingerprints, one to a line.

        Both ids are 0 where the reader could name no asset.
        """
        return self.table("breaks")

    @property
    def reads(self) -> pd.DataFrame:
        """node, asset, principal, at, rows, destination."""
        return self.table("reads")

    @property
    def protections(self) -> pd.DataFrame:
        """node, asset, policy, kind, tag, masks. Both ids are 0 for a policy on a tag alone."""
        return self.table("protections")

    @property
    def principals(self) -> pd.DataFrame:
        """id, realm, name, type, outside: a row for each realm that knows the principal."""
        return self.table("principals")

    @property
    def members(self) -> pd.DataFrame:
        """member, role, realm, kind (a `Membership`). Everyone's membership of PUBLIC is here."""
        return self.table("members")

    @property
    def grants(self) -> pd.DataFrame:
        """node, asset, principal, privilege, level, object, realm, complete, grantable.

        For a grant on anything but a known asset, both ids are 0 and `object` is the name's key.
        """
        return self.table("grants")

    @property
    def requirements(self) -> pd.DataFrame:
        """view, and the asset and node that `principal` must be able to read. 0 is its reader."""
        return self.table("requirements")
