"""The tables that statements have named so far, and which of them a name means."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, cached_property, lru_cache

from dyetrace.model import names
from dyetrace.model.connections import BI_PLATFORMS
from dyetrace.model.facts import UNDATED, ChangeType, Edge, Ref, Tag

from ...context import Context, KnownColumn, Relation
from ...locations import file_ref
from ..parse.words import split_last
from .actions import VERSION, ColumnDefinition, Location, SearchPath
from .rebuilds import Rebuilds
from .statements.transfers import location

_FILE = re.compile(r"^/|:/|\.(?:csv|tsv|jsonl?|parquet|gz)$")
_FORMAT = re.compile(r"(?i)\A(?:delta|parquet|csv|json|orc|avro|text|iceberg)\.(?=/|\w+:/)")
"""Spark's ``parquet.`s3://lake/users` ``."""
_NO_TABLE = re.compile(r"[/*#]")
_TEMPORARIES_APART = {"duckdb", "postgres", "redshift", "sqlite"}
"""Their temporary tables are in a schema of their own, and hide no name that has a schema."""
_OF_THE_SESSION = re.compile(r"(?:^|\.)(?:pg_temp(?:_\d+)?|_?session|temp(?:\.main)?|_script\w+)$")
_FIRST_SCHEMAS = names.DEFAULT_SCHEMAS | {"databricks": "default"}
_DECORATOR = re.compile(r"\$(?:\d{4,10}|__\w+__)(?=\"?$)")
"""BigQuery's `events$20240101` is one partition of `events`."""
Path = tuple[str, ...]


