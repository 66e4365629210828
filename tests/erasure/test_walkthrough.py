"""docs/erasure.md, run as it is written."""

import re
from pathlib import Path

import dyetrace
from support.docs import DOCS, run_page
from support.erasing import DuckDB

PAGE = (DOCS / "erasure.md").read_text(encoding="utf-8")


def test_the_demo_customer_is_erased(cli, store_address):
    run_page(cli, "erasure.md", store=store_address)
    with dyetrace.open(store_address) as estate:
        plan = estate.erasure("customers.email").set_index("asset")
    steps = re.findall(r"^\| `(\w+\.\w+)` \| (\w+) \|(?: `(.*)`)? \|$", PAGE, re.MULTILINE)
    assert len(steps) == 6
    assert steps == [(asset, plan.action[asset], plan.locator[asset]) for asset, *_ in steps]

    database = DuckDB("shop.duckdb")
    before = database.contents()
    counts = database.erase(Path("erase.sql").read_text())
    after = database.contents()
    database.close()

    shown = re.findall(r"^\| `(\S+)` \| \w+ \| (\d) \| (\d) \|$", PAGE, re.MULTILINE)
    assert len(shown) == 6
    assert all(counts[asset] == (int(was), int(remains)) for asset, was, remains in shown)
    deleted = {asset.removeprefix("public.") for asset in plan.index[plan.action == "delete"]}
    gone = {table: (before[table] - after[table]).total() for table in before}
    by_order = {"orders", "payments", "raw.shop_orders", "raw.shop_payments"}
    by_order |= {"marts.fct_orders", "marts.fraud_signals"}
    expected = dict.fromkeys(deleted, 1) | dict.fromkeys(by_order, 3)
    assert {table: rows for table, rows in gone.items() if rows} == expected
    holding = {table for table, rows in after.items() if "'customer51@" in "".join(rows)}
    assert holding == {"secure.legal_holds"}
