"""The record's entries as feeds, documents and the merged graph (see docs/architecture.md)."""

import json
from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd
import pyarrow as pa

from dyetrace.graph.tables import VERSION, Graph
from dyetrace.model.facts import ROW_TYPES, Asset, Edge, Facts, Row, Tag
from dyetrace.store import codec, graph_steps, stored_graph
from dyetrace.store.base import Changes, Snapshot, after, digest
from dyetrace.store.stored_graph import StoredGraph

if TYPE_CHECKING:
    from dyetrace.graph.merge import Merged

FEEDS = "feeds"
HAND_TAGS = "hand-tags"
EDITS = "edits"
EXCEPTIONS = "exceptions"
POLICY = "policy"
SAME_AS = "graph/same-as"
_MERGED_DOCUMENTS = (SAME_AS, HAND_TAGS, EDITS)

SameAs = Sequence[Sequence[str]]


class Label(NamedTuple):
    """How `log` describes a write."""

    action: str
    name: str = ""
    detail: str = ""
    by: str | None = None
    undoes: int | None = None


class Record:
    """What an analysis reads: one snapshot of a store."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._tables: dict[str, pa.Table] = {}

    @property
    def now(self) -> datetime:
        """The time to judge ages by: the present, unless the question is about the past."""
        return self.snapshot.as_of or datetime.now(UTC)

    @property
    def today(self) -> date:
        return self.now.astimezone().date()

    def query(self, name: str, **parameters: Any) -> pd.DataFrame:
        return self.snapshot.query(name, **parameters)

    @cached_property
    def graph(self) -> Graph:
        """For whole-table work such as an export. To follow lineage, use `query`."""
        return StoredGraph.at(self.snapshot)

    @property
    def entries(self) -> dict[str, str]:
        return dict(self.snapshot.entries)

    @property
    def graph_digest(self) -> str:
        """Differs whenever anything in the graph does."""
        parts = [self.entries[name] for name in self.names("graph/") if name != graph_steps.ENTRY]
        return digest("".join(parts).encode())

    @property
    def steps(self) -> graph_steps.Steps:
        return graph_steps.Steps(self.entries, self.document(graph_steps.ENTRY))

    def names(self, prefix: str) -> list[str]:
        return sorted(name for name in self.entries if name.startswith(prefix))

    @property
    def originals(self) -> list[str]:
        """The entries that cannot be made again from the others."""
        return list(filter(self.is_original, self.names("")))

    @staticmethod
    def is_original(entry: str) -> bool:
        return entry == SAME_AS or not entry.startswith("graph/")

    def get(self, name: str) -> bytes | None:
        return self.snapshot.get(name) if name in self.snapshot.entries else None

    def document(self, name: str, default: Any = None) -> Any:
        data = self.get(name)
        return default if data is None else json.loads(data)

    @property
    def feeds(self) -> dict[str, dict[str, Any]]:
        """When each feed was loaded, from where, and what it held."""
        return dict(self.document(FEEDS, {}))

    def facts(self, feed: str) -> Facts:
        facts = Facts()
        for row_type in ROW_TYPES:
            facts.add_table(row_type, self.table(feed, row_type))
        return facts

    def table(self, feed: str, row_type: type[Row]) -> pa.Table:
        """One kind of a feed's facts."""
        return self._decoded(facts_entry(feed, row_type), row_type)

    def _decoded(self, entry: str, row_type: type[Row]) -> pa.Table:
        """Fields that an earlier release lacked take their defaults."""
        if entry not in self._tables:
            facts = Facts()
            if data := self.get(entry):
                facts.add_table(row_type, codec.decode(data))
            self._tables[entry] = facts.table(row_type)
        return self._tables[entry]

    def lost(self, feed: str, row_type: type[Edge | Tag]) -> pa.Table:
        """The edges that a feed had before a load left it with none, and likewise its tags.

        Tags that it dropped while it kept others are here too, as `removed`.
        """
        return self._decoded(_lost_entry(feed, row_type), row_type)

    def old_rows(self, feed: str) -> list[Any]:
        """Where the edges that a feed has lost had taken tagged data: see `lineage.old_rows`."""
        return list(self.document(f"held/{feed}", []))

    def memo(self, feed: str) -> dict[str, Any]:
        return dict(self.document(f"memo/{feed}", {}))

    def is_merged(self, same_as: SameAs | None = None) -> bool:
        """Whether this version of dyetrace, given this `same_as`, would make the same graph."""
        if not self.names("graph/"):
            return not self.names("facts/")
        if self.entries.get(stored_graph.VERSION) != digest(codec.encode_json(VERSION)):
            return False
        return same_as is None or self.entries.get(SAME_AS) == digest(codec.encode_json(same_as))


