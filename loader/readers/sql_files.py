"""SQL scripts. Those of one feed are read together, since each may use what another creates."""

import re

from ..context import Context
from ..files.programs import ProgramFile, is_program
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
group = Group.per_feed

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
_PROGRAM_SUFFIXES = {".ipynb", ".java", ".js", ".py", ".scala", ".sh", ".xml", ".yaml", ".yml"}


def claims(source: File | Text | Unclaimed) -> bool:
    if isinstance(source, Text):
        return source.file.suffix in SQL_SUFFIXES or _looks_like_sql(source.file)
    if isinstance(source, Unclaimed):  # a named file may be a broken table, and is then refused
        may_be_code = not source.was_named or source.file.suffix in _PROGRAM_SUFFIXES
        return may_be_code and is_program(source.file)
    # A table's title may be "Select rows from ...".
    return source.suffix not in TABLE_SUFFIXES and _looks_like_sql(source)


def read(scripts: Group[File | Text | Unclaimed], context: Context) -> None:
    from ..sql import replay

    files = (one if isinstance(one, File) else one.file for one in scripts.sources)
    sql: dict[str, str] = {}
    programs: dict[str, str] = {}
    for file in files:
        is_sql = file.suffix in SQL_SUFFIXES or _looks_like_sql(file)
        (sql if is_sql else programs)[file.place] = file.text
    replay.read(list(sql.items()), context, [ProgramFile(*each) for each in programs.items()])


def _looks_like_sql(file: File) -> bool:
    return file.suffix not in PROSE_SUFFIXES and bool(_SQL.match(file.opening))
