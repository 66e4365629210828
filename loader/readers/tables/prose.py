"""What the free text in an edges table says of other tables and columns. `rows` are its edges."""

import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.model import names

_REACHES = (
    r"\b(?:(?:writ|cop[iy]|sen[dt]|go|rout|sav|log|load|land|stor|kep|mov|redirect|retain|preserv"
    r"|held|archiv|export|extract|publish|replica|mirror|back(?:ed )?up|duplicat|sync|clon|snapshot"
    r"|dump|push|cach|histor|map)\w* (?:\w+ )?(?:to|in|into|as|at)|populates|feeds|fills"
    r"|(?:archive|backup|copy|export|extract|mirror|replica|snapshot)(?: table)?(?::| is| -)) "
)
_AN_ADDRESS = r"(?:s3|gs|abfss|hdfs|sftp)://[\w./-]*\w|\\\\[\w.\\$-]*\w"
_WRITTEN_TO = (
    rf"(?i){_REACHES}(?:the |table )*(?P<table>[a-z_]\w+(?:\.[a-z_]\w*)+|{_AN_ADDRESS})"
    r"(?:[^\w@.+:-]|\.?$|\. )"
)
_ALSO_FILLS = (
    rf"(?i)\balso {_REACHES}(?:the |column |field )*"
    r"(?P<column>[a-z]+_\w+|(?-i:[A-Z]{6,}))(?:[^\w.@]|\.?$)"
)
_THE_REST = (
    r"(?i)\b(?:all|every|remaining|other|rest of)\b(?: \w+){0,2} (?:col(?:umn)?|field)s?\b"
    r"|\b(?:entire|whole|full|complete) (?:\w+ )?(?:record|row) (?:as|in|serial\w+)\b"
)
_LEFT_OUT = r"(?i)\b(?:col(?:umn)?|field)s? (?:are |is )?(?:not|dropped|excluded|ignored|omitted)\b"
_QUERIED = re.compile(r"(?i)\b(?:from|join)\s+([a-z_]\w*(?:\.\w+)*)(?![\w@(])")
_CARRIED_OVER = r"(?i)\b(?:still|renamed|(?:loaded|copied|kept|mapped|stored) as)\b|[-=]>"
_A_WORD = re.compile(r"\w+")
_A_LIST = r"^[A-Za-z_]\w*(?:\s*[,;|+]\s*\w+)*$"
_IS_CODE = r"(?i)\w\(|[=<>|]|^case\s"
_QUOTED_NAME = re.compile(r'["`](\w+)["`]')
_A_CONSTANT = re.compile(r'(?i)\b(?:to|is|as|always|constant|value|literal|hard.?coded):? "\w+"')
_A_STRING = re.compile(r"(?<!\w)'[^']*'")
_ADDED = re.compile(
    r"\b(?:includes|contains|appends?|followed by|(?:combined|concatenated|suffixed|prefixed) with)"
    r" (?:the )?(?:\w+'s )?(\w+)(?: address)?(?:$|[.,;)]| and | as | too| in )"
)
_ARGUMENTS = re.compile(r"\w\(([^)]*)")
_ONLY_CHOOSES = re.compile(r"\b(?:not|never|no|without|where|filter\w*|join\w*|see|unlike)\b")
A_QUERY = re.compile(r"(?is)(?:\s|\(|--[^\n]*\n|/\*.*?\*/)*+(?:select|with|values)\b")
"""Of SQL: it only selects."""
_SQL = (
    r"(?is)^(?:--[^\n]*\n|/\*.*?\*/|\W)*(?:with\s+(?:recursive\s+)?\S+\s*(?:as\b|\()"
    r"|select\s+(?:[^a-z\s]|(?:distinct|top|case)\b|\w+\s*[^\w\s]|(?:\w+\s+){1,2}(?:as|from)\s"
    r"|\w+\s+\w+\s*,)|create\s+(?:\S+\s+){0,6}(?:table|view|proc|procedure|function|task|trigger)\s"
    r"|(?:insert|merge|copy)\s+(?:into|overwrite)\s|call\s+[\w.]+\s*\(|begin\s.*;)"
)
"""And not prose, such as `Select customers who bought from us`."""


