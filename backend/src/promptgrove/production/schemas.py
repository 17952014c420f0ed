from datetime import datetime
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from promptgrove.core.prompting.chat import Message
from promptgrove.core.schemas.base import Id, Input, Name, Note, Storable, View
from promptgrove.labels.schemas import Thumb
from promptgrove.verdicts.decision import MarginVerdict

MOST_CHOSEN = 100_000

TraceId = Annotated[str, StringConstraints(pattern=r"^[0-9a-fA-F]{32}$", to_lower=True)]
CallId = Annotated[int, Field(ge=1, lt=2**63)]
UserId = Annotated[
    str,
    Field(min_length=1, max_length=200),
    BeforeValidator(lambda value: str(value) if type(value) is int else value),
    Storable,
]
Words = Annotated[str, Field(max_length=500), Storable]


class NewFeedback(Input):
    trace_id: TraceId
    thumb: Thumb | None = Field(None, description="Null takes an earlier thumb back.")
    note: Note | None = None
    user: UserId | None = Field(None, description="By which the trace can be found and deleted.")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_fields_set & {"thumb", "note"}:
            raise ValueError("give a thumb, a note, or both")
        return self


class FeedbackView(View):
    trace_id: str
    thumb: Thumb | None
    note: str


class CallFilter(Input):
    service: Words | None = None
    search: Words | None = Field(None, description="In the messages, the output and the note.")
    feedback: Literal["up", "down", "noted", "any", "none"] | None = None
    version_id: Id | None = None
    since: datetime | None = None
    until: datetime | None = None
    trace_id: TraceId | None = None
    user: UserId | None = None


class CallQuery(CallFilter):
    limit: int = Field(100, ge=1, le=1000)
    offset: int = Field(0, ge=0, lt=2**31)


class CallView(View):
    id: int
    trace_id: str
    span_id: str
    service: str
    user: str | None
    model: str | None
    started_at: datetime
    latency: float | None
    input_tokens: int | None
    output_tokens: int | None
    messages: list[Message] = Field(description="Empty if the instrumentation sent none.")
    tools: list[dict[str, Any]]
    output: str | None
    error: str | None
    thumb: Thumb | None = Field(description="Of its trace, as `note` is.")
    note: str | None
    version_id: int | None = Field(description="The released version that it was made with.")
    variables: dict[str, str] | None = Field(description="What that version was rendered with.")
    dataset_ids: list[int] = Field(description="Where it has become a row.")


class Calls(View):
    total: int
    items: list[CallView]


class ReleasedVersion(View):
    version_id: int
    version: int
    dataset_id: int
    names: list[str]
    is_live: bool
    calls: int
    rated: int = Field(description="Traces with a thumb.")
    down: int
    down_share: float | None
    interval: tuple[float, float] = Field(description="Wilson's, at 95%.")


class Overview(View):
    services: list[str]
    versions: list[ReleasedVersion]
    kept_days: float
    kept_megabytes: float


class Deleted(View):
    calls: int
    rows: int = Field(description="Of datasets, that were made from these calls alone.")
    prompts_left: list[str] = Field(description="Versions that hold such a row as an example.")


class RowsRequest(Input):
    call_ids: list[CallId] | None = Field(None, min_length=1, max_length=MOST_CHOSEN)
    filter: CallFilter | None = Field(None, description="In place of `call_ids`: all that match.")
    dataset_id: Id | None = None
    name: Name | None = Field(None, description="In place of `dataset_id`: of a new dataset.")

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        if (self.call_ids is None) == (self.filter is None):
            raise ValueError("give call_ids, or else filter")
        if (self.dataset_id is None) == (self.name is None):
            raise ValueError("give dataset_id, or else the name of a new dataset")
        return self


class RowsAdded(View):
    dataset_id: int
    added: int
    duplicates: int = Field(description="Calls whose inputs a row had already.")
    labels: int
    notices: list[str] = Field(description="On calls that were left out, or are uncertain.")


class ReleaseVerdict(View):
    verdict: MarginVerdict
    sentence: str
    optimization_id: int | None = None
    comparison_id: int | None = None


class ReleaseView(View):
    id: int
    action: Literal["promote", "rollback", "withdraw"]
    author: str | None
    created_at: datetime
    version_id: int | None = Field(description="Null once its dataset is deleted.")
    version: int | None
    dataset_id: int | None
    verdict: ReleaseVerdict | None
    is_rollback_target: bool


class RollbackRequest(Input):
    from_version_id: Id | None = Field(None, description="Refuse unless this version is live.")
