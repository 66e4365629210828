"""The columns that a model takes only if a run sets a variable, as `--vars` does."""

from collections.abc import Iterator, Sequence

from dyetrace.model import names
from dyetrace.model.facts import STAR, Break, Edge
from dyetrace.model.kinds import Kind, Reason

from .code import ModelTrace


def switched_on(usual: ModelTrace, other: ModelTrace, variables: Sequence[str]) -> Iterator[Break]:
    """A break at each column that `other` takes in a way that `usual` does not."""
    known = set(map(_hop, usual.edges))
    for edge in other.edges:
        if edge.kind != Kind.INDIRECT and _hop(edge) not in known:
            column = "" if edge.source_column == STAR else edge.source_column
            detail = (
                f"it may reach {names.label(edge.target_asset)} in another way if a run sets a "
                f"variable ({', '.join(variables[:3])}): load the manifest of that run"
            )
            yield Break(*edge[:2], column, Reason.NO_COLUMN_LINEAGE, detail)


def _hop(edge: Edge) -> tuple[str, ...]:
    ends = (edge.source_asset, edge.source_column, edge.target_column)
    return *map(names.key, ends), edge.kind
