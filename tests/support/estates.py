"""Small estates, written in a few words and loaded through the real loader."""

import csv
from pathlib import Path

HEADERS = {
    "edges": ["source_asset", "source_column", "target_asset", "target_column", "kind"],
    "tags": ["asset", "column", "tag"],
    "assets": ["asset", "status"],
}


def split(name):
    """`a/x` is column x of asset a, and `a` is the asset."""
    asset, _, column = name.partition("/")
    return [asset, column]


def write_estate(folder, edges=(), tags=(), deleted=()):
    """Edges are `"a/x > b/y"` or `"a/x > b/y hash"`. Tags are `"a/x PII"`."""
    edges = [[*edge.replace(" > ", " ").split(), ""] for edge in edges]
    tables = {
        "edges": [
            [*split(source), *split(target), kind or ("copy" if "/" in target else "")]
            for source, target, kind, *_ in edges
        ],
        "tags": [[*split(name), tag] for name, tag in (each.split(" ", 1) for each in tags)],
        "assets": [[asset, "deleted"] for asset in deleted],
    }
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    for name, rows in tables.items():
        (folder / f"{name}.csv").unlink(missing_ok=True)
        if rows:
            with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows([HEADERS[name], *rows])
    return folder


def name(asset, column):
    return f"{asset}/{column}" if column else asset


def verdicts(audit):
    """`{"a/x > b/y": "dropped"}`."""
    return {
        f"{name(r.source_asset, r.source_column)} > {name(r.target_asset, r.target_column)}": (
            r.verdict
        )
        for r in audit.itertuples()
    }
