"""What a run's facets tell of its work, besides the datasets that the event lists."""

import re
from collections.abc import Iterator

from ...files.lenient import Json, mapping, mappings, text

_TRANSFER = re.compile(r"[A-Za-z0-9]To[A-Z]\w*Operator$|GenericTransfer$")
_A_STATEMENT = re.compile(
    r"(?is)\s*(?:(?:select|with|create|update|export|unload)\s.*\sfrom"
    r"|(?:insert|merge)\s+(?:into|overwrite))\s"
)
_A_COMMAND = re.compile(r"(?:\w+_)?(?:command|cmds|arguments)")
_A_DESTINATION = re.compile(r"tableId|destination_\w*table")
_PROSE = frozenset({"description", "doc", "doc_md", "subject", "task_display_name"})


class Task:
    def __init__(self, facets: Json) -> None:
        self._facets = facets
        task = mapping(live(facets.get("airflow")).get("task"))
        unknown = mappings(live(facets.get("unknownSourceAttribute")).get("unknownItems"))
        self._operators = [task.get("operator_class"), *(one.get("name") for one in unknown)]
        texts = _texts([task, *(one.get("properties") for one in unknown)])
        self._settings = [(key, value) for key, value in texts if key not in _PROSE]

    @property
    def is_transfer(self) -> bool:
        has_destination = any(_A_DESTINATION.fullmatch(key) for key, _ in self._settings)
        return has_destination or any(_TRANSFER.search(text(name)) for name in self._operators)

    @property
    def has_outlets(self) -> bool:
        return any(key == "outlets" and value != "[]" for key, value in self._settings)

    @property
    def sql(self) -> str:
        """The statements that the producer did not parse."""
        errors = mappings(live(self._facets.get("extractionError")).get("errors"))
        found = [text(error.get("task")) for error in errors]
        found += [one for key, one in self._settings if key == "sql" or _A_STATEMENT.match(one)]
        return ";\n".join(dict.fromkeys(one for one in found if " " in one))

    @property
    def commands(self) -> str:
        return "\n".join(value for key, value in self._settings if _A_COMMAND.fullmatch(key))

    @property
    def every_text(self) -> str:
        """Where nothing else says what the run read, any of them may name it."""
        plan = _texts(self._facets.get("spark.logicalPlan"))
        return "\n".join(value for _, value in (*self._settings, *plan))


def live(facet: object) -> Json:
    """Empty if the facet is absent or marked `_deleted`."""
    return {} if mapping(facet).get("_deleted") is True else mapping(facet)


def _texts(node: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Each one in some JSON, with the key that it stands under."""
    if isinstance(node, dict):
        for name, value in node.items():
            yield from _texts(value, name)
    elif isinstance(node, list):
        for item in node:
            yield from _texts(item, key)
    elif isinstance(node, str):
        yield key, node
