"""The parts of a policy, and their defaults."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from dyetrace.model.kinds import Check, Kind, Rule

DEFAULT_TAGS = ("PII", "PHI", "PCI", "GDPR", "HIPAA", "Confidential", "Restricted", "Sensitive")
DEFAULT_HOPS = dict.fromkeys(Kind, Rule.INHERIT) | {
    Kind.REVEAL: Rule.REVIEW,
    Kind.MASK: Rule.STOP,
    Kind.AGGREGATE: Rule.REVIEW,
    Kind.INDIRECT: Rule.STOP,
}
STALE_AFTER_DAYS = 30
MIN_GROUP_SIZE = 5
HISTORY_DAYS = 30


class PartialLineage(StrEnum):
    """What to expect of a tag past an edge without columns."""

    TRUST = "trust"
    RECLASSIFY = "reclassify"
    BLOCK = "block"


@dataclass(frozen=True)
class TagPolicy:
    aliases: tuple[str, ...] = ()
    access_policy: str = ""
    purposes: tuple[str, ...] = ()
    """Empty allows any."""
    retention_days: int | None = None
    hops: Mapping[Kind, Rule] = field(default_factory=dict)
    satisfied_by: tuple[str, ...] = ()
    regulations: tuple[str, ...] = ()
    warehouse_tag: str = ""


@dataclass(frozen=True)
class Exemption:
    """An exception: `target` may lack `tags`, or any tag if there are none."""

    target: str
    tags: tuple[str, ...] = ()
    reason: str = ""
    owner: str = ""
    expires: date | None = None
    source: str | None = None
    """If set, only the edge from here to `target` is cut."""
    place: str = field(default="", repr=False)
    rule: Check | None = None
    """If set, only the findings of this rule are excused."""
    subjects: tuple[str, ...] = ()
    """If set, only the findings with these subjects: those that there were when it was recorded."""
    answers_review: bool = field(default=False, repr=False)
    """It covers only what needs review, and not a plain copy that takes the same place later."""
    accepted: tuple[tuple[str, str, str], ...] = field(default=(), repr=False)
    """If set, only these flows, and only while they leave no more of the value.

    Each is a column of `source`, a column of `target`, and the hop's kind or, without a `source`,
    the exposure. An empty column is that node itself.
    """
    origins: tuple[tuple[str, str, str], ...] = field(default=(), repr=False)
    """With `accepted`: the platform, asset and column of each source that it was made for."""
    extent: tuple[str, ...] = field(default=(), repr=False)
    """With `subjects`: all that those findings took in."""

    def live(self, today: date) -> bool:
        return self.expires is None or today <= self.expires

    @property
    def covers_flows(self) -> bool:
        return self.rule in (None, Check.GAP, Check.REVIEW, Check.BLOCKED)

    def excuses(self, rule: str, subject: str, tags: Set[str]) -> bool:
        """Whether it applies to a finding at its target, for any of the finding's tags."""
        # A combination is a missing tag too.
        about_rule = self.rule in (None, rule) or (rule == Check.COMBINATION and self.covers_flows)
        about_tags = not self.tags or not tags or not tags.isdisjoint(self.tags)
        return about_rule and about_tags and (not self.subjects or subject in self.subjects)


@dataclass(frozen=True)
class CustomCategory:
    """A kind of sensitive data for `suggest`: the user's own, or a change to a built-in one."""

    name: str
    tag: str = ""
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Combination:
    """Tags that are harmless apart, and together need the tag `becomes`."""

    all: tuple[str, ...]
    becomes: str


@dataclass(frozen=True)
class SyncSource:
    """What `sync` refreshes a feed from."""

    place: str
    """A URL, or a path."""
    dialect: str = ""
    history_days: int = HISTORY_DAYS

    @property
    def is_url(self) -> bool:
        return "://" in self.place

    @property
    def scheme(self) -> str:
        return self.place.partition("://")[0].partition("+")[0] if self.is_url else ""


@dataclass(frozen=True)
class Retention:
    """An asset that an erasure must leave alone."""

    target: str
    reason: str
    place: str = field(default="", repr=False)


@dataclass(frozen=True)
class ErasureRule:
    """What an erasure does in `target`, or else in the assets that have `tag`."""

    action: str
    target: str = ""
    tag: str = ""
    reason: str = ""
