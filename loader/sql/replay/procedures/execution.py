"""CALL, EXEC, EXECUTE, DO and PREPARE: statements that run other code."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dyetrace.model import names
from dyetrace.model.kinds import Reason

from ....files.limits import MAX_ROUTINE_DEPTH
from ...parse import placeholders
from ...parse.blocks import read_blocks
from ...parse.routines import read_parameters
from ...parse.words import (
    Statement,
    Unreadable,
    Words,
    after,
    at,
    find,
    grouped,
    items,
    lex,
    skip,
    starts,
    until,
    value,
)
from ...query import built_ins
from ...unloaded import not_loaded
from ..actions import Untraced
from ..statements import alter, opaque, queries, tags
from ..statements.verbs import QUERIES
from . import calls, forms
from .assignment import store, store_row
from .evaluation import emit_bound, value_of, versions_in
from .frames import Frame, Outcome
from .messages import MESSAGE
from .texts import Texts, as_sql, bind_name
from .variables import Held, Variables, either, key_of, stored_in

_SCHEDULES = {
    "sp_add_jobstep": ("@command", 5),
    "sp_update_jobstep": ("@command", 5),
    "dbms_scheduler.create_job": ("job_action", 2),
    "dbms_scheduler.create_program": ("program_action", 2),
    "dbms_job.submit": ("what", 1),
}
"""Procedures that have code run later, with the name and the position of that argument."""
_PREPARED_BY_DRIVERS = {
    "sp_prepare": (2, 1),
    "sp_prepexec": (2, 1),
    "sp_cursoropen": (1, 5),
    "sp_cursorprepare": (2, 1),
    "sp_cursorprepexec": (3, 2),
}
"""The positions of the SQL, and of the list of its parameters."""
_DBMS_SQL = ("dbms_sql.parse", "dbms_sql.column_value", "dbms_sql.variable_value")
_RETURNING = ("RETURNING", "RETURN")
_SPOOLS = re.compile(r"(?im)^\s*spool\s")
_HARMLESS_COMMAND = re.compile(
    r"(?i)\s*(?:$|(?:cd|chmod|clear|cls|date|del|dir|echo|ls|md|mkdir|pip|printf|pwd|rm|sleep|touch)\b)"
)


def execute(frame: Frame, statement: Statement, *, keeps_results: bool = False) -> Outcome:
    verb = statement.words[0].key
    words = skip(statement.words[1:], "IMMEDIATE", "LANGUAGE", "PLPGSQL")
    status: tuple[forms.Target, ...] = ()
    if at(words, 1).key == "=" and words[0].text.startswith("@"):
        status, words = (forms.target(words[:1]),), words[2:]
    first = at(words, 0)
    called = names.key(first.text).rpartition(".")[2] if first.kind == "name" else ""
    if verb == "PREPARE":
        _prepare(frame, statement)
    elif called == "sp_rename":
        emit_bound(frame, list(alter.sp_rename(statement, words)), statement)
    elif called in (f"sp_{verb}extendedproperty" for verb in ("add", "update", "drop")):
        arguments = (one for one in forms.arguments(words[1:]) if one.value)
        strings = [(one.name, value(one.value[-1])) for one in arguments]
        emit_bound(frame, list(tags.extended_property(called, strings)), statement)
        if kept := versions_in(frame, words[1:]):
            detail = "an extended property keeps it"
            frame.emit(Untraced(Reason.OPAQUE_CODE, detail, tuple(sorted(kept))))
    elif called == "sp_executesql":
        return _execute_sql(frame, statement, forms.arguments(words[1:]), keeps_results)
    elif called in _PREPARED_BY_DRIVERS:
        given = forms.arguments(words[1:])
        code, declared = (given[place:][:1] for place in _PREPARED_BY_DRIVERS[called])
        return _execute_sql(frame, statement, [*code, *declared], keeps_results)
    elif called in ("as", "task", "alert"):
        pass
    elif f"prepared {called}" in frame.variables.values:
        given = forms.arguments(after(words, "USING") or words[1:])
        texts = frame.variables.values[f"prepared {called}"].texts
        outcome, left = _run(frame, texts, _by_position(frame, statement, given), keeps_results)
        if statement.dialect == "mysql":  # a CALL may have OUT parameters, and nothing marks them
            _give_back(frame, given, left)
        return outcome
    elif called and called[0] != "@" and (verb in ("CALL", "EXEC") or _executes_calls(statement)):
        targets, words, _ = forms.into(words)
        outcome = call(frame, statement, until(words, "WITH"), keeps_results=keeps_results)
        store_row(frame, targets or status, outcome.returned)
        return outcome
    else:
        return execute_text(frame, statement, words, keeps_results=keeps_results)
    return Outcome()


def _executes_calls(statement: Statement) -> bool:
    return statement.dialect in ("tsql", "mysql") and not after(statement.words, "IMMEDIATE")


def call(frame: Frame, statement: Statement, words: Words, *, keeps_results: bool) -> Outcome:
    """`words` are the procedure's name and its arguments."""
    if frame.program.logs_calls:
        return Outcome()
    name, rest = statement.name(words)
    arguments = forms.arguments(rest)
    if names.key(name) == "dbms_utility.exec_ddl_statement" and arguments:
        return execute_text(frame, statement, arguments[0].value)
    if names.key(name) in _DBMS_SQL and len(arguments) > 1:
        return _dbms_sql(frame, statement, names.key(name), [one.value for one in arguments])
    package = frame.callers[-1].package if frame.callers else ""
    found = frame.program.library.find(name, len(arguments), package)
    if not found and names.key(name) == "raise_application_error":
        frame.set(MESSAGE, Held(versions_in(frame, rest)))
    if not found and names.key(name).startswith("dbms_output.put"):
        _print(frame, statement, rest)
    if not found and built_ins.IGNORES_ITS_ARGUMENTS.search(names.key(name)):
        return Outcome()
    given = [(one.name, value_of(frame, statement, one.value)) for one in arguments]
    if not found and names.key(name).endswith("xp_cmdshell") and given:
        shell(frame, given[0][1].texts or ("?",))
    if not found and names.key(name).endswith("sp_msforeachtable") and len(given) == 1:
        each = tuple(text.replace("?", placeholders.placeholder("t")) for text in given[0][1].texts)
        return _run(frame, each, {}, keeps_results)[0]
    if not found:
        _run_scheduled(frame, name, given)
        return _not_loaded(frame, statement, name, either(held for _, held in given))
    joined = Outcome()
    for index, definition in enumerate(found):
        outcome = calls.invoke(frame, definition, given, keeps_results=keeps_results)
        keys = calls.matched(definition, [one.name for one in arguments])
        for key, argument in zip(keys, arguments, strict=True):
            if key in outcome.outputs and (target := _variable(frame, argument.value)):
                store(frame, target._replace(adds=index > 0), outcome.outputs[key])
        joined.returned = either([joined.returned, outcome.returned])
        joined.result_sets += outcome.result_sets
    return joined


