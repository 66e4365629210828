"""A session may outlast an input: one fills a temporary table, and another reads it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

import pandas as pd

from dyetrace.graph.identity import Identity
from dyetrace.model import names

_VERSIONED = re.compile(r"(.+)#[0-9a-f]{8}")


def shared_temporaries(
    assets: pd.DataFrame, edges: pd.DataFrame, identities: Sequence[Identity]
) -> set[tuple[int, int]]:
    """Each temporary table, with each table that has its name and that no input makes."""
    temporary = set(assets.asset[assets.type == "temporary"].tolist())
    if not temporary:
        return set()
    made = set(assets.asset[~assets.type.isin(["", "temporary"])].tolist())
    ids = {key: one.id for one in identities if one.id not in made for key in one.keys}
    read = set(edges.source_asset.unique().tolist())
    pairs = {(ids[own], ids[other]) for own, other in namesakes(ids)}
    pairs = {(own, other) for own, other in pairs if own in temporary and other in read}
    into = edges[edges.target_asset.isin(temporary)]
    return pairs - set(zip(into.target_asset.tolist(), into.source_asset.tolist(), strict=True))


def with_their_namesakes(
    assets: pd.DataFrame, pairs: Set[tuple[int, int]], edges: pd.DataFrame, tags: pd.DataFrame
) -> pd.DataFrame:
    """A name that stands only for temporary tables is deleted, as they are."""
    if not pairs:
        return assets
    links = pd.DataFrame(sorted(pairs), columns=["asset", "plain"]).drop_duplicates("plain")
    links = links[~links.plain.isin(edges.target_asset) & ~links.plain.isin(tags.asset)]
    rows = assets[assets.type == "temporary"].drop_duplicates("asset").merge(links)
    rows = rows.assign(asset=rows.plain, description="", at=rows["at"].mask(rows["at"].notna()))
    return pd.concat([assets, rows], join="inner", ignore_index=True)


def namesakes(keys: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each name of a version, such as `stage#1a2b3c4d`, with each plain name that may mean it."""
    keys = list(keys)
    versions = defaultdict(list)
    for found in filter(None, map(_VERSIONED.fullmatch, keys)):
        versions[found[1].rpartition(".")[2]].append(found)
    for key in keys if versions else ():
        for found in versions.get(key.rpartition(".")[2], ()):
            if _may_mean(key, found[1]):
                yield found[0], key


def _may_mean(key: str, temporary: str) -> bool:
    if "." not in temporary and "." in key:
        return key.split(".")[-2] in names.UNSAID_SCHEMAS or temporary.startswith("#")
    return key in names.suffixes(temporary) or temporary in names.suffixes(key)
