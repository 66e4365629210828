"""The nodes of a checkout. Each template is rendered once here, for its `ref`s and its `config`."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from dyetrace.model.facts import Break, Tag
from dyetrace.model.kinds import Reason

from ....context import Context
from ....files.lenient import Json, mapping
from ....files.text import read_text
from ....sql.parse import dialects
from ....sql.parse.templates import Unknown, is_template
from ..artifacts import DbtCatalog, DbtManifest, DbtMetadata, DbtNode, ModelName, StoredTable, parse
from ..jinja.environment import DbtEnvironment
from ..jinja.macros import macros_in
from ..jinja.values import JinjaRelation
from ..placeholders import MARK
from ..project import documented_spelling, references_in
from ..settings import DbtSettings
from ..tags import on_some_branches, tags_of
from . import naming
from .packages import DbtPackage, as_list, merged_config
from .properties import YamlEntry, generic_tests, read_properties, versions_of

_SNAPSHOT = re.compile(r"\{%-?\s*snapshot\s+(\w+)\s*-?%\}(.*?)\{%-?\s*endsnapshot", re.DOTALL)
_DEFAULTS: dict[str, Json] = {
    "model": {"materialized": "view"},
    "seed": {"materialized": "seed"},
    "snapshot": {"materialized": "snapshot"},
    "test": {"schema": "dbt_test__audit"},
}
_INCREMENTAL = "incremental"
"""A model that is so on any target is taken to be, since its table then keeps its old rows."""
_RENDERED_SETTINGS = (
    "materialized",
    "severity",
    "store_failures_as",
    "location",
    "location_root",
    "external_location",
)
_STORES = re.compile(r"""(?i)\bstore_failures(?:_as)?['"]?\s*[=:](?!\s*['"]?(?:false|ephemeral))""")
_SWITCHES = ("enabled", "store_failures")
_DESCRIBING = (
    *("description", "meta", "tags", "constraints", "version", "latest_version"),
    *("group", "arguments", "test_metadata"),
)
_DATABASE_KEYS = ("database", "dbname", "project", "catalog")
_ADAPTERS = {"tsql": "sqlserver"}
"""Where dbt's name for a warehouse is not the dialect's."""


