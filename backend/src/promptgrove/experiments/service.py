"""Evaluating and optimizing what an experiment file describes."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, get_args

from sqlalchemy import URL
from sqlmodel import col

from promptgrove.core.errors import InputError, PromptgroveError
from promptgrove.datasets.guards import check_roles_stand
from promptgrove.db.database import Database, require
from promptgrove.db.migrate import migrate
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.results import Output
from promptgrove.experiments.files import judge_of, located
from promptgrove.experiments.loading import Loaded, save_prompt
from promptgrove.experiments.results import Evaluation, Optimized, RowError, Shorter
from promptgrove.insights.service import insights_of
from promptgrove.jobs.schemas import JobView
from promptgrove.jobs.service import get_job
from promptgrove.optimizations.schemas import NewOptimization, OptimizationForecast, OptimizeOptions
from promptgrove.prompts.keys import shown_keys
from promptgrove.prompts.service import get_version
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


def optimize(
    workspace: Workspace, loaded: Loaded, run: RunJob, reuse: Reuse = Reuse.ALL
) -> Optimized:
    # Here, so that an evaluation need not load the optimizer.
    from promptgrove.optimizations.service import prepare_optimization
    from promptgrove.optimizations.snapshots import searched_dataset
    from promptgrove.optimizations.views import get_candidate, get_optimization

    new = new_optimization(workspace, loaded)
    since = newest_output(workspace.db)
    stored = prepare_optimization(workspace, loaded.dataset.id, new, loaded.scorers, reuse=reuse)
    with workspace.db.read() as session:
        check_roles_stand(loaded.dataset.roles, searched_dataset(session, stored))
    if source := loaded.file.source:
        with workspace.db.write() as session:
            job = require(session, Job, stored.job_id, lock=True)
            job.params = job.params | {"source": source}
    if get_job(workspace, stored.job_id).status != "completed":
        require_completed(run(stored.job_id))
    view = get_optimization(workspace, stored.id)
    if view.test is None:  # another process has given it more budget meanwhile
        raise JobFailed(view.job)
    best, own = get_candidate(workspace, view.id, view.test.best_id), loaded.version

    def keys_of(candidate_id: int) -> dict[str, Any]:
        candidate = get_candidate(workspace, view.id, candidate_id)
        version = get_version(workspace, candidate.version_id) if candidate.version_id else own
        return candidate.texts if own.agent else shown_keys(version.prompt)

    offer, people = view.shorter, view.verdicts[-1].people
    return Optimized(
        candidate=keys_of(best.id),
        changes=view.changes,
        shorter=Shorter(**vars(offer), candidate=keys_of(offer.candidate_id)) if offer else None,
        baseline=own.agent.files if own.agent else shown_keys(own.prompt),
        is_agent=loaded.version.agent is not None,
        verdict=view.test.verdict,
        test=view.test,
        ending=view.ending,
        candidates=len(view.candidates),
        reused=replies_reused(
            workspace.db, [c.version_id for c in view.candidates if c.version_id], since
        ),
        spend=view.job.spend,
        dataset_id=view.dataset_id,
        revision=view.test.revision,
        optimization_id=view.id,
        candidate_id=best.id,
        version_id=best.version_id,
        notices=[*loaded.notices, *view.notices, *([people.sentence] if people else [])],
    )


def forecast_optimization(workspace: Workspace, loaded: Loaded) -> OptimizationForecast:
    from promptgrove.optimizations import forecast, planning

    new = new_optimization(workspace, loaded)
    planned = planning.plan_run(workspace, loaded.dataset.id, new, loaded.scorers)
    return forecast.forecast_optimization(workspace, planned)


@contextmanager
def rehearsal(workspace: Workspace) -> Iterator[Workspace]:
    """The same keys and plugins over an empty database, so that a dry run stores nothing."""
    with TemporaryDirectory() as folder:
        url = URL.create("sqlite", database=str(Path(folder) / "rehearsal.db"))
        with closing(Database(url)) as database:
            migrate(database)
            yield Workspace(workspace.home, database)


def new_optimization(workspace: Workspace, loaded: Loaded) -> NewOptimization:
    file, section = loaded.file, loaded.file.experiment.optimize
    others = [save_prompt(workspace, file, loaded.dataset.id, start).id for start in section.starts]
    options = section.model_dump(exclude={"starts"})
    if section.reflection_model:
        options["reflection_model"] = located(file, section.reflection_model)
    elif file.experiment.agent and file.experiment.model:
        options["reflection_model"] = judge_of(file, None)
    versions = [loaded.version.id, *others]
    return NewOptimization(versions=versions, options=OptimizeOptions.model_validate(options))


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
