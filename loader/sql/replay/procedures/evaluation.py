"""Works out what an expression or a query holds, and binds the variables and calls in it."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import TypeVar

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.kinds import Reason

from ... import side_effects, spelling, unloaded
from ...parse import dialects
from ...parse.mentions import A_QUERY, mentions_in
from ...parse.words import Statement, Unreadable, Words, at, grouped, lex, skip, until, walk
from ...query.effects import called_name
from ...query.user_functions import is_user_function
from .. import quotes
from ..actions import (
    VERSION,
    Action,
    CallElsewhere,
    Create,
    SafetyCheck,
    Select,
    TimeTravel,
    Untraced,
    Write,
)
from ..statements import clauses, dml, engine_views, inlining, opaque, queries, transfers
from . import bare_calls, binding, calls
from .frames import Frame, Outcome
from .library import Definition
from .texts import TextEvaluator, Texts
from .variables import Held, either, key_of, keys_in

T = TypeVar("T")
_KEYWORD_SCHEMA = re.compile(r"(?i)^(?:live|global_temp)\.(?=[^.]+$)")
_EARLIER_TIME = re.compile(r"(?i)\bas\s+of\b|\b(?:at|before)\s*\(\s*\w+\s*=>|\w@(?:v\d+|\d{17})\b")
KEPT = "the session keeps it"

PARTLY_KNOWN = "a part of the SQL is only known at run time"


def understood(frame: Frame, statement: Statement, read: Callable[[Statement], T]) -> T:
    """If the file's dialect was guessed, what does not parse in it is tried in the others."""
    if any(word.kind == "stray" for word in walk(statement.words)):
        raise Unreadable("a quote, a bracket or a comment is not closed")
    others = dialects.others(statement.dialect) if frame.file.guessed else []
    cause = ""
    for dialect in (statement.dialect, *others):
        try:
            found = read(statement._replace(dialect=dialect))
        except Unreadable as error:
            cause = cause or str(error)
        except RecursionError:
            cause = cause or "it is nested too deeply"
        else:
            frame.dialect = dialect
            return found
    raise Unreadable(cause)


def give_up(frame: Frame, statement: Statement, cause: str, result: str = "") -> None:
    """Join all that a statement may read to all that it may write, and to the version `result`."""
    found = opaque.untraced(statement, Reason.UNPARSED, cause)
    if frame.is_built:
        found = found._replace(reason=Reason.OPAQUE_CODE, detail=PARTLY_KNOWN)
    if result:
        found = found._replace(
            targets=(*found.targets, result), reads_anything=reads_tables(statement.words)
        )
    _emit_untraced(frame, found, statement.words)


def _emit_untraced(frame: Frame, found: Untraced, words: Words) -> None:
    held = sorted(versions_in(frame, words) | binding.marked_versions(words))
    called = [table for one in _functions_in(frame, words) for table in one.tables[0]]
    sources = [*(table_for(frame, name) for name in found.sources), *held, *called]
    targets = [table_for(frame, name) for name in found.targets]
    frame.emit(found._replace(sources=tuple(dict.fromkeys(sources)), targets=tuple(targets)))


def table_for(frame: Frame, name: str) -> str:
    """The table behind a table variable, or behind a trigger's name for the changed rows."""
    key = names.key(name)
    if key in frame.row_names:
        return frame.trigger_table
    held = frame.variables.get(key) if key.startswith("@") and frame.dialect == "tsql" else None
    return (held and frame.version_of(held)) or name


def emit_bound(frame: Frame, actions: Sequence[Action], statement: Statement) -> None:
    is_open = False
    for action in [*actions, *_called_exports(frame, actions)]:
        if isinstance(action, Write | Create | Select) and action.query:
            is_alone = isinstance(action, Select) and not action.destination
            is_open |= bind(frame, action.query, is_alone=is_alone)
            if not is_alone:
                _note_unknown_sources(frame, action.query)
            elif _may_be_kept(frame, action.query):
                _note_unloaded(frame, action.query, alone=not frame.program.is_log)
        if isinstance(action, Write):
            is_open |= bool(action.through and bind(frame, action.through))
            is_row = frame.dialect == "oracle" and not action.columns
            query = binding.whole_row(action.query) if is_row else action.query
            action = replace(action, table=table_for(frame, action.table), query=query)
        _mark_doubts(frame, action)
        frame.emit(action)
    if is_open:
        written = [one.table for one in actions if isinstance(one, Write | Create)]
        _emit_open(frame, statement, written)


