"""Each view's fields, and the columns and other fields that they are made from."""

import re
from collections.abc import Iterator

from dyetrace.model.facts import Asset, Column, Protection, Ref, Tag
from dyetrace.model.kinds import PERSISTENT_DERIVED, Kind

from ...context import KnownColumn, Relation
from ...sql.query.lineage import InputColumn
from ..bi import ANYTHING, UNKNOWN, Recorder, spelled, traced, weaker
from .lookml import Lookml
from .project import FIELDS, LookerModel
from .tables import ViewTables

REFERENCE = re.compile(r"\$\{\s*(?:(\w+)\.)?(\w+)(?:::\w+)?\s*\}")

_OWN = "looker_own"
_OWN_TABLE = Ref("", _OWN)
_TABLE = re.compile(r"\$\{\s*TABLE\s*\}", re.IGNORECASE)
_PLAIN = re.compile(rf"""{_OWN}\.(\w+)|{_OWN}\.["`](\w+)["`]""")
_SHOWN = (
    re.compile(r"(?:(\w+)\.)?(\w+)\._(?:rendered_|filterable_|linked_)?value\b"),
    re.compile(r"""(?:\{\{-?\s*|\brow\[['"])(\w+)\.(\w+)(?![\w.])"""),
)
_ALIAS = re.compile(r"(?<![\w.{])(\w+)\.(?=[\w\"`])")
_PARTS = ("sql", "sql_start", "sql_end", "sql_latitude", "sql_longitude")
_NAMED_PARTS = ("list_field", "start_location_field", "end_location_field")
_AGGREGATES = (
    "count",
    "sum",
    "average",
    "percent_of_total",
    "percent_of_previous",
    "running_total",
)
_KEEPING = ("list", "min", "max", "median", "percentile", "tier", "bin", "duration", "distance")
_KINDS = dict.fromkeys(_AGGREGATES, Kind.AGGREGATE) | dict.fromkeys(_KEEPING, Kind.TRANSFORM)


def tags_of(field: Lookml, ref: Ref, column: str) -> Iterator[Tag]:
    for name, _, value in (text.partition("=") for text in field.lists.get("tags", ())):
        if name.strip():
            yield Tag(*ref, column, name.strip(), value.strip())


def grants_of(block: Lookml, ref: Ref, column: str = "") -> Iterator[Protection]:
    for grant in block.lists.get("required_access_grants", ()):
        yield Protection(*ref, column, grant, "access grant")


def _shown(field: Lookml) -> Iterator[tuple[str, str]]:
    """The other fields whose values it puts on the screen, in a link, an action or a menu."""
    blocks = field.each("link", "action")
    blocks += [inner for block in blocks for inner in block.blocks]
    text = " ".join([field["html"], *(value for b in blocks for value in b.values.values())])
    yield from (found for pattern in _SHOWN for found in pattern.findall(text))
    if suggested := field["suggest_dimension"]:
        yield suggested.rpartition(".")[::2]


