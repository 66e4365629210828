"""Loading and unloading feeds."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow.compute as pc

from dyetrace.errors import InputError
from dyetrace.estate.core import Core
from dyetrace.facts import UNDATED, Asset, Break, Column, Edge, Facts, Read, Tag
from dyetrace.progress import Progress, silent
from dyetrace.stamps import now
from dyetrace.store.record import Draft, Record

if TYPE_CHECKING:
    from dyetrace.readers import Context, Lookup

_COUNTED = {
    "assets": Asset,
    "columns": Column,
    "edges": Edge,
    "tags": Tag,
    "reads": Read,
    "breaks": Break,
}
_FIELDS = ["feed", "loaded_at", *_COUNTED, "paths"]


class Loading(Core):
    def load(
        self,
        *paths: str | Path | Iterable[str | Path],
        feed: str | None = None,
        dialect: str | None = None,
        progress: Progress = silent,
    ) -> pd.DataFrame:
        """Load files, folders or database URLs, all or nothing. Returns a row for each feed.

        Each path is a feed of its own, unless `feed` names one for them all. The summary says what
        was `understood`, and has `warnings` for what was not.
        """
        from dyetrace import readers

        given = [
            str(p) for each in paths for p in ([each] if isinstance(each, str | Path) else each)
        ]
        if not given:
            raise InputError("Name a file, a folder or a database URL to load.")
        if feed is not None and not feed.strip():
            raise InputError("A feed's name cannot be empty.")
        feeds = (
            {feed.strip(): given} if feed else {readers.feed_name(path): [path] for path in given}
        )

        self._ask(lambda view: None)  # a store that is down should say so before the slow part
        contexts = readers.read(
            feeds,
            dialect=dialect,
            lookup=self._lookup(without=feeds),
            progress=progress,
            remembered=lambda name: self._ask(lambda view: view.record.memo(name)),
        )
        understood = [line for context in contexts.values() for line in context.understood]
        warnings = [line for context in contexts.values() for line in context.warnings]

        def edit(draft: Draft) -> pd.DataFrame:
            for name in progress(list(contexts), "Merging"):
                origins = [readers.feed_name(path) for path in feeds[name]]
                put_reading(draft, name, origins, contexts.pop(name))
            warnings.extend(self._merge(draft))
            rows = _feed_rows({name: draft.feeds[name] for name in feeds})
            rows.attrs["summary"] = {"understood": understood, "warnings": warnings}
            return rows

        return self._edit(edit, progress)

    def feeds(self) -> pd.DataFrame:
        """What is loaded, when, and how many facts of each kind it holds."""
        return self._ask(lambda view: _feed_rows(view.record.feeds))

    def unload(self, feed: str | Path) -> pd.DataFrame:
        """Forget a feed, by its name or its path. Tags set by hand stay. Returns its row."""

        def edit(draft: Draft) -> pd.DataFrame:
            name = _find_feed(draft, str(feed))
            rows = _feed_rows({name: draft.feeds[name]})
            draft.remove_feed(name)
            self._merge(draft)
            return rows

        self._ask(lambda view: _find_feed(view.record, str(feed)))
        return self._edit(edit)

    def _lookup(self, without: Iterable[str] = ()) -> "Lookup":
        """The schemas in the store. A feed that is being replaced is no witness to its own."""
        from dyetrace import readers

        @cache
        def schemas() -> "Lookup":
            return self._ask(lambda view: readers.schemas(view.record, set(without)))

        return lambda ref: schemas()(ref)


def put_reading(draft: Draft, feed: str, paths: list[str], reading: "Context") -> None:
    """Replace what a feed declared, and add to what it observed."""
    from dyetrace.graph.history import accumulate

    facts = accumulate(draft.facts(feed), reading.facts)
    counts = {name: len(facts.table(row_type)) for name, row_type in _COUNTED.items()}
    about = {"loaded_at": now(), "as_of": _newest_event(facts) or now(), "paths": paths, **counts}
    draft.put_feed(feed, about, facts, reading.memo)


def _newest_event(facts: Facts) -> str | None:
    """Lineage that was only ever observed is as old as its last event, however lately loaded."""
    times = facts.table(Edge)["at"]
    newest = None if times.null_count else pc.max(times).as_py()
    return newest.isoformat() if newest and newest > UNDATED else None


def _feed_rows(feeds: Mapping[str, Mapping[str, Any]]) -> pd.DataFrame:
    rows = pd.DataFrame([{"feed": name, **about} for name, about in feeds.items()], columns=_FIELDS)
    return rows.assign(loaded_at=pd.to_datetime(rows.loaded_at, utc=True))


def _find_feed(record: Record, given: str) -> str:
    from dyetrace import readers

    feeds = record.feeds
    for name in (given, readers.feed_name(given)):
        if name in feeds:
            return name
    ending = [
        name for name in feeds if Path(name).as_posix().endswith(f"/{Path(given).as_posix()}")
    ]
    if len(ending) == 1:
        return ending[0]
    known = "".join(f"\n  {name}" for name in ending or feeds)
    shown = readers.feed_name(given) if "://" in given else given
    raise InputError(
        f"No one feed is named '{shown}'. "
        + (f"Choose from:{known}" if known else "None is loaded.")
    )