class Checkout:
    def __init__(self, folder: Path, context: Context) -> None:
        self._root = DbtPackage(folder)
        self._target = self._root.target()
        packages = [self._root, *self._root.installed()]
        macros = [
            macro
            for package in packages
            for role in ("macro", "test")
            for path, _ in package.files(role, ".sql")
            for macro in macros_in(read_text(path), package.name)
        ]
        self._storing_tests = {
            macro.name.removeprefix("test_") for macro in macros if _STORES.search(macro.macro_sql)
        }
        """The generic tests that keep their failing rows by a `config()` of their own."""
        variables = {p.name: p.variables(p.name) | self._root.variables(p.name) for p in packages}
        self._jinja = DbtEnvironment(macros, self._root.name, DbtSettings("", variables=variables))
        adapter = self._text(self._target.get("type")) or context.dialect or ""
        dialect = adapter or self._guessed_dialect(context)
        self.settings = self._jinja.settings = DbtSettings(
            _ADAPTERS.get(dialect, dialect),
            self._database(),
            self._text(self._target.get("schema") or self._target.get("dataset"))
            or ("main" if adapter == "duckdb" and self._target else ""),
            variables,
            packages=self._root.required(),
            is_guessed=not adapter,
        )
        self._production = naming.production(self._jinja, self._target.get("name", "prod"))
        self._if_profiled = {"target": self._production} if self._target else {}
        """Without a profile, the name of the production target is only a guess."""
        self.seeds = DbtCatalog()
        """The columns in the header of each seed."""
        self.manifest = DbtManifest(
            metadata=DbtMetadata(adapter_type=adapter, project_name=self._root.name),
            macros={f"macro.{macro.package_name}.{macro.name}": macro for macro in macros},
        )
        for package in packages:
            self._add_package(package, context)
        if not self.settings.schema:
            context.warnings.append(
                f"{folder}: no profiles.yml here gives the target's schema, so models may lack "
                "part of their names. A manifest from `dbt docs generate` has the full names"
            )

    def _guessed_dialect(self, context: Context) -> str:
        texts = (read_text(path) for path, _ in self._root.files("model", ".sql"))
        signs = dialects.total(map(dialects.signs, texts))
        dialect = dialects.likeliest(signs, signs)
        place = self._root.folder
        context.warnings.append(f"{place}: read as {dialect}. If that is wrong, give --dialect")
        return dialect

    def _database(self) -> str:
        named = next(filter(None, map(self._target.get, _DATABASE_KEYS)), None)
        return self._text(named) or Path(self._text(self._target.get("path"))).stem.strip(":")

    def _add_package(self, package: DbtPackage, context: Context) -> None:
        entries = read_properties(package)
        for model in list(entries["models"].values()):
            for stem, fields in versions_of(model.fields):
                if str(fields["version"]) == str(fields["latest_version"]):
                    entries["models"][fields["name"]] = model._replace(fields=fields)
                entries["models"][stem] = model._replace(fields=fields)
        files = list(_code_files(package, entries["snapshots"]))
        for role, name, path, folders, code in context.track(files, "Reading dbt models"):
            entry = entries[f"{role}s"].get(name)
            node = self._add_node(
                package, role, YamlEntry(path, {"name": name}), entry, folders, code
            )
            if role == "seed":
                header = next(csv.reader(read_text(path).splitlines()[:1]), [])
                columns = {name.strip(): {"index": at} for at, name in enumerate(header) if name}
                self.seeds.nodes[node.unique_id] = StoredTable.model_validate({"columns": columns})
            if entry:
                version = f", v={node.version!r}" if node.version else ""
                self._add_tests(package, entry, f"ref({node.name!r}{version})")
        if package is self._root:
            self._add_strays(package, entries["models"], {name for _, name, *_ in files}, context)
        for name, entry in entries["sources"].items():
            self._add_source(package, name, entry)
            context.facts.add(*self._undecided_source(package, name, entry.fields))
        for section in ("exposures", "groups", "semantic_models", "saved_queries"):
            for entry in entries[section].values():
                self._add_declared(package, section, entry)
        for moment in ("on-run-start", "on-run-end"):
            for position, hook in enumerate(as_list(package.settings.get(moment))):
                fields = {"name": f"{package.name}-{moment}-{position}"}
                fields["raw_code"] = mapping(hook).get("sql", hook)
                node = self._node(package, "operation", YamlEntry(package.folder, fields))
                self.manifest.nodes[node.unique_id] = node

    def _add_strays(
        self, package: DbtPackage, models: dict[str, YamlEntry], built: set[str], context: Context
    ) -> None:
        """dbt ignores the YAML of a model that has no file. `check` looks for the one it meant."""
        for name, entry in models.items():
            if name not in built and "version" not in entry.fields:
                given = {k: v for k, v in entry.fields.items() if k in ("name", "columns")}
                node = self._node(package, "model", entry._replace(fields=given))
                context.facts.add(
                    *(
                        Tag("", name, documented_spelling(column), *tag)
                        for column in node.columns.values()
                        for tag in tags_of(column)
                    )
                )

    def _add_node(
        self,
        package: DbtPackage,
        role: str,
        file: YamlEntry,
        entry: YamlEntry | None,
        folders: Sequence[str] = (),
        code: str = "",
    ) -> DbtNode:
        """A model, seed, snapshot, function or test. `entry` describes what `file` defines."""
        described = entry.fields if entry else {}
        name = str(described.get("name", file.fields["name"]))
        path = [package.name, *folders, name]
        layers = [_DEFAULTS.get(role, {}), *package.configs(role, path)]
        layers += [mapping(described.get("config"))]
        is_python = file.path.suffix == ".py"
        own, uses = self._parsed("" if is_python else code, package, name)
        overrides = [] if package is self._root else self._root.configs(role, path)
        config = self._settled(merged_config(*layers, own, *overrides), package)
        arguments = mapping(described.get("test_metadata")).get("kwargs", {}).values()
        refs, sources = references_in(code if is_python else " ".join(map(str, arguments)))
        if mapping(self._root.settings.get("flags")).get(
            "latest_version_pointer_enabled_by_default"
        ):
            pointer = mapping(config.get("latest_version_pointer"))
            config["latest_version_pointer"] = {"enabled": True} | pointer
        fields = {key: described[key] for key in (*_DESCRIBING, "columns") if key in described}
        fields |= {"name": name, "raw_code": code, "language": "python" if is_python else "sql"}
        fields |= {"refs": refs + uses.refs, "sources": sources + uses.sources}
        fields |= {"config": config, "depends_on": uses.depends_on}
        fields |= {"patch_path": _relative(entry.path, package) if entry else ""}
        node = self._node(package, role, YamlEntry(file.path, fields))
        node.undecided_tags = uses.undecided_tags
        node.has_ignored_yaml = bool(entry) and package.ignored.match_file(fields["patch_path"])
        node.unique_id += f".v{node.version}" if node.version else ""
        if role != "test" or node.config.store_failures or node.config.store_failures_as:
            naming.name_table(node, config, self._jinja, self._production)
        while node.unique_id in self.manifest.nodes:  # only one of them is enabled at a time
            node.unique_id += "_"
        if config.get("enabled") is False:
            self.manifest.disabled.append(node)
        else:
            section = self.manifest.functions if role == "function" else self.manifest.nodes
            section[node.unique_id] = node
        return node

    def _add_tests(self, package: DbtPackage, entry: YamlEntry, reference: str) -> None:
        for fields in generic_tests(entry.fields, reference):
            if fields["test_metadata"]["name"] in self._storing_tests:
                fields["config"] = {"store_failures": True} | fields["config"]
            test = entry._replace(fields=fields)
            self._add_node(package, "test", test, test).raw_code = fields["raw_code"]

    def _add_source(self, package: DbtPackage, name: str, entry: YamlEntry) -> None:
        given = entry.fields
        path = [package.name, given["source_name"], given["name"]]
        layers = (*package.configs("source", path), given["config"])
        schema = self._text(given["schema"], package)
        database = self._text(given["database"], package) if given["database"] else None
        fields = given | {
            "database": schema and (self.settings.database if database is None else database),
            "schema": schema,
            "identifier": self._text(given.get("identifier"), package) or given["name"],
            "config": self._settled(merged_config(*layers), package),
        }
        node = self._node(package, "source", entry._replace(fields=fields))
        node.unique_id = f"source.{package.name}.{name}"
        self.manifest.sources[node.unique_id] = node
        self._add_tests(package, entry, f"source({node.source_name!r}, {node.name!r})")

    def _undecided_source(self, package: DbtPackage, name: str, given: Json) -> Iterator[Break]:
        """A break on each table that its identifier may name, or on any table."""
        template = given.get("identifier")
        if template and not self._text(template, package):
            texts = self._jinja.render(str(template), DbtNode(package_name=package.name)).texts
            schema = self._text(given["schema"], package)
            detail = f"the dbt source {name} names its table at run time: load a manifest"
            for text in texts or [MARK]:
                table = "" if MARK in text else f"{schema}.{text.strip()}".lstrip(".")
                yield Break("", table, "", Reason.OPAQUE_CODE, detail)

    def _add_declared(self, package: DbtPackage, section: str, entry: YamlEntry) -> None:
        """A node that has no code."""
        fields = dict(entry.fields)
        named = [fields.pop("depends_on", ""), fields.get("model")]
        fields["refs"], fields["sources"] = references_in(
            " ".join(map(str, as_list(named[0]) + named[1:]))
        )
        role = section.replace("queries", "querys").removesuffix("s")
        node = self._node(package, role, entry._replace(fields=fields))
        if node.exports:  # any metric may be built on any semantic model
            node.depends_on.nodes = list(self.manifest.semantic_models)
        getattr(self.manifest, section)[node.unique_id] = node

    def _node(self, package: DbtPackage, role: str, entry: YamlEntry) -> DbtNode:
        fields: Json = entry.fields | {
            "unique_id": f"{role}.{package.name}.{entry.fields['name']}",
            "resource_type": role,
            "package_name": package.name,
            "original_file_path": _relative(entry.path, package),
            "columns": {str(one["name"]): one for one in entry.fields.get("columns", ())},
        }
        place = package.folder / (fields.get("patch_path") or fields["original_file_path"])
        node = parse(DbtNode, fields, str(place))
        node.identifier = node.identifier or node.name
        node.description = _plain(node.description)
        for column in node.columns.values():
            column.description = _plain(column.description)
        return node

    def _parsed(self, code: str, package: DbtPackage, name: str) -> tuple[Json, DbtNode]:
        """A template's config and references. These print as themselves, for the sake of hooks."""
        refs: list[ModelName] = []
        sources: list[list[str]] = []

        def find(wanted: ModelName | tuple[str, ...]) -> JinjaRelation:
            if isinstance(wanted, ModelName):
                refs.append(wanted)
                call = f"ref({wanted.package!r}, {wanted.name!r}, v={wanted.version!r})"
                return JinjaRelation(f"{{{{ {call} }}}}", _identifier=wanted.name)
            sources.append(list(wanted))
            return JinjaRelation(f"{{{{ source{wanted!r} }}}}", _identifier=wanted[-1])

        if "{" not in code:
            return {}, DbtNode()
        node = DbtNode(name=name, package_name=package.name)
        this = JinjaRelation("{{ this }}", _identifier=name)
        result = self._jinja.render(code, node, this, find)
        configs = list(map(_decided, reversed(result.configs)))
        parts = naming.parts_in(result)
        if MARK in parts.values() and self._if_profiled:
            parts = naming.parts_in(self._jinja.render(code, node, this, find, **self._if_profiled))
        config = {k: v for k, v in merged_config(*configs).items() if k not in naming.PARTS} | parts
        node.undecided_tags = on_some_branches(configs, result.ways)
        if any(one.get("enabled", False) is not False for one in result.configs):
            config["enabled"] = True
        if any(one.get("materialized") == _INCREMENTAL for one in configs):
            config["materialized"] = _INCREMENTAL
        written = references_in(code if result.fault else "")
        node.refs, node.sources = refs + written[0], sources + written[1]
        node.depends_on.nodes = [f"function.{package.name}.{one}" for one in result.functions]
        return config, node

    def _settled(self, config: Json, package: DbtPackage) -> Json:
        """Render the settings that name a table or decide whether it exists."""
        if is_template(kind := str(config.get("materialized"))) and _INCREMENTAL in kind:
            config["materialized"] = _INCREMENTAL
        for key in config.keys() & _RENDERED_SETTINGS:
            config[key] = self._text(config[key], package) or None
        for key in config.keys() & naming.PARTS:
            config[key] = self._rendered(config[key], package, **self._if_profiled) or None
        for key in _SWITCHES:
            if isinstance(config.get(key), str):
                config[key] = self._text(config[key], package).lower() not in ("false", "no", "0")
        return config

    def _text(self, value: object, package: DbtPackage | None = None) -> str:
        """A value from YAML, which may be a template. Empty if it is not known."""
        text = self._rendered(value, package or self._root)
        return "" if text == MARK else text

    def _rendered(self, value: object, package: DbtPackage, **given: object) -> str:
        text = "" if value is None else str(value)
        if is_template(text):
            texts = self._jinja.render(text, DbtNode(package_name=package.name), **given).texts
            found = {one.strip() for one in texts}
            text = found.pop() if len(found) == 1 else MARK
        return MARK if MARK in text else text.strip()


