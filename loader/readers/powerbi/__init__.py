"""Power BI: projects, .pbit and .pbix files, model.bim, dataflows, and the scanner's JSON.

Each format becomes the JSON of a model.bim, through `tmdl`, `packages` or `scanner`. `model`
then follows the data through Power Query (`m`) and `dax`, and `reports` on to the pages.
"""

import re

from ...context import Context
from ...files.folders import Folder
from ...files.sources import ZIP, Document, File, Group
from ...files.text import open_zip
from ...registry import Stage

STAGE = Stage.WORKBOOKS

Source = Folder | File | Document

_FOLDER_MARKS = {"definition.pbism", "definition.pbidataset", "definition.pbir", "model.tmdl"}
_MEMBERS = re.compile(r"DataModel(Schema)?|DataMashup|Report/Layout|Report/definition/report\.json")

group = Group.per_feed


def claims(source: Source) -> bool:
    match source:
        case Folder():
            return not _FOLDER_MARKS.isdisjoint(source.names)
        case Document(value={"model": {"tables": list()}} | {"workspaces": [{"id": _}, *_]}):
            return True
        case Document(value={"pbi:mashup": {"document": str()}, "entities": list()}):
            return True
        case File(suffix=".pbip" | ".pbit" | ".pbix" | ".bim"):
            return True
        case File() if source.head.startswith(ZIP):
            return any(map(_MEMBERS.fullmatch, open_zip(source.data, source.place).namelist()))
    return False


def read(sources: Group[Source], context: Context) -> None:
    """A report may use the model of another file, so the models of the feed come first."""
    from ..bi import warn_of_empty
    from .model import SemanticModel
    from .reports import record_report
    from .sources import contents

    found = contents(sources.sources)
    warn_of_empty(found.tmdl_files, context)
    models = [SemanticModel(each, context) for each in found.models]
    for model in models:
        model.record()
    for report in found.reports:
        record_report(report, models, context)
