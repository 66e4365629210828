"""Runs one statement: it sets variables, runs other code, or gives actions on tables."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from sqlglot import Tokenizer

from dyetrace.model import names
from dyetrace.model.kinds import Reason

from ... import unloaded
from ...parse.restating import restated
from ...parse.split import DML, GEXEC, SHELL
from ...parse.words import (
    Statement,
    Unreadable,
    Word,
    Words,
    after,
    at,
    find,
    items,
    skip,
    spelled,
    starts,
    until,
    walk,
)
from .. import quotes
from ..actions import Action, Select, SetSearchPath, Truncate, Untraced, Write
from ..catalog import path
from ..order import moved
from ..statements import grants, opaque, queries, session, verbs
from ..statements.ddl import is_query
from . import calls, execution, forms, outside
from .assignment import store, store_row
from .choices import test_in
from .evaluation import (
    KEPT,
    check,
    emit_bound,
    give_up,
    holds_data,
    note_deleted,
    note_pasted,
    reads_tables,
    row_of,
    rows_of,
    table_for,
    texts_of,
    understood,
    value_of,
    versions_in,
)
from .frames import Frame, Outcome
from .messages import DIAGNOSTIC, MESSAGE
from .substitution import KEYS, with_collections, with_members, with_names
from .variables import Held, either, key_of, keys_in

_ROW_LIMITS = re.compile(
    r"(?i)\b(?:set\s+rowcount|row\s+(?:level\s+security|access\s+policy|filter)|security\s+policy)\b"
)
_RUN_CODE = ("CALL", "EXEC", "EXECUTE", "DO", "PREPARE")
_FETCH_OPTIONS = ("FETCH", "NEXT", "PRIOR", "FIRST", "LAST", "FORWARD", "FROM", "IN", "GLOBAL")


def run(frame: Frame, statement: Statement, step: Callable[[Frame, Statement], None]) -> None:
    frame.line, frame.dialect, frame.emitted = statement.line, statement.dialect, []
    if frame.file.doubts:
        frame.doubtful = quotes.doubtful(statement.words, statement.dialect)
    if frame.variables.shared:
        named = filter(None, map(frame.variables.values.get, keys_in(statement.words)))
        frame.program.consulted.update(*(held.versions for held in named))
    try:
        step(frame, with_collections(frame, with_members(frame, statement)))
    except Unreadable as error:
        give_up(frame, statement, str(error))
    except RecursionError:
        give_up(frame, statement, "it is nested too deeply")
    frame.dialect = statement.dialect


def statement(frame: Frame, statement: Statement) -> None:
    if starts(statement.words, SHELL):
        execution.shell(frame, [statement.words[0].text])
        return
    if statement.words[-1].key == GEXEC:
        for item in items(until(after(statement.words[:-1], "SELECT"), "FROM", "WHERE")) or [()]:
            execution.execute_text(frame, statement, item)
        return
    if starts(statement.words, "SELECT", "CRON.SCHEDULE", "(") and len(statement.words) == 3:
        code = [word for item in items(statement.words[2].inner)[-1:] for word in item]
        with frame.scheduled():
            execution.execute_text(frame, statement, code)
        return
    if starts(statement.words, "EXPLAIN"):
        statement = statement._replace(words=verbs.analyzed(statement.words) or statement.words)
    statement = with_names(frame, statement)
    words = statement.words
    is_assignment = at(words, 1).key in (":=", "[") and after(words, ":=")
    verb = "" if is_assignment else words[0].key  # a variable may be called `open`
    if verb in _RUN_CODE:
        outcome = execution.execute(frame, statement, keeps_results=frame.keeps_results)
        if verb == "CALL" and outcome.returned.versions:
            frame.last_result = queries.everything_in(frame.version_of(outcome.returned))
        frame.outcome.result_sets += outcome.result_sets if frame.dialect != "postgres" else []
    elif verb in _STEPS:
        _STEPS[verb](frame, statement)
    elif verb in verbs.QUERIES:
        _query(frame, statement)
    elif assigned := _assignments(frame, statement):
        for targets, given in assigned:
            _assign(frame, statement, targets, given)
        if verb != "SET" and (index := versions_in(frame, at(words, 1).inner)):
            store(frame, forms.Target(key_of(words[0].text) + KEYS, adds=True), Held(index))
    elif _is_bare_call(frame, statement):
        if frame.get(key_of(words[0].text)) is None:
            execution.call(frame, statement, words, keeps_results=False)
        else:
            _call_method(frame, statement)
    elif verb == "SET" and at(words, 1).key.startswith("@") and at(words, 2).inner:
        _call_method(frame, statement.restated(restated(statement.text(words[1:]), frame.dialect)))
    else:
        if verb == "SET" and (kept := versions_in(frame, words[2:])):
            frame.emit(Untraced(Reason.OPAQUE_CODE, KEPT, tuple(sorted(kept))))
        frame.program.library.define_type(statement)
        _plain(frame, statement)


def _call_method(frame: Frame, statement: Statement) -> None:
    """An object may keep what its method is given, as in `doc.put('to', address)`."""
    name = statement.words[0]
    if not name.key.endswith((".DELETE", ".EXTEND", ".TRIM")):
        for given in forms.arguments(statement.words[1:]):
            held = value_of(frame, statement, given.value)
            store(frame, forms.Target(key_of(name.text), adds=True), Held(held.versions))


def _plain(frame: Frame, statement: Statement) -> None:
    """A statement that runs no other code, and sets variables only on the side."""
    _assign_by_row(frame, statement)
    actions = understood(frame, statement, lambda one: list(verbs.actions(one)))
    for action in actions:
        if isinstance(action, SetSearchPath):
            frame.search_path = moved(frame.search_path, action)
    if frame.callers:
        actions = [one for one in actions if not isinstance(one, SetSearchPath)]
    if starts(statement.words, "DELETE"):
        note_deleted(frame, statement)
        actions = [one for one in actions if not _may_keep_rows(frame, statement, one)]
    elif len({one.table for one in actions if isinstance(one, Write)}) > 1:
        outside.bound_values(frame, statement)
    emit_bound(frame, [*actions, *grants.changes(statement)], statement)
    if frame.is_built:
        note_pasted(frame, statement, actions)
    if statement.words[0].key not in verbs.ONLY_NAME_TABLES:
        check(frame, statement)
    frame.last_result = next((one.query for one in actions if isinstance(one, Select)), None)
    if statement.words[0].key in ("SHOW", "DESC", "DESCRIBE", "LIST", "LS"):  # which hold no data
        frame.last_result = queries.everything_in(frame.new_version())
    if use := session.implied_use(statement, is_guessed=frame.file.guessed):
        _plain(frame, use)


def _may_keep_rows(frame: Frame, delete: Statement, action: Action) -> bool:
    """By a trigger, a rule, row security or a limit. A log does not show which are in force."""
    if not isinstance(action, Truncate):
        return False
    if frame.program.is_log or _limits_rows(delete.script):
        return True
    tables = (one.header.table for one in frame.program.library.definitions.values())
    return any(path(table)[-1] == path(action.table)[-1] for table in tables if table)


@lru_cache(maxsize=1)
def _limits_rows(script: str) -> bool:
    return bool(_ROW_LIMITS.search(script))


def _assignments(frame: Frame, statement: Statement) -> list[forms.Assignment]:
    words = statement.words
    if words[0].key == "SET":
        if verbs.sets_option(words):
            return []
        found = forms.assignments(statement)
        if (
            statement.dialect == "snowflake" and not frame.trigger_table
        ):  # these are read as `$name`
            return [
                one._replace(targets=tuple(t._replace(key=f"@{t.key}") for t in one.targets))
                for one in found
            ]
        return found
    is_variable = frame.get(forms.target(words[:2]).key) is not None and not verbs.is_sql(words)
    return forms.assignments(statement) if is_variable or after(words, ":=") else []


def _is_bare_call(frame: Frame, statement: Statement) -> bool:
    """PL/SQL calls a procedure by its name alone."""
    words = statement.words
    is_call = words[0].kind == "name" and (
        len(words) == 1 or (len(words), words[1].key) == (2, "(")
    )
    is_named = not verbs.is_sql(words) or frame.program.library.knows(words[0].text)
    return is_call and is_named and frame.in_block and frame.dialect == "oracle"


def _assign(
    frame: Frame, statement: Statement, targets: tuple[forms.Target, ...], given: Words
) -> None:
    inner = given[0].inner if len(given) == 1 else ()
    if starts(given, "CURSOR"):
        frame.variables.cursors[targets[0].key] = forms.cursor(statement, given)
    elif len(targets) > 1 and len(items(inner)) == len(targets) and not is_query(inner):
        values = [value_of(frame, statement, item) for item in items(inner)]
        for target, held in zip(targets, values, strict=True):
            store(frame, target, held)
    elif len(targets) > 1 and starts(inner, "SELECT", "AS", "STRUCT"):
        query = statement.restated(f"SELECT {statement.text(inner[3:])}")
        store_row(frame, targets, rows_of(frame, query))
    else:
        store_row(frame, targets, _value(frame, statement, given))


def _value(frame: Frame, statement: Statement, words: Words) -> Held:
    """Of an expression, a query, or a statement in brackets."""
    inner = words[0].inner if len(words) == 1 and words[0].kind == "group" else words
    if at(inner, 0).key in _RUN_CODE:
        return _results(
            execution.execute(frame, statement._replace(words=inner), keeps_results=True)
        )
    if is_query(inner) and at(inner, 0).key != "(":
        return rows_of(frame, statement._replace(words=inner))
    return value_of(frame, statement, words) if words else Held()


def _results(outcome: Outcome) -> Held:
    return Held(outcome.returned.versions | set(outcome.result_sets))


def declare(frame: Frame, statement: Statement) -> None:
    for name, type_, given, cursor in forms.declarations(statement):
        if find(type_, ("FROM", "INTO")) < len(type_):
            raise Unreadable("a statement stands where a declaration should")
        key = key_of(name)
        frame.variables.shared.pop(key, None)
        if type_ and type_[0].key not in Tokenizer.KEYWORDS and at(type_, 2).key != "TYPE":
            frame.variables.types[key] = spelled(type_[0].text, statement.dialect)
        listed = frame.program.library.table_type(type_)
        if starts(type_, "TABLE", "("):
            listed = statement._replace(words=type_[1].inner)
        if cursor:
            frame.variables.cursors[key] = cursor
        elif listed:
            frame.variables.tables.add(key)
            frame.variables.values[key] = calls.table_variable(frame, listed)
        elif starts(type_, "ALIAS", "FOR"):
            other = next(keys_in(type_[2:]), "")
            frame.variables.aliases[key] = frame.variables.aliases.get(other, other)
        else:
            if frame.variables.get(key) is not None and statement.dialect != "tsql":
                frame.variables.shadowed.add(key)
            store(frame, forms.Target(key), _value(frame, statement, given))


def _query(frame: Frame, statement: Statement) -> None:
    words = statement.words
    runs = find(words, ("EXEC", "EXECUTE"))
    if (
        words[0].key == "INSERT"
        and runs < len(words)
        and at(words, runs + 1).key not in (",", "AS")
    ):
        _insert_results(frame, statement, runs)
    elif found := forms.select_into(statement, in_block=frame.in_block):
        _select_into(frame, found)
    elif verbs.inserts_constants(words) and not holds_data(
        frame, words[find(words, ("VALUES", "VALUE")) :]
    ):
        return
    elif after(after(words, "RETURNING"), "INTO"):
        _returning_into(frame, statement)
    elif frame.keeps_results and (_is_select(words) or after(words, "RETURNING")):
        frame.outcome.result_sets += sorted(_rows(frame, statement, words).versions)
    else:
        _plain(frame, statement)


def _is_select(words: Words) -> bool:
    verb = at(words, find(words, DML | {"REPLACE"})).key
    return verb in ("SELECT", "") and not after(words, "INTO")


def _assign_by_row(frame: Frame, statement: Statement) -> None:
    """Each row sees what the rows before it assigned, also by way of another variable."""
    assigned = [*_update_assignments(statement), *forms.inner_assignments(statement)]
    rounds = 1 + sum("@" in query.script for _, query in assigned)
    for target, query in assigned * min(rounds, len(assigned)):
        store(frame, target._replace(adds=True), rows_of(frame, query))
        frame.emitted = []


def _update_assignments(statement: Statement) -> Iterator[tuple[forms.Target, Statement]]:
    """T-SQL's `UPDATE t SET @a = x`."""
    words = statement.words
    if statement.dialect != "tsql" or words[0].key != "UPDATE":
        return
    for item in items(until(after(words, "SET"), "FROM", "WHERE", "OUTPUT")):
        if item[0].text.startswith("@"):
            source = statement.text(after(words, "FROM")) or words[1].text
            given = statement.text(after(item[2:], "=") or item[2:])
            yield forms.target(item[:1]), statement.restated(f"SELECT {given} FROM {source}")