@dataclass(eq=False)
class TableVersion:
    """A table from its creation until its name is given other content, which starts another."""

    ref: Ref
    type: str = ""
    fields: tuple[ColumnDefinition, ...] = ()
    complete: bool = False
    """`fields` are all of its columns, in order."""
    stated: bool = False
    """`fields` come from these statements, not from the store."""
    fresh: bool = False
    """These statements created or emptied it, so they account for all that it holds."""
    is_emptied: bool = False
    """A statement removes all its rows, whether or not that starts another version."""
    is_replaced: bool = False
    """The statement that makes it can run again: it replaces its namesake, or follows a DROP."""
    is_guarded: bool = False
    """The statement that makes it is under a test or in a block, so a later run may pass it by."""
    keeps_some_rows: bool = False
    ends_by: tuple[str, ...] = ("DISCARD",)
    """The statements, other than DROP, that end it if it is temporary."""
    may_have_more: bool = False
    """Its columns are from a logged CREATE IF NOT EXISTS, which may have found it there."""
    is_linked: bool = False
    """A standing flow joins it to another table, so emptying it starts no new version."""
    may_be_viewed: bool = False
    """While it had rows, a script read something that it does not define, such as a view of it."""
    has_files: bool = False
    """Its rows are in a place of their own, so they are still there when it is made again."""
    is_pinned: bool = False
    """Its rows outlast a DROP, and no other asset stands for them."""
    has_twin: bool = False
    """It stands for two tables, whose names differ only in case or in a schema that is unsaid."""
    formulas: tuple[Edge, ...] = ()
    """The edges into its generated columns."""
    description: str = ""
    tags: dict[tuple[str, str], Tag] = field(default_factory=dict)
    rebuilds: Rebuilds = field(default_factory=Rebuilds)
    renames: list[tuple[str, str]] = field(default_factory=list)
    """Each column that was renamed or dropped, and its new name if any."""
    writers: set[str] = field(default_factory=set)
    readers: set[str] = field(default_factory=set)
    dropped: bool = False
    is_restored: bool = False
    """It was undropped, whatever another input says."""
    successor: "TableVersion | None" = None
    renamed_to: "TableVersion | None" = None
    may_be: "TableVersion | None" = None
    """Nothing is known of it, and its name may be a longer one for this temporary table."""
    other_names: tuple[str, ...] = ()
    """Nothing is known of it, and its bare name may stand for one of these."""
    on_the_path: tuple[tuple[str, ...], tuple[str, ...]] = (), ()
    """Another input has it. These are the earlier and the later names that its bare name tried."""
    at: datetime | None = None
    """When it was last changed."""

    @property
    def temporary(self) -> bool:
        return self.type == "temporary"

    @property
    def is_variable(self) -> bool:
        return self.type == "variable"

    @property
    def exists(self) -> bool:
        """It is more than a name that was dropped."""
        return not self.dropped and bool(self.fields or self.writers or self.readers)

    def latest(self, *, before: "TableVersion | None" = None) -> "TableVersion":
        """What holds its name now, or held it until a version that is being made."""
        table = self
        while table.successor and table.successor is not before:
            table = table.successor
        return table

    def as_it_became(self) -> "TableVersion":
        """The same table after it was emptied, redefined or renamed. A drop ends it."""
        table = self
        while later := table.renamed_to if table.dropped else table.successor:
            table = later
        return table

    def define_as(self, other: "TableVersion") -> None:
        self.fields, self.complete, self.stated = other.fields, other.complete, other.stated
        self.description, self.tags = other.description, dict(other.tags)
        self.keeps_some_rows, self.formulas = other.keeps_some_rows, other.formulas

    def has(self, column: str) -> bool:
        return any(names.key(one.name) == names.key(column) for one in self.fields)

    def rename_column(self, old: str, new: str) -> None:
        """With no new name, drop it."""
        key = names.key(old)
        fields = (f._replace(name=new) if names.key(f.name) == key else f for f in self.fields)
        self.fields = tuple(one for one in fields if one.name)
        for column, name in [place for place in self.tags if place[0] == key]:
            tag = self.tags.pop((column, name))
            if new:
                self.tags[names.key(new), name] = tag._replace(column=new)
            elif self.readers:  # its copies outlive it
                self.tags[column, name] = tag._replace(doubt="the column was dropped with its tag")
        self.renames.append((old, new))

    def last_name(self, column: str, since: int = 0) -> tuple[str, bool]:
        """A column's name after the renames from some point on, and whether it is still there."""
        for old, new in self.renames[since:]:
            if names.key(column) == names.key(old):
                if not new:
                    return column, False
                column = new
        return column, True

    def move_column(self, column: str, after: str) -> None:
        moved = [one for one in self.fields if names.key(one.name) == names.key(column)]
        others = [one for one in self.fields if one not in moved]
        keys = ["", *(names.key(one.name) for one in others)]
        place = keys.index(names.key(after)) if names.key(after) in keys else len(others)
        self.fields = (*others[:place], *moved, *others[place:])

    def relation(self) -> Relation:
        known = tuple(KnownColumn(one.name, one.type) for one in self.fields)
        return Relation(self.ref, known, self.complete)


@dataclass
class SqlSession:
    place: str
    job: str = ""
    search_path: SearchPath = field(default_factory=SearchPath)
    at: datetime | None = None
    temporaries: dict[str, TableVersion] = field(default_factory=dict)
    own_schema: str = ""
    """That of the view or the routine at hand. A table that is known there goes first."""

    def without_temporaries(self) -> "SqlSession":
        """To find the table that a temporary one hides. With a time, it borrows none either."""
        return replace(self, temporaries={}, at=UNDATED)


@lru_cache(maxsize=65536)
def path(name: str) -> Path:
    return tuple(names.fold(part.text) for part in names.parts(name))


@lru_cache(maxsize=65536)
def qualified(name: str, search_path: SearchPath) -> tuple[str, ...]:
    """The full names that a name may stand for, the likeliest first."""
    database = [search_path.database] if search_path.database else []
    if len(path(name)) == 2:
        return (".".join([*database, name]),)
    if len(path(name)) > 2 or not search_path.schemas:
        return (name,)
    return tuple(".".join([*database, schema, name]) for schema in search_path.schemas)


