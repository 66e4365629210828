import json

import pytest
from hypothesis import given

from dyetrace.loader.context import Context
from dyetrace.loader.files import limits
from dyetrace.loader.files.sources import Document
from dyetrace.loader.readers import openlineage
from dyetrace.model.errors import InputError
from dyetrace.model.facts import ROW_TYPES, Alias, Asset, Break, Change, Column, Edge, Tag
from support.loading import standing_edges
from support.shapes import QUICK, arrows, damaged
from support.shared import SHARED_DATA

DB = "postgres://db:5432"
OVERWRITE = {"lifecycleStateChange": "OVERWRITE"}


def dataset(name, columns="", namespace=DB, **facets):
    if columns:
        facets["schema"] = {"fields": [{"name": column} for column in columns.split()]}
    return {"namespace": namespace, "name": name, "facets": facets}


def source(name, *transformations):
    table, _, field = name.partition(":")
    return {"namespace": DB, "name": table, "field": field, "transformations": [*transformations]}


def lineage(**fields):
    return {"fields": {column: {"inputFields": inputs} for column, inputs in fields.items()}}


def event(inputs=(), outputs=(), state="COMPLETE", hour=9, run="r1", **job_facets):
    return {
        "eventType": state,
        "eventTime": f"2030-01-01T{hour:02}:00:00Z",
        "run": {"runId": run},
        "job": {"namespace": "jobs", "name": "nightly", "facets": job_facets},
        "inputs": list(inputs),
        "outputs": list(outputs),
    }


def read(*events):
    context = Context()
    openlineage.read(Document("events.json", list(events)), context)
    return context


def read_apart(*events):
    """As over HTTP: a load for each event, with only the memo carried between them."""
    whole = Context()
    for one in events:
        context = Context(remembered=json.loads(json.dumps(whole.memo)))
        openlineage.read(Document("request", one), context)
        whole.facts.extend(context.facts)
        whole.memo = context.memo
    return whole


def everything(context):
    return {row for row_type in ROW_TYPES for row in context.facts.rows(row_type)}


def changes(context):
    return {(row.asset, row.happening, row.at.hour) for row in happenings(context)}


def happenings(context):
    return [row for row in context.facts.rows(Change) if not row.server]


@pytest.mark.parametrize(
    ("namespace", "name", "expected"),
    [
        ("postgresql://app:secret@db:5432", "shop.public.t", ("postgres", "shop.public.t")),
        ("jdbc:mysql://db", "shop.t", ("mysql", "shop.t")),
        ("snowflake://org-account", "SHOP.RAW.T", ("snowflake", "SHOP.RAW.T")),
        ("bigquery", "my-project.raw.t", ("bigquery", "my-project.raw.t")),
        ("unitycatalog://host", r"main.raw.a\.b", ("databricks", 'main.raw."a.b"')),
        ("arn:aws:glue:eu-west-1:1", "table/raw/t", ("", "raw.t")),
        ("awsathena://athena.eu-west-1.amazonaws.com", "c.d.t", ("athena", "c.d.t")),
        ("azurecosmos://host/dbs/shop", "colls/t", ("azurecosmos", "shop.t")),
        ("azurekusto://host.kusto.windows.net", "shop/t", ("azurekusto", "shop.t")),
        ("sqlserver://host:1433", "dbo.t", ("sqlserver", "dbo.t")),
        ("mssql://host:1433", "shop.dbo.t", ("sqlserver", "shop.dbo.t")),
        ("fabric-warehouse://host", "wh.dbo.t", ("fabric", "wh.dbo.t")),
        ("fabric-lakehouse://host", "lh.dbo.t", ("fabric", "lh.dbo.t")),
        ("sqlserver://a.datawarehouse.fabric.microsoft.com", "wh.dbo.t", ("fabric", "wh.dbo.t")),
        ("bigquery", "p:raw.t$20300131", ("bigquery", "p.raw.t")),
        ("mssharepoint://host/site", "a.xlsx", ("mssharepoint", "mssharepoint://host/site/a.xlsx")),
        ("made_up", "public.t", ("", "public.t")),
        ("s3a://key:se/cret@lake", "/raw/t/", ("s3", "s3://lake/raw/t")),
        ("gs://lake", "t.csv?X-Goog-Signature=secret", ("gs", "gs://lake/t.csv")),
        ("abfss://box@acct.dfs", "t", ("abfss", "abfss://box@acct.dfs/t")),
        ("hdfs://node:8020", "/home/a@b/t", ("hdfs", "hdfs://node:8020/home/a@b/t")),
        ("file", "/data/t", ("file", "file:///data/t")),
        ("file", "file:/data/t", ("file", "file:///data/t")),
        ("dbfs", "/data/t", ("dbfs", "dbfs:///data/t")),
    ],
)
def test_datasets_get_the_names_that_other_inputs_use(namespace, name, expected):
    (asset,) = read(event([dataset(name, namespace=namespace)])).facts.rows(Asset)
    assert asset[:2] == expected


