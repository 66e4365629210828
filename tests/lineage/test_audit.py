"""The audit's rules, on both stores."""

import csv
import io
import json

import pytest

from support.estates import name, verdicts, write_estate


def test_the_small_estate_gives_exactly_its_audit(cli, cases, store_address):
    cli("load", cases / "estate", "--store", store_address)
    audit = cli("audit", "--format", "csv", "--store", store_address)
    expected = list(csv.DictReader((cases / "estate-audit.csv").open()))
    found = csv.DictReader(io.StringIO(audit.out))
    assert [{field: row[field] for field in expected[0]} for row in found] == expected
    assert audit.err.startswith(
        "Coverage 33.3%, with 0 blind spots. 5 gaps and 1 open review in 9 flows from 2 sources"
    )
    assert "3  dw.orders_enriched.customer_email  (copy from dw.stg_customers.email)" in audit.err
    assert "no-column-lineage at mart.top_customers" in audit.err


def test_the_shopify_email_reaches_exactly_the_known_columns(estate, cases, shared_data):
    project = shared_data / "dbt" / "shopify_postgres_v11"
    estate.load(project)
    estate.tag("shopify_customer_data.email", "PII")
    nodes = json.loads((project / "manifest.json").read_text())["nodes"]
    known = json.loads((cases / "shopify-email.json").read_text())["downstream"]

    gaps = estate.audit(gaps=True)
    found = [(row.target_asset.split(".")[-1], row.target_column) for row in gaps.itertuples()]
    assert sorted(found) == sorted((nodes[each["node"]]["alias"], each["column"]) for each in known)
    trace = estate.trace("shopify_customer_data.email")
    key = trace[(trace.column == "customer_cohort_id") & (trace.exposure == "identifying")]
    assert key.kind.tolist() == ["hash"]


RULES = {
    "a tag that comes back is no new source": (
        ["a/x > b/x", "b/x > c/x", "c/x > d/x"],
        ["a/x PII", "c/x PII"],
        {"a/x > b/x": "dropped", "a/x > c/x": "propagated", "a/x > d/x": "dropped"},
    ),
    "a tag past a mask is": (
        ["a/x > b/x mask", "b/x > c/x"],
        ["a/x PII", "b/x PII"],
        {"b/x > c/x": "dropped"},
    ),
    "each holder on a cycle is a source": (
        ["a/x > b/x", "b/x > a/x", "b/x > c/x"],
        ["a/x PII", "b/x PII", "c/x PII"],
        dict.fromkeys(["a/x > b/x", "b/x > a/x", "a/x > c/x", "b/x > c/x"], "propagated"),
    ),
    "spellings of one tag": (
        ["a/x > b/x", "a/x > c/x", "a/x > d/x", "a/x > e/x"],
        ["a/x pii", "b/x PII.email", "c/x contains_pii: true", "d/x pii=email", "e/x pii=false"],
        {f"a/x > {t}/x": "propagated" for t in "bcd"} | {"a/x > e/x": "dropped"},
    ),
    "past a table edge, the trail goes from asset to asset": (
        ["a/x > b/x", "b > c", "c/y > d/y", "c/y > e/y mask"],
        ["a/x PII", "d/z PII"],
        {"a/x > b/x": "dropped", "a/x > c": "dropped", "a/x > d": "propagated"},
    ),
}


@pytest.mark.parametrize(("edges", "tags", "expected"), RULES.values(), ids=RULES)
def test_rules(estate, edges, tags, expected):
    estate.load(write_estate("estate", edges, tags))
    assert verdicts(estate.audit()) == expected


def test_options(estate, cases):
    estate.load(cases / "estate")
    assert set(estate.audit(tag="gdpr").source_tags.map(tuple)) == {("GDPR",)}
    assert set(estate.audit(source="ledger").target_asset) == {"fin.ledger_v", "revenue_dashboard"}
    from_midway = estate.audit(source="orders_enriched.customer_email")
    assert from_midway.lost_at.tolist() == ["mart.top_customers.contact"] * 2


