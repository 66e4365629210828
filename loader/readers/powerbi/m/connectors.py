"""Where a query's rows come from: a database and the way to its table, native SQL, or a file."""

import re
from collections.abc import Sequence

from dyetrace.model import names
from dyetrace.model.connections import Connection
from dyetrace.model.facts import Asset, Break, Ref
from dyetrace.model.kinds import Kind, Reason

from .... import sql
from ....context import Relation
from ....locations import file_ref
from ....stored import spelled_steps, stored_spelling
from ...bi import ANYTHING, UNKNOWN, Recorder, traced
from ..parts import PLATFORM
from ..values import Cell, Rowset
from .things import Navigator, Thing, as_cell, as_frame

_PLATFORMS = {
    "AmazonAthena": "athena",
    "AmazonRedshift": "redshift",
    "AnalysisServices": PLATFORM,
    "AzureDataExplorer": "kusto",
    "DatabricksMultiCloud": "databricks",
    "GoogleBigQuery": "bigquery",
    "GoogleBigQueryAad": "bigquery",
    "Odbc": "",
    "OleDb": "",
    "PowerBI": "powerplatform",  # a dataflow
    "Sql": "sqlserver",
}
_FILES = ("File", "Folder", "Web", "SharePoint", "AzureStorage", "Hdfs", "OData", "GoogleSheets")
_FORMATS = ("Csv", "Excel", "Json", "Parquet", "Xml", "Pdf", "Html", "Access", "DeltaLake", "Lines")
_STEP_KEYS = ("Catalog", "Schema", "Item", "Name", "Id", "entity", "EntitySetName")
_FILE = "file"
_DSN = re.compile(r"dsn=([^;]+)", re.IGNORECASE)


def unknown_source(why: str) -> Rowset:
    return Rowset(rest=Cell(lost={ANYTHING: why}))


class Connectors:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def opened(self, name: str, arguments: Sequence[Thing]) -> Thing:
        """A function that is no part of the language is a connector, and names its platform."""
        family, _, function = name.partition(".")
        first = arguments[0] if arguments else ""
        given = [each for each in arguments if isinstance(each, str)]
        options = next((each for each in arguments if isinstance(each, dict)), {})
        if family in _FORMATS or name in ("Web.Page", "Excel.Workbook"):
            return first if isinstance(first, Navigator) else self._parsed(first)
        if family in ("Web", "OData"):
            self._sent(name, as_cell(list(arguments)).through(Kind.TRANSFORM))
        if family in _FILES:
            if not isinstance(first, str):  # what comes back depends on what was asked
                return as_cell(list(arguments)).through(Kind.TRANSFORM)
            path = options.get("RelativePath")
            address = first.replace("\\", "/").partition("?")[0]
            if family == "AzureStorage" and address.isalnum():  # an account's name
                address = f"https://{address}.blob.core.windows.net"
            return Navigator(_FILE, (address, *([path] if isinstance(path, str) else [])), self._at)
        has_database = function == "Database" or (family == "AzureDataExplorer" and given[1:])
        database = given[1] if has_database and given[1:] else ""
        source = self.database(_PLATFORMS.get(family, family), "".join(given[:1]), database)
        query = arguments[1] if function == "Query" else options.get("Query")
        if query is not None:
            return self.queried(source, query)
        if family == "AzureDataExplorer" and given[2:]:
            is_table = re.fullmatch(r"\w+", given[2])
            return self.entered(source, given[2]) if is_table else unknown_source("it is in KQL")
        return source

    def database(self, platform: str, server: str, database: str) -> Navigator:
        dsn = _DSN.search(server)
        connections = self._recorder.context.connections
        mapped = connections.get(names.fold(dsn[1] if dsn else server), Connection())
        platform = mapped.platform or names.platform(platform)
        steps = () if not database or UNKNOWN in database else (database,)
        return Navigator(platform, steps, self._at, mapped.database, platform != PLATFORM)

    def entered(self, source: Navigator, selector: Thing) -> Thing:
        """`Source{[Schema = "dbo", Item = "Customer"]}`."""
        if isinstance(selector, dict):
            steps = [selector[key] for key in _STEP_KEYS if key in selector]
        else:
            steps = [selector]
        if known := [step for step in steps if isinstance(step, str)]:
            kind = selector.get("Kind") if isinstance(selector, dict) else None
            is_database = source.platform == "sqlserver" and not source.steps and not known[1:]
            lists_tables = is_database or kind in ("Database", "Schema")
            return source._replace(steps=(*source.steps, *known), lists_tables=lists_tables)
        is_by_id = isinstance(selector, dict) and not steps
        if is_by_id or source.platform == _FILE:
            return source
        return unknown_source("its table is not named")

    def queried(self, source: Thing, query: Thing) -> Rowset:
        if not isinstance(source, Navigator) or not isinstance(query, str):
            return unknown_source("its SQL is known only when it runs")

        def resolve(spelling: str) -> Relation:
            steps = spelled_steps(spelling)
            schema = names.DEFAULT_SCHEMAS.get(source.platform, "")
            steps = [schema, *steps] if schema and not steps[1:] else steps
            home = [stored_spelling(step, "") for step in source.steps[:1]]
            return self._relation(source, home * (len(steps) == 2) + steps)

        dialect = sql.dialect_for(source.platform or self._recorder.context.dialect)
        return Rowset.selected(traced(query, dialect, resolve))

    def _sent(self, function: str, request: Cell) -> None:
        """What goes into a request leaves, whether or not the answer is kept."""
        sent = [origin for origin, kind in request.flows.items() if kind != Kind.INDIRECT]
        detail = f"{self._recorder.name}: {function} sends it to another server"
        for ref, column in [*sent, *((ref, "") for ref in request.lost if ref != ANYTHING)]:
            self._recorder.add(Break(*ref, column, Reason.OPAQUE_CODE, detail))

    def _parsed(self, content: Thing) -> Thing:
        """A file of a folder is known by that folder. Anything else is a value taken apart."""
        cell = as_cell(content)
        folders = [ref for ref, column in cell.flows if column == "Content"]
        if folders and len(folders) == len(cell.flows):
            return Rowset.reading(Relation(folders[0]))
        return as_frame(cell) if cell.table else cell.through(Kind.TRANSFORM)

    def _at(self, source: Navigator) -> Relation:
        if source.platform == _FILE:
            ref = file_ref("/".join(step.replace(UNKNOWN, "*") for step in source.steps))
            self._recorder.add(Asset(*ref, "file"))
            return Relation(ref)
        steps = [stored_spelling(step, source.platform) for step in source.steps]
        if source.platform == "bigquery":
            steps = list(source.steps)
        while steps[1:] and any(UNKNOWN in step for step in steps[:-1]):
            del steps[0]
        if not steps or UNKNOWN in steps[-1] or source.lists_tables:
            return Relation(ANYTHING)
        return self._relation(source, steps)

    def _relation(self, source: Navigator, steps: list[str]) -> Relation:
        asset = Connection(source.platform, source.database).qualified(".".join(steps))
        ref = Ref(source.platform, asset)
        if ref.platform == PLATFORM:
            cause = "a table of another model, whose sources this one does not name"
            self._recorder.add(Break(*ref, "", Reason.NO_COLUMN_LINEAGE, cause))
        return self._recorder.relation(ref)
