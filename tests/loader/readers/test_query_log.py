import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from dyetrace.loader.context import Context
from dyetrace.loader.files.sheet import Sheet
from dyetrace.loader.readers import query_log
from dyetrace.loader.sql.parse.shapes import shape
from dyetrace.model.facts import ROW_TYPES, UNDATED, Break, Change, Edge, Read
from support.scripts import deleted, pairs

REAL_LOGS = Path(__file__).parents[4] / "shared" / "data" / "query_logs"


def day(number):
    return datetime(2030, 1, number, tzinfo=UTC)


def read(*rows):
    """A row that is only SQL runs a day after the one before."""
    rows = [
        {"query": row, "timestamp": day(n), "user": "ana"} if isinstance(row, str) else row
        for n, row in enumerate(rows, 1)
    ]
    sheet, context = Sheet.from_rows("log.csv", rows), Context()
    assert query_log.claims(sheet)
    query_log.read(sheet, context)
    return context


def test_snowflake_history_has_defaults_and_failures():
    row = {"QUERY_ID": "1", "DATABASE_NAME": "D", "SCHEMA_NAME": "X", "START_TIME": day(1)}
    context = read(
        {**row, "QUERY_TEXT": "insert into t (p) select a from y.s", "EXECUTION_STATUS": "SUCCESS"},
        {**row, "QUERY_TEXT": "insert into u (p) select a from s", "EXECUTION_STATUS": "FAIL"},
    )

    [edge] = context.facts.rows(Edge)
    assert edge[:6] == ("snowflake", "D.y.s", "a", "snowflake", "D.X.t", "p")
    assert context.understood == [
        "log.csv: Snowflake QUERY_HISTORY, 1 query of 1 shape, 1 failed and skipped"
    ]


def test_bigquery_saves_a_select_in_its_destination():
    row = {"job_id": "1", "job_type": "QUERY", "project_id": "p-1", "query": "select a from d.s"}
    saved = {"project_id": "p-1", "dataset_id": "d", "table_id": "t"}
    context = read(
        {**row, "destination_table": saved, "error_result": {"reason": None}},
        {**row, "destination_table": {**saved, "dataset_id": "_1f", "table_id": "anon2"}},
        {**row, "destination_table": {**saved, "table_id": "u"}, "error_result": {"reason": "x"}},
    )

    assert pairs(context) == {("p-1.d.s.a", "p-1.d.t.a")}


def test_the_headers_that_are_ignored_are_named():
    context = read({"sql": "select 1", "start_time": day(1), "tenant": "a"})

    assert context.understood == ["log.csv: query log, 1 query of 1 shape (ignored: tenant)"]


def test_databricks_history():
    sql = "create table t as select `a` from s"
    context = read({"statement_text": sql, "executed_by": "ana", "execution_status": "FINISHED"})

    [edge] = context.facts.rows(Edge)
    assert (edge.source_platform, edge.at) == ("databricks", UNDATED)


def test_repeats_give_one_edge_and_keep_no_literal():
    sql = "insert into t (p) select a from s where b in ({}) -- run {}"
    context = read(*(sql.format(", ".join(["'SECRET'"] * n), n) for n in (1, 2, 3)))

    [edge] = [edge for edge in context.facts.rows(Edge) if edge.target_column]
    assert (edge.first_at, edge.at) == (day(1), day(3))
    assert "3 queries of 1 shape" in context.understood[0]
    assert "SECRET" not in repr([*map(context.facts.rows, ROW_TYPES)])


@pytest.mark.parametrize(
    "sql",
    [
        "update t set p = concat(a, 'SECRET') where b = 'SECRET'",
        "insert into t (p) select coalesce(a, 'SECRET') from s",
        "insert into t (p, q) values ('SECRET', (select max(a) from s where b = 'SECRET'))",
        "merge into t using s on s.a = 'SECRET' when not matched then insert (p) values (s.a)",
        "create table t as select case when a = 'SECRET' then b end as p from s",
        "create table t as select 'SECRET' from s",
        "select from s where where 'SECRET'",
        "insert into t select a from s where b = 'from SECRET",
        'update t set p = "SECRET" where b = "SECRET 2"',
        'update "t" set "p" = "SECRET" where "b" in ("SECRET 2", "SECRET 3")',
        'select a, "SECRET" from s where "SECRET 2" = b',
        'select `a` from s where b = "SECRET" and c:d::int = 1',
        'create table t as select concat(a, "SECRET"), "SECRET 2" from s',
        'insert into t (p) values ("SECRET") on conflict (k) do update set p = "SECRET 2"',
        'merge into t using s on s.a = "SECRET" when matched then update set p = "SECRET 2"',
        'delete from t where a between "SECRET" and "SECRET 2"',
        'update t set p = "a \\"note\\" from SECRET today" where a = 1',
        'update t set p = "a note\nfrom SECRET today" where a = 1',
        'update t set p = "a \\"from SECRET today\\"" where a = 1',
        "create table t (a enum('SECRET', 'b)''SECRET'), b set(\"SECRET\") not null)",
        "create table t as select cast(a as enum('SECRET')) as p from s",
    ],
)
def test_no_literal_is_kept(sql):
    context = read(sql)

    assert "SECRET" not in repr([context.warnings, *map(context.facts.rows, ROW_TYPES)]).upper()