def _called_exports(frame: Frame, actions: Sequence[Action]) -> Iterator[Action]:
    for query in filter(None, (getattr(one, "query", None) for one in actions)):
        yield from transfers.called_exports(query, frame.dialect)


def _may_be_kept(frame: Frame, select: exp.Expr) -> bool:
    """Whatever runs a script may store its results. A SELECT of a call alone runs a procedure."""
    is_call = frame.dialect in dialects.FUNCTIONS_WRITE and not select.find(exp.From)
    return not frame.program.logs_calls and (is_call or not (frame.program.is_log or frame.callers))


def _note_unloaded(frame: Frame, query: exp.Expr, *, alone: bool = False) -> None:
    """With `alone`, the query is a whole statement."""
    called = list(unloaded.unloaded_calls(query, frame.dialect, partial(_is_loaded, frame)))
    if alone and (lone := unloaded.lone_call(query, frame.dialect)) and not _is_loaded(frame, lone):
        called.append(lone)
    if not called:
        return
    calls = list(query.find_all(exp.Anonymous))
    is_plain = len(calls) == 1 and all(isinstance(one, exp.Literal) for one in calls[0].expressions)
    for name in called:
        found = Untraced(Reason.OPAQUE_CODE, unloaded.not_loaded(name), reads_anything=True)
        frame.emit(found._replace(routine=name, passes_constants=is_plain))


def _is_loaded(frame: Frame, name: str) -> bool:
    """Or it is a method of a variable."""
    holder = key_of(names.key(name).partition(".")[0])
    return bool(frame.program.library.find(name, 0)) or frame.get(holder) is not None


def _calls_unloaded(frame: Frame, words: Words) -> bool:
    return any(
        is_user_function(name, frame.dialect) and not _is_loaded(frame, name)
        for name in unloaded.called_in(words)
    )


def _note_unknown_sources(frame: Frame, query: exp.Expr) -> None:
    """Whatever else the query reads, these may hold the values of any table."""
    _note_unloaded(frame, query)
    if inlining.reads_a_result(query):
        detail = "it reads the stored result of a query that is not known"
        frame.emit(Untraced(Reason.OPAQUE_CODE, detail, reads_anything=True))
    if engine_views.shows_values(query):
        detail = "it reads the engine's statistics or its log, which hold values of any table"
        frame.emit(Untraced(Reason.OPAQUE_CODE, detail, reads_anything=True))


def _emit_open(frame: Frame, statement: Statement, targets: Sequence[str]) -> None:
    found = opaque.named(statement.words, statement.dialect, PARTLY_KNOWN)
    found = found._replace(targets=tuple(targets), reads_anything=True)
    _emit_untraced(frame, found, statement.words)


def _mark_doubts(frame: Frame, action: Action) -> None:
    written = set(map(names.key, action.columns)) if isinstance(action, Write) else set()
    for query in (getattr(action, "query", None), getattr(action, "through", None)):
        if query and frame.doubtful:
            quotes.mark(query, frame.doubtful - written, frame.dialect)


def check(frame: Frame, statement: Statement) -> None:
    """Have the safety net compare a statement's words with the actions that it gave."""
    found = mentions_in(statement.words, statement.dialect, parsed=True)
    if not found.read:
        if found.written and statement.words[0].key in ("CREATE", "ALTER"):
            _note_defaults(frame, statement, found.written[0])
        return
    if frame.dialect in ("databricks", "spark"):
        found = found._replace(read=tuple(_KEYWORD_SCHEMA.sub("", name) for name in found.read))
    read, written = (
        tuple(table_for(frame, name) for name in opaque.real_names(listed))
        for listed in (found.read, found.written)
    )
    frame.emit(SafetyCheck(found._replace(read=read, written=written), tuple(frame.emitted)))
    if written and _EARLIER_TIME.search(statement.text(statement.words)):
        frame.emit(TimeTravel(read, written))


