"""The edges table."""

import re
from collections.abc import Iterator
from functools import reduce
from operator import and_
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model.facts import STAR, Break, Edge
from dyetrace.model.kinds import Kind, Reason

from ...context import Context
from ...files.sheet import header
from .expressions import classify, hide_enough, scrub
from .fields import Fields, is_absent
from .layouts import EDGES, is_of_one_end

_ENDS = ("platform", "asset", "column")
_NAMES_A_TABLE = re.compile(r"(?:^|_)(?<!is_)(?:table|asset)(?:_name)?_?\d*$")
_SYNONYMS = {
    Kind.COPY: "identity direct rename renamed passthrough pass_through clone copied lookup",
    Kind.TRANSFORM: "transformation transformed derived cast",
    Kind.MATCH: "matched",
    Kind.HASH: "hashed hashing",
    Kind.UNKNOWN: "udf",
    Kind.TOKENISE: "tokenize tokenised tokenized tokenisation tokenization token encrypt "
    "encrypted encryption pseudonymise pseudonymize",
    Kind.REVEAL: "revealed",
    Kind.MASK: "masked masking redact redacted redaction",
    Kind.AGGREGATE: "aggregation aggregated agg",
    Kind.INDIRECT: "filter join group_by sort order_by",
}
_KINDS = {word: kind for kind, words in _SYNONYMS.items() for word in (kind, *words.split())}
_TIDYING = r"(?:lower|upper|[lr]?trim|cast|coalesce|nvl)\s*\(\s*"
_A_COLUMN = rf"(?:{_TIDYING})*[a-z_][\w.]*(?:\s*\)|::\w+|\s+as\s+\w+)*"
_SHOWS_A_COLUMN = (
    rf"(?is)^\s*case\s.*\b(?:then|else)\s+{_A_COLUMN}\s+(?:when|else|end)\b"
    rf"|^\s*(?:if|iff|iif|decode|nvl2)\s*\(.*,\s*{_A_COLUMN}\s*[,)]"
    r"|^\s*(?:(?:lower|upper|trim|coalesce|nvl)\s*\(\s*)+[a-z_][\w.]*\s*[,)]"
)
_A_HASH = r"(?:md5|sha-?\d+|hash|digest|hmac|fingerprint)"
_HASHES = rf"(?i){_A_HASH}\w*\s*\(|\b{_A_HASH}(?:ed)?(?:\s|$)"
"""In SQL, or in words."""
_RESERVATIONS = {
    "the value is whole": r"pass\w*[ -]?through|unchanged|unmasked|clear|(?:plain|clear) ?text"
    r"|as[ -]is|1:1|(?:straight|direct) (?:move|copy|map\w*|load|pull)",
    "it is not done": r"(?:not|no|never|\w+n't) (?:\w+ ){0,2}(?:mask|redact|appl|implement)\w*",
    "not yet": r"to be|will be|should be|planned|pending|phase \w+|tb[cd]|todo",
    "not for all rows": r"other rows|otherwise|unless|(?:only|except) (?:for|when|if|where|in)"
    r"|(?:for|in) .* only",
    "not everywhere": r"non[ -]?prod\w*|lower env\w*|in (?:dev|test|qa|uat)",
    "not in the table": r"dynamic\w*|at (?:query|read|run) ?time|on (?:read|display|screen)"
    r"|polic(?:y|ies)|roles?|\w*privileged|(?:un)?authori[sz]ed|for (?:\S+ ){0,2}users"
    r"|in (?:the )?(?:ui|bi|view|reports?|dashboards?|app\w*|front ?end)",
}
_NOT_ALWAYS = rf"^[^(]*\b(?:{'|'.join(_RESERVATIONS.values())})\b"
"""In words."""
_A_CONDITION = r"(?i)[=<>]|\b(?:like|between|is (?:not )?null)\b|\b(?:in|exists|count)\s*\("
_MAY_ADD_UP = (
    r"(?i)^$|[(%#]|^(?:\S+ ){0,2}(?:count\w*|number of|no\. of|how many|sum\w*|total\w*|mean|median"
    r"|av(?:g|erage\w*)|percent\w*|ratio|rate|share|deviation|variance)\b"
)
"""An aggregate in words must start by naming a figure. `The one with the top total` is a value."""
_WHOLE = pa.array([Kind.COPY.value, Kind.TRANSFORM.value, Kind.TOKENISE.value])
_BELIED_BY = {
    Kind.MASK: f"{_SHOWS_A_COLUMN}|{_NOT_ALWAYS}",
    Kind.INDIRECT: _SHOWS_A_COLUMN,
    Kind.AGGREGATE: r"(?i)(?:min|max|_by|any_value|first|last|mode|top_?k|agg|concat|collect\w*)"
    r"\s*\(|\blist of\b|\bconcatenat",
}
"""Expressions that hand on values, whatever kind the row states. Their kind is worked out."""


