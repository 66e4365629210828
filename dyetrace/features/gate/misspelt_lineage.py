"""Lineage that probably means a tagged column, and names something else."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import pandas as pd

from dyetrace.features.gate.extent import copies_of
from dyetrace.features.gate.findings import findings
from dyetrace.features.gate.typos import is_near_table, typos
from dyetrace.graph.identity import is_address
from dyetrace.graph.ids import combine, each_distinct, pick
from dyetrace.graph.tables import Graph
from dyetrace.graph.tags import joined_by
from dyetrace.lineage.view import View
from dyetrace.lineage.vocabulary import as_lists
from dyetrace.model import names
from dyetrace.model.kinds import LOOKS_UP, PERSISTENT_DERIVED

_NOT_IN_A_NAME = re.compile(r"\s*[^\w\s$-]+\s*")
_LABEL = re.compile(r"[\s/\\()>|]+")
_IN_A_WAREHOUSE = r"/\w+\.db/\w+$"
_DOTTED = re.compile(r"(?<![\w$/.-])[\w$-]+(?:\.[\w$-]+)+")
_ANY_COLUMN = re.compile(r"\W*(?:all(?:[ _](?:columns|fields))?|various|multiple|tbd|n/a)\W*")
_PLACEHOLDER = re.compile(r"[$#]?\{+[^}]*\}+|\$\(\w+\)|<\w+>|%\w+%|\B[$&]+\w+")
_USED = r"(?<![\w:.$@])[^\W\d][\w.]*+(?!\s*[(:])"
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
_NOT_JOINED = "which `same_as` in the policy does not join to this"
_MISSED = ". If it means this one, the tag misses those copies. Correct the lineage, or tag that."


class _Misspelling(NamedTuple):
    node: int
    """The tagged column."""
    start: int
    """The column or the asset whose copies the tag misses."""
    subject: str
    what: str


def misspelt_lineage(view: View, tags: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Edges that start from a name which nothing else knows, and which is nearly a tagged one."""
    graph = view.record.graph
    columns = graph.columns
    listed = columns.asset[columns.position.notna()]
    tagged = columns[columns.id.isin(tags.node)]
    found = [*_under_other_names(graph, tagged, listed), *_in_lookers_schema(graph, tagged, listed)]
    if len(tagged := tagged[tagged.asset.isin(listed)]):
        found += _near_listed_tables(graph, tags, tagged, listed)
    if found:
        rows = pd.DataFrame(found).drop_duplicates(["node", "subject"])
        governed = joined_by(tags[["node"]].assign(tag=tags.governed), "node")
        detail = "Lineage reads " + rows.subject + ", " + rows.what + _MISSED
        rows = rows.assign(tag=pick(governed, rows.node, ""), extent=_fed_by(view, rows.start))
        yield findings(rows, detail)


def _near_listed_tables(
    graph: Graph, tags: pd.DataFrame, tagged: pd.DataFrame, listed: pd.Series
) -> list[_Misspelling]:
    columns, edges = graph.columns, graph.edges
    stray = columns[columns.position.isna() & columns.id.isin(edges.source)]
    stray = stray[~stray.id.isin(edges.target) & ~stray.id.isin(graph.tags.node)]
    stray = stray[~stray.asset.isin(tags.node)]
    table = graph.assets.set_index("id")["name"]
    found = list(_inside_longer_names(graph, tagged, listed))
    unknown = _only_read(graph, listed)
    for engines in _ALIKE:
        found += _on_other_engines(graph, tagged, unknown, engines)
    found += _through_a_federation(graph, tagged, unknown)
    found += _in_default_schemas(graph, tagged, unknown)
    found += _over_the_same_files(graph, tagged)
    found += _only_in_expressions(graph, tagged)
    holders = stray.assign(key=each_distinct(stray.key, lambda key: key.partition(".")[0]))
    nested = holders.merge(columns.loc[columns.position.notna(), ["asset", "key"]]).id
    stray = stray[~stray.id.isin(nested)]
    beside = stray.merge(tagged, on="asset", suffixes=("_read", ""))
    fields = beside[["id", "id_read", "key", "key_read", "name_read"]]
    for node, start, key, read, name in fields.to_numpy().tolist():
        if _is_garbled(read, key):
            found.append(_Misspelling(node, start, name, "a column that the table lacks"))
    stray = stray[~stray.asset.isin(listed) & ~stray.asset.isin(edges.target_asset)]
    namesakes = stray.merge(tagged, on="key", suffixes=("_read", ""))
    ends = (pick(table, namesakes[end], "").tolist() for end in ("asset_read", "asset"))
    nodes = namesakes.id.tolist(), namesakes.id_read.tolist()
    for node, start, read, own in zip(*nodes, *ends, strict=True):
        if is_near_table(read, own) or _may_become(read, own):
            found.append(_Misspelling(node, start, read, _UNKNOWN_TABLE))
    return found


