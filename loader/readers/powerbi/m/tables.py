"""What each of M's table functions does to columns. A step that is not here is a trail break."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from dyetrace.model import names
from dyetrace.model.facts import Ref
from dyetrace.model.kinds import Kind

from ....context import Relation
from ....stored import spelled_steps, stored_spelling
from ..values import Cell, Rowset, joined, side_by_side, stacked
from .things import Thing, as_cell, as_frame, called, is_written, library_name, texts

_SAME_COLUMNS = """
    Buffer StopFolding TransformColumnTypes ReorderColumns Sort Distinct FirstN LastN Skip Range
    RemoveFirstN RemoveLastN RemoveRows AlternateRows ReverseRows Repeat FillDown FillUp First Last
    PromoteHeaders RemoveRowsWithErrors SelectRowsWithErrors AddKey ReplaceKeys
    ExpandListColumn RemoveMatchingRows SingleRow Max Min MaxN MinN ToRecords
"""
_NO_DATA = "ColumnNames ColumnsOfType ColumnCount HasColumns IsEmpty RowCount Schema Contains"
_HAVE_RELATIONSHIPS = ("sqlserver", "postgres", "mysql", "oracle")


class _UnknownNamesError(Exception):
    """A step's columns are named by something that could not be worked out."""


def table_step(name: str, arguments: Sequence[Thing]) -> Thing:
    """`name` is what follows `Table.`."""
    first, *rest = arguments or [Cell()]
    try:
        if name in _SAME_COLUMNS.split():
            return as_frame(first)
        if name in _NO_DATA.split():
            return Cell()
        if name in _MAKING:
            return _MAKING[name](first, *rest)
        if name in _STEPS:
            return _STEPS[name](as_frame(first), *rest)
        why = f"Table.{name} is not traced"
    except (_UnknownNamesError, TypeError):  # or it has too few arguments
        why = f"the columns of Table.{name} are known only when it runs"
    return Rowset(rest=as_cell(list(arguments)).untraced(why))


def _names(thing: Thing) -> list[str]:
    if (known := texts(thing)) is None:
        raise _UnknownNamesError
    return known


def _entries(thing: Thing) -> Iterator[tuple[str, Thing]]:
    """`{"a", f}` or `{{"a", f}, {"b", g}}`."""
    if not isinstance(thing, list):
        raise _UnknownNamesError
    for entry in [thing] if thing and isinstance(thing[0], str) else thing:
        if not isinstance(entry, list) or not entry[1:]:
            raise _UnknownNamesError
        yield _names(entry[0])[0], entry[1]


def _selected(frame: Rowset, chosen: Thing, *_: Thing) -> Rowset:
    known = texts(chosen)
    return frame if known is None else frame.only((name, frame[name]) for name in known)


def _renamed(frame: Rowset, pairs: Thing, *if_missing: Thing) -> Rowset:
    """With `MissingField.Ignore`, a column may have its new name already."""
    renames = [(old, _names(new)[0]) for old, new in _entries(pairs)]
    return frame.without(old for old, _ in renames).adding(
        (new, joined([frame[old], frame[new]]) if if_missing and old not in frame else frame[old])
        for old, new in renames
    )


def _recased(frame: Rowset, function: Thing, *_: Thing) -> Rowset:
    """Names are compared without their case."""
    if library_name(function) not in ("Text.Lower", "Text.Proper", "Text.Upper"):
        raise _UnknownNamesError
    return frame


def _added(frame: Rowset, name: Thing, function: Thing, *_: Thing) -> Rowset:
    return frame.adding([(_names(name)[0], as_cell(called(function, frame)))])


def _transformed(frame: Rowset, operations: Thing, *_: Thing) -> Rowset:
    return frame.having((name, as_cell(called(f, frame[name]))) for name, f in _entries(operations))


