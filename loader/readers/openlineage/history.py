"""What is remembered of recent runs, so that events which arrive apart still join."""

from collections import ChainMap, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from dyetrace.model.facts import ChangeType, Ref, fingerprint

from ...context import Context
from ...files import limits
from ...files.lenient import Json

_RUNS = "openlineage_runs"
_SERVERS = "openlineage_servers"


@dataclass
class JobRun:
    """Names and times only: never a facet."""

    started: datetime
    """The time of the first event to arrive. Nothing that the run reports is dated earlier."""
    inputs: dict[Ref, None] = field(default_factory=dict)
    outputs: dict[Ref, None] = field(default_factory=dict)
    pending: dict[tuple[Ref, ChangeType], None] = field(default_factory=dict)
    """Changes that take effect if the run completes."""
    ended: bool = False
    parent: str = ""
    job: str = ""

    def to_json(self) -> Json:
        return {
            "started": self.started.isoformat(),
            "inputs": [list(ref) for ref in self.inputs],
            "outputs": [list(ref) for ref in self.outputs],
            "pending": [[*ref, happening.value] for ref, happening in self.pending],
            "ended": self.ended,
            "parent": self.parent,
            "job": self.job,
        }

    @classmethod
    def from_json(cls, saved: Json) -> "JobRun":
        return cls(
            datetime.fromisoformat(saved["started"]),
            {Ref(*ref): None for ref in saved["inputs"]},
            {Ref(*ref): None for ref in saved["outputs"]},
            {(Ref(*ref), ChangeType(happening)): None for *ref, happening in saved["pending"]},
            saved["ended"],
            saved.get("parent", ""),
            saved.get("job", ""),
        )


class RecentRuns:
    """Ended runs stay while there is room, because a START can arrive after its COMPLETE.

    Other feeds' runs count too, because a log of events may be rotated while a run goes on.
    """

    def __init__(self, context: Context) -> None:
        self._runs: dict[str, Json] = context.carried(_RUNS)
        self._servers: dict[str, list[str]] = context.carried(_SERVERS)
        """For each table, a digest of each server on which it was written."""
        self._children: dict[str, dict[str, None]] = defaultdict(dict)
        others = [memo.get(_RUNS, {}) for memo in context.other_memos() if memo is not context.memo]
        self._known = ChainMap(self._runs, *reversed(others))
        ended = {key for runs in self._known.maps for key, saved in runs.items() if saved["ended"]}
        self._unended = self._known.keys() - ended
        for run_id, saved in self._runs.items():
            self._children[saved.get("parent", "")][run_id] = None

    def recall(self, run_id: str, at: datetime) -> JobRun:
        if run_id not in self._known:
            return JobRun(at)
        return JobRun.from_json(self._known[run_id] | {"ended": run_id not in self._unended})

    def keep(self, run_id: str, run: JobRun) -> None:
        if run_id:
            self._runs[run_id] = run.to_json()
            self._children[run.parent][run_id] = None
            (self._unended.discard if run.ended else self._unended.add)(run_id)

    def family(self, run: JobRun) -> list[JobRun]:
        """A run's parent, and the parent's other runs."""
        ids = [run.parent, *self._children[run.parent]] if run.parent else []
        return [JobRun.from_json(self._runs[run_id]) for run_id in ids if run_id in self._runs]

    def only_reading(self, parent: str) -> list[JobRun]:
        """A parent's runs that report no output."""
        saved = (self._runs[run_id] for run_id in self._children[parent] if run_id in self._runs)
        return [JobRun.from_json(run) for run in saved if not run["outputs"]]

    def writers(self, ref: Ref, *, but: str) -> list[JobRun]:
        """The runs that read something, write `ref`, and have not ended."""
        unended = (self._known[run_id] for run_id in self._unended if run_id != but)
        found = (run for run in unended if run["inputs"] and list(ref) in run["outputs"])
        return list(map(JobRun.from_json, found))

    def note_server(self, ref: Ref, server: str) -> None:
        name = ":".join(ref)
        self._servers[name] = sorted({*self._servers.get(name, ()), fingerprint(server)})

    def has_namesake(self, ref: Ref) -> bool:
        """Whether the name stands for tables on several servers."""
        return len(self._servers.get(":".join(ref), ())) > 1

    def trim(self) -> int:
        """Forget the oldest runs, ended ones first. Returns how many were still open."""
        excess = len(self._runs) - limits.MAX_REMEMBERED_RUNS
        if excess <= 0:
            return 0
        # The memo is saved with its keys sorted, so their order says nothing of age.
        ages = sorted((not run["ended"], run["started"], key) for key, run in self._runs.items())
        return sum(not self._runs.pop(run_id)["ended"] for *_, run_id in ages[:excess])