@pytest.mark.parametrize(
    ("subtype", "masking", "description", "kind"),
    [
        ("IDENTITY", False, "", "copy"),
        ("IDENTITY", True, "", "hash"),
        ("TRANSFORMATION", False, "", "transform"),
        ("TRANSFORMATION", True, "", "hash"),
        ("TRANSFORMATION", True, "hides email (safely)", "hash"),
        ("TRANSFORMATION", True, "length(t.email) AS n", "mask"),
        ("AGGREGATION", False, "", "transform"),
        ("AGGREGATION", True, "", "hash"),
        ("AGGREGATION", True, "count(t.email) AS n", "aggregate"),
        ("AGGREGATION", False, "max(email)", "transform"),
        ("AGGREGATION", False, "count(other)", "transform"),
        (None, False, "", "unknown"),
    ],
)
def test_a_vague_transformation_takes_the_stronger_kind(subtype, masking, description, kind):
    how = {"type": "DIRECT", "subtype": subtype, "masking": masking, "description": description}
    context = read(event([], [dataset("b", columnLineage=lineage(x=[source("a:email", how)]))]))
    assert [edge.kind for edge in standing_edges(context)] == [kind]


@pytest.mark.parametrize(("old", "kind"), [("IDENTITY", "copy"), ("MASKED", "hash")])
def test_the_old_form(old, kind):
    facet = {"fields": {"x": {"inputFields": [source("a:email")], "transformationType": old}}}
    assert arrows(read(event([], [dataset("b", columnLineage=facet)]))) == {f"a:email > b:x {kind}"}


def test_whole_row_inputs_collapse_to_one_edge():
    group = source("a:town", {"type": "INDIRECT", "subtype": "GROUP_BY"})
    case = source("a:age", {"type": "INDIRECT", "subtype": "CONDITIONAL"})
    total = source("a:n", {"type": "DIRECT", "subtype": "AGGREGATION", "description": "sum(n)"})
    facet = lineage(x=[group, total], y=[group, case]) | {"dataset": [source("c:id")]}
    context = read(event([dataset("a"), dataset("c")], [dataset("b", columnLineage=facet)]))
    assert arrows(context) == {
        "a:town > b indirect",
        "c:id > b indirect",
        "a:age > b:y reveal",
        "a:n > b:x aggregate",
    }
    assert [row[1:4] for row in context.facts.rows(Break)] == [("a", "town", "small-group")]


@pytest.mark.parametrize(("test", "kind"), [("age > 17", "reveal"), ("age IS NULL", "mask")])
def test_the_jobs_sql_says_what_a_condition_tells(test, kind):
    case = source("a:age", {"type": "INDIRECT", "subtype": "CONDITIONAL"})
    output = dataset("b", columnLineage=lineage(y=[case]))
    sql = {"query": f"INSERT INTO b (y) SELECT {test} FROM a"}
    assert arrows(read(event([dataset("a")], [output], sql=sql))) == {f"a:age > b:y {kind}"}


def test_a_subscription_does_not_name_its_topic():
    context = read(event([dataset("subscription:p:s", namespace="pubsub")], [dataset("b")]))
    assert [row.asset for row in context.facts.rows(Break)] == ["subscription:p:s"]


@pytest.mark.parametrize(
    ("columns", "table_edges"),
    [("x", {"c > b"}), ("x y", {"a > b incomplete", "c > b incomplete"})],
)
def test_what_column_lineage_omits_keeps_a_table_edge(columns, table_edges):
    output = dataset("b", columns, columnLineage=lineage(x=[source("a:email")]))
    context = read(event([dataset("a"), dataset("c")], [output]))
    assert arrows(context) == {"a:email > b:x", *table_edges}