def note_pasted(frame: Frame, statement: Statement, actions: Sequence[Action]) -> None:
    """Dynamic DDL without a query keeps what is pasted into it: as a default, a name, a comment."""
    is_followed = any(isinstance(one, Untraced) or getattr(one, "query", None) for one in actions)
    is_ddl = statement.words[0].key in ("ALTER", "COMMENT", "CREATE")
    if is_ddl and not is_followed and (pasted := binding.marked_versions(statement.words)):
        frame.emit(
            Untraced(Reason.OPAQUE_CODE, "its values are pasted into DDL", tuple(sorted(pasted)))
        )


def _note_defaults(frame: Frame, statement: Statement, table: str) -> None:
    """A column's default may call a function that reads tables."""
    words = list(walk(statement.words))
    defaults = [word for before, word in pairwise(words) if before.key == "DEFAULT"]
    if read := tuple(name for one in _functions_in(frame, defaults) for name in one.tables[0]):
        frame.emit(Untraced(Reason.OPAQUE_CODE, "a column's default reads a table", read, (table,)))
    called = set(unloaded.called_in(statement.words)) if defaults else set()
    for name in (word.text for word in defaults if word.text in called):
        if not _is_loaded(frame, name):
            frame.emit(CallElsewhere(name))


def bind(frame: Frame, query: exp.Expr, *, is_alone: bool = False) -> bool:
    """Make a query read only tables and versions. True if unknown text may add to what it reads.

    With `is_alone`, it is a whole statement.
    """
    inlining.inline_remote_queries(query, frame.dialect)
    inlining.inline_lookups(query)
    if frame.last_result and frame.dialect == "snowflake":
        inlining.inline_result(query, frame.last_result)
    if frame.dialect in ("databricks", "spark"):
        queries.unqualify(query, "global_temp")
    _redirect_variables(frame, query)
    is_open = binding.fill_placeholders(query)
    if frame.stored and not frame.program.is_log:
        _note_matches(frame, query)
    if _has_unseen_packages(frame):
        binding.bind_members(query, lambda key: _version(frame, key))
    has_variables = frame.variables.values or frame.variables.shared or frame.callers
    if has_variables or frame.dialect in ("mysql", "snowflake"):
        binding.bind_variables(query, lambda key: _version(frame, key), frame.dialect)
    if frame.program.library.definitions:
        bare_calls.add_brackets(query, frame.program.library, frame.dialect)
        for call in binding.calls(query, frame.program.library.knows):
            _call_function(frame, call)
    if frame.dialect in ("postgres", "redshift"):
        _note_kept(frame, query)
    _note_handed_on(frame, query, is_alone=is_alone)
    return is_open


def _note_handed_on(frame: Frame, query: exp.Expr, *, is_alone: bool) -> None:
    """Code that is not loaded may store what it is given, or send it out."""
    for call in list(side_effects.acting_calls(query, frame.dialect, is_alone=is_alone)):
        if not _is_loaded(frame, name := called_name(call)):
            detail = f"{name} may keep what it is given, and its code is not loaded"
            _lose_arguments(frame, call, detail)


def _note_kept(frame: Frame, query: exp.Expr) -> None:
    """Any later statement can read a setting, wherever the call's own result goes."""
    for call in binding.calls(query, lambda name: name.lower() in side_effects.KEEP_A_VALUE):
        _lose_arguments(frame, call, KEPT)


def _lose_arguments(frame: Frame, call: exp.Expr, detail: str) -> None:
    if given := either(held for _, held in _arguments(frame, call)).versions:
        frame.emit(Untraced(Reason.OPAQUE_CODE, detail, tuple(sorted(given))))


