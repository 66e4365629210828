"""What the readers of Looker and Power BI share: tracing their SQL, and writing down facts."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from dyetrace.model import names
from dyetrace.model.connections import BI_PLATFORMS
from dyetrace.model.facts import Break, Edge, Ref
from dyetrace.model.kinds import Kind, Reason

from .. import sql
from ..context import Context, Relation
from ..files.sources import File
from ..sql import safety_net
from ..sql.parse.mentions import SETS_SEARCH_PATH
from ..sql.query.lineage import Lineage, Loss
from ..sql.unloaded import not_loaded, unloaded_calls
from ..stored import stored_spelling
from ..wording import warn
from .distinct_facts import DistinctFacts

UNKNOWN = "dyetrace_unknown"
"""Stands in SQL for a piece that is known only when it runs."""

ANYTHING = Ref("", "")
"""The source of code that may read any table."""

_CALL = re.compile(r"\s*(EXEC|EXECUTE|CALL)\b", re.IGNORECASE)
_GUESSES = (None, "bigquery", "snowflake", "postgres", "tsql", "mysql")


class Recorder(DistinctFacts):
    def __init__(self, platform: str, name: str, place: str, context: Context) -> None:
        super().__init__(name, place, context)
        self.platform = platform

    def ref(self, *steps: str) -> Ref:
        return Ref(self.platform, ".".join(map(spelled, steps)))

    def lose(
        self,
        target: Ref,
        column: str,
        sources: Iterable[Ref],
        cause: str,
        reason: Reason = Reason.OPAQUE_CODE,
    ) -> None:
        """Any column of the sources may arrive in the target."""
        where = names.label(target.asset)
        self.add_break(Break(*target, column, reason, cause), where)
        for source in sources:
            place = f"on the way to {where}" if source.asset else where
            self.add(Break(*source, "", reason, f"{place}: {cause}"))
            if source not in (target, ANYTHING):
                self.link_assets(source, target)

    def relation(self, table: Ref) -> Relation:
        """With its columns, if a warehouse's feed has listed them."""
        known = self.context.lookup(table)
        is_table = known and known.ref.platform not in BI_PLATFORMS
        return known._replace(ref=table) if known and is_table else Relation(table)


def warn_of_empty(files: Iterable[File], context: Context) -> None:
    """A save that was cut short leaves one, and what it defined is then missing."""
    warn(context, [f"{file.place}: the file is empty" for file in files if not file.text.strip()])


def spelled(name: str) -> str:
    return stored_spelling(name.strip() or "unnamed", "")


def weaker(one: Kind, other: Kind) -> Kind:
    return max(one, other, key=_STRONGEST_FIRST.index)


def stronger(one: Kind, other: Kind) -> Kind:
    return min(one, other, key=_STRONGEST_FIRST.index)


_STRONGEST_FIRST = list(Kind)


def traced(text: str, dialect: str | None, resolve: Callable[[str], Relation]) -> Lineage:
    """A query's lineage, in which whatever the tracer may have missed is a loss.

    These tools' files seldom say which SQL they speak, so without a dialect several are tried.
    """
    if _CALL.match(text):
        return Lineage(losses=(Loss(ANYTHING, Reason.OPAQUE_CODE, "it calls a procedure"),))
    known: dict[str, Relation] = {}

    def once(spelling: str) -> Relation:
        """The tracer and the safety net may quote one name in two ways."""
        return known.setdefault(names.key(spelling), resolve(spelling))

    cause = ""
    for tried in [dialect] if dialect else _GUESSES[1:] if "`" in text else _GUESSES:
        try:
            query = sql.parse_query(text, tried)
            lineage = sql.trace(query, once, tried)
        except sql.Unparsed as error:
            cause = cause or f"its SQL was not parsed ({error})"
        else:
            missed = _losses(safety_net.cover(text, tried, once, [], lineage))
            missed += tuple(
                Loss(ANYTHING, Reason.OPAQUE_CODE, not_loaded(name))
                for name in unloaded_calls(query, tried)
            )
            return _without_unknowns(replace(lineage, losses=(*lineage.losses, *missed)))
    missed = _losses(safety_net.cover(text, dialect, once, [], None, detail=cause))
    if not missed or SETS_SEARCH_PATH.search(text):  # its names may then be of other tables
        missed += (Loss(ANYTHING, Reason.UNPARSED, cause),)
    return _without_unknowns(Lineage(losses=missed))


def _losses(rows: Sequence[Edge | Break]) -> tuple[Loss, ...]:
    breaks = (row for row in rows if isinstance(row, Break))
    return tuple(Loss(Ref(*row[:2]), Reason(row.reason), row.detail) for row in breaks)


def _without_unknowns(lineage: Lineage) -> Lineage:
    def is_unknown(spelling: str) -> bool:
        return UNKNOWN in spelling.lower()

    cause = "part of its SQL is known only when it runs"
    tables = {*lineage.tables, *(loss.table for loss in lineage.losses if loss.table)}
    lost = [ANYTHING for table in tables if is_unknown(table.asset)]
    outputs = []
    for output in lineage.outputs:
        lost += [one.table for one in output.inputs if is_unknown(one.column)]
        inputs = (one for one in output.inputs if not is_unknown(one.table.asset + one.column))
        outputs.append(output._replace(inputs=tuple(inputs)))
    losses = [*lineage.losses, *(Loss(table, Reason.OPAQUE_CODE, cause) for table in lost)]
    return Lineage(
        tuple(outputs),
        tuple(one for one in lineage.row_inputs if not is_unknown(one.table.asset + one.column)),
        stars=tuple(star for star in lineage.stars if not is_unknown(star.table.asset)),
        losses=tuple(loss for loss in losses if not (loss.table and is_unknown(loss.table.asset))),
    )
