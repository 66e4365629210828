"""The facets that describe one dataset: its type, owner, columns, tags and other names."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import Alias, Asset, Break, Column, Ref, Row, Tag
from dyetrace.model.kinds import Reason

from ...files.lenient import Json, mapping, mappings, text
from ...files.sheet import as_text
from ...twins import listed_twins
from .events import Dataset
from .naming import is_file, symlink_ref

_SUGGESTED = re.compile(r"(?i)suggest|propos|recommend")
_A_LOAD_TIME = re.compile(
    r"_*(?:(?:dw|etl|row)_?)?(?:load|ingest|process|etl|batch|run)(?:ed|ing|ion)?"
    r"_?(?:at|ts|time|timestamp|dttm)"
)
_TYPES = {"MODEL": "ml model", "STREAM": "topic", "JOB_OUTPUT": ""}
_PLATFORM_TYPES = {
    **dict.fromkeys(("kafka", "kinesis", "pubsub", "pulsar"), "topic"),
    "inmemory": "temporary",
    "job": "job",
}


class DatasetField(NamedTuple):
    name: str
    """Dotted, if it is nested."""
    facts: Json
    position: int | None

    @property
    def is_text(self) -> bool:
        return bool(re.search("(?i)string|char|text", text(self.facts.get("type"))))


def describe(dataset: Dataset, at: datetime, doubt: str = "") -> Iterator[Row]:
    """`doubt` says why its tags may not be there."""
    ref, others = dataset.ref, other_names(dataset)
    owners = (
        text(owner.get("name")) for owner in mappings(dataset.facet("ownership").get("owners"))
    )
    yield Asset(
        *ref,
        type=_type(dataset, others),
        owner=next(filter(None, owners), "").removeprefix("team:"),
        description=text(dataset.facet("documentation").get("description")),
        at=at,
    )
    if ref.platform == "pubsub" and ref.asset.startswith("subscription:"):
        detail = "OpenLineage does not say which topic a subscription reads"
        yield Break(*ref, "", Reason.NO_COLUMN_LINEAGE, detail, at)
    for other in others:
        shown, hidden = (other, ref) if is_file(ref) and not is_file(other) else (ref, other)
        yield Alias(*shown, *hidden, at=at)
    listed = fields(dataset)
    yield from listed_twins(ref, (f.facts["name"] for f in listed if f.position is not None), at)
    yield from listed_twins(ref, mapping(dataset.facet("columnLineage").get("fields")), at)
    for name, field, position in listed:
        description = text(field.get("description"))
        yield Column(*ref, name, text(field.get("type")), description, position, at=at)
        # Marquez lists a column's tags in the schema.
        for tag in field["tags"] if isinstance(field.get("tags"), list) else []:
            if text(tag):
                yield Tag(*ref, name, text(tag), at=at, doubt=doubt)
    for tag in mappings(dataset.facet("tags").get("tags")):
        if key := text(tag.get("key")):
            value = text(as_text(tag.get("value")))
            is_suggested = _SUGGESTED.search(text(tag.get("source")))
            why = "the tag's source says that it is only suggested" if is_suggested else doubt
            yield Tag(*ref, text(tag.get("field")), key, value, at=at, doubt=why)


def other_names(dataset: Dataset) -> list[Ref]:
    refs = map(symlink_ref, mappings(dataset.facet("symlinks").get("identifiers")))
    return [ref for ref in refs if ref and ref != dataset.ref]


def fields(dataset: Dataset) -> list[DatasetField]:
    """The schema's top-level columns, in order, and then the nested ones."""
    found = [
        DatasetField(name, field, position)
        for position, (name, field) in enumerate(_named(dataset.facet("schema")))
    ]
    for parent in found:  # grows as it goes, so that depth needs no recursion
        nested = _named(parent.facts)
        found += [DatasetField(f"{parent.name}.{name}", field, None) for name, field in nested]
    return found


def _named(parent: Json) -> list[tuple[str, Json]]:
    listed = mappings(parent.get("fields"))
    return [(name, field) for field in listed if (name := text(field.get("name")))]


def _type(dataset: Dataset, others: list[Ref]) -> str:
    facet = dataset.facet("datasetType")
    stated, detail = text(facet.get("datasetType")).upper(), text(facet.get("subType")).upper()
    if detail == "TEMPORARY":
        return "temporary"
    if (stated, detail) == ("VIEW", "MATERIALIZED"):
        return "materialized view"
    if (stated, detail) == ("TABLE", "EXTERNAL"):
        return "external table"
    if stated:
        return _TYPES.get(stated, stated.lower())
    if dataset.ref.platform in _PLATFORM_TYPES:
        return _PLATFORM_TYPES[dataset.ref.platform]
    if is_file(dataset.ref):
        return "file" if all(map(is_file, others)) else "table"
    return ""


def load_times(dataset: Dataset) -> list[str]:
    """The keys of timestamps such as `_loaded_at`. Spark gives `now()` no lineage."""
    times = (one for one in fields(dataset) if "timestamp" in text(one.facts.get("type")).lower())
    return list(filter(_A_LOAD_TIME.fullmatch, (names.key(one.name) for one in times)))
