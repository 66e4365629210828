"""A mapping's row may use a column of a table that only its target's joins name."""

from collections import defaultdict
from collections.abc import Iterator

import pyarrow.compute as pc

from dyetrace.model import names
from dyetrace.model.facts import Edge, Ref
from dyetrace.model.kinds import Kind

from ...context import Lookup
from ...files.sheet import Sheet
from .known import KnownTables, ending, words_in

_DOTTED = r"""\w["`\]]?\.["`\[]?[A-Za-z_]"""


def in_fields(sheet: Sheet, known: KnownTables, lookup: Lookup) -> Iterator[Edge]:
    """`sheet` is as `tables.other_fields.leftovers` makes it."""
    tables = _named_for_each_target(sheet, known)
    rows = [row for row in sheet.rows() if row["target_asset"] in tables] if tables else []
    listed = {(r["target_asset"], r["target_column"], names.key(r["source_column"])) for r in rows}
    for row in rows:
        target = row["target_platform"], row["target_asset"], row["target_column"]
        words = [one for one in words_in(row["using"]) if (*target[1:], one) not in listed]
        for table in tables[row["target_asset"]]:
            for column in _may_be_columns(words, table, lookup):
                yield Edge(*table, column, *target, Kind.TRANSFORM, job=row["job"], latent=True)


def if_a_column(edge: Edge, lookup: Lookup) -> Iterator[Edge]:
    relation = lookup(Ref(edge.source_platform, edge.source_asset))
    columns = (names.key(one.spelling) for one in (relation.columns if relation else ()))
    if names.fold(edge.source_column) in columns:
        yield edge


def _named_for_each_target(sheet: Sheet, known: KnownTables) -> dict[str, dict[Ref, None]]:
    tables: dict[str, dict[Ref, None]] = defaultdict(dict)
    dotted = sheet.table.filter(pc.match_substring_regex(sheet.table["naming"], _DOTTED))
    for row in dotted.group_by(["target_asset", "naming"]).aggregate([]).to_pylist():
        for table in known.named_in(row["naming"]):
            if ending(table.asset) != ending(row["target_asset"]):
                tables[row["target_asset"]][table] = None
    return tables


def _may_be_columns(words: list[str], table: Ref, lookup: Lookup) -> list[str]:
    relation = lookup(table)
    if not (relation and relation.complete):
        return sorted(set(words))
    return sorted({names.key(column.spelling) for column in relation.columns}.intersection(words))