def _select_into(frame: Frame, found: forms.SelectInto) -> None:
    texts = [texts_of(frame, words) for words in found.values]
    words = found.query.words
    if len(found.values) == len(found.targets) and find(words, ("FROM",)) == len(words):
        values = [_value(frame, found.query, given) for given in found.values]
        for target, assigned in zip(found.targets, values, strict=True):
            store(frame, target, assigned)
        return
    store_row(frame, found.targets, rows_of(frame, found.query))
    for target, given, strings in zip(found.targets, found.values, texts, strict=False):
        held = frame.variables.get(target.key)
        if held and any(word.kind == "string" for word in walk(given)):
            frame.variables.set(target.key, held._replace(texts=(*held.texts, *strings)))


def _insert_results(frame: Frame, statement: Statement, position: int) -> None:
    """T-SQL's `INSERT INTO t EXEC p`."""
    words = statement.words
    table, rest = statement.name(skip(words[1:position], "INTO"))
    columns = statement.names_in(at(rest, 0))
    outcome = execution.execute(
        frame, statement._replace(words=words[position:]), keeps_results=True
    )
    for version in outcome.result_sets:
        frame.emit(Write(table_for(frame, table), queries.everything_in(version), columns=columns))


def _returning_into(frame: Frame, statement: Statement) -> None:
    words = statement.words
    targets, change, _ = forms.into(words, find(words, ("RETURNING",)))
    store_row(frame, targets, _rows(frame, statement, change))


