"""Which table a set of headers stands for, or nearly does."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

_SYNONYMS = {
    "asset": "asset_name full_name table_full_name full_table_name qualified_name fqn "
    "table table_name object object_name relation dataset dataset_name entity_fqn",
    "column": "column_name col col_name field field_name attribute attribute_name data_element "
    "physical_column physical_column_name child_entity_fqn",
    "database": "database_name db catalog catalog_name table_catalog table_catalog_name",
    "schema": "schema_name table_schema table_schema_name",
    "platform": "system platform_name data_platform",
    "kind": "edge_kind edge_type hop transformation_type transform_type lineage_type",
    "expression": "expr sql logic formula transformation_logic transformation_rule business_rule "
    "transformation_sql transformation_code mapping_logic mapping_rule etl_logic etl_code "
    "derivation rule",
    "transformation": "transform",
    "job": "job_name process pipeline task",
    "tag": "tag_name tag_key label classification",
    "tags": "tag_names labels classifications",
    "value": "tag_value",
    "propagate": "propagates propagation",
    "type": "data_type column_type asset_type table_type object_type",
    "owner": "owners owned_by team steward",
    "status": "state review_status approval_status tag_status approval decision verdict",
    "applied": "action operation tag_applied is_applied tagged is_active active enabled is_current "
    "approved is_approved confirmed is_confirmed accepted implemented in_warehouse "
    "tagged_in_warehouse deployed is_deployed synced is_synced valid in_force verified "
    "done",
    "is_deleted": "deleted is_removed is_archived archived fivetran_deleted inactive disabled "
    "retired obsolete rejected struck_out_or_hidden",
    "since": "valid_from effective_from effective_date start_date",
    "until": "valid_to valid_until effective_to end_date expires expires_at deleted_at removed_at "
    "removed_on deleted_on expires_on revoked_at revoked_on effective_end expiry expiration",
    "environment": "env",
    "description": "desc comment comments",
    "url": "link",
    "retention_days": "retention",
    "position": "ordinal_position",
    "principal": "user user_name username actor",
    "at": "time timestamp date datetime read_at accessed_at event_time",
    "rows": "row_count rows_read",
    "destination": "exported_to",
}
_SIDES = {
    "source": ("source", "src", "from", "upstream", "input", "parent"),
    "target": (
        "target",
        "tgt",
        "to",
        "downstream",
        "output",
        "child",
        "dest",
        "dst",
        "destination",
        "sink",
    ),
}
_FLAG = re.compile(
    r"(?:is_|has_|contains_)?(?:(pii|phi|pci|gdpr|hipaa)|(confidential|restricted|sensitive))"
    r"(?:_flag|_y_?n)?"
)
_NOTES = re.compile(r"(?:^|_)(?:note|comment|remark)s?$")
_NAME = ("database", "schema", "platform")

# Answers look like inputs.
_ANSWERS = (
    {"hops", "verdict"},
    {"hops", "exposure"},
    {"exposure", "locator"},
    {"exposure", "asset", "source_asset"},
    {"asset", "reason", "detail"},
    {"asset", "rule", "detail"},
    {"asset", "decision", "expired"},
    {"asset", "people_by", "sql"},
    {"asset", "finding", "sampled"},
    {"change", "why", "source_asset"},
    {"feed", "loaded_at", "paths"},
    {"principal", "via", "reads_source"},
)
_TAGS_WRITTEN_OR_UNDONE = {"asset", "column", "tag", "inherited_from"}


def _spellings(field: str) -> list[str]:
    """The headers that stand for a field, best first."""
    side, _, rest = field.partition("_")
    if side in _SIDES:
        found = [f"{word}_{name}" for word in _SIDES[side] for name in _spellings(rest)]
        found += _SIDES[side] if rest == "asset" else ()
    else:
        found = [field, *_SYNONYMS.get(field, "").split()]
    return found + [name.replace("_", "") for name in found]


@dataclass(frozen=True)
class Layout:
    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    columns: tuple[str, ...] = ()
    """Fields that a table about whole assets leaves out, all together."""

    @cached_property
    def _headers(self) -> Mapping[str, list[str]]:
        return {f: _spellings(f) for f in (*self.required, *self.columns, *self.optional)}

    def match(self, headers: frozenset[str]) -> dict[str, str]:
        """The header of each field that has one."""
        found = {
            f: [name for name in names if name in headers] for f, names in self._headers.items()
        }
        return {field: names[0] for field, names in found.items() if names}

    def ignored(self, headers: frozenset[str]) -> list[str]:
        judged = conditions(headers) if self in (TAGS, COLUMNS) else ()
        return sorted(headers - {*self.match(headers).values(), *self.flags(headers), *judged})

    def flags(self, headers: frozenset[str]) -> dict[str, str]:
        """The headers that are tags, as a data dictionary's `PII` column is, each with its tag."""
        found = map(_FLAG.fullmatch, sorted(headers) if "tags" in self.optional else ())
        return {one[0]: (one[1] or "").upper() or one[2].title() for one in found if one}

    def missing(self, headers: frozenset[str]) -> list[str]:
        found = self.match(headers)
        about_columns = any(
            field in found or self.misspelling(field, headers) for field in self.columns
        )
        needed = (*self.required, *(self.columns if about_columns else ()))
        return [field for field in needed if field not in found]

    def misspelling(self, field: str, headers: frozenset[str]) -> str | None:
        """An unknown header that was probably meant for the field."""
        unknown = [name for name in self.ignored(headers) if name not in _KNOWN]
        close = get_close_matches(field, unknown, n=1, cutoff=0.8)
        close += [name for name in unknown if sorted(name) == sorted(field)]
        return close[0] if close else None


