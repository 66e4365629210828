"""Plays logged queries in order, and records their flows and who read what."""

import re
from collections.abc import Iterator
from datetime import datetime

from dyetrace.model import names
from dyetrace.model.facts import UNDATED, Break, Change, ChangeType, Edge, Read, Ref, fingerprint
from dyetrace.model.kinds import Kind, Reason

from ...context import Context
from ...sql.parse.shapes import shape
from ...sql.parse.words import lex
from ...sql.replay.actions import (
    SESSION_VARIABLE,
    VERSION,
    Drop,
    Operation,
    Placing,
    SearchPath,
    Select,
    SetSearchPath,
    Truncate,
    Undrop,
    Untraced,
    Write,
)
from ...sql.replay.apply import apply
from ...sql.replay.catalog import SqlSession, TableVersion
from ...sql.replay.order import moved
from ...sql.replay.past import until_rollback
from ...sql.replay.publish import FactWriter
from ...sql.replay.rebuilds import if_it_runs
from ...sql.replay.script import ScriptReader, split_script
from ...sql.replay.state import Execution, ReplayState
from ...sql.replay.statements.opaque import naming
from ...sql.replay.statements.transfers import location
from ...sql.replay.tracing import TracedQuery, shown
from .late_logs import SessionRemovals
from .paths import SessionPaths
from .prepared import PreparedStatements
from .removals import RemovalDoubts
from .rows import LoggedQuery
from .temporaries import OpenTemporaries
from .transactions import open_transactions

_SYSTEM = re.compile(r"(?:^|\.)(?:information_schema|pg_catalog|account_usage)\.|\.__tables__$")
_PARAMETERS = re.compile(r"\A\(@\w+ (?>(?:[^()]|\([^()]*\))*)\)(?=\s*\w)")
"""SQL Server logs a statement's parameters in front of it."""
_CALLED = re.compile(r"(\w+) ?\(")
_CUT_AT = {1000, 1023, 1024, 4000, 32_767, 100_000}
"""The lengths to which Oracle, Postgres, MySQL, Redshift, Excel and Snowflake cut a query."""
_WRITES = re.compile(r"\b(?:insert|create|merge|update|copy|unload)\s", re.IGNORECASE)
_LACKS_FROM = re.compile(r"(?is)\A(?!.*\bfrom\b).*\bselect\s+(?:\*|[a-z_][\w.]*\s*(?:,|\Z))")
_DATABASE_IS_A_SCHEMA = {"athena", "clickhouse", "doris", "hive", "mysql", "spark", "starrocks"}
_DATABASE_IS_A_SCHEMA |= {"teradata"}
_SPLIT = "a query's text is split over rows. Join them in the export, as with LISTAGG"


