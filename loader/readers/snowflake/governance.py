"""TAG_REFERENCES and POLICY_REFERENCES."""

from collections.abc import Iterator
from functools import partial

from dyetrace.model.facts import Asset, Protection, Ref, Tag

from ...context import Context
from ...files.sheet import Sheet
from ..exported import Record, read_records, required
from .objects import CONTAINERS, PLATFORM, domain, holds_data, object_id, object_ref, spelling

_PRIVACY_CATEGORIES = {"IDENTIFIER": "PII", "QUASI_IDENTIFIER": "PII", "SENSITIVE": "Sensitive"}


def read_tags(sheet: Sheet, context: Context) -> None:
    convert = partial(_tags, has_propagate="propagate" in sheet.headers)
    read_records(sheet, context, "Snowflake TAG_REFERENCES", convert)


def read_policies(sheet: Sheet, context: Context) -> None:
    read_records(sheet, context, "Snowflake POLICY_REFERENCES", _protections)


def with_meaning(tag: Tag) -> Iterator[Tag]:
    """The tag, and the governed tag that it amounts to if Snowflake's classifier set it."""
    yield tag
    meaning = _PRIVACY_CATEGORIES.get(tag.value.upper())
    if meaning and tag.tag.upper() == "PRIVACY_CATEGORY":
        yield tag._replace(tag=meaning, value="", qualified="")


def _tags(record: Record, has_propagate: bool) -> Iterator[Asset | Tag]:
    name, tag = required(record, "object_name"), required(record, "tag_name")
    kind = domain(record.get("domain", "table"))
    is_deleted = "object_deleted" in record
    if not (holds_data(kind) or kind == "column" or (kind in CONTAINERS and not is_deleted)):
        return
    parents = [record.get("object_database", ""), record.get("object_schema", "")]
    depth = {"database": 0, "schema": 1}.get(kind, 2)
    propagates = record.get("propagate", "NONE").upper() not in ("NONE", "FALSE")
    ref = object_ref(spelling(*parents[:depth], name), kind)
    if kind == "stage" and not is_deleted:
        yield Asset(*ref, kind)
    yield from with_meaning(
        Tag(
            *ref,
            spelling(record.get("column_name", "")),
            tag,
            record.get("tag_value", ""),
            propagate=propagates if has_propagate else None,
            qualified=spelling(record.get("tag_database", ""), record.get("tag_schema", ""), tag),
            in_warehouse=True,
            container=kind in CONTAINERS,
            former=is_deleted,
            object_id=None if kind in CONTAINERS else object_id(record.get("object_id", "")),
            column_id=object_id(record.get("column_id", "")),
        )
    )


def _protections(record: Record) -> Iterator[Protection]:
    name, entity = required(record, "policy_name"), required(record, "ref_entity_name")
    entity_kind = domain(record.get("ref_entity_domain", "table"))
    if entity_kind == "tag":
        ref, tag = Ref(PLATFORM, ""), entity
    elif holds_data(entity_kind):
        parents = record.get("ref_database_name", ""), record.get("ref_schema_name", "")
        ref, tag = object_ref(spelling(*parents, entity)), record.get("tag_name", "")
    else:
        return
    kind = domain(record.get("policy_kind", "")).removesuffix(" policy")
    yield Protection(
        *ref,
        spelling(record.get("ref_column_name", "")),
        spelling(record.get("policy_db", ""), record.get("policy_schema", ""), name),
        kind,
        tag,
        masks=kind == "masking" and record.get("policy_status", "").upper() == "ACTIVE",
    )
