"""The pages that write, in Chromium, on both stores. Each test acts at once and reads the store."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dyetrace.features.breach.details import DETAILS
from support.app import Site, serving
from support.browser import PATIENCE
from support.estates import write_estate
from support.loading import write

LOST = "staging.stg_customers.email"


@pytest.fixture(scope="module", params=["embedded", "neo4j"])
def running(request, demo, tmp_path_factory):
    folder = shutil.copytree(demo, tmp_path_factory.mktemp("site") / "demo")
    store, variables = str(folder / ".dyetrace"), {}
    with Site("", store, folder).estate() as estate:
        estate.backup(folder / "demo.backup")
    if request.param == "neo4j":
        server = request.getfixturevalue("neo4j_server")
        server.start()
        store, variables = server.url, server.environment
    with serving("app", "--store", store, cwd=folder, variables=variables) as url:
        yield Site(url, store, folder), variables


@pytest.fixture
def site(running, monkeypatch):
    """The running app, with the demo as it was before any test."""
    site, variables = running
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with site.estate() as estate:
        estate.restore(site.folder / "demo.backup", replace=True)
    return site


@pytest.fixture
def store(site):
    with site.estate() as estate:
        yield estate


def decided(store):
    return [(row.asset, row.decision, *row.tags) for row in store.decisions().itertuples()]


def record_exception(tab, reason="Agreed with legal"):
    tab.press("Except")
    tab.fill("Reason", reason)
    tab.press("Record the exception")


def test_a_decision_lands_on_the_row_that_was_clicked(tab, store):
    tab.open("gaps?q=newsletter")
    tab.click_row("flows", "newsletter_list")
    tab.see("Path to marts.newsletter_list")
    tab.fill("Name contains", "crm_sync", enter=True)
    expect(tab.rows("flows")).to_have_count(1, timeout=PATIENCE)
    tab.click_row("flows", "crm_sync")
    tab.see("Path to exports.crm_sync")  # until then, the last row's buttons may still show
    record_exception(tab, "")
    tab.see("Still missing: Reason")
    tab.fill("Reason", "Agreed with legal")
    tab.press("Record the exception")
    tab.see("Recorded an exception")
    assert decided(store) == [("exports.crm_sync", "except", "GDPR", "PII")]

    tab.press("Reset the filters")
    tab.click_row("flows", "fraud_signals")
    tab.see("Path to marts.fraud_signals")
    record_exception(tab)
    tab.see("Recorded an exception for marts.fraud_signals")
    assert store.decisions().via.tolist() == ["", "staging.stg_payments.card_number"]
    assert "blocked" not in set(store.audit().verdict)

    tab.rows("decisions").filter(has_text="crm_sync").locator(".action").dblclick()
    assert "exports.crm_sync" in tab.confirm("Withdraw", twice=True)
    tab.see("Withdrew the decision")
    assert decided(store) == [("marts.fraud_signals", "except", "PCI")]


def test_a_decision_keeps_the_page_and_the_next_row_opens(tab, store):
    store.load(write_estate("wide", [f"a/x > t{n:03}/x" for n in range(60)], ["a/x PII"]))
    tab.open("gaps?q=a.x")
    tab.click_row("flows", "t000")
    tab.see("Path to t000.x")  # the list shrinks to make room for it, and its buttons move
    tab.press("Next")
    for place in ("t050", "t051"):
        tab.click_row("flows", place)
        tab.page.get_by_text(f"Path to {place}.x").wait_for()
        record_exception(tab)
        tab.see(f"Recorded an exception for {place}")
        assert "page=2" in tab.page.url
    assert store.decisions().asset.tolist() == ["t050", "t051"]


def test_one_decision_does_not_erase_another(tab, store):
    store.decide(LOST, "inherit", reason="It is the address", tag="PII")
    tab.open(f"gaps?q={LOST}")
    tab.click_row("flows", re.compile(f"{LOST}.*{LOST}", re.DOTALL))  # the target, and lost at
    record_exception(tab)
    tab.see("Recorded an exception")
    both = [
        ("staging.stg_customers", "except", "GDPR"),
        ("staging.stg_customers", "inherit", "PII"),
    ]
    assert sorted(decided(store)) == both
    tab.press("Tag")
    tab.fill("A tag for", "PII")
    tab.press("Add the tag")
    tab.see(f"Tagged {LOST} PII")
    assert sorted(decided(store)) == both


def test_an_upload_asks_before_it_replaces_and_unload_takes_the_named_feed(tab, store):
    def edges():
        return dict(store.feeds()[["feed", "edges"]].to_numpy())

    sheet = write(Path("tags.csv"), "asset,column,tag\npublic.customers,emial,PII\n")
    before = edges()
    tab.open("data")
    tab.press("Load the files")
    tab.see("Still missing: Files, Feed")
    tab.upload(sheet, "pipelines")
    assert "loses 20 of its 20 edges" in tab.confirm("Cancel")
    assert edges() == before
    tab.fill("Feed", "sheet")
    tab.press("Load the files")
    tab.see("PII on public.customers.emial matched nothing")
    assert tab.field("Feed").input_value() == ""
    assert not tab.page.get_by_test_id("stFileUploader").get_by_text("tags.csv").count()

    tab.press_in_row("feeds", "tableau")
    tab.page.get_by_role("dialog").wait_for()
    store.load(write_estate("first", ["a/x > b/x"]), feed="a first")
    assert "Unload the feed tableau" in tab.confirm("Unload")
    tab.see("Unloaded tableau")
    assert edges().keys() == before.keys() - {"tableau"} | {"sheet", "a first"}

    tab.upload(write(Path("empty.json"), "[]"), "pipelines")
    tab.confirm("Replace")
    tab.see("as the feed pipelines")
    assert edges()["pipelines"] == 0


def test_a_session_keeps_its_report_and_asks_before_it_merges_narrows_or_goes(tab, store):
    store.save_session("march-leak", "marts.ad_audience")
    tab.open("breach?name=marts.dim_customers")
    tab.page.get_by_text("Details for the Art. 33 report").click()
    for field, detail in DETAILS.items():
        tab.fill(detail.label, f"About {field[:5]}")
    tab.fill("Aware since", "2026-03-15 09:30")
    tab.fill("Session name", "March-Leak")
    tab.press("Save as a session")
    assert "march-leak exists" in tab.confirm("Cancel")
    assert set(store.session("march-leak").asset) == {"marts.ad_audience"}
    tab.press("Save as a session")
    tab.confirm("Merge")
    tab.see("Breach: march-leak")
    name, report = tab.save("Report, Markdown")
    assert name == "breach-march-leak.md"
    assert "authority:** 2026-03-18 09:30" in report
    assert "TO FILL IN" not in report
    assert report == store.breach_report(session="march-leak")

    tab.page.get_by_role("combobox", name="Compromised assets").press("Backspace")
    tab.page.keyboard.press("Escape")
    tab.press("Save the changes")
    assert "marts.dim_customers.contact_email" in tab.confirm("Replace")
    expect(tab.rows("findings")).to_have_count(1, timeout=PATIENCE)
    assert set(store.session("march-leak").asset) == {"marts.ad_audience"}

    tab.page.get_by_role("link", name="All sessions").click()
    tab.press_in_row("sessions", "march-leak")
    tab.confirm("Delete")
    tab.see("Deleted the session")
    assert store.sessions().empty


def test_the_past_is_read_only_on_every_page_and_undo_takes_a_write_back(tab, store):
    store.tag(LOST, "PII")
    store.unload("tableau")
    tab.open("history")
    tab.click_row("log", LOST)
    tab.see("Read-only")
    tab.menu("Data")
    expect(tab.rows("feeds").filter(has_text="tableau")).to_be_visible(timeout=PATIENCE)
    assert "as_of=" in tab.page.url
    assert not tab.page.locator(".action, input[type=file]").count()

    tab.press("Back to today")
    tab.see("Load the files")
    tab.menu("History")
    tab.press_in_row("log", LOST)
    assert f"tag {LOST}" in tab.confirm("Undo")
    tab.see("Undid entry")
    assert store.log().undone.tolist()[:3] == [False, False, True]
    assert "tableau" not in set(store.feeds().feed)
