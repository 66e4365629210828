"""The name that dbt would give a node's table in production. An unknown part is left out."""

from ....files.lenient import Json
from ....sql.parse.templates import Unknown
from ..artifacts import DbtNode
from ..jinja.environment import DbtEnvironment, TemplateResult
from ..jinja.values import Members
from ..placeholders import MARK

PARTS = ("database", "schema", "alias", "target_database", "target_schema")
"""The settings that name a table. One whose value only a run decides is `MARK`."""

_NO_SCHEMA = f"{MARK}schema"


def parts_in(result: TemplateResult) -> Json:
    """Those that a template's calls of `config` give."""
    parts = {}
    for part in PARTS:
        if given := [config[part] for config in result.configs if part in config]:
            is_known = not any(isinstance(one, Unknown) or MARK in str(one) for one in given)
            is_same = is_known and len(given) >= result.ways and len(set(map(str, given))) == 1
            parts[part] = given[0] if is_same else MARK
    return parts


def production(jinja: DbtEnvironment, name: str) -> Members:
    """dbt's `target`."""
    settings = jinja.settings
    target = {"name": name, "type": settings.adapter}
    target |= {"schema": settings.schema or _NO_SCHEMA, "database": settings.database or MARK}
    return Members("target", target.get)


def name_table(node: DbtNode, config: Json, jinja: DbtEnvironment, target: Members) -> None:
    about = node.model_dump(include={"name", "version", "resource_type", "package_name"})
    about |= {"config": config, "path": node.original_file_path}
    known = {part: value for part in PARTS if (value := config.get(part)) != MARK}

    def generated(part: str) -> str:
        if MARK in (config.get(part), config.get(f"target_{part}")):
            return ""
        given = {"custom": config.get(part), "node": Members("node", about.get), "target": target}
        call = f"{{{{ generate_{part}_name(custom, node) }}}}"
        texts = jinja.render(call, DbtNode(package_name=jinja.root), **given).texts
        return texts[0].strip() if texts and MARK not in texts[0] else ""

    node.identifier = generated("alias") or known.get("alias") or node.name
    node.schema_name = known.get("target_schema") or generated("schema")
    if not node.schema_name and node.identifier != node.name and not node.version:
        node.schema_name = known.get("schema") or ""  # an alias is only unique in its schema
    elif node.schema_name:
        node.database = known.get("target_database") or generated("database")
    node.config.custom_schema = known.get("schema")
    node.is_named_at_run_time = config.get("alias") == MARK
