from pathlib import Path

import pytest

import dyetrace
from dyetrace import InputError
from support.estates import name, write_estate
from support.templates import copied_estate

EDGES = ["s.a/x > s.b/x"]


def lineage(*edges, deleted=()):
    return lambda estate: estate.load(
        write_estate("lineage", edges, deleted=deleted), feed="lineage"
    )


def tags(*given):
    return lambda estate: estate.load(write_estate("tags", tags=given), feed="tags")


def policy(text):
    return lambda _: Path("dyetrace.yml").write_text(text)


def unparsed(estate):
    Path("job.sql").write_text("INSERT INTO s.b SELECT x FROM s.a WHERE (((;")
    estate.load("job.sql")


def changes(rows):
    return [
        f"{row.change} {name(row.target_asset, row.target_column)} {row.why}{'!' * row.fixed}"
        for row in rows.itertuples()
    ]


def with_a_gap(store):
    Path("dyetrace.yml").touch()
    estate = dyetrace.open(store)
    lineage(*EDGES)(estate)
    tags("s.a/x PII")(estate)
    return estate


@copied_estate
def kept():
    estate = with_a_gap(".dyetrace")
    estate.keep()
    return estate


CHANGES = {
    "tagged": ([tags("s.a/x PII", "s.b/x PII")], ["closed s.b/x tagged!"]),
    "masked": ([lineage("s.a/x > s.b/x mask")], ["closed s.b/x no-longer-flows!"]),
    "target deleted": ([lineage(*EDGES, deleted=["s.b"])], ["closed s.b/x target-deleted!"]),
    "source deleted": ([lineage(*EDGES, deleted=["s.a"])], ["closed s.b/x source-deleted"]),
    "source untagged": ([tags("s.a/x Internal")], ["closed s.b/x source-untagged"]),
    "tags unloaded": ([lambda e: e.unload("tags")], ["closed s.b/x feed-unloaded"]),
    "lineage unloaded": ([lambda e: e.unload("lineage")], ["closed s.b/x feed-unloaded"]),
    "policy relaxed": ([policy("hops: {copy: stop}")], ["closed s.b/x policy-changed"]),
    "review": ([policy("hops: {copy: review}")], ["closed s.b/x now-review"]),
    "blocked": ([policy("hops: {copy: block}")], ["opened s.b/x now-blocked"]),
    "trail broken": (
        [lineage("s.p/x > s.q/x"), unparsed],
        ["opened s.b new-flow", "closed s.b/x trail-broken"],
    ),
    "new flow": ([lineage(*EDGES, "s.b/x > s.c/x")], ["opened s.c/x new-flow"]),
    "source moved": (
        [lineage("s.up/x > s.a/x", *EDGES), tags("s.up/x PII", "s.a/x PII")],
        ["opened s.b/x new-source", "closed s.b/x source-moved"],
    ),
    "names grew longer": ([lineage("db.s.a/x > db.s.b/x")], []),
}


@pytest.mark.parametrize(("steps", "expected"), CHANGES.values(), ids=CHANGES)
def test_a_change_has_its_cause_and_only_a_mend_is_fixed(kept, steps, expected):
    for step in steps:
        step(kept)
    assert changes(kept.diff()) == expected


def test_runs_are_kept_and_compared(cli, store_address):
    with with_a_gap(store_address) as estate:
        cli("diff", "--store", store_address, status=2)
        cli("audit", "--keep", "first quarter", "--store", store_address)
        estate.decide("b.x", "except", reason="agreed")
        estate.keep()
        assert changes(estate.diff()) == ["closed s.b/x excepted"]
        estate.withdraw("b.x")
        assert changes(estate.diff()) == ["opened s.b/x exception-ended"]
        assert changes(estate.diff(after="2")) == ["closed s.b/x excepted"]
        runs = cli("runs", "--format", "json", "--store", store_address).rows
        assert [(run["run"], run["gaps"], run["coverage"]) for run in runs] == [
            ("first quarter", 1, 0),
            ("2", 0, 100),
        ]
        for wrong in ("2", "now", " ", "a\nb"):
            with pytest.raises(InputError):
                estate.keep(wrong)
        with pytest.raises(InputError, match="Did you mean 'first quarter'"):
            estate.diff("first quater")


def test_a_run_of_one_tag_is_compared_with_that_tag(cli):
    with with_a_gap(".dyetrace") as estate:
        estate.tag("a.x", "Payroll")
        estate.keep(tag="Payroll")
        assert estate.diff().empty
    assert "a.x" in cli("audit", "a.x", status=2).err


@pytest.mark.parametrize(
    ("write", "why", "may_remain"),
    [
        ("INSERT INTO s.b (x)", "rows-remain", False),
        ("CREATE TABLE s.b AS", "no-longer-flows!", True),
        ("CREATE OR REPLACE TABLE s.b AS", "no-longer-flows!", False),
    ],
)
def test_masking_a_write_does_not_fix_the_rows_that_it_left(embedded, write, why, may_remain):
    tags("s.a/x PII")(embedded)
    for value in ("x", "x IS NULL"):
        Path("job.sql").write_text(f"{write} SELECT {value} AS x FROM s.a;")
        embedded.load("job.sql", dialect="snowflake")
        embedded.keep()
    rows = embedded.diff()
    assert changes(rows) == [f"closed s.b/x {why}"]
    assert rows.detail[0].endswith("may remain.") == may_remain
