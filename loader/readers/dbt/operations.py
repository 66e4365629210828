"""Macros that copy data with SQL of their own: for `dbt run-operation`, or as a materialization.

Only the project's own are read. Those of dbt and its adapters build the model and nothing else.
"""

import re
from collections.abc import Collection, Iterator

from dyetrace.model import names
from dyetrace.model.facts import Break, fingerprint
from dyetrace.model.kinds import Reason

from . import caveats
from .artifacts import DbtNode
from .flows import ProjectLineage
from .placeholders import MARK
from .project import DbtProject, DbtRelation
from .rendering import ProjectRenderer, Rendering

_RUNS = re.compile(
    r"\b(?:run_query|statement|adapter\.(?:execute|copy_table)|rename_relation)\s*\("
)
_COPIES = re.compile(
    r"""(?ix) \b (?: (?:insert|merge|copy) \s+ (?:into|overwrite) | clone | unload | export\s+data
      | create \s+ (?:\w+\s+){0,4}? (?:table|view) | create_(?:table|view)_as | swap\s+with
      | copy_table | rename_relation
      | update \s [^;]{1,200}? \s set | select \s [^;]{1,2000}? \s into
      | call \s+ [\w.{} ]+ \.\w+ | (?<![%-]) (?<![%-]\s) call \s+ \w+ (?=\s*\() ) \b"""
)
_WORD = re.compile(r"\w+")
_PARAMETERS = re.compile(r"macro\s+\w+\s*\(([^=)]*)(=?)")
_MATERIALIZATION = re.compile(
    r"(?s)\{%[-+]?\s*materialization\s+(\w+).*?%\}(.*)\{%[-+]?\s*endmaterialization"
)
_SCRATCH = re.compile(rf"{MARK}|_(?:dbt_backup|te?mp)\b", re.IGNORECASE)
_BUILDS = re.compile(
    r"(?:get_)?create_(?:table|view)_as(?:_sql)?|snapshot_merge_sql"
    r"|get_(?:incremental_\w+|\w*merge|insert_\w+)_sql"
)
_JINJA = re.compile(r"(?s)\{\{.*?\}\}|\{%.*?%\}|\{#.*?#\}")
_GIVEN = "given_by_dbt"


def macro_renderings(
    project: DbtProject, renderer: ProjectRenderer, flows: ProjectLineage
) -> Iterator[tuple[DbtNode, Rendering]]:
    root, own = _own_macros(project)
    calls = {name: set(_WORD.findall(sql)) & own.keys() - {name} for name, sql in own.items()}
    copying = _copying(own, calls)
    uncalled = copying.difference(*calls.values())
    for node in project.manifest.nodes.values() if copying else ():
        hooks = [*node.config.pre_hook, *node.config.post_hook]
        uncalled -= set(_WORD.findall(" ".join([node.raw_code, *hooks])))
        is_unrendered = flows.is_whole(node) and not caveats.runs_queries(node)
        is_model = node.resource_type in ("model", "snapshot")
        if is_model and is_unrendered and copying.intersection(_WORD.findall(node.raw_code)):
            yield node, renderer.render(node.raw_code, node, flows.relation)._replace(texts=())
    for name in sorted(uncalled):
        if found := _MATERIALIZATION.search(own[name]):
            for table in project.tables:
                if table.is_built and table.node.config.materialized == found[1]:
                    yield table.node, _materialized(table, found[2], renderer, flows)
        else:
            node = DbtNode(unique_id=f"macro.{root}.{name}", name=name, package_name=root)
            rendering = renderer.render(_call(name, own[name]), node, flows.relation)
            yield node, rendering._replace(texts=())


def overriding_macros(project: DbtProject) -> Iterator[Break]:
    """A blind spot for each that dbt calls to build a table, if it names a table of its own."""
    for name, source in _own_macros(project)[1].items():
        if _BUILDS.fullmatch(name.rpartition("__")[2]):
            sql = _JINJA.sub(lambda found: _GIVEN if found[0].startswith("{{") else " ", source)
            if named := [one for one in _tables_in(sql) if names.key(one) != _GIVEN]:
                table = named[0].replace(_GIVEN, "*")
                detail = f"{name}: dbt builds its models with this macro, which also names {table}"
                yield Break("", "", "", Reason.OPAQUE_CODE, detail, code=fingerprint(source))


def _own_macros(project: DbtProject) -> tuple[str, dict[str, str]]:
    """The project's name, and the source of each of its macros."""
    root = project.manifest.metadata.project_name or _package_of_models(project)
    macros = project.manifest.macros.values()
    return root, {one.name: one.macro_sql for one in macros if one.package_name == root}


def _tables_in(sql: str) -> list[str]:
    """Those that are more than a model's scratch copy."""
    from ...sql.parse.mentions import mentions_in
    from ...sql.parse.words import grouped, lex

    found = (mentions_in(grouped(lex(one, "")), "", parsed=True) for one in sql.split(";"))
    named = (name for one in found for name in (*one.read, *one.written))
    return [name for name in named if not _SCRATCH.search(name)]


def _package_of_models(project: DbtProject) -> str:
    """Old manifests do not name their project. Its models are the last to be built."""
    return next((table.node.package_name for table in project.tables[::-1] if table.is_built), "")


def _copying(sources: dict[str, str], calls: dict[str, set[str]]) -> set[str]:
    """The macros that run SQL and hold a statement that copies, by themselves or by their calls."""
    running, copying = (
        caveats.with_callers({one for one in sources if sign.search(sources[one])}, calls.items())
        for sign in (_RUNS, _COPIES)
    )
    return {name for name in running & copying if not _is_dispatched(name, sources)}


def _is_dispatched(name: str, macros: Collection[str]) -> bool:
    """dbt picks `snowflake__merge` for `merge`, and runs `test_unique` as a test."""
    from ...sql import dialect_for

    adapter, _, plain = name.partition("__")
    is_variant = plain and (adapter == "default" or plain in macros or dialect_for(adapter))
    return bool(is_variant) or name.startswith("test_")


def _call(name: str, source: str) -> str:
    """With an unknown value for each parameter that has no default."""
    found = _PARAMETERS.search(source)
    required = _WORD.findall(found[1])[: -1 if found[2] else None] if found else []
    return f"{{{{ {name}({', '.join(f'argument.{one}' for one in required)}) }}}}"


def _materialized(
    table: DbtRelation, body: str, renderer: ProjectRenderer, flows: ProjectLineage
) -> Rendering:
    """The statements that name a table besides the model's own and its scratch copies."""
    own = renderer.name_of(table)
    given = "{% set sql = 'select * from ' ~ this %}{% set compiled_code = sql %}"
    template = given + re.sub(r"\breturn\s*\(", "log(", body)
    rendering = renderer.render(template, table.node, flows.relation)

    def names_another(sql: str) -> bool:
        return any(names.key(one) != names.key(own) for one in _tables_in(sql))

    statements = (one for sql in rendering.statements for one in sql.split(";"))
    kept = tuple(filter(names_another, statements))
    return Rendering((), kept, rendering.fault, rendering.tables)
