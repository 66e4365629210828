"""The edges table."""

from collections.abc import Iterator
from functools import reduce
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model.facts import STAR, Break, Edge
from dyetrace.model.kinds import FROM_WHOLE_ROWS, Reason

from ...context import Context
from .fields import Fields
from .hops import read_hops
from .ids import Starts
from .other_columns import mentions, read_other_targets
from .other_fields import leftovers, read_other_fields, whole_rows
from .prose import takes_back_exclusion
from .queries import read_queries

_PACKS = (
    r"(?i)(?:json\w*|object_construct\w*|struct|row|hstore|array_agg)\s*\(\s*"
    r"(?P<what>(?:\w+\.)*\*|\w+)\s*[,)]"
)
_LEFT_OUT = r"(?i)^(?:not (?:\w+ )?(?:mapped|migrated|loaded)|unmapped|out of scope|dropped)\.?$"
_GOES_SOMEWHERE = (
    r"(?i)\b(?:to|in|into) (?:the |table )*[a-z_]\w+\.[a-z_]"
    r"|(?:^|[.;] |(?:also|but|is) )(?:sent|exported|pushed|synced|copied) to \w"
)
_FROM_NOTHING = (
    r"(?i)^(?:(?:(?:current_|sys|get(?:utc)?)(?:date|timestamp|datetime)|now|\w*uuid|newid)(?:\(\))?"
    r"|nextval\('[\w.]+'\)|[\w.]+\.nextval|surrogate key|sequence|auto[ _-]?increment|constant"
    r"|(?:(?:system|auto)[ -]?)?generated(?: by(?: the)? (?:etl|system|database))?"
    r"|(?:hard[ -]?coded:? )?'[^']*')$"
)


def read_edges(fields: Fields, context: Context) -> None:
    fields = fields.without(pc.or_(_left_out(fields), _generated(fields)))
    edges = {
        "source_platform": fields.platform("source_"),
        "source_asset": fields.asset("source_"),
        "target_platform": fields.platform("target_"),
        "target_asset": fields.asset("target_"),
        "job": fields.text("job"),
        "excluded": pc.if_else(takes_back_exclusion(fields.notes()), "", fields.text("excluded")),
        **_columns(fields),
    }
    rows = pa.table(edges | read_hops(fields, edges["source_column"], context.dialect))
    context.facts.add_table(Edge, rows)
    context.facts.add_table(Edge, _packed_rows(rows))
    context.facts.add(*_packing_columns(fields, rows))
    read_queries(fields, rows, context)
    read_other_fields(fields.sheet, rows, context.facts)
    read_other_targets(fields.sheet, rows, context.facts)
    context.leftovers += [*leftovers(fields.sheet, rows), Starts(rows["source_asset"].unique())]
    context.leftovers += mentions(fields.sheet, rows)


def _left_out(fields: Fields) -> Any:
    """The rows that have no target, and say so. Any other may stand under a merged cell."""
    if not (is_bare := _lacks(fields, "target")).true_count:
        return is_bare
    return pc.and_not(pc.and_(is_bare, _says(fields, _LEFT_OUT)), _says(fields, _GOES_SOMEWHERE))


def _generated(fields: Fields) -> Any:
    """The rows that have no source, and fill their target with the time, a key or a constant."""
    is_bare = _lacks(fields, "source")
    if not is_bare.true_count:
        return is_bare
    rules = (fields.sql(field) for field in ("expression", "transformation", "kind"))
    says = (pc.match_substring_regex(cells, _FROM_NOTHING) for cells in (*rules, fields.notes()))
    return pc.and_(is_bare, reduce(pc.or_, says))


def _lacks(fields: Fields, end: str) -> Any:
    asset, column = fields.text(f"{end}_asset"), fields.text(f"{end}_column")
    return pc.and_(pc.equal(asset, ""), pc.equal(column, ""))


def _says(fields: Fields, words: str) -> Any:
    """For each row, whether any of its cells does."""
    columns = (cells.combine_chunks() for cells in fields.sheet.table.columns)
    return reduce(pc.or_, (pc.match_substring_regex(cells, words) for cells in columns))


def _packed_rows(rows: Any) -> Any:
    """`to_json(c)` takes every column of its table, whichever one its row names."""
    packed = pc.struct_field(pc.extract_regex(rows["expression"], _PACKS), "what")
    rows, packed = rows.filter(packed.is_valid()), pc.utf8_lower(packed.drop_null())
    table = pc.utf8_lower(pc.replace_substring_regex(rows["source_asset"], r".*\.", ""))
    is_row = pc.or_(pc.match_substring_regex(packed, r"\*$|^[a-z]$|^src$"), pc.equal(packed, table))
    is_row = pc.and_(is_row, pc.not_equal(packed, pc.utf8_lower(rows["source_column"])))
    return whole_rows(rows.filter(is_row))


def _packing_columns(fields: Fields, rows: Any) -> Iterator[Break]:
    """Those that a row fills from `*`, since its edge has no columns."""
    if not (from_all := pc.equal(fields.text("source_column"), STAR)).true_count:
        return
    targets = fields.name("target_column")
    packs = pc.and_not(from_all, pc.is_in(targets, pa.array(["", STAR])))
    places = rows.select(["target_platform", "target_asset"]).filter(packs).to_pylist()
    for place, column in zip(places, targets.filter(packs).to_pylist(), strict=True):
        platform, asset = place.values()
        yield Break(platform, asset, "", Reason.NO_COLUMN_LINEAGE, column + FROM_WHOLE_ROWS)


def _columns(fields: Fields) -> dict[str, Any]:
    sources, targets = _own_names(fields, "source_"), _own_names(fields, "target_")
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


def _own_names(fields: Fields, side: str) -> Any:
    """Some catalogs give a column's whole path, after a table's name that has its schema."""
    columns = fields.name(f"{side}column")
    if not pc.match_substring(columns, ".").true_count:
        return columns
    path = pc.extract_regex(columns, r"^(?P<table>.+\..+)\.(?P<column>[^.]+)$")
    table, column = (pc.struct_field(path, part) for part in ("table", "column"))
    is_path = pc.equal(table, fields.text(f"{side}asset")).fill_null(False)
    return pc.if_else(is_path, column, columns)
