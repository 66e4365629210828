"""Blind spots where one input calls a routine, and another gives that routine other code.

A call is followed only into its own input's code. Code is not stored, since it may hold values,
so inputs compare fingerprints.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import UNDATED, Break, fingerprint
from dyetrace.model.kinds import REDEFINED, Reason

from ...context import Context
from ..parse.blocks import statements_in
from ..parse.words import walk
from .procedures.library import Definition, Library, may_be_one

_DECLARED, _LOGGED = "routines", "logged_routines"


class _Versions(NamedTuple):
    """What one input has of a routine."""

    name: str
    codes: list[str]
    moving: list[str]
    """Of those, the ones that can move data between a caller and a table."""
    is_called: bool

    def misses(self, other: "_Versions") -> bool:
        """An input that has callers too is taken to be a whole release, and to have them all."""
        is_new = not other.is_called and not set(other.moving).issubset(self.codes)
        return self.is_called and is_new and may_be_one(self.name, other.name)


def redefined(library: Library, context: Context, *, observes: bool) -> Iterator[Break]:
    """Also notes this input's routines, for later ones."""
    if not library.definitions:
        return
    own = context.carried(_LOGGED) if observes else context.memo.setdefault(_DECLARED, {})
    memos = [memo for memo in context.other_memos() if memo is not context.memo]
    parts = [memo.get(part, {}) for memo in (*memos, context.memo) for part in (_DECLARED, _LOGGED)]
    for one in _versions(library, observes=observes):
        key = one.name.rpartition(".")[2]
        others = (_Versions(*saved) for part in parts for saved in part.get(key, ()))
        if any(one.misses(other) or other.misses(one) for other in others):
            at = UNDATED if observes else None
            yield Break("", "", "", Reason.OPAQUE_CODE, one.name + REDEFINED, at)
        saved: list[Any] = own.get(key, [])
        own[key] = saved if list(one) in saved else [*saved, list(one)]


def _versions(library: Library, *, observes: bool) -> Iterator[_Versions]:
    """A call that a log saw is over, so there only another routine counts as a caller."""
    named = {key for one in library.definitions.values() for key in one.keys}
    by_name: dict[str, list[Definition]] = defaultdict(list)
    for one in library.definitions.values():
        if one.header.kind in ("FUNCTION", "PROCEDURE") and one.body and not one.is_nested:
            by_name[names.key(one.name)].append(one)
    for name, found in by_name.items():
        passing = (one for one in found if one.header.parameters or one.header.kind == "FUNCTION")
        code = {one: _code(one) for one in found}
        moving = sorted({code[one] for one in passing if library.touches_tables(one)})
        is_called = any(one.is_called for one in found)
        may_recur = not observes or name.rpartition(".")[2] in named
        yield _Versions(name, sorted(set(code.values())), moving, is_called and may_recur)


def _code(definition: Definition) -> str:
    """Of the body alone, without its comments or its case."""
    words = (word for one in statements_in(definition.body) for word in walk(one.words))
    return fingerprint(*(word.text.lower() for word in words if word.kind != "group"))
