"""Plays actions against the catalog, and keeps the flows between the tables' lives."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from sqlglot import exp

from dyetrace import names
from dyetrace.facts import Break, Edge, Ref, Tag
from dyetrace.model import Kind, Reason

from ..context import Lookup
from . import actions as do
from . import created
from .actions import Step
from .catalog import Catalog, Session, Table, path
from .columns import merged
from .flows import TARGET, Flow, Template, Traced, Tracer, Version
from .lives import Lives
from .queries import everything_in, functions_in
from .words import split_last

_everything_in = lru_cache(maxsize=1024)(everything_in)


class Replay:
    def __init__(self, platform: str, lookup: Lookup, *, observes: bool) -> None:
        self.observes = observes
        self.catalog = Catalog(platform, lookup)
        self.tracer = Tracer(self.catalog)
        self.flows: dict[Flow, tuple[datetime | None, datetime | None]] = {}
        """When each was first and last seen."""
        self.container_tags: dict[Tag, None] = {}
        self.views: dict[Table, tuple[Template, list[Table]]] = {}
        """The edges into each view, and the tables that they come from."""
        self.bound_views: set[Table] = set()
        """Views that follow a table through a rename, as those of Postgres do."""
        self.routines: dict[str, tuple[str, ...]] = {}
        """By the last part of each one's name, the tables that it may return values of."""

    def play(self, step: Step, session: Session) -> str:
        """Apply one step. Returns a warning, if it deserves one."""
        return _Play(self, step, session).run() or ""

    def declare(self, routine: do.Routine) -> None:
        self.routines[path(routine.name)[-1]] = routine.returns


