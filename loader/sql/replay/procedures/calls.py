"""Runs a routine's body with the values of one call, so each caller gets back only its own."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from dyetrace.model import names
from dyetrace.model.kinds import CALLED_ELSEWHERE, Reason

from ....files.limits import MAX_ROUTINE_DEPTH, MAX_ROUTINE_RUNS
from ...parse.blocks import statements_in
from ...parse.routines import RoutineParameter
from ...parse.words import Statement, after, at, items, skip, split_last, until, value, walk
from ...query import built_ins
from ..actions import PACKAGE_VARIABLE, Assign, SearchPath, Select, Untraced
from ..catalog import path
from ..order import moved
from ..statements import ddl, opaque, queries
from ..statements.columns import ColumnList
from . import bare_calls, outside
from .frames import Frame, Outcome
from .library import Definition
from .texts import TextEvaluator
from .variables import Held, Variables, either, key_of

Given = Sequence[tuple[str, Held]]
"""Arguments, each with its parameter's key unless it is given by position."""

_NOT_CALLED = " returns it, and no SQL in the same feed calls that function"


def parameter_keys(definition: Definition) -> list[str]:
    parameters = enumerate(definition.header.parameters, 1)
    return [key_of(parameter.name) or str(position) for position, parameter in parameters]


def matched(definition: Definition, argument_names: Sequence[str]) -> list[str]:
    """The key of the parameter that takes each argument. The last takes any that are left."""
    header, keys = definition.header, parameter_keys(definition)
    if len(argument_names) < len(keys) and header.kind == "FUNCTION":
        keys = [key for key, one in zip(keys, header.parameters, strict=True) if one.takes]
    keys = keys or [""]
    return [name or keys[min(index, len(keys) - 1)] for index, name in enumerate(argument_names)]


def invoke(
    caller: Frame, definition: Definition, given: Given, *, keeps_results: bool = False
) -> Outcome:
    values: dict[str, Held] = {}
    keys = matched(definition, [name for name, _ in given])
    for key, (_, held) in zip(keys, given, strict=True):
        values[key] = either([values.get(key, Held()), held])
    if not definition.header.is_sql:
        return _foreign(caller, definition, either(values.values()))
    if len(caller.callers) >= MAX_ROUTINE_DEPTH:
        detail = f"calls are nested more than {MAX_ROUTINE_DEPTH} deep"
        return _unfollowed(caller, definition, either(values.values()), detail)
    is_frequent = bool(caller.callers) and definition.runs >= MAX_ROUTINE_RUNS
    if is_frequent or definition in caller.callers:
        outcome = _pooled(caller, definition, values)
    else:
        frame = _enter(caller, definition, keeps_results=keeps_results)
        outcome = _run(frame, values)
        if definition.runs == 1 and definition.tables[0] and definition.gives_a_value:
            _note_result(frame, definition, outcome, CALLED_ELSEWHERE)
    caller.forget_shared()
    return outcome


def run_uncalled(caller: Frame, definition: Definition) -> None:
    """Run a routine as something outside the feed would: a user, a scheduler or a change."""
    header = definition.header
    if header.table:
        _fire(caller, definition)
    elif header.is_sql:
        frame = _enter(caller, definition)
        if is_for_a_trigger(definition):
            frame.variables.values.update(new=Held(), old=Held())
        outcome = _run(frame, {})
        if definition.is_scalar:
            _note_result(frame, definition, outcome, _NOT_CALLED)
            bare_calls.note_row_function(frame, definition)
        elif definition.gives_a_value and not is_for_a_trigger(definition):
            _note_result(frame, definition, outcome, CALLED_ELSEWHERE)
        elif _copies_a_changed_row(definition):
            detail = (
                f"{definition.name} copies changed rows, and no trigger in the same feed runs it"
            )
            frame.line = definition.routine.statement.line
            found = Untraced(Reason.OPAQUE_CODE, detail, reads_anything=True)
            frame.emit(found._replace(routine=definition.name))
    elif header.kind != "FUNCTION" or any(definition.tables):
        _foreign(caller, definition, Held())
    definition.runs += 1


def is_for_a_trigger(definition: Definition) -> bool:
    return bool(after(definition.routine.statement.words, "RETURNS", "TRIGGER"))


