"""The other tables that an edges table tells of in its notes, and in fields that are not read."""

import re
from collections.abc import Iterator
from functools import reduce
from operator import and_
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model.facts import STAR, Break, Change, ChangeType, Edge, Facts
from dyetrace.model.kinds import Reason

from ...files.sheet import Sheet
from . import prose
from .fields import Fields, is_no_name, text_under
from .layouts import EDGES, is_of_one_end, notes

ENDS = ("platform", "asset", "column")
_NAMES_A_TABLE = re.compile(
    r"(?:^|_)(?<!is_)(?:table|asset|dashboard|report|workbook|topic|queue)(?:_name)?_?\d*$"
    r"|(?:archive|backup|export|extract|landing|output|sink)_(?:bucket|file|location|path|ur[il])$"
    r"|(?:salesforce|sfdc|hubspot|crm)_object$"
)
LEADS_ON = re.compile(
    r"(?:(?:(?<!assign)ed|en|nt|also)_(?:in)?to|targets?|destinations?|consumers?|used_(?:by|in))_?\d*$"
    r"|^downstream"
)
_DOTTED = r"^\w+(?:\.\w+)+(?:$|[;,])"
_MAPS_COLUMNS = re.compile(r"(?:col|column|field)s?_?(?:map|lineage)")
IS_READ = re.compile(r"look_?up|lkp|ref|join|dim|source|src|from|input|upstream|parent")
_DIRECTION = re.compile(r"(?:lineage_|edge_|flow_)?(?:direction|relationship(?:_type)?)")
DESCRIBES = re.compile(r"note|comment|remark|desc|definition|type")
_CHOOSES_ROWS = re.compile(r"join|from|where|filter|condition|table")
_WITH_AN_ALIAS = r"(?i)^(\S+\.\S+)\s+(?:as\s+)?\w+$"
_HOW_LOADED = re.compile(
    r"(?:load\w*|write|refresh|update|sync|insert|save|scd|materiali[sz]ation)"
    r"(?:_(?:type|mode|method|strategy|pattern|disposition))?|mode|strategy"
)
_KEEPS_ROWS = r"(?i)append|increment|insert|merge|upsert|delta|cdc|scd|type ?[1-6]|^[1-6]$|histor"
_EMPTIES = r"(?i)trunc|overwrite|replace|full"
_BACKWARD = r"(?i)^(?:up|back|rev|in$|inbound|incoming|depend)|from$"


def read_other_fields(sheet: Sheet, rows: Any, facts: Facts) -> None:
    """`rows` are the sheet's edges, in its order."""
    ignored = EDGES.ignored(sheet.headers)
    for name in (one for one in ignored if _names_tables(sheet, one)):
        tables = Fields(sheet, {"asset": name}).address("asset")
        tables = pc.replace_substring_regex(tables, _WITH_AN_ALIAS, r"\1")
        facts.add(*_other_tables(tables, f"{sheet.place}: {name}"))
        if not IS_READ.search(name):
            facts.add_table(Edge, _into_others(rows, tables))
    for name in sorted({*ignored, *notes(sheet.headers)}):
        cells = text_under(sheet, name)
        facts.add_table(Edge, _into_others(rows, prose.written_to(cells, rows)))
        facts.add(*_other_tables(prose.queried(cells, rows), f"{sheet.place}: {name}"))
    for cells in sheet.table.columns:
        facts.add_table(Edge, whole_rows(rows.filter(prose.tells_of_the_rest(cells))))
    for name in filter(_MAPS_COLUMNS.search, ignored):
        is_listed = pc.match_substring_regex(text_under(sheet, name), r"^[\[{].*\w|[-=]>")
        detail = f"{sheet.place}: {name} maps its columns, and is not read"
        for source in rows["source_asset"].filter(is_listed).unique().to_pylist():
            facts.add(Break("", source, "", Reason.OPAQUE_CODE, detail))
    for name in filter(_DIRECTION.fullmatch, ignored):
        directions = text_under(sheet, name)
        facts.add_table(Edge, _turned(rows.filter(pc.match_substring_regex(directions, _BACKWARD))))
    for name in filter(_HOW_LOADED.fullmatch, ignored):
        facts.add(*_appended(rows, text_under(sheet, name)))
    if sided := list(filter(is_of_one_end, ignored)):
        facts.add(*_loops(rows, f"{sheet.place}: {sided[0]} is not read"))


