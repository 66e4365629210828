"""Loading the cases of the gate's tests, and reading their findings."""

from pathlib import Path

from ruamel.yaml import YAML

import dyetrace
from support.estates import name, write_estate
from support.shared import CASES


def read_cases(file):
    return YAML(typ="safe").load(CASES / file)


def open_case(store, *, policy="", files=None, **tables):
    """An estate with `write_estate`'s tables and some more files as its feed `estate`."""
    Path("dyetrace.yml").write_text(policy, encoding="utf-8")
    folder = write_estate("estate", **tables)
    for file, text in (files or {}).items():
        (folder / file).write_text(text, encoding="utf-8")
    estate = dyetrace.open(store)
    estate.load(folder, feed="estate")
    return estate


def found(rows):
    """`["error gap b/y PII"]`, in order."""
    return sorted(
        " ".join(filter(None, [row.severity, row.rule, name(row.asset, row.column), *row.tags]))
        for row in rows.itertuples()
    )
