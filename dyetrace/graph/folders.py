"""Assets that share storage: one job writes `users/day=1`, another reads `users` or `users/*`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

import pandas as pd

from dyetrace.graph.identity import Identity, is_address
from dyetrace.model.facts import GLOBAL_TEMPORARY, STAR

_AZURE = r"\.(?:blob|dfs)\.core\.windows\.net"
_SAME_STORAGE = [
    (re.compile(pattern), usual)
    for pattern, usual in (
        (rf"(?:abfs|wasb)s?://([^@/]+)@([^./]+){_AZURE}", r"azure://\2/\1"),
        (rf"(?:https?|azure)://([^./]+){_AZURE}", r"azure://\1"),
        (r"https?://([^/]+)\.s3[\w.-]*\.amazonaws\.com", r"s3://\1"),
        (r"https?://s3[\w.-]*\.amazonaws\.com/", "s3://"),
        (r"https?://storage\.googleapis\.com/", "gs://"),
        (r"dbfs://[^/]*/volumes/", "file:///volumes/"),
        (r"dbfs://[^/]*|file:///dbfs(?=/)", "dbfs://"),
        (r"hdfs://(?=/)", "hdfs://*"),  # whichever cluster the job ran on
        (r"hdfs://([^/:]+):\d+", r"hdfs://\1"),
    )
]
"""The starts of addresses that tools write in several ways."""

_NO_SCHEME = "file:///"
_DEFAULT_FILE_SYSTEMS = {"hdfs": "hdfs://*/", "dbfs": "dbfs:///"}
"""Where Hive and Spark may look for a path that has no scheme."""

_WILDCARD = re.compile(r"[*?\[{]")
_CHOICE = re.compile(r"(.*?)\{([^{}]*,[^{}]*)\}(.*)")
_PLACEHOLDER = re.compile(r"\$?\{.*\}|\{.*")
_FIRST_TO_LAST_WILDCARD = re.compile(r"\$?[*?\[{](?:.*[*?\]}])?")
_UNLOADED_PART = re.compile(r"(.*[^/])(_\d{1,2}_\d+_\d+|\d{4}_part_\d+)(\.[\w.]+)?")
"""What Snowflake and Redshift add to the path that they were told to unload to."""
_PARTITION_DECORATOR = re.compile(r"(.+)\$(\d{4,10}|__null__|__unpartitioned__)")
_TABLES = "tables"
_TABLE_DEPTH = 2

Steps = tuple[str, ...]


@dataclass
class _Place:
    """A folder or a file, in the tree of all that are named."""

    assets: set[int] = field(default_factory=set)
    inside: dict[str, "_Place"] = field(default_factory=lambda: defaultdict(_Place))

    def everything(self) -> Iterator[int]:
        pending = [self]
        while pending:
            place = pending.pop()
            yield from place.assets
            pending += place.inside.values()


def folder_flows(
    edges: pd.DataFrame, tagged: pd.Series, identities: Sequence[Identity]
) -> set[tuple[int, int]]:
    """Whoever reads a folder or a glob reads its files, and what is put in one is in its files."""
    if not (located := _located(identities)):
        return set()
    return set(_flows(located, set(edges.source_asset), {*edges.target_asset, *tagged}))


def readers_of(
    homes: Iterable[tuple[int, str]], read: Set[int], identities: Sequence[Identity]
) -> set[tuple[int, int]]:
    """Each table that has an address, with each asset that is read there."""
    homes = list(homes)
    tables = {table for table, _ in homes}
    named = _named_addresses(identities)
    located = _addresses([*named, *homes], _mounts(identities))
    places = read & {asset for asset, _ in named}
    flows = _flows(list(located), places, tables)
    return {(table, place) for table, place in flows if table in tables and table != place}


def sharing_storage(keys: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Every pair of names that `folder_flows` might join, whatever their platforms and uses."""
    keys = list(keys)
    if not any(map(_names_shards, keys)):
        keys = [key for key in keys if is_address(key) or GLOBAL_TEMPORARY in key]
    identities = [Identity("", key, [key]) for key in keys]
    key_of = {identity.id: identity.spelling for identity in identities}
    every = set(key_of)
    return ((key_of[a], key_of[b]) for a, b in _flows(_located(identities), every, every))


def _located(identities: Sequence[Identity]) -> list[tuple[int, Steps, bool]]:
    addresses = _addresses(_named_addresses(identities), _mounts(identities))
    return [*addresses, *_shards(identities), *_global_temporaries(identities)]


def _flows(
    located: Sequence[tuple[int, Steps, bool]], read: Set[int], filled: Set[int]
) -> Iterator[tuple[int, int]]:
    """`located` has each asset, its steps from the root, and whether they are a glob."""
    root = _Place()
    for asset, steps, _ in located:
        place = root
        for step in steps:
            place = place.inside[step]
        place.assets.add(asset)
    # A glob that is only read is no file: nothing can be read from it under another name.
    queries = {asset for asset, _, is_glob in located if is_glob} - filled
    for asset, steps, is_glob in located:
        if is_glob:
            for other in _matched(root, steps):
                pairs = ((other, asset), (asset, other))
                yield from ((a, b) for a, b in pairs if b in read and a not in queries)
            continue
        place = root
        # Two tables of one name are two because `identify` could not tell that they are the same.
        for step in steps[:-1] if steps[0] == _TABLES and len(steps) == _TABLE_DEPTH else steps:
            place = place.inside[step]
            for folder in place.assets:
                if folder in read:
                    yield asset, folder
                if folder in filled and asset in read:
                    yield folder, asset


