"""docker-compose.yml as Compose itself reads it. No container is started."""

import os
import re
import shutil
import subprocess

import pytest
from ruamel.yaml import YAML

from support import UnavailableError
from support.neo4j_server import VERSION
from support.shared import REPOSITORY


@pytest.fixture(scope="module")
def config():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]) and not run([*command, "version"]).returncode:
            # The example has empty values, and keeps a developer's own .env out of the test.
            files = ["--file", "docker-compose.yml", "--env-file", ".env.example"]
            return lambda found=(*command, *files), **env: run([*found, "config"], **env)
    raise UnavailableError("Docker Compose is not installed")


@pytest.fixture(scope="module")
def services(config):
    result = config(NEO4J_PASSWORD="correct-horse")
    assert result.returncode == 0, result.stderr
    return YAML(typ="safe").load(result.stdout)["services"]


def run(command, **variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("NEO4J_", "DYETRACE_"))}
    return subprocess.run(
        command, cwd=REPOSITORY, env=inherited | variables, capture_output=True, text=True
    )


def test_there_is_no_default_password(config):
    result = config()
    assert result.returncode != 0
    assert "NEO4J_PASSWORD" in result.stderr


def test_every_service_gets_the_password(services):
    assert services["neo4j"]["environment"]["NEO4J_AUTH"] == "neo4j/correct-horse"
    for name in ("demo", "app", "api"):
        assert services[name]["environment"]["NEO4J_PASSWORD"] == "correct-horse"


def test_ports_are_on_loopback_and_have_health_checks(services):
    published = {name: service for name, service in services.items() if "ports" in service}
    assert set(published) == {"neo4j", "app", "api"}
    for service in published.values():
        assert all("127.0.0.1" in str(port) for port in service["ports"])
        assert service["healthcheck"]["test"]


def test_the_app_and_api_wait_for_the_demo_and_share_its_policy(services):
    assert services["demo"]["depends_on"]["neo4j"]["condition"] == "service_healthy"
    for name in ("app", "api"):
        waits_for = services[name]["depends_on"]["demo"]
        assert waits_for["condition"] == "service_completed_successfully"
        assert services[name]["volumes"] == services["demo"]["volumes"]


def test_images_are_pinned(services):
    assert services["neo4j"]["image"] == f"neo4j:{VERSION}-community"
    assert re.match(r"FROM python:\d+\.\d+\.\d+-", (REPOSITORY / "Dockerfile").read_text())


def test_neo4j_reports_no_usage(services):
    assert services["neo4j"]["environment"]["NEO4J_dbms_usage__report_enabled"] == "false"