def _copies_a_changed_row(definition: Definition) -> bool:
    """Whether it writes to some table, and uses NEW or OLD for more than to find rows."""
    if not is_for_a_trigger(definition) or not definition.tables[1]:
        return False
    used = (until(one.words, "WHERE") for one in statements_in(definition.body))
    words = (word for each in used if at(each, 0).key != "RETURN" for word in walk(each))
    return any(word.key.partition(".")[0] in ("NEW", "OLD") for word in words)


def _note_result(frame: Frame, definition: Definition, outcome: Outcome, why: str) -> None:
    """A caller in another feed takes the function to use only its arguments."""
    if versions := sorted({*outcome.returned.versions, *outcome.result_sets[-1:]}):
        frame.line = definition.routine.statement.line
        frame.emit(Untraced(Reason.OPAQUE_CODE, definition.name + why, tuple(versions)))


def _enter(caller: Frame, definition: Definition, *, keeps_results: bool = False) -> Frame:
    definition.runs += 1
    frame = Frame(
        caller.program,
        definition.file,
        definition.routine.statement.dialect,
        caller.steps,
        Variables(jumps="goto" in definition.keys),
        callers=(*caller.callers, definition),
        search_path=_search_path(definition),
        line=definition.routine.statement.line,
        code="" if caller.program.is_log else definition.code,
        stored=definition.stored,
        in_block=True,
        is_conditional=caller.is_conditional,
        keeps_results=keeps_results or definition.header.kind == "FUNCTION",
    )
    if definition.is_nested:
        _share_variables(caller, frame)
    elif definition.package:
        _open_package(frame, definition.package)
    return frame


def _search_path(definition: Definition) -> SearchPath:
    statement = definition.routine.statement
    listed = skip(after(statement.words, "SET", "SEARCH_PATH"), "TO", "=")
    if not listed or listed[0].key == "FROM":
        return definition.search_path
    end = next(index for index in count(1, 2) if at(listed, index).key != ",")
    own = ddl.search_path(listed[:end])
    return moved(definition.search_path, own) if own.schemas else definition.search_path


def _share_variables(outer: Frame, inner: Frame) -> None:
    inner.variables.cursors.update(outer.variables.cursors)
    for key, held in outer.variables.values.items():
        shared = outer.variables.shared.setdefault(key, outer.new_version())
        outer.gather(shared, held)
        inner.variables.shared[key] = shared


def package_variable(package: str, key: str) -> str:
    return f"{PACKAGE_VARIABLE}{package}_{key}"


def _open_package(frame: Frame, package: str) -> None:
    name = path(package)[-1]
    declarations = frame.program.library.packages[name]
    frame.program.run(frame, declarations)
    for key, held in frame.variables.values.items():
        frame.variables.shared[key] = package_variable(name, key)
        frame.gather(frame.variables.shared[key], held)
    frame.forget_shared()


def _run(frame: Frame, values: dict[str, Held]) -> Outcome:
    definition, variables, outcome = frame.callers[-1], frame.variables, frame.outcome
    header, keys = definition.header, parameter_keys(definition)
    for position, (key, parameter) in enumerate(zip(keys, header.parameters, strict=True), 1):
        variables.shared.pop(key, None)
        variables.aliases[str(position)] = key
        held = values.get(key) or _default(frame, parameter, is_called=bool(values))
        is_outside = key not in values or not held.versions
        variables.set(key, outside.argument(frame, parameter, held) if is_outside else held)
        if frame.program.library.table_type(parameter.type):
            variables.tables.add(key)
        if parameter.gives:
            outcome.outputs[key] = Held()
    if frame.dialect in ("postgres", "redshift"):
        variables.values.update({key_of(column): Held() for column in header.columns})
    if header.result:
        listed = definition.routine.statement._replace(words=header.result[-1].inner)
        outcome.returned = table_variable(frame, listed)
        variables.set(key_of(header.result[0].text), outcome.returned)
        variables.tables.add(key_of(header.result[0].text))
    first = len(frame.steps)
    frame.program.run(frame, definition.body)
    frame.note_outputs()
    shows_rows = any(isinstance(step.action, Select) for step in frame.steps[first:])
    definition.hands_back |= bool(
        shows_rows or outcome.result_sets or outcome.outputs or outcome.returned.versions
    )
    return outcome