def read_edges(fields: Fields, context: Context) -> None:
    edges = {
        "source_platform": fields.platform("source_"),
        "source_asset": fields.asset("source_"),
        "target_platform": fields.platform("target_"),
        "target_asset": fields.asset("target_"),
        "job": fields.text("job"),
        "excluded": fields.text("excluded"),
        **_columns(fields),
    }
    context.facts.add_columns(Edge, edges | _hops(fields, edges["source_column"], context.dialect))
    ignored = EDGES.ignored(fields.sheet.headers)
    for name in filter(_NAMES_A_TABLE.search, ignored):
        context.facts.add(*_other_tables(Fields(fields.sheet, {"asset": name}), name))
    if sided := list(filter(is_of_one_end, ignored)):
        context.facts.add(*_loops(pa.table(edges), f"{fields.sheet.place}: {sided[0]} is not read"))


def _other_tables(fields: Fields, name: str) -> Iterator[Break]:
    """A row has one source and one target, so a third table's part is not known."""
    detail = f"{fields.sheet.place}: {name} names it, and is not read"
    for asset in fields.address("asset").unique().to_pylist():
        if not is_absent(asset):
            yield Break("", asset, "", Reason.OPAQUE_CODE, detail)


def _loops(edges: Any, cause: str) -> Iterator[Break]:
    """A row from a column to itself means two tables, which only a field that is not read parts."""
    same = (pc.field(f"source_{end}") == pc.field(f"target_{end}") for end in _ENDS)
    loops = edges.filter(reduce(and_, same)).select([f"source_{end}" for end in _ENDS])
    for row in loops.to_pylist():
        platform, asset, column = row.values()
        detail = f"{cause}, so a row leads from a table to itself"
        yield Break(platform, asset, "" if column == STAR else column, Reason.OPAQUE_CODE, detail)


def _columns(fields: Fields) -> dict[str, Any]:
    sources, targets = fields.name("source_column"), fields.name("target_column")
    from_all, into_all = pc.equal(sources, STAR), pc.equal(targets, STAR)
    # A column filled from nobody knows which: all that can be said is that the assets are joined.
    vague = pc.or_(
        pc.and_(pc.equal(sources, ""), pc.not_equal(targets, "")), pc.and_not(from_all, into_all)
    )
    return {
        "source_column": pc.if_else(vague, "", sources),
        "target_column": pc.if_else(pc.or_(vague, pc.and_not(into_all, from_all)), "", targets),
        "incomplete": pc.or_(vague, fields.flag("incomplete").fill_null(False)),
    }


