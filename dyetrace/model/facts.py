"""What a reader learned from its input: rows of a few kinds, kept as Arrow tables.

Asset and column names are *spellings* (see `names`). Empty text means "not said", and an empty
platform matches any. Naming an asset or a column in any row is enough to make it exist.

A row with a time in `at` is an *observation*: it adds to what its feed said before. A row without
one is a *declaration*: the next load of the feed replaces it.
"""

from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime
from enum import StrEnum
from hashlib import blake2b
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

import pyarrow as pa

from dyetrace.model.kinds import Kind, Reason
from dyetrace.model.privileges import Level, Privilege

UNDATED = datetime(1970, 1, 1, tzinfo=UTC)
"""The time of an observation that came without one. Nothing supersedes it."""

STAR = "*"
"""Both columns of an edge that copies every column by name, when the columns are not known yet."""

EVERY_TABLE = "**"
"""The last part of an edge's asset, as in `DB.RAW.**`: each table of that schema or database."""

GLOBAL_TEMPORARY = "##"
"""How T-SQL's shared temporary tables begin. `##t` stands for each version, such as `##t#1f3c`."""


class Ref(NamedTuple):
    """An asset, as one input names it. Rows begin with these fields: `Column(*ref, "email")`."""

    platform: str
    asset: str


class Asset(NamedTuple):
    platform: str
    asset: str
    type: str = ""
    """Such as table, view, materialized view, ephemeral, dashboard, extract, file or topic."""
    owner: str = ""
    status: str = ""
    """`active` or `deleted`."""
    description: str = ""
    url: str = ""
    purpose: str = ""
    retention_days: int | None = None
    definition: str = ""
    """Where a fix can be written back. For dbt: `dbt:<unique id>:<YAML or SQL file>`."""
    at: datetime | None = None
    rebuilt: bool = False
    """A statement makes it anew, and so without the tags that others had set."""


class Column(NamedTuple):
    platform: str
    asset: str
    column: str
    type: str = ""
    description: str = ""
    position: int | None = None
    """From 0. Set only by a reader that knows all of the asset's top-level columns."""
    unique: bool = False
    """This column alone tells the asset's rows apart: a primary or unique key."""
    references: str = ""
    """The `asset.column` that a foreign key points to."""
    at: datetime | None = None
    required: bool = False
    """It may not be NULL."""
    rebuilt: bool = False
    """A log saw it added, and so without the tags of an earlier column of its name."""


class Layout(NamedTuple):
    """A column's place, from 0, in another feed's list that this feed's SQL was traced with.

    It does not make the asset or the column that it names exist.
    """

    platform: str
    asset: str
    column: str
    position: int
    at: datetime | None = None


class Routine(NamedTuple):
    """What one input has of a function or a procedure. It makes no asset exist.

    The code itself is not stored, since it may hold values.
    """

    platform: str
    routine: str
    """The key of its name."""
    code: str = ""
    """The `fingerprint` of each version, comma-separated. Empty if the input only calls it."""
    moving: str = ""
    """Those of the versions that can move data between a caller and a table."""
    is_called: bool = False
    stands_alone: bool = False
    """The code, or the call, shares no result, temporary table or setting with the other."""
    at: datetime | None = None


