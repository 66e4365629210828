"""What the audit takes on trust is said, or fails the check."""

from pathlib import Path

from support.estates import write_estate
from support.gate import found
from support.loading import write


def test_a_tag_set_by_hand_does_not_vouch_for_a_later_namesake(embedded):
    embedded.load(write_estate("estate", ["shop.users/x > dw.n/n mask"], []))
    embedded.tag("shop.users.x", "PII")
    embedded.load(write_estate("estate", ["prod.shop.users/x > dev.shop.users/x"], []))
    assert found(embedded.check().query("severity == 'error'")) == [
        "error unmatched-tag dev.shop.users/x PII"
    ]
    assert "may not be (dev.shop.users.x)" in embedded.audit().attrs["summary"]["warnings"][0]


def test_the_other_copies_of_an_untagged_origin_are_said_to_be_unaudited(embedded):
    edges = ["raw/x > a/x", "a/x > b/x"]
    embedded.load(write_estate("estate", edges, ["a/x PII", "b/x PII"]))
    assert embedded.check().attrs["summary"]["warnings"] == []
    embedded.load(write_estate("estate", [*edges, "raw/x > c/x"], ["a/x PII", "b/x PII"]))
    (warning,) = embedded.check().attrs["summary"]["warnings"]
    assert "copies of untagged columns (raw.x)" in warning


def test_a_foreign_key_to_a_source_is_said_to_be_unaudited(embedded):
    tables = "create table a (x text unique); create table b (y text references a (x), z text);"
    write(Path("ddl.sql"), tables)
    write(Path("tags.csv"), "asset,column,tag\na,x,PII\n")
    embedded.load("ddl.sql", "tags.csv", dialect="postgres")
    assert "hold its values (b.y)" in embedded.check().attrs["summary"]["warnings"][-1]
    embedded.tag("b.y", "PII")
    assert "foreign keys" not in str(embedded.check().attrs["summary"]["warnings"])