def _hops(fields: Fields, columns: Any, dialect: str | None) -> dict[str, Any]:
    """Each edge's kind, expression and functions."""
    kind_field, expression_field = _hop_fields(fields)
    kinds = fields.convert(kind_field, _kind, pa.string())
    expressions = fields.sql(expression_field)
    functions = fields.text("functions")

    if (indirect := pc.equal(kinds, Kind.INDIRECT.value).fill_null(False)).true_count:
        shown = pc.and_(indirect, _fills_its_target(fields, indirect)).fill_null(False)
        kinds = pc.if_else(shown, Kind.COPY.value, kinds)
    unsaid = kinds.is_null()
    for kind, pattern in _BELIED_BY.items():
        if (stated := pc.equal(kinds, kind.value).fill_null(False)).true_count:
            unsaid = pc.or_(unsaid, pc.and_(stated, pc.match_substring_regex(expressions, pattern)))
    if (aggregates := pc.equal(kinds, Kind.AGGREGATE.value).fill_null(False)).true_count:
        adds_up = pc.match_substring_regex(expressions, _MAY_ADD_UP)
        unsaid = pc.or_(unsaid, pc.and_not(aggregates, adds_up))
    if (masks := pc.equal(kinds, Kind.MASK.value).fill_null(False)).true_count:
        hashes = pc.and_(masks, pc.match_substring_regex(expressions, _HASHES))
        kinds = pc.if_else(hashes, Kind.HASH.value, kinds)
        masks = pc.and_(pc.and_not(masks, hashes), pc.match_substring(expressions, "("))
    if masks.true_count:
        hidden = hide_enough(expressions.filter(masks), columns.filter(masks), dialect)
        masks = pc.replace_with_mask(masks, masks, pc.invert(hidden))
    asked = pc.and_(pc.or_(unsaid, masks), pc.not_equal(expressions, ""))
    asked = pc.and_not(asked, pc.is_in(columns, pa.array(["", STAR])))
    if asked.true_count:
        found, called = classify(expressions.filter(asked), columns.filter(asked), dialect)
        # A function that is not known may well be the mask that the row says it is.
        stands = pc.and_not(pc.invert(pc.is_in(found, _WHOLE)), unsaid.filter(asked))
        kinds = pc.replace_with_mask(kinds, asked, pc.if_else(stands, kinds.filter(asked), found))
        called = pc.if_else(stands, functions.filter(asked), called)
        functions = pc.replace_with_mask(functions, asked, called)
    return {
        "kind": kinds.fill_null(Kind.UNKNOWN.value),
        "expression": scrub(expressions, dialect),
        "functions": functions,
    }


def _fills_its_target(fields: Fields, indirect: Any) -> Any:
    """A mapping sheet says `Group By`, `Join` or `Filter` of how a column's values are fetched.

    Such a row has the same name at both ends, or gives no condition and is alone in its target.
    """
    kinds, expressions = map(fields.text, _hop_fields(fields))
    sources, targets = (pc.utf8_lower(fields.name(f"{end}_column")) for end in ("source", "target"))
    places = pc.binary_join_element_wise(fields.asset("target_"), targets, "\0")
    is_filled = pc.is_in(places, places.filter(pc.invert(indirect)))
    only_chooses = pc.or_(is_filled, pc.match_substring_regex(expressions, _A_CONDITION))
    fetches = pc.and_not(pc.match_substring_regex(kinds, "(?i)join|filter"), only_chooses)
    shows = pc.and_not(pc.equal(sources, targets), pc.match_substring_regex(kinds, "(?i)indirect"))
    return pc.and_(pc.or_(fetches, shows), pc.not_equal(targets, ""))


def _hop_fields(fields: Fields) -> tuple[str, str]:
    """Under `transformation`, some people write the kind and others the expression."""
    if "transformation" in fields:
        cells = fields.text("transformation").unique().to_pylist()
        if "kind" not in fields and all(is_absent(c) or header(c) in _KINDS for c in cells):
            return "transformation", "expression"
        if "expression" not in fields:
            return "kind", "transformation"
    return "kind", "expression"


def _kind(cell: str) -> str | None:
    if is_absent(cell):
        return None
    if kind := _KINDS.get(header(cell.lower())):
        return kind.value
    raise ValueError(f"not one of {', '.join(Kind)}")
