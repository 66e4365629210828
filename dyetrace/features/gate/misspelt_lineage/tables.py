"""Lineage that reads a tagged column's table under another name."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product

import pandas as pd

from dyetrace.features.gate.misspelt_lineage.candidates import Candidates, Misspelling
from dyetrace.features.gate.typos import is_near_table
from dyetrace.graph.identity import is_address
from dyetrace.graph.ids import combine, each_distinct
from dyetrace.graph.tables import Graph
from dyetrace.model import names
from dyetrace.model.kinds import PERSISTENT_DERIVED

_LABEL = re.compile(r"[\s/\\()>|]+")
_IN_A_WAREHOUSE = r"/\w+\.db/\w+$"
_WORD = re.compile(r"[\w$-]+")
_NO_PLAIN_NAME = r"[\s,;:/@>]"
_IN_STORAGE = r"(?i)^(?:s3|gs|gcs|abfs|wasb|adl|hdfs|dbfs|file|oss|s?ftp|viewfs)\w*:|^/[^/]"
_PLACEHOLDER = re.compile(r"[$#]?\{+[^}]*\}+|\$\(\w+\)|<\w+>|%\w+%|\B[$&]+\w+")
_FEDERATING = ("athena", "databricks", "hive", "presto", "spark", "trino")
_ALIKE = (
    _FEDERATING,
    ("cockroachdb", "greenplum", "postgres", "redshift"),
    ("mariadb", "mysql"),
    ("fabric", "sqlserver", "synapse"),
)
"""Engines that share a catalog or a driver, so that tools report one table under any of them."""
_DEFAULT_SCHEMA = rf"\.(?:{'|'.join(sorted(names.UNSAID_SCHEMAS))})\."
_UNKNOWN_TABLE = "a table that no other input knows"
_READ = ("", "_read")


def misspelt(among: Candidates) -> Iterator[Misspelling]:
    yield from _under_other_names(among)
    yield from _in_lookers_schema(among)
    yield from _in_dbts_schema(among)
    yield from _inside_longer_names(among)
    yield from _split_elsewhere(among)
    if len(among.certain):
        yield from _on_other_engines(among)
        yield from _in_default_schemas(among)
        yield from _over_the_same_files(among.graph, among.certain)
        yield from _nearly_named(among)


def _under_other_names(among: Candidates) -> Iterator[Misspelling]:
    """`contacts` in an input that also says `dw.contacts`, or a label such as `Contacts (DW)`."""
    columns, edges = among.graph.columns, among.graph.edges
    folders = among.only_read.id[among.only_read["name"].str.contains(_IN_A_WAREHOUSE)]
    read = columns[columns.asset.isin(pd.concat([among.unknown.id, folders]))]
    read = read[read.key.isin(among.tagged.key)]
    read = read.assign(id=read.id.where(read.id.isin(edges.source), read.asset))
    read = among.with_tables(read[read.id.isin(edges.source)])
    if read.empty:
        return
    own = among.with_tables(among.tagged)
    own = own.assign(word=each_distinct(own["name"], lambda name: _tables_meant(name)[-1]))
    read = read.assign(word=read["name"].map(_tables_meant)).explode("word").astype({"word": "str"})
    pairs = own.merge(read, on=["key", "word"], suffixes=_READ)
    pairs = pairs[~_fills(among.graph, pairs.asset_read, pairs.asset)]
    fields = pairs[["id", "id_read", "name", "name_read", "platform", "platform_read"]]
    for node, start, name, other, *platforms in fields.to_numpy().tolist():
        is_alike = _one_ends_the_other(name, other) or _LABEL.search(other)
        if is_address(other) or (is_alike and len(set(platforms) - {""}) < 2):
            yield Misspelling(node, start, other, _UNKNOWN_TABLE)


def _fills(graph: Graph, sources: pd.Series, targets: pd.Series) -> pd.Series:
    """Whether an edge joins each pair of assets, which are then two."""
    flows = pd.Index(combine(graph.edges.source_asset, graph.edges.target_asset))
    return pd.Series(pd.Index(combine(sources, targets)).isin(flows), sources.index)


def _tables_meant(name: str) -> list[str]:
    """Its last part, or each word of a label. An address names a table only in Hive's layout."""
    if is_address(name) and not re.search(_IN_A_WAREHOUSE, name):
        return [name]
    return _LABEL.split(names.fold(name).rpartition(".")[2])


