"""The questions, and tags. Each route calls the method of `Estate` with its name."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, ConfigDict, Field

from dyetrace.estate import Estate
from dyetrace.server import pages
from dyetrace.server.pages import page
from dyetrace.server.problems import documented

DEFAULT_PAGE = 1_000
MAX_PAGE = 10_000
MAX_TEXT = 2_000

router = APIRouter(responses=documented(400, 401, 404, 409, 422, 503))


async def _estate(request: Request) -> Estate:
    estate: Estate = request.app.state.estate
    return estate


Opened = Annotated[Estate, Depends(_estate)]
Text = Annotated[str, Field(min_length=1, max_length=MAX_TEXT)]
Name = Annotated[Text, Field(description="A column or an asset: any unique dotted suffix.")]
Dialect = Annotated[Text | None, Field(description="The dialect of the SQL in the answer.")]
Time = Annotated[Text | None, Field(description="A date or a time, in UTC unless it has a zone.")]


class Parameters(BaseModel):
    """A misspelt one is refused, lest the answer be to another question."""

    model_config = ConfigDict(extra="forbid")


class Paged(Parameters):
    offset: int = Field(0, ge=0)
    limit: int = Field(DEFAULT_PAGE, ge=1, le=MAX_PAGE)


class AuditQuery(Paged):
    gaps: bool = Field(False, description="Only the gaps.")
    level: Literal["column", "asset"] = Field("column", description="A row for each pair of these.")
    tag: list[Text] = Field([], description="Govern these tags instead.")
    source: Text | None = Field(None, description="Only from this column or asset.")


@router.get("/audit", response_model=pages.AuditPage)
def audit(estate: Opened, query: Annotated[AuditQuery, Query()]) -> Any:
    """For each place that tagged data reached, whether its tags came too."""
    rows = estate.audit(gaps=query.gaps, level=query.level, tag=query.tag, source=query.source)
    return page(rows, query.offset, query.limit)


class TraceQuery(Paged):
    name: Name
    upstream: bool = Field(False, description="What it is made from.")


@router.get("/trace", response_model=pages.TracePage)
def trace(estate: Opened, query: Annotated[TraceQuery, Query()]) -> Any:
    """Everything that a column or an asset flows into."""
    return page(estate.trace(query.name, upstream=query.upstream), query.offset, query.limit)


class SearchQuery(Paged):
    text: Text


@router.get("/search", response_model=pages.SearchPage)
def search(estate: Opened, query: Annotated[SearchQuery, Query()]) -> Any:
    """The assets and columns with this text in their name, description, tags or owner."""
    return page(estate.search(query.text), query.offset, query.limit)


@router.get("/breaks", response_model=pages.BreaksPage)
def breaks(estate: Opened, query: Annotated[Paged, Query()]) -> Any:
    """Where the trail is lost, sensitive data first."""
    return page(estate.breaks(), query.offset, query.limit)


class Identifier(Parameters):
    name: Text = Field(description="The column that identifies a person. Not their value.")
    dialect: Dialect = None


class ErasureQuery(Identifier, Paged): ...


@router.get("/erasure", response_model=pages.ErasurePage)
def erasure(estate: Opened, query: Annotated[ErasureQuery, Query()]) -> Any:
    """Every asset that may hold a person's data, and what to do there."""
    return page(estate.erasure(query.name, dialect=query.dialect), query.offset, query.limit)


class ScriptRequest(Identifier):
    subject: Text | None = Field(
        None, description="The person's value: never kept or logged. By default a bind parameter."
    )


class Script(BaseModel):
    script: str


@router.post("/erasure/script", responses=documented(413, 415))
def erasure_script(estate: Opened, body: ScriptRequest) -> Script:
    """The erasure plan as SQL. It changes nothing, so the read-only token may ask for it."""
    script = estate.erasure_script(body.name, dialect=body.dialect, subject=body.subject)
    return Script(script=script)


class BreachQuery(Paged):
    name: list[Text] = Field([], description="Compromised assets or columns.")
    principal: list[Text] = Field([], description="All that these users or roles read.")
    since: Time = None
    until: Time = None
    dialect: Dialect = None


@router.get("/breach", response_model=pages.BreachPage)
def breach(estate: Opened, query: Annotated[BreachQuery, Query()]) -> Any:
    """The sensitive data that compromised assets really hold, tagged or not."""
    scope = query.model_dump(include={"principal", "since", "until", "dialect"})
    return page(estate.breach(*query.name, **scope), query.offset, query.limit)


class Tag(Parameters):
    name: Name
    tag: Text = Field(examples=["PII", "sensitivity=high"])


@router.post("/tags", response_model=pages.TagsPage, responses=documented(403, 413, 415))
def tag(estate: Opened, body: Tag) -> Any:
    """Set a tag by hand. It outlives every reload."""
    return page(estate.tag(body.name, body.tag))


@router.delete("/tags", response_model=pages.TagsPage, responses=documented(403))
def untag(estate: Opened, query: Annotated[Tag, Query()]) -> Any:
    """Remove a tag that was set by hand."""
    return page(estate.untag(query.name, query.tag))
