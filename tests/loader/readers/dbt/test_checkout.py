"""Projects that were never compiled. Each case in checkouts.yml is a few files."""

import shutil
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from dyetrace.loader.context import Context
from dyetrace.loader.readers.dbt.reader import read_checkout
from dyetrace.model import names
from dyetrace.model.errors import InputError
from dyetrace.model.facts import Break, Edge, Join, Tag
from dyetrace.model.kinds import UNFOLLOWED_CODE
from support.dbt_build import dbt
from support.dbt_project import load_folder
from support.hops import hops, short
from support.loading import read_paths, write

CASES = YAML(typ="safe").load(Path(__file__).with_name("checkouts.yml"))
BASE = {
    "dbt_project.yml": "name: shop\nprofile: shop\n",
    "profiles.yml": "shop: {outputs: {prod: {type: postgres, dbname: db, schema: marts}}}",
    "models/sources.yml": """
sources:
  - name: raw
    tables:
      - {name: people, columns: [{name: email, tags: [pii]}]}
      - {name: staff}
""",
}


def read(folder, files):
    for name, text in (BASE | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    context = Context()
    read_checkout(folder, context)
    return context


@pytest.mark.parametrize("name", CASES)
def test_case(name, tmp_path):
    case = CASES[name]
    context = read(tmp_path, case["files"])
    assert {f"{a} > {b} {kind}" for a, b, kind in hops(context)} == set(case["hops"])
    blind = [one for one in context.facts.rows(Break) if one.reason in UNFOLLOWED_CODE]
    assert {short(one.asset) or "anywhere" for one in blind} == set(case.get("blind", []))
    targets = {names.key(edge.target_asset) for edge in context.facts.rows(Edge)}
    assert targets >= set(case.get("tables", []))
    joins = {
        f"{short(one.asset, one.column)} = {short(one.other_asset, one.other_column)}"
        for one in context.facts.rows(Join)
        if one.declared
    }
    assert joins == set(case.get("keys", []))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_tags_come_from_yaml_however_it_was_saved(encoding, tmp_path):
    saved = BASE["models/sources.yml"].replace("\n", "\r\n").encode(encoding)
    tags = read(tmp_path, {"models/sources.yml": saved}).facts.rows(Tag)
    assert [tag[:4] for tag in tags] == [("postgres", "db.raw.people", "email", "pii")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("models:\n  - name: a\n b: [", r"bad.yml, line 3: not valid YAML"),
        ("models: {name: a}", r"bad.yml: `models` must be a list"),
        ("- a", r"bad.yml: dbt expects a mapping"),
    ],
)
def test_yaml_that_may_hold_tags_is_never_skipped(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, {"models/bad.yml": text})


def test_the_environment_is_never_read(tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_COLUMN", "hunter2")
    model = "select {{ env_var('SHOP_COLUMN') }} from {{ source('raw', 'people') }}"
    context = read(tmp_path, {"models/m.sql": model})
    assert hops(context) == {("people", "m", "table")}
    assert "hunter2" not in str([context.memo, context.warnings])


def test_a_checkout_has_the_lineage_of_what_dbt_builds_from_it(cases, tmp_path):
    project = shutil.copytree(cases / "bookshop", tmp_path / "bookshop")
    rendered = Context()
    read_checkout(project, rendered)
    dbt(project, "build")
    dbt(project, "docs", "generate")
    compiled = load_folder(project / "target")

    def edges(context):
        return {(*map(names.key, edge[:6]), edge.kind) for edge in context.facts.rows(Edge)}

    assert edges(rendered) == edges(compiled) != set()


def test_a_project_file_that_is_named_alone_asks_for_its_folder(tmp_path):
    with pytest.raises(InputError, match=r"dbt_project.yml: .* Load its folder"):
        read_paths(write(tmp_path / "dbt_project.yml", BASE["dbt_project.yml"]))
