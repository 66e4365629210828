"""coverage, runs and diff."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

import dyetrace
from dyetrace.cli.auditing import with_ends
from dyetrace.cli.common import Formatted, Output, Policy, Store, Tags, app
from dyetrace.cli.output import say_limits, show
from dyetrace.cli.terminal import count, say

if TYPE_CHECKING:
    import pandas as pd

_PANEL = "Govern"
_ENDS = ("before", "after")


class Grouping(StrEnum):
    TAG = "tag"
    PLATFORM = "platform"
    OWNER = "owner"
    HOPS = "hops"
    KIND = "kind"


@app.command(rich_help_panel=_PANEL)
def coverage(
    by: Annotated[Grouping, typer.Option(help="A row for each of these.")] = Grouping.TAG,
    tag: Tags = None,
    store: Store = None,
    policy: Policy = None,
    format: Formatted = None,
    output: Output = None,
) -> None:
    """Show the share of flows that kept their tags or are excepted."""
    with dyetrace.open(store, policy) as estate:
        rows = estate.coverage(by.value, tag=tag)
    say_limits(rows.attrs["summary"])
    show(rows, format, output)


@app.command(rich_help_panel=_PANEL)
def runs(
    store: Store = None, policy: Policy = None, format: Formatted = None, output: Output = None
) -> None:
    """List the audits that `audit --keep` has kept."""
    with dyetrace.open(store, policy) as estate:
        rows = estate.runs()
    say(f"{count(len(rows), 'kept run')}.")
    show(rows, format, output)


@app.command(rich_help_panel=_PANEL)
def diff(
    before: Annotated[
        str | None, typer.Argument(metavar="[BEFORE]", help="A run.", show_default="the last")
    ] = None,
    after: Annotated[
        str | None, typer.Argument(metavar="[AFTER]", help="A run.", show_default="now")
    ] = None,
    store: Store = None,
    policy: Policy = None,
    format: Formatted = None,
    output: Output = None,
) -> None:
    """Show the gaps that opened and closed between two audits, and why."""
    with dyetrace.open(store, policy) as estate:
        rows = estate.diff(before, after)
    summary = rows.attrs["summary"]
    ends = (f"{summary[end]['run']} ({count(summary[end]['gaps'], 'gap')})" for end in _ENDS)
    say(
        f"From {' to '.join(ends)}: {summary['opened']:,} opened, {summary['fixed']:,} fixed, "
        f"{summary['closed'] - summary['fixed']:,} closed without being fixed.",
        "bold",
    )
    show(rows, format, output, _brief)


def _brief(rows: "pd.DataFrame") -> "pd.DataFrame":
    return with_ends(rows)[["change", "source", "target", "tags", "fixed", "detail"]]
