"""What an audit takes on trust: tags that may not be on a copy, and origins that nobody tagged."""

import pandas as pd

from dyetrace.graph.breaks import EXPORT_TYPES
from dyetrace.graph.hops import Link
from dyetrace.graph.ids import NOWHERE, each_distinct, node_ids, pick
from dyetrace.graph.tags import joined_by, members, node_tags
from dyetrace.lineage import queries
from dyetrace.lineage.audit import Audit
from dyetrace.lineage.batches import expanded
from dyetrace.lineage.short_names import across_databases
from dyetrace.lineage.unsynced import satisfied
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model import names
from dyetrace.model.kinds import FROM_WHOLE_ROWS, NAMED_BY_DATA, Exposure, Kind
from dyetrace.policy import Policy
from dyetrace.store.record import Record

_FIELDS = ["node", "tag", "doubt"]
_OUTDATED = "a log saw it made again, or its tag taken off, after its tags were loaded"
_ELSEWHERE = "its SQL names no database, and so writes a namesake in that of its source"
_PIVOTED = "its data names its columns, so only a tag on the whole table covers them"
_UNPLACED = "it is loaded from files, and nothing says that its tagged columns get the data"
_DENIED = "only its asset has the tag, and the column is marked as not having it"


def doubtful_copies(record: Record, vocabulary: Vocabulary, audit: Audit) -> pd.DataFrame:
    """node, tag and doubt: the live copies that count as tagged, and may not be."""
    finders = _by_doubtful_rows, _by_others, _by_unfit_columns, _by_unplaced_imports
    parts = [find(record, vocabulary, audit) for find in finders]
    found = pd.concat([*parts, _by_namesakes(record, audit)], ignore_index=True)
    return found.astype({"node": "int64"})


def _by_namesakes(record: Record, audit: Audit) -> pd.DataFrame:
    nodes, findings = audit.nodes, audit.compact_findings
    if not (assets := across_databases(record, audit)):
        return pd.DataFrame(columns=_FIELDS)
    is_there = findings.target.isin(nodes.index[nodes.asset.isin(assets) & ~nodes.deleted])
    rows = expanded(findings.loc[findings.inherited & is_there, ["target", "tag"]])
    return rows.assign(node=rows.target, doubt=_ELSEWHERE)[_FIELDS].drop_duplicates()


def _by_others(record: Record, vocabulary: Vocabulary, audit: Audit) -> pd.DataFrame:
    """Past an edge without columns, any column's tag counts. But not if a namesake lacks it."""
    nodes, findings = audit.nodes, audit.compact_findings
    whole = nodes.index[(nodes.column == "") & ~nodes.deleted]
    rows = findings.loc[
        findings.inherited & findings.target.isin(whole), ["source", "target", "tag"]
    ]
    if rows.empty:
        return pd.DataFrame(columns=_FIELDS)
    rows = expanded(rows)
    rows = rows.assign(key=each_distinct(pick(nodes.column, rows.source, ""), names.fold))
    graph = record.graph.of(rows.target.unique())
    rows = rows.merge(graph.columns, left_on=["target", "key"], right_on=["asset", "key"])
    tagsets = pick(node_tags(graph).tagset, rows.id, "")
    rows = rows[~satisfied(rows.tag, tagsets, vocabulary.policy) & ~rows.id.isin(nodes.index)]
    rows = rows[~rows.id.isin(graph.edges.target)]
    doubt = "its column " + rows["name"] + " has the name of a source, and not the tag"
    return rows.assign(node=rows.target, doubt=doubt)[_FIELDS].drop_duplicates()


def _by_unfit_columns(record: Record, vocabulary: Vocabulary, audit: Audit) -> pd.DataFrame:
    """Nor does one count where a packed row or a pivot shows that others get the data."""
    nodes, findings, breaks = audit.nodes, audit.compact_findings, record.graph.breaks
    breaks = breaks[breaks.node.isin(nodes.index[(nodes.column == "") & ~nodes.deleted])]
    breaks = breaks[breaks.detail.str.endswith((FROM_WHOLE_ROWS, NAMED_BY_DATA))]
    breaks = breaks[~breaks.detail.str.startswith("on the way to ")]
    if breaks.empty:
        return pd.DataFrame(columns=_FIELDS)
    rows = findings.loc[findings.inherited & findings.target.isin(breaks.node), ["target", "tag"]]
    rows = expanded(rows).merge(breaks[["node", "detail"]], left_on="target", right_on="node")
    column = rows.detail.str.removesuffix(FROM_WHOLE_ROWS).str.replace(NAMED_BY_DATA, "")
    own, policy = node_tags(record.graph.of(breaks.node)).tags, vocabulary.policy
    holders = pd.Series(node_ids(rows.node, column), rows.index)
    is_tagged = satisfied(rows.tag, pick(own, holders, ""), policy)
    is_tagged |= satisfied(rows.tag, pick(own, rows.node, ""), policy)
    doubt = ("its column " + column + " takes whole rows, and lacks the tag").mask(
        column == "", _PIVOTED
    )
    return rows.assign(doubt=doubt).loc[~is_tagged, _FIELDS].drop_duplicates()


