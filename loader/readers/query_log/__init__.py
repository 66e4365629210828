"""Query logs: Snowflake's QUERY_HISTORY, BigQuery's JOBS, Databricks' history, or any like them."""

import re
from collections import Counter

from ...context import Context
from ...files.sheet import Sheet
from ...registry import Stage
from ...sql.parse import dialects
from ...wording import count, warn
from .calls import unseen_calls
from .headers import VENDORS, ignored, sql_header, vendor_of
from .mysql import is_general_log
from .postgres import is_server_log
from .removals import beside_errors
from .replay import LogReplay
from .rows import LoggedQuery, in_order, queries_in
from .transactions import undone_rows

STAGE = Stage.LOGS

_SEVERAL = re.compile(r"(?i);\s*\w|\A\s*(?:call|exec)")
_EXPORTS = re.compile(
    r"(?is)\A\s*(?:unload|export\s+data|copy\s+into\s+['@]|copy\b.*\bto\s+(?:'|program\b))"
    r"|\binto\s+(?:out|dump)file\b|\boverwrite\s+(?:local\s+)?directory\b"
    r"|\bexternal_location\s*="
)
_CHANGES_ROWS = re.compile(r"(?i)\s*(?:insert|replace|update)\b")


def claims(sheet: Sheet) -> bool:
    has_sql = bool(sql_header(sheet.headers)) or is_server_log(sheet.headers)
    return has_sql and "target_asset" not in sheet.headers


def read(sheet: Sheet, context: Context) -> None:
    vendor = vendor_of(sheet.headers)
    dialect, platform = dialects.named(vendor or context.dialect or _server_of(sheet.headers))
    skipped: Counter[str] = Counter()
    logged = in_order(list(queries_in(sheet, vendor, skipped)))
    queries = [one for one in logged if not one.failed or _may_have_written(one, vendor, dialect)]
    skipped["failed"] = len(logged) - len(queries)
    signs = dialects.signs("" if dialect else ";\n".join(one.sql[:500] for one in queries[:500]))
    chosen = dialect or dialects.likeliest(signs, signs)
    log = LogReplay(
        sheet.place, platform, context, chosen, guessed=not dialect, logs_calls=bool(vendor)
    )
    warnings: dict[str, int] = {}
    undone = undone_rows(logged, context)
    undone.update(() if vendor else beside_errors(logged))
    unseen = unseen_calls(logged) if vendor else {}
    for query in context.track(queries, "Reading queries"):
        is_undone = query.position in undone or query.failed or query.is_unfinished
        for warning in log.apply(query, is_undone=is_undone):
            warnings.setdefault(warning, query.position)
        if query.position in unseen:
            log.note_unseen_call(query, unseen[query.position])
    log.publish()
    warn(context, [f"{sheet.where(index)}: {warning}" for warning, index in warnings.items()])
    if skipped["untimed"]:
        cause = "a time that cannot be read, and are taken to be the earliest"
        context.warnings.append(f"{sheet.place}: {count(skipped['untimed'], 'row')} have {cause}")
    title = VENDORS[vendor][0] if vendor else "query log"
    failed = f", {skipped['failed']:,} failed and skipped" if skipped["failed"] else ""
    total = f"{len(queries):,} {'query' if len(queries) == 1 else 'queries'}"
    summary = f"{sheet.place}: {title}, {total} of {count(log.shapes, 'shape')}{failed}"
    if not (vendor or is_server_log(sheet.headers)) and (unread := ignored(sheet.headers)):
        summary += f" (ignored: {', '.join(unread)})"
    context.understood.append(summary)


def _server_of(headers: frozenset[str]) -> str | None:
    return "postgres" if is_server_log(headers) else "mysql" if is_general_log(headers) else None


def _may_have_written(failed: LoggedQuery, vendor: str, dialect: str | None) -> bool:
    """Nothing takes back an export's files, a script's first steps, or the rows of a MyISAM table.

    A vendor's log has a row for each step of a script.
    """
    if not vendor and _SEVERAL.search(failed.sql):
        return True
    may_be_myisam = dialect == "mysql" and _CHANGES_ROWS.match(failed.sql)
    return bool(may_be_myisam or _EXPORTS.search(failed.sql)) and not failed.is_refused
