"""What a row of the edges table does to its value. Its expression outranks its stated kind."""

import re
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model.facts import STAR
from dyetrace.model.kinds import LOOKS_UP, Kind

from ...files.sheet import header
from .expressions import classify, hide_enough, scrub
from .fields import Fields, is_absent, text_under
from .in_force import doubts_in
from .layouts import EDGES, is_unknown, notes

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
_A_CONDITION = r"(?i)[=<>]|\b(?:like|between|is (?:not )?null)\b|\b(?:in|exists|count)\s*\("
_A_TEST = r"(?i)^(?:\w+\()?[\w.]+\)?\s*(?:[<>!=]|(?:is|not|like|in|between)\b)"
_A_COUNT = r"(?:^|[_ ])(?:n|nb|num|cnt|count|total|rows?|rn|rank|seq\w*|position|order)(?:$|[_ ])"
"""In the name of a column that `count(*)` or `row_number()` fills, with no row to say so."""
_NO_FIGURE = r"(?:mail|name|phone|address|ssn|iban|passport)$"
_COUNTS_VALUES = r"(?i)distinct\s*\(?\s*\w|count\s*\(\s*[a-z]"
_A_FIGURE = (
    r"^(?:\S+ ){0,2}(?:count\w*|number of|no\. of|how many|sum\w*|total\w*|mean|median"
    r"|av(?:g|erage\w*)|percent\w*|ratio|rate|share|deviation|variance)\b|[%#]"
)
"""At the start, since `the one with the top total` is a value."""
_HIDING = (
    r"(?:mask|redact|hid|obscur|obfusc|scrambl|anonymi|null|blank|star|asterisk|suppress|round|band"
    r"|bucket|generali|truncat|remov|omit|dropp)\w*|constant|fixed|dummy|fake|random|synthetic"
    r"|placeholder|domain|initials?|year|'[^']*'|[*x#][*x#@.\d-]*"
    r"|(?:first|last) (?:\d|one|two|three|four|letter|char\w*|digit)"
)
_AROUND_IT = (
    r"a|an|the|is|are|to|with|by|of|and|but|all|only|always|set|out|full|fully|partial|partially"
    r"|static|irreversibl[ey]|replaced?|keeps?|kept|shows?|shown|visible|rest|value|column|field"
    r"|text|string|char\w*|letters?|digits?|one|two|three|four|local|part|nearest|e-?mail|address"
    r"|name|phone|number|card|ssn|date|birth|\d+"
)
_A_WORD = rf"(?:{_HIDING}|{_AROUND_IT})"
_A_MASK = rf"^(?:{_A_WORD}[ ,;]+)*(?:{_HIDING})(?:[ ,;]+{_A_WORD})*[ .]*$"
"""Any other word may take the mask back: `not`, `after 90 days`, `for analysts`, `in the UI`."""
_OF_A_MASK = (
    r"(?i)mask|redact|\b(?:ddm|dynamic\w*|clear\w*|plain\w*|raw value|original|revers\w+|visible"
    r"|roles?|admin\w*|privileged|at (?:query|read|run) ?time)\b"
)
_A_TABLE = re.compile(r"(?<![\w@./+-])[^\W\d]\w+(?>(?:\.\w{2,})+)(?![@/+-])")
_FETCHED = re.compile(r"\b(?i:return|get|fetch|take|for)s? (?:the |its )?([a-z_]+)\b(?![.@])")
_FALLS_BACK = re.compile(r"default|falls?.?back|otherwise|else|null|empty|blank|missing")
_IS_SQL = r"\w\(|^\s*case\s|^[\w.]+ is (?:not )?null$|^-?\d+$"
_WEAKENING = pa.array([Kind.MASK.value, Kind.AGGREGATE.value])
_REVIEWED = pa.array([Kind.AGGREGATE.value, Kind.REVEAL.value])
_WHOLE = pa.array([Kind.COPY.value, Kind.TRANSFORM.value, Kind.TOKENISE.value, Kind.HASH.value])
_BELIED_BY = {
    Kind.MASK: _SHOWS_A_COLUMN,
    Kind.INDIRECT: _SHOWS_A_COLUMN,
    Kind.AGGREGATE: r"(?i)(?:min|max|_by|any_value|first|last|mode|top_?k|agg|concat\w*|join"
    r"|collect\w*)\s*\(|\b(?:list of|and list|keep\w*|kept|followed by|along with)\b|\bconcatenat",
}
"""Expressions that hand on values, whatever kind the row states. Their kind is worked out."""
_BORNE_OUT_BY = {Kind.MASK: f"{_A_MASK}|{_A_HASH}", Kind.AGGREGATE: _A_FIGURE}
"""Where a row explains its kind in words, they must agree."""


