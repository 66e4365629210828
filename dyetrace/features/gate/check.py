"""`check`: running the rules, and settling what exceptions and the baseline accept."""

import re
import shlex
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain, product
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.features.audit.summary import FIGURES
from dyetrace.features.gate.baseline import BaselineFilter
from dyetrace.features.gate.caveats import caveats
from dyetrace.features.gate.exceptions import excuse
from dyetrace.features.gate.findings import CheckRule, CheckRun, findings
from dyetrace.features.gate.rules import all_rules
from dyetrace.graph.ids import each_distinct, pick
from dyetrace.lineage import batches, queries
from dyetrace.lineage.view import View
from dyetrace.lineage.vocabulary import as_lists
from dyetrace.model.answers.gate import CheckRow
from dyetrace.model.kinds import Check, Severity

_PLACE = ("asset", "column", "platform")
_SCHEME_TWICE = re.compile(r"^(\w+):(?=\1://)")


def check(run: CheckRun, limit: int | None = None) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The findings that nothing accepts, errors first, and their summary.

    With `limit`, only the first so many of each severity are kept. The summary counts them all.
    """
    view = run.view
    baseline = BaselineFilter(run.baseline, view.record.graph.assets) if run.baseline else None
    excusable = excusable_findings(run)
    standing, run.used_exceptions = excuse(view, excusable)
    others = _found(run, (each for each in all_rules() if not each.excusable))

    kept = []
    said: set[str] = set()
    counts: Counter[Hashable] = Counter()
    for found in chain([_with_command(standing)], others):
        rows = baseline.new(_as_rows(found)) if baseline else _as_rows(found)
        counts.update(rows.value_counts(["severity", "rule"]).to_dict())
        said.update(rows.detail[rows.rule == Check.NO_SOURCE])
        kept.append(rows if limit is None else _first(rows, limit))
    rows = _first(pd.concat(kept, ignore_index=True), limit)

    severities = {Severity.ERROR.value: 0, Severity.WARNING.value: 0}
    rules: dict[str, int] = {}
    for severity, name in product(severities, Check):
        if number := counts[severity, name]:
            severities[severity] += number
            rules[name.value] = rules.get(name.value, 0) + number
    return rows, {
        "passed": not severities[Severity.ERROR],
        "counts": severities,
        "rules": rules,
        "excepted": len(excusable) - len(standing),
        "off": [name.value for name in Check if view.policy.rules.get(name) == Severity.OFF],
        "baseline": baseline.summary() if baseline else None,
        **{name: run.audit_summary[name] for name in FIGURES},
        "warnings": caveats(run, said, rules.get(Check.BLIND_SPOT, 0)),
    }


def excusable_findings(run: CheckRun) -> pd.DataFrame:
    """What the excusable rules find, whether or not an exception covers it."""
    found = _found(run, (each for each in all_rules() if each.excusable))
    return pd.concat(found, ignore_index=True)


def _found(run: CheckRun, rules: Iterable[CheckRule]) -> Iterator[pd.DataFrame]:
    """One or more batches. Small parts are put together, since naming places takes a query."""
    nothing = findings(pd.DataFrame(), "").assign(rule="")
    parts = [nothing]
    for rule in rules:
        chosen = run.view.policy.rules.get(rule.name)
        for part in () if chosen == Severity.OFF else rule.find(run):
            severity = chosen.value if chosen else part.severity.replace("", rule.severity.value)
            parts.append(part.assign(rule=rule.name.value, severity=severity))
            if sum(map(len, parts)) >= batches.BATCH_ROWS // 2:
                yield _with_places(run.view, pd.concat(parts, ignore_index=True))
                parts = [nothing]
    yield _with_places(run.view, pd.concat(parts, ignore_index=True))


def _with_places(view: View, found: pd.DataFrame) -> pd.DataFrame:
    known = view.audit.nodes
    ids = pd.concat([found.node, found.source])
    nodes = pd.concat([known, queries.nodes(view.record, ids[~ids.isin(known.index)])])
    in_graph = found.node.isin(nodes.index)
    found = found.assign(
        **{part: pick(nodes[part], found.node, "").where(in_graph, found[part]) for part in _PLACE},
        **{f"source_{part}": pick(nodes[part], found.source, "") for part in _PLACE},
        owner=pick(nodes.owner, found.node, ""),
    )
    label = found.asset.where(found.column == "", found.asset + "." + found.column)
    full_name = (found.platform + ":" + label).str.removeprefix(":")
    return found.assign(name=full_name.where(found.asset != "", found["name"]))


def _with_command(found: pd.DataFrame) -> pd.DataFrame:
    short = each_distinct(found["name"], lambda name: _SCHEME_TWICE.sub("", name))
    name = each_distinct(short, shlex.quote)
    command = " To accept it: dyetrace decide " + name + " except --reason TEXT"
    return found.assign(detail=found.detail + command.where(found.decidable, ""))


def _as_rows(found: pd.DataFrame) -> pd.DataFrame:
    lists = {field: as_lists(found[field]) for field in ("access_policy", "extent")}
    return found.assign(tags=as_lists(found.tag), **lists)[CheckRow.columns()]


def _first(rows: pd.DataFrame, limit: int | None) -> pd.DataFrame:
    """In order, and at most `limit` of each severity."""
    keys = rows.assign(gravity=each_distinct(rows.rule, list(Check).index, "int64"))
    keys = keys[["severity", "gravity", *_PLACE, "detail", "source_platform"]]
    table = pa.Table.from_pandas(keys, preserve_index=False)
    order = pc.sort_indices(table, [(name, "ascending") for name in keys]).to_numpy()
    if limit is not None:
        severities = rows.severity.take(order)
        order = order[severities.groupby(severities).cumcount() < limit]
    return rows.take(order).reset_index(drop=True)