class Draft(Record):
    """A record with changes that are not committed yet. `query` still sees the old graph."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self.changes: dict[str, bytes | None] = {}
        self.label: Label | None = None
        self._entries = dict(snapshot.entries)
        self._merged_from = dict(snapshot.entries)

    @property
    def entries(self) -> dict[str, str]:
        return self._entries

    def get(self, name: str) -> bytes | None:
        return self.changes[name] if name in self.changes else super().get(name)

    def log_as(self, action: str, name: str = "", detail: str = "", by: str | None = None) -> None:
        """Describe this write in the log. `action` is the command, and `name` what it acted on."""
        self.label = Label(action, name, detail, by)

    def put(self, name: str, data: bytes | None) -> None:
        self.put_all({name: data})

    def put_all(self, changes: Changes) -> None:
        for name in changes:
            self._tables.pop(name, None)
        self.changes.update(changes)
        self._entries = after(self._entries, changes)

    def put_document(self, name: str, value: Any) -> None:
        self.put(name, codec.encode_json(value))

    def put_feed(
        self, feed: str, about: dict[str, Any], facts: Facts, memo: dict[str, Any]
    ) -> None:
        """`feeds.put_reading` is the way in: it scrubs all of these."""
        for row_type in (Edge, Tag):
            lost = self._losing(feed, row_type, facts.table(row_type))
            self.put(_lost_entry(feed, row_type), codec.encode(lost) if len(lost) else None)
        self._put_facts(feed, facts)
        self.put(f"memo/{feed}", codec.encode_json(memo) if memo else None)
        self.put_document(FEEDS, self.feeds | {feed: about})

    def put_old_rows(self, feed: str, notes: list[Any]) -> None:
        self.put(f"held/{feed}", codec.encode_json(notes) if notes else None)

    def _losing(self, feed: str, row_type: type[Edge | Tag], now: pa.Table) -> pa.Table:
        """What `lost` becomes when the feed has these rows."""
        from dyetrace.graph.history import dropped_tags

        if len(now) and row_type is Edge:
            return now[:0]
        before = pa.concat_tables([self.lost(feed, row_type), self.table(feed, row_type)])
        return dropped_tags(before, now) if len(now) else before

    def remove_feed(self, feed: str) -> None:
        self._put_facts(feed, Facts())
        self.put_all({_lost_entry(feed, row_type): None for row_type in (Edge, Tag)})
        self.put_all({f"memo/{feed}": None, f"held/{feed}": None})
        self.put_document(
            FEEDS, {name: about for name, about in self.feeds.items() if name != feed}
        )

    def put_table(self, feed: str, row_type: type[Row], table: pa.Table) -> None:
        entry = facts_entry(feed, row_type)
        self.put(entry, codec.encode(table) if len(table) else None)
        self._tables[entry] = table

    def merge(self, same_as: SameAs | None = None) -> list[str]:
        """Bring the graph up to date with the feeds, and return the warnings.

        Without a `same_as`, the last one stands.
        """
        if same_as is not None and not self.is_merged(same_as):
            self.put_document(SAME_AS, same_as)
        inputs = {SAME_AS, EDITS, *(name for name in self.changes if name.startswith("facts/"))}
        warnings = []
        if not self.is_merged() or not self._is_as_merged(*inputs):
            warnings = self._merge_feeds()
        if not self._is_as_merged(HAND_TAGS):
            self.put_hand_tags(self.document(HAND_TAGS, []))
        self._merged_from = dict(self.entries)
        return warnings

    def put_hand_tags(self, hand_tags: list[dict[str, Any]]) -> None:
        """Only the graph's tags change, so this is far quicker than a merge."""
        from dyetrace.graph.tags import with_hand_tags

        self.put_document(HAND_TAGS, hand_tags)
        self._merged_from[HAND_TAGS] = self.entries[HAND_TAGS]
        self.graph = with_hand_tags(self.graph, hand_tags)
        self.put_all(stored_graph.encoded(self.graph, self.entries, ("tags", "tagsets")))

    def _is_as_merged(self, *entries: str) -> bool:
        return all(self._merged_from.get(name) == self.entries.get(name) for name in entries)

    def _merge_feeds(self) -> list[str]:
        feeds = {feed: self.facts(feed) for feed in self.feeds}
        merged = self._merge_changes(feeds) or self._merge_all(feeds)
        self._tables.clear()
        return merged.warnings

    def _merge_all(self, feeds: dict[str, Facts]) -> "Merged":
        from dyetrace.graph.merge import merge

        same_as, hand_tags, edits = (self.document(name, []) for name in _MERGED_DOCUMENTS)
        merged = merge(feeds, same_as, hand_tags, edits)
        self.put_all(stored_graph.encoded(merged.graph, self.entries))
        self.put(graph_steps.ENTRY, None)
        self.put_document(stored_graph.VERSION, VERSION)
        self.put_document(SAME_AS, same_as)
        self._merged_from = dict(self.entries)
        self.graph = StoredGraph.at(self.snapshot, dict(self.changes))  # far smaller than `merged`
        return merged

    def _merge_changes(self, feeds: dict[str, Facts]) -> "Merged | None":
        """Merge only around what has changed since the snapshot, if that is a small part."""
        from dyetrace.graph.region import estate_wide, merge_region

        before = Record(self.snapshot)
        is_untouched = not any(name.startswith("graph/") for name in self.changes)
        if not (is_untouched and before.is_merged() and stored_graph.is_large(before.entries)):
            return None
        old = StoredGraph.at(self.snapshot)
        documents = (self.document(name, []) for name in _MERGED_DOCUMENTS)
        region = merge_region(old, feeds, self._changed_since(before), *documents)
        if not region:
            return None
        self.put_all(old.with_assets(region.assets, region.merged.graph))
        new = StoredGraph.at(self.snapshot, dict(self.changes))
        tables = estate_wide(old, new, region, feeds)
        self.graph = new.replace(**tables)
        self.put_all(stored_graph.encoded(self.graph, self.entries, tables))
        if (touched := old.assets_changed_in(new)) is None:
            self.put(graph_steps.ENTRY, None)
        elif not stored_graph.same(before.entries, self.entries, *stored_graph.STRUCTURE):
            self.put_document(graph_steps.ENTRY, before.steps.then(touched))
        return region.merged

    def _changed_since(self, before: Record) -> Facts:
        """The facts that were added or removed. An edit counts as a fact about its asset."""
        from dyetrace.graph.rows import differing

        changed = Facts()
        for feed, row_type in product(before.feeds | self.feeds, ROW_TYPES):
            if not self._is_as_merged(facts_entry(feed, row_type)):
                versions = (record.table(feed, row_type) for record in (before, self))
                changed.add_table(row_type, differing(*versions))
        if not self._is_as_merged(EDITS):
            for edit in [*before.document(EDITS, []), *self.document(EDITS, [])]:
                changed.add(Asset(edit["platform"], edit["asset"]))
        return changed

    def _put_facts(self, feed: str, facts: Facts) -> None:
        for row_type in ROW_TYPES:
            self.put_table(feed, row_type, facts.table(row_type))


def facts_entry(feed: str, row_type: type[Row]) -> str:
    return f"facts/{row_type.__name__.lower()}/{feed}"


def feed_of(entry: str) -> str | None:
    """The feed that an entry belongs to, if any."""
    kind, _, rest = entry.partition("/")
    if kind in ("facts", "emptied"):
        return rest.partition("/")[2]
    return rest if kind in ("memo", "held") else None


def is_audited(entry: str) -> bool:
    """Whether the audit depends on this entry."""
    return entry.startswith("facts/") or entry in (HAND_TAGS, EXCEPTIONS, POLICY, SAME_AS)


def _lost_entry(feed: str, row_type: type[Row]) -> str:
    return f"emptied/{row_type.__name__.lower()}/{feed}"
