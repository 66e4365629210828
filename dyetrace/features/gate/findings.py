"""What a rule of `check` is given, and the shape of what it finds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from dyetrace.features.audit.summary import summarise
from dyetrace.features.gate.baseline import IN_PART, Baseline
from dyetrace.graph.ids import NOWHERE
from dyetrace.graph.tags import SEPARATOR
from dyetrace.lineage.doubtful import doubtful_copies
from dyetrace.lineage.view import View
from dyetrace.model.kinds import Check, Severity
from dyetrace.policy import Exemption


@dataclass
class CheckRun:
    """One run of `check`: its inputs, and what several rules need."""

    view: View
    baseline: Baseline | None = None
    min_coverage: float | None = None
    writes_baseline: bool = False
    used_exceptions: set[Exemption] = field(default_factory=set)
    """Those that excused a finding. It is complete before any rule that is not excusable runs."""

    @property
    def tells_parts(self) -> bool:
        """Telling a part of a value from the whole is dear, and only a baseline needs it."""
        accepted = self.baseline and (self.baseline.findings.subject == IN_PART).any()
        return self.writes_baseline or bool(accepted)

    @cached_property
    def doubtful(self) -> pd.DataFrame:
        return doubtful_copies(self.view.record, self.view.vocabulary, self.view.audit)

    @cached_property
    def audit_summary(self) -> dict[str, Any]:
        return summarise(self.view.record, self.view.vocabulary, self.view.audit, self.doubtful)


Finder = Callable[[CheckRun], Iterable[pd.DataFrame]]


class CheckRule(NamedTuple):
    name: Check
    find: Finder
    severity: Severity
    excusable: bool


REGISTERED: dict[Check, CheckRule] = {}


def rule(name: Check, severity: Severity, *, excusable: bool = False) -> Callable[[Finder], Finder]:
    """Make a function that yields `findings` the rule `name`, with this severity by default.

    If the rule is `excusable`, an exception at the place of a finding settles that finding.
    A rule whose findings grow with sources times places yields them in batches.
    """

    def register(find: Finder) -> Finder:
        REGISTERED[name] = CheckRule(name, find, severity, excusable)
        return find

    return register


_DEFAULTS: dict[str, str | int | bool] = {
    "node": NOWHERE,
    "source": NOWHERE,
    "tag": "",
    "subject": "",
    "extent": "",
    "severity": "",
    "platform": "",
    "asset": "",
    "column": "",
    "name": "",
    "decidable": True,
    "access_policy": "",
    "propagation_off": False,
}


def findings(rows: pd.DataFrame, detail: pd.Series | str) -> pd.DataFrame:
    """A finding for each row. `detail` says what is wrong and what to do. All fields are optional.

    * `node` is the place. One that is not in the graph has `platform`, `asset` and `column`. A
      finding with no place has a `name` instead, by which an exception can refer to it.
    * `source` is the node that the data came from, and `tag` has one tag to a line.
    * `subject` is whatever else tells two findings apart. A baseline compares it, so it must hold
      no date or line number.
    * `extent` has one item to a line. What accepts the finding does so until an item is added.
    * `severity` replaces the rule's default. The policy's `rules` replace both.
    * `decidable` is false if only a baseline shows the finding, so that `decide` cannot see it.
    """
    found = rows.assign(**{name: value for name, value in _DEFAULTS.items() if name not in rows})
    types = {name: "str" if value == "" else type(value) for name, value in _DEFAULTS.items()}
    return found[list(_DEFAULTS)].assign(detail=detail).astype(types | {"detail": "str"})


def finding(detail: str, **fields: Any) -> pd.DataFrame:
    return findings(pd.DataFrame(fields, index=[0]), detail)


def listed(lines: pd.Series) -> pd.Series:
    """From one to a line, to a list in a sentence."""
    return lines.str.replace(SEPARATOR, ", ")
