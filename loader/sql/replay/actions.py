"""What statements do, with tables named as they were written. No action depends on a schema."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Literal, NamedTuple

from sqlglot import exp

from dyetrace.model.facts import Grant, Member, Principal, Protection, Requirement
from dyetrace.model.kinds import Reason

from ..parse.mentions import Mentions
from ..parse.placeholders import VERSION as VERSION


class ColumnDefinition(NamedTuple):
    """What DDL says of a column."""

    name: str
    type: str = ""
    description: str = ""
    unique: bool = False
    references: tuple[str, str] | None = None
    """A table and its column, which is empty for the primary key."""
    generated: bool = False
    required: bool = False
    key_parts: tuple[tuple[str, str, str], ...] = ()
    """For each foreign key of several columns: its label, and the table and column referred to."""


class Like(NamedTuple):
    """A table that lends a new one its columns, but no data."""

    table: str
    position: int = 0
    """How many of the new table's own columns come before them."""
    has_formulas: bool = True


class Location(NamedTuple):
    """A place outside the tables: a URL, a path, the client, or a Snowflake stage."""

    name: str
    is_stage: bool = False
    path: str = ""
    """Within a stage. It tells readers and writers apart, and is never stored."""
    is_prefix: bool = False
    """An export there makes several files, whose names start so."""


class Placing(Enum):
    """How a query's outputs find their columns in the target."""

    BY_POSITION = auto()
    BY_NAME = auto()
    EVOLVING = auto()
    """By name, and the target gains the columns that it lacks."""
    NOWHERE = auto()
    """The query only chooses which rows are changed."""


@dataclass(frozen=True, eq=False)
class Write:
    table: str
    query: exp.Expr
    placing: Placing = Placing.BY_POSITION
    columns: tuple[str, ...] = ()
    """The statement's own column list."""
    partitions: tuple[tuple[str, bool], ...] = ()
    """Each column of a PARTITION clause, and whether the query supplies it."""
    overwrite: bool = False
    rivals: tuple[str, ...] = ()
    """Other tables that the statement may mean. The one that has the column is written."""
    through: exp.Expr | None = None
    """`table` is a CTE, and this is its query. The change belongs to the tables behind it."""
    stands: bool = False
    """It goes on for as long as the tables last, as between a partition and its parent."""


@dataclass(frozen=True, eq=False)
class Create:
    table: str
    type: str = "table"
    fields: tuple[ColumnDefinition, ...] = ()
    query: exp.Expr | None = None
    like: tuple[Like, ...] = ()
    is_clone: bool = False
    """It also takes the definition of the table that its query reads."""
    is_empty: bool = False
    """It takes the query's columns, and none of its rows."""
    keeps_some_rows: bool = False
    """An overwrite may leave rows: it has partitions, or another system stores it."""
    freezes_rows: bool = False
    """A refresh leaves some of its rows as they were first computed."""
    keeps_tags: bool = False
    if_missing: bool = False
    replaces: bool = False
    is_stream: bool = False
    ends_at_commit: bool = False
    shown_by: str = ""
    """A table that stands for this one, so that what is written to it lands here."""


@dataclass(frozen=True, eq=False)
class Select:
    query: exp.Expr
    destination: Location | None = None
    unclaimed: Reason | None = None
    """With no destination: the reason for a break on what it shows."""


class Import(NamedTuple):
    table: str
    origin: Location
    columns: tuple[str, ...] = ()
    """Empty for a field that is passed over."""
    by_name: bool = False
    """The files name their columns, as Parquet does."""
    is_home: bool = False
    """The table keeps its own rows there."""
    selected: tuple[str, ...] = ()
    """The text of each item, if a SELECT stands between the files and the table."""


class DefineStage(NamedTuple):
    name: str
    url: str


class Mount(NamedTuple):
    """Two addresses of one folder, as a volume has."""

    address: str
    url: str


class House(NamedTuple):
    """The engine keeps a table's rows at an address, or those of a schema's tables."""

    name: str
    address: str
    container: bool = False


class Attach(NamedTuple):
    """A database in a file gets a name for the session, as in DuckDB and SQLite."""

    name: str
    file: str


class Share(NamedTuple):
    """Every table of a schema, or with no schema every table, is sent to a place."""

    container: str
    destination: Location


class Describe(NamedTuple):
    table: str
    description: str = ""
    fields: tuple[ColumnDefinition, ...] = ()
    adds: bool = False
    """The fields are new columns."""
    if_missing: bool = False


class RenameColumn(NamedTuple):
    table: str
    old: str
    new: str
    """Empty if the column is dropped."""


class MoveColumn(NamedTuple):
    table: str
    column: str
    after: str
    """Empty for the first place, and `STAR` for the last."""


class ReplaceColumns(NamedTuple):
    """New names for a table's columns, by position. Its files stay as they are."""

    table: str
    fields: tuple[ColumnDefinition, ...]


class Rename(NamedTuple):
    table: str
    new: str
    swap: bool = False


class Drop(NamedTuple):
    table: str
    container: bool = False
    only_temporary: bool = False
    keyword: str = ""
    """What the statement calls it, such as `VIEW`."""
    cascades: bool = False


class Undrop(NamedTuple):
    table: str
    container: bool = False


class TimeTravel(NamedTuple):
    """The targets take rows that the sources held at some earlier time."""

    sources: tuple[str, ...]
    targets: tuple[str, ...]


class Refresh(NamedTuple):
    view: str


class Truncate(NamedTuple):
    table: str


