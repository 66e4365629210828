"""A plan as the steps of a request, and what lineage has added to it since."""

from collections.abc import Sequence

from dyetrace.features.erasure import service as erasure
from dyetrace.features.request.register import Request, RequestKind, RequestStep, StepState
from dyetrace.lineage.view import View
from dyetrace.model import names
from dyetrace.model.errors import InputError, UnknownNameError
from dyetrace.output.wording import break_reasons


def planned(view: View, kind: str, name: str) -> tuple[str, list[RequestStep], list[str]]:
    """The column's full name, a step for each asset that may hold the person, and the limits."""
    plan = erasure.erasure_plan if kind == RequestKind.ERASURE else erasure.access_plan
    rows = plan(view, name, None)[2]
    summary = rows.attrs["summary"]
    steps = [
        RequestStep(
            platform=row["platform"],
            asset=row["asset"],
            action=row["action"],
            reason=row["reason"],
            recipients=row["recipients"],
            by_script=bool(row.get("by_script")),
            purge=row.get("purge", ""),
            lapses_in_days=row.get("lapses_in_days"),
            added=False,
            state=StepState.RETAINED if row["action"] == "retain" else StepState.OPEN,
            owner=row["owner"],
            note="",
            rows_before=None,
            rows_after=None,
            changed=None,
        )
        for row in rows[rows.action != "none"].to_dict("records")
    ]
    limits = list(summary["warnings"])
    if reasons := break_reasons(summary["breaks"]):
        limits.append(f"The data may go further than lineage shows. Trail breaks: {reasons}.")
    return names.full_name(rows.platform.iloc[0], summary["name"]), steps, limits


def brought_up_to_date(view: View, request: Request) -> Request:
    """With a step for each asset that the plan has gained. No frozen step is changed or lost."""
    if request["closed"]:
        return request
    try:
        _, today, limits = planned(view, request["kind"], request["name"])
    except InputError:
        today = []
        limits = [f"{request['name']} is no longer loaded, so newer copies cannot be looked for."]
    frozen = set(map(label, request["steps"]))
    added = [step | {"added": True} for step in today if label(step) not in frozen]
    return request | {
        "steps": [*request["steps"], *added],
        "limits": list(dict.fromkeys([*request["limits"], *limits])),
    }


def label(step: RequestStep) -> str:
    return names.full_name(step["platform"], step["asset"])


def named(steps: Sequence[RequestStep], name: str) -> RequestStep:
    """By its asset's full name, or by any unique dotted suffix of that."""
    wanted = names.fold(name.strip())
    found = [step for step in steps if wanted == names.fold(label(step))] or [
        step for step in steps if f".{names.fold(step['asset'])}".endswith(f".{wanted}")
    ]
    if not found:
        raise UnknownNameError(f"The request has no step for '{name}'. See `request show`.")
    if len(found) > 1:
        raise InputError(f"'{name}' could be any of: {', '.join(map(label, found))}.")
    return found[0]


def still_open(request: Request) -> list[RequestStep]:
    return [step for step in request["steps"] if step["state"] == StepState.OPEN]
