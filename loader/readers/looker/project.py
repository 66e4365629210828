"""A project's files, and what each model sees of them through its includes."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from functools import cached_property, reduce
from pathlib import Path
from typing import NamedTuple

from dyetrace.model import names
from dyetrace.model.connections import Connection

from ... import sql
from ...context import Context
from ...files.sources import File
from ..bi import UNKNOWN
from .lookml import Lookml, parse

FIELDS = ("dimension", "dimension_group", "measure")

_CONSTANT = re.compile(r"@\{(\w+)\}")


class Project:
    def __init__(self, root: Path, files: Sequence[File], context: Context) -> None:
        self._context = context
        by_path = {
            file.path.absolute().relative_to(root.absolute()).as_posix(): file for file in files
        }
        self.dashboards = [file for file in files if file.suffix == ".lookml"]
        self._files = {path: parse(f) for path, f in by_path.items() if f.suffix == ".lkml"}
        manifest = self._files.get("manifest.lkml", Lookml())
        self.name = manifest["project_name"] or root.resolve().name
        self._constants = {each.name: each["value"] for each in manifest.each("constant")}

    def triggers(self) -> Iterator[tuple[str, str]]:
        """The name and the SQL of each trigger, which Looker runs on a schedule."""
        for file in self._files.values():
            yield from ((group.name, group["sql_trigger"]) for group in file.each("datagroup"))
            for view in file.each("view"):
                yield from ((view.name, t["sql_trigger_value"]) for t in view.each("derived_table"))

    @property
    def builds_on_another(self) -> bool:
        """It extends, refines or queries what it imports, or sets that project's constants."""
        files = self._files.values()
        if not any(one.startswith("//") for file in files for one in file.lists.get("include", ())):
            return False
        blocks = [block for file in files for block in file.each("view", "explore")]
        used = {(b.kind, name) for b in blocks for name in (b.name, *b.lists.get("extends", ()))}
        derived = (table for block in blocks for table in block.each("derived_table"))
        used |= {("explore", one.name) for table in derived for one in table.each("explore_source")}
        defined = {(block.kind, block.name) for block in blocks if not block.name.startswith("+")}
        imports = (
            one for file in files for one in file.each("local_dependency", "remote_dependency")
        )
        overrides = any(one.each("override_constant") for one in imports)
        return overrides or not {(kind, name.lstrip("+")) for kind, name in used} <= defined

    def with_constants(self, text: str) -> str:
        return _CONSTANT.sub(lambda found: self._constants.get(found[1], UNKNOWN), text)

    def models(self) -> Iterator["LookerModel"]:
        """The files that no model includes are read last, as a model without a name."""
        connections, left = set(), dict.fromkeys(self._files)
        for path, file in self._files.items():
            if path.endswith(".model.lkml"):
                included = self._included(path, {})
                files = [self._files[each] for each in included]
                named = file["connection"] or next(
                    filter(None, (f["connection"] for f in files)), ""
                )
                connections.add(self.with_constants(named))
                left = {each: None for each in left if each not in included}
                name = posixpath.basename(path).removesuffix(".model.lkml")
                yield self._model(name, self.with_constants(named), files, files)
        if own := [self._files[path] for path in left if self._files[path].each("view", "explore")]:
            files = [*(file for file in self._files.values() if file not in own), *own]
            yield self._model("", connections.pop() if len(connections) == 1 else "", files, own)

    def _included(self, path: str, found: dict[str, bool]) -> list[str]:
        """In the order that refinements apply: a file comes after those that it includes."""
        found[path], order = True, []
        for pattern in self._files[path].lists.get("include", ()):
            whole = posixpath.normpath(posixpath.join("/", posixpath.dirname(path), pattern))
            for other in self._files:
                if other not in found and _matches(f"/{other}", whole):
                    order += self._included(other, found)
        return [*order, path]

    def _model(
        self, name: str, connection: str, files: list[Lookml], own: list[Lookml]
    ) -> "LookerModel":
        mapped = self._context.connections.get(names.fold(connection), Connection())
        dialect = sql.dialect_for(mapped.platform or self._context.dialect)
        wanted = {(b.kind, b.name.lstrip("+")) for file in own for b in file.blocks}
        return LookerModel(self, name, mapped, dialect, files, wanted)


