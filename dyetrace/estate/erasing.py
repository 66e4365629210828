"""Erasing one person."""

from typing import TYPE_CHECKING

import pandas as pd

from dyetrace.analysis import queries
from dyetrace.analysis.breaks import is_scanned
from dyetrace.estate.core import Core, View

if TYPE_CHECKING:
    from dyetrace.analysis.erasure.actions import Step
    from dyetrace.analysis.erasure.plan import Plan


class Erasing(Core):
    def erasure(self, name: str, *, dialect: str | None = None) -> pd.DataFrame:
        """A row for each asset that may hold the person whom the column `name` identifies.

        Fields: asset, action (`delete`, `refresh`, `manual`, `retain` or `none`), columns,
        exposure, locator (a condition in terms of `:subject`), owner, reason, recipients,
        platform, type and hops. The summary's `scripts` counts the deletions in each dialect.
        """
        return self._ask(lambda view: _planned(view, name, dialect)[2])

    def erasure_script(
        self, name: str, *, dialect: str | None = None, subject: str | None = None
    ) -> str:
        """The SQL that carries out the plan's deletions in one dialect, and counts them.

        The dialect is by default that of the column's platform. Without `subject`, the script
        takes a bind parameter. The subject is not stored, and dyetrace runs nothing.
        """
        from dyetrace.reports.erasure import Script, checked_subject

        value = None if subject is None else checked_subject(subject)

        def answer(view: View) -> str:
            plan, steps, rows = _planned(view, name, dialect)
            return Script(plan, steps, rows.attrs["summary"]).text(value)

        return self._ask(answer)


def _planned(view: View, name: str, dialect: str | None) -> "tuple[Plan, list[Step], pd.DataFrame]":
    from dyetrace.analysis.erasure.actions import Actions
    from dyetrace.analysis.erasure.plan import Plan
    from dyetrace.analysis.erasure.summary import as_rows, summarise

    plan = Plan(view.record, view.vocabulary, name, dialect)
    steps = Actions(plan).steps()
    # No lineage leads to what a scan found, but the person may be there all the same.
    breaks = view.record.graph.breaks
    through = queries.nodes(view.record, [*plan.scope.exposure, *breaks.node[is_scanned(breaks)]])
    return plan, steps, view.answer(as_rows(plan, steps), through, **summarise(plan, steps))
