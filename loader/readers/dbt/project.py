"""A project's nodes as warehouse tables: their names, their parents and their listed columns."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from dyetrace.model import names
from dyetrace.model.facts import Ref

from ...context import KnownColumn
from ...stored import spelled_steps, stored_spelling
from .artifacts import (
    DbtCatalog,
    DbtManifest,
    DbtNode,
    DocumentedColumn,
    ModelName,
    StoredColumn,
    StoredName,
    StoredTable,
)
from .side_copies import side_copies
from .tags import tags_of

CTE_PREFIX = "__dbt__cte__"
"""dbt inlines an ephemeral model as a CTE, named with this prefix."""

NO_SCHEMA = "__dbt__schema"
"""Stands in rendered SQL for a schema that is not known, so that no CTE is taken for the table."""

_ROLES = ("source", "disabled", "test", "export", "pointer", "seed", "snapshot", "model")
"""Where two nodes name one table, the later role says how it is built."""

_REFERENCE = re.compile(r"\b(ref|source)\s*\(([^()]*)\)")
_ARGUMENT = re.compile(r"""(\w+\s*=\s*)?(?:['"]([^'"]*)['"]|([\d.]+))""")
_CTE_BODY = re.compile(r"\s*\S+\s+as\s*\((.*)\)\s*", re.DOTALL | re.IGNORECASE)


@dataclass(eq=False)
class DbtRelation:
    """One relation. A seed or a model may share it with a source."""

    ref: Ref
    node: DbtNode
    """The one of its `nodes` that builds it."""
    stored: dict[str, StoredColumn] = field(default_factory=dict)
    """The catalog's columns, in order, by spelling."""
    nodes: list[DbtNode] = field(default_factory=list)
    parents: list["DbtRelation"] = field(default_factory=list, repr=False)
    about: StoredName = field(default_factory=StoredName)

    @property
    def documented(self) -> list[DocumentedColumn]:
        return [column for node in self.nodes for column in node.columns.values()]

    @property
    def is_built(self) -> bool:
        """dbt fills it from SQL that the project holds."""
        return _is_built(self.node)

    @property
    def built_by(self) -> list[DbtNode]:
        """In a checkout, models that are never enabled together may share a name."""
        return [node for node in self.nodes if _is_built(node)]

    @property
    def is_ephemeral(self) -> bool:
        return _is_ephemeral(self.node)

    def stored_columns(self) -> list[KnownColumn]:
        """BigQuery's catalog also lists nested fields, which are no columns of a `select *`."""
        return [
            KnownColumn(spelling, column.type)
            for spelling, column in self.stored.items()
            if len(names.parts(spelling)) == 1
        ]

    def documented_columns(self, *, tagged_only: bool) -> list[KnownColumn]:
        return [
            KnownColumn(documented_spelling(column), column.data_type)
            for column in self.documented
            if len(names.parts(documented_spelling(column))) == 1
            and (not tagged_only or tags_of(column))
        ]


