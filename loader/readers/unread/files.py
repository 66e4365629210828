"""Skipped files that name a table, and the connectors and dumps that take many."""

import re
from collections.abc import Iterator

from dyetrace.model.facts import Break, Ref
from dyetrace.model.kinds import Reason

from ...files.programs import ProgramFile, text_of
from ...files.sources import JSON_SUFFIXES, TABLE_SUFFIXES, File
from ..tables.ids import ADVICE
from .known import KnownTables, ending, words_in

_NO_CODE = JSON_SUFFIXES | TABLE_SUFFIXES | {".graphml", ".log", ".xml", ".yaml", ".yml"}
_NO_CODE |= {".cfg", ".conf", ".ini", ".properties", ".toml"}
_REPLICATES = (
    r"replicat|connector\.class|object-locator|destinationConfig|(?m:^ *(?:streams|sink|loaders):)"
)
_OF_FLOWS = re.compile(
    r"(?i)lineage|(?:up|down)stream|referenc(?:ed|ing)|mapping|dataflow|synonym|pubname"
    r"|storage_?descriptor|external[_ ]table|pipe_name"
    rf"|capture_instance|from_?entity|ziel|cible|destin|\A(?:nodes|vertices)\.|{_REPLICATES}"
)
_JOINS_IDS = re.compile(
    r"(?is)(?=.*?\b(?:source|src|upstream|from|parent)_?(?:column|table|asset|node|dataset)_?id\b)"
    r".*?\b(?:target|tgt|dest\w*?|downstream|to|child)_?(?:column|table|asset|node|dataset)_?id\b"
)
_BEFORE_A_VALUE = r"""[\w.-]{0,40}+[\\"' ]*+[:=][\\"' ]*+"""
_SCHEMAS = re.compile(rf"(?i)(?:schema|database|dataset){_BEFORE_A_VALUE}([\w, ]+)")
_CHOOSES_TABLES = re.compile(
    rf"(?i)\btable(?:s|.?name|\.include\.list|\.whitelist)?\b{_BEFORE_A_VALUE}\w"
)
_A_WILDCARD = re.compile(rf"(?i)\b(schema|table).?name{_BEFORE_A_VALUE}\w*[%*]")
_A_PATTERN = re.compile(r"\b(\w++)\\*\.(\w*+)(?:\\*\.)?[*+(\[%]")
"""A schema, and what a pattern for its tables starts with: `shop.*`, `shop\\.cust(omers|s)`."""
_A_DUMP = re.compile(
    r"(?m)^[^#\n]*?\b(pg_dump(?:all)?|mysqldump|mariadb-dump) ((?:\\\n|[^|>;&\n])*)"
)
_WITHOUT_ROWS = re.compile(r"(?:^|\s)(?:--schema-only|--no-data|--\w+s-only|--version)\b")
_SOME_OF_A_DATABASE = re.compile(r"(?:^|\s)(?:-[nt]|--table|--schema)\b")
_SOME_TABLES = re.compile(r"(?:^|\s)(?:-t|--table)\b")


def in_skipped_file(file: File, known: KnownTables) -> Iterator[Break]:
    """Code may do anything with a table. Settings and data most likely only describe it."""
    program, is_code = ProgramFile(file.place, text_of(file)), file.suffix not in _NO_CODE
    if not program.text or (not is_code and "dyetrace" in file.opening):  # an answer or a policy
        return
    may_copy = is_code or _OF_FLOWS.search(f"{file.path.name} {file.opening}")
    reason = Reason.OPAQUE_CODE if may_copy else Reason.NO_COLUMN_LINEAGE
    detail = f"{file.place} names it, and is in no format that is read"
    named = (*known.named_in(program.text), *known.among(program.values))
    for table in dict.fromkeys([*named, *known.addressed_in(program.text)]):
        yield Break(*table, "", reason, detail)
    if not is_code and _JOINS_IDS.match(file.opening):
        detail = f"{file.place}: its lineage is by ids. {ADVICE}"
        yield Break("", "", "", Reason.OPAQUE_CODE, detail)
    yield from taken_whole(program, known)


def taken_whole(program: ProgramFile, known: KnownTables) -> Iterator[Break]:
    for tables, cause in (
        (
            _replicated(program.text, known),
            "a connector copies tables by their schema or a pattern",
        ),
        (_dumped(program.text, known), "a command dumps a database, or a part of one"),
    ):
        detail = f"{program.place}: {cause}"
        yield from (Break(*one, "", Reason.OPAQUE_CODE, detail) for one in dict.fromkeys(tables))


def _replicated(text: str, known: KnownTables) -> Iterator[Ref]:
    """By a pattern, or as a schema with no list of tables."""
    if not re.search(f"(?i){_REPLICATES}", text):
        return
    wildcards = set(_A_WILDCARD.findall(text.lower()))
    if wildcards == {"schema", "table"}:
        yield Ref("", "")
    if "table" in wildcards or not _CHOOSES_TABLES.search(text):
        yield from known.inside(set(words_in(" ".join(_SCHEMAS.findall(text)))))
    for schema, start in sorted(set(_A_PATTERN.findall(text.lower()))):
        yield from (
            one for one in known.inside({schema}) if ending(one.asset)[-1].startswith(start)
        )


def _dumped(text: str, known: KnownTables) -> Iterator[Ref]:
    """Postgres's takes a whole database unless told otherwise, and that may hold any table."""
    for command, arguments in _A_DUMP.findall(text):
        if _WITHOUT_ROWS.search(arguments):
            continue
        words = set(words_in(arguments))
        takes_all = command.startswith("pg_") and not _SOME_OF_A_DATABASE.search(arguments)
        if takes_all or "--all-databases" in arguments:
            yield Ref("", "")
        elif _SOME_TABLES.search(arguments):
            yield from known.called(words)
        else:
            yield from known.called(words) or known.inside(words)
