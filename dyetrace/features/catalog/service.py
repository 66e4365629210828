"""Searching, and the tags and descriptions that people set. Those outlive every reload."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from dyetrace.features.catalog.search import search
from dyetrace.graph.tags import spell_tag, split_tag
from dyetrace.lineage import lookup, queries
from dyetrace.lineage.lookup import Node
from dyetrace.lineage.queries import Route
from dyetrace.lineage.saved_names import (
    UNTAGGED,
    entries_at,
    hand_tag,
    is_origin,
    on_lost_place,
    where,
)
from dyetrace.lineage.view import View
from dyetrace.model import names
from dyetrace.model.answers.catalog import TagRow
from dyetrace.model.errors import InputError
from dyetrace.model.stamps import stamp
from dyetrace.store.record import EDITS, HAND_TAGS, Draft
from dyetrace.workspace import Workspace


def search_catalog(workspace: Workspace, text: str) -> pd.DataFrame:
    return workspace.ask(lambda view: search(view.record, view.vocabulary, text))


def add_tag(workspace: Workspace, name: str, tag: str) -> pd.DataFrame:
    if not (spelled := spell_tag(tag)):
        raise InputError(f"'{tag}' is no tag: it is empty, or says that it does not apply.")

    def edit(draft: Draft, view: View) -> pd.DataFrame:
        node = lookup.find(view.record, name)
        others, here = _split(draft, node, spelled, whole=True)
        # A decision that set this tag says who did and why, which a bare tag would not.
        if not any("decision" in each for each in here):
            role = {"on_copy": True} if _is_handed_down(view, node, spelled) else {}
            draft.put_hand_tags([*others, hand_tag(node, spelled, **role)])
        draft.log_as("tag", node.label, spelled)
        return _rows(node, [spelled])

    return workspace.change(edit)


def remove_tag(workspace: Workspace, name: str, tag: str) -> pd.DataFrame:

    def edit(draft: Draft, view: View) -> pd.DataFrame:
        if stranded := _on_lost_place(view, name, tag):
            draft.put_hand_tags([e for e in draft.document(HAND_TAGS, []) if e not in stranded])
            draft.log_as("untag", name, tag)
            return pd.DataFrame(stranded, columns=TagRow.columns())
        node = lookup.find(view.record, name)
        others, removed = _split(draft, node, tag)
        if not removed:
            raise InputError(_why_not(view, node, tag))
        draft.put_hand_tags(others)
        _note_untagged(draft, view, node, removed)
        draft.log_as("untag", node.label, tag)
        return _rows(node, [each["tag"] for each in removed])

    return workspace.change(edit)


def _is_handed_down(view: View, node: Node, tag: str) -> bool:
    """Whether data with this tag already flows into the node, so that it is no source."""
    governed = view.policy.means(tag)
    route = Route(view.vocabulary.hops_carrying(governed))
    above = queries.reach(view.record, [node.id], route, upstream=True).node
    nodes = queries.finest(queries.nodes(view.record, above[above != node.id]))
    tagsets = nodes.tagset[~nodes.deleted].unique()
    return any(governed.intersection(view.vocabulary.governed(each)) for each in tagsets)


def _note_untagged(draft: Draft, view: View, node: Node, removed: list[dict[str, Any]]) -> None:
    """So that `check` can say that the copies of a former source are no longer audited."""
    noted = draft.document(UNTAGGED, [])
    sources = [e["tag"] for e in removed if is_origin(e) and view.policy.means(e["tag"])]
    if new := [entry for tag in sources if (entry := where(node) | {"tag": tag}) not in noted]:
        draft.put_document(UNTAGGED, [*noted, *new])


def _on_lost_place(view: View, name: str, tag: str) -> list[dict[str, Any]]:
    """A hand-set tag outlives its column, and must still be open to removal."""
    if lookup.matches(view.record, name):
        return []
    entries = on_lost_place(view.record.document(HAND_TAGS, []), name)
    return [each for each in entries if _is(each["tag"], tag)]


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
    tags = tags[tags.node.isin([node.id, node.asset_id])]
    for held, feed in zip(tags.tag, tags.feed, strict=True):
        if _is(held, tag) and feed:
            return (
                f"{node.label} has {held} from the feed {feed}, not by hand. "
                "Remove it there and load the feed again."
            )
        if _is(held, tag):
            return f"{node.label} has {held} through its asset. Untag {node.asset} instead."
    return f"{node.label} has no tag {tag}."


def _rows(node: Node, tags: Iterable[str]) -> pd.DataFrame:
    return pd.DataFrame([{"asset": node.asset, "column": node.column, "tag": tag} for tag in tags])


def describe(
    workspace: Workspace, name: str, *, owner: str | None = None, description: str | None = None
) -> pd.DataFrame:
    given = {"owner": owner, "description": description}
    values = {field: text.strip() for field, text in given.items() if text is not None}

    def edit(draft: Draft, view: View) -> pd.DataFrame:
        node = lookup.find(view.record, name)
        if node.column:
            raise InputError(f"{node.label} is a column. Only an asset can be described.")
        asset = {"platform": node.platform, "asset": node.asset}
        changes = [asset | {"field": field, "value": text} for field, text in values.items()]
        kept = [
            each
            for each in draft.document(EDITS, [])
            if each["field"] not in values or not _is_about(view, each, node)
        ]
        draft.put_document(EDITS, [*kept, *(c | stamp() for c in changes if c["value"])])
        workspace.merge(draft)
        draft.log_as("describe", node.label, ", ".join(values))
        return pd.DataFrame(changes, columns=["asset", "field", "value"])

    return workspace.change(edit)


def _is_about(view: View, edit: dict[str, str], node: lookup.Node) -> bool:
    """A later feed may have given the asset a longer name, or a platform."""
    name = names.full_name(edit["platform"], edit["asset"])
    return node in lookup.matches(view.record, name)
