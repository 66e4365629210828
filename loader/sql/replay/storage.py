"""Joins what is written to a path or a stage to whatever reads it.

This runs last, since the file that reads a place may come before the one that fills it.
"""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from dyetrace.model import names
from dyetrace.model.facts import STAR, UNDATED, Alias, Change, ChangeType, Edge, Ref
from dyetrace.model.kinds import Kind

from ...locations import file_ref
from .actions import Attach, DefineStage, House, Import, Location, Mount
from .catalog import TableVersion, path
from .containers import every_table_in
from .state import Execution, ReplayState, StoredData
from .tracing import TARGET

_STAGED_FIELD = re.compile(r'\$(?P<place>\d{1,4})(?::"?(?P<field>\w+))?')
_PARTITION = re.compile(r"[^=]+=.*|\$\{\w*\}|\{\{.*\}\}")
_Pairs = Sequence[tuple[str, str]]


def link_storage(state: ReplayState) -> None:
    imported = {place for _, _, place, _ in state.imports}
    filled = {flow.target.table for flow in state.flows if flow.target}
    selected = {table for table, count in state.reads.items() if count}
    exported = [stored for stored in state.stored if stored.holder is stored.place]
    for stored in exported:
        _note_positions(stored.run, stored.place, ChangeType.EXPORTED, stored.columns)
    state.stored = [  # a table that only shows what was exported puts nothing there
        stored
        for stored in state.stored
        if stored.holder is stored.place
        or (stored.holder in filled and stored.run.step.dialect != "snowflake")
        or not any(
            _overlap(state, one, _address(state, stored.place, stored.location)) for one in exported
        )
    ]
    for place, location in state.catalog.locations():
        reader = _address(state, place, location)
        for stored in state.stored if place in selected else exported if place in imported else ():
            if stored.holder is not place and _overlap(state, stored, reader):
                _copy(stored.run, stored.holder, place, _by_name(stored.columns))
    for run, action, place, table in state.imports:
        _import(run, action, place, table, is_selected=place in selected)


def define_stage(run: Execution, action: DefineStage) -> None:
    stage = run.catalog.location(Location(action.name, is_stage=True), "stage", run.session)
    run.state.stage_urls[stage] = action.url
    run.state.mounts[stage.ref, file_ref(action.url)] = None


def mount(run: Execution, action: Mount) -> None:
    run.state.mounts[file_ref(action.url), file_ref(action.address)] = None


def house(run: Execution, action: House) -> None:
    holder = every_table_in(run, action.name) if action.container else run.table(action.name)
    run.state.homes[holder, file_ref(action.address).asset] = None


def storage_facts(state: ReplayState) -> Iterator[Alias | Change]:
    """A stage or a volume is one place with the address that it stands for."""
    at = UNDATED if state.observes else None
    yield from (Alias(*place, *url) for place, url in state.mounts)
    yield from state.positions
    for holder, address in state.homes:
        if isinstance(holder, Ref) or not holder.temporary:
            ref = holder if isinstance(holder, Ref) else holder.ref
            yield Change(*ref, ChangeType.HOUSED, at, other_asset=address)


def attach(run: Execution, action: Attach) -> None:
    """If the name stood for another file, the tables in that one stay as they are."""
    files = run.state.attached[names.key(action.name)]
    if files - {action.file}:
        for table, _ in run.catalog.inside(action.name):
            table.is_pinned = table.has_files = True
    files.add(action.file)


def attached_aliases(state: ReplayState) -> Iterator[Alias]:
    """A table in a file is the same table, whatever name a session attaches the file under."""
    for table in state.catalog.tables if state.attached else ():
        database, *rest = path(table.ref.asset)
        for file in state.attached.get(database, ()) if rest and not table.temporary else ():
            address = "/".join([file, *(step for step in rest if step != "main")])
            yield Alias(*table.ref, *file_ref(address), UNDATED if state.observes else None)


def _import(
    run: Execution, action: Import, place: TableVersion, table: TableVersion, *, is_selected: bool
) -> None:
    reader = _address(run.state, place, action.origin)
    found = [
        s for s in run.state.stored if s.holder is not table and _overlap(run.state, s, reader)
    ]
    is_placed = bool(found)
    for stored in found:
        pairs = _placed(stored.columns, action, table)
        is_placed &= len({column for column, _ in pairs}) == len(stored.columns)
        _copy(run, place if stored.holder is stored.place else stored.holder, table, pairs)
    if action.is_home and is_selected and not found:
        _copy(run, place, table, [(STAR, STAR)])
    elif not is_placed:
        run.link_untraced([place], [table], None)
        if not (action.by_name or found):
            _note_positions(run, table, ChangeType.IMPORTED, _filled(action, table))


