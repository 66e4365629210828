"""The trail breaks that the shape of the graph shows, joined with those that readers reported."""

import re
from collections.abc import Sequence

import pandas as pd

from dyetrace.graph.hops import Link
from dyetrace.graph.identity import Identity, is_address
from dyetrace.graph.ids import each_distinct, pick
from dyetrace.graph.projection import links
from dyetrace.graph.tags import joined_by
from dyetrace.model import names
from dyetrace.model.facts import ChangeType
from dyetrace.model.kinds import DBT_MODEL, VIEWS, Kind, Reason

FIELDS = ["node", "asset", "reason", "detail"]

EXPORT_TYPES = ["export", "stage", "share"]
_DOCUMENT_TYPE = re.compile(r"(jsonb?|variant|object|super|xml|hstore|map|n?clob)\b", re.IGNORECASE)
_TEXT_TYPE = re.compile(r"$|.*(char|text|string)", re.IGNORECASE)
_PROSE_NAME = re.compile(
    r"(^|[._ ])(notes?|comments?|description|remarks?|memo|message|body|feedback|free_?text"
    r"|transcript|payload|details|bio|json)$"
)


def settle_breaks(
    reported: pd.DataFrame,
    assets: pd.DataFrame,
    columns: pd.DataFrame,
    edges: pd.DataFrame,
    tags: pd.DataFrame,
    identities: Sequence[Identity],
) -> pd.DataFrame:
    derived = [
        *_on_edges(edges, assets, reported),
        _free_text(columns),
        _ambiguous(identities, edges, tags),
    ]
    unlisted = _unlisted(columns)
    derived += [
        _left_out_of_stars(unlisted, edges, tags),
        _from_nowhere(unlisted, edges, tags),
        _outgrown(unlisted, columns, edges, assets),
    ]
    breaks = pd.concat([part[FIELDS] for part in (reported, *derived)], ignore_index=True)
    breaks = breaks.drop_duplicates().reset_index(drop=True)
    coded = reported[reported.code != ""].merge(breaks.reset_index(names="row"))
    codes = joined_by(coded[["row"]].assign(tag=coded.code), "row")
    return breaks.assign(code=codes.reindex(breaks.index, fill_value=""))


def other_jobs(found: pd.DataFrame, assets: pd.DataFrame) -> pd.DataFrame:
    """For `explained_by_others`: such a job may move more columns than the others do."""
    target = pick(assets.set_index("id")["name"], found.target_asset, "")
    detail = "the job " + found.job + " writes " + target + " too, and does not say which columns"
    detail = detail.mask(found.job == "", target + " may hold more of its columns than were seen")
    source, reason = found.source_asset, Reason.NO_COLUMN_LINEAGE.value
    return found.assign(node=source, asset=source, reason=reason, detail=detail)[FIELDS]


def written_views(changes: pd.DataFrame, said: pd.DataFrame) -> pd.DataFrame:
    """Rows written to a view or a foreign table land elsewhere. `said` has rows of `Asset`."""
    written = changes.asset[changes.happening == ChangeType.WRITTEN]
    views, tables = (said.asset[said.type == type_] for type_ in ("view", "table"))
    tables = tables[~tables.isin(changes.asset[changes.happening == ChangeType.RENAMED])]
    forwards = written.isin(changes.asset[changes.happening == ChangeType.FORWARDS])
    detail = "an input that lacks this view's definition writes rows through it"
    return _unfollowed(written[forwards | (written.isin(views) & ~written.isin(tables))], detail)


