"""Sources and lineage that were once known, and are gone."""

from pathlib import Path

import pytest

from support.estates import write_estate
from support.gate import found, open_case

CLEAN = {"edges": ["a/x > b/x"], "tags": ["a/x PII", "b/x PII"]}


def errors(rows):
    return found(rows[rows.severity == "error"])


def reload(estate, feed, edges=(), tags=()):
    estate.load(write_estate(feed, edges, tags), feed=feed)


def empty(estate, feed, table="edges"):
    file = Path(feed, f"{table}.csv")
    file.write_text(file.read_text().splitlines()[0])
    estate.load(feed, feed=feed)


def test_an_emptied_feed_fails_until_it_is_restored_excepted_or_unloaded(store_address):
    with open_case(store_address, **CLEAN) as estate:
        for feed, edge in {"jobs": "b/x > c/x", "plain": "p/x > q/x", "again": "a/x > b/x"}.items():
            reload(estate, feed, [edge])
            empty(estate, feed)
        empty(estate, "jobs")
        rows = estate.check()
        assert (found(rows), rows.subject[0]) == (["error lost-lineage PII"], "jobs")
        assert "from b.x" in rows.detail[0]

        estate.decide("jobs", "except", reason="the job is retired")
        assert found(estate.check()) == []
        estate.withdraw("jobs")
        reload(estate, "jobs", ["b/x > c/x mask"])
        assert found(estate.check()) == ["warning lost-lineage c/x PII"]
        empty(estate, "jobs")
        estate.unload("jobs")
        empty(estate, "jobs")
        assert found(estate.check()) == []


def test_an_emptied_feed_closes_no_gap_and_an_emptied_list_of_tags_is_noticed():
    with open_case("store", edges=["p/x > q/x"], tags=["whole PII"]) as estate:
        reload(estate, "jobs", ["whole/x > c/x"])
        reload(estate, "labels", tags=["p/x PHI", "q/x Internal"])
        estate.keep()
        empty(estate, "jobs")
        empty(estate, "labels", "tags")
        assert errors(estate.check()) == ["error lost-lineage PII", "error lost-source PHI"]
        assert estate.diff().fixed.tolist() == [False, False]


def test_a_hand_set_source_is_missed_and_a_hand_tagged_copy_is_only_left_behind(store_address):
    with open_case(store_address, **CLEAN) as estate:
        reload(estate, "jobs", ["p/email > q/v", "b/x > copy/x"])
        estate.tag("p.email", "PII")
        estate.tag("copy.x", "PII")
        reload(estate, "jobs", ["p/mail > q/v"])
        missed = ["error lost-source p/email PII", "warning lost-lineage copy/x PII"]
        assert found(estate.check()) == missed
        estate.decide("copy.x", "except", reason="it was dropped")
        estate.decide("p.email", "except", reason="it never held any")
        assert found(estate.check()) == []
        estate.withdraw("p.email")
        assert estate.untag("p.email", "pii").column.tolist() == ["email"]
        assert found(estate.check()) == []

        estate.tag("p.mail", "PII")
        estate.untag("p.mail", "PII")
        assert found(estate.check()) == ["warning lost-source p/mail PII"]


def test_the_copies_of_a_deleted_source_are_found_and_can_take_its_place(store_address):
    edges = ["old/x > tmp/x", "tmp/x > kept/x", "kept/x > below/x", "old/x > n/n aggregate"]
    edges += ["old/x > tagged/x", "old/x > masked/x mask"]
    tags = ["old/x PII", "tagged/x PII"]
    with open_case(store_address, edges=edges, tags=tags, deleted=["old", "tmp"]) as estate:
        assert found(estate.check()) == [
            "error lost-source kept/x PII",
            "warning lost-source n/n PII",
        ]
        breaks = estate.breaks().query("reason == 'deleted-source' and sensitive")
        assert breaks.asset.tolist() == ["kept", "n"]
        estate.decide("kept.x", "inherit", reason="a full copy")
        assert errors(estate.check()) == ["error gap below/x PII"]


def test_a_baseline_knows_its_sources():
    edges = ["s.a/x > s.b/x", "s.p/x > s.q/x", "s.m/x > s.n/x", "s.w/x > s.z/x"]
    tags = ["s.a/x PII", "s.p/x PHI", "s.m/x PCI", "s.w/x Payroll"]
    with open_case("store", policy="tags: {Payroll: {}}", edges=edges, tags=tags) as estate:
        estate.check(write_baseline="known.csv")
        longer = [edge.replace("s.", "db.s.") for edge in edges]
        reload(estate, "estate", [*longer, "up/x > db.s.m/x"], [*tags, "up/x PCI"])
        assert "lost-source" not in estate.check(baseline="known.csv").rule.tolist()

        reload(estate, "estate", [edges[0], "s.p/renamed > s.q/x", *edges[2:]], tags[2:])
        lost = ["error lost-source s.a/x PII", "error lost-source s.p/x PHI"]
        assert found(estate.check(baseline="known.csv")) == lost
        assert found(estate.check(baseline="known.csv", tag="PCI")) == []
        Path("dyetrace.yml").write_text("")
        rows = estate.check(baseline="known.csv")
        assert found(rows) == ["error lost-source", *lost]
        assert "Payroll, which the policy no longer governs" in rows.detail[0]
        assert estate.check(write_baseline="known.csv").empty


@pytest.mark.parametrize(
    "script",
    [
        "drop table if exists s.b; create table s.b as {};",
        "create table s.new as {}; drop table s.b; alter table s.new rename to b;",
        "truncate s.b; insert into s.b (x) {};",
        "delete from s.b; insert into s.b (x) {};",
    ],
)
def test_a_table_that_each_run_empties_has_no_old_rows(embedded, script):
    reload(embedded, "tags", tags=["s.a/x PII"])
    for value in ("a.x", "null"):
        Path("job.sql").write_text(script.format(f"select {value} || o.id as x from s.a, s.o o"))
        embedded.load("job.sql", dialect="postgres")
    assert "lost-lineage" not in set(embedded.check().rule)
