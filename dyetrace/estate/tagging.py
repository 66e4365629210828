"""Tags and descriptions set by hand. They outlive every reload."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from dyetrace import names
from dyetrace.analysis import lookup
from dyetrace.analysis.lookup import Node
from dyetrace.analysis.renaming import entries_at, where
from dyetrace.errors import InputError
from dyetrace.estate.core import Core, View
from dyetrace.graph.tags import spell_tag, split_tag
from dyetrace.stamps import stamp
from dyetrace.store.record import HAND_TAGS, Draft


class Tagging(Core):
    def tag(self, name: str, tag: str) -> pd.DataFrame:
        """Set a tag, such as `PII` or `sensitivity=high`, on a column or an asset."""
        if not (spelled := spell_tag(tag)):
            raise InputError(f"'{tag}' is no tag: it is empty, or says that it does not apply.")

        def edit(draft: Draft, view: View) -> pd.DataFrame:
            node = lookup.find(view.record, name)
            others, _ = _split(draft, node, spelled, whole=True)
            draft.put_hand_tags([*others, hand_tag(node, spelled)])
            return _rows(node, [spelled])

        return self._change(edit)

    def untag(self, name: str, tag: str) -> pd.DataFrame:
        """Remove a tag that was set by hand. A feed's tag is changed where the feed comes from."""

        def edit(draft: Draft, view: View) -> pd.DataFrame:
            node = lookup.find(view.record, name)
            others, removed = _split(draft, node, tag)
            if not removed:
                raise InputError(_why_not(view, node, tag))
            draft.put_hand_tags(others)
            return _rows(node, [each["tag"] for each in removed])

        return self._change(edit)


def hand_tag(node: Node, tag: str, **more: Any) -> dict[str, Any]:
    """An item of the store's list of hand-set tags."""
    return where(node) | {"tag": tag} | stamp() | more


def _split(
    draft: Draft, node: Node, tag: str, *, whole: bool = False
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """The hand-set tags: all the others, and this one on this node."""
    hand_tags = draft.document(HAND_TAGS, [])
    alike = [each for each in hand_tags if _is(each["tag"], tag, whole=whole)]
    here = entries_at(draft.graph.assets, node, alike)
    return [each for each in hand_tags if each not in here], here


def _is(stored: str, given: str, *, whole: bool = False) -> bool:
    """Unless `whole`, a name alone matches the tag whatever its value."""
    forms = [stored] if whole else [stored, split_tag(stored)[0]]
    return names.fold(spell_tag(given)) in map(names.fold, forms)


def _why_not(view: View, node: Node, tag: str) -> str:
    tags = view.record.graph.tags
    for row in tags[tags.node.isin([node.id, node.asset_id])].itertuples():
        if _is(row.tag, tag) and row.feed:
            return (
                f"{node.label} has {row.tag} from the feed {row.feed}, not by hand. "
                "Remove it there and load the feed again."
            )
        if _is(row.tag, tag):
            return f"{node.label} has {row.tag} through its asset. Untag {node.asset} instead."
    return f"{node.label} has no tag {tag}."


def _rows(node: Node, tags: Iterable[str]) -> pd.DataFrame:
    return pd.DataFrame([{"asset": node.asset, "column": node.column, "tag": tag} for tag in tags])
