"""What stands in rendered SQL for a value that only dbt knows."""

import re

MARK = "__dbt__unknown__"

_DOT = "_dot_"
_PLACEHOLDER = re.compile(rf"{MARK}(\w*)", re.IGNORECASE)
_DATABASE = re.compile(rf"""(["`]?)\w*{MARK}\w*\1\.(?=["`]?\w+["`]?\.["`]?\w)""")
_SCHEMA = re.compile(rf"""(["`]?){MARK}target{_DOT}(?:schema|dataset)\1\.(?=["`]?\w)""")
_STRING_OR_COMMENT = re.compile(r"'(?:[^']|'')*'|--[^\n]*|/\*.*?\*/", re.DOTALL)
_TABLE = re.compile(rf"""(?:\A\s*|\b(?:from|join)[\s(]+[\w."`]*?)({MARK}\w*)""", re.IGNORECASE)
_VARIABLE_TABLE = re.compile(rf"\b(from|join)(\s+)({MARK}var{_DOT}\w+)(?![.\w])", re.IGNORECASE)
_COLUMN = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)?")


def placeholder(name: str, arguments: tuple[object, ...]) -> str:
    """A name in SQL. A macro that is given columns becomes a UDF of them, which keeps the trail."""
    flat = [one for given in arguments for one in (given if isinstance(given, list) else [given])]
    columns = [one for one in flat if isinstance(one, str) and _COLUMN.fullmatch(one)]
    text = MARK + re.sub(r"\W", "", name.replace(".", _DOT))
    return f"{text}({', '.join(columns)})" if columns and len(columns) == len(flat) else text


def names_in(text: str) -> list[str]:
    """The template's names for the placeholders in a text."""
    return list(dict.fromkeys(name.replace(_DOT, ".") for name in _PLACEHOLDER.findall(text)))


def may_stand_for(text: str, name: str) -> bool:
    """Going by what comes before the text's first placeholder, since nothing marks its end."""
    return name.startswith(text.partition(MARK)[0])


def code_in(sql: str) -> str:
    """Without its strings and comments, where a placeholder can be no table and no column."""
    return _STRING_OR_COMMENT.sub(" ", sql)


def without_unknown_prefixes(sql: str) -> str:
    """The end of a table's name is still matched with its full name, wherever that is known."""
    return _SCHEMA.sub("", _DATABASE.sub("", sql)) if MARK in sql else sql


def names_a_table(sql: str) -> bool:
    """Whether a placeholder stands where a table, or a whole query, would."""
    return bool(_TABLE.search(sql))


def with_table(texts: list[str], table: str) -> list[str]:
    """If just one variable stands for a table in the texts, put this table in its place."""
    if len({found[3] for text in texts for found in _VARIABLE_TABLE.finditer(text)}) != 1:
        return texts
    return [_VARIABLE_TABLE.sub(lambda found: found[1] + found[2] + table, text) for text in texts]


def removed(sql: str) -> str:
    return re.sub(rf"{MARK}\w*(\([\w., ]*\))?", "", sql)
