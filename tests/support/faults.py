"""Commands in real processes, which a test can stop at any call that they make to a store."""

import multiprocessing
import os
import signal
import sqlite3
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import ladybug
import neo4j

from dyetrace.cli import main
from dyetrace.store.neo4j import graph

PATIENCE = 120
"""Seconds until a test gives up on something that hangs."""

_CALLS = [
    (os, "replace"),
    (os, "unlink"),
    (ladybug.Connection, "execute"),
    (neo4j.Session, "run"),
    (neo4j.Transaction, "run"),
    (neo4j.Transaction, "commit"),
]
# Imported once, in a process that the others are forked from.
_IMPORTS = ["cli", "estate", "graph.merge", "loader.tables", "readers", "store.graph_files"]


class Ended(NamedTuple):
    status: int
    output: str


class Child:
    """A command, run as `dyetrace` would run it. `setting` is entered around it."""

    def __init__(self, *arguments, setting=ExitStack):
        processes = multiprocessing.get_context("forkserver")
        others = ["pytest", "neo4j", "filelock", "rich.console"]
        processes.set_forkserver_preload([*others, *(f"dyetrace.{name}" for name in _IMPORTS)])
        self._log = Path(tempfile.mkdtemp(dir=Path.cwd()), "output")
        self._log.touch()
        job = [str(each) for each in arguments], setting, dict(os.environ), self._log
        self._process = processes.Process(target=_run, args=job, daemon=True)
        self._process.start()

    @property
    def running(self):
        return self._process.is_alive()

    @property
    def output(self):
        return self._log.read_text()

    def interrupt(self):
        os.kill(self._process.pid, signal.SIGINT)

    def wait(self, seconds=PATIENCE):
        self._process.join(seconds)
        if self.running:
            self._process.kill()
            raise TimeoutError(self.output)
        return Ended(self._process.exitcode, self.output)


def _run(arguments, setting, environment, log):
    os.environ.clear()
    os.environ.update(environment)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with log.open("w") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    with setting():
        main(arguments)


@contextmanager
def at_each_step(act):
    """Call `act` before each call to SQLite, Ladybug or Neo4j, and each rename or removal."""

    def preceded(call):
        return lambda *args, **options: (act(), call(*args, **options))[1]

    class Record(sqlite3.Connection):
        execute = preceded(sqlite3.Connection.execute)

    with ExitStack() as stack:
        for owner, name in _CALLS:
            stack.enter_context(patch.object(owner, name, preceded(getattr(owner, name))))
        stack.enter_context(patch("sqlite3.connect", partial(sqlite3.connect, factory=Record)))
        yield


@contextmanager
def signalled(number, step, setting=ExitStack):
    """The process sends itself a signal just before that step."""
    steps = count()
    with setting(), at_each_step(lambda: next(steps) == step and os.kill(os.getpid(), number)):
        yield


@contextmanager
def counted(path, setting=ExitStack):
    """Write down how many steps the command took."""
    steps = count()
    with setting(), at_each_step(lambda: next(steps)):
        try:
            yield
        finally:
            path.write_text(str(next(steps)))


def large():
    """With transactions this small, any load into Neo4j builds a new generation, in batches."""
    return patch.object(graph, "ROWS_PER_TRANSACTION", 4)


@contextmanager
def files_up_to(size):
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    yield


def impatient():
    return patch("dyetrace.store.waiting.QUIET_SECONDS", 0)
