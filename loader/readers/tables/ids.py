"""Lineage that is exported as nodes and edges, where an edge's end is the id of a catalog's row."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model.facts import Break
from dyetrace.model.kinds import Reason

from .fields import Fields

_AN_ID = re.compile(r"(?:(?:asset|column|dataset|entity|node|object|table)_?)?(?:g?u?id|key|urn)")
ADVICE = "Export it with the names in place of the ids"


class Numbered(NamedTuple):
    """A catalog's platforms, assets and columns, each with its `id`."""

    place: str
    rows: Any


class Starts(NamedTuple):
    """The names at which the edges of one sheet start."""

    assets: Any


def numbered(fields: Fields, ignored: list[str]) -> Iterator[Numbered]:
    for header in filter(_AN_ID.fullmatch, ignored):
        ids = Fields(fields.sheet, {"id": header}).text("id")
        rows = {"platform": fields.platform(), "asset": fields.asset(), "id": ids}
        yield Numbered(fields.sheet.place, pa.table(rows | {"column": fields.name("column")}))


def known_by_id(catalog: Numbered, starts: Starts) -> Iterator[Break]:
    """The rows at whose id an edge starts."""
    rows = catalog.rows
    is_start = pc.and_not(pc.is_in(rows["id"], starts.assets), pc.is_in(rows["id"], rows["asset"]))
    detail = f"an edge starts at the id that {catalog.place} gives it. {ADVICE}"
    for row in rows.filter(is_start).to_pylist():
        yield Break(row["platform"], row["asset"], row["column"], Reason.OPAQUE_CODE, detail)
