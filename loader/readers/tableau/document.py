"""A workbook's XML, out of a plain or a packaged file, within the limits."""

import io
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from dyetrace.model.errors import InputError

from ...files import limits
from ...files.text import check_size, decode, open_zip, read_member

BRACKETED = r"\[(?>(?:[^\[\]]|\]\]|\[(?=[^\[\]]*\]\]))*)\]"
"""A name as Tableau writes it. A closing bracket inside it is doubled."""

Pill = tuple[str, str]
"""A data source's name, and the name of one of its fields or of an instance of that field."""

_PILL = re.compile(rf"{BRACKETED}\.{BRACKETED}")
_FEATURE_FLAG = re.compile(r"^_\.fcp\..*\.\.\.")
_WHAT = "a Tableau workbook's XML"


def parse(data: bytes, place: str) -> Element:
    if data.startswith(b"PK"):
        data = _unpack(data, place)
    check_size(len(data), limits.MAX_XML_BYTES, place, _WHAT)
    try:
        root = _tree(decode(data, place).lstrip(), place)
    except ParseError as error:
        raise InputError(f"{place}: not valid XML: {error}") from None
    except DefusedXmlException:
        raise InputError(f"{place}: declares XML entities, which no Tableau file does") from None
    if root.tag not in ("workbook", "datasource"):
        raise InputError(f"{place}: XML, but not a Tableau workbook or data source")
    return root


def pills_in(texts: Iterable[str]) -> dict[Pill, None]:
    found = (steps(pill) for text in texts for pill in _PILL.findall(text))
    return dict.fromkeys((path[0], path[-1]) for path in found)


def steps(reference: str) -> list[str]:
    """`[orders].[email]` is `orders` and `email`."""
    found = [name[1:-1].replace("]]", "]") for name in re.findall(BRACKETED, reference)]
    return found or [reference]


def last_step(reference: str | None) -> str:
    return steps(reference or "")[-1]


def _unpack(data: bytes, place: str) -> bytes:
    archive = open_zip(data, place)
    members = [
        name
        for suffix in (".twb", ".tds")
        for name in archive.namelist()
        if name.lower().endswith(suffix) and not name.startswith("__MACOSX")
    ]
    if not members:
        raise InputError(f"{place}: the archive holds no Tableau workbook (.twb)")
    name = min(members, key=lambda one: one.count("/"))
    return read_member(archive, name, f"{place}, {name}", limits.MAX_XML_BYTES, _WHAT)


def _tree(text: str, place: str) -> Element:
    depth = count = 0
    events = iterparse(io.StringIO(text), events=("start", "end"))
    for event, element in events:
        if event == "end":
            depth -= 1
            continue
        depth, count = depth + 1, count + 1
        if depth > limits.MAX_XML_DEPTH:
            raise InputError(f"{place}: nested past the limit of {limits.MAX_XML_DEPTH} levels")
        if count > limits.MAX_XML_ELEMENTS:
            raise InputError(
                f"{place}: more than the limit of {limits.MAX_XML_ELEMENTS:,} elements"
            )
        # Tableau writes some elements twice, behind flags, for its older and newer versions.
        element.tag = _FEATURE_FLAG.sub("", element.tag)
    root: Element = events.root
    return root