def filled_views(changes: pd.DataFrame, said: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """The same, where a sheet gives one a source that its own code does not."""
    forwards = changes[changes.happening == ChangeType.FORWARDS]
    views = said[(said.type == "view") & ~said.asset.isin(said.asset[said.type == "table"])]
    defined = pd.concat([views, forwards], join="inner")[["asset", "feed"]].drop_duplicates()
    into = edges[edges.target_asset.isin(defined.asset) & (edges.kind != Kind.INDIRECT)]
    is_own = into.set_index(["target_asset", "feed"]).index.isin(pd.MultiIndex.from_frame(defined))
    own, pair = into[is_own & (into.job != "")], ["source_asset", "target_asset"]
    stated = into[~is_own & into["at"].isna() & into.target_asset.isin(own.target_asset)]
    stated = stated[~stated.set_index(pair).index.isin(own.set_index(pair).index)]
    detail = "an input fills this view from a table that its definition does not read"
    return _unfollowed(stated.target_asset.drop_duplicates(), detail)


def remade_names(changes: pd.DataFrame, said: pd.DataFrame) -> pd.DataFrame:
    """A renamed table answers to both names. If the old one is made again, they are two tables."""
    renamed = changes.asset[changes.happening == ChangeType.RENAMED]
    is_remade = said["at"].isna() & (said.rebuilt | said.definition.str.startswith(DBT_MODEL))
    detail = "a script renames it and other code makes it again, so it stands for two tables"
    return _unfollowed(renamed[renamed.isin(said.asset[is_remade])], detail)


def shared_files(aliases: pd.DataFrame) -> pd.DataFrame:
    """Tables seen at one address are joined to it, and so to each other. Their tags are their own.

    An alias without a time is a stage's, and several stages often have one address.
    """
    former = aliases.other_name[aliases.renamed]
    stored = aliases[each_distinct(aliases.other_name, is_address, "bool") & ~aliases.renamed]
    stored = stored[stored["at"].notna() & ~stored["name"].isin(former)]
    tables = each_distinct(stored["name"], lambda name: names.suffixes(names.key(name))[-1])
    is_shared = tables.groupby(stored.other_name).transform("nunique") > 1
    detail = "tables of different names are stored in its files, so it stands for them all"
    return _unfollowed(stored.asset[is_shared], detail)


def _unfollowed(assets: pd.Series, detail: str) -> pd.DataFrame:
    reason = Reason.OPAQUE_CODE.value
    return pd.DataFrame({"node": assets, "asset": assets}).assign(reason=reason, detail=detail)


def _on_edges(
    edges: pd.DataFrame, assets: pd.DataFrame, reported: pd.DataFrame
) -> list[pd.DataFrame]:
    name = assets.set_index("id")["name"]

    def at_source(chosen: pd.Series, reason: Reason, words: str) -> pd.DataFrame:
        ends = edges.loc[chosen, ["source", "source_asset", "target_asset"]].drop_duplicates()
        detail = words + pick(name, ends.target_asset, "")
        return ends.assign(
            node=ends.source, asset=ends.source_asset, reason=reason.value, detail=detail
        )

    exported = edges.target_asset.isin(assets.id[assets.type.isin(EXPORT_TYPES)])
    said = reported.asset[reported.reason == Reason.EXPORT]
    unsaid = ~edges.source_asset.isin(said) & ~edges.target_asset.isin(said)
    partial = (links(edges) == Link.PARTIAL) & ~exported
    return [
        at_source(exported & unsaid, Reason.EXPORT, "exported to "),
        at_source(partial, Reason.NO_COLUMN_LINEAGE, "no column lineage into "),
        at_source(edges.kind == Kind.INDIRECT, Reason.INDIRECT, "decides rows or values of "),
    ]


def _free_text(columns: pd.DataFrame) -> pd.DataFrame:
    document = each_distinct(columns.type, lambda t: bool(_DOCUMENT_TYPE.match(t)), "bool")
    text = each_distinct(columns.type, lambda t: bool(_TEXT_TYPE.match(t)), "bool")
    prose = each_distinct(columns.key[text], lambda key: bool(_PROSE_NAME.search(key)), "bool")
    found = columns[document | prose.reindex(columns.index, fill_value=False)]
    detail = document[found.index].map(
        {True: "semi-structured values can hold anything", False: "free text can hold anything"}
    )
    return found.assign(node=found.id, reason=Reason.FREE_TEXT.value, detail=detail.astype("str"))


def _unlisted(columns: pd.DataFrame) -> pd.DataFrame:
    """The columns that some input names, and that their table's schema lacks."""
    placed = columns.position.notna()
    found = columns[~placed & columns.asset.isin(columns.asset[placed])]
    return found[~found.key.str.contains(".", regex=False)]  # a nested field has no position


def _left_out_of_stars(
    unlisted: pd.DataFrame, edges: pd.DataFrame, tags: pd.DataFrame
) -> pd.DataFrame:
    """`select *` was expanded without such a column, though it has a tag."""
    found = unlisted[unlisted.id.isin(tags.node) & ~unlisted.id.isin(edges.source)]
    found = found[found.asset.isin(edges.source_asset)]
    detail = "the table's schema does not list it: the schema is out of date, or the name is wrong"
    return found.assign(node=found.id, reason=Reason.NO_COLUMN_LINEAGE.value, detail=detail)


def _from_nowhere(unlisted: pd.DataFrame, edges: pd.DataFrame, tags: pd.DataFrame) -> pd.DataFrame:
    """Such a column is read, and may be a computed one or a call without brackets."""
    is_read = unlisted.id.isin(edges.source[edges.kind != Kind.INDIRECT])
    found = unlisted[is_read & ~unlisted.id.isin(edges.target) & ~unlisted.id.isin(tags.node)]
    found = found[found.asset.isin(tags.asset)]
    detail = found.key + " is read from it, and its schema has no such column: it may be computed"
    return found.assign(node=found.asset, reason=Reason.NO_COLUMN_LINEAGE.value, detail=detail)


def _outgrown(
    unlisted: pd.DataFrame, columns: pd.DataFrame, edges: pd.DataFrame, assets: pd.DataFrame
) -> pd.DataFrame:
    """If nothing fills such a column, newer code may copy it from its namesake one step up.

    A table's may be filled from outside. A view's can only come from code that is not loaded.
    """
    unfilled = unlisted.loc[~unlisted.id.isin(edges.target), ["asset", "key"]]
    into = edges.loc[edges.target_asset.isin(unfilled.asset) & (edges.kind != Kind.INDIRECT)]
    steps = into.loc[into.source_asset != into.target_asset, ["source_asset", "target_asset"]]
    wanted = steps.drop_duplicates().merge(unfilled.rename(columns={"asset": "target_asset"}))
    real = columns.loc[~columns.id.isin(unlisted.id), ["id", "asset", "key"]]
    found = wanted.rename(columns={"source_asset": "asset"}).merge(real)
    target = pick(assets.set_index("id")["name"], found.target_asset, "")
    detail = target + " has a column of this name, which the loaded code for it does not make"
    in_view = found.target_asset.isin(assets.id[assets.type.isin(VIEWS)])
    reason = in_view.map({True: Reason.OPAQUE_CODE.value, False: Reason.NO_COLUMN_LINEAGE.value})
    return found.assign(node=found.id, reason=reason.astype("str"), detail=detail)


def _ambiguous(
    identities: Sequence[Identity], edges: pd.DataFrame, tags: pd.DataFrame
) -> pd.DataFrame:
    """What is copied from such a name misses the tags of the asset that it means."""
    ambiguous = {each.id: each for each in identities if each.rivals and each.inputs}
    read = edges.source_asset[edges.source_asset.isin(ambiguous) & (edges.kind != Kind.INDIRECT)]
    unaudited = set(read[~read.isin(tags.asset)].tolist())
    rows = []
    for own, identity in ambiguous.items():
        detail = ambiguity(identity)
        reason = Reason.OPAQUE_CODE if own in unaudited else Reason.NO_COLUMN_LINEAGE
        rows.append((own, own, Reason.NO_COLUMN_LINEAGE.value, detail))
        rows += [(each.id, each.id, reason.value, detail) for each in identity.rivals]
    frame = pd.DataFrame(rows, columns=FIELDS)
    return frame.astype({"node": "int64", "asset": "int64", "reason": "str", "detail": "str"})


def ambiguity(identity: Identity) -> str:
    shown = [names.full_name(rival.platform, rival.keys[0]) for rival in identity.rivals[:5]]
    more = ", ..." if len(identity.rivals) > len(shown) else ""
    return f"the name {identity.keys[0]} could mean any of {', '.join(shown)}{more}"
