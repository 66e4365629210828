"""One row of ACCESS_HISTORY, with its JSON read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import Ref

from ...files.lenient import Json, mapping, mappings, parsed, text
from ...locations import file_ref
from ..exported import BadRecordError, Record, time_of
from .objects import CODE, domain, object_ref, spelling

_CUT = "TRUNCATED"
_NOT_DATA = CODE | {"sequence"}
_SOURCE_LISTS = ("directSources", "directSourceColumns", "baseSources", "baseSourceColumns")


class LoggedColumn(NamedTuple):
    ref: Ref
    column: str


class LoggedSource(NamedTuple):
    """Where a written column came from."""

    direct: list[LoggedColumn]
    """The columns that the statement names, which may be a view's."""
    base: list[LoggedColumn]
    """The table columns beneath them."""
    functions: list[str]


class Touched(NamedTuple):
    """An object that was read or written."""

    ref: Ref
    kind: str
    columns: dict[str, LoggedSource]
    id: str = ""
    """It tells a table from an earlier or a temporary one of its name."""
    column_ids: Mapping[str, str] = {}
    listed: tuple[object, ...] = ()
    """The names of its columns, exactly as the row has them."""

    @property
    def holds_files(self) -> bool:
        return self.kind in ("stage", "file")


@dataclass(frozen=True)
class LoggedStatement:
    at: datetime
    user: str
    call: str
    """The id of the outermost CALL, if a procedure ran the statement."""
    direct: list[Touched]
    base: list[Touched]
    written: list[Touched]
    ddl: list[Json]
    cut: bool
    """Snowflake, or a spreadsheet after it, cut the row short."""
    target_lost: bool
    """So short that something which it wrote has no name."""

    @property
    def accessed(self) -> list[Touched]:
        return self.direct + self.base


def parse(record: Record) -> LoggedStatement:
    cells = ("direct_objects_accessed", "base_objects_accessed", "objects_modified")
    texts = [record.get(name, "[]") for name in (*cells, "object_modified_by_ddl")]
    direct, base, written, ddl = values = [_entries(cell) for cell in texts]
    listed = [entry for entries in (direct, base, written) for entry in entries or []]
    statement = LoggedStatement(
        time_of(record, "query_start_time"),
        record.get("user_name", ""),
        record.get("root_query_id") or record.get("parent_query_id", ""),
        _touched(direct or []),
        _touched(base or []),
        _touched(written or []),
        ddl or [],
        cut=None in values
        or any(f'"{_CUT}"' in cell for cell in texts)
        or any(map(_is_damaged, listed)),
        target_lost=written is None or not all(map(_is_named, written)),
    )
    if statement.cut and not (statement.accessed or statement.written or statement.ddl):
        raise BadRecordError(
            "its JSON is truncated or malformed, and names no object", hides_flow=True
        )
    return statement


def _entries(cell: str) -> list[Json] | None:
    value = parsed(cell)
    listed = [value] if isinstance(value, dict) else value
    return mappings(listed) if listed == mappings(listed) else None


def _is_named(entry: Json) -> bool:
    return bool(name_in(entry, "objectName") or name_in(entry, "location"))


def _is_damaged(entry: Json) -> bool:
    """Whether an object, one of its columns or one of their sources cannot be read."""
    columns = entry.get("columns") or []
    if not _is_named(entry) or columns != mappings(columns):
        return True
    lists = [column.get(key) or [] for column in columns for key in _SOURCE_LISTS]
    if any(sources != mappings(sources) for sources in lists):
        return True
    sources = [source for sources in lists for source in sources]
    with_names = [*columns, *(source for source in sources if _kind(source) not in _NOT_DATA)]
    return not (all(map(_is_named, sources)) and all(name_in(c, "columnName") for c in with_names))


def _touched(entries: list[Json]) -> list[Touched]:
    return [
        Touched(
            ref, _kind(entry), _columns(entry), id_in(entry), _column_ids(entry), _listed(entry)
        )
        for entry in entries
        if (ref := _ref(entry))
    ]


def _kind(entry: Json) -> str:
    return "file" if text(entry.get("location")) else domain(text(entry.get("objectDomain")))


def _ref(entry: Json) -> Ref | None:
    kind = _kind(entry)
    name = name_in(entry, "location" if kind == "file" else "objectName")
    if not name or kind in _NOT_DATA:
        return None
    if kind == "file":
        return file_ref(name)
    return object_ref(_stage_name(name, text(entry.get("stageKind")).lower()))


def _stage_name(name: str, stage_kind: str) -> str:
    """A table's stage is logged under the table's own name, and a user's under the user's."""
    if stage_kind == "table":
        *parents, table = names.label(name).split(".")
        return ".".join([*parents, f"%{table}"])
    return f"~{name}" if stage_kind == "user" else name


def name_in(entry: Json, key: str) -> str:
    """Empty if it was cut. Newer accounts no longer wrap a DDL property as `{"value": ...}`."""
    name = text(mapping(entry.get(key)).get("value", entry.get(key)))
    return "" if name == _CUT else name


def id_in(entry: Json) -> str:
    return str(entry.get("objectId") or "")


def objects_in(properties: Json) -> Iterator[tuple[str, str]]:
    """The kind and the name of each object that the properties of DDL refer to."""
    for stated in map(mapping, properties.values()):
        one = mapping(stated.get("value", stated))
        if name := name_in(one, "objectName"):
            yield _kind(one), name


def _columns(entry: Json) -> dict[str, LoggedSource]:
    found = {}
    for column in mappings(entry.get("columns")):
        if name := name_in(column, "columnName"):
            # Snowflake's documentation has both spellings.
            direct = mappings(column.get("directSources") or column.get("directSourceColumns"))
            base = mappings(column.get("baseSources") or column.get("baseSourceColumns"))
            functions = [
                name_in(source, "objectName") for source in direct if _kind(source) in CODE
            ]
            keys = sorted({names.key(function) for function in functions if function})
            found[spelling(name)] = LoggedSource(_fields(direct), _fields(base), keys)
    return found


def _listed(entry: Json) -> tuple[object, ...]:
    return tuple(column.get("columnName") for column in mappings(entry.get("columns")))


def _column_ids(entry: Json) -> dict[str, str]:
    named = ((name_in(column, "columnName"), column) for column in mappings(entry.get("columns")))
    return {spelling(name): str(column.get("columnId") or "") for name, column in named if name}


def _fields(sources: list[Json]) -> list[LoggedColumn]:
    named = ((_ref(source), name_in(source, "columnName")) for source in sources)
    return list(
        dict.fromkeys(LoggedColumn(ref, spelling(name)) for ref, name in named if ref and name)
    )
