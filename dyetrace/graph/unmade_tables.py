"""A table that is used, and that no input makes, may be another input's under a different name.

A session may outlast an input, and with it its temporary tables. And a bare name is put in the
first schema of the search path, though a later load may show its table in the second.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

import pandas as pd

from dyetrace.graph.identity import Directory, Identity
from dyetrace.graph.ids import NOWHERE
from dyetrace.model import names
from dyetrace.model.facts import ChangeType
from dyetrace.model.kinds import OTHER_MEANING, Reason

_VERSIONED = re.compile(r"(.+)#[0-9a-f]{8}")

Pairs = Set[tuple[int, int]]


def unmade_flows(
    assets: pd.DataFrame, changes: pd.DataFrame, edges: pd.DataFrame, identities: Sequence[Identity]
) -> Pairs:
    """Into each such table that is read, from each that it may be. And back, if it is written."""
    temporary = set(assets.asset[assets.type == "temporary"].tolist())
    guesses = changes[changes.happening == ChangeType.GUESSED]
    if not temporary and guesses.empty:
        return set()
    made = set(assets.asset[~assets.type.isin(["", "temporary"])].tolist())
    ids = {key: one.id for one in identities if one.id not in made for key in one.keys}
    versions = {(ids[own], ids[plain]) for own, plain in namesakes(ids) if ids[own] in temporary}
    on_the_path = set(_on_the_path(guesses[~guesses.asset.isin(made)], identities))

    read, written = (set(edges[f"{end}_asset"].unique().tolist()) for end in ("source", "target"))
    flows = {(meant, unmade) for meant, unmade in versions | on_the_path if unmade in read}
    flows |= {(unmade, meant) for meant, unmade in on_the_path if unmade in written}
    # Where one fills the other, they are two.
    ends = {end for pair in flows for end in pair}
    steps = edges[edges.source_asset.isin(ends) & edges.target_asset.isin(ends)]
    return flows - set(zip(steps.target_asset.tolist(), steps.source_asset.tolist(), strict=True))


def mere_names(
    flows: Pairs, assets: pd.DataFrame, edges: pd.DataFrame, tags: pd.DataFrame
) -> pd.Series:
    """The tables that have nothing but what these flows bring, and so are no copies."""
    reached = pd.Series([target for _, target in flows], dtype="int64")
    is_real = reached.isin(assets.asset[assets.type != ""]) | reached.isin(tags.asset)
    return reached[~is_real & ~reached.isin(edges.target_asset)]


def other_meanings(
    changes: pd.DataFrame, assets: pd.DataFrame, identities: Sequence[Identity]
) -> pd.DataFrame:
    """Breaks on both tables, where a script's bare name has come to mean another."""
    deleted = set(assets.id[assets.status == "deleted"].tolist())
    is_open = changes.happening == ChangeType.OVERTAKEN
    is_open |= (changes.happening == ChangeType.FALLS_BACK) & changes.asset.isin(deleted)
    rows = [
        (end, end, Reason.OPAQUE_CODE.value, OTHER_MEANING + str(feed))
        for feed, own in changes[is_open].groupby("feed", observed=True)
        for pair in _on_the_path(own, identities)
        for end in (pair if pair[0] not in deleted else ())
    ]
    types = {"node": "int64", "asset": "int64", "reason": "str", "detail": "str"}
    return pd.DataFrame(rows, columns=list(types)).astype(types)


def _on_the_path(
    guesses: pd.DataFrame, identities: Sequence[Identity]
) -> Iterator[tuple[int, int]]:
    directory = Directory(identities if len(guesses) else ())
    for platform, unmade, other in (
        guesses[["platform", "asset", "other_asset"]].to_numpy().tolist()
    ):
        if (meant := directory.meant(platform, other)) not in (NOWHERE, unmade):
            yield meant, unmade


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
