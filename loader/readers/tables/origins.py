"""The flows that a table of assets, columns or tags tells of, in fields that are not its own."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model.facts import STAR, Break, Edge
from dyetrace.model.kinds import Kind, Reason

from ...context import Context, IfKnown
from ...files.sheet import Sheet
from ...locations import file_ref
from . import prose
from .edges import read_edges
from .expressions import classify, scrub
from .fields import FLAGS, Fields, is_absent, is_no_name, text_under
from .layouts import EDGES
from .other_fields import LEADS_ON

_OF_TABLES = re.compile(r"table|asset|object|dataset")
_MADE_FROM = re.compile(
    r"(?:source|src|upstream|parent|input|origin|base_tables)s?(?:_\w+)?"
    r"|\w+_(?:from|of)|\w+_sources_\w+|depends_on|lineage"
)
_A_THIRD_TABLE = re.compile(
    r"(?!ref|foreign|[fp]k|primary|look|lkp|dim|code|physical|logical|business|is_|has_|event_)"
    r"(?P<role>[a-z]+)_(?:table|view)(?:_name)?"
    r"|(?P<view>view|synonym|stream|pub)_?name"
    r"|(?P<place>landing|target|output|export|dest\w*|sink|archive)_(?:path|location)"
)
"""The table of a key or of codes is no flow, nor is another name of the row's own."""
_HAS_FILES = re.compile(r"(?:(?:external|stage|storage)_)?(?:location|path)|file_?(?:name|path)")
_CLONED_FROM = re.compile(r"""\bsource["']?\s*(?:[:=]|->)\s*["']?(\w+(?:\.\w+)+)""")
"""In the parameters that Delta's history gives for a CLONE."""
_READ_FROM = {"base", "input", "master", "origin", "original", "source", "src", "upstream"}
_COMPUTED_BY = re.compile(r"(?:^|_)(?:expr(?:ession)?|derivation|formula|logic|calculation)$")
_IS_REPLICATED = re.compile(
    r"is_(?:merge_published|replicated|tracked_by_cdc)|cdc_enabled|full_?load_?rows"
    r"|rows_(?:replicated|synced)"
)
_A_PATH = re.compile(r"[A-Za-z_][\w$-]*(?:\.[A-Za-z_][\w$]*)+")
_A_FILE_OR_HOST = re.compile(r"(?i)\.(?:sql|csv|json|py|xlsx?|ya?ml|com|io|org|net)$")
_A_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*+(?:\.\w++)*+(?!\s*\()")
_NO_PART_OF_A_NAME = re.compile(r"""'[^']*'|[`"\[\]]|(?<![\w.])\w\d?\.""")
"""Strings, quotes, and a table's alias."""


class _Place(NamedTuple):
    platform: str
    asset: str
    column: str


def read_origins(fields: Fields, ignored: list[str], context: Context) -> list[str]:
    """Takes the headers that the table's own reader ignores, and gives those that are left."""
    if not ignored:
        return []
    sheet = fields.sheet
    own = pa.table([fields.platform(), fields.asset(), fields.name("column")], names=_Place._fields)
    mapped = _read_as_edges(sheet, EDGES.match(frozenset(ignored)), own, context)
    left = [header for header in ignored if header not in mapped]
    for header in tuple(left):
        cells = text_under(sheet, header)
        found: list[Edge | Break] = list(_from_queries(cells, own))
        if third := _A_THIRD_TABLE.fullmatch(header):
            found += _with_third_table(sheet, third, own)
        elif _HAS_FILES.fullmatch(header):
            found += _from_files(cells, own)
        elif header == "operation_parameters":
            found += _from_operations(cells, own)
        elif _MADE_FROM.fullmatch(header) and not header.endswith("_format"):
            found += _of_paths(cells, own, _from_path, context)
        elif LEADS_ON.search(header) or "_targets_" in header:
            found += _of_paths(cells, own, lambda path, place: Edge(*place, "", path, ""), context)
        elif header == "share_name":
            found += _shared(cells, own)
        elif header == "clone_group_id":
            found += _clones(cells, own)
        elif _IS_REPLICATED.fullmatch(header):
            found += _replicated(Fields(sheet, {"sign": header}), header, own)
        elif _COMPUTED_BY.search(header):
            found += _from_expressions(Fields(sheet, {header: header}).sql(header), own, context)
        if found:
            context.facts.add(*found)
            left.remove(header)
    return left


def _read_as_edges(sheet: Sheet, found: Mapping[str, str], own: Any, context: Context) -> set[str]:
    """A data dictionary with a `source_table` or a `target_table` is a mapping too."""
    for side, own_side in (("source", "target"), ("target", "source")):
        header = found.get(f"{side}_asset")
        if header and (_OF_TABLES.search(header) or f"{side}_column" in found):
            theirs = {field: one for field, one in found.items() if not field.startswith(own_side)}
            cells = {field: sheet.table[one] for field, one in theirs.items()}
            cells |= {f"{own_side}_{part}": own[part] for part in _Place._fields}
            mapping = Fields(sheet.with_columns(cells), {field: field for field in cells})
            is_bare = mapping.convert(f"{side}_asset", is_absent, pa.bool_())
            read_edges(mapping.without(is_bare), context)
            return set(theirs.values())
    return set()


def _places(own: Any) -> list[_Place]:
    return [_Place(**place) for place in own.to_pylist()]


def _rows(cells: Any, own: Any, wanted: Any) -> Iterator[tuple[str, _Place]]:
    return zip(cells.filter(wanted).to_pylist(), _places(own.filter(wanted)), strict=True)


def _of_paths(
    cells: Any, own: Any, edge_of: Callable[[str, _Place], Edge], context: Context
) -> Iterator[Edge]:
    """For the dotted names that the cells list. One such as `jane.doe` must be a known table's."""
    cells = pc.replace_substring(cells, ">", ".")  # as Collibra parts them
    for cell, place in _rows(cells, own, pc.match_substring(cells, ".")):
        paths = filter(_A_PATH.fullmatch, re.split(r"\s*[,;|\n]\s*", cell))
        for path in (one for one in paths if not _A_FILE_OR_HOST.search(one)):
            last = path.rpartition(".")[2].lower()
            is_namesake = last in (place.asset.rpartition(".")[2].lower(), place.column.lower())
            if is_namesake or "_" in path or path.count(".") > 1:
                yield edge_of(path, place)
            else:
                tables = path, path.partition(".")[0]
                context.leftovers += (IfKnown(one, edge_of(path, place)) for one in tables)


def _from_queries(cells: Any, own: Any) -> Iterator[Edge]:
    for sql, (platform, asset, _) in _rows(cells, own, prose.is_sql(cells)):
        for table in prose.tables_queried(sql, asset):
            yield Edge(platform, table, "", platform, asset, "", incomplete=True)


def _replicated(fields: Fields, header: str, own: Any) -> Iterator[Break]:
    """The rows whose cell is a yes, or a count of rows."""

    def is_set(cell: str) -> bool:
        return FLAGS.get(cell.lower(), cell.isdecimal())

    detail = f"{fields.sheet.place} says by {header} that it is copied, and not to where"
    for place in _places(own.filter(fields.convert("sign", is_set, pa.bool_()))):
        yield Break(*place, Reason.OPAQUE_CODE, detail)


def _from_files(cells: Any, own: Any) -> Iterator[Edge]:
    """A table shows the files at its address, or was loaded from them."""
    is_address = pc.match_substring_regex(cells, r"^(?:s3[an]?|gc?s|abfss?|wasbs?|azure|hdfs)://")
    is_address = pc.and_not(is_address, pc.match_substring(cells, "/__unitystorage/"))  # managed
    for address, (platform, asset, _) in dict.fromkeys(_rows(cells, own, is_address)):
        yield Edge(*file_ref(address), "", platform, asset, "")


def _from_operations(cells: Any, own: Any) -> Iterator[Edge]:
    for cell, (platform, asset, _) in _rows(cells, own, pc.match_substring(cells, "source")):
        for table in _CLONED_FROM.findall(cell):
            yield Edge(platform, table, STAR, platform, asset, STAR, Kind.COPY)


def _shared(shares: Any, own: Any) -> Iterator[Edge]:
    for share, (platform, asset, _) in _rows(shares, own, pc.not_equal(shares, "")):
        if not is_no_name(share):
            yield Edge(platform, asset, STAR, platform, f"share://{share}", STAR, Kind.COPY)


def _clones(groups: Any, own: Any) -> Iterator[Edge]:
    """Snowflake's tables of one group began with the same rows, whichever was the original."""
    firsts: dict[str, _Place] = {}
    for group, place in _rows(groups, own, pc.utf8_is_decimal(groups)):
        if (first := firsts.setdefault(group, place)) != place:
            for source, target in ((first, place), (place, first)):
                yield Edge(*source[:2], STAR, *target[:2], STAR, Kind.COPY)


def _from_path(path: str, place: _Place) -> Edge:
    """`check` finds a column that is taken for a table here, or the other way round."""
    table, _, last = path.rpartition(".")
    if place.column and ("." in table or last.lower() == place.column.lower()):
        return Edge("", table, last, *place)
    return Edge("", path, "", place.platform, place.asset, "")


def _with_third_table(sheet: Sheet, header: re.Match[str], own: Any) -> Iterator[Edge]:
    """A `base_table` is read. Any other, such as a `bronze_table`, is taken to be filled."""
    role = header["role"] or header["view"] or header["place"]
    titles = {"asset": header[0]} | {
        field: title
        for field, words in (("schema", "schema"), ("database", "database|catalog"))
        for title in sorted(sheet.headers)
        if re.fullmatch(rf"{role}_(?:table_)?(?:{words})(?:_name)?", title)
    }
    is_bare = Fields(sheet, titles).convert("asset", is_no_name, pa.bool_())
    others = Fields(sheet, titles).without(is_bare).asset().to_pylist()
    for other, place in zip(others, _places(own.filter(pc.invert(is_bare))), strict=True):
        if role in _READ_FROM:
            yield Edge("", other, "", place.platform, place.asset, "")
        else:
            yield Edge(*place, "", other, "")


def _from_expressions(cells: Any, own: Any, context: Context) -> Iterator[Edge]:
    """Each name in one is a guess, which holds if some input knows such a column."""
    guesses = [
        Edge(place.platform, table or place.asset, column, *place, expression=text, latent=True)
        for text, place in _rows(cells, own, pc.not_equal(cells, ""))
        if place.column and not is_absent(text)
        for name in dict.fromkeys(_A_NAME.findall(_NO_PART_OF_A_NAME.sub("", text)))
        for table, _, column in [name.rpartition(".")]
        if name.lower() != place.column.lower()
    ]
    if not guesses:
        return
    texts = pa.array([edge.expression for edge in guesses])
    columns = pa.array([edge.source_column for edge in guesses])
    hops = (*classify(texts, columns, context.dialect), scrub(texts, context.dialect))
    for edge, kind, called, text in zip(guesses, *(one.to_pylist() for one in hops), strict=True):
        yield edge._replace(kind=kind, functions=called, expression=text)
