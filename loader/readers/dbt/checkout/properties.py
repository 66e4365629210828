"""What the YAML files beside the models say: sources, columns, tests, versions and the rest."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from dyetrace.model.errors import InputError

from ....files.lenient import Json, mapping
from .packages import DbtPackage, as_list, merged_config, read_yaml

_SECTIONS = (
    *("models", "seeds", "snapshots", "functions", "sources"),
    *("exposures", "groups", "semantic_models", "saved_queries"),
)
_TEST_SETTINGS = ("severity", "where", "store_failures", "store_failures_as", "enabled", "alias")
_NOT_ARGUMENTS = (
    *_TEST_SETTINGS,
    "name",
    "test_name",
    "config",
    "arguments",
    "description",
    "tags",
)


class YamlEntry(NamedTuple):
    path: Path
    fields: Json


def read_properties(package: DbtPackage) -> dict[str, dict[str, YamlEntry]]:
    """Each section's entries, by name. A source's name is followed by its table's."""
    found: dict[str, dict[str, YamlEntry]] = defaultdict(dict)
    for path in package.yaml_files():
        document = read_yaml(path)
        for section in _SECTIONS:
            for fields in _named(document, section, path):
                fields["columns"] = _named(fields, "columns", path)
                if section != "sources":
                    found[section][fields["name"]] = YamlEntry(path, fields)
                for table in _named(fields, "tables", path) if section == "sources" else ():
                    table["columns"] = _named(table, "columns", path)
                    entry = YamlEntry(path, _source_table(fields, table))
                    found[section][f"{fields['name']}.{table['name']}"] = entry
    return found


def versions_of(fields: Json) -> Iterator[tuple[str, Json]]:
    """For each version of a model: the stem of its file, and the model's fields for it."""
    versions = [one for one in as_list(fields.get("versions")) if "v" in mapping(one)]
    numbers = [str(version["v"]) for version in versions]
    latest = fields.get("latest_version") or max(numbers, key=lambda v: (len(v), v), default="")
    for version in versions:
        own = [mapping(column) for column in as_list(version.get("columns"))]
        choice = next((column for column in own if "include" in column), {"include": "all"})
        shared = [column for column in fields["columns"] if _is_chosen(column["name"], choice)]
        columns = [*shared, *(column for column in own if "name" in column)]
        config = merged_config(mapping(fields.get("config")), mapping(version.get("config")))
        changes = {"version": version["v"], "latest_version": latest, "columns": columns}
        stem = version.get("defined_in") or f"{fields['name']}_v{version['v']}"
        yield str(stem), fields | changes | {"config": config}


def _is_chosen(column: object, choice: Json) -> bool:
    """Whether a version takes one of its model's columns."""
    included = as_list(choice["include"])
    is_included = column in included or included in (["all"], ["*"])
    return is_included and column not in as_list(choice.get("exclude"))


def generic_tests(fields: Json, reference: str) -> Iterator[Json]:
    """The tests on a table and its columns. `reference` is the `ref()` or `source()` for it."""
    for holder in (fields, *fields.get("columns", ())):
        for test in (*as_list(holder.get("tests")), *as_list(holder.get("data_tests"))):
            given = test if isinstance(test, dict) else {"test_name": test}
            if "test_name" not in given and len(given) == 1:
                given = next({**mapping(inner), "test_name": key} for key, inner in given.items())
            macro = str(given.get("test_name", "")).split(".")
            arguments = {key: value for key, value in given.items() if key not in _NOT_ARGUMENTS}
            arguments |= mapping(given.get("arguments")) | {"model": reference}
            arguments |= {} if holder is fields else {"column_name": holder["name"]}
            owner = [fields.get("source_name"), fields["name"], arguments.get("column_name")]
            words = ["source" if owner[0] else "", *macro, *owner]
            call = ".".join([*macro[:-1], f"test_{macro[-1]}"])
            settings = {key: given[key] for key in _TEST_SETTINGS if key in given}
            yield {
                "name": given.get("name") or "_".join(map(str, filter(None, words))),
                "raw_code": f"{{{{ {call}(**_dbt_generic_test_kwargs) }}}}",
                "test_metadata": {"name": macro[-1], "kwargs": arguments},
                "config": settings | mapping(given.get("config")),
            }


def _named(holder: Json, key: str, path: Path) -> list[Json]:
    listed = holder.get(key) or []
    if not isinstance(listed, list) or not all("name" in mapping(entry) for entry in listed):
        where = f" of {holder['name']}" if "name" in holder else ""
        raise InputError(f"{path}: `{key}`{where} must be a list of entries, each with a `name`")
    return [entry | {"name": str(entry["name"])} for entry in listed]


def _source_table(source: Json, table: Json) -> Json:
    """A table takes its source's database, schema, tags and `meta`."""
    inherited: Json = {key: source[key] for key in ("tags", "meta") if key in source}
    layers = (inherited, mapping(source.get("config")), mapping(table.get("config")))
    return table | {
        "source_name": source["name"],
        "database": source.get("database") or source.get("project"),
        "schema": source.get("schema") or source.get("dataset") or source["name"],
        "config": merged_config(*layers[:2], {"meta": table.get("meta")}, layers[2]),
    }