class Edge(NamedTuple):
    """A flow. With no columns it joins two assets; with no target column it affects whole rows."""

    source_platform: str
    source_asset: str
    source_column: str
    target_platform: str
    target_asset: str
    target_column: str
    kind: str = Kind.UNKNOWN
    expression: str = ""
    job: str = ""
    functions: str = ""
    """For an `unknown` hop: the UDFs that the value must pass through, folded, comma-separated."""
    incomplete: bool = False
    """For an edge without columns: keep it even where column edges join the same assets.

    For one with columns: it is only a sample of the edges between its two assets.
    """
    excluded: str = ""
    """For a `STAR` edge: the keys of the columns that it leaves out, comma-separated."""
    at: datetime | None = None
    first_at: datetime | None = None
    """When an observed edge was first seen, if before `at`."""
    input: str = ""
    """The file or group of files that said so. Two names in one input are two assets."""
    latent: bool = False
    """It is no flow until another input lists a column that this one did not know of.

    From `STAR`, such a column of the source is copied by name to `STAR`. Otherwise it goes into the
    target column, or some unknown one.
    Without columns, the source may fill such a column of the target.
    Between two named columns it is a guess: the source's must be known. If it has no kind or
    function of its own, the target's must also be unfilled.
    """
    code: str = ""
    """The `fingerprint` of what its `expression` leaves out: literals, or a function's body."""
    dropped: bool = False
    """Its target column was dropped. It counts only if another input reads that column."""

    @property
    def hides_literals(self) -> bool:
        return "?" in self.expression or "…" in self.expression

    def computed_by(self, code: str) -> "Edge":
        """With the fingerprint of that text, if the expression does not show all of it."""
        is_hidden = self.hides_literals or (self.kind == Kind.TRANSFORM and not self.expression)
        return self._replace(code=fingerprint(code)) if code and is_hidden else self


class Tag(NamedTuple):
    platform: str
    asset: str
    column: str
    tag: str
    value: str = ""
    propagate: bool | None = None
    qualified: str = ""
    """The tag's full name in the warehouse, such as `GOV.TAGS.PII`."""
    in_warehouse: bool = False
    """The warehouse itself has the tag: it comes from a tag export or a tag statement."""
    container: bool = False
    """`asset` names a schema, or a database as `DB.*`, and the tag covers every asset inside."""
    removed: bool = False
    """An observation that the tag was taken off."""
    at: datetime | None = None
    scripted: bool = False
    """A SQL statement set it, so it lasts only until another one undoes that."""
    doubt: str = ""
    """Why it may not be there. It then makes a source, but does not vouch for a copy."""
    former: bool = False
    """It was on a table that is gone. Such a row says nothing of what has that name today."""
    object_id: int | None = None
    """As in `Change`, for the table that the tag is on."""
    column_id: int | None = None
    """And for its column."""


def container_ended(container: Ref, at: datetime) -> Tag:
    """The row that says that a schema or a database lost all its tags, as when it is replaced."""
    return Tag(*container, "", "", container=True, removed=True, at=at)


def tag_ended(platform: str, name: str, at: datetime) -> Tag:
    """The row that says that a tag was itself dropped or replaced, and so is on nothing."""
    return container_ended(Ref(platform, ""), at)._replace(qualified=name)


class Protection(NamedTuple):
    """An access policy that a warehouse attaches to a column or an asset, or to a tag."""

    platform: str
    asset: str
    column: str
    policy: str
    kind: str = ""
    tag: str = ""
    masks: bool = False
    """It is a masking policy, and it is in force."""
    at: datetime | None = None


class Read(NamedTuple):
    platform: str
    asset: str
    column: str
    principal: str
    at: datetime
    rows: int | None = None
    destination: str = ""


class Break(NamedTuple):
    """A place past which the reader could not follow the data. `detail` holds no data values."""

    platform: str
    asset: str
    column: str
    reason: str = Reason.UNPARSED
    detail: str = ""
    at: datetime | None = None
    code: str = ""
    """For code that could not be followed: its `fingerprint`, by which an edit is noticed."""


def fingerprint(*code: str) -> str:
    """The same however the code is indented or wrapped."""
    words = "".join("".join(code).split())
    return "code " + blake2b(words.encode(errors="replace"), digest_size=4).hexdigest()


