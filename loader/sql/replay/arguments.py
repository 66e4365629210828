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
from dyetrace.model.facts import STAR, Edge
from dyetrace.model.kinds import Kind

from ..query.effects import MATCH, Effect
from .tracing import FlowTemplate, TableFlow, TableUse

_TIDIED = re.compile(
    r"""(?ix) (?: (?:lower|upper|[lrb]?trim|cast|nullif|coalesce|nvl) \( )+ [\w@."]+
      (?: \) | \ as\ [\w ]+ (?:\([^()]*\))? | ,\ (?:[\w@."?]+|'[^']*') )+"""
)
"""An expression that keeps all of a value."""
_JOINS = re.compile(r"(?i)\|\||\+|concat|format|build|object")


class _Kept(NamedTuple):
    flow: TableFlow
    table: TableUse
    edge: Edge

    @property
    def is_whole(self) -> bool:
        kind, expression = self.edge.kind, self.edge.expression
        return kind == Kind.COPY or (kind == Kind.TRANSFORM and bool(_TIDIED.fullmatch(expression)))

    @property
    def is_part(self) -> bool:
        """As a field of a JSON argument is. A message with the argument in it is not."""
        return self.edge.kind == Kind.TRANSFORM and not _JOINS.search(self.edge.expression)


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
            for one, other in permutations(kept.values(), 2):
                if one.is_whole:
                    effect = MATCH.then(Effect(Kind(other.edge.kind)))
                elif one.is_part and (
                    other.is_whole or other.edge.expression == one.edge.expression
                ):
                    effect = MATCH
                else:
                    continue
                yield _joined(one, other, effect.kind), other.flow


def _joined(one: _Kept, other: _Kept, kind: Kind) -> TableFlow:
    source = one.table.table.ref
    edge = other.edge._replace(
        source_platform=source.platform,
        source_asset=source.asset,
        source_column=one.edge.target_column,
        kind=kind,
        expression="",
    )
    return other.flow._replace(template=FlowTemplate((edge,), (source,)), sources=(one.table,))
