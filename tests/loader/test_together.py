"""Inputs of several formats, loaded into one store, give the audit that their case lists."""

import pytest
from ruamel.yaml import YAML

import dyetrace
from dyetrace.graph.merge import merge
from support.estates import verdicts, write_estate
from support.inputs import write_input
from support.loading import all_rows, read_paths
from support.shared import CASES


def cases(*names):
    read = YAML(typ="safe").load
    listed = [read(CASES / "together" / f"{name}.yml") for name in names]
    return [pytest.param(case, id=title) for each in listed for title, case in each.items()]


def write_files(case, folder):
    return [write_input(folder / name, content) for name, content in case["files"].items()]


@pytest.mark.parametrize("case", cases("snowflake", "openlineage", "mixed"))
def test_the_audit_of_inputs_loaded_together(case, tmp_path):
    paths = write_files(case, tmp_path)
    with dyetrace.open(tmp_path / ".store") as estate:
        if "steps" not in case:
            estate.load(*paths)
        for verb, name, *feed in map(str.split, case.get("steps", ())):
            if verb == "unload":
                estate.unload(tmp_path / name)
            else:
                estate.load(tmp_path / name, feed=next(iter(feed), None))
        assert verdicts(estate.audit()) == case["audit"]
        if "breaks" in case:
            found = {f"{row.asset} {row.reason}" for row in estate.breaks().itertuples()}
            assert found >= set(case["breaks"])


def test_no_saved_answer_is_taken_for_an_input(tmp_path):
    folder = write_estate(tmp_path / "inputs", ["a/x > b/x"], ["a/x PII"])
    with dyetrace.open(tmp_path / ".store") as estate:
        estate.load(folder)
        estate.keep("before")
        answers = [estate.audit(), estate.breaks(), estate.check(), estate.fix(), estate.diff()]
        answers += [ask("a.x") for ask in (estate.trace, estate.breach, estate.erasure)]
        answers += [estate.feeds(), estate.decisions(), estate.hot_spots(), estate.undo_fix()]
    expected = all_rows(read_paths(folder))
    for number, answer in enumerate(answers):
        answer.to_csv(folder / f"{number}.csv", index=False)
    context = read_paths(folder)
    assert all_rows(context) == expected
    assert len(context.warnings) == len(answers)


@pytest.mark.parametrize("case", cases("secrets"))
def test_no_secret_or_filter_value_becomes_a_fact(case, tmp_path):
    context = read_paths(*write_files(case, tmp_path))
    assert all_rows(context)
    assert "hush" not in repr([all_rows(context), context.memo, context.warnings]).lower()


@pytest.mark.parametrize("case", cases("types"))
def test_an_asset_keeps_the_type_that_a_tag_statement_needs(case, tmp_path):
    assets = merge({"feed": read_paths(*write_files(case, tmp_path)).facts}).graph.assets
    assert dict(zip(assets.name, assets.type, strict=True)) == case["types"]
