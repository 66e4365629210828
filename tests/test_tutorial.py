"""The tutorial's commands, with the real dbt on DuckDB: fix, rebuild, reload, no gaps."""

import os
import re
import shutil

from support.dbt_build import dbt
from support.docs import DOCS, run_page


def test_the_tutorial_works_as_written(cli, cases, tmp_path):
    os.chdir(shutil.copytree(cases / "bookshop", tmp_path / "bookshop"))
    results = dict(run_page(cli, "tutorial.md"))

    shown = re.findall(r"^Coverage .*", (DOCS / "tutorial.md").read_text(), re.MULTILINE)
    assert [results[each].err.splitlines()[0] for each in ("audit --gaps", "audit")] == shown
    diff = results["fix --to dbt --apply"].out.splitlines()
    assert not [line for line in diff if line[:1] == "-" and line[:3] != "---"]
    assert cli("fix", "--to", "dbt").out == ""
    assert "Deprecat" not in dbt(".", "parse", "--no-partial-parse")