def _print(frame: Frame, statement: Statement, given: Words) -> None:
    if versions_in(frame, given) and _SPOOLS.search(statement.script):
        printed = value_of(frame, statement, given).versions
        detail = "it is printed, and SPOOL saves that in a file"
        frame.emit(Untraced(Reason.OPAQUE_CODE, detail, tuple(sorted(printed))))


def _dbms_sql(frame: Frame, statement: Statement, name: str, given: list[Words]) -> Outcome:
    """A cursor holds the rows of the text that it parsed. Any column may be the one asked for."""
    cursor = forms.target(given[0])
    if name.endswith("parse"):
        outcome = execute_text(frame, statement, given[1], keeps_results=True)
        store(frame, cursor, Held(frozenset(outcome.result_sets)))
    elif (rows := frame.get(cursor.key)) and rows.versions:
        whole = frame.assign(queries.select([queries.value_of(frame.version_of(rows))], []))
        store(frame, forms.target(given[-1]), whole)
    else:
        detail = "it reads a column of a DBMS_SQL cursor whose query is not known"
        frame.emit(Untraced(Reason.OPAQUE_CODE, detail, reads_anything=True))
    return Outcome()


def _run_scheduled(frame: Frame, name: str, given: calls.Given) -> None:
    known = next(filter(None, map(_SCHEDULES.get, names.suffixes(names.key(name)))), None)
    arguments = {key or position: held.texts for position, (key, held) in enumerate(given)}
    if not known or not (code := arguments.get(known[0], arguments.get(known[1]))):
        return
    sorts = (arguments.get(key, ()) for key in ("@subsystem", "job_type", "program_type"))
    if all(re.match("(?i)tsql|plsql|stored", text) for texts in sorts for text in texts):
        with frame.scheduled():
            _run(frame, code, {}, keeps_results=False)
    else:
        shell(frame, code)


def shell(frame: Frame, commands: Sequence[str]) -> None:
    """A command may copy any table. It is never stored, as it can hold a password."""
    parts = (part for command in commands for part in re.split(r"[;|&`]+|\$\(", command))
    if not all(_HARMLESS_COMMAND.match(part) for part in parts):
        frame.emit(Untraced(Reason.OPAQUE_CODE, "it runs a shell command", reads_anything=True))


def _variable(frame: Frame, words: Words) -> forms.Target | None:
    target = forms.target(words)
    return target if frame.get(target.key) is not None or target.key.startswith("@") else None


def _not_loaded(frame: Frame, statement: Statement, name: str, given: Held) -> Outcome:
    is_built_in = built_ins.is_procedure(names.key(name))
    found = opaque.named(statement.words[1:], statement.dialect)
    result = frame.new_version()
    sources = (*found.sources, *sorted(given.versions))
    if sources or not is_built_in:
        detail = not_loaded(name)
        targets = (*found.targets, result)
        frame.emit(Untraced(Reason.OPAQUE_CODE, detail, sources, targets))
        if not is_built_in:
            itself = Untraced(Reason.OPAQUE_CODE, detail, reads_anything=True, routine=name)
            frame.emit(itself._replace(passes_constants=not sources))
    return Outcome(Held(frozenset({result})), [result])


