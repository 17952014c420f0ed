"""Trying a prompt or an evaluator on one row, with no output or score stored."""

import asyncio

from promptgrove.core.prompting.chat import Message
from promptgrove.datasets.rows import Row, load_rows
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.evaluators.attachments import scorers_of
from promptgrove.evaluators.definitions import catalog_for, check_fits, checked
from promptgrove.evaluators.grading import open_grader, open_graders
from promptgrove.jobs.model_access import open_work
from promptgrove.prompts.checks import check_prompt, conversation_in, template_for
from promptgrove.prompts.service import visible_versions
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.cells import CellReader
from promptgrove.runs.pipeline import Pipeline
from promptgrove.runs.schemas import (
    EvaluatorTrial,
    GradeView,
    RenderRequest,
    Trial,
    TrialRequest,
)
from promptgrove.runs.subjects import (
    Subject,
    check_target,
    first_messages,
    messages_shown,
)
from promptgrove.workspace.folder import Workspace


def render(workspace: Workspace, dataset_id: int, request: RenderRequest) -> list[Message]:
    dataset, row = _row(workspace, dataset_id, request.position)
    return first_messages(dataset, template_for(dataset, request.prompt), row.cells)


def try_prompt(workspace: Workspace, dataset_id: int, request: TrialRequest) -> Trial:
    """The reply stays in the ledger, so a later run does not pay for it again."""
    dataset, row = _row(workspace, dataset_id, request.position)
    with workspace.db.read() as session:
        template = check_prompt(session, dataset, request.prompt)
    subject = Subject(0, template, request.model, conversation_in(dataset, template))
    check_target(workspace, request.model)
    scorers = scorers_of(workspace, dataset_id)

    async def run() -> Trial:
        async with (
            open_work(workspace, dataset_id=dataset.id) as work,
            open_graders(work, dataset, scorers) as graders,
        ):
            result = await Pipeline(work, graders, store=False).run(subject, row)
        output = CellReader(scorers).detail(result)
        return Trial(messages=messages_shown(dataset, template, row.cells), output=output)

    return asyncio.run(run())


def try_evaluator(workspace: Workspace, dataset_id: int, trial: EvaluatorTrial) -> GradeView:
    dataset, row = _row(workspace, dataset_id, trial.position)
    catalog = catalog_for(workspace)
    definition = checked(trial.definition, catalog)
    check_fits(definition, catalog, dataset)
    with workspace.db.read() as session:
        versions = visible_versions(session, dataset_id)
    prompt = prompt_of(versions[-1]) if versions else None

    async def run() -> GradeView:
        async with (
            open_work(workspace, dataset_id=dataset.id) as work,
            open_grader(work, dataset, definition, catalog) as grader,
        ):
            return GradeView.model_validate(await grader.grade(row, trial.output, prompt=prompt))

    return asyncio.run(run())


def _row(workspace: Workspace, dataset_id: int, position: int) -> tuple[Dataset, Row]:
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        return dataset, load_rows(session, dataset, [position])[0]