def _matches(path: str, pattern: str) -> bool:
    """An include may leave out `.lkml` or `.view.lkml`. Only `**` crosses folders."""
    if "**" not in pattern and path.count("/") != pattern.count("/"):
        return False
    pattern = pattern.replace("**/", "*")
    return any(fnmatch(path, pattern + end) for end in ("", ".lkml", ".view.lkml", ".explore.lkml"))


class JoinedView(NamedTuple):
    """A view as an explore knows it."""

    name: str
    view: str
    join: Lookml


class LookerModel:
    def __init__(
        self,
        project: Project,
        name: str,
        connection: Connection,
        dialect: str | None,
        files: list[Lookml],
        own: set[tuple[str, str]],
    ) -> None:
        self.project, self.name, self.connection, self.dialect = project, name, connection, dialect
        self.views, self.explores = _resolved(files, "view"), _resolved(files, "explore")
        self._own = own
        self._fields: dict[str, dict[str, Lookml]] = {}

    def own(self, kind: str) -> list[Lookml]:
        """The views or explores to record. One that only exists to be extended holds no data."""
        blocks = (self.views if kind == "view" else self.explores).values()
        return [b for b in blocks if (kind, b.name) in self._own and b["extension"] != "required"]

    def aliases(self, explore: Lookml) -> list[JoinedView]:
        base = explore["from"] or explore["view_name"] or explore.name
        first = JoinedView(explore["view_name"] or explore.name, base, Lookml())
        return [first, *(JoinedView(j.name, j["from"] or j.name, j) for j in explore.each("join"))]

    def views_called(self, name: str) -> list[str]:
        """`${buyer.email}` may mean a view, or any view that is joined under that name."""
        found = dict.fromkeys([name, *self._joined_as.get(name, ())])
        return [view for view in found if view in self.views]

    def field(self, view: str, name: str) -> Lookml | None:
        """A dimension group is one field, whichever of its timeframes is named."""
        if view not in self._fields:
            blocks = self.views.get(view, Lookml()).each(*FIELDS, "filter", "parameter")
            named = [(block.name, block) for block in blocks]
            named += [(alias, block) for block in blocks for alias in block.lists.get("alias", ())]
            self._fields[view] = {names.fold(name): block for name, block in reversed(named)}
        fields, name = self._fields[view], names.fold(name)
        cuts = [index for index, character in enumerate(name) if character == "_"]
        shorter = [*(name[:cut] for cut in reversed(cuts)), *(name[cut + 1 :] for cut in cuts[:1])]
        groups = (fields[s] for s in shorter if s in fields and _has_timeframes(fields[s]))
        return fields.get(name) or next(groups, None)

    @cached_property
    def _joined_as(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for explore in self.explores.values():
            for alias in self.aliases(explore):
                found[alias.name].append(alias.view)
        return found


def _has_timeframes(field: Lookml) -> bool:
    return field.kind == "dimension_group" or field["type"] == "time"


def _resolved(files: Iterable[Lookml], kind: str) -> dict[str, Lookml]:
    """Each view or explore, with its refinements and with what it extends."""
    blocks = [block for file in files for block in file.each(kind)]
    refined = {block.name: block for block in blocks if not block.name.startswith("+")}
    for block in blocks:
        if block.name.startswith("+"):
            refined[block.name[1:]] = refined.get(block.name[1:], Lookml(kind)).overlaid(block)
    done: dict[str, Lookml] = {}

    def extended(name: str) -> Lookml:
        if name not in done:
            done[name] = block = refined[name]  # which also ends a cycle
            bases = [extended(base) for base in block.lists.get("extends", ()) if base in refined]
            if bases:
                done[name] = reduce(Lookml.overlaid, [*bases, block])
                done[name].values["extension"] = block["extension"]
                _keep_one_table(done[name], [block, *reversed(bases)])
        return done[name]

    return {name: extended(name) for name in refined}


def _keep_one_table(view: Lookml, nearest_first: list[Lookml]) -> None:
    """A table's name and a derived table replace each other."""
    says = (b for b in nearest_first if b["sql_table_name"] or b.one("derived_table"))
    if (nearest := next(says, None)) and nearest["sql_table_name"]:
        view.blocks = [block for block in view.blocks if block.kind != "derived_table"]
