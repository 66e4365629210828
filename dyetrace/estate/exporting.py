"""The whole estate, for other tools."""

from contextlib import closing
from pathlib import Path
from uuid import uuid4

import pandas as pd

from dyetrace import __version__
from dyetrace.analysis import audit, export
from dyetrace.analysis.summary import summarise
from dyetrace.estate.core import Core, View


class Exporting(Core):
    def export_graphml(self) -> bytes:
        """Every asset, column and edge as a GraphML file, with the audit's gaps marked."""
        from dyetrace.reports.graphml import to_graphml

        def tables(view: View) -> tuple[pd.DataFrame, pd.DataFrame]:
            graph, rows = view.record.graph, view.audit.rows
            return export.nodes(graph, gaps=rows.target[rows.gap]), export.links(graph)

        return to_graphml(*self._ask(tables))

    def export_iceberg(
        self,
        *,
        catalog: str | None = None,
        warehouse: str | Path | None = None,
        namespace: str = "dyetrace",
    ) -> pd.DataFrame:
        """Write assets, columns, edges, tags and the audit, all of one moment, as Iceberg tables.

        `catalog` names one that pyiceberg is configured with; by default there is a local one in
        the `warehouse` folder. Returns each table's new snapshot, with the audit's summary.
        """
        from dyetrace.reports.iceberg import Destination

        with closing(Destination(catalog, warehouse, namespace)) as destination:
            tables = self._ask(_tables)
            summary = tables["audit"].attrs["summary"]
            about = {
                "dyetrace.export": str(uuid4()),
                "dyetrace.version": __version__,
                "dyetrace.sources": str(summary["sources"]),
                "dyetrace.breaks": str(summary["breaks"]["count"]),
            }
            written = destination.write(tables, about)
        written.attrs["summary"] = summary | {"destination": destination.place}
        return written


def _tables(view: View) -> dict[str, pd.DataFrame]:
    summary = summarise(view.record, view.vocabulary, view.audit)
    rows = view.answer(audit.public(view.audit.rows), view.audit.nodes, **summary)
    return {name: make(view.record.graph) for name, make in export.TABLES.items()} | {"audit": rows}
