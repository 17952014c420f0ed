from typing import Annotated

from fastapi import APIRouter, Path, Query
from fastapi.responses import PlainTextResponse

from promptgrove.core.schemas.base import Id
from promptgrove.evaluators.attachments import scorers_of
from promptgrove.jobs.routes import RunnerDep
from promptgrove.llm.preflight import check_safe_from_api
from promptgrove.optimizations import forecast, more_budget, planning, promoting, service, views
from promptgrove.optimizations.report import markdown_report
from promptgrove.optimizations.schemas import (
    CandidateDetail,
    Caps,
    Grid,
    NewOptimization,
    OptimizationForecast,
    OptimizationSummary,
    OptimizationView,
)
from promptgrove.prompts.schemas import PromotedPrompt, PromotionRequest
from promptgrove.server.deps import CallerDep, WorkspaceDep

router = APIRouter(tags=["optimizations"])

CandidateId = Annotated[int, Path(ge=0)]


@router.post("/datasets/{dataset_id}/optimizations/forecast")
def forecast_optimization(
    workspace: WorkspaceDep,
    dataset_id: Id,
    new: NewOptimization,
    latency: Annotated[float | None, Query(ge=0, le=1e5, description="Of a trial call.")] = None,
) -> OptimizationForecast:
    """What a run would take. It is refused here whenever its budget would be at the start."""
    if new.options.reflection_model:
        check_safe_from_api(new.options.reflection_model)
    planned = planning.plan_run(workspace, dataset_id, new, scorers_of(workspace, dataset_id))
    return forecast.forecast_optimization(workspace, planned, latency)


@router.post("/datasets/{dataset_id}/optimizations", status_code=202)
def start_optimization(
    workspace: WorkspaceDep, runner: RunnerDep, dataset_id: Id, new: NewOptimization
) -> OptimizationView:
    if new.options.reflection_model:
        check_safe_from_api(new.options.reflection_model)
    stored = service.prepare_optimization(workspace, dataset_id, new)
    runner.start(stored.job_id)
    return views.get_optimization(workspace, stored.id)


@router.post("/optimizations/{optimization_id}/extend", status_code=202)
def extend_optimization(
    workspace: WorkspaceDep, runner: RunnerDep, optimization_id: Id, caps: Caps
) -> OptimizationView:
    """Go on searching under higher caps, and test again. The verdicts so far are kept.

    If rows that the run searched have been corrected, the answer is a new run on today's rows.
    """
    stored = more_budget.extend_optimization(workspace, optimization_id, caps)
    runner.start(stored.job_id)
    return views.get_optimization(workspace, stored.id)


@router.get("/optimizations")
def list_optimizations(
    workspace: WorkspaceDep, dataset_id: Id | None = None
) -> list[OptimizationSummary]:
    return views.list_optimizations(workspace, dataset_id)


@router.get("/optimizations/{optimization_id}")
def get_optimization(workspace: WorkspaceDep, optimization_id: Id) -> OptimizationView:
    return views.get_optimization(workspace, optimization_id)


@router.get("/optimizations/{optimization_id}/candidates/{candidate_id}")
def get_candidate(
    workspace: WorkspaceDep, optimization_id: Id, candidate_id: CandidateId
) -> CandidateDetail:
    """Candidate 0 is the baseline."""
    return views.get_candidate(workspace, optimization_id, candidate_id)


@router.post("/optimizations/{optimization_id}/candidates/{candidate_id}/promote")
def promote_candidate(
    workspace: WorkspaceDep,
    caller: CallerDep,
    optimization_id: Id,
    candidate_id: CandidateId,
    request: PromotionRequest,
) -> PromotedPrompt:
    """Add a candidate to the history as a version, and point a name at it."""
    return promoting.promote_candidate(
        workspace, optimization_id, candidate_id, request, caller.name
    )


@router.get("/optimizations/{optimization_id}/grid")
def get_grid(workspace: WorkspaceDep, optimization_id: Id) -> Grid:
    return views.get_grid(workspace, optimization_id)


@router.get("/optimizations/{optimization_id}/report.md", response_class=PlainTextResponse)
def get_optimization_report(
    workspace: WorkspaceDep,
    optimization_id: Id,
    verdict: Annotated[int | None, Query(ge=1, description="By default, the latest.")] = None,
) -> str:
    return markdown_report(workspace, optimization_id, verdict)