class ChangeType(StrEnum):
    OVERWRITTEN = "overwritten"
    """Edges observed into the asset before this time no longer describe what it holds."""
    DROPPED = "dropped"
    """As `OVERWRITTEN`, and the asset is deleted until it is next written.

    A script's has no time, so any write that is observed may come after it.
    """
    RETAGGED = "retagged"
    """Tags observed on the asset before this time are replaced by those observed since."""
    RENAMED = "renamed"
    """A script renames a table that it did not make. Whatever made it may do so again."""
    WRITTEN = "written"
    """An input that does not define the asset writes rows to it. It may be another input's view."""
    FORWARDS = "forwards"
    """It is a foreign table or the like: what is written to it lands in another."""
    LOCATED = "located"
    """Its DDL says that its files outlast it, or where they are. A table made there has them."""
    HOUSED = "housed"
    """Its rows are in the files at `other_asset`. A schema has a folder there for each table."""
    STREAMED = "streamed"
    """A stream hands on the rows that an overwrite removes, or fills it again."""
    APPENDED = "appended"
    """Each run of a script or a model leaves the rows that earlier runs wrote."""
    REFILLED = "refilled"
    """Each run of a script first empties it, drops it or replaces it, or it is refreshed."""
    MADE_ONCE = "made once"
    """The script that fills it also makes it, and cannot run again while it is there."""
    OUTGROWN = "outgrown"
    """It keeps the columns that its model or its CREATE no longer has."""
    SALVAGED = "salvaged"
    """It gets the last run's rows, from a table that the same run then replaces."""
    NUMBERED = "numbered"
    """A log saw it written under an `object_id`."""
    LOGGED_ON = "logged on"
    """A log saw it changed on a `server`."""
    REPORTED_ON = "reported on"
    """An event did. Logs and events name one server in different ways."""
    GUESSED = "guessed"
    """Its SQL gave a bare name, which the search path may also resolve to `other_asset`."""
    OVERTAKEN = "overtaken"
    """A script's bare name would mean `other_asset`, were there such a table."""
    FALLS_BACK = "falls back"
    """A script's bare name would mean `other_asset`, were this table dropped."""
    EXPORTED = "exported"
    """A statement writes a `column` to this file, at a `position`."""
    IMPORTED = "imported"
    """A `column` is filled from a `position` in files that its own input did not write."""


class Change(NamedTuple):
    platform: str
    asset: str
    happening: str
    at: datetime | None
    object_id: int | None = None
    """The warehouse's number for the table. A later table of that name has a higher one."""
    column: str = ""
    """If the number or the position is that of one of its columns."""
    server: str = ""
    """The `fingerprint` of its name."""
    other_asset: str = ""
    position: int | None = None


class Alias(NamedTuple):
    """Two names of one asset. The first is the one to show."""

    platform: str
    asset: str
    other_platform: str
    other_asset: str
    at: datetime | None = None
    renamed: bool = False
    """The other name was given up for the first, and may be used again. So they are not joined."""
    column: str = ""
    other_column: str = ""
    """With `renamed`: the new and the old name of a column of the asset."""


class Join(NamedTuple):
    """Two columns whose equal values pair the rows of two assets. It is no flow of data.

    Unlike other rows, it does not make the assets and columns that it names exist.
    """

    platform: str
    asset: str
    column: str
    other_platform: str
    other_asset: str
    other_column: str
    key: str = ""
    """For a key of several columns: a label that its rows share. All of them must be equal."""
    declared: bool = False
    """A test or a constraint says that the first column refers to the other, as a foreign key
    does. Otherwise a query joined on them, and their order means nothing."""
    at: datetime | None = None


class Principal(NamedTuple):
    """A user, a role or a share. Its name is as the platform stores it, and is no spelling."""

    platform: str
    principal: str
    type: str = ""
    database: str = ""
    """Set where the platform has many servers: it exists on the one that holds this database."""
    at: datetime | None = None


class Member(NamedTuple):
    """A principal belongs to a role or a group. With no platform, it does so on all of them."""

    platform: str
    member: str
    role: str
    database: str = ""
    inherits: bool = True
    assumes: bool = False
    """The member can become the role, as with SET ROLE."""
    is_user: bool = False
    """The member is a user, and so not the role that may have the same name."""
    removed: bool = False
    at: datetime | None = None


