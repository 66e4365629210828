"""Elementary's anomaly tests, which keep a row of metrics for each value of their dimensions."""

import re
from collections.abc import Iterator

from dyetrace.model.facts import Break
from dyetrace.model.kinds import Reason

from .project import DbtProject

_A_COLUMN = re.compile(r"\b[^\W\d]\w*+(?!\s*\()")


def monitored_values(project: DbtProject) -> Iterator[Break]:
    tests = (node for node in project.manifest.nodes.values() if node.resource_type == "test")
    for test in (one for one in tests if one.test_metadata.name.endswith("_anomalies")):
        given = test.test_metadata.kwargs
        columns = _A_COLUMN.findall(str(given.get("dimensions") or ""))
        detail = f"{test.name}: the test stores each of its values with Elementary's metrics"
        tested = project.referenced(str(given.get("model")), test.package_name)
        for table in tested or project.parents(test):
            yield from (Break(*table.ref, one, Reason.OPAQUE_CODE, detail) for one in columns)
