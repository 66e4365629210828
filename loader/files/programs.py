"""Code in other languages than SQL, such as Python, or the settings of a pipeline."""

import re
from typing import NamedTuple

from . import limits
from .sources import ZIP, File, Unrecognised
from .text import open_zip, read_member

_PREP_FLOW = "flow"
_DOCUMENT_SUFFIXES = {".adoc", ".htm", ".html", ".md", ".rst", ".txt"}
_ESCAPED_SPACE = re.compile(r"\\[nrt]")
_A_LOG = re.compile(r"\W?\d{4}-\d\d-\d\d[ T]\d\d:")
_WRITES = re.compile(
    r"""(?ix) \b (?:insert|merge|copy) \s+ (?:into|overwrite) \b | \b update \s+ \S+ \s+ set \b
      | \b create \s+ (?:\w+\s+){0,3} (?:table|view) \b | <createView\b | \bcreateView:
      | \. (?:saveAsTable|insertInto|writeTo|writeStream|to_sql|write\.\w+) \b
      | \b write_(?:dynamic_frame|pandas|database) \b
      | \b (?:pg_dump|mysqldump|expdp|bcp|sqoop|SqlBulkCopy|Write-SqlTableData) \b | \\copy \s
      | \b Microsoft\.\w+Destination \b | \b resource \s+ "\w+_(?:view|dynamic_table)"
      | " (?:sink|destination|target|output)s? \\?" \s* : | "baseType" \s* : \s* "output"
      | < (?:sink|destination|target) [\s>] | \b connector\.class \b | \b DataDestinations \b
      | (?m:^) (?: [\ -]* (?:sink|destination) | target | output ) s? : """
)
"""The last three lines are for the settings of a pipeline, in JSON, XML or YAML."""
_WRITING_CALL = re.compile(
    r"""(?x) \. (?: to_(?:sql|csv|parquet|excel|gbq) | write(?:To|Stream)? (?=\s*\.) | writeTo
                  | upload\w* | put_object | post ) \b
      | \b open \( [^()]* , \s* (?:mode=)? ["'] [wa] [bt+]? ["']
      | (?i: \\copy \s | \b into \s+ outfile \b | \b unload \s* \( )"""
)
_READS = re.compile(r"(?is)\bselect\s.{0,2000}?\bfrom\s+[\w\"`\[\\]|\.(?:table|read_sql\w*)\(")
_WHOLE_ROWS = re.compile(
    r"(?i)(?:\b(?:select|distinct|top\s+\d+)\s+|[.,]\s*)\*\s*(?:,|from\b|except\b|exclude\b)"
    r"|\.(?:table|read_sql_table)\(|to_jsonb?\(|\bselect\s+(?:\{|\$|%s|[\"']\s*[+.])"
)
"""Or a list of columns that is put in when it runs."""
_A_BARE_NAME = re.compile(
    r"""(?isx) (?: \bselect \s .{0,2000}? \bfrom \s | \bjoin \s | --table[\s=] | _sql_table\( )
        [\s"'`\[\\]* (\w++) (?! ["`\]\\]* \. | \s+ import \b | \( )"""
)
_TWO_FOLDERS = re.compile(r"(?<![\w$])(?=(\w++)(?:\.db)?/(\w++))")
_A_VALUE = re.compile(r"""(?m)(?:["']|[:=] ?)(\w++)(?=\\?["']|,|$)""")
_SELECT_LIST = re.compile(r"(?is)\bselect\s(?=(.{0,2000}?)\bfrom\s)")
_ONLY_FILLS = re.compile(
    r"""(?ix) \b (?: insert \s+ into | index \s+ [\w\ ]{0,99}? \b on | references ) \s+ [\w.]+
      | \b delete \s+ from \s+ [\w.]+ \b (?! [^;]{0,2000}? \b (?:returning|output) \b )
      | \b update \s+ [\w.]+ \s+ set
        (?: \s* (\w+) \s* = \s* (?: %s | %\(\w+\)s | [?] | [:@$]\w+ | \w+ \( \1? \) ) \s* ,? )+
        (?= where \b | ["';<] ) (?! [^;]{0,2000}? \b (?:returning|output) \b )"""
)


class ProgramFile(NamedTuple):
    place: str
    text: str

    @property
    def writes(self) -> bool:
        return bool(_WRITES.search(self.text))

    @property
    def writes_made(self) -> int:
        """How many of its calls and commands write a table or a file."""
        return len(_WRITING_CALL.findall(self.text))

    @property
    def reading_text(self) -> str:
        """Less the statements that take no value out of the table that they name."""
        return _ONLY_FILLS.sub(" ", self.text)

    @property
    def bare_names(self) -> list[str]:
        """The tables that it reads without a schema."""
        return _A_BARE_NAME.findall(self.reading_text)

    @property
    def in_paths(self) -> list[str]:
        """The tables that its paths may lead to: `shop.customers` for `lake/shop/customers`."""
        return [".".join(steps) for steps in dict.fromkeys(_TWO_FOLDERS.findall(self.text))]

    @property
    def values(self) -> frozenset[str]:
        """Its strings and settings of one word. One may be a schema, and another its table."""
        return frozenset(_A_VALUE.findall(self.text.lower()))

    @property
    def column_names(self) -> frozenset[str] | None:
        """The words of its select lists. None if it may read any."""
        text = self.reading_text
        selected = " ".join(_SELECT_LIST.findall(text)) or text
        words = re.findall(r"\w+", selected.lower())
        return None if _WHOLE_ROWS.search(text) else frozenset(words)


def code_in(file: File) -> File:
    """The file itself, unless it is a Tableau Prep flow, which is packed."""
    if file.head.startswith(ZIP):
        archive = open_zip(file.data, file.place)
        if _PREP_FLOW in archive.namelist():
            data = read_member(archive, _PREP_FLOW, file.place, limits.MAX_BI_TEXT_BYTES, "a flow")
            return File.holding(data, file.place)
    return file


def is_program(file: File) -> bool:
    """Whether a file of no known format may be code that reads or writes tables."""
    text = text_of(file)
    return bool(_WRITES.search(text) or _READS.search(text))


def text_of(file: File) -> str:
    """Empty for a document that is written for people, and for what is not text."""
    try:
        is_document = file.suffix in _DOCUMENT_SUFFIXES and not _A_LOG.match(file.opening)
        return _ESCAPED_SPACE.sub(" ", file.text) if file.is_text and not is_document else ""
    except Unrecognised:
        return ""
