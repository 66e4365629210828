"""A project's assets, columns and tags, and the summary of what was read."""

import re
from pathlib import Path
from typing import Any

from dyetrace.model import names
from dyetrace.model.facts import Asset, Break, Column, Edge, Facts, Ref, Tag
from dyetrace.model.kinds import Reason

from ...context import Context
from ...locations import without_secrets
from ...stored import stored_spelling
from ...wording import count
from .artifacts import DbtCatalog, DbtManifest, DbtNode, parse
from .flows import ProjectLineage
from .grants import grants_of
from .hooks import read_hooks
from .incremental import old_rows
from .keys import foreign_keys, unique_keys
from .monitors import monitored_values
from .moves import left_behind
from .operations import overriding_macros
from .project import DbtProject, DbtRelation, columns_by_spelling, documented_spelling, is_external
from .rendering import ProjectRenderer
from .settings import DbtSettings
from .storage import filled_tables, shown_files, stored_files
from .tags import as_text, tags_of

_TYPES = {
    "view": "view",
    "ephemeral": "ephemeral",
    "materialized_view": "materialized view",
    "dynamic_table": "dynamic table",
    "streaming_table": "streaming table",
    "seed": "seed",
    "snapshot": "snapshot",
}
_EXPOSURE_TYPES = {"ml": "ml model", "analysis": "notebook"}
_DAYS = re.compile(r"(\d{1,6})(\.0)?\s*(d|days?)?", re.IGNORECASE)
_IN_A_BRANCH = "its template sets the tag only in some runs, and a manifest says which"
_NAMES_SHOWN = 5


def read_project(
    manifest: dict[str, Any], catalog: dict[str, Any], place: str, context: Context
) -> None:
    stored = parse(DbtCatalog, catalog, place)
    if not manifest:
        _read_catalog_alone(stored, place, context)
        return
    project = DbtProject(parse(DbtManifest, manifest, place), stored)
    _read(project, DbtSettings(project.adapter), "" if catalog else ", no catalog", place, context)
    if catalog and project.tables and not any(table.stored for table in project.tables):
        context.warnings.append(f"{place}: the catalog describes none of the manifest's tables")


def read_checkout(folder: Path, context: Context) -> None:
    """Read a project that was never compiled, from its files."""
    from .checkout import Checkout  # only this needs a YAML parser

    checkout = Checkout(folder, context)
    project = DbtProject(checkout.manifest, checkout.seeds)
    _read(project, checkout.settings, ", not compiled", str(folder), context)


def _read(
    project: DbtProject, settings: DbtSettings, note: str, place: str, context: Context
) -> None:
    renderer = ProjectRenderer(project, settings)
    flows = ProjectLineage(project, renderer, context)
    flows.trace()
    in_hooks = read_hooks(project, renderer, flows, context)
    context.facts.add(*old_rows(project, flows, in_hooks, context), *left_behind(project, context))
    context.facts.add(*overriding_macros(project), *stored_files(project), *shown_files(project))
    context.facts.add(*filled_tables(project), *monitored_values(project, settings))
    keys = unique_keys(project)
    context.facts.add(*foreign_keys(project))
    for table in project.tables:
        _add_asset(table, project, place, context)
        _add_columns(table, flows, keys[table], context.facts)
    for exposure in project.manifest.exposures.values():
        _add_exposure(exposure, project, place, context)
    _summarise(project, flows, note, place, context)


def _read_catalog_alone(catalog: DbtCatalog, place: str, context: Context) -> None:
    tables = [one for one in (catalog.nodes | catalog.sources).values() if one.metadata.name]
    for table in tables:
        about = table.metadata
        steps = filter(None, (about.database, about.schema_name, about.name))
        ref = Ref("", ".".join(stored_spelling(step, "") for step in steps))
        context.facts.add(Asset(*ref, about.asset_type, description=about.comment))
        # Without the adapter's name, a dot is a nested field only if its parent is listed too.
        nested = any(name.rpartition(".")[0] in table.columns for name in table.columns)
        columns = columns_by_spelling(table, "bigquery" if nested else "")
        top = [spelling for spelling in columns if len(names.parts(spelling)) == 1]
        positions = {spelling: position for position, spelling in enumerate(top)}
        for spelling, one in columns.items():
            context.facts.add(
                Column(*ref, spelling, one.type, one.comment, positions.get(spelling))
            )
    context.understood.append(f"{place}: dbt catalog, {count(len(tables), 'table')}")
    context.warnings.append(f"{place}: a catalog has no lineage. Load manifest.json with it.")


def _add_asset(table: DbtRelation, project: DbtProject, place: str, context: Context) -> None:
    meta = {name: value for node in table.nodes for name, value in node.all_meta.items()}
    group_name = table.node.group or table.node.config.group
    groups = (one for one in project.manifest.groups.values() if one.name == group_name)
    descriptions = [table.about.comment, *(node.description for node in table.nodes)]
    # A seed that stands in for a source is seldom documented, and the source always has YAML.
    node = table.node if table.is_built or table.node.patch_path else table.nodes[0]
    asset = Asset(
        *table.ref,
        type=_type(table),
        owner=next((as_text(one.owner) or one.name for one in groups), group_name),
        description=next(filter(None, reversed(descriptions)), ""),
        definition=_definition(node),
    )
    context.facts.add(_with_meta(asset, meta, place, context))
    if node.is_named_at_run_time and not table.is_ephemeral:
        detail = "dbt names its table at run time, so other code's reads are lost: load a manifest"
        context.facts.add(Break(*table.ref, "", Reason.OPAQUE_CODE, detail))
    for node in table.nodes:
        for tag in tags_of(node):
            doubt = _IN_A_BRANCH if tag in node.undecided_tags else _doubt(table, node)
            context.facts.add(Tag(*table.ref, "", *tag, doubt=doubt))
        context.facts.add(*grants_of(table.ref, node.config.grants))


