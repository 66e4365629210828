"""Dotted names in their three forms.

* The *spelling* is how SQL writes a name: `sync."Guests"`. Quotes say that the case is exact.
* The *label* is what people read: `sync.Guests`.
* The *key* is what is compared: `sync.guests`.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_PART = re.compile(
    r"""\s*(?:
          "(?P<double>(?:[^"]|"")+)"
        | `(?P<backtick>(?:[^`]|``)+)`
        | \[(?P<bracket>(?:[^\]]|\]\])+)\]
        )\s*(?=\.|\Z)
      | (?P<bare>[^.]*)""",
    re.VERBOSE,
)
_CLOSERS = {"double": '"', "backtick": "`", "bracket": "]"}
_QUOTES = re.compile(r'["`\[]')

_PLATFORMS = {
    "awsathena": "athena",
    "cratedb": "crate",
    "fabric-lakehouse": "fabric",
    "fabric-warehouse": "fabric",
    "ibm_db_sa": "db2",
    "ibmdb2": "db2",
    "mariadb": "mysql",
    "mssql": "sqlserver",
    "postgresql": "postgres",
    "s3a": "s3",
    "s3n": "s3",
    "sql server": "sqlserver",
    "synapse": "sqlserver",
    "tsql": "sqlserver",
    "unitycatalog": "databricks",
}

DEFAULT_SCHEMAS = {"duckdb": "main", "postgres": "public", "redshift": "public", "sqlserver": "dbo"}
"""Where each platform puts a table whose name has no schema."""
JOINTS = frozenset({"table", "tables", "views"})
"""Between a schema and a table, in the path that an API gives."""
UNSAID_SCHEMAS = frozenset({*DEFAULT_SCHEMAS.values(), "default"})
"""The schemas that people leave out of a name."""


class Part(NamedTuple):
    """One step of a dotted name."""

    text: str
    quoted: bool


def parts(spelling: str) -> list[Part]:
    """Split at the dots outside quotes. A quote that does not wrap a whole part is text."""
    if not _QUOTES.search(spelling):
        return [Part(text, False) for text in spelling.split(".")]
    found = []
    position = 0
    while position <= len(spelling):
        match = _PART.match(spelling, position)
        assert match  # the bare branch matches anything
        assert match.lastgroup
        text, closer = match[match.lastgroup], _CLOSERS.get(match.lastgroup)
        found.append(Part(text.replace(closer * 2, closer) if closer else text, bool(closer)))
        position = match.end() + 1
    return found


def quote(text: str) -> str:
    """The spelling of one part whose case, dots and quotes are all exact."""
    return '"' + text.replace('"', '""') + '"'


@lru_cache(maxsize=1 << 12)
def label(spelling: str) -> str:
    spelling = spelling.strip()
    if not _QUOTES.search(spelling):
        return spelling
    return ".".join(part.text for part in parts(spelling))


@lru_cache(maxsize=1 << 16)
def key(spelling: str) -> str:
    return fold(label(spelling))


def fold(text: str) -> str:
    """Text without its case, and with accents composed one way."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text.casefold())


def suffixes(name_key: str) -> list[str]:
    """`a.b.c`, `b.c` and `c`."""
    steps = name_key.split(".")
    return [".".join(steps[start:]) for start in range(len(steps))]


def platform(name: str) -> str:
    """One name for each platform, whichever tool spelled it. Empty means not known."""
    name = name.strip().lower()
    return _PLATFORMS.get(name, name)


def full_name(platform: str, asset: str, column: str = "") -> str:
    """`platform:asset.column`, less the parts that are empty."""
    place = f"{asset}.{column}" if column else asset
    return f"{platform}:{place}" if platform else place


def is_within(name: str, container: str) -> bool:
    """Whether a schema or a database may be `container`, or in it. Either may be less qualified."""
    inner, outer = (f".{key(one).removesuffix('.*')}." for one in (name, container))
    return outer in inner or outer.endswith(inner)