def _code_files(
    package: DbtPackage, snapshots: dict[str, YamlEntry]
) -> Iterator[tuple[str, str, Path, tuple[str, ...], str]]:
    """The role, name, file, folders and code of each node that has any."""
    for role in ("model", "function"):
        for path, folders in package.files(role, ".sql", ".py"):
            yield role, path.stem, path, folders, read_text(path)
    for path, folders in package.files("seed", ".csv"):
        yield "seed", path.stem, path, folders, ""
    for path, folders in package.files("snapshot", ".sql"):
        for name, code in _SNAPSHOT.findall(read_text(path)):
            yield "snapshot", name, path, folders, code
    for name, (path, fields) in snapshots.items():
        if "relation" in fields:
            yield "snapshot", name, path, (), f"select * from {{{{ {fields['relation']} }}}}"
    for path, folders in package.files("test", ".sql"):
        if folders[:1] != ("generic",):
            yield "test", path.stem, path, folders, read_text(path)


def _decided(value: Any) -> Any:
    """The arguments of `config`, without those whose values are not known."""
    if isinstance(value, dict):
        return {str(k): _decided(v) for k, v in value.items() if not isinstance(v, Unknown)}
    if isinstance(value, list | tuple):
        return [_decided(one) for one in value if not isinstance(one, Unknown)]
    return value if isinstance(value, str | int | float | None) else str(value)


def _plain(description: str) -> str:
    return "" if is_template(description) else description


def _relative(path: Path, package: DbtPackage) -> str:
    is_inside = path.is_relative_to(package.folder)
    return (path.relative_to(package.folder) if is_inside else path).as_posix()
