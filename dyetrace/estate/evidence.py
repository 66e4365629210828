"""What an auditor asks for: coverage, a report, and how the gaps have changed."""

from collections.abc import Collection

import pandas as pd

from dyetrace.analysis import audit, runs
from dyetrace.analysis.coverage import coverage_by
from dyetrace.analysis.diff import diff
from dyetrace.analysis.summary import hot_spots, summarise
from dyetrace.errors import InputError
from dyetrace.estate.core import Core, View
from dyetrace.store.record import Draft


class Evidence(Core):
    def coverage(
        self, by: str = "tag", *, tag: str | Collection[str] | None = None
    ) -> pd.DataFrame:
        """The share of flows that are propagated or excepted, the worst group first.

        `by` is `tag`, the target's `platform` or `owner`, `hops`, or the `kind` of the last hop.
        """

        def answer(view: View) -> pd.DataFrame:
            view = view.only(tag)
            return _with_limits(view, coverage_by(view.audit, view.vocabulary, by))

        return self._ask(answer)

    def hot_spots(self, *, tag: str | Collection[str] | None = None) -> pd.DataFrame:
        """The hops where gaps start, those with the most first."""

        def answer(view: View) -> pd.DataFrame:
            view = view.only(tag)
            return _with_limits(view, hot_spots(view.audit, view.vocabulary))

        return self._ask(answer)

    def evidence(
        self,
        format: str = "html",
        *,
        gaps: bool = False,
        level: str = "column",
        tag: str | Collection[str] | None = None,
        source: str | None = None,
    ) -> bytes:
        """The audit as one file for an auditor: `html` or `xlsx`.

        `tag` and `source` narrow all of it, as for `audit`. `gaps` and `level` shape only the
        workbook's sheet of audit rows.
        """
        from dyetrace.reports import evidence

        if format not in ("html", "xlsx"):
            raise InputError(f"Evidence is 'html' or 'xlsx', not '{format}'.")
        if level not in ("column", "asset"):
            raise InputError(f"The level is 'column' or 'asset', not '{level}'.")

        def answer(view: View) -> bytes:
            view = view.only(tag)
            view.audit = view.audit_from(source)
            if format == "html":
                return evidence.to_html(view, source).encode()
            rows = audit.by_asset(view.audit.rows) if level == "asset" else view.audit.rows
            return evidence.to_xlsx(view, source, audit.public(rows[rows.gap] if gaps else rows))

        return self._ask(answer)

    def keep(
        self, name: str | None = None, *, tag: str | Collection[str] | None = None
    ) -> pd.DataFrame:
        """Keep the audit in the store for `diff`, under a name or the next number."""
        only = [tag] if isinstance(tag, str) else list(tag or ())

        def edit(draft: Draft, view: View) -> pd.DataFrame:
            run = runs.take(view.only(only), runs.free_name(draft, name), only)
            runs.put(draft, run)
            return runs.as_rows([run.about])

        return self._change(edit)

    def runs(self) -> pd.DataFrame:
        """The kept audits, oldest first."""
        return self._ask(lambda view: runs.as_rows(runs.kept(view.record)))

    def diff(self, before: str | None = None, after: str | None = None) -> pd.DataFrame:
        """The gaps that opened and closed between two runs, why, and whether that `fixed` them.

        `after` is by default the estate as it stands. `before` is by default the run kept last
        before it, passing over one that was kept of that very state.
        """

        def answer(view: View) -> pd.DataFrame:
            later = None if after in (None, runs.NOW) else runs.get(view.record, str(after))
            earlier = runs.get(view.record, before or _previous(view, later))
            rows, summary = diff(earlier, later or runs.take(view.only(earlier.about["only"])))
            rows.attrs["summary"] = summary
            return rows

        return self._ask(answer)


def _with_limits(view: View, rows: pd.DataFrame) -> pd.DataFrame:
    warnings = summarise(view.record, view.vocabulary, view.audit)["warnings"]
    return view.answer(rows, view.audit.nodes, warnings=warnings)


def _previous(view: View, later: runs.Run | None) -> str:
    kept = runs.kept(view.record)
    if later:
        kept = kept[: kept.index(later.about)]
    elif len(kept) > 1 and kept[-1]["state"] == runs.state(view.only(kept[-1]["only"])):
        kept.pop()
    if not kept:
        raise InputError("No earlier run is kept. Keep one with `dyetrace audit --keep NAME`.")
    return str(kept[-1]["run"])
