"""Recognising the assets of an earlier answer, whose names later feeds may have changed."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from dyetrace.graph.identity import searchable
from dyetrace.graph.ids import NOWHERE, each_distinct, node_ids
from dyetrace.graph.tags import directory_of, find_again
from dyetrace.lineage.lookup import Node
from dyetrace.model import names
from dyetrace.model.errors import AmbiguousNameError
from dyetrace.model.stamps import stamp

UNTAGGED = "untagged"
"""The store's document of hand-set sources whose tag was removed by hand."""

_JOINT = "\x1f"


def where(node: Node) -> dict[str, str]:
    """How a stored entry names its node. Not by id, which changes when a feed lengthens a name."""
    return {"platform": node.platform, "asset": node.asset, "column": node.column}


def entries_at(
    assets: pd.DataFrame, node: Node, entries: Iterable[dict[str, Any]], *, within: bool = False
) -> list[dict[str, Any]]:
    """The stored entries on a node. `within` an asset, also those on its columns."""
    anywhere = within and not node.column
    alike = [e for e in entries if anywhere or names.key(e["column"]) == names.key(node.column)]
    directory = directory_of(assets, [entry["asset"] for entry in alike])
    return [
        entry
        for entry in alike
        if node.asset_id in [a.id for a in find_again(directory, entry["platform"], entry["asset"])]
    ]


def locate(assets: pd.DataFrame, places: pd.DataFrame) -> pd.DataFrame:
    """Rows of platform, asset and column, with their `row` number, `asset_id` and `node`.

    A row is repeated for each asset that its name could now mean. If there is none, both ids are
    `NOWHERE`. A column's id is the one that it would have: it may not be in the graph.
    """
    named = places[["platform", "asset"]].drop_duplicates()
    directory = directory_of(assets, named.asset)
    meanings = [
        (platform, asset, found)
        for platform, asset in zip(named.platform.tolist(), named.asset.tolist(), strict=True)
        for found in [e.id for e in find_again(directory, names.platform(platform), asset)]
        or [NOWHERE]
    ]
    ids = pd.DataFrame(meanings, columns=["platform", "asset", "asset_id"])
    ids = ids.astype({"platform": "str", "asset": "str", "asset_id": "int64"})
    rows = places.assign(row=range(len(places))).merge(ids)
    nodes = pd.Series(node_ids(rows.asset_id, rows.column), rows.index)
    return rows.assign(node=nodes.where(rows.asset_id != NOWHERE, NOWHERE))


def asset_keys(platforms: pd.Series, assets: pd.Series) -> pd.Series:
    """What two spellings of one asset have in common."""
    return platforms + _JOINT + each_distinct(assets, names.fold)


def as_known_now(keys: pd.Series, assets: pd.DataFrame) -> pd.Series:
    """Earlier `asset_keys`, as the keys of these rows of `graph.assets`.

    `marts.orders` is still itself after a feed has told us its database. A name that could now
    mean several assets means none of them.
    """
    current = asset_keys(assets.platform, assets["name"])
    unknown = [key for key in keys[~keys.isin(current)].unique().tolist() if key != _JOINT]
    if not unknown:
        return keys
    directory = directory_of(assets, [key.partition(_JOINT)[2] for key in unknown])
    by_names = dict(zip(assets.platform + _JOINT + assets["names"], current, strict=True))
    renamed = {}
    for key in unknown:
        platform, _, name = key.partition(_JOINT)
        if len(found := find_again(directory, platform, name)) == 1:
            renamed[key] = by_names[found[0].platform + _JOINT + searchable(found[0].keys)]
    return each_distinct(keys, lambda key: renamed.get(key, key))


def hand_tag(node: Node, tag: str, **more: Any) -> dict[str, Any]:
    """An item of the store's list of hand-set tags."""
    return where(node) | {"tag": tag} | stamp() | more


def is_origin(entry: dict[str, Any]) -> bool:
    """Whether a hand-set tag says where data starts, rather than closing a gap below a source."""
    return entry.keys().isdisjoint(("on_copy", "decision", "inherited_from"))


def refers_to(given: str, name: str) -> bool:
    """Whether a user means something that is not in the graph: a lost column, a file or a feed."""
    given, name = names.key(given), names.key(name)
    return name == given or name.endswith(tuple(separator + given for separator in ".:/\\"))


def on_lost_place(entries: Iterable[dict[str, Any]], name: str) -> list[dict[str, Any]]:
    """The stored entries on the one place of this name, which is no longer in the graph."""
    found: dict[str, list[dict[str, Any]]] = {}
    for entry in entries:
        full_name = names.full_name(entry["platform"], entry["asset"], entry["column"])
        if refers_to(name, full_name):
            found.setdefault(full_name, []).append(entry)
    if len(found) > 1 and name not in found:
        raise AmbiguousNameError(f"'{name}' could mean any of: {', '.join(found)}", list(found))
    return found.get(name) or next(iter(found.values()), [])