def _in_lookers_schema(among: Candidates) -> Iterator[Misspelling]:
    """The warehouse knows a persistent derived table by a name that ends in its view's."""
    assets, tagged = among.graph.assets, among.tagged
    derived = assets[(assets.type == PERSISTENT_DERIVED) & assets.id.isin(tagged.asset)]
    for asset, name in zip(derived.id.tolist(), derived["name"].tolist(), strict=True):
        view = re.escape(name.split(".")[-2])
        pattern = rf"(?i)(?:looker|scratch|pdt|lr\$).*[._]{view}$"
        tables = among.unknown.loc[among.unknown["name"].str.contains(pattern), ["id", "name"]]
        for node, (start, read) in product(tagged.id[tagged.asset == asset], tables.to_numpy()):
            yield Misspelling(node, start, read, _UNKNOWN_TABLE)


def _in_dbts_schema(among: Candidates) -> Iterator[Misspelling]:
    """dbt builds `marts.people` as `analytics_marts.people`, and only a profile says so."""
    assets = among.graph.assets
    built = assets.id[assets.definition.str.startswith("dbt:")]
    own = among.with_tables(among.tagged[among.tagged.asset.isin(built)])
    own = own.assign(short=each_distinct(own["name"], names.fold))
    read = among.unknown.assign(short=among.unknown["name"].map(_without_prefixes))
    pairs = own.merge(read.explode("short").dropna(), on="short", suffixes=_READ)
    for node, start, name in pairs[["id", "id_read", "name_read"]].to_numpy().tolist():
        yield Misspelling(node, start, name, _UNKNOWN_TABLE)


def _without_prefixes(name: str) -> list[str]:
    """Its schema and table, from each underscore of the schema on."""
    schema, _, table = _last_two(name).partition(".")
    return [f"{schema[mark.end() :]}.{table}" for mark in re.finditer("_", schema)]


def _inside_longer_names(among: Candidates) -> Iterator[Misspelling]:
    """Sources such as `shop.users u`, a list of tables, a whole query, or a catalog's URN."""
    given = among.only_read["name"]
    odd = among.only_read[given.str.contains(_NO_PLAIN_NAME) & ~given.str.contains(_IN_STORAGE)]
    if odd.empty:
        return
    words = odd["name"].map(_tables_within)
    own = among.with_tables(among.tagged)
    ends = own[["id", "asset"]].assign(word=own["name"].map(names.fold).map(names.suffixes))
    pairs = odd[["name"]].assign(start=odd.id, word=words).explode("word").dropna()
    pairs = pairs.merge(ends.explode("word"))
    edges = among.graph.edges
    has_other_copies = pairs.start.isin(edges.source_asset[~edges.target_asset.isin(own.asset)])
    pairs = pairs[has_other_copies | ~_fills(among.graph, pairs.start, pairs.asset)]
    for node, start, name in pairs[["id", "start", "name"]].drop_duplicates().to_numpy().tolist():
        yield Misspelling(node, start, name, "which is taken for one table's name")


def _split_elsewhere(among: Candidates) -> Iterator[Misspelling]:
    """`shop.users.email` was taken for a table, or `prod.shop.users` for a column."""
    own, read = among.with_tables(among.tagged), among.with_tables(among.stray)
    read = read[read.asset.isin(among.unknown.id)]
    for tagged, starts, what in (
        (own.assign(name=_paths(own)), among.unknown, "which is taken for a table"),
        (own, read.assign(name=_paths(read)), "which is taken for a column"),
    ):
        tagged, starts = (
            rows.assign(end=each_distinct(rows["name"], _last_two)) for rows in (tagged, starts)
        )
        pairs = tagged[tagged.end != ""].merge(starts, on="end", suffixes=_READ)
        for node, start, name, other in pairs[["id", "id_read", "name", "name_read"]].to_numpy():
            if _one_ends_the_other(name, other):
                yield Misspelling(node, start, other, what)


def _paths(columns: pd.DataFrame) -> pd.Series:
    return columns["name"] + "." + columns.key


def _last_two(name: str) -> str:
    """Empty for a name of one part."""
    return ".".join(names.fold(name).split(".")[-2:]) if "." in name else ""


def _tables_within(name: str) -> list[str]:
    """Each two words in a row, as a schema and its table."""
    words = (word for word in _WORD.findall(names.fold(name)) if word not in names.JOINTS)
    return list(map(".".join, pairwise(words)))


def _on_other_engines(among: Candidates) -> Iterator[Misspelling]:
    """An engine that federates shows another's tables under a catalog of its own naming."""
    pairs = _paired(among, _last_two)
    pairs = pairs[pairs.platform_read.isin([engine for group in _ALIKE for engine in group])]
    fields = pairs[["id", "id_read", "platform", "platform_read", "name", "name_read"]]
    for node, start, own, other, name, read in fields.to_numpy().tolist():
        is_alike = any(own in group and other in group for group in _ALIKE)
        if _one_ends_the_other(name, read) if is_alike else other in _FEDERATING:
            what = "which `same_as` in the policy does not join to this"
            yield Misspelling(node, start, f"{other}:{read}", what)