def _replaced(frame: Rowset, old: Thing, new: Thing, replacer: Thing, columns: Thing) -> Rowset:
    test, value = (as_cell(called(each, frame) if callable(each) else each) for each in (old, new))
    added = [test.through(Kind.REVEAL), value]
    if is_written(replacer):
        added.append(as_cell(called(replacer, Cell(), test, value)))
    return frame.having((name, joined([frame[name], *added])) for name in _names(columns))


def _errors_replaced(frame: Rowset, values: Thing) -> Rowset:
    return frame.having((name, joined([frame[name], as_cell(v)])) for name, v in _entries(values))


def _split(frame: Rowset, column: Thing, _: Thing, into: Thing = "", *__: Thing) -> Rowset:
    source = _names(column)[0]
    part, rest = frame[source].through(Kind.TRANSFORM), frame.without([source])
    if known := list(filter(None, texts(into) or ())):
        return rest.having((name, part) for name in known)
    return replace(rest, rest=joined([rest.rest, part]))


def _combined(frame: Rowset, columns: Thing, _: Thing, name: Thing) -> Rowset:
    merged = joined(frame[each] for each in _names(columns)).through(Kind.TRANSFORM)
    return frame.without(_names(columns)).having([(_names(name)[0], merged)])


def _keys(frame: Rowset, keys: Thing) -> Iterator[Cell]:
    return (frame[key] for key in texts(keys) or ())


def _matched(
    left: Rowset, keys: Thing, right: Rowset, theirs: Thing, how: Thing
) -> tuple[Rowset, Rowset]:
    """Each side's keys hold the other's values, unless it keeps its rows that have no match."""
    kind = str(how.args[0]) if isinstance(how, partial) else how

    def holding(frame: Rowset, own: Thing, others: Iterator[Cell], side: str) -> Rowset:
        if isinstance(kind, str) and kind.endswith((f"{side}Outer", "FullOuter", "Anti")):
            return frame
        pairs = zip(texts(own) or (), others, strict=False)
        return frame.having((k, joined([frame[k], c.through(Kind.MATCH)])) for k, c in pairs)

    return (
        holding(left, keys, _keys(right, theirs), "Left"),
        holding(right, theirs, _keys(left, keys), "Right"),
    )


def _nested_join(
    frame: Rowset, keys: Thing, other: Thing, theirs: Thing, name: Thing, *how: Thing
) -> Rowset:
    left, right = _matched(frame, keys, as_frame(other), theirs, how[0] if how else "LeftOuter")
    both = left.filtered(*_keys(left, keys), *_keys(right, theirs), right.filters)
    return both.having([(_names(name)[0], Cell(table=right))])


def _join(frame: Rowset, keys: Thing, other: Thing, theirs: Thing, *how: Thing) -> Rowset:
    left, right = _matched(frame, keys, as_frame(other), theirs, how[0] if how else "Inner")
    return side_by_side([left, right]).filtered(*_keys(left, keys), *_keys(right, theirs))


def _expanded(frame: Rowset, column: Thing, inner: Thing, renamed: Thing = False) -> Rowset:
    source = _names(column)[0]
    nested, outer = nested_table(frame[source]), frame.without([source])
    outer = replace(outer, filters=joined([outer.filters, nested.filters]))
    if (old := texts(inner)) is None:
        if renamed is not False and renamed is not inner:
            raise _UnknownNamesError
        return side_by_side([outer, nested])
    new = old if renamed is False else _names(renamed)
    return outer.adding((to, nested[name]) for name, to in zip(old, new, strict=False))


def nested_table(cell: Cell) -> Rowset:
    """A database's table has a column for each table that a foreign key ties it to."""
    match list(cell.flows.items()):
        case [((ref, column), Kind.COPY)] if ref.platform in _HAVE_RELATIONSHIPS:
            steps = names.label(column).partition("(")[0].split(".")
            related = [stored_spelling(step, ref.platform) for step in steps]
            path = [*spelled_steps(ref.asset)[: -len(related)], *related]
            return Rowset.reading(Relation(Ref(ref.platform, ".".join(path))))
    return as_frame(cell)


