"""Whatever a database really did with a planted address, each place that holds it is reported."""

import re
from functools import cache, partial
from pathlib import Path

import pytest

from dyetrace.graph.identity import keys_in
from support.histories import DAYS, THEMES, run_history, write_log, write_script, write_sources
from support.routines import run_routine
from support.sessions import DuckdbSession, PostgresSession, Session, SqliteSession

SEEDS = 200


def one_script(histories):
    yield write_script(Path("job.sql"), histories, DAYS)


def a_script_each(histories):
    for history in histories:
        write_script(Path(f"jobs/{history.schema}.sql"), [history], range(len(history.days)))
    yield "jobs"


def migrations(histories):
    for day in DAYS:
        write_script(Path(f"migrations/V{day}__day.sql"), histories, [day])
    yield "migrations"


def a_script_a_day(histories):
    return (write_script(Path(f"day{day}.sql"), histories, [day]) for day in DAYS)


def one_log(histories):
    yield write_log(Path("log.csv"), histories, DAYS)


def a_log_a_day(histories):
    return (write_log(Path("log.csv"), histories, [day]) for day in DAYS)


def logs_in_reverse(histories):
    return (write_log(Path(f"day{day}.csv"), histories, [day]) for day in reversed(DAYS))


@pytest.fixture(scope="module")
def histories_of(request):
    def sessions(engine):
        if engine == "postgres":
            return partial(
                PostgresSession, request.getfixturevalue("postgres_server").new_database()
            )
        if engine == "mysql":
            return lambda: Session(request.getfixturevalue("mysql_server").connect())
        return {"duckdb": DuckdbSession, "sqlite": SqliteSession}[engine]

    @cache
    def run(theme):
        forms = THEMES[theme]
        play = partial(run_history, theme=forms)
        return run_each(sessions(forms["engine"]), play, forms.get("seeds", SEEDS))

    return run


def run_each(connect, run, seeds=SEEDS):
    histories = []
    for seed in range(seeds):
        with connect() as session:
            histories.append(run(session, seed))
    return histories


@pytest.mark.parametrize(
    ("theme", "inputs"), [(name, one) for name, theme in THEMES.items() for one in theme["inputs"]]
)
def test_every_holder_is_reported(theme, inputs, histories_of, embedded):
    forms = THEMES[theme]
    blind = assert_reported(histories_of(theme), globals()[inputs], forms["engine"], embedded)
    assert blind <= forms.get(f"blind in {inputs}", forms["blind"])


def test_every_holder_that_a_routine_fills_is_reported(postgres_url, embedded):
    histories = run_each(partial(PostgresSession, postgres_url), run_routine)
    assert assert_reported(histories, a_script_each, "postgres", embedded) <= 0.1


def assert_reported(histories, inputs, dialect, embedded):
    """A blind spot stands for all the holders of its history. Returns the share that have one."""
    embedded.load(*write_sources(histories), dialect=dialect)
    for path in inputs(histories):
        embedded.load(path, dialect=dialect)
    errors = embedded.check().query("severity == 'error'")
    assets = embedded.query("MATCH (a:Asset) RETURN a.name AS asset, a.names AS names")
    rows = errors.merge(assets).itertuples()
    reported = {(name, row.column) for row in rows for name in keys_in(row.names)}
    spots = errors[errors.rule == "blind-spot"]
    blind = set(re.findall(r"\bh\d+", " ".join([*spots.asset, *spots.detail])))
    missed = [
        (table, column, history.days)
        for history in histories
        for table, column in sorted(history.holders)
        if history.schema not in blind and reported.isdisjoint([(table, column), (table, "")])
    ]
    assert missed == []
    assert sum(bool(history.holders) for history in histories) > len(histories) / 3
    return len(blind) / len(histories)
