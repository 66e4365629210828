"""The parts of a manifest and a catalog that we read, in one shape for every version of dbt."""

from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from dyetrace.model.errors import InputError

from ...files.lenient import text

_OWN_TYPES = {"view", "materialized view", "dynamic table", "iceberg table", "streaming table"}
_OWN_TYPES |= {"external table"}

Several = Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]


def _hook_texts(hooks: object) -> list[object]:
    listed = hooks if isinstance(hooks, list) else [hooks]
    return [hook.get("sql", "") if isinstance(hook, dict) else hook for hook in listed]


Hooks = Annotated[list[str], BeforeValidator(_hook_texts)]


class _Shape(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: object) -> object:
        """A null is as good as absent."""
        if not isinstance(data, dict):
            return data
        return {
            name: text(value) if isinstance(value, str) else value
            for name, value in data.items()
            if value is not None
        }


class TagFields(_Shape):
    """Everywhere that dbt, or one of its adapters, lets people put a tag."""

    tags: Any = None
    meta: dict[str, Any] = {}
    policy_tags: Any = None
    classifiers: Any = None
    databricks_tags: Any = None
    labels: Any = None


class DbtConstraint(_Shape):
    type: str = ""
    columns: Several = []
    to: str = ""
    to_columns: Several = []
    expression: str = ""
    """Before dbt 1.9, a foreign key's target: `schema.table (column)`."""


class DocumentedColumn(TagFields):
    name: str = ""
    description: str = ""
    data_type: str = ""
    quote: bool = False
    constraints: list[DbtConstraint] = []
    config: TagFields = Field(default_factory=TagFields)


class VersionPointer(_Shape):
    enabled: bool | None = None
    alias: str = ""


class NodeConfig(TagFields):
    materialized: str = ""
    custom_schema: Any = Field(default=None, validation_alias="schema")
    table_format: str = ""
    location: Any = None
    location_root: Any = None
    external_location: Any = None
    ha: Any = None
    """Athena's high availability, which keeps a table's earlier versions."""
    re_data_monitored: Any = None
    group: str = ""
    unique_key: Any = None
    on_schema_change: str = ""
    updated_at: str = ""
    snapshot_meta_column_names: dict[str, str | None] = {}
    grants: Any = None
    sql_header: str = ""
    pre_hook: Hooks = Field(default=[], validation_alias=AliasChoices("pre-hook", "pre_hook"))
    post_hook: Hooks = Field(default=[], validation_alias=AliasChoices("post-hook", "post_hook"))
    store_failures: bool = False
    store_failures_as: str = ""
    latest_version_pointer: VersionPointer = Field(default_factory=VersionPointer)
    severity: str = "error"
    where: str = ""


class DependsOn(_Shape):
    nodes: list[str] = []


class GenericTest(_Shape):
    name: str = ""
    kwargs: dict[str, Any] = {}


class InlinedModel(_Shape):
    id: str = ""
    sql: str = ""


class ModelName(_Shape):
    """The arguments of a `ref()`."""

    name: str = ""
    package: str = ""
    version: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, data: object) -> object:
        """Before dbt 1.5, they were a list."""
        if isinstance(data, list):
            return dict(zip(("name", "package"), reversed(data), strict=False))
        return data


class Named(_Shape):
    """A function's argument, or a semantic model's entity or dimension."""

    name: str = ""
    expr: str = ""


class ExportConfig(_Shape):
    export_as: str = "table"
    database: str = ""
    schema_name: str = Field(default="", validation_alias=AliasChoices("schema_name", "schema"))
    alias: str = ""


class QueryExport(_Shape):
    name: str = ""
    config: ExportConfig = Field(default_factory=ExportConfig)


class QueryParams(_Shape):
    group_by: Several = []


