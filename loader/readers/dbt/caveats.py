"""Signs that a model does more than its compiled SQL shows."""

import re
from collections.abc import Collection, Iterable, Set

from .artifacts import DbtMacro, DbtNode
from .code import ModelTrace
from .placeholders import names_in
from .rendering import Rendering

_INCREMENTAL_BRANCH = re.compile(
    r"\{%-?\s*if\b[^%]*\bis_incremental\b[^%]*%\}(.*?)\{%-?\s*(else|elif|endif)", re.DOTALL
)
_ASKS_IF_INCREMENTAL = re.compile(r"\{[%{][^{}]*\bis_incremental\s*\(")
_FILTER = re.compile(r"(?>(?>\s+|--[^\n]*|\{#.*?#\}|\{%.*?%\})*)(where|and|or)\b", re.DOTALL | re.I)
_ASKS_FOR_COLUMNS = re.compile(r"get_(filtered_)?columns_in_relation|union_relations")
_EMPTY_LIST = re.compile(r"\bselect\b(?>(?>\s+|--[^\n]*|/\*.*?\*/)*)(?=,|from\b)", re.DOTALL | re.I)
_QUERY = re.compile(r"[\s(]*(select|with)\b", re.IGNORECASE)
_MATERIALIZATIONS = {"view", "table", "incremental", "ephemeral", "materialized_view", "external"}
_MATERIALIZATIONS |= {"dynamic_table", "streaming_table"}


def is_whole(node: DbtNode, branching: Set[str]) -> bool:
    """Whether its compiled SQL is all that can fill its table, given the `branching_macros`."""
    if not node.compiled_code or _hides_a_branch(node.raw_code):
        return False
    return node.config.materialized != "incremental" or branching.isdisjoint(_calls(node.raw_code))


def branching_macros(macros: Iterable[DbtMacro]) -> set[str]:
    """The names of those that hide a branch, or call one that does. dbt's own are left out."""
    own = [one for one in macros if one.package_name != "dbt" and one.name != "is_incremental"]
    found = {_called_as(one) for one in own if _hides_a_branch(one.macro_sql)}
    calls = [(_called_as(one), _calls(one.macro_sql)) for one in own] if found else []
    return with_callers(found, calls)


def with_callers(macros: Set[str], calls: Collection[tuple[str, Set[str]]]) -> set[str]:
    """These, and all that reach one of them. `calls` has each macro with those that it calls."""
    found = set(macros)
    while more := {name for name, called in calls if called & found} - found:
        found |= more
    return found


def _called_as(macro: DbtMacro) -> str:
    """Without the adapter's prefix, as in `default__contact`."""
    return macro.name.rpartition("__")[2]


def _calls(code: str) -> set[str]:
    return set(re.findall(r"(\w+)\s*\(", code))


def _hides_a_branch(code: str) -> bool:
    """Whether `is_incremental()` chooses more than a filter."""
    branches = _INCREMENTAL_BRANCH.findall(code)
    filters = sum(end == "endif" and bool(_FILTER.match(body)) for body, end in branches)
    return filters < len(_ASKS_IF_INCREMENTAL.findall(code))


def runs_queries(node: DbtNode) -> bool:
    """Whether its template sends SQL of its own to the warehouse, which may write."""
    return "run_query" in node.raw_code or "statement" in node.raw_code


def pasted_queries(node: DbtNode, rendering: Rendering) -> list[str]:
    """The SELECTs that its template runs, if it writes a result of one into its own SQL."""
    unknown = names_in(" ".join(rendering.texts)) if runs_queries(node) else []
    is_pasted = any(name.startswith("run_query") for name in unknown)
    return [sql for sql in rendering.statements if is_pasted and _QUERY.match(sql)]


def custom_materialization(node: DbtNode) -> str:
    name = node.config.materialized if node.resource_type == "model" else ""
    return "" if name in _MATERIALIZATIONS else name


def was_compiled_too_early(node: DbtNode, traced: ModelTrace) -> bool:
    """Macros that ask the warehouse for a parent's columns select NULLs until it is built."""
    reads_values = any(edge.target_column for edge in traced.edges)
    return (
        bool(node.compiled_code)
        and not reads_values
        and bool(_ASKS_FOR_COLUMNS.search(node.raw_code))
    )


def with_stars_restored(node: DbtNode) -> str:
    """`dbt_utils.star` gives nothing until its table is built, so assume every column."""
    if "star(" not in node.raw_code:
        return node.compiled_code
    return _EMPTY_LIST.sub(r"\g<0> * ", node.compiled_code)