def test_malformed_lineage_is_not_taken_for_complete():
    output = dataset("b", columnLineage=lineage(x=[source("a:email")], y="a.phone"))
    context = read(event([dataset("a")], [output]))
    assert "a > b incomplete" in arrows(context)
    assert "lineage of b is partly malformed" in context.warnings[0]


def test_the_lineage_facet_of_a_job_and_of_a_dataset():
    facet = {"inputs": [source("c")], "fields": {"x": {"inputs": [source("a:email")]}}}
    of_job = {"job": {"name": "j", "facets": {"lineage": {"entries": [dataset("b") | facet]}}}}
    of_dataset = {"eventTime": "2030-01-01T09:00:00Z", "dataset": dataset("b", lineage=facet)}
    assert arrows(read(of_job)) == arrows(read(of_dataset)) == {"a:email > b:x", "c > b"}


def test_facets_describe_the_dataset():
    described = dataset(
        "users",
        namespace="s3://lake",
        schema={"fields": [{"name": "home", "type": "struct", "fields": [{"name": "city"}]}]},
        tags={"tags": [{"key": "pii", "value": "true", "field": "home.city"}, {"key": "gold"}]},
        ownership={"owners": [{"name": "team:growth"}]},
        documentation={"description": "gone", "_deleted": True},
        symlinks={"identifiers": [{"namespace": "hive://h", "name": "raw.users", "type": "TABLE"}]},
    )
    facts = read(event([described])).facts
    assert facts.rows(Asset)[0][2:6] == ("table", "growth", "", "")
    assert facts.rows(Alias)[0][:4] == ("", "raw.users", "s3", "s3://lake/users")
    assert [(c.column, c.position) for c in facts.rows(Column)] == [
        ("home", 0),
        ("home.city", None),
    ]
    assert [tag[2:5] for tag in facts.rows(Tag)] == [("home.city", "pii", "true"), ("", "gold", "")]


def test_a_deleted_tags_facet_takes_the_tags_off():
    output = dataset("b", tags={"_deleted": True, "tags": [{"key": "pii"}]})
    context = read(event([], [output]))
    assert changes(context) == {("b", "retagged", 9)}
    assert not context.facts.rows(Tag)


@pytest.mark.parametrize("reader", [read, read_apart])
@pytest.mark.parametrize("order", [1, -1])
def test_a_run_joins_across_events_and_outlives_its_own_overwrite(reader, order):
    start = event([dataset("a")], state="START", hour=8)
    complete = event([], [dataset("b", lifecycleStateChange=OVERWRITE)])
    context = reader(*[start, complete][::order])
    (edge,), (change,) = context.facts.rows(Edge), happenings(context)
    assert arrows(context) == {"a > b"}
    assert change.at <= edge.at


@pytest.mark.parametrize("reader", [read, read_apart])
@pytest.mark.parametrize(
    ("end", "expected"),
    [("COMPLETE", {("b", "overwritten", 8)}), ("FAIL", set()), ("RUNNING", set())],
)
def test_only_a_completed_run_overwrites(reader, end, expected):
    start = event([dataset("a")], [dataset("b", lifecycleStateChange=OVERWRITE)], "START", 8)
    context = reader(start, event(state=end))
    assert arrows(context) == {"a > b"}
    assert changes(context) == expected


def test_a_merge_overwrites_nothing():
    assert not changes(read(event([dataset("b")], [dataset("b", lifecycleStateChange=OVERWRITE)])))


def test_a_rename_keeps_the_trail():
    rename = {"lifecycleStateChange": "RENAME", "previousIdentifier": dataset("a")}
    context = read(event([], [dataset("b", lifecycleStateChange=rename)]))
    assert arrows(context) == {"a:* > b:* copy", "b:* > a:* copy"}
    assert changes(context) == {("a", "dropped", 9)}


def test_runs_do_not_mix_and_few_are_remembered():
    runs = range(limits.MAX_REMEMBERED_RUNS + 5)
    opened = event([dataset("a")], state="START", hour=1, run="open")
    context = read(opened, *(event([], [dataset("b")], run=f"r{n}") for n in runs))
    remembered = context.memo["openlineage_runs"]
    assert not arrows(context)
    assert len(remembered) == limits.MAX_REMEMBERED_RUNS
    assert "open" in remembered


