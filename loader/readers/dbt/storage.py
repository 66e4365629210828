"""The files in which dbt's adapters keep a model's rows, where other code can read them."""

from collections import Counter
from collections.abc import Iterator

from dyetrace.model.facts import STAR, Alias, Asset, Edge, Ref
from dyetrace.model.kinds import Kind

from ...locations import file_ref
from .project import DbtProject, DbtRelation


def stored_files(project: DbtProject) -> Iterator[Alias | Asset | Edge]:
    """A table's own folder is another name for it. DuckDB's `external` file is an export."""
    places = {table: place for table in project.tables if (place := _place_of(table))}
    users = Counter(places.values())
    for table, place in places.items():
        if table.node.config.materialized == "external" or users[place] > 1:
            yield Asset(*place, "export")
            yield Edge(*table.ref, STAR, *place, STAR, Kind.COPY, job=table.node.unique_id)
        else:
            yield Alias(*table.ref, *place)


def _place_of(table: DbtRelation) -> Ref | None:
    config = table.node.config
    if not table.is_built or config.materialized in ("view", "ephemeral"):
        return None
    file = config.location if config.materialized == "external" else None
    root = str(config.location_root or "")
    address = str(file or config.external_location or (root and f"{root}/{table.node.identifier}"))
    return file_ref(address) if address and "{" not in address else None