def ends_with(longer: Path, shorter: Path) -> bool:
    return longer[-len(shorter) :] == shorter


def _plain(steps: Path) -> Path:
    return steps[1:] if len(steps) == 2 and steps[0] in names.UNSAID_SCHEMAS else steps


def _temporary_key(name: str) -> str | None:
    steps = path(name)
    is_the_sessions = len(steps) == 1 or _OF_THE_SESSION.search(".".join(steps[:-1]))
    return steps[-1] if is_the_sessions or is_temporary(name) else None


def is_temporary(name: str) -> bool:
    return path(name)[-1].startswith(("#", "@"))


def _temporary_namesake(name: str, session: SqlSession) -> TableVersion | None:
    """Snowflake's and MySQL's are in the session's schema, which the SQL may not have named."""
    table = session.temporaries.get(path(name)[-1])
    if not table or table.dropped or table.ref.platform in _TEMPORARIES_APART:
        return None
    shorter, longer = sorted((path(table.ref.asset), path(name)), key=len)
    return table if ends_with(longer, shorter) else None


class TableCatalog:
    def __init__(self, platform: str, context: Context) -> None:
        self.platform = platform
        self.tables: list[TableVersion] = []
        self.changes: dict[tuple[Ref, ChangeType], datetime | None] = {}
        """When each name was last seen to be written, overwritten and dropped."""
        self._lookup = context.lookup
        self._known_tables = context.tables
        self.formulas_elsewhere = context.formulas
        self.orders_elsewhere = cache(context.orders)
        self._current: dict[str, dict[Path, TableVersion]] = defaultdict(dict)
        """By the last part of the name, then by all of it."""
        self._last_temporary: dict[str, TableVersion] = {}
        self._outside: dict[Ref, TableVersion] = {}
        self._locations: dict[TableVersion, Location] = {}
        self._variables: dict[str, TableVersion] = {}

    @property
    def has_temporaries(self) -> bool:
        return bool(self._last_temporary)

    @cached_property
    def elsewhere(self) -> list[Ref]:
        """The tables that the store and the earlier inputs name."""
        found = (ref for ref in self._known_tables() if ref.platform not in BI_PLATFORMS)
        return sorted({ref for ref in found if ref.asset and not _NO_TABLE.search(ref.asset)})

    @cached_property
    def _endings(self) -> set[Path]:
        """Of the tables that other inputs name, which may have tags and no known columns."""
        paths = (path(ref.asset) for ref in self.elsewhere)
        return {steps[start:] for steps in paths for start in range(len(steps) - 1)}

    @cached_property
    def _by_last_part(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for steps in (path(ref.asset) for ref in self.elsewhere):
            found[steps[-1]].append(steps)
        return found

    def find(
        self, name: str, session: SqlSession, others: Collection[str] = ()
    ) -> TableVersion | None:
        """The table that a name means. `others` are names in the same statement."""
        if name.startswith(VERSION):
            return self._variable(name, session)
        full = qualified(name, session.search_path)
        temporary = session.temporaries.get(path(name)[-1])
        if temporary and not temporary.dropped:
            own = path(temporary.ref.asset)
            if _temporary_key(name) or own == path(full[0]):
                return temporary
        if found := list(filter(None, map(self.exactly, full))):
            return next((table for table in found if table.exists), found[0])
        return self._loosely(full[0], session, others) or self._borrowed(name, session)

    def _variable(self, name: str, session: SqlSession) -> TableVersion:
        """Until it is assigned, it is one value. In a log, each session has its own."""
        known = session.temporaries if session.at else self._variables
        if name not in known:
            fields = (ColumnDefinition("_value"),)
            known[name] = TableVersion(Ref(self.platform, name), "variable", fields, complete=True)
        return known[name]

    def known(self, name: str, session: SqlSession) -> TableVersion | None:
        """The table of that name, if the statements so far or the store have one."""
        candidates = (Ref(self.platform, full) for full in qualified(name, session.search_path))
        is_known = self.find(name, session) or any(map(self._lookup, candidates))
        is_known = is_known or (len(path(name)) > 1 and path(name) in self._endings)
        return self.resolve(name, session) if is_known else None

    def exactly(self, name: str) -> TableVersion | None:
        steps = path(name)
        namesakes = self._current[steps[-1]]
        if steps in namesakes:
            return namesakes[steps]
        return next((t for known, t in namesakes.items() if _plain(known) == _plain(steps)), None)

    def is_guess(self, name: str, session: SqlSession) -> bool:
        """Whether it would be taken for a table that was written under a longer or shorter name."""
        full, last = qualified(name, session.search_path), path(name)[-1]
        if last in session.temporaries or any(map(self.exactly, full)):
            return False
        return any(
            table.writers and (ends_with(known, path(full[0])) or ends_with(path(full[0]), known))
            for known, table in self._current[last].items()
        )

    def _loosely(
        self, name: str, session: SqlSession, others: Collection[str]
    ) -> TableVersion | None:
        """`orders` is `shop.orders` if there is no other, unless the statement has both names."""
        steps = path(name)
        taken = {path(qualified(other, session.search_path)[0]) for other in others}
        namesakes = self._current[steps[-1]]
        found = [
            known
            for known in namesakes
            if not any(ends_with(known, other) for other in taken - {steps})
            and (ends_with(known, steps) or (len(known) > 1 and ends_with(steps, known)))
        ]
        if len(found) != 1:
            return None
        if len(steps) > len(found[0]):  # from now on, the same name in another database is not it
            namesakes[steps] = namesakes.pop(found[0])
            namesakes[steps].ref = Ref(self.platform, name)
            return namesakes[steps]
        return namesakes[found[0]]

    def _borrowed(self, name: str, session: SqlSession) -> TableVersion | None:
        """Files that share a temporary table were run in one session. `##t` is shared by all."""
        key = _temporary_key(name)
        if not key or (session.at and not key.startswith("##")):
            return None
        table = self._last_temporary.get(key)
        if not table or table.dropped:
            return None
        full = (Ref(self.platform, one) for one in qualified(name, session.search_path))
        return table if is_temporary(name) or not any(map(self._lookup, full)) else None

    def resolve(self, name: str, session: SqlSession, others: Collection[str] = ()) -> TableVersion:
        """As `find`, but a table that is met for the first time is added."""
        name = _DECORATOR.sub("", name)
        if session.own_schema and (beside := self._beside(name, session)):
            return beside
        found = self.find(name, session, others)
        if found and (found.exists or not qualified(name, session.search_path)[1:]):
            return found
        if found:  # the store may have one in a later schema of the search path
            later = (one for one in qualified(name, session.search_path) if not self.exactly(one))
            name = next((one for one in later if self._lookup(Ref(self.platform, one))), "")
            return self.resolve(name, session) if name and not found.temporary else found
        if name.startswith("@") or _FILE.search(path(name)[-1]):
            address = name if name.startswith("@") else _FORMAT.sub("", names.parts(name)[-1].text)
            return self.location(location(address), "file", session)
        if is_temporary(name):
            return self.add(name, session, "temporary")
        taken = {path(other) for other in others} - {path(name)}
        candidates = qualified(name, session.search_path)
        for rank, candidate in enumerate(candidates):
            known = self._lookup(Ref(self.platform, candidate))
            if known and not any(
                ends_with(path(known.ref.asset), other)
                for other in taken
                if len(other) > len(path(name))
            ):
                table = self.add(candidate, session)
                table.fields = tuple(ColumnDefinition(*column) for column in known.columns)
                is_later = known.at and session.at and known.at > session.at
                table.complete = known.complete and not is_later
                table.on_the_path = candidates[:rank], candidates[rank + 1 :]
                return table
        table = self.add(name, session)
        table.may_be = _temporary_namesake(name, session)
        table.other_names = self._further_on_the_path(name, session.search_path)
        return table

    def _further_on_the_path(self, name: str, search_path: SearchPath) -> tuple[str, ...]:
        if self.platform == "snowflake" and search_path.schemas:
            search_path = search_path._replace(schemas=(*search_path.schemas, "public"))
        return qualified(name, search_path)[1:]

    def in_its_database(self, name: str, session: SqlSession, dialect: str) -> str:
        """The name of a table that is written. Left bare, it would pass for another database's."""
        database, schemas = session.search_path.database, session.search_path.schemas
        steps = path(name)
        if not database or schemas or len(steps) > 1 or steps[0] in session.temporaries:
            return name
        namesakes = (*self._current[steps[0]], *self._by_last_part.get(steps[0], ()))
        homes = {known[:1] for known in namesakes if len(known) == 3}
        if not homes or path(database) in homes or is_temporary(name):
            return name
        return f"{database}.{_FIRST_SCHEMAS.get(names.platform(dialect), 'public')}.{name}"

    def _beside(self, name: str, session: SqlSession) -> TableVersion | None:
        if name.startswith(VERSION) or len(path(name)) > 1 or is_temporary(name):
            return None
        is_hidden = path(name)[-1] in session.temporaries
        found = None if is_hidden else self.known(f"{session.own_schema}.{name}", session)
        return None if found and found.dropped else found

    def add(self, name: str, session: SqlSession, type_: str = "") -> TableVersion:
        is_apart = type_ == "temporary" and self.platform in _TEMPORARIES_APART
        steps = path(full := name if is_apart else qualified(name, session.search_path)[0])
        table = TableVersion(Ref(self.platform, full), type_)
        self.tables.append(table)
        if table.temporary:
            session.temporaries[steps[-1]] = self._last_temporary[steps[-1]] = table
        else:
            self._current[steps[-1]][steps] = table
        return table

    def location(self, place: Location, type_: str, session: SqlSession) -> TableVersion:
        if not place.is_stage:
            found = self.outside(file_ref(place.name), type_, session)
            self._locations.setdefault(found, place)
            return found
        name = place.name if place.name == "~" else qualified(place.name, session.search_path)[0]
        found = self.outside(Ref(self.platform, name), "stage", session)
        self._locations.setdefault(found, place._replace(path=""))
        return found

    def locations(self) -> list[tuple[TableVersion, Location]]:
        return list(self._locations.items())

    def stored_as(self, name: str) -> list[str]:
        """The full name of the one table in the store whose name ends so."""
        known = self._lookup(Ref(self.platform, name))
        return [known.ref.asset] if known else []

    def outside(self, ref: Ref, type_: str, session: SqlSession) -> TableVersion:
        """A file, a stage or a piece of code: an asset that is no table."""
        key = Ref(ref.platform, names.key(ref.asset))
        if key not in self._outside:
            self._outside[key] = TableVersion(ref, type_)
            self.tables.append(self._outside[key])
        self._outside[key].at = session.at
        return self._outside[key]

    def succeed(self, old: TableVersion, session: SqlSession) -> TableVersion:
        """Start a new version under a table's name."""
        old.successor = self.add(
            old.ref.asset, SqlSession("", temporaries=session.temporaries), old.type
        )
        return old.successor

    def inside(self, container: str, *, dropped: bool = False) -> list[tuple[TableVersion, str]]:
        """The tables in a database or a schema, each with its name from there on."""
        found = []
        for namesakes in self._current.values():
            for steps, table in namesakes.items():
                holder, rest = split_last(table.ref.asset)
                if table.dropped == dropped and ends_with(steps[:-1], path(container)):
                    found.append((table, rest))
                elif table.dropped == dropped and steps[:-2] == path(container):
                    found.append((table, f"{split_last(holder)[1]}.{rest}"))
        return found
