"""LookML dashboards: the fields that their tiles show, and those that only filter."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from dyetrace.model.facts import Asset, Column, Ref
from dyetrace.model.kinds import Kind, Reason

from ...files.yaml_documents import parse_yaml
from ..bi import Recorder
from .explores import Explores
from .project import Project

_SHOWN = ("field", "fields", "dimensions", "measures", "pivots")
_FIELD = re.compile(r"\b[A-Za-z_]\w*\.\w+")


def record_dashboards(project: Project, models: Sequence[Explores], recorder: Recorder) -> int:
    dashboards = [
        dashboard
        for file in project.dashboards
        for dashboard in _as_list(parse_yaml(file.path))
        if isinstance(dashboard, dict) and dashboard.get("dashboard")
    ]
    for dashboard in dashboards:
        ref = recorder.ref(recorder.name, "dashboards", str(dashboard["dashboard"]))
        recorder.add(Asset(*ref, "dashboard", description=str(dashboard.get("title") or "")))
        for base in _as_list(dashboard.get("extends")):
            recorder.link(
                recorder.ref(recorder.name, "dashboards", str(base)), "*", ref, "*", Kind.COPY
            )
        for query in _queries(dashboard):
            explore = project.with_constants(str(query["explore"]))
            having = [each for each in models if explore in each.model.explores]
            named = [each for each in having if each.model.name == query.get("model")]
            if not having:
                cause = f"uses {explore}, an explore that is not in the project"
                recorder.lose(ref, "", [], cause, Reason.NO_COLUMN_LINEAGE)
            for explores in named or having[:1]:
                _record_query(query, explores, explore, ref, recorder)
    return len(dashboards)


def _record_query(
    query: dict[str, Any], explores: Explores, explore: str, ref: Ref, recorder: Recorder
) -> None:
    """A filter of the dashboard itself has a `field`, whose values it lists."""
    source = explores.ref(explore)
    uses = [(str(name), Kind.COPY) for key in _SHOWN for name in _as_list(query.get(key))]
    uses += [(name, Kind.TRANSFORM) for name in _FIELD.findall(str(query.get("dynamic_fields")))]
    uses += [(name, Kind.INDIRECT) for name in _as_list(query.get("filters"))]
    for name, kind in uses:
        if column := explores.column(explore, str(name)):
            into = "" if kind == Kind.INDIRECT else column
            recorder.add(*[Column(*ref, into)] * bool(into))
            recorder.link(source, column, ref, into, kind)
            for drilled in explores.drilled(explore, name) if into else ():
                recorder.link(source, drilled, ref, "", Kind.INDIRECT)
        elif kind == Kind.COPY and "." in name and not explores.field(explore, name):
            cause = f"shows {name}, a field that is not in the explore"
            recorder.lose(ref, "", [], cause, Reason.NO_COLUMN_LINEAGE)


def _queries(node: object) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict) and node.get("explore"):
        yield node
    if isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from _queries(inner)


def _as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | dict) else [value] if value else []
