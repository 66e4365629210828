"""Ways to lose sight of tagged data, none of which may end in a pass."""

from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from openpyxl.styles import Font
from ruamel.yaml import YAML

import dyetrace
from support.case_folders import case_folders, run_case
from support.loading import write
from support.shared import CASES

HIDDEN = YAML(typ="safe").load(CASES / "hidden-copies.yml")
HARMLESS = YAML(typ="safe").load(CASES / "harmless.yml")
SHOWN = YAML(typ="safe").load(CASES / "shown.yml")
MASKS = YAML(typ="safe").load(CASES / "mask-functions.yml")
IN_MODELS_AND_EVENTS = [
    name
    for name, case in HIDDEN.items()
    if "then" not in case
    and "base.sql" not in case["files"]
    and any(mark in str(case["files"]) for mark in ("dbt_project", "manifest.json", "eventType"))
]
SOURCE = {
    "base.sql": "create table shop.customers (id int, email varchar(200), country varchar(20));",
    "tags.csv": "asset,column,tag\nshop.customers,email,PII\n",
}


@pytest.mark.parametrize("folder", case_folders(CASES / "gate"), ids=lambda path: path.name)
def test_case(folder, cli, store_address):
    run_case(folder, cli, store_address)


def failed_rules(case, estate, source=SOURCE):
    for written in (source | case["files"], *case.get("then", ())):
        for path, text in written.items():
            write(Path(path), text)
        paths = dict.fromkeys(Path(path).parts[0] for path in written)
        estate.load(*paths, dialect=case.get("dialect"))
    return set(estate.check().query("severity == 'error'").rule)


@pytest.mark.parametrize("name", HIDDEN)
def test_a_hidden_copy_fails_the_check(name, embedded):
    assert HIDDEN[name]["rule"] in failed_rules(HIDDEN[name], embedded)


@pytest.mark.parametrize("name", IN_MODELS_AND_EVENTS)
def test_a_hidden_copy_fails_the_check_if_its_sources_ddl_comes_later(name, embedded):
    tags, ddl = ({file: SOURCE[file]} for file in ("tags.csv", "base.sql"))
    assert failed_rules(HIDDEN[name] | {"then": [ddl]}, embedded, tags)


@pytest.mark.parametrize("name", HARMLESS)
def test_an_ordinary_input_passes_the_check(name, embedded):
    assert failed_rules(HARMLESS[name], embedded) == set()


@pytest.mark.parametrize("name", SHOWN)
def test_what_passes_the_check_and_may_tell_a_value_is_shown(name, embedded):
    assert failed_rules(SHOWN[name], embedded) == set()
    check, breaks = embedded.check(), embedded.breaks()
    breaks = breaks[breaks.sensitive == SHOWN[name].get("sensitive", True)]
    said = [*check.detail, *check.attrs["summary"]["warnings"], *breaks.detail]
    assert SHOWN[name]["says"] in "\n".join(said)


@pytest.mark.parametrize(("day", "rules"), [("2020", set()), ("2999", {"unmatched-tag"})])
@pytest.mark.parametrize(
    "change",
    [
        "create or replace table db.dw.contacts as select email from db.shop.customers",
        "alter table db.dw.contacts modify column email unset tag pii",
        "drop tag pii",
    ],
)
def test_an_export_of_tags_does_not_vouch_for_what_came_after_it(embedded, change, day, rules):
    export = "TAG_NAME,TAG_VALUE,OBJECT_DATABASE,OBJECT_SCHEMA,OBJECT_NAME,DOMAIN,COLUMN_NAME\n"
    export += "PII,email,DB,DW,CONTACTS,COLUMN,EMAIL\n"
    copy = "insert into db.dw.contacts (email) select email from db.shop.customers"
    log = f"query_text,start_time\n{copy},2019-01-01 10:00\n{change},{day}-01-01 10:00\n"
    files = {"export.csv": export, "log.csv": log}
    assert failed_rules({"dialect": "snowflake", "files": files}, embedded) == rules


@pytest.mark.parametrize("order", [("base.sql", "tags.csv", "job.sql"), ("job.sql", "tags.csv")])
def test_a_cloned_schema_has_the_tables_of_earlier_and_later_loads(order, embedded):
    for path in order:
        write(Path(path), SOURCE.get(path, "create schema dev clone shop;"))
        embedded.load(path, dialect="snowflake")
    assert list(embedded.audit().target_asset) == ["dev.customers"]


