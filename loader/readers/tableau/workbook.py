"""The names of a workbook's assets, and the facts gathered about them."""

from pathlib import PurePosixPath

from dyetrace.model import names
from dyetrace.model.facts import Break, Edge, Ref

from ...context import Context
from ...stored import stored_spelling
from ..distinct_facts import DistinctFacts

PLATFORM = "tableau"


class Workbook(DistinctFacts):
    def __init__(self, place: str, context: Context) -> None:
        super().__init__(_unique_name(place, context), place, context)

    def ref(self, *steps: str) -> Ref:
        return tableau_ref(self.name, *steps)

    def sources_of(self, target: Ref) -> set[Ref]:
        edges = (row for row in self.rows if isinstance(row, Edge))
        return {Ref(*edge[:2]) for edge in edges if edge[3:5] == target}

    def lose(self, ref: Ref, reason: str, cause: str, column: str = "") -> None:
        where = names.label(f"{ref.asset}.{column}" if column else ref.asset)
        self.add_break(Break(*ref, column, reason, cause), where)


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
