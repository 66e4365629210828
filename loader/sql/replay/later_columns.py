"""Whole rows are expanded to the columns known today. A later run also takes later ones."""

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import STAR, Edge
from dyetrace.model.kinds import Kind

from .catalog import TableVersion
from .state import Execution
from .tracing import TARGET, TracedQuery


def note_later_columns(
    run: Execution,
    query: exp.Expr,
    traced: TracedQuery,
    sources: list[TableVersion],
    target: TableVersion,
    *,
    by_name: bool,
    stands: bool = False,
) -> None:
    """Give the target a latent edge from each table whose whole rows the query takes."""
    records = run.state.records
    runs_again = stands or run.state.reruns or run.step.in_routine
    growing = (t for t in sources if (runs_again or t.may_have_more) and t is not target)
    whole = {t.ref: t for t in growing if t.complete and (t in records or not t.is_variable)}
    if not whole or not _takes_rows(query):
        return
    target.may_have_more = run.state.observes
    lineage = run.tracer.with_more_columns(
        query, run.step.dialect, run.session, traced, frozenset(whole)
    )
    taken = [(*star, STAR, Kind.COPY) for star in lineage.stars if by_name]
    lost = (loss.table for loss in lineage.losses if loss not in traced.lineage.losses)
    taken += [(table, (), "", Kind.UNKNOWN) for table in lost if table]
    for source, left_out, column, kind in dict.fromkeys(one for one in taken if one[0] in whole):
        for table in list(records.get(whole[source], [whole[source]])):
            if target.is_variable and column:
                records.setdefault(target, {})[table] = None
            elif not target.is_variable and table is not target:
                known = (names.key(one.name) for one in table.fields)
                excluded = ",".join(sorted({*left_out, *known}))
                into = (TARGET, target.ref.asset, column)
                edge = Edge(*table.ref, STAR, *into, kind, excluded=excluded, latent=True)
                template = run.tracer.fixed([edge], [table])
                run.state.latent[run.table_flow(template, [table], target)] = stands


def _takes_rows(query: exp.Expr) -> bool:
    """It has a star, or uses a table's name as a value, as in `to_json(t)`."""
    if any(not isinstance(one.parent, exp.Count) for one in query.find_all(exp.Star, exp.Columns)):
        return True
    tables = {names.fold(one.alias_or_name) for one in query.find_all(exp.Table)}
    return any(names.fold(one.name) in tables for one in query.find_all(exp.Column))
