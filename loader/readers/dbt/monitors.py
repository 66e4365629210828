"""What the Elementary and re_data packages keep of a project's rows, in tables of their own."""

import re
from collections.abc import Iterator

from dyetrace.model.facts import Break
from dyetrace.model.kinds import Reason

from .artifacts import DbtNode
from .project import DbtProject, DbtRelation
from .settings import DbtSettings

_PACKAGE = "elementary"
_A_COLUMN = re.compile(r"\b[^\W\d]\w*+(?!\s*\()")
_SELECT_THEIR_COLUMN = {"accepted_values", "relationships", "unique"}
_SELECT_NO_VALUE = re.compile(r"not_null|.*(?:_anomalies|schema_changes\w*|rowcount|row_count\w*)")


def monitored_values(project: DbtProject, settings: DbtSettings) -> Iterator[Break]:
    yield from _kept_by_elementary(project, settings)
    variables = settings.variables_of(project.manifest.metadata.project_name)
    if variables is None or variables.get("re_data:store_table_samples"):
        detail = "re_data may store samples of its rows"
        monitored = (table for table in project.tables if table.node.config.re_data_monitored)
        yield from (Break(*table.ref, "", Reason.OPAQUE_CODE, detail) for table in monitored)


def _kept_by_elementary(project: DbtProject, settings: DbtSettings) -> Iterator[Break]:
    """A row of metrics for each value of a dimension, and samples of each test's failing rows."""
    samples = _keeps_samples(project, settings)
    for test in (node for node in project.manifest.nodes.values() if node.resource_type == "test"):
        name, given = test.test_metadata.name, test.test_metadata.kwargs
        if name.endswith("_anomalies"):
            columns = _A_COLUMN.findall(str(given.get("dimensions") or ""))
            detail = "Elementary stores each value of a test's dimensions with its metrics"
        elif samples and not (_SELECT_NO_VALUE.fullmatch(name) or _opts_out(test)):
            tested = str(given.get("column_name")) if name in _SELECT_THEIR_COLUMN else ""
            columns = _A_COLUMN.findall(tested) or [""]
            detail = "Elementary stores samples of the rows that fail a test"
        else:
            continue
        for table in _tested(test, project):
            yield from (Break(*table.ref, one, Reason.OPAQUE_CODE, detail) for one in columns)


def _keeps_samples(project: DbtProject, settings: DbtSettings) -> bool:
    """A manifest does not record the variable that turns them off."""
    installed = (macro.package_name for macro in project.manifest.macros.values())
    variables = settings.variables_of(project.manifest.metadata.project_name) or {}
    is_used = _PACKAGE in settings.packages or _PACKAGE in installed
    return is_used and variables.get("test_sample_row_count") != 0


def _opts_out(test: DbtNode) -> bool:
    return test.all_meta.get("disable_test_samples") is True


def _tested(test: DbtNode, project: DbtProject) -> list[DbtRelation]:
    model = str(test.test_metadata.kwargs.get("model"))
    return project.referenced(model, test.package_name) or project.parents(test)
