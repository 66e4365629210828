"""Tags and owners, out of the many shapes that people give `tags` and `meta`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ...files.lenient import Json, text
from ...locations import without_secrets
from .artifacts import DbtNode, DocumentedColumn, TagFields

_BOOKKEEPING = frozenset(
    {
        *("contact", "description", "email_contact", "label", "maturity", "model_maturity"),
        *("purpose", "retention_days", "team", "url"),
        # Settings of the BI and monitoring tools that keep them in `meta`.
        *("additional_dimensions", "dimension", "elementary", "joins", "metrics"),
    }
)
_HOLDERS = frozenset(
    {"tags", "terms", "labels", "classifiers", "policy_tags", "database_tags", "snowflake_tags"}
)
"""Keys whose values are the tags."""

_LONGEST_VALUE = 200
_SECRET = re.compile(r"(password|passwd|secret|token|(api|access|private|secret).?key)$", re.I)
_ANSWERS = frozenset({"true", "false", "yes", "no", "y", "n", "0", "1", "none", "off"})


def tags_of(item: DbtNode | DocumentedColumn) -> list[tuple[str, str]]:
    """Each tag with its value. Nested keys are dotted, as in `pii.type=email`."""
    meta = item.all_meta if isinstance(item, DbtNode) else item.meta | item.config.meta
    found = list(_flatten(meta, ""))
    for at in (item, item.config):
        listed = [at.tags, at.policy_tags, at.classifiers, at.databricks_tags, at.labels]
        found.extend(_flatten(list(filter(None, listed)), ""))
    return list(dict.fromkeys(found))


def on_some_branches(configs: Iterable[Json], ways: int) -> list[tuple[str, str]]:
    """The tags in these calls of `config` that not all of the ways through a template set."""
    given = ([one.get(key) for key in TagFields.model_fields] for one in configs)
    counts = Counter(tag for values in given for tag in set(_flatten(values, "")))
    return [tag for tag, count in counts.items() if count < ways]


def as_text(value: object) -> str:
    """An owner or a purpose, given as a word, a list or a record with a name."""
    if isinstance(value, dict):
        return as_text(value.get("name") or value.get("email"))
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_text, value)))
    return "" if value is None else text(str(value))


def _flatten(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict) and path and value.get("enabled") is False:
        yield text(path), "false"
    elif isinstance(value, dict):
        for key, inner in value.items():
            word = key.lower().replace("-", "_")
            if word in _HOLDERS:
                yield from _flatten(inner, "")
            elif not _is_bookkeeping(word):
                yield from _flatten(inner, f"{path}.{key}" if path else key)
            elif path and inner and len(value) == 1:
                yield path, ""  # `pii: {purpose: billing}` still says that this is PII
    elif isinstance(value, list):
        for inner in value:
            yield from _flatten(inner, path)
    elif path:
        said = str(value).lower() if isinstance(value, bool | None) else text(str(value))
        # `password: true` says what a column holds. Any other value may be a password.
        hidden = _SECRET.search(path) and said.lower() not in _ANSWERS
        yield text(path), "" if hidden or len(said) > _LONGEST_VALUE else without_secrets(said)
    elif isinstance(value, str):
        yield from ((text(tag), "") for tag in value.split(",") if tag.strip())


def _is_bookkeeping(word: str) -> bool:
    return word in _BOOKKEEPING or word.endswith(("owner", "owners", "steward"))
