"""The audit's verdicts as findings: gaps, blocked hops and open reviews."""

from collections.abc import Iterator

import pandas as pd

from dyetrace.features.gate.baseline import IN_PART
from dyetrace.features.gate.findings import CheckRun, findings, listed, rule
from dyetrace.graph.ids import pick
from dyetrace.graph.tags import SEPARATOR
from dyetrace.lineage import hashed, queries
from dyetrace.lineage.queries import Route
from dyetrace.lineage.strengths import only_in_part
from dyetrace.lineage.tag_flows import carriers, reported_by_source, with_guards
from dyetrace.lineage.verdicts import State
from dyetrace.lineage.view import View
from dyetrace.lineage.vocabulary import as_lists
from dyetrace.model.kinds import Check, Exposure, Rule, Severity


@rule(Check.GAP, Severity.ERROR)
def gap(run: CheckRun) -> Iterator[pd.DataFrame]:
    for rows in _flows(run.view, State.MISSING):
        rows = rows.assign(here=rows.lost_at == rows.target, subject=_how_much(run, rows))
        # Below a hub, thousands of places have the same to say of each source.
        alike = ["source", "tag", "lost_at", "here", "access_policy", "propagation_off"]
        wording = rows.groupby(alike, sort=False).ngroup()
        first = rows[~wording.duplicated()]
        place = ("at " + _label(run.view, first.lost_at)).where(~first.here, "here")
        detail = "Lacks " + listed(first.tag) + " from " + first.origin + ", lost " + place + "."
        detail += _guards(first) + " Add the tag (`dyetrace fix`), or record an exception."
        yield findings(rows, detail.take(wording.to_numpy()).set_axis(rows.index))


@rule(Check.BLOCKED, Severity.ERROR)
def blocked(run: CheckRun) -> Iterator[pd.DataFrame]:
    for flows in _flows(run.view, State.BLOCKED):
        hops = _forbidden_hops(run.view, flows).drop_duplicates(["source", "target"])
        rows = flows.merge(hops[["source", "target", "via", "kind"]], how="left")
        here = " by a " + rows.kind + " hop from " + rows.via + ", which the policy forbids."
        way = here.fillna(" past a hop that the policy forbids.")
        advice = " Change that step, or record an exception that cuts its edge. A tag will not do."
        detail = listed(rows.tag) + " data from " + rows.origin + " arrives" + way + advice
        yield findings(rows, detail)


@rule(Check.REVIEW, Severity.WARNING)
def review(run: CheckRun) -> Iterator[pd.DataFrame]:
    for rows in _flows(run.view, State.REVIEW):
        detail = "May need " + listed(rows.tag) + " from " + rows.origin + "."
        yield findings(rows[["node", "source", "tag"]], detail + " Settle it: `dyetrace decide`.")


def forbidden_edges(view: View, blocked: pd.DataFrame) -> pd.DataFrame:
    """name, via, kind and tags: the edges that make these findings of the audit `blocked`."""
    route = Route(view.vocabulary.hops_carrying(blocked.tag.unique()))
    above = queries.reach(view.record, blocked.target, route, upstream=True).node
    every = view.audit.findings
    on_the_way = every[
        every.target.isin([*blocked.target, *above]) & (every.state == State.BLOCKED)
    ]
    on_the_way = on_the_way.merge(blocked[["source", "tag"]].drop_duplicates())
    hops = _forbidden_hops(view, on_the_way).merge(on_the_way[["source", "target", "tag"]])
    nodes = view.audit.nodes
    full_names = (nodes.platform + ":" + nodes.label).str.removeprefix(":")
    hops = hops.assign(name=pick(full_names, hops.target, ""), via=pick(full_names, hops.node, ""))
    edges = hops.groupby(["name", "via", "kind"]).tag.agg(
        lambda tags: SEPARATOR.join(sorted({*tags}))
    )
    return as_lists(edges).rename("tags").reset_index()


def _flows(view: View, state: State) -> Iterator[pd.DataFrame]:
    """A row for each source and target with a tag in this state, in batches that are not empty."""
    for chosen in reported_by_source(view.audit, view.audit.compact_findings.state == state):
        if chosen.empty:
            continue
        first = chosen.sort_values(["hops", "tag"]).drop_duplicates(["source", "target"])
        rows = with_guards(view, chosen).merge(first[["source", "target", "lost_at", "exposure"]])
        yield rows.assign(node=rows.target, origin=_label(view, rows.source))


def _how_much(run: CheckRun, gaps: pd.DataFrame) -> pd.Series:
    """What each holds of the value, if that is less than all of it."""
    view = run.view
    exposure = hashed.exposures(view.record, view.vocabulary, gaps)
    if run.tells_parts:
        targets = gaps.target[exposure == Exposure.IDENTIFYING]
        cut = only_in_part(view.record, view.vocabulary, targets, view.audit.nodes.index).index
        exposure[targets.index[targets.isin(cut)]] = IN_PART
    return exposure.mask(exposure.isin([Exposure.IDENTIFYING, Exposure.POSSIBLE]), "")


def _guards(rows: pd.DataFrame) -> pd.Series:
    lapsed = " Access policy that no longer applies: " + listed(rows.access_policy) + "."
    off = pd.Series(" The source's tag has propagation switched off.", rows.index, dtype="str")
    return lapsed.where(rows.access_policy != "", "") + off.where(rows.propagation_off, "")


def _forbidden_hops(view: View, blocked: pd.DataFrame) -> pd.DataFrame:
    """The forbidden hops into its targets: source, tag, target, kind, node and its name `via`."""
    flows = queries.flows(view.record, blocked.target, upstream=True)
    carrying = carriers(view, blocked.source, flows.source)
    hops = flows.rename(columns={"source": "node"}).merge(carrying, on="node")
    forbidden = pd.Series(False, hops.index)
    for tag in hops.tag.unique():
        forbidden |= (hops.tag == tag) & hops.hop.isin(view.vocabulary.hops_under(tag, Rule.BLOCK))
    hops = hops[forbidden]
    hops = hops[["source", "tag", "target", "node"]].assign(
        via=_label(view, hops.node), kind=view.vocabulary.kinds(hops.hop)
    )
    return hops.sort_values(["via", "kind"])


def _label(view: View, ids: pd.Series) -> pd.Series:
    return pick(view.audit.nodes.label, ids, "")
