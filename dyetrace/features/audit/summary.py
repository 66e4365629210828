"""What matters most about an audit, in a few figures."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from dyetrace.graph.ids import each_distinct, pick
from dyetrace.lineage.audit import Audit, some
from dyetrace.lineage.batches import expanded
from dyetrace.lineage.blind_spots import blind_spots
from dyetrace.lineage.doubtful import (
    by_exports_alone,
    doubtful_copies,
    guessed_functions,
    untagged_origins,
)
from dyetrace.lineage.unsynced import only_in_dyetrace
from dyetrace.lineage.vocabulary import Vocabulary
from dyetrace.model.answers.audit import HotSpotRow
from dyetrace.model.kinds import Verdict
from dyetrace.output.wording import count
from dyetrace.store.record import Record

FIGURES = ["headline", "sources", "rows", "gaps", "reviews", "coverage"]
FIGURES += ["blind_spots", "only_in_dyetrace"]
SETTLED = [Verdict.PROPAGATED, Verdict.EXCEPTED]
"""The verdicts that count towards coverage. An open review does not."""

_HOT_SPOTS = 5
_UNGOVERNED = 10


def summarise(
    record: Record, vocabulary: Vocabulary, audit: Audit, doubtful: pd.DataFrame | None = None
) -> dict[str, Any]:
    """`doubtful` is the answer of `doubtful_copies`, if the caller has it."""
    rows = audit.compact_rows
    if doubtful is None:
        doubtful = doubtful_copies(record, vocabulary, audit)
    return figures(record, vocabulary, audit) | {
        "verdicts": {each.value: int((rows.verdict == each).sum()) for each in Verdict},
        "hot_spots": hot_spots(audit, vocabulary).head(_HOT_SPOTS).to_dict("records"),
        "ungoverned": _ungoverned(record, vocabulary),
        "warnings": [
            *_doubts(record, vocabulary, audit.nodes[audit.nodes.is_source], rows),
            *_on_trust(record, vocabulary, audit, doubtful),
            *audit.warnings.warning,
        ],
    }


def figures(record: Record, vocabulary: Vocabulary, audit: Audit) -> dict[str, Any]:
    """`FIGURES`: coverage, and all that must be said beside it. `headline` says it in words."""
    rows = audit.compact_rows
    settled = rows.verdict.isin(SETTLED)
    local = only_in_dyetrace(record.graph, vocabulary.policy, audit)
    resting = settled & local.under(rows)
    found: dict[str, Any] = {
        "sources": int(audit.nodes.is_source.sum()),
        "rows": len(rows),
        "gaps": int(rows.gap.sum()),
        "reviews": int((rows.verdict == Verdict.REVIEW).sum()),
        "coverage": _percentage(settled),
        "blind_spots": len(blind_spots(record, vocabulary, audit)),
        "only_in_dyetrace": {
            "tags": local.tags,
            "flows": int(resting.sum()),
            "coverage_without": _percentage(settled & ~resting),
        },
    }
    return found | {"headline": _headline(found)}


def _percentage(settled: pd.Series) -> float | None:
    """It is never rounded up."""
    return 1000 * int(settled.sum()) // len(settled) / 10 if len(settled) else None


def _headline(found: dict[str, Any]) -> str:
    spots, local = count(found["blind_spots"], "blind spot"), found["only_in_dyetrace"]
    if not found["rows"]:
        return f"No flow was audited, from {count(found['sources'], 'source')}, with {spots}."
    sentences = [
        f"Coverage {found['coverage']:g}%, with {spots}.",
        f"{count(found['gaps'], 'gap')} and {count(found['reviews'], 'open review')} in "
        f"{count(found['rows'], 'flow')} from {count(found['sources'], 'source')}.",
    ]
    if local["tags"]:
        sentences.append(
            f"Without the {count(local['tags'], 'tag')} set only in dyetrace, coverage is "
            f"{local['coverage_without']:g}%."
        )
    return " ".join(sentences)


def hot_spots(audit: Audit, vocabulary: Vocabulary) -> pd.DataFrame:
    """The hops where gaps start, those with the most first."""
    rows, findings = audit.compact_rows, audit.compact_findings
    gaps = rows[["lost_at_id", "source", "gap"]][rows.gap]
    spots = gaps.groupby("lost_at_id").agg(source=("source", "first"), gaps=("gap", "size"))
    steps = findings[findings.target.isin(spots.index) & findings.source.isin(spots.source)]
    steps = expanded(steps.drop_duplicates(["source", "target"]))
    spots = spots.reset_index(names="target").merge(steps, on=["source", "target"])
    described = pd.DataFrame(
        {
            "lost_at": pick(audit.nodes.label, spots.target, ""),
            "via": pick(audit.nodes.label, spots.via, ""),
            "kind": vocabulary.kinds(spots.hop),
            "owner": pick(audit.nodes.owner, spots.target, ""),
            "gaps": spots.gaps,
        }
    )
    return described[HotSpotRow.columns()].sort_values(
        ["gaps", "lost_at"], ascending=[False, True], ignore_index=True
    )


def _ungoverned(record: Record, vocabulary: Vocabulary) -> dict[str, Any]:
    tags = record.graph.tags.drop_duplicates(["node", "tag"]).tag
    counts = tags[~each_distinct(tags, lambda tag: bool(vocabulary.policy.means(tag)), "bool")]
    counts = counts.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    return {"tags": len(counts), "commonest": counts.head(_UNGOVERNED).to_dict()}


def _doubts(
    record: Record, vocabulary: Vocabulary, sources: pd.DataFrame, rows: pd.DataFrame
) -> list[str]:
    """The reasons why few gaps might not mean that all is well."""
    if not record.feeds:
        return [f"Nothing is loaded in {record.snapshot.address}, so nothing was audited."]
    if sources.empty:
        governed = ", ".join(vocabulary.policy.tags)
        return [
            f"No source: nothing here has a governed tag ({governed}), so nothing was audited. "
            "This is not a pass. Tag a column, or name your own tags with --tag or the policy."
        ]
    in_full = (sources.platform + ":" + sources.label).str.removeprefix(":")
    labels = sources.label.mask(sources.label.duplicated(keep=False), in_full)
    alone = labels[~sources.index.isin(rows.source)].tolist()
    if not alone:
        return []
    return [
        f"No known lineage carries the values of {len(alone):,} of {count(len(sources), 'source')} "
        f"({some(alone)}). Such a source may be unused or masked. It may also have copies that "
        "are not traced, or that are older than the loaded code."
    ]


def _on_trust(
    record: Record, vocabulary: Vocabulary, audit: Audit, doubtful: pd.DataFrame
) -> Iterator[str]:
    if len(doubtful):
        named = some(set(pick(audit.nodes.label, doubtful.node, "")))
        yield f"Some copies count as tagged, and may not be ({named}). `dyetrace check` says why."
    if exported := by_exports_alone(record, audit):
        yield (
            f"A log saw some copies made again or untagged ({some(exported)}), and an export lists "
            "their tags. If the export is older than that, load a new one."
        )
    if guessed := guessed_functions(vocabulary):
        yield (
            f"Some calls name no schema, and are taken for the policy's function ({some(guessed)})"
            ". Write the call as the policy does, or the other way round."
        )
    if origins := untagged_origins(record, vocabulary, audit):
        yield (
            f"Some sources are copies of untagged columns ({some(origins)}), whose other copies "
            "are not audited. Tag the data where it starts."
        )
