"""Catalogs export the tags that were only suggested, or have ended, beside those in force."""

import re
from datetime import UTC, datetime
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ...files.sheet import Sheet
from .fields import FLAGS, Fields, is_absent
from .layouts import conditions
from .times import readings

_NOT_IN_FORCE = re.compile(
    r"rejected|denied|declined|dismissed|deleted|removed|revoked|expired|inactive|disabled"
    r"|proposed|suggested|pending|candidate|draft|planned|to ?do|unapproved|\bnot \w+|in review"
    r"|^(?:remove|delete|drop|unset|untag|open|new|blocked)$"
    r"|backlog|in progress|requested|won.?t \w+|on hold|awaiting|queued|scheduled|failed|cancell?ed"
)


def doubts_in(sheet: Sheet) -> Any:
    """For each row, why its tag may not be in force. Empty if nothing says so."""
    found = pa.repeat("", len(sheet))
    for header, field in conditions(sheet.headers).items():
        cells = Fields(sheet, {field: header})
        causes = {"since": _to_come, "until": _ended, "environment": _elsewhere}
        cause = causes.get(field) or partial(_deleted if field == "is_deleted" else _denied, header)
        if field != "environment" or len(cells.text(field).unique()) > 1:
            found = pc.max_element_wise(found, cells.convert(field, cause, pa.string()))
    return found


def _denied(header: str, cell: str) -> str:
    if FLAGS.get(cell.lower()) is False:
        return f"the tag's {header} says no"
    found = _NOT_IN_FORCE.search(cell.lower())
    return f"the tag's {header} is '{found[0]}'" if found else ""


def _deleted(header: str, cell: str) -> str:
    """The cell is a yes or a no, or the time of the deletion."""
    is_kept = is_absent(cell) or FLAGS.get(cell.lower()) is False
    return "" if is_kept else f"the tag's {header} is set"


def _to_come(cell: str) -> str:
    is_to_come = any(since > datetime.now(UTC) for since in readings(cell))
    return "the tag's first day is still to come" if is_to_come else ""


def _ended(cell: str) -> str:
    until = min(readings(cell), default=None)
    if not until and re.search(r"\d", cell):
        return "the tag's last day cannot be read"
    return "the tag's last day has passed" if until and until < datetime.now(UTC) else ""


def _elsewhere(environment: str) -> str:
    """In a list of several environments, one name stands for a table in each."""
    is_live = is_absent(environment) or re.match(r"(?i)pro?d|live$|all$", environment)
    return "" if is_live else "the tag is listed for an environment other than production"
