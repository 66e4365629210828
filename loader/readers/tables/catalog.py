"""The tables that describe assets and columns: their details, their tags and who read them."""

import json
import re
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model.facts import Asset, Column, Read, Tag

from ...context import Context
from ...files import limits
from ...files.sheet import as_text
from .fields import FLAGS, Fields, is_absent
from .in_force import doubts_in, withdrawn
from .layouts import is_exact
from .times import times

_TAG_LIST = pa.list_(pa.struct([("tag", pa.string()), ("value", pa.string())]))
_STATUSES = {
    **dict.fromkeys(("active", "live", "production", "deprecated"), "active"),
    **dict.fromkeys(("deleted", "dropped", "removed"), "deleted"),
}
_A_STATEMENT = (
    r"(?is)^\W*(?:select\s.*\sfrom|insert\s+into|merge\s+into|update\s+\S+\s+set"
    r"|create\s.*(?:table|view))\s"
)
_OF_COLUMNS = re.compile(r"col|kol|field|feld|attr|element|spalte|champ|campo|variable|property")


def read_assets(fields: Fields, context: Context) -> None:
    _refuse_sql(fields)
    assets = _assets(fields)
    status_in = _status if is_exact(fields.sheet.headers) else _vendors_status
    details = {
        "type": pc.utf8_lower(fields.text("type")),
        "status": fields.convert("status", status_in, pa.string()),
        "retention_days": fields.count("retention_days"),
        "url": fields.address("url"),
        **{field: fields.text(field) for field in ("owner", "description", "purpose")},
    }
    context.facts.add_columns(Asset, assets | details)
    _add_tags(fields, "tags", assets | {"doubt": _doubt_of_scope(fields)}, context)


def read_columns(fields: Fields, context: Context) -> None:
    columns = _assets(fields) | {"column": fields.name("column")}
    details = {
        "position": _from_zero(fields.count("position")),
        "unique": fields.flag("unique").fill_null(False),
        **{field: fields.text(field) for field in ("type", "description", "references")},
    }
    _declare(pa.table(columns | details), context)
    _add_tags(fields, "tags", columns | {"doubt": doubts_in(fields.sheet)}, context)


def read_tags(fields: Fields, context: Context) -> None:
    columns = _assets(fields) | {"column": fields.name("column")}
    parts = (columns["asset"], columns["column"], fields.text("tag"), fields.text("tags"))
    keys = pc.utf8_lower(pc.binary_join_element_wise(*parts, "\0"))
    doubts = {"doubt": pc.max_element_wise(_doubts(fields), withdrawn(fields.sheet, keys))}
    _add_tags(fields, "tag", columns | doubts, context)
    _add_tags(fields, "tags", columns | doubts, context)
    untagged = pc.and_(pc.equal(fields.text("tag"), ""), pc.equal(fields.text("tags"), ""))
    if count := untagged.true_count:
        _declare(pa.table(columns).filter(untagged), context)
        first = fields.sheet.where(pc.index(untagged, True).as_py())
        more = f", nor in {count - 1:,} more" if count > 1 else ""
        context.warnings.append(f"{first}: no tag in this row{more}")


def read_flag(fields: Fields, tag: str, context: Context) -> None:
    """A column of yes and no for one tag. Any other text makes a source, and no more."""
    values = fields.convert("flag", _flag_value, pa.string())
    is_yes = pc.equal(values, "")
    doubts = pc.if_else(is_yes, _doubts(fields), "its cell says neither yes nor no")
    flagged = {"column": fields.name("column"), "value": values, "doubt": doubts}
    rows = pa.table(_assets(fields) | flagged).filter(values.is_valid())
    context.facts.add_table(Tag, rows.append_column("tag", pa.repeat(tag, len(rows))))


def read_reads(fields: Fields, context: Context) -> None:
    _refuse_sql(fields)
    reads = {
        "column": fields.name("column"),
        "principal": fields.name("principal", required=True),
        "at": times(fields, "at"),
        "rows": fields.count("rows"),
        "destination": fields.address("destination"),
    }
    context.facts.add_columns(Read, _assets(fields) | reads)


