"""What other inputs must know of this one's routines, and of its calls of theirs."""

import re
from collections import defaultdict
from collections.abc import Iterator

from dyetrace.model import names
from dyetrace.model.facts import UNDATED, Routine, fingerprint

from ..parse.blocks import statements_in
from ..parse.words import Word, walk
from .actions import Untraced
from .procedures.library import Definition, Library
from .state import Execution, ReplayState

_SHARES_A_SESSION = re.compile(
    r"(?i)\b(?:(?:pg_|_)?temp(?:orary)?|volatile|use|search_path|current_schema|current_setting"
    r"|set_config|\w+_context|context_info|[gs]etvariable|result_scan|prepare|cursor)\b|##"
)
_SESSION_VARIABLES = {"mysql": "@", "snowflake": "$"}
_USE_THE_CALLERS_SCHEMA = {"databricks", "postgres", "redshift", "snowflake"}


def note_call(run: Execution, call: Untraced) -> None:
    """Of a routine that this input lacks. It may read any table that was filled before it."""
    has_schema = run.session.search_path.schemas and run.step.dialect in _USE_THE_CALLERS_SCHEMA
    has_temporaries = any(one.temporary for one in run.session.temporaries.values())
    has_temporaries |= run.catalog.has_temporaries and not run.state.observes
    calls, key = run.state.unloaded_calls, names.key(call.routine)
    stands_alone = call.passes_constants and not (has_schema or has_temporaries)
    calls[key] = calls.get(key, True) and stands_alone
    run.note_unseen_read()


def routine_facts(library: Library, state: ReplayState) -> Iterator[Routine]:
    platform, at = state.catalog.platform, UNDATED if state.observes else None
    for name, stands_alone in state.unloaded_calls.items():
        yield Routine(platform, name, is_called=True, stands_alone=stands_alone, at=at)
    named = {key for one in library.definitions.values() for key in one.keys}
    for name, versions in _by_name(library).items():
        code = {one: _code(one) for one in versions}
        passing = (
            one for one in versions if one.header.parameters or one.header.kind == "FUNCTION"
        )
        # A call that a log saw is over, so there only another routine counts as a caller.
        may_recur = not state.observes or name.rpartition(".")[2] in named
        yield Routine(
            platform,
            name,
            code=",".join(sorted(set(code.values()))),
            moving=",".join(sorted({code[one] for one in passing if library.touches_tables(one)})),
            is_called=may_recur and any(one.is_called for one in versions),
            stands_alone=not state.observes
            and all(_stands_alone(one, library) for one in versions),
            at=at,
        )


def _by_name(library: Library) -> dict[str, list[Definition]]:
    found = defaultdict(list)
    for one in library.definitions.values():
        if one.header.kind in ("FUNCTION", "PROCEDURE") and not one.is_nested:
            found[names.key(one.name)].append(one)
    return found


def _stands_alone(definition: Definition, library: Library) -> bool:
    """One that its own input calls was traced only with the arguments of those calls."""
    if definition.hands_back or (definition.header.parameters and definition.is_called):
        return False
    return not any(map(_shares_a_session, library.run_by(definition)))


def _shares_a_session(definition: Definition) -> bool:
    text = " ".join(word.text for word in _words(definition))
    variable = _SESSION_VARIABLES.get(definition.routine.statement.dialect)
    is_unread = not (definition.header.is_sql and text)
    has_variables = definition.package or (variable and variable in text)
    return bool(is_unread or has_variables or _SHARES_A_SESSION.search(text))


def _code(definition: Definition) -> str:
    """Of the body alone, without its comments or its case."""
    return fingerprint(*(word.text.lower() for word in _words(definition)))


def _words(definition: Definition) -> Iterator[Word]:
    words = (word for one in statements_in(definition.body) for word in walk(one.words))
    return (word for word in words if word.kind != "group")
