"""Finding the models and reports in each kind of file and folder."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath

from dyetrace.model.errors import InputError

from ...files import documents
from ...files.folders import Folder
from ...files.guard import guard
from ...files.sources import Document, File
from . import tmdl
from .m.syntax import section_members
from .packages import Package
from .parts import Contents, Json, ModelPart, ReportPart
from .scanner import read_scan

_SUFFIX = re.compile(r"\.(SemanticModel|Dataset|Report)$", re.IGNORECASE)
_CATALOG = re.compile(r'Initial Catalog="?([^;"]+)', re.IGNORECASE)
_PAGE = re.compile(r"(?:.*/)?definition/pages/([^/]+)/(page|visuals/[^/]+/visual)\.json")


def contents(sources: Sequence[Folder | File | Document]) -> Contents:
    found = Contents()
    folders: dict[Path, Path] = {}
    for source in sources:
        with guard(source.place):
            if isinstance(source, Folder):
                folders[source.path.resolve()] = source.path
            elif isinstance(source, Document):
                _read_document(source.value, source.path, source.place, found)
            elif source.suffix == ".bim":
                _read_document(_json(source), source.path, source.place, found)
            elif source.suffix == ".pbip":
                folders |= {path.resolve(): path for path in _folders_of(source)}
            else:
                _read_package(source, found)
    for folder in folders.values():
        with guard(str(folder)):
            (_read_report if (folder / "definition.pbir").is_file() else _read_model)(folder, found)
    return found


def _json(file: File) -> Json:
    match documents.parse(file.text, file.place).values:
        case [dict(document)]:
            return document
    raise InputError(f"{file.place}: not the JSON object that Power BI writes")


def _read_document(document: object, path: Path, place: str, found: Contents) -> None:
    match document:
        case {"workspaces": list(workspaces)}:
            read_scan(workspaces, place, found)
        case {"pbi:mashup": {"document": str(section)}, "entities": list(entities), **rest}:
            queries = dict(section_members(section))
            model = {"section": section, "tables": [_entity(each, queries) for each in entities]}
            found.models.append(ModelPart((str(rest.get("name") or path.stem),), place, model))
        case {"model": dict(model)}:
            top = path.resolve().parent if path.stem.lower() == "model" else path.with_suffix("")
            found.models.append(ModelPart((_SUFFIX.sub("", top.name),), place, model, str(top)))
        case _:
            raise InputError(f"{place}: it has no `model`, as a model.bim must")


def _entity(entity: Json, queries: Mapping[str, str]) -> Json:
    """A dataflow's table, which holds the result of the query of its name."""
    source = {"type": "m", "expression": queries.get(entity["name"], "")}
    columns = entity.get("attributes", [])
    return {"name": entity["name"], "columns": columns, "partitions": [{"source": source}]}


def _folders_of(project: File) -> Iterator[Path]:
    """Its report and that report's model, if they lie beside it."""
    for artifact in _json(project).get("artifacts", ()):
        report = project.path.parent / _last_step(artifact.get("report", {}).get("path", ""))
        if not (report / "definition.pbir").is_file():
            raise InputError(f"{project.place}: its folder {report.name} is not beside it")
        yield report
        model = report.with_name(_last_step(_model_path(report)) or report.name)
        yield from [model] if model.is_dir() else []


def _last_step(path: str) -> str:
    return PurePosixPath(path.replace("\\", "/")).name.replace("..", "")


def _reference(report: Path) -> Json:
    reference: Json = _json(File(report / "definition.pbir")).get("datasetReference") or {}
    return reference


def _model_path(report: Path) -> str:
    return str((_reference(report).get("byPath") or {}).get("path", ""))


def _read_model(folder: Path, found: Contents) -> None:
    top = folder.resolve()
    top = top.parent if top.name == "definition" else top
    if (bim := folder / "model.bim").is_file():
        model = _json(File(bim)).get("model", {})
    elif files := Folder(folder, []).files("*.tmdl"):
        found.tmdl_files += files
        model = tmdl.as_model([file for file in files if "TMDLScripts" not in file.path.parts])
    else:
        raise InputError(f"{folder}: it has neither a model.bim nor .tmdl files")
    found.models.append(ModelPart((_SUFFIX.sub("", top.name),), str(folder), model, str(top)))


def _read_report(folder: Path, found: Contents) -> None:
    if path := _model_path(folder):
        model = str((folder / path.replace("\\", "/")).resolve())
    else:
        model = _catalog(str(_reference(folder).get("byConnection")))
    files = {f.path.relative_to(folder).as_posix(): f for f in Folder(folder, []).files("*.json")}
    parts = {name: (lambda file=file: _json(file)) for name, file in files.items()}
    name = _SUFFIX.sub("", folder.resolve().name)
    found.reports.append(ReportPart((name,), str(folder), model, *_pages(parts, "report.json")))


def _read_package(file: File, found: Contents) -> None:
    package, name = Package(file), file.path.stem
    if (model := package.model()) is not None:
        found.models.append(ModelPart((name,), file.place, model, file.place))
    key = file.place if model is not None else _catalog(package.connections())
    parts = {each: (lambda each=each: _json(package.member(each))) for each in package.names}
    found.reports.append(ReportPart((name,), file.place, key, *_pages(parts, "Report/Layout")))


def _catalog(connection: str) -> str:
    named = _CATALOG.search(connection)
    return named[1].strip() if named else "unknown model"


def _pages(
    parts: Mapping[str, Callable[[], Json]], layout: str
) -> tuple[dict[str, list[object]], tuple[Json, ...]]:
    """From one layout of the whole report, or from a file for each page and each visual."""
    pages: dict[str, list[object]] = {}
    extensions: list[Json] = []
    if layout in parts:
        report = parts[layout]()
        for section in report.get("sections", ()):
            title = section.get("displayName") or section.get("name", "")
            pages.setdefault(title, []).extend([section, {"filters": report.get("filters")}])
        for schema in json.loads(report.get("config") or "{}").get("modelExtensions", ()):
            extensions += schema.get("entities", ())
    found = [match for match in map(_PAGE.fullmatch, parts) if match]
    titles = {m[1]: parts[m[0]]().get("displayName") for m in found if m[2] == "page"}
    for match in found:
        pages.setdefault(titles.get(match[1]) or match[1], []).append(parts[match[0]]())
    for name in parts:
        if name.endswith("definition/reportExtensions.json"):
            extensions += parts[name]().get("entities", ())
    return pages, tuple(extensions)
