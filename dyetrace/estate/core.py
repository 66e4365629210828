"""What all parts of `Estate` stand on: the store, the policy, and the audit of both."""

import os
from collections.abc import Callable, Collection
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

import pandas as pd

from dyetrace.analysis import audit, lookup, reaudit
from dyetrace.analysis.audit import Audit
from dyetrace.analysis.breaks import note_breaks
from dyetrace.analysis.exemptions import with_recorded
from dyetrace.analysis.vocabulary import Vocabulary
from dyetrace.errors import InputError
from dyetrace.policy import Policy, load_policy
from dyetrace.progress import Progress, silent
from dyetrace.store import Address, open_store
from dyetrace.store.answers import Answers, Tables
from dyetrace.store.base import Changes, Snapshot
from dyetrace.store.record import Draft, Record, SameAs

T = TypeVar("T")

DEFAULT_STORE = ".dyetrace"


class View:
    """The estate at one moment, under one policy: all that an answer is worked out from."""

    def __init__(self, record: Record, policy: Policy, answers: Answers) -> None:
        self.record = record
        self.policy = policy
        self.today = date.today()
        self.vocabulary = Vocabulary(record, policy)
        self.learned: dict[str, Tables] = {}
        """Answers to remember, once the store has confirmed that it stood still meanwhile."""
        self._answers = answers

    def only(self, tags: str | Collection[str] | None) -> "View":
        """The same moment, governing exactly these tags, if any are given."""
        policy = self.policy.only([tags] if isinstance(tags, str) else tags or ())
        narrowed = View(self.record, policy, self._answers)
        narrowed.learned = self.learned
        return narrowed

    @cached_property
    def audit(self) -> audit.Audit:
        """The whole audit. It is remembered until anything that it depends on changes."""
        key = reaudit.key(self.record, self.policy, self.today)
        kept = self._answers.recall(key)
        current = reaudit.refreshed(self.record, self.policy, self.today, kept)
        if current is not kept:
            self.learned[key] = current
        return reaudit.unpack(current)

    def audit_from(self, source: str | None) -> Audit:
        """The audit from one column or asset, or else the whole of it."""
        if source is None:
            return self.audit
        sources = lookup.members(self.record, lookup.find(self.record, source))
        return audit.audit(self.record, self.policy, self.today, sources)

    def if_empty(self) -> list[str]:
        """The warning for an answer that has no rows only because the store has none."""
        return (
            [] if self.record.feeds else [f"Nothing is loaded in {self.record.snapshot.address}."]
        )

    def answer(self, rows: pd.DataFrame, through: pd.DataFrame, /, **summary: Any) -> pd.DataFrame:
        """Rows with their summary, which names the trail breaks on the nodes they went through."""
        breaks = note_breaks(self.record, self.policy, through)
        rows.attrs["summary"] = {"warnings": [], **summary, "breaks": breaks}
        return rows


class Core:
    def __init__(
        self,
        store: "Address | None" = None,
        policy: str | Path | None = None,
        *,
        read_only: bool = False,
    ) -> None:
        self._policy = load_policy(policy)
        self._policy_path = self._policy.path and self._policy.path.resolve()
        self._policy_text = self._read_policy()
        self._read_only = read_only
        self._store = open_store(store or os.environ.get("DYETRACE_STORE") or DEFAULT_STORE)
        self._answers = Answers(self._store.shelf, read_only=read_only)

    def close(self) -> None:
        """Let go of the store's connections and files."""
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Estate at {self._store.address}>"

    def _ask(self, question: Callable[[View], T]) -> T:
        """Answer from one moment of the store. `question` may be asked more than once."""
        policy = self._current_policy()

        def ask(snapshot: Snapshot) -> tuple[T, View] | None:
            record = Record(snapshot)
            if not record.is_merged(_same_as(policy)):
                return None
            view = View(record, with_recorded(policy, record), self._answers)
            return question(view), view

        while not (answered := self._store.read(ask)):
            self._write(lambda draft: draft.merge(_same_as(policy)))
        answer, view = answered
        for key, tables in view.learned.items():
            self._answers.remember(key, tables)
        return answer

    def _change(self, edit: Callable[[Draft, View], T]) -> T:
        """Make all of an edit or none of it. The view is of the estate just before."""
        self._ask(lambda view: None)  # the edit must see an up-to-date graph
        policy = self._current_policy()

        def with_view(draft: Draft) -> T:
            before = Record(draft.snapshot)
            return edit(draft, View(before, with_recorded(policy, before), self._answers))

        return self._edit(with_view)

    def _edit(
        self, edit: Callable[[Draft], T], progress: Progress = silent, *, afresh: bool = False
    ) -> T:
        """As `_change`, for an edit that asks nothing of the graph."""
        self._require_writable()
        return self._write(edit, progress, afresh=afresh)

    def _require_writable(self) -> None:
        if self._read_only:
            raise InputError("This estate is open read-only.")

    def _merge(self, draft: Draft) -> list[str]:
        """Bring a draft's graph up to date with its feeds and edits. Returns the warnings."""
        return draft.merge(_same_as(self._current_policy()))

    def _write(
        self, edit: Callable[[Draft], T], progress: Progress = silent, *, afresh: bool = False
    ) -> T:
        results: list[T] = []

        def change(snapshot: Snapshot) -> Changes:
            draft = Draft(snapshot)
            results.append(edit(draft))
            return draft.changes

        self._store.write(change, progress, afresh=afresh)
        return results[0]

    def _current_policy(self) -> Policy:
        """A running app or server sees the file's edits at once."""
        if (text := self._read_policy()) != self._policy_text:
            self._policy, self._policy_text = load_policy(self._policy_path), text
        return self._policy

    def _read_policy(self) -> bytes | None:
        try:
            return self._policy_path.read_bytes() if self._policy_path else None
        except OSError:
            return None  # `load_policy` will say why


def _same_as(policy: Policy) -> SameAs | None:
    return policy.same_as if policy.path else None
