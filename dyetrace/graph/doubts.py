"""Why a tag may not be where a feed puts it.

Such a tag still makes a source, or its copies would go unaudited. On a copy it proves nothing.
"""

import pandas as pd

from dyetrace.graph.hedges import doubt_in, lists_columns, says_public
from dyetrace.graph.ids import each_distinct, node_ids, pick
from dyetrace.graph.undoing import latest, rebuilt_at, unset_at
from dyetrace.model.facts import UNDATED, ChangeType
from dyetrace.model.kinds import DBT_MODEL, REBUILT, Kind

_DBT_PROJECT = f"^{DBT_MODEL}([^.]+)"
_A_LIST = "the tag lists only some columns. Tag each column itself"
_OLDER = "the tag is on an older table or column of that name, by its id"
_OWN = ["asset", "feed"]
_UNSET = "another input takes the tag off"


def ambiguous(name: str) -> str:
    return f"the tag is set on {name}, which could mean several assets"


def with_doubts(
    tags: pd.DataFrame, assets: pd.DataFrame, columns: pd.DataFrame, changes: pd.DataFrame
) -> pd.DataFrame:
    """Rows of `facts.Tag` with their node and `ended_at`, and the `doubt` that others cast on each.

    A statement says only what it once set. An export says what a warehouse had when it was loaded,
    so each row also gets its `undone_at`, to compare with that time.
    """
    is_ended = tags.ended_at.notna() & ~(tags["at"] >= tags.ended_at)
    undone = (tags.scripted & _is_unset(tags)) | (is_ended & (tags.scripted | tags["at"].notna()))
    undone |= _is_unset_by_its_feed(tags)
    retagged = changes[changes.happening == ChangeType.RETAGGED]
    logged = rebuilt_at(tags, assets, columns)
    in_log = logged.notna() & ~(tags["at"] >= logged)
    on_table = tags.scripted & ~tags.container
    is_seen = (tags.in_warehouse & tags["at"].notna()) | (tags["at"] > UNDATED)
    was_set = on_table | (is_seen & ~tags.container)
    rebuilt = (was_set & in_log) | (~tags.container & _is_made_by_another(tags, assets))
    dropped = changes[changes.happening == ChangeType.DROPPED]
    ended = pd.concat([retagged.asset, dropped.asset[dropped["at"].notna()]])
    is_replaced = tags.asset.isin(ended) | _is_on_a_model(tags, assets, changes)
    rebuilt |= on_table & tags["at"].isna() & is_replaced
    rebuilt |= ~tags.container & is_before(tags, dropped) & (tags["at"] > UNDATED)
    text = tags.tag + "=" + tags.value
    worded = each_distinct(text, doubt_in)
    worded = worded.mask((tags.column == "") & each_distinct(text, lists_columns, "bool"), _A_LIST)
    doubt = worded.where(worded != "", tags.doubt).mask(_is_on_an_older(tags, changes), _OLDER)
    undone_at = latest(latest(logged, tags.ended_at), unset_at(tags))
    return tags.assign(
        doubt=doubt.mask(undone, _UNSET).mask(rebuilt, REBUILT),
        undone_at=undone_at.where(tags.in_warehouse & ~(tags["at"] >= undone_at)),
    )


def with_contradictions(tags: pd.DataFrame, denials: pd.DataFrame) -> pd.DataFrame:
    """For tags that still stand. One feed may say both `pii` and `pii=false` of a column."""
    said, denied = (
        pd.MultiIndex.from_arrays([rows.node, rows.feed, rows["name"].str.lower()])
        for rows in (tags, denials)
    )
    doubt = tags.doubt.mask(said.isin(denied), "its feed also says that the tag does not apply")
    is_open = each_distinct(tags.tag, says_public, "bool")
    is_reclassified = tags.node.isin(tags.node[is_open]) & ~is_open
    return tags.assign(doubt=doubt.mask(is_reclassified, "it is also tagged as public"))


def overridden(tags: pd.DataFrame) -> pd.DataFrame:
    """node, asset and tag: the assets' tags, at each column that has another value or is public."""
    tags = tags.assign(name=tags["name"].str.lower())
    on_assets = tags.loc[(tags.node == tags.asset) & (tags.tag != ""), ["asset", "name", "tag"]]
    pairs = tags[tags.node != tags.asset].merge(on_assets, on="asset", suffixes=("_own", ""))
    differs = (pairs.name_own == pairs["name"]) & (pairs.tag_own != pairs.tag)
    is_public = each_distinct(pairs.tag_own, says_public, "bool")
    return pairs.loc[differs | is_public, ["node", "asset", "tag"]]


