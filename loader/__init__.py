"""Files and events in, facts out. Nothing here knows of a store.

* `feeds` runs a load: it finds the inputs, puts them in order and has each one read.
* `files` turns bytes into text, JSON and tables, and `detect` offers those to the readers.
* `live` fetches the same inputs from a running system.
* `registry` says what a reader is and lists them. Each format has one in `readers`.
* A reader adds facts to a `context`. Those that meet SQL trace it with `sql` and `schemas`.

The other modules are what two or more readers share.
"""

from .context import Context, KnownColumn, Lookup, Relation
from .detect import Found
from .feeds import event_problem, feed_name, read, read_events
from .files.folders import Folder
from .files.sheet import Sheet
from .files.sources import Document, File, Group, Url
from .files.text import read_text
from .live import fetch
from .registry import Reader, Stage
from .schemas import Schemas, formulas_in, tables_named

__all__ = [
    "Context",
    "Document",
    "File",
    "Folder",
    "Found",
    "Group",
    "KnownColumn",
    "Lookup",
    "Reader",
    "Relation",
    "Schemas",
    "Sheet",
    "Stage",
    "Url",
    "event_problem",
    "feed_name",
    "fetch",
    "formulas_in",
    "read",
    "read_events",
    "read_text",
    "tables_named",
]
