"""What is said of a whole schema or database: a clone, a swap, a rename, a share or a location.

The input that reports it does not list the tables inside, but other feeds may name them.
"""

from collections.abc import Iterable

import pandas as pd

from dyetrace.model import names
from dyetrace.model.facts import EVERY_TABLE, Ref

_ENDING = f".{EVERY_TABLE}"
_HOME = ["platform", "asset", "other_asset"]


def for_each_table(edges: pd.DataFrame, described: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Replace an edge from `DB.A.**` with one from each table of `DB.A` that any row names."""
    whole = edges.source_asset.str.endswith(_ENDING)
    if not whole.any():
        return edges
    wholes, edges = edges[whole].sort_values("at"), edges[~whole]
    tables = _named(edges, described)

    expanded = [edges]
    for position, edge in enumerate(wholes.to_dict("records")):
        inside = _inside(Ref(edge["source_platform"], edge["source_asset"]), tables)
        target = edge["target_asset"]
        targets = [
            target.removesuffix(EVERY_TABLE) + rest if target.endswith(_ENDING) else target
            for rest in inside.values()
        ]
        if inside:
            copies = wholes.iloc[[position] * len(inside)]
            expanded.append(copies.assign(source_asset=list(inside), target_asset=targets))
        tables.update(Ref(edge["target_platform"], name) for name in targets)  # a clone's clone
    return pd.concat(expanded, ignore_index=True)


def housed_in_schemas(
    changes: pd.DataFrame, edges: pd.DataFrame, described: Iterable[pd.DataFrame]
) -> pd.DataFrame:
    """Replace the home of `DB.A.**` with a folder inside it for each table of `DB.A`."""
    whole = changes.asset.str.endswith(_ENDING)
    if not whole.any():
        return changes
    tables, expanded = _named(edges, described), [changes[~whole]]
    for row, platform, schema, home in changes.loc[whole, _HOME].itertuples():
        inside = _inside(Ref(platform, schema), tables)
        folders = [f"{home}/{names.label(rest)}" for rest in inside.values()]
        if inside:
            copies = changes.loc[[row] * len(inside)]
            expanded.append(copies.assign(asset=list(inside), other_asset=folders))
    return pd.concat(expanded, ignore_index=True)


def _named(edges: pd.DataFrame, described: Iterable[pd.DataFrame]) -> set[Ref]:
    named = [rows[["platform", "asset"]] for rows in described]
    named += [edges[[f"{end}_platform", f"{end}_asset"]] for end in ("source", "target")]
    return {Ref(*row) for rows in named for row in rows.drop_duplicates().to_numpy().tolist()}


def _inside(container: Ref, tables: Iterable[Ref]) -> dict[str, str]:
    """Each table's name, and the rest of it after the container's."""
    outer = [names.fold(part.text) for part in names.parts(container.asset)[:-1]]
    found = {}
    for platform, name in sorted(tables):
        if platform in ("", container.platform) and outer[-1] in names.key(name):
            parts = names.parts(name)
            if rest := parts[_past(outer, [names.fold(part.text) for part in parts]) :]:
                found[name] = ".".join(names.quote(p.text) if p.quoted else p.text for p in rest)
    return found


def _past(container: list[str], table: list[str]) -> int:
    """How many of a table's parts the container accounts for. Either may be the less qualified."""
    for end in range(1, len(table)):
        shared = min(end, len(container))
        if table[:end][-shared:] == container[-shared:]:
            return end
    return len(table)
