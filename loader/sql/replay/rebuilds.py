"""Whether the tag that a statement sets is on its table once all the statements have run.

The statement may never run. Or the table may be made again, which drops its tags.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from .actions import Create, Operation, SetTag

TagKey = tuple[str, str]
"""The keys of a column and of a tag's name."""


def if_it_runs(step: Operation) -> Operation:
    """A step of code that failed, was rolled back, or is not called."""
    return step._replace(is_conditional=True) if isinstance(step.action, SetTag) else step


class _Code(NamedTuple):
    """What runs as a whole: one way through a file's own statements, or one routine."""

    place: str
    routine: str
    rendering: int

    @classmethod
    def of(cls, step: Operation) -> "_Code":
        return cls(step.place, step.code if step.in_routine else "", step.rendering)


@dataclass
class Rebuilds:
    """The code that makes one table, and the code that tags it."""

    at: datetime | None = None
    """When a log last saw it made."""
    added: dict[str, datetime] = field(default_factory=dict)
    """When a log last saw each column added, or given its name."""
    _makers: dict[_Code, bool] = field(default_factory=dict)
    """Each, and whether it too may never run."""
    _rebuilders: set[_Code] = field(default_factory=set)
    _taggers: dict[TagKey, set[_Code]] = field(default_factory=lambda: defaultdict(set))
    """Those that set the tag whenever they run, or whenever they make the table."""
    _skipped: tuple[str, int, datetime | None] | None = None
    """Where and when a CREATE last found the table there, and so did nothing."""

    def __bool__(self) -> bool:
        return bool(self._rebuilders)

    @property
    def places(self) -> set[str]:
        """The files that make it anew."""
        return {code.place for code in self._rebuilders}

    def note_create(self, create: Create, step: Operation, at: datetime | None) -> None:
        self._makers[_Code.of(step)] = step.is_conditional or step.in_routine
        if (create.replaces or create.query or at) and not (create.keeps_tags or create.if_missing):
            self.note_rebuild(step, at)

    def note_rebuild(self, step: Operation, at: datetime | None) -> None:
        """Another table takes the name, and has none of the tags that were on it."""
        self._rebuilders.add(_Code.of(step))
        self.at = at

    def is_made_by(self, step: Operation) -> bool:
        return _Code.of(step) in self._makers

    def note_skipped(self, step: Operation, at: datetime | None) -> None:
        self._skipped = step.place, step.line, at

    def note_tag(self, key: TagKey, step: Operation, at: datetime | None) -> None:
        taggers, code = self._taggers[key], _Code.of(step)
        runs = not step.is_conditional or self._makers.get(code)
        if runs and (step.place, step.line, at) != self._skipped:
            taggers.add(code)

    def doubt(self, key: TagKey) -> str:
        """A script that only sets tags is taken to run after the scripts that make the tables."""
        if key not in self._taggers:
            return ""
        if not (taggers := self._taggers[key]):
            return "the statement that sets the tag may have no effect"
        is_first = not taggers.isdisjoint(self._makers)
        later = [code for code in self._rebuilders - taggers if is_first or code.routine]
        return f"{min(later).place} can make its table without the tag" if later else ""
