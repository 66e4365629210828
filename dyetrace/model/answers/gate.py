"""The columns of the answers for the gate and for decisions."""

from datetime import datetime
from typing import Annotated

from dyetrace.model.answers import Row
from dyetrace.model.kinds import Check, Severity


class CheckRow(Row):
    """`check`: one finding."""

    rule: Check
    asset: str
    column: str
    detail: Annotated[str, "What is wrong, and what to do."]
    severity: Severity
    tags: list[str]
    platform: str
    owner: str
    source_asset: str
    source_column: str
    source_platform: str
    subject: Annotated[str, "The purpose, feed, tag, code or exception that it is about."]
    access_policy: Annotated[list[str], "For a gap, the access policies that no longer apply."]
    propagation_off: Annotated[bool, "The warehouse is set not to propagate the source's tag."]
    name: Annotated[str, "The name to give `decide`, or an exception's `target`."]
    extent: Annotated[
        list[str],
        "The sources and the code of a blind spot, or the copies that are not audited. A baseline "
        "or a decision accepts the finding only until one is added.",
    ]


class DecisionRow(Row):
    """`decisions`, `decide` and `withdraw`: one decision, however many tags it is about."""

    asset: str
    column: str
    decision: Annotated[str, "`inherit` or `except`."]
    tags: list[str]
    via: Annotated[str, "For an exception that cuts an edge, where the edge starts."]
    reason: str
    by: str
    at: datetime
    owner: str
    expires: str
    expired: bool
    platform: str
    rule: Annotated[str, "The rule of `check` that an exception excuses. Empty for a missing tag."]
    id: Annotated[str, "It never changes. Give it to `withdraw` to take back this one alone."]
