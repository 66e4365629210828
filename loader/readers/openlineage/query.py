"""Lineage from a job's `sql` facet, in the names of the job's own datasets."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from dyetrace.model import names
from dyetrace.model.facts import Alias, Change, ChangeType, Edge, Ref, Tag
from dyetrace.model.kinds import UNFOLLOWED_CODE, Reason

from ... import sql
from ...context import Context, KnownColumn, Relation
from ...files.lenient import Json, text
from ...sql import side_effects
from ...sql.parse import placeholders
from ...sql.parse.mentions import mentions_in
from ...sql.parse.words import at, grouped, lex, walk
from ..embedded_sql import replay_script
from .datasets import RunDatasets
from .facets import fields

_RESULT = "openlineage_result"


class Traced(NamedTuple):
    edges: list[Edge]
    fault: Reason | None
    """Why part of the SQL could not be followed."""
    reads_anything: bool = False
    """It runs code whose inputs are not known."""
    remade: Sequence[Ref] = ()
    """The tables that it makes anew, and so without their tags."""
    tags: Sequence[Tag] = ()
    """Those that it sets or takes off."""
    moves: Sequence[Edge] = ()
    lasting: Sequence[Alias | Change] = ()
    """The columns that it renames, and the tables that it writes to without defining them."""


class JobSql:
    """A job's SQL, beside the datasets that it can be expected to name."""

    def __init__(self, facet: Json, datasets: RunDatasets, context: Context) -> None:
        self._datasets = datasets
        self._context = context
        engines = (
            ref.platform for ref in reversed(datasets.by_ref) if sql.dialect_for(ref.platform)
        )
        self._platform = next(engines, "")
        self._dialect = (
            sql.dialect_for(text(facet.get("dialect")))
            or sql.dialect_for(self._platform)
            or context.dialect
        )
        self._text = placeholders.filled(text(facet.get("query")), self._dialect or "")
        words = self._words = grouped(lex(self._text, self._dialect or ""))
        mentions = mentions_in(words, self._dialect or "", parsed=True)
        self.read, self.written = self._refs(mentions.read), self._refs(mentions.written)
        """The tables that its words name, whether or not it parses."""
        verbs = Counter(word.key for word in walk(words))
        self.has_several = any(word.key == ";" for word in words[:-1])
        self.may_act = side_effects.may_be_in(self._text)
        """It may call a function for what that does with the rows."""
        self._has_branches = bool(verbs["UNION"]) or verbs["INSERT"] > 1
        self._qualified = Counter(key.rpartition(".")[2] for key in self.keys() if "." in key)
        self._is_select = not self.written and at(words, 0).key in ("SELECT", "WITH", "(")

    def trace(self, outputs: Collection[Ref]) -> Traced:
        statements = self._text
        if self._is_select:  # as dbt sends it
            if len(outputs) == 1:
                statements = f"CREATE TABLE {_RESULT} AS {statements}"
            elif not self.may_act:
                return Traced([], None)

        def rename(ref: Ref) -> Ref:
            if names.key(ref.asset) == _RESULT:
                return next(iter(outputs))
            return self._datasets.named(ref.asset) or ref

        found = replay_script(
            statements, self._lookup, rename, dialect=self._dialect, platform=self._platform
        )
        faults = UNFOLLOWED_CODE.intersection(row.reason for row in found.breaks)
        code = {asset[:2] for asset in found.assets if asset.type == "application"}
        opaque = {row[:2] for row in found.breaks if row.reason == Reason.OPAQUE_CODE}
        remade = [Ref(*one[:2]) for one in found.assets if one.rebuilt and not self._is_select]
        fault = max(faults, default=None)
        written = [one for one in found.changes if one.happening == ChangeType.WRITTEN]
        lasting: list[Alias | Change] = [*found.renamed_columns, *written]
        is_open = bool(code & opaque)
        return Traced(found.edges, fault, is_open, remade, found.tags, found.moves, lasting)

    def keys(self) -> set[str]:
        """The key of each of its words."""
        return {names.key(word.text) for word in walk(self._words) if word.kind == "name"}

    def is_bare(self, column: str) -> bool:
        """Whether nothing in it shows that two tables each give a column of this name."""
        return not self._has_branches and self._qualified[names.key(column)] < 2

    def possibly_read(self) -> list[Ref]:
        """For SQL that could not be followed: also each known table that any word of it names."""
        mentions = mentions_in(self._words, self._dialect or "")
        possible = (self._lookup(ref) for ref in self._refs(mentions.possible))
        known = [table.ref for table in possible if table and table.ref not in self.written]
        return list(dict.fromkeys([*self.read, *self._refs(mentions.read), *known]))

    def _refs(self, spellings: Iterable[str]) -> list[Ref]:
        return [self._datasets.named(name) or Ref(self._platform, name) for name in spellings]

    def _lookup(self, ref: Ref) -> Relation | None:
        own = self._datasets.named(ref.asset)
        if own is None:
            return self._context.lookup(ref)
        columns = tuple(
            KnownColumn(field.name, text(field.facts.get("type")))
            for field in fields(self._datasets.by_ref[own])
            if field.position is not None
        )
        if columns:
            return Relation(own, columns, complete=True)
        return (self._context.lookup(own) or Relation(own))._replace(ref=own)
