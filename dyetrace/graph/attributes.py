"""One row for each asset and each column, from all that the feeds said of them."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from dyetrace.graph.history import Present
from dyetrace.graph.identity import Directory, Identity, searchable
from dyetrace.graph.ids import NOWHERE, keys_of, labels_of, pick
from dyetrace.graph.tags import find_again
from dyetrace.model import names

_ASSET_TEXTS = ("type", "owner", "description", "url", "purpose", "definition")
_EARLIER = " (earlier)"


def describe_assets(
    identities: Sequence[Identity],
    said: pd.DataFrame,
    edits: Sequence[Mapping[str, Any]],
    present: Present,
    columns: pd.DataFrame,
    unreal: pd.Series,
) -> pd.DataFrame:
    """An edit by hand beats a declaration, which beats the latest observation.

    The `unreal` assets are only names for others, so the trail runs through them.
    """
    rows = [(i.id, i.platform, i.spelling, searchable(i.keys)) for i in identities]
    by_id = {row[0]: row for row in rows}
    for stand_in, asset in zip(present.earlier.index, present.earlier, strict=True):
        _, platform, spelling, _ = by_id[asset]
        label = names.label(spelling) + _EARLIER
        rows.append((stand_in, platform, label, searchable([names.fold(label)])))
    assets = pd.DataFrame(rows, columns=["id", "platform", "spelling", "names"])
    assets = assets.astype({"id": "int64", "platform": "str", "spelling": "str", "names": "str"})
    assets["name"] = labels_of(assets.spelling)

    said = said.sort_values("at", na_position="last", kind="stable")
    for field in _ASSET_TEXTS:
        assets[field] = _last(said, "asset", field, assets.id)
    assets["type"] = assets.type.str.lower().replace("", "table")
    assets["retention_days"] = pick(said.groupby("asset").retention_days.max(), assets.id, pd.NA)
    assets["column_count"] = pick(columns.asset.value_counts(), assets.id, 0)

    # Where feeds disagree, the asset still exists: a deleted asset is never reported as a gap.
    declared = said[said["at"].isna()]
    deleted = assets.id.isin(declared.asset[declared.status == "deleted"])
    deleted &= ~assets.id.isin(present.refilled)
    # Dropping an external table leaves its files, and a symlink makes the two one asset.
    external = assets.id.isin(said.asset[said.type == "external table"])
    has_files = external & assets["names"].str.contains("://", regex=False)
    deleted |= assets.id.isin(present.dropped) & ~has_files
    # A script or a model makes its table again, whatever a log or a catalog saw.
    filled = present.edges.target_asset[present.edges["at"].isna()]
    made = declared.asset[(declared.type != "") & (declared.status == "")]
    deleted &= ~(assets.id.isin(made) & assets.id.isin(filled))
    deleted |= assets.id.isin(present.earlier.index) | assets.id.isin(unreal)
    deleted &= ~assets.id.isin(declared.asset[declared.status == "active"])
    assets["status"] = deleted.map({True: "deleted", False: "active"}).astype("str")

    directory = Directory(identities if edits else ())
    for edit in edits:
        edited = [each.id for each in find_again(directory, edit["platform"], edit["asset"])]
        assets.loc[assets.id.isin(edited), edit["field"]] = edit["value"]
    return assets


def describe_columns(
    said: pd.DataFrame, mentions: pd.DataFrame, edges: pd.DataFrame
) -> pd.DataFrame:
    """Every column that anything names. A quoted spelling is exact, so it wins."""
    said = said.sort_values("at", na_position="last", kind="stable")
    fields = ["id", "asset", "spelling"]
    named = [
        said[["node", "asset", "column"]].iloc[::-1],
        edges[["target", "target_asset", "target_column"]],
        edges[["source", "source_asset", "source_column"]],
        mentions[["node", "asset", "column"]],
    ]
    every = pd.concat([part.set_axis(fields, axis=1) for part in named], ignore_index=True)
    quoted = every.spelling.str.endswith(('"', "`", "]"))
    columns = pd.concat([every[quoted], every]).drop_duplicates("id")
    columns = columns[(columns.id != columns.asset) & (columns.asset != NOWHERE)]
    columns = columns.reset_index(drop=True)

    positions = said[said.position.notna()].groupby("node").position.last()
    return columns.assign(
        name=labels_of(columns.spelling),
        key=keys_of(columns.spelling),
        type=_last(said, "node", "type", columns.id),
        description=_last(said, "node", "description", columns.id),
        position=pick(positions, columns.id, pd.NA),
        unique=columns.id.isin(said.node[said["unique"]]),
        required=columns.id.isin(said.node[said.required]),
        references=_last(said, "node", "references", columns.id),
    )


def _last(said: pd.DataFrame, subject: str, field: str, ids: pd.Series) -> pd.Series:
    """The last thing said of each subject in this field."""
    given = said.loc[said[field] != "", [subject, field]].drop_duplicates(subject, keep="last")
    return pick(given.set_index(subject)[field], ids, "")
