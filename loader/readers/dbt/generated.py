"""The columns that a model's contract has the warehouse compute from its others."""

import re
from collections.abc import Iterator

from .project import DbtRelation, documented_spelling

_COMPUTED = re.compile(r"(?is)\bas\s*(\(.*\))|\b(?:materialized|alias)\s+(.+)")
"""As in `generated always as (lower(email)) stored`, and ClickHouse's two ways to say that."""


def generated_columns(table: DbtRelation) -> Iterator[str]:
    """A select item for each. dbt writes its type and its constraints into the table's DDL."""
    for column in table.documented:
        custom = (rule.expression for rule in column.constraints if rule.type == "custom")
        for found in filter(None, map(_COMPUTED.search, (column.data_type, *custom))):
            yield f"{found[1] or found[2]} as {documented_spelling(column)}"
