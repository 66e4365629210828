"""How readers word their summaries and warnings."""

from collections.abc import Sequence

from .context import Context

_WARNINGS_SHOWN = 10


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def warn(context: Context, lines: Sequence[str]) -> None:
    """Give the first few warnings of one kind, and the number of the rest."""
    shown = list(lines[:_WARNINGS_SHOWN])
    if len(lines) > len(shown):
        shown[-1] += f" (and {len(lines) - len(shown):,} more like it)"
    context.warnings += shown
