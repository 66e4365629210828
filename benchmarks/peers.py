"""The programs that dyetrace is timed against, each at one version in an environment of its own."""

import subprocess
import sys
from functools import cache

from support.shared import cache_folder

VERSIONS = {
    "dbt-colibri": "0.3.7",  # it pins another sqlglot
    "duckdb": "2.0.1",  # the `dev` extra gets 1.x, which takes ten times as long over the query
}


@cache
def installed(package):
    """The folder of its programs."""
    folder = cache_folder() / f"{package}-{VERSIONS[package]}"
    if not folder.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    install = ["install", "--quiet", f"{package}=={VERSIONS[package]}"]
    subprocess.run([folder / "bin" / "pip", *install], check=True)
    return folder / "bin"