def _matched(root: _Place, glob: Steps) -> Iterator[int]:
    """The folders that may hold a match, the matches, and all that is inside them."""
    places = [root]
    for pattern in glob:
        yield from (asset for place in places for asset in place.assets)
        if STAR * 2 in pattern:
            break
        if _WILDCARD.search(pattern):
            inside = (entry for place in places for entry in place.inside.items())
            places = [place for name, place in inside if _fits(name, pattern)]
        else:
            places = [place.inside[pattern] for place in places if pattern in place.inside]
    yield from (asset for place in places for asset in place.everything())


def _fits(name: str, pattern: str) -> bool:
    """`{eu,us}` is a choice, and a template's `{{ ds }}` or `${day}` may be anything."""
    if _WILDCARD.search(name):
        return _may_overlap(name, pattern)
    choice = _CHOICE.fullmatch(pattern)
    options = [choice[1] + one + choice[3] for one in choice[2].split(",")] if choice else [pattern]
    return any(fnmatchcase(name, _PLACEHOLDER.sub(STAR, option)) for option in options)


def _may_overlap(one: str, other: str) -> bool:
    """Two globs may match one file if their plain starts agree, and so do their plain ends."""
    first, second = (_FIRST_TO_LAST_WILDCARD.split(glob, maxsplit=1) for glob in (one, other))
    starts, ends = (sorted((first[side], second[side]), key=len) for side in (0, -1))
    return starts[1].startswith(starts[0]) and ends[1].endswith(ends[0])


def _named_addresses(identities: Sequence[Identity]) -> list[tuple[int, str]]:
    return [(one.id, key) for one in identities for key in one.keys if is_address(key)]


def _mounts(identities: Sequence[Identity]) -> dict[str, list[str]]:
    """The other addresses of each folder that has several, as a volume has."""
    listed = ([_usual(key) for key in one.keys if is_address(key)] for one in identities)
    return {own: [*{*each} - {own}] for each in listed if len(each) > 1 for own in each}


def _addresses(
    named: Sequence[tuple[int, str]], mounts: Mapping[str, list[str]]
) -> Iterator[tuple[int, Steps, bool]]:
    schemes = {address.partition("://")[0] for _, address in named}
    defaults = [root for scheme, root in _DEFAULT_FILE_SYSTEMS.items() if scheme in schemes]
    for asset, given in named:
        address = _usual(given)
        spellings = [address, *_through(address, mounts)]
        if address.startswith(_NO_SCHEME):
            spellings += [root + address.removeprefix(_NO_SCHEME) for root in defaults]
        if address.endswith(("_", "-")):  # the start of some files' names
            spellings.append(address + STAR)
        if part := _UNLOADED_PART.fullmatch(address):
            spellings.append(f"{part[1]}/{part[2]}")
        for one in spellings:
            yield asset, tuple(one.split("/")), bool(_WILDCARD.search(one))


def _usual(address: str) -> str:
    for pattern, usual in _SAME_STORAGE:
        if found := pattern.match(address):
            return found.expand(usual) + address[found.end() :]
    return address


def _through(address: str, mounts: Mapping[str, list[str]]) -> Iterator[str]:
    for slash in re.finditer("/", address) if mounts else ():
        for other in mounts.get(address[: slash.start()], ()):
            yield other + address[slash.start() :]


def _shards(identities: Sequence[Identity]) -> Iterator[tuple[int, Steps, bool]]:
    """`events_*` is a glob over tables or topics. `events$20300131` is a partition of `events`."""
    tables = [
        (identity, key)
        for identity in identities
        if identity.platform in ("bigquery", "kafka", "")
        for key in identity.keys
        if not is_address(key)
    ]
    if not any(_names_shards(key) for _, key in tables):
        return
    for identity, key in tables:
        if key.endswith(STAR) and key != STAR:  # its project may be left out
            yield identity.id, (_TABLES, f"{STAR}.{key}"), True
        elif decorated := _PARTITION_DECORATOR.fullmatch(key):
            yield identity.id, (_TABLES, f".{decorated[1]}", decorated[2]), False
        else:
            yield identity.id, (_TABLES, f".{key}"), False


def _global_temporaries(identities: Sequence[Identity]) -> Iterator[tuple[int, Steps, bool]]:
    """A feed that uses `##t` and does not make it may be using any other feed's."""
    for identity in identities:
        for key in (key for key in identity.keys if GLOBAL_TEMPORARY in key):
            name, _, version = key.partition(GLOBAL_TEMPORARY)[2].partition("#")
            yield identity.id, (GLOBAL_TEMPORARY, name, version or STAR), not version


def _names_shards(key: str) -> bool:
    return "$" in key or key.endswith(STAR)
