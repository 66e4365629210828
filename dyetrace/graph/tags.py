"""Which tags each node has. What a tag means is the policy's business."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.graph.doubts import ambiguous, is_before
from dyetrace.graph.edges import nested_fields
from dyetrace.graph.identity import Directory, Identity, keys_in
from dyetrace.graph.ids import each_distinct, node_ids, pick
from dyetrace.graph.renames import moved_tags
from dyetrace.graph.tables import Graph, by_owner
from dyetrace.model import names
from dyetrace.model.facts import STAR, UNDATED, ChangeType

SEPARATOR = "\n"
"""Between the tags of a tagset."""

FIELDS = {
    "node": "int64",
    "asset": "int64",
    "tag": "str",
    "name": "str",
    "value": "str",
    "propagate": "boolean",
    "qualified": "str",
    "in_warehouse": "bool",
    "feed": "str",
    "doubt": "str",
    "undone_at": "datetime64[us, UTC]",
}
_ASSET_DEPTH = 2  # below a database and a schema
_HAVE_DATABASES = frozenset({"databricks", "snowflake"})
"""There, a name of two parts is a schema's and a table's."""
_TRUE = frozenset({"true", "yes", "y"})
_FALSE = frozenset({"false", "no", "n", "0", "none", "null", "off"})
_LOWEST_GRADE = re.compile(r"(tier|level|class|grade|category|classification)=0$", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"\s*=\s*|:\s+")


def split_tag(text: str) -> tuple[str, str]:
    """The name and the value of `pii`, `pii=email` or `contains_pii: true`."""
    name, *value = _ASSIGNMENT.split(" ".join(text.split()), maxsplit=1)
    return name, "".join(value)


def spell_tag(text: str) -> str:
    """A tag as it is stored. Empty if it says that it does not apply, as `pii=false` does."""
    name, value = split_tag(text)
    if not name or (value.lower() in _FALSE and not _LOWEST_GRADE.search(f"{name}={value}")):
        return ""
    return name if not value or value.lower() in _TRUE else f"{name}={value}"


def members(tagset: str) -> list[str]:
    return tagset.split(SEPARATOR) if tagset else []


def all_members(tagsets: Iterable[str]) -> list[str]:
    """Each once, in order."""
    return sorted({member for tagset in tagsets for member in members(tagset)})


def settle_tags(tags: pd.DataFrame, changes: pd.DataFrame, deleted: pd.Index) -> pd.DataFrame:
    """The tags that still stand, from rows of `facts.Tag` that have their node.

    One that says that it does not apply has an empty `tag`.
    """
    tags = spelled(tags)
    observed = tags[tags["at"] > UNDATED]
    times = observed["at"].mask(_repeats_in_doubt(observed))
    latest = times.groupby([observed.node, observed["name"].str.lower()]).transform("max")
    superseded = observed["at"] < latest
    superseded |= is_before(observed, changes[changes.happening == ChangeType.RETAGGED])
    # A warehouse drops a table's tags with it, so a new table of that name has none of them.
    remade = changes[(changes.happening == ChangeType.DROPPED) & ~changes.asset.isin(deleted)]
    superseded |= is_before(observed, remade) & observed.in_warehouse & ~observed.container
    tags = tags.drop(observed.index[superseded])
    tags = tags[~tags.removed & (tags["name"] != "")]
    return tags[list(FIELDS)].astype(FIELDS).drop_duplicates().reset_index(drop=True)


def _repeats_in_doubt(tags: pd.DataFrame) -> pd.Series:
    """A run that fails to set a tag again leaves it as it was."""
    keys, is_sure = pd.MultiIndex.from_frame(tags[["node", "tag"]]), tags.doubt == ""
    return ~(is_sure | tags.scripted | tags.removed) & keys.isin(keys[is_sure])


def spread(
    tags: pd.DataFrame, own: pd.DataFrame, identities: Sequence[Identity], renamed: Set[int]
) -> pd.DataFrame:
    """Tags on databases and schemas, as tags on each asset inside.

    As in the warehouse, a value on the asset itself (in `own`), or on its schema, overrides one
    from further out.
    """
    if tags.empty:
        return own.iloc[:0]
    rows = []
    for (platform, container), group in tags.groupby(["platform", "asset"]):
        platform, key = names.platform(str(platform)), names.key(str(container))
        inside = [
            identity
            for identity in identities
            if not platform or identity.platform in (platform, "")
            if any(_contains(key, name) for name in identity.keys)
        ]
        assets = pd.DataFrame({"asset": [one.id for one in inside]}, dtype="int64")
        assets["is_guess"] = pd.Series(_guesses(key, platform, inside), dtype="bool")
        depth = key.removesuffix(f".{STAR}").count(".")
        left = [one.id for one in inside if one.id in renamed and not _contains(key, one.keys[0])]
        given = group.drop(columns="asset").merge(assets, how="cross").assign(depth=depth)
        doubt = given.doubt.mask(given.pop("is_guess"), ambiguous(key))
        doubt = doubt.mask(
            given.asset.isin(left), f"the tag is on {key}, and it may have moved out"
        )
        rows.append(given.assign(doubt=doubt))
    inherited = pd.concat(rows, ignore_index=True)
    on_assets = own[(own.column == "") & own.in_warehouse].assign(depth=_ASSET_DEPTH)
    every = pd.concat([inherited, on_assets], ignore_index=True)
    # An observed tag may since have been taken off, so only a declared one overrides.
    overriding = every.depth.where(every["at"].isna() & ~every.removed, 0)
    nearest = overriding.groupby([every.asset, every.tag.str.lower()]).transform("max")
    return inherited[inherited.depth >= nearest[inherited.index]].drop(columns="depth")


def _guesses(container: str, platform: str, inside: Sequence[Identity]) -> list[bool]:
    """Whether each may be in a namesake: a schema of another database, or one named as this is."""
    databases = [one.keys[0].split(".")[:-2] for one in inside]
    if container.endswith(f".{STAR}"):
        return [not each and platform in _HAVE_DATABASES for each in databases]
    is_shared = "." not in container and len({tuple(each) for each in databases if each}) > 1
    return [is_shared] * len(inside)


def _contains(container: str, asset: str) -> bool:
    """Either name may be the less qualified one. `hr.*` is the database, and no schema `hr`."""
    parent = asset.rpartition(".")[0]
    if container.endswith(f".{STAR}"):
        return f"{parent}.".startswith(container.removesuffix(STAR))
    return bool(parent) and (f".{container}." in f".{parent}." or container.endswith(f".{parent}"))


def with_hand_tags(graph: Graph, hand_tags: Sequence[Mapping[str, Any]]) -> Graph:
    """The graph with exactly these tags set by hand.

    Each names its platform, asset, column and tag. One whose node is gone waits for its return.
    One that closed a gap waits too while its name could mean several assets, or it would close
    the gaps of them all.
    """
    directory = directory_of(graph.assets, [tag["asset"] for tag in hand_tags])
    rows = [
        (identity.id, tag["column"], tag["tag"], ambiguous(tag["asset"]) if meant[1:] else "")
        for tag in hand_tags
        for meant in [find_again(directory, tag["platform"], tag["asset"])]
        if len(meant) == 1 or tag.keys().isdisjoint(("on_copy", "inherited_from"))
        for identity in meant
    ]
    hand = pd.DataFrame(rows, columns=["asset", "column", "tag", "doubt"])
    hand = hand.astype({"asset": "int64", "column": "str", "tag": "str", "doubt": "str"})
    hand = hand.assign(node=node_ids(hand.asset, hand.column), value="")
    hand = hand[(hand.node == hand.asset) | hand.node.isin(graph.columns.id)]
    hand = pd.concat([hand, moved_tags(hand, graph.assets, graph.columns)]).drop_duplicates()
    hand = spelled(hand).assign(propagate=None, qualified="", in_warehouse=False, feed="")
    hand = hand.assign(undone_at=None)
    from_feeds = graph.tags[graph.tags.feed != ""]
    tags = pd.concat([from_feeds, hand[list(FIELDS)].astype(FIELDS)], ignore_index=True)
    graph = graph.replace(tags=by_owner("tags", tags))
    return graph.replace(tagsets=_tagsets(graph))


def _tagsets(graph: Graph) -> pd.DataFrame:
    tagged = graph.of(graph.tags.asset.unique())
    tags, columns = tagged.tags, tagged.columns
    ends = [tags[["node", "asset"]], tags[["asset", "asset"]], columns[["id", "asset"]]]
    nodes = pd.concat([each.set_axis(["node", "asset"], axis=1) for each in ends])
    rows = nodes.merge(node_tags(tagged).tagset, left_on="node", right_index=True)
    rows = rows[["asset", "tagset"]].drop_duplicates()
    return rows.sort_values(["asset", "tagset"], ignore_index=True)


def directory_of(assets: pd.DataFrame, wanted: Iterable[str] | None = None) -> Directory:
    """Of all assets or, far more quickly, of those that the `wanted` names could mean."""
    if wanted is not None:
        endings = {names.key(name).rpartition(".")[2] + "\n" for name in wanted}
        ending = assets["names"].str.replace(r"(?s)^.*\.", "", regex=True)
        assets = assets[ending.isin(endings) | assets["names"].str.contains("\n.", regex=False)]
    rows = zip(assets.platform.tolist(), assets["names"].tolist(), strict=True)
    return Directory(Identity(platform, "", keys_in(keys)) for platform, keys in rows)


def find_again(directory: Directory, platform: str, asset: str) -> list[Identity]:
    """The assets that go by a name noted earlier, which feeds may have lengthened or shortened."""
    platform = names.platform(platform)
    first, *shorter = names.suffixes(names.key(asset))
    if found := directory.find(platform, first):
        return found
    for suffix in shorter:
        if found := [each for each in directory.find(platform, suffix) if suffix in each.keys]:
            return found
    return []


def node_tags(graph: Graph) -> pd.DataFrame:
    """For each node that has any, by id: its own `tags`, and the `tagset` that applies to it.

    A column's tagset adds the tags of its asset and of the fields that it is nested in. An asset's
    adds those of its columns.
    """
    own = graph.tags[["node", "tag"]]
    columns = graph.columns[graph.columns.asset.isin(graph.tags.asset)]
    covering = pd.concat(
        [
            columns[["id", "asset"]].set_axis(["field", "parent"], axis=1),
            nested_fields(columns),
        ]
    )
    covered = covering.merge(own, left_on="parent", right_on="node")
    applying = pd.concat(
        [
            own,
            covered[["field", "tag"]].set_axis(own.columns, axis=1),
            graph.tags[["asset", "tag"]].set_axis(own.columns, axis=1),
        ]
    )
    tagset = joined_by(applying, "node")
    tags = pick(joined_by(own, "node"), tagset.index, "")
    return pd.DataFrame({"tags": tags, "tagset": tagset})


def joined_by(tags: pd.DataFrame, field: str) -> pd.Series:
    """For each value of `field`, its rows' distinct tags in order, one to a line."""
    table = pa.Table.from_pandas(tags.drop_duplicates().sort_values("tag"), preserve_index=False)
    grouped = table.group_by(field, use_threads=False).aggregate([("tag", "list")])
    joined = pc.binary_join(grouped["tag_list"].cast(pa.list_(pa.string())), SEPARATOR)
    return pd.Series(joined.to_pandas(), dtype="str").set_axis(grouped[field].to_numpy())


def spelled(tags: pd.DataFrame) -> pd.DataFrame:
    """Rows of `facts.Tag`, with `tag`, `name` and `value` as the graph has them."""
    text = tags.tag.where(tags.value == "", tags.tag + "=" + tags.value)
    return tags.assign(
        tag=each_distinct(text, spell_tag),
        name=each_distinct(text, lambda tag: split_tag(tag)[0]),
        value=each_distinct(text, lambda tag: split_tag(tag)[1]),
    )
