from collections.abc import Iterator
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query
from fastapi.responses import StreamingResponse

from promptgrove.core.prompting.chat import Message
from promptgrove.core.schemas.base import Id
from promptgrove.evaluators.routes import check_definition_from_api
from promptgrove.jobs.routes import RunnerDep
from promptgrove.jobs.schemas import JobView
from promptgrove.llm.preflight import check_safe_from_api
from promptgrove.prompts.service import get_version
from promptgrove.runs import matrix, new_matrix, service, trying
from promptgrove.runs.export import ExportFormat, export, export_labels
from promptgrove.runs.filters import matching_positions
from promptgrove.runs.forecast import forecast_run
from promptgrove.runs.schemas import (
    EvaluatorTrial,
    Forecast,
    GradeView,
    RenderRequest,
    RowDetail,
    RowFilter,
    RunRequest,
    Selection,
    TablePage,
    TableQuery,
    Trial,
    TrialRequest,
    VersionSummary,
)
from promptgrove.runs.sheet import open_sheet
from promptgrove.runs.summary import summarise
from promptgrove.runs.table import row_detail, table_page
from promptgrove.server.deps import WorkspaceDep

router = APIRouter(tags=["runs"])

MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/x-ndjson"}


@router.post("/versions/{version_id}/run", status_code=202)
def run_version(
    workspace: WorkspaceDep, runner: RunnerDep, version_id: Id, request: RunRequest | None = None
) -> JobView:
    return runner.start(service.prepare_run(workspace, version_id, request or RunRequest()))


@router.get("/versions/{version_id}/forecast")
def forecast_version_run(
    workspace: WorkspaceDep, version_id: Id, regenerate: bool = False
) -> Forecast:
    dataset_id = get_version(workspace, version_id).dataset_id
    return forecast_run(
        open_sheet(workspace, dataset_id, Selection(versions=[version_id])), regenerate=regenerate
    )


@router.post("/datasets/{dataset_id}/render")
def render_prompt(workspace: WorkspaceDep, dataset_id: Id, request: RenderRequest) -> list[Message]:
    """The messages that unsaved templates give for one row. No model is called."""
    return trying.render(workspace, dataset_id, request)


@router.post("/datasets/{dataset_id}/try-prompt")
def try_prompt(workspace: WorkspaceDep, dataset_id: Id, request: TrialRequest) -> Trial:
    """Run an unsaved prompt on one row, and score it."""
    check_safe_from_api(request.model)
    return trying.try_prompt(workspace, dataset_id, request)


@router.post("/datasets/{dataset_id}/try-evaluator")
def try_evaluator(workspace: WorkspaceDep, dataset_id: Id, trial: EvaluatorTrial) -> GradeView:
    """Run an unsaved evaluator on one row and output."""
    check_definition_from_api(trial.definition)
    return trying.try_evaluator(workspace, dataset_id, trial)


@router.get("/datasets/{dataset_id}/summary")
def get_summary(
    workspace: WorkspaceDep, dataset_id: Id, selection: Annotated[Selection, Query()]
) -> list[VersionSummary]:
    return summarise(open_sheet(workspace, dataset_id, selection))


@router.get("/datasets/{dataset_id}/matrix")
def get_matrix(workspace: WorkspaceDep, dataset_id: Id) -> list[matrix.MatrixCell]:
    """The newest version of each prompt on each model, with its score, cost and latency."""
    return matrix.matrix_of(workspace, dataset_id)


@router.post("/datasets/{dataset_id}/matrix/forecast")
def forecast_matrix(workspace: WorkspaceDep, dataset_id: Id, new: new_matrix.NewMatrix) -> Forecast:
    for model in new.models:
        check_safe_from_api(model)
    return new_matrix.forecast_matrix(workspace, dataset_id, new)


@router.post("/datasets/{dataset_id}/matrix", status_code=202)
def run_matrix(
    workspace: WorkspaceDep, runner: RunnerDep, dataset_id: Id, new: new_matrix.NewMatrix
) -> new_matrix.StartedMatrix:
    """Save each of these versions' prompts on each model, and run them all."""
    for model in new.models:
        check_safe_from_api(model)
    versions = new_matrix.save_matrix(workspace, dataset_id, new)
    jobs = [service.prepare_run(workspace, version, RunRequest()) for version in versions]
    return new_matrix.StartedMatrix(versions=versions, jobs=[runner.start(job) for job in jobs])


@router.get("/datasets/{dataset_id}/table")
def get_table(
    workspace: WorkspaceDep, dataset_id: Id, query: Annotated[TableQuery, Query()]
) -> TablePage:
    return table_page(open_sheet(workspace, dataset_id, query), query)


@router.get("/datasets/{dataset_id}/rows/{position}")
def get_row(
    workspace: WorkspaceDep, dataset_id: Id, position: Id, selection: Annotated[Selection, Query()]
) -> RowDetail:
    return row_detail(open_sheet(workspace, dataset_id, selection), position)


@router.get("/datasets/{dataset_id}/export.{file_format}", response_class=StreamingResponse)
def export_table(
    workspace: WorkspaceDep,
    dataset_id: Id,
    file_format: ExportFormat,
    query: Annotated[RowFilter, Query()],
) -> StreamingResponse:
    """The rows that pass the filters, with each version's outputs, scores and labels."""
    sheet = open_sheet(workspace, dataset_id, query)
    content = export(sheet, matching_positions(sheet, query), file_format)
    return _download(content, sheet.dataset.name, file_format)


@router.get("/datasets/{dataset_id}/labels.{file_format}", response_class=StreamingResponse)
def export_every_label(
    workspace: WorkspaceDep, dataset_id: Id, file_format: ExportFormat
) -> StreamingResponse:
    """A line for each label, with its row, its author and the text that it was about."""
    sheet = open_sheet(workspace, dataset_id, Selection())
    return _download(export_labels(sheet, file_format), f"{sheet.dataset.name} labels", file_format)


def _download(content: Iterator[bytes], name: str, file_format: ExportFormat) -> StreamingResponse:
    filename = quote(f"{name}.{file_format}", safe="")
    return StreamingResponse(
        content,
        media_type=MEDIA_TYPES[file_format],
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{filename}"},
    )
