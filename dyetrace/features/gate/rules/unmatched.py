"""The rule for a governed tag and lineage that miss each other, since one has a name wrong."""

from collections.abc import Iterator
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import NamedTuple

import pandas as pd

from dyetrace.features.gate.extent import copies_of
from dyetrace.features.gate.findings import CheckRun, finding, findings, listed, rule
from dyetrace.features.gate.misspelt_lineage import misspelt_lineage
from dyetrace.features.gate.typos import is_near_table, other_forms, typos
from dyetrace.graph.identity import is_address
from dyetrace.graph.ids import NOWHERE, each_distinct, id_index, pick
from dyetrace.graph.tables import Graph
from dyetrace.graph.tags import directory_of, find_again, joined_by, members
from dyetrace.lineage.unsynced import with_meanings
from dyetrace.lineage.view import View
from dyetrace.model import names
from dyetrace.model.kinds import UNFOLLOWED_CODE, Check, Severity

_UNKNOWN = (
    "No lineage or schema knows this name, so its tag reaches nothing. Load the lineage that uses "
    "it, or correct the name."
)
_JOINTS = r"[\s_-]"


class _Tagged(NamedTuple):
    """A tagged column or asset."""

    node: int
    asset: int
    key: str
    """The column's, or empty."""
    tag: str


class _Mistake(NamedTuple):
    detail: str = ""
    """Empty if the name may well be right."""
    meant: int = NOWHERE


@rule(Check.UNMATCHED_TAG, Severity.ERROR, excusable=True)
def unmatched_tag(run: CheckRun) -> Iterator[pd.DataFrame]:
    view = run.view
    graph = view.record.graph
    tags = graph.tags[graph.tags.feed != ""]
    tags = tags[tags.asset.isin(graph.assets.id[graph.assets.status == "active"])]
    tags = with_meanings(tags, view.policy)
    yield from misspelt_lineage(view, tags)
    yield from _misspelt_joins(view, tags)
    yield from _doubtful(run.doubtful)
    known = _known_nodes(graph)
    tags = tags[~tags.node.isin(known)]
    if tags.empty:
        return
    places = tags.drop_duplicates("node")
    governed = joined_by(tags[["node"]].assign(tag=tags.governed), "node")
    places = places.assign(
        key=pick(graph.columns.set_index("id").key, places.node, ""),
        tag=pick(governed, places.node, ""),
    )
    spelling = _Spelling(view, known)
    fields = (places[field].tolist() for field in _Tagged._fields)
    mistakes = [spelling.mistake(_Tagged(*row)) for row in zip(*fields, strict=True)]
    mistake = pd.DataFrame(mistakes, places.index)
    rows = places[["node", "tag"]].assign(extent=copies_of(view, mistake.meant))
    yield findings(rows, mistake.detail)[mistake.detail != ""]
    idle = (mistake.detail == "") & ~rows.node.isin(view.audit.compact_findings.source)
    idle &= ~each_distinct(places.key, lambda key: "." in key, "bool") | ~places.asset.isin(known)
    yield findings(rows[idle].assign(severity=Severity.WARNING), _UNKNOWN)


def _doubtful(copies: pd.DataFrame) -> Iterator[pd.DataFrame]:
    if len(copies):
        rows = copies.drop_duplicates("node")
        tags = pick(joined_by(copies[["node", "tag"]], "node"), rows.node, "")
        detail = "Holds " + listed(tags) + " data, and may not be tagged: " + rows.doubt
        advice = ". Tag it, or load the warehouse's own tags."
        yield findings(rows.assign(tag=tags, subject="doubt"), detail + advice)


