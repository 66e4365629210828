"""A writer that is killed, or interrupted, at a chosen call to the store."""

import os
import signal
from bisect import bisect_left
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path

import pytest

from support.faults import Child, counted, large, signalled

CTRL_C = 130


def count_steps(command, setting=ExitStack):
    tally = Path("steps").resolve()
    assert Child(*command, setting=partial(counted, tally, setting)).wait().status == 0
    return int(tally.read_text())


def kill(command, step, setting=ExitStack):
    ended = Child(*command, setting=partial(signalled, signal.SIGKILL, step, setting)).wait()
    assert ended.status == -signal.SIGKILL, ended.output


def close_in_on_the_commit(steps, committed):
    """Bisection stops the writer at ever closer steps, and at last on each side of its commit."""
    committed = cache(committed)
    commit = bisect_left(range(steps), True, key=committed)
    assert 0 < commit < steps
    every = os.environ.get("DYETRACE_TEST_EVERY_STEP")
    for step in range(steps) if every else [steps - 1]:
        assert committed(step) == (step >= commit)


@pytest.mark.parametrize(
    ("store", "setting"),
    [("embedded", ExitStack), ("shared", ExitStack), ("shared", large)],
    ids=["embedded", "neo4j-in-place", "neo4j-new-generation"],
)
def test_a_killed_load_is_whole_or_absent(request, store, setting):
    scene = request.getfixturevalue(store)
    for version in ("after", "before"):  # a feed that has lost edges takes more steps
        scene.load(version)
    steps = count_steps(scene.command("after"), setting)
    scene.load("before")

    def committed(step):
        kill(scene.command("after"), step, setting)
        state = scene.state()
        scene.require_tidy_after_a_write()
        if state == "after":
            scene.load("before")
        return state == "after"

    close_in_on_the_commit(steps, committed)


def test_a_killed_tag_is_whole_or_absent(scene):
    command = "tag", "old.x", "PII", "--store", scene.address
    steps = count_steps(command)
    scene.estate.untag("old.x", "PII")

    def committed(step):
        kill(command, step)
        state = scene.state()
        scene.require_tidy_after_a_write()
        if state == "tagged":
            scene.estate.untag("old.x", "PII")
        return state == "tagged"

    close_in_on_the_commit(steps, committed)


def test_killed_first_loads_leave_an_empty_store(new_scene, store_address):
    """Nothing tidies up in between, so each load also meets what the last one left."""
    scene = new_scene(store_address)
    for step in (4, 8, 12, 24):
        kill(scene.command("before"), step)
        assert scene.estate.feeds().empty
    assert scene.fill().state() == "before"
    scene.require_tidy_after_a_write()


def test_ctrl_c_ends_a_load_quietly(scene):
    steps = count_steps(scene.command("after"), large)
    scene.load("before")
    for step in (steps // 4, steps // 2, steps * 3 // 4):
        setting = partial(signalled, signal.SIGINT, step, large)
        ended = Child(*scene.command("after"), setting=setting).wait()
        assert (ended.status, ended.output.strip()) == (CTRL_C, "")
        if scene.state() == "after":
            scene.load("before")
    scene.require_tidy_after_a_write()
