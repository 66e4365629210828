"""Applies the safety net to one statement, and records the code that cannot be followed."""

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import Break, Ref
from dyetrace.model.kinds import CALLED_ELSEWHERE, NOT_LOADED, Kind, Reason

from .. import safety_net
from .actions import VERSION, Action, Assign, Create, Import, SafetyCheck, Select, Untraced, Write
from .catalog import TableVersion, path
from .routine_facts import note_call
from .state import Execution
from .tracing import shown

_NO_DESTINATION = "nothing says for sure where the result of a SELECT goes"


def check(run: Execution, action: SafetyCheck) -> str | None:
    """Join what the words of a statement read to what it wrote, wherever its actions did not."""
    if action in run.state.passed:
        return None
    mentions, actions = action.mentions, action.actions
    queries = [
        (query, getattr(one, "table", ""))
        for one in actions
        for query in (getattr(one, "query", None), getattr(one, "through", None))
        if query
    ]
    lineages = [run.trace(*pair)[0].lineage for pair in queries]
    written = list(dict.fromkeys(name for one in actions for name in _written(one)))
    named = [*mentions.read, *written]
    handled = [name for one in actions for name in (*_written(one), *getattr(one, "sources", ()))]
    known = {run.table(name, named) for name in handled}
    read = {table.ref: table for table in (run.table(name, named) for name in mentions.read)}
    possible = (run.catalog.known(name, run.session) for name in mentions.possible if queries)
    read |= {table.ref: table for table in possible if table}
    relations = [table.relation() for table in read.values() if table not in known]
    if not written and not mentions.written and not queries:
        return None
    missed = [read[ref] for ref in safety_net.unaccounted(relations, mentions, lineages)]
    if not missed:
        run.state.passed.add(action)
        return None
    is_shown = any(isinstance(one, Select) for one in actions)
    targets = [run.table(name, named) for name in written or (() if is_shown else mentions.written)]
    run.link_untraced(missed, targets, _why(run, Reason.OPAQUE_CODE, safety_net.NOT_FOLLOWED))
    return f"not traced: {safety_net.NOT_FOLLOWED}"


def _written(action: Action) -> tuple[str, ...]:
    match action:
        case Write(through=None) | Create() | Import():
            return (action.table,)
        case Assign():
            return (action.version,)
        case Untraced():
            return action.targets
    return ()


def untraced(run: Execution, action: Untraced) -> str | None:
    if action.parts:
        refs = (*(table.ref for table in run.catalog.tables), *run.catalog.elsewhere)
        apart = (name for _, name in refs if len(action.parts.intersection(path(name)[-2:])) == 2)
        action = action._replace(possible=(*action.possible, *apart))
    if action.if_known:
        found = {run.catalog.known(name, run.session) for name in action.possible}
        if found <= {None, *map(run.table, action.targets)}:
            return None
    named = (*action.sources, *action.targets)
    targets = [run.table(name, named) for name in action.targets]
    sources = [run.table(name, named) for name in action.sources]
    known = (run.catalog.known(name, run.session) for name in action.possible)
    sources += [table for table in known if table and table not in targets]
    why = _why(run, action.reason, action.detail)
    whole = [table for table in dict.fromkeys(sources) if not _breaks_columns(run, action, table)]
    run.link_untraced(whole, targets, why)
    if action.reads_anything and all(table.is_variable for table in sources):
        run.link_untraced([], [_code(run, action.routine)], why)
    if action.routine and action.detail.endswith(NOT_LOADED):
        note_call(run, action)
    if action.detail.endswith(CALLED_ELSEWHERE):
        return None
    return (
        f"{'not understood' if action.reason is Reason.UNPARSED else 'not traced'}: {action.detail}"
    )


def _breaks_columns(run: Execution, action: Untraced, table: TableVersion) -> bool:
    """Break the trail at just the columns that the code names, if those are known."""
    if action.words is None or not table.complete:
        return False
    named = [one.name for one in table.fields if names.key(one.name) in action.words]
    breaks = [Break(*table.ref, name, action.reason, action.detail) for name in named]
    breaks.append(Break(*table.ref, "", Reason.NO_COLUMN_LINEAGE, action.detail))
    run.flow(run.tracer.fixed(breaks, [table]), [table], None)
    return True


def unclaimed(run: Execution, query: exp.Expr, reason: Reason) -> str | None:
    """Break the trail at each column that a result shows, since anything may keep it."""
    traced, sources = run.trace(query)
    detail = "a routine returns it to its caller" if reason is Reason.EXPORT else _NO_DESTINATION
    values = shown(traced.lineage, down_to=Kind.REVEAL)
    breaks = [Break(*ref, name, reason, run.where + detail) for ref, name in values]
    run.flow(run.tracer.fixed(breaks, sources), sources, None)
    is_direct = any(not one.asset.startswith(VERSION) for one in breaks)
    return _NO_DESTINATION if is_direct and reason is not Reason.EXPORT else None


def _code(run: Execution, routine: str) -> TableVersion:
    """The asset that stands for a routine or a file, when no table can take its break."""
    name = routine or names.quote(run.session.place if run.session.at else run.step.place)
    return run.catalog.outside(Ref("", name), "application", run.session)


def _why(run: Execution, reason: Reason, detail: str) -> Break:
    return Break("", "", "", reason, run.where + detail)