class DbtProject:
    def __init__(self, manifest: DbtManifest, catalog: DbtCatalog) -> None:
        self.manifest = manifest
        self.adapter = manifest.metadata.adapter_type
        self.platform = names.platform(self.adapter)
        self._by_id: dict[str, DbtRelation] = {}
        self._by_name: dict[str, DbtRelation] = {}
        self._by_suffix: dict[str, list[DbtRelation]] = {}
        self._by_reference: dict[tuple[str, ...], list[DbtNode]] = {}
        self._between = manifest.metrics | manifest.semantic_models | manifest.saved_queries
        self._between |= manifest.functions
        self._add_tables(catalog.nodes | catalog.sources)
        for table in self._by_name.values():
            parents = (one for node in table.built_by or [table.node] for one in self.parents(node))
            table.parents = [one for one in dict.fromkeys(parents) if one is not table]
            for key in name_keys(table):
                self._by_suffix.setdefault(key, []).append(table)
            self._recover_inlined_sql(table.node)
        self._drop_unconnected()
        self.tables = _parents_first(list(self._by_name.values()))

    def parents(self, node: DbtNode) -> list[DbtRelation]:
        """The tables that a node depends on, looking through metrics, functions and the like."""
        found = []
        for step in (node, *self.dependencies(node)):
            resolved = [self._by_id.get(unique_id) for unique_id in step.depends_on.nodes]
            found += resolved
            if not any(resolved):  # dbt has not resolved them, as for a disabled node
                found += [self.model(name, step.package_name) for name in step.refs]
                found += [self.source(*name) for name in step.sources]
        return list(dict.fromkeys(filter(None, found)))

    def dependencies(self, node: DbtNode) -> list[DbtNode]:
        """The metrics, semantic models and functions that it uses, each before its own."""
        ids = list(node.depends_on.nodes)
        for unique_id in ids:
            if step := self._between.get(unique_id):
                ids += [one for one in step.depends_on.nodes if one not in ids]
        return [self._between[one] for one in ids if one in self._between]

    def relation_of(self, unique_id: str) -> DbtRelation | None:
        return self._by_id.get(unique_id)

    def model(self, name: ModelName, package: str = "") -> DbtRelation | None:
        """What a `ref()` in a package stands for. Its own models come first, and enabled ones."""
        found = [
            node
            for node in self._by_reference.get((name.name,), ())
            if name.package in ("", node.package_name)
            and node.version == (name.version or node.latest_version)
        ]
        found.sort(
            key=lambda node: (node.resource_type == "disabled", node.package_name != package)
        )
        return self._by_id[found[0].unique_id] if found else None

    def source(self, *name: str) -> DbtRelation | None:
        found = self._by_reference.get(name)
        return self._by_id[found[0].unique_id] if found else None

    def referenced(self, text: str, package: str) -> list[DbtRelation]:
        """The tables of each `ref()` and `source()` in a text, such as a test's argument."""
        refs, sources = references_in(text)
        found = [*(self.model(name, package) for name in refs), *(self.source(*s) for s in sources)]
        return list(filter(None, found))

    def find(self, spelling: str, reader: DbtRelation | None = None) -> DbtRelation | None:
        """The table that a name in the reader's SQL stands for."""
        found = self._by_suffix.get(names.key(spelling), [])
        if len(found) > 1:
            found = [table for table in found if reader and table in reader.parents]
        return found[0] if len(found) == 1 else None

    def table(self, ref: Ref) -> DbtRelation | None:
        return self._by_name.get(names.key(ref.asset))

    def counts(self) -> Counter[str]:
        roles = Counter(node.resource_type for table in self.tables for node in table.nodes)
        return roles + Counter(exposure=len(self.manifest.exposures))

    def _add_tables(self, stored: dict[str, StoredTable]) -> None:
        nodes = (self.manifest.nodes | self.manifest.sources).values()
        wanted = [node for node in nodes if node.resource_type in _ROLES and _is_stored(node)]
        wanted += side_copies(self.manifest)
        wanted.sort(key=lambda node: (_is_ephemeral(node), _ROLES.index(node.resource_type)))
        for node in wanted:
            spelling = _relation(node)
            if _is_ephemeral(node) and names.key(spelling) in self._by_name:
                spelling = _dotted(node.database, node.schema_name, CTE_PREFIX + node.identifier)
            new = DbtRelation(Ref(self.platform, spelling), node)
            table = self._by_id[node.unique_id] = self._by_name.setdefault(names.key(spelling), new)
            table.node = node
            table.nodes.append(node)
            if node.resource_type == "source":
                self._by_reference.setdefault((node.source_name, node.name), []).append(node)
            elif node.resource_type in ("model", "seed", "snapshot", "disabled"):
                self._by_reference.setdefault((node.name,), []).append(node)
            if (entry := stored.get(node.unique_id)) and entry.columns:
                table.stored = columns_by_spelling(entry, self.platform)
                table.about = entry.metadata

    def _drop_unconnected(self) -> None:
        """A table that may not even exist is worth showing only if data can reach or leave it."""
        parents = {parent for table in self._by_name.values() for parent in table.parents}
        for key, table in list(self._by_name.items()):
            is_disabled = all(node.resource_type == "disabled" for node in table.nodes)
            if is_disabled and not table.parents and table not in parents:
                del self._by_name[key]

    def _recover_inlined_sql(self, node: DbtNode) -> None:
        """After a partial run, an ephemeral model's SQL may be found only inside its children."""
        for inlined in node.extra_ctes:
            table, body = self._by_id.get(inlined.id), _CTE_BODY.fullmatch(inlined.sql)
            if table and body and not table.node.compiled_code:
                table.node.compiled_code = body[1]