class Grant(NamedTuple):
    """A privilege that bears on reading. It does not make the asset that it names exist."""

    platform: str
    asset: str
    """The asset, schema, database or masking policy that `level` says it is."""
    column: str
    principal: str
    """Empty in a row that only says that the object's grants are `complete`."""
    privilege: str = Privilege.SELECT
    level: str = Level.ASSET
    complete: bool = False
    """The input lists every grant on this object, so a principal without one has none."""
    grantable: bool = False
    removed: bool = False
    at: datetime | None = None


class Requirement(NamedTuple):
    """A view can be read only if something that it selects from can be."""

    platform: str
    asset: str
    needed_asset: str = ""
    """Empty for everything that flows into the view."""
    needed_column: str = ""
    """Empty for any of the asset's columns."""
    principal: str = ""
    """Who must be able to read that: the view's owner or, if empty, whoever reads the view."""
    at: datetime | None = None


Row = (
    Asset
    | Column
    | Layout
    | Routine
    | Edge
    | Tag
    | Protection
    | Read
    | Break
    | Change
    | Alias
    | Join
    | Principal
    | Member
    | Grant
    | Requirement
)
ROW_TYPES: tuple[type[Row], ...] = get_args(Row)
R = TypeVar("R", bound=Row)

_ARROW_TYPES = {
    str: pa.string(),
    int: pa.int64(),
    bool: pa.bool_(),
    datetime: pa.timestamp("us", "UTC"),
}


def schema(row_type: type[Row]) -> pa.Schema:
    return _SCHEMAS[row_type]


def _schema(row_type: type[Row]) -> pa.Schema:
    hints = get_type_hints(row_type).items()
    return pa.schema([(name, _ARROW_TYPES[(get_args(hint) or [hint])[0]]) for name, hint in hints])


_SCHEMAS = {row_type: _schema(row_type) for row_type in ROW_TYPES}


class Facts:
    """A growing collection of rows. Readers add them one by one, or whole columns at a time."""

    def __init__(self) -> None:
        self._tables: dict[type[Row], list[pa.Table]] = defaultdict(list)
        self._pending: dict[type[Row], list[Row]] = defaultdict(list)

    def add(self, *rows: Row) -> None:
        for row in rows:
            self._pending[type(row)].append(row)

    def add_columns(self, row_type: type[Row], columns: Mapping[str, Any]) -> None:
        """Add many rows from Arrow arrays or lists of one length. Absent fields take defaults."""
        self._flush(row_type)
        length = len(next(iter(columns.values())))
        arrays = []
        for field in schema(row_type):
            if field.name in columns:
                arrays.append(columns[field.name])
            else:
                default = row_type._field_defaults.get(field.name, "")
                arrays.append(pa.repeat(pa.scalar(default, field.type), length))
        self._tables[row_type].append(pa.table(arrays, schema=schema(row_type)))

    def add_table(self, row_type: type[Row], table: pa.Table) -> None:
        self.add_columns(row_type, {name: table[name] for name in table.column_names})

    def extend(self, other: "Facts") -> None:
        for row_type in ROW_TYPES:
            self._flush(row_type)
            self._tables[row_type].append(other.table(row_type))

    def table(self, row_type: type[Row]) -> pa.Table:
        self._flush(row_type)
        return pa.concat_tables(self._tables[row_type] or [schema(row_type).empty_table()])

    def rows(self, row_type: type[R]) -> list[R]:
        make: Any = row_type
        return [make(**row) for row in self.table(make).to_pylist()]

    def _flush(self, row_type: type[Row]) -> None:
        if rows := self._pending.pop(row_type, None):
            columns = [list(values) for values in zip(*rows, strict=True)]
            self._tables[row_type].append(pa.table(columns, schema=schema(row_type)))
