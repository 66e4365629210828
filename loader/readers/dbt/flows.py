"""Edges between a project's tables, and the columns that each turns out to have.

Models are traced parents first. What a model's SQL selects is what its children can read, so a
missing or stale catalog does not end the trail.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from dyetrace.model import names
from dyetrace.model.facts import STAR, Break, Edge, Ref, Row, fingerprint
from dyetrace.model.kinds import UNFOLLOWED_CODE, Kind, Reason

from ...context import Context, KnownColumn, Relation
from . import caveats
from .ahead import TracesAhead
from .artifacts import DbtNode
from .cache import cached_trace, slot_of
from .code import ModelCode, ModelTrace, SqlFunction, code_of
from .generated import generated_columns
from .placeholders import MARK, code_in, with_table
from .project import NO_SCHEMA, DbtProject, DbtRelation
from .rendering import ProjectRenderer, Rendering
from .side_copies import dimension_queries
from .switches import switched_on

_NO_SCHEMA = re.compile(rf"^{NO_SCHEMA}\.", re.IGNORECASE)
_DBT_COLUMNS = frozenset({"_dbt_source_relation", "dbt_is_deleted"})
"""dbt fills these itself, from no column."""


class ProjectLineage:
    def __init__(self, project: DbtProject, renderer: ProjectRenderer, context: Context) -> None:
        self.relations: dict[DbtRelation, Relation] = {}
        self.inferred: dict[DbtRelation, dict[str, str]] = defaultdict(dict)
        """Columns known only because a child reads them: their spellings, by key."""
        self.untraced: dict[str, list[str]] = defaultdict(list)
        """The names of the models that were not traced in full, by cause."""
        self.statements: list[tuple[DbtNode, Rendering]] = []
        """What the models' templates run with `run_query` while they are rendered."""
        self.edges: list[Edge] = []
        """Those that the models' code gives."""
        self._project = project
        self._branches = caveats.Branches(project.manifest.macros.values())
        self._renderer = renderer
        self._context = context
        self._keys: dict[DbtRelation, set[str]] = {}
        self._passes: dict[DbtRelation, list[DbtRelation]] = {}
        """The parents that a table copies whole."""
        self._ahead = TracesAhead(self._changed_code())

    def trace(self) -> None:
        with self._ahead.workers:
            for table in self._context.track(self._project.tables, "Tracing dbt models"):
                self._ahead.start(self.relations, self.relation)
                self._add(table)

    def resolve(self, reader: DbtRelation | None, spelling: str) -> Relation:
        """The table that a name in the reader's SQL stands for, with the columns known so far."""
        table = self._project.find(spelling, reader)
        if table is None:
            ref = Ref(self._project.platform, _NO_SCHEMA.sub("", spelling))
            return (self._context.lookup(ref) or Relation(ref))._replace(ref=ref)
        return self.relation(table)

    def relation(self, table: DbtRelation) -> Relation:
        relation = self.relations.get(table) or _as_listed(table)
        if not relation.complete and not table.is_built:
            known = self._context.lookup(table.ref)
            if known and known.complete:
                tagged = table.documented_columns(tagged_only=True)
                return Relation(table.ref, _distinct(known.columns, tagged), complete=True)
        return relation

    def _changed_code(self) -> dict[DbtRelation, ModelCode]:
        """The models whose compiled SQL is all that they run, and is new since the last load."""
        codes = {
            table: self._code(table, [caveats.with_stars_restored(table.node)], ())
            for table in self._project.tables
            if table.is_built and table.node.language == "sql" and self.is_whole(table.node)
        }
        remembered = self._context.remembered
        return {table: code for table, code in codes.items() if slot_of(code) not in remembered}

    def _add(self, table: DbtRelation) -> None:
        traced = self._trace(table) if table.is_built else None
        relation = self._reconcile(table, traced) if traced else _as_listed(table)
        self.relations[table] = relation
        self._keys[table] = {names.key(column.spelling) for column in relation.columns}
        if traced:
            self._record(table, traced)
            self._add_generated(table)
        elif not table.is_built and table.parents:
            self._link(table)

    def _trace(self, table: DbtRelation) -> ModelTrace | None:
        if any(node.language != "sql" for node in table.built_by):
            self._untraced(table, table.parents, Reason.OPAQUE_CODE, "not written in SQL")
            self._link_python(table)
            return None
        if custom := caveats.custom_materialization(table.node):
            detail = f"its SQL is traced, but the code of its materialization {custom} is not read"
            self._context.facts.add(Break(*table.ref, "", Reason.NO_COLUMN_LINEAGE, detail))
        texts = [text for node in table.built_by for text in self._texts(table, node)]
        if not texts:
            return None
        traced = self._traced(table, texts)
        if table.parents and caveats.was_compiled_too_early(table.node, traced):
            traced = self._rendered_again(table, traced)
        if traced.fault:
            cause = f"SQL not parsed ({traced.fault})"
            self._untraced(table, table.parents, Reason.UNPARSED, cause)
        if traced.unknown:
            cause = f"only dbt knows the value of {traced.unknown[0]} (run dbt compile)"
            self._untraced(table, table.parents, Reason.OPAQUE_CODE, cause)
            others = [ref for ref in traced.tables if self._project.table(ref) not in table.parents]
            if others:
                from ...sql.safety_net import links

                self._state(table, *links(others, [table.ref], Reason.OPAQUE_CODE, cause))
            read = {self._project.table(ref) for ref in traced.tables}
            if traced.unknown_tables and read.issuperset(table.parents):
                self._reads_anything(table, cause)
        if traced.columns or traced.tables:
            starred = caveats.starred(table.node, texts, traced)
            self._state(table, *self._later_columns(table, starred))
            return traced
        if not (traced.fault or traced.unknown):
            self._untraced(table, table.parents, Reason.UNPARSED, "its SQL is not a query")
        self._state(table, *traced.edges, *traced.breaks)
        return None

    def is_whole(self, node: DbtNode) -> bool:
        return self._branches.is_whole(node)

    def _link_python(self, table: DbtRelation) -> None:
        """Its session can read and write tables that dbt does not know of."""
        from ...sql.replay.statements.opaque import foreign
        from ...sql.safety_net import links

        found = foreign(table.node.raw_code, "", "")
        known = (self.resolve(table, name) for name in found.possible if "." in name)
        read = [self.resolve(table, name).ref for name in found.sources]
        read += [relation.ref for relation in known if relation.columns]
        written = [self.resolve(table, name).ref for name in found.targets]
        if read or written:
            read += [parent.ref for parent in table.parents if written]
            detail = f"{table.node.name} names it in code that is not SQL"
            self._state(table, *links(read, [table.ref, *written], Reason.OPAQUE_CODE, detail))

    def _rendered_again(self, table: DbtRelation, compiled: ModelTrace) -> ModelTrace:
        """Trace the template of a model that was compiled before its parents had columns.

        The compiled SQL still shows which columns it has. If the ways through the template that
        need no unknown value give them all, the other ways were not taken.
        """
        texts = self._renderer.render(table.node.raw_code, table.node, self.relation).texts
        traced = self._traced(table, [text for text in texts if MARK not in code_in(text)])
        if len(_distinct(traced.columns, compiled.columns)) > len(traced.columns):
            traced = self._traced(table, texts)
        if not caveats.was_compiled_too_early(table.node, traced):
            return traced
        cause = "compiled before its parents were built (run dbt build, then compile again)"
        self._untraced(table, table.parents, Reason.OPAQUE_CODE, cause)
        return ModelTrace(compiled.columns, compiled.tables)

    def _traced(self, table: DbtRelation, texts: Sequence[str]) -> ModelTrace:
        code = self._code(table, texts, self._functions(table.node))
        resolve = partial(self.resolve, table)
        return cached_trace(code, resolve, self._context, self._ahead.take(code))

    def _code(
        self, table: DbtRelation, texts: Sequence[str], functions: Sequence[SqlFunction]
    ) -> ModelCode:
        dialects = (self._project.adapter, self._context.dialect, self._renderer.settings.adapter)
        return code_of(table, texts, functions, self._project, dialects)

    def _texts(self, table: DbtRelation, node: DbtNode) -> list[str]:
        """The SQL that dbt compiled, and where that is not all, each way through the template."""
        if node.config.materialized == "copy":  # BigQuery's, whose code only lists tables
            return [f"select * from {self._renderer.name_of(one)}" for one in table.parents]
        compiled = [caveats.with_stars_restored(node)] if node.compiled_code else []
        is_whole = self.is_whole(node)
        if is_whole and not caveats.runs_queries(node):
            return compiled
        if not node.raw_code:
            cause = "no compiled SQL (run dbt compile)"
            self._untraced(table, table.parents, Reason.OPAQUE_CODE, cause)
            return []
        rendering = self._renderer.render(node.raw_code, node, self.relation)
        self.statements.append((node, rendering))
        own_queries = rendering.statements if caveats.runs_queries(node) else ()
        if pasted := caveats.pasted_queries(own_queries, into=rendering.texts):
            edges = self._traced(table, pasted).edges
            self._context.facts.add(*(edge._replace(target_column="") for edge in edges))
        if is_whole:
            return compiled
        if rendering.switches:
            self._try_switches(table, node, rendering)
        if rendering.fault:
            cause = f"template not rendered ({rendering.fault})"
            self._untraced(table, table.parents, Reason.OPAQUE_CODE, cause)
            if not table.parents:
                self._reads_anything(table, cause)
        if rendering.missing:  # its table may have another name
            cause = "a ref() names a model that is not here (run dbt deps, or load a manifest)"
            self.untraced[cause].append(node.name)
            self._reads_anything(table, cause)
        texts = [text for text in rendering.texts if code_in(text).strip()] or [*rendering.texts]
        unnamed = [one for one in self._own_parents(table) if one not in rendering.tables]
        if len(unnamed) == 1:  # dbt saw the `ref()` inside a variable
            texts = with_table(texts, self._renderer.name_of(unnamed[0]))
        return list(dict.fromkeys([*compiled, *texts]))

    def _try_switches(self, table: DbtRelation, node: DbtNode, usual: Rendering) -> None:
        other = self._renderer.render(node.raw_code, node, self.relation, usual.switches)
        if texts := [text for text in other.texts if text not in usual.texts]:
            traces = self._traced(table, usual.texts), self._traced(table, texts)
            self._context.facts.add(*dict.fromkeys(switched_on(*traces, usual.switches)))

    def _functions(self, node: DbtNode) -> list[SqlFunction]:
        """Those that it calls and that read tables. Any other stays a UDF of its arguments."""
        return [
            SqlFunction(
                names.fold(function.identifier),
                tuple(names.fold(argument.name) for argument in function.arguments),
                function.compiled_code
                or "".join(self._renderer.render(function.raw_code, function, self.relation).texts),
            )
            for function in self._project.dependencies(node)
            if function.resource_type == "function" and self._project.parents(function)
        ]

    def _link(self, table: DbtRelation) -> None:
        """A table that comes from its parents by SQL that the project does not hold."""
        role, job = table.node.resource_type, table.node.unique_id
        exact = role == "export"
        self._context.facts.add(
            *(
                Edge(*one.ref, "", *table.ref, "", job=job, incomplete=exact)
                for one in table.parents
            )
        )
        if role == "disabled":
            detail = "dbt may not build this any more, but it never drops what it once built"
            self._context.facts.add(Break(*table.ref, "", Reason.STALE, detail))
        elif role == "export":
            detail = "the semantic layer writes the SQL for this saved query's metrics"
            self._context.facts.add(Break(*table.ref, "", Reason.NO_COLUMN_LINEAGE, detail))
            texts = [
                f"select {columns} from {self._renderer.name_of(parent)}"
                for model, columns in dimension_queries(table.node, self._project.manifest)
                for parent in self._project.parents(model)
            ]
            traced = self._traced(table, texts)
            self._context.facts.add(*traced.edges)

    def _reconcile(self, table: DbtRelation, traced: ModelTrace) -> Relation:
        """The SQL says what the table will hold, and the catalog what it held. Both count."""
        stored = {names.key(column.spelling): column for column in table.stored_columns()}
        selected = [stored.get(names.key(column.spelling), column) for column in traced.columns]
        covered = bool(stored) and all(names.key(one.spelling) in stored for one in selected)
        columns = _distinct(() if covered else selected, stored.values())
        complete = not traced.stars and (covered or not traced.is_partial)
        return Relation(table.ref, columns, complete)

    def _record(self, table: DbtRelation, traced: ModelTrace) -> None:
        code = fingerprint(table.node.compiled_code or table.node.raw_code)
        edges = (edge.computed_by(code) for edge in traced.edges)
        self._state(table, *edges, *traced.breaks, *traced.joins)
        self._passes[table] = self._copied_whole(table, traced)
        starred = ((parent.ref, STAR) for parent in self._passes[table])
        self._state(table, *self._later_columns(table, starred))
        for edge in traced.edges:
            source = self._project.table(Ref(edge.source_platform, edge.source_asset))
            if source and edge.source_column not in ("", STAR):
                self._infer(source, edge.source_column)
        if traced.fault or traced.unknown:
            return  # every parent is joined to the table already
        if traced.is_partial:
            self.untraced["SQL traced only in part"].append(table.node.name)
        read = {self._project.table(ref) for ref in traced.tables}
        if unseen := [parent for parent in self._own_parents(table) if parent not in read]:
            cause = "the compiled SQL does not show every parent"
            is_code = bool(self._functions(table.node))
            reason = Reason.OPAQUE_CODE if is_code else Reason.NO_COLUMN_LINEAGE
            self._untraced(table, unseen, reason, cause)
        selected = {names.key(column.spelling) for column in traced.columns} | _DBT_COLUMNS
        for column in table.stored_columns():
            if names.key(column.spelling) not in selected:
                self._explain(table, traced, column.spelling)

    def _add_generated(self, table: DbtRelation) -> None:
        if items := ", ".join(generated_columns(table)):
            query = f"select {items} from {self._renderer.name_of(table)}"
            self._state(table, *self._traced(table, [query]).edges)

    def _own_parents(self, table: DbtRelation) -> list[DbtRelation]:
        """dbt also counts those that only a hook reads."""
        hooks = " ".join([*table.node.config.pre_hook, *table.node.config.post_hook])
        in_hooks = self._project.referenced(hooks, table.node.package_name)
        return [parent for parent in table.parents if parent not in in_hooks]

    def _copied_whole(self, table: DbtRelation, traced: ModelTrace) -> list[DbtRelation]:
        copied: dict[str, set[str]] = defaultdict(set)
        for edge in traced.edges:
            key = names.key(edge.source_column)
            if edge.kind == Kind.COPY and key == names.key(edge.target_column):
                copied[edge.source_asset].add(key)
        return [
            parent
            for parent in table.parents
            if (keys := copied.get(parent.ref.asset))
            and "*" in (table.node.compiled_code or "*")
            and (STAR in keys or (parent in self._keys and keys >= self._known(parent)))
        ]

    def _known(self, table: DbtRelation) -> set[str]:
        """The keys of its columns. A source's may be known only to another input."""
        return {names.key(column.spelling) for column in self.relation(table).columns}

    def _later_columns(
        self, table: DbtRelation, starred: Iterable[tuple[Ref, str]]
    ) -> Iterator[Edge]:
        """The next run also takes the columns that such a table gains from another input."""
        for source, column in dict.fromkeys(starred):
            parent = self._project.table(source)
            relation = self.relation(parent) if parent else self._context.lookup(source)
            if relation and relation.complete:
                known = ",".join(sorted(names.key(one.spelling) for one in relation.columns))
                ends = (*source, STAR, *table.ref, column, Kind.COPY if column else Kind.UNKNOWN)
                yield Edge(*ends, job=table.node.unique_id, excluded=known, latent=True)

    def _infer(self, table: DbtRelation, spelling: str) -> None:
        """A child reads a column that nothing lists. Follow it up a chain of `select *`."""
        key = names.key(spelling)
        while table in self._keys and not self._has(table, key):
            self.inferred[table][key] = spelling
            if len(whole := self._passes.get(table, [])) != 1:
                if table in self._passes and not whole and self.relations[table].complete:
                    self._guess(
                        table, spelling, "a child reads a column that its SQL does not select"
                    )
                return
            self._edge(whole[0], table, spelling, Kind.COPY)
            table = whole[0]

    def _explain(self, table: DbtRelation, traced: ModelTrace, spelling: str) -> None:
        """The warehouse holds a column that today's SQL does not select by name."""
        if not traced.stars:
            self._guess(table, spelling, "the catalog has a column that the SQL does not select")
        elif len(traced.stars) == 1 and (source := self._project.table(traced.stars[0])):
            self._infer(source, spelling)
            self._edge(source, table, spelling, Kind.COPY)

    def _guess(self, table: DbtRelation, spelling: str, cause: str) -> None:
        """A column of unknown origin is a parent's of the same name, or else could be anything."""
        namesakes = [one for one in table.parents if self._has(one, names.key(spelling))]
        for parent in namesakes:
            self._edge(parent, table, spelling, Kind.UNKNOWN)
        unknown = [] if namesakes else table.parents
        self._untraced(table, unknown, Reason.NO_COLUMN_LINEAGE, cause, spelling)

    def _has(self, table: DbtRelation, key: str) -> bool:
        keys = self._keys.get(table, set())
        return key in keys or key.partition(".")[0] in keys or key in self.inferred[table]

    def _edge(self, parent: DbtRelation, table: DbtRelation, column: str, kind: Kind) -> None:
        self._context.facts.add(
            Edge(*parent.ref, column, *table.ref, column, kind, job=table.node.unique_id)
        )

    def _untraced(
        self,
        table: DbtRelation,
        parents: list[DbtRelation],
        reason: Reason,
        cause: str,
        column: str = "",
    ) -> None:
        """Keep the trail going from asset to asset, and say why it is no finer."""
        for parent in parents:
            edge = Edge(*parent.ref, "", *table.ref, "", job=table.node.unique_id, incomplete=True)
            self._state(table, edge)
            if reason in UNFOLLOWED_CODE:
                detail = f"on the way to {names.label(table.ref.asset)}: {cause}"
                self._state(table, Break(*parent.ref, "", reason, detail))
        self._break(table, column, reason, cause)

    def _state(self, table: DbtRelation, *rows: Row) -> None:
        """Add facts. A break in the table's code says which version of that code it is about."""
        for row in rows:
            if isinstance(row, Break) and row.reason in UNFOLLOWED_CODE:
                code = fingerprint(*(node.raw_code for node in table.built_by))
                self._context.facts.add(row._replace(code=code))
            else:
                self._context.facts.add(row)
        self.edges += (row for row in rows if isinstance(row, Edge))

    def _reads_anything(self, table: DbtRelation, cause: str) -> None:
        detail = f"{table.node.unique_id}: {cause}"
        self._state(table, Break("", "", "", Reason.OPAQUE_CODE, detail))

    def _break(self, table: DbtRelation, column: str, reason: Reason, cause: str) -> None:
        self._state(table, Break(*table.ref, column, reason, cause))
        if table.node.name not in self.untraced[cause][-1:]:
            self.untraced[cause].append(table.node.name)


def _as_listed(table: DbtRelation) -> Relation:
    """Documentation may be partial or out of date. A tagged column counts even so."""
    stored = table.stored_columns()
    documented = table.documented_columns(tagged_only=bool(stored))
    return Relation(table.ref, _distinct(stored, documented), complete=bool(stored))


def _distinct(*lists: Iterable[KnownColumn]) -> tuple[KnownColumn, ...]:
    found: dict[str, KnownColumn] = {}
    for columns in lists:
        for column in columns:
            found.setdefault(names.key(column.spelling), column)
    return tuple(found.values())
