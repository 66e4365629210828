"""One feed exports a text file, and another imports it. Their columns meet by position."""

from collections.abc import Set

import pandas as pd

from dyetrace.model.facts import ChangeType
from dyetrace.model.kinds import Kind


def by_position(
    edges: pd.DataFrame, changes: pd.DataFrame, folders: Set[tuple[int, int]]
) -> pd.DataFrame:
    """The edges, and those between such columns. `folders` has each file, and where it is read."""
    exported, imported = (
        changes.loc[changes.happening == happening, ["asset", "position", "column"]]
        for happening in (ChangeType.EXPORTED, ChangeType.IMPORTED)
    )
    if exported.empty or imported.empty:
        return edges
    places = pd.DataFrame(sorted(folders), columns=["asset", "source_asset"], dtype="int64")
    exported = pd.concat([exported.assign(source_asset=exported.asset), exported.merge(places)])
    fields = exported.drop(columns="asset").rename(columns={"column": "source_column"})
    columns = imported.rename(columns={"asset": "target_asset", "column": "target_column"})
    reads = edges[(edges.source_column == "") & edges.target_asset.isin(imported.asset)]
    added = reads.drop(columns=["source_column", "target_column"]).merge(fields).merge(columns)
    added = added.assign(kind=Kind.COPY.value, incomplete=False)[edges.columns]
    return pd.concat([edges, added.drop_duplicates()], ignore_index=True)
