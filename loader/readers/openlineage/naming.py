"""From a dataset's namespace and name to the name that dbt, SQL and Tableau give it."""

import re

from dyetrace.model import names
from dyetrace.model.facts import STAR, Ref

from ...files.lenient import Json, text
from ...locations import file_ref, without_secrets

_FILE_SYSTEMS = frozenset(
    {"abfs", "abfss", "adl", "box", "dbfs", "file", "filenet", "ftp", "gcs", "gs", "hdfs"}
    | {"http", "https", "mssharepoint", "oss", "s3", "sftp", "viewfs", "wasb", "wasbs"}
)
_BARE_PLATFORMS = frozenset(
    {"bigquery", "databricks", "dbfs", "duckdb", "file", "hive", "kafka", "mysql", "oracle"}
    | {"postgres", "pubsub", "redshift", "snowflake", "sqlserver", "trino"}
)
_SCHEME = re.compile(r"(?:jdbc:)?([a-z][\w-]*)(?:\+\w+)?:", re.I)
_HOST = re.compile(r"://(?:[^/]*@)?(?P<host>[^/:;?]+):?(?P<port>\d*)")
_USUAL_PORTS = {"443", "1433", "1521", "3306", "5432", "5439", "8020", "9083", "9092"}
_DATABASE = re.compile(r";database(?:name)?=([^;]+)")
_GLUE = re.compile(r"(?:arn:)?aws[\w-]*:glue:")
_FABRIC_HOST = ".fabric.microsoft.com"
_COSMOS = re.compile(r"azurecosmos://[^/]*/dbs/([^/]+)")
_DECORATOR = re.compile(r"\$(?:\d+|__NULL__|__UNPARTITIONED__)$|@-?\d+(?:--?\d*)?$")
_PARTITION_FOLDER = re.compile(r"/[^/=]+=[^/*]+$")
_OVERWRITE_BY_PARTITION = frozenset(
    {"", "athena", "bigquery", "databricks", "hive", "presto", "spark", "trino"}
    | {"kafka", "kinesis", "pubsub", "pulsar"}
)
_TOPIC_PATTERN = re.compile(r"(?<=[\w.-])(?:(?<!\\)\.?[*+]|[(\[]|\\[dw])")
"""Where the plain start of a subscription's regular expression ends."""
_ESCAPED_PART = re.compile(r"(?:\\.|[^.\\])+")


def dataset_ref(dataset: Json) -> Ref | None:
    """None if it has no name. A database's host is left out: the other inputs do not know it."""
    namespace, name = text(dataset.get("namespace")), without_secrets(text(dataset.get("name")))
    if not name:
        return None
    if "://" in name or name.startswith(("file:/", "dbfs:/")):
        return file_ref(name)
    platform = _platform(namespace)
    if platform in _FILE_SYSTEMS:
        return file_ref(f"{namespace if ':' in namespace else platform + '://'}/{name}")
    if platform == "bigquery":  # a partition or a snapshot, and the old `project:dataset`
        name = re.sub(r":(?=[^.:]+\.[^.]+$)", ".", _DECORATOR.sub("", name)) or name
    if platform == "kafka" and (pattern := _TOPIC_PATTERN.search(name)):
        name = name[: pattern.start()].lstrip("^").replace("\\", "") + STAR
    return Ref(platform, _table_name(namespace, name))


def job_ref(job: Json) -> Ref:
    """A job that a `lineage` facet names as the source or the target of data."""
    namespace, name = (without_secrets(text(job.get(part))) for part in ("namespace", "name"))
    return Ref("job", f"job://{namespace}/{name}")


def server_of(dataset: Json) -> str:
    """The host in its namespace, with any unusual port and any database that is named there."""
    namespace = text(dataset.get("namespace")).lower()
    if not (found := _HOST.search(namespace)):
        return ""
    port = "" if found["port"] in _USUAL_PORTS else found["port"]
    return " ".join(filter(None, [found["host"], port, *_DATABASE.findall(namespace)]))


def is_decorated(dataset: Json) -> bool:
    """Whether it names a partition or a snapshot of a BigQuery table."""
    is_bigquery = _platform(text(dataset.get("namespace"))) == "bigquery"
    return is_bigquery and bool(_DECORATOR.search(text(dataset.get("name"))))


def may_have_partitions(ref: Ref) -> bool:
    """Whether an overwrite may have replaced only part of it."""
    if is_file(ref):
        return not _PARTITION_FOLDER.search(ref.asset)
    return ref.platform in _OVERWRITE_BY_PARTITION


def symlink_ref(identifier: Json) -> Ref | None:
    """A table's namespace may be just its warehouse folder or a metastore that engines share."""
    namespace, name = text(identifier.get("namespace")), text(identifier.get("name"))
    is_table = text(identifier.get("type")).upper() == "TABLE"
    if name and is_table and _platform(namespace) in _FILE_SYSTEMS | {"hive"}:
        return Ref("", _table_name(namespace, name))
    return dataset_ref(identifier)


def is_file(ref: Ref) -> bool:
    return "://" in ref.asset


def _platform(namespace: str) -> str:
    """Empty for a namespace that someone made up, and for Glue, which many engines read."""
    if _GLUE.match(namespace):
        return ""
    if namespace.startswith(("sqlserver:", "mssql:")) and _FABRIC_HOST in namespace.lower():
        return "fabric"
    if scheme := _SCHEME.match(namespace):
        return names.platform(scheme[1])
    platform = names.platform(namespace)
    return platform if platform in _BARE_PLATFORMS else ""


def _table_name(namespace: str, name: str) -> str:
    if _GLUE.match(namespace):
        return name.removeprefix("table/").replace("/", ".")
    if cosmos := _COSMOS.match(namespace):
        return f"{cosmos[1]}.{name.removeprefix('colls/')}"
    if namespace.startswith("azurekusto:"):
        return name.replace("/", ".")
    if "\\." not in name:
        return name
    parts = (re.sub(r"\\(.)", r"\1", part) for part in _ESCAPED_PART.findall(name))
    return ".".join(names.quote(part) if "." in part else part for part in parts)
