"""No page shows a command or a snippet that no test runs."""

import runpy
from pathlib import Path

from support import docs


def test_every_example_is_run_by_a_test_or_listed_in_cannot_run():
    run = {
        example
        for module in Path(__file__).parent.glob("test_*.py")
        for name, test in runpy.run_path(str(module)).items()
        if name.startswith("test_")
        for mark in getattr(test, "pytestmark", [])
        if mark.name == "page"
        for example in docs.claimed(*mark.args)
    }
    shown = [example for page in docs.PAGES for example in docs.examples(page)]
    assert [each for each in shown if docs.is_due(each) and each not in run] == []

    needless = [p for p in docs.cannot_run() if not any(docs.excuses(p, each) for each in shown)]
    assert needless == []
