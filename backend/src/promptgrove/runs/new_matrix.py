"""Making a matrix: a version for each prompt on each model, and what running them would take."""

from pydantic import Field

from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.schemas.base import Id, Input, View
from promptgrove.db.database import require
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.attachments import scorers_of
from promptgrove.jobs.schemas import JobView
from promptgrove.llm.estimates import Estimate
from promptgrove.prompts.schemas import NewVersion
from promptgrove.prompts.service import (
    require_prompt,
    save_version,
    version_name,
    version_of,
    version_with,
)
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.arrays import version_arrays
from promptgrove.runs.forecast import Sample, forecast_of
from promptgrove.runs.matrix import MOST_CELLS, check_size, sheet_of
from promptgrove.runs.schemas import Forecast
from promptgrove.runs.subjects import check_target
from promptgrove.workspace.folder import Workspace


class NewMatrix(Input):
    versions: list[Id] = Field(min_length=1, max_length=MOST_CELLS, description="Their prompts.")
    models: list[ModelSpec] = Field(min_length=1, max_length=MOST_CELLS)


class StartedMatrix(View):
    versions: list[int]
    jobs: list[JobView] = Field(description="One for each version.")


def save_matrix(workspace: Workspace, dataset_id: int, new: NewMatrix) -> list[int]:
    """A version for each prompt on each model. Those that exist are used again."""
    for model in new.models:
        check_target(workspace, model)
    saved = (
        save_version(workspace, dataset_id, cell, reuse=True).id
        for cell in _new_versions(workspace, dataset_id, new)
    )
    return list(dict.fromkeys(saved))


def forecast_matrix(workspace: Workspace, dataset_id: int, new: NewMatrix) -> Forecast:
    cells, scorers = _new_versions(workspace, dataset_id, new), scorers_of(workspace, dataset_id)
    sheet = sheet_of(workspace, dataset_id, [], scorers)
    sample, task, judges = Sample(sheet.db, sheet.dataset), Estimate(), Estimate()
    for cell in cells:
        with sheet.db.read() as session:
            stored = version_with(session, dataset_id, cell.prompt, cell.model, cell.repeats)
            source = require(session, Version, cell.parent_id or 0)
        if stored:
            writing, grading = sample.left_to_do(
                version_arrays(sheet.db, sheet.dataset, stored, scorers)
            )
        else:
            outputs = int(sheet.on_side.sum()) * cell.repeats
            writing = sample.writing(source, model=cell.model) * outputs
            grading = sample.grading_by(scorers) * outputs
        task, judges = task + writing, judges + grading
    return forecast_of(task, judges)


def _new_versions(workspace: Workspace, dataset_id: int, new: NewMatrix) -> list[NewVersion]:
    check_size(len(new.versions), len(new.models))
    with workspace.db.read() as session:
        sources = [
            require_prompt(session, version_of(session, dataset_id, v).id) for v in new.versions
        ]
    return [
        NewVersion(
            **prompt_of(source).as_json(),
            model=model,
            repeats=source.repeats,
            parent_id=source.id,
            note=f"{version_name(source)} on {model.name}",
        )
        for source in sources
        for model in new.models
    ]