def _rows(frame: Frame, statement: Statement, words: Words) -> Held:
    """What a loop, a cursor or a function goes through: a query, a cursor or a collection."""
    cursors, first = frame.variables.cursors, at(words, 0)
    if first.key in ("INSERT", "UPDATE", "DELETE", "MERGE") and after(words, "RETURNING"):
        changed = f"WITH changed AS ({statement.text(words)}) SELECT * FROM changed"
        return rows_of(frame, statement.restated(changed))
    if is_query(words) or first.key == "WITH":
        return rows_of(frame, statement._replace(words=words))
    if first.key == "EXECUTE":
        return _results(
            execution.execute(frame, statement._replace(words=words), keeps_results=True)
        )
    if cursor := cursors.get(key := key_of(first.text)):
        outer = dict(frame.variables.values)
        for index, given in enumerate(forms.arguments(words[1:2])[: len(cursor.parameters)]):
            held = value_of(frame, statement, given.value)
            frame.variables.values[given.name or cursor.parameters[index]] = held
        del cursors[key]  # it may be declared over a variable of its own name
        rows = _rows(frame, cursor.query, cursor.query.words)
        frame.variables.values, cursors[key] = outer, cursor
        return rows
    is_range = first.key == "REVERSE" or ".." in statement.text(words) or after(words, "TO")
    return Held() if is_range else _value(frame, statement, words)


