"""The SQL in an edges table: the whole query between two tables, and what runs around it."""

from typing import Any

import pyarrow.compute as pc

from dyetrace.model import names
from dyetrace.model.facts import Edge, Ref

from ...context import Context
from .fields import Fields, text_under
from .layouts import EDGES
from .other_fields import whole_rows
from .prose import A_QUERY, is_sql, rows_where

_RESULT = "sheet_result"
_WRITES = (
    r"(?is)(?:^|;)\s*(?:create\s+(?:\w+\s+){0,3}(?:table|view)\s+\S+\s+"
    r"(?:as\s+\(?(?:select|with)|clone)"
    r"|(?:insert|merge)\s+into\s+\S+\s.*\b(?:select|using)|update\s+\S+\s+set\s+\S+\s*="
    r"|alter\s+table\s+\S+\s+(?:rename|swap))"
)


def read_queries(fields: Fields, rows: Any, context: Context) -> None:
    """The row's own edge stays, since the query may be only a part of the job."""
    for cells in (fields.sql(one) for one in ("expression", "transformation") if one in fields):
        is_whole = is_sql(pc.if_else(pc.equal(rows["target_column"], ""), cells, ""))
        whole = rows.filter(is_whole)
        context.facts.add_table(Edge, whole_rows(whole))
        for sql, row in zip(cells.filter(is_whole).to_pylist(), whole.to_pylist(), strict=True):
            _trace(sql, Edge(**row), context)
    for header in EDGES.ignored(fields.sheet.headers):
        cells = text_under(fields.sheet, header)
        found = rows_where(pc.match_substring_regex(cells, _WRITES), cells, rows)
        once_for_each_target = {(sql, row["target_asset"]): row for sql, row in found}
        for (sql, _), row in once_for_each_target.items():
            _trace(sql, Edge(**row), context)


def _trace(sql: str, row: Edge, context: Context) -> None:
    from ..embedded_sql import replay_script

    source, target = Ref(*row[:2]), Ref(*row[3:5])
    own = {key: end for end in (target, source) for key in names.suffixes(names.key(end.asset))}
    own[_RESULT] = target

    def rename(ref: Ref) -> Ref:
        return own.get(names.key(ref.asset), ref)

    script = f"CREATE TABLE {_RESULT} AS {sql}" if A_QUERY.match(sql) else sql
    found = replay_script(
        script,
        lambda ref: context.lookup(rename(ref)),
        rename,
        dialect=context.dialect,
        platform="",
        job=row.job,
    )
    context.facts.add(*found.edges, *found.moves, *found.breaks)
