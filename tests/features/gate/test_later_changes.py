"""What was accepted once does not cover a worse copy that takes its place."""

import sqlite3
from contextlib import closing
from itertools import product
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import dyetrace
from support.estates import write_estate
from support.gate import found
from support.loading import write
from support.shared import CASES

CHANGES = YAML(typ="safe").load(CASES / "later-changes.yml")
PARTS = YAML(typ="safe").load(CASES / "parts.yml")


def load(estate, *edges):
    """Each edge is from a.x, as `asset,column,kind`."""
    header = "source_asset,source_column,target_asset,target_column,kind\n"
    Path("edges.csv").write_text(header + "".join(f"a,x,{edge}\n" for edge in edges))
    Path("tags.csv").write_text("asset,column,tag\na,x,PII\n")
    estate.load("edges.csv", "tags.csv")


def errors(estate, **options):
    return found(estate.check(**options).query("severity == 'error'"))


@pytest.mark.parametrize(
    ("name", "via", "before", "after"),
    [
        ("b.v", None, ["b,v,tokenise"], ["b,v,copy"]),
        ("b.v", None, ["b,v,hash"], ["b,v,copy"]),
        ("b", None, ["b,h,hash"], ["b,h,hash", "b,v,copy"]),
        ("b.v", "a.x", ["b,v,aggregate"], ["b,v,copy"]),
        ("b.v", "a.x", ["b,v,hash"], ["b,v,copy"]),
        ("b", "a", ["b,f,reveal"], ["b,f,reveal", "b,v,copy"]),
    ],
)
def test_a_decision_covers_only_the_flows_of_its_day(embedded, name, via, before, after):
    load(embedded, *before)
    embedded.decide(name, "except", reason="as it is today", via=via)
    assert set(embedded.audit().verdict) == {"excepted"}
    load(embedded, *after)
    assert errors(embedded) == ["error gap b/v PII"]
    embedded.decide(name, "except", reason="as it is now", via=via)
    assert set(embedded.audit().verdict) == {"excepted"}


@pytest.mark.parametrize(
    ("before", "after", "new"),
    [("tokenise", "copy", 1), ("copy", "tokenise", 0), ("hash", "copy", 1), ("copy", "hash", 0)],
)
def test_a_baseline_accepts_a_weaker_exposure_and_no_stronger(embedded, before, after, new):
    load(embedded, f"b,v,{before}")
    assert embedded.check(write_baseline="baseline.json").empty
    load(embedded, f"b,v,{after}")
    assert len(errors(embedded, baseline="baseline.json")) == new


@pytest.mark.parametrize(("name", "via"), [("c.x", None), ("c", None), ("c.x", "b.x"), ("c", "b")])
def test_a_decision_covers_only_the_sources_of_its_day(estate, name, via):
    edges, tags = ["a/x > b/x", "b/x > c/x"], ["a/x PII"]
    estate.load(write_estate("estate", edges, tags))
    estate.decide(name, "except", reason="only the first", via=via)
    estate.tag("b.x", "PII")  # a tag on the way is no new source
    assert errors(estate) == []
    estate.load(write_estate("estate", [*edges, "z/x > b/x"], [*tags, "z/x PII"]))
    assert set(errors(estate)) == {"error gap c/x PII"}
    estate.decide(name, "except", reason="both", via=via)
    assert errors(estate) == []


@pytest.mark.parametrize("via", [None, "a.x"])
def test_a_decision_on_a_part_of_a_value_does_not_cover_the_whole(embedded, via):
    def verdict(expression):
        Path("job.sql").write_text(f"create table b as select {expression} as v from a;")
        Path("tags.csv").write_text("asset,column,tag\na,x,PII\n")
        embedded.load("job.sql", "tags.csv", dialect="postgres")
        return embedded.audit().verdict.item()

    assert verdict("split_part(x, '@', 2)") == "dropped"
    embedded.decide("b.v", "except", reason="only the domain", via=via)
    assert verdict("lower(split_part(x, '@', 2))") == "excepted"
    for more in ("lower(x)", "split_part(x, '@', 1)", "coalesce(split_part(x, '@', 2), x)"):
        assert verdict(more) == "dropped"


