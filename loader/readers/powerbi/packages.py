"""The definitions inside a .pbit or a .pbix. No row of its data is decoded."""

import codecs
import io
import sqlite3
import zipfile
from collections import defaultdict
from contextlib import closing

from dyetrace.model.errors import InputError, missing_extra

from ...files import documents, limits
from ...files.sources import File
from ...files.text import check_growth, open_zip, read_member
from .parts import Json

_COLUMN_TYPES = {1: "data", 2: "calculated", 3: "rowNumber", 4: "calculatedTableColumn"}
_PARTITION_TYPES = {1: "query", 2: "calculated", 3: "none", 4: "m", 5: "entity", 6: "policyRange"}
_MODES = {0: "import", 1: "directQuery", 2: "default", 4: "dual", 5: "directLake"}
_INTERNAL = 1
"""The flag of a table that the engine keeps for itself."""


class Package:
    def __init__(self, file: File) -> None:
        self._file = file
        self._archive = open_zip(file.data, file.place)
        self.names = self._archive.namelist()

    def member(self, name: str) -> File:
        data = self._read(self._archive, name)
        if data[1:2] == b"\0":  # Power BI writes UTF-16, and leaves out the mark
            data = codecs.BOM_UTF16_LE + data
        return File.holding(data, f"{self._file.place}, {name}")

    def connections(self) -> str:
        return self.member("Connections").text if "Connections" in self.names else ""

    def model(self) -> Json | None:
        """None for a report on a model that lives elsewhere."""
        if "DataModelSchema" in self.names:
            schema = self.member("DataModelSchema")
            document = documents.parse(schema.text, schema.place).values[0]
            model = dict(document["model"]) if isinstance(document, dict) else {}
        elif "DataModel" in self.names:
            model = model_in(self._metadata())
        else:
            return None
        return model | {"section": self._section()}

    def _section(self) -> str:
        """Older files keep their queries apart, in an archive behind a header of 8 bytes."""
        if "DataMashup" not in self.names:
            return ""
        data = self._read(self._archive, "DataMashup")
        inner = open_zip(data[8 : 8 + int.from_bytes(data[4:8], "little")], self._file.place)
        sections = [name for name in inner.namelist() if name.endswith("Section1.m")]
        return File.holding(self._read(inner, sections[0]), self._file.place).text

    def _read(self, archive: zipfile.ZipFile, name: str) -> bytes:
        place, what = f"{self._file.place}, {name}", "a part of a Power BI file"
        return read_member(archive, name, place, limits.MAX_BI_TEXT_BYTES, what)

    def _metadata(self) -> bytes:
        try:
            from pbixray.loader import DataModelLoader
            from pbixray.utils import get_data_slice
        except ImportError:
            raise missing_extra("powerbi", f"{self._file.place}: reading a .pbix") from None
        member = self._archive.getinfo("DataModel")
        check_growth(member.compress_size, member.file_size, self._file.place)
        try:
            unpacked = DataModelLoader(io.BytesIO(self._file.data)).data_model
            return bytes(get_data_slice(unpacked, "metadata.sqlitedb"))
        except Exception:  # its decoders raise whatever the damage leads to
            raise InputError(
                f"{self._file.place}: its model is damaged, encrypted or too old. "
                "Save it from Power BI Desktop as a project or a template."
            ) from None


def model_in(metadata: bytes) -> Json:
    """From the SQLite database in which the engine keeps a model's definition."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(metadata)
        database.row_factory = sqlite3.Row
        stored = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}

        def rows(table: str, parent: str = "") -> dict[object, list[Json]]:
            found = defaultdict(list)
            for row in database.execute(f"SELECT * FROM [{table}]") if table in stored else ():
                found[row[parent] if parent else None].append(dict(row))
            return found

        tables, expressions = rows("Table")[None], rows("Expression")[None]
        columns, measures, partitions, hierarchies = (
            rows(name, "TableID") for name in ("Column", "Measure", "Partition", "Hierarchy")
        )
        groups = rows("CalculationGroup", "TableID")
        items = rows("CalculationItem", "CalculationGroupID")
        levels, default = rows("Level", "HierarchyID"), rows("Model")[None][0].get("DefaultMode")
    name_of = {c["ID"]: c["ExplicitName"] or c["InferredName"] for c in _all(columns)}
    shared = {each["ID"]: each["Name"] for each in expressions}
    return {
        "defaultMode": _MODES.get(default or 0),
        "expressions": list(map(_named, expressions)),
        "tables": [
            _named(table)
            | {
                "columns": [_column(each, name_of[each["ID"]]) for each in columns[table["ID"]]],
                "measures": list(map(_named, measures[table["ID"]])),
                "calculationGroup": {
                    "calculationItems": [
                        _named(item) for group in groups[table["ID"]] for item in items[group["ID"]]
                    ]
                },
                "partitions": [_partition(each, shared) for each in partitions[table["ID"]]],
                "hierarchies": [
                    {
                        "name": hierarchy["Name"],
                        "levels": [
                            {"name": level["Name"], "column": name_of.get(level["ColumnID"])}
                            for level in levels[hierarchy["ID"]]
                        ],
                    }
                    for hierarchy in hierarchies[table["ID"]]
                ],
            }
            for table in tables
            if not (table.get("SystemFlags") or 0) & _INTERNAL
        ],
    }


def _all(groups: dict[object, list[Json]]) -> list[Json]:
    return [row for rows in groups.values() for row in rows]


def _named(row: Json) -> Json:
    return {key.lower(): row.get(key) for key in ("Name", "Description", "Expression")}


def _column(row: Json, name: str) -> Json:
    kind = _COLUMN_TYPES.get(row.get("Type") or row.get("BindingType") or 1)
    return _named(row) | {"name": name, "type": kind, "sourceColumn": row.get("SourceColumn")}


def _partition(row: Json, shared: dict[object, str]) -> Json:
    text = row.get("QueryDefinition")
    source = {
        "type": _PARTITION_TYPES.get(row.get("Type") or row.get("BindingType") or 1, "none"),
        "expression": text,
        "query": text,
        "entityName": text,
        "schemaName": row.get("SchemaName"),
        "expressionSource": shared.get(row.get("ExpressionSourceID")),
    }
    return {"mode": _MODES.get(row.get("Mode") or 0), "source": source}
