"""What a log says when it sees a table take another name."""

from datetime import datetime

from dyetrace.facts import STAR, UNDATED, Edge, Ref
from dyetrace.model import Kind


def renamed(old: Ref, new: Ref, at: datetime, job: str = "") -> tuple[Edge, Edge]:
    """A copy of every column, and a way back to the copies that were made under the old name.

    Without the way back, a tag on the new name would reach none of them. It ends just before the
    rename, so that it never leads to a later table that takes the old name.
    """
    until = max(at - datetime.resolution, UNDATED)
    return (
        Edge(*old, STAR, *new, STAR, Kind.COPY, job=job, at=at),
        Edge(*new, STAR, *old, STAR, Kind.COPY, job=job, at=until, first_at=UNDATED),
    )