@pytest.mark.parametrize(
    ("before", "after", "new"),
    [
        ("split_part(x, '@', 2)", "lower(x)", 2),
        ("split_part(x, '@', 2)", "substr(x, strpos(x, '@'))", 0),
        ("split_part(x, '@', 2)", "md5(x)", 0),
        ("md5(x)", "split_part(x, '@', 1)", 2),
        ("x", "split_part(x, '@', 2)", 0),
    ],
)
def test_a_part_of_a_value_in_a_baseline_does_not_cover_the_whole(estate, before, after, new):
    def load(expression):
        job = f"create table b as select {expression} as v from a; create table c as table b;"
        Path("job.sql").write_text(job)
        Path("tags.csv").write_text("asset,column,tag\na,x,PII\n")
        estate.load("job.sql", "tags.csv", dialect="postgres")

    load(before)
    assert estate.check(write_baseline="baseline.json").empty
    load(after)
    assert len(errors(estate, baseline="baseline.json")) == new


@pytest.mark.parametrize("via", [None, "c.v"])
def test_a_decision_below_a_cut_does_not_cover_the_whole_value(estate, via):
    def verdict(expression):
        job = f"create table b as select {expression} as v from a;"
        job += "create table c as select v from b; create table d as select lower(v) v from c;"
        Path("job.sql").write_text(job)
        Path("tags.csv").write_text("asset,column,tag\na,x,PII\nb,v,PII\n")
        estate.load("job.sql", "tags.csv", dialect="postgres")
        return estate.audit().query("target_asset == 'd'").verdict.item()

    assert verdict("split_part(x, '@', 2)") == "dropped"
    estate.decide("d.v", "except", reason="only the domain", via=via)
    assert verdict("lower(split_part(x, '@', 2))") == "excepted"
    for more in ("x", "split_part(x, '@', 1)"):
        assert verdict(more) == "dropped"


@pytest.mark.parametrize("case", PARTS.values(), ids=PARTS)
def test_a_decision_on_a_part_ends_when_the_code_that_cuts_it_changes(embedded, case):
    def verdict(text):
        write(Path(case["path"]), text)
        embedded.load(Path(case["path"]).parts[0], dialect="postgres")
        return embedded.audit().verdict.item()

    write(Path("p/dbt_project.yml"), "name: p")
    write(Path("tags.csv"), "asset,column,tag\nshop.customers,email,PII\n")
    embedded.load("tags.csv")
    assert verdict(case["before"]) == "dropped"
    embedded.decide("t.v", "except", reason="only the domain")
    assert verdict(case["before"] + "\n") == "excepted"
    assert verdict(case["after"]) == "dropped"


def test_old_rows_are_settled_by_a_decision_and_go_with_an_undo_or_their_feed(estate):
    def load(value):
        write(Path("job.sql"), f"insert into b (id, v) select id, {value} from a;")
        estate.load("job.sql", dialect="postgres")
        return errors(estate)

    write(Path("tags.csv"), "asset,column,tag\na,x,PII\n")
    estate.load("tags.csv")
    gap = load("x")
    old_rows = load("null")
    assert [row.split()[1] for row in (*gap, *old_rows)] == ["gap", "lost-lineage"]
    assert load("'none'") == old_rows
    estate.decide("b.v", "except", reason="the rows were cleared")
    assert errors(estate) == []
    assert load("x") == gap
    assert load("null") == old_rows
    estate.unload("job.sql")
    assert errors(estate) == []
    estate.undo()
    assert errors(estate) == old_rows


def test_blind_spots_stay_accepted_in_another_checkout_with_other_comments(tmp_path):
    calls = "".join(f"{{}}do $$ begin call q.add('{job}'); {{}}\nend $$;\n" for job in "ab")

    def check(folder, *comments, **options):
        write(Path(folder, "tags.csv"), "asset,column,tag\nshop.users,email,PII\n")
        write(Path(folder, "a.sql"), "create table shop.users (email text);\n")
        write(Path(folder, "jobs.sql"), calls.format(*comments) + "\\! upload")
        write(Path(folder, "sync.py"), "send(db.fetch('select * from shop.users'))")
        with dyetrace.Estate(tmp_path / f"{folder}-store") as estate:
            estate.load(folder, dialect="postgres")
            return estate.check(**options)

    assert check("one", "\n" * 7, "", "", "", write_baseline="baseline.json").empty
    again = check(
        "other", "\n" * 8, "-- the first", "", "/* the second */", baseline="baseline.json"
    )
    assert found(again) == []
    assert again.attrs["summary"]["baseline"]["accepted"] >= 4


