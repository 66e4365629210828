"""The other columns that an edges table tells of. `rows` are its edges, in its order."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pyarrow.compute as pc

from dyetrace.model import names
from dyetrace.model.facts import STAR, Edge, Facts
from dyetrace.model.kinds import Kind

from ...files.sheet import Sheet
from . import prose
from .fields import Fields, text_under
from .layouts import EDGES, notes
from .other_fields import DESCRIBES, ENDS, IS_READ, possible_names

_ANOTHER_TARGET = re.compile(
    r"(?:(?:second|other|also|additional)_)?(?:target|tgt|dest\w*|to)_(?:col|column|field)_?\d*"
    r"|(?:archive|audit|backup|history|raw|shadow)_(?:col|column|field)"
)
_TELLS_HOW = re.compile(r"(?:^|_)desc(?:ription)?$")
_MORE_COLUMNS = re.compile(
    r"^(?:additional|also|extra|other|second\w*|pass_?through)_(?:source_|src_|input_)?"
    r"(?:col|column|field)s?$|^(?:source|src|input)_(?:col|column|field)_?\d$"
    r"|^(?:target|tgt|business|natural|primary|merge|upsert)_keys?$|^(?:partition|cluster)_by$"
)
_NO_TARGET = re.compile(
    rf"{IS_READ.pattern}|{DESCRIBES.pattern}|term|gloss|logical|business|concept|class|tag|label"
    r"|policy|rule|test|check|legacy|(?:^|_)old|origin|path|id$|key$"
)
_OF_A_COLUMN = re.compile(r"(?:col|column|field)$")
_A_COLUMN = r"^(?:[A-Za-z_]\w*\.)*[A-Za-z_]\w*$"
_A_COLUMN_WITH_ITS_TABLE = r"^(?:[A-Za-z_]\w*\.){2,}[A-Za-z_]\w*$"
_JOINS_VALUES = r"(?i)concat|combin|next row|row below"


class Mention(NamedTuple):
    """An edge that holds if its source table has such a column. Any other word may be a value."""

    edge: Edge


def read_other_targets(sheet: Sheet, rows: Any, facts: Facts) -> None:
    """The columns that a row's source reaches, beside its own target."""
    ignored = EDGES.ignored(sheet.headers)
    facts.add_table(Edge, _continued(rows))
    for name in sorted({*ignored, *notes(sheet.headers), *_rules(sheet)}):
        facts.add_table(Edge, _into_other_columns(rows, prose.also_fills(text_under(sheet, name))))
    for name in filter(_ANOTHER_TARGET.fullmatch, ignored):
        others = Fields(sheet, {"column": name}).name("column")
        facts.add_table(Edge, _into_other_columns(rows, others))
    for name in (one for one in ignored if not _NO_TARGET.search(one)):
        facts.add(*_into_namesakes(rows, text_under(sheet, name), name))


def mentions(sheet: Sheet, rows: Any) -> Iterator[Mention]:
    """The columns that a row's other cells seem to name, beside its own source column."""
    rules = _rules(sheet)
    remarks = sorted({*notes(sheet.headers), *filter(_TELLS_HOW.search, sheet.headers)})
    for header in filter(_MORE_COLUMNS.search, EDGES.ignored(sheet.headers)):
        is_read = IS_READ.search(header)
        for text, row in prose.listed_names(text_under(sheet, header), rows):
            into = row["target_column"] if is_read else text
            yield Mention(_plain(row)._replace(source_column=text, target_column=into))
    for header in (*rules, *remarks):
        find = prose.quoted_names if header in rules else prose.added_names
        for text, row in find(text_under(sheet, header), rows):
            edge = _plain(row)
            if edge.target_column and text.lower() != edge.source_column.lower():
                yield Mention(edge._replace(source_column=text))


def _rules(sheet: Sheet) -> list[str]:
    matched = EDGES.match(sheet.headers)
    return [matched[field] for field in ("expression", "transformation") if field in matched]


def _plain(row: dict[str, Any]) -> Edge:
    return Edge(**row)._replace(kind=Kind.UNKNOWN, expression="", functions="")


def _into_other_columns(rows: Any, columns: Any) -> Any:
    """The row's kind is of its first target, so that of these hops is not known."""
    ends = [*(f"source_{end}" for end in ENDS), "target_platform", "target_asset", "job"]
    edges = rows.select(ends).append_column("target_column", columns)
    return edges.filter(pc.is_in(columns, possible_names(columns))).filter(
        ~pc.field("source_column").isin(["", STAR])
    )


def _continued(rows: Any) -> Any:
    """A row with no target column, under a rule that joins values, is a part of the row above."""
    above, below = rows.slice(0, max(len(rows) - 1, 0)), rows.slice(1)
    is_bare = pc.and_(
        pc.equal(below["target_column"], ""), pc.not_equal(below["source_column"], "")
    )
    if not pc.any(is_bare).as_py():
        return rows.slice(0, 0)
    joins = pc.match_substring_regex(above["expression"], _JOINS_VALUES)
    is_part = pc.and_(
        pc.and_(is_bare, joins), pc.equal(above["target_asset"], below["target_asset"])
    )
    edges = below.select([*(f"source_{end}" for end in ENDS), "target_platform", "target_asset"])
    return edges.append_column("target_column", above["target_column"]).filter(is_part)


def _into_namesakes(rows: Any, cells: Any, header: str) -> Iterator[Edge]:
    """Whatever its header, `mart.audience.email` beside `email` is one more place that holds it."""
    pattern = _A_COLUMN if _OF_A_COLUMN.search(header) else _A_COLUMN_WITH_ITS_TABLE
    for cell, row in prose.rows_where(pc.match_substring_regex(cells, pattern), cells, rows):
        edge, (table, _, column) = _plain(row), cell.rpartition(".")
        source, table = _letters(edge.source_column), table or edge.target_asset
        own = (edge.source_asset, edge.source_column), (edge.target_asset, edge.target_column)
        is_own = any(
            names.key(table) in names.suffixes(names.key(asset)) and _letters(column) == _letters(c)
            for asset, c in own
        )
        is_named = "." in cell or _letters(column) != source
        if len(source) > 3 and source in _letters(column) and is_named and not is_own:
            platform = edge.target_platform if table == edge.target_asset else ""
            yield edge._replace(target_platform=platform, target_asset=table, target_column=column)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
