"""Deciding which of the names that the feeds use are the same asset.

A name joins the one longer name that it is a dotted suffix of, and a name without a platform joins
the one that has a platform. Names are taken longest first, so the order of loading never matters.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from dyetrace.graph.ids import NOWHERE, text_id
from dyetrace.model import names
from dyetrace.model.connections import BI_PLATFORMS
from dyetrace.model.facts import Ref

_VIEWERS = ("tableau", *BI_PLATFORMS)
_REPORTING_PLATFORMS = ("dbt", *_VIEWERS)
"""Their exposures, sheets and data sources are often named after the table that they show."""


@dataclass(eq=False)
class Identity:
    """One asset, and every name that it goes by."""

    platform: str
    spelling: str
    keys: list[str]
    """Its full name, then those of its aliases."""
    refs: list[Ref] = field(default_factory=list)
    inputs: dict[str, str] = field(default_factory=dict)
    """The key by which each input's edges call it."""
    rivals: list["Identity"] = field(default_factory=list)
    """For an ambiguous name, the assets that it might have meant."""

    @property
    def id(self) -> int:
        return text_id(f"{self.platform}\n{self.keys[0]}")


class Directory:
    """Finds assets by any dotted suffix of their names."""

    def __init__(self, identities: Iterable[Identity] = ()) -> None:
        self.identities: list[Identity] = []
        self._by_suffix: dict[str, list[Identity]] = defaultdict(list)
        for identity in identities:
            self.add(identity)

    def add(self, identity: Identity) -> None:
        self.identities.append(identity)
        for suffix in {suffix for key in identity.keys for suffix in _short_forms(key)}:
            self._by_suffix[suffix].append(identity)

    def meant(self, platform: str, spelling: str) -> int:
        """The id of the one asset that a name means, or `NOWHERE`."""
        found = self.find(names.platform(platform), names.key(spelling))
        return found[0].id if len(found) == 1 else NOWHERE

    def find(self, platform: str, key: str) -> list[Identity]:
        """The best matches: a whole name beats a suffix, and the same platform an unknown one."""
        found = [
            identity
            for identity in self._by_suffix.get(key, ())
            if not platform or identity.platform in (platform, "")
        ]
        found = [identity for identity in found if key in identity.keys] or found
        return [each for each in found if platform and each.platform == platform] or found


def identify(
    refs: Sequence[Ref],
    inputs: Mapping[Ref, Set[str]],
    aliases: Iterable[tuple[Ref, Ref]],
    same_as: Iterable[Sequence[str]],
    read_by_bi: Set[Ref] = frozenset(),
) -> tuple[list[Identity], list[str]]:
    """Group `refs`, which come in order of how far their spelling is trusted, and give warnings.

    `inputs` says whose edges use each ref. One input's `raw.customers` and `customers` stay two
    assets: joining them could fold a flow into a loop and hide its gap. A table that is
    `read_by_bi` is never taken for a report that was named after it.
    """
    spellings: dict[tuple[str, str], list[Ref]] = defaultdict(list)
    for ref in refs:
        spellings[names.platform(ref.platform), names.key(ref.asset)].append(ref)

    directory = Directory()
    for platform, key in sorted(spellings, key=lambda n: (-n[1].count("."), not n[0], n)):
        alike = spellings[platform, key]
        used_by = {each for ref in alike for each in inputs.get(ref, ())}
        matches = [
            match
            for match in directory.find(platform, key)
            if all(match.inputs.get(each, key) == key for each in used_by)
        ]
        if not read_by_bi.isdisjoint(alike):
            matches = [m for m in matches if m.platform not in _VIEWERS or key in m.keys]
        matches = [each for each in matches if each.platform not in _REPORTING_PLATFORMS] or matches
        if len(matches) == 1:
            identity = matches[0]
            identity.platform = identity.platform or platform
        else:
            spelling = min((ref.asset for ref in alike), key=lambda s: names.label(s) == s.strip())
            identity = Identity(platform, spelling.strip(), [key], rivals=matches)
            directory.add(identity)
        identity.refs += alike
        identity.inputs.update(dict.fromkeys(used_by, key))

    # A table's name reads better than its storage location.
    listed = [
        {name: _meant(directory, name) for name in sorted(group, key=is_address)}
        for group in same_as
    ]
    stated = [[found[0] for found in group.values() if len(found) == 1] for group in listed]
    return _join(directory, aliases, stated), list(_unjoined(listed))


def _join(
    directory: Directory, aliases: Iterable[tuple[Ref, Ref]], same_as: list[list[Identity]]
) -> list[Identity]:
    """Make one identity of those that a feed or the policy says are the same."""
    of_ref = {ref: identity for identity in directory.identities for ref in identity.refs}
    groups = [[of_ref[shown], of_ref[other]] for shown, other in sorted(aliases)]

    absorbed: set[Identity] = set()
    for members in groups + same_as:
        for member in members[1:]:
            kept, other = of_ref[members[0].refs[0]], of_ref[member.refs[0]]
            if other is not kept:
                kept.keys += other.keys
                kept.refs += other.refs
                kept.inputs |= other.inputs
                if not all(map(is_address, other.keys)):  # an address does not say which is meant
                    kept.rivals = []
                of_ref.update(dict.fromkeys(other.refs, kept))
                absorbed.add(other)

    remaining = [identity for identity in directory.identities if identity not in absorbed]
    for identity in remaining:
        identity.rivals = list(dict.fromkeys(of_ref[rival.refs[0]] for rival in identity.rivals))
    return remaining


def _meant(directory: Directory, name: str) -> list[Identity]:
    """The assets that a policy may mean by `name` or by `platform:name`."""
    platform, _, rest = name.partition(":")
    named = directory.find("", names.key(name))
    return named or directory.find(names.platform(platform), names.key(rest))


def _unjoined(same_as: list[dict[str, list[Identity]]]) -> Iterator[str]:
    """A group of which nothing is loaded is no cause for a warning."""
    for group in same_as:
        for name, found in group.items():
            if len(found) > 1:
                yield f"same_as: {name} could mean several assets. Write platform:full.name"
            elif not found and any(group.values()):
                yield f"same_as: no loaded asset is called {name}"


def is_address(name: str) -> bool:
    return "://" in name or name.startswith("/")


def _short_forms(key: str) -> list[str]:
    """The dots in `s3://lake/old.users` do not make it the table `users`."""
    return [key] if is_address(key) else names.suffixes(key)


def searchable(keys: Iterable[str]) -> str:
    """Keys written so that `searchable([suffix]) in searchable(keys)` finds a dotted suffix."""
    return "".join(f".{key}\n" for key in keys)


def keys_in(searchable_names: str) -> list[str]:
    return searchable_names[1:-1].split("\n.")
