from typing import Annotated

from fastapi import APIRouter, Query

from promptgrove.production import calls, deleting, feedback, releases, rows
from promptgrove.production.intake.routes import ReceiverDep
from promptgrove.production.schemas import (
    CallFilter,
    CallQuery,
    Calls,
    Deleted,
    FeedbackView,
    NewFeedback,
    Overview,
    ReleaseView,
    RollbackRequest,
    RowsAdded,
    RowsRequest,
    TraceId,
    UserId,
)
from promptgrove.prompts.promotions import roll_back
from promptgrove.prompts.schemas import PromotedPrompt, PromptName
from promptgrove.server.deps import CallerDep, WorkspaceDep

router = APIRouter(tags=["production"])


@router.post("/feedback")
def give_feedback(receiver: ReceiverDep, new: NewFeedback) -> FeedbackView:
    """A user's thumb and comment on a trace. It may come before the trace."""
    return feedback.give_feedback(receiver.database, new)


@router.get("/traces")
def list_production_calls(workspace: WorkspaceDep, query: Annotated[CallQuery, Query()]) -> Calls:
    """Model calls, newest first."""
    return calls.list_calls(workspace, query)


@router.get("/traces/overview")
def get_production_overview(
    workspace: WorkspaceDep, receiver: ReceiverDep, within: Annotated[CallFilter, Query()]
) -> Overview:
    """Each released version's share of thumbs down, within the service and the period."""
    return Overview(
        services=calls.services(workspace),
        versions=releases.released_versions(workspace, within),
        kept_days=receiver.retention.days,
        kept_megabytes=receiver.retention.megabytes,
    )


@router.post("/traces/rows")
def make_rows_of_calls(
    workspace: WorkspaceDep, caller: CallerDep, request: RowsRequest
) -> RowsAdded:
    return rows.make_rows(workspace, request, caller.name or "")


@router.delete("/traces/{trace_id}")
def delete_trace(receiver: ReceiverDep, trace_id: TraceId) -> Deleted:
    return deleting.delete_trace(receiver.database, trace_id)


@router.delete("/traces")
def delete_traces_of_user(receiver: ReceiverDep, user: Annotated[UserId, Query()]) -> Deleted:
    return deleting.delete_user(receiver.database, user)


@router.get("/prompts/{name}/history")
def get_release_history(workspace: WorkspaceDep, name: PromptName) -> list[ReleaseView]:
    """Newest first."""
    return releases.history(workspace, name)


@router.post("/prompts/{name}/rollback")
def roll_back_prompt(
    workspace: WorkspaceDep,
    caller: CallerDep,
    name: PromptName,
    request: RollbackRequest | None = None,
) -> PromotedPrompt:
    """Go back to the release before. A second rollback goes further back."""
    return roll_back(workspace, name, caller.name, request.from_version_id if request else None)
