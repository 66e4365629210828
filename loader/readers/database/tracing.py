"""Column lineage from the SQL that a database keeps: its views, routines and triggers."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from dyetrace.model import names
from dyetrace.model.facts import Break, Ref
from dyetrace.model.kinds import Reason

from ... import sql
from ...context import Context, KnownColumn, Relation
from ...sql import safety_net, unloaded
from ...sql.parse.words import at, find, grouped, lex
from ...sql.replay import quotes
from ..embedded_sql import replay_script
from .reflection import ReflectedTable
from .routines import StoredCode

_SEPARATORS = {"sqlserver": "\nGO\n"}


class DatabaseTracer:
    def __init__(self, platform: str, tables: Iterable[ReflectedTable], context: Context) -> None:
        self._platform = platform
        self._tables = {names.key(table.ref.asset): table for table in tables}
        self._context = context
        self._dialect = sql.dialect_for(platform) or sql.dialect_for(context.dialect)

    def trace(
        self, views: Sequence[ReflectedTable], code: Sequence[StoredCode], place: str
    ) -> list[Break]:
        """Record the edges, and return a break for each view that could not be traced."""
        routines = {names.fold(one.name) for one in code if one.kind == "routine"}
        callers, breaks = [], []
        for view in self._context.track(views, "Tracing views"):
            if not routines.isdisjoint(_called(view.definition)):
                callers.append(view)
            elif fault := self._trace_view(view):
                breaks.append(fault)
        if script := [*(one.sql for one in code if one.sql), *map(self._creation, callers)]:
            self._replay(script, place)
        return breaks

    def relation(self, ref: Ref) -> Relation:
        table = self._tables.get(names.key(ref.asset))
        columns = tuple(KnownColumn(one.column, one.type) for one in table.columns) if table else ()
        return Relation(ref, columns, complete=bool(columns))

    def _trace_view(self, view: ReflectedTable) -> Break | None:
        if not view.definition:
            return Break(*view.ref, "", Reason.OPAQUE_CODE, "the view's definition cannot be read")
        facts, dialect, text = self._context.facts, self._dialect, self._query_of(view)
        resolve = partial(self._resolve, view.ref)
        cover = partial(safety_net.cover, text, dialect, resolve, [view.ref])
        try:
            query = sql.parse_query(text, dialect)
        except sql.Unparsed as error:
            fault = f"the view's definition was not parsed ({error})"
            facts.add(*cover(None, detail=fault))
            return Break(*view.ref, "", Reason.UNPARSED, fault)
        if dialect == "sqlite":
            words = grouped(lex(view.definition, dialect))
            quotes.mark(query, quotes.doubtful(words, dialect), dialect)
        lineage = quotes.trace(query, resolve, dialect)
        columns = [column.column for column in view.columns]
        # The names in `create view v (a, b)` are not in its query.
        aligned = len(columns) == len(lineage.outputs) and not lineage.stars
        sql.record(lineage, view.ref, facts, names=columns if aligned else None)
        facts.add(*cover(lineage))
        facts.add(*unloaded.unloaded_breaks(query, dialect, names.label(view.ref.asset)))
        selected = {names.key(output.name) for output in lineage.outputs}
        if aligned or selected.issuperset(map(names.key, columns)):
            return None
        fault = "the view has columns that its query does not name"
        facts.add(*safety_net.links(list(lineage.tables), [view.ref], Reason.UNPARSED, fault))
        return Break(*view.ref, "", Reason.UNPARSED, fault)

    def _replay(self, statements: Sequence[str], place: str) -> None:
        """In one script, so that each routine is linked to whatever calls it."""

        def lookup(ref: Ref) -> Relation | None:
            found = self._resolve(home, ref.asset)
            return found if found.columns else None

        def rename(ref: Ref) -> Ref:
            return table.ref if (table := lookup(ref)) else ref

        home = self._default_home()
        script = _SEPARATORS.get(self._platform, "\n;\n").join(statements)
        found = replay_script(
            script, lookup, rename, dialect=self._dialect, platform=self._platform, job=place
        )
        # The catalog has already described its tables, whatever a routine would do to them.
        assets = (row for row in found.assets if not lookup(Ref(*row[:2])))
        self._context.facts.add(*assets, *found.edges, *found.joins, *found.breaks)
        self._context.facts.add(*found.moves, *found.changes)
        self._context.warnings += found.warnings

    def _default_home(self) -> Ref:
        """A name in the schema where a routine looks for its tables, unless it says otherwise."""
        first = next((table.ref.asset for table in self._tables.values()), "")
        database = [names.quote(part.text) for part in names.parts(first)[:1]]
        schema = names.DEFAULT_SCHEMAS.get(self._platform)
        return Ref(self._platform, ".".join(filter(None, [*database, schema, "routine"])))

    def _creation(self, view: ReflectedTable) -> str:
        columns = ", ".join(column.column for column in view.columns)
        listed = f" ({columns})" if columns else ""
        return f"CREATE VIEW {view.ref.asset}{listed} AS {self._query_of(view)}"

    def _query_of(self, view: ReflectedTable) -> str:
        """Some databases give a view's query, and others its whole CREATE statement."""
        words = grouped(lex(view.definition, self._dialect or ""))
        start = at(words, find(words, {"AS"})).end if at(words, 0).key == "CREATE" else 0
        return view.definition[start:].strip().removesuffix(";")

    def _resolve(self, user: Ref, spelling: str) -> Relation:
        """Look in the schema of `user`, then in its database, then in the default schema."""
        home = [names.quote(part.text) for part in names.parts(user.asset)[:-1]]
        if self._platform == "sqlite":
            spelling = names.quote(names.parts(spelling)[-1].text)  # `main.` adds nothing
        for prefix in (home, home[:1], [], [*home[:1], "main"], [*home[:1], "dbo"]):
            if table := self._tables.get(names.key(".".join([*prefix, spelling]))):
                return self.relation(table.ref)
        return Relation(Ref(self._platform, spelling))


def _called(definition: str) -> set[str]:
    return {names.fold(name) for name in re.findall(r"(\w+)[\"`\]]?\s*\(", definition)}
