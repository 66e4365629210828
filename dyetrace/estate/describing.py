"""Owners and descriptions set by hand. They outlive every reload."""

import pandas as pd

from dyetrace.analysis import lookup
from dyetrace.errors import InputError
from dyetrace.estate.core import Core, View
from dyetrace.stamps import stamp
from dyetrace.store.record import EDITS, Draft


class Describing(Core):
    def describe(
        self, name: str, *, owner: str | None = None, description: str | None = None
    ) -> pd.DataFrame:
        """Set an asset's owner or description, over what any feed says. Returns the changes.

        None leaves a field as it is. An empty text goes back to what the feeds say.
        """
        given = {"owner": owner, "description": description}
        values = {field: text.strip() for field, text in given.items() if text is not None}

        def edit(draft: Draft, view: View) -> pd.DataFrame:
            node = lookup.find(view.record, name)
            if node.column:
                raise InputError(f"{node.label} is a column. Only an asset can be described.")
            where = {"platform": node.platform, "asset": node.asset}
            changes = [where | {"field": field, "value": text} for field, text in values.items()]
            kept = [
                each
                for each in draft.document(EDITS, [])
                if each["field"] not in values or not _is_about(view, each, node)
            ]
            draft.put_document(EDITS, [*kept, *(c | stamp() for c in changes if c["value"])])
            self._merge(draft)
            return pd.DataFrame(changes, columns=["asset", "field", "value"])

        return self._change(edit)


def _is_about(view: View, edit: dict[str, str], node: lookup.Node) -> bool:
    """A later feed may have given the asset a longer name, or a platform."""
    name = f"{edit['platform']}:{edit['asset']}".removeprefix(":")
    return node in lookup.matches(view.record, name)
