"""The gate, and the decisions that get an estate through it."""

from collections.abc import Collection
from datetime import date
from pathlib import Path

import pandas as pd

from dyetrace.features.audit import decisions
from dyetrace.features.audit.decisions import EXCEPT, INHERIT
from dyetrace.features.gate import decide as deciding
from dyetrace.features.gate.baseline import read_baseline, recorded_sources, save_baseline
from dyetrace.features.gate.check import check
from dyetrace.features.gate.findings import CheckRun
from dyetrace.lineage import lookup
from dyetrace.lineage.view import View
from dyetrace.model.errors import InputError
from dyetrace.model.stamps import stamp
from dyetrace.output.wording import place
from dyetrace.store.record import Draft
from dyetrace.workspace import Workspace


def run_check(
    workspace: Workspace,
    *,
    baseline: str | Path | None = None,
    write_baseline: str | Path | None = None,
    min_coverage: float | None = None,
    tag: str | Collection[str] | None = None,
    limit: int | None = None,
) -> pd.DataFrame:
    if limit is not None and limit < 1:
        raise InputError(f"A limit is a number of rows from 1 up, not {limit}.")
    if min_coverage is not None and not 0 <= min_coverage <= 100:
        raise InputError(f"Coverage is a percentage from 0 to 100, not {min_coverage:g}.")
    if baseline and write_baseline:
        raise InputError("Give --baseline or --write-baseline, not both.")
    if write_baseline:
        save_baseline(Path(write_baseline), *workspace.ask(lambda v: _to_accept(v.only(tag))))
    path = write_baseline or baseline
    accepted = None if path is None else read_baseline(Path(path))

    def answer(view: View) -> pd.DataFrame:
        view = view.only(tag)
        rows, summary = check(CheckRun(view, accepted, min_coverage), limit)
        return view.answer(rows, view.audit.nodes, **summary)

    return workspace.ask(answer)


def decide(
    workspace: Workspace,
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
    if decision not in (INHERIT, EXCEPT):
        raise InputError(f"A decision is '{INHERIT}' or '{EXCEPT}', not '{decision}'.")
    if not reason.strip():
        raise InputError("A decision needs a reason.")
    if decision == INHERIT and (owner or expires or via):
        raise InputError("Only an exception has an owner, an expiry or an edge to cut.")
    why = {"decision": decision, "reason": reason.strip()} | stamp(by)

    def edit(draft: Draft, view: View) -> pd.DataFrame:
        terms = {"owner": owner or why["by"], "expires": deciding.last_day(expires, view.today)}
        entry = why if decision == INHERIT else why | terms
        rows = decisions.as_rows(deciding.decide(draft, view, name, entry, tag, via), view.today)
        _log(draft, "decide", rows, by)
        return rows

    return workspace.change(edit)


def replaced_by(
    workspace: Workspace,
    name: str,
    decision: str,
    *,
    tag: str | Collection[str] | None = None,
    via: str | None = None,
) -> pd.DataFrame:
    """The decisions that `decide` would change or remove. Nothing is written."""

    def answer(view: View) -> pd.DataFrame:
        draft = Draft(view.record.snapshot)
        deciding.decide(draft, view, name, {"decision": decision}, tag, via)
        after = decisions.recorded(draft)
        replaced = [each for each in decisions.recorded(view.record) if each not in after]
        return decisions.as_rows(replaced, view.today)

    return workspace.ask(answer)


def list_decisions(workspace: Workspace) -> pd.DataFrame:
    return workspace.ask(
        lambda view: decisions.as_rows(decisions.recorded(view.record), view.today)
    )


def withdraw(workspace: Workspace, name: str, *, tag: str | None = None) -> pd.DataFrame:
    def edit(draft: Draft, view: View) -> pd.DataFrame:
        rows = decisions.as_rows(deciding.withdraw(draft, view, name, tag), view.today)
        _log(draft, "withdraw", rows)
        return rows

    return workspace.change(edit)


def edges_to_cut(workspace: Workspace, name: str) -> pd.DataFrame:
    """Each forbidden edge above a blocked place: the `name`, `via` and `tags` to `decide`."""
    return workspace.ask(lambda view: deciding.edges_to_cut(view, lookup.find(view.record, name)))


def _to_accept(view: View) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Without a source nothing was checked, and a good baseline must not be lost to that."""
    run = CheckRun(view, writes_baseline=True)
    if not run.audit_summary["sources"]:
        raise InputError(f"No baseline was written. {run.audit_summary['warnings'][0]}")
    return check(run)[0], recorded_sources(view)


def _log(draft: Draft, action: str, rows: pd.DataFrame, by: str | None = None) -> None:
    places = dict.fromkeys(map(place, rows.asset, rows.column))
    details = dict.fromkeys(
        f"{row['decision']} {row['rule'] or ', '.join(row['tags'])}: {row['reason']}"
        for row in rows.to_dict("records")
    )
    draft.log_as(action, ", ".join(places), "; ".join(details), by)
