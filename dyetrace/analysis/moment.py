"""What an analysis that builds on the audit is given."""

from collections.abc import Collection
from datetime import date
from typing import Protocol

from dyetrace.analysis.audit import Audit
from dyetrace.analysis.vocabulary import Vocabulary
from dyetrace.policy import Policy
from dyetrace.store.record import Record


class Moment(Protocol):
    """The estate at one moment, under one policy."""

    record: Record
    policy: Policy
    vocabulary: Vocabulary
    today: date

    @property
    def audit(self) -> Audit: ...

    def only(self, tags: str | Collection[str] | None) -> "Moment": ...
