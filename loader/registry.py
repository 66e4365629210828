"""What a reader is, and every reader: built in, or installed by another distribution.

To add a format, write a module in `readers/` and give it a line in `_BUILT_IN`. docs/readers.md
has an example.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any, Protocol, runtime_checkable

from dyetrace.model.errors import InputError

from .context import Context
from .files.folders import Folder
from .files.sheet import Sheet
from .files.sources import Document, File, Text, Unclaimed, Url

ENTRY_POINTS = "dyetrace.readers"

Source = Url | Folder | File | Document | Sheet | Text | Unclaimed

_BUILT_IN: dict[str, tuple[type[Source], ...]] = {
    "database": (Url,),
    "dbt": (Folder, Document, Unclaimed),
    "openlineage": (Document,),
    "tableau": (File,),
    "looker": (File,),
    "powerbi": (Folder, File, Document),
    "sql_files": (File, Text, Unclaimed),
    "grants": (Sheet,),
    "snowflake": (Sheet,),
    "databricks": (Sheet,),
    "definitions": (Sheet,),
    "tables": (Sheet,),
    "query_log": (Sheet,),
}
"""Each module of `readers/`, and what it is offered. The first that claims a source reads it."""


class Stage(IntEnum):
    """The order of reading: inputs that list a table's columns come before those that need them."""

    DATABASES = auto()
    TABLES = auto()
    EXPORTS = auto()
    EVENTS = auto()
    DBT = auto()
    SCRIPTS = auto()
    LOGS = auto()
    WORKBOOKS = auto()


@runtime_checkable
class Reader(Protocol):
    """Turns one input format into facts. A module with these three names is a reader.

    It may have two more:

    * `leave(folder)` names the entries of a claimed `Folder` that should still be offered to
      readers. Without it, the reader takes the whole folder.
    * `group(claimed)` is given each feed's claimed sources, and yields pairs of a feed and what
      `read` should be given. `Group.per_feed` makes one `Group` of each feed's.
    """

    STAGE: Stage

    def claims(self, source: Any) -> bool:
        """Whether this `Source` is in the reader's format. A `Sheet` may be a header alone."""

    def read(self, source: Any, context: Context) -> None:
        """Add the facts of a claimed source to the context. Bad input raises `InputError`."""


def readers_of(kind: type[Source]) -> Iterator[Reader]:
    """Installed readers first. A built-in one is imported once those before it have declined."""
    yield from _installed()
    for name, offered in _BUILT_IN.items():
        if kind in offered:
            yield _built_in(name)


@cache
def _built_in(name: str) -> Reader:
    reader: Reader = import_module(f".readers.{name}", __package__)
    return reader


@cache
def _installed() -> list[Reader]:
    """A broken one stops the load: without it, its files would be skipped as unknown."""
    readers = []
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        about = f"The installed reader '{entry.name}' ({entry.value})"
        try:
            reader = entry.load()
        except Exception as error:  # importing a module can raise anything
            raise InputError(
                f"{about} cannot be imported: {error}. Fix or uninstall it."
            ) from error
        if not isinstance(reader, Reader):
            raise InputError(f"{about} needs STAGE, claims and read. Fix or uninstall it.")
        readers.append(reader)
    return readers
