"""A store that is loaded once and copied for each test, which may then change it."""

import shutil
from contextlib import chdir
from pathlib import Path

import pytest

import dyetrace


def copied_estate(load):
    """A fixture: a copy of the estate that `load()` opens in the default store.

    Files that `load` writes come along. A feed that a test reloads or unloads needs a name, since
    its path stays behind.
    """
    templates = []

    @pytest.fixture
    def fixture(tmp_path_factory):
        if not templates:
            with chdir(tmp_path_factory.mktemp("template")):
                load().close()
                templates.append(Path.cwd())
        shutil.copytree(templates[0], Path.cwd(), dirs_exist_ok=True)
        with dyetrace.open() as estate:
            yield estate

    return fixture
