"""Reading a real dbt project against dbt-colibri, and a long query log against a short one."""

import json
import random
import shutil
from itertools import count

from benchmarks.measure import dyetrace, heading, median, row, run
from benchmarks.peers import VERSIONS, installed
from support.shared import SHARED_DATA

_OFFLINE = {"DO_NOT_TRACK": "1", "DBT_COLIBRI_NO_VERSION_CHECK": "1"}
_COPIES = 10
_SHAPES = 1000


def dbt(folder, repeats):
    heading("The Shopify dbt project")
    original = SHARED_DATA / "dbt" / "shopify_postgres_v11"
    if not original.is_dir():
        print(f"\nSkipped: {original} is not there.")
        return
    project = shutil.copytree(original, folder / "shopify", copy_function=shutil.copyfile)
    manifest = project / "manifest.json"
    first = _first_load("first load", project, repeats)

    columns = (f"added{number}" for number in count())

    def reload():
        document = json.loads(manifest.read_text())
        model = document["nodes"]["model.shopify.shopify__customers"]
        model["compiled_code"] = (
            f"select *, email as {next(columns)} from ({model['compiled_code']}) t"
        )
        manifest.write_text(json.dumps(document))
        return dyetrace("load", project, "--store", folder / "shopify-store0")

    row("reload, one model changed", median(reload, repeats), "the first load", first, 1 / 3)
    large = _multiplied(original, folder / "large")
    _first_load(f"first load of {_COPIES} copies in one project", large, repeats)
    row("`--help`", median(lambda: dyetrace("--help"), repeats))


def logs(folder, repeats):
    heading(f"A query log of {_SHAPES:,} shapes")
    stores = (folder / f"log{number}" for number in count())

    def load(queries):
        path = _write_log(folder / f"{queries}.jsonl", queries)
        arguments = ["load", path, "--dialect", "snowflake", "--store"]
        return median(lambda: dyetrace(*arguments, next(stores)), repeats)

    short = load(_SHAPES)
    row("100,000 queries", load(100 * _SHAPES), f"{_SHAPES:,} queries", short, 10)


def _first_load(work, project, repeats):
    colibri, folder = installed("dbt-colibri") / "colibri", project.parent
    arguments = ["--manifest", project / "manifest.json", "--catalog", project / "catalog.json"]
    peer = median(lambda: run(colibri, "generate", *arguments, cwd=folder, **_OFFLINE), repeats)
    stores = (f"{project}-store{number}" for number in count())
    first = median(lambda: dyetrace("load", project, "--store", next(stores)), repeats)
    row(work, first, f"dbt-colibri {VERSIONS['dbt-colibri']}", peer, 0.7)
    return first


def _multiplied(original, project):
    """Every package, model and table has `shopify` in its name, so copies can be told apart."""
    project.mkdir()
    for name in ("manifest.json", "catalog.json"):
        text = (original / name).read_text()
        whole, *others = (json.loads(text.replace("shopify", f"shop{n}")) for n in range(_COPIES))
        for other in others:
            for part in other.keys() & {"nodes", "sources", "macros", "parent_map", "child_map"}:
                whole[part] |= other[part]
        (project / name).write_text(json.dumps(whole))
    return project


def _write_log(path, queries):
    rng = random.Random(1)
    with path.open("w") as file:
        for number in range(queries):
            shape = number % _SHAPES
            query = (
                f"insert into dw.mart.t{shape} (id, contact, orders) "
                f"select c.id, lower(c.email), count(o.id) from dw.raw.c{shape % 97} c "
                f"join dw.raw.o{shape % 89} o on o.customer = c.id "
                f"where o.total > {rng.randrange(10**6)} and c.region = 'r{rng.randrange(999)}' "
                "group by 1, 2"
            )
            entry = {"query_text": query, "start_time": 1_770_000_000 + number, "user_name": "etl"}
            print(json.dumps(entry), file=file)
    return path
