"""Input files of every format, from the few words that a case gives for each."""

import csv
import io
import json
import zipfile

from support import dbt_project
from support.loading import write


def write_input(path, content):
    """Text is written as it is. Anything else has one key, which names its builder."""
    if not isinstance(content, str):
        ((shape, described),) = content.items()
        content = _BUILDERS[shape](described, path.suffix)
    return write(path, content)


def _time(hour):
    return f"2030-01-01 {hour:02}:00:00.000 +0000"


def _events(described, suffix):
    return "\n".join(json.dumps(_event(**event)) for event in described)


def _event(hour, to, job="job", run=None, state="COMPLETE", column="email", **more):
    """A job copies `column` `from` one dataset `to` another. Each is a namespace and a name."""
    target, facets = _dataset(to), dict(more.get("facets", {}))
    sources = [_dataset(more["from"])] if "from" in more else []
    if sources and column:
        how = {"transformations": more["how"]} if "how" in more else {}
        inputs = [{**sources[0], "field": column, **how}]
        facets["columnLineage"] = {
            "fields": {column: {"inputFields": inputs, **more.get("old", {})}}
        }
    if "lifecycle" in more:
        facets["lifecycleStateChange"] = {"lifecycleStateChange": more["lifecycle"]}
    return {
        "eventTime": f"2030-01-01T{hour:02}:00:00Z",
        "eventType": state,
        "run": {"runId": run or f"{job}-{hour}"},
        "job": {"namespace": "jobs", "name": job, "facets": more.get("job_facets", {})},
        "inputs": sources,
        "outputs": [{**target, "facets": facets}],
    }


def _dataset(words):
    return dict(zip(("namespace", "name"), words.split(), strict=True))


def _access_history(described, suffix):
    rows = [_statement(**statement) for statement in described]
    if suffix == ".json":
        return json.dumps(rows)
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    for row in rows:
        writer.writerow({name: _cell(value) for name, value in row.items()})
    return text.getvalue()


def _cell(value):
    return json.dumps(value, indent=2) if isinstance(value, list | dict) else value


def _statement(hour, read=None, base=None, wrote=None, ddl=None, cut=False):
    """EMAIL is `read` from an object that lies over `base`. Each is a domain and a name."""
    direct, beneath = _objects(read), _objects(base or read)
    column = {
        "columnName": "EMAIL",
        "directSources": [_source(one) for one in direct if "columns" in one],
        "baseSources": [_source(one) for one in beneath if "columns" in one],
    }
    if cut:
        column = {"columnId": -1, "columnName": "TRUNCATED"}
    written = [one | {"columns": [column]} if "columns" in one else one for one in _objects(wrote)]
    if ddl:
        operation, name, *properties = ddl
        ddl = {"objectDomain": "Table", "objectName": name, "operationType": operation}
        ddl["properties"] = dict(*properties)
    return {
        "QUERY_ID": f"query-{hour}",
        "QUERY_START_TIME": _time(hour),
        "USER_NAME": "LOADER",
        "DIRECT_OBJECTS_ACCESSED": direct,
        "BASE_OBJECTS_ACCESSED": beneath,
        "OBJECTS_MODIFIED": written,
        "OBJECT_MODIFIED_BY_DDL": ddl,
    }


def _objects(words):
    if not words:
        return []
    domain, name = words.split()
    if domain == "Location":
        return [{"location": name}]
    more = {"stageKind": "Internal Named"}
    if domain != "Stage":
        more = {"columns": [{"columnId": 1, "columnName": "EMAIL"}]}
    return [{"objectDomain": domain, "objectId": 7, "objectName": name, **more}]


def _source(entry):
    return {key: entry[key] for key in ("objectDomain", "objectName")} | {"columnName": "EMAIL"}


def _manifest(described, suffix):
    nodes = {
        name: dbt_project.source(name, **fields) for name, fields in described["sources"].items()
    }
    for name, fields in described.get("models", {}).items():
        own = {key: value for key, value in fields.items() if key not in ("sql", "reads")}
        nodes[name] = dbt_project.model(name, fields.get("sql"), nodes[fields["reads"]], **own)
    exposures = {
        f"exposure.shop.{name}": {"depends_on": {"nodes": [nodes[one["reads"]]["unique_id"]]}} | one
        for name, one in described.get("exposures", {}).items()
    }
    adapter = described.get("adapter", "snowflake")
    return json.dumps(dbt_project.manifest(*nodes.values(), adapter=adapter, exposures=exposures))


def _zip(members, suffix):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return packed.getvalue()


_BUILDERS = {
    "events": _events,
    "access_history": _access_history,
    "manifest": _manifest,
    "json": lambda document, suffix: json.dumps(document),
    "zip": _zip,
}
