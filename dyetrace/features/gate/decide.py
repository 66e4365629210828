"""Making and withdrawing decisions. One about a tag or a place never undoes one about another."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import NamedTuple

import pandas as pd

from dyetrace.features.audit import decisions
from dyetrace.features.audit.decisions import EXCEPT, INHERIT, Entry, tags_of
from dyetrace.features.gate.check import excusable_findings
from dyetrace.features.gate.exceptions import excuse
from dyetrace.features.gate.findings import CheckRun
from dyetrace.features.gate.rules.flows import forbidden_edges
from dyetrace.graph.ids import NOWHERE, pick
from dyetrace.graph.tags import all_members, members
from dyetrace.lineage import hashed, lookup, queries
from dyetrace.lineage.exceptions import RECORDED
from dyetrace.lineage.lookup import Node
from dyetrace.lineage.saved_names import entries_at, hand_tag, on_lost_place, refers_to, where
from dyetrace.lineage.strengths import only_in_part, strengths
from dyetrace.lineage.tag_flows import carried, carriers, reported
from dyetrace.lineage.verdicts import State
from dyetrace.lineage.view import View
from dyetrace.model.errors import InputError
from dyetrace.model.kinds import Check, Exposure
from dyetrace.store.record import HAND_TAGS, Draft

_USUAL_TERM = timedelta(days=365)
_SETTLED_BY_A_TAG = [Check.LOST_SOURCE, Check.SCAN_FIND, Check.COMBINATION]
_OPEN = [State.MISSING, State.REVIEW]


class _Choice(NamedTuple):
    """What one decision is about."""

    flows: pd.DataFrame
    """target and tag."""
    findings: pd.DataFrame
    """Of the excusable rules."""

    def __bool__(self) -> bool:
        return bool(len(self.flows) or len(self.findings))


def decide(
    draft: Draft,
    view: View,
    name: str,
    entry: Entry,
    tag: str | Collection[str] | None,
    via: str | None,
) -> list[Entry]:
    """Record what `entry` says, of each thing that there is to decide at `name`."""
    view = view.only(tag)
    if entry["decision"] == INHERIT:
        made = _inherit(draft, view, name, entry, tags_given=bool(tag))
    elif via:
        made = _except_edge(draft, view, name, via, entry)
    else:
        made = _except_place(draft, view, name, entry)
    _record(draft, made)
    return made


def _inherit(draft: Draft, view: View, name: str, why: Entry, *, tags_given: bool) -> list[Entry]:
    node = lookup.find(view.record, name)
    found = _findings_at(view, node, name)
    found = found[found.rule.isin(_SETTLED_BY_A_TAG)]
    choice = _choose(draft, view, node, found, INHERIT, reverse_within=tags_given)
    wanted = {*zip(choice.flows.target.tolist(), choice.flows.tag, strict=True)}
    for target, tags in zip(choice.findings.node.tolist(), choice.findings.tag, strict=True):
        wanted.update((target, tag) for tag in members(tags))

    made = []
    for place in lookup.as_nodes(queries.nodes(view.record, [target for target, _ in wanted])):
        tags = sorted(tag for target, tag in wanted if target == place.id)
        made += [hand_tag(place, tag, **why) for tag in tags]
        _forget(draft, _about_flows(draft, place), tags)
    return made


def _except_place(draft: Draft, view: View, name: str, terms: Entry) -> list[Entry]:
    """An exception for the tags that the place lacks, and one for each rule that finds it."""
    matches = lookup.matches(view.record, name)
    found = _findings_at(view, None, name) if not matches else pd.DataFrame()
    if len(found):
        if len(meant := sorted(set(found["name"]))) > 1:
            raise InputError(f"'{name}' could mean any of: {', '.join(meant)}")
        first = found.iloc[0]
        place = {part: first[part] for part in ("platform", "asset", "column")}
        place |= {"asset": first.asset or meant[0], "target": meant[0]}
        standing = excuse(view, found)[0]
        made = _for_findings(draft, standing if len(standing) else found, place | terms)
    else:
        node = lookup.find(view.record, name)
        choice = _choose(draft, view, node, _findings_at(view, node, name), EXCEPT)
        entry = where(node) | terms | {"target": _name(node)}
        made = _for_findings(draft, choice.findings, entry)
        if tags := sorted(set(choice.flows.tag)):
            earlier = _about_flows(draft, node)
            if _answers_review(choice.flows, earlier):
                entry |= {"answers_review": True}
            else:
                flows = _flows_at(view, node)
                flows = flows[flows.tag.isin(tags) & flows.state.isin([*_OPEN, State.EXCEPTED])]
                exposures = _exposures(view, flows)
                entry |= _accepting(view, flows.assign(source=node.id), exposures, node, node)
                entry |= _origins(view, flows.target)
            _forget(draft, earlier, tags)
            made.insert(0, entry | {"source": None, "via": "", "tags": tags})
    return made


def _exposures(view: View, flows: pd.DataFrame) -> pd.Series:
    """Finer than the audit's: a hash or a part of a value is not the whole of it."""
    exposures = hashed.exposures(view.record, view.vocabulary, flows)
    parts = only_in_part(view.record, view.vocabulary, flows.target, view.audit.nodes.index)
    is_part = (exposures == Exposure.IDENTIFYING) & flows.target.isin(parts.index)
    return exposures.mask(is_part, pick(parts, flows.target, ""))


