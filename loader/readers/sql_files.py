"""SQL scripts. Those of one feed are read together, since each may use what another creates."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ..context import Context
from ..files.guard import guard
from ..files.programs import ProgramFile, code_in, is_program
from ..files.sources import (
    PROSE_SUFFIXES,
    SQL_SUFFIXES,
    TABLE_SUFFIXES,
    File,
    Group,
    Text,
    Unclaimed,
)
from ..registry import Stage

STAGE = Stage.SCRIPTS

Script = File | Text | Unclaimed

_SQL = re.compile(
    r"""(?>(?:\s|[;(]|--[^\n]*+|\#[^\n]*+|/\*.*?\*/)*)
    (?: create\s+(?:\w+\s+){0,6}?(?:table|view|schema|database|procedure|proc|function|stage|tag
          |trigger|package|task)\s
      | (?:alter|drop|truncate)\s+(?:\w+\s+)?(?:table|view|schema|session)\s
      | insert\s+(?:into|overwrite|all|first)\s | (?:merge|copy)\s+into\s | delete\s+from\s
      | update\s+\S+\s+(?:\w+\s+){0,2}set\s
      | with\s+(?:recursive\s+)?\S+\s*(?:\([^()]*\)\s*)?as\s*\(
      | select\s[^;]*?\sfrom\s | unload\s*\( | declare\s+@ | use\s+(?:\w+\s+)?\S+\s*(?:;|go\b)
      | set\s+(?:[\w.@]+\s*=|\w+\s+(?:on|off|to)\b|tag\s+on\s) | begin\s*(?:;|transaction\b)
    )""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_TABLE = r"""\s+(?:if\s+not\s+exists\s+|table\s+)?(?:[^\s(.]{1,128}\.){0,3}["`\[]?(\w+)"""
_CREATES = re.compile(rf"\bcreate\s+(?:\w+\s+){{0,4}}?(?:table|view){_TABLE}")
_USES = re.compile(rf"\b(?:from|join|using|into|overwrite|update|table|like|clone){_TABLE}")
_PROGRAM_SUFFIXES = {".ipynb", ".java", ".js", ".py", ".scala", ".sh", ".xml", ".yaml", ".yml"}
_PROGRAM_SUFFIXES |= {".tfl", ".tflx"}


def claims(source: Script) -> bool:
    if isinstance(source, Text):
        return source.file.suffix in SQL_SUFFIXES or _looks_like_sql(source.file)
    if isinstance(source, Unclaimed):  # a named file may be a broken table, and is then refused
        may_be_code = not source.was_named or source.file.suffix in _PROGRAM_SUFFIXES
        return may_be_code and is_program(_file(source))
    # A table's title may be "Select rows from ...".
    return source.suffix not in TABLE_SUFFIXES and _looks_like_sql(source)


def group(claimed: Mapping[str, Sequence[Script]]) -> Iterator[tuple[str, Group[Script]]]:
    """One group for each feed, after those that create the tables which it uses."""
    groups = dict(Group.per_feed(claimed))
    for feed in _creators_first(claimed) if len(groups) > 1 else groups:
        yield feed, groups[feed]


def tables_made(scripts: Group[Script]) -> set[str]:
    """The last part of each one's name, going by a quick search."""
    with guard(scripts.place):
        return {
            name for one in scripts.sources for name in _CREATES.findall(_file(one).text.lower())
        }


def _creators_first(claimed: Mapping[str, Sequence[Script]]) -> Iterator[str]:
    """Feeds that need each other keep their order."""
    made: dict[str, set[str]] = {}
    needed: dict[str, set[str]] = {}
    for feed, scripts in claimed.items():
        with guard(feed):
            text = "\n".join(_file(script).text for script in scripts).lower()
        made[feed] = set(_CREATES.findall(text))
        needed[feed] = set(_USES.findall(text)) - made[feed]
    unmade = Counter(table for tables in made.values() for table in tables)
    while needed:
        ready = (feed for feed, tables in needed.items() if not any(map(unmade.get, tables)))
        feed = next(ready, next(iter(needed)))
        del needed[feed]
        unmade.subtract(made[feed])
        yield feed


def read(scripts: Group[Script], context: Context) -> None:
    from ..sql import replay

    sql: dict[str, str] = {}
    programs: dict[str, str] = {}
    for file in map(_file, scripts.sources):
        is_sql = file.suffix in SQL_SUFFIXES or _looks_like_sql(file)
        (sql if is_sql else programs)[file.place] = file.text
        context.skipped += not is_sql and file.suffix in TABLE_SUFFIXES  # most likely a log
    others = [ProgramFile(*each) for each in programs.items()]
    replay.read(list(sql.items()), context, others)
    context.leftovers += others


def _file(script: Script) -> File:
    return script if isinstance(script, File) else code_in(script.file)


def _looks_like_sql(file: File) -> bool:
    return file.suffix not in PROSE_SUFFIXES and bool(_SQL.match(file.opening))
