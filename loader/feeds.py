"""Reads whole feeds: finds their inputs, puts them in order and hands each to its reader."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from dyetrace.connect import safe_url
from dyetrace.model.connections import Connection
from dyetrace.model.errors import InputError
from dyetrace.model.facts import ROW_TYPES, Edge, Facts, Ref
from dyetrace.model.progress import Progress

from . import packed_rows
from .comment_tags import comment_tags
from .context import Context, Lookup
from .declared import DeclaredTables
from .detect import Claim, Found, in_file, in_folder, nothing_in, offer
from .files.guard import guard
from .files.sources import Document, File, Group, OwnAnswer, Unrecognised, Url
from .layouts import UsedLayouts
from .readers import sql_files
from .registry import Reader, Stage
from .schemas import Schemas

_URL = re.compile(r"[a-zA-Z][\w+.-]+://")


def feed_name(path: str) -> str:
    """The feed that a path belongs to unless the user names one. It holds no secret."""
    if _URL.match(path):
        return safe_url(path)
    return os.path.realpath(_local(path))


def read(
    feeds: Mapping[str, Sequence[str]],
    *,
    dialect: str | None,
    lookup: Lookup,
    progress: Progress,
    remembered: Callable[[str], dict[str, Any]],
    connections: Mapping[str, Connection] | None = None,
    target_pattern: str | None = None,
    fetched: Mapping[str, Sequence[Found]] | None = None,
    stored_tables: Callable[[], Iterable[Ref]] = tuple,
    stored_formulas: Callable[[], list[Edge]] = list,
    stored_columns: Callable[[], list[Any]] = list,
    stored_memos: Callable[[], list[dict[str, Any]]] = list,
) -> dict[str, Context]:
    """Read each feed's files, folders and database URLs. One bad input refuses them all.

    `fetched` has what `live.fetch` gave for any of the URLs.
    """
    dialect = _checked_dialect(dialect)
    schemas = Schemas(lookup, stored_formulas, stored_columns)
    new_context = partial(
        Context,
        dialect,
        schemas.lookup,
        target_pattern=target_pattern,
        connections=connections or {},
        tables=lambda: [*stored_tables(), *schemas.tables()],
        formulas=schemas.formulas,
        orders=schemas.orders,
        other_memos=lambda: [*stored_memos(), *(one.memo for one in contexts.values())],
    )
    contexts: dict[str, Context] = {feed: new_context(progress, remembered(feed)) for feed in feeds}
    found = _grouped(
        (feed, one)
        for feed, paths in feeds.items()
        for one in _find(paths, fetched or {}, progress)
    )
    for feed, paths in feeds.items():
        skipped = [one for owner, one in found if owner == feed and isinstance(one, Unrecognised)]
        contexts[feed].warnings += [f"skipped {one}" for one in skipped]
        contexts[feed].skipped = len(skipped)
        unread = (one.path for one in skipped if not isinstance(one, OwnAnswer))
        contexts[feed].leftovers += map(File, filter(None, unread))
        if skipped and len(skipped) == sum(owner == feed for owner, _ in found):
            raise nothing_in(", ".join(map(feed_name, paths)), skipped)
    claims = [(feed, one) for feed, one in found if isinstance(one, Claim)]
    pending = sorted(claims, key=lambda entry: entry[1].reader.STAGE)[::-1]
    del found, claims  # so that each input is let go once it has been read
    declared = _declared_in(pending, schemas.lookup, new_context)
    used = {feed: UsedLayouts() for feed in feeds}
    while pending:
        feed, claim = pending.pop()
        traces_sql = claim.reader.STAGE in (Stage.EVENTS, Stage.DBT)
        contexts[feed].lookup = used[feed].watching(
            declared.lookup if traces_sql else schemas.lookup
        )
        name = "tables" if claim.reader.STAGE is Stage.TABLES else claim.source.place
        schemas.learn(_read_input(claim, contexts[feed], f"{feed}: {name}"))
    for feed, context in contexts.items():
        context.facts.add(*used[feed].rows(context))
        _search_leftovers(feed, context)
    return contexts


def _declared_in(
    pending: Sequence[tuple[str, Claim]], known: Lookup, new_context: Callable[[], Context]
) -> DeclaredTables:
    def scripts() -> list[Claim]:
        return [claim for _, claim in reversed(pending) if claim.reader is sql_files]

    return DeclaredTables(
        known,
        made=lambda: {table for one in scripts() for table in sql_files.tables_made(one.source)},
        read=lambda: (_read_input(one, new_context(), one.source.place) for one in scripts()),
    )


def _search_leftovers(feed: str, context: Context) -> None:
    if context.leftovers:
        from .readers import unread

        _read_input(Claim(unread, Group(feed, context.leftovers)), context, f"{feed}: leftovers")
        context.leftovers = []


def event_problem(event: object) -> str | None:
    """Why this is no OpenLineage event, if it is none."""
    from .readers import openlineage

    return openlineage.problem(event)


def read_events(
    events: Iterable[object], place: str, lookup: Lookup, remembered: dict[str, Any]
) -> Context:
    """Read parsed OpenLineage events. With the last reading's memo, they join its open runs."""
    from .readers import openlineage

    context = Context(lookup=lookup, remembered=remembered)
    _read_input(Claim(openlineage, Document(place, list(events))), context, place)
    return context


