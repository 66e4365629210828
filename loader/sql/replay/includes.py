"""Files that a script tells its client to run."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath

from dyetrace.model.facts import Break
from dyetrace.model.kinds import Reason

from ..parse import dialects
from .order import precedes
from .script import SplitScript

_INCLUDE = re.compile(
    r"""(?m)^[ \t]*(?:\\(?:ir?|include(?:_relative)?)|:r|\.read|-- MAGIC +%run)[ \t]+"""
    r"""["']?((?<=["'])[^"'\n]+|[^\s;]+)"""
)
_SQLPLUS_INCLUDE = re.compile(
    r"""(?im)^[ \t]*(?:@@?|start[ \t]+(?!with\b|transaction\b))["']?([\w./\\&?-][^\s;"']*)"""
)


def missing_includes(
    scripts: Sequence[tuple[str, str]], parsed: Sequence[SplitScript]
) -> Iterator[Break]:
    """A break for each that the feed lacks."""
    paths = [PureWindowsPath(place.lower()) for place, _ in scripts]
    loaded = {name for path in paths for name in (path.name, path.stem)}
    for place, included in _includes(scripts, parsed):
        for name in included:
            if name.lower() not in loaded:
                detail = f"{place}: it runs {name}, which is not in the same feed"
                yield Break("", "", "", Reason.OPAQUE_CODE, detail)


def with_doubtful_order(
    scripts: Sequence[tuple[str, str]], parsed: Sequence[SplitScript]
) -> list[SplitScript]:
    """A file that a script runs before one with a lower number is not sure to undo that one."""
    early = {
        name
        for _, included in _includes(scripts, parsed)
        for index, name in enumerate(included)
        if any(precedes(later, name) for later in included[index + 1 :])
    }
    return [
        one._replace(optional=[range(sys.maxsize)])
        if PureWindowsPath(one.file.place).name in early
        else one
        for one in parsed
    ]


def _includes(
    scripts: Sequence[tuple[str, str]], parsed: Sequence[SplitScript]
) -> Iterator[tuple[str, list[str]]]:
    of_oracle = {script.file.place for script in parsed if script.dialect == "oracle"}
    for place, text in scripts:
        started = _SQLPLUS_INCLUDE.findall(
            dialects.without_comments(text) if place in of_oracle else ""
        )
        yield place, [PureWindowsPath(one).name for one in (*_INCLUDE.findall(text), *started)]
