"""A policy, and the questions that the analyses put to it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from dyetrace.model import names
from dyetrace.model.connections import Connection
from dyetrace.model.errors import InputError
from dyetrace.model.kinds import Check, Kind, Rule, Severity
from dyetrace.policy.settings import (
    DEFAULT_HOPS,
    DEFAULT_TAGS,
    MIN_GROUP_SIZE,
    STALE_AFTER_DAYS,
    Combination,
    CustomCategory,
    ErasureRule,
    Exemption,
    PartialLineage,
    Retention,
    SyncSource,
    TagPolicy,
)
from dyetrace.policy.spelling import identity, is_classifier, odd_words, resemblance, stands_for

_SEVERITY = (Rule.INHERIT, Rule.REVIEW, Rule.BLOCK)
_PARTIAL_RULES = {
    PartialLineage.TRUST: Rule.INHERIT,
    PartialLineage.RECLASSIFY: Rule.REVIEW,
    PartialLineage.BLOCK: Rule.BLOCK,
}
_UNSET = TagPolicy()


@dataclass(frozen=True)
class Policy:
    """`Policy()` is the defaults. A *spelling* is a tag as stored: `name` or `name=value`."""

    tags: Mapping[str, TagPolicy] = field(
        default_factory=lambda: dict.fromkeys(DEFAULT_TAGS, _UNSET)
    )
    """The governed tags, by canonical name."""
    hops: Mapping[Kind, Rule] = field(default_factory=dict)
    functions: Mapping[str, Kind] = field(default_factory=dict)
    """By name key."""
    partial_lineage: PartialLineage = PartialLineage.TRUST
    stale_after_days: int = STALE_AFTER_DAYS
    min_group_size: int = MIN_GROUP_SIZE
    combinations: tuple[Combination, ...] = ()
    categories: tuple[CustomCategory, ...] = field(default=(), repr=False)
    exceptions: tuple[Exemption, ...] = ()
    retain: tuple[Retention, ...] = ()
    erasure: tuple[ErasureRule, ...] = field(default=(), repr=False)
    same_as: tuple[tuple[str, ...], ...] = ()
    set_aside: Mapping[str, TagPolicy] = field(default_factory=dict)
    """The tags that `only` left out. They can still satisfy a governed one."""
    rules: Mapping[Check, Severity] = field(default_factory=dict, repr=False)
    """The severities that the file sets for the rules of `check`."""
    path: Path | None = field(default=None, repr=False)
    sources: Mapping[str, SyncSource] = field(default_factory=dict, repr=False)
    connections: Mapping[str, Connection] = field(default_factory=dict, repr=False)
    """By folded name. Only a load uses them, so they are no part of the fingerprint."""

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with any setting, but not with comments or the file's name."""
        # Kept runs hold fingerprints, so a setting that a later release added counts only if used.
        later = (self.rules, self.categories, self.erasure)
        settings = repr(self) + (repr(later) if any(later) else "")
        return hashlib.sha256(settings.encode()).hexdigest()[:16]

    def canonical(self, name: str) -> str:
        """The policy's own name for a tag that was given in any case, or by an alias."""
        wanted = identity(name)
        by_name = (tag for tag in self._known if identity(tag) == wanted)
        by_alias = (tag for tag in self._known if wanted in map(identity, self._names(tag)))
        return next(by_name, None) or next(by_alias, name.strip())

    def matches(self, spelling: str, name: str) -> bool:
        """Whether a stored tag stands for the tag `name`, governed or not."""
        answers = self._matches
        if (spelling, name) not in answers:
            accepted = self._names(self.canonical(name))
            answers[spelling, name] = any(stands_for(spelling, each) for each in accepted)
        return answers[spelling, name]

    def means(self, spelling: str) -> frozenset[str]:
        """The governed tags that a stored tag stands for."""
        if spelling not in self._means:
            found = (tag for tag in self.tags if self.matches(spelling, tag))
            self._means[spelling] = frozenset(found)
        return self._means[spelling]

    def satisfies(self, spelling: str) -> frozenset[str]:
        """The governed tags that a stored tag stands for, or is stronger than."""
        return self.means(spelling).union(
            tag for tag, stronger in self._stronger if self.matches(spelling, stronger)
        )

    def odd_words(self, spelling: str) -> frozenset[str]:
        """Those of a spelling that neither name a tag nor describe the data."""
        return odd_words(spelling, (name for tag in self._known for name in self._names(tag)))

    def near_miss(self, spelling: str) -> str | None:
        """The governed tag that an ungoverned spelling looks like a typo of."""
        if any(self.matches(spelling, tag) for tag in self._known):
            return None
        scores = {
            tag: max(resemblance(spelling, name) for name in self._names(tag)) for tag in self.tags
        }
        return max(scores, key=scores.__getitem__) if any(scores.values()) else None

    def only(self, tags: Iterable[str]) -> "Policy":
        """A policy that governs exactly `tags`. Given none, this one: something is governed."""
        chosen = {identity(name): name for name in map(self.canonical, tags)}
        if "" in chosen:
            raise InputError("A tag's name cannot be empty.")
        if not chosen:
            return self
        governed = {name: self._known.get(name, _UNSET) for name in chosen.values()}
        return replace(
            self,
            tags=governed,
            set_aside={name: tag for name, tag in self._known.items() if name not in governed},
            combinations=tuple(each for each in self.combinations if each.becomes in governed),
            exceptions=tuple(
                replace(each, tags=tuple(chosen.get(identity(tag), tag) for tag in each.tags))
                for each in self.exceptions
            ),
        )

    def rule(self, tag: str, kind: Kind, *, partial: bool = False) -> Rule:
        """What is expected of `tag` at a hop. A `partial` hop is an edge without columns."""
        own = self.tags.get(tag, _UNSET).hops
        rule = own.get(kind) or self.hops.get(kind) or DEFAULT_HOPS[kind]
        if not partial:
            return rule
        for_partial = _PARTIAL_RULES[self.partial_lineage]
        if kind == Kind.UNKNOWN:
            return for_partial
        return rule if rule == Rule.STOP else max(rule, for_partial, key=_SEVERITY.index)

    def kind_of(self, kind: Kind, functions: Sequence[str]) -> Kind:
        """The weakest declared kind among the functions a value passes through, or else `kind`."""
        declared = filter(None, map(self._declared_kind, functions))
        return max(declared, key=list(Kind).index, default=kind)

    def _declared_kind(self, function: str) -> Kind | None:
        return self.functions.get(self.declared_as(function))

    def declared_as(self, function: str) -> str:
        """The one of `functions` that a call is taken for, if any."""
        call = names.key(function)
        for suffix in names.suffixes(call):
            if suffix in self.functions:
                return suffix
        longer = [name for name in self.functions if name.endswith(f".{call}")]
        return longer[0] if len(longer) == 1 else ""

    def _names(self, tag: str) -> list[str]:
        settings = self._known.get(tag, _UNSET)
        found = [tag, *settings.aliases]
        # What `fix` writes to the warehouse must count when it is loaded back.
        in_warehouse = names.parts(settings.warehouse_tag)[-1].text
        if in_warehouse and not is_classifier(in_warehouse):
            found.append(in_warehouse)
        return found

    @cached_property
    def _known(self) -> dict[str, TagPolicy]:
        return {**self.tags, **self.set_aside}

    @cached_property
    def _stronger(self) -> list[tuple[str, str]]:
        """Each governed tag with each tag that satisfies it, directly or through others."""
        pairs: list[tuple[str, str]] = []
        for tag in self.tags:
            reached = [tag]
            for name in reached:
                stronger = map(self.canonical, self._known.get(name, _UNSET).satisfied_by)
                reached.extend(each for each in stronger if each not in reached)
            pairs.extend((tag, name) for name in reached[1:])
        return pairs

    @cached_property
    def _matches(self) -> dict[tuple[str, str], bool]:
        return {}

    @cached_property
    def _means(self) -> dict[str, frozenset[str]]:
        return {}
