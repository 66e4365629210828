"""The order in which to read the statements of several files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PureWindowsPath
from typing import NamedTuple

from .. import tables_in
from .actions import (
    Action,
    Create,
    Describe,
    Drop,
    Operation,
    ParsedScript,
    Rename,
    SearchPath,
    Select,
    SetSearchPath,
)
from .catalog import Path, ends_with, is_temporary, path, qualified

_NUMBERED = re.compile(
    r"(?!(?=\d*[a-f])[\da-f]{7,}(?![a-z]))"
    r"[A-Za-z]?(?!\d\d?[._-]\d\d?[._-]20\d\d(?!\d))(\d+(?:[._-]\d+)*)"
)
"""Neither a hash nor a date that ends in its year sorts."""
_STAMP = re.compile(r"\A20\d{6,12}(?!\d)")
"""A date, with or without its time."""


class PlannedOperation(NamedTuple):
    script: ParsedScript
    step: Operation
    search_path: SearchPath


def _number(place: str) -> tuple[int, ...]:
    match = _NUMBERED.match(re.split(r"[\\/]", place)[-1])
    digits = _STAMP.sub(lambda stamp: stamp[0].ljust(14, "0"), match[1] if match else "")
    return tuple(map(int, re.findall(r"\d+", digits)))


def precedes(one: str, other: str) -> bool:
    """Only numbered files, as migrations are, are known to run one after the other."""
    return bool(_number(one)) and _number(one) < _number(other)


def out_of_turn(places: Sequence[str]) -> Iterator[str]:
    """Those that come before a file with a lower number."""
    lowest: tuple[int, ...] = ()
    for place in reversed(places):
        number = _number(place)
        if lowest and lowest < number:
            yield place
        else:
            lowest = number or lowest


def is_next_to(one: str, other: str) -> bool:
    """Numbered files of two folders may be for two databases."""
    return PureWindowsPath(one).parent == PureWindowsPath(other).parent


def moved(search_path: SearchPath, use: SetSearchPath) -> SearchPath:
    lasting = search_path.schemas if search_path.lasting is None else search_path.lasting
    if use.ends_local:
        return SearchPath(search_path.database, lasting)
    database = search_path.database if use.database is None else use.database
    if not use.is_local:
        return SearchPath(database, use.schemas)
    # Outside a transaction it has no effect, and a migration tool may have opened one.
    either = dict.fromkeys([*use.schemas, *(lasting or ["public"])])
    return SearchPath(database, tuple(either), lasting)


def plan(scripts: Sequence[ParsedScript], start: SearchPath) -> Iterator[PlannedOperation]:
    """Each file from top to bottom, pausing while another defines a table that it needs."""
    ranked = sorted(
        scripts, key=lambda script: (script.is_routine, _number(script.place), script.place)
    )
    return _Planner([list(_scoped(script, start)) for script in ranked]).run()


def _scoped(script: ParsedScript, search_path: SearchPath) -> Iterator[PlannedOperation]:
    for step in script.steps:
        if isinstance(step.action, SetSearchPath):
            search_path = moved(search_path, step.action)
        else:
            yield PlannedOperation(script, step, search_path)


def _defined(action: Action) -> list[str]:
    match action:
        case Create(shown_by="") | Describe(adds=True):
            return [action.table]
        case Rename(swap=False):
            return [action.new]
    return []


def _needed(action: Action) -> list[str]:
    needed = tables_in(query) if (query := getattr(action, "query", None)) else []
    if isinstance(action, Create):
        return [
            *needed,
            *(one.table for one in action.like),
            *([action.table] if action.shown_by else []),
        ]
    if isinstance(action, Select | Drop):
        return needed
    if isinstance(action, Rename) and action.swap:
        needed.append(action.new)
    return [*needed, *getattr(action, "sources", ()), *filter(None, [getattr(action, "table", "")])]


class _Creation(NamedTuple):
    name: Path
    file: int
    position: int
    temporary: bool


class _Planner:
    def __init__(self, files: list[list[PlannedOperation]]) -> None:
        self._files = files
        self._next = [0] * len(files)
        self._hoisted: set[tuple[int, int]] = set()
        self._definitions: dict[str, list[_Creation]] = defaultdict(list)
        for file, steps in enumerate(files):
            for index, (_, step, search_path) in enumerate(steps):
                for name in _defined(step.action):
                    temporary = (
                        is_temporary(name) or getattr(step.action, "type", "") == "temporary"
                    )
                    full = path(qualified(name, step.search_path or search_path)[0])
                    self._definitions[full[-1]].append(_Creation(full, file, index, temporary))

    def run(self) -> Iterator[PlannedOperation]:
        for first, steps in enumerate(self._files):
            goals = {first: len(steps) - 1}  # a stack: each file, and the last step wanted of it
            while goals:
                file = next(reversed(goals))
                index = self._next[file]
                if index > goals[file]:
                    del goals[file]
                elif (file, index) in self._hoisted:
                    self._next[file] += 1
                elif not (awaited := self._awaited(file, index, goals)):
                    self._next[file] += 1
                    yield self._files[file][index]
                elif awaited.file in goals:
                    self._hoisted.add((awaited.file, awaited.position))
                    yield self._files[awaited.file][awaited.position]
                else:
                    goals[awaited.file] = awaited.position

    def _done(self, definition: _Creation) -> bool:
        _, file, index, _ = definition
        return index < self._next[file] or (file, index) in self._hoisted

    def _awaited(self, file: int, index: int, paused: dict[int, int]) -> _Creation | None:
        script, step, search_path = self._files[file][index]
        for name in _needed(step.action):
            found = self._definitions_of(name, step.search_path or search_path)
            if any(one.file == file and one.temporary and self._done(one) for one in found):
                continue
            found = [one for one in found if not one.temporary] or found
            exists = any(map(self._done, found))
            for one in found:
                if self._done(one) or (one.file, one.position) == (file, index):
                    continue
                if exists and self._files[one.file][0].script.is_routine:
                    continue
                if one.file in paused:
                    if not exists and not search_path.schemas[1:] and self._can_hoist(one):
                        return one
                elif not (
                    exists
                    and (
                        one.temporary
                        or precedes(script.place, self._files[one.file][0].script.place)
                    )
                ):
                    return one
        return None

    def _definitions_of(self, name: str, search_path: SearchPath) -> list[_Creation]:
        wanted = [path(full) for full in qualified(name, search_path)]
        return [
            one
            for one in self._definitions.get(wanted[0][-1], ())
            if any(ends_with(one.name, full) or ends_with(full, one.name) for full in wanted)
        ]

    def _can_hoist(self, definition: _Creation) -> bool:
        """A plain CREATE TABLE says what the table looks like, wherever in its file it stands."""
        steps = self._files[definition.file]
        action = steps[definition.position].step.action
        if not isinstance(action, Create) or action.query or action.like or action.replaces:
            return False
        between = (
            one.step.action for one in steps[self._next[definition.file] : definition.position]
        )
        return not definition.temporary and not any(
            isinstance(other, Drop | Rename) and path(other.table)[-1] == definition.name[-1]
            for other in between
        )
