"""The edges table."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model.facts import STAR, Edge

from ...context import Context
from .fields import Fields
from .hops import read_hops
from .other_fields import read_other_fields


def read_edges(fields: Fields, context: Context) -> None:
    edges = {
        "source_platform": fields.platform("source_"),
        "source_asset": fields.asset("source_"),
        "target_platform": fields.platform("target_"),
        "target_asset": fields.asset("target_"),
        "job": fields.text("job"),
        "excluded": fields.text("excluded"),
        **_columns(fields),
    }
    rows = pa.table(edges | read_hops(fields, edges["source_column"], context.dialect))
    context.facts.add_table(Edge, rows)
    read_other_fields(fields.sheet, rows, context.facts)


def _columns(fields: Fields) -> dict[str, Any]:
    sources, targets = fields.name("source_column"), fields.name("target_column")
    from_all, into_all = pc.equal(sources, STAR), pc.equal(targets, STAR)
    # A column filled from nobody knows which: all that can be said is that the assets are joined.
    vague = pc.or_(
        pc.and_(pc.equal(sources, ""), pc.not_equal(targets, "")), pc.and_not(from_all, into_all)
    )
    return {
        "source_column": pc.if_else(vague, "", sources),
        "target_column": pc.if_else(pc.or_(vague, pc.and_not(into_all, from_all)), "", targets),
        "incomplete": pc.or_(vague, fields.flag("incomplete").fill_null(False)),
    }
