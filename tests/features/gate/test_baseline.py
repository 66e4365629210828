from pathlib import Path

import pytest

from dyetrace import InputError
from dyetrace.features.gate.baseline import IDENTITY, read_baseline
from support.estates import write_estate
from support.gate import found, open_case
from support.templates import copied_estate

EDGES = ["s.a/x > s.b/x", "s.a/x > s.b/=odd,name"]
TAGS = ["s.a/x PII", "s.a/x GDPR"]


@copied_estate
def loaded():
    return open_case(".dyetrace", edges=EDGES, tags=TAGS)


@pytest.fixture
def old(cli, loaded):
    cli("check", "--write-baseline", "baseline.json")
    return loaded


def after(estate, edges=EDGES, tags=TAGS):
    estate.load(write_estate("estate", edges, tags), feed="estate")
    return estate.check(baseline="baseline.json")


def test_any_earlier_answer_is_a_baseline(cli, old):
    cli("check", "--output", "answer.json", status=1)
    cli("check", "--output", "answer.csv", status=1)
    cli("check", "--write-baseline", "written.csv")
    Path("powershell.json").write_text(Path("answer.json").read_text(), encoding="utf-16")
    for file in ("baseline.json", "answer.json", "answer.csv", "written.csv", "powershell.json"):
        result = cli("check", "--baseline", file, "--format", "json")
        assert result.rows == []
        assert "accepts 2" in result.err


def test_unrelated_changes_make_nothing_new(old):
    longer_path = ["s.a/x > s.mid/x", "s.mid/x > s.b/x", EDGES[1]]
    partly_mended = [*TAGS, "s.mid/x PII", "s.mid/x GDPR", "s.b/x PII"]
    assert found(after(old, longer_path, partly_mended)) == []
    respelled = [edge.replace("s.", "DB.S.").replace("/x", "/X") for edge in EDGES]
    left_behind = "warning lost-lineage s.mid/x GDPR PII"
    assert found(after(old, respelled)) == [left_behind]


def test_a_new_place_tag_or_source_is_new(old):
    assert found(after(old, [*EDGES, "s.b/x > s.c/x"])) == ["error gap s.c/x GDPR PII"]
    rows = after(old, [*EDGES, "s.z/x > s.b/x"], [*TAGS, "s.z/x PII"])
    left_behind = "warning lost-lineage s.c/x GDPR PII"
    assert (found(rows), rows.source_asset[0]) == (["error gap s.b/x PII", left_behind], "s.z")
    assert "error gap s.b/x GDPR PCI PII" in found(after(old, tags=[*TAGS, "s.a/x PCI"]))


def test_what_was_mended_is_counted(old):
    rows = after(old, EDGES[:1])
    assert rows.attrs["summary"]["baseline"] == {"accepted": 1, "gone": 1}


def test_checking_nothing_is_never_accepted(cli):
    cli("check", "--output", "answer.json", status=1)
    cli("check", "--baseline", "answer.json", status=1)
    cli("check", "--write-baseline", "baseline.json", status=2)
    assert not Path("baseline.json").exists()


def test_a_baseline_that_a_spreadsheet_saved_reads_the_same():
    header = ";".join(IDENTITY).title()
    text = f'sep=;\rAccepted gaps\r{header}\r\rgap;error;;b;\'=x;"GDPR;PII";;;a;é\r'
    Path("baseline.csv").write_bytes(text.encode("cp1252"))
    assert read_baseline(Path("baseline.csv")).findings.to_numpy().tolist() == [
        ["gap", "error", "", "b", "=x", ["GDPR", "PII"], "", "", "a", "é", []]
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "There is no baseline"),
        (b"", "neither JSON nor a CSV"),
        (b'[{"rule": "gap"', "line 1"),
        (b'{"rule": "gap"}', "not a list"),
        (b'[{"rule": "gap"}]', "finding 1: 'severity'"),
        (b"[1]", "finding 1: 'rule'"),
        (b"[" * 100_000, "is no baseline"),
        (b"asset,column,tag\na,x,PII\n", "the field 'rule'"),
        (b"\x89PNG\0\0\0\rIHDR", "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_baseline_is_refused(content, cause):
    if content is not None:
        Path("baseline.json").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_baseline(Path("baseline.json"))