class ViewFields:
    def __init__(self, model: LookerModel, recorder: Recorder) -> None:
        self._model, self._recorder = model, recorder
        self._tables = ViewTables(model, recorder)

    def record(self) -> None:
        for view in self._model.own("view"):
            ref = self._tables.view_ref(view.name)
            self._recorder.add(Asset(*ref, "looker view", definition=f"looker:{view.name}"))
            self._recorder.add(*grants_of(view, ref))
            self._tables.of(view.name)  # a derived table holds data even if no field shows it
            menus = (one for one in view.each("filter", "parameter") if one["suggest_dimension"])
            for field in (*view.each(*FIELDS), *menus):
                self._record_field(view, field, ref)

    def _record_field(self, view: Lookml, field: Lookml, ref: Ref) -> None:
        column, recorder = spelled(field.name), self._recorder
        recorder.add(Column(*ref, column, description=field["description"]))
        recorder.add(*tags_of(field, ref, column), *grants_of(field, ref, column))
        kind = _KINDS.get(field["type"].removesuffix("_distinct"), Kind.COPY)
        parts = [(field[part], kind) for part in _PARTS if field[part]]
        parts += [(w["sql"], Kind.REVEAL) for case in field.each("case") for w in case.each("when")]
        parts += [(f"${{{field[part]}}}", kind) for part in _NAMED_PARTS if field[part]]
        if not parts and field.kind.startswith("dimension"):
            parts = [(f"${{TABLE}}.{field.name}", kind)]
        filters = [*field.lists.get("filters", ()), *(f["field"] for f in field.each("filters"))]
        parts += [(f"${{{name}}}", Kind.INDIRECT) for name in filters]
        parts += [(used[0], Kind.TRANSFORM) for used in REFERENCE.finditer(field["expression"])]
        for owner, name in dict.fromkeys(_shown(field)):
            if self._fields(view, owner, name):
                parts.append((f"${{{owner or view.name}.{name}}}", Kind.TRANSFORM))
        for template, kind in parts:
            for text in self._tables.texts(view, template).texts:
                self._trace(view, field, text, kind)

    def _trace(self, view: Lookml, field: Lookml, text: str, kind: Kind) -> None:
        ref, column = self._tables.view_ref(view.name), spelled(field.name)
        text = _TABLE.sub(_OWN, text).strip()
        if (plain := _PLAIN.fullmatch(text)) and UNKNOWN not in text:
            name = plain[1] or f'"{plain[2]}"'
            self._link(view, field, InputColumn(_OWN_TABLE, name, Kind.COPY), kind)
            return
        referred: dict[str, tuple[Ref, set[str]]] = {}

        def as_column(found: re.Match[str]) -> str:
            fields = self._fields(view, found[1], found[2])
            if not fields:
                cause = f"{field.name} uses {found[0]}, which is not in the project"
                self._recorder.lose(ref, column, self._tables.of(view.name).refs, cause)
            terms = []
            for owner, other in fields:
                if other.kind in FIELDS:
                    empty = self._tables.view_ref(owner), set[str]()
                    referred.setdefault(f"looker_view_{owner}", empty)[1].add(other.name)
                    terms.append(f"looker_view_{owner}.{other.name}")
            return f"COALESCE({', '.join(terms)})" if terms[1:] else "".join(terms) or "NULL"

        def resolve(spelling: str) -> Relation:
            if spelling.lower() == _OWN:
                return Relation(_OWN_TABLE)
            if spelling in referred:
                other, columns = referred[spelling]
                return Relation(other, tuple(map(KnownColumn, sorted(columns))), complete=True)
            return self._tables.resolve(spelling)

        text, joined = self._with_tables(view, text)
        expression = REFERENCE.sub(as_column, text)
        query = f"SELECT {expression}\nFROM {', '.join([_OWN, *referred, *joined])}"
        lineage = traced(query, self._model.dialect, resolve)
        for output in lineage.outputs:
            for one in output.inputs:
                self._link(view, field, one, kind)
        lost: list[tuple[Ref | None, str]]
        lost = [(star.table, f"{field.name} is a whole row") for star in lineage.stars]
        lost += [
            (loss.table, f"{field.name}: {loss.detail.replace('_col0', 'it')}")
            for loss in lineage.losses
        ]
        for table, cause in lost:
            if (array := self._tables.of(view.name).array) and table == _OWN_TABLE:
                self._recorder.link(*array, ref, column, weaker(kind, Kind.TRANSFORM))
            else:
                is_own = table in (_OWN_TABLE, ANYTHING, None)
                sources = [table] if table and not is_own else self._tables.of(view.name).refs
                anything = [ANYTHING] if table == ANYTHING else []
                self._recorder.lose(ref, column, [*sources, *anything], cause)

    def _with_tables(self, view: Lookml, text: str) -> tuple[str, list[str]]:
        """Looker's SQL knows each table by its view's name. Returns those of the other views."""
        joined: dict[str, None] = {}

        def table(alias: re.Match[str]) -> str:
            if alias[1] == view.name:
                return f"{_OWN}."
            others = self._model.views_called(alias[1]) if "select" not in text.lower() else []
            if not others or not self._tables.of(others[0]).relations:
                return alias[0]
            joined[name := f"looker_table_of_{others[0]}"] = None
            return f"{name}."

        whole_row = rf"(?<=\()\s*{re.escape(view.name)}\s*(?=\))"
        return _ALIAS.sub(table, re.sub(whole_row, _OWN, text)), list(joined)

    def _link(self, view: Lookml, field: Lookml, one: InputColumn, kind: Kind) -> None:
        ref, column, recorder = (
            self._tables.view_ref(view.name),
            spelled(field.name),
            self._recorder,
        )
        expression = re.sub(r"\blooker_(own|view_\w+)\.", "", one.expression)
        if kind in (Kind.AGGREGATE, Kind.TRANSFORM) and field["type"]:
            expression = f"{field['type']}({expression or one.column})"
        kind = weaker(one.kind, kind)
        if one.table != _OWN_TABLE:
            recorder.link(one.table, one.column, ref, column, kind, expression, field["sql"])
            return
        table = self._tables.of(view.name)
        if table.array:
            recorder.link(*table.array, ref, column, weaker(kind, Kind.TRANSFORM))
        for relation in table.relations:
            recorder.link(relation.ref, one.column, ref, column, kind, expression, field["sql"])
            # A subquery has no place for a tag but the field that shows its column.
            is_subquery = relation.ref.platform == recorder.platform and kind == Kind.COPY
            if is_subquery and Asset(*relation.ref, PERSISTENT_DERIVED) not in recorder.rows:
                recorder.add(*tags_of(field, relation.ref, one.column))

    def _fields(self, view: Lookml, owner: str | None, name: str) -> list[tuple[str, Lookml]]:
        owners = self._model.views_called(owner) if owner else [view.name]
        found = ((each, self._model.field(each, name)) for each in owners)
        return [(each, field) for each, field in found if field]