EDGES = Layout(
    "edges",
    required=("source_asset", "target_asset"),
    columns=("source_column", "target_column"),
    optional=(
        *(f"{side}_{field}" for side in _SIDES for field in _NAME),
        *("platform", "kind", "expression", "transformation", "job"),
        *("functions", "incomplete", "excluded"),
    ),
)
_IN_FORCE = ("status", "applied", "is_deleted", "since", "until", "environment")
READS = Layout("reads", ("principal", "asset", "at"), (*_NAME, "column", "rows", "destination"))
TAGS = Layout(
    "tags",
    ("asset", "tag"),
    (*_NAME, "tags", "value", "propagate", *_IN_FORCE),
    columns=("column",),
)
COLUMNS = Layout(
    "columns",
    ("asset", "column"),
    (*_NAME, "type", "description", "tags", "value", "position", "unique", "references"),
)
ASSETS = Layout(
    "assets",
    ("asset",),
    (*_NAME, "type", "owner", "status", "description", "url", "purpose", "retention_days", "tags"),
)
_LAYOUTS = (EDGES, READS, TAGS, COLUMNS, ASSETS)
_KNOWN = {
    name
    for layout in _LAYOUTS
    for field in (*layout.required, *layout.columns, *layout.optional)
    for name in _spellings(field)
}
_AFFIXES = re.compile(
    r"^(?:(?:is|row|rec|record|tag|tagging|label|classification|pii|workflow|validation|review"
    r"|approval|curation|suggestion)_)+|_(?:fla?g|ind|indicator|y_?n|code|cd|date|dt|ts)$"
)
_CONDITIONS = {_AFFIXES.sub("", name): field for field in _IN_FORCE for name in _spellings(field)}
_A_PERIOD = r"(?:^(?!to$|from$)|(?:^|_)(?:valid(?:ity)?|effective|eff|active)_)"
_A_TIME = r"(?:_(?:at|on|time|date|timestamp|ts))?$"
_PHRASES = {
    "is_deleted": r"(?:^|_)(?:gap|missing|untagged|not_(?:tagged|applied))(?:$|_(?:in|from)_)"
    rf"|(?:^|_)(?<!not_)(?:deleted|removed|revoked|inactive|retired){_A_TIME}",
    "applied": r"(?:^|_)(?:tagged|applied|present|deployed|implemented|live)_(?:in|yet)(?:_|$)"
    r"|(?:^|_)(?:in|on|to)_(?:prod\w*|warehouse|snowflake|databricks|bigquery|unity\w*)$"
    r"|^(?:is_)?(?:in_effect|in_use|detected|matched|enforced)$"
    r"|(?:fivetran|_is)_(?:active|current)$",
    "since": rf"{_A_PERIOD}(?:from|since|start|begin){_A_TIME}",
    "until": rf"{_A_PERIOD}(?:to|until|thr(?:u|ough)|end|expir\w+){_A_TIME}",
    "current": r"^(?:current|actual|existing)_(?:tags?|labels?|classification)$",
}


