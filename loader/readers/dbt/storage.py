"""Where dbt's adapters keep a model's rows, and the files that a source shows."""

import re
from collections import Counter
from collections.abc import Iterator

from dyetrace.model.facts import STAR, Alias, Asset, Edge, Ref
from dyetrace.model.kinds import Kind

from ...files.lenient import mapping, text
from ...locations import file_ref
from .artifacts import DbtNode
from .project import DbtProject, DbtRelation

_TARGET_TABLE = re.compile(r"\bmaterialization_target_table\s*\(([^)]*\))")
_QUOTED_PATH = re.compile(r"""[(\[,]\s*['"](?=[^'"]*[/.])([^'"\s;]+)['"]""")
"""An argument, as of `read_parquet`. A named one is an option, and one with spaces a login."""
_FROM_A_PATTERN = re.compile(r"(?<=[^/]/)[^/]*[*{].*")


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


def filled_tables(project: DbtProject) -> Iterator[Edge]:
    """A materialized view in ClickHouse may keep its rows in another model's table."""
    for view in (table for table in project.tables if table.is_built):
        for given in _TARGET_TABLE.findall(view.node.raw_code):
            for table in project.referenced(given, view.node.package_name):
                yield Edge(*view.ref, STAR, *table.ref, STAR, Kind.COPY, job=view.node.unique_id)


def shown_files(project: DbtProject) -> Iterator[Edge]:
    """As dbt-external-tables and dbt-duckdb declare them. A source may rename their columns."""
    for node in project.manifest.sources.values():
        if table := project.relation_of(node.unique_id):
            for place in dict.fromkeys(_places_behind(node)):
                yield Edge(*place, "", *table.ref, "", job=node.unique_id)


def _places_behind(source: DbtNode) -> Iterator[Ref]:
    external = mapping(source.external)
    settings = (source.all_meta.get("external_location"), source.config.external_location)
    uris = mapping(external.get("options")).get("uris")
    stated = [external.get("location"), *settings, *(uris if isinstance(uris, list) else ())]
    for setting in filter(None, map(text, stated)):
        filled = setting.replace("{name}", source.name).replace("{identifier}", source.identifier)
        for address in _QUOTED_PATH.findall(filled) if "{{" not in filled else ():
            yield _folder_or_file(address)
        if "(" not in filled.partition("{{")[0] and not filled.startswith("{"):
            yield _folder_or_file(filled)


def _folder_or_file(address: str) -> Ref:
    if address.startswith("@"):
        return Ref("", address[1:].partition("/")[0])
    return file_ref(_FROM_A_PATTERN.sub("", address))


def _place_of(table: DbtRelation) -> Ref | None:
    config = table.node.config
    if not table.is_built or config.materialized in ("view", "ephemeral"):
        return None
    file = config.location if config.materialized == "external" else None
    root = str(config.location_root or "")
    address = str(file or config.external_location or (root and f"{root}/{table.node.identifier}"))
    return file_ref(address) if address and "{" not in address else None
