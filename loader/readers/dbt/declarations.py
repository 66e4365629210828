"""The variables and routines that one piece of a project's SQL declares, and another uses."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain

from dyetrace.model import names
from dyetrace.model.facts import Break, Edge, Row

from .artifacts import DbtNode
from .placeholders import code_in

_A_VARIABLE = re.compile(
    r"""(?ix) (?: (?:\A|;) \s* (?:set|declare) \s+ (?:or\s+replace\s+)? (?:var(?:iable)?\s+)? \(?
                | \b into \s+ (?=@) ) ( [\w@$]+ (?: \s*,\s* [\w@$]+ )* ) | @(\w+) \s* := """
)
_A_ROUTINE = re.compile(
    r"""(?ix) \b create \s+ (?:\w+\s+){0,4}? (?:function|macro|procedure) \s+
        (?:if\s+not\s+exists\s+)? [^\s(]*? (\w+) ["`\]]? \s* \("""
)
_READS = re.compile(r"(?i)\bfrom\b")
"""A function that reads no table is left to the tracer, which follows its arguments."""
_WORD = re.compile(r"\w+")
_EVERY_NODE = ""


def through_declarations(
    hooks: list[tuple[DbtNode, str]],
    models: Iterator[tuple[DbtNode, str]],
    replay: Callable[[DbtNode, str], Iterator[Row]],
) -> Iterator[Edge | Break]:
    """What more each piece of SQL gives when it runs after those that declare its names."""
    declarations = _Declarations()
    for node, sql in hooks:
        declarations.note(node, sql)
    for node, sql in chain(hooks, models) if declarations else ():
        if needed := declarations.needed_by(node, sql):
            known = {_identity(row) for one in (*needed, sql) for row in replay(node, one)}
            for row in replay(node, "\n;\n".join([*needed, sql])):
                if isinstance(row, Edge | Break) and _identity(row) not in known:
                    yield row


def _identity(row: Row) -> tuple[object, ...]:
    """Without a break's detail, which may name a line."""
    return row[:4] if isinstance(row, Break) else row[:7]


class _Declarations:
    def __init__(self) -> None:
        self._declared: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        """For the node that can see them: each text, with the names that it declares."""

    def __bool__(self) -> bool:
        return any(self._declared.values())

    def note(self, node: DbtNode, sql: str) -> None:
        """A variable lasts for its node's session, unless `on-run-start` sets it."""
        code = names.fold(code_in(sql))
        session = _EVERY_NODE if node.resource_type == "operation" else node.unique_id
        for listed in _A_VARIABLE.findall(code):
            self._declared[session][sql].update(_WORD.findall(" ".join(listed)))
        for name in _A_ROUTINE.findall(code) if _READS.search(sql) else ():
            self._declared[_EVERY_NODE][sql].add(name)

    def needed_by(self, node: DbtNode, sql: str) -> list[str]:
        """The other texts that declare a word of this one, or of one of those."""
        seen = self._declared[_EVERY_NODE], self._declared[node.unique_id]
        others = [(text, words) for one in seen for text, words in one.items() if text != sql]
        needed: list[str] = []
        while others:
            used = set(_WORD.findall(names.fold(" ".join([sql, *needed]))))
            found = list(dict.fromkeys(text for text, words in others if words & used))
            if found == needed:
                break
            needed = found
        return needed
