"""What an event is, and the parts of one that matter here."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from dyetrace.model.facts import UNDATED, Ref

from ...files.lenient import Json, mapping, mappings, text
from ...files.sources import Document, Unrecognised
from ...files.times import parse_time
from .naming import dataset_ref, is_decorated, job_ref, server_of
from .tasks import Task, live

_STATES = ("START", "RUNNING", "COMPLETE", "ABORT", "FAIL", "OTHER")
_DATASET_LISTS = ("inputs", "outputs")


class Dataset(NamedTuple):
    ref: Ref
    facets: Json
    is_part: bool = False
    """The event is about some of its partitions or rows."""
    server: str = ""

    def facet(self, name: str) -> Json:
        return live(self.facets.get(name))


@dataclass(frozen=True)
class Event:
    """A run, job or dataset event. A dataset event has its dataset as its only output."""

    at: datetime
    state: str
    run: str
    parent: str
    """The run that started this one: a Spark application, or a DAG's run."""
    job: str
    job_asset: Ref
    integration: str
    """The producer, such as SPARK."""
    is_test: bool
    is_stream: bool
    is_transfer: bool
    """Its Airflow operator moves data from one system to another."""
    inputs: list[Dataset]
    outputs: list[Dataset]
    sql: Json
    """The `sql` facet, or else the statements that the producer did not parse."""
    source_code: str


def claims(document: Document) -> bool:
    """Whether this is an event, or an array with one in it, valid or not."""
    if _is_bare_facet(mapping(document.value)):  # a fragment, rather than a broken event
        raise Unrecognised(f"{document.place}: {problem(document.value)}")
    return any(map(_resembles_event, events_in(document)))


def events_in(document: Document) -> list[object]:
    return document.value if isinstance(document.value, list) else [document.value]


def _resembles_event(value: object) -> bool:
    event = mapping(value)
    if _is_bare_facet(event) or "openlineage" in text(event.get("schemaURL")).lower():
        return True
    if isinstance(event.get("job"), dict):
        return not event.keys().isdisjoint({"eventTime", "eventType", "run", *_DATASET_LISTS})
    if "eventTime" in event and isinstance(event.get("dataset"), dict):
        return True
    return "runId" in mapping(event.get("run"))


def _is_bare_facet(event: Json) -> bool:
    return event.keys() == {"columnLineage"}


def problem(event: object) -> str | None:
    """Why this is no valid event. Fields that lineage can do without are not required."""
    if not isinstance(event, dict):
        return "an event must be a JSON object"
    if _is_bare_facet(event):
        return "this is a columnLineage facet without an event, so its dataset is not named"
    if event.get("eventTime") is not None and parse_time(event["eventTime"]) is None:
        return "eventTime is not a time such as 2030-01-31T09:00:00Z"
    if event.get("eventType") is not None and text(event["eventType"]).upper() not in _STATES:
        return f"eventType is none of {', '.join(_STATES)}"
    if not isinstance(event.get("run"), dict | None):
        return "run must be an object"
    if event.get("job") is not None:
        return _job_problem(event)
    if event.get("dataset") is not None:
        return _dataset_problem(event["dataset"], "dataset")
    return "an event must have a job or a dataset"


def _job_problem(event: Json) -> str | None:
    if not isinstance(event["job"], dict):
        return "job must be an object"
    for side in _DATASET_LISTS:
        if not isinstance(event.get(side), list | None):
            return f"{side} must be an array"
        for index, dataset in enumerate(event.get(side) or []):
            if found := _dataset_problem(dataset, f"{side}[{index}]"):
                return found
    return None


def _dataset_problem(dataset: object, place: str) -> str | None:
    if not isinstance(dataset, dict):
        return f"{place} must be an object"
    if not text(dataset.get("name")):
        return f"{place} has no name"
    if not isinstance(dataset.get("facets"), dict | None):
        return f"{place}.facets must be an object"
    return None


def parse(event: Json) -> Event:
    """What cannot be read of it is left out, so check for a `problem` first."""
    job, run = mapping(event.get("job")), mapping(event.get("run"))
    facets = mapping(job.get("facets"))
    entries = mappings(live(facets.get("lineage")).get("entries"))
    outputs = [
        *mappings(event.get("outputs")),
        *mappings([event.get("dataset")]),
        *({**entry, "facets": {"lineage": entry}} for entry in entries),
    ]
    parent = mapping(mapping(run.get("facets")).get("parent"))
    task = Task(mapping(run.get("facets")))
    sql = live(facets.get("sql")) or ({"query": unparsed} if (unparsed := task.sql) else {})
    has_origin = sql or event.get("inputs") or not (outputs or task.has_outlets)
    code = text(live(facets.get("sourceCode")).get("sourceCode"))
    job_type, own = mapping(facets.get("jobType")), job_ref(job)
    return Event(
        at=parse_time(event.get("eventTime")) or UNDATED,
        state=text(event.get("eventType")).upper(),
        run=text(run.get("runId")),
        parent=text(mapping(parent.get("run")).get("runId")),
        job=text(job.get("name")),
        job_asset=own,
        integration=text(job_type.get("integration")).upper(),
        is_test=text(job_type.get("jobType")).upper() == "TEST",
        is_stream=text(job_type.get("processingType")).upper() == "STREAMING",
        is_transfer=task.is_transfer,
        inputs=_datasets(mappings(event.get("inputs")), own),
        outputs=_datasets(outputs, own),
        sql=sql,
        source_code=code or (task.commands if has_origin else task.every_text),
    )


def stated_on_inputs(event: Event) -> list[Event]:
    """A dataset event for each input that says where its own columns come from, as a view may."""
    alone = replace(event, state="", run="", parent="", inputs=[], sql={}, source_code="")
    return [
        replace(alone, outputs=[Dataset(one.ref, {"columnLineage": facet})])
        for one in event.inputs
        if (facet := one.facet("columnLineage"))
    ]


def entity_ref(entity: Json, own_job: Ref) -> Ref | None:
    """A dataset or a job. A job without a name is the event's own."""
    if text(entity.get("type")).upper() != "JOB":
        return dataset_ref(entity)
    return job_ref(entity) if text(entity.get("name")) else own_job


def _datasets(listed: list[Json], own_job: Ref) -> list[Dataset]:
    return [
        Dataset(ref, mapping(dataset.get("facets")), _is_part(dataset), server_of(dataset))
        for dataset in listed
        if (ref := entity_ref(dataset, own_job))
    ]


def _is_part(dataset: Json) -> bool:
    return "subset" in mapping(dataset.get("outputFacets")) or is_decorated(dataset)
