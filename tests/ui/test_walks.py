"""Whole tasks, in Chromium, against the real command. Every request stays on this machine."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError as BrowserTimeoutError
from playwright.sync_api import expect

import dyetrace
from support.app import serving
from support.canvas import Canvas
from support.estates import write_estate

PATIENCE = 120_000
CLICKS = 3
IDLE = "[data-test-script-state=notRunning]"
EMAIL = "public.customers.email"


@pytest.fixture(scope="module")
def site(demo, tmp_path_factory):
    """The address and the folder of a running `dyetrace demo`."""
    folder = tmp_path_factory.mktemp("site") / "dyetrace-demo"
    shutil.copytree(demo, folder)
    with serving("demo", cwd=folder.parent) as url:
        yield url, folder


@pytest.fixture
def page(browser_page):
    browser_page.set_viewport_size({"width": 1280, "height": 1400})
    browser_page.set_default_timeout(PATIENCE)
    return browser_page


def see(page, text):
    """Wait for a text, and for the run that drew it to end."""
    page.get_by_text(text).first.wait_for()
    page.locator(IDLE).wait_for()


def press(page, label):
    page.get_by_role(
        "button", name=re.compile(rf"(^|\s){re.escape(label)}(, \d.*| expand_more)?$")
    ).click()


def open_first_row(page, text):
    """The grid is a canvas. It gives no sign of being ready, and drops a click that comes early."""
    grid = page.get_by_test_id("stDataFrame").first
    for _ in range(CLICKS):
        page.locator(IDLE).wait_for()
        if page.get_by_text(text).count():
            break
        grid.locator("td").first.wait_for(state="attached")
        grid.click(position={"x": 60, "y": 52})
        with suppress(BrowserTimeoutError):
            page.get_by_text(text).first.wait_for(timeout=PATIENCE / 10)
    see(page, text)


def save(page, label):
    with page.expect_download() as download:
        press(page, label)
    return Path(download.value.path()).read_text(encoding="utf-8")


def places(canvas):
    """The id and the status of each node, by its full name."""
    script = "root => [...root.view.model.nodes.values()].map(n => [n.title, n.id, n.status])"
    return {title.split("\n")[0]: rest for title, *rest in canvas.root.evaluate(script)}


def test_an_analyst_finds_where_a_tag_was_lost_and_mends_it(page, site):
    page.goto(site[0])
    page.get_by_role("link", name="Explore").click()
    page.get_by_role("textbox", name="Search").fill("contact_email")
    page.keyboard.press("Enter")
    page.get_by_text("Or start from").wait_for(state="detached")
    open_first_row(page, "Blast radius of exports.crm_sync.contact_email")
    page.get_by_role("textbox", name="Search").fill(EMAIL)
    page.keyboard.press("Enter")
    see(page, f"Blast radius of {EMAIL}")

    canvas = Canvas(page)
    ids = {name: node for name, (node, _) in places(canvas).items()}
    lost, below = ids["staging.stg_customers.email"], ids["marts.dim_customers.contact_email"]
    assert canvas.is_red(lost)
    assert not canvas.is_red(ids["raw.shop_customers.email"])
    canvas.click(lost)
    see(page, "Path to staging.stg_customers.email")
    expect(page.locator("td", has_text="LOWER(TRIM(email))")).to_be_attached(timeout=PATIENCE)

    zoom = canvas.zoom()
    canvas.click(lost, "fold")
    canvas.wait_for(below, present=False)
    see(page, "Not drawn")
    assert canvas.zoom() == zoom
    page.goto(page.url)  # as a colleague would
    see(page, "Not drawn")
    canvas = Canvas(page)
    assert canvas.selected() == lost
    canvas.click(lost, "expand")
    canvas.wait_for(below)
    page.get_by_text("Not drawn").wait_for(state="detached")
    assert "contact_email" in save(page, "HTML")

    press(page, "Inherit the tags")
    press(page, "Inherit")
    canvas.wait_until("view.model.nodes.get(argument).status === 'tagged'", lost)
    assert canvas.statuses()[below] == "lost"


def test_a_privacy_engineer_excepts_a_gap_and_plans_an_erasure(page, site):
    page.goto(f"{site[0]}/gaps?q=phone")
    see(page, "Click a row")
    open_first_row(page, "Path to staging.stg_customers.phone")
    canvas = Canvas(page)
    assert canvas.is_red(canvas.selected())
    press(page, "Record an exception")
    page.get_by_label("Reason").fill("Kept for support calls")
    press(page, "Record")
    see(page, "Decisions")
    page.keyboard.press("Escape")
    press(page, "Fix")
    assert "stg_customers" in save(page, "Statements for Snowflake")
    page.keyboard.press("Escape")

    page.get_by_test_id("stHeader").get_by_role("link", name="Erasure").click()
    see(page, "Or start from")
    open_first_row(page, f"Erasure by {EMAIL}")
    page.get_by_label("The person's value").fill("o'neil@example.com")
    page.keyboard.press("Enter")
    see(page, "safely quoted")
    script = save(page, "Postgres script")
    assert "DELETE FROM public.customers" in script
    assert "'o''neil@example.com'" in script
    assert "neil" not in page.url


def test_an_incident_lead_scopes_a_breach_and_reports_it(page, site):
    page.goto(f"{site[0]}/breach")
    page.get_by_role("combobox", name="principal").click()
    page.get_by_role("option", name="svc_campaigns").click()
    page.keyboard.press("Escape")
    page.get_by_label("Since").fill("2026-03-14")
    press(page, "Scope it")
    see(page, "Where the data came from")
    press(page, "Save as a session")
    page.get_by_role("textbox", name="Session name").fill("March *leak*")
    press(page, "Save")
    see(page, "Breach: March *leak*")
    page.get_by_label("A note").fill("The key is revoked")
    press(page, "Add the note")
    see(page, "Added the note")

    page.goto(page.url)
    see(page, "The key is revoked")
    assert places(Canvas(page))[EMAIL][1] == "source"
    press(page, "Report")
    report = save(page, "Report, Markdown")
    assert "unknown-bucket" in report
    assert "The key is revoked" in report


def test_a_load_from_elsewhere_shows_up_and_its_names_stay_text(page, site, tmp_path):
    url, folder = site
    odd = "![i](p)<b>__bold__</b>:smile:"
    page.goto(f"{url}/explore?name=late.x")
    see(page, "Nothing is named")
    edges = tmp_path / "edges.csv"
    edges.write_text(f"source_asset,source_column,target_asset,target_column\nlate,x,later,{odd}\n")
    with dyetrace.open(folder / ".dyetrace") as estate:
        estate.load(edges, write_estate(tmp_path / "tags", tags=["late/x PII"]))
    see(page, f"Path to later.{odd}")
    assert not page.get_by_test_id("stMain").locator("img, b").count()


def test_the_gaps_of_a_real_dbt_project_are_red(page, store_address, shared_data):
    with dyetrace.open(store_address) as estate:
        estate.load(shared_data / "dbt" / "shopify_postgres_v11")
        estate.tag("shopify_customer_data.email", "PII")
        gaps = estate.audit(gaps=True)
    with serving("app", "--store", store_address) as url:
        page.goto(f"{url}/explore?name=shopify_customer_data.email")
        see(page, "Path to")
        canvas = Canvas(page)
        red = {
            name: node
            for name, (node, status) in places(canvas).items()
            if status in ("gap", "lost")
        }
        assert red.keys() == set(gaps.target_asset + "." + gaps.target_column)
        canvas.press("Fit")
        assert all(canvas.is_red(node) for node in list(red.values())[::4])