def conditions(headers: frozenset[str]) -> dict[str, str]:
    """All the headers that say whether a row's tag is in force, each with its field."""
    fields = ((header, condition(header)) for header in sorted(headers))
    return {header: field for header, field in fields if field}


def condition(header: str) -> str | None:
    phrased = (field for field, phrase in _PHRASES.items() if re.search(phrase, header))
    return _CONDITIONS.get(_AFFIXES.sub("", header)) or next(phrased, None)


def notes(headers: frozenset[str]) -> list[str]:
    return sorted(filter(_NOTES.search, headers))


def layout_of(headers: frozenset[str]) -> Layout | None:
    layout = _closest(headers)
    return layout if layout and not layout.missing(headers) else None


def is_unknown(header: str) -> bool:
    return header not in _KNOWN and not _FLAG.fullmatch(header)


def is_of_one_end(header: str) -> bool:
    """It says where an edge starts or ends, as `source_layer` does."""
    side, _, rest = header.partition("_")
    return side in (*_SIDES["source"], *_SIDES["target"]) and "type" not in rest


def is_exact(headers: frozenset[str]) -> bool:
    """The table uses dyetrace's own words, so it cannot be some warehouse's export."""
    layout = layout_of(headers)
    return layout is not None and headers.issuperset(layout.required)


def is_answer(headers: frozenset[str]) -> bool:
    return headers == _TAGS_WRITTEN_OR_UNDONE or any(signs <= headers for signs in _ANSWERS)


def near_miss(headers: frozenset[str]) -> str | None:
    """What a table lacks, if it was plainly meant to be one of ours."""
    layout = _closest(headers)
    if not layout or not (missing := layout.missing(headers)):
        return None
    problem = f"this {layout.name} table has no {' or '.join(map(repr, missing))} header"
    if typo := layout.misspelling(missing[0], headers):
        problem += f". Is '{typo}' meant to be '{missing[0]}'?"
    return problem


def only_describes(headers: frozenset[str]) -> bool:
    """It lists columns, and has no tags, so leaving it out costs precision and hides no copy."""
    has_tags = "tags" in COLUMNS.match(headers) or any(map(_FLAG.fullmatch, headers))
    return _closest(headers) is COLUMNS and not has_tags


def _closest(headers: frozenset[str]) -> Layout | None:
    if is_answer(headers):
        return None
    return next((layout for layout in _LAYOUTS if _is_meant(layout, headers)), None)


def _is_meant(layout: Layout, headers: frozenset[str]) -> bool:
    found = layout.match(headers).keys()
    if not found:
        return False
    core = {
        field
        for field in (*layout.required, *layout.columns)
        if field in found or layout.misspelling(field, headers)
    }
    if layout is ASSETS:  # a lone `table` or `object` could head anything
        return (
            "asset" in headers
            or (bool(core) and len(found) > 1)
            or {"platform", "owner"} <= headers
        )
    if core.issuperset(layout.required):
        return True
    if layout is EDGES:
        sides = {field.partition("_")[0] for field in core}
        if len(sides) < 2 and core <= found and "asset" in ASSETS.match(headers):
            return False  # a data dictionary, whose flows `origins` reads
        return len(core) > 1 or "source_asset" in headers or "target_asset" in headers
    if layout is READS:
        return len(core) > 1 and ("principal" in headers or {"asset", "at"} <= headers)
    if layout is TAGS:
        return {"column", "tag"} <= core
    return "column" in core and len(found) > 1 and "asset" not in found