def _prepare(frame: Frame, statement: Statement) -> None:
    """It is also run at once, since what executes it may be elsewhere."""
    words = statement.words
    code = words[find(words, ("AS", "FROM")) + 1 :]
    if not code:
        return
    is_quoted = code[0].key not in QUERIES
    texts = value_of(frame, statement, code).texts if is_quoted else (statement.text(code),)
    frame.variables.set(f"prepared {key_of(words[1].text)}", Held(texts=texts))
    _run(frame, texts, {}, keeps_results=False)


def execute_text(
    frame: Frame, statement: Statement, words: Words, *, keeps_results: bool = False
) -> Outcome:
    """`words` are an expression for the SQL, and any INTO and USING."""
    code = until(words, "USING", "INTO", "BULK", "LANGUAGE", "AT", *_RETURNING)
    code = code[0].inner if len(code) == 1 and code[0].kind == "group" else code
    if not code:
        raise Unreadable("it has no SQL to run")
    texts: tuple[str, ...]
    if len(code) == 1 and code[0].kind == "string":
        frame.line, texts = statement.line_of(code[0]), (value(code[0]),)
    else:
        texts = value_of(frame, statement, code).texts
    using = until(after(words, "USING"), "INTO", *_RETURNING)
    returning = after(words[find(words, _RETURNING) :], "INTO")
    given = [*forms.arguments(using), *forms.arguments(returning)]
    targets = () if returning else forms.into(words)[0]
    bound = _by_position(frame, statement, given)
    is_block = starts(statement.words, "DO")
    outcome, left = _run(frame, texts, bound, keeps_results or bool(targets), is_block=is_block)
    if returning or after(using, "OUT") or statement.dialect == "mysql":
        _give_back(frame, given, left)
    store_row(frame, targets, Held(frozenset(outcome.result_sets)))
    return outcome


def _give_back(frame: Frame, given: Sequence[forms.Argument], left: list[Variables]) -> None:
    """Each variable that was bound by position gets what the SQL left in its place."""
    for position, argument in enumerate(given, 1):
        if target := _variable(frame, argument.value):
            held = either(one.get(bind_name(position)) or Held() for one in left)
            store(frame, target._replace(adds=True), held)


def _by_position(
    frame: Frame, statement: Statement, given: Sequence[forms.Argument]
) -> dict[str, Held]:
    bound = {}
    for position, argument in enumerate(given, 1):
        held = value_of(frame, statement, until(argument.value, "AS"))
        bound[str(position)] = bound[bind_name(position)] = held
        if alias := after(argument.value, "AS"):
            bound[f"@{key_of(alias[0].text)}"] = bound[key_of(alias[0].text)] = held
    return bound


def _execute_sql(
    frame: Frame, statement: Statement, arguments: list[forms.Argument], keeps_results: bool
) -> Outcome:
    """T-SQL's `sp_executesql @sql, N'@a int', @a = 1`."""
    if not arguments:
        raise Unreadable("it has no SQL to run")
    code, *declared = (value_of(frame, statement, one.value).texts for one in arguments[:2])
    listed = grouped(lex(declared[0][0], "tsql")) if declared and declared[0] else []
    parameters = read_parameters(listed) if items(listed) else ()
    keys = [key_of(parameter.name) for parameter in parameters]
    given = {
        one.name or (keys[index] if index < len(keys) else ""): one.value
        for index, one in enumerate(arguments[2:])
    }
    bound = {key: value_of(frame, statement, words) for key, words in given.items()}
    outcome, left = _run(frame, code, bound, keeps_results)
    for key, parameter in zip(keys, parameters, strict=True):
        if parameter.gives and key in given:
            store(frame, forms.target(given[key]), either(one.get(key) or Held() for one in left))
    return outcome


def _run(
    frame: Frame,
    texts: Texts,
    bound: dict[str, Held],
    keeps_results: bool,
    *,
    is_block: bool = False,
) -> tuple[Outcome, list[Variables]]:
    """Run each text that the SQL may have. Also gives the variables that each run leaves."""
    if frame.quoting >= MAX_ROUTINE_DEPTH:
        raise Unreadable("it is nested too deeply")
    outcome, left = Outcome(), []
    for text in texts or (placeholders.placeholder("sql"),):
        binds = bind_name(1) in bound and not any(key[0] == "@" for key in bound)
        code = placeholders.filled(as_sql(text, frame.dialect, binds=binds), frame.dialect)
        inner = replace(
            frame,
            variables=Variables(dict(bound)),
            outcome=outcome,
            in_block=True,
            is_conditional=frame.is_conditional or len(texts) > 1,
            keeps_results=keeps_results or is_block,
            quoting=frame.quoting + 1,
            is_built=frame.is_built or "${" in text or not texts,
            emitted=[],
        )
        nodes = read_blocks(code, frame.dialect, frame.line)
        inner.stored = stored_in(nodes)
        frame.program.run(inner, nodes)
        frame.last_result = inner.last_result
        left.append(inner.variables)
    frame.forget_shared()
    return outcome, left