def name_keys(table: DbtRelation) -> set[str]:
    """The keys of all the names by which SQL may read it."""
    if table.is_ephemeral:  # dbt names the CTE by the alias since 1.8, and by the name before
        return {CTE_PREFIX + names.fold(name) for name in (table.node.identifier, table.node.name)}
    keys = names.suffixes(names.key(table.ref.asset))
    return {*keys} if keys[1:] else {*keys, f"{NO_SCHEMA}.{keys[0]}"}


def columns_by_spelling(table: StoredTable, platform: str) -> dict[str, StoredColumn]:
    found = {}
    for key, column in sorted(table.columns.items(), key=lambda item: item[1].index):
        name = column.name or key
        steps = name.split(".") if platform == "bigquery" else [name]
        found[".".join(stored_spelling(step, platform) for step in steps)] = column
    return found


def documented_spelling(column: DocumentedColumn) -> str:
    return names.quote(names.label(column.name)) if column.quote else _respelled(column.name)


def is_plain_relation(node: DbtNode) -> bool:
    """False where an adapter puts a file, a table function or a query in the relation's place."""
    last = names.parts(node.relation_name)[-1].text
    return names.fold(last) == names.key(node.identifier)


def references_in(text: str) -> tuple[list[ModelName], list[list[str]]]:
    """The literal arguments of each `ref()` and each `source()` in a text."""
    refs, sources = [], []
    for function, arguments in _REFERENCE.findall(text):
        given = _ARGUMENT.findall(arguments)
        plain = [quoted for keyword, quoted, _ in given if not keyword]
        version = "".join(quoted or number for keyword, quoted, number in given if keyword)
        if function == "source":
            sources.append(plain)
        elif plain:
            refs.append(ModelName(name=plain[-1], package="".join(plain[:-1]), version=version))
    return refs, sources


def is_external(node: DbtNode) -> bool:
    """dbt Mesh lists another project's model with no file and no code, and calls it a view."""
    has_code = node.original_file_path or node.raw_code or node.compiled_code
    return node.resource_type == "model" and not has_code


def _is_built(node: DbtNode) -> bool:
    return node.resource_type in ("model", "snapshot", "test", "pointer") and not is_external(node)


def _is_stored(node: DbtNode) -> bool:
    """A test has a relation only if its failing rows are kept, as `--store-failures` can ask."""
    config = node.config
    if node.resource_type != "test" or config.store_failures_as in ("table", "view"):
        return True
    return config.store_failures_as != "ephemeral" and bool(
        config.store_failures or node.relation_name
    )


def _is_ephemeral(node: DbtNode) -> bool:
    return node.config.materialized == "ephemeral"


def _relation(node: DbtNode) -> str:
    if is_plain_relation(node):
        return _respelled(node.relation_name)
    return _dotted(node.database, node.schema_name, node.identifier)


def _respelled(spelling: str) -> str:
    return ".".join(spelled_steps(spelling))


def _dotted(*steps: str) -> str:
    return ".".join(stored_spelling(names.label(step), "") for step in steps if step)


def _parents_first(tables: list[DbtRelation]) -> list[DbtRelation]:
    """A model that reads its own descendant as a source makes a cycle. Those come last."""
    sorter = TopologicalSorter({table: table.parents for table in tables})
    with suppress(CycleError):
        sorter.prepare()
    ordered: list[DbtRelation] = []
    while ready := sorter.get_ready():
        ordered.extend(ready)
        sorter.done(*ready)
    return list(dict.fromkeys(ordered + tables))
