"""Lineage that reads the right table, and garbles or omits its tagged column."""

import re
from collections.abc import Iterator
from functools import cache

import pandas as pd

from dyetrace.features.gate.misspelt_lineage.candidates import Candidates, Misspelling
from dyetrace.features.gate.typos import typos
from dyetrace.graph.ids import pick
from dyetrace.graph.tables import Graph
from dyetrace.model.kinds import LOOKS_UP

_NOT_IN_A_NAME = re.compile(r"\s*(?:->|[^\w\s$-])+\s*")
_HOLDER = r"^(?:\w+\s*\(\s*)*([\w$]+)\s*(?:->|[#:\[,)])"
"""The column that a path or a call starts from, as in `doc:user.email` and `trim(email)`."""
_ANY_COLUMN = re.compile(r"\W*(?:all(?:[ _](?:columns|fields))?|various|multiple|tbd|n/a)\W*")
_BY_PLACE = re.compile(r"\W*(?:_c|col(?:umn)?|field)?[ _]?\d+\W*")
_UNNAMED = (
    r"(?:_|kafka_|kinesis_|record_)?(?:value|payload|data|body|message|content)"
    r"|(?:_c|\$|col(?:umn)?_?)\d+"
)
_QUALIFIED = r"\w\.[A-Za-z_]"
_NO_COLUMN = r"\W*(?:n/?a|none|derived|calculated)?\W*"
_USED = re.compile(r"(?<![\w:.$@])[^\W\d]\w*+(?:\.\w++)*+(?!\(|\s*:)")
_TWO_WORDS = re.compile(r"\b(?=([^\W\d]++)[ -]([^\W\d]++))")
_A_FIELDS_NAME = re.compile(r"(?<!SAME) AS \w+(?=[,)])")
_A_STRING = re.compile(r"(?<!\w\w)'[^']*'")


def misspelt(among: Candidates) -> Iterator[Misspelling]:
    yield from _in_payloads(among)
    yield from _from_a_sibling(among.graph, among.tagged)
    yield from _in_paths(among)
    if among.certain.empty:
        return
    yield from _only_in_expressions(among.graph, among.certain)
    beside = among.stray.merge(among.certain, on="asset", suffixes=("_read", ""))
    fields = beside[["id", "id_read", "key", "key_read", "name_read"]]
    for node, start, key, read, name in fields.to_numpy().tolist():
        if _is_garbled(read, key):
            yield Misspelling(node, start, name, "a column that the table lacks")


def _in_paths(among: Candidates) -> Iterator[Misspelling]:
    """Such a name is no column, even in a table whose columns are not all known."""
    tagged = among.tagged[~among.tagged.asset.isin(among.listed)]
    stray = among.stray[among.stray.asset.isin(tagged.asset)]
    held = stray.assign(key=stray.key.str.extract(_HOLDER, expand=False))
    pairs = held.merge(tagged, on=["asset", "key"], suffixes=("_read", ""))
    for node, start, name in pairs[["id", "id_read", "name_read"]].to_numpy().tolist():
        yield Misspelling(node, start, name, "a part of a column, and not its name")


def _in_payloads(among: Candidates) -> Iterator[Misspelling]:
    """A topic's or a file's writer names its fields, and its reader takes them whole or by place.

    Or it is the other way round.
    """
    assets, columns, edges = among.graph.assets, among.graph.columns, among.graph.edges
    tagged = among.tagged[among.tagged.asset.isin(assets.id[assets.type.isin(("file", "topic"))])]
    read = columns[columns.asset.isin(tagged.asset) & columns.id.isin(edges.source)]
    read = read[~read.id.isin(edges.target) & ~read.id.isin(among.tagged.id)]
    pairs = tagged.merge(read, on="asset", suffixes=("", "_read"))
    pairs = pairs[pairs.key.str.fullmatch(_UNNAMED) != pairs.key_read.str.fullmatch(_UNNAMED)]
    for node, start, name in pairs[["id", "id_read", "name_read"]].to_numpy().tolist():
        yield Misspelling(node, start, name, "a field that nothing writes under that name")


