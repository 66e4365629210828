"""Power BI: the cases of cases/powerbi.yml, and one model in each of its formats."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import dyetrace
from dyetrace.loader.readers.powerbi.packages import model_in
from dyetrace.model.errors import InputError
from dyetrace.model.facts import Asset
from support.erasing import actions
from support.loading import all_rows, blind_spots, edge_lines, read_paths, write
from support.powerbi import MEASURE, QUERY, TABLE, TMDL, archive, old_template, project, template
from support.shared import CASES

BOOK = {
    name: case
    for cases in YAML(typ="safe").load(CASES / "powerbi.yml").values()
    for name, case in cases.items()
}
OPEN = 'Sql.Database(Server, "shop"){{[Schema = "dbo", Item = "{}"]}}[Data]'
SERVER = {"name": "Server", "expression": '"db.example.com" meta [IsParameterQuery = true]'}

MODEL_EDGES = {
    "PROD.MARTS.USERS.EMAIL copy Sales.Customers.Contact",
    "Sales.Customers.Contact transform Sales.Customers.All of them",
}
PAGE_EDGES = {
    "Sales.Customers.Contact copy Sales.pages.Top.Contact",
    "Sales.Customers.Contact aggregate Sales.pages.Top.DISTINCTCOUNT(Contact)",
}


@pytest.mark.parametrize("name", BOOK)
def test_case(name):
    case = BOOK[name]
    query = case.get("m", "").replace("USERS", OPEN.format("Users"))
    query = query.replace("ORDERS", OPEN.format("Orders"))
    named = [edge.split()[2] for edge in case["edges"] if edge.split()[2:]]
    fields = case.get("fields", dict.fromkeys(case.get("columns", named)))
    source = {"type": "m", "expression": query or "#table({}, {})"}
    source = {"type": "calculated", "expression": case["table"]} if "table" in case else source
    people = {"name": "People", "columns": [{"name": n} for n in ("Email", "Phone", "City")]}
    tables = [
        people | {"partitions": [{"source": {"type": "m", "expression": "#table({}, {})"}}]},
        {
            "name": "T",
            "columns": [{"name": name, "expression": dax} for name, dax in fields.items()],
            "partitions": [{"source": source}],
        },
    ]
    model = {"model": {"tables": tables, "expressions": [SERVER]}}

    context = read_paths(write(Path("m.bim"), json.dumps(model)))

    def brief(line):
        line = line.replace("shop.dbo.", "").replace("m.People", "People")
        return line.replace(" m.T.", " ").replace(" m.T", "")

    assert set(map(brief, edge_lines(context))) == set(case["edges"])
    assert set(map(brief, blind_spots(context))) == set(case.get("lost", ()))


def project_with_a_bare_bim():
    model = project() / "Sales.SemanticModel"
    model.with_name("Sales.pbip").unlink()
    shutil.rmtree(model)
    write(model / "model.bim", json.dumps({"model": {"tables": [TABLE]}}))
    return model.parent


@pytest.mark.parametrize(
    "saved",
    [project, lambda: project() / "Sales.pbip", project_with_a_bare_bim, template, old_template],
)
def test_every_format_gives_the_same_edges_and_keeps_no_literal(saved):
    context = read_paths(saved())
    assert edge_lines(context) == MODEL_EDGES | PAGE_EDGES
    assert context.warnings == []
    assert "secret" not in repr(all_rows(context))


def test_the_engines_own_database_gives_the_model_of_a_pbix():
    database = sqlite3.connect(":memory:")
    database.executescript("""
        CREATE TABLE Model AS SELECT 0 AS DefaultMode;
        CREATE TABLE [Table] AS SELECT 1 AS ID, 'Customers' AS Name, 0 AS SystemFlags
            UNION SELECT 2, 'H$Customers', 1;
        CREATE TABLE [Column] AS SELECT 3 AS ID, 1 AS TableID, 'Contact' AS ExplicitName,
            1 AS Type, 'E-mail' AS SourceColumn;
        CREATE TABLE Measure (TableID, Name, Expression);
        CREATE TABLE [Partition] (TableID, Type, Mode, QueryDefinition);
    """)
    database.execute("INSERT INTO Measure VALUES (1, 'All of them', ?)", [MEASURE])
    database.execute("INSERT INTO [Partition] VALUES (1, 4, 2, ?)", [QUERY])
    database.commit()
    model = json.dumps({"model": model_in(database.serialize())})
    database.close()
    assert edge_lines(read_paths(write(Path("Sales.bim"), model))) == MODEL_EDGES


def test_the_engines_own_database_gives_calculation_items():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript("""
            CREATE TABLE Model AS SELECT 0 AS DefaultMode;
            CREATE TABLE [Table] AS SELECT 1 AS ID, 'Show' AS Name;
            CREATE TABLE CalculationGroup AS SELECT 2 AS ID, 1 AS TableID;
            CREATE TABLE CalculationItem AS
                SELECT 2 AS CalculationGroupID, 'Top' AS Name, 'MAX(C[email])' AS Expression;
        """)
        (table,) = model_in(database.serialize())["tables"]
    (item,) = table["calculationGroup"]["calculationItems"]
    assert (item["name"], item["expression"]) == ("Top", "MAX(C[email])")


def test_a_scan_gives_owners_and_reports_without_fields():
    table = {
        "name": "Customers",
        "columns": [{"name": "E-mail"}],
        "source": [{"expression": QUERY}],
    }
    workspace = {
        "id": "1",
        "name": "Team",
        "datasets": [{"id": "2", "name": "Sales", "configuredBy": "bi-team", "tables": [table]}],
        "reports": [{"name": "Weekly", "datasetId": "2"}],
    }
    context = read_paths(write(Path("scan.json"), json.dumps({"workspaces": [workspace]})))
    assert edge_lines(context) == {
        "PROD.MARTS.USERS.EMAIL copy Team.Sales.Customers.E-mail",
        "Team.Sales.Customers unknown Team.Weekly.report",
    }
    assert "bi-team" in {asset.owner for asset in context.facts.rows(Asset)}


@pytest.mark.parametrize(("mode", "action"), [("import", "refresh"), ("directQuery", "none")])
def test_only_an_imported_table_is_a_copy_to_refresh(estate, mode, action):
    write(Path("a.sql"), "create table prod.marts.users (email text with tag (pii = 'x'))")
    estate.load("a.sql", project(TMDL.replace("import", mode)), dialect="snowflake")
    assert actions(estate.erasure("users.email"))["Sales.Customers"] == action
    assert "Sales.pages.Top" in set(estate.audit(gaps=True).target_asset)
    assert estate.breach("Sales.pages.Top").tags[0] == ["PII"]


@pytest.mark.parametrize(
    ("saved", "told"),
    [
        (lambda: project("table T\n\t= what"), r"Customers\.tmdl, line 2: not valid TMDL"),
        (lambda: project("table T\n\tmeasure m = ```\n"), "line 2: this ``` is never closed"),
        (lambda: write(Path("a.pbit"), template().read_bytes()[:-30]), r"a\.pbit: a damaged zip"),
        (lambda: write(Path("a.pbix"), archive({"DataModel": b"?"})), "its model is damaged"),
        (lambda: write(Path("a.bim"), '{"model": {"tables": [7]}}'), r"a\.bim: its content is not"),
        (
            lambda: write(Path("a.pbit"), archive({"DataModelSchema": b" " * 2**26 + b"!"})),
            "64 MiB",
        ),
    ],
)
def test_a_broken_file_is_refused(saved, told):
    with pytest.raises(InputError, match=told), dyetrace.open() as estate:
        estate.load(saved())
