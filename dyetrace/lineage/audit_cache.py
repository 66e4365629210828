"""Keeping the whole audit between questions, and mending it after a small change."""

from datetime import date
from functools import cache
from importlib import resources

import pandas as pd

from dyetrace.lineage import queries
from dyetrace.lineage.audit import Audit, audit, in_order, orphaned
from dyetrace.lineage.exceptions import exempted
from dyetrace.lineage.queries import Route
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.policy import Policy
from dyetrace.store.base import digest
from dyetrace.store.cache import Tables
from dyetrace.store.record import Record

_MOST_MENDED = 2000
"""Past this many nodes to start from, the whole audit is as quick."""


def key(record: Record, policy: Policy, today: date) -> str:
    """All that the audit depends on, apart from what `refreshed` can mend."""
    live = [exception.live(today) for exception in policy.exceptions]
    return digest(repr((code_digest(), record.steps.start, policy.fingerprint, live)).encode())


def refreshed(record: Record, policy: Policy, today: date, kept: Tables | None) -> Tables:
    """What to keep under `key`. It is `kept` itself if that is still right."""
    tags, steps = record.graph.tags[["node", "asset", "tag"]], record.steps
    if kept and kept["of"].structure.item() == steps.now and kept["tags"].equals(tags):
        return kept
    # An exception names its nodes, and a change anywhere may make a name ambiguous.
    covered = exempted(record, policy, today).fingerprint
    mended = None
    if kept and kept["of"].covered.item() == covered:
        assets = steps.assets_since(kept["of"].structure.item())
        if assets is not None and len(assets) <= _MOST_MENDED:
            retagged = _retagged(record, kept["tags"], tags)
            mended = _mend(record, policy, today, unpack(kept), retagged, assets)
    result = mended or audit(record, policy, today)
    of = pd.DataFrame({"structure": [steps.now], "covered": [covered]})
    return result.tables() | {"nodes": result.nodes.reset_index(), "tags": tags, "of": of}


def unpack(kept: Tables) -> Audit:
    return Audit(kept["rows"], kept["findings"], kept["nodes"].set_index("id"), kept["warnings"])


def _retagged(record: Record, before: pd.DataFrame, now: pd.DataFrame) -> list[int]:
    """Every node whose tagset may differ."""
    changed = pd.concat([before.drop_duplicates(), now.drop_duplicates()]).drop_duplicates(
        keep=False
    )
    columns = queries.columns_of(record, changed.asset)
    covered = columns.asset_id.isin(changed.node) | columns.key.str.contains(".", regex=False)
    return list({*changed.node.tolist(), *changed.asset.tolist(), *columns.id[covered].tolist()})


def _mend(
    record: Record, policy: Policy, today: date, old: Audit, retagged: list[int], assets: set[int]
) -> Audit | None:
    """Audit again only from the nodes that a change can affect.

    Those are the changed nodes, the holders below them, which may have become sources or ceased to
    be, and everything above either. Any node of `assets` may have changed, come or gone.
    """
    reshaped = [*assets, *queries.columns_of(record, assets).id]
    changed = [*retagged, *reshaped]
    if len(changed) > _MOST_MENDED:
        return None
    vocabulary = Vocabulary(record, policy)
    route = Route(vocabulary.carrying)

    above = [*queries.finest(queries.nodes(record, retagged)).index, *reshaped]
    below = queries.finest(queries.nodes(record, queries.reach(record, above, route).node))
    starts = [*changed, *below.index[below.tagset.isin(vocabulary.governed_tagsets)]]
    if len(starts) > _MOST_MENDED:
        return None
    affected = [*starts, *queries.reach(record, starts, route, upstream=True).node]
    new = audit(record, policy, today, among=affected)
    affected += old.nodes.index[old.nodes.asset_id.isin(assets)].tolist()

    def patched(was: pd.DataFrame, now: pd.DataFrame) -> pd.DataFrame:
        return pd.concat([was[~was.source.isin(affected)], now], ignore_index=True)

    findings = patched(old.findings, new.findings)
    still_source = old.nodes.is_source & ~old.nodes.index.isin(affected)
    sources = old.nodes.index[still_source].append(new.nodes.index[new.nodes.is_source])
    nodes = pd.concat([old.nodes[~old.nodes.index.isin(new.nodes.index)], new.nodes])
    nodes = nodes.assign(is_source=nodes.index.isin(sources))
    nodes = nodes[nodes.is_source | nodes.index.isin(findings.target)]
    warnings = [*orphaned(record, vocabulary, nodes), *new.warnings.warning]
    rows = in_order(patched(old.rows, new.rows))
    return Audit(rows, findings, nodes, pd.DataFrame({"warning": warnings}, dtype="str"))


@cache
def code_digest() -> str:
    """An upgrade may correct an answer, so what older code worked out does not count."""
    folders = [resources.files("dyetrace") / name for name in ("lineage", "graph", "policy")]
    folders += [resources.files("dyetrace.cypher") / name for name in ("ladybug", "neo4j")]
    files = [file for folder in folders for file in folder.iterdir() if file.is_file()]
    return digest(b"".join(file.read_bytes() for file in sorted(files, key=str)))
