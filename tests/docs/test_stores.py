"""The pages on exports, Cypher and Neo4j."""

import io
import shlex

import pytest

import dyetrace
from support.serving import copy, flows


@pytest.fixture
def demo_in(demo):
    """Opens the demo in another store."""
    demo.backup("demo.zip")

    def restored(address):
        estate = dyetrace.open(address)
        estate.restore("demo.zip")
        return estate

    return restored


def assert_reaches_as_a_trace_does(estate, recipe):
    trace = estate.trace("public.customers.email")
    carried = trace[trace.exposure.isin(["identifying", "pseudonymous"])]
    reached = estate.query(recipe)
    assert {*reached.asset + reached.column} == {*carried.asset + carried.column}


def send(server, statements):
    """As `cypher-shell` does. Returns the last statement's rows."""
    with server.driver() as driver, driver.session(database=server.database) as session:
        return [session.run(each).values() for each in statements.strip("; \n").split(";")][-1]


# pyiceberg leaves its SQLite connections to the garbage collector.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
@pytest.mark.page("exports.md")
def test_icebergs_sql_finds_all_gaps_and_a_backup_restores_them(demo, page):
    assert "trail breaks" in dict(page.run())["export --iceberg"].err
    exec(*page.code("python"), scope := {})
    gaps = scope["db"].sql(*page.code("sql")).to_arrow_table()

    expected = demo.audit(gaps=True)[gaps.column_names].to_dict("records")
    assert expected
    assert sorted(gaps.to_pylist(), key=str) == sorted(expected, key=str)
    for name in ("assets", "audit", "columns", "edges", "tags"):
        rows = demo.audit() if name == "audit" else demo.export(name)
        assert scope["catalog"].load_table(f"dyetrace.{name}").scan().to_arrow().shape == rows.shape
    with dyetrace.open("restored") as restored:
        assert restored.audit().equals(demo.audit())


@pytest.mark.page("cypher.md", "Cypher by hand")
def test_a_query_comes_from_an_argument_from_stdin_or_from_python(demo, page, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"RETURN 6 * 7 AS answer")))
    owned, piped = (result.out for _, result in page.run())
    assert "reports.data.Signups" in owned
    assert "42" in piped
    [call] = page.code("python")
    assert list(eval(call, {"estate": demo}).n) == [7]


@pytest.mark.page("cypher.md", "On either store")
def test_the_recipes_for_either_store(page, demo_in, store_address):
    untagged, lost = page.code("cypher")
    with demo_in(store_address) as estate:
        assets, tags, gaps = estate.export("assets"), estate.export("tags"), estate.audit(gaps=True)
        bare = assets[(assets.status == "active") & ~assets.asset.isin(tags.asset)]
        assert estate.query(untagged).untagged.sum() == len(bare)
        hops = estate.query(lost)
        assert set(hops.asset + "." + hops.column) & set(gaps.lost_at)


@pytest.mark.page("cypher.md", "On the embedded store")
def test_the_recipe_for_the_embedded_store(page, demo):
    assert_reaches_as_a_trace_does(demo, *page.code("cypher"))


@pytest.mark.page("cypher.md", "On Neo4j")
def test_the_recipes_for_neo4j(page, demo_in, neo4j_server, neo4j_url):
    reach, drawn, dropped = page.code("cypher")
    with demo_in(neo4j_url) as estate:
        assert_reaches_as_a_trace_does(estate, reach)
        paths = estate.query(drawn).p
        lost_at = set(estate.audit(gaps=True, source="public.customers.email").lost_at)
    assert {target for _, _, target, _ in send(neo4j_server, dropped)} & lost_at
    send(neo4j_server, "CALL db.awaitIndexes()")  # one that is still being filled is not planned
    with neo4j_server.driver() as driver:
        plan = driver.execute_query(
            f"EXPLAIN {reach}", database_=neo4j_server.database
        ).summary.plan
    assert "NodeIndexSeek" in str(plan)
    assert {path["nodes"][0]["properties"]["key"] for path in paths} == {"email"}


@pytest.mark.page("neo4j.md")
def test_neo4j_is_loaded_emptied_and_loaded_again(page, files, cases, neo4j_server, neo4j_url):
    files({"lineage": cases / "estate"})
    page.swaps |= {"bolt://localhost:7687": neo4j_url, "...": shlex.quote(neo4j_server.password)}
    gaps = dict(page.run())["audit --gaps"].out
    assert "mart.top_customers" in gaps

    ours = "MATCH (n) WHERE any(l IN labels(n) WHERE l STARTS WITH 'Dyetrace') RETURN n LIMIT 1"
    constraints = "SHOW CONSTRAINTS YIELD name WHERE name STARTS WITH 'dyetrace'"
    assert send(neo4j_server, ours)
    send(neo4j_server, *page.code("cypher"))
    assert send(neo4j_server, ours) == send(neo4j_server, constraints) == []
    assert dict(page.run())["audit --gaps"].out == gaps


@pytest.mark.page("notebooks.md", "Opening a py2neo graph")
def test_a_notebook_opens_neo4j_through_py2neo(page, cases, neo4j_server, neo4j_url):
    page.swaps |= {
        "bolt://localhost:7687": neo4j_url,
        '("neo4j"': f'("{neo4j_server.username}"',
        'name="neo4j"': f'name="{neo4j_server.database or "neo4j"}"',
    }
    with dyetrace.open(neo4j_url) as estate:
        estate.load(cases / "estate")
    exec(*page.code("python"), scope := {"dyetrace": dyetrace, "password": neo4j_server.password})
    with scope["estate"] as estate:
        assert len(estate.feeds()) == 1


@pytest.mark.page("http.md", "Limits")
def test_the_inbox_in_neo4j_is_emptied(page, neo4j_server, neo4j_url):
    with dyetrace.open(neo4j_url) as estate:
        estate.receive([copy("a", "b")])
        send(neo4j_server, *page.code("cypher"))
        estate.receive([copy("c", "d")])
        assert flows(estate) == {"c.email > d.email"}
