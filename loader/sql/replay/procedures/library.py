"""The routines and table types that the scripts of one feed define."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from dyetrace.model import names

from ...parse import placeholders
from ...parse.blocks import Declaration, Node, Routine, fingerprint_of, read_blocks, statements_in
from ...parse.routines import RoutineHeader
from ...parse.words import Statement, Words, after, at, lex, walk
from ..actions import SearchPath
from ..catalog import ends_with, path
from ..statements import opaque
from ..statements.verbs import is_sql
from .variables import stored_in

_TOUCHES_TABLES = {"INSERT", "UPDATE", "MERGE", "CREATE", "EXECUTE", "EXEC", "CALL", "PERFORM"}
_AN_EXPRESSION = re.compile(r"(?is)\s*(?:\(|case\b(?!.*\bend\s+case\b))")


@dataclass(frozen=True)
class SourceFile:
    place: str
    guessed: bool = False
    """A statement that does not parse in the file's dialect is tried in the others."""
    doubts: bool = False
    """A word in double quotes may be a string."""


@dataclass(eq=False)
class Definition:
    routine: Routine
    file: SourceFile
    search_path: SearchPath = field(default_factory=SearchPath)
    package: str = ""
    is_nested: bool = False
    """It is declared inside another routine, and shares that one's variables."""
    runs: int = 0
    """How many times it has been unrolled."""
    is_called: bool = False
    """`Library.find` has given it for some call."""
    hands_back: bool = False
    """Some run of it gave its caller values from a table."""

    @property
    def header(self) -> RoutineHeader:
        return self.routine.header

    @property
    def name(self) -> str:
        return f"{self.package}.{self.header.name}".lstrip(".")

    @property
    def is_scalar(self) -> bool:
        """It is a function that takes values and gives one."""
        return self.gives_a_value and bool(self.header.parameters)

    @property
    def gives_a_value(self) -> bool:
        return self.header.kind == "FUNCTION" and not self.header.returns_rows

    @cached_property
    def may_be_outdated(self) -> bool:
        """It is made only if it is missing, so an edit may never reach the engine."""
        return bool(after(self.routine.statement.words[:12], "IF", "NOT", "EXISTS"))

    @property
    def function(self) -> str:
        """The one that it runs, if it is a trigger without a body of its own."""
        runs = self.header.runs
        return self.routine.statement.name(runs)[0] if at(runs, 0).kind == "name" else ""

    @cached_property
    def code(self) -> str:
        return fingerprint_of(self.routine)

    @cached_property
    def body(self) -> list[Node]:
        header, dialect = self.header, self.routine.statement.dialect
        if not header.code or not header.is_sql:
            return self.routine.body
        code = placeholders.filled(header.code, dialect)
        first = [word for word, _ in zip(lex(code, dialect), range(1), strict=False)]
        is_value = (
            first and first[0].key != "<" and (_AN_EXPRESSION.match(code) or not is_sql(first))
        )
        is_returned = header.kind == "FUNCTION" and is_value
        return read_blocks(f"RETURN {code}" if is_returned else code, dialect, header.line)

    @cached_property
    def keys(self) -> frozenset[str]:
        """The last part of each name in its body, keywords included."""
        words = (word for one in statements_in(self.body) for word in walk(one.words))
        return frozenset(names.key(w.text).rpartition(".")[2] for w in words if w.kind == "name")

    @cached_property
    def stored(self) -> frozenset[str]:
        return stored_in(self.body)

    @cached_property
    def tables(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Those that it evidently reads, and those that it evidently writes."""
        if not self.header.is_sql:
            found = [opaque.foreign(self.header.code, self.routine.statement.dialect, "")]
        else:
            found = [opaque.named(one.words, one.dialect) for one in statements_in(self.body)]
        return (
            tuple(dict.fromkeys(name for one in found for name in one.sources)),
            tuple(dict.fromkeys(name for one in found for name in one.targets)),
        )

    @cached_property
    def touches_tables(self) -> bool:
        is_named = any(key.upper() in _TOUCHES_TABLES for key in self.keys)
        return is_named or any(self.tables) or "fetch" in self.keys


@dataclass
class Library:
    definitions: dict[Routine, Definition] = field(default_factory=dict)
    table_types: dict[str, Statement] = field(default_factory=dict)
    """The column list of each of T-SQL's table types."""
    packages: dict[str, list[Node]] = field(default_factory=lambda: defaultdict(list))
    """The variables and cursors that each package declares."""
    _by_name: dict[str, list[Definition]] = field(default_factory=lambda: defaultdict(list))
    _triggers: dict[str, list[Definition]] = field(default_factory=lambda: defaultdict(list))
    """By the name of the function that they run."""
    _called: dict[Definition, set[Definition]] = field(default_factory=dict)

    def define(self, definition: Definition) -> None:
        routine, header = definition.routine, definition.header
        if routine in self.definitions:
            return
        self.definitions[routine] = definition
        self._called.clear()
        is_package = header.kind == "PACKAGE"
        if header.kind in ("PROCEDURE", "FUNCTION") and (header.code or routine.body):
            self._by_name[path(header.name)[-1]].append(definition)
            for trigger in self._triggers[path(header.name)[-1]]:
                if may_be_one(trigger.function, definition.name):
                    trigger.runs = 0  # it runs the new code from now on
        if definition.function:
            self._triggers[path(definition.function)[-1]].append(definition)
        for node in routine.body:
            if isinstance(node, Routine):
                package = header.name if is_package else definition.package
                self.define(
                    Definition(
                        node, definition.file, definition.search_path, package, not is_package
                    )
                )
            elif is_package and isinstance(node, Declaration):
                self.packages[path(header.name)[-1]].append(node)

    def define_type(self, statement: Statement) -> None:
        named = after(statement.words[:5], "CREATE", "TYPE")
        if named and (listed := at(after(statement.words, "AS", "TABLE"), 0).inner):
            self.table_types[path(named[0].text)[-1]] = statement._replace(words=listed)

    def table_type(self, type_: Words) -> Statement | None:
        return self.table_types.get(path(type_[0].text)[-1]) if len(type_) == 1 else None

    def declares(self, package: str, variable: str) -> bool:
        declared = statements_in(self.packages.get(package, ()))
        return any(names.key(one.words[0].text) == variable for one in declared)

    def knows(self, name: str) -> bool:
        return names.key(name).rpartition(".")[2] in self._by_name

    def find(self, name: str, arguments: int, package: str = "") -> list[Definition]:
        """All that a call may mean: overloads, and each version that migrations have made."""
        namesakes = self._by_name.get(path(name)[-1], ())
        found = [one for one in namesakes if may_be_one(one.name, name)]
        found = [one for one in found if package and one.package == package] or found
        for one in found:
            one.is_called = True
        return [one for one in found if _fits(one.header, arguments)] or found

    def full_name(self, function: str) -> str:
        """With the schema in which these scripts define it. Several are given as `a|b.name`."""
        defined = self._by_name.get(function, ())
        schemas = sorted({names.key(one.name).rpartition(".")[0] for one in defined})
        return f"{'|'.join(schemas)}.{function}" if schemas and all(schemas) else function

    def code_of(self, functions: Iterable[str]) -> list[str]:
        """The fingerprints of these functions, and of all that they call."""
        named = (self._by_name.get(name.rpartition(".")[2], ()) for name in functions)
        return sorted({one.code for found in named for each in found for one in self.run_by(each)})

    def touches_tables(self, definition: Definition) -> bool:
        """A function that does not is left to the tracer, so that the policy can give its kind."""
        return any(one.touches_tables for one in self.run_by(definition))

    def run_by(self, definition: Definition) -> set[Definition]:
        """Itself, and all that it may call."""
        if definition not in self._called:
            seen, pending = {definition}, [definition]
            while pending:
                called = {one for key in pending.pop().keys for one in self._by_name.get(key, ())}
                pending += called - seen
                seen |= called
            self._called[definition] = seen
        return self._called[definition]

    def entry_points(self) -> Sequence[Definition]:
        """The routines that have not run yet. Those that no other one names come first."""
        left = [one for one in self.definitions.values() if not one.runs]
        named = set[str]().union(*(one.keys for one in left if one.header.kind != "PACKAGE"))
        return sorted(
            left, key=lambda one: (not one.header.table, path(one.header.name)[-1] in named)
        )


def may_be_one(name: str, other: str) -> bool:
    return ends_with(path(name), path(other)) or ends_with(path(other), path(name))


def _fits(header: RoutineHeader, arguments: int) -> bool:
    needed = sum(one.takes and not one.default for one in header.parameters)
    return needed <= arguments <= len(header.parameters)