@pytest.mark.parametrize("baseline", [None, "baseline.json"])
def test_an_asset_without_columns_is_accepted_with_a_hash_and_not_the_value(embedded, baseline):
    load(embedded, "b,,hash")
    if baseline:
        embedded.check(write_baseline=baseline)
    else:
        embedded.decide("b", "except", reason="only a hash")
    assert errors(embedded, baseline=baseline) == []
    load(embedded, "b,,copy")
    assert errors(embedded, baseline=baseline) == ["error gap b PII"]


def test_an_emptied_feed_is_accepted_for_the_flows_that_it_had(embedded):
    load(embedded, "b,v,copy")
    load(embedded)
    assert embedded.check(write_baseline="baseline.json").empty
    load(embedded, "c,v,copy")
    load(embedded)
    (detail,) = embedded.check(baseline="baseline.json").detail
    assert "New since it was accepted: c.v" in detail


def test_an_outgrown_decision_says_so(embedded):
    load(embedded, "b,v,hash")
    embedded.decide("b.v", "except", reason="only a hash")
    load(embedded, "b,v,copy")
    (detail,) = embedded.check().query("rule == 'unused-exception'").detail
    assert detail.endswith("Decide again, or withdraw it.")


def test_a_cut_edge_without_columns_does_not_cover_a_new_tagged_column(embedded):
    embedded.load(write_estate("estate", ["a > board"], ["a/x PII"]))
    embedded.decide("board", "except", reason="it shows no address", via="a")
    assert errors(embedded) == []
    embedded.load(write_estate("estate", ["a > board"], ["a/x PII", "a/y PII"]))
    assert set(errors(embedded)) == {"error gap board PII"}


@pytest.mark.parametrize(
    ("name", "by"),
    [*product(CHANGES, ["baseline.json", "decision"]), ("a procedure is edited", "baseline.csv")],
)
def test_an_accepted_finding_is_new_once_it_takes_in_more(embedded, name, by):
    case, baseline = CHANGES[name], None if by == "decision" else by

    def failing(files):
        for path, text in files.items():
            write(Path("repo", path), text)
        embedded.load("repo", dialect="postgres")
        rows = embedded.check(baseline=baseline if Path(by).exists() else None)
        return rows[(rows.rule == case["rule"]) & (rows.severity == "error")]

    (place,) = set(failing(case["files"])["name"])
    if baseline:
        embedded.check(write_baseline=baseline)
    else:
        embedded.decide(place, "except", reason="it was read")
    assert failing(case["harmless"]).empty
    (detail,) = set(failing(case["then"]).detail)
    assert f"New since it was accepted: {case['new']}" in detail


def test_a_tag_on_one_copy_does_not_close_the_gaps_of_its_namesakes(embedded):
    load(embedded, "dw.b,v,copy")
    embedded.tag("dw.b.v", "PII")
    load(embedded, "eu.dw.b,v,copy", "us.dw.b,v,copy")
    assert errors(embedded) == ["error gap eu.dw.b/v PII", "error gap us.dw.b/v PII"]


def test_a_misspelt_tag_to_check_fails(embedded):
    load(embedded, "b,v,copy")
    embedded.tag("b.v", "PCI")
    assert errors(embedded, tag=["PCI", "PIII"]) == ["error no-source"]
    assert errors(embedded, tag=["PCI", "PHI"]) == []


def test_a_databases_trigger_that_is_masked_leaves_its_old_rows(embedded):
    def load(value):
        with closing(sqlite3.connect("shop.db")) as database:
            database.executescript(f"""
                create table if not exists people (id int, email text);
                create table if not exists log (id int, who text);
                drop trigger if exists keep;
                create trigger keep after insert on people
                begin insert into log values (new.id, {value}); end;
            """)
        embedded.load("sqlite:///shop.db")

    load("new.email")
    embedded.tag("people.email", "PII")
    load("null")
    assert errors(embedded) == ["error lost-lineage shop.log/who PII"]
