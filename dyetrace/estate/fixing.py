"""Closing the gaps: in the store, in a warehouse, or in a dbt project."""

from collections.abc import Collection
from pathlib import Path

import pandas as pd

from dyetrace.analysis.audit import Audit
from dyetrace.analysis.fix import plan, sync, targets
from dyetrace.analysis.lookup import Node
from dyetrace.analysis.summary import summarise
from dyetrace.errors import InputError
from dyetrace.estate.core import Core, View
from dyetrace.estate.tagging import hand_tag
from dyetrace.store.record import HAND_TAGS, Draft

_INHERITED = "inherited_from"
"""The field that tells a tag which `fix` recorded from one set by hand."""


class Fixing(Core):
    def fix(
        self,
        *,
        apply: bool = False,
        tag: str | Collection[str] | None = None,
        source: str | None = None,
    ) -> pd.DataFrame:
        """The tags to add, a row for each place and tag, grouped by the hop where they were lost.

        `apply` records them in the store as inherited; `tag` and `source` are as for `audit`. The
        summary has the number `still_missing`, the `unsynced` tags, and `warnings` of what no
        tag cures.
        """

        def edit(draft: Draft, view: View) -> pd.DataFrame:
            rows = _plan(view.only(tag), source)
            if not rows.empty:
                draft.put_hand_tags([*draft.document(HAND_TAGS, []), *_as_inherited(rows)])
            return rows

        recorded = self._change(edit) if apply else None

        def answer(view: View) -> pd.DataFrame:
            view = view.only(tag)
            audit = view.audit_from(source)
            missing = plan.plan(view.record, view.vocabulary, audit)
            unsynced = sync.unsynced(view.record, view.policy)
            return view.answer(
                (missing if recorded is None else recorded)[plan.FIELDS],
                audit.nodes,
                still_missing=len(missing),
                warnings=_warnings(view, audit),
                unsynced={"count": len(unsynced), "first": unsynced.head().to_dict("records")},
            )

        return self._ask(answer)

    def fix_script(
        self, to: str, *, tag: str | Collection[str] | None = None, source: str | None = None
    ) -> str:
        """SQL that sets the missing and the unsynced tags in `snowflake` or `databricks`."""
        from dyetrace.reports.tag_script import tag_script

        if to not in sync.WAREHOUSES:
            raise InputError(f"A script is for {' or '.join(sync.WAREHOUSES)}, not for '{to}'.")

        def answer(view: View) -> str:
            view = view.only(tag)
            graph, audit = view.record.graph, view.audit_from(source)
            rows = _wanted(view, audit, sync.not_in_warehouse(graph, view.policy), source)
            rows = targets.for_warehouse(rows, graph, view.policy, to)
            return tag_script(rows, to, _warnings(view, audit))

        return self._ask(answer)

    def fix_dbt(
        self,
        project: str | Path | None = None,
        *,
        apply: bool = False,
        tag: str | Collection[str] | None = None,
        source: str | None = None,
    ) -> str:
        """The diff that adds the tags to a dbt project's YAML. `apply` also edits the files.

        By default the project is found from the working folder, or from a feed's path. Above the
        diff, a line that starts with `#` names each tag that could not be added.
        """
        from dyetrace.editing.dbt import tag_project

        if apply and self._read_only:
            raise InputError("This estate is open read-only.")

        def answer(view: View) -> tuple[pd.DataFrame, list[Path]]:
            view = view.only(tag)
            graph, audit = view.record.graph, view.audit_from(source)
            recorded = sync.not_in_feeds(graph, view.policy)
            declared = graph.assets.id[graph.assets.definition.str.startswith("dbt:")]
            rows = _wanted(view, audit, recorded[recorded.asset.isin(declared)], source)
            paths = [path for about in view.record.feeds.values() for path in about["paths"]]
            feeds = [Path(path) for path in paths if "://" not in path]
            return targets.for_dbt(rows, graph, view.policy), feeds

        return tag_project(*self._ask(answer), project, apply=apply)

    def undo_fix(self) -> pd.DataFrame:
        """Remove every tag that `fix` recorded, and return them. Tags set by hand stay."""

        def edit(draft: Draft, view: View) -> pd.DataFrame:
            hand_tags = draft.document(HAND_TAGS, [])
            if removed := [each for each in hand_tags if _INHERITED in each]:
                draft.put_hand_tags([each for each in hand_tags if _INHERITED not in each])
            fields = ["asset", "column", "tag", _INHERITED]
            return pd.DataFrame(removed, columns=fields, dtype="str")

        return self._change(edit)


def _plan(view: View, source: str | None) -> pd.DataFrame:
    return plan.plan(view.record, view.vocabulary, view.audit_from(source))


def _wanted(view: View, audit: Audit, recorded: pd.DataFrame, source: str | None) -> pd.DataFrame:
    if source is not None:
        recorded = recorded[recorded.node.isin(audit.nodes.index)]
    return targets.wanted(plan.missing(view.record, view.vocabulary, audit), recorded)


def _warnings(view: View, audit: Audit) -> list[str]:
    return [*summarise(view.record, view.vocabulary, audit)["warnings"], *plan.not_cured(audit)]


def _as_inherited(rows: pd.DataFrame) -> list[dict[str, str]]:
    return [
        hand_tag(
            Node(row.node, row.asset_id, row.platform, row.asset, row.column),
            f"{row.tag}={row.value}".removesuffix("="),
            **{_INHERITED: row.origin},
        )
        for row in rows.itertuples()
    ]
