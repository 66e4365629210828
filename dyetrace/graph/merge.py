"""Merging the facts of all feeds into one graph."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa

from dyetrace.graph import doubts, history, renames
from dyetrace.graph.access import ACCESS_FACTS, settle_access
from dyetrace.graph.attributes import describe_assets, describe_columns
from dyetrace.graph.breaks import (
    ambiguity,
    filled_views,
    other_jobs,
    remade_names,
    settle_breaks,
    shared_files,
    written_views,
)
from dyetrace.graph.containers import for_each_table, housed_in_schemas
from dyetrace.graph.edges import (
    by_name,
    explained_by_others,
    explained_elsewhere,
    rewrites,
    settle_edges,
    traced_in_part,
    with_copies,
    without_dropped,
)
from dyetrace.graph.folders import folder_flows
from dyetrace.graph.homes import from_homes
from dyetrace.graph.identity import Identity, identify
from dyetrace.graph.ids import NOWHERE, node_ids
from dyetrace.graph.imports import by_position
from dyetrace.graph.joins import settle_joins
from dyetrace.graph.layouts import outdated_layouts
from dyetrace.graph.projection import hop_classes
from dyetrace.graph.removals import sure_removals
from dyetrace.graph.routines import redefined, without_traced_calls, without_uncalled
from dyetrace.graph.stars import expand_stars
from dyetrace.graph.tables import OWNERS, Graph, by_owner
from dyetrace.graph.tags import settle_tags, spread, with_hand_tags
from dyetrace.graph.undoing import ended_at
from dyetrace.graph.unmade_tables import mere_names, other_meanings, unmade_flows
from dyetrace.graph.unmatched_tables import (
    into_bi,
    unmatched_breaks,
    unmatched_tables,
    unmatched_warnings,
)
from dyetrace.model.facts import (
    ROW_TYPES,
    Alias,
    Asset,
    Break,
    Change,
    ChangeType,
    Column,
    Edge,
    Facts,
    Join,
    Layout,
    Protection,
    Read,
    Ref,
    Routine,
    Row,
    Tag,
)

_ABOUT_NODES = (Column, Tag, Protection, Read, Break)
_NAMED: dict[type[Row], str] = {Asset: "asset", Change: "asset", Edge: "target_asset"}
"""For `sure_removals`: the fields whose names are kept, once ids have taken their place."""
_ENDS = ("source_", "target_")
_JOINT = "\x1f"

Said = dict[type[Row], pd.DataFrame]


class Merged(NamedTuple):
    graph: Graph
    identities: list[Identity]
    unjoined: list[str]
    """Why some names of `same_as` were not joined."""
    ambiguous: list[Identity]
    unmatched: list[Identity]

    @property
    def warnings(self) -> list[str]:
        doubts = [*map(ambiguity, self.ambiguous), *unmatched_warnings(self.unmatched)]
        return [*self.unjoined, *doubts]

    def about(self, wanted: Callable[[Identity], bool]) -> "Merged":
        return self._replace(
            ambiguous=list(filter(wanted, self.ambiguous)),
            unmatched=list(filter(wanted, self.unmatched)),
        )


def merge(
    feeds: Mapping[str, Facts],
    same_as: Iterable[Sequence[str]] = (),
    hand_tags: Sequence[Mapping[str, Any]] = (),
    edits: Sequence[Mapping[str, Any]] = (),
) -> Merged:
    """One graph, the same whatever order the feeds were loaded in."""
    said = {row_type: _stack(feeds, row_type) for row_type in ROW_TYPES}
    is_end = said[Tag].container & (said[Tag].tag == "")
    said[Tag] = said[Tag].assign(ended_at=ended_at(said[Tag], said[Tag][is_end]))[~is_end]
    containers = said[Tag][said[Tag].container]
    said[Tag] = said[Tag][~said[Tag].container & ~said[Tag].former]
    describing = said[Asset], said[Column], said[Tag]
    said[Edge] = for_each_table(said[Edge], describing)
    said[Change] = housed_in_schemas(said[Change], said[Edge], describing)
    said[Alias] = said[Alias].assign(name=said[Alias].asset, other_name=said[Alias].other_asset)
    said |= {sort: said[sort].assign(name=said[sort][field]) for sort, field in _NAMED.items()}
    said[Break] = without_traced_calls(said[Break], said[Routine])
    identities, unjoined = _identify(said, same_as)
    ambiguous = [identity for identity in identities if identity.rivals]

    said[Change], said[Asset] = sure_removals(said[Change], said[Asset], said[Edge], identities)
    said[Edge] = without_dropped(said[Edge].drop(columns="name"))
    moved_away = said[Change].asset[said[Change].happening == ChangeType.RENAMED]
    inherited = spread(containers, said[Tag], identities, set(moved_away))
    said[Tag] = pd.concat([said[Tag], inherited], ignore_index=True)
    identities = _share_ambiguous(said, identities)
    for row_type in _ABOUT_NODES:
        rows = said[row_type]
        said[row_type] = rows.assign(node=node_ids(rows.asset, rows.column))
    mentions = pd.concat([said[row_type] for row_type in _ABOUT_NODES], join="inner")
    mentions = mentions.reset_index(drop=True).assign(position=said[Column].position)
    described = (said[row_type].asset for row_type in (Asset, Column, Tag, Protection, Read, Alias))
    unmatched = unmatched_tables(said[Edge], described, identities)

    unmade = unmade_flows(said[Asset], said[Change], said[Edge], identities)
    edges = from_homes(said[Edge], said[Change], said[Column], identities)
    folders = folder_flows(said[Edge], said[Tag].asset, identities)
    edges = with_copies(by_position(edges, said[Change], folders), {*unmade, *folders})
    present = history.present(edges, said[Change], said[Asset], said[Alias], said[Read])
    edges = expand_stars(present.edges, mentions)
    edges = _with_node_ids(edges)
    renamed = said[Alias][said[Alias].renamed]
    edges = renames.from_new_names(edges, renamed)
    columns = describe_columns(said[Column], mentions, edges)
    unreal = mere_names(unmade, said[Asset], said[Edge], said[Tag])
    assets = describe_assets(identities, said[Asset], edits, present, columns, unreal)
    in_place = rewrites(edges)
    others = explained_by_others(edges)
    if len(partial := pd.concat([others, explained_elsewhere(edges), traced_in_part(edges)])):
        guessed = by_name(edges, partial, columns)
        edges = pd.concat([edges, guessed], join="inner", ignore_index=True)
    derived = [unmatched_breaks(unmatched), other_jobs(others, assets), shared_files(said[Alias])]
    derived += [find(said[Change], said[Asset]) for find in (written_views, remade_names)]
    derived += [redefined(said[Routine]), filled_views(said[Change], said[Asset], said[Edge])]
    derived.append(other_meanings(said[Change], assets, identities))
    if len(said[Layout]):
        derived.append(outdated_layouts(said[Layout], said[Edge], said[Column], identities))
    reported = pd.concat([said[Break], *(each.assign(code="") for each in derived)], join="inner")
    edges = settle_edges(edges, columns)
    reported = without_uncalled(reported, edges, columns, said[Routine])
    assets["renamed_to"] = renames.successors(renamed, assets)
    moved = renames.moved_tags(renames.movable(said[Tag], said[Change]), assets, columns)
    tags = pd.concat([said[Tag], moved], ignore_index=True)
    tags = doubts.with_doubts(tags, said[Asset], said[Column], said[Change])
    tags = doubts.with_stages(tags, said[Asset], edges)
    tags = settle_tags(tags, said[Change], present.dropped)
    denials = tags[(tags.tag == "") & (tags.node != tags.asset)]
    overridden = doubts.overridden(tags)
    tags = doubts.with_contradictions(tags[tags.tag != ""].reset_index(drop=True), denials)
    denials = pd.concat([denials.assign(tag=denials["name"]), overridden])
    reads = said[Read][said[Read].principal != ""]  # any other only shows that its table is there
    tables = {
        "assets": assets,
        "columns": columns,
        "edges": edges,
        "rewrites": in_place,
        "joins": settle_joins(said[Join], identities),
        "hops": hop_classes(edges),
        "tags": tags,
        "denials": _distinct(denials, "tag"),
        "breaks": settle_breaks(reported, assets, columns, edges, tags, identities),
        "reads": _distinct(reads, "principal", "at", "rows", "destination"),
        "protections": _distinct(said[Protection], "policy", "kind", "tag", "masks"),
    }
    graph = Graph(tables.__getitem__)
    for name in tables.keys() & OWNERS.keys():
        tables[name] = by_owner(name, tables[name])
    tables |= settle_access(said, graph)
    return Merged(with_hand_tags(graph, hand_tags), identities, unjoined, ambiguous, unmatched)


def merge_access(feeds: Mapping[str, Facts], graph: Graph) -> dict[str, pd.DataFrame]:
    """The tables of principals and grants alone, for a graph that has the others."""
    return settle_access({row_type: _stack(feeds, row_type) for row_type in ACCESS_FACTS}, graph)


def _stack(feeds: Mapping[str, Facts], row_type: type[Row]) -> pd.DataFrame:
    tables = []
    for name, facts in sorted(feeds.items()) or [("", Facts())]:
        table = facts.table(row_type)
        feed = pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, "int8"), len(table)), [name])
        tables.append(table.append_column("feed", feed))
    integers = {pa.int64(): pd.Int64Dtype()}
    rows: pd.DataFrame = pa.concat_tables(tables).to_pandas(types_mapper=integers.get)
    return rows


def _identify(said: Said, same_as: Iterable[Sequence[str]]) -> tuple[list[Identity], list[str]]:
    """Work out the assets, and put their ids in place of their names throughout `said`."""
    places = [(Asset, ""), (Column, ""), (Edge, "target_"), (Edge, "source_"), (Alias, "other_")]
    places += [(row_type, "") for row_type in (Alias, Tag, Protection, Read, Break, Change)]
    codes, refs = {}, {}
    for row_type, prefix in places:
        rows = said[row_type]
        joined = rows[f"{prefix}platform"] + _JOINT + rows[f"{prefix}asset"]
        codes[row_type, prefix], distinct = pd.factorize(joined)
        refs[row_type, prefix] = [Ref(*text.split(_JOINT, 1)) for text in distinct.tolist()]

    inputs: dict[Ref, set[str]] = defaultdict(set)
    read_by_bi: set[Ref] = set()
    edges = said[Edge]
    for end in _ENDS:
        uses = edges[["feed", "input"]].assign(code=codes[Edge, end])
        uses = uses.assign(by_bi=into_bi(edges) if end == "source_" else False).drop_duplicates()
        for feed, origin, code, by_bi in zip(*(uses[name].tolist() for name in uses), strict=True):
            ref = refs[Edge, end][code]
            # A BI tool writes to no table, so joining two of its names for one hides no flow.
            inputs[ref].add(f"{feed}{_JOINT}{ref.asset if by_bi else origin}")
            if by_bi:
                read_by_bi.add(ref)

    alike = said[Alias][~said[Alias].renamed]
    shown = map(Ref, alike.platform, alike.asset)
    aliases = list(zip(shown, map(Ref, alike.other_platform, alike.other_asset), strict=True))
    named = dict.fromkeys(ref for place in places for ref in refs[place] if ref.asset.strip())
    identities, warnings = identify(list(named), inputs, aliases, same_as, read_by_bi)

    ids: dict[Ref, int] = {}
    for identity in identities:
        ids.update(dict.fromkeys(identity.refs, identity.id))
    for row_type, prefix in places:
        found = pd.Series([ids.get(ref, NOWHERE) for ref in refs[row_type, prefix]], dtype=int)
        assets = found.to_numpy()[codes[row_type, prefix]]
        said[row_type] = said[row_type].assign(**{f"{prefix}asset": assets})
    return identities, warnings


def _share_ambiguous(said: Said, identities: list[Identity]) -> list[Identity]:
    """Give what was said of an ambiguous name to the assets that it might mean.

    A tag on a column goes to those that have the column, or failing that to all of them. The name
    stays an asset of its own only if edges use it.
    """
    ambiguous = [identity for identity in identities if identity.rivals and not identity.inputs]
    if not ambiguous:
        return identities
    leaving = set(ambiguous)
    for identity in identities:
        identity.rivals = _lasting(identity.rivals, leaving)
    meanings = pd.DataFrame(
        [(identity.id, rival.id) for identity in ambiguous for rival in identity.rivals],
        columns=["asset", "meant"],
    )
    columns, edges = said[Column], said[Edge]
    known = pd.Index(node_ids(columns.asset, columns.column))
    for end in _ENDS:
        known = known.append(pd.Index(node_ids(edges[f"{end}asset"], edges[f"{end}column"])))

    for row_type in (Asset, Change, *_ABOUT_NODES):
        rows = said[row_type]
        shared = rows.reset_index(names="row").merge(meanings)
        if row_type in _ABOUT_NODES:
            exists = pd.Series(node_ids(shared.meant, shared.column)).isin(known)
            shared = shared[exists | ~exists.groupby(shared.row).transform("any")]
            if row_type is Tag:
                why = shared.asset.map({one.id: doubts.ambiguous(one.keys[0]) for one in ambiguous})
                several = shared.row.duplicated(keep=False)
                shared = shared.assign(doubt=shared.doubt.mask(several, why.astype("str")))
        elif row_type is Asset:
            shared = shared.assign(status="")  # deleting the wrong asset would hide its gaps
        else:
            shared = shared.iloc[:0]
        shared = shared.assign(asset=shared.meant)[rows.columns]
        said[row_type] = pd.concat(
            [rows[~rows.asset.isin(meanings.asset)], shared], ignore_index=True
        )
    return [identity for identity in identities if identity not in leaving]


def _lasting(rivals: list[Identity], leaving: set[Identity]) -> list[Identity]:
    """A rival that is only an ambiguous name itself stands for its own rivals."""
    found = list(rivals)
    for rival in found:
        if rival in leaving:
            found += [each for each in rival.rivals if each not in found]
    return [rival for rival in found if rival not in leaving]


def _with_node_ids(edges: pd.DataFrame) -> pd.DataFrame:
    """Both ends at once, since most columns are at both."""
    assets = pd.concat([edges.source_asset, edges.target_asset])
    ids = node_ids(assets, pd.concat([edges.source_column, edges.target_column]))
    return edges.assign(source=ids[: len(edges)], target=ids[len(edges) :])


def _distinct(rows: pd.DataFrame, *fields: str) -> pd.DataFrame:
    return rows[["node", "asset", *fields]].drop_duplicates().reset_index(drop=True)