def _refuse_sql(fields: Fields) -> None:
    fields.refuse(
        pc.match_substring_regex(fields.text("asset"), _A_STATEMENT),
        "a table's name is SQL. If this is a query log, give that column the header query_text",
    )


def _assets(fields: Fields) -> dict[str, Any]:
    return {"platform": fields.platform(), "asset": fields.asset()}


def _declare(rows: Any, context: Context) -> None:
    """Make each row's column exist, or its asset where it names no column."""
    named = pc.not_equal(rows["column"], "")
    for row_type, kept in (
        (Column, rows.filter(named)),
        (Asset, rows.select(["platform", "asset"]).filter(pc.invert(named))),
    ):
        context.facts.add_columns(row_type, {name: kept[name] for name in kept.column_names})


def _add_tags(fields: Fields, field: str, holders: dict[str, Any], context: Context) -> None:
    if field not in fields:
        return
    lists = fields.convert(field, _split_tags, _TAG_LIST)
    rows = pc.list_parent_indices(lists)
    tags, own_values = pc.list_flatten(lists).flatten()
    values = pc.if_else(pc.equal(own_values, ""), fields.text("value").take(rows), own_values)
    shared = holders | {"propagate": fields.flag("propagate")}
    context.facts.add_columns(
        Tag, {"tag": tags, "value": values} | {name: shared[name].take(rows) for name in shared}
    )


def _split_tags(cell: str) -> list[tuple[str, str]]:
    """`PII; level=high`, `["PII", "level=high"]` or `{"level": "high"}` as names and values."""
    tags = []
    for item in _items(cell):
        name, *value = re.split(r"=|:\s", item, maxsplit=1)
        if len(name) > limits.MAX_NAME_LENGTH:
            raise ValueError(f"longer than the limit of {limits.MAX_NAME_LENGTH:,} characters")
        if name.strip():
            tags.append((name.strip(), "".join(value).strip()))
    return tags


def _items(cell: str) -> list[str]:
    if cell[:1] + cell[-1:] not in ("[]", "{}"):
        return re.split(r"[;,|\n]", cell)
    try:
        listed = json.loads(cell)
    except (ValueError, RecursionError):  # as Python prints a list, or Postgres an array
        return [item.strip(" '\"") for item in cell[1:-1].split(",")]
    return [text for item in (listed if cell[0] == "[" else [listed]) for text in _json_tags(item)]


def _json_tags(item: object) -> list[str]:
    if not isinstance(item, dict):
        return [as_text(item)]
    if name := item.get("tag") or item.get("name") or item.get("key"):
        item = {name: item.get("value")} if isinstance(name, str) else item
    return [f"{name}={as_text(value)}" for name, value in item.items()]


def _flag_value(cell: str) -> str | None:
    is_set = FLAGS.get(cell.lower(), True if re.match(r"(?i)yes\b", cell) else None)
    if is_set is False or is_absent(cell) or re.match(r"(?i)no[nt]?\b|public$", cell):
        return None
    return "" if is_set else cell


def _doubts(fields: Fields) -> Any:
    return pc.max_element_wise(doubts_in(fields.sheet), _doubt_of_scope(fields))


def _doubt_of_scope(fields: Fields) -> Any:
    """With no field for columns, each tag covers a whole asset. One may have been meant."""
    unread = [] if "column" in fields else fields.unread_names()
    has_a_row_each = unread and len(fields.asset().unique()) == len(fields.sheet)
    if has_a_row_each:
        unread = list(filter(_OF_COLUMNS.search, unread))
    doubt = f"{unread[0]} is not read. If it names the column, head it 'column'" if unread else ""
    return pa.repeat(doubt, len(fields.sheet))


def _status(cell: str) -> str:
    if is_absent(cell):
        return ""
    if cell.lower() not in _STATUSES:
        raise ValueError("not active or deleted")
    return _STATUSES[cell.lower()]


def _vendors_status(cell: str) -> str:
    """Its export may give that of something else, such as the last load."""
    return _STATUSES.get(cell.lower(), "")


def _from_zero(positions: Any) -> Any:
    """Information schemas count from 1."""
    return pc.subtract(positions, 1) if pc.min(positions).as_py() == 1 else positions