def _redirect_variables(frame: Frame, query: exp.Expr) -> None:
    if frame.row_names or (frame.variables.values and frame.dialect == "tsql"):
        for table in list(query.find_all(exp.Table)):
            name = spelling(table)
            if name and (real := table_for(frame, name)) != name:
                queries.redirect(table, real)


def _note_matches(frame: Frame, query: exp.Expr) -> None:
    """A variable that is looked up in a column holds one of its values, if it is found."""

    def is_variable(key: str) -> bool:
        return frame.variables.get(key) is not None

    for key, field, matched in list(
        binding.equated(query, frame.stored, is_variable, frame.dialect)
    ):
        if held := frame.variables.get(key):
            binding.bind_variables(matched, partial(_version, frame), frame.dialect)
            found = frame.assign(matched, [field] if field else (), held.versions if field else ())
            frame.variables.set(key, either([held, found]))


def note_deleted(frame: Frame, statement: Statement) -> None:
    """A DELETE looks its variables up, as a SELECT does."""
    if frame.program.is_log or frame.stored.isdisjoint(keys_in(statement.words)):
        return
    with suppress(Unreadable):
        tree = queries.parse(statement.text(until(statement.words, "RETURNING")), frame.dialect)
        query = queries.select([exp.Null()], dml.tables_of(tree), [tree.args.get("where")])
        _redirect_variables(frame, query)
        _note_matches(frame, query)


def _version(frame: Frame, key: str) -> str | None:
    held = frame.get(key)
    return None if held is None else frame.version_of(held)


def _call_function(frame: Frame, call: exp.Expr) -> None:
    library, in_from = frame.program.library, binding.is_in_from(call)
    package = frame.callers[-1].package if frame.callers else ""
    found = library.find(called_name(call), len(call.expressions), package)
    found = [one for one in found if one.header.kind == "FUNCTION"]
    if not any(library.touches_tables(one) or (in_from and one.header.is_sql) for one in found):
        return
    given = list(_arguments(frame, call))
    outcomes = [(one, calls.invoke(frame, one, given)) for one in found]
    result = either(_result(frame, one, outcome) for one, outcome in outcomes)
    binding.put_result(call, frame.version_of(result) or frame.new_version())


def _arguments(frame: Frame, call: exp.Expr) -> Iterator[tuple[str, Held]]:
    for argument in call.expressions:
        is_named = isinstance(argument, exp.Kwarg | exp.PropertyEQ)
        given = argument.expression if is_named else argument
        has_data = given.find(exp.Column, exp.Select, exp.Star)
        held = frame.assign(binding.in_its_scope(given)) if has_data else Held()
        words = grouped(lex(given.sql(frame.dialect), frame.dialect))
        texts = _texts(frame, words, held)
        yield key_of(argument.this.name) if is_named else "", held._replace(texts=texts)


def _result(frame: Frame, definition: Definition, outcome: Outcome) -> Held:
    """A function's rows, under the names that its header gives them."""
    header = definition.header
    columns = header.columns or tuple(one.name for one in header.parameters if one.gives)
    rows = outcome.returned.versions | set(outcome.result_sets[-1:])
    if frame.dialect != "oracle" and columns:
        found = [frame.assign(queries.everything_in(version), columns) for version in sorted(rows)]
        given = [outcome.outputs.get(key_of(column)) for column in columns]
        return either([*found, row_of(frame, columns, given)])
    return Held(rows)


def row_of(frame: Frame, columns: Sequence[str], values: Sequence[Held | None]) -> Held:
    if not any(held and held.versions for held in values):
        return Held()
    outputs = [queries.value_of(frame.version_of(held) if held else "") for held in values]
    return frame.assign(queries.select(outputs, []), columns)


