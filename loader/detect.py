"""Finds the reader of each file, by offering it in ever more unpacked forms until one is claimed.

A folder or a file is offered as it is. Then its JSON is offered as a `Document`, and its rows as a
`Sheet`. Text that holds neither is offered as `Text`, and what is still left as `Unclaimed`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from dyetrace.model.errors import InputError
from dyetrace.model.progress import Progress

from .files import delimited, documents
from .files.folders import Folder, walk
from .files.guard import guard
from .files.sheet import Sheet
from .files.sources import (
    JSON_SUFFIXES,
    OLD_OFFICE,
    PARQUET,
    PROSE_SUFFIXES,
    SQL_SUFFIXES,
    ZIP,
    Document,
    File,
    OwnAnswer,
    Text,
    Unclaimed,
    Unrecognised,
)
from .files.text import open_zip
from .readers import tables
from .readers.tables import layouts
from .registry import Reader, Source, readers_of

_A_TIME = re.compile(r"(?i)\d[\d/.-]{5,9}[ t]\d\d?:")
"""A time. Its row is no header, though another of its cells says `Query`."""
_JSON = re.compile(r'(?:\[\s*)*(?:\{\s*["}]|\]\s*$)')
_XML = re.compile(r"<[?!a-zA-Z]")
_REASONS_SHOWN = 5


class Claim(NamedTuple):
    reader: Reader
    source: Any


Found = Claim | Unrecognised


def offer(source: Source) -> Claim | None:
    """The claim of the first reader that wants this."""
    wanting = (reader for reader in readers_of(type(source)) if reader.claims(source))
    return next((Claim(reader, source) for reader in wanting), None)


def in_folder(top: Path, progress: Progress) -> list[Found]:
    found: list[Found] = []

    def enter(folder: Folder) -> Iterable[str]:
        try:
            claim = offer(folder)
        except Unrecognised as unknown:
            found.append(unknown)
            return ()
        if not claim:
            return folder.names
        found.append(claim)
        return claim.reader.leave(folder) if hasattr(claim.reader, "leave") else ()

    for entry in progress(list(walk(top, enter)), f"Opening {top}"):
        try:
            with guard(str(entry)):
                found += in_file(File(entry)) if isinstance(entry, Path) else [entry]
        except Unrecognised as unknown:
            unknown.path = entry if isinstance(entry, Path) else None
            found.append(unknown)
    if all(isinstance(one, Unrecognised) for one in found):
        raise nothing_in(str(top), found)
    return found


def nothing_in(folder: str, skipped: Sequence[Found]) -> InputError:
    reasons = "".join(f"\n  {one}" for one in skipped[:_REASONS_SHOWN])
    return InputError(f"{folder}: nothing that dyetrace reads is in this folder{reasons}")


def in_file(file: File, *, was_named: bool = False) -> list[Found]:
    """What the file holds. Raises `Unrecognised` if that is nothing that dyetrace reads."""
    try:
        return _in_known_format(file)
    except Unrecognised:
        if claim := offer(Unclaimed(file, was_named)):
            return [claim]
        raise


def _in_known_format(file: File) -> list[Found]:
    if claim := offer(file):
        return [claim]
    found = list(_in_text(file) if file.is_text else _in_binary(file))
    if all(isinstance(one, Unrecognised) for one in found):
        error = OwnAnswer if any(isinstance(one, OwnAnswer) for one in found) else Unrecognised
        raise error("; ".join(map(str, found)) or f"{file.place}: holds no rows")
    return found


def find_header(rows: Sequence[Sequence[str]], place: str) -> int:
    """Which of these rows is the header of a table that some reader knows."""
    # Below the top, a lone word is more likely prose than the header of a table.
    titles = (entry for entry in enumerate(rows) if not any(map(_A_TIME.match, entry[1])))
    candidates = [(index, Sheet(place, row)) for index, row in titles]
    candidates = [(i, sheet) for i, sheet in candidates if len(sheet.headers) > (1 if i else 0)]
    candidates.sort(key=lambda entry: -len(entry[1].headers))  # a title is narrower than a header
    if any(layouts.is_answer(sheet.headers) for _, sheet in candidates):
        raise OwnAnswer(f"{place}: an answer that dyetrace wrote, not an input")
    for reader in readers_of(Sheet):
        for index, sheet in candidates:
            if reader.claims(sheet):
                return index
    for _, sheet in candidates:
        if problem := layouts.near_miss(sheet.headers):
            error = Unrecognised if layouts.only_describes(sheet.headers) else InputError
            raise error(f"{place}: {problem}")
    raise Unrecognised(
        f"{place}: not a format that dyetrace reads. A table needs headers such as "
        "source_asset, source_column, target_asset, target_column, or asset, column, tag, "
        "or query_text"
    )


def _in_binary(file: File) -> Iterator[Found]:
    place = file.place
    if file.head.startswith(PARQUET):
        from .files import parquet

        yield _claimed(parquet.read_sheet(file.data, place, find_header))
    elif file.head.startswith(ZIP):
        archive = open_zip(file.data, place)
        if "xl/workbook.xml" not in map(str.lower, archive.namelist()):
            raise Unrecognised(f"{place}: a zip archive of no known format. Unpack it first")
        from .files import excel

        for sheet in excel.read_sheets(file.data, archive, place, find_header):
            yield _claimed(sheet) if isinstance(sheet, Sheet) else sheet
    elif file.head.startswith(OLD_OFFICE):
        raise Unrecognised(f"{place}: an old or encrypted Office file. Save it as plain .xlsx")
    else:
        raise Unrecognised(f"{place}: binary data in no format that dyetrace reads")


def _in_text(file: File) -> Iterator[Found]:
    opening, named_json = file.opening, file.suffix in JSON_SUFFIXES
    if not opening and not file.text.strip():
        raise Unrecognised(f"{file.place}: the file is empty")
    if _JSON.match(opening) or (named_json and opening.startswith(("{", "["))):
        yield from _in_json(file)
        return
    if _XML.match(opening):
        raise Unrecognised(f"{file.place}: XML or HTML, but not a Tableau workbook")
    try:
        doubtful = file.suffix in PROSE_SUFFIXES | SQL_SUFFIXES
        yield _claimed(delimited.read_sheet(file.text, file.place, find_header, doubtful=doubtful))
    except Unrecognised:
        if claim := offer(Text(file)):
            yield claim
            return
        if named_json:
            documents.parse(file.text, file.place)  # which says where it stops being JSON
        raise


def _in_json(file: File) -> Iterator[Found]:
    parsed = documents.parse(file.text, file.place)
    match parsed.values:
        case [[]]:
            yield Claim(tables, Sheet(file.place, []))
        case [dict(document)]:
            yield from _in_object(document, file)
        case values if all(isinstance(value, list) for value in values):  # batches, one to a line
            items = [item for value in values if isinstance(value, list) for item in value]
            yield _in_list(items, file.place, file)
        case values:
            yield _in_list(values, file.place, file, parsed.locate)


def _in_object(document: dict[str, object], file: File) -> list[Found]:
    if claim := offer(Document(file.place, document, file.path)):
        return [claim]
    row = Sheet(file.place, list(document))  # an export of one row has lists in its cells
    is_export = any(reader.claims(row) for reader in readers_of(Sheet) if reader is not tables)
    wrapped = [] if is_export else list(_wrapped_lists(document, file))
    if any(isinstance(one, Claim) for one in wrapped):
        return wrapped
    return [_in_list([document], file.place, file)]


def _wrapped_lists(document: dict[str, object], file: File) -> Iterator[Found]:
    """`{"edges": [...], "tags": [...]}` is two tables."""
    for key, items in document.items():
        if isinstance(items, list) and items and isinstance(items[0], dict):
            try:
                yield _in_list(items, f"{file.place}, '{key}'", file)
            except Unrecognised as unknown:
                yield unknown


def _in_list(
    items: list[object],
    place: str,
    file: File,
    locate: Callable[[int], str] = lambda index: f"row {index + 1}",
) -> Claim:
    if claim := offer(Document(place, items, file.path)):
        return claim
    rows = [item for item in items if isinstance(item, dict)]
    find_header([list({title for row in rows for title in row})], place)
    for index, item in enumerate(items):
        if not isinstance(item, dict):
            raise InputError(f"{place}, {locate(index)}: a row must be a JSON object")
    return _claimed(Sheet.from_rows(place, rows, locate))


def _claimed(sheet: Sheet) -> Claim:
    claim = offer(sheet)
    assert claim, "a reader claimed its header"
    return claim
