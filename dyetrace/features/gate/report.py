"""The findings of `check`, for a pull request and for a CI server."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import pandas as pd

from dyetrace.model.answers.gate import CheckRow
from dyetrace.model.kinds import Check, Severity
from dyetrace.output.markup import markdown, one_line, template
from dyetrace.output.wording import count, place

_COMMAND = re.compile(r"\\`(dyetrace [a-z -]+)\\`")
"""The only markup in a detail, as it is after escaping."""
_MOST_CHARACTERS = {Severity.ERROR.value: 40_000, Severity.WARNING.value: 15_000}
"""A comment on GitHub holds 65,536."""


def headline(summary: dict[str, Any]) -> str:
    new = "new " if summary["baseline"] else ""
    counts = " and ".join(
        f"{number:,} {new}{severity}{'' if number == 1 else 's'}"
        for severity, number in summary["counts"].items()
    )
    return f"Check {'passed' if summary['passed'] else 'failed'}: {counts}."


def context(summary: dict[str, Any]) -> list[str]:
    """What was checked, and what the baseline did."""
    lines = []
    if summary["rules"]:
        by_rule = ", ".join(f"{rule} ({n:,})" for rule, n in summary["rules"].items())
        lines.append(f"By rule: {by_rule}.")
    if summary["sources"]:
        lines.append(summary["headline"])
    if summary["excepted"]:
        lines.append(f"Exceptions accept {count(summary['excepted'], 'finding')} besides gaps.")
    if summary["off"]:
        lines.append(f"The policy turns off: {', '.join(summary['off'])}.")
    if baseline := summary["baseline"]:
        lines.append(f"The baseline accepts {baseline['accepted']:,} more.")
        if baseline["gone"]:
            lines.append(
                f"No longer found: {baseline['gone']:,} of the baseline's. "
                "Write it again, so that none can return unseen."
            )
    return lines


def to_markdown(rows: pd.DataFrame) -> str:
    summary = rows.attrs["summary"]
    tables = {
        severity: _fitting(rows[rows.severity == severity], most)
        for severity, most in _MOST_CHARACTERS.items()
    }
    return template(__name__, "check.md").render(
        headline=headline(summary), context=context(summary), summary=summary, tables=tables
    )


def to_junit(rows: pd.DataFrame) -> str:
    """A suite for each rule. An error is a failure, and a warning is a skipped test."""
    root = Element("testsuites", name="dyetrace check")
    for rule in Check:
        found = rows[rows.rule == rule]
        # Coverage may not have been asked for.
        if found.empty and rule in (Check.COVERAGE, *rows.attrs["summary"]["off"]):
            continue
        suite = SubElement(root, "testsuite", name=rule.value)
        for row in found.itertuples():
            case = SubElement(suite, "testcase", classname=f"dyetrace.{rule}", name=_case(row))
            outcome = "failure" if row.severity == Severity.ERROR else "skipped"
            SubElement(case, outcome, message=one_line(row.detail)).text = one_line(row.detail)
        if found.empty:
            SubElement(suite, "testcase", classname=f"dyetrace.{rule}", name="nothing to report")
        _count(suite)
    SubElement(root[0] if len(root) else root, "system-out").text = "\n".join(
        _limits(rows.attrs["summary"])
    )
    _count(root)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _fitting(rows: pd.DataFrame, room: int) -> list[str]:
    lines = []
    for row in CheckRow.each(rows):
        cells = (row.rule, place(row.asset, row.column), row.detail, row.owner)
        line = _COMMAND.sub(r"`\1`", f"| {' | '.join(map(markdown, cells))} |")
        if (room := room - len(line) - 1) < 0:
            break
        lines.append(line)
    return lines


def _limits(summary: dict[str, Any]) -> list[str]:
    breaks = summary["breaks"]
    named = [
        f"{each['reason']} {place(each['asset'], each['column'])}: {each['detail']}"
        for each in breaks["first"]
    ]
    lines = [headline(summary), *context(summary), *summary["warnings"]]
    return list(map(one_line, [*lines, f"Trail breaks: {breaks['count']:,}", *named]))


def _case(row: Any) -> str:
    """CI servers tell tests apart by name, so it says all that tells findings apart."""
    source = place(row.source_asset, row.source_column)
    parts = [place(row.asset, row.column), source and f"from {source}", *row.tags, row.subject]
    return one_line(" ".join(filter(None, parts)) or row.rule)


def _count(element: Element) -> None:
    counted = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for attribute, tag in counted.items():
        element.set(attribute, str(sum(1 for _ in element.iter(tag))))