class LogReplay:
    def __init__(
        self,
        place: str,
        platform: str,
        context: Context,
        dialect: str,
        *,
        guessed: bool,
        logs_calls: bool,
    ) -> None:
        """With `logs_calls`, the statements that a procedure runs have rows of their own."""
        self._guessed = guessed
        self._logs_calls = logs_calls
        self._reader = ScriptReader(is_log=True, logs_calls=logs_calls)
        self._place = place
        self._context = context
        self._dialect = dialect
        self._state = ReplayState(platform, context, observes=True)
        self._parsed: dict[tuple[str, str, str, bool], list[Operation]] = {}
        self._sessions: dict[str, SqlSession] = {}
        self._prepared = PreparedStatements()
        self._paths = SessionPaths(context)
        self._temporaries = OpenTemporaries(context)
        self._doubts = RemovalDoubts(self._temporaries, dialect)
        self._shown: dict[TracedQuery, list[tuple[int, str]]] = {}
        self._removals = SessionRemovals(context)
        self._moved: dict[str, datetime] = {}
        """When each session last chose a schema, if its rows do not say which they are in."""
        self._servers: dict[tuple[Ref, str], None] = {}
        self._reads: list[tuple[TableVersion, str, LoggedQuery, str]] = []

    @property
    def shapes(self) -> int:
        return len(self._parsed)

    def apply(self, query: LoggedQuery, *, is_undone: bool) -> Iterator[str]:
        """Apply one row, and yield its warnings."""
        if query.session not in self._sessions:
            self._sessions[query.session] = SqlSession("query log", "", self._paths.of(query))
        session = self._sessions[query.session]
        session.at = query.at
        if query.search_path != SearchPath():
            session.search_path = _as_the_engine_has_it(query.search_path, self._dialect)
        steps = self._steps(self._prepared.completed(query))
        if is_undone:
            steps = [if_it_runs(until_rollback(step)) for step in steps]
        is_undone |= self._doubts.note(query, steps, session.search_path)
        for step in (*steps, *self._commented_out(query.sql)):
            if isinstance(step.action, SetSearchPath):
                session.search_path = moved(session.search_path, step.action)
                self._paths.note(query, session.search_path)
                if _follows_its_own_path(query, session):
                    self._moved[query.session] = query.at
                continue
            self._note_reads(step, session, query)
            if not (query.destination or query.failed):
                self._keep_if_written(step, session)
            done = step._replace(in_block=True) if is_undone else step
            if warning := apply(self._state, done, session):
                yield warning
            self._temporaries.link(Execution(self._state, step, session), query)
            self._note_change(step, session, query)

    def note_unseen_call(self, query: LoggedQuery, name: str) -> None:
        """After its row is applied."""
        detail = f"the log has a call of {names.label(name)}, and no row for what that ran"
        found = Untraced(Reason.OPAQUE_CODE, detail, reads_anything=True, routine=name)
        apply(self._state, Operation(found, 0, self._dialect), self._sessions[query.session])

    def _note_change(self, step: Operation, session: SqlSession, query: LoggedQuery) -> None:
        """What other logs need, to tell whether a removal was of the table that they know."""
        name, removes = getattr(step.action, "table", ""), isinstance(step.action, Drop | Truncate)
        table = name and (query.server or removes) and self._state.catalog.find(name, session)
        if not table or table.temporary or table.is_variable:
            return
        if query.server:
            self._servers[table.ref, query.server.lower()] = None
        if removes and not _follows_its_own_path(query, session):
            self._removals.note(query, table.ref)

    def _keep_if_written(self, step: Operation, session: SqlSession) -> None:
        """A table that takes rows after its DROP, and was not made again, is still there."""
        if isinstance(step.action, Write) and not step.in_routine:
            table = self._state.catalog.find(step.action.table, session)
            if table and table.dropped and not (table.temporary or table.renamed_to):
                apply(self._state, step._replace(action=Undrop(step.action.table)), session)

    def _commented_out(self, sql: str) -> Iterator[Operation]:
        """Where an export has joined the lines, a comment seems to take in the rest."""
        if "--" in sql and "\n" not in sql and _WRITES.search(sql):
            end = max((word.end for word in lex(sql, self._dialect)), default=0)
            detail = "a query names it after a comment, and its line breaks may be lost"
            yield Operation(naming(sql[end:].partition("--")[2], detail), 0, self._dialect)

    def _steps(self, query: LoggedQuery) -> list[Operation]:
        if query.continues:  # a cell loses its outer spaces, so the rows cannot be joined here
            found = Untraced(Reason.OPAQUE_CODE, _SPLIT, reads_anything=True)
            return [Operation(found, 0, self._dialect)]
        library = self._reader.library
        text = shape(query.sql, self._dialect)
        if library.definitions and any(map(library.knows, _CALLED.findall(text))):
            text = f"{len(library.definitions)} {query.sql}"  # an argument may name a table
        text = text or " ".join(query.referenced)
        text = query.sql if _is_cut(query.sql) else text
        key = (text, query.destination, query.saved_to, query.has_sink)
        if key not in self._parsed:
            self._parsed[key] = list(self._parse(query))
        return self._parsed[key]

    def _parse(self, query: LoggedQuery) -> Iterator[Operation]:
        sql = _PARAMETERS.sub("", query.sql)
        if not sql:
            detail = "the log has no SQL for a job that moves rows"
            targets = (query.destination,) if query.destination else ()
            found = Untraced(Reason.OPAQUE_CODE, detail, query.referenced, targets, (), True)
            yield Operation(found, 0, self._dialect)
        elif _is_cut(sql):  # what is left of it may parse, and look whole
            sql += " ("
            if _WRITES.search(sql):
                found = Untraced(
                    Reason.UNPARSED, "a query's text is cut short", reads_anything=True
                )
                yield Operation(found, 0, self._dialect)
        script = split_script(self._place, sql, self._dialect, guessed=self._guessed)
        for step in self._reader.read(script).steps:
            yield _with_its_result_kept(step, query)
        yield from self._uncalled(more_to_come=True)

    def _uncalled(self, *, more_to_come: bool) -> Iterator[Operation]:
        """What cannot be followed in a routine's text is left to the rows that its runs have."""
        for routine in self._reader.uncalled(more_to_come=more_to_come):
            for step in routine.steps:
                if not (self._logs_calls and isinstance(step.action, Untraced)):
                    yield step.standing()

    def _note_reads(self, step: Operation, session: SqlSession, query: LoggedQuery) -> None:
        action = step.action
        if isinstance(action, Select):
            traced, tables = self._state.tracer.trace(action.query, step.dialect, session)
            if traced not in self._shown:
                self._shown[traced] = [
                    (traced.refs.index(ref), column)
                    for ref, column in shown(traced.lineage)
                    if ref in traced.refs
                    and not ref.asset.startswith(VERSION)
                    and not _SYSTEM.search(names.key(ref.asset))
                ]
            to = action.destination.name if action.destination else ""
            self._reads += [
                (tables[index], column, query, to)
                for index, column in self._shown[traced]
                if query.user or tables[index].dropped  # whoever reads it shows that it is there
            ]
        elif (
            query.user
            and isinstance(action, Untraced)
            and action.reason is Reason.UNPARSED
            and not action.targets
        ):
            for name in (one for one in action.sources if not one.startswith(VERSION)):
                self._reads.append((self._state.catalog.resolve(name, session), "", query, ""))

    def publish(self) -> None:
        for session in list(self._sessions.values())[-1:]:
            for step in self._uncalled(more_to_come=False):
                apply(self._state, step, session)
        self._context.facts.add(*self._unset_variables())
        writer = FactWriter(self._state, self._reader.library, {table for table, *_ in self._reads})
        writer.publish(self._context.facts)
        unsettled = self._moved | open_transactions(self._context)
        self._context.facts.add(*self._removals.taken_back(unsettled))
        for ref, server in self._servers:
            seen = Change(*ref, ChangeType.LOGGED_ON, UNDATED, server=fingerprint(server))
            self._context.facts.add(seen)
        self._temporaries.remember(self._sessions, writer.name)
        for table, column, query, destination in self._reads:
            for ref in writer.names(table, column):
                self._context.facts.add(
                    Read(*ref, column, query.user, query.at, query.rows, destination)
                )

    def _unset_variables(self) -> Iterator[Break]:
        """A session may have filled a variable with anything before this log starts."""
        for flow, (_, at) in self._state.flows.items():
            unset = {
                table.ref.asset
                for table, _ in flow.sources
                if table.ref.asset.startswith(SESSION_VARIABLE) and table not in self._state.bases
            }
            if unset and flow.target and not flow.target.table.is_variable:
                edges = (row for row in flow.template.rows if isinstance(row, Edge))
                if any(row.source_asset in unset and row.kind != Kind.INDIRECT for row in edges):
                    target = names.label(flow.target.table.ref.asset)
                    detail = f"{target}: it is filled from a variable that the log does not set"
                    yield Break("", "", "", Reason.OPAQUE_CODE, detail, at)