def _answers_review(flows: pd.DataFrame, earlier: list[Entry]) -> bool:
    """It settles open reviews and nothing else, or renews a decision that did."""
    replaced = [each for each in earlier if not set(flows.tag).isdisjoint(tags_of(each))]
    if not all(each.get("answers_review") for each in replaced):
        return False
    return set(flows.state) <= ({State.REVIEW, State.EXCEPTED} if replaced else {State.REVIEW})


def _except_edge(draft: Draft, view: View, name: str, via: str, terms: Entry) -> list[Entry]:
    node, start = lookup.find(view.record, name), lookup.find(view.record, via)
    flows = queries.flows(view.record, _ids(view, node), upstream=True)
    flows = flows[flows.source.isin(_ids(view, start))]
    if flows.empty:
        raise InputError(
            f"No edge leads directly from {start.label} to {node.label}. "
            "`dyetrace trace --upstream` shows those that do, at 1 hop."
        )
    held = carried(view)
    if not (tags := sorted(held.tag[held.node.isin(flows.source)].unique())):
        raise InputError(f"No governed data takes the edge from {start.label} to {node.label}.")
    _forget(draft, [e for e in _made_on(draft, node) if e.get("via") == start.label], tags)
    edge = {"source": _name(start), "via": start.label, "target": _name(node), "tags": tags}
    edge |= _accepting(view, flows, strengths(view.record, view.vocabulary, flows), start, node)
    return [where(node) | terms | edge | _origins(view, flows.source)]


def _accepting(
    view: View, flows: pd.DataFrame, strength: pd.Series, start: Node, node: Node
) -> Entry:
    """Holds an exception to today's flows, as `Exemption.accepted`."""
    columns = queries.nodes(view.record, pd.concat([flows.source, flows.target])).column
    ends = (
        pick(columns, ids, "").where(ids != named.id, "")
        for ids, named in ((flows.source, start), (flows.target, node))
    )
    return {"accepted": [list(each) for each in sorted({*zip(*ends, strength, strict=True)})]}


def _origins(view: View, nodes: pd.Series) -> Entry:
    """Holds an exception to the sources of today's data in these nodes."""
    known = view.audit.nodes
    sources = carriers(view, known.index[known.is_source].to_series(), nodes).source.unique()
    return {
        "origins": sorted(known.loc[sources, ["platform", "asset", "column"]].to_numpy().tolist())
    }


def withdraw(draft: Draft, view: View, name: str, tag: str | None) -> list[Entry]:
    """`name` is a decision's id, or a place. A decision outlives its place."""
    recorded = decisions.recorded(draft)
    if decisions.is_id(name):
        chosen = [e for e in recorded if decisions.id_of(e) == name.strip()]
        if not chosen:
            raise InputError(f"No decision has the id {name}. It may be withdrawn already.")
    elif lookup.matches(view.record, name) or not (chosen := on_lost_place(recorded, name)):
        node = lookup.find(view.record, name)
        chosen = entries_at(draft.graph.assets, node, recorded, within=True)
    tags = {each for entry in chosen for each in tags_of(entry)}
    if tag:
        tags &= {view.policy.canonical(tag)}
        chosen = [entry for entry in chosen if tags.intersection(tags_of(entry))]
    if not chosen:
        about = f" about {tag}" if tag else ""
        raise InputError(f"Nothing was decided{about} at {name}. See `dyetrace decisions`.")
    _forget(draft, chosen, tags)
    return _without(chosen, chosen, {each for e in chosen for each in tags_of(e)} - tags, keep=True)


def edges_to_cut(view: View, node: Node) -> pd.DataFrame:
    """name, via, kind and tags: the forbidden edges by which data reached a blocked place."""
    flows = _flows_at(view, node)
    return forbidden_edges(view, flows[flows.state == State.BLOCKED])


def last_day(expires: date | str | None, today: date) -> str:
    try:
        # A datetime is a date too, and its time of day is of no use here.
        text = expires.strftime("%Y-%m-%d") if isinstance(expires, date) else expires
        day = date.fromisoformat(text) if text else today + _USUAL_TERM
    except ValueError:
        raise InputError(f"'{expires}' is no date. Write it as 2030-06-30.") from None
    if day < today:
        raise InputError(f"An exception cannot expire on {day}, which is past.")
    return day.isoformat()