class DbtNode(TagFields):
    """Anything in a manifest but a macro: a source, a model, a test, a saved query and so on."""

    unique_id: str = ""
    resource_type: str = ""
    name: str = ""
    package_name: str = ""
    description: str = ""
    database: str = ""
    schema_name: str = Field(default="", validation_alias="schema")
    identifier: str = Field(default="", validation_alias=AliasChoices("identifier", "alias"))
    relation_name: str = ""
    original_file_path: str = ""
    patch_path: str = ""
    language: str = "sql"
    raw_code: str = Field(default="", validation_alias=AliasChoices("raw_code", "raw_sql"))
    compiled_code: str = Field(
        default="", validation_alias=AliasChoices("compiled_code", "compiled_sql")
    )
    extra_ctes: list[InlinedModel] = []
    depends_on: DependsOn = Field(default_factory=DependsOn)
    columns: dict[str, DocumentedColumn] = {}
    constraints: list[DbtConstraint] = []
    config: NodeConfig = Field(default_factory=NodeConfig)
    source_meta: dict[str, Any] = {}
    external: Any = None
    test_metadata: GenericTest = Field(default_factory=GenericTest)
    attached_node: str = ""
    source_name: str = ""
    version: str = ""
    latest_version: str = ""
    refs: list[ModelName] = []
    sources: list[list[str]] = []
    arguments: list[Named] = []
    entities: list[Named] = []
    dimensions: list[Named] = []
    query_params: QueryParams = Field(default_factory=QueryParams)
    exports: list[QueryExport] = []
    group: str = ""
    owner: Any = None
    type: str = ""
    url: str = ""
    is_named_at_run_time: bool = False
    """In a checkout: its alias is not known."""
    undecided_tags: list[tuple[str, str]] = []
    """In a checkout: those that its template sets on only some of its branches."""
    has_ignored_yaml: bool = False
    """In a checkout: the file that describes it is in `.dbtignore`."""

    @property
    def all_meta(self) -> dict[str, Any]:
        return self.source_meta | self.meta | self.config.meta


class DbtMacro(_Shape):
    name: str = ""
    package_name: str = ""
    macro_sql: str = ""


class DbtMetadata(_Shape):
    adapter_type: str = ""
    dbt_version: str = ""
    project_name: str = ""


def _each_disabled(disabled: object) -> object:
    """Since dbt 1.0, they are listed by id."""
    if isinstance(disabled, dict) and all(isinstance(one, list) for one in disabled.values()):
        return [{"unique_id": key} | node for key, nodes in disabled.items() for node in nodes]
    return disabled


class DbtManifest(_Shape):
    metadata: DbtMetadata = Field(default_factory=DbtMetadata)
    nodes: dict[str, DbtNode] = {}
    sources: dict[str, DbtNode] = {}
    exposures: dict[str, DbtNode] = {}
    metrics: dict[str, DbtNode] = {}
    semantic_models: dict[str, DbtNode] = {}
    saved_queries: dict[str, DbtNode] = {}
    functions: dict[str, DbtNode] = {}
    groups: dict[str, DbtNode] = {}
    disabled: Annotated[list[DbtNode], BeforeValidator(_each_disabled)] = []
    macros: dict[str, DbtMacro] = {}

    @model_validator(mode="after")
    def _fill_in_names(self) -> Self:
        by_id = self.nodes | self.sources | self.exposures | self.functions | self.saved_queries
        for unique_id, node in [*by_id.items(), *((one.unique_id, one) for one in self.disabled)]:
            node.unique_id = unique_id
            node.resource_type = node.resource_type or unique_id.partition(".")[0]
            node.name = node.name or unique_id.rpartition(".")[2]
            node.identifier = node.identifier or node.name
            for name, column in node.columns.items():
                column.name = column.name or name
        return self


class StoredColumn(_Shape):
    name: str = ""
    type: str = ""
    index: int = 0
    comment: str = ""


class StoredName(_Shape):
    database: str = ""
    schema_name: str = Field(default="", validation_alias="schema")
    name: str = ""
    type: str = ""
    comment: str = ""

    @property
    def asset_type(self) -> str:
        kind = self.type.lower().replace("_", " ")
        return kind if kind in _OWN_TYPES or not kind else "table"


class StoredTable(_Shape):
    metadata: StoredName = Field(default_factory=StoredName)
    columns: dict[str, StoredColumn] = {}


class DbtCatalog(_Shape):
    nodes: dict[str, StoredTable] = {}
    sources: dict[str, StoredTable] = {}


Artifact = TypeVar("Artifact", DbtManifest, DbtCatalog, DbtNode)


def parse(shape: type[Artifact], document: dict[str, Any], place: str) -> Artifact:
    try:
        return shape.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        where = " > ".join(map(str, fault["loc"]))
        cause = fault["msg"].split(" or instance of")[0].lower()
        part = document.get("name") or "the dbt " + shape.__name__.removeprefix("Dbt").lower()
        raise InputError(f"{place}: in {part}, {where}: {cause}") from None
