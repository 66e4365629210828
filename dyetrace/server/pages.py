"""An answer of `Estate`, a page at a time."""

import json
from typing import Any, Generic, TypeVar

import pandas as pd
from pydantic import BaseModel, ConfigDict, Field

from dyetrace.model import Exposure, Reason, Verdict
from dyetrace.reports.tabular import to_json


class Open(BaseModel):
    """A field that `Estate` gains is passed on, and never dropped for want of a line here."""

    model_config = ConfigDict(extra="allow")


class TrailBreak(Open):
    asset: str
    column: str
    reason: Reason
    detail: str


class TrailBreaks(Open):
    """The places on the answer's way past which data could not be followed."""

    count: int
    reasons: dict[str, int]
    first: list[TrailBreak] = Field(description="The gravest few.")


class Summary(Open):
    """About the whole answer, on every page."""

    warnings: list[str] = Field([], description="Why few rows might not mean that all is well.")


class TrailSummary(Summary):
    """About the whole answer, on every page. With warnings or breaks it is no all clear."""

    breaks: TrailBreaks


class AuditSummary(TrailSummary):
    """About the whole audit. With no sources, or with warnings or breaks, it is no all clear."""

    sources: int
    rows: int
    gaps: int
    coverage: float | None = Field(description="The percentage of flows that are settled.")
    verdicts: dict[str, int]


class AuditRow(Open):
    source_asset: str
    source_column: str
    target_asset: str
    target_column: str
    target_platform: str
    target_type: str
    owner: str
    hops: int
    exposure: Exposure
    source_tags: list[str]
    target_tags: list[str]
    inherited_tags: list[str]
    dropped_tags: list[str]
    inheritance_pct: int
    verdict: Verdict
    gap: bool
    lost_at: str = Field(description="For a gap, the first column that lacks a tag: fix it there.")


class TraceRow(Open):
    asset: str
    column: str
    hops: int
    exposure: Exposure
    tags: list[str]
    via: str
    kind: str
    expression: str


class SearchRow(Open):
    asset: str
    column: str
    platform: str
    type: str
    owner: str
    tags: list[str]
    description: str


class BreakRow(TrailBreak):
    sensitive: bool
    advice: str
    platform: str
    owner: str


class ErasureRow(Open):
    asset: str
    action: str
    columns: list[str]
    exposure: str
    locator: str = Field(description="The SQL condition that finds the rows of `:subject`.")
    owner: str
    reason: str
    recipients: list[str]
    platform: str
    type: str
    hops: int


class BreachRow(Open):
    asset: str
    column: str
    tags: list[str]
    source_asset: str
    source_column: str
    exposure: str
    regulations: list[str]
    dropped_tags: list[str]
    hops: int
    owner: str
    source_owner: str
    platform: str


class TagRow(Open):
    asset: str
    column: str
    tag: str


R = TypeVar("R", bound=Open)
S = TypeVar("S", bound=Summary)


class Page(BaseModel, Generic[R, S]):
    total: int = Field(description="The rows in the whole answer.")
    offset: int
    next_offset: int | None = Field(description="Where the next page starts. Null on the last.")
    summary: S
    rows: list[R]


class AuditPage(Page[AuditRow, AuditSummary]): ...


class TracePage(Page[TraceRow, TrailSummary]): ...


class SearchPage(Page[SearchRow, Summary]): ...


class BreaksPage(Page[BreakRow, Summary]): ...


class ErasurePage(Page[ErasureRow, TrailSummary]): ...


class BreachPage(Page[BreachRow, TrailSummary]): ...


class TagsPage(Page[TagRow, Summary]): ...


def page(answer: pd.DataFrame, offset: int = 0, limit: int | None = None) -> dict[str, Any]:
    """The fields of a `Page`. Its rows are those that `--format json` prints."""
    start = min(offset, len(answer))
    rows = json.loads(to_json(answer.iloc[start:].iloc[:limit]))
    end = start + len(rows)
    return {
        "total": len(answer),
        "offset": offset,
        "next_offset": end if end < len(answer) else None,
        "summary": {"warnings": [], **answer.attrs.get("summary", {})},
        "rows": rows,
    }