def _checked_dialect(name: str | None) -> str | None:
    if not name:
        return None
    from . import sql

    if sql.dialect_for(name) is None:
        raise InputError(f"Unknown dialect '{name}'. Choose from: {', '.join(sql.DIALECTS)}")
    return sql.dialect_for(name)


def _local(path: str) -> Path:
    if not path or "\0" in path:
        raise InputError(f"{path!r} is not a path")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises on `~$a.xlsx`


def _find(
    paths: Sequence[str], fetched: Mapping[str, Sequence[Found]], progress: Progress
) -> Iterator[Found]:
    for name, text in {feed_name(path): path for path in paths}.items():
        if text in fetched:
            yield from fetched[text]
            continue
        if _URL.match(text):
            yield offer(Url(name, text)) or Unrecognised(f"{name}: no reader takes this URL")
            continue
        path = _local(text)
        with guard(text):
            if path.is_dir():
                yield from in_folder(path, progress)
            elif path.is_file():
                yield from in_file(File(path), was_named=True)
            else:
                cause = "not a regular file" if path.exists() else "no such file or folder"
                raise InputError(f"{text}: {cause}")


def _grouped(found: Iterable[tuple[str, Found]]) -> list[tuple[str, Found]]:
    """Each feed's inputs, once the readers that read several sources as one have joined theirs."""
    inputs = []
    claimed: dict[Reader, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for feed, one in found:
        if isinstance(one, Claim) and hasattr(one.reader, "group"):
            claimed[one.reader][feed].append(one.source)
        else:
            inputs.append((feed, one))
    for reader, sources in claimed.items():
        assert hasattr(reader, "group")
        for feed, group in reader.group(sources):
            inputs.append(
                (feed, group if isinstance(group, Unrecognised) else Claim(reader, group))
            )
    return inputs


def _read_input(claim: Claim, context: Context, name: str) -> Facts:
    """Add one input's facts to its feed's, with the input's name on its edges, and return them."""
    collected, context.facts = context.facts, Facts()
    with guard(claim.source.place):
        claim.reader.read(claim.source, context)
        context.facts.add(*comment_tags(context.facts))
        context.facts.add(*packed_rows.latent_edges(context.facts, context.lookup))
        tables = {row_type: context.facts.table(row_type) for row_type in ROW_TYPES}
    added, context.facts = context.facts, collected
    for row_type, table in tables.items():
        if table.num_rows:
            columns = dict(zip(table.column_names, table.columns, strict=True))
            if row_type is Edge:
                columns["input"] = pa.repeat(_storable(name), table.num_rows)
                if claim.reader.STAGE is Stage.EVENTS:  # each job has its own spellings
                    columns["input"] = pc.binary_join_element_wise(
                        columns["input"], table["job"], " "
                    )
            collected.add_columns(row_type, columns)
    return added


def _storable(text: str) -> str:
    """A file's name need not be valid Unicode."""
    return text.encode(errors="replace").decode()
