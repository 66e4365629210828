"""Tableau workbooks (.twb, .twbx), and the data sources that they publish (.tds, .tdsx)."""

import re
from xml.etree.ElementTree import Element

from dyetrace.model import names

from ...context import Context
from ...files.sources import ZIP, File
from ...files.text import open_zip
from ...registry import Stage
from ...wording import count
from .datasource import Datasource
from .document import parse
from .parameters import PARAMETERS, read_parameters
from .relations import PUBLISHED
from .views import Views
from .workbook import Workbook, tableau_ref

STAGE = Stage.WORKBOOKS

_XML = re.compile(r"<[?!a-zA-Z]")
_ROOT = re.compile(r"<(workbook|datasource)[\s>]")


def claims(file: File) -> bool:
    if file.head.startswith(ZIP):
        members = open_zip(file.data, file.place).namelist()
        return any(name.lower().endswith((".twb", ".tds")) for name in members)
    return bool(_XML.match(file.opening) and (file.suffix == ".twb" or _ROOT.search(file.opening)))


def read(file: File, context: Context) -> None:
    root = parse(file.data, file.place)
    workbook = Workbook(file.place, context)
    if root.tag == "datasource":
        _read_published(root, workbook)
    else:
        _read_workbook(root, workbook)
    context.facts.add(*workbook.rows)


def _read_published(root: Element, workbook: Workbook) -> None:
    on_server = (location.get("id") for location in root.iterfind("repository-location"))
    ref = tableau_ref(PUBLISHED, next(on_server, None) or workbook.name)
    Datasource(root, ref, (), workbook).record({}, {})
    workbook.context.understood.append(f"{workbook.place}: Tableau data source")


def _read_workbook(root: Element, workbook: Workbook) -> None:
    sources, parameters = _datasources(root, workbook), read_parameters(root)
    for source in sources.values():
        source.record(sources, parameters)
    sheets, dashboards = root.findall("worksheets/worksheet"), root.findall("dashboards/dashboard")
    views = Views(sources, {view.get("name") for view in sheets + dashboards}, parameters, workbook)
    windows = root.iterfind("windows/window[@class='worksheet']")
    cards = {window.get("name"): window.findall(".//card") for window in windows}
    for sheet in sheets:
        views.add_sheet(sheet, cards.get(sheet.get("name"), ()))
    for dashboard in dashboards:
        views.add_dashboard(dashboard)
    for actions in root.iterfind("actions"):
        views.add_links(actions)
    counts = {"data source": len(sources), "sheet": len(sheets), "dashboard": len(dashboards)}
    listed = ", ".join(count(number, noun) for noun, number in counts.items())
    workbook.context.understood.append(f"{workbook.place}: Tableau, {listed}")


def _datasources(root: Element, workbook: Workbook) -> dict[str, Datasource]:
    dependencies = list(root.iter("datasource-dependencies"))
    sources, captions = {}, set()
    for element in root.iterfind("datasources/datasource"):
        name = element.get("name", "")
        if name == PARAMETERS:
            continue
        caption = element.get("caption") or name
        if names.fold(caption) in captions:
            caption = f"{caption} ({name})"
        captions.add(names.fold(caption))
        mine = (uses for uses in dependencies if uses.get("datasource") == name)
        used = [column for uses in mine for column in uses.iterfind("column")]
        # A data source often has the name of a sheet or a dashboard.
        sources[name] = Datasource(element, workbook.ref("data", caption), used, workbook)
    return sources
