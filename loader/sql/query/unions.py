"""UNION, INTERSECT and EXCEPT."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from sqlglot import exp

from dyetrace.model.kinds import Reason

from .scope import QueryWalk, SelectScope
from .values import NamedValue, Rows, either, named, side_by_side


def combined(node: exp.SetOperation, scope: SelectScope) -> Rows:
    """A loop over the chain, which can have thousands of branches."""
    chain = [node]
    while isinstance(chain[-1].this, exp.SetOperation) and not chain[-1].this.args.get("with_"):
        chain.append(chain[-1].this)
    rows = scope.walk.query(chain[-1].this, scope)
    for combine, links in groupby(reversed(chain), key=_combiner):
        others = [scope.walk.query(link.expression, scope) for link in links]
        rows = _COMBINERS[combine]([rows, *others], scope.walk)
    return rows


def _combiner(node: exp.SetOperation) -> str:
    if isinstance(node, exp.Except):
        return "except"
    return "name" if node.args.get("by_name") else "position"


def _subtracted(branches: Sequence[Rows], walk: QueryWalk) -> Rows:
    read = {
        origin for rows in branches[1:] for value in rows.values() for origin in value.origins()
    }
    return replace(branches[0], filters=side_by_side(branches).filters | read)


def _by_name(branches: Sequence[Rows], walk: QueryWalk) -> Rows:
    together = side_by_side(branches)
    columns = _gathered(together.columns, branches, walk)
    return replace(together, columns=columns, placed=branches[0].sure)


def _gathered(
    columns: Sequence[NamedValue], branches: Sequence[Rows], walk: QueryWalk
) -> list[NamedValue]:
    """One column for each name, with whatever any branch has under that name."""
    spellings: dict[str, str] = {}
    for column in columns:
        spellings.setdefault(column.key, column.name)
    return [
        named(name, either([value for rows in branches for value in rows.find(name, walk.dialect)]))
        for name in spellings.values()
    ]


def _by_position(branches: Sequence[Rows], walk: QueryWalk) -> Rows:
    """Where positions are not known, the branches most likely agree in their names."""
    first, *others = branches
    together = side_by_side(branches)
    if not together.unknown and len({len(rows.columns) for rows in branches}) > 1:
        return _mismatched(branches, walk)

    columns = []
    for position, column in enumerate(first.columns):
        values = [column.value]
        for rows in others:
            sure = position < min(first.sure, rows.sure)
            values += (
                [rows.columns[position].value] if sure else rows.find(column.name, walk.dialect)
            )
        columns.append(column._replace(value=either(values)))

    unplaced: list[NamedValue] = []
    for rows in others:
        if first.unknown or rows.unknown:
            start = min(first.sure, rows.sure)
            # Two stars most likely agree. A list of columns may well be in another order.
            is_guess = bool(first.unknown) != bool(rows.unknown)
            reason = Reason.OPAQUE_CODE if is_guess else Reason.NO_COLUMN_LINEAGE
            detail = "a union lines up columns that are not all known"
            walk.lose(rows.tables(start), detail, reason)
            unplaced += [column for column in rows.columns[start:] if column.key not in first.index]
    if not first.unknown:
        return replace(together, columns=columns, unknown=())
    columns += _gathered(unplaced, branches, walk)
    return replace(together, columns=columns, placed=first.sure)


def _mismatched(branches: Sequence[Rows], walk: QueryWalk) -> Rows:
    """No engine runs this, so a schema is out of date: line the columns up both ways."""
    together = side_by_side(branches)
    walk.lose(together.tables(), "the branches of a union differ in width; a schema is out of date")
    columns = []
    for position, column in enumerate(branches[0].columns):
        placed = [rows.columns[position].value for rows in branches if position < rows.sure]
        columns.append(column._replace(value=either(placed + together.index[column.key])))
    return replace(together, columns=columns)


_COMBINERS = {"except": _subtracted, "name": _by_name, "position": _by_position}
