"""Follows values through variables.

While statements are applied, each version of a variable is a hidden table. At the end, every flow
out of one is replaced by flows from the real columns that filled it, so no fact names a variable.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import STAR, Break, Edge, Ref
from dyetrace.model.kinds import Exposure, Kind, Reason

from ...files.limits import MAX_EXPRESSION_LENGTH
from ..query.effects import COPY, INDIRECT, TRANSFORM, UNKNOWN, Effect
from .actions import PACKAGE_VARIABLE, SESSION_VARIABLE, VERSION, Assign, ColumnDefinition
from .arguments import KeptArguments
from .catalog import TableVersion
from .later_columns import note_later_columns
from .state import Execution, ReplayState, widened
from .statements.columns import merged
from .tracing import TARGET, FlowTemplate, TableFlow, TableUse

_ANYTHING = ""
_LASTING = (SESSION_VARIABLE, PACKAGE_VARIABLE)
_VERSION_NAME = re.compile(rf"{VERSION}\S+?(?=:|\s|$)")
_TELLS_NO_VALUE = {Exposure.INFERRED, Exposure.MASKED, Exposure.AGGREGATED, Exposure.INDIRECT}


def assign(run: Execution, action: Assign) -> None:
    variable = run.table(action.version)
    if action.is_argument:
        run.state.arguments.add(variable)
    bases = [run.table(base) for base in action.bases]
    run.state.bases[variable].update(dict.fromkeys(base for base in bases if base is not variable))
    if bases and run.state.reruns and action.version.startswith(_LASTING):
        run.state.lasting[variable] = run.frozen()
    if tables := [table for base in bases for table in run.state.records.get(base, ())]:
        run.state.records.setdefault(variable, {}).update(dict.fromkeys(tables))
    shaped = [base for base in (variable, *bases) if base.stated]
    if shaped:
        are_values = all(len(base.fields) == 1 and base.complete for base in shaped)
        listed = [one for base in shaped for one in base.fields]
        variable.fields = shaped[0].fields if are_values else merged((), listed)
        variable.complete, variable.stated = all(base.complete for base in shaped), True
    if action.fields:
        variable.fields, variable.stated = action.fields, True
        run.state.assigned[variable] = {names.key(one.name) for one in action.fields}
    if action.row_type is not None:
        _shape_record(run, variable, action)
    if action.query:
        traced, sources = run.trace(action.query)
        lineage = traced.lineage
        own = _distinct(
            [*action.columns, *(o.name for o in lineage.outputs[len(action.columns) :])]
        )
        is_open = bool(lineage.stars or lineage.losses) and not action.columns
        kept = variable.fields if shaped or action.row_type else ()
        variable.fields = merged(kept, [ColumnDefinition(name) for name in own])
        variable.complete, variable.stated = variable.complete and not is_open, True
        renamed = () if lineage.stars and not action.columns else own
        flow = run.flow(run.tracer.created(traced, variable.ref, renamed), sources, variable)
        note_later_columns(run, action.query, traced, sources, variable, by_name=not action.columns)
        if action.stands:
            run.keep_standing(flow, sources)
        run.state.assigned[variable] = set(map(names.key, own))


def _shape_record(run: Execution, variable: TableVersion, action: Assign) -> None:
    """Its fields are in the order of its type, however they were set."""
    model = run.catalog.known(action.row_type, run.session) if action.row_type else None
    if model and model.complete:
        is_a_row = variable.complete and len(variable.fields) == len(model.fields)
        if not (is_a_row and len(action.bases) == 1):
            variable.fields, variable.complete, variable.stated = model.fields, True, True
    elif action.query and not action.bases:
        variable.fields, variable.complete = (), False


def _distinct(columns: list[str]) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for position, name in enumerate(columns):
        unique = f"_column_{position}" if names.key(name) in found else name
        found[names.key(unique)] = unique
    return tuple(found.values())


def note_unread_variables(state: ReplayState, consulted: Container[str]) -> None:
    """A script that sets one for nothing most likely does so for another feed's script."""
    for variable, run in state.lasting.items():
        versions = (variable, *state.bases[variable])
        if not any(one.readers or one.ref.asset in consulted for one in versions):
            detail = f"{run.where}a variable keeps it for the session, and nothing here reads that"
            run.link_untraced([variable], [], Break("", "", "", Reason.OPAQUE_CODE, detail))