def read_hops(fields: Fields, columns: Any, dialect: str | None) -> dict[str, Any]:
    """Each edge's kind, expression and functions."""
    kind_field, expression_field = _hop_fields(fields)
    kinds = fields.convert(kind_field, _kind, pa.string())
    expressions = fields.sql(expression_field)
    functions = fields.text("functions")

    indirect = pc.equal(kinds, Kind.INDIRECT.value).fill_null(False)
    is_exact = pc.equal(pc.utf8_lower(fields.text(kind_field)), Kind.INDIRECT.value)
    if (loose := pc.and_not(indirect, is_exact)).true_count:
        shown = pc.and_(loose, _fills_its_target(fields, indirect)).fill_null(False)
        kinds = pc.if_else(shown, Kind.COPY.value, kinds)
    if (sums := pc.equal(kinds, Kind.AGGREGATE.value).fill_null(False)).true_count:
        kinds = pc.if_else(pc.and_(sums, _is_its_key(fields)), Kind.COPY.value, kinds)
    if (weakens := pc.is_in(kinds, _WEAKENING)).true_count:
        is_planned = pc.not_equal(doubts_in(fields.sheet, of_masks=True), "")
        is_doubted = pc.and_(weakens, pc.or_(is_planned, _is_qualified(fields)))
        kinds = pc.if_else(is_doubted, Kind.UNKNOWN.value, kinds)
    unsaid = pc.or_(kinds.is_null(), _is_belied(kinds, expressions))
    if (masks := pc.equal(kinds, Kind.MASK.value).fill_null(False)).true_count:
        hashes = pc.and_(masks, pc.match_substring_regex(expressions, _HASHES))
        kinds = pc.if_else(hashes, Kind.HASH.value, kinds)
        masks = pc.and_(pc.and_not(masks, hashes), pc.match_substring(expressions, "("))
    if masks.true_count:
        whole = _side_by_side(fields, expressions, masks)
        hidden = hide_enough(whole, columns.filter(masks), dialect)
        masks = pc.replace_with_mask(masks, masks, pc.invert(hidden))
    is_reviewed = pc.is_in(kinds, _REVIEWED)  # so its expression is worked out, and may outrank it
    asked = pc.and_(pc.or_(pc.or_(unsaid, masks), is_reviewed), pc.not_equal(expressions, ""))
    asked = pc.and_not(asked, pc.is_in(columns, pa.array(["", STAR])))
    if asked.true_count:
        found, called = classify(expressions.filter(asked), columns.filter(asked), dialect)
        stands = pc.and_not(pc.invert(pc.is_in(found, _WHOLE)), unsaid.filter(asked))
        is_unproven = pc.and_(masks.filter(asked), pc.equal(found, Kind.UNKNOWN.value))
        stands = pc.and_not(stands, is_unproven)
        kinds = pc.replace_with_mask(kinds, asked, pc.if_else(stands, kinds.filter(asked), found))
        called = pc.if_else(stands, functions.filter(asked), called)
        functions = pc.replace_with_mask(functions, asked, called)
        is_rule = pc.and_(pc.and_(unsaid, asked), _only_tests_its_namesake(fields, expressions))
        kinds = pc.if_else(is_rule, Kind.COPY.value, kinds)
    return {
        "kind": kinds.fill_null(Kind.UNKNOWN.value),
        "expression": scrub(_or_lookups(expressions, fields), dialect),
        "functions": functions,
    }


def _is_qualified(fields: Fields) -> Any:
    """Whether a note or an unread field speaks of the mask, in other words than a plain one's."""
    found = pa.repeat(False, len(fields.sheet))
    for name in sorted({*EDGES.ignored(fields.sheet.headers), *notes(fields.sheet.headers)}):
        cells = text_under(fields.sheet, name)
        speaks = pc.match_substring_regex(cells, _OF_A_MASK)
        found = pc.or_(found, pc.and_not(speaks, pc.match_substring_regex(cells, f"(?i){_A_MASK}")))
    return found


def _side_by_side(fields: Fields, expressions: Any, masks: Any) -> Any:
    """For each mask, all those of its value in its target table, which a reader sees together."""
    ends = fields.asset("source_"), fields.name("source_column"), fields.asset("target_")
    keys = pc.binary_join_element_wise(*ends, "\0").filter(masks)
    rows = pa.table({"key": keys, "mask": expressions.filter(masks)})
    groups = rows.group_by("key").aggregate([("mask", "distinct")]).combine_chunks()
    parts = groups["mask_distinct"].take(pc.index_in(keys, groups["key"])).combine_chunks()
    together = pc.binary_join_element_wise("concat(", pc.binary_join(parts, ", "), ")", "")
    return pc.if_else(pc.greater(pc.list_value_length(parts), 1), together, rows["mask"].chunk(0))


