"""A connection's initial SQL, which often fills a temporary table for the data source to read."""

import re
from collections.abc import Callable

from dyetrace.model import names
from dyetrace.model.facts import Ref
from dyetrace.model.kinds import UNFOLLOWED_CODE

from ...context import Relation
from ...sql.parse.mentions import SETS_SEARCH_PATH, tables_mentioned
from ..embedded_sql import replay_script
from .workbook import Workbook

_RESULT = "tableau_result"
_VARIABLE = re.compile(r"\[(?:Tableau(?:ServerUser(?:Full)?|App|Version)|WorkbookName)\]")


class InitialSql:
    def __init__(
        self,
        sql: str,
        dialect: str | None,
        platform: str,
        resolve: Callable[[str], Relation],
        workbook: Workbook,
    ) -> None:
        self._sql = _VARIABLE.sub("NULL", sql)
        self._dialect = dialect
        self._platform = platform
        self._resolve = resolve
        self._workbook = workbook

    def may_fill(self, query: str) -> bool:
        """Whether it names a table that the query reads, or changes where one is looked for."""
        text, read = names.fold(self._sql), tables_mentioned(query, self._dialect)
        if moved := SETS_SEARCH_PATH.search(text):
            enough = 3 if moved["use"] else 2
            if any(len(names.parts(name)) < enough for name in read):
                return True
        tables = (names.key(name).rpartition(".")[2] for name in read)
        return any(re.search(rf"(?<!\w){re.escape(table)}(?!\w)", text) for table in tables)

    def record(self, target: Ref, query: str = "") -> None:
        """Run it, and then the query that fills `target`, in one session."""

        def rename(ref: Ref) -> Ref:
            return target if names.key(ref.asset) == _RESULT else self._resolve(ref.asset).ref

        def lookup(ref: Ref) -> Relation | None:
            found = self._resolve(ref.asset)
            return found if found.columns else None

        script = f"{self._sql}\n;\nCREATE VIEW {_RESULT} AS {query}" if query else self._sql
        workbook = self._workbook
        found = replay_script(
            script,
            lookup,
            rename,
            dialect=self._dialect,
            platform=self._platform,
            job=workbook.name,
        )
        workbook.add(*(asset for asset in found.assets if asset[:2] != target))
        workbook.add(*found.edges, *found.moves, *found.breaks, *found.changes)
        for reason in sorted(UNFOLLOWED_CODE.intersection(row.reason for row in found.breaks)):
            workbook.lose(target, reason, "its initial SQL could not all be followed")
