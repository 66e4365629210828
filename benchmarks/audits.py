"""Loading, auditing and tracing a generated estate, against one recursive DuckDB query."""

import shutil
import sys
from functools import partial
from itertools import count
from pathlib import Path

import pandas as pd

from benchmarks import estates
from benchmarks.measure import dyetrace, heading, median, middle, row, run
from benchmarks.peers import installed
from dyetrace import Estate
from support.neo4j_server import Neo4jServer
from support.serving import copy

TARGETS_AT = 1_000_000
_PEER = Path(__file__).with_name("peer.py")


class Contest:
    """One estate in a folder of its own."""

    def __init__(self, folder, columns, repeats, *, sprawling=False):
        self.folder, self.columns, self.repeats = folder, columns, repeats
        self.files = folder / "estate"
        self.store = folder / "store"
        self.costs, self._numbers = {}, count()
        estates.write_estate(self.files, columns, sprawling=sprawling)

    def embedded(self):
        heading(f"Embedded, {self.columns:,} columns")
        row("the peer", self._run_peer())
        self._against_peer("load", lambda: self._run("load", self.files), 8)
        self._against_peer("audit", lambda: self._median(self._audit), 1)
        shutil.rmtree(self.store / "cache")
        self._against_peer("audit, with nothing kept", self._audit, 2)

        without_cache = self.costs["audit, with nothing kept"]
        row("suggest", self._run("suggest", "-o", "suggested.csv"), "that audit", without_cache, 1)

        places = pd.read_csv(self.folder / "ours.csv").lost_at.value_counts().index
        tags = (self.files / "tags.csv").read_text()
        self._tag("tag the median place, then audit", places[len(places) // 2])
        self._tag("tag the worst place, then audit", places[0])
        (self.files / "tags.csv").write_text(tags)
        self._run_peer()

    def one_more_edge(self):
        path = self.folder / f"edge{next(self._numbers)}.csv"
        edge = f"probe.t0,email,probe.{path.stem},email"
        path.write_text(f"source_asset,source_column,target_asset,target_column\n{edge}\n")
        return self._run("load", path).then(self.trace())

    def after_an_event(self):
        """The question that has to take the event in."""
        with Estate(self.store) as estate:
            estate.receive([copy("probe.t0", f"probe.event{next(self._numbers)}")])
        return self.trace()

    def neo4j(self):
        heading(f"Neo4j with a 1 GB heap, {self.columns:,} columns")
        with Neo4jServer(heap="1g", page_cache="2g", quick_start=False) as server:
            where = {"store": server.url, **server.environment}
            load, audit = (
                partial(self._run, "load", self.files, **where),
                partial(self._audit, **where),
            )
            first = self._against_peer("load into Neo4j", load, 40)
            self._against_peer("audit on Neo4j", lambda: self._median(audit), 2)
            with server.driver() as driver:
                driver.execute_query("MATCH (kept:DyetraceAnswer) DELETE kept")
            self._against_peer("audit on Neo4j, with nothing kept", audit, 2)
            row("trace", self._median(lambda: self.trace(**where)))

            estates.change_edges(self.files, 1000)
            row("reload, 1,000 edges changed", load(), "the first load", first, self._target(0.25))
            self._run_peer()
            audit()

    def trace(self, **where):
        return self._run("trace", estates.PROBE, **where)

    def pages(self):
        heading(f"Opening each page of the app in a new process, {self.columns:,} columns")
        source = pd.read_csv(self.folder / "ours.csv").iloc[0]
        name = f"{source.source_asset}.{source.source_column}"
        for page in ("overview", "gaps", "explore", "catalog", "erasure", "breach", "data"):
            script = Path(__file__).with_name("page.py")
            row(page, run(sys.executable, script, page, self.store, name, cwd=self.folder))

    def _tag(self, work, place):
        """Tag a place where gaps start, and tell the peer of it too."""
        with (self.files / "tags.csv").open("a") as tags:
            print(*place.rsplit(".", 1), "PII", sep=",", file=tags)
        self._against_peer(work, lambda: self._run("tag", place, "PII").then(self._audit()), 3)

    def _run(self, *arguments, store=None, **variables):
        return dyetrace(*arguments, "--store", store or self.store, cwd=self.folder, **variables)

    def _run_peer(self):
        return run(
            installed("duckdb") / "python", _PEER, self.folder / "theirs.csv", cwd=self.files
        )

    def _audit(self, **where):
        """Time an audit, and require the peer's rows."""
        cost = self._run("audit", "--format", "csv", "--output", "ours.csv", **where)
        ours, theirs = (pd.read_csv(self.folder / name) for name in ("ours.csv", "theirs.csv"))
        for end in ("source", "target"):
            ours[end] = ours[f"{end}_asset"] + "." + ours[f"{end}_column"]
        ours, theirs = (
            rows[theirs.columns].sort_values(["source", "target"], ignore_index=True)
            for rows in (ours, theirs)
        )
        pd.testing.assert_frame_equal(ours, theirs)
        return cost

    def _against_peer(self, work, measure, at_most=None):
        """A machine's speed drifts, so the peer runs just before the work and just after."""
        before, cost = self._run_peer(), measure()
        peer = middle([before, self._run_peer(), self._run_peer()])
        row(work, cost, "the peer", peer, self._target(at_most))
        self.costs[work] = cost
        return cost

    def _target(self, ratio):
        return ratio if self.columns == TARGETS_AT else None

    def _median(self, measure):
        return median(measure, self.repeats)


def growth(small, large):
    times = large.columns // small.columns
    heading(f"From {small.columns:,} to {large.columns:,} columns")
    pairs = {work: (small.costs[work], cost) for work, cost in large.costs.items()}
    if large.store.exists():
        by_turns = [(small.trace(), large.trace()) for _ in range(large.repeats)]
        pairs["trace"] = map(middle, zip(*by_turns, strict=True))
    for work, (before, cost) in pairs.items():
        against = f"the smaller; {cost.megabytes / before.megabytes:.1f}x its memory"
        row(work, cost, against, before, 1.5 if work == "trace" else 1.2 * times)
    if large.store.exists():
        row(
            "one more edge, then trace",
            large.one_more_edge(),
            "the smaller",
            small.one_more_edge(),
            2,
        )
        row("trace after an event", large.after_an_event(), "an idle store", large.trace(), 2)


def hub(folder, size=2000):
    heading(f"{size:,} sources that reach {size:,} places through one hub")
    estates.write_hub(folder / "hub", size)
    dyetrace("load", "hub", "--store", "hub-store", cwd=folder)
    check = f"{sys.executable} -P -m dyetrace check --store hub-store; test $? = 1"
    row("check", run("sh", "-c", check, cwd=folder))