@pytest.mark.parametrize(
    "sql",
    [
        "create table dw.days as select * from generate_series(1, 7);",
        "create table dw.x as select v from dw.o, lateral api.parts(o.name) v;",
        "create table dw.x (id int) with (owner = 'data.team');",
        "create database scratch template template0;",
        "\\! echo done\ncreate table dw.x (id int);",
        "select format('grant select on %I to bi', tablename) from pg_tables \\gexec",
        "begin; create table dw.x as select email from shop.customers; drop table dw.x; commit;",
    ],
)
def test_sql_that_leaves_no_copy_passes(sql, embedded):
    for path, text in (SOURCE | {"job.sql": sql}).items():
        write(Path(path), text)
    embedded.load(*SOURCE, "job.sql", dialect="postgres")
    assert embedded.check().query("severity == 'error'").empty


def test_a_later_column_reaches_only_what_takes_whole_rows(embedded):
    script = """
        create table crm.people (id int);
        create table dw.packed as select to_json(p) v from crm.people p;
        create table dw.starred as select * from crm.people;
        create table dw.onward as select * from dw.starred;
        create table dw.picked as select id from (select * from crm.people) p;
        create table dw.counted as select count(*) n from crm.people;
        create table dw.tested as select 1 n where exists (select * from crm.people);
        alter table crm.people add column email text;
    """
    write(Path("job.sql"), script)
    write(Path("tags.csv"), "asset,column,tag\ncrm.people,email,PII\ncrm.people,phone,PII\n")
    write(Path("later.sql"), "alter table crm.people add column phone text;")
    embedded.load("job.sql", "tags.csv", dialect="postgres")
    embedded.load("later.sql", dialect="postgres")
    flows = embedded.audit()
    assert set(flows.source_column) == {"phone"}
    assert set(flows.target_asset) == {"dw.packed", "dw.starred", "dw.onward"}


def test_a_new_order_of_columns_is_a_blind_spot_until_the_sql_is_loaded_again(estate):
    job = (
        "create table dw.x (a text, b text, c text); insert into dw.x select * from shop.customers"
    )
    reordered = "create table shop.customers (id int, country text, email text);"
    files = {"job.sql": job, "own.csv": "asset,column,tag\ndw.x,b,PII\n"}
    assert failed_rules({"files": files, "then": [{"base.sql": reordered}]}, estate) == {
        "blind-spot"
    }
    (detail,) = estate.check().query("severity == 'error'").detail
    assert "job.sql). Load that feed again" in detail
    estate.load("job.sql")
    errors = estate.check().query("severity == 'error'")
    assert errors[["rule", "column"]].to_numpy().tolist() == [["gap", "c"]]


def test_a_function_that_may_look_values_up_is_a_break_until_the_policy_knows_it(
    embedded, tmp_path
):
    job = "create table dw.x as select api.owner_of(id) v, vault.hide(id) w from dw.orders;"
    for path, text in (SOURCE | {"job.sql": job}).items():
        write(Path(path), text)
    write(Path("policy.yml"), "functions: {vault.hide: tokenise}")
    embedded.load(*SOURCE, "job.sql", dialect="postgres")
    assert list(embedded.breaks().column) == ["v", "w"]
    assert embedded.check().query("severity == 'error'").empty
    with dyetrace.open(tmp_path / "store", policy="policy.yml") as estate:
        (detail,) = estate.breaks().detail
    assert detail.endswith("api.owner_of")


@pytest.mark.parametrize("schemas", [(), ("util",), ("util", "vault")])
def test_the_policys_function_does_not_quietly_stand_for_a_namesake(tmp_path, schemas):
    function = "create function {}.clean(t text) returns text language sql as $$ select t $$;"
    job, is_loaded = "".join(map(function.format, schemas)), bool(schemas)
    job += "create table dw.x as select clean(email) v from shop.customers;"
    policy = {"job.sql": job, "policy.yml": "functions: {vault.clean: mask}"}
    for path, text in (SOURCE | policy).items():
        write(Path(path), text)
    with dyetrace.open(tmp_path / "store", policy="policy.yml") as estate:
        estate.load(*SOURCE, "job.sql", dialect="postgres")
        summary = estate.check().attrs["summary"]
    assert summary["passed"] != is_loaded
    assert any("clean for vault.clean" in line for line in summary["warnings"]) != is_loaded


