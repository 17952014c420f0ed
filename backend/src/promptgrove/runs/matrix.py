"""Prompts by models: each pair's score with its interval, its cost and its latency."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.schemas.base import View
from promptgrove.core.text.digests import fingerprint
from promptgrove.core.text.formats import count
from promptgrove.db.arrays import Flags
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.evaluators.schemas import Scorer
from promptgrove.prompts.service import (
    version_name,
    visible_versions,
)
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.arrays import VersionArrays
from promptgrove.runs.schemas import Selection
from promptgrove.runs.sheet import Sheet, open_sheet
from promptgrove.runs.summary import cost_and_latency
from promptgrove.verdicts.missing import too_many
from promptgrove.verdicts.seen import unseen_rows
from promptgrove.workspace.folder import Workspace

MOST_CELLS = 60


class MatrixCell(View):
    version_id: int
    version: str
    prompt: int = Field(description="From 1. Cells with the same prompt share it.")
    model: ModelSpec
    score: float | None
    interval: tuple[float, float] | None = Field(description="95%, for this cell alone.")
    rows: int = Field(description="That the score is of.")
    is_partial: bool = Field(description="It lacks many rows that the others are scored on.")
    may_be_fitted: bool = Field(description="It was saved after a search had read some of them.")
    cost: float | None = Field(description="Mean dollars for an output.")
    latency: float | None = Field(description="Mean seconds for an output.")
    on_front: bool = Field(description="No cheaper cell scores as high.")


def matrix_of(workspace: Workspace, dataset_id: int) -> list[MatrixCell]:
    """Of the history's newest versions, one for each prompt and model."""
    with workspace.db.read() as session:
        require(session, Dataset, dataset_id)
        prompts = [v for v in visible_versions(session, dataset_id) if v.model]
    newest = {fingerprint(prompt_of(v).as_json(), v.model): v.id for v in prompts}
    return cells_of(sheet_of(workspace, dataset_id, sorted(newest.values())[-MOST_CELLS:]))


def sheet_of(
    workspace: Workspace, dataset_id: int, versions: list[int], scorers: list[Scorer] | None = None
) -> Sheet:
    """A matrix may have more versions than the table shows side by side."""
    return open_sheet(workspace, dataset_id, Selection.model_construct(versions=versions), scorers)


def cells_of(sheet: Sheet) -> list[MatrixCell]:
    """The cells that have nearly all their rows are scored on the rows that they share."""
    scored = [sheet.on_side & ~np.isnan(a.score) & (not sheet.is_skewed(a)) for a in sheet.arrays]
    most = max((int(rows.sum()) for rows in scored), default=0)
    is_partial = [too_many(most - int(rows.sum()), most) for rows in scored]
    whole = [rows for rows, partial in zip(scored, is_partial, strict=True) if not partial]
    shared = np.all(whole, axis=0)
    prompts = [fingerprint(prompt_of(version).as_json()) for version in sheet.versions]
    numbers = {prompt: number for number, prompt in enumerate(dict.fromkeys(prompts), 1)}
    cells = [
        _cell(sheet, arrays, numbers[prompt], rows if partial else shared, partial)
        for arrays, prompt, rows, partial in zip(
            sheet.arrays, prompts, scored, is_partial, strict=True
        )
    ]
    _mark_the_front(cells)
    return cells


def _cell(
    sheet: Sheet, arrays: VersionArrays, prompt: int, rows: Flags, partial: bool
) -> MatrixCell:
    from promptgrove.stats.margins import mean_interval  # a plain `eval` need not wait for SciPy

    version, scores = arrays.version, arrays.score[rows]
    cost, latency = cost_and_latency(arrays, sheet.on_side)
    return MatrixCell(
        version_id=version.id,
        version=version_name(version),
        prompt=prompt,
        model=version.model,
        score=scores.mean() if len(scores) else None,
        interval=mean_interval(scores) if len(scores) else None,
        rows=len(scores),
        is_partial=partial,
        may_be_fitted=not unseen_rows(sheet.db, sheet.dataset, [version])[rows].all(),
        cost=cost,
        latency=latency,
        on_front=False,
    )


def _mark_the_front(cells: Sequence[MatrixCell]) -> None:
    points = [
        (cell.cost, -cell.score, index)
        for index, cell in enumerate(cells)
        if cell.cost is not None and cell.score is not None and not cell.is_partial
    ]
    record = 1.0
    for _, loss, index in sorted(points):
        cells[index].on_front, record = loss < record, min(record, loss)


def check_size(prompts: int, models: int) -> None:
    if prompts * models > MOST_CELLS:
        raise InputError(
            f"{count(prompts, 'prompt')} on {count(models, 'model')} make {prompts * models} "
            f"cells, and a matrix can have {MOST_CELLS}."
        )
