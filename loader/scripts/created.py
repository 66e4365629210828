"""The columns that CREATE gives a table."""

from dyetrace.facts import STAR

from .actions import Create, Field
from .catalog import Table
from .columns import merged
from .flows import Traced


def fields(
    create: Create, traced: Traced | None, models: list[Table], dialect: str
) -> tuple[Field, ...]:
    lent = [Field(one.name, one.type) for model in models for one in model.fields]
    listed = merged(lent, create.fields)
    if not traced:
        return listed
    outputs = [Field(one.name, one.type) for one in traced.lineage.outputs if one.name != STAR]
    if dialect == "mysql" and create.type == "table":  # it matches the two lists by name
        return merged(listed, outputs)
    typed = [
        one._replace(type=one.type or out.type) for one, out in zip(listed, outputs, strict=False)
    ]
    return (*typed, *listed[len(typed) :], *outputs[len(listed) :])


def is_complete(create: Create, traced: Traced | None, models: list[Table]) -> bool:
    if traced and not create.fields:
        return not traced.lineage.stars and not traced.lineage.losses
    return bool(create.fields or models) and all(model.complete for model in models)
