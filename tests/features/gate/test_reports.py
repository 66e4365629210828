import io
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
from openpyxl import load_workbook

from dyetrace.lineage.audit import FIELDS
from dyetrace.output.workbook import to_workbook
from support.gate import open_case
from support.templates import copied_estate

ODD = "=1+1|<img/src=x>*_[a](b)`&\x07"
LABELS = "asset,column,tag,propagate\na,x,PII,false\na,x,GDPR,\nb,x,GDPR,\nok,x,PII,\nok,x,GDPR,\n"


@copied_estate
def odd():
    return open_case(
        ".dyetrace",
        policy="tags: {PII: {access_policy: mask_pii}}",
        edges=["a/x > b/x hash", f"b/x > c/{ODD}", "a/x > ok/x", "a/x > d/n aggregate", "ok > out"],
        files={"labels.csv": LABELS, "about.csv": "asset,owner\nb,#REF!\nc,@everyone\n"},
    )


def test_coverage(odd):
    def figures(by):
        return odd.coverage(by)[[by, "flows", "gaps", "reviews", "coverage"]].to_numpy().tolist()

    assert figures("tag") == [["PII", 5, 3, 1, 20], ["GDPR", 5, 2, 1, 40]]
    assert figures("hops") == [[1, 3, 1, 1, 33.3], [2, 2, 2, 0, 0]]
    assert ["hash", 1, 1, 0, 0] in figures("kind")
    assert odd.hot_spots().lost_at[0] == "b.x"


def test_markdown_keeps_names_as_text(cli, odd):
    text = cli("check", "--format", "markdown", status=1).out
    assert text.startswith("### dyetrace: Check failed: 3 errors and 1 warning.")
    assert r"| gap | c.=1+1\|\<img/src=x\>\*\_\[a\](b)\`\&  |" in text
    assert r"(`dyetrace fix`), or record an exception. | \@everyone |" in text
    assert "- no-column-lineage at ok" in text


def test_markdown_fits_a_comment_and_says_what_is_left_out(cli):
    edges = [f"a/x > b/c{number}" for number in range(2000)]
    open_case(".dyetrace", edges=edges, tags=["a/x PII"]).close()
    text = cli("check", "--format", "md", status=1).out
    assert len(text) < 65_536
    assert f"And {2000 - text.count('| gap |'):,} more." in text


def test_junit(cli, odd):
    cli("check", "--output", "report.xml", status=1)
    root = ElementTree.parse("report.xml").getroot()
    assert (root.get("failures"), root.get("skipped"), root.get("errors")) == ("3", "1", "0")
    names = [case.get("name") for case in root.iter("testcase") if case.find("failure") is not None]
    assert names[:2] == ["b.x from a.x PII hashed", f"c.{ODD[:-1]}  from a.x GDPR PII hashed"]


def test_the_page_is_offline_and_shows_each_gap(cli, odd, browser_page):
    odd.decide("d.n", "except", reason="<b>a count</b>", by="privacy")
    cli("audit", "--output", "audit.html")
    browser_page.goto(Path("audit.html").resolve().as_uri())
    gap = browser_page.locator(".gap", has_text=ODD[:-1])
    assert gap.locator("code").all_inner_texts()[:2] == ["a.x", "b.x"]
    assert gap.locator(".lost").inner_text() == "b.x"
    for part in ("hash", "mask_pii", "propagation switched off"):
        assert part in gap.inner_text()
    for part in ("a signal, not proof", "<b>a count</b>", "no-column-lineage", "dyetrace.yml"):
        assert part in browser_page.inner_text("body")
    assert browser_page.locator("img, script, link").count() == 0


def test_evidence_of_nothing_is_no_pass(cli):
    assert "This is not a pass" in cli("audit", "--format", "html").out
    cli("audit", "--output", "audit.xlsx")
    assert "Nothing is loaded" in str(list(load_workbook("audit.xlsx")["About"].values))


def test_narrowed_evidence_says_so(odd):
    page = odd.evidence("html", tag="GDPR", source="b.x").decode()
    assert "Only the flows from b.x, of GDPR" in page
    assert page.count('<article class="gap">') == 1


def test_the_workbook_holds_text_and_no_formula(odd):
    book = load_workbook(io.BytesIO(odd.evidence("xlsx")))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n", "b"}
    header, *rows = book["Audit"].values
    assert (list(header), len(rows)) == (FIELDS, 5)
    header, *rows = book["Gaps"].values
    gaps = {
        gap["target_asset"]: gap for row in rows for gap in [dict(zip(header, row, strict=True))]
    }
    assert gaps["c"]["target_column"].strip() == ODD[:-1]
    assert [gaps["b"][name] for name in ("owner", "access_policy", "propagation_off", "path")] == [
        "#REF!",
        "mask_pii",
        True,
        "a.x > [hash] b.x",
    ]


def test_a_table_too_long_for_a_sheet_goes_on_in_the_next():
    book = load_workbook(io.BytesIO(to_workbook({"T": pd.DataFrame({"n": range(5)})}, most_rows=2)))
    assert {sheet.title: [n for (n,) in sheet.values] for sheet in book} == {
        "T": ["n", 0, 1],
        "T 2": ["n", 2, 3],
        "T 3": ["n", 4],
    }