def test_an_answer_to_a_review_does_not_cover_a_later_copy(embedded):
    job = "create table dw.x as select {}(email) v from shop.customers;"
    for path, text in (SOURCE | {"job.sql": job.format("count")}).items():
        write(Path(path), text)
    embedded.load(*SOURCE, "job.sql", dialect="postgres")
    for reason in ("only a count", "renewed"):
        embedded.decide("dw.x.v", "except", reason=reason)
    assert list(embedded.audit().verdict) == ["excepted"]
    write(Path("job.sql"), job.format("max"))
    embedded.load("job.sql", dialect="postgres")
    assert list(embedded.audit().verdict) == ["dropped"]
    embedded.decide("dw.x.v", "except", reason="accepted as a copy")
    assert list(embedded.audit().verdict) == ["excepted"]


@pytest.mark.parametrize(("change", "kept"), [("ignore", ["email"]), ("sync_all_columns", [])])
def test_an_incremental_model_keeps_a_column_that_it_no_longer_selects(embedded, change, kept):
    config = f"{{{{ config(materialized='incremental', on_schema_change='{change}') }}}}"
    write(Path("p/dbt_project.yml"), "name: p")
    write(Path("tags.csv"), SOURCE["tags.csv"])
    for columns in ("id, email", "id", "id"):
        write(Path("p/models/m.sql"), f"{config} select {columns} from shop.customers")
        embedded.load("p", "tags.csv", dialect="snowflake")
    assert list(embedded.audit().target_column) == kept
    assert embedded.breaks().detail.str.contains("may still hold email").sum() == len(kept)


def test_a_stray_list_of_columns_does_not_stop_a_folder_unless_it_has_tags(embedded):
    write(Path("repo/base.sql"), SOURCE["base.sql"])
    write(Path("repo/site.json"), '[{"schemaName": "a", "columnName": "b", "description": ""}]')
    embedded.load("repo", dialect="postgres")
    assert list(embedded.export("assets").asset) == ["shop.customers"]
    write(Path("repo/site.json"), '[{"schemaName": "a", "columnName": "b", "is_pii": true}]')
    with pytest.raises(dyetrace.InputError, match="has no 'asset' header"):
        embedded.load("repo", dialect="postgres")


def test_client_lines_and_upkeep_are_no_blind_spots(embedded):
    postgres = """
        create index i on shop.customers (email);
        create statistics s on id, email from shop.customers;
        select setval('shop.ids', 1);
        select create_hypertable('dw.events', 'at');
        create table dw.x as select email from shop.customers;
        create view dw.v as select count(*) n from dw.x;
        drop view dw.v;
        drop table dw.x;
    """
    oracle = """
        set serveroutput on
        /*
          @param none
        */
        @@tidy
        exec tidy
        exec dbms_scheduler.create_job('j', 'STORED_PROCEDURE', 'tidy')
    """
    files = {
        "pg/a.sql": postgres,
        "pg/job.py": "import os.path\nrun('insert into dw.y select id from dw.orders')",
        "ora/a.sql": oracle,
        "ora/tidy.sql": "create procedure tidy is begin delete from dw.y; end;\n/\n",
    }
    for path, text in (SOURCE | files).items():
        write(Path(path), text)
    embedded.load(*SOURCE, "pg", dialect="postgres")
    embedded.load("ora", dialect="oracle")
    assert list(embedded.check().query("severity == 'error'").detail) == []


def test_a_path_that_is_known_only_at_run_time_is_named_for_its_variable(embedded):
    job = """
        create procedure dump(path text) language plpgsql as $$ begin
          execute format('copy (select email from shop.customers) to %L', path);
        end $$;
    """
    failed_rules({"dialect": "postgres", "files": {"job.sql": job}}, embedded)
    assert list(embedded.audit().target_asset) == ["file:///${path}"]


def test_the_title_of_a_code_needs_a_review(embedded):
    job = """
        create table ref.icd (code text, long_title text, chapter int);
        create table dw.x as select long_title, chapter from ehr.dx join ref.icd using (code);
    """
    write(Path("job.sql"), job)
    write(Path("tags.csv"), "asset,column,tag\nehr.dx,code,PHI\n")
    embedded.load("job.sql", "tags.csv", dialect="postgres")
    assert embedded.audit()[["target_column", "verdict"]].to_numpy().tolist() == [
        ["long_title", "review"]
    ]