def _follows_its_own_path(query: LoggedQuery, session: SqlSession) -> bool:
    """The row names no schema, and a USE or the like is known to have chosen one."""
    return query.search_path == SearchPath() and session.search_path != SearchPath()


def _as_the_engine_has_it(scope: SearchPath, dialect: str) -> SearchPath:
    is_schema = dialect in _DATABASE_IS_A_SCHEMA and not scope.schemas
    return SearchPath(schemas=(scope.database,)) if is_schema else scope


def _with_its_result_kept(step: Operation, query: LoggedQuery) -> Operation:
    """A SELECT is a write, where its row names a table or a folder for the result."""
    match step.action:
        case Select(selected) if query.destination:
            return step._replace(action=Write(query.destination, selected, Placing.BY_NAME))
        case Select(selected, None) if query.saved_to:
            folder = location(query.saved_to)._replace(is_prefix=True)
            return step._replace(action=Select(selected, folder))
        case Select(selected, None) if query.has_sink:
            return step._replace(action=Select(selected, unclaimed=Reason.OPAQUE_CODE))
    return step


def _is_cut(sql: str) -> bool:
    if sql.endswith(("...", "…")):
        return True
    if len(sql) in _CUT_AT or len(sql) + 1 in _CUT_AT:  # a cell loses a space at its end
        return not sql.endswith(";")
    return sql[:6].lower() in ("insert", "create") and bool(_LACKS_FROM.match(sql[:20000]))
