"""The job that searches for a better prompt, and then tests it."""

import asyncio

from sqlmodel import select

from promptgrove.core.errors import PromptgroveError
from promptgrove.core.text.formats import count
from promptgrove.datasets.row_arrays import live_flags, test_flags
from promptgrove.datasets.rows import load_rows
from promptgrove.db.database import Database, require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.grading import open_graders
from promptgrove.jobs.model_access import Work
from promptgrove.optimizations.candidates import CandidateVersions, share_with_baseline
from promptgrove.optimizations.driving import save_state
from promptgrove.optimizations.final_test import Scores, conclude, score_on_test_rows
from promptgrove.optimizations.history import earlier_results, load_state
from promptgrove.optimizations.problem import columns_read
from promptgrove.optimizations.reserve import FinalTestReserve
from promptgrove.optimizations.schemas import RowSets, Setup
from promptgrove.optimizations.searching import Searching
from promptgrove.optimizations.snapshots import searched_dataset, tested_dataset
from promptgrove.optimizer.budget import plan_budget
from promptgrove.optimizer.search import ended_empty_handed
from promptgrove.optimizer.state import SearchState
from promptgrove.runs.forecast import Sample
from promptgrove.runs.pipeline import Pipeline
from promptgrove.verdicts.edits import edit_caveats
from promptgrove.verdicts.looks import Look, look_at, record_look
from promptgrove.verdicts.seen import record_reading, unseen_rows

KIND = "optimization"


async def optimization_job(work: Work, job: Job) -> None:
    database, progress = work.workspace.db, work.progress
    with database.read() as session:
        stored = session.exec(select(Optimization).where(Optimization.job_id == job.id)).one()
        setup, sets = Setup.model_validate(stored.setup), RowSets.model_validate(stored.rows)
        dataset, tested = searched_dataset(session, stored), tested_dataset(session, stored)
        starts = [require(session, Version, version_id) for version_id in setup.versions]
    options, baseline = setup.options, starts[0]
    state, earlier = load_state(stored), earlier_results(stored)
    if state and not earlier and ended_empty_handed(state):
        state = None  # the reflection model may have recovered, and the rows' calls are replayed
    columns = columns_read(dataset, starts)
    await asyncio.to_thread(record_reading, database, dataset, sets.search, "search", columns)
    sample = Sample(database, dataset)
    task, judges = sample.writing(baseline), sample.grading_by(setup.scorers)
    work.budget.max_calls = options.max_calls
    if job.params.get("fresh"):
        work.gateway.fresh = str(job.id)
    # The engine counts rows, and only the budget knows how many turns and retries they took.
    work.budget.kept_calls = sets.test_calls * (1 if earlier else 2)
    test_outputs = len(sets.test) * baseline.repeats
    reserve = FinalTestReserve(work.budget, options, test_outputs, task, judges)
    versions = CandidateVersions(database, dataset, stored.id)

    def save(state: SearchState) -> None:
        save_state(work, Optimization, stored.id, state)
        if state.history:
            best = state.history[-1].score
            progress.phase = (
                f"Searching: {count(len(state.candidates), 'prompt')}, the best about {best:.0%}"
            )

    progress.phase, progress.done = "Searching", state.calls if state else 0
    planned_calls = plan_budget(setup.search_calls, len(sets.search), options, len(starts)).calls
    progress.total = max(planned_calls, progress.done) + 2 * test_outputs
    async with open_graders(work, dataset, setup.scorers) as graders:
        pipeline = Pipeline(work, graders, at_terminal=not job.in_background)
        searching = Searching(pipeline, versions, reserve, setup, starts, sets)
        state = await searching.run(state, save)

        progress.phase = "Testing on untouched rows"
        reserve.release()
        subjects = [await versions.subject(c) for c in (state.candidates[0], state.best)]
        with database.read() as session:
            pair = [require(session, Version, subject.version_id) for subject in subjects]
        positions = _still_unseen(database, tested, pair, sets.test)
        with database.read() as session:
            test_rows = load_rows(session, tested, positions)
        scores = await score_on_test_rows(pipeline, tested, subjects[0], subjects[1], test_rows)
    await work.writer.flush()
    look = await asyncio.to_thread(look_at, database, tested, pair[0], pair[1], positions)
    await asyncio.to_thread(_store_verdict, work, stored.id, state.best_id, scores, look)


def _still_unseen(
    database: Database, dataset: Dataset, pair: list[Version], test: list[int]
) -> list[int]:
    """A search on another upload of the rows may have read some since the run was planned."""
    is_unseen = unseen_rows(database, dataset, pair) & live_flags(database, dataset)
    if not (positions := [position for position in test if is_unseen[position - 1]]):
        raise PromptgroveError(
            "Work on another dataset has read all of this run's test rows, so they can prove "
            "nothing. Add new rows, and optimize again."
        )
    return positions


def _store_verdict(
    work: Work, optimization_id: int, best_id: int, scores: Scores, look: Look
) -> None:
    with work.workspace.db.read() as session:
        earlier = earlier_results(require(session, Optimization, optimization_id))
    tested = sorted({0, best_id, *(earlier[-1].test.tested if earlier else [])})
    test = conclude(scores, best_id, look, tested)
    database, dataset = work.workspace.db, look.dataset
    test.revision = dataset.revision
    test.caveats += edit_caveats(database, dataset, look.indexes + 1, test_flags(database, dataset))
    record_look(database, look, test.verdict)
    with work.workspace.db.write() as session:
        stored = require(session, Optimization, optimization_id)
        share_with_baseline(session, stored)
        stored.result = test.model_dump()
