"""Explores: the fields that each offers, under the names of its joins."""

import re
from collections.abc import Iterable, Iterator, Sequence

from dyetrace.model.facts import Asset, Column, Ref
from dyetrace.model.kinds import PERSISTENT_DERIVED, Kind, Reason

from ...sql.parse.mentions import tables_mentioned
from ..bi import Recorder, spelled
from .fields import REFERENCE, grants_of, tags_of
from .lookml import Lookml
from .project import FIELDS, JoinedView, LookerModel

_JOINED_TABLE = re.compile(r"""(?i)\bjoin\s+([\w"`-]+(?>(?:\.[\w"`-]+)+))(?!\s*\()""")
_CONDITIONS = ("sql_on", "sql_where", "sql_always_where", "sql_always_having")

Offered = tuple[str, str]
"""An alias, and the name of a field of its view."""


class Explores:
    def __init__(self, model: LookerModel, recorder: Recorder) -> None:
        self.model, self._recorder = model, recorder

    def __len__(self) -> int:
        return len(self.model.own("explore"))

    def ref(self, explore: str) -> Ref:
        return self._recorder.ref(self._recorder.name, self.model.name or "explores", explore)

    def column(self, explore: str, name: str) -> str | None:
        """The explore's column for a name such as `users.created_date`."""
        found = self.field(explore, name)
        return _column(found[0], found[1].name) if found and found[1].kind in FIELDS else None

    def field(self, explore: str, name: str) -> tuple[str, Lookml] | None:
        """With the name that its view has in the explore."""
        alias, _, name = name.rpartition(".")
        aliases = self.model.aliases(self.model.explores[explore])
        found = next((each for each in aliases if each.name == alias or not alias), None)
        field = found and self.model.field(found.view, name)
        return (found.name, field) if found and field else None

    def drilled(self, explore: str, name: str) -> list[str]:
        """The columns that a viewer gets by a click on the field."""
        if not (found := self.field(explore, name)):
            return []
        aliases = self.model.aliases(self.model.explores[explore])
        own = [alias for alias in aliases if alias.name == found[0]]
        view = self.model.views[own[0].view]
        inherited = view.lists.get("drill_fields", []) if found[1].kind == "measure" else []
        listed = found[1].lists.get("drill_fields", inherited)
        return [_column(*each) for each in sorted(self._chosen(listed, own, aliases))]

    def record(self) -> None:
        for explore in self.model.own("explore"):
            ref = self.ref(explore.name)
            self._recorder.add(Asset(*ref, "explore", description=explore["description"]))
            self._recorder.add(*grants_of(explore, ref))
            aliases = self.model.aliases(explore)
            offered = self._chosen(explore.lists.get("fields"), aliases, aliases)
            for alias in aliases:
                joined = self._chosen(alias.join.lists.get("fields"), [alias], aliases)
                self._record_view(alias, offered & joined, ref)
            self._record_conditions(explore, aliases, ref)
            for table in explore.each("aggregate_table"):
                self._record_aggregate(explore, table)
            preamble = tables_mentioned(explore["sql_preamble"], self.model.dialect)
            self._lose(ref, preamble, "its sql_preamble is not traced")
            joined_by_hand = [name for alias in aliases for name in self._joined(alias, aliases)]
            self._lose(ref, joined_by_hand, "it joins a table that is no view's")

    def _joined(self, alias: JoinedView, aliases: list[JoinedView]) -> list[str]:
        """The tables that a join's own SQL names. Any field may read them by their aliases."""
        view = self.model.views.get(alias.view, Lookml())
        if view["sql_table_name"] or view.one("derived_table") or not alias.join["sql"]:
            return []
        own = tuple(f"{each.name.lower()}." for each in aliases)  # these lead to nested rows
        named = _JOINED_TABLE.findall(alias.join["sql"])
        return [name.replace("`", "") for name in named if not name.lower().startswith(own)]

    def _lose(self, ref: Ref, tables: Sequence[str], cause: str) -> None:
        connection = self.model.connection
        if read := [Ref(connection.platform, connection.qualified(name)) for name in tables]:
            self._recorder.lose(ref, "", read, cause)

    def _record_aggregate(self, explore: Lookml, table: Lookml) -> None:
        source, query = self.ref(explore.name), table.one("query") or Lookml()
        ref = source._replace(asset=f"{source.asset}.{spelled(table.name)}")
        self._recorder.add(Asset(*ref, PERSISTENT_DERIVED))
        for name in (*query.lists.get("dimensions", ()), *query.lists.get("measures", ())):
            if column := self.column(explore.name, name):
                self._recorder.link(source, column, ref, column, Kind.COPY)

    def _record_view(self, alias: JoinedView, offered: set[Offered], ref: Ref) -> None:
        recorder = self._recorder
        if not (view := self.model.views.get(alias.view)):
            cause = f"joins {alias.view}, a view that is not in the project"
            recorder.lose(ref, "", [], cause, Reason.NO_COLUMN_LINEAGE)
            return
        source = recorder.ref(recorder.name, view.name)
        for field in view.each(*FIELDS):
            if (alias.name, field.name) in offered:
                column = _column(alias.name, field.name)
                recorder.add(Column(*ref, column), *tags_of(field, ref, column))
                for guarded in (field, view, alias.join):
                    recorder.add(*grants_of(guarded, ref, column))
                recorder.link(source, spelled(field.name), ref, column, Kind.COPY)

    def _record_conditions(self, explore: Lookml, aliases: list[JoinedView], ref: Ref) -> None:
        views, recorder = {alias.name: alias.view for alias in aliases}, self._recorder
        texts = (block[key] for block in (explore, *explore.each("join")) for key in _CONDITIONS)
        for alias, name in REFERENCE.findall(" ".join(texts)):
            view = views.get(alias, aliases[0].view)
            if (field := self.model.field(view, name)) and field.kind in FIELDS:
                source = recorder.ref(recorder.name, view)
                recorder.link(source, spelled(field.name), ref, "", Kind.INDIRECT)

    def _chosen(
        self, listed: list[str] | None, scope: list[JoinedView], aliases: list[JoinedView]
    ) -> set[Offered]:
        """What a `fields` list leaves. `hidden` leaves everything: a URL can still ask for it."""
        kept: set[Offered] = set()
        removed: set[Offered] = set()
        for entry in ["ALL_FIELDS*"] if listed is None else listed:
            chosen = self._named([entry.lstrip("-")], scope, aliases, set())
            if entry.startswith("-"):  # to take out one timeframe leaves the others
                removed.update(one for one in chosen if entry.endswith((one[1], "*")))
            else:
                kept.update(chosen)
        return kept - removed

    def _named(
        self,
        entries: Iterable[str],
        scope: list[JoinedView],
        aliases: list[JoinedView],
        seen: set[Offered],
    ) -> Iterator[Offered]:
        for entry in entries:
            owner, _, name = entry.rpartition(".")
            if entry.endswith("*") and not owner and name[:-1] in (each.name for each in aliases):
                owner, name = name[:-1], "ALL_FIELDS*"
            for alias in [each for each in aliases if each.name == owner] if owner else scope:
                view = self.model.views.get(alias.view, Lookml())
                sets = [each for each in view.each("set") if f"{each.name}*" == name]
                if sets and (alias.name, name) not in seen:
                    seen.add((alias.name, name))
                    yield from self._named(sets[0].lists.get("fields", ()), [alias], aliases, seen)
                elif name == "ALL_FIELDS*":
                    yield from ((alias.name, field.name) for field in view.each(*FIELDS))
                elif field := self.model.field(alias.view, name):
                    yield alias.name, field.name


def _column(alias: str, field: str) -> str:
    """Not `alias.field`, which would read as a field of a struct."""
    return spelled(f"{alias}__{field}")