def _fed_by(view: View, starts: pd.Series) -> pd.Series:
    """The copies of each column, or of any column of each asset."""
    edges = view.record.graph.edges
    read = edges.loc[edges.source_asset.isin(starts), ["source_asset", "source"]].drop_duplicates()
    copies = read.assign(tag=as_lists(copies_of(view, read.source))).explode("tag").dropna()
    of_assets = joined_by(copies[["source_asset", "tag"]].astype({"tag": "str"}), "source_asset")
    return pick(of_assets, starts, "").where(
        starts.isin(read.source_asset), copies_of(view, starts)
    )


def _under_other_names(
    graph: Graph, tagged: pd.DataFrame, listed: pd.Series
) -> Iterator[_Misspelling]:
    """`contacts` in an input that also says `dw.contacts`, or a label such as `Contacts (DW)`."""
    edges, assets = graph.edges, graph.assets[["id", "platform", "name"]]
    files = assets.id[assets["name"].str.contains(_IN_A_WAREHOUSE)]
    unknown = _only_read(graph, listed[~listed.isin(files)])
    read = graph.columns[graph.columns.asset.isin(unknown.id) & graph.columns.key.isin(tagged.key)]
    read = read.assign(id=read.id.where(read.id.isin(edges.source), read.asset))
    read = read[read.id.isin(edges.source)]
    if read.empty:
        return
    read, own = (
        rows[["id", "asset", "key"]].merge(assets.rename(columns={"id": "asset"}))
        for rows in (read, tagged)
    )
    read = read.assign(word=read["name"].map(_tables_meant)).explode("word").astype({"word": "str"})
    own = own.assign(word=each_distinct(own["name"], lambda name: _tables_meant(name)[-1]))
    pairs = own.merge(read, on=["key", "word"], suffixes=("", "_read"))
    flows = pd.Index(combine(edges.source_asset, edges.target_asset))
    pairs = pairs[~pd.Index(combine(pairs.asset_read, pairs.asset)).isin(flows)]
    fields = pairs[["id", "id_read", "name", "name_read", "platform", "platform_read"]]
    for node, start, name, other, *platforms in fields.to_numpy().tolist():
        shorter, longer = sorted(map(names.fold, (name, other)), key=len)
        is_alike = shorter in names.suffixes(longer) or _LABEL.search(other)
        if is_address(other) or (is_alike and len(set(platforms) - {""}) < 2):
            yield _Misspelling(node, start, other, _UNKNOWN_TABLE)


def _in_lookers_schema(
    graph: Graph, tagged: pd.DataFrame, listed: pd.Series
) -> Iterator[_Misspelling]:
    """The warehouse knows a persistent derived table by a name that ends in its view's."""
    assets = graph.assets
    derived = assets[(assets.type == PERSISTENT_DERIVED) & assets.id.isin(tagged.asset)]
    if derived.empty:
        return
    unknown = _only_read(graph, listed)
    for asset, name in zip(derived.id.tolist(), derived["name"].tolist(), strict=True):
        view = re.escape(name.split(".")[-2])
        pattern = rf"(?i)(?:looker|scratch|pdt|lr\$).*[._]{view}$"
        tables = unknown.loc[unknown["name"].str.contains(pattern), ["id", "name"]]
        for node, (start, read) in product(tagged.id[tagged.asset == asset], tables.to_numpy()):
            yield _Misspelling(node, start, read, _UNKNOWN_TABLE)


def _tables_meant(name: str) -> list[str]:
    """Its last part, or each word of a label. An address names a table only in Hive's layout."""
    if is_address(name) and not re.search(_IN_A_WAREHOUSE, name):
        return [name]
    return _LABEL.split(names.fold(name).rpartition(".")[2])


