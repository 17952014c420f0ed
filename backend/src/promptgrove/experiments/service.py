"""Evaluating what an experiment file describes."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from sqlalchemy import URL
from sqlmodel import col

from promptgrove.core.errors import InputError, PromptgroveError
from promptgrove.db.database import Database, require
from promptgrove.db.migrate import migrate
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.results import Output
from promptgrove.experiments.loading import Loaded
from promptgrove.experiments.results import Evaluation, RowError
from promptgrove.insights.service import insights_of
from promptgrove.jobs.schemas import JobView
from promptgrove.runs.export import ExportFormat, export
from promptgrove.runs.filters import matching_positions
from promptgrove.runs.results import load_results
from promptgrove.runs.reuse import Reuse, newest_output, replies_reused
from promptgrove.runs.schemas import RowFilter, RunRequest, Selection
from promptgrove.runs.service import prepare_run
from promptgrove.runs.sheet import Sheet, open_sheet
from promptgrove.runs.summary import summarise
from promptgrove.tabular.files import write_file
from promptgrove.verdicts.fates import mean_of_known
from promptgrove.workspace.folder import Workspace

RunJob = Callable[[int], JobView]

ERRORS_LISTED = 5
NOT_REPLACED = "Its new call failed. The earlier output is kept, and was not counted."


class JobFailed(PromptgroveError):
    """A job ended without finishing. What it did is kept, and running it again resumes it."""

    def __init__(self, job: JobView) -> None:
        cause = job.error or "The job was stopped."
        super().__init__(f"{cause} Finished calls are kept: run it again to resume.")


def require_completed(job: JobView) -> None:
    if job.status != "completed":
        raise JobFailed(job)


def evaluate(
    workspace: Workspace, loaded: Loaded, run: RunJob, reuse: Reuse = Reuse.ALL
) -> tuple[Evaluation, JobView]:
    """The results so far, and the job, which may have failed."""
    since = newest_output(workspace.db)
    job = run(
        prepare_run(
            workspace,
            loaded.version.id,
            RunRequest(),
            loaded.scorers,
            reuse,
            loaded.dataset.revision,
        )
    )
    with workspace.db.read() as session:
        generation = require(session, Job, job.id).params["generation"]
    sheet = replace(_sheet(workspace, loaded), generation=generation)
    (summary,), (arrays,) = summarise(sheet), sheet.arrays
    is_counted = col(Output.generation) >= generation
    evaluation = Evaluation.model_validate(
        vars(summary)
        | {
            "first_errors": _first_errors(sheet),
            "insights": insights_of(sheet),
            "floor": None
            if summary.score is None
            else mean_of_known(arrays.fates.row_floors[sheet.is_live]),
            "reused": replies_reused(workspace.db, [loaded.version.id], since, is_counted),
            "spend": job.spend,
            "dataset_id": loaded.dataset.id,
            "revision": loaded.dataset.revision,
            "version": summary.name,
            "notices": loaded.notices,
        }
    )
    return evaluation, job


def export_format(path: Path, loaded: Loaded) -> ExportFormat:
    """Checked before the run, so that a mistyped name wastes none."""
    if path.exists() and path.samefile(loaded.file.dataset_path):
        raise InputError(f"{path} is the dataset itself. Export to another file.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    formats: tuple[ExportFormat, ...] = get_args(ExportFormat)
    for file_format in formats:
        if path.suffix.lower() == f".{file_format}":
            return file_format
    raise InputError(f"Cannot export to {path.name}: its name must end in .csv or .jsonl.")


def export_evaluation(workspace: Workspace, loaded: Loaded, path: Path) -> None:
    """In the file's order, with the rows that were added by hand at the end."""
    sheet = _sheet(workspace, loaded)
    in_order = dict.fromkeys([*(loaded.order or ()), *range(1, sheet.dataset.row_count + 1)])
    positions = [position for position in in_order if sheet.is_live[position - 1]]
    write_file(path, export(sheet, positions, export_format(path, loaded)))


@contextmanager
def rehearsal(workspace: Workspace) -> Iterator[Workspace]:
    """The same keys and plugins over an empty database, so that a dry run stores nothing."""
    with TemporaryDirectory() as folder:
        url = URL.create("sqlite", database=str(Path(folder) / "rehearsal.db"))
        with closing(Database(url)) as database:
            migrate(database)
            yield Workspace(workspace.home, database)


def _sheet(workspace: Workspace, loaded: Loaded) -> Sheet:
    selection = Selection(versions=[loaded.version.id])
    return open_sheet(
        workspace, loaded.dataset.id, selection, loaded.scorers, loaded.dataset.revision
    )


def _first_errors(sheet: Sheet) -> list[RowError]:
    positions = matching_positions(sheet, RowFilter(show="errors"))[:ERRORS_LISTED]
    with sheet.db.read() as session:
        results = load_results(
            session, sheet.versions[0].id, positions, characters=1, dataset=sheet.dataset
        )
    errors = dict.fromkeys(positions, NOT_REPLACED) | {
        position: error
        for (position, _), result in sorted(results.items())
        if (error := result.first_error(sheet.scorers))
    }
    return [RowError(row=position, error=error) for position, error in errors.items()]
