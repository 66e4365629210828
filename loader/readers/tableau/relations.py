"""Where a data source's rows come from: tables, files, custom SQL and published sources."""

import re
from functools import partial
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from dyetrace.model import names
from dyetrace.model.facts import Asset, Break, Edge, Ref
from dyetrace.model.kinds import Reason

from ...context import Relation
from ...locations import file_ref
from ...stored import spelled_steps, stored_spelling
from .document import steps
from .workbook import Workbook, spelled, tableau_ref

if TYPE_CHECKING:
    from .initial_sql import InitialSql

PUBLISHED = "published"
"""Stands where a workbook's name would, in the name of a data source that lives on a server."""

_PLATFORMS = {
    **{name: name for name in ("athena", "bigquery", "databricks", "mysql", "oracle", "postgres")},
    **{name: name for name in ("redshift", "snowflake", "sqlserver", "teradata", "vertica")},
    "aurora": "mysql",
    "azure_sql_dw": "sqlserver",
    "azure_sqldb": "sqlserver",
    "mariadb": "mysql",
}
_WITHOUT_SCHEMAS = ("mysql", "teradata")
_PARAMETER = re.compile(r"<\[?Parameters\]?\.[^>]*>")
_MATTERS = re.compile(
    r"(?i)\b(create|insert|update|into|copy|unload|do|call|exec(ute)?)\b|\bselect\b[^;(]*+\("
    r"|\b(use|database|search_path|(current_)?schema)\b"
)
_CALL = re.compile(r"\]\s*\(.*\)$")
_VIRTUAL_TABLE = re.compile(r".* \((?P<table>[^()]+)\)")