def _default(frame: Frame, parameter: RoutineParameter, *, is_called: bool) -> Held:
    if listed := frame.program.library.table_type(parameter.type):
        return table_variable(frame, listed)
    if is_called and parameter.default:
        return Held(texts=TextEvaluator(lambda _: (), "").texts(parameter.default))
    return Held()


def table_variable(frame: Frame, listed: Statement) -> Held:
    """T-SQL's variable that statements read and write as they do a table."""
    defined = ColumnList(frame.new_version())
    defined.read(listed, listed.words)
    frame.emit(Assign(defined.table, fields=tuple(defined.fields)))
    return Held(frozenset({defined.table}))


def _pooled(caller: Frame, definition: Definition, values: dict[str, Held]) -> Outcome:
    """One run takes the arguments of all such calls, which ends recursion and bounds the work."""
    keys, pooled = parameter_keys(definition), caller.program.pooled
    is_first = definition not in pooled
    if is_first:
        outputs = {key: Held(frozenset({caller.new_version()})) for key in keys}
        outcome = Outcome(Held(frozenset({caller.new_version()})), [], outputs)
        pooled[definition] = [caller.new_version() for _ in keys], outcome
    parameters, outcome = pooled[definition]
    for key, version in zip(keys, parameters, strict=True):
        caller.gather(version, values.get(key, Held()))
    if is_first:
        shared = {k: Held(frozenset({v})) for k, v in zip(keys, parameters, strict=True)}
        found = _run(_enter(caller, definition), shared)
        caller.gather(caller.version_of(outcome.returned), found.returned)
        for key, held in found.outputs.items():
            caller.gather(caller.version_of(outcome.outputs[key]), held)
        outcome.outputs = {key: outcome.outputs[key] for key in found.outputs}
        outcome.result_sets += found.result_sets
    return outcome


def _foreign(caller: Frame, definition: Definition, given: Held) -> Outcome:
    definition.runs += 1
    return _unfollowed(caller, definition, given, f"{definition.name} is not written in SQL")


def _unfollowed(caller: Frame, definition: Definition, given: Held, detail: str) -> Outcome:
    """All that it takes or reads may reach all that it writes or hands back."""
    header, result = definition.header, caller.new_version()
    sources, targets = definition.tables
    found = Untraced(
        Reason.OPAQUE_CODE,
        detail,
        (*sources, *sorted(given.versions)),
        (*targets, result),
        opaque.foreign(header.code, caller.dialect, "").possible,
        reads_anything=header.is_sql or not sources,
        routine=definition.name,
    )
    line = definition.routine.statement.line
    code = "" if caller.program.is_log else definition.code
    inside = replace(caller, file=definition.file, line=line, code=code, in_block=True, emitted=[])
    inside.emit(found)
    held = Held(frozenset({result}))
    given_back = zip(parameter_keys(definition), header.parameters, strict=True)
    return Outcome(held, [result], {key: held for key, one in given_back if one.gives})


def _fire(caller: Frame, trigger: Definition) -> None:
    header, called = trigger.header, trigger.function
    bodies = caller.program.library.find(called, 0) if called else [trigger]
    bodies = [body for body in bodies if body.header.is_sql]
    if not bodies and path(called)[-1] not in built_ins.TRIGGER_FUNCTIONS:
        detail = f"its trigger runs {called}, whose SQL is not loaded"
        caller.emit(Untraced(Reason.OPAQUE_CODE, detail, (header.table,)))
    schema, table = map(names.label, split_last(header.table))
    arguments = tuple(value(item[0]) for item in items(at(header.runs, 1).inner))
    for body in bodies:
        frame = _enter(caller, body)
        frame.trigger_table = header.table
        frame.returns_the_row = bool(after(trigger.routine.statement.words, "BEFORE"))
        frame.row_names = ("inserted", "deleted", *map(names.key, header.row_names))
        row = frame.assign(queries.everything_in(header.table))
        frame.variables.values.update(
            dict.fromkeys(("new", "old", *map(key_of, header.row_names)), row),
            tg_table_name=Held(texts=(table,)),
            tg_relname=Held(texts=(table,)),
            tg_table_schema=Held(texts=(schema or "public",)),
            tg_argv=Held(texts=arguments),
        )
        _run(frame, {})
