"""Code that could not be followed: when it fails the check, and how it is settled."""

import io
import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

import dyetrace
from support.gate import found, open_case
from support.templates import copied_estate

TABLES = """\
create table shop.customers (id int, email text);
create table dw.contacts as select email from shop.customers;
create table ref.days (d date);
"""
DYNAMIC = "do $$ keep(plpy.execute('select {} from {}')) $$ language plpython3u;\n"
COPY = DYNAMIC.format("email", "shop.customers")
TAGS = "asset,column,tag\nshop.customers,email,PII\ndw.contacts,email,PII\n"
SPOT = "blind-spot shop.customers PII"
TERMS = "reason: r, owner: o, expires: 2999-01-01"


def load(estate, sql, folder="jobs"):
    Path(folder).mkdir(exist_ok=True)
    for name, text in {"a.sql": TABLES, "job.sql": sql, "tags.csv": TAGS}.items():
        Path(folder, name).write_text(text)
    estate.load(folder, feed="jobs", dialect="postgres")
    return estate


@copied_estate
def blind():
    Path("dyetrace.yml").touch()
    return load(dyetrace.open(), COPY + DYNAMIC.format("d", "ref.days"))


def test_a_decision_settles_todays_code_and_no_other(estate):
    rows = load(estate, COPY).check()
    assert found(rows) == [f"error {SPOT}"]
    assert "job.sql, line 1" in rows.detail[0]
    assert f"dyetrace decide {rows['name'][0]} except --reason" in rows.detail[0]

    assert estate.decide(rows["name"][0], "except", reason="read").rule.tolist() == ["blind-spot"]
    summary = load(estate, "\n\n" + COPY).check().attrs["summary"]
    assert (summary["passed"], summary["rules"]) == (True, {})
    assert (summary["excepted"], summary["blind_spots"]) == (1, 1)
    assert found(load(estate, COPY + COPY).check()) == [f"error {SPOT}"]
    assert found(load(estate, "select 1").check()) == [
        "warning unused-exception shop.customers PII"
    ]


def test_a_logged_blind_spot_names_its_log_and_its_last_run(embedded):
    load(embedded, "select 1")
    for day in (2, 1):
        Path("log.csv").write_text(f"query_text,start_time\ncall tidy(),2020-01-0{day} 10:00\n")
        embedded.load("log.csv", feed=f"day {day}", dialect="postgres")
    (detail,) = embedded.check().query("rule == 'blind-spot'").detail
    assert "It last ran at 2020-01-02 10:00:00 UTC, in day 2." in detail


def test_the_policy_sets_its_severity_or_excuses_it(blind):
    unused = "warning unused-exception shop.customers"
    for policy, expected in {
        "": [f"error {SPOT}"],
        "rules: {blind-spot: warning}": [f"warning {SPOT}"],
        "rules: {blind-spot: off}": [],
        f"exceptions: [{{target: shop.customers, {TERMS}}}]": [],
        f"exceptions: [{{target: customers, rule: blind-spot, tags: [pii], {TERMS}}}]": [],
        f"exceptions: [{{target: customers, rule: gap, {TERMS}}}]": [f"error {SPOT}", unused],
        f"exceptions: [{{target: customers, tags: [PCI], {TERMS}}}]": [
            f"error {SPOT}",
            f"{unused} PCI",
        ],
    }.items():
        Path("dyetrace.yml").write_text(policy)
        assert found(blind.check()) == expected, policy


def test_a_rule_that_is_off_is_named(cli, blind):
    Path("dyetrace.yml").write_text("rules: {blind-spot: off}")
    result = cli("check", "--format", "junit")
    assert "turns off: blind-spot" in result.err
    assert "with 1 blind spot." in result.err
    assert '<testsuite name="blind-spot"' not in result.out


def test_a_baseline_accepts_it_in_any_checkout_and_on_any_line(blind):
    assert blind.check(write_baseline="known.json").empty
    assert load(blind, "\n\n" + COPY, "elsewhere").check(baseline="known.json").empty
    assert found(load(blind, COPY + COPY).check(baseline="known.json")) == [f"error {SPOT}"]


@pytest.mark.parametrize("file", ["old.json", "old.csv"])
def test_with_a_baseline_of_the_last_release_it_warns_until_that_is_renewed(cli, blind, file):
    header = "rule,severity,platform,asset,column,tags,subject"
    header += ",source_platform,source_asset,source_column"
    Path(file).write_text("[\n\n]\n" if file.endswith("json") else header)
    result = cli("check", "--baseline", file, "--format", "json")
    assert [(row["rule"], row["severity"]) for row in result.rows] == [("blind-spot", "warning")]
    assert f"dyetrace check --write-baseline {file}" in result.err
    assert "earlier release" not in cli("check", "--write-baseline", file).err


def test_coverage_never_comes_without_it(cli, blind):
    headline = "Coverage 100%, with 1 blind spot."
    assert headline in cli("audit", "--keep", "first").err
    assert headline in cli("coverage").err
    for format in ("md", "junit"):
        assert headline in cli("check", "--format", format, status=1).out
    for command in ("coverage", "runs"):
        assert [row["blind_spots"] for row in cli(command, "--format", "json").rows] == [1]
    page = blind.evidence("html").decode()
    assert headline in page
    assert "This is not a pass" in page
    book = load_workbook(io.BytesIO(blind.evidence("xlsx")))
    assert ("Blind spots", "1") in [(item, str(value)) for item, value in book["About"].values]
    assert [row[0] for row in book["Blind spots"].values] == ["asset", "shop.customers"]


def test_it_counts_in_a_table_that_was_dropped_afterwards(blind):
    sql = "create table shop.old (ssn text);" + DYNAMIC.format("ssn", "shop.old")
    Path("old.csv").write_text("asset,column,tag\nshop.old,ssn,PII\n")
    load(blind, sql + "drop table shop.old;").load("old.csv")
    assert "error blind-spot shop.old PII" in found(blind.check())


def test_a_model_that_is_not_sql_is_one_blind_spot_however_much_it_reads():
    def model(name, **more):
        node = {"resource_type": "model", "name": name, "schema": "s", "database": "d"}
        return node | {"unique_id": f"model.p.{name}", "config": {"materialized": "table"}} | more

    parents = [model(name, compiled_code="select 1 as x") for name in ("first", "second")]
    reads = {"nodes": [each["unique_id"] for each in parents]}
    nodes = [*parents, model("scores", language="python", raw_code="pass", depends_on=reads)]
    version = {"dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json"}
    manifest = {"metadata": version, "nodes": {each["unique_id"]: each for each in nodes}}
    tags = ["first/x PII", "second/x PII", "scores PII"]
    with open_case("store", tags=tags, files={"manifest.json": json.dumps(manifest)}) as estate:
        assert found(estate.check()) == ["error blind-spot d.s.scores PII"]
