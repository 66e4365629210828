"""The tracer's entry points: a whole query, or one expression on its own."""

import re
from collections.abc import Callable, Iterable

from sqlglot import exp

from dyetrace.model import names
from dyetrace.model.facts import STAR, Ref
from dyetrace.model.kinds import FROM_WHOLE_ROWS, NAMED_BY_DATA, Exposure, Kind, Reason

from ...context import Relation
from ..parse.parsing import Unparsed, parse_query, tables_in
from .effects import INDIRECT, UNKNOWN, Effect
from .expressions import evaluate
from .lineage import InputColumn, Lineage, OutputColumn, Star
from .literals import LITERALS, looks_personal, scrub_text
from .queries import query_rows
from .rendering import fill, template
from .repairs import repaired
from .scope import FromItem, QueryWalk, SelectScope, TooComplex
from .values import NamedValue, Rows, TableColumn

_STRING = re.compile(r"'[^']*'")
_TERNARY = re.compile(r"\?[^?]*(?<!:):(?!:)")
"""As in SSIS and Talend: `ISNULL(a) ? "" : a`."""


def trace(query: exp.Expr, resolve: Callable[[str], Relation], dialect: str | None) -> Lineage:
    """Follow every column of a query. What cannot be followed becomes a `Loss`."""
    walk = QueryWalk(resolve, dialect, query_rows)
    try:
        return _lineage(query_rows(repaired(query), SelectScope(walk)), walk)
    except (RecursionError, TooComplex):
        return _untraceable(query, walk, "the query is too deep or too long to trace")
    except Exception:  # sqlglot's trees take more shapes than any walk foresees
        return _untraceable(query, walk, "the query uses a construct that cannot be traced")


def classify(
    expression: str, column: str, dialect: str | None = None
) -> tuple[Kind, tuple[str, ...]]:
    """The kind, and the UDFs, of what a stand-alone expression does to one column."""
    if _TERNARY.search(_STRING.sub("''", expression)):  # it parses, as other operators
        return UNKNOWN.kind, ()
    try:
        effects = _effects(repaired(parse_query(expression, dialect)), names.key(column), dialect)
    except Exception:  # as in `trace`; and the text is often prose, or another language
        effects = []
    strongest = effects[0] if effects else UNKNOWN
    for effect in effects[1:]:
        strongest = strongest.stronger(effect)
    return strongest.kind, strongest.functions


def scrub(expression: str, dialect: str | None = None) -> str:
    """The expression with `?` for each literal that may be personal or secret."""
    try:
        node = parse_query(expression, dialect)
    except Unparsed:
        return scrub_text(expression)
    if looks_personal(" ".join(name.name for name in node.find_all(exp.Identifier))):
        return scrub_text(expression)  # double quotes hold strings in some dialects
    if not any(isinstance(n, (*LITERALS, exp.JSONPath)) or n.comments for n in node.walk()):
        return expression.strip()
    return fill(template(node, {}, dialect), []).finished()


def _effects(node: exp.Expr, key: str, dialect: str | None) -> list[Effect]:
    walk = QueryWalk(lambda name: Relation(Ref("", name)), dialect, query_rows)
    rows = walk.read("")
    tables = {names.fold(column.table) for column in node.find_all(exp.Column)} - {""}
    sources = [FromItem((table,), rows, aliased=False) for table in tables - {key.split(".")[0]}]
    value = evaluate(node, SelectScope(walk, sources=sources, rows=rows))
    return [
        effect
        for origin, effect in value.flows()
        if names.key(origin.column) in (key, key.split(".")[0], key.split(".")[-1], STAR)
    ]


def _lineage(rows: Rows, walk: QueryWalk) -> Lineage:
    outputs = tuple(_output(column, walk) for column in rows.columns)
    for value in rows.unknown:
        if not isinstance(value, Star):
            tables = sorted({origin.table for origin in value.carried()})
            walk.lose(tables, NAMED_BY_DATA)
    return Lineage(
        outputs,
        row_inputs=_indirect(rows.filters),
        group_keys=_indirect({key for value in rows.values() for key in value.groups}),
        stars=tuple(star for star in rows.unknown if isinstance(star, Star)),
        losses=tuple(walk.losses),
        tables=tuple(walk.tables),
        placed=rows.placed if rows.unknown else None,
        joins=tuple(walk.joins),
    )


def _output(column: NamedValue, walk: QueryWalk) -> OutputColumn:
    value = column.value
    strongest: dict[TableColumn, Effect] = {}
    for origin, effect in value.flows():
        strongest[origin] = effect.stronger(strongest.get(origin, effect))
    flows = [
        (text, origin, effect)
        for text, inner in value.forms.items()
        for origin, effect in inner.items()
        if not _only_chooses(effect)
        or (effect.kind is strongest[origin].kind and origin.column != STAR)
    ]
    flows += [
        (text, origin, effect)
        for text, inner in value.matches.items()
        for origin, effect in inner.items()
        if strongest.get(origin, INDIRECT).is_weaker_than(effect.kind)
    ]
    matched = {origin for origin, _ in value.matched()}
    inputs = []
    for text, origin, effect in flows:
        if origin.column == STAR:
            detail = names.label(column.name) + FROM_WHOLE_ROWS
            walk.lose([origin.table], detail)
        elif effect.kind is not Kind.INDIRECT or origin not in matched:
            plain = effect.decrypts and effect.kind.exposure is Exposure.IDENTIFYING
            inputs.append(
                InputColumn(*origin, effect.kind, text.finished(), effect.functions, plain)
            )
    return OutputColumn(column.name, tuple(inputs), value.type)


def _only_chooses(effect: Effect) -> bool:
    return effect.chooses or effect.kind is Kind.INDIRECT


def _indirect(origins: Iterable[TableColumn]) -> tuple[InputColumn, ...]:
    return tuple(
        InputColumn(*origin, Kind.INDIRECT) for origin in sorted(origins) if origin.column != STAR
    )


def _untraceable(query: exp.Expr, walk: QueryWalk, detail: str) -> Lineage:
    """Every table that the query names may reach its result."""
    others = [walk.resolve(name).ref for name in sorted(tables_in(query))]
    tables = tuple(dict.fromkeys([*walk.tables, *others]))
    walk.lose(tables or [None], detail, Reason.UNPARSED)
    return Lineage(losses=tuple(walk.losses), tables=tables, placed=0)
