"""Grants to a share, which let another Snowflake account read a table."""

from collections.abc import Iterator
from datetime import datetime

from dyetrace.model import names
from dyetrace.model.facts import STAR, Asset, Break, Edge, Ref, Row
from dyetrace.model.kinds import Kind, Reason

from ...files.lenient import Json, mapping, text
from .objects import PLATFORM, domain, every_table_in, holds_data, object_ref


def granted(name: str, properties: Json, at: datetime) -> Iterator[Row]:
    """A revoked grant stays, because the other account may have copied the data."""
    grant = mapping(properties.get("grant"))
    grant = mapping(grant.get("value", grant))
    share = _share(name)
    edges = []
    if holds_data(domain(text(grant.get("SECURABLE_OBJECT_DOMAIN")))):
        if table := text(grant.get("SECURABLE_OBJECT_NAME")):
            yield from shared(object_ref(table), name, at)
        elif scope := text(grant.get("SECURABLE_OBJECT_SCOPE")):
            edges.append(Edge(*every_table_in(scope), STAR, *share, STAR, Kind.COPY, at=at))
    roles = grant.get("ROLES")
    for role in map(text, roles if isinstance(roles, list) else ()):
        if database := role.rpartition(".")[0]:  # the row does not say what the role may read
            edges.append(Edge(*every_table_in(database), "", *share, "", incomplete=True, at=at))
    if edges:
        yield Asset(*share, "share", at=at)
    yield from edges


def shared(table: Ref, name: str, at: datetime | None = None) -> Iterator[Row]:
    share = _share(name)
    yield Asset(*share, "share", at=at)
    yield Edge(*table, STAR, *share, STAR, Kind.COPY, at=at)
    yield Break(*table, "", Reason.EXPORT, f"granted to {share.asset}", at)


def _share(name: str) -> Ref:
    return Ref(PLATFORM, f"share://{names.label(name)}")