def _aggregated(frame: Rowset, column: Thing, aggregations: Thing) -> Rowset:
    source = _names(column)[0]
    nested, added = nested_table(frame[source]), []
    for entry in aggregations if isinstance(aggregations, list) else [Cell()]:
        if not isinstance(entry, list) or not entry[2:]:
            raise _UnknownNamesError
        added.append((_names(entry[2])[0], as_cell(called(entry[1], nested[_names(entry[0])[0]]))))
    return frame.without([source]).having(added)


def _grouped(frame: Rowset, keys: Thing, aggregations: Thing, *_: Thing) -> Rowset:
    made = [(name, as_cell(called(f, frame))) for name, f in _entries(aggregations)]
    return frame.only([*((key, frame[key]) for key in _names(keys)), *made])


def _unpivoted(frame: Rowset, columns: Thing, attribute: Thing, value: Thing) -> Rowset:
    cell = joined(frame[name] for name in _names(columns))
    made = [(_names(attribute)[0], Cell()), (_names(value)[0], cell)]
    return frame.without(_names(columns)).having(made)


def _others_unpivoted(frame: Rowset, kept: Thing, attribute: Thing, value: Thing) -> Rowset:
    others = frame.without(_names(kept)).whole("columns that are not known are unpivoted")
    made = [(_names(attribute)[0], Cell()), (_names(value)[0], others)]
    return frame.only([*((name, frame[name]) for name in _names(kept)), *made])


def _pivoted(frame: Rowset, _: Thing, attribute: Thing, value: Thing, *how: Thing) -> Rowset:
    cell = frame[_names(value)[0]]
    cell = as_cell(called(how[0], cell)) if how else cell
    headings = frame[_names(attribute)[0]].through(Kind.TRANSFORM)
    rest = frame.without([*_names(attribute), *_names(value)])
    return replace(rest, rest=joined([rest.rest, cell, headings]))


def _appended(tables: Thing, *_: Thing) -> Rowset:
    return stacked(map(as_frame, tables)) if isinstance(tables, list) else as_frame(tables)


def _from_rows(rows: Thing, *_: Thing) -> Rowset:
    return Rowset(rest=as_cell(rows).through(Kind.TRANSFORM))


def _from_list(items: Thing, *_: Thing) -> Rowset:
    return Rowset(rest=as_cell(items))


_MAKING: dict[str, Callable[..., Thing]] = {
    "Combine": _appended,
    "FromRecords": _appended,
    "FromRows": _from_rows,
    "FromColumns": _from_rows,
    "FromList": _from_list,
    "FromValue": _from_list,
}
_STEPS: dict[str, Callable[..., Thing]] = {
    "AddColumn": _added,
    "AddIndexColumn": lambda frame, name, *_: frame.having([(_names(name)[0], Cell())]),
    "AggregateTableColumn": _aggregated,
    "Column": lambda frame, name: frame[_names(name)[0]],
    "CombineColumns": _combined,
    "DuplicateColumn": lambda f, old, new, *_: f.adding([(_names(new)[0], f[_names(old)[0]])]),
    "ExpandRecordColumn": _expanded,
    "ExpandTableColumn": _expanded,
    "Group": _grouped,
    "InsertRows": lambda frame, _, rows: stacked([frame, _appended(rows)]),
    "Join": _join,
    "NestedJoin": _nested_join,
    "Pivot": _pivoted,
    "RemoveColumns": lambda frame, removed, *_: frame.without(texts(removed) or ()),
    "RenameColumns": _renamed,
    "ReplaceErrorValues": _errors_replaced,
    "ReplaceValue": _replaced,
    "SelectColumns": _selected,
    "SelectRows": lambda frame, test: frame.matching(as_cell(called(test, frame))),
    "SplitColumn": _split,
    "TransformColumnNames": _recased,
    "TransformColumns": _transformed,
    "Unpivot": _unpivoted,
    "UnpivotOtherColumns": _others_unpivoted,
}
