"""ACCESS_HISTORY's `object_modified_by_ddl`: objects and tags that came, went or moved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime

from dyetrace.model import names
from dyetrace.model.facts import (
    STAR,
    UNDATED,
    Alias,
    Asset,
    Break,
    Change,
    ChangeType,
    Column,
    Edge,
    Ref,
    Row,
    Tag,
    container_ended,
    tag_ended,
)
from dyetrace.model.kinds import Kind, Reason

from ...files.lenient import Json, mapping, text
from ...former_names import renamed
from . import shares
from .governance import with_meaning
from .namesakes import Namesakes
from .objects import (
    CONTAINERS,
    asset_type,
    domain,
    every_table_copied,
    holds_data,
    object_ref,
    spelling,
)
from .statements import LoggedStatement, id_in, name_in, objects_in

_Tags = dict[tuple[str, str], Tag]
"""One object's tags, by column and full tag name."""
_ON_A_TEMPORARY = "the tag may be on a temporary table of its name"


def rows(
    statements: Iterable[LoggedStatement], first_seen: Mapping[Ref, datetime], namesakes: Namesakes
) -> Iterator[Row]:
    """`first_seen` says when the history first read or wrote each table."""
    replay = _DdlReplay(first_seen, namesakes)
    for statement in sorted(statements, key=lambda statement: statement.at):
        for entry in statement.ddl:
            yield from replay.apply(entry, statement)
    for drops in replay.drops.values():
        yield from drops


class _DdlReplay:
    """Follows the statements in order, so that UNDROP undoes and tags move with a rename."""

    def __init__(self, first_seen: Mapping[Ref, datetime], namesakes: Namesakes) -> None:
        self._namesakes = namesakes
        self._first_seen = dict(first_seen)
        self.drops: dict[Ref, list[Change]] = defaultdict(list)
        self._hidden: set[Ref] = set()
        """Lasting tables whose name a temporary one has taken."""
        self._restorable: set[Ref] = set()
        """The tables whose name has not been used since they were dropped."""
        self._tags: dict[Ref, _Tags] = defaultdict(dict)
        self._swaps: set[tuple[Ref, Ref, datetime]] = set()

    def apply(self, entry: Json, statement: LoggedStatement) -> Iterator[Row]:
        kind, name = domain(text(entry.get("objectDomain"))), name_in(entry, "objectName")
        ref, properties = object_ref(name, kind), mapping(entry.get("properties"))
        operation = text(entry.get("operationType")).upper()
        if name and kind == "stage":
            yield from _stage(ref, operation, properties, statement.at)
        elif name and holds_data(kind):
            yield from self._lifecycle(ref, id_in(entry), kind, operation, statement)
            self._note(ref, statement.at)
            yield from self._moves(ref, properties, statement.at)
            yield from self._column_renames(ref, properties, statement.at)
            yield from _added_columns(ref, properties, statement.at) if operation == "ALTER" else ()
        elif name and kind in CONTAINERS:
            yield from self._container_moves(name, properties, statement.at)
            is_moved = name_in(properties, "objectName") or name_in(properties, "swapTargetName")
            if is_moved or operation in ("DROP", "REPLACE"):
                yield container_ended(ref, statement.at)
            for original in _originals(kind, properties) if operation != "ALTER" else ():
                yield every_table_copied(original, name, statement.at)
        elif name and kind == "tag" and operation in ("DROP", "REPLACE"):
            yield tag_ended(ref.platform, name, statement.at)
        elif name and kind == "share":
            yield from shares.granted(name, properties, statement.at)
        if name and (holds_data(kind) or kind in CONTAINERS):
            for tag in _tag_changes(ref, properties, statement.at):
                tag = tag._replace(doubt=_ON_A_TEMPORARY if ref in self._hidden else "")
                self._tags[ref][tag.column, tag.qualified] = tag
                yield from with_meaning(tag._replace(container=kind in CONTAINERS))

    def _lifecycle(
        self, ref: Ref, table_id: str, kind: str, operation: str, statement: LoggedStatement
    ) -> Iterator[Row]:
        at = statement.at
        if at == UNDATED:  # it cannot be put in order, so it must undo nothing
            return
        is_taken = self._first_seen.get(ref, at) < at and not self.drops[ref]
        if operation == "CREATE" and kind == "table" and is_taken:
            self._hidden.add(ref)
        elif operation == "DROP" and (
            self._namesakes.outlasts_drop(ref, table_id, at) or ref in self._hidden
        ):
            self._hidden.discard(ref)
            return
        if operation in ("CREATE", "REPLACE", "UNDROP"):
            is_rebuilt = operation == "REPLACE"
            yield Asset(*ref, asset_type(kind), status="active", at=at, rebuilt=is_rebuilt)
        if operation == "REPLACE" or (operation == "CREATE" and self.drops[ref]):
            self._tags.pop(ref, None)
            yield Change(*ref, ChangeType.RETAGGED, at)
        if operation == "REPLACE" and ref not in self._hidden:
            self._namesakes.end(ref, at)
            # A table rebuilt from itself still holds what it held.
            if all(touched.ref != ref for touched in statement.accessed):
                yield Change(*ref, ChangeType.OVERWRITTEN, at)
        elif operation == "DROP":
            self.drops[ref].append(Change(*ref, ChangeType.DROPPED, at))
        elif operation == "UNDROP" and ref in self._restorable:
            self.drops[ref].pop()
        elif operation == "UNDROP":
            detail = f"{names.label(ref.asset)} is restored, and what it held is not known"
            yield Break("", "", "", Reason.OPAQUE_CODE, detail, at)
        if operation == "DROP":
            self._restorable.add(ref)
        else:
            self._restorable.discard(ref)

    def _moves(self, ref: Ref, properties: Json, at: datetime) -> Iterator[Row]:
        new_name = name_in(properties, "objectName")
        if other_name := name_in(properties, "swapTargetName"):
            yield from self._swap(ref, object_ref(other_name), at)
        elif new_name and names.key(new_name) != names.key(ref.asset):
            yield from self._rename(ref, object_ref(new_name), at)

    def _container_moves(self, name: str, properties: Json, at: datetime) -> Iterator[Row]:
        """The tables that the history names move with their tags. The merge finds the others."""
        swapped, new_name = name_in(properties, "swapTargetName"), name_in(properties, "objectName")
        other = swapped or new_name
        if not other or names.key(other) == names.key(name):
            return
        move = self._swap if swapped else self._rename
        pairs = [(name, other), (other, name)] if swapped else [(name, other)]
        tables = [ref for ref, seen in self._first_seen.items() if seen <= at]
        for old, new in pairs:
            yield every_table_copied(old, new, at)
            for table in tables:
                if table.asset.startswith(f"{old}."):
                    yield from move(table, object_ref(new + table.asset.removeprefix(old)), at)

    def _column_renames(self, ref: Ref, properties: Json, at: datetime) -> Iterator[Row]:
        for name, change in mapping(properties.get("columns")).items():
            stated = (name_in(mapping(change), key) for key in ("objectName", "columnName"))
            old, new = spelling(text(name)), spelling(next(filter(None, stated), ""))
            if old and new and old != new:
                yield Edge(*ref, old, *ref, new, Kind.COPY, at=at)
                yield Column(*ref, new, at=at, rebuilt=True)
                yield Alias(*ref, *ref, at, renamed=True, column=new, other_column=old)
                for tag in [tag for tag in self._tags[ref].values() if tag.column == old]:
                    moved = self._tags[ref][new, tag.qualified] = tag._replace(column=new, at=at)
                    yield from with_meaning(moved)

    def _note(self, ref: Ref, at: datetime) -> None:
        self._first_seen[ref] = min(at, self._first_seen.get(ref, at))

    def _rename(self, ref: Ref, successor: Ref, at: datetime) -> Iterator[Row]:
        self._note(successor, at)
        yield from renamed(ref, successor, at)
        if ref in self._hidden:  # it is the temporary table that moves
            self._hidden.remove(ref)
            return
        self._namesakes.end(ref, at)
        yield Alias(*successor, *ref, at, renamed=True)
        if self.drops[successor]:
            yield Asset(*successor, at=at, rebuilt=True)
        yield from self._move_tags(successor, self._tags.pop(ref, {}), at)
        if at != UNDATED:
            self.drops[ref].append(Change(*ref, ChangeType.DROPPED, at))

    def _swap(self, one: Ref, other: Ref, at: datetime) -> Iterator[Row]:
        """Snowflake logs a swap twice, once from each side."""
        if self._swaps.isdisjoint([(one, other, at), (other, one, at)]):
            self._note(other, at)
            self._swaps.add((one, other, at))
            ones, others = self._tags[one], self._tags[other]
            for source, target, tags in ((one, other, ones), (other, one, others)):
                yield Edge(*source, STAR, *target, STAR, Kind.COPY, at=at)
                self._namesakes.end(target, at)
                yield Asset(*target, at=at, rebuilt=True)
                yield from self._move_tags(target, tags, at)

    def _move_tags(self, target: Ref, tags: _Tags, at: datetime) -> Iterator[Tag]:
        gone = [tag for key, tag in self._tags[target].items() if key not in tags]
        self._tags[target] = tags
        for tag in [*tags.values(), *(tag._replace(removed=True) for tag in gone)]:
            yield from with_meaning(tag._replace(asset=target.asset, at=at))