def _misspelt_joins(view: View, tags: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Lists of `same_as` that join no tagged table, and have a name one slip away from one."""
    if not view.policy.same_as:
        return
    assets = view.record.graph.assets
    tagged = assets[assets.id.isin(tags.asset)]
    directory = directory_of(tagged)
    tables = each_distinct(tagged["name"], _last_part)
    distinct = tables.unique()
    for group in view.policy.same_as:
        given = [name if "://" in name else name.rpartition(":")[2] for name in group]
        if any(find_again(directory, "", name) for name in given):
            continue
        for name in given:
            near = tagged[tables.isin(typos(_last_part(name), distinct))]
            for node, meant in zip(near.id.tolist(), near["name"], strict=True):
                if is_near_table(name, meant):
                    detail = f"`same_as` names {name}, which has no tags. Did you mean {meant}?"
                    yield finding(detail, node=node, subject=name)


def _last_part(name: str) -> str:
    return names.fold(name).rpartition(".")[2]


def _known_nodes(graph: Graph) -> pd.Index:
    """The nodes that something other than a tag vouches for."""
    listed = graph.listed_columns
    unfollowed = graph.breaks[graph.breaks.reason.isin(UNFOLLOWED_CODE)]
    ids = [graph.edges[end] for end in ("source", "target", "source_asset", "target_asset")]
    ids += [listed.id, listed.asset, graph.reads.node, graph.reads.asset]
    ids += [unfollowed.node, unfollowed.asset]
    return id_index(pd.concat(ids)).unique().drop([NOWHERE, *_labels(graph)], errors="ignore")


def _labels(graph: Graph) -> pd.Series:
    """Tagged columns that their table lacks, beside an untagged one that differs only in joints."""
    tagged = graph.of(graph.tags.asset.unique())
    columns = tagged.columns.assign(letters=tagged.columns.key.str.replace(_JOINTS, "", regex=True))
    is_tagged, is_listed = columns.id.isin(graph.tags.node), columns.position.notna()
    real = columns.loc[is_listed & ~is_tagged, ["asset", "letters"]]
    return columns[is_tagged & ~is_listed].merge(real).id


class _Spelling:
    """Looks for what the author of a tag may have meant."""

    def __init__(self, view: View, known: pd.Index) -> None:
        graph = view.record.graph
        self._policy = view.policy
        self._known = known
        self._assets = graph.assets.set_index("id")[["platform", "name"]]
        self._columns = graph.columns[graph.columns.id.isin(known)]
        self._columns_of = self._columns.groupby("asset").indices
        self._tags = joined_by(graph.tags[["node", "tag"]], "node")
        live = graph.assets[graph.assets.id.isin(known) & (graph.assets.status == "active")]
        last_parts = each_distinct(live["name"], _last_part)
        self._by_last_part: dict[str, list[int]] = {}
        for part, asset in zip(last_parts.tolist(), live.id.tolist(), strict=True):
            self._by_last_part.setdefault(part, []).append(asset)
        self._last_parts = list(self._by_last_part)
        self._namesakes: dict[int, list[tuple[int, bool]]] = {}

    def mistake(self, tagged: _Tagged) -> _Mistake:
        return self._of_column(tagged) if tagged.asset in self._known else self._of_table(tagged)

    def _of_column(self, tagged: _Tagged) -> _Mistake:
        columns, table = self._own_columns(tagged.asset), self._assets["name"][tagged.asset]
        spelled = dict(zip(columns.key.tolist(), columns["name"].tolist(), strict=True))
        if tagged.key.partition(".")[0] in spelled:  # a schema does not list nested fields
            return _Mistake()
        if columns.position.notna().any():
            near = get_close_matches(tagged.key, spelled, n=1)
            advice = f"Did you mean {spelled[near[0]]}? " if near else ""
            return _Mistake(
                f"{table} has no such column, so the tag protects nothing. {advice}Correct the "
                "tag, or load the table's current schema.",
                self._node(tagged.asset, near[0]) if near else NOWHERE,
            )
        for key in typos(tagged.key, spelled):
            if not self._has_tags(tagged, tagged.asset, key):
                return _Mistake(
                    f"No lineage knows this column of {table}, so the tag protects nothing. "
                    f"Did you mean {spelled[key]}? Correct the tag.",
                    self._node(tagged.asset, key),
                )
        return _Mistake()

    def _of_table(self, tagged: _Tagged) -> _Mistake:
        if not tagged.key and (misplaced := self._as_column(tagged)):
            return misplaced
        if tagged.asset not in self._namesakes:
            self._namesakes[tagged.asset] = list(self._find_namesakes(tagged.asset))
        for other, is_typo in self._namesakes[tagged.asset]:
            keys = self._own_columns(other).key.tolist()
            fits = is_typo or not keys or not tagged.key or tagged.key in keys
            if fits and not self._has_tags(tagged, other, tagged.key):
                platform, name = self._assets.platform[other], self._assets["name"][other]
                meant = (
                    f"{platform}:{name}" if platform and not (is_typo or is_address(name)) else name
                )
                return _Mistake(
                    "No other input knows this table, so the tag protects nothing. Did you mean "
                    f"{meant}? Correct the tag, or join the names with `same_as` in the policy.",
                    self._node(other, tagged.key),
                )
        return _Mistake()

    def _as_column(self, tagged: _Tagged) -> _Mistake | None:
        """The whole name of a column, where that of an asset belongs."""
        table, _, key = names.fold(self._assets["name"][tagged.asset]).rpartition(".")
        for other in self._by_last_part.get(_last_part(table), ()):
            node = self._node(other, key)
            if node != other and not self._has_tags(tagged, other, key):
                name = self._assets["name"][other]
                return _Mistake(f"This is a column of {name}. Give the two names apart.", node)
        return None

    def _find_namesakes(self, asset: int) -> Iterator[tuple[int, bool]]:
        """Each table one typo away, then each of the same name in another schema or platform."""
        name = self._assets["name"][asset]
        table = _last_part(name)
        if "*" in name or "%" in name:  # a pattern is taken for a name
            live = self._assets["name"][self._assets.index.isin(self._known)].map(names.fold)
            pattern = "*" + names.fold(name).replace("%", "*")
            yield from ((one, False) for one in live.index if fnmatchcase(live[one], pattern))
        for typo in typos(table, self._last_parts):
            for other in self._by_last_part[typo]:
                if is_near_table(name, self._assets["name"][other]):
                    yield other, True
        for alike in dict.fromkeys([table, *other_forms(table)]):
            yield from ((other, False) for other in self._by_last_part.get(alike, ()))
        schema, _, rest = table.partition("_")  # `shop_leads` for `shop.leads`
        for other in self._by_last_part.get(rest, ()):
            if f".{names.fold(self._assets['name'][other])}".endswith(f".{schema}.{rest}"):
                yield other, False

    def _own_columns(self, asset: int) -> pd.DataFrame:
        return self._columns.iloc[self._columns_of.get(asset, [])]

    def _node(self, asset: int, key: str) -> int:
        """The asset's column with this key, or else the asset."""
        columns = self._own_columns(asset)
        return int(next(iter(columns.id[columns.key == key]), asset))

    def _has_tags(self, tagged: _Tagged, asset: int, key: str) -> bool:
        """If the namesake is tagged too, no mix-up between the two could hide anything."""
        nodes = {asset, self._node(asset, key)}
        spellings = [tag for node in nodes for tag in members(self._tags.get(node, ""))]
        return set(members(tagged.tag)) <= set().union(*map(self._policy.satisfies, spellings))
