"""A statement that one row of a log prepares, and later rows of its session execute."""

import re

from .rows import LoggedQuery

_BY_NAME = re.compile(r"(?i)\s*(?P<verb>prepare|execute)\s+(?P<name>\w+)")


class PreparedStatements:
    def __init__(self) -> None:
        self._texts: dict[tuple[str, str], str] = {}

    def completed(self, query: LoggedQuery) -> LoggedQuery:
        """An EXECUTE with its PREPARE in front. Call this for each row, in order."""
        if not (found := _BY_NAME.match(query.sql)):
            return query
        key = query.session, found["name"].lower()
        if found["verb"].lower() == "execute" and key in self._texts:
            return query._replace(sql=f"{self._texts[key]}\n;{query.sql}")
        if found["verb"].lower() == "prepare" and not query.failed:
            self._texts.pop(key, None)
            if ";" not in query.sql.rstrip(";"):  # any other statement of its row runs only once
                self._texts[key] = query.sql
        return query
