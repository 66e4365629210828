"""What a replay has found so far, and how one statement adds to it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import UNDATED, Break, Change, ChangeType, Edge, Ref, Tag
from dyetrace.model.kinds import VIEWS

from ...context import Context
from ..parse.placeholders import IN_A_NAME
from .actions import CloneContainer, Import, Location, Operation, SafetyCheck
from .catalog import SqlSession, TableCatalog, TableVersion, is_temporary, path, qualified
from .grants import AccessHistory
from .order import is_next_to, precedes
from .tracing import TARGET, FlowTemplate, QueryTracer, TableFlow, TableUse, TracedQuery

_UNQUOTED = {"postgres": str.lower, "oracle": str.upper, "snowflake": str.upper}
"""What becomes of a name without quotes, where one with quotes keeps its case."""

Times = tuple[datetime | None, datetime | None]
"""When something was first and last seen."""


def widened(times: Times | None, more: Times) -> Times:
    if not times:
        return more
    firsts, lasts = (list(filter(None, pair)) for pair in zip(times, more, strict=True))
    return min(firsts, default=None), max(lasts, default=None)


class StoredData(NamedTuple):
    """Rows that a statement has put in a place."""

    run: "Execution"
    location: Location
    place: TableVersion
    holder: TableVersion
    """What has the columns: the place itself, or a table that keeps its rows there."""
    columns: tuple[str, ...]


class ReplayState:
    def __init__(
        self, platform: str, context: Context, *, observes: bool, reruns: bool = False
    ) -> None:
        self.observes = observes
        self.reruns = reruns
        """The statements are scripts, which will run again on whatever their tables hold then."""
        self.catalog = TableCatalog(platform, context)
        self.tracer = QueryTracer(self.catalog)
        self.access = AccessHistory(self.catalog)
        self.flows: dict[TableFlow, Times] = {}
        self.records: dict[TableVersion, dict[TableVersion, None]] = {}
        """For each variable that holds whole rows, the tables that they are of."""
        self.latent: dict[TableFlow, bool] = {}
        """Each has one latent edge, for the columns that its source may gain from another feed.

        If it stands, it also takes those that these statements add.
        """
        self.reads: Counter[TableVersion] = Counter()
        """How many of the flows read each table."""
        self.moves: dict[TableFlow, None] = {}
        """The flows by which a table took another name."""
        self.container_tags: dict[tuple[str, str], Tag] = {}
        """By the keys of the schema or the database, and of the tag's name."""
        self.container_taggers: dict[tuple[str, str], str] = {}
        """The file that set each of those."""
        self.views: dict[TableVersion, tuple[FlowTemplate, list[TableVersion]]] = {}
        """The edges into each view, and the tables that they come from."""
        self.copied_through: dict[TableVersion, dict[TableVersion, None]] = defaultdict(dict)
        """For each view of a script, what was behind it whenever its rows were copied."""
        self.filled: set[TableVersion] = set()
        """The tables that were written since a script last read something it does not define."""
        self.drops: set[tuple[Ref, str]] = set()
        """Each name that a statement may drop, and the file of that statement."""
        self.bound_views: set[TableVersion] = set()
        """Views that follow a table through a rename, as those of Postgres do."""
        self.bases: dict[TableVersion, dict[TableVersion, None]] = defaultdict(dict)
        """For each version of a variable, the others whose values it holds."""
        self.assigned: dict[TableVersion, set[str]] = {}
        """For each version, the keys of the columns that are its own."""
        self.lasting: dict[TableVersion, Execution] = {}
        """The variables that outlast their script, each with the last statement that sets it."""
        self.arguments: set[TableVersion] = set()
        """The versions that hold what a routine was given from outside the tables."""
        self.unloaded_calls: dict[str, bool] = {}
        """The routines that are called and not defined, each with `Routine.stands_alone`."""
        self.passed: set[SafetyCheck] = set()
        self.stored: list[StoredData] = []
        self.imports: list[tuple[Execution, Import, TableVersion, TableVersion]] = []
        """Each with the place that it reads, and the table that it fills."""
        self.clones: list[tuple[Execution, CloneContainer]] = []
        self.shares: list[Edge | Break] = []
        """What is said of each whole schema or database that is sent to a place."""
        self.foreign_schemas: dict[str, str] = {}
        """For each that shows another server's schema, the name of that."""
        self.stage_urls: dict[TableVersion, str] = {}
        self.mounts: dict[tuple[Ref, Ref], None] = {}
        """Two names of one place, such as a stage and an address that it has stood for."""
        self.homes: dict[tuple[TableVersion | Ref, str], None] = {}
        """Each table, or every table of a schema, with the address of its files."""
        self.positions: dict[Change, None] = {}
        """Where each column stands in what is exported or imported."""
        self.attached: dict[str, set[str]] = defaultdict(set)
        """The files that have stood behind each database's name."""
        self._seen: set[object] = set()

    def store(self, data: StoredData) -> None:
        if data[1:] not in self._seen:
            self._seen.add(data[1:])
            self.stored.append(data._replace(run=data.run.frozen()))


