"""Timing whole processes, and printing each result as a row of a Markdown table."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

_TIMER = Path(__file__).with_name("timer.py")


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def then(self, other):
        return Cost(self.seconds + other.seconds, max(self.megabytes, other.megabytes))


def run(*command, cwd=None, **variables):
    """The wall time and peak memory of a command that must succeed."""
    timed = [sys.executable, _TIMER, *command]
    done = subprocess.run(
        timed, cwd=cwd, env=os.environ | variables, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{command} failed:\n{done.stderr}")
    return Cost(*map(float, done.stdout.split()))


def dyetrace(*arguments, **options):
    return run(sys.executable, "-P", "-m", "dyetrace", *arguments, **options)


def median(measure, times=3):
    return middle([measure() for _ in range(times)])


def middle(costs):
    return sorted(costs)[len(costs) // 2]


def heading(title):
    print(f"\n### {title}\n\n| work | s | MB | against | s | ratio | target |\n|{'---|' * 7}")


def row(work, cost, against="", peer=None, at_most=None):
    cells = [work, f"{cost.seconds:.1f}", f"{cost.megabytes:.0f}", against, "", "", ""]
    if peer:
        ratio = cost.seconds / peer.seconds
        cells[4:6] = f"{peer.seconds:.1f}", f"{ratio:.2f}"
        if at_most:
            cells[6] = f"{at_most:.3g}: {'met' if ratio <= at_most else '**missed**'}"
    print(f"| {' | '.join(cells)} |", flush=True)
