"""The known tables that are named where nothing reads: in skipped files, settings and sheets.

It runs after all other readers, and keeps a name only if it is a table's, since any other may be
a person's.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import pyarrow.compute as pc

from dyetrace.model import names
from dyetrace.model.facts import Break, Edge, Ref
from dyetrace.model.kinds import Kind, Reason

from ..context import Context
from ..files.programs import ProgramFile, text_of
from ..files.sheet import Sheet
from ..files.sources import File, Group
from ..registry import Stage

STAGE = Stage.WORKBOOKS

_WORD = re.compile(r"[\w$]+")
_DOTTED = r"""\w["`\]]?\.["`\[]?[A-Za-z_]"""
_OF_FLOWS = re.compile(
    r"(?i)lineage|(?:up|down)stream|referenc(?:ed|ing)|mapping|dataflow|replicat|synonym"
    r"|pubname|capture_instance|object-locator|ziel|cible|destin"
)


def claims(source: object) -> bool:
    return False


def read(unread: Group[File | ProgramFile | Sheet], context: Context) -> None:
    known = _KnownTables(context.tables())
    for source in unread.sources:
        if isinstance(source, File):
            context.facts.add(*_in_file(File(source.path), known))  # so that its text is let go
        elif isinstance(source, ProgramFile):
            context.facts.add(*_in_whole_schemas(source, known))
        else:
            context.facts.add(*_in_fields(source, known, context))


class _KnownTables:
    def __init__(self, tables: Iterable[Ref]) -> None:
        self._by_ending: dict[tuple[str, ...], list[Ref]] = defaultdict(list)
        for table in sorted(tables):
            self._by_ending[_ending(table.asset)].append(table)

    def named_in(self, text: str) -> list[Ref]:
        """Those whose schema and name stand side by side, however they are parted."""
        words = (word[0] for word in _WORD.finditer(names.fold(text)))
        endings = dict.fromkeys(pair for pair in pairwise(words) if pair in self._by_ending)
        return [table for ending in endings for table in self._by_ending[ending]]

    def among(self, words: frozenset[str]) -> list[Ref]:
        """Those whose schema and name are both there."""
        endings = (one for one in self._by_ending if len(words.intersection(one)) == 2)
        return [table for ending in endings for table in self._by_ending[ending]]

    def inside(self, container: str) -> list[Ref]:
        """Of a schema or a database."""
        tables = (table for tables in self._by_ending.values() for table in tables)
        return [
            one for one in tables if names.fold(container) in names.key(one.asset).split(".")[:-1]
        ]


def _ending(table: str) -> tuple[str, ...]:
    return tuple(names.key(table).split(".")[-2:])


def _in_file(file: File, known: _KnownTables) -> Iterator[Break]:
    text = text_of(file)
    if not text or "dyetrace" in file.opening:  # an answer or a policy
        return
    tells_of_flows = _OF_FLOWS.search(f"{file.path.name} {file.opening[:2000]}")
    reason = Reason.OPAQUE_CODE if tells_of_flows else Reason.NO_COLUMN_LINEAGE
    detail = f"{file.place} names it, and is in no format that is read"
    for table in dict.fromkeys([*known.named_in(text), *known.among(ProgramFile("", text).values)]):
        yield Break(*table, "", reason, detail)


def _in_whole_schemas(program: ProgramFile, known: _KnownTables) -> Iterator[Break]:
    for schema in program.whole_schemas:
        detail = f"{program.place}: a connector copies all of {schema}"
        yield from (Break(*table, "", Reason.OPAQUE_CODE, detail) for table in known.inside(schema))


def _in_fields(sheet: Sheet, known: _KnownTables, context: Context) -> Iterator[Edge]:
    """A mapping's row may use a column of a table that only its target's joins name."""
    tables: dict[str, dict[Ref, None]] = defaultdict(dict)
    dotted = sheet.table.filter(pc.match_substring_regex(sheet.table["naming"], _DOTTED))
    for row in dotted.group_by(["target_asset", "naming"]).aggregate([]).to_pylist():
        for table in known.named_in(row["naming"]):
            if _ending(table.asset) != _ending(row["target_asset"]):
                tables[row["target_asset"]][table] = None
    rows = [row for row in sheet.rows() if row["target_asset"] in tables] if tables else []
    listed = {
        (row["target_asset"], row["target_column"], names.key(row["source_column"])) for row in rows
    }
    for row in rows:
        target = row["target_platform"], row["target_asset"], row["target_column"]
        words = dict.fromkeys(_WORD.findall(names.fold(row["using"])))
        for table in tables[row["target_asset"]]:
            relation = context.lookup(table)
            whole = relation.columns if relation and relation.complete else ()
            keys = {names.key(column.spelling) for column in whole} or words
            for word in (one for one in words if one in keys and (*target[1:], one) not in listed):
                yield Edge(*table, word, *target, Kind.TRANSFORM, job=row["job"], latent=True)
