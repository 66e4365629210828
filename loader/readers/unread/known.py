"""Finds tables in text of any syntax."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from itertools import pairwise

from dyetrace.model import names
from dyetrace.model.facts import Ref

from ...locations import file_ref

_AN_ADDRESS = re.compile(r"\b[a-z][a-z\d]{1,5}://[^\s\"',;<>)]+")
_WORD = re.compile(r"[\w$]+")


def words_in(text: str) -> list[str]:
    return _WORD.findall(names.fold(text))


def ending(table: str) -> tuple[str, ...]:
    """The keys of its schema and its name."""
    return tuple(names.key(table).split(".")[-2:])


class KnownTables:
    """They are listed only when some text has a name to look for."""

    def __init__(self, tables: Callable[[], Iterable[Ref]]) -> None:
        self._list = tables

    @cached_property
    def _tables(self) -> list[Ref]:
        return sorted(self._list())

    @cached_property
    def _by_ending(self) -> dict[tuple[str, ...], list[Ref]]:
        found: dict[tuple[str, ...], list[Ref]] = defaultdict(list)
        for table in self._tables:
            found[ending(table.asset)].append(table)
        return found

    @cached_property
    def _bare_names(self) -> set[str]:
        return {one[-1] for one in self._by_ending}

    def __contains__(self, name: str) -> bool:
        return bool(self.named_in(name)) if "." in name else names.fold(name) in self._bare_names

    def named_in(self, text: str) -> list[Ref]:
        """Those whose schema and name follow each other, as in `shop/tables/users`."""
        words = (word[0] for word in _WORD.finditer(names.fold(text)))
        pairs = pairwise(word for word in words if word not in names.JOINTS)
        return self._ending_in(dict.fromkeys(filter(self._by_ending.__contains__, pairs)))

    def addressed_in(self, text: str) -> list[Ref]:
        """The files that are at one of its addresses, or in a folder above or below one."""
        files = [table for table in self._tables if "://" in table.asset] if "://" in text else []
        found = set(_AN_ADDRESS.findall(text)) if files else ()
        folders = tuple(f"{file_ref(address).asset}/" for address in found)
        return [
            file
            for file in files
            if f"{file.asset}/".startswith(folders)
            or any(folder.startswith(f"{file.asset}/") for folder in folders)
        ]

    def among(self, words: frozenset[str]) -> list[Ref]:
        """Those whose schema and name are both there."""
        return self._ending_in(one for one in self._by_ending if len(words.intersection(one)) == 2)

    def called(self, words: Collection[str]) -> list[Ref]:
        """In any schema."""
        return self._ending_in(one for one in self._by_ending if one[-1] in words)

    def inside(self, containers: Collection[str]) -> list[Ref]:
        """Of any of these schemas or databases."""
        return [
            table
            for table in (self._tables if containers else ())
            if any(part in containers for part in names.key(table.asset).split(".")[:-1])
        ]

    def _ending_in(self, endings: Iterable[tuple[str, ...]]) -> list[Ref]:
        return [table for one in endings for table in self._by_ending[one]]
