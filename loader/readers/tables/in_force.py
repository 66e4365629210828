"""Sheets list the tags and masks that are only planned, or have ended, beside those in force."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from ...files.sheet import Sheet
from .fields import FLAGS, Fields, is_absent
from .layouts import condition, conditions, is_unknown
from .times import readings

_IN_FORCE = re.compile(
    r"(?:(?:auto|manually)[ _-]?)?(?:active|appl(?:y|ied)|approved?|accept(?:ed)?|add(?:ed)?|set|ok"
    r"|(?:cert|class|mod|ver)ified|confirmed|(?:cre|upd|valid|propag)ated?|complete?d?|done"
    r"|current|deployed|enabled|final|implemented|inherited|(?:in|up)sert|in[ _]force|keep|live"
    r"|prod(?:uction)?|published|reviewed|signed[ _-]off|succe(?:ss|eded)|synced|tag(?:ged)?|valid"
    r"|\d[\d:/. tz+-]{5,})"
)
"""The last is the time at which it was approved or applied."""
_TAKES_OFF = r"(?i)^(?:tags?.?)?(?:remov|revok|delet|drop|unset|untag|withdr|reject|retir|d$)"
_A_CHANGE = re.compile(r"(?:^|_)(?:op|operation|event|change|metadata_action)(?:_(?:type|name))?$")
_IN_PRODUCTION = re.compile(r"(?:prod|prd|production|live)_(?:expr|logic|rule|sql|transform)")
_AN_ENVIRONMENT = r"(?i)^(?:(?:pre-?)?pro?d\w*|live|dev\w*|test|qa|uat|sit|staging|sandbox|)$"
_MASKING = re.compile(r"mask(?:ing)?_")
_STILL_OPEN = (
    r"(?i)^(?:to.?do|open|not.started|in.progress|backlog|pending|planned|blocked|queued|skipped"
    r"|error|fail(?:ed|ure)?|denied|timed?.?out|false.positive|draft|un(?:approv|confirm)ed"
    r"|(?:declin|dismiss|propos|reject|revok)ed|(?:\w+.)?suggest(?:ed|ion))$"
)
_AN_ERROR = re.compile(r"(?<!on_)(?:error|failure)s?(?:_(?:message|msg|reason|details?|code))?$")
_NOT_DONE = (
    r"(?i)(?:(?:\bnot|never|n't)(?: yet| been| currently)*|(?:to|will) be)"
    r" (?:applied|tagged|masked|set|deployed|implemented|approved|live|in (?:place|force))\b"
    r"|\btag\w* (?:is |was |were |has been )?(?:missing|pending|planned|proposed|removed|lost)\b"
    r"|\b(?:to-?do|untagged|awaiting)\b|^(?:pending|planned|proposed|draft|not yet)\b"
    r"|\b(?:(?:loaded|copied|sent|kept|still) (?:\w+ )?(?:in (?:the )?clear|in plain|unmasked))\b"
    r"|\b(?:is|are|stays?|remains?) unmasked\b|\b(?:dev|test|qa|uat|non-?prod\w*) only\b"
    r"|^(?:only (?:in |for )?)?non-?prod\w*$"
)
_NOT_MASKED = rf"{_NOT_DONE}|\botherwise\b|^only (?:when|if|for)\b"


def withdrawn(sheet: Sheet, keys: Any) -> Any:
    """A list of changes has the row that sets a tag beside the one that takes it off.

    Their order is not known, so every row with the same key is in doubt.
    """
    ends = pa.repeat(False, len(sheet))
    changes = dict.fromkeys(filter(_A_CHANGE.search, sheet.headers), "applied")
    for header, field in (changes | conditions(sheet.headers)).items():
        cells = Fields(sheet, {field: header})
        if field == "is_deleted":
            ends = pc.or_(ends, cells.convert(field, _is_set, pa.bool_()))
        elif field in ("status", "applied"):
            ends = pc.or_(ends, pc.match_substring_regex(cells.text(field), _TAKES_OFF))
    doubt = "a row takes the tag off. List only today's tags"
    return pc.if_else(pc.is_in(keys, keys.filter(ends)), doubt, "")


def doubts_in(sheet: Sheet, *, of_masks: bool = False) -> Any:
    """For each row, why its tag or its mask may not be in force. Empty if nothing says so."""
    masking = {one: _MASKING.sub("", one) for one in sheet.headers if _MASKING.match(one)}
    fields = _environments(sheet) | conditions(sheet.headers)
    for header, stem in masking.items() if of_masks else ():
        if field := condition(stem):
            fields[header] = field
    found = pa.repeat("", len(sheet))
    for header, field in fields.items():
        cells = Fields(sheet, {field: header})
        if field != "environment" or len(cells.text(field).unique()) > 1:
            doubts = cells.convert(field, _judge(header, field), pa.string())
            found = pc.max_element_wise(found, doubts)
    for header in filter(is_unknown, sorted(sheet.headers - masking.keys())):
        is_open = _is_open(sheet, header, of_masks=of_masks)
        found = pc.if_else(is_open, f"the tag's '{header}' says that the work is not done", found)
    is_not_done = pc.match_substring_regex(
        Fields(sheet, {}).notes(), _NOT_MASKED if of_masks else _NOT_DONE
    )
    return pc.if_else(is_not_done, "a note on its row says that the tag is not set", found)


def _is_open(sheet: Sheet, header: str, *, of_masks: bool) -> Any:
    """For each row, whether a field that is not read says that its work is not done."""
    cells = Fields(sheet, {"state": header})
    if _AN_ERROR.search(header) or (of_masks and _IN_PRODUCTION.match(header)):
        return cells.convert("state", _is_set, pa.bool_())
    words = f"{_STILL_OPEN}|{_NOT_MASKED}" if of_masks else _STILL_OPEN
    return pc.match_substring_regex(cells.text("state"), words)


def _judge(header: str, field: str) -> Callable[[str], str]:
    """What gives the doubt in one cell of such a field."""
    plain = {"since": _to_come, "until": _ended, "environment": _elsewhere, "current": _untagged}
    return plain.get(field) or partial(_deleted if field == "is_deleted" else _denied, header)


def _environments(sheet: Sheet) -> dict[str, str]:
    """The fields that name production and other environments, whatever their headers are."""
    found: dict[str, str] = {}
    for header in filter(is_unknown, sorted(sheet.headers)):
        cells = sheet.table[header].unique()
        if pc.all(pc.match_substring_regex(cells, _AN_ENVIRONMENT)).as_py():
            has_production = pc.any(pc.match_substring_regex(cells, "(?i)^pro?d")).as_py()
            found |= {header: "environment"} if has_production else {}
    return found


def _denied(header: str, cell: str) -> str:
    stands = is_absent(cell) or FLAGS.get(cell.lower()) or _IN_FORCE.fullmatch(cell.lower())
    return "" if stands else f"the tag's '{header}' is not yes, active, approved or the like"


def _deleted(header: str, cell: str) -> str:
    return f"the tag's '{header}' is set" if _is_set(cell) else ""


def _is_set(cell: str) -> bool:
    """The cell is a yes or a no, or tells more of a yes: the time of a deletion, or an error."""
    return not is_absent(cell) and FLAGS.get(cell.lower()) is not False


def _untagged(current: str) -> str:
    """Beside a field of the tags that a column has, the other lists those that it should have."""
    is_bare = is_absent(current) or re.match(r"(?i)no[nt]?\b|un|missing|public", current)
    return "its row says that it has no such tag today" if is_bare else ""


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
