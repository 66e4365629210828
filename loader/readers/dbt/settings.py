"""What dbt takes from `profiles.yml` and `dbt_project.yml` to render a template."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from dyetrace.model import names

_BACKTICKS = frozenset(
    {"bigquery", "clickhouse", "databricks", "fabricspark", "glue", "hive", "mysql", "spark"}
)


class DbtSettings(NamedTuple):
    adapter: str
    database: str = ""
    schema: str = ""
    variables: Mapping[str, Mapping[str, object]] | None = None
    """For each package, those that it sees. None for a manifest, which does not record them."""
    overridden: Container[str] = ()
    """The variables whose tests are taken to go either way, since a run may set them."""
    packages: Container[str] = ()
    """Those of dbt's hub that a checkout asks for, whether or not they are installed."""
    is_guessed: bool = False
    """Nothing names the adapter, and it was chosen by the look of the SQL."""

    def variables_of(self, package: str) -> Mapping[str, object] | None:
        return None if self.variables is None else self.variables.get(package, {})

    def quote(self, name: object) -> str:
        return f"`{name}`" if self.adapter in _BACKTICKS else names.quote(str(name))
