"""Loading, auditing and tracing a generated estate, against one recursive DuckDB query."""

import shutil
import sys
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks import estates
from benchmarks.measure import dyetrace, heading, median, middle, row, run
from support.neo4j_server import Neo4jServer

TARGETS_AT = 1_000_000
_PEER = Path(__file__).with_name("peer.py")


class Contest:
    """One estate in a folder of its own."""

    def __init__(self, folder, columns, repeats):
        self.folder, self.columns, self.repeats = folder, columns, repeats
        self.files = folder / "estate"
        self.store = folder / "store"
        self.costs = {}
        estates.write_estate(self.files, columns)

    def embedded(self):
        heading(f"Embedded, {self.columns:,} columns")
        row("the peer", self._run_peer())
        self._against_peer("load", lambda: self._run("load", self.files), 10)
        self._against_peer("audit", lambda: self._median(self._audit), 1)
        shutil.rmtree(self.store / "cache")
        self._against_peer("audit, with nothing kept", self._audit)

        places = pd.read_csv(self.folder / "ours.csv").lost_at.value_counts().index
        tags = (self.files / "tags.csv").read_text()
        self._tag("tag the median place, then audit", places[len(places) // 2])
        self._tag("tag the worst place, then audit", places[0])
        (self.files / "tags.csv").write_text(tags)
        self._run_peer()

    def neo4j(self):
        heading(f"Neo4j with a 1 GB heap, {self.columns:,} columns")
        with Neo4jServer(heap="1g", page_cache="2g", quick_start=False) as server:
            where = {"store": server.url, **server.environment}
            load, audit = (
                partial(self._run, "load", self.files, **where),
                partial(self._audit, **where),
            )
            first = self._against_peer("load into Neo4j", load, 60)
            self._against_peer("audit on Neo4j", lambda: self._median(audit), 2)
            with server.driver() as driver:
                driver.execute_query("MATCH (kept:DyetraceAnswer) DELETE kept")
            self._against_peer("audit on Neo4j, with nothing kept", audit)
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
        return run(sys.executable, _PEER, self.folder / "theirs.csv", cwd=self.files)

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