class Relations:
    """The relations of one data source, by the names that its fields know them by."""

    def __init__(self, datasource: Element, ref: Ref, workbook: Workbook) -> None:
        self._ref = ref
        self._workbook = workbook
        self._traced: set[tuple[Ref, str]] = set()
        self._main = next(datasource.iterfind("connection"), Element("connection"))
        self._connections = {
            named.get("name"): connection
            for named in self._main.iter("named-connection")
            for connection in named.iterfind("connection")
        }
        # An extract repeats the relations, as tables of its own file.
        modelled = datasource.iterfind("object-graph//properties")
        scopes = [self._main, *(one for one in modelled if one.get("context") != "extract")]
        self.elements = [relation for scope in scopes for relation in scope.iter("relation")]
        self.tables: dict[str, list[Ref]] = {}
        """A union stands for each of its members."""
        self.every_read: dict[Ref, None] = {}
        """Also those of a relation whose name another one has."""
        self.queried: dict[Ref, None] = {}
        """The tables that its SQL names."""
        for relation in reversed(self.elements):  # members before their union
            if relation.get("type") not in ("join", "collection"):
                name = relation.get("name", "")
                refs = self._read(relation, name)
                self.tables.setdefault(name, refs)
                self.every_read |= dict.fromkeys(refs)
        for connection in (self._main, *self._connections.values()):
            if initial := self._initial_sql(connection):
                initial.record(ref)

    @property
    def all(self) -> list[Ref]:
        return list(dict.fromkeys(ref for refs in self.tables.values() for ref in refs))

    def _read(self, relation: Element, name: str) -> list[Ref]:
        only = list(self._connections.values()) if len(self._connections) == 1 else [self._main]
        connection = self._connections.get(relation.get("connection"), only[0])
        is_call = _CALL.search(relation.get("table", ""))
        sort = "stored-proc" if is_call else relation.get("type", "table")
        if connection.get("class") == "sqlproxy":
            return [self._published(connection)]
        if connection.get("class") == "publishedConnection":
            return [self._virtual(steps(relation.get("table") or name)[-1])]
        if sort == "table" or (relation.get("table") and sort != "stored-proc"):
            path = steps(relation.get("table") or name)
            query = f"SELECT * FROM {path[-1] if path[-1].startswith('#') else '.'.join(path)}"
            if (initial := self._initial_sql(connection)) and initial.may_fill(query):
                return [self._custom_sql(name, query, connection)]
            return [self._table(path, connection)]
        if sort == "text" or (relation.text or "").strip():
            return [self._custom_sql(name, relation.text or "", connection)]
        members = (member.get("name", "") for member in relation.iter("relation"))
        read = [ref for member in members for ref in self.tables.get(member, [])]
        if sort not in ("union", "pivot"):
            cause = f"reads '{name}', a relation of type {sort}, which is not traced"
            for ref in (self._ref, *read):
                self._workbook.lose(ref, Reason.OPAQUE_CODE, cause)
            is_wildcard = sort == "batch-union" and _platform(connection)
            if sort == "stored-proc" or is_wildcard:  # either may read any table
                where = f"{names.label(self._ref.asset)} {cause}"
                self._workbook.add(Break("", "", "", Reason.OPAQUE_CODE, where))
        return read

    def _published(self, connection: Element) -> Ref:
        ref = tableau_ref(PUBLISHED, connection.get("dbname", ""))
        self._workbook.add(Asset(*ref, "datasource"))
        cause = "a published data source: the workbook does not name its tables"
        self._workbook.lose(ref, Reason.NO_COLUMN_LINEAGE, cause)
        return ref

    def _virtual(self, label: str) -> Ref:
        """Its tables are labelled `CUSTOMERS (RAW.CUSTOMERS)`, unless someone renamed them."""
        found = _VIRTUAL_TABLE.fullmatch(label)
        ref = Ref("", found["table"]) if found else tableau_ref(PUBLISHED, label)
        cause = "a virtual connection: the workbook has only a label for each of its tables"
        self._workbook.lose(self._ref, Reason.NO_COLUMN_LINEAGE, cause)
        return ref

    def _table(self, path: list[str], connection: Element) -> Ref:
        if file := _file(path[-1], connection):
            self._workbook.add(Asset(*file, "file"))
            return file
        platform = _platform(connection)
        if platform == "bigquery":
            path = re.split(r"[.:]", ".".join(path))
        return self._qualified([stored_spelling(step, platform) for step in path], connection)

    def _qualified(self, path: list[str], connection: Element) -> Ref:
        """Fill in the database and the schema that the connection starts in."""
        platform = _platform(connection)
        database = connection.get("dbname") or connection.get("project", "")
        schema = connection.get("schema") or names.DEFAULT_SCHEMAS.get(platform, "")
        if platform in _WITHOUT_SCHEMAS:
            database, schema = "", database
        if not platform or not (schema or path[1:]):
            return Ref(platform, ".".join(path))
        missing = [database, schema][: max(3 - len(path), 0)]
        prefix = [stored_spelling(step, "") for step in missing if step]
        return Ref(platform, ".".join(prefix + path))

    def _custom_sql(self, name: str, text: str, connection: Element) -> Ref:
        from ... import sql
        from ...sql import safety_net, unloaded

        ref = Ref(self._ref.platform, f"{self._ref.asset}.{spelled(name)}")
        workbook = self._workbook
        if (ref, text) in self._traced:  # the data model repeats the connection's relations
            return ref
        self._traced.add((ref, text))
        workbook.add(Asset(*ref, "datasource"))
        # Tableau doubles angle brackets, to tell them from those around a parameter.
        text = _PARAMETER.sub("NULL", text).replace("<<", "<").replace(">>", ">")
        if (initial := self._initial_sql(connection)) and initial.may_fill(text):
            initial.record(ref, text)
            return ref
        resolve, dialect = partial(self._resolve, connection), self._dialect(connection)
        cover = partial(safety_net.cover, text, dialect, resolve, [ref], job=workbook.name)
        try:
            query = sql.parse_query(text, dialect)
        except sql.Unparsed as error:
            cause = f"custom SQL not parsed ({error})"
            workbook.lose(ref, Reason.UNPARSED, cause)
            rows = cover(None, detail=cause)
            workbook.add(*rows)
            if not any(isinstance(row, Edge) for row in rows):  # it names no table
                workbook.add(
                    Break("", "", "", Reason.UNPARSED, f"{names.label(ref.asset)}: {cause}")
                )
        else:
            lineage = sql.trace(query, resolve, dialect)
            sql.record(lineage, ref, workbook.context.facts, job=workbook.name)
            workbook.add(*cover(lineage))
            workbook.add(*unloaded.unloaded_breaks(query, dialect, names.label(ref.asset)))
        return ref

    def _resolve(self, connection: Element, spelling: str) -> Relation:
        table = self._qualified(spelled_steps(spelling), connection)
        self.queried[table] = None
        return (self._workbook.context.lookup(table) or Relation(table))._replace(ref=table)

    def _dialect(self, connection: Element) -> str | None:
        from ... import sql

        return sql.dialect_for(connection.get("class")) or sql.dialect_for(
            _platform(connection) or self._workbook.context.dialect
        )

    def _initial_sql(self, connection: Element) -> "InitialSql | None":
        """None unless it may write, or change the search path."""
        text = connection.get("one-time-sql", "")
        if not _MATTERS.search(text):
            return None
        from .initial_sql import InitialSql

        resolve, dialect = partial(self._resolve, connection), self._dialect(connection)
        return InitialSql(text, dialect, _platform(connection), resolve, self._workbook)


def _platform(connection: Element) -> str:
    return _PLATFORMS.get(connection.get("class", ""), "")


def _file(table: str, connection: Element) -> Ref | None:
    sort, filename = connection.get("class", ""), connection.get("filename", "")
    if sort in ("textscan", "textclean", "csv"):  # the table is a file of the folder: `a#csv`
        path = [connection.get("directory", ""), table.replace("#", ".")]
    elif sort in ("hyper", "dataengine"):
        path = [connection.get("dbname", ""), table]
    elif filename:
        path = [filename, table.strip("'$")]
    else:
        return None
    return file_ref("/".join(path).replace("\\", "/"))