def _only_in_expressions(graph: Graph, tagged: pd.DataFrame) -> Iterator[Misspelling]:
    """A mapping's row may list one source column, and use a second in its expression."""
    edges, keys = graph.edges, graph.columns.set_index("id").key
    computed = edges[edges.expression != ""]
    computed = pd.concat([computed, _with_likely_sources(computed, graph)])
    is_lookup = computed.expression.str.contains(f"{LOOKS_UP}|{_QUALIFIED}")
    beside = computed[computed.source_asset.isin(tagged.asset) | is_lookup]
    beside = beside[~beside.target.isin(tagged.id)][["source_asset", "target", "expression"]]
    if beside.empty:
        return
    used = _words_in(beside)
    tables = pick(graph.assets.set_index("id")["name"], tagged.asset, "").str.lower()
    own = tagged[["id", "asset", "key"]].assign(word=tables.str.replace(r".*\.", "", regex=True))
    named = used[["target"]].assign(word=used.word.str.split(".")).explode("word").drop_duplicates()
    looked_up = named.astype({"word": "str"}).merge(own).drop(columns="word")
    in_source = used.merge(own.drop(columns="word").rename(columns={"asset": "source_asset"}))
    used = pd.concat([in_source, used.merge(looked_up)])
    into = edges[edges.target.isin(used.target)]
    sources = zip(into.target.tolist(), pick(keys, into.source, "").tolist(), strict=True)
    listed = {(target, part) for target, key in sources for part in key.split(".")}
    places = _places(graph, into)
    rows = used[["id", "target", "word"]].drop_duplicates().to_numpy().tolist()
    for node, target, word in rows:
        if not any((target, part) in listed for part in word.split(".")):
            yield Misspelling(node, target, word, _unlisted(places[target]))


def _with_likely_sources(computed: pd.DataFrame, graph: Graph) -> pd.DataFrame:
    """A row whose source column is `N/A` may use any table that fills its target."""
    columns, edges = graph.columns, graph.edges
    unsaid = computed[computed.source.isin(columns.id[columns.key.str.fullmatch(_NO_COLUMN)])]
    pairs = edges.loc[
        edges.target_asset.isin(unsaid.target_asset), ["source_asset", "target_asset"]
    ]
    return unsaid.drop(columns="source_asset").merge(pairs.drop_duplicates())


def _from_a_sibling(graph: Graph, tagged: pd.DataFrame) -> Iterator[Misspelling]:
    """A mapping's expression may use a column that another row fills, in the same target."""
    edges = graph.edges[graph.edges.target_asset.isin(tagged.asset)]
    computed = edges[(edges.expression != "") & ~edges.target.isin(tagged.id)]
    if computed.empty:
        return
    siblings = tagged[["id", "asset", "key"]].rename(columns={"asset": "target_asset"})
    used = _words_in(computed[["target_asset", "target", "expression"]]).merge(siblings)
    keys = graph.columns.set_index("id").key
    into = edges[edges.target.isin(pd.concat([used.target, used.id]))]
    sources, places = into.groupby("target").source.agg(set), _places(graph, into)
    for node, target, key in used[["id", "target", "key"]].drop_duplicates().to_numpy().tolist():
        is_listed = key in keys.reindex(list(sources[target])).to_numpy()
        if node in sources and not is_listed and sources[target].isdisjoint(sources[node]):
            yield Misspelling(node, target, key, _unlisted(places[target]))


def _places(graph: Graph, edges: pd.DataFrame) -> dict[int, str]:
    """The name of each of their targets."""
    tables = pick(graph.assets.set_index("id")["name"], edges.target_asset, "")
    columns = pick(graph.columns.set_index("id")["name"], edges.target, "")
    return dict(zip(edges.target.tolist(), (tables + "." + columns).str.rstrip("."), strict=True))


def _unlisted(place: str) -> str:
    return f"by the expression that fills {place}, though no edge says so"


def _words_in(edges: pd.DataFrame) -> pd.DataFrame:
    """A row for each name in each expression: the `word`, and its last part as `key`."""
    found = edges.expression.astype("object").map(cache(_names_in))
    used = edges.assign(word=found).explode("word").dropna()
    return used.assign(key=used.word.astype("str").str.replace(r".*\.", "", regex=True))


def _names_in(expression: str) -> list[str]:
    """A rule in words may part a name, as in `e-mail` and `first name`."""
    bare = _A_FIELDS_NAME.sub("", _A_STRING.sub("", expression)).lower()
    pairs = _TWO_WORDS.findall(bare)
    return [*_USED.findall(bare), *(joint.join(pair) for pair in pairs for joint in ("", "_"))]


def _is_garbled(read: str, key: str) -> bool:
    """A typo, or the name with more around it, as in `email#12`, `c.email` and `E-mail Address`."""
    return (
        bool(_ANY_COLUMN.fullmatch(read) or _BY_PLACE.fullmatch(read))
        or key in _NOT_IN_A_NAME.split(read)
        or bool(typos(read, [key]))
        or (len(read.split()) > 1 and len(key) > 3 and _letters(key) in _letters(read))
    )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name)