class Pin(NamedTuple):
    """A table whose rows outlast a DROP, as the files of an external one do."""

    table: str
    outlasts_all: bool = False
    """Nor does emptying it remove them: it has an Iceberg tag or branch."""


class CloneContainer(NamedTuple):
    name: str
    original: str
    moves: bool = False
    """The original is renamed, not copied."""
    is_remote: bool = False
    """The original is on another server, and its tables are shown here."""
    is_database: bool = False
    """So neither name is inside the session's database."""


class SetTag(NamedTuple):
    table: str
    column: str
    tag: str
    value: str = ""
    removed: bool = False
    container: bool = False
    is_implied: bool = False
    """It is removed as a side effect, as when a tag is made again. A source then keeps it."""


class SearchPath(NamedTuple):
    """Where unqualified names are looked for."""

    database: str = ""
    schemas: tuple[str, ...] = ()
    lasting: tuple[str, ...] | None = None
    """After SET LOCAL: the schemas that come back when the transaction ends."""


class SetSearchPath(NamedTuple):
    database: str | None = None
    schemas: tuple[str, ...] = ()
    is_local: bool = False
    ends_local: bool = False
    """It only undoes the local changes."""


class EndTemporaries(NamedTuple):
    by: Literal["COMMIT", "ROLLBACK", "DISCARD"]


SESSION_VARIABLE = f"{VERSION}session_"
PACKAGE_VARIABLE = f"{VERSION}package_"


def version_name(suffix: int | str) -> str:
    return f"{VERSION}{suffix}"


@dataclass(frozen=True, eq=False)
class Assign:
    version: str
    query: exp.Expr | None = None
    columns: tuple[str, ...] = ()
    """Names for the query's outputs, by position."""
    bases: tuple[str, ...] = ()
    """Versions whose values it also holds, in the columns that the query does not give."""
    fields: tuple[ColumnDefinition, ...] = ()
    """The declared columns of a table variable."""
    is_argument: bool = False
    """It holds what a routine was given from outside the tables."""
    row_type: str | None = None
    """For a record: the table whose rows it may be like. Empty if its type is not known."""
    stands: bool = False
    """As for a `Write`."""


class Untraced(NamedTuple):
    """A statement whose flow cannot be followed, and the tables that it evidently names."""

    reason: Reason
    detail: str
    sources: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    possible: tuple[str, ...] = ()
    """Other words in it. Each is a source if a table of that name is known."""
    reads_anything: bool = False
    """If it names no source, that is no sign that it reads none."""
    routine: str = ""
    """What takes the break in that case, in place of the file."""
    passes_constants: bool = False
    """It is a call of that routine, with no other arguments."""
    if_known: bool = False
    """Nothing is recorded unless one of the `possible` names is a known table."""
    words: frozenset[str] | None = None
    """If set, it takes no column but those whose keys are among these."""
    parts: frozenset[str] = frozenset()
    """A known table is a `possible` source too if both its schema and its name are among these."""


class CallElsewhere(NamedTuple):
    """Of a function that is taken to be built in, unless another input defines it."""

    routine: str


@dataclass(frozen=True, eq=False)
class SafetyCheck:
    """Follows the actions of a statement, so that the safety net can compare them with its text."""

    mentions: Mentions
    actions: tuple["Action", ...]


AccessRow = Grant | Member | Principal | Protection | Requirement


class GrantScope(Enum):
    """What a grant that names a schema or a database is on."""

    NAMED = auto()
    EXISTING = auto()
    """The tables that are in it by then."""
    FUTURE = auto()
    SCHEMAS = auto()


class AccessChange(NamedTuple):
    row: AccessRow | None
    """None for a GRANT or a REVOKE that is not understood."""
    table: str = ""
    scope: GrantScope = GrantScope.NAMED


Action = (
    Write
    | AccessChange
    | Create
    | Select
    | Import
    | DefineStage
    | Mount
    | House
    | Attach
    | Share
    | Describe
    | RenameColumn
    | MoveColumn
    | ReplaceColumns
    | Rename
    | Drop
    | Undrop
    | TimeTravel
    | Truncate
    | Refresh
    | Pin
    | CloneContainer
    | SetTag
    | SetSearchPath
    | EndTemporaries
    | Assign
    | CallElsewhere
    | SafetyCheck
    | Untraced
)


class Operation(NamedTuple):
    action: Action
    line: int
    dialect: str
    in_block: bool = False
    """It may run at any time, or never: it is in a routine or a block, or is rolled back."""
    is_conditional: bool = False
    """It is in a branch or a loop."""
    place: str = ""
    """The file that it is written in, which for a routine may not be the one that runs it."""
    search_path: SearchPath | None = None
    """That of its routine, which goes before the session's."""
    in_routine: bool = False
    rendering: int = 0
    """Which of a template's texts it comes from."""
    code: str = ""
    """The fingerprint of its routine, or else of its statement or block. A log has none."""
    routine: str = ""
    """The name of the routine that it is in."""
    may_be_outdated: bool = False
    """As in `Definition`, for that routine or one that calls it."""

    def standing(self) -> "Operation":
        """As the step of a trigger or a scheduled job, which runs again at any later time."""
        if isinstance(self.action, Write | Assign):
            return self._replace(action=replace(self.action, stands=True))
        return self


@dataclass(eq=False)
class ParsedScript:
    place: str
    dialect: str
    steps: list[Operation] = field(default_factory=list)
    is_routine: bool = False
    """It is a routine of that file that no script calls."""
