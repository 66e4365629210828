"""How much of a value one step hands on, told more finely than by its kind."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

import pandas as pd

from dyetrace.graph.ids import each_distinct, pick
from dyetrace.graph.tags import SEPARATOR, joined_by, members
from dyetrace.lineage import queries
from dyetrace.lineage.queries import Route
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.facts import fingerprint
from dyetrace.model.kinds import Kind
from dyetrace.store.record import Record

PART = "part "
"""In place of a kind or an exposure, for a step that may keep only a piece: an email's domain.

The fingerprint of its code follows, since nothing says how one piece compares with another.
"""
_KEEPS_ALL = (
    r"lower|upper|initcap|[lr]?trim|(?:try_|safe_)?cast|(?:var)?char|coalesce|nvl|ifnull|nullif"
    r"|concat(?:_ws)?|min|max|any_value|lag|lead|over|\w*agg|in|and|or|when|then|else"
)
_MAY_CUT = re.compile(rf"(?i)\b(?!(?:{_KEEPS_ALL})\b)\w+\s*\(|->|#>|\[[\d']|\w:\w|…")
"""A call of any other function, a path into a document, or an expression that is cut short."""
_TIDYING = r"\b(?:lower|upper|trim)\(|[()]"


def strengths(record: Record, vocabulary: Vocabulary, flows: pd.DataFrame) -> pd.Series:
    """The kind of each of `queries.flows`; or the parts, one to a line, that are all it carries."""
    own = _own_strengths(record, vocabulary, flows)
    starts = flows.source[each_distinct(own, _hiding, "int64") == 0]
    if starts.empty:
        return own
    earlier = _EarlierCuts(record, vocabulary, starts)
    parts = each_distinct(starts, earlier.parts_at)
    return own.mask(flows.index.isin(parts.index[parts != ""]), parts)


class _EarlierCuts:
    """The steps by which tagged data comes to some nodes."""

    def __init__(self, record: Record, vocabulary: Vocabulary, nodes: pd.Series) -> None:
        route = Route(vocabulary.carrying)
        above = pd.concat([nodes, queries.reach(record, nodes, route, upstream=True).node])
        flows = queries.flows(record, above, upstream=True)
        flows = flows[route.allows(flows)]
        has_data = flows.source.isin(queries.holders(record, vocabulary.governed_tagsets).id)
        while (further := flows.source.isin(flows.target[has_data]) & ~has_data).any():
            has_data |= further
        flows = flows[has_data]
        flows = flows.assign(strength=_own_strengths(record, vocabulary, flows))
        self._into: dict[int, list[tuple[int, str]]] = defaultdict(list)
        for target, source, strength in flows[["target", "source", "strength"]].to_numpy().tolist():
            self._into[target].append((source, strength))

    def parts_at(self, node: int) -> str:
        """The last cut on each way to it. Empty if the whole value arrives."""
        parts, seen, pending = set(), {node}, [node]
        while pending:
            if not (steps := self._into[pending.pop()]):
                return ""
            parts |= {strength for _, strength in steps if strength.startswith(PART)}
            whole = {source for source, strength in steps if not _hiding(strength)} - seen
            seen |= whole
            pending += whole
        return SEPARATOR.join(sorted(parts))


def _own_strengths(record: Record, vocabulary: Vocabulary, flows: pd.DataFrame) -> pd.Series:
    kinds = vocabulary.kinds(flows.hop)
    computed = flows[kinds.isin([Kind.TRANSFORM, Kind.UNKNOWN])]
    if computed.empty:
        return kinds
    edges = record.graph.of(queries.nodes(record, computed.target).asset_id).edges
    edges = edges[edges.code != ""]
    codes = joined_by(edges[["target"]].assign(tag=edges.code), "target")
    code = pick(codes, computed.target, "")
    may_cut = each_distinct(computed.expression, lambda text: bool(_MAY_CUT.search(text)), "bool")
    may_cut |= (computed.expression == "") & (code != "")
    texts = computed.expression.str.lower().str.replace(_TIDYING, "", regex=True) + code
    parts = PART + each_distinct(texts[may_cut], fingerprint)
    return kinds.mask(flows.index.isin(parts.index), parts)


def only_in_part(
    record: Record, vocabulary: Vocabulary, targets: pd.Series, audited: pd.Index
) -> pd.Series:
    """For each target that no audited node gives a whole value: its parts, one to a line."""
    flows = queries.flows(record, targets, upstream=True)
    flows = flows[flows.source.isin(audited)]
    rows = flows[["target"]].assign(tag=strengths(record, vocabulary, flows))
    whole = rows.target[each_distinct(rows.tag, _hiding, "int64") == 0]
    return joined_by(rows[rows.tag.str.startswith(PART) & ~rows.target.isin(whole)], "target")


def leave_no_more(now: Iterable[str], accepted: Collection[str]) -> bool:
    before = {one for lines in accepted for one in members(lines)}
    least = min(map(_hiding, before))
    arriving = (one for lines in now for one in members(lines))
    return all(one in before or _hiding(one) >= least + one.startswith(PART) for one in arriving)


def _hiding(strength: str) -> int:
    """How much of a value a hop hides. A part or a hash may identify, but is not the value."""
    if strength.startswith(PART):
        return 1
    return 3 * Kind(strength).exposure.rank + 2 * (strength == Kind.HASH)
