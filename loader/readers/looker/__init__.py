"""LookML projects: views, explores and dashboards.

`lookml` parses a file into blocks, and `project` gives each model its views and explores.
`tables`, `fields`, `explores` and `dashboards` then follow the data, in that order.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from dyetrace.model.facts import Break
from dyetrace.model.kinds import Reason

from ...context import Context
from ...files.sources import File, Group
from ...registry import Stage
from ...wording import count

STAGE = Stage.WORKBOOKS

_FOLDERS = ("views", "models", "explores", "dashboards")
_WRITES = re.compile(r"(?i)\b(?:call|create|exec|execute|export|insert|merge|unload|update)\s")


def claims(file: File) -> bool:
    return file.suffix in (".lkml", ".lookml")


def group(claimed: Mapping[str, Sequence[File]]) -> Iterator[tuple[str, Group[File]]]:
    """A project is the files under a manifest, or else all the others of the feed."""
    for feed, files in claimed.items():
        roots = {file.path.parent for file in files if file.path.name == "manifest.lkml"}
        projects = defaultdict(list)
        for file in files:
            projects[next((p for p in file.path.parents if p in roots), None)].append(file)
        for root, members in projects.items():
            top = root or Path(os.path.commonpath([f.path.absolute().parent for f in members]))
            top = top.parent if not root and top.name.lower() in _FOLDERS else top
            yield feed, Group(str(top), members)


def read(files: Group[File], context: Context) -> None:
    from ..bi import Recorder, warn_of_empty
    from .dashboards import record_dashboards
    from .explores import Explores
    from .fields import ViewFields
    from .project import Project

    warn_of_empty(files.sources, context)
    project = Project(Path(files.place), files.sources, context)
    recorder = Recorder("looker", project.name, files.place, context)
    explores, views = [], set[str]()
    for model in project.models():
        ViewFields(model, recorder).record()
        explores.append(Explores(model, recorder))
        explores[-1].record()
        views |= model.views.keys()
    for name, sql in project.triggers():
        if _WRITES.search(sql):
            detail = f"{project.name}: the trigger of {name} writes with SQL that is not traced"
            recorder.add(Break("", "", "", Reason.OPAQUE_CODE, detail))
    if project.builds_on_another:
        detail = f"{project.name}: it builds on an imported project, and projects are read apart"
        recorder.add(Break("", "", "", Reason.OPAQUE_CODE, detail))
    dashboards = record_dashboards(project, explores, recorder)
    context.facts.add(*recorder.rows)
    counts = {"view": len(views), "explore": sum(map(len, explores)), "dashboard": dashboards}
    listed = ", ".join(count(number, noun) for noun, number in counts.items())
    context.understood.append(f"{files.place}: LookML, {listed}")
