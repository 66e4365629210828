"""A finding's extent: what it takes in today. Accepting it does not accept what is added later."""

from collections.abc import Collection, Iterable

import pandas as pd

from dyetrace.graph.ids import NOWHERE, pick
from dyetrace.graph.tags import joined_by
from dyetrace.lineage import queries
from dyetrace.lineage.audit import some
from dyetrace.lineage.queries import Route
from dyetrace.lineage.view import View
from dyetrace.model import names


def copies_of(view: View, nodes: pd.Series) -> pd.Series:
    """For each node, the live places that its data reaches."""
    reached = queries.reach(view.record, nodes, Route(view.vocabulary.carrying))
    places = queries.nodes(view.record, reached.node)
    labels = pick(places.label[~places.deleted], reached.node, "")
    return _by_node(reached.start, labels, nodes)


def sources_at(view: View, nodes: pd.Series) -> pd.Series:
    """For each node, the sources of the data in it. An asset has that of its columns."""
    known, findings = view.audit.nodes, view.audit.compact_findings
    places = known[known.index.isin(nodes) | known.asset_id.isin(nodes)]
    own = places.index[places.is_source]
    flows = findings.loc[findings.target.isin(places.index), ["source", "target"]]
    flows = pd.concat([flows, pd.DataFrame({"source": own, "target": own})], ignore_index=True)
    in_assets = flows.assign(target=pick(places.asset_id, flows.target, NOWHERE))
    flows = pd.concat([flows, in_assets], ignore_index=True).drop_duplicates()
    return _by_node(flows.target, pick(known.label, flows.source, ""), nodes)


def added(extent: Iterable[str], accepted: Iterable[str]) -> list[str]:
    before = set(map(names.fold, accepted))
    return [each for each in extent if names.fold(each) not in before]


def has_grown(by: Collection[str]) -> str:
    """A sentence for a finding's detail."""
    return f" New since it was accepted: {some(by)}." if by else ""


def _by_node(owners: pd.Series, labels: pd.Series, nodes: pd.Series) -> pd.Series:
    # In CSV, a semicolon parts the items of a list.
    rows = pd.DataFrame({"node": owners, "tag": labels.str.replace(";", ",")})[labels != ""]
    return pick(joined_by(rows, "node"), nodes, "")
