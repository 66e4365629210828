"""Loading and unloading feeds."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import pandas as pd

from dyetrace.features.load.checkouts import likely_copies, same_dbt_projects
from dyetrace.features.load.losses import losses
from dyetrace.feeds import COUNTED, put_reading
from dyetrace.lineage.old_rows import OldRows
from dyetrace.lineage.view import View
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.errors import DeclinedError, InputError
from dyetrace.model.facts import Facts
from dyetrace.model.progress import Progress, silent
from dyetrace.model.redaction import redacted
from dyetrace.store.record import Draft, Record
from dyetrace.store.scrub import scrub_facts
from dyetrace.workspace import Workspace

if TYPE_CHECKING:
    from dyetrace.readers import Context, Found, Lookup

    Fetched = Mapping[str, Sequence[Found]] | None

T = TypeVar("T")
Confirm = Callable[[pd.DataFrame], bool]
"""Is shown what a load would take away, as `LossRow`s, and says whether to go on."""

_FIELDS = ["feed", "loaded_at", *COUNTED, "paths"]


def load_feeds(
    workspace: Workspace,
    *paths: str | Path | Iterable[str | Path],
    feed: str | None = None,
    dialect: str | None = None,
    target_pattern: str | None = None,
    progress: Progress = silent,
    confirm: Confirm | None = None,
    fetched: "Fetched" = None,
) -> pd.DataFrame:
    workspace.require_writable()
    feeds = _paths_by_feed(paths, feed)
    workspace.ask(lambda view: None)  # a store that is down should say so before the slow part
    contexts = _read(workspace, feeds, dialect, target_pattern, progress, fetched)
    notes = []
    if not feed and (
        older := workspace.ask(lambda v: same_dbt_projects(v.record, _facts(contexts)))
    ):
        notes = [
            f"{new} is the same dbt project as the feed {old}, and refreshes it. "
            "To keep the two apart, name this one with --feed."
            for new, old in older.items()
        ]
        feeds = {older.get(name, name): given for name, given in feeds.items()}
        # This time without the old schemas.
        contexts = _read(workspace, feeds, dialect, target_pattern, progress)
    understood = [line for context in contexts.values() for line in context.understood]
    warnings = [line for context in contexts.values() for line in context.warnings]
    confirmed = _confirmed(workspace, _facts(contexts), confirm) if confirm else None
    old_rows = workspace.ask(lambda view: _old_rows(view, _facts(contexts)))

    def edit(draft: Draft) -> pd.DataFrame:
        from dyetrace import readers

        if confirmed and confirmed[0] != _version(draft, feeds):
            raise InputError("Someone changed this feed meanwhile. Nothing was loaded: try again.")
        lost = confirmed[1] if confirmed else losses(draft, _facts(contexts))
        notes.extend(
            f"{line} `dyetrace undo` brings them back." for line in lost.message[lost.drastic]
        )
        notes.extend(() if feed else likely_copies(draft, _facts(contexts)))
        for name in progress(list(contexts), "Merging"):
            origins = [readers.feed_name(path) for path in feeds[name]]
            put_reading(draft, name, origins, contexts.pop(name))
            draft.put_old_rows(name, old_rows.get(name, []))
        warnings.extend(workspace.merge(draft, exact=True))
        rows = _feed_rows({name: draft.feeds[name] for name in feeds})
        gone = [f"{count:,} {what}" for what, count in lost.groupby("what").lost.sum().items()]
        detail = _contents(rows) + (f"; removed {', '.join(gone)}" if gone else "")
        draft.log_as("load", ", ".join(feeds), detail)
        rows.attrs["summary"] = {
            "understood": understood,
            "warnings": [*notes, *warnings],
            "losses": lost.to_dict("records"),
            "governed_tags": list(Vocabulary(draft, workspace.current_policy()).held_by),
        }
        return rows

    return workspace.edit(edit, progress)


def list_feeds(workspace: Workspace) -> pd.DataFrame:
    return workspace.ask(lambda view: _feed_rows(view.record.feeds))


def unload_feed(workspace: Workspace, feed: str | Path) -> pd.DataFrame:

    def edit(draft: Draft) -> pd.DataFrame:
        name = _find_feed(draft, str(feed))
        rows = _feed_rows({name: draft.feeds[name]})
        draft.remove_feed(name)
        workspace.merge(draft)
        draft.log_as("unload", name, _contents(rows))
        return rows

    workspace.ask(lambda view: _find_feed(view.record, str(feed)))
    return workspace.edit(edit)


def _paths_by_feed(
    paths: Iterable[str | Path | Iterable[str | Path]], feed: str | None
) -> dict[str, list[str]]:
    from dyetrace import readers

    given = [str(p) for each in paths for p in ([each] if isinstance(each, str | Path) else each)]
    if not given:
        raise InputError("Name a file, a folder or a database URL to load.")
    if feed is None:
        return {redacted(readers.feed_name(path)): [path] for path in given}
    if not feed.strip():
        raise InputError("A feed's name cannot be empty.")
    return {redacted(feed.strip()): given}


def _read(
    workspace: Workspace,
    feeds: dict[str, list[str]],
    dialect: str | None,
    target_pattern: str | None,
    progress: Progress,
    fetched: "Fetched" = None,
) -> dict[str, "Context"]:
    from dyetrace import readers

    def of_other_feeds(read: Callable[[Record, Set[str]], T]) -> Callable[[], T]:
        return cache(lambda: workspace.ask(lambda view: read(view.record, set(feeds))))

    contexts = readers.read(
        feeds,
        dialect=dialect,
        target_pattern=target_pattern,
        lookup=_lookup(workspace, without=feeds),
        progress=progress,
        remembered=lambda name: workspace.ask(lambda view: view.record.memo(name)),
        connections=workspace.current_policy().connections,
        fetched=fetched,
        stored_tables=of_other_feeds(readers.stored_tables),
        stored_formulas=of_other_feeds(readers.stored_formulas),
        stored_columns=of_other_feeds(readers.stored_columns),
        stored_memos=of_other_feeds(readers.stored_memos),
    )
    for context in contexts.values():
        context.facts = scrub_facts(context.facts)  # to compare like with like
    return contexts


def _facts(contexts: Mapping[str, "Context"]) -> dict[str, Facts]:
    return {name: context.facts for name, context in contexts.items()}


def _old_rows(view: View, feeds: Mapping[str, Facts]) -> dict[str, list[Any]]:
    reloaded, old_rows = feeds.keys() & view.record.feeds.keys(), OldRows(view)
    notes = {name: old_rows.notes_after(name, feeds[name]) for name in reloaded}
    view.learned.clear()  # the audit is about to be out of date
    return notes


def _confirmed(
    workspace: Workspace, feeds: Mapping[str, Facts], confirm: Confirm
) -> tuple[object, pd.DataFrame] | None:
    """The losses that the caller agreed to, and of which version. No lock is held meanwhile."""
    version, lost = workspace.ask(lambda v: (_version(v.record, feeds), losses(v.record, feeds)))
    if len(lost) and not confirm(lost):
        raise DeclinedError(f"Nothing was loaded. {' '.join(lost.message)}", lost)
    return version, lost


def _version(record: Record, feeds: Iterable[str]) -> object:
    return [record.feeds.get(feed) for feed in feeds]


def _lookup(workspace: Workspace, without: Iterable[str] = ()) -> "Lookup":
    """The schemas in the store. Of a feed that is loaded again, only those that it observed."""
    from dyetrace import readers

    @cache
    def schemas() -> "Lookup":
        return workspace.ask(lambda view: readers.schemas(view.record, set(without)))

    return lambda ref: schemas()(ref._replace(asset=redacted(ref.asset)))


def _feed_rows(feeds: Mapping[str, Mapping[str, Any]]) -> pd.DataFrame:
    rows = pd.DataFrame([{"feed": name, **about} for name, about in feeds.items()], columns=_FIELDS)
    return rows.assign(loaded_at=pd.to_datetime(rows.loaded_at, utc=True))


def _contents(feeds: pd.DataFrame) -> str:
    totals = {what: int(feeds[what].sum()) for what in COUNTED}
    counts = [f"{n:,} {what if n > 1 else what[:-1]}" for what, n in totals.items() if n]
    return ", ".join(counts) or "nothing"


def _find_feed(record: Record, given: str) -> str:
    from dyetrace import readers

    feeds, path = record.feeds, readers.feed_name(given)
    for name in (given, path, redacted(given), redacted(path)):
        if name in feeds:
            return name
    ending = [
        name
        for name, about in feeds.items()
        if Path(name).as_posix().endswith(f"/{Path(given).as_posix()}")
        or (Path(name).is_absolute() and about["paths"] == [redacted(path)])  # a later checkout
    ]
    if len(ending) == 1:
        return ending[0]
    known = "".join(f"\n  {name}" for name in ending or feeds)
    shown = path if "://" in given else given
    raise InputError(
        f"No one feed is named '{shown}'. "
        + (f"Choose from:{known}" if known else "None is loaded.")
    )