class Execution:
    """One operation, as it runs in one session."""

    def __init__(self, state: ReplayState, step: Operation, session: SqlSession) -> None:
        self.state = state
        self.catalog = state.catalog
        self.tracer = state.tracer
        self.step = step
        self.session = session
        self.lifecycle = Lifecycle(state.catalog, session, step)

    @property
    def where(self) -> str:
        """How the detail of a break begins. A log's rows have no lasting place."""
        if self.session.at or not self.step.line:
            return ""
        return f"{self.step.place or self.session.place}, line {self.step.line}: "

    def frozen(self) -> "Execution":
        """To add flows later, as of now."""
        return Execution(self.state, self.step, replace(self.session))

    def table(self, name: str, others: Iterable[str] = ()) -> TableVersion:
        return self.catalog.resolve(name, self.session, tuple(others))

    def surely(self, name: str) -> TableVersion | None:
        """The table to remove. None if the name is only a part of one's name, or extends it."""
        if self.catalog.is_guess(name, self.session):
            return None
        table = self.table(name)
        return None if table.has_twin or self.lifecycle.is_twin(name, table) else table

    def inside(self, container: str) -> list[tuple[TableVersion, str]]:
        database = self.session.search_path.database
        found = self.catalog.inside(f"{database}.{container}") if database else []
        return found or self.catalog.inside(container)

    def trace(self, query: exp.Expr, target: str = "") -> tuple[TracedQuery, list[TableVersion]]:
        return self.tracer.trace(query, self.step.dialect, self.session, target)

    def table_flow(
        self, template: FlowTemplate, sources: list[TableVersion], target: TableVersion | None
    ) -> TableFlow:
        place = self.session.place
        into = TableUse.of(target) if target else None
        job = (self.step.place or place) if self.session.job == place else self.session.job
        code = self.step.code if not self.state.observes and template.hides_code else ""
        return TableFlow(template, tuple(map(TableUse.of, sources)), into, job, code)

    def flow(
        self, template: FlowTemplate, sources: list[TableVersion], target: TableVersion | None
    ) -> TableFlow:
        at, place = self.session.at, self.session.place
        flow = self.table_flow(template, sources, target)
        if flow not in self.state.flows:
            self.state.reads.update(sources)
        self.state.flows[flow] = (self.state.flows.get(flow, (at,))[0], at)
        for source in sources:
            source.readers.add(place)
            if source.may_be and not source.writers and source is not target:
                self.link_untraced([source.may_be], [source], None)
        if target:
            self.lifecycle.touch(target)
        if target and target.type != "view" and not self.state.observes:
            self._note_views(sources, target)
            if any(not (one.type or one.writers) for one in sources):
                self.note_unseen_read(but=target)
            self.state.filled.add(target)
        return flow

    def note_unseen_read(self, but: TableVersion | None = None) -> None:
        """By another input's view or procedure, of any table that was filled since the last."""
        for table in self.state.filled - {but}:
            table.may_be_viewed |= not table.successor
        self.state.filled.clear()

    def _note_views(self, sources: list[TableVersion], target: TableVersion) -> None:
        views = [table for table in sources if table in self.state.views]
        for view in views:  # grows as it goes
            for base in (table.latest(before=target) for table in self.state.views[view][1]):
                self.state.copied_through[view][base] = None
                views += [base] if base in self.state.views and base not in views else []

    def keep_standing(self, flow: TableFlow, tables: list[TableVersion]) -> None:
        """Neither this input nor a later log ends it by emptying a table."""
        for table in tables:
            table.is_linked = True
        if self.state.observes:
            self.state.flows[flow] = UNDATED, UNDATED

    def link_untraced(
        self, sources: list[TableVersion], targets: list[TableVersion], why: Break | None
    ) -> None:
        """Join tables without columns. With a reason, the trail is also marked as broken."""
        breaks = [why._replace(platform=s.ref.platform, asset=s.ref.asset) for s in sources if why]
        self.flow(self.tracer.fixed(breaks, sources), sources, None)
        for target in targets:
            ref = Ref(TARGET, target.ref.asset)
            rows: list[Edge | Break] = [
                Edge(*source.ref, "", *ref, "", incomplete=True)
                for source in sources
                if source is not target
            ]
            rows += [why._replace(platform=TARGET, asset=ref.asset)] if why else []
            self.flow(self.tracer.fixed(rows, sources), sources, target)


