"""Which dialect a script is in, when nobody said."""

import re
from collections import Counter
from collections.abc import Iterable

from dyetrace.model import names
from dyetrace.model.errors import InputError

from .parsing import DIALECTS, dialect_for

FUNCTIONS_WRITE = {"mysql", "postgres"}
"""The dialects in which a function that a SELECT calls may change tables."""

_SAMPLE = 50_000
_ENGINES = {"spark", "spark2", "sparksql", "hive", "trino", "presto", "ansi", "sql"}
_COMMENT_OR_STRING = re.compile(r"--[^\n]*|/\*(?!!).*?\*/|'[^'\n]*'", re.DOTALL)

# In order of preference. Each match of a different sign counts once.
_SIGNS = {
    "snowflake": r"variant|transient|flatten\s*\(|(?:un)?set tag (?!on)|with tag|swap with|iff\s*\("
    r"|dynamic table|copy into @|from @\w+/|warehouse|timestamp_[nl]tz|identifier\s*\(|create task"
    r"|language javascript|execute as (?:caller|owner)|\w+:[a-z_][\w.]*::|modify column \S+ set",
    "postgres": r"plpgsql|search_path|(?:big)?serial|jsonb\w*|on conflict|from stdin|to stdout"
    r"|owner to|timestamptz|distinct on|returning|character varying|do \$\$|inherits"
    r"|pg_catalog|bytea|create rule|attach partition|begin atomic|crosstab|\$\$[^$]+\$\d|^\\set",
    "bigquery": r"int64|float64|safe_cast|safe_divide|export data|options\s*\(|`[\w-]+\.[\w.*-]+`"
    r"|_session\.|with offset|table function|insert row|struct<\w+ \w|\* except"
    r"|`\w+`|select as struct",
    "databricks": r"using (?:delta|parquet)|set tags|set tag on|lateral view|tblproperties|explode"
    r"|insert overwrite (?:table|dir)|(?:deep|shallow) clone|use catalog|partitioned by|stored as"
    r"|`\w+`|`\w+`\.`|update set \*|insert \*|temp(?:orary)? view|struct<\w+:"
    r"|streaming table|or refresh|live table|global_temp|table_changes|schema evolution|\?\+\.\+",
    "tsql": r"^go\s*$|(?<![\w\])])\[[a-z][\w ]*\]|dbo\.|(?<=\s)#\w+|declare @|nolock|set nocount"
    r"|create or alter|sp_\w+|(?:cross|outer) apply|select top|datetime2"
    r"|fetch next from|@@(?:rowcount|fetch_status)|identity\(1, ?1\)(?! encode)"
    r"|nvarchar|^:setvar|output \$action|exec\b|inserted\.",
    "mysql": r"auto_increment|engine\s*=|^delimiter|duplicate key|replace into|/\*!|`\w+`|`\w+`\.`"
    r"|\"[\w.+-]+@\w+\.|like \"[^\"]*%"
    r"|@\w+ *:=|into outfile|unsigned|definer\s*=|rename table|group_concat|^# \w",
    "redshift": r"distkey|sortkey|diststyle|unload\s*\(|iam_role|no schema binding|encode \w+",
    "oracle": r"varchar2|from dual|^/\s*$|%(?:row)?type|log errors|editionable|rownum|dbms_\w+"
    r"|:new\.|\(\+\)|set serveroutput|whenever sqlerror|^@@?[\w/-]+\.sql",
    "duckdb": r"read_(?:csv|parquet|json)\w*|by name|hugeint|columns\s*\(|create macro",
    "trino": r"with\s*\(\s*format|array\s*\(\s*(?:row|varchar)|row\s*\(\w+ varchar",
}
_PATTERNS = {
    dialect: re.compile(rf"(?<![a-z_])(?:{signs})", re.MULTILINE)
    for dialect, signs in _SIGNS.items()
}


def named(word: str | None) -> tuple[str | None, str]:
    """The dialect that a user's word stands for, and the platform if it is one."""
    if not word:
        return None, ""
    if not (dialect := dialect_for(word)):
        raise InputError(f"Unknown SQL dialect '{word}'. Use one of: {', '.join(DIALECTS)}.")
    return dialect, "" if word.strip().lower() in _ENGINES else names.platform(word)


def without_comments(text: str) -> str:
    return _COMMENT_OR_STRING.sub("''", text)


def signs(text: str) -> Counter[str]:
    """For each dialect, how many of its marks a text shows."""
    code = without_comments(text[:_SAMPLE]).lower()
    return Counter({d: len(set(pattern.findall(code))) for d, pattern in _PATTERNS.items()})


def likeliest(own: Counter[str], neighbours: Counter[str]) -> str:
    return max(_SIGNS, key=lambda dialect: (own[dialect], neighbours[dialect]))


def total(counts: Iterable[Counter[str]]) -> Counter[str]:
    return sum(counts, Counter())


def others(dialect: str) -> list[str]:
    return [other for other in _SIGNS if other != dialect]
