"""init, check, decide, decisions and withdraw."""

import json
import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import dyetrace
from dyetrace.cli.audit import has_doubts
from dyetrace.cli.common import FORMAT_OPTION, Formatted, Name, Output, Policy, Store, Tags, app
from dyetrace.cli.output import chosen, say_limits, show, write
from dyetrace.cli.terminal import count, say
from dyetrace.model.answers.gate import DecisionRow
from dyetrace.model.errors import InputError
from dyetrace.output.wording import place

if TYPE_CHECKING:
    import pandas as pd

_PANEL = "Govern"
_FOUND_SOMETHING = 1
_MOST_SHOWN = 2000
"""More findings than a table or a comment has room for."""


class CheckFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    MD = "md"
    MARKDOWN = "markdown"
    JUNIT = "junit"


class Decision(StrEnum):
    INHERIT = "inherit"
    EXCEPT = "except"


@app.command(rich_help_panel="Start")
def init(
    schema: Annotated[
        bool, typer.Option("--schema", help="Print the policy's JSON Schema instead.")
    ] = False,
    store: Store = None,
    policy: Policy = None,
) -> None:
    """Write a commented policy file. One that exists is never overwritten."""
    from dyetrace.policy import USUAL_NAMES, json_schema, starter

    if schema:
        write(json.dumps(json_schema(), indent=2) + "\n", None)
        return
    path = policy or Path(next(filter(os.path.lexists, USUAL_NAMES), USUAL_NAMES[0]))
    if os.path.lexists(path):
        raise InputError(f"{path} exists already, and was left as it is.")
    write(starter(), path)
    say(f"Wrote {path}. It changes nothing until you edit it.")


@app.command(rich_help_panel=_PANEL)
def check(
    baseline: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Report only what this earlier answer does not have."),
    ] = None,
    write_baseline: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Accept all that is found today.")
    ] = None,
    min_coverage: Annotated[
        float | None, typer.Option(metavar="PERCENT", help="Also fail below this coverage.")
    ] = None,
    tag: Tags = None,
    store: Store = None,
    policy: Policy = None,
    format: Annotated[CheckFormat | None, FORMAT_OPTION] = None,
    output: Output = None,
) -> None:
    """Fail, with status 1, on gaps and on whatever else the policy forbids."""
    from dyetrace.features.gate import report

    form = chosen(format, output, "md", "markdown", "xml")
    with dyetrace.open(store, policy) as estate:
        rows = estate.check(
            baseline=baseline,
            write_baseline=write_baseline,
            min_coverage=min_coverage,
            tag=tag,
            limit=_MOST_SHOWN if form in ("table", "md", "markdown") else None,
        )
    summary = rows.attrs["summary"]
    if write_baseline:
        accepted = count(summary["baseline"]["accepted"], "finding")
        say(f"Wrote {accepted} and {count(summary['sources'], 'source')} to {write_baseline}.")

    match form:
        case "md" | "markdown":
            write(report.to_markdown(rows), output)
        case "junit" | "xml":
            write(report.to_junit(rows), output)
        case _:
            total = sum(summary["counts"].values())
            show(rows, format, output, lambda all: all[["severity", *all.columns[:4]]], total=total)
    say_limits(summary)
    doubtful = len(rows) or summary["off"] or has_doubts(summary)
    colour = "red" if not summary["passed"] else "yellow" if doubtful else "green"
    say(report.headline(summary), f"bold {colour}")
    if summary["warnings"]:
        say("That counts findings. The warnings above say what the check could not see.")
    for line in report.context(summary):
        say(line)
    if not summary["passed"]:
        raise typer.Exit(_FOUND_SOMETHING)


@app.command(rich_help_panel=_PANEL)
def decide(
    name: Name,
    decision: Annotated[
        Decision,
        typer.Argument(
            metavar="inherit|except", case_sensitive=False, help="Set the tags, or excuse them."
        ),
    ],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. It is kept.")],
    tag: Annotated[
        list[str] | None, typer.Option("--tag", metavar="TAG", help="Only about this tag.")
    ] = None,
    via: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Cut the edge from here, excusing all below it."),
    ] = None,
    by: Annotated[
        str | None, typer.Option(metavar="WHO", help="Who decided.", show_default="your login")
    ] = None,
    owner: Annotated[
        str | None,
        typer.Option(metavar="WHO", help="Who answers for the exception.", show_default="--by"),
    ] = None,
    expires: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="The exception's last day.", show_default="in a year"),
    ] = None,
    store: Store = None,
    policy: Policy = None,
) -> None:
    """Settle a review, a gap or another finding of `check`, and keep who did, when and why."""
    with dyetrace.open(store, policy) as estate:
        rows = estate.decide(
            name, decision, reason=reason, tag=tag, by=by, owner=owner, expires=expires, via=via
        )
    _tell("Recorded", rows)
    if decision == Decision.EXCEPT and not via and (rows.rule == "").any():
        say("It covers this place alone. With --via, it would also cover what lies below.")


@app.command(rich_help_panel=_PANEL)
def decisions(
    store: Store = None, policy: Policy = None, format: Formatted = None, output: Output = None
) -> None:
    """List what has been decided, by whom, when and why."""
    with dyetrace.open(store, policy) as estate:
        rows = estate.decisions()
    say(f"{count(len(rows), 'decision')}.")
    show(rows, format, output, lambda all: all.drop(columns=["owner", "expired", "platform"]))


@app.command(rich_help_panel=_PANEL)
def withdraw(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A decision's id, a column or an asset.")
    ],
    tag: Annotated[
        str | None, typer.Option("--tag", metavar="TAG", help="Only about this tag.")
    ] = None,
    store: Store = None,
    policy: Policy = None,
) -> None:
    """Take back one decision, or all that was decided at a column or an asset."""
    with dyetrace.open(store, policy) as estate:
        _tell("Withdrew", estate.withdraw(name, tag=tag))


def _tell(verb: str, rows: "pd.DataFrame") -> None:
    for row in DecisionRow.each(rows):
        name, tags = place(row.asset, row.column), ", ".join(row.tags)
        if row.decision == Decision.INHERIT:
            say(f"{verb} that {name} inherits {tags}.")
        else:
            where = f"on the edge from {row.via} to" if row.via else "at"
            what = f"the {row.rule} finding" if row.rule else tags
            say(f"{verb} an exception for {what} {where} {name}, until {row.expires}.")