def _inside_longer_names(
    graph: Graph, tagged: pd.DataFrame, listed: pd.Series
) -> Iterator[_Misspelling]:
    """Sources such as `shop.users u`, a list of tables, or a whole query."""
    assets, edges = graph.assets, graph.edges
    odd = assets[assets["name"].str.contains(r"[\s,;]") & assets.id.isin(edges.source_asset)]
    odd = odd[~odd.id.isin(edges.target_asset) & ~odd.id.isin(listed)]
    if odd.empty:
        return
    words = odd["name"].map(lambda name: _DOTTED.findall(names.fold(name)))
    own = pick(assets.set_index("id")["name"], tagged.asset, "").map(names.fold)
    ends = tagged[["id"]].assign(word=own.map(names.suffixes)).explode("word")
    pairs = odd[["name"]].assign(start=odd.id, word=words).explode("word").dropna().merge(ends)
    for node, start, name in pairs[["id", "start", "name"]].drop_duplicates().to_numpy().tolist():
        yield _Misspelling(node, start, name, "which is taken for one table's name")


def _on_other_engines(
    graph: Graph, tagged: pd.DataFrame, unknown: pd.DataFrame, engines: tuple[str, ...]
) -> Iterator[_Misspelling]:
    shared = graph.assets.loc[graph.assets.platform.isin(engines), ["id", "platform", "name"]]
    unknown = unknown[unknown.platform.isin(engines)]
    if unknown.empty:
        return
    own = tagged[["id", "asset"]].merge(shared.rename(columns={"id": "asset"}))
    own, unknown = (
        rows.assign(table=each_distinct(rows["name"], _schema_and_table)) for rows in (own, unknown)
    )
    pairs = own.merge(unknown, on="table", suffixes=("", "_read"))
    fields = pairs.loc[pairs.table != "", ["id", "id_read", "platform_read", "name", "name_read"]]
    for node, start, platform, name, read in fields.to_numpy().tolist():
        shorter, longer = sorted(map(names.fold, (name, read)), key=len)
        if shorter in names.suffixes(longer):
            yield _Misspelling(node, start, f"{platform}:{read}", _NOT_JOINED)


def _through_a_federation(
    graph: Graph, tagged: pd.DataFrame, unknown: pd.DataFrame
) -> Iterator[_Misspelling]:
    """Such an engine shows another's tables under a catalog of its own naming."""
    unknown = unknown[unknown.platform.isin(_FEDERATING)]
    if unknown.empty:
        return
    own = tagged[["id", "asset"]].merge(graph.assets.rename(columns={"id": "asset"}))
    own, unknown = (
        rows.assign(table=each_distinct(rows["name"], _schema_and_table))
        for rows in (own[~own.platform.isin(_FEDERATING)], unknown)
    )
    pairs = own[own.table != ""].merge(unknown, on="table", suffixes=("", "_read"))
    fields = pairs[["id", "id_read", "platform_read", "name_read"]]
    for node, start, platform, read in fields.to_numpy().tolist():
        yield _Misspelling(node, start, f"{platform}:{read}", _NOT_JOINED)


def _in_default_schemas(
    graph: Graph, tagged: pd.DataFrame, unknown: pd.DataFrame
) -> Iterator[_Misspelling]:
    """`shop.customers` is how many people write `shop.dbo.customers`."""
    assets = graph.assets[["id", "name"]]
    own = tagged[["id", "asset"]].merge(assets.rename(columns={"id": "asset"}))
    own, unknown = (
        rows.assign(short=rows["name"].str.lower().str.replace(_DEFAULT_SCHEMA, ".", regex=True))
        for rows in (own, unknown)
    )
    pairs = own.merge(unknown, on="short", suffixes=("", "_read"))
    pairs = pairs[pairs["name"].str.count(r"\.") != pairs.name_read.str.count(r"\.")]
    for node, start, read in pairs[["id", "id_read", "name_read"]].to_numpy().tolist():
        yield _Misspelling(node, start, read, _UNKNOWN_TABLE)