def _in_default_schemas(among: Candidates) -> Iterator[Misspelling]:
    """`shop.customers` is how many people write `shop.dbo.customers`."""
    pairs = _paired(among, lambda name: re.sub(_DEFAULT_SCHEMA, ".", name))
    pairs = pairs[pairs["name"].str.count(r"\.") != pairs.name_read.str.count(r"\.")]
    for node, start, read in pairs[["id", "id_read", "name_read"]].to_numpy().tolist():
        yield Misspelling(node, start, read, _UNKNOWN_TABLE)


def _paired(among: Candidates, shorten: Callable[[str], str]) -> pd.DataFrame:
    """Each tagged column, beside each unknown table whose name is its table's once shortened."""
    own, unknown = (
        rows.assign(short=each_distinct(rows["name"], lambda name: shorten(names.fold(name))))
        for rows in (among.with_tables(among.certain), among.unknown)
    )
    return own[own.short != ""].merge(unknown, on="short", suffixes=_READ)


def _one_ends_the_other(one: str, other: str) -> bool:
    shorter, longer = sorted(map(names.fold, (one, other)), key=len)
    return shorter in names.suffixes(longer)


def _over_the_same_files(graph: Graph, tagged: pd.DataFrame) -> Iterator[Misspelling]:
    """A namesake in the files that fill a tagged table, or in another table that they fill.

    Text files are read by position, so without a namesake it is the column in the same place.
    """
    edges, columns = graph.edges, graph.columns
    vague = edges.loc[edges.source == edges.source_asset, ["source_asset", "target_asset"]]
    files = graph.assets[graph.assets.id.isin(vague.source_asset)].set_index("id")["name"]
    files = files[each_distinct(files, is_address, "bool") & ~files.index.isin(edges.target_asset)]
    filled = vague[vague.source_asset.isin(files.index)].set_axis(["file", "asset"], axis=1)
    if filled.empty:
        return
    holders = pd.concat([filled, filled.assign(asset=filled.file)]).merge(columns)
    own = tagged.merge(filled)
    alike = (
        own.dropna(subset=field).merge(holders, on=["file", field], suffixes=_READ)
        for field in ("key", "position")
    )
    pairs = pd.concat(alike).drop_duplicates(["id", "file", "asset_read"])
    pairs = pairs[~pairs.id_read.isin(graph.tags.node) & ~pairs.asset_read.isin(graph.tags.node)]
    pairs = pairs[~pairs.id_read.isin(edges.target)]
    pairs = pairs[~_has_the_copies(edges, pairs.id, pairs.id_read)]
    for node, start, file in pairs[["id", "id_read", "file"]].drop_duplicates().to_numpy().tolist():
        yield Misspelling(node, start, files[file], "which holds this table's rows")


def _has_the_copies(edges: pd.DataFrame, columns: pd.Series, others: pd.Series) -> pd.Series:
    """Whether each column has an edge to everything that the other is copied to."""
    copies = edges[edges.source.isin([*columns, *others])].groupby("source").target.agg(set)
    has_them = [
        other in copies.index and copies[other] <= copies.get(column, set())
        for column, other in zip(columns, others, strict=True)
    ]
    return pd.Series(has_them, columns.index, bool)


def _nearly_named(among: Candidates) -> Iterator[Misspelling]:
    """A typo, or a name with a placeholder."""
    filled = among.graph.edges.target_asset
    stray = among.stray[~among.stray.asset.isin(among.listed) & ~among.stray.asset.isin(filled)]
    own, read = among.with_tables(among.certain), among.with_tables(stray)
    pairs = own.merge(read, on="key", suffixes=_READ)[["id", "id_read", "name", "name_read"]]
    for node, start, name, other in pairs.to_numpy().tolist():
        if is_near_table(other, name) or _may_become(other, name):
            yield Misspelling(node, start, other, _UNKNOWN_TABLE)


def _may_become(name: str, table: str) -> bool:
    """Whether the name is the table's, once its placeholders are filled in."""
    pieces = _PLACEHOLDER.split(names.fold(name))
    pattern = ".+".join(map(re.escape, pieces))
    whole = f"_._.{names.fold(table)}"  # a placeholder may be a part that the table's lacks
    return len(pieces) > 1 and any(re.fullmatch(pattern, each) for each in names.suffixes(whole))