@pytest.mark.parametrize(
    "query",
    [
        "INSERT INTO b SELECT md5(email) FROM a",
        "SELECT md5(email) AS x FROM s.a",
        "CREATE TABLE db.s.b AS SELECT md5(a.email) AS x FROM db.s.a",
    ],
)
def test_sql_gives_the_columns_that_are_missing(query):
    job = event([dataset("db.s.a", "email")], [dataset("db.s.b", "x")], sql={"query": query})
    assert arrows(read(job)) == {"db.s.a:email > db.s.b:x hash"}


def test_sql_settles_a_guess_and_adds_to_partial_lineage():
    vague = source("a:email", {"type": "DIRECT", "subtype": "AGGREGATION", "masking": True})
    output = dataset("b", "n last", columnLineage=lineage(n=[vague]))
    sql = {"query": "INSERT INTO b SELECT count(email), max(email) FROM a"}
    context = read(event([dataset("a")], [output], sql=sql))
    assert arrows(context) == {"a:email > b:n aggregate", "a:email > b:last transform"}


def test_sql_that_does_not_parse_leaves_the_table_edge():
    assert arrows(read(event([dataset("a")], [dataset("b")], sql={"query": "(("}))) == {"a > b"}


def test_no_literal_or_password_is_kept():
    how = {"type": "DIRECT", "description": "concat(email, 'secret')"}
    where = {"type": "INDIRECT", "subtype": "FILTER", "description": "WHERE (email = secret)"}
    output = dataset("b", "x y", columnLineage=lineage(x=[source("a:email", how, where)]))
    sql = {"query": "INSERT INTO b SELECT email, id FROM a WHERE email = 'secret'"}
    context = read(event([dataset("a", namespace="postgres://u:secret@db")], [output], sql=sql))
    assert "a:id > b:y copy" in arrows(context)
    assert "secret" not in repr([everything(context), context.memo, context.warnings])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (7, "must be a JSON object"),
        ({"eventType": "START"}, "must have a job or a dataset"),
        (event() | {"eventTime": "noon"}, "eventTime is not a time"),
        (event() | {"eventType": "DONE"}, "eventType is none of"),
        (event() | {"inputs": {}}, "inputs must be an array"),
        (event([], [{"namespace": DB}]), "outputs[0] has no name"),
    ],
)
def test_a_bad_event_is_an_error_alone_and_a_warning_among_good_ones(bad, cause):
    assert cause in openlineage.problem(bad)
    with pytest.raises(InputError, match=r"events\.json, event 1: "):
        read(bad)
    (warning,) = read(event(), bad).warnings
    assert warning.startswith("events.json, event 2: ")


@pytest.mark.parametrize(
    "other", [[], 3, {"nodes": {}}, [{"source_asset": "a", "target_asset": "b", "job": "j"}]]
)
def test_other_json_is_not_claimed(other):
    assert not openlineage.claims(Document("", other))


FULL = event(
    [dataset("a", "email", symlinks={"identifiers": [dataset("t") | {"type": "TABLE"}]})],
    [
        dataset(
            "b",
            "x y",
            columnLineage=lineage(x=[source("a:email", {"description": "md5(email)"})]),
            tags={"tags": [{"key": "pii", "value": "true", "field": "x"}]},
            ownership={"owners": [{"name": "team:data"}]},
            datasetType={"datasetType": "VIEW"},
            lifecycleStateChange={"lifecycleStateChange": "RENAME", "previousIdentifier": {}},
        )
    ],
    sql={"query": "SELECT email AS y FROM a", "dialect": "hive"},
    lineage={"entries": [{"name": "c", "inputs": [source("a")], "fields": {}}]},
)


@QUICK
@given(damaged(FULL))
def test_any_shape_is_read_or_refused(document):
    openlineage.claims(Document("", [document]))
    if openlineage.problem(document):
        with pytest.raises(InputError):
            read(document)
    else:
        assert everything(read(document)) == everything(read(document, document))


@pytest.mark.skipif(not SHARED_DATA.exists(), reason="needs the shared data")
def test_real_events_load_and_bare_facets_are_refused():
    found = set()
    for path in sorted(SHARED_DATA.glob("openlineage/*/*.json")):
        document = json.loads(path.read_bytes())
        events = document if isinstance(document, list) else [document]
        assert openlineage.claims(Document("", events)), path
        if path.parent.name == "spec":
            assert "without an event" in openlineage.problem(document)
            continue
        context = read(*events)
        assert not context.warnings, path
        found |= {arrow.rsplit(" ", 1)[0] for arrow in arrows(context)}
    assert "public.customers:email > public.delivery_7_days:customer_email" in found