def _or_lookups(expressions: Any, fields: Fields) -> Any:
    """A note of a lookup or a fallback stands for a missing expression, whose names are checked."""
    said = fields.notes()
    for name in filter(_FALLS_BACK.search, filter(is_unknown, sorted(fields.sheet.headers))):
        cells = text_under(fields.sheet, name)
        told = pc.binary_join_element_wise(said, "or else", cells, " ")
        said = pc.if_else(pc.match_substring(cells, "."), told, said)
    tells = pc.match_substring_regex(said, f"{LOOKS_UP}|{_FALLS_BACK.pattern}")
    is_told = pc.and_(pc.equal(expressions, ""), tells)
    lookups = map(_lookup_in, said.filter(is_told).to_pylist())
    return pc.replace_with_mask(expressions, is_told, pa.array(lookups, pa.string()))


def _lookup_in(note: str) -> str:
    """Only the tables and what is fetched: the rest of a note may be about a person."""
    tables = _A_TABLE.findall(note)
    return f"lookup({', '.join([*tables, *_FETCHED.findall(note)])})" if tables else ""


def _is_belied(kinds: Any, expressions: Any) -> Any:
    belied = pa.repeat(False, len(kinds))
    for kind, pattern in _BELIED_BY.items():
        if (stated := pc.equal(kinds, kind.value).fill_null(False)).true_count:
            denies = pc.match_substring_regex(expressions, pattern)
            if words := _BORNE_OUT_BY.get(kind):
                agrees = pc.match_substring_regex(expressions, f"(?i)^$|{_IS_SQL}|{words}")
                denies = pc.or_(denies, pc.invert(agrees))
            belied = pc.or_(belied, pc.and_(stated, denies))
    return belied


def _fills_its_target(fields: Fields, indirect: Any) -> Any:
    """A mapping sheet says `Group By`, `Join` or `Filter` of how a column's values are fetched.

    Such a row has one name at both ends, or does not test its source and is alone in its target.
    """
    kinds, expressions = map(fields.text, _hop_fields(fields))
    sources, targets = (pc.utf8_lower(fields.name(f"{end}_column")) for end in ("source", "target"))
    places = pc.binary_join_element_wise(fields.asset("target_"), targets, "\0")
    is_filled = pc.is_in(places, places.filter(pc.invert(indirect)))
    is_condition = pc.and_(indirect, pc.match_substring_regex(expressions, _A_CONDITION))
    is_condition = pc.and_not(is_condition, pc.match_substring_regex(expressions, r"(?i)^where\b"))
    tests = zip(
        *(cells.filter(is_condition).to_pylist() for cells in (sources, expressions)), strict=True
    )
    is_tested = pa.array([column in condition.lower() for column, condition in tests], pa.bool_())
    only_chooses = pc.or_(is_filled, pc.replace_with_mask(is_condition, is_condition, is_tested))
    only_chooses = pc.or_(only_chooses, pc.match_substring_regex(targets, _A_COUNT))
    fetches = pc.and_not(
        pc.match_substring_regex(kinds, "(?i)join|filter|group|sort|order"), only_chooses
    )
    return pc.and_(pc.or_(fetches, pc.equal(sources, targets)), pc.not_equal(targets, ""))


def _only_tests_its_namesake(fields: Fields, expressions: Any) -> Any:
    """From `email` to `email`, `email is not null` is a rule for the rows that are copied."""
    sources, targets = (pc.utf8_lower(fields.text(f"{end}_column")) for end in ("source", "target"))
    is_kept = pc.equal(sources, targets)
    return pc.and_(is_kept, pc.match_substring_regex(pc.if_else(is_kept, expressions, ""), _A_TEST))


def _is_its_key(fields: Fields) -> Any:
    """An address or a name that keeps its name in an aggregate is what that is grouped by."""
    sources, targets = (pc.utf8_lower(fields.name(f"{end}_column")) for end in ("source", "target"))
    is_counted = pc.match_substring_regex(fields.text(_hop_fields(fields)[1]), _COUNTS_VALUES)
    is_kept = pc.and_(pc.equal(sources, targets), pc.match_substring_regex(sources, _NO_FIGURE))
    return pc.and_not(is_kept, is_counted)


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