def _choose(
    draft: Draft,
    view: View,
    node: Node,
    found: pd.DataFrame,
    decision: str,
    *,
    reverse_within: bool = False,
) -> _Choice:
    """What is open at a node. Failing that, what was decided there: renewed, or else reversed.

    A decision on an asset reverses one on its columns only if `reverse_within`.
    """
    flows = _flows_at(view, node)
    settled = flows[flows.state.isin([State.INHERITED, State.EXCEPTED])]
    earlier = _about_flows(draft, node)

    def decided(kind: str) -> pd.DataFrame:
        tags = [tag for entry in earlier if entry["decision"] == kind for tag in tags_of(entry)]
        state = State.INHERITED if kind == INHERIT else State.EXCEPTED
        return settled[settled.tag.isin(tags) & (settled.state == state)]

    excepted = settled[settled.state == State.EXCEPTED]
    if not reverse_within:
        excepted = excepted[excepted.target == node.id]
    choices = [
        _Choice(flows[flows.state.isin(_OPEN)], excuse(view, found)[0]),
        _Choice(decided(decision), found),
        _Choice(decided(EXCEPT if decision == INHERIT else INHERIT), found),
        _Choice(excepted, found),
    ]
    if choice := next(filter(None, choices), None):
        return choice
    if len(edges := edges_to_cut(view, node)):
        ways = [
            f"via {via}" if name == _name(node) else f"at {name} via {via}"
            for name, via in zip(edges["name"], edges.via, strict=True)
        ]
        raise InputError(
            f"Data reaches {node.label} by a hop that the policy forbids. Neither a tag nor an "
            "exception on the place lifts that: only an exception that cuts the edge, "
            f"{' or '.join(ways)}."
        )
    why = "every tag that reaches it is settled" if len(flows) else "no governed data flows into it"
    raise InputError(f"There is nothing to decide at {node.label}: {why}.")


def _for_findings(draft: Draft, found: pd.DataFrame, entry: Entry) -> list[Entry]:
    """An exception for each rule, which covers today's findings and no later one."""
    made = []
    for rule, rows in found.groupby("rule"):
        subjects = sorted(set(rows.subject))
        tags = all_members(rows.tag)
        renewed = [
            each
            for each in decisions.recorded(draft)
            if (each.get("rule"), each.get("target")) == (rule, entry["target"])
            and set(each["subjects"]) <= set(subjects)
        ]
        _forget(draft, renewed, tags)
        extent = all_members(rows.extent)
        about = {"rule": rule, "subjects": subjects, "tags": tags, "extent": extent}
        made.append(entry | about | {"source": None, "via": ""})
    return made


def _findings_at(view: View, node: Node | None, name: str) -> pd.DataFrame:
    """Without a node, those about something of that name that is not in the graph."""
    found = excusable_findings(CheckRun(view))
    if node:
        return found[found.node.isin(_ids(view, node))]
    found = found[found.node == NOWHERE]
    return found.loc[[refers_to(name, each) for each in found["name"]]]


def _flows_at(view: View, node: Node) -> pd.DataFrame:
    findings = reported(view.audit)
    return findings[findings.target.isin(_ids(view, node))]


def _made_on(draft: Draft, node: Node) -> list[Entry]:
    return entries_at(draft.graph.assets, node, decisions.recorded(draft))


def _about_flows(draft: Draft, node: Node) -> list[Entry]:
    """The decisions on whether this very node needs a tag."""
    return [each for each in _made_on(draft, node) if not each.get("via") and not each.get("rule")]


def _record(draft: Draft, made: list[Entry]) -> None:
    if exceptions := [entry for entry in made if entry["decision"] == EXCEPT]:
        draft.put_document(RECORDED, [*draft.document(RECORDED, []), *exceptions])
    if tags := [entry for entry in made if entry["decision"] == INHERIT]:
        draft.put_hand_tags([*draft.document(HAND_TAGS, []), *tags])


def _forget(draft: Draft, chosen: list[Entry], tags: Collection[str]) -> None:
    """Remove what the chosen decisions say about these tags."""
    if any(entry["decision"] == EXCEPT for entry in chosen):
        draft.put_document(RECORDED, _without(draft.document(RECORDED, []), chosen, tags))
    if any(entry["decision"] == INHERIT and entry["tag"] in tags for entry in chosen):
        draft.put_hand_tags(_without(draft.document(HAND_TAGS, []), chosen, tags))


def _without(
    entries: list[Entry], chosen: list[Entry], tags: Collection[str], *, keep: bool = False
) -> list[Entry]:
    """The entries, with these tags taken out of the chosen ones.

    A chosen one goes with its last tag. One that never had a tag goes too, unless `keep`.
    """
    kept = []
    for entry in entries:
        if entry not in chosen or (keep and not tags_of(entry)):
            kept.append(entry)
        elif rest := [tag for tag in tags_of(entry) if tag not in tags]:
            kept.append(entry if entry["decision"] == INHERIT else entry | {"tags": rest})
    return kept


def _ids(view: View, node: Node) -> list[int]:
    return [node.id, *lookup.members(view.record, node)]


def _name(node: Node) -> str:
    return node.full_name.removeprefix(":")