def leftovers(sheet: Sheet, rows: Any) -> list[Sheet]:
    """The edges, each with its text `naming` tables, and the part of that `using` columns."""
    matched = EDGES.match(sheet.headers)
    said = [matched.get("expression"), matched.get("transformation"), *EDGES.ignored(sheet.headers)]
    naming = [header for header in said if header and not DESCRIBES.search(header)]
    if not naming:
        return []
    using = [header for header in naming if not _CHOOSES_ROWS.search(header)]
    texts = {"naming": _joined(sheet, naming), "using": _joined(sheet, using)}
    ends = ("source_column", "target_platform", "target_asset", "target_column", "job")
    return [sheet.with_columns({end: rows[end] for end in ends} | texts)]


def _joined(sheet: Sheet, headers: list[str]) -> Any:
    cells = (text_under(sheet, header) for header in headers)
    return pc.binary_join_element_wise(pa.repeat("", len(sheet)), *cells, " ")


def whole_rows(rows: Any) -> Any:
    """For each edge, one without columns between the same two tables."""
    edges = rows.select(
        ["source_platform", "source_asset", "target_platform", "target_asset", "job"]
    )
    return edges.append_column("incomplete", pa.repeat(True, len(edges)))


def _names_tables(sheet: Sheet, header: str) -> bool:
    if _NAMES_A_TABLE.search(header):
        return True
    is_dotted = pc.any(pc.match_substring_regex(sheet.table[header], _DOTTED)).as_py()
    return bool(is_dotted and LEADS_ON.search(header))


def possible_names(cells: Any) -> Any:
    """The distinct cells that can be names."""
    return pa.array([one for one in cells.unique().to_pylist() if not is_no_name(one)], "string")


def _other_tables(tables: Any, field: str) -> Iterator[Break]:
    """A row has one source and one target, so a third table's part is not known."""
    for asset in possible_names(tables).to_pylist():
        yield Break("", asset, "", Reason.OPAQUE_CODE, f"{field} names it, and is not read")


def _into_others(rows: Any, tables: Any) -> Any:
    """A third table, such as a staging one, may get the row's source too."""
    is_third = pc.and_(
        pc.not_equal(tables, rows["target_asset"]), pc.is_in(tables, possible_names(tables))
    )
    columns = pc.if_else(pc.equal(rows["source_column"], STAR), "", rows["source_column"])
    edges = rows.select(["source_platform", "source_asset", "job"])
    edges = edges.append_column("source_column", columns).append_column("target_asset", tables)
    return edges.filter(is_third)


def _appended(rows: Any, modes: Any) -> Iterator[Change]:
    """The targets that keep the rows of earlier runs, whatever a later sheet says of new rows."""
    keeps, empties = (pc.match_substring_regex(modes, words) for words in (_KEEPS_ROWS, _EMPTIES))
    targets = rows.filter(pc.and_not(keeps, empties)).group_by(["target_platform", "target_asset"])
    tables = targets.aggregate([]).rename_columns(["platform", "asset"])
    return (Change(**ref, happening=ChangeType.APPENDED, at=None) for ref in tables.to_pylist())


def _turned(rows: Any) -> Any:
    """Catalogs differ on which end of an upstream row comes first, so it is taken both ways."""
    ends = [f"{side}_{end}" for side in ("source", "target") for end in ENDS]
    return rows.select(ends).rename_columns(ends[3:] + ends[:3])


def _loops(edges: Any, cause: str) -> Iterator[Break]:
    """A row from a column to itself means two tables, which only a field that is not read parts."""
    same = (pc.field(f"source_{end}") == pc.field(f"target_{end}") for end in ENDS)
    loops = edges.filter(reduce(and_, same)).select([f"source_{end}" for end in ENDS])
    for row in loops.to_pylist():
        platform, asset, column = row.values()
        detail = f"{cause}, so a row leads from a table to itself"
        yield Break(platform, asset, "" if column == STAR else column, Reason.OPAQUE_CODE, detail)
