"""A table that is made again loses its tags. Unordered scripts do not say which ran last."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from .actions import Create, Operation


class _Code(NamedTuple):
    """What runs as a whole: a file's own statements, or one routine."""

    place: str
    routine: str

    @classmethod
    def of(cls, step: Operation) -> "_Code":
        return cls(step.place, step.code if step.in_routine else "")


@dataclass
class Rebuilds:
    """The code that makes one table, and the code that tags it."""

    at: datetime | None = None
    """When a log last saw it made."""
    _makers: set[_Code] = field(default_factory=set)
    _rebuilders: set[_Code] = field(default_factory=set)
    _taggers: dict[tuple[str, str], set[_Code]] = field(default_factory=lambda: defaultdict(set))

    def __bool__(self) -> bool:
        return bool(self._rebuilders)

    def note_create(self, create: Create, step: Operation, at: datetime | None) -> None:
        self._makers.add(_Code.of(step))
        if (create.replaces or create.query or at) and not (create.keeps_tags or create.if_missing):
            self._rebuilders.add(_Code.of(step))
            self.at = at

    def note_tag(self, key: tuple[str, str], step: Operation) -> None:
        self._taggers[key].add(_Code.of(step))

    def doubt(self, key: tuple[str, str]) -> str:
        """A script that only sets tags is taken to run after the scripts that make the tables."""
        taggers = self._taggers.get(key)
        if self.at or not taggers:
            return ""
        is_first = not taggers.isdisjoint(self._makers)
        later = [code for code in self._rebuilders - taggers if is_first or code.routine]
        return f"{min(later).place} makes its table again without the tag" if later else ""
