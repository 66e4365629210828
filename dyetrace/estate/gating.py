"""The gate, and the decisions that get an estate through it."""

from collections.abc import Collection
from datetime import date, timedelta
from pathlib import Path

import pandas as pd

from dyetrace.analysis import decisions, lookup
from dyetrace.analysis.decisions import EXCEPT, INHERIT, Entry
from dyetrace.analysis.exemptions import RECORDED
from dyetrace.analysis.lookup import Node
from dyetrace.errors import InputError
from dyetrace.estate.core import Core, View
from dyetrace.estate.tagging import hand_tag
from dyetrace.stamps import stamp
from dyetrace.store.record import HAND_TAGS, Draft

_USUAL_TERM = timedelta(days=365)


class Gating(Core):
    def check(
        self,
        *,
        baseline: str | Path | None = None,
        min_coverage: float | None = None,
        tag: str | Collection[str] | None = None,
    ) -> pd.DataFrame:
        """A row for each gap, violation and warning. The summary says whether it `passed`.

        `baseline` is a file with an earlier answer, as JSON or CSV: only what is new is returned.
        `min_coverage` is a percentage. `tag` governs these tags instead of the policy's.
        """
        from dyetrace.analysis.checks import check
        from dyetrace.analysis.checks.baseline import read_baseline

        if min_coverage is not None and not 0 <= min_coverage <= 100:
            raise InputError(f"Coverage is a percentage from 0 to 100, not {min_coverage:g}.")
        accepted = None if baseline is None else read_baseline(Path(baseline))

        def answer(view: View) -> pd.DataFrame:
            view = view.only(tag)
            rows, summary = check(view, accepted, min_coverage)
            return view.answer(rows, view.audit.nodes, **summary)

        return self._ask(answer)

    def decide(
        self,
        name: str,
        decision: str,
        *,
        reason: str,
        tag: str | Collection[str] | None = None,
        by: str | None = None,
        owner: str | None = None,
        expires: date | str | None = None,
        via: str | None = None,
    ) -> pd.DataFrame:
        """Settle a review or a gap at a column or an asset, and keep who did, when and why.

        `inherit` sets the missing tags, or only `tag`. `except` records an exception for them,
        which `owner` (by default, `by`) answers for until `expires` (by default, in a year). With
        `via`, it cuts the edge from there instead, and so covers what lies below that edge too.
        """
        if decision not in (INHERIT, EXCEPT):
            raise InputError(f"A decision is '{INHERIT}' or '{EXCEPT}', not '{decision}'.")
        if not reason.strip():
            raise InputError("A decision needs a reason.")
        if decision == INHERIT and (owner or expires or via):
            raise InputError("Only an exception has an owner, an expiry or an edge to cut.")
        why = {"decision": decision, "reason": reason.strip()} | stamp(by)

        def edit(draft: Draft, view: View) -> pd.DataFrame:
            view, node = view.only(tag), lookup.find(view.record, name)
            if decision == INHERIT:
                made = _inherit(draft, view, node, why)
            else:
                terms = {"owner": owner or why["by"], "expires": _last_day(expires, view.today)}
                edge = lookup.find(view.record, via) if via else None
                made = _except(draft, view, node, edge, why | terms)
            return decisions.as_rows(made, view.today)

        return self._change(edit)

    def decisions(self) -> pd.DataFrame:
        """What has been decided, by whom, when and why."""
        return self._ask(
            lambda view: decisions.as_rows(decisions.recorded(view.record), view.today)
        )

    def withdraw(self, name: str, *, tag: str | None = None) -> pd.DataFrame:
        """Take back what was decided at a column or an asset, or only about `tag`. Returns it."""

        def edit(draft: Draft, view: View) -> pd.DataFrame:
            # A decision outlives its column, and must still be open to withdrawal.
            chosen = decisions.by_label(draft, name) or decisions.made_at(
                draft, lookup.find(view.record, name)
            )
            tags = {each for entry in chosen for each in decisions.tags_of(entry)}
            tags &= {view.policy.canonical(tag)} if tag else tags
            if not tags:
                about = f" about {tag}" if tag else ""
                raise InputError(f"Nothing was decided{about} at {name}. See `dyetrace decisions`.")
            _replace(draft, chosen, tags, [])
            others = {each for entry in chosen for each in decisions.tags_of(entry)} - tags
            return decisions.as_rows(decisions.without(chosen, chosen, others), view.today)

        return self._change(edit)


def _inherit(draft: Draft, view: View, node: Node, why: Entry) -> list[Entry]:
    earlier = [entry for entry in decisions.made_at(draft, node) if not entry.get("via")]
    lacking = decisions.undecided(view, node, earlier)
    places = lookup.as_nodes(view.audit.nodes.loc[lacking.target])
    made = [hand_tag(place, tag, **why) for place, tag in zip(places, lacking.tag, strict=True)]
    _replace(draft, earlier, set(lacking.tag), made)
    return made


def _except(draft: Draft, view: View, node: Node, via: Node | None, terms: Entry) -> list[Entry]:
    edge = {"source": via and _name(via), "via": via.label if via else ""}
    earlier = [e for e in decisions.made_at(draft, node) if e.get("via", "") == edge["via"]]
    if via:
        tags = decisions.carried_over(view, via, node)
    else:
        tags = sorted(set(decisions.undecided(view, node, earlier).tag))
    place = {"platform": node.platform, "asset": node.asset, "column": node.column}
    made = [place | edge | terms | {"target": _name(node), "tags": tags}]
    _replace(draft, earlier, tags, made)
    return made


def _replace(draft: Draft, earlier: list[Entry], tags: Collection[str], made: list[Entry]) -> None:
    """Put new decisions in place of what earlier ones said about these tags."""

    def updated(document: str, decision: str) -> list[Entry]:
        kept = decisions.without(draft.document(document, []), earlier, tags)
        return kept + [entry for entry in made if entry["decision"] == decision]

    draft.put_document(RECORDED, updated(RECORDED, EXCEPT))
    if (hand_tags := updated(HAND_TAGS, INHERIT)) != draft.document(HAND_TAGS, []):
        draft.put_hand_tags(hand_tags)


def _name(node: Node) -> str:
    return node.full_name.removeprefix(":")


def _last_day(expires: date | str | None, today: date) -> str:
    try:
        # A datetime is a date too, and its time of day is of no use here.
        text = expires.strftime("%Y-%m-%d") if isinstance(expires, date) else expires
        day = date.fromisoformat(text) if text else today + _USUAL_TERM
    except ValueError:
        raise InputError(f"'{expires}' is no date. Write it as 2030-06-30.") from None
    if day < today:
        raise InputError(f"An exception cannot expire on {day}, which is past.")
    return day.isoformat()
