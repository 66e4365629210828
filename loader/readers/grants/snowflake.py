"""Snowflake's GRANTS_TO_ROLES, GRANTS_TO_USERS, GRANTS_TO_SHARES and MASKING_POLICIES.

The output of SHOW GRANTS has nearly the same columns.
"""

from collections.abc import Iterator
from functools import partial

from dyetrace.model import names
from dyetrace.model.facts import Grant, Member, Principal, Ref, Row
from dyetrace.model.privileges import Level, PrincipalType, Privilege

from ...context import Context
from ...files.sheet import Sheet
from ...privileges import restated
from ..exported import Record, read_records, required
from ..snowflake.objects import PLATFORM, domain, holds_data, spelling
from ..snowflake.shares import shared

_LEVELS = {"database": Level.DATABASE, "schema": Level.SCHEMA}
_TYPES = {"user": PrincipalType.USER, "share": PrincipalType.SHARE}


def read_privileges(sheet: Sheet, context: Context) -> None:
    # SHOW GRANTS gives whole names, and those of one role or one object alone.
    is_shown = sheet.headers.isdisjoint({"table_catalog", "object_database"})
    read_records(sheet, context, "Snowflake grants", partial(_privileges, is_shown=is_shown))


def read_roles(sheet: Sheet, context: Context) -> None:
    read_records(sheet, context, "Snowflake GRANTS_TO_USERS", _roles)


def read_policies(sheet: Sheet, context: Context) -> None:
    read_records(sheet, context, "Snowflake MASKING_POLICIES", _policies)


def _privileges(record: Record, is_shown: bool) -> Iterator[Row]:
    kind, word = domain(required(record, "granted_on")), required(record, "privilege")
    name = record.get("name") or required(record, "object_name")
    database = record.get("table_catalog") or record.get("object_database", "")
    schema = record.get("table_schema") or record.get("object_schema", "")
    grantee = record.get("share_name") or required(record, "grantee_name")
    grantee_kind = "share" if "share_name" in record else domain(record.get("granted_to", ""))
    if "deleted_on" in record:
        return
    if grantee_kind == "database role":
        grantee = _database_role(database, grantee)
    yield Principal(PLATFORM, grantee, _TYPES.get(grantee_kind, PrincipalType.ROLE))

    if kind.endswith("role") and word.upper() == "USAGE":
        role = _database_role(database, name) if kind == "database role" else names.label(name)
        yield Member(PLATFORM, grantee, role, is_user=grantee_kind == "user")
        if kind == "database role":  # which brings the use of its database with it
            home = spelling(role.partition(".")[0])
            yield Grant(PLATFORM, home, "", role, Privilege.USAGE, Level.DATABASE)
    elif kind in _LEVELS or holds_data(kind):
        level = _LEVELS.get(kind, Level.ASSET)
        parents = {Level.DATABASE: [], Level.SCHEMA: [database]}.get(level, [database, schema])
        asset = name if is_shown else spelling(*parents, name)
        if grantee_kind == "share" and level is Level.ASSET and word.upper() == "SELECT":
            yield from shared(Ref(PLATFORM, asset), grantee)
        grantable = record.get("grant_option", "").lower() == "true"
        for privilege in restated(word, level, PLATFORM):
            # A share's grants come in a view of their own, which says nothing of the roles'.
            complete = not is_shown and grantee_kind != "share"
            yield Grant(PLATFORM, asset, "", grantee, privilege, level, complete, grantable)


def _database_role(database: str, role: str) -> str:
    return names.label(role) if "." in role or not database else f"{database}.{role}"


def _roles(record: Record) -> Iterator[Member]:
    member, role = required(record, "grantee_name"), required(record, "role")
    if "deleted_on" not in record:
        yield Member(
            PLATFORM, member, role, is_user=domain(record.get("granted_to", "user")) == "user"
        )


def _policies(record: Record) -> list[Grant]:
    from ...sql.masks import exemptions

    parents = record.get("policy_catalog", ""), record.get("policy_schema", "")
    name = spelling(*parents, required(record, "policy_name"))
    return [] if "deleted" in record else exemptions(PLATFORM, name, record.get("policy_body", ""))