def test_a_pair_of_assets_has_its_worst_verdict(estate):
    edges = ["a/x > b/x", "a/y > m/y", "m/y > b/y tokenise"]
    estate.load(write_estate("estate", edges, ["a/x PII", "a/y PCI", "b/x PII", "m/y PCI"]))
    row = estate.audit(level="asset").set_index("target_asset").loc["b"]
    assert (row.verdict, row.hops, row.exposure) == ("dropped", 1, "identifying")
    assert (row.inherited_tags, row.dropped_tags, row.inheritance_pct) == (["PII"], ["PCI"], 50)


DOUBTS = {
    "No source": (["a/x > b/x"], ["a/x Internal"], []),
    "No known lineage carries the values of 1 of 1 source": (["a/x > b/x"], ["a/z PII"], []),
    "copied from deleted assets, which are no sources (a.x)": (["a/x > b/x"], ["a/x PII"], ["a"]),
}


@pytest.mark.parametrize(("warning", "tables"), DOUBTS.items(), ids=DOUBTS)
def test_an_empty_audit_never_looks_like_a_pass(cli, store_address, warning, tables):
    cli("load", write_estate("estate", *tables), "--store", store_address)
    audit = cli("audit", "--format", "json", "--store", store_address)
    assert audit.rows == []
    assert warning in audit.err
    assert "Coverage" not in audit.err


def test_no_shape_of_graph_is_too_deep_or_too_tangled(estate):
    chain = [f"c{n}/x > c{n + 1}/x" for n in range(1000)]
    diamonds = [f"d{n}/{a} > d{n + 1}/{b}" for n in range(41) for a in "lr" for b in "lr"]
    ring = [f"r{n}/x > r{(n + 1) % 50}/x" for n in range(50)]
    estate.load(
        write_estate("estate", chain + diamonds + ring, ["c0/x PII", "d0/l PII", "r0/x PII"])
    )

    audit = estate.audit()
    deepest = audit.groupby("source_asset").hops.agg(["size", "max"])
    assert deepest.to_numpy().tolist() == [[1000, 1000], [82, 41], [49, 49]]
    assert set(audit.lost_at[audit.source_asset == "c0"]) == {"c1.x"}
    assert estate.trace("c1000.x", upstream=True).hops.max() == 1000


def test_hundreds_of_sources_each_keep_their_own_trail(estate):
    edges = [f"a/c{n} > b/c{n}" for n in range(300)]
    estate.load(write_estate("estate", edges, [f"a/c{n} PII" for n in range(0, 300, 2)]))
    audit = estate.audit()
    assert sorted(audit.source_column) == sorted(f"c{n}" for n in range(0, 300, 2))
    assert audit.source_column.tolist() == audit.target_column.tolist()
    assert len(estate.trace("a").query("column != ''")) == 300
    assert len(estate.trace("b", upstream=True).query("column != ''")) == 300


def test_no_breaks_in_an_empty_store_is_no_all_clear(cli, store_address):
    assert "Nothing is loaded" in cli("breaks", "--store", store_address).err


def trace(estate, start, **options):
    rows = estate.trace(start, **options).itertuples()
    return {name(row.asset, row.column): (row.hops, row.exposure, row.via) for row in rows}


def test_a_trace_shows_the_strongest_path(estate):
    edges = ["a/x > c/x mask", "a/x > b/x hash", "b/x > c/x", "a/x > f indirect", "f/y > g/y"]
    estate.load(write_estate("estate", [*edges, "c > d", "d/y > e/y", "a/x > n/x aggregate"]))
    assert trace(estate, "a.x") == {
        "b/x": (1, "identifying", "a.x"),
        "n/x": (1, "aggregated", "a.x"),
        "f": (1, "indirect", "a.x"),
        "c/x": (2, "identifying", "b.x"),
        "d": (3, "possible", "c.x"),
        "e": (4, "possible", "d"),
    }
    assert trace(estate, "e.y", upstream=True) == {
        "d/y": (1, "identifying", "e.y"),
        "c/x": (2, "possible", "d"),
        "b/x": (3, "possible", "c.x"),
        "a/x": (4, "possible", "b.x"),
    }