class Lifecycle:
    """Creates, empties and drops tables on behalf of one statement."""

    def __init__(self, catalog: TableCatalog, session: SqlSession, step: Operation) -> None:
        self._catalog = catalog
        self._session = session
        self._in_block = step.in_block
        self._is_conditional = step.is_conditional
        self._unquoted = _UNQUOTED.get(step.dialect)

    def is_twin(self, name: str, table: TableVersion) -> bool:
        """The engine tells `"Users"` from `users`, though here they are one asset."""
        return bool(table.writers) and not table.dropped and self.are_twins(name, table.ref.asset)

    def are_twins(self, one: str, other: str) -> bool:
        """For two names of one asset."""
        ends = (names.parts(name)[-1] for name in (one, other))
        fold = self._unquoted
        return bool(fold and len({end.text if end.quoted else fold(end.text) for end in ends}) > 1)

    def touch(self, table: TableVersion) -> None:
        table.writers.add(self._session.place)
        table.at, table.dropped, table.renamed_to = self._session.at, False, None

    def _change(self, table: TableVersion, happening: ChangeType) -> None:
        if self._session.at and not table.temporary:
            self._catalog.changes[table.ref, happening] = self._session.at

    def comes_after(self, table: TableVersion) -> bool:
        """Whether this statement surely runs, and after all that wrote the table.

        If not, what it would remove is kept: a teardown script must not hide a whole estate.
        """
        place = self._session.place
        users = table.writers or table.readers
        in_order = all(
            other == place or (precedes(other, place) and is_next_to(other, place))
            for other in users
        )
        if table.temporary:
            return not self._is_conditional
        return in_order and not self._in_block and not table.is_variable

    def _renew(self, old: TableVersion) -> TableVersion:
        """The table that holds what is written under a name from now on."""
        may_be_another = IN_A_NAME.search(path(old.ref.asset)[-1]) and old.writers
        if may_be_another or (not old.dropped and not self.comes_after(old)):
            return old
        self._change(old, ChangeType.OVERWRITTEN)
        new = self._catalog.succeed(old, self._session)
        new.fresh = True
        return new

    def empty(self, old: TableVersion) -> TableVersion:
        stands = (old.is_linked or old.has_files or old.type in VIEWS) and not old.dropped
        new = old if stands else self._renew(old)
        new.define_as(old)
        new.at, new.is_emptied = self._session.at, new.is_emptied or not self._is_conditional
        return new

    def new(self, name: str, type_: str) -> TableVersion:
        if type_ == "temporary" or is_temporary(name):
            table = self._catalog.add(name, self._session, "temporary")
        elif old := self._catalog.exactly(qualified(name, self._session.search_path)[0]):
            old.has_twin |= self.is_twin(name, old)
            table = old if old.has_twin or old.has_files else self._renew(old)
        else:
            table = self._catalog.add(name, self._session)
            self._change(table, ChangeType.OVERWRITTEN)
        table.type = table.type if table.temporary else type_
        table.fresh = table.fresh or not table.writers
        self.touch(table)
        return table

    def drop(self, table: TableVersion) -> None:
        used_here = self._session.place in table.readers and not self._in_block
        is_known = bool(table.writers or table.readers or self._session.at)
        if is_known and (used_here or table.temporary or self.comes_after(table)):
            table.dropped, table.at = True, self._session.at
            self._change(table, ChangeType.DROPPED)