def _over_the_same_files(graph: Graph, tagged: pd.DataFrame) -> Iterator[_Misspelling]:
    """A namesake in the files that fill a tagged table, or in another table that they fill."""
    edges, columns = graph.edges, graph.columns
    vague = edges.loc[edges.source == edges.source_asset, ["source_asset", "target_asset"]]
    files = graph.assets[graph.assets.id.isin(vague.source_asset)].set_index("id")["name"]
    files = files[each_distinct(files, is_address, "bool") & ~files.index.isin(edges.target_asset)]
    filled = vague[vague.source_asset.isin(files.index)].set_axis(["file", "asset"], axis=1)
    if filled.empty:
        return
    holders = pd.concat([filled, filled.assign(asset=filled.file)]).merge(columns)
    holders = holders[~holders.id.isin(graph.tags.node) & ~holders.asset.isin(graph.tags.node)]
    pairs = tagged.merge(filled).merge(holders, on=["file", "key"], suffixes=("", "_read"))
    pairs = pairs[~pairs.id_read.isin(edges.target)]
    for node, start, file in pairs[["id", "id_read", "file"]].drop_duplicates().to_numpy().tolist():
        yield _Misspelling(node, start, files[file], "which holds this table's rows")


def _only_read(graph: Graph, listed: pd.Series) -> pd.DataFrame:
    """The assets that lineage starts from, and that nothing else knows."""
    assets, edges = graph.assets[["id", "platform", "name"]], graph.edges
    read = assets[assets.id.isin(edges.source_asset) & ~assets.id.isin(graph.tags.asset)]
    return read[~read.id.isin(edges.target_asset) & ~read.id.isin(listed)]


def _schema_and_table(name: str) -> str:
    return ".".join(names.fold(name).split(".")[-2:]) if "." in name else ""


def _only_in_expressions(graph: Graph, tagged: pd.DataFrame) -> Iterator[_Misspelling]:
    """A mapping's row may list one source column, and use a second in its expression."""
    edges, keys = graph.edges, graph.columns.set_index("id").key
    computed = edges[edges.expression != ""]
    is_lookup = computed.expression.str.contains(LOOKS_UP)
    beside = computed[computed.source_asset.isin(tagged.asset) | is_lookup]
    beside = beside[~beside.target.isin(tagged.id)][["source_asset", "target", "expression"]]
    if beside.empty:
        return
    bare = beside.expression.str.replace(r"'[^']*'", "", regex=True).str.lower()
    used = beside.assign(word=bare.str.findall(_USED)).explode("word").dropna()
    used = used.assign(key=used.word.str.replace(r".*\.", "", regex=True))
    tables = pick(graph.assets.set_index("id")["name"], tagged.asset, "").str.lower()
    own = tagged[["id", "asset", "key"]].assign(word=tables.str.replace(r".*\.", "", regex=True))
    named = used[["target"]].assign(word=used.word.str.split(".")).explode("word").drop_duplicates()
    looked_up = named.astype({"word": "str"}).merge(own).drop(columns="word")
    in_source = used.merge(own.drop(columns="word").rename(columns={"asset": "source_asset"}))
    used = pd.concat([in_source, used.merge(looked_up)])
    into = edges[edges.target.isin(used.target)]
    sources = zip(into.target.tolist(), pick(keys, into.source, "").tolist(), strict=True)
    listed = {(target, part) for target, key in sources for part in key.split(".")}
    rows = used[["id", "target", "word"]].drop_duplicates().to_numpy().tolist()
    for node, target, word in rows:
        if not any((target, part) in listed for part in word.split(".")):
            what = f"in the expression for {keys.get(target, 'a table')} and in no edge"
            yield _Misspelling(node, target, word, what)


def _may_become(name: str, table: str) -> bool:
    """Whether the name is the table's, once its placeholders are filled in."""
    pieces = _PLACEHOLDER.split(names.fold(name))
    pattern = ".+".join(map(re.escape, pieces))
    whole = f"_._.{names.fold(table)}"  # a placeholder may be a part that the table's lacks
    return len(pieces) > 1 and any(re.fullmatch(pattern, each) for each in names.suffixes(whole))


def _is_garbled(read: str, key: str) -> bool:
    """A typo, or the name with more around it, as in `email#12`, `c.email` and `E-mail Address`."""
    return (
        bool(_ANY_COLUMN.fullmatch(read))
        or key in _NOT_IN_A_NAME.split(read)
        or bool(typos(read, [key]))
        or (" " in read and len(key) > 3 and _letters(key) in _letters(read))
    )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name)
