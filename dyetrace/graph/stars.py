"""Edges that depend on columns which only some other feed knows, such as those of `select *`."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from dyetrace.model import names
from dyetrace.model.facts import STAR
from dyetrace.model.kinds import Kind


def expand_stars(edges: pd.DataFrame, mentions: pd.DataFrame) -> pd.DataFrame:
    """Replace each star with an edge for every known column, and a table edge for the rest.

    `mentions` has the `asset`, `column` and `position` of the columns named outside edges.
    """
    is_star = (edges.source_column == STAR) & (edges.target_column == STAR) & ~edges.latent
    if not is_star.any() and not edges.latent.any():
        return edges
    stars, latent = edges[is_star].to_dict("records"), edges[edges.latent]
    edges = edges[~is_star & ~edges.latent]
    unlisted = latent[latent.source_column == ""]
    later = latent[latent.source_column == STAR].to_dict("records")
    involved = {end for star in (*stars, *later) for end in _ends(star)}

    known = _columns(mentions.asset, mentions.column, involved)
    written = _columns(edges.target_asset, edges.target_column, involved)
    for columns in (written, _columns(edges.source_asset, edges.source_column, involved)):
        for asset, spellings in columns.items():
            known[asset] = spellings | known[asset]
    listed = mentions[mentions.position.notna()]
    complete = set(listed.asset)
    # A column that is only tagged or read may be a misspelling, which must not spread.
    real = _columns(listed.asset, listed.column, involved)
    for asset, spellings in written.items():
        _learn(real[asset], spellings)
    star_count = Counter(asset for _, asset in {_ends(star) for star in stars})

    size = None
    while size != (size := sum(map(len, (*known.values(), *real.values())))):
        for star in later:
            source, target = _ends(star)
            for columns in (known, real) if star["target_column"] == STAR else ():
                _learn(columns[target], _copied(star, real[source]))
        for star in stars:
            source, target = _ends(star)
            for columns in (known, real):
                _learn(columns[target], _copied(star, known[source]))
            if star_count[target] == 1 and source not in complete:
                # A column that nothing else writes can only have come through the star.
                unexplained = {k: s for k, s in known[target].items() if k not in written[target]}
                _learn(known[source], _copied(star, unexplained))

    explained = {asset: set(written[asset]) for asset in star_count}
    rows = [
        star | {"source_column": spelling, "target_column": _into(star, spelling)}
        for star in later
        for spelling in _copied(star, real[star["source_asset"]]).values()
    ]
    for star in stars:
        source, target = _ends(star)
        for key, spelling in _copied(star, known[source]).items():
            explained[target].add(key)
            rows.append(star | {"source_column": spelling, "target_column": spelling})
    for star in stars:
        source, target = _ends(star)
        incomplete = source not in complete and not explained[target].issuperset(known[target])
        table_edge = {"source_column": "", "target_column": "", "kind": Kind.UNKNOWN.value}
        rows.append(star | table_edge | {"incomplete": incomplete})
    added = pd.DataFrame(rows, columns=edges.columns, dtype=object).astype(edges.dtypes)
    edges = pd.concat([edges, added], ignore_index=True)
    guesses = latent[~latent.source_column.isin(["", STAR])]
    if unlisted.empty and guesses.empty:
        return edges
    come_true = _into_unwritten(unlisted, edges, listed), _borne_out(guesses, edges, mentions)
    return pd.concat([edges, *come_true], ignore_index=True)


def _borne_out(guesses: pd.DataFrame, edges: pd.DataFrame, mentions: pd.DataFrame) -> pd.DataFrame:
    """Those whose source column exists, as a sample's does, and whose target needs a source."""
    known = _columns(mentions.asset, mentions.column, set(guesses.source_asset))
    assets = {*guesses.source_asset, *guesses.target_asset}
    written = _columns(edges.target_asset, edges.target_column, assets)
    ends = guesses[["source_asset", "source_column", "target_asset", "target_column"]].to_numpy()
    columns = {source: known[source] | written[source] for source in set(guesses.source_asset)}
    exists = [names.key(read) in columns[source] for source, read, _, _ in ends]
    is_unfilled = [names.key(filled) not in written[target] for _, _, target, filled in ends]
    is_traced = (guesses.kind != Kind.UNKNOWN) | (guesses.functions != "")
    has_source = guesses.incomplete | np.array(exists, bool)
    return guesses[has_source & (is_traced | np.array(is_unfilled, bool))]


def _into_unwritten(
    latent: pd.DataFrame, edges: pd.DataFrame, listed: pd.DataFrame
) -> pd.DataFrame:
    """The latent edges whose target turns out to have a column that no edge fills."""
    targets = set(latent.target_asset)
    written = _columns(edges.target_asset, edges.target_column, targets)
    lacking = [
        asset
        for asset, columns in _columns(listed.asset, listed.column, targets).items()
        if columns.keys() - {key.partition(".")[0] for key in written[asset]} - {*written[asset]}
    ]
    return latent[latent.target_asset.isin(lacking)]


def _learn(columns: dict[str, str], more: dict[str, str]) -> None:
    """In place, so that their order does not depend on how many rounds other stars need."""
    for key, spelling in more.items():
        columns.setdefault(key, spelling)


def _ends(star: dict[Hashable, Any]) -> tuple[int, int]:
    return star["source_asset"], star["target_asset"]


def _into(star: dict[Hashable, Any], spelling: str) -> str:
    return spelling if star["target_column"] == STAR else str(star["target_column"])


def _copied(star: dict[Hashable, Any], columns: dict[str, str]) -> dict[str, str]:
    excluded = set(star["excluded"].split(","))
    return {
        key: spelling
        for key, spelling in columns.items()
        if key not in excluded and key.partition(".")[0] not in excluded
    }


def _columns(assets: pd.Series, columns: pd.Series, wanted: set[int]) -> dict[int, dict[str, str]]:
    """The spelling of each column key, for each wanted asset."""
    found: dict[int, dict[str, str]] = defaultdict(dict)
    keep = assets.isin(wanted) & (columns != "")
    for asset, spelling in zip(assets[keep].tolist(), columns[keep].tolist(), strict=True):
        found[asset].setdefault(names.key(spelling), spelling)
    return found
