"""The five tables that users bring: edges, tags, assets, columns and reads."""

from dyetrace.model.facts import Alias

from ...context import Context
from ...files.sheet import Sheet
from ...locations import file_ref
from ...registry import Stage
from ...wording import count
from . import layouts
from .catalog import read_assets, read_columns, read_flag, read_reads, read_tags
from .edges import read_edges
from .fields import Fields
from .ids import numbered
from .origins import read_origins

STAGE = Stage.TABLES

_READERS = {
    layouts.EDGES: read_edges,
    layouts.READS: read_reads,
    layouts.TAGS: read_tags,
    layouts.COLUMNS: read_columns,
    layouts.ASSETS: read_assets,
}


def claims(sheet: Sheet) -> bool:
    layout = layouts.layout_of(sheet.headers)
    if layout in (None, layouts.EDGES) or layouts.is_exact(sheet.headers):
        return layout is not None
    # A query log may name a user, a time and a table, just as the reads table does.
    if not any(word in name for name in sheet.headers for word in ("query", "sql", "statement")):
        return True
    from .. import query_log

    return not query_log.claims(sheet)


def read(sheet: Sheet, context: Context) -> None:
    layout = layouts.layout_of(sheet.headers)
    if not layout:  # an empty JSON array has no headers
        context.warnings.append(f"{sheet.place}: holds no rows")
        return
    matched, flags = layout.match(sheet.headers), layout.flags(sheet.headers)
    fields = Fields(sheet, matched)
    _READERS[layout](fields, context)
    for header, tag in flags.items():
        read_flag(Fields(sheet, matched | {"flag": header}), tag, context)
    for address in sorted(fields.addresses()):
        # `s3a://lake/raw/` is shown as it was written, and is the `s3://lake/raw` of other inputs.
        if (usual := file_ref(address).asset) != address and "?" not in address:
            context.facts.add(Alias("", address, "", usual))
    summary = f"{sheet.place}: {layout.name} table, {count(len(sheet), 'row')}"
    ignored = layout.ignored(sheet.headers)
    is_history = "operation_parameters" in ignored  # of a Delta table, which looks like reads
    if layout is not layouts.EDGES and (layout is not layouts.READS or is_history):
        ignored = read_origins(fields, ignored, context)
        context.leftovers += numbered(fields, ignored)
    if ignored:
        summary += f" (ignored: {', '.join(ignored)})"
        if layout is layouts.EDGES or {"tag", "tags"} & matched.keys() or flags:
            context.unread.update(ignored)
    context.understood.append(summary)
