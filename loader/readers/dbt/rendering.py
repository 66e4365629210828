"""Renders the templates of a project whose tables are known."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from dyetrace.model import names

from ...context import Relation
from .artifacts import DbtNode, ModelName
from .placeholders import without_unknown_prefixes
from .project import CTE_PREFIX, NO_SCHEMA, DbtProject, DbtRelation
from .settings import DbtSettings

if TYPE_CHECKING:
    from .jinja.environment import DbtEnvironment
    from .jinja.values import JinjaRelation


class Rendering(NamedTuple):
    texts: tuple[str, ...]
    """One for each way through the template's undecided branches."""
    statements: tuple[str, ...] = ()
    """The SQL that it runs by itself, with `run_query` or a `statement` block."""
    fault: str = ""
    tables: tuple[DbtRelation, ...] = ()
    """Those that it names."""
    missing: tuple[str, ...] = ()
    """The models that it refers to and the project lacks. Each is taken for a table's name."""
    switches: tuple[str, ...] = ()
    """The variables that it read, and that a run could set otherwise."""


class ProjectRenderer:
    def __init__(self, project: DbtProject, settings: DbtSettings) -> None:
        self.settings = settings
        self._project = project

    def render(
        self,
        template: str,
        node: DbtNode,
        relation_of: Callable[[DbtRelation], Relation],
        overridden: tuple[str, ...] = (),
    ) -> Rendering:
        if "{" not in template:
            return Rendering((template,))
        named: dict[DbtRelation, None] = {}

        def value_of(table: DbtRelation | None) -> "JinjaRelation | None":
            if table is None:
                return None
            named[table] = None
            return self._value(table, relation_of(table))

        def find(name: ModelName | tuple[str, ...]) -> "JinjaRelation | None":
            if isinstance(name, ModelName):
                return value_of(self._project.model(name, node.package_name))
            return value_of(self._project.source(*name) or self._project.find(".".join(name)))

        this = value_of(self._project.relation_of(node.unique_id))
        run = self._environment.overriding(overridden).render(template, node, this, find)
        texts, statements = (
            tuple(map(without_unknown_prefixes, found)) for found in (run.texts, run.statements)
        )
        return Rendering(
            texts, statements, run.fault, tuple(named), tuple(run.missing), tuple(run.switches)
        )

    def name_of(self, table: DbtRelation) -> str:
        """How SQL in the project's dialect names a table."""
        if table.is_ephemeral:
            return CTE_PREFIX + table.node.name
        steps = [self._spelled(*step) for step in names.parts(table.ref.asset)]
        return ".".join(steps if steps[1:] else [NO_SCHEMA, *steps])

    def _spelled(self, text: str, quoted: bool) -> str:
        return self.settings.quote(text) if quoted else text

    @cached_property
    def _environment(self) -> "DbtEnvironment":
        # Imported here, as most compiled projects have nothing to render.
        from .jinja.environment import DbtEnvironment

        manifest = self._project.manifest
        return DbtEnvironment(
            manifest.macros.values(), manifest.metadata.project_name, self.settings
        )

    def _value(self, table: DbtRelation, relation: Relation) -> "JinjaRelation":
        from .jinja.values import JinjaColumn, JinjaRelation

        columns = tuple(
            JinjaColumn(names.label(name), self._spelled(*names.parts(name)[0]), type)
            for name, type in relation.columns
        )
        node = table.node
        known = columns if relation.complete else None
        return JinjaRelation(
            self.name_of(table), node.database, node.schema_name, node.identifier, known
        )