def _of_unknown_cursor(frame: Frame, name: Word) -> Held:
    rows = Held(frozenset({frame.new_version()}))
    detail = f"the query of the cursor {names.label(name.text)} is not known"
    frame.emit(Untraced(Reason.OPAQUE_CODE, detail, (), tuple(rows.versions), (), True))
    return rows


def iterate(frame: Frame, header: Statement) -> None:
    targets, words = forms.loop_rows(header)
    if not words and (query := after(header.words[:-1], "AS")):  # `FOR r AS SELECT ... DO`
        targets, words = (forms.target(header.words[1:2]),), query
    if starts(words, "ARRAY") and len(words) > 1:
        words = words if at(words, 1).key == "[" else words[1:]
    if _is_foreign_cursor(frame, words):
        store_row(frame, targets, _of_unknown_cursor(frame, words[0]))
    else:
        store_row(frame, targets, _rows(frame, header, words))


def _is_foreign_cursor(frame: Frame, words: Words) -> bool:
    """In PL/SQL's `FOR r IN c`, a name that the block lacks is a package's cursor."""
    if frame.dialect != "oracle" or len(words) != 1 or ".." in words[0].text:
        return False
    key = key_of(words[0].text)
    return words[0].kind == "name" and key not in frame.variables.cursors and frame.get(key) is None


def condition(frame: Frame, header: Statement) -> None:
    """A condition carries no value, but a function in it may write, and a query may match."""
    words, library = test_in(header), frame.program.library
    named = (word.text for word in walk(words) if word.kind == "name" and library.knows(word.text))
    is_writing = any(one.tables[1] for name in named for one in library.find(name, 0))
    if is_writing or _looks_up_a_stored_variable(frame, words):
        value_of(frame, header, words)
    elif (found := opaque.named(header.words, header.dialect)).targets and found.sources:
        raise Unreadable("a statement stands where a condition should")


