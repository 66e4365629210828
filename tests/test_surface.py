"""What is public stays as it is, and the docs say what that is."""

import re
import subprocess
import sys

import pytest

from support import surface
from support.docs import DOCS, PAGES


def anchors(path):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_public_surface_is_the_listed_one(cases):
    """Programs rely on every line of this list: add to it, but never change or remove one."""
    assert surface.listed() == (cases / "surface.txt").read_text().splitlines()


@pytest.mark.parametrize("page", surface.PAGES)
def test_the_reference_is_up_to_date(page):
    assert (DOCS / page).read_text(encoding="utf-8") == surface.PAGES[page](), surface.GENERATED


def test_every_route_is_in_the_docs():
    routes = re.findall(r"^[A-Z]+ /api/v1(/[\w/]+)", "\n".join(surface.listed()), re.MULTILINE)
    assert routes
    assert [route for route in routes if route not in (DOCS / "http.md").read_text()] == []


@pytest.mark.parametrize("page", PAGES.values(), ids=list(PAGES))
def test_the_docs_link_to_what_exists_and_use_real_options(page):
    text = page.read_text(encoding="utf-8")
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", text):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), f"{link}#{anchor}"

    commands = surface.commands()
    for name, rest in re.findall(r"(?:^|`|\$ |bin/|&& )dyetrace ([a-z]+)\b([^`\n&|#]*)", text):
        known = {spelling for option in commands[name].params for spelling in option.opts}
        assert set(re.findall(r"(?<= )--[a-z-]+", rest)) <= known | {"--help"}, f"{name}{rest}"


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "dyetrace", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    heavy = {"pandas", "numpy", "pyarrow", "sqlglot", "ladybug", "neo4j", "streamlit", "pydantic"}
    assert "audit" in done.stdout
    assert not heavy & imported
