"""The README and the tutorial."""

import json
import os
import shutil
from pathlib import Path

import pytest

import dyetrace
from support.dbt_build import dbt
from support.serving import copy


@pytest.mark.page("README.md", "Try it")
def test_the_first_command_loads_the_demo_and_opens_the_app(page):
    page.run()
    with dyetrace.open("dyetrace-demo/.dyetrace") as estate:
        assert not estate.audit(gaps=True).empty


@pytest.mark.page("README.md", "Use it")
def test_the_readme_goes_from_four_inputs_to_their_gaps(page, files, cases):
    files(
        {
            "target/manifest.json": cases / "trail" / "manifest.json",
            "sql/mailing.sql": "CREATE TABLE dw.marts.mailing AS SELECT * FROM dw.marts.contacts",
            "events.jsonl": json.dumps(copy("hr.staff", "hr.badges")),
            "tags.csv": "asset,column,tag\nhr.staff,email,PII\n",
        }
    )
    gaps = dict(page.run())["audit --gaps"].out.lower()
    for place in ("contacts.address", "mailing.address", "badges.email"):
        assert place in gaps


@pytest.mark.page("README.md", "Go further")
def test_the_readmes_table_works_on_the_demo(demo, page):
    results = dict(page.run())
    assert "marts.ad_audience" in results["trace customers.email"].out
    assert "Check passed" in results["check --baseline known.json"].err
    assert "SET TAG" in results["fix --to snowflake"].out
    assert "DELETE FROM" in results["erasure customers.email --format sql"].out
    assert "Art. 33" in Path("report.html").read_text(encoding="utf-8")
    assert "opaque-code" in results["breaks"].out
    assert "partner_leads" in results["scan duckdb:///shop.duckdb"].out


@pytest.mark.page("tutorial.md")
def test_the_tutorial_closes_every_gap_with_the_real_dbt(page, cli, cases):
    os.chdir(shutil.copytree(cases / "bookshop", "bookshop"))
    diff = dict(page.run())["fix --to dbt --apply"].out.splitlines()
    assert not [line for line in diff if line[:1] == "-" and line[:3] != "---"]
    assert cli("fix", "--to", "dbt").out == ""
    assert "Deprecat" not in dbt(".", "parse", "--no-partial-parse")
