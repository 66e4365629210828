"""The facts of one workbook, project or model. BI files say most things several times."""

from dyetrace.model.facts import Break, Edge, Ref, Row
from dyetrace.model.kinds import Kind

from ..context import Context


class DistinctFacts:
    def __init__(self, name: str, place: str, context: Context) -> None:
        self.name, self.place, self.context = name, place, context
        self.rows: dict[Row, None] = {}

    def add(self, *rows: Row) -> None:
        self.rows |= dict.fromkeys(rows)

    def link(
        self,
        source: Ref,
        column: str,
        target: Ref,
        into: str,
        kind: Kind,
        expression: str = "",
        code: str = "",
    ) -> None:
        """`code` is the text that the expression stands for, with all its literals."""
        if (source, column) != (target, into):
            edge = Edge(*source, column, *target, into, kind, expression, job=self.name)
            self.add(edge.computed_by(code))

    def link_assets(self, source: Ref, target: Ref) -> None:
        self.add(Edge(*source, "", *target, "", job=self.name, incomplete=True))

    def add_break(self, row: Break, where: str) -> None:
        """The load warns of it once."""
        if row not in self.rows:
            self.context.warnings.append(f"{self.place}: {where}: {row.detail}")
        self.add(row)