def remove_variables(state: ReplayState) -> None:
    ends = (use for flow in state.flows for use in (*flow.sources, flow.target) if use)
    if not any(use.table.is_variable for use in ends):
        return
    search = _OriginSearch(state)
    flows, state.flows = state.flows, {}
    for flow, times in flows.items():
        if flow.target and flow.target.table.is_variable:
            continue
        is_plain = not any(source.table.is_variable for source in flow.sources)
        for direct in [flow] if is_plain else search.direct_flows(flow):
            state.flows[direct] = widened(state.flows.get(direct), times)
    for shared, write in search.arguments.flows():
        state.flows[shared] = flows[write]


class _Carried(NamedTuple):
    """A column whose values are on their way, and what happens to them from there on."""

    source: TableUse
    column: str
    effect: Effect = COPY
    expression: str = ""
    excluded: str = ""


_Placed = tuple[TableUse | None, Edge | Break]
"""A row, and the table that it starts from. A break on the target has none."""


@dataclass(slots=True)
class _Step:
    """Worked out once, since in a long routine thousands of searches pass the same variable."""

    carried: _Carried
    place: int
    """The same for steps that differ only in their expression, of which a search takes one."""
    before: Sequence["_Step"] | None = None
    origins: Sequence[_Carried] = ()
    breaks: Mapping[_Placed, None] | None = None


class _OriginSearch:
    def __init__(self, state: ReplayState) -> None:
        self._state = state
        self._into: dict[TableVersion, list[_Placed]] = defaultdict(list)
        for flow in state.flows:
            if flow.target and flow.target.table.is_variable:
                self._into[flow.target.table] += _placed(flow)
        self.arguments = KeptArguments()
        self._steps: dict[_Carried, _Step] = {}
        self._places: dict[tuple[TableUse, str, Effect], int] = {}
        self._found: dict[tuple[TableVersion, str], tuple[list[_Carried], list[_Placed]]] = {}

    def direct_flows(self, flow: TableFlow) -> Iterator[TableFlow]:
        kept: list[Edge | Break] = []
        found: dict[TableUse, dict[Edge | Break, None]] = defaultdict(dict)
        for placed in _placed(flow):
            is_direct = not placed[0] or not placed[0].table.is_variable
            for source, row in [placed] if is_direct else self._rows(*placed):
                if source and source.table.is_variable:
                    if isinstance(row, Edge):
                        self.arguments.add(source, row, flow)
                elif source and not is_direct:
                    found[source][row] = None
                elif flow.target or source:
                    kept.append(row)
        pairs = zip(flow.template.refs, flow.sources, strict=True)
        real = {ref: source for ref, source in pairs if not source.table.is_variable}
        template = replace(flow.template, rows=tuple(kept), refs=tuple(real))
        yield flow._replace(template=template, sources=tuple(real.values()))
        for source, rows in found.items():
            template = FlowTemplate(tuple(rows), (source.table.ref,))
            yield flow._replace(template=template, sources=(source,))

    def _rows(self, variable: TableUse | None, row: Edge | Break) -> Iterator[_Placed]:
        assert variable
        origins, breaks = self._origins(variable, row[2])
        if isinstance(row, Edge):
            yield from ((origin.source, _edge(origin, row)) for origin in origins)
            yield from breaks if row.kind != Kind.INDIRECT else ()
            return
        for source, column, effect, *_ in origins:
            if effect.kind.exposure not in _TELLS_NO_VALUE:
                platform, asset = source.table.ref
                named = "" if column == STAR else column
                yield source, row._replace(platform=platform, asset=asset, column=named)

    def _origins(self, variable: TableUse, column: str) -> tuple[list[_Carried], list[_Placed]]:
        """The real columns that reach one column of a variable, and the breaks on their way."""
        if (key := (variable.table, column)) in self._found:
            return self._found[key]
        origins: list[_Carried] = []
        breaks: dict[_Placed, None] = {}
        pending, seen = [self._step(_Carried(variable, column))], set()
        while pending:
            step = pending.pop()
            if step.place in seen:
                continue
            seen.add(step.place)
            if step.before is None:
                self._expand(step)
            origins += step.origins
            pending += step.before or ()
            if step.breaks:
                breaks.update(step.breaks)
        self._found[key] = origins, list(breaks)
        return self._found[key]

    def _step(self, carried: _Carried) -> _Step:
        if carried not in self._steps:
            place = (carried.source, names.key(carried.column), carried.effect)
            self._steps[carried] = _Step(carried, self._places.setdefault(place, len(self._places)))
        return self._steps[carried]

    def _expand(self, step: _Step) -> None:
        carried, table = step.carried, step.carried.source.table
        if not table.is_variable:
            step.origins, step.before = [carried], []
            return
        if table in self._state.arguments:
            is_one_value = carried.column == STAR and table.complete
            step.origins = [carried._replace(column="_value") if is_one_value else carried]
        step.before = list(map(self._step, self._before(carried)))
        if carried.effect.kind is not Kind.INDIRECT:
            step.breaks = dict.fromkeys(self._breaks(table))

    def _breaks(self, variable: TableVersion) -> Iterator[_Placed]:
        for source, row in self._into[variable]:
            if isinstance(row, Break) and not (source and source.table.is_variable):
                said = row._replace(detail=_VERSION_NAME.sub("a variable", row.detail))
                own = (
                    said._replace(platform=source.table.ref.platform, asset=source.table.ref.asset)
                    if source
                    else said._replace(asset="", column="")
                )
                yield source, own

    def _before(self, carried: _Carried) -> Iterator[_Carried]:
        variable, key = carried.source.table, names.key(carried.column)
        own, bases = self._state.assigned.get(variable, set()), self._state.bases.get(variable, {})
        if key not in own:
            yield from (carried._replace(source=TableUse.of(base)) for base in bases)
        # A name that the variable lacks is a part of its value, or another name for all of it.
        is_own = key in (*own, STAR) or (len(variable.fields) > 1 and variable.has(key))
        is_stranger = not is_own and variable.complete and not bases
        effect = (
            carried.effect if len(own) < 2 or not is_stranger else TRANSFORM.then(carried.effect)
        )
        for source, edge in self._into[variable]:
            if not source or not isinstance(edge, Edge):
                continue
            into = names.key(edge.target_column)
            if into == STAR:
                if key == _ANYTHING or key not in {*own, *edge.excluded.split(",")}:
                    excluded = ",".join(filter(None, [carried.excluded, edge.excluded]))
                    yield carried._replace(source=source, excluded=excluded)
            elif not into and edge.kind == Kind.INDIRECT:
                if effect.kind is not Kind.INDIRECT and key != _ANYTHING:
                    yield _Carried(source, edge.source_column, INDIRECT)
            elif into in ("", key) or key == _ANYTHING or is_stranger:
                expression = _nested(carried.expression, carried.column, edge.expression)
                yield _Carried(source, edge.source_column, _effect(edge).then(effect), expression)