@pytest.mark.parametrize(
    "sql",
    [
        "insert into t{} select a from s",
        'insert into t select "a {}" from s',
        "insert into t select a, b from s group by {}",
        "insert into t select ${} from s",
        "insert into identifier('t{}') select a from s",
        "copy into 's3://b/{}' from s",
        "create table t (a int with tag (pii = '{}'))",
        "create table t as select * from s pivot (max(a) for b in ('{}'))",
        "insert into t select columns('a{}') from s",
        "insert into t select * ilike '%a{}%' from s",
        "insert into t select to_jsonb(s) - 'a{}' from s",
        "insert into t select left(trim(a), {}) from s",
        "insert into t select doc ->> 'a{}' from s",
        "insert into t select json_value(doc, '$.a{}') from s",
        "insert into t select object_construct('a{}', a, 'b', b) from s",
    ],
)
def test_a_difference_that_matters_is_another_shape(sql):
    assert shape(sql.format(1), "snowflake") != shape(sql.format(2), "snowflake")


def test_sessions_keep_their_temporary_tables_apart():
    steps = [
        (1, "create temp table m as select a from s"),
        (2, "create temp table m as select a from r"),
        (3, "create temp table m as select a from s"),
        (1, "insert into t (a) select a from m"),
        (2, "insert into u (a) select a from m"),
        (3, "insert into t (a) select a from m"),
    ]
    rows = [{"sql": sql, "session_id": s, "time": day(n)} for n, (s, sql) in enumerate(steps, 1)]
    context = read(*reversed(rows))

    assert {("s.a", "t.a"), ("r.a", "u.a")} <= pairs(context)
    assert not {("s.a", "u.a"), ("r.a", "t.a")} & pairs(context)
    assert len(deleted(context)) == 2


def test_a_daily_rebuild_is_one_asset():
    rebuild = ["create or replace table m as select a from s", "insert into t (a) select a from m"]
    context = read(*rebuild * 3)

    assert pairs(context) == {("s.a", "m.a"), ("m.a", "t.a"), ("s.a", "t.a")}


def test_overwrites_and_drops_are_changes():
    context = read(
        "create or replace table t as select a from s",
        "truncate table u",
        "insert overwrite into v (a) select a from s",
        "drop table w",
    )

    assert {row[1:4] for row in context.facts.rows(Change)} == {
        ("t", "overwritten", day(1)),
        ("u", "overwritten", day(2)),
        ("v", "overwritten", day(3)),
        ("v", "written", day(3)),
        ("w", "dropped", day(4)),
    }


def test_reads_are_of_what_was_selected():
    context = read(
        "select lower(a) from s where b = 1",
        "select * from r",
        "copy into 's3://b/x' from (select a from s)",
        "select * from information_schema.tables",
    )

    assert [row[1:] for row in context.facts.rows(Read)] == [
        ("s", "a", "ana", day(1), None, ""),
        ("r", "", "ana", day(2), None, ""),
        ("s", "a", "ana", day(3), None, "s3://b/x"),
    ]


def test_a_bad_query_is_a_break_and_one_warning():
    context = read(*["insert into t select ,, from s where"] * 2)

    assert {(row.asset, row.at) for row in context.facts.rows(Break)} == {
        ("s", day(2)),
        ("t", day(2)),
    }
    assert [line.partition(": ")[0] for line in context.warnings] == ["log.csv, row 1"]


@pytest.mark.skipif(not REAL_LOGS.is_dir(), reason="the real query logs are not here")
def test_a_real_bigquery_log():
    context = read(*json.loads((REAL_LOGS / "bigquery_query_log.json").read_text()))

    table = "gcp-staging.smoke_test_db.{}.revenue".format
    assert (table("base_table"), table("materialized_view_from_table")) in pairs(context)
    assert context.warnings == []


@pytest.mark.parametrize("last", [" ", "1"])
def test_a_text_that_was_cut_at_a_space_is_still_seen_as_cut(last):
    sql = "insert into t (p) select a from s where b = ".ljust(999, "1") + last
    assert "a query's text is cut short" in [one.detail for one in read(sql).facts.rows(Break)]
