"""Snowflake's objects as assets."""

import re
from datetime import datetime

from dyetrace.model.facts import EVERY_TABLE, STAR, Edge, Ref
from dyetrace.model.kinds import Kind

from ...stored import stored_spelling, whole_database

PLATFORM = "snowflake"

_QUOTED = re.compile(r'"(?:[^"]|"")+"')
_ML_DOMAINS = {"module": "ml model", "model": "ml model"}

CONTAINERS = frozenset({"database", "schema"})
CODE = frozenset({"function", "external function", "procedure"})


def spelling(*stored: str) -> str:
    """Names as Snowflake stores them, joined and quoted as SQL needs them."""
    return ".".join(
        part if _QUOTED.fullmatch(part) else stored_spelling(part, PLATFORM)
        for part in stored
        if part
    )


def domain(stated: str) -> str:
    """`MATERIALIZED_VIEW` and `Materialized view` are one."""
    return stated.lower().replace("_", " ")


def holds_data(kind: str) -> bool:
    return kind.endswith(("table", "view", "search service")) or kind in (
        "stage",
        "stream",
        "dataset",
        *_ML_DOMAINS,
    )


def asset_type(kind: str) -> str:
    """Empty for `table`, which most of Snowflake's exports also call a view."""
    return "" if kind in ("table", "column") else _ML_DOMAINS.get(kind, kind)


def object_id(stated: str) -> int | None:
    return int(stated) if stated.isdecimal() and len(stated) < 19 else None


def object_ref(name: str, kind: str = "") -> Ref:
    return Ref(PLATFORM, whole_database(name) if kind == "database" else name)


def every_table_in(container: str) -> Ref:
    return Ref(PLATFORM, f"{container}.{EVERY_TABLE}")


def every_table_copied(original: str, copy: str, at: datetime) -> Edge:
    """From one schema or database to another."""
    return Edge(*every_table_in(original), STAR, *every_table_in(copy), STAR, Kind.COPY, at=at)
