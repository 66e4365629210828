"""Calls of unread functions that, by their names, fetch a sensitive column: `email_of(id)`."""

import re

import pandas as pd

from dyetrace.graph.ids import pick
from dyetrace.graph.tags import SEPARATOR
from dyetrace.lineage import queries
from dyetrace.lineage.audit import Audit
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.kinds import MAY_LOOK_UP
from dyetrace.store.record import Record

_OF_ANYTHING = {"code", "date", "id", "key", "name", "number", "text", "title", "type", "value"}
"""Such a column counts only with its table's name before it: `user_name`."""
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")


def suspect_lookups(
    record: Record, vocabulary: Vocabulary, audit: Audit, breaks: pd.DataFrame
) -> pd.DataFrame:
    """Their rows of `breaks`, with the tags of the columns that they name, one to a line.

    The function or its result must have a source's name in its own, and no argument may have it:
    `clean_name(product_name)` is no lookup.
    """
    calls = breaks[breaks.detail.str.startswith(MAY_LOOK_UP)].assign(tag="")
    if calls.empty:
        return calls
    sources = audit.nodes[audit.nodes.is_source & (audit.nodes.column != "")]
    named: dict[str, set[str]] = {}
    for asset, column, tagset in sources[["asset", "column", "tagset"]].to_numpy().tolist():
        owner = asset.rpartition(".")[2].lower().removesuffix("s")
        name = f"{owner} {column}" if column.lower() in _OF_ANYTHING else column
        named.setdefault(_words(name), set()).update(vocabulary.governed(tagset))
    flows = queries.flows(record, calls.node, upstream=True)
    columns = queries.nodes(record, pd.concat([calls.node, flows.source])).column
    given = pick(columns, flows.source, "").map(_words).groupby(flows.target).sum()
    arrived = audit.arrivals[audit.arrivals.target.isin(calls.node)]
    audited = set(zip(arrived.target.tolist(), arrived.tag, strict=True))

    def tags(node: int, detail: str) -> str:
        function = detail.removeprefix(MAY_LOOK_UP).rpartition(".")[2]
        own = _words(function) + _words(columns.get(node, ""))
        fetched = (
            name
            for name in named
            if (name in own or _ends(function, name)) and name not in given.get(node, "")
        )
        found = {tag for name in fetched for tag in named[name] if (node, tag) not in audited}
        return SEPARATOR.join(sorted(found))

    calls = calls.assign(tag=list(map(tags, calls.node.tolist(), calls.detail)))
    return calls[calls.tag != ""]


def _ends(function: str, words: str) -> bool:
    """A function's name is folded, so `fnGetEmail` has lost the capitals that part its words."""
    name = words.replace(" ", "")
    return len(name) > 3 and bool(re.search(rf"{re.escape(name)}(?:$|by|for|of|from)", function))


def _words(name: str) -> str:
    """So that one name is a substring of another only if its words are among the other's."""
    return f" {' '.join(_WORD.findall(name)).lower()} "
