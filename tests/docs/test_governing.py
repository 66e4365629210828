"""The pages on the policy, the gate and fixes."""

import json
import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import dyetrace
from dyetrace.policy import Policy, load_policy
from support.docs import PAGES, examples


@pytest.mark.page("policy.md")
def test_the_policies_load_and_a_mistake_is_named(page, cli, files):
    [(_, schema)] = page.run()
    assert "exceptions" in json.loads(schema.out)["properties"]
    for example in page.code("yaml"):
        files({"dyetrace.yml": example})
        policy = load_policy(Path("dyetrace.yml"))
        assert policy.connections or policy.fingerprint != Policy().fingerprint

    files({"dyetrace.yml": "tags:\n  PII:\n    alias: [personal]\n"})
    [complaint] = page.code("text")
    assert complaint in cli("audit", status=2).err


def test_the_spellings_count_as_their_table_says():
    section = PAGES["policy.md"].read_text(encoding="utf-8").split("### Spellings")[1]
    rows = re.findall(r"^\| (`.*`) \| (`.*`) \|$", section.split("\n## ")[0], re.MULTILINE)
    assert rows
    policy = Policy()
    for row in rows:
        for cell, counts in zip(row, (True, False), strict=True):
            for spelling in re.findall(r"`(.*?)`", cell):
                assert any(policy.matches(spelling, tag) for tag in policy.tags) == counts, spelling


@pytest.mark.page("gate.md", "From failing to passing")
def test_the_demo_goes_from_failing_to_passing(page, store_address):
    results = page.run(store=store_address if "://" in store_address else None)
    failing, blocked, passing = (result for line, result in results if line.startswith("check"))
    assert re.search(r"blocked \(1\), gap \(16\), blind-spot \(1\), .*review \(5\)\.", failing.err)
    assert "Check failed: 2 errors" in blocked.err
    assert "Check passed: 0 errors" in passing.err
    assert {line.split()[1] for line in passing.out.splitlines()[2:]} == {
        "not-synced",
        "wider-access",
    }
    assert "0 opened, 16 fixed, 1 closed without" in dict(results)["diff before"].err
    assert "No gap was found, but code that could not be followed" in Path("audit.html").read_text()


@pytest.mark.page("gate.md", "Adopting it with old gaps", "Evidence")
def test_a_baseline_accepts_the_demos_gaps_and_coverage_still_shows_them(demo, page):
    results = dict(page.run())
    assert "Check passed" in results["check --baseline baseline.json"].err
    assert "data-eng" in results["coverage --by owner"].out


@pytest.mark.page("gate.md", "Blind spots")
def test_a_blind_spot_fails_until_it_is_accepted(page, files):
    [script] = page.code("sql")
    files({"job.sql": script})
    assert "Check passed" in page.run()[-1][1].err


def test_the_first_example_of_the_concepts_is_judged_as_it_says(embedded, files):
    [statement] = (each.text for each in examples("concepts.md") if each.language == "text")
    files({"job.sql": statement})
    embedded.load("job.sql")
    embedded.tag("customers.email", "PII")
    rows = embedded.audit()
    assert [*zip(rows.target_column, rows.verdict, rows.exposure, strict=True)] == [
        ("address", "dropped", "identifying"),
        ("german", "review", "inferred"),
    ]


@pytest.mark.page("gate.md", "In a dbt project's CI")
def test_the_workflows_dyetrace_steps_pass_on_old_gaps(page, cli, files, cases):
    files({"target/manifest.json": cases / "trail" / "manifest.json"})
    cli("load", "target")
    cli("tag", "customers.email", "PII")
    cli("check", "--write-baseline", "baseline.json")
    cli("unload", "target")

    page.swaps["$GITHUB_STEP_SUMMARY"] = "summary"
    [workflow] = page.code("yaml")
    for step in YAML(typ="safe").load(workflow)["jobs"]["tags"]["steps"]:
        if step.get("run", "").startswith("dyetrace"):
            page.enter(step["run"])
    assert "passed" in Path("summary").read_text(encoding="utf-8")


@pytest.mark.page("fix.md")
def test_a_loaded_fix_leaves_no_gap_in_a_table(demo, page, files):
    page.run()
    left = demo.audit(gaps=True).query("verdict != 'blocked'")
    assert not left.empty
    assert not {"table", "view"} & set(left.target_type)

    [statements] = page.code("sql")
    for statement in statements.splitlines():
        dialect = statement.rpartition("-- ")[2].lower()
        files({"one.sql": statement})
        with dyetrace.open(f"{dialect}-store") as estate:
            estate.load("one.sql", dialect=dialect)
            tags = estate.export("tags")
        assert [*zip(tags.asset, tags.column, strict=True)] == [("marts.queue", "email")]
