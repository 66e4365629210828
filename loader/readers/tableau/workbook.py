"""The names of a workbook's assets, and the facts gathered about them."""

from pathlib import PurePosixPath

from dyetrace.model import names
from dyetrace.model.facts import Break, Edge, Ref, Row
from dyetrace.model.kinds import Kind

from ...context import Context
from ...stored import stored_spelling

PLATFORM = "tableau"


class Workbook:
    def __init__(self, place: str, context: Context) -> None:
        self.place = place
        self.context = context
        self.name = _unique_name(place, context)
        self.rows: dict[Row, None] = {}
        """In order and without repeats, since Tableau says most things several times."""

    def ref(self, *steps: str) -> Ref:
        return tableau_ref(self.name, *steps)

    def add(self, *rows: Row) -> None:
        self.rows |= dict.fromkeys(rows)

    def sources_of(self, target: Ref) -> set[Ref]:
        edges = (row for row in self.rows if isinstance(row, Edge))
        return {Ref(*edge[:2]) for edge in edges if edge[3:5] == target}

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
        edge = Edge(*source, column, *target, into, kind, expression, job=self.name)
        self.add(edge.computed_by(code))

    def link_assets(self, source: Ref, target: Ref) -> None:
        self.add(Edge(*source, "", *target, "", job=self.name, incomplete=True))

    def lose(self, ref: Ref, reason: str, cause: str, column: str = "") -> None:
        row = Break(*ref, column, reason, cause)
        if row not in self.rows:
            name = names.label(f"{ref.asset}.{column}" if column else ref.asset)
            self.context.warnings.append(f"{self.place}: {name}: {cause}")
        self.add(row)


def tableau_ref(*steps: str) -> Ref:
    return Ref(PLATFORM, ".".join(map(spelled, steps)))


def spelled(name: str) -> str:
    return stored_spelling(name.strip() or "unnamed", PLATFORM)


def _unique_name(place: str, context: Context) -> str:
    """The file's name, with as many of its folders as set it apart in this feed."""
    path = PurePosixPath(place.replace("\\", "/").removesuffix(".gz"))
    name = path.stem
    for folder in reversed(path.parent.parts):
        if _claim(name, place, context):
            return name
        name = f"{folder}/{name}"
    return name if _claim(name, place, context) else place


def _claim(name: str, place: str, context: Context) -> bool:
    return bool(context.memo.setdefault(f"tableau:{names.fold(name)}", place) == place)
