"""Signs that a model does more than its compiled SQL shows."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Set

from dyetrace.model import names
from dyetrace.model.facts import STAR, Ref
from dyetrace.model.kinds import Kind

from .artifacts import DbtMacro, DbtNode
from .code import ModelTrace
from .placeholders import names_in

_IF_INCREMENTAL = r"\bis_incremental\s*\("
_IF_ELSEWHERE = (
    r"\b(?:should_full_refresh|flags\.FULL_REFRESH"
    r"|(?:target(?:\.|\[.)(?:name|profile_name|role|user)\b|env_var\s*\([^()]*\))"
    r"(?=[^{}]*(?:[=!]=|\b(?:in|else|startswith|endswith|as_bool)\b|%\})))"
)
"""A test of the target, the environment or the flags, which another run has otherwise."""
_IF_ANOTHER_RUN = (
    r"\b(?:flags\.\w|invocation_args_dict|run_started_at[^{}]*%\}|modules\.datetime[^{}]*%\}"
    r"|(?:load|get)_relation\s*\(|target\.(?:schema|dataset|database|project)\b[^{}]*%\}"
    r"|(?<=\[)target\.name\b)"
)
"""A test of the command, the day or the warehouse. Sought only in models: macros have many."""
_FILTER = re.compile(
    r"(?is)(?>(?>\s+|--[^\n]*|\{#.*?#\}|\{%.*?%\})*)(where|and|or|limit|(?:table)?sample)\b"
)
_CONFIG = re.compile(r"(?s)\{\{-?\s*config\s*\(.*?\}\}")
_ASKS_FOR_COLUMNS = re.compile(r"get_(filtered_)?columns_in_relation|union_relations")
_LISTS_COLUMNS = re.compile(r"\b(?:star|union_relations)\(")
_WORD = re.compile(r"\w+")
_EMPTY_LIST = re.compile(r"\bselect\b(?>(?>\s+|--[^\n]*|/\*.*?\*/)*)(?=,|from\b)", re.DOTALL | re.I)
_QUERY = re.compile(r"[\s(]*(select|with)\b", re.IGNORECASE)
_MATERIALIZATIONS = {"view", "table", "incremental", "ephemeral", "materialized_view", "external"}
_MATERIALIZATIONS |= {"copy", "dynamic_table", "streaming_table"}


class Branches:
    """Finds the models whose templates have a branch that dbt did not compile."""

    def __init__(self, macros: Iterable[DbtMacro]) -> None:
        own = [one for one in macros if one.package_name != "dbt" and one.name != "is_incremental"]
        self._if_incremental = _branching(own, _IF_INCREMENTAL)
        self._if_elsewhere = _branching(own, _IF_ELSEWHERE)

    def is_whole(self, node: DbtNode) -> bool:
        """Whether its compiled SQL is all that can fill its table."""
        code = _CONFIG.sub("", node.raw_code)
        tests = f"{_IF_INCREMENTAL}|{_IF_ELSEWHERE}|{_IF_ANOTHER_RUN}"
        if not node.compiled_code or _hides_a_branch(code, tests):
            return False
        is_incremental = node.config.materialized == "incremental"
        macros = self._if_elsewhere | (self._if_incremental if is_incremental else set())
        return macros.isdisjoint(_calls(code))


def _branching(macros: list[DbtMacro], test: str) -> set[str]:
    """The names of those that hide a branch behind the test, or call one that does."""
    found = {_called_as(one) for one in macros if _hides_a_branch(one.macro_sql, test)}
    calls = [(_called_as(one), _calls(one.macro_sql)) for one in macros] if found else []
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


def _hides_a_branch(code: str, test: str) -> bool:
    """Whether the test chooses more than a filter."""
    if not re.search(test, code):
        return False
    branch = rf"(?s)\{{%-?\s*if\b[^%]*(?:{test})[^%]*%\}}(.*?)\{{%-?\s*(else|elif|endif)"
    filters = sum(
        end == "endif" and bool(_FILTER.match(body)) for body, end in re.findall(branch, code)
    )
    return filters < len(re.findall(rf"\{{[%{{][^{{}}]*(?:{test})", code))


def runs_queries(node: DbtNode) -> bool:
    """Whether its template sends SQL of its own to the warehouse, which may write."""
    return "run_query" in node.raw_code or "statement" in node.raw_code


def pasted_queries(run: Iterable[str], into: Iterable[str]) -> list[str]:
    """The SELECTs that a template runs, if it writes a result of one into the other SQL."""
    is_pasted = any(name.startswith("run_query") for name in names_in(" ".join(into)))
    return [sql for sql in run if is_pasted and _QUERY.match(sql)]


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


def starred(node: DbtNode, texts: Iterable[str], traced: ModelTrace) -> Iterator[tuple[Ref, str]]:
    """Each table whose columns it takes without naming them, with `STAR` if they keep their names.

    dbt itself may take a few under other names, as it does a snapshot's key.
    """
    written = node.raw_code if _LISTS_COLUMNS.search(node.raw_code) else " ".join(texts)
    words = set(_WORD.findall(names.fold(written)))
    keeps_name: dict[Ref, dict[str, bool]] = defaultdict(lambda: defaultdict(bool))
    for edge in traced.edges:
        key = names.key(edge.source_column)
        is_taken = edge.target_column and edge.kind not in (Kind.INDIRECT, Kind.MATCH)
        if is_taken and not words.issuperset(_WORD.findall(key.partition(".")[0])):
            keeps_name[Ref(*edge[:2])][key] |= key == names.key(edge.target_column)
    for table, columns in keeps_name.items():
        if any(columns.values()):
            yield table, STAR
        if [*columns.values()].count(False) > 1:
            yield table, ""


def with_stars_restored(node: DbtNode) -> str:
    """`dbt_utils.star` gives nothing until its table is built, so assume every column."""
    if "star(" not in node.raw_code:
        return node.compiled_code
    return _EMPTY_LIST.sub(r"\g<0> * ", node.compiled_code)