def _looks_up_a_stored_variable(frame: Frame, words: Words) -> bool:
    if not starts(skip(words, "NOT"), "EXISTS", "("):
        return False
    stored = frame.stored.intersection(keys_in(words))
    return any(frame.variables.get(key) is not None for key in stored)


def _open(frame: Frame, statement: Statement) -> None:
    words = skip(statement.words[1:], "GLOBAL", ":")
    query = after(words, "FOR")
    if not query:
        is_known = key_of(at(words, 0).text) in frame.variables.cursors
        rows = _rows(frame, statement, until(words, "USING")) if is_known else None
    elif is_query(query) or query[0].key == "EXECUTE":
        rows = _rows(frame, statement, query)
    else:
        rows = _results(execution.execute_text(frame, statement, query, keeps_results=True))
    if rows is not None:
        frame.set(key_of(words[0].text), rows)


def _fetch(frame: Frame, statement: Statement) -> None:
    targets, before, _ = forms.into(statement.words)
    named = skip(before, *_FETCH_OPTIONS)[-1:]
    if not targets or not named:
        return
    rows = frame.get(key := key_of(named[0].text))
    if key in frame.variables.cursors and not (rows and rows.versions):
        rows = _rows(frame, statement, named)
    if rows is None or rows.texts:  # it has only the name of a cursor that other code opened
        rows = _of_unknown_cursor(frame, named[0])
    store_row(frame, targets, rows)


def _return(frame: Frame, statement: Statement) -> None:
    words = skip(statement.words[1:], "NEXT", "QUERY", "ROW")
    if starts(words, "TABLE", "("):
        words = words[1].inner
    if words:
        is_rows = starts(statement.words[1:], "QUERY") or (is_query(words) and words[0].key != "(")
        held = _rows(frame, statement, words) if is_rows else _value(frame, statement, words)
    else:  # RETURN NEXT gives the variables that are named as the result's columns
        columns = frame.callers[-1].header.columns if frame.callers else ()
        held = row_of(frame, columns, [frame.get(key_of(column)) for column in columns])
    if frame.returns_the_row and _is_another_row(frame, words):
        store(frame, forms.Target("new"), held)
    frame.outcome.returned = either([frame.outcome.returned, held])
    frame.outcome.constants += bool(words) and not held.versions
    frame.note_outputs()


def _is_another_row(frame: Frame, words: Words) -> bool:
    held = (frame.get(key) for key in keys_in(words) if key not in ("new", "old"))
    return reads_tables(words) or any(one and one.versions for one in held)


def _perform(frame: Frame, statement: Statement) -> None:
    """The result is thrown away, so a function is called for what it does with its arguments."""
    rows = rows_of(frame, statement.restated(f"SELECT {statement.text(statement.words[1:])}"))
    name = next(unloaded.called_in(statement.words[1:3]), "")
    if rows.versions and name and not frame.program.library.find(name, 0):
        frame.emit(
            Untraced(Reason.OPAQUE_CODE, unloaded.not_loaded(name), tuple(sorted(rows.versions)))
        )


def _raise(frame: Frame, statement: Statement) -> None:
    """A handler can read the message, with the values that were put in it."""
    level = at(statement.words, 1).key
    quoted = either(filter(None, map(frame.get, keys_in(statement.words[1:])))).versions
    if level not in ("NOTICE", "INFO", "LOG", "DEBUG", "WARNING"):
        frame.set(MESSAGE, Held(quoted))
    options = {word.key for word in after(statement.words, "WITH")}
    if quoted and (level in ("LOG", "WARNING") or "LOG" in options):
        detail = "a message may put its values in the server's log"
        frame.emit(Untraced(Reason.EXPORT, detail, tuple(sorted(quoted))))


def _get(frame: Frame, statement: Statement) -> None:
    """`GET DIAGNOSTICS a = MESSAGE_TEXT`."""
    for item in items(after(statement.words, "DIAGNOSTICS")):
        if len(item) > 2 and DIAGNOSTIC.fullmatch(item[-1].key.lower()):
            store(frame, forms.target(item[-3:-2]), frame.get(MESSAGE) or Held())


_STEPS = {
    "DECLARE": declare,
    "LET": declare,
    "OPEN": _open,
    "FETCH": _fetch,
    "RETURN": _return,
    "PIPE": _return,
    "PERFORM": _perform,
    "GET": _get,
    **dict.fromkeys(("RAISE", "RAISERROR", "RESIGNAL", "SIGNAL", "THROW"), _raise),
}
