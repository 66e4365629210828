"""One run of a script or a routine: its variables, and the operations that it has given so far."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from sqlglot import exp

from ...parse.blocks import Node
from ..actions import SESSION_VARIABLE, Action, Assign, Operation, SearchPath, version_name
from .library import Definition, Library, SourceFile
from .messages import MESSAGE, TSQL_MESSAGE
from .variables import Held, Variables, either

_HAS_SESSION_VARIABLES = {"mysql", "snowflake"}


@dataclass
class Outcome:
    """What a routine hands back."""

    returned: Held = field(default_factory=Held)
    result_sets: list[str] = field(default_factory=list)
    """A version for each SELECT that sends its rows to the caller."""
    outputs: dict[str, Held] = field(default_factory=dict)
    """The value of each OUT parameter, by its key."""
    constants: int = 0
    """How many of its RETURNs give a constant."""


@dataclass
class Program:
    """What all the scripts of one feed share."""

    run: Callable[["Frame", Sequence[Node]], None]
    library: Library = field(default_factory=Library)
    is_log: bool = False
    logs_calls: bool = False
    """The input is a log in which the statements that a procedure runs have rows of their own."""
    numbers: Iterator[int] = field(default_factory=lambda: count(1))
    pooled: dict[Definition, tuple[list[str], Outcome]] = field(default_factory=dict)
    """The parameters and the outcome of the one run that stands for all further calls."""
    consulted: set[str] = field(default_factory=set)
    """The versions that a later statement names, if only to find rows or to test them."""


@dataclass
class Frame:
    program: Program
    file: SourceFile
    dialect: str
    steps: list[Operation]
    variables: Variables = field(default_factory=Variables)
    outcome: Outcome = field(default_factory=Outcome)
    callers: tuple[Definition, ...] = ()
    """The routines that are running, this one last."""
    search_path: SearchPath = field(default_factory=SearchPath)
    line: int = 0
    code: str = ""
    """As `Operation.code`."""
    stored: frozenset[str] = frozenset()
    """The keys of the variables that its routine or block writes to a table."""
    rendering: int = 0
    in_block: bool = False
    is_conditional: bool = False
    keeps_results: bool = False
    """Its caller stores or reads its result sets."""
    quoting: int = 0
    """How many times the code is quoted, as dynamic SQL is."""
    is_built: bool = False
    """The code is dynamic SQL with a piece that is not known."""
    returns_the_row: bool = False
    """It is a BEFORE trigger's function, and what it returns is written in place of NEW."""
    trigger_table: str = ""
    row_names: tuple[str, ...] = ()
    """The names under which a trigger can select from the changed rows."""
    last_result: exp.Expr | None = None
    doubtful: set[str] = field(default_factory=set)
    """The words of the present statement that may be strings."""
    emitted: list[Action] = field(default_factory=list)
    """The actions of the present statement."""

    def emit(self, action: Action) -> None:
        self.emitted.append(action)
        self.steps.append(
            Operation(
                action,
                self.line,
                self.dialect,
                self.in_block,
                self.is_conditional,
                self.file.place,
                self.search_path if self.callers and self.search_path != SearchPath() else None,
                bool(self.callers),
                self.rendering,
                self.code,
                self.callers[-1].name if self.callers and not self.callers[-1].package else "",
                any(caller.may_be_outdated for caller in self.callers),
            )
        )

    @contextmanager
    def scheduled(self) -> Iterator[None]:
        """A log tells once of the steps emitted within, and they run again and again."""
        start = len(self.steps)
        yield
        if self.program.is_log:
            self.steps[start:] = [step.standing() for step in self.steps[start:]]

    def new_version(self) -> str:
        return version_name(next(self.program.numbers))

    def assign(
        self,
        query: exp.Expr | None,
        columns: Sequence[str] = (),
        bases: Iterable[str] = (),
        row_type: str | None = None,
    ) -> Held:
        version = self.new_version()
        self.emit(Assign(version, query, tuple(columns), tuple(sorted(bases)), row_type=row_type))
        return Held(frozenset({version}))

    def gather(self, version: str, held: Held) -> None:
        """Add to what a version holds, even for the statements that have already read it."""
        if bases := held.versions - {version}:
            self.emit(Assign(version, bases=tuple(sorted(bases))))

    def version_of(self, held: Held) -> str:
        """One version with all that a value may be. Empty if it holds no data."""
        if len(held.versions) > 1:
            held = self.assign(None, bases=held.versions)
        return next(iter(held.versions), "")

    def get(self, key: str) -> Held | None:
        held = self.variables.get(key)
        if held is None and (shared := self._shared(key)):
            return Held(frozenset({shared}))
        return held

    def set(self, key: str, held: Held) -> None:
        if shared := self._shared(key):
            self.emit(Assign(shared, bases=tuple(sorted(held.versions - {shared}))))
        self.variables.set(key, held)

    def forget_shared(self) -> None:
        """Another routine has run, and may have set the variables that it shares with this one."""
        for key, held in self.variables.values.items():
            if shared := self._shared(key):
                self.variables.values[key] = either([held, Held(frozenset({shared}))])

    def _shared(self, key: str) -> str:
        if key.startswith("@") and self.dialect in _HAS_SESSION_VARIABLES:
            self.variables.shared.setdefault(key, f"{SESSION_VARIABLE}{key[1:]}")
        if key == MESSAGE or (key == TSQL_MESSAGE and self.dialect == "tsql"):
            self.variables.shared.setdefault(key, version_name(MESSAGE))
        return self.variables.shared.get(key, "")

    def note_outputs(self) -> None:
        """The routine may end here."""
        outputs = self.outcome.outputs
        for key, held in outputs.items():
            outputs[key] = either([held, self.get(key) or Held()])