def written_to(cells: Any, rows: Any) -> Any:
    """For each row, the table that it is said to reach, if any.

    A name such as `jane.doe` is no table's: it has no underscore, and no target's schema.
    """
    told = pc.extract_regex(cells, _WRITTEN_TO)
    named = pc.struct_field(told, "table").fill_null("")
    if told.null_count == len(told):
        return named
    first, schemas = (
        pc.utf8_lower(pc.replace_substring_regex(tables, r"\..*", ""))
        for tables in (named, rows["target_asset"].unique())
    )
    is_table = pc.or_(pc.match_substring_regex(named, r"_|://|^\\"), pc.is_in(first, schemas))
    own = pc.binary_join_element_wise(rows["target_asset"], rows["target_column"], ".")
    return pc.if_else(pc.and_(is_table, pc.not_equal(named, own)), named, "")


def also_fills(cells: Any) -> Any:
    """For each row, a second column of its target that it is said to reach."""
    return pc.struct_field(pc.extract_regex(cells, _ALSO_FILLS), "column").fill_null("")


def queried(cells: Any, rows: Any) -> Any:
    """The tables that SQL in a cell reads, other than the source of its row."""
    wanted = is_sql(cells)
    queries, sources = (one.filter(wanted).to_pylist() for one in (cells, rows["source_asset"]))
    found = {table for tables in map(tables_queried, queries, sources) for table in tables}
    return pa.array(sorted(found), "string")


def is_sql(cells: Any) -> Any:
    return pc.match_substring_regex(cells, _SQL)


def tables_queried(sql: str, known: str) -> list[str]:
    """Other than the known one."""
    own = names.suffixes(names.key(known))
    return [table for table in _QUERIED.findall(sql) if names.key(table) not in own]


def quoted_names(cells: Any, rows: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Those in a rule that is in words, each with its row. The stored rule has `?` for them."""
    is_prose = pc.and_not(
        pc.match_substring_regex(cells, r'\w ["`]\w'), pc.match_substring_regex(cells, _IS_CODE)
    )
    for text, row in rows_where(is_prose, cells, rows):
        yield from ((name, row) for name in _QUOTED_NAME.findall(_A_CONSTANT.sub("", text)))


def added_names(cells: Any, rows: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """What a note adds to the row's source column in words or a call, or names with its table."""
    wanted = pc.match_substring_regex(cells, rf"(?i)\w[.(]\w|{_ADDED.pattern}")
    for text, row in rows_where(wanted, cells, rows):
        text, table = _A_STRING.sub("", text.lower()), names.key(row["source_asset"])
        found = re.findall(rf"\b{re.escape(table.rpartition('.')[2])}\.(\w+)", text)
        found += _ADDED.findall(text)
        for arguments in map(_A_WORD.findall, _ARGUMENTS.findall(text)):
            found += arguments if row["source_column"].lower() in arguments else ()
        yield from ((name, row) for name in (() if _ONLY_CHOOSES.search(text) else found))


def listed_names(cells: Any, rows: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    """Those in cells that hold nothing else, other than the columns that some row takes."""
    listed = {names.fold(one) for one in rows["source_column"].unique().to_pylist()}
    for text, row in rows_where(pc.match_substring_regex(cells, _A_LIST), cells, rows):
        yield from ((one, row) for one in _A_WORD.findall(text) if names.fold(one) not in listed)


def rows_where(wanted: Any, cells: Any, rows: Any) -> Iterator[tuple[str, dict[str, Any]]]:
    return zip(cells.filter(wanted).to_pylist(), rows.filter(wanted).to_pylist(), strict=True)


def takes_back_exclusion(notes: Any) -> Any:
    """For each note, whether it says that a column is carried over in some other way."""
    return pc.match_substring_regex(notes, _CARRIED_OVER)


def tells_of_the_rest(cells: Any) -> Any:
    """For each cell, whether it says that all other columns are copied too."""
    said = cells.unique()
    tells = pc.and_not(*(pc.match_substring_regex(said, words) for words in (_THE_REST, _LEFT_OUT)))
    return pc.is_in(cells, said.filter(tells))
