"""SQL scripts and query logs.

Text is cut into statements, and each is restated as actions that depend on no schema
(`statements`); routines are unrolled on the way (`procedures`). The actions are put in order
(`order`) and applied to a catalog (`apply`), which traces their queries and keeps the flows. Only
then are the tables named and the facts written (`publish`).
"""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from dyetrace.model.errors import InputError
from dyetrace.model.facts import Break, fingerprint
from dyetrace.model.kinds import Reason

from ...context import Context
from ...files.programs import ProgramFile
from ...wording import count, warn
from ..parse import dialects
from ..parse.mentions import SQL_IN_TEXT
from .actions import Operation, ParsedScript, SearchPath
from .apply import apply
from .catalog import SqlSession
from .dataflow import note_unread_variables
from .destinations import name_results
from .includes import hidden_tables, includes_in, missing_includes, run_again, with_doubtful_order
from .order import plan
from .procedures.false_masks import possible_false_masks
from .publish import FactWriter
from .script import ScriptReader, SplitScript, split_script
from .state import ReplayState
from .statements import opaque

_DBT_JINJA = re.compile(r"\{\{-?\s*(?:ref|source|config)\s*\(|\{%-?\s*(?:macro|snapshot|test)\s")


def read(
    scripts: Sequence[tuple[str, str]], context: Context, programs: Sequence[ProgramFile] = ()
) -> None:
    """Read the place and text of each SQL file of one feed. `programs` are in other languages."""
    dialect, platform = dialects.named(context.dialect)
    signs = {} if dialect else {place: dialects.signs(text) for place, text in scripts}
    overall = dialects.total(signs.values())
    parsed, refused = [], []
    for place, text in context.track(scripts, "Reading SQL"):
        chosen = dialect or dialects.likeliest(signs[place], overall)
        try:
            parsed.append(_checked(place, text, chosen, guessed=not dialect))
        except InputError as error:
            refused.append(str(error))
            if SQL_IN_TEXT.search(text[:20000]):
                detail = f"{place}: the file holds SQL, and was not read"
                context.facts.add(Break("", "", "", Reason.UNPARSED, detail))
    if refused and not parsed:
        raise InputError(refused[0])
    warn(context, refused)
    includes = includes_in(scripts, parsed)
    context.facts.add(*missing_includes(includes))
    state = ReplayState(platform, context, observes=False, reruns=True)
    reader = ScriptReader()
    runnable = reader.read_all(with_doubtful_order(includes, parsed))
    patterns = Counter(name_results(runnable, context.target_pattern))
    runnable += [*run_again(includes, scripts), *map(_program, programs)]
    warn(context, [f"{one.place}: {_only_searched(one)}" for one in programs])
    _replay(runnable, context, state, SearchPath())
    context.facts.add(*hidden_tables(includes, state.catalog.tables))
    note_unread_variables(state, reader.consulted)
    FactWriter(state, reader.library).publish(context.facts)
    context.facts.add(*possible_false_masks(reader.library))
    if parsed:
        context.understood.append(_summary(parsed, guessed=not dialect))
    context.understood += [
        f"{count(files, 'file')} of one SELECT: the table is named by the path, as {pattern}"
        for pattern, files in patterns.items()
    ]


def read_statements(
    sql: str,
    context: Context,
    *,
    dialect: str | None,
    platform: str,
    database: str = "",
    schema: str = "",
    job: str = "",
    place: str = "",
    at: datetime | None = None,
    reruns: bool = False,
) -> None:
    """Read SQL that was met inside another format. If it `reruns`, its stars take later columns."""
    named, _ = dialects.named(dialect)
    signs = dialects.signs("" if named else sql)
    chosen = named or dialects.likeliest(signs, signs)
    script = split_script(place or job or "SQL", sql, chosen, guessed=not named)
    state = ReplayState(platform, context, observes=at is not None, reruns=reruns)
    start = SearchPath(database, (schema,) if schema else ())
    reader = ScriptReader()
    _replay(reader.read_all([script]), context, state, start, at, job)
    FactWriter(state, reader.library).publish(context.facts)


def _checked(place: str, text: str, dialect: str, *, guessed: bool) -> SplitScript:
    if _DBT_JINJA.search(dialects.without_comments(text)):
        raise InputError(
            f"{place}: this is a dbt template, not plain SQL. "
            "Run `dbt compile`, and load target/manifest.json instead."
        )
    script = split_script(place, text, dialect, guessed=guessed, renders=True)
    if not script.is_sql:
        raise InputError(f"{place}: this is not SQL: no statement starts with a SQL keyword.")
    return script


def _only_searched(program: ProgramFile) -> str:
    advice = ". Export a log as CSV or JSON" if program.place.endswith((".log", ".txt")) else ""
    return f"not SQL, so only its table names are read{advice}"


def _program(program: ProgramFile) -> ParsedScript:
    """One that seems only to read may still send on the columns that it names."""
    place, writes = program.place, program.writes
    use = "names it, and writes data" if writes else "reads it"
    found = opaque.naming(program.reading_text, f"{place}: code that is not SQL {use}")
    found = found._replace(
        possible=(*found.possible, *program.bare_names, *(program.in_paths if writes else ())),
        parts=program.values,
        words=None if writes else program.column_names,
    )
    script = ParsedScript(place, "", is_routine=True)
    script.steps.append(Operation(found, 0, "", place=place, code=fingerprint(program.text)))
    return script


def _replay(
    scripts: Sequence[ParsedScript],
    context: Context,
    state: ReplayState,
    start: SearchPath,
    at: datetime | None = None,
    job: str | None = None,
) -> None:
    sessions = {
        script: SqlSession(script.place, script.place if job is None else job, at=at)
        for script in scripts
    }
    warnings = []
    for script, step, search_path in context.track(list(plan(scripts, start)), "Tracing SQL"):
        sessions[script].search_path = search_path
        if warning := apply(state, step, sessions[script]):
            warnings.append(f"{step.place}, line {step.line}: {warning}")
    warn(context, list(dict.fromkeys(warnings)))


def _summary(scripts: Sequence[SplitScript], *, guessed: bool) -> str:
    where = scripts[0].file.place if len(scripts) == 1 else count(len(scripts), "file")
    used = ", ".join(sorted({script.dialect for script in scripts}))
    statements = count(sum(len(script.statements) for script in scripts), "statement")
    return f"{where}: SQL ({'read as ' if guessed else ''}{used}), {statements}"