def rows_of(frame: Frame, statement: Statement, columns: Sequence[str] = ()) -> Held:
    """A version with the rows of a query."""
    try:
        actions = understood(frame, statement, lambda one: list(clauses.changes(one)))
    except Unreadable as error:
        result = frame.new_version()
        give_up(frame, statement, str(error), result)
        return Held(frozenset({result}))
    frame.emitted = []
    selects = [one for one in actions if isinstance(one, Select)]
    others = [one for one in actions if one not in selects]
    emit_bound(frame, [*others, *_called_exports(frame, selects)], statement)
    found = []
    for select in selects:
        is_open = bind(frame, select.query)
        _note_unknown_sources(frame, select.query)
        _mark_doubts(frame, select)
        found.append(frame.assign(select.query, columns))
        if is_open:
            _emit_open(frame, statement, list(found[-1].versions))
    check(frame, statement)
    return either(found)


def value_of(frame: Frame, statement: Statement, words: Words) -> Held:
    """What an expression holds: its data, and the strings that it may be."""
    bare = skip(words, ":")
    is_one_name = len(bare) == 1 and bare[0].kind == "name" and "." not in bare[0].text
    if is_one_name and (held := frame.get(key_of(bare[0].text))) is not None:
        return held
    held = Held()
    if versions_in(frame, words) or reads_tables(words) or _runs_code(frame, words):
        held = rows_of(frame, statement.restated(f"SELECT {statement.text_of_each(words)}"))
    held = either([held, *_quoted_queries(frame, words)])
    return held._replace(texts=_texts(frame, words, held))


def _quoted_queries(frame: Frame, words: Words) -> Iterator[Held]:
    """The results of the functions that run a query which they are given as text."""
    for word, group in pairwise(walk(words)):
        if group.inner and unloaded.RUNS_TEXT.search(word.key):
            texts = texts_of(frame, until(group.inner, ","))
            for sql in filter(A_QUERY.match, texts):
                result = frame.new_version()
                found = opaque.named(grouped(lex(sql, frame.dialect)), frame.dialect)
                detail = f"{names.label(word.text)} runs a query that it is given as text"
                is_open = "${" in sql
                frame.emit(found._replace(detail=detail, targets=(result,), reads_anything=is_open))
                yield Held(frozenset({result}))


def texts_of(frame: Frame, words: Words) -> Texts:
    return _texts(frame, words, Held(versions_in(frame, words)))


def _texts(frame: Frame, words: Words, held: Held) -> Texts:
    def variable(named: Words) -> Texts:
        is_plain = at(skip(named, ":", "$"), 1).key in ("", "[")
        key = next(keys_in(named[:2]), "")
        found = frame.get(key) if is_plain and "." not in named[-1].text else None
        return found.texts if found else ()

    holder = frame.version_of(held).removeprefix(VERSION)
    return TextEvaluator(variable, holder if holder.isdecimal() else "").texts(words)


def versions_in(frame: Frame, words: Words) -> frozenset[str]:
    found = (frame.get(key) for key in keys_in(words))
    return frozenset[str]().union(*(held.versions for held in found if held))


def holds_data(frame: Frame, words: Words) -> bool:
    is_marked = frame.is_built and binding.marked_versions(words)
    named = (word for word in walk(words) if word.kind == "name" and "." in word.text)
    has_member = _has_unseen_packages(frame) and any(named)
    return bool(versions_in(frame, words) or _runs_code(frame, words) or is_marked or has_member)


def _has_unseen_packages(frame: Frame) -> bool:
    """An earlier log may have declared one, and filled its variables."""
    return frame.dialect == "oracle" and frame.program.is_log and not frame.callers


def _runs_code(frame: Frame, words: Words) -> bool:
    """Whether they call a function that may read tables."""
    return bool(_functions_in(frame, words)) or _calls_unloaded(frame, words)


def reads_tables(words: Words) -> bool:
    keys = [word.key for word in walk(words)]
    return "FROM" in keys and "SELECT" in keys[: len(keys) - keys[::-1].index("FROM")]


def _functions_in(frame: Frame, words: Words) -> list[Definition]:
    library = frame.program.library
    named = (
        (word.text for word in walk(words) if word.kind == "name") if library.definitions else ()
    )
    return [
        one
        for name in named
        if library.knows(name)
        for one in library.find(name, 0)
        if one.header.kind == "FUNCTION" and library.touches_tables(one)
    ]
