"""Text that a client, a template or a scheduler fills in before the SQL runs.

However it was written, a placeholder that stays in a name becomes `${name}`. One that stands
anywhere else becomes the word `UNFILLED`, so that the statement around it can still be parsed.
"""

import re
from collections import defaultdict
from functools import cache

from .words import DOUBLE_QUOTED_STRINGS, lexemes

VERSION = "_variable_"
"""How the name of a version begins: the hidden table that one assignment to a variable fills."""

UNFILLED = "_unfilled_"
IN_A_NAME = re.compile(r"\$\{\w*\}")

_SETTING = re.compile(
    r"""^[ \t]*(?:(?:set\s+(?:hivevar:|hiveconf:)?|!?define\s+)(?P<name>\w+)\s*=
    |(?::setvar|\\set)[ \t]+(?P<variable>\w+))
    [ \t]*(?:(?P<quote>['"]?)(?P<value>[\w.]+)(?P=quote)[ \t]*(?:;|$))?""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_SET_ELSEWHERE = re.compile(
    r"(?::\{\?|\\prompt\b[^\n]*\s|\\getenv\s+|(?i:\baccept\s+|new_value\s+))(\w+)"
)
"""The caller may have set it, or the user is asked: the script's own value is only a default."""
_ENCLOSED = (
    r"[$&#]\{[\w:.]+\}|\$\(\w+\)|\{\{[^{}\n]*\}\}|<% *[\w.]+ *%>|%\(\w+\)s|\{[A-Za-z_][\w.]*\}"
    r"|@\w+@"
)
_OF_ETL_TOOLS = (
    r"\$\$[A-Z]+_[A-Z_]+\b|#[A-Za-z]\w*(?:\.\$?\w+)?#|%[A-Z][A-Z_]+%"
    r"|__(?!TABLES|PARTITIONS|UNPARTITIONED|NULL)[A-Z]+(?:_[A-Z]+)*__"
)
"""Informatica's, DataStage's, and a deploy script's. They count only in names."""
_PREFIXED = {
    "oracle": r"&&?[A-Za-z]\w*+\.?",
    "snowflake": r"&[A-Za-z]\w*+",
    "postgres": r'(?<![:\w\])]):(?:[A-Za-z_]\w*+|"\w+")',
    "redshift": r'(?<![:\w\])]):(?:[A-Za-z_]\w*+|"\w+")',
}
"""These are also operators or bind variables, so they count only in the name of a table."""
_PSQL_VALUE = r"(?<=[\s=<>(,]):'\w+'"
_BEFORE_A_NAME = re.compile(
    r"(?:\.|\b(?:from|join|into|table|view|exists|update|using|use|insert|merge|exec|call|trigger"
    r"|as|clone|like|schema|database|procedure|function)\s+|\b(?:trigger|index)\s[^;]*\son\s+)\Z",
    re.IGNORECASE,
)
_BEFORE_A_COLUMN = re.compile(r"(?is)\bselect\b(?!.*\bfrom\b)")
_COLUMNS = re.compile(r"(?i)[:_](?:col|column|field|expr)s?(?:_|$)")
"""psql's `:name` is taken for a bind variable, unless the script sets it or it is named so."""
_BEFORE_A_NUMBER = re.compile(r"\b(?:top|limit|offset|interval|first|next)[\s(-]+\Z", re.IGNORECASE)
_A_TIME = re.compile(r"(?i)(?:^|_)(?:ds|ts|date|time|timestamp|run_id|interval)(?:_|$)")
_HOLDS_DATA = re.compile(r"__(\d+)$")


def placeholder(name: str, variable: str = "") -> str:
    """Stands for a piece of dynamic SQL. `variable` numbers the variable that holds its data."""
    return f"${{{_word(name)}{f'__{variable}' if variable else ''}}}"


def filled(text: str, dialect: str) -> str:
    """The text with the values that it sets itself, and with the other placeholders marked."""
    any_one, scanner = _patterns(dialect)
    if not any_one.search(text) and ":'" not in text:
        return text
    settings = _settings(text)
    set_here = {(one["variable"] or "").lower() for one in _SETTING.finditer(text)}
    set_here -= {name for name, given in settings.items() if given.isdecimal()}

    def in_name(match: re.Match[str]) -> str:
        name = _HOLDS_DATA.sub("", _name(match[0]))
        return settings.get(name.lower(), placeholder(name))

    def fill(match: re.Match[str]) -> str:
        if match["quoted"]:
            return re.sub(_ENCLOSED, in_name, match[0])
        if not match["part"]:
            return "NULL" if match["value"] and dialect == "postgres" else match[0]
        before = text[max(0, match.start() - 120) : match.start()]
        if text.startswith(".", match.end()) or _BEFORE_A_NAME.search(before):
            return _quoted(any_one.sub(in_name, match[0]), dialect)
        if not (found := re.search(_ENCLOSED, match[0])):
            is_set = _name(match[0]).lower() in set_here or _COLUMNS.search(match[0])
            return UNFILLED if is_set and _BEFORE_A_COLUMN.search(before) else match[0]
        name = _name(found[0])
        if holder := _HOLDS_DATA.search(name):
            return "1" if _BEFORE_A_NUMBER.search(before) else UNFILLED + holder[1]
        if name.lower() in settings:
            return any_one.sub(in_name, match[0])
        return "1" if _BEFORE_A_NUMBER.search(before) or _A_TIME.search(name) else UNFILLED

    return scanner.sub(fill, text)


@cache
def _patterns(dialect: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For one placeholder, and for stepping through a text to the words that have any."""
    one = "|".join(filter(None, [_ENCLOSED, _OF_ETL_TOOLS, _PREFIXED.get(dialect)]))
    parts = lexemes(dialect)
    quoted = r'`[^`\n]*`|"[^"\n]*"' + (r"|\[[^\]\n]*\]" if dialect == "tsql" else "")
    scanner = (
        rf"(?P<value>{_PSQL_VALUE})|(?P<part>(?<!\w)(?>(?:(?:{one})|\w*+(?:{one}))+)\w*+)"
        rf"|{parts['comment']}|{parts['string']}|(?P<quoted>{quoted})"
    )
    return re.compile(one), re.compile(scanner, re.DOTALL)


def _name(written: str) -> str:
    """Without a call's arguments, which may be values."""
    found = re.search(r"\w[\w.]*", re.sub(r"(?i)hive(?:var|conf):", "", written))
    return _word(found[0]) if found else ""


def _word(text: str) -> str:
    return re.sub(r"\W+", "_", text).strip("_")


def _quoted(part: str, dialect: str) -> str:
    quote = "`" if dialect in DOUBLE_QUOTED_STRINGS else '"'
    return f"{quote}{part}{quote}" if IN_A_NAME.search(part) else part


def _settings(text: str) -> dict[str, str]:
    """The variables that are only ever set to one name."""
    values = defaultdict(set)
    for match in _SETTING.finditer(text):
        values[(match["name"] or match["variable"]).lower()].add(match["value"])
    asked = {name.lower() for name in _SET_ELSEWHERE.findall(text)}
    for query in text.split("\\gset")[:-1]:  # each of its columns sets a variable
        selected = re.split(r"(?i)\bselect\b", query)[-1]
        asked.update(re.findall(r"\w+", selected.lower()))
    return {
        name: value
        for name, (value, *others) in values.items()
        if value and not others and name not in asked
    }
