"""A model that moves to another schema leaves its table behind, since dbt drops nothing.

Without a profile the schema is no part of the table's name, so the move changes no edge.
"""

from collections.abc import Iterator

from dyetrace.model import names
from dyetrace.model.facts import Break
from dyetrace.model.kinds import Reason

from ...context import Context
from .project import DbtProject


def left_behind(project: DbtProject, context: Context) -> Iterator[Break]:
    schemas = context.carried("dbt schemas")
    for table in project.tables:
        if table.is_built and not (table.node.schema_name or table.is_ephemeral):
            name, today = names.key(table.ref.asset), str(table.node.config.custom_schema or "")
            schemas[name] = sorted({today, *schemas.get(name, ())})
            for earlier in (one for one in schemas[name] if one != today):
                where = f"the schema {earlier}" if earlier else "the default schema"
                detail = f"dbt once built it in {where}, and never drops what it once built"
                yield Break(*table.ref, "", Reason.STALE, detail)
