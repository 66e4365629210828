"""Reading files through the loader's entry point."""

import io

import openpyxl

from dyetrace import loader
from dyetrace.model import names
from dyetrace.model.facts import ROW_TYPES, Break, Edge
from dyetrace.model.kinds import CALLED_ELSEWHERE, RETURNS_ITS_ARGUMENT, UNFOLLOWED_CODE
from dyetrace.model.progress import silent


def read_feeds(feeds, dialect=None, lookup=lambda ref: None):
    paths = {feed: [str(path) for path in listed] for feed, listed in feeds.items()}
    return loader.read(
        paths, dialect=dialect, lookup=lookup, progress=silent, remembered=lambda feed: {}
    )


def read_paths(*paths, **options):
    return read_feeds({"feed": paths}, **options)["feed"]


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def all_rows(context):
    return {row for row_type in ROW_TYPES for row in context.facts.rows(row_type)}


def workbook(sheets, merged=()):
    """The bytes of an xlsx file with these rows under each sheet's name."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def edge_lines(context):
    """Such as `shop.users.email copy marts.mail.address`."""

    def place(asset, column):
        return ".".join(filter(None, map(names.label, (asset, column))))

    edges = standing_edges(context)
    return {f"{place(*edge[1:3])} {edge.kind} {place(*edge[4:6])}" for edge in edges}


def standing_edges(context):
    """The edges that hold whatever other inputs say."""
    return [edge for edge in context.facts.rows(Edge) if not (edge.latent or edge.dropped)]


def standing_breaks(context):
    waiting = CALLED_ELSEWHERE, RETURNS_ITS_ARGUMENT
    return [row for row in context.facts.rows(Break) if not row.detail.endswith(waiting)]


def blind_spots(context):
    breaks = standing_breaks(context)
    return {names.label(row.asset) for row in breaks if row.reason in UNFOLLOWED_CODE}