def with_stages(tags: pd.DataFrame, assets: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """A stage and a table of one name are one asset. No unload has an edge of unknown kind."""
    stages = assets[assets.type == "stage"]
    if stages.empty:
        return tags
    inserts = edges[(edges.kind == Kind.UNKNOWN) & (edges.target != edges.target_asset)]
    tables = [assets.asset[assets.type == "table"], inserts.target_asset[inserts.functions == ""]]
    shared = pd.MultiIndex.from_frame(stages.loc[stages.asset.isin(pd.concat(tables)), _OWN])
    on_stage = pd.MultiIndex.from_frame(tags[_OWN]).isin(shared) & (tags.node == tags.asset)
    return tags.assign(doubt=tags.doubt.mask(on_stage, "the tag may be on a stage of its name"))


def _is_on_an_older(tags: pd.DataFrame, changes: pd.DataFrame) -> pd.Series:
    numbered = changes[changes.object_id.notna()]
    nodes = node_ids(numbered.asset, numbered.column)
    newest = numbered.object_id.groupby(nodes).max().astype("int64")
    is_older = tags.object_id < pick(newest, tags.asset, 0)
    is_older |= (tags.column != "") & (tags.column_id < pick(newest, tags.node, 0))
    return is_older.fillna(False).astype("bool")


def _is_unset(tags: pd.DataFrame) -> pd.Series:
    """For a tag without a time. Among those with one, the latest stands.

    Another value undoes it too, where a log or an export gives one.
    """
    keys = pd.MultiIndex.from_arrays([tags.node, tags.tag.str.lower()])
    values = pd.MultiIndex.from_arrays([tags.node, tags.tag.str.lower(), tags.value.str.lower()])
    is_seen = tags.in_warehouse & (tags["at"].notna() | ~tags.scripted)
    is_replaced = keys.isin(keys[is_seen]) & ~values.isin(values[is_seen])
    return tags["at"].isna() & (keys.isin(keys[tags.removed]) | is_replaced)


def _is_unset_by_its_feed(tags: pd.DataFrame) -> pd.Series:
    """As when the hook of a dbt model takes off the tag that its YAML sets."""
    keys = pd.MultiIndex.from_arrays([tags.node, tags.tag.str.lower(), tags.feed])
    return tags["at"].isna() & keys.isin(keys[tags.removed])


def _is_made_by_another(tags: pd.DataFrame, assets: pd.DataFrame) -> pd.Series:
    """The tag's own script or dbt model makes the table, and so does code without the tag.

    That is another feed's script or, beside a model, its namesake in another dbt project.
    """
    made = assets[assets["at"].isna() & (assets.type != "")]
    made = made.assign(project=made.definition.str.extract(_DBT_PROJECT)[0].fillna(""))
    rivals = made.loc[made.rebuilt | (made.project != ""), ["asset", "feed", "project"]]
    declared = tags[tags["at"].isna() & tags.asset.isin(rivals.asset)].reset_index(names="row")
    own = declared.merge(made[["asset", "feed", "project"]])
    own = own.loc[own.scripted | (own.project != ""), ["row", "asset", "node", "tag", "project"]]
    pairs = own.merge(rivals, on="asset", suffixes=("_own", ""))
    is_namesake = (pairs.project_own != "") & (pairs.project_own != pairs.project)
    pairs = pairs[is_namesake | (pairs.project == "")]
    pairs = pairs.merge(declared[["node", "tag", "feed"]], how="left", indicator="tagged")
    return pd.Series(tags.index.isin(pairs.row[pairs.tagged == "left_only"]), tags.index)


def _is_on_a_model(tags: pd.DataFrame, assets: pd.DataFrame, changes: pd.DataFrame) -> pd.Series:
    """Each run of dbt replaces a table or a view, and runs no script of another feed afterwards."""
    models = assets[assets.definition.str.startswith(DBT_MODEL)]
    kept = changes[changes.happening == ChangeType.APPENDED].merge(models[_OWN]).asset
    is_own = pd.MultiIndex.from_frame(tags[_OWN]).isin(pd.MultiIndex.from_frame(models[_OWN]))
    return tags.asset.isin(models.asset) & ~tags.asset.isin(kept) & ~is_own


def is_before(tags: pd.DataFrame, events: pd.DataFrame) -> pd.Series:
    """Whether each tag was seen before the latest of its asset's events."""
    latest = events.groupby("asset")["at"].max()
    return tags["at"] < pick(latest, tags.asset, pd.Timestamp(UNDATED))
