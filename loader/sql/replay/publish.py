"""Names each version of each table, and writes the flows between them as facts.

A temporary table, or what a name held before it was given new content, becomes a deleted asset
called `name#1a2b3c4d`. The suffix is a digest of where its data came from, so that the same work
done in many sessions gives one asset, and different work never shares one.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta

from dyetrace.model import names
from dyetrace.model.facts import (
    GLOBAL_TEMPORARY,
    UNDATED,
    Alias,
    Asset,
    Break,
    Change,
    ChangeType,
    Column,
    Edge,
    Facts,
    Join,
    Ref,
    Row,
    Tag,
    fingerprint,
)
from dyetrace.model.kinds import REBUILT, Kind

from ..parse.words import split_last
from . import renames
from .actions import ColumnDefinition
from .catalog import SqlSession, TableVersion
from .containers import later_members
from .dataflow import remove_variables
from .late_binding import LateBinding
from .old_rows import is_refilled, salvaged
from .procedures.library import Library
from .routine_facts import routine_facts
from .state import ReplayState, Times, widened
from .statements.columns import without_labels
from .storage import attached_aliases, link_storage, storage_facts
from .tracing import TARGET, FlowTemplate, TableFlow
from .wildcards import link_wildcards

_MOMENT = timedelta(microseconds=1)


class FactWriter:
    def __init__(
        self, state: ReplayState, library: Library, selected: Iterable[TableVersion] = ()
    ) -> None:
        link_wildcards(state)
        link_storage(state)
        remove_variables(state)
        self._state = state
        self._library = library
        self._moved = {} if state.observes else _moved(state)
        self._binding = LateBinding(state)
        self._latest = self._binding.latest
        self._flows = dict(self._binding.flows())
        self._bits: dict[FlowTemplate, int] = {}
        self._digests: dict[str, int] = {}
        self._contents = self._find_contents()
        self._read = {source.table for flow in self._flows for source in flow.sources}
        self._read.update(selected)
        self._into: dict[TableVersion, set[FlowTemplate]] = defaultdict(set)
        for flow in self._flows:
            if flow.target:
                self._into[flow.target.table].add(flow.template)
        self._names: dict[tuple[Ref, int], Ref] = {}
        self._inputs: dict[TableVersion, dict[str, set[tuple[str, ...]]]] = {}

    def _find_contents(self) -> dict[TableVersion, int]:
        """For each table, a bit for every distinct statement upstream of it."""
        contents: dict[TableVersion, int] = defaultdict(int)
        changed = True
        while changed:
            changed = False
            for template, sources, target, *_ in self._flows:
                if target:
                    content = contents[target.table] | self._bit(template)
                    for source in sources:
                        content |= contents[source.table]
                    changed |= content != contents[target.table]
                    contents[target.table] = content
        return contents

    def _bit(self, template: FlowTemplate) -> int:
        if template not in self._bits:
            digest = _digest(repr([row[:7] for row in template.rows]))
            self._bits[template] = self._digests.setdefault(digest, 1 << len(self._digests))
        return self._bits[template]

    def name(self, table: TableVersion) -> Ref:
        table = self._moved.get(table, table)
        holder, content = self._latest[table], self._contents[table]
        is_plain = not content or self._contents[holder] in (0, content)
        if (is_plain or self._is_read_unseen(table)) and not table.temporary:
            return holder.ref
        if (
            table.temporary
            and not table.fresh
            and (not content or GLOBAL_TEMPORARY in table.ref.asset)
        ):
            return table.ref  # the merge joins it to those of other feeds
        if (table.ref, content) not in self._names:
            upstream = sorted(digest for digest, bit in self._digests.items() if content & bit)
            qualifier, last = split_last(table.ref.asset)
            last = f"{names.label(last)}#{_digest(repr(upstream))[:8]}"
            last = names.quote(last) if "." in last else last
            self._names[table.ref, content] = table.ref._replace(
                asset=f"{qualifier}.{last}".lstrip(".")
            )
        return self._names[table.ref, content]

    def _is_read_unseen(self, table: TableVersion) -> bool:
        """One file fills and replaces it, and has no use for it but through an unknown view."""
        is_replaced = table.successor and table.writers & table.successor.writers
        return bool(is_replaced and table.may_be_viewed and table not in self._read)

    def names(self, table: TableVersion, column: str) -> set[Ref]:
        """Tags are set on the plain name, so an earlier version answers to it if they apply."""
        table = self._moved.get(table, table)
        holder = self._latest[table]
        if table.temporary or table is holder or self.name(table) == holder.ref:
            return {self.name(table)}
        key = names.key(column)
        is_same = self._inputs_of(table).get(key) == self._inputs_of(holder).get(key)
        return {self.name(table), holder.ref} if is_same or not table.fresh else {self.name(table)}

    def _inputs_of(self, table: TableVersion) -> dict[str, set[tuple[str, ...]]]:
        if table not in self._inputs:
            self._inputs[table] = defaultdict(set)
            for row in (row for template in self._into[table] for row in template.rows):
                if isinstance(row, Edge):
                    self._inputs[table][names.key(row.target_column)].add(row[:3])
        return self._inputs[table]

    def _matters(self, table: TableVersion) -> bool:
        """An earlier version that nothing read has left no trace."""
        return (
            not table.successor
            or table in self._read
            or self.name(table) == self._latest[table].ref
        )

    def publish(self, facts: Facts) -> None:
        seen: dict[Edge | Break, Times] = {}
        joins: dict[Join, None] = {}
        for flow, times in self._distinct_flows().items():
            joins |= dict.fromkeys(self._joins(flow))
            for row in self._rows(flow):
                seen[row] = widened(seen.get(row), times)
        latest: dict[Ref, TableVersion] = {}
        for table in filter(self._matters, self._state.catalog.tables):
            latest[self.name(table)] = self._moved.get(table, table)
        for ref, table in latest.items():
            facts.add(*self._definition(table, ref))
        for row, (first, last) in seen.items():
            if isinstance(row, Edge):
                facts.add(row._replace(at=last, first_at=first if first != last else None))
            else:
                facts.add(row._replace(at=last))
        facts.add(
            *self._overwritten_edges(),
            *self._former_tags(),
            *joins,
            *dict.fromkeys(self._latent_edges()),
        )
        changes = self._state.catalog.changes.items()
        facts.add(
            *(Change(*ref, happening, at) for (ref, happening), at in changes if at != UNDATED)
        )
        facts.add(*(() if self._state.observes else salvaged(self._flows)))
        facts.add(*self._state.container_tags.values(), *storage_facts(self._state))
        facts.add(*dict.fromkeys(attached_aliases(self._state)))
        facts.add(*later_members(self._state), *routine_facts(self._library, self._state))
        facts.add(*self._state.access.rows(self.name))
        facts.add(*(Alias(*self._latest[new].ref, *old.ref) for old, new in self._moved.items()))
        facts.add(*dict.fromkeys(self._former_names()), *renames.of_others(self._moved))

    def _overwritten_edges(self) -> Iterator[Edge]:
        """What a log replaced, under the table's plain name: another input may have read it."""
        seen: dict[Edge, Times] = {}
        for flow, times in self._flows.items():
            old = flow.target.table if flow.target else None
            if old and old.successor and times[1] and self.name(old) != self._latest[old].ref:
                ended = self._state.catalog.changes.get((old.ref, ChangeType.OVERWRITTEN))
                for row in self._rows(flow) if ended and UNDATED < times[1] < ended else ():
                    if isinstance(row, Edge) and row.source_asset != row.target_asset:
                        edge = row._replace(target_asset=old.ref.asset)
                        seen[edge] = widened(seen.get(edge), times)
        return (edge._replace(first_at=first, at=last) for edge, (first, last) in seen.items())

    def _former_tags(self) -> Iterator[Tag]:
        """A source that is made again loses its tags, but what was copied from it stays."""
        for table in self._state.catalog.tables:
            holder = self._latest[table]
            if table.tags and table in self._read and not self._contents[table]:
                lost = (tag for which, tag in table.tags.items() if which not in holder.tags)
                for tag in lost:
                    ref = self.name(table)
                    yield tag._replace(platform=ref.platform, asset=ref.asset, doubt=REBUILT)

    def _latent_edges(self) -> Iterator[Edge]:
        """They leave out the columns that these statements add: their order is known."""
        own: dict[Ref, set[str]] = defaultdict(set)
        for table in self._state.catalog.tables if self._state.latent else ():
            columns = [
                *(one.name for one in table.fields),
                *(n for pair in table.renames for n in pair),
            ]
            own[self.name(table)].update(map(names.key, filter(None, columns)))
        latent = self._state.latent.items()
        for flow, stands in (
            (one, stands) for each, stands in latent for one in self._binding.of_view(each)
        ):
            is_kept = flow.target and self._matters(flow.target.table)
            for row in self._rows(flow) if is_kept else ():
                if isinstance(row, Edge):
                    excluded = {*row.excluded.split(","), *(() if stands else own[Ref(*row[:2])])}
                    at = UNDATED if self._state.observes else None
                    yield row._replace(excluded=",".join(sorted(excluded)), at=at)

    def _former_names(self) -> Iterator[Row]:
        state = self._state
        for table in filter(lambda table: table.renames, state.catalog.tables):
            is_read = table in self._read
            for later in (table, table.renamed_to) if table.renamed_to else (table,):
                holder = self._latest[self._moved.get(later, later)]
                yield from renames.column_names(
                    table, holder, read=is_read, observes=state.observes
                )
        copied = {table for table, count in state.reads.items() if count > 1}
        for flow in state.moves:
            old, at = flow.sources[0].table, state.flows[flow][1]
            if flow.target and not old.temporary and old not in self._moved:
                new = flow.target.table.ref
                copies = [row for row in self._rows(flow) if isinstance(row, Edge)]
                if is_copied := old in copied or not old.fresh:
                    copied.add(flow.target.table)
                yield from renames.table_names(old, new, copies, at, copied=is_copied)
                yield from renames.reused_name(self._latest[old], new, copies, at)

    def _distinct_flows(self) -> dict[TableFlow, Times]:
        """One flow for all that differ only in which of several like-named versions they join."""
        chosen: dict[object, TableFlow] = {}
        distinct: dict[TableFlow, Times] = {}
        for flow, times in self._flows.items():
            if not flow.target or self._matters(flow.target.table):
                ends = (*flow.sources, flow.target) if flow.target else flow.sources
                key = [(self.name(t), t.fresh, *t.renames[count:]) for t, count in ends]
                flow = chosen.setdefault((flow.template, flow.job, flow.code, *key), flow)
                distinct[flow] = widened(distinct.get(flow), times)
        return distinct

    def _rows(self, flow: TableFlow) -> Iterator[Edge | Break]:
        sources = dict(zip(flow.template.refs, flow.sources, strict=True))
        for row in flow.template.rows:
            near = flow.target if row[0] == TARGET else sources.get(Ref(*row[:2]))
            column = near.table.last_name(row[2], near.renames)[0] if near else row[2]
            refs = sorted(self.names(near.table, column)) if near else [Ref(*row[:2])]
            if isinstance(row, Break):
                yield from (Break(*ref, column, *row[3:5], code=flow.code) for ref in refs)
            elif flow.target:
                into, kept = flow.target.table.last_name(row.target_column, flow.target.renames)
                if not kept and flow.target.table not in self._read:
                    if flow.target.table.has(into):  # a later column of that name
                        continue
                    row = row._replace(dropped=True)
                target = self.name(flow.target.table)
                far = (target.platform, target.asset, into)
                in_place = near is not None and near.table is flow.target.table
                rewrites = in_place and row.kind not in (Kind.COPY, Kind.INDIRECT)
                # A log's loop says what outlasts an overwrite, as in `CREATE OR REPLACE t AS t`.
                outlasts = self._state.observes and near and near.table.successor and not in_place
                for ref in refs:
                    if rewrites or outlasts or (*ref, column) != far:
                        yield self._with_code(Edge._make((*ref, column, *far, *row[6:])), flow)

    def _with_code(self, edge: Edge, flow: TableFlow) -> Edge:
        """The policy must not take a function of these scripts for its namesake elsewhere."""
        if not (edge.functions or flow.code):
            return edge._replace(job=flow.job)
        functions = [self._library.full_name(name) for name in edge.functions.split(",")]
        unseen = [] if self._state.observes else self._library.code_of(functions)
        unseen += [flow.code] if flow.code and edge.hides_literals else []
        code = fingerprint(*unseen) if unseen else ""
        return edge._replace(job=flow.job, functions=",".join(functions), code=code)

    def _joins(self, flow: TableFlow) -> Iterator[Join]:
        sources = dict(zip(flow.template.refs, flow.sources, strict=True))

        def end(platform: str, asset: str, column: str) -> tuple[str, str, str]:
            if not (used := sources.get(Ref(platform, asset))):
                return platform, asset, column
            return *self.name(used.table), used.table.last_name(column, used.renames)[0]

        for join in flow.template.joins:
            yield Join(*end(*join[:3]), *end(*join[3:6]), join.key)

    def _definition(self, table: TableVersion, ref: Ref) -> Iterator[Row]:
        at = table.at
        if table.temporary or table.successor or (table.dropped and at != UNDATED):
            # Later than its last write, because a table that is written as it is dropped exists.
            at = at or (UNDATED if self._state.observes else None)
            yield Asset(*ref, table.type, status="deleted", at=at and at + _MOMENT)
            if not (at or table.temporary or table.successor):
                yield Change(*ref, ChangeType.DROPPED, None)
        elif table.type or table.description or table.is_restored:
            status = "active" if table.is_restored else ""
            asset = Asset(*ref, table.type, description=table.description, status=status, at=at)
            if not table.rebuilds or table.rebuilds.at != at:
                yield asset
            if table.rebuilds:
                yield asset._replace(at=table.rebuilds.at, rebuilt=True)
        for meant in () if table.type else table.other_names:
            seen = UNDATED if self._state.observes else None
            yield Change(*ref, ChangeType.GUESSED, seen, other_asset=meant)
        happenings = () if self._state.observes else (ChangeType.OVERTAKEN, ChangeType.FALLS_BACK)
        for happening, others in zip(happenings, table.on_the_path, strict=False):
            unmade = (
                one for one in others if not (table.dropped or self._state.catalog.exactly(one))
            )
            yield from (Change(*ref, happening, None, other_asset=other) for other in unmade)
        if is_refilled(table) and not self._state.observes:
            yield Change(*ref, ChangeType.REFILLED, None)
        for position, one in enumerate(table.fields if table.stated else ()):
            place = position if table.complete else None
            yield Column(
                *ref,
                one.name,
                without_labels(one.type),
                one.description,
                place,
                one.unique,
                self._key(one, table),
                at,
                one.required,
            )
            for key, name, column in one.key_parts:
                parent = self._referred(name, table)
                other = parent.ref if parent else ref._replace(asset=name)
                yield Join(*ref, one.name, *other, column, key, declared=True)
        for name, added in table.rebuilds.added.items():
            if table.has(name):
                yield Column(*ref, name, at=added, rebuilt=True)
        for which, tag in table.tags.items():
            doubt = tag.doubt or table.rebuilds.doubt(which)
            yield tag._replace(platform=ref.platform, asset=ref.asset, doubt=doubt)

    def _key(self, column: ColumnDefinition, table: TableVersion) -> str:
        """What a foreign key points to. Without a column, that is the table's first key."""
        if not column.references:
            return ""
        name, key = column.references
        other = self._referred(name, table)
        key = key or next((one.name for one in (other.fields if other else ()) if one.unique), "")
        return f"{other.ref.asset if other else name}.{key}" if key else ""

    def _referred(self, name: str, child: TableVersion) -> TableVersion | None:
        holder = split_last(child.ref.asset)[0]
        beside = self._state.catalog.exactly(f"{holder}.{name}") if holder else None
        return beside or self._state.catalog.find(name, SqlSession(""))


def _moved(state: ReplayState) -> dict[TableVersion, TableVersion]:
    """The renamed tables whose old name is not used again, each with what it is in the end.

    The two names are one asset, so tags that were set on the old one still apply. A name that one
    file fills only to rename it is left out: other feeds may use it to build other tables.
    """
    filled = {flow.target.table for flow in state.flows if flow.target}
    moved: dict[TableVersion, TableVersion] = {}
    for old in state.catalog.tables:
        chain = [old]
        while (last := chain[-1]).dropped and last.renamed_to and not last.temporary:
            chain.append(last.renamed_to)
        is_scratch = old in filled and state.reads[old] == 1 and len(old.writers | old.readers) == 1
        if len(chain) > 1 and not (is_scratch or old.successor or last.dropped):
            moved[old] = last
            old.renames += [rename for later in chain[1:] for rename in later.renames]
    return moved


def _digest(text: str) -> str:
    return hashlib.sha256(text.lower().encode(errors="replace")).hexdigest()