@pytest.mark.parametrize("case", MASKS.values(), ids=MASKS)
def test_a_function_that_can_return_its_argument_is_no_mask(tmp_path, case):
    job = "create table dw.x as select util.hide(email) v from shop.customers;"
    policy = {"job.sql": job, "hide.sql": case["sql"], "policy.yml": "functions: {util.hide: mask}"}
    for path, text in (SOURCE | policy).items():
        write(Path(path), text)
    with dyetrace.open(tmp_path / "store", policy="policy.yml") as estate:
        estate.load(*SOURCE, "hide.sql", dialect=case.get("dialect", "postgres"))
        assert estate.breaks().empty
        estate.load("job.sql", dialect="postgres")
        assert list(estate.check().rule) == ([] if case["hides"] else ["blind-spot"])


def test_the_check_says_what_an_acceptance_also_covers(embedded, tmp_path):
    job = "create table dw.x as select email from shop.customers; call tidy();"
    policy = "exceptions: [{target: dw.x.email, reason: agreed, owner: crm, expires: 2999-01-01}]"
    for path, text in (SOURCE | {"job.sql": job, "policy.yml": policy}).items():
        write(Path(path), text)
    with dyetrace.open(tmp_path / "store", policy="policy.yml") as estate:
        estate.load(*SOURCE, "job.sql", dialect="postgres")
        check = estate.check()
        assert "only the code around it" not in str(check.attrs["summary"]["warnings"])
        estate.decide(check["name"][0], "except", reason="read")
        said = str(estate.check().attrs["summary"]["warnings"])
    assert "only the code around it" in said
    assert "whatever arrives later at their places (dw.x.email)" in said


@pytest.mark.parametrize("withdrawn_by", ["strike", "hiding"])
def test_a_tag_that_a_workbook_withdraws_by_its_looks_closes_no_gap(embedded, withdrawn_by):
    book = openpyxl.Workbook()
    book.create_sheet()
    sheet = book.active
    sheet.append(["asset", "column", "tag"])
    sheet.append(["dw.x", "email", "PII"])
    if withdrawn_by == "strike":
        sheet["C2"].font = Font(strike=True)
    else:
        book.active, sheet.sheet_state = 1, "hidden"
    book.save("tags.xlsx")
    embedded.load("tags.xlsx")
    files = {"job.sql": "create table dw.x as select email from shop.customers;"}
    assert failed_rules({"files": files}, embedded) == {"unmatched-tag"}


def test_only_the_names_in_a_sheets_note_are_stored(embedded):
    note = "Jane Doe (jane.doe@example.com) says: look up shop.customers by id and return email"
    sheet = f"source_asset,source_column,target_asset,target_column,notes\na,id,b,buyer,{note}\n"
    assert failed_rules({"files": {"map.csv": sheet}}, embedded) == {"unmatched-tag"}
    assert list(embedded.export("edges").expression) == ["lookup(shop.customers, email)"]


def test_the_general_log_of_a_real_mariadb_shows_a_copy(mysql_server, embedded):
    shop, dw = (mysql_server.new_database().rpartition("/")[2] for _ in range(2))
    mysql_server.run("set global log_output = 'TABLE', general_log = 1")
    with mysql_server.connect(shop) as client, client.cursor() as cursor:
        cursor.execute("create table customers (id int, email text)")
        client.select_db(dw)
        cursor.execute(f"create table x as select email from {shop}.customers")
        cursor.execute("set global general_log = 0")
        cursor.execute("select * from mysql.general_log")
        log = pd.DataFrame(cursor.fetchall(), columns=[one[0] for one in cursor.description])
    log.to_csv("log.csv", index=False)
    write(Path("tags.csv"), f"asset,column,tag\n{shop}.customers,email,PII\n")
    embedded.load("log.csv", "tags.csv")
    errors = embedded.check().query("severity == 'error'")
    assert errors[["rule", "asset"]].to_numpy().tolist() == [["gap", f"{dw}.x"]]


@pytest.mark.parametrize("start", ["zeit,art,text\n2030-01-01", "20300101"])
def test_a_row_of_values_is_not_taken_for_the_header(embedded, start):
    write(Path("log.csv"), f"{start} 10:00:00,Query,select 1\n")
    with pytest.raises(dyetrace.InputError, match="not a format"):
        embedded.load("log.csv")
