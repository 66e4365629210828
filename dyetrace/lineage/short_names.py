"""Copies that count as tagged because a short name was taken for a longer one."""

from collections.abc import Iterator

import pandas as pd
import pyarrow.compute as pc

from dyetrace.graph.identity import is_address
from dyetrace.graph.ids import each_distinct
from dyetrace.lineage.audit import Audit
from dyetrace.model import names
from dyetrace.model.facts import Edge
from dyetrace.store.record import Record

_OF_SQL = r"(?i)\.sql$|^query log$"


def tagged_in_full(record: Record, audit: Audit) -> list[str]:
    """The tagged copies whose container only other inputs name, where it is not their source's."""
    nodes, findings = audit.nodes, audit.compact_findings
    homes = each_distinct(nodes.asset, _container_of)
    own = homes[(homes != "") & ~homes.isin(homes[nodes.is_source])]
    copies = nodes.asset[own.index.intersection(pd.Index(findings.target[findings.inherited]))]
    if copies.empty:
        return []
    ends = (record.table(feed, Edge)["target_asset"].unique() for feed in record.feeds)
    written = {names.key(name) for each in ends for name in each.to_pylist()}
    keys = {name: names.suffixes(names.fold(name)) for name in copies.unique()}
    return [
        name
        for name, (whole, *shorter) in keys.items()
        if whole not in written and not written.isdisjoint(shorter)
    ]


def across_databases(record: Record, audit: Audit) -> set[str]:
    """Those of `tagged_in_full` that SQL fills from another database, though it names neither."""
    if not (guessed := tagged_in_full(record, audit)):
        return set()
    copies, tables = _by_short_name(guessed), _by_short_name(audit.nodes.asset.unique().tolist())
    return {
        copies[target]
        for source, target in _joined_by_sql(record)
        if source in tables
        and target in copies
        and _container_of(tables[source]) != _container_of(copies[target])
    }


def _by_short_name(assets: list[str]) -> dict[str, str]:
    """Those that have a database, under each name that leaves it out."""
    keys = {asset: names.suffixes(names.fold(asset)) for asset in assets if not is_address(asset)}
    return {short: asset for asset, ends in keys.items() if len(ends) == 3 for short in ends[1:]}


def _joined_by_sql(record: Record) -> Iterator[tuple[str, str]]:
    ends = ["source_asset", "target_asset"]
    for feed in record.feeds:
        edges = record.table(feed, Edge)
        edges = edges.filter(pc.match_substring_regex(edges["job"], _OF_SQL))
        for row in edges.group_by(ends).aggregate([]).to_pylist():
            yield names.key(row["source_asset"]), names.key(row["target_asset"])


def _container_of(asset: str) -> str:
    """Its database, or else its schema."""
    parts = names.fold(asset).split(".")
    return "" if is_address(asset) else ".".join(parts[:-2] or parts[:-1])
