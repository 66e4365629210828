"""The real dbt, on DuckDB. Its pins clash with ours, so it lives in an environment of its own."""

import os
import shutil
import subprocess
import sys
import venv
from functools import cache

from filelock import FileLock

from support import UnavailableError
from support.shared import cache_folder

# From 1.12 on, installing dbt-core also downloads a program from outside the package index.
VERSION = "1.11"
_PACKAGES = [f"dbt-core~={VERSION}.0", "dbt-duckdb>=1.10,<2"]
_OFFLINE = {"DO_NOT_TRACK": "1", "DBT_SEND_ANONYMOUS_USAGE_STATS": "false"}


def dbt(project, *arguments):
    """Run a dbt command that must succeed, and return what it printed."""
    command = [_program(), *arguments, "--profiles-dir", "."]
    done = subprocess.run(
        command, cwd=project, env=os.environ | _OFFLINE, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@cache
def _program():
    if on_path := shutil.which("dbt"):
        return on_path
    folder = cache_folder() / f"dbt-{VERSION}"
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not shutil.which("dbt", path=programs):
            _install(folder, programs)
    return shutil.which("dbt", path=programs)


def _install(folder, programs):
    try:
        venv.create(folder, with_pip=True)
        command = [programs / "python", "-m", "pip", "install", "--quiet", *_PACKAGES]
        subprocess.run(command, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise UnavailableError(f"dbt is not on PATH, and installing it failed: {error}") from error
