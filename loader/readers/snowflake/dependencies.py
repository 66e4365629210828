"""OBJECT_DEPENDENCIES, GET_LINEAGE and STAGES: what Snowflake says depends on what, today."""

import re
from collections.abc import Iterator

from dyetrace.model.facts import Alias, Asset, Break, Edge, Ref, Row
from dyetrace.model.kinds import Reason

from ...context import Context
from ...files.lenient import mapping, parsed, text
from ...files.sheet import Sheet
from ...locations import file_ref
from ..exported import Record, read_records, required
from ..openlineage.naming import dataset_ref
from .objects import asset_type, domain, holds_data, object_ref, spelling

_EXTERNAL = ("external", "external column")
_TAKES_NO_ROWS = re.compile(r"(?:file format|integration|policy|secret|sequence|tag|volume)$")


def read_dependencies(sheet: Sheet, context: Context) -> None:
    read_records(sheet, context, "Snowflake OBJECT_DEPENDENCIES", _dependency)


def read_lineage(sheet: Sheet, context: Context) -> None:
    read_records(sheet, context, "Snowflake GET_LINEAGE", _lineage)


def read_stages(sheet: Sheet, context: Context) -> None:
    read_records(sheet, context, "Snowflake STAGES", _stage)


def _stage(record: Record) -> Iterator[Row]:
    """An external stage is another name for a folder of a bucket."""
    parents = record.get("stage_catalog", ""), record.get("stage_schema", "")
    stage = object_ref(spelling(*parents, required(record, "stage_name")))
    if "stage_url" in record and "deleted" not in record:
        yield Asset(*stage, "stage")
        yield Alias(*stage, *file_ref(record["stage_url"]))


def _dependency(record: Record) -> Iterator[Row]:
    """Any object may keep what it reads, or be the way by which a view reads a table."""
    ends = []
    for side in ("referenced", "referencing"):
        kind = domain(record.get(f"{side}_object_domain", "table"))
        parents = record.get(f"{side}_database", ""), record.get(f"{side}_schema", "")
        ref = object_ref(spelling(*parents, _object_name(record, side)))
        if _TAKES_NO_ROWS.search(kind):
            return
        ends.append(Asset(*ref, asset_type(kind)))
    source, target = ends
    yield from ends
    yield Edge(source.platform, source.asset, "", target.platform, target.asset, "")


def _lineage(record: Record) -> Iterator[Row]:
    source, target = _end(record, "source"), _end(record, "target")
    column, target_column = _column(record, "source"), _column(record, "target")
    if source and target:
        yield Asset(*source, _type(record, "source"))
        yield Asset(*target, _type(record, "target"))
        yield Edge(*source, column, *target, target_column if column else "")
    elif source:
        detail = "it flows into an object that the exporting role may not see"
        yield Break(*source, column, Reason.NO_COLUMN_LINEAGE, detail)
    elif target:
        detail = "it comes from an object that the exporting role may not see"
        yield Break(*target, target_column, Reason.NO_COLUMN_LINEAGE, detail)


def _end(record: Record, side: str) -> Ref | None:
    """None if its name is hidden. The status MASKED is not about data masking."""
    hidden = record.get(f"{side}_status", "").upper() == "MASKED"
    if hidden and not record.get(f"{side}_object_name", "").strip("*"):
        return None
    name = _object_name(record, side)
    kind = _domain(record, side)
    if kind in _EXTERNAL:
        return dataset_ref({**mapping(parsed(record.get(f"{side}_details", ""))), "name": name})
    parents = record.get(f"{side}_object_database", ""), record.get(f"{side}_object_schema", "")
    return object_ref(spelling(*parents, name))


def _object_name(record: Record, side: str) -> str:
    """A row that describes neither end, such as a spreadsheet's total, is no flow."""
    has_an_end = any(header.endswith(("_object_name", "_object_domain")) for header in record)
    return required(record, f"{side}_object_name", hides_flow=has_an_end)


def _domain(record: Record, side: str) -> str:
    return domain(record.get(f"{side}_object_domain", ""))


def _column(record: Record, side: str) -> str:
    name = record.get(f"{side}_column_name", "")
    return name if _domain(record, side) in _EXTERNAL else spelling(name)


def _type(record: Record, side: str) -> str:
    kind = _domain(record, side)
    if kind in ("table", "column"):  # or a view, which only the details tell
        details = mapping(parsed(record.get(f"{side}_details", "")))
        kind = domain(text(details.get("dataset_type")))
    return asset_type(kind) if holds_data(kind) else ""