def _by_unplaced_imports(record: Record, vocabulary: Vocabulary, audit: Audit) -> pd.DataFrame:
    """Nor where files with known columns are imported, unless it is where the data lands."""
    nodes, findings, policy = audit.nodes, audit.compact_findings, vocabulary.policy
    whole = nodes[(nodes.column == "") & ~nodes.deleted]
    exported = nodes.asset_id[nodes.type.isin([*EXPORT_TYPES, "file"]) & (nodes.column != "")]
    if whole.empty or exported.empty:
        return pd.DataFrame(columns=_FIELDS)
    imported = whole.index[whole.index.isin(queries.flows(record, exported).target)]
    rows = findings[findings.inherited & findings.target.isin(imported)]
    rows = expanded(rows[["source", "target", "tag"]])
    graph = record.graph.of(imported)
    own = node_tags(graph).tags
    rows = rows[~satisfied(rows.tag, pick(own, rows.target, ""), policy)]
    pairs = rows.merge(graph.columns, left_on="target", right_on="asset")
    sources = each_distinct(pick(nodes.column, pairs.source, ""), names.fold)
    is_namesake = [bool(one) and one in key for one, key in zip(sources, pairs.key, strict=True)]
    pairs = pairs[pd.Series(is_namesake, pairs.index, bool) | pairs.id.isin(findings.target)]
    vouched = pairs.target[satisfied(pairs.tag, pick(own, pairs.id, ""), policy)]
    rows = rows[~rows.target.isin(vouched)]
    return rows.assign(node=rows.target, doubt=_UNPLACED)[_FIELDS].drop_duplicates()


def _by_doubtful_rows(record: Record, vocabulary: Vocabulary, audit: Audit) -> pd.DataFrame:
    graph, policy, findings = record.graph, vocabulary.policy, audit.compact_findings
    given = _with_outdated_exports(record)
    doubted = given[given.doubt != ""]
    odd = [tag for tag in given.tag.unique() if policy.satisfies(tag) and policy.odd_words(tag)]
    assets = pd.concat([doubted.asset, graph.denials.asset, given.asset[given.tag.isin(odd)]])
    nodes = audit.nodes[audit.nodes.asset_id.isin(assets) & ~audit.nodes.deleted]
    if nodes.empty:
        return pd.DataFrame(columns=_FIELDS)
    rows = findings.loc[findings.inherited & findings.target.isin(nodes.index)]
    rows = expanded(rows[["source", "target", "tag", "exposure"]].drop_duplicates())
    sure = given[given.asset.isin(assets) & (given.doubt == "")]
    tags = node_tags(graph.replace(tags=sure))
    tagsets = pick(tags.tagset, rows.target, "")
    is_unsure = ~satisfied(rows.tag, tagsets, policy)
    ends = rows.tag + "\0" + pick(audit.nodes.tagset, rows.source, "") + "\0" + tagsets
    reworded = each_distinct(ends, lambda text: _reworded(policy, *text.split("\0")))

    # In a warehouse, a column's `pii=false` overrides its table's tag.
    denials = pick(joined_by(graph.denials[["node", "tag"]], "node"), rows.target, "")
    is_denied = rows.exposure.isin([Exposure.IDENTIFYING, Exposure.PSEUDONYMOUS])
    is_denied &= satisfied(rows.tag, denials, policy)
    is_denied &= ~satisfied(rows.tag, pick(tags.tags, rows.target, ""), policy)

    in_asset = pick(nodes.asset_id, rows.target, NOWHERE)
    why = pick(doubted.groupby("asset").doubt.min(), in_asset, "")
    doubt = reworded.mask(is_denied, _DENIED).mask(is_unsure, why)
    rows = rows.assign(node=rows.target, doubt=doubt)
    return rows.loc[is_unsure | (doubt != ""), _FIELDS].drop_duplicates()


