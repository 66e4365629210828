"""The shape of a logged query: what is left when literals that cannot change its lineage go."""

import re
from functools import cache

from .words import lexemes

_MOVES_ROWS = re.compile(
    r"[\s(]*(?:select|with|insert|update|merge|delete|create|replace|call)\b", re.I
)
_LITERALS_MATTER = re.compile(
    r"pivot\b|\btag\s*\(|\bexec|\bcomment\s*=?\s*'|\boptions\s*\(|\blocation\b\s*=?\s*'"
    r"|\b(?:from|join)\s+[\w.]+\s*\([^()]*'"
    r"|\b(?:dictget|joinget|dblink|\w+_to_xml|query_export_to)\w*\s*\("
    r"|\b(?:columns|to_jsonb|json\w*_object|object_construct\w*|named_struct)\s*\(|\{\s*'"
    r"|\*\s*(?:not\s+)?(?:i?like|glob|similar)\b"
    r"|;\s*(?:copy|unload|export|alter|set|use|comment|load|do)\b",
    re.IGNORECASE,
)
_NAMING = (
    r"(?:identifier|table|read_\w+)\s*\(\s*'[^']*'|(?:directory|outfile|from)\s+'[^']*'"
    r"|[-#]>>?\s*'[^']*'|'\$[.\[][^']*'|struct_extract\s*\([^()']*'[^']*'"
    r"|(?:left|right|mid|substr\w*|split\w*|regexp_(?:extract|substr)\w*)\s*"
    r"\((?>(?:[^()']|'[^'\\]*'|\([^()']*\))*)\)"
    r"|by\s+\d+(?:\s*,\s*\d+)*"
)
_LISTS = re.compile(r"(?<=\bin \()\?(?: ?, ?\?)+|(\([?, ]+\))(?: ?, ?\([?, ]+\))+", re.IGNORECASE)


@cache
def _pattern(dialect: str) -> re.Pattern[str]:
    parts = lexemes(dialect)
    code = rf"(?>(?:(?i:{_NAMING})|\[\s*'[^']*'\s*\]|{parts['name']}|\$\d+|[\s(),=<>+*|:]++)+)"
    literal = f"{parts['string']}|{parts['number']}"
    return re.compile(rf"{parts['comment']}|(?P<literal>{literal})|(?P<code>{code})", re.DOTALL)


def _kept(match: re.Match[str]) -> str:
    return match["code"] or ("?" if match["literal"] else " ")


def shape(sql: str, dialect: str) -> str:
    """Two queries of one shape have the same lineage. A shape is a key, and is never stored."""
    masked = " ".join(_pattern(dialect).sub(_kept, sql).split())
    if not _MOVES_ROWS.match(masked) or _LITERALS_MATTER.search(masked.replace("?", "'")):
        return sql
    return _LISTS.sub(lambda match: match[1] or "?", masked)
