"""The pairs of columns on which assets are joined. They add no node and no flow."""

import pandas as pd

from dyetrace.graph.identity import Directory, Identity
from dyetrace.graph.ids import NOWHERE, node_ids


def settle_joins(said: pd.DataFrame, identities: list[Identity]) -> pd.DataFrame:
    """A join is left out unless each of its names means exactly one asset."""
    directory = Directory(identities if len(said) else ())

    said = said.drop(columns=["at", "feed"]).drop_duplicates()
    joins = said[["key", "declared"]].copy()
    for end in ("", "other_"):
        found = list(map(directory.meant, said[f"{end}platform"], said[f"{end}asset"]))
        joins[f"{end}asset"] = pd.Series(found, index=said.index, dtype="int64")
        joins[f"{end}node"] = node_ids(joins[f"{end}asset"], said[f"{end}column"])
    known = (joins.asset != NOWHERE) & (joins.other_asset != NOWHERE)
    return joins[known].drop_duplicates(ignore_index=True)