def _placed(flow: TableFlow) -> list[_Placed]:
    sources = dict(zip(flow.template.refs, flow.sources, strict=True))
    return [(None if r[0] == TARGET else sources.get(Ref(*r[:2])), r) for r in flow.template.rows]


def _effect(edge: Edge) -> Effect:
    if not edge.source_column:
        return UNKNOWN if edge.kind != Kind.INDIRECT else INDIRECT
    return Effect(Kind(edge.kind), tuple(filter(None, edge.functions.split(","))))


def _edge(origin: _Carried, onward: Edge) -> Edge:
    """From a real column to where an edge out of a variable leads."""
    source, target = origin.source.table.ref, onward[3:5]
    effect = origin.effect.then(_effect(onward))
    if origin.column == STAR and onward.target_column == STAR:
        excluded = ",".join(filter(None, [origin.excluded, onward.excluded]))
        return Edge(*source, STAR, *target, STAR, effect.kind, excluded=excluded)
    column = "" if onward.target_column == STAR else onward.target_column
    if origin.column in ("", STAR):
        is_indirect = effect.kind is Kind.INDIRECT
        kind = effect.kind if is_indirect else Kind.UNKNOWN
        return Edge(*source, "", *target, "", kind, incomplete=not is_indirect)
    expression = _nested(onward.expression, onward.source_column, origin.expression)
    expression = "" if effect.kind is Kind.INDIRECT else expression
    functions = ",".join(effect.functions)
    return Edge(*source, origin.column, *target, column, effect.kind, expression, "", functions)


def _nested(outer: str, column: str, inner: str) -> str:
    """The outer expression, with the inner one wherever it has the variable's column."""
    if not inner or not outer or not column:
        return inner or outer
    name = re.escape(names.label(column))
    found = re.compile(rf"""(?<![\w.'])(?:["`\[]{name}["`\]]|{name}(?![\w(']))""", re.IGNORECASE)
    if found.fullmatch(outer):
        return inner
    operand = inner if re.fullmatch(r"[\w.]+(?:\(.*\))?|\S+", inner) else f"({inner})"
    nested = found.sub(lambda _: operand, outer)
    return nested if len(nested) <= MAX_EXPRESSION_LENGTH else ""