def _added_columns(ref: Ref, properties: Json, at: datetime) -> Iterator[Column]:
    """Each has none of the tags of an earlier column of its name."""
    for name, change in mapping(properties.get("columns")).items():
        if text(mapping(change).get("subOperationType")).upper() == "ADD":
            yield Column(*ref, spelling(text(name)), at=at, rebuilt=True)


def _originals(kind: str, properties: Json) -> Iterator[str]:
    """The schemas or databases that the properties of a new one name. It is their clone."""
    return (name for named, name in objects_in(properties) if named == kind)


def _stage(ref: Ref, operation: str, properties: Json, at: datetime) -> Iterator[Row]:
    """Nothing ends its lineage: its files may outlast it, and a table may share its name."""
    if operation in ("CREATE", "REPLACE"):
        yield Asset(*ref, "stage", at=at)
    if operation == "REPLACE":
        yield Change(*ref, ChangeType.RETAGGED, at)
    if new_name := name_in(properties, "objectName"):
        yield from renamed(ref, object_ref(new_name), at)


def _tag_changes(ref: Ref, properties: Json, at: datetime) -> Iterator[Tag]:
    columns = mapping(properties.get("columns"))
    for column, holder in [("", properties), *columns.items()]:
        for name, change in mapping(mapping(holder).get("tags")).items():
            if tag := names.parts(text(name))[-1].text:
                yield Tag(
                    *ref,
                    spelling(text(column)),
                    tag,
                    name_in(mapping(change), "tagValue"),
                    qualified=text(name),
                    in_warehouse=True,
                    removed=text(mapping(change).get("subOperationType")).upper() == "DROP",
                    at=at,
                )
