"""Running the commands that a page of the docs shows."""

import os
import re
import shlex
from pathlib import Path

from support.dbt_build import dbt

DOCS = Path(__file__).parents[2] / "docs"

_BLOCK = re.compile(r"^```console\n(.*?)^```", re.MULTILINE | re.DOTALL)
_EXITS = re.compile(r"#\s*exits (\d+)\s*$")


def commands(page):
    """The lines of the page's console blocks that start with `$ `. A backslash continues one."""
    blocks = _BLOCK.findall((DOCS / page).read_text(encoding="utf-8"))
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    return [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]


def run_page(cli, page, *, store=None):
    """Run a page's `dyetrace`, `dbt` and `cd` commands. Returns dyetrace's `(command, result)`s.

    Each must exit 0, unless its line ends in `# exits N`. With `store`, each gets that `--store`.
    """
    results = []
    for line in commands(page):
        program, *arguments = shlex.split(line, comments=True)
        if program == "cd":
            os.chdir(*arguments)
            continue
        if program == "dbt":
            dbt(Path.cwd(), *arguments)
            continue
        assert program == "dyetrace", f"{page} shows a command that cannot be run: {line}"
        exits = _EXITS.search(line)
        where = ["--store", store] if store else []
        result = cli(*arguments, *where, status=int(exits[1]) if exits else 0)
        results.append((shlex.join(arguments), result))
    assert results, f"{page} shows no command"
    return results