def _note_positions(
    run: Execution, table: TableVersion, happening: ChangeType, columns: Sequence[str]
) -> None:
    at = UNDATED if run.state.observes else None
    for position, column in enumerate(columns) if STAR not in columns else ():
        if column and not table.temporary:
            place = Change(*table.ref, happening, at, column=column, position=position)
            run.state.positions[place] = None


def _filled(action: Import, table: TableVersion) -> Sequence[str]:
    return action.columns or tuple(one.name for one in table.fields if table.complete)


def _placed(columns: Sequence[str], action: Import, table: TableVersion) -> _Pairs:
    """Each stored column that has a known place in the table, with that place."""
    listed = _filled(action, table)
    named = [*_by_name(columns), *_aliased(columns, action.selected)]
    if not listed or STAR in columns:
        return named if action.by_name else []
    if len(action.selected) == len(listed) and any(map(_STAGED_FIELD.search, action.selected)):
        return _staged(columns, action.selected, listed)
    if action.by_name:
        held = set(map(names.key, listed))
        return [(stored, filled) for stored, filled in named if names.key(filled) in held]
    pairs = zip(columns, listed, strict=True) if len(columns) == len(listed) else ()
    return [(stored, filled) for stored, filled in pairs if filled]


def _staged(columns: Sequence[str], selected: Sequence[str], listed: Sequence[str]) -> _Pairs:
    """Snowflake's `$2` is a place in a text file. In any other, `$1` is a row with named fields."""
    uses = [list(_STAGED_FIELD.finditer(text)) for text in selected]
    is_text = any(use["place"] != "1" for found in uses for use in found)
    pairs = []
    for found, filled in zip(uses, listed, strict=True):
        for use in found:
            named = [one for one in columns if names.key(one) == names.fold(use["field"] or "")]
            taken = columns[int(use["place"]) - 1 :][:1] if is_text else named or columns
            pairs += [(one, filled) for one in taken]
    return pairs


def _aliased(columns: Sequence[str], selected: Sequence[str]) -> _Pairs:
    """Each stored column that an item names, with the item's alias."""
    items = [re.findall(r"\w+", names.fold(text)) for text in selected]
    return [(one, words[-1]) for words in items for one in columns if names.key(one) in words[:-1]]


def _by_name(columns: Sequence[str]) -> _Pairs:
    return [(column, column) for column in columns]


def _copy(run: Execution, source: TableVersion, target: TableVersion, pairs: _Pairs) -> None:
    edges = [Edge(*source.ref, old, TARGET, target.ref.asset, new, Kind.COPY) for old, new in pairs]
    was_dropped = target.dropped
    run.flow(run.tracer.fixed(edges, [source]), [source], target)
    target.dropped = was_dropped


def _address(state: ReplayState, place: TableVersion, location: Location) -> list[str]:
    root = place.ref.asset
    if location.is_stage:
        url = state.stage_urls.get(place)
        root = file_ref(url).asset if url else f"@{path(root)[-1]}"
    return [step for step in f"{root}/{location.path}".split("/") if step]


def _overlap(state: ReplayState, stored: StoredData, reader: Sequence[str]) -> bool:
    """One address lies inside the other. The last step of either may begin a file's name."""
    writer = _address(state, stored.place, stored.location)
    pairs = list(zip(writer, reader, strict=False))
    for index, (one, other) in enumerate(pairs):
        is_prefix = any(
            index > 1 and index == len(steps) - 1 and _begins(steps[index], rest)
            for steps, rest in ((writer, other), (reader, one))
        )
        is_partition = index > 1 and _PARTITION.fullmatch(one) and _PARTITION.fullmatch(other)
        if not (fnmatchcase(one, other) or fnmatchcase(other, one) or is_prefix or is_partition):
            return other == "**"
    return True


def _begins(prefix: str, name: str) -> bool:
    """`users` is no prefix of the folder `users_old`, but is of the file `users0000.csv`."""
    return name.startswith(prefix) and (prefix[-1] in "_-." or "." in name or "*" in name)
