"""Between the estate and a scan: what lineage tells it, and what its findings add."""

import re
from collections.abc import Sequence
from functools import cached_property

import pandas as pd

from dyetrace.features.scan.findings import ColumnAddress, Found, Hints, ScanFinding
from dyetrace.graph.ids import NOWHERE, combine, each_distinct, text_id
from dyetrace.graph.tags import directory_of, find_again, members
from dyetrace.lineage import queries
from dyetrace.lineage.audit import Audit
from dyetrace.lineage.breaks import SCANNED
from dyetrace.lineage.name_hints import mentions_people, names_a_person
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model import names
from dyetrace.model.answers.scan import ScanRow
from dyetrace.model.facts import Break, Column, Facts, Ref
from dyetrace.model.kinds import Exposure, Kind, Reason
from dyetrace.store.record import Record

_NO_FINDS = (Found.NOT_SCANNED, Found.NOTHING_FOUND)
_COUNTING = re.compile(r"\s*(approx_)?count(_if|_distinct|_big)?\s*\(", re.IGNORECASE)
_COUNT_NAME = re.compile(r"(^|_)(n|num|count|cnt|people|persons|users|customers|patients)($|_)")


class KnownLineage:
    """What an estate knows of a database's columns. It holds nothing of the store open."""

    def __init__(self, record: Record, vocabulary: Vocabulary, audit: Audit, platform: str) -> None:
        graph, nodes = record.graph, audit.nodes
        self._platform = platform
        self._policy = vocabulary.policy
        self._assets = graph.assets.set_index("id")
        self._directory = directory_of(graph.assets)
        self._asset_ids: dict[str, int] = {}
        tagsets = [tagset for each in vocabulary.held_by.values() for tagset in each]
        self._tagsets = queries.holders(record, set(tagsets)).set_index("id").tagset
        self._sources = nodes.index[nodes.is_source]
        self._suspected = nodes.index[~nodes.is_source].append(pd.Index(graph.breaks.node)).unique()
        self._arrived = audit.rows[audit.rows.exposure == Exposure.IDENTIFYING]
        self._edges = graph.edges[graph.edges.kind.isin([Kind.AGGREGATE, Kind.INDIRECT])]
        by_hand = graph.tags.node[graph.tags.feed == ""]
        self._columns = columns = graph.columns
        self._accepted = columns[columns.id.isin(by_hand) | columns.asset.isin(by_hand)]
        self._fed = pd.Index(graph.edges.target.unique())

    @property
    def hints(self) -> Hints:
        return Hints(
            tags=self._tags,
            is_suspected=lambda place: any(n in self._suspected for n in self._nodes(place)),
            is_source=lambda place: self._nodes(place)[1] in self._sources,
            is_count=self._is_group_size,
        )

    def rows(self, findings: Sequence[ScanFinding]) -> pd.DataFrame:
        """The findings, first those that lineage `missed`. `name` is what `tag` takes."""
        rows = [
            found._asdict()
            | {
                "finding": found.finding.value,
                "suggested_tags": list(found.suggested_tags),
                "missed": self._is_missed(found),
                "name": self._name(found),
            }
            for found in findings
        ]
        table = pd.DataFrame(rows, columns=ScanRow.columns()).astype({"missed": "bool"})
        return table.sort_values("missed", ascending=False, kind="stable", ignore_index=True)

    def facts(self, findings: Sequence[ScanFinding]) -> Facts:
        """A trail break for each find that lineage missed. The audit has the others already."""
        facts = Facts()
        # Only the last scan may have known a column, and a tag accepted there must not go with it.
        scanned = {known: asset for asset, known in self._asset_ids.items()}
        accepted = self._accepted[self._accepted.asset.isin(list(scanned))]
        for known, spelling in zip(accepted.asset.tolist(), accepted.spelling, strict=True):
            facts.add(Column(*self._ref(scanned[known]), spelling))
        for found in filter(self._is_missed, findings):
            small = found.finding == Found.SMALL_GROUP
            reason = Reason.SMALL_GROUP if small else Reason.FREE_TEXT
            column = names.quote(found.column) if _is_odd(found.column) else found.column
            facts.add(Break(*self._ref(found.asset), column, reason, SCANNED + _described(found)))
            if found.source:  # so that whoever starts from the source hears of it
                asset, column = self._split(found.source)
                detail = f"{SCANNED}hashes of its values in {found.asset}.{found.column}"
                facts.add(Break(*self._ref(asset), column, Reason.NO_COLUMN_LINEAGE, detail))
        return facts

    def _nodes(self, place: ColumnAddress) -> tuple[int, int]:
        """The ids that the place's asset and column have, or would have."""
        if place.asset not in self._asset_ids:
            self._asset_ids[place.asset] = self._match(place)
        return self._asset_ids[place.asset], self._column_id(place.asset, place.column)

    def _column_id(self, asset: str, column: str) -> int:
        return int(combine(self._asset_ids.get(asset, NOWHERE), text_id(names.fold(column)))[0])

    def _match(self, place: ColumnAddress) -> int:
        """By the longest suffix. A copy of a database often has another name and platform."""
        for platform in (self._platform, ""):
            found = find_again(self._directory, platform, f"{place.database}.{place.asset}")
            if found := found or self._directory.find(platform, names.key(place.asset)):
                return found[0].id if len(found) == 1 else NOWHERE
        return NOWHERE

    def _tags(self, place: ColumnAddress) -> list[str]:
        """Each governed tag under the policy's name, with what its spelling says of the kind."""
        tagsets = (self._tagsets.get(node, "") for node in self._nodes(place))
        spellings = members("\n".join(filter(None, tagsets)))
        return [f"{tag}={each}" for each in spellings for tag in self._policy.means(each)]

    def _is_group_size(self, place: ColumnAddress) -> bool:
        """A customer's number of orders is none: that row never hid who it is about."""
        asset, column = self._nodes(place)
        counted = " ".join([place.column, *self._aggregates.get(column, [])])
        return self._is_count(place) and (mentions_people(counted) or asset not in self._per_person)

    def _is_count(self, place: ColumnAddress) -> bool:
        """`count(*)` reads no column and so has no edge: its name and its table must tell."""
        asset, column = self._nodes(place)
        if expressions := self._aggregates.get(column):
            if any(map(_COUNTING.match, expressions)):
                return True
            if any(expressions):
                return False
        elif column in self._fed or asset not in self._grouped:
            return False
        return bool(_COUNT_NAME.search(names.fold(place.column)))

    @cached_property
    def _aggregates(self) -> dict[int, list[str]]:
        edges = self._edges[self._edges.kind == Kind.AGGREGATE]
        return dict(edges.groupby("target").expression.agg(list))

    @cached_property
    def _grouped(self) -> set[int]:
        return set(self._edges.target_asset.unique().tolist())

    @cached_property
    def _per_person(self) -> set[int]:
        columns = self._columns[self._columns.asset.isin(self._grouped)]
        columns = columns[~columns.id.isin(list(self._aggregates))]
        return set(columns.asset[each_distinct(columns["name"], names_a_person, "bool")].tolist())

    def _is_missed(self, found: ScanFinding) -> bool:
        if found.finding in _NO_FINDS:
            return False
        arrived = self._arrived[self._arrived.target == self._column_id(found.asset, found.column)]
        expected = {tag for tags in arrived.source_tags for tag in members(tags)}
        return not found.suggested_tags or not expected.issuperset(found.suggested_tags)

    def _ref(self, asset: str) -> Ref:
        if (known := self._asset_ids.get(asset, NOWHERE)) == NOWHERE:
            return Ref(self._platform, asset)
        return Ref(self._assets.platform[known], self._assets.spelling[known])

    def _name(self, found: ScanFinding) -> str:
        platform, asset = self._ref(found.asset)
        return names.full_name(platform, names.label(asset), found.column)

    def _split(self, source: str) -> tuple[str, str]:
        asset = max((each for each in self._asset_ids if source.startswith(f"{each}.")), key=len)
        return asset, source.removeprefix(f"{asset}.")


def _is_odd(column: str) -> bool:
    return names.label(column) != column


def _described(found: ScanFinding) -> str:
    if found.finding == Found.SMALL_GROUP:
        return f"{found.matches:,} of {found.sampled:,} groups small enough to single people out"
    what = f"hashes of {found.source}" if found.source else found.finding.value
    suggested = ", ".join(found.suggested_tags)
    return f"{what} in {found.matches:,} of {found.sampled:,} values, and suggests {suggested}"
