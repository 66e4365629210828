"""Files that a script tells its client to run."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from dyetrace.model.facts import Break, fingerprint
from dyetrace.model.kinds import Reason

from ..parse import dialects
from .actions import Operation, ParsedScript
from .catalog import TableVersion, path
from .order import out_of_turn
from .script import SplitScript
from .statements.opaque import naming

_INCLUDE = re.compile(
    r"""(?m)^[ \t]*(?:\\(?:ir?|include(?:_relative)?)|:r|\.read|-- MAGIC +%run)[ \t]+"""
    r"""["']?((?<=["'])[^"'\n]+|[^\s;]+)"""
)
_MYSQL_INCLUDE = re.compile(r"(?im)^[ \t]*(?:source|\\\.)[ \t]+([^\s;]+\.sql)\b")
_SQLPLUS_INCLUDE = re.compile(
    r"""(?im)^[ \t]*(?:@@?|start[ \t]+(?!with\b|transaction\b))["']?([\w./\\&?-][^\s;"']*)"""
)


Includes = Sequence[tuple[str, list[str]]]
"""The place of each script, and the names of the files that it runs, in order."""


def includes_in(scripts: Sequence[tuple[str, str]], parsed: Sequence[SplitScript]) -> Includes:
    of_oracle = {script.file.place for script in parsed if script.dialect == "oracle"}
    found = []
    for place, saved in scripts:
        text = saved.replace("\r", "\n")
        started = _SQLPLUS_INCLUDE.findall(
            dialects.without_comments(text) if place in of_oracle else ""
        )
        included = (*_INCLUDE.findall(text), *_MYSQL_INCLUDE.findall(text), *started)
        found.append((place, [PureWindowsPath(one).name for one in included]))
    return found


def missing_includes(includes: Includes) -> Iterator[Break]:
    """A break for each that the feed lacks."""
    paths = [PureWindowsPath(place.lower()) for place, _ in includes]
    loaded = {name for path in paths for name in (path.name, path.stem)}
    for place, included in includes:
        for name in included:
            if name.lower() not in loaded:
                detail = f"{place}: it runs {name}, which is not in the same feed"
                yield Break("", "", "", Reason.OPAQUE_CODE, detail)


def hidden_tables(includes: Includes, tables: Sequence[TableVersion]) -> Iterator[Break]:
    """Each file is traced in a session of its own, though an included one shares its caller's."""
    joined = {name.lower() for place, run in includes for name in run}
    joined |= {PureWindowsPath(place).name.lower() for place, run in includes if run}

    def users(places: set[str]) -> set[str]:
        return {PureWindowsPath(place).name.lower() for place in places} & joined

    makers: dict[str, set[str]] = defaultdict(set)
    for table in (one for one in tables if one.temporary and not one.dropped):
        makers[path(table.ref.asset)[-1]] |= users(table.writers)
    for table in (one for one in tables if not one.temporary):
        last = path(table.ref.asset)[-1]
        for place in sorted(users(table.readers) - makers[last]) if makers[last] else ():
            detail = f"{place}: its {last} may be the temporary table of {min(makers[last])}"
            yield Break("", "", "", Reason.OPAQUE_CODE, detail)


def run_again(includes: Includes, scripts: Sequence[tuple[str, str]]) -> Iterator[ParsedScript]:
    """A file is traced once, though each run of it may have another schema or other variables."""
    texts = {PureWindowsPath(place).name.lower(): text for place, text in scripts}
    for place, included in includes:
        for name, runs in Counter(map(str.lower, included)).items():
            if runs > 1 and name in texts:
                found = naming(texts[name], f"{place}: it runs {name} more than once")
                script = ParsedScript(place, "", is_routine=True)
                script.steps.append(
                    Operation(found, 0, "", place=place, code=fingerprint(texts[name]))
                )
                yield script


def with_doubtful_order(includes: Includes, parsed: Sequence[SplitScript]) -> list[SplitScript]:
    """A file that a script runs before one with a lower number is not sure to undo that one."""
    early = {name for _, included in includes for name in out_of_turn(included)}
    return [
        one._replace(optional=[range(sys.maxsize)])
        if PureWindowsPath(one.file.place).name in early
        else one
        for one in parsed
    ]