class _Play:
    def __init__(self, replay: Replay, step: Step, session: Session) -> None:
        self._replay = replay
        self._catalog = replay.catalog
        self._tracer = replay.tracer
        self._step = step
        self._session = session
        self._lives = Lives(replay.catalog, session, in_block=step.in_block)

    def run(self) -> str | None:
        match action := self._step.action:
            case do.Write():
                return self._write(action)
            case do.Create():
                self._create(action)
            case do.Select(query, do.Location() as destination):
                traced, sources = self._tracer.trace(query, self._step.dialect, self._session)
                target = self._catalog.location(destination, "export", self._session)
                self._flow(self._tracer.exported(traced, target.ref), sources, target)
            case do.Import(table, origin):
                file = self._catalog.location(origin, "file", self._session)
                self._lose([file], [self._table(table)], None)
            case do.Describe():
                self._describe(action)
            case do.RenameColumn():
                self._rename_column(action)
            case do.MoveColumn(table, column, after):
                self._table(table).move_column(column, after)
            case do.Undrop(table):
                self._lives.touch(self._table(table))
            case do.Rename():
                self._rename(action)
            case do.Drop(name, container=False):
                self._lives.drop(self._table(name))
            case do.Drop(name):
                for member, _ in self._inside(name):
                    self._lives.drop(member)
            case do.Truncate(table):
                self._lives.empty(self._table(table))
            case do.CloneContainer():
                self._clone(action)
            case do.SetTag():
                self._tag(action)
            case do.Call(name) if path(name)[-1] not in self._replay.routines:
                return self._lost(
                    do.Lost(Reason.OPAQUE_CODE, f"the code of {name} is not loaded"), name
                )
            case do.Lost():
                return self._lost(action, self._session.place)
        return None

    def _table(self, name: str, others: Iterable[str] = ()) -> Table:
        return self._catalog.resolve(name, self._session, tuple(others))

    def _inside(self, container: str) -> list[tuple[Table, str]]:
        database = self._session.scope.database
        found = self._catalog.inside(f"{database}.{container}") if database else []
        return found or self._catalog.inside(container)

    def _flow(self, template: Template, sources: list[Table], target: Table | None) -> None:
        at, place = self._session.at, self._session.place
        into = Version.of(target) if target else None
        flow = Flow(template, tuple(map(Version.of, sources)), into, self._session.job)
        self._replay.flows[flow] = (self._replay.flows.get(flow, (at,))[0], at)
        for source in sources:
            source.readers.add(place)
        if target:
            self._lives.touch(target)

    def _create(self, create: do.Create) -> None:
        traced: Traced | None = None
        sources: list[Table] = []
        if create.query:
            traced, sources = self._tracer.trace(
                create.query, self._step.dialect, self._session, create.table
            )
        models = [self._table(name, [create.table]) for name in create.like]
        existing = self._catalog.find(
            create.table, self._session, [t.ref.asset for t in (*sources, *models)]
        )
        if create.if_missing and existing and existing.stated and not existing.dropped:
            table = existing  # in a script, either of the two statements may be the one that runs
            if self._session.at:
                return
        elif create.if_missing and create.type != "temporary":
            table = existing or self._catalog.add(create.table, self._session)
            table.type = create.type
        else:
            table = self._lives.new(create.table, create.type)
        fields = created.fields(create, traced, models, self._step.dialect)
        table.fields, table.stated = merged(table.fields, fields) if table.stated else fields, True
        table.partitioned = create.partitioned
        table.complete = created.is_complete(create, traced, models)
        self._lives.touch(table)
        for model in (*sources, *models) if create.keeps_tags else ():
            table.tags.update(model.tags)
        if traced:
            listed = (
                () if self._step.dialect == "mysql" and create.type == "table" else create.fields
            )
            template = self._tracer.created(traced, table.ref, tuple(one.name for one in listed))
            self._flow(template, sources, table)
            self._through_functions(create.query, table)
            if create.type == "view":
                self._replay.views[table] = template, sources
        if create.type == "view" and self._step.dialect == "postgres":
            self._replay.bound_views.add(table)

    def _clone(self, clone: do.CloneContainer) -> None:
        for table, rest in self._inside(clone.original):
            name, query = f"{clone.name}.{rest}", _everything_in(table.ref.asset)
            if clone.moves:
                self._rename(do.Rename(table.ref.asset, name))
            else:
                self._create(do.Create(name, table.type or "table", query=query, keeps_tags=True))

    def _write(self, write: do.Write) -> str:
        traced, sources = self._tracer.trace(
            write.query, self._step.dialect, self._session, write.table
        )
        if write.through:
            shown, bases = self._tracer.trace(write.through, self._step.dialect, self._session)
            cte = Table(Ref("", write.table))
            template = self._tracer.written(traced, write, cte, self._step.dialect)
            self._write_behind(template, sources, self._tracer.created(shown, cte.ref, ()), bases)
            return template.warning
        others = self._tracer.names_in(write.query)
        table, *rivals = (self._table(name, others) for name in (write.table, *write.rivals))
        table = next((rival for rival in rivals if rival.has(write.columns[0])), table)
        if write.overwrite and not table.partitioned:  # it may replace only some partitions
            table = self._lives.empty(table)
        template = self._tracer.written(traced, write, table, self._step.dialect)
        self._flow(template, sources, table)
        self._through_functions(write.query, table)
        if view := self._replay.views.get(table):
            self._write_behind(template, sources, *view)
        return template.warning

    def _write_behind(
        self, written: Template, sources: list[Table], view: Template, bases: list[Table]
    ) -> None:
        """What is written to a view or a synonym lands in the tables behind it."""
        pending, seen = [(written, view, base) for base in bases], set()
        while pending:
            written, view, base = pending.pop()
            template = self._tracer.behind(written, view, base.ref)
            while base.successor:
                base = base.successor
            if template.rows and base not in seen:
                seen.add(base)
                self._flow(template, sources, base)
                view, bases = self._replay.views.get(base, (view, []))
                pending += [(template, view, further) for further in bases]

    def _through_functions(self, query: exp.Expr | None, target: Table) -> None:
        """A function that reads a table can hand over values that are not among its arguments."""
        routines = self._replay.routines
        for name in sorted(functions_in(query) & routines.keys()) if routines and query else ():
            if sources := [self._table(table) for table in routines[name]]:
                detail = f"it passes through the function {name}"
                self._lose(sources, [target], Break("", "", "", Reason.OPAQUE_CODE, detail))

    def _describe(self, describe: do.Describe) -> None:
        if not describe.description and not describe.fields:
            return
        table = self._table(describe.table)
        if not describe.adds and not all(table.has(one.name) for one in describe.fields):
            table.complete = False
        table.description = describe.description or table.description
        table.fields, table.stated = merged(table.fields, describe.fields), True
        table.at = self._session.at

    def _rename_column(self, rename: do.RenameColumn) -> None:
        table = self._table(rename.table)
        if rename.new or self._lives.comes_after(table):
            table.rename_column(rename.old, rename.new)
        if rename.new and not table.fresh:  # other inputs know the column by its old name
            edge = Edge(*table.ref, rename.old, TARGET, table.ref.asset, rename.new, Kind.COPY)
            self._flow(self._tracer.fixed([edge], [table]), [table], table)

    def _rename(self, rename: do.Rename) -> None:
        old = self._table(rename.table, [rename.new])
        holder = split_last(old.ref.asset)[0]
        stays = holder and len(path(rename.new)) == 1 and not rename.swap
        stays = stays and not (self._step.dialect == "snowflake" and self._session.scope.schemas)
        moves = [(old, f"{holder}.{rename.new}" if stays else rename.new)]
        if rename.swap:
            other = self._table(rename.new, [rename.table])
            moves = [(old, other.ref.asset), (other, old.ref.asset)]
        elif old is self._catalog.exactly(moves[0][1]):
            return
        traces = [self._trace_copy(source) for source, _ in moves]
        for (source, name), traced in zip(moves, traces, strict=True):
            new = self._lives.new(name, source.type or "table")
            new.define_as(source)
            self._flow(self._tracer.created(traced, new.ref, ()), [source], new)
        # Another input's `users` that is set aside as `users_old` is making room for a new one.
        before, now = path(old.ref.asset)[-1], path(new.ref.asset)[-1]
        is_set_aside = (
            before != now and f"_{before}_" in f"_{now}_" and not (old.fresh or self._session.at)
        )
        if not rename.swap and not is_set_aside:
            self._lives.drop(old)
            old.renamed_to = new

    def _trace_copy(self, table: Table) -> Traced:
        alone = Session("", temporaries=self._session.temporaries)
        return self._tracer.trace(_everything_in(table.ref.asset), "postgres", alone)[0]

    def _tag(self, action: do.SetTag) -> None:
        qualifier, name = split_last(action.tag)
        tag = Tag(
            self._catalog.platform,
            action.table,
            action.column,
            names.label(name),
            action.value,
            qualified=action.tag if qualifier else "",
            in_warehouse=True,
            container=action.container,
            removed=action.removed,
            at=self._session.at,
        )
        if action.container:
            self._replay.container_tags.pop(tag._replace(removed=not tag.removed), None)
            self._replay.container_tags[tag] = None
        else:
            self._table(action.table).tags[names.key(action.column), names.key(name)] = tag

    def _lost(self, lost: do.Lost, code: str) -> str:
        returned = self._replay.routines.get(path(lost.routine)[-1], ())
        named = (*lost.sources, *returned, *lost.targets)
        sources = [self._table(name, named) for name in (*lost.sources, *returned)]
        targets = [self._table(name, named) for name in lost.targets]
        if not named:
            ref = Ref("", code if code != self._session.place else names.quote(code))
            targets = [self._catalog.outside(ref, "application", self._session)]
        where = (
            ""
            if self._session.at or not self._step.line
            else f"{self._session.place}, line {self._step.line}: "
        )
        self._lose(sources, targets, Break("", "", "", lost.reason, where + lost.detail))
        outcome = "not understood" if lost.reason is Reason.UNPARSED else "not traced"
        return f"{outcome}: {lost.detail}"

    def _lose(self, sources: list[Table], targets: list[Table], why: Break | None) -> None:
        """Join tables without columns. With a reason, the trail is also marked as broken."""
        breaks = [why._replace(platform=s.ref.platform, asset=s.ref.asset) for s in sources if why]
        self._flow(self._tracer.fixed(breaks, sources), sources, None)
        for target in targets:
            ref = Ref(TARGET, target.ref.asset)
            rows: list[Edge | Break] = [
                Edge(*source.ref, "", *ref, "", incomplete=True)
                for source in sources
                if source is not target
            ]
            rows += [why._replace(platform=TARGET, asset=ref.asset)] if why else []
            self._flow(self._tracer.fixed(rows, sources), sources, target)
