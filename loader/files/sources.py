"""What readers are offered: files, JSON documents and URLs. See also `Folder` and `Sheet`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, TypeVar

from dyetrace.model.errors import InputError

from .text import HEAD_BYTES, decode, is_binary, read_bytes, read_head

GZIP, ZIP, PARQUET, OLD_OFFICE = b"\x1f\x8b", b"PK\x03\x04", b"PAR1", b"\xd0\xcf\x11\xe0"

# A file's name only settles what its content leaves open.
JSON_SUFFIXES = frozenset({".json", ".jsonl", ".ndjson"})
SQL_SUFFIXES = frozenset(
    {".sql", ".ddl", ".hql", ".bq", ".psql", ".pls", ".tsql", ".sqlx"}
    | {".fnc", ".pkb", ".pks", ".prc", ".trg"}
)
TABLE_SUFFIXES = frozenset({".csv", ".tsv"})
PROSE_SUFFIXES = frozenset(
    {".md", ".rst", ".py", ".sh", ".js", ".yml", ".yaml", ".toml", ".ini", ".log"}
)

_FENCED = re.compile(r"```\w*(\r?\n.*\n)```\s*", re.DOTALL)  # as pasted from Markdown
_OPENING = 64 * 1024

S = TypeVar("S")


class Unrecognised(InputError):
    """Nothing that dyetrace reads: an error for a named file, a warning for one in a folder."""

    path: Path | None = None
    """The file, if all of it was skipped."""


class OwnAnswer(Unrecognised):
    """Loaded by accident, it would tag the very gaps that it lists."""


class File:
    """A file. Its content is read when it is first asked for, and then kept."""

    def __init__(self, path: Path, place: str = "") -> None:
        self.path = path
        self.place = place or str(path)
        """How messages name it."""
        self.suffix = Path(path.name.lower().removesuffix(".gz")).suffix
        """In lower case: `.sql` for both `a.SQL` and `a.sql.gz`."""

    @cached_property
    def data(self) -> bytes:
        """Its bytes, unpacked if it is gzipped."""
        return read_bytes(self.path, self.place)

    @cached_property
    def head(self) -> bytes:
        """Its first kilobyte. Unless it is gzipped, the rest is not read."""
        head = read_head(self.path, self.place)
        return self.data[:HEAD_BYTES] if head.startswith(GZIP) else head

    @cached_property
    def is_text(self) -> bool:
        return not self.head.startswith((ZIP, PARQUET, OLD_OFFICE)) and not is_binary(self.head)

    @cached_property
    def text(self) -> str:
        data = self.data
        try:
            text = decode(data, self.place)
        except InputError as error:
            if self.suffix in JSON_SUFFIXES | SQL_SUFFIXES | TABLE_SUFFIXES:
                raise
            raise Unrecognised(str(error)) from error
        fenced = self.suffix not in PROSE_SUFFIXES and _FENCED.fullmatch(text)
        return fenced[1] if fenced else text

    @property
    def opening(self) -> str:
        """The start of its text, to tell its format by. Empty if it is not text."""
        return self.text[:_OPENING].lstrip() if self.is_text else ""

    @classmethod
    def holding(cls, data: bytes, place: str) -> "File":
        """A file that is not on disk, such as a member of an archive."""
        file = cls(Path(place), place)
        file.data, file.head = data, data[:HEAD_BYTES]
        return file


@dataclass(frozen=True, eq=False)
class Document:
    """Parsed JSON: one object, or the items of an array or of JSON Lines."""

    place: str
    value: object
    path: Path = Path()


@dataclass(frozen=True, eq=False)
class Text:
    """A text file that no reader claimed as it was, and that holds no known table either."""

    file: File

    @property
    def place(self) -> str:
        return self.file.place


@dataclass(frozen=True, eq=False)
class Unclaimed:
    """A file that no reader claimed in any form."""

    file: File
    was_named: bool
    """It is an argument of the load, and not just in a folder that is."""

    @property
    def place(self) -> str:
        return self.file.place


@dataclass(frozen=True, eq=False, repr=False)
class Url:
    place: str
    """The URL without its secrets."""
    url: str


@dataclass(frozen=True, eq=False)
class Group(Generic[S]):
    """Several sources that are read as one."""

    place: str
    sources: Sequence[S]

    @staticmethod
    def per_feed(claimed: Mapping[str, Sequence[S]]) -> Iterator[tuple[str, "Group[S]"]]:
        """One group for each feed. A reader that wants this sets `group = Group.per_feed`."""
        for feed, sources in claimed.items():
            only = getattr(sources[0], "place", feed) if len(sources) == 1 else ""
            yield feed, Group(only or f"the files of {feed}", sources)
