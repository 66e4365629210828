"""The wheel holds everything, and runs outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from support.shared import REPOSITORY

INSTALLED_AS = {"dyetrace": "dyetrace", "loader": "dyetrace/loader", "cypher": "dyetrace/cypher"}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for folder in INSTALLED_AS:
        shutil.copytree(REPOSITORY / folder, source / folder, ignore=lambda *_: ["__pycache__"])
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / name, source)
    command = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "."]
    subprocess.run(command, cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("*.whl"))) as archive:
        yield archive


def test_every_file_is_in_the_wheel_under_one_import_name(wheel):
    expected = {
        f"{installed}/{path.relative_to(REPOSITORY / folder).as_posix()}"
        for folder, installed in INSTALLED_AS.items()
        for path in (REPOSITORY / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_the_demo_runs_from_the_wheel(wheel, tmp_path):
    wheel.extractall(tmp_path)
    program = "import dyetrace.cli as c, dyetrace.loader as l; print(l.__file__); c.main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "demo", "--no-app"],
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.startswith(str(tmp_path))
    assert "staging.stg_customers.email" in done.stdout
