"""Joins the columns in which a routine keeps one of its arguments.

No query reads a table there, and yet a log that gets the same argument as `customers.email` holds
the addresses.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import STAR, Break, Edge
from dyetrace.model.kinds import Kind, Reason

from ..query.effects import MATCH, Effect
from .tracing import FlowTemplate, TableFlow, TableUse

_FEW = 6
_FIELD = re.compile(
    r"""(?ix) (?: ->>? | \#>>? | \[ | (?:json|get_path|get|extract)\w* \( [^,]+ , ) \s* '([^']*)'
      | (?<!:) : (\w[\w.]*) | split_part \( [^()]* , \s* (\d+) \)"""
)
_JOINS = re.compile(r"(?i)\|\||\+|concat|format|build|object|modify|jsonb?_(?:set|insert)|stuff")


class _Kept(NamedTuple):
    flow: TableFlow
    table: TableUse
    edge: Edge

    @property
    def is_plain(self) -> bool:
        """It is the argument or a field of it, and no message that has other values too."""
        kind, expression = self.edge.kind, self.edge.expression
        is_known = kind == Kind.TRANSFORM and expression  # a long one is not kept
        return kind == Kind.COPY or bool(is_known and not _JOINS.search(expression))

    @property
    def is_unpacked(self) -> bool:
        """It comes from a table function such as OPENJSON, whose fields are not told apart."""
        return "UNNEST(" in self.edge.expression

    @property
    def fields(self) -> set[str]:
        """The names of the parts that it takes. Empty if it takes all."""
        expression = self.edge.expression
        if self.is_unpacked:
            return {names.key(self.edge.target_column)}
        paths = ("".join(groups) for groups in _FIELD.findall(expression))
        return {names.fold(re.split(r"[.,{]", path.rstrip("}"))[-1]) for path in paths}


class KeptArguments:
    def __init__(self) -> None:
        self._kept: dict[tuple[TableUse, str], dict[object, _Kept]] = defaultdict(dict)

    def add(self, argument: TableUse, edge: Edge, flow: TableFlow) -> None:
        is_value = edge.kind != Kind.INDIRECT and edge.target_column not in ("", STAR)
        if flow.target and is_value:
            place = flow.target, names.key(edge.target_column), edge.kind, edge.expression
            kept = self._kept[argument, names.key(edge.source_column)]
            kept.setdefault(place, _Kept(flow, flow.target, edge))

    def flows(self) -> Iterator[tuple[TableFlow, TableFlow]]:
        """Each with the flow that put the argument in its target."""
        for kept in self._kept.values():
            for one, other in _pairs(list(kept.values())):
                if row := _relation(one, other):
                    template = FlowTemplate((row,), (one.table.table.ref,))
                    yield other.flow._replace(template=template, sources=(one.table,)), other.flow


def _pairs(kept: list[_Kept]) -> Iterator[tuple[_Kept, _Kept]]:
    """Many columns, as a batch's time fills, are joined through one and not each to each."""
    whole = [one for one in kept if one.is_plain and not one.fields]
    if len(whole) <= _FEW:
        return permutations(kept, 2)
    hub = min(whole, key=lambda one: one.edge.kind != Kind.COPY)
    return (pair for one in kept if one is not hub for pair in ((one, hub), (hub, one)))


def _relation(one: _Kept, other: _Kept) -> Edge | Break | None:
    """What the second column holds of the first."""
    start = (*one.table.table.ref, one.edge.target_column)
    if not one.is_plain:
        detail = f"{names.label(other.table.table.ref.asset)} gets an argument that is part of it"
        return Break(*start, Reason.NO_COLUMN_LINEAGE, detail) if other.is_plain else None
    if not one.fields or not other.fields or one.fields & other.fields:
        return Edge(*start, *other.edge[3:6], MATCH.then(Effect(Kind(other.edge.kind))).kind)
    if (one.is_unpacked or other.is_unpacked) and one.table != other.table:
        detail = f"{names.label(other.table.table.ref.asset)} gets fields of the same argument"
        return Break(*start, Reason.NO_COLUMN_LINEAGE, detail)
    return None
