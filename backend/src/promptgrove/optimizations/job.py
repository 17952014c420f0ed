"""The job that searches for a better prompt, and then tests it."""

import asyncio

from sqlalchemy import update
from sqlmodel import Session, col, select

from promptgrove.annotations.verdicts import verdicts_in
from promptgrove.core.models import ModelSpec
from promptgrove.core.optimizer.budget import plan_budget
from promptgrove.core.optimizer.problem import Problem
from promptgrove.core.optimizer.search import search
from promptgrove.core.optimizer.state import SearchState
from promptgrove.datasets.rows import load_rows
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.grading import open_graders
from promptgrove.jobs.calling import Work
from promptgrove.optimizations.candidates import CandidateVersions
from promptgrove.optimizations.final_test import Scores, conclude, score_on_test_rows
from promptgrove.optimizations.planning import reflection_model
from promptgrove.optimizations.problem import (
    SearchCalls,
    columns_read,
    reflecting,
    reflection_room,
    rows_for_reflection,
)
from promptgrove.optimizations.reserve import FinalTestReserve
from promptgrove.optimizations.schemas import FinalTest, RowSets, Setup
from promptgrove.runs.forecast import sample_calls
from promptgrove.runs.pipeline import Pipeline

KIND = "optimization"


async def optimization_job(work: Work, job: Job) -> None:
    database, progress = work.workspace.db, work.progress
    with database.read() as session:
        stored = session.exec(select(Optimization).where(Optimization.job_id == job.id)).one()
        setup, sets = Setup.model_validate(stored.setup), RowSets.model_validate(stored.rows)
        dataset = require(session, Dataset, stored.dataset_id)
        starts = [require(session, Version, version_id) for version_id in setup.versions]
        rows = load_rows(session, dataset, sets.search)
        readable = rows_for_reflection(session, dataset, columns_read(dataset, starts), rows)
        verdicts = verdicts_in(session, dataset.id)
    options, baseline = setup.options, starts[0]
    state = load_state(stored)
    reflector = reflection_model(options, ModelSpec.model_validate(baseline.model))
    task, judges = sample_calls(database, dataset, baseline, setup.scorers)
    work.budget.max_calls = options.max_calls
    reserve = FinalTestReserve(work.budget, options, len(sets.test), task, list(judges.values()))
    versions = CandidateVersions(database, dataset, stored.id, baseline)

    def save(state: SearchState) -> None:
        work.writer.add(_store_states, (stored.id, state.model_dump_json()))
        if state.history:
            best = state.history[-1].score
            progress.phase = (
                f"Searching: {len(state.candidates)} prompts, the best about {best:.0%}"
            )

    progress.phase, progress.done = "Searching", state.calls if state else 0
    planned_calls = plan_budget(setup.search_calls, len(rows), options, len(starts)).calls
    progress.total = max(planned_calls, progress.done) + 2 * len(sets.test)
    async with open_graders(work, dataset, setup.scorers) as graders:
        pipeline = Pipeline(work, graders)
        calls = SearchCalls(pipeline, versions, reserve, rows, verdicts)
        capped = options.max_tokens is not None or options.max_cost is not None
        problem = Problem(
            rows=readable,
            starts=[{"system": start.system, "user": start.user} for start in starts],
            evaluate=calls.evaluate,
            reflect=reflecting(work.gateway, reflector),
            max_calls=setup.search_calls,
            reflection_room=reflection_room(reflector),
            budget_used=reserve.share_used if capped else None,
        )
        if state is None or state.stop_reason is None:
            state = await search(problem, options, state, save)
            save(state)

        progress.phase = "Testing on untouched rows"
        reserve.release()
        with database.read() as session:
            test_rows = load_rows(session, dataset, sets.test)
        subjects = [await versions.subject(c) for c in (state.candidates[0], state.best)]
        scores = await score_on_test_rows(pipeline, subjects[0], subjects[1], test_rows)
    await work.writer.flush()
    await asyncio.to_thread(_store_verdict, work, stored.id, state.best_id, scores)


def load_state(stored: Optimization) -> SearchState | None:
    return SearchState.model_validate_json(stored.state) if stored.state else None


def _store_states(session: Session, states: list[tuple[int, str]]) -> None:
    optimization_id, newest = states[-1]
    ours = update(Optimization).where(col(Optimization.id) == optimization_id)
    session.connection().execute(ours.values(state=newest))


def _store_verdict(work: Work, optimization_id: int, best_id: int, scores: Scores) -> None:
    with work.workspace.db.write() as session:
        stored = require(session, Optimization, optimization_id)
        dataset = require(session, Dataset, stored.dataset_id, lock=True)
        tested = FinalTest.model_validate(stored.result).tested if stored.result else []
        dataset.test_looks += best_id not in tested
        tested = sorted({0, best_id, *tested})
        stored.result = conclude(scores, best_id, dataset.test_looks, tested).model_dump()