def _type(table: DbtRelation) -> str:
    config = table.node.config
    if is_external(table.node):
        return table.about.asset_type
    if table.node.resource_type == "test":
        return config.store_failures_as or "table"
    if table.node.resource_type in ("export", "disabled"):
        return _TYPES.get(config.materialized, "table")
    stated = _TYPES.get(config.materialized, "table" if table.is_built else table.about.asset_type)
    is_iceberg = "iceberg" in config.table_format.lower() + table.about.asset_type
    return "iceberg table" if is_iceberg and stated in ("table", "seed", "snapshot") else stated


def _add_exposure(node: DbtNode, project: DbtProject, place: str, context: Context) -> None:
    # With no platform, an exposure named `orders` would be taken for the table of that name.
    steps = filter(None, (node.package_name, node.name))
    ref = Ref("dbt", ".".join(stored_spelling(step, "") for step in steps))
    asset = Asset(
        *ref,
        type=_EXPOSURE_TYPES.get(node.type, node.type or "dashboard"),
        owner=as_text(node.owner),
        description=node.description,
        url=without_secrets(node.url),
        definition=_definition(node),
    )
    context.facts.add(_with_meta(asset, node.all_meta, place, context))
    context.facts.add(*(Tag(*ref, "", *tag) for tag in tags_of(node)))
    for parent in project.parents(node):
        context.facts.add(Edge(*parent.ref, "", *ref, "", job=node.unique_id))


def _definition(node: DbtNode) -> str:
    """Empty where this project's YAML has no place for a tag."""
    if node.resource_type in ("test", "export") or is_external(node):
        return ""
    path = node.patch_path.rpartition("://")[2] or node.original_file_path
    return f"dbt:{node.attached_node or node.unique_id}:" + path.replace("\\", "/")


def _with_meta(asset: Asset, meta: dict[str, Any], place: str, context: Context) -> Asset:
    retention = meta.get("retention_days")
    days = _DAYS.fullmatch(str(retention).strip())
    if retention is not None and not days:
        name = names.label(asset.asset)
        context.warnings.append(f"{place}: {name}: meta.retention_days is not a number of days")
    return asset._replace(
        owner=as_text(meta.get("owner") or meta.get("owners")) or asset.owner,
        purpose=as_text(meta.get("purpose")),
        retention_days=int(days[1]) if days else None,
    )


def _add_columns(table: DbtRelation, flows: ProjectLineage, unique: set[str], facts: Facts) -> None:
    relation = flows.relations[table]
    inferred = flows.inferred[table]
    complete = relation.complete and not inferred
    columns = {key: Column(*table.ref, spelling) for key, spelling in inferred.items()}
    for position, known in enumerate(relation.columns):
        row = Column(*table.ref, *known, position=position if complete else None)
        columns[names.key(known.spelling)] = row
    for spelling, stored in table.stored.items():
        row = columns.get(names.key(spelling), Column(*table.ref, spelling, stored.type))
        columns[names.key(spelling)] = row._replace(description=stored.comment)
    for node, documented in ((n, one) for n in table.nodes for one in n.columns.values()):
        spelling, tags = documented_spelling(documented), tags_of(documented)
        key = names.key(spelling)
        listed = key in columns or key.partition(".")[0] in columns
        if relation.complete and not tags and not listed:
            continue  # documentation that outlived its column
        row = columns.get(key, Column(*table.ref, spelling))
        columns[key] = row._replace(
            type=row.type or documented.data_type,
            description=documented.description or row.description,
        )
        facts.add(*(Tag(*table.ref, row.column, *tag, doubt=_doubt(table, node)) for tag in tags))
    facts.add(*(row._replace(unique=key in unique) for key, row in columns.items()))


def _doubt(table: DbtRelation, node: DbtNode) -> str:
    if node.has_ignored_yaml:
        return "the file that sets the tag is in .dbtignore"
    is_replaced = node.resource_type == "disabled" and table.is_built
    return f"the tag is on {node.name}, a disabled model of the same table" if is_replaced else ""


def _summarise(
    project: DbtProject, flows: ProjectLineage, note: str, place: str, context: Context
) -> None:
    counts = project.counts()
    roles = ("model", "snapshot", "seed", "source", "exposure")
    listed = ", ".join(count(counts[role], role) for role in roles if counts[role]) or "no models"
    context.understood.append(f"{place}: dbt, {listed}{note}")
    for cause, models in flows.untraced.items():
        shown = ", ".join(sorted(models)[:_NAMES_SHOWN])
        more = f" and {len(models) - _NAMES_SHOWN} more" if len(models) > _NAMES_SHOWN else ""
        context.warnings.append(f"{place}: {cause}: {shown}{more}")