def _reworded(policy: Policy, tag: str, of_source: str, of_copy: str) -> str:
    """The doubt, if each of the copy's tags has a word that its source does without."""
    theirs = [policy.odd_words(one) for one in members(of_source) if tag in policy.means(one)]
    usual = frozenset.intersection(*theirs) if theirs else frozenset()
    own = [one for one in members(of_copy) if tag in policy.satisfies(one)]
    if not own or any(policy.odd_words(one) <= usual for one in own):
        return ""
    return f"its tag {own[0]} may mean something else, unless the policy lists it in `aliases`"


def _with_outdated_exports(record: Record) -> pd.DataFrame:
    """The graph's tags. An export of a warehouse's says nothing of what came after its load."""
    tags = record.graph.tags
    if tags.undone_at.isna().all():
        return tags
    loads = {name: feed["loaded_at"] for name, feed in record.feeds.items()}
    loaded_at = pd.to_datetime(tags.feed.map(loads), utc=True, format="ISO8601")
    return tags.assign(doubt=tags.doubt.mask(loaded_at < tags.undone_at, _OUTDATED))


def by_exports_alone(record: Record, audit: Audit) -> list[str]:
    """The copies that a log saw lose their tag, before an export that lists it was loaded."""
    tags, nodes = record.graph.tags, audit.nodes
    if tags.undone_at.isna().all():
        return []
    undone = tags[tags.doubt == ""].groupby(["node", "tag"]).undone_at.min(skipna=False)
    exported = undone.dropna().reset_index()
    is_vouched_for = nodes.index.isin(exported.node) | nodes.asset_id.isin(exported.node)
    return sorted(nodes.label[is_vouched_for & ~nodes.is_source & ~nodes.deleted])


def guessed_functions(vocabulary: Vocabulary) -> list[str]:
    """The calls without a schema that are taken for a function which the policy gives one."""
    called = {name for hop in vocabulary.hops.values() for name in hop.functions if "." not in name}
    declared = ((name, vocabulary.policy.declared_as(name)) for name in sorted(called))
    return [f"{name} for {full}" for name, full in declared if "." in full]


def untagged_origins(record: Record, vocabulary: Vocabulary, audit: Audit) -> list[str]:
    """The untagged columns that a source is a plain copy of, and that have unaudited copies too."""
    nodes = audit.nodes
    copies = vocabulary.hops_where(lambda hop: hop.kind == Kind.COPY and hop.link == Link.COLUMNS)
    into = queries.flows(record, nodes.index[nodes.is_source], upstream=True)
    origins = into.source[into.hop.isin(copies) & ~into.source.isin(nodes.index)]
    onward = queries.flows(record, origins)
    origins = onward.source[onward.hop.isin(copies) & ~onward.target.isin(nodes.index)]
    found = queries.nodes(record, origins)
    return sorted(found.label[~found.deleted])


def tagged_in_part(record: Record, audit: Audit) -> list[str]:
    """The assets past an edge without columns that count as tagged because some column is."""
    nodes, findings = audit.nodes, audit.compact_findings
    whole = nodes[(nodes.column == "") & ~nodes.deleted & ~nodes.index.isin(record.graph.tags.node)]
    return sorted(whole.label[whole.index.isin(findings.target[findings.inherited])])


def namesake_tags(record: Record, audit: Audit) -> list[str]:
    """The full names of warehouse tags on copies, where sources have another tag of that name."""
    tags, nodes = record.graph.tags, audit.nodes
    tags = tags[(tags.qualified.str.count(r"\.") > 1) & tags.node.isin(nodes.index)]
    full, name = tags.qualified.str.upper(), tags["name"].str.upper()
    on_source = tags.node.isin(nodes.index[nodes.is_source])
    return sorted(set(full[name.isin(name[on_source]) & ~full.isin(full[on_source])]))


def untagged_keys(record: Record, audit: Audit) -> list[str]:
    """The foreign keys to a source or its copy. They hold its values without any lineage."""
    columns, nodes = record.graph.columns, audit.nodes
    keys = columns[(columns.references != "") & ~columns.id.isin(nodes.index)]
    holders = each_distinct(nodes.label[nodes.column != ""], _table_and_column)
    referring = keys.id[each_distinct(keys.references, _table_and_column).isin(holders)]
    found = queries.nodes(record, referring)
    return sorted(found.label[~found.deleted])


def _table_and_column(name: str) -> str:
    return ".".join(names.key(name).split(".")[-2:])
