"""The questions about tags and lineage."""

from collections.abc import Collection

import pandas as pd

from dyetrace.analysis import audit, breaks, lookup, trace
from dyetrace.analysis.export import export
from dyetrace.analysis.search import search
from dyetrace.analysis.summary import summarise
from dyetrace.errors import InputError
from dyetrace.estate.core import Core, View
from dyetrace.estate.traces import Trace


class Auditing(Core):
    def audit(
        self,
        *,
        gaps: bool = False,
        level: str = "column",
        tag: str | Collection[str] | None = None,
        source: str | None = None,
    ) -> pd.DataFrame:
        """A row for each source of a governed tag and each column that its data reached.

        `gaps` keeps only the gaps; `level="asset"` gives a row for each pair of assets; `tag`
        audits these tags instead of the governed ones; `source` audits from this column or asset.
        """
        if level not in ("column", "asset"):
            raise InputError(f"The level is 'column' or 'asset', not '{level}'.")

        def answer(view: View) -> pd.DataFrame:
            view = view.only(tag)
            result = view.audit_from(source)
            rows = audit.by_asset(result.rows) if level == "asset" else result.rows
            rows = audit.public(rows[rows.gap] if gaps else rows)
            return view.answer(
                rows, result.nodes, **summarise(view.record, view.vocabulary, result)
            )

        return self._ask(answer)

    def trace(self, name: str, *, upstream: bool = False) -> Trace:
        """A row for each column that a column or an asset flows into, or is made from.

        The DataFrame draws itself in a notebook, and has `to_pyvis()` and `to_py2neo()`.
        """

        def answer(view: View) -> pd.DataFrame:
            node = lookup.find(view.record, name)
            starts = trace.starts(view.record, node, upstream=upstream)
            found = trace.trail(view.record, view.vocabulary, starts, upstream=upstream)
            rows = trace.public(found, view.vocabulary, upstream=upstream)
            return view.answer(rows, found.nodes, name=node.label)

        return Trace(self._ask(answer), self._ask, name, upstream=upstream)

    def breaks(self) -> pd.DataFrame:
        """Where the trail is lost, sensitive data first, and what to do about it."""

        def answer(view: View) -> pd.DataFrame:
            rows = breaks.all_breaks(view.record, view.policy, view.audit)[breaks.FIELDS]
            rows.attrs["summary"] = {
                f"by_{field}": breaks.lineage_coverage(view.record, field).to_dict("records")
                for field in ("platform", "owner")
            } | {"warnings": view.if_empty()}
            return rows

        return self._ask(answer)

    def search(self, text: str) -> pd.DataFrame:
        """The assets and columns with this text in their name, description, tags or owner."""
        return self._ask(lambda view: search(view.record, view.vocabulary, text))

    def export(self, table: str) -> pd.DataFrame:
        """The estate's `edges`, `assets`, `columns` or `tags`, as tables that `load` reads."""
        return self._ask(lambda view: export(view.record.graph, table))
