"""The job that drafts or improves a judge, and in a guided run goes on to optimize a prompt."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import numpy as np
from sqlmodel import select

from promptgrove.alignment.judges import tunings
from promptgrove.alignment.judges.checking import score_labelled
from promptgrove.alignment.judges.drafting import criteria_from_notes, draft_request, read_draft
from promptgrove.alignment.judges.held_out import measure
from promptgrove.alignment.judges.planning import judge_call, with_reference
from promptgrove.alignment.judges.problem import (
    CRITERIA,
    JudgeCalls,
    load_labelled,
    rows_for_reflection,
)
from promptgrove.alignment.judges.schemas import LabelSets, TuningResult, TuningSetup
from promptgrove.core.prompting.chat import Message
from promptgrove.core.prompting.templates import variables
from promptgrove.datasets.row_arrays import row_keys
from promptgrove.datasets.states import dataset_at
from promptgrove.db.database import Database, require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.judges import Tuning
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.jobs.model_access import Work
from promptgrove.llm.calls import CapReached
from promptgrove.llm.estimates import Estimate
from promptgrove.llm.keys import KeyStore
from promptgrove.optimizations.driving import Models, problem_on, save_state
from promptgrove.optimizations.job import optimization_job
from promptgrove.optimizations.planning import plan_run, reflection_model
from promptgrove.optimizations.reflections import forget_reflection, reflecting, reflection_room
from promptgrove.optimizations.reserve import FinalTestReserve
from promptgrove.optimizations.service import add_optimization
from promptgrove.optimizer.budget import plan_budget
from promptgrove.optimizer.problem import OutOfBudget, ReflectionFailed, Row
from promptgrove.optimizer.search import ended_empty_handed, search
from promptgrove.optimizer.state import SearchState
from promptgrove.verdicts.seen import record_reading

JUDGE_EXAMPLE_ROOM = 4000  # characters


async def tuning_job(work: Work, job: Job) -> None:
    workspace = work.workspace
    with workspace.db.read() as session:
        stored = session.exec(select(Tuning).where(Tuning.job_id == job.id)).one()
        dataset = dataset_at(session, stored.dataset_id, job.revision)
        run = session.exec(select(Optimization.id).where(Optimization.job_id == job.id)).first()
    setup = TuningSetup.model_validate(stored.setup)
    if stored.result is None:
        work.budget.counted_role, work.budget.max_calls = "judge", setup.options.max_calls
        work.budget.kept_calls = setup.options.max_calls - setup.search_calls
        result = await _tune(work, dataset, stored, setup)
        work.budget.counted_role, work.budget.max_calls = "task", None
        await work.writer.flush()
        await asyncio.to_thread(_store_result, work, stored.id, result)
    if setup.drafting and run is None:
        check = await asyncio.to_thread(tunings.adopt, workspace, stored.id)
        with suppress(CapReached):
            await score_labelled(work, dataset.id, check)
        if setup.optimize:
            scorers = [*(s for s in setup.other_scorers if s not in check.scorers), *check.scorers]
            planned = plan_run(workspace, dataset.id, setup.optimize, scorers)
            with workspace.db.write() as session:
                add_optimization(session, job.id, planned)
    if setup.optimize:
        work.budget.max_tokens = work.budget.max_cost = None  # the run sets its own
        await optimization_job(work, job)


async def _tune(work: Work, dataset: Dataset, stored: Tuning, setup: TuningSetup) -> TuningResult:
    labels, options, progress = (
        LabelSets.model_validate(stored.labels),
        setup.options,
        work.progress,
    )
    await asyncio.to_thread(_record_reading, work.workspace.db, dataset, labels)
    cases = load_labelled(work, dataset, labels.tuning)
    with work.workspace.db.read() as session:
        reads_expected = "expected" in variables(setup.judge.judge)
        rows = rows_for_reflection(session, dataset, cases, show_expected=reads_expected)
    call = judge_call(work.workspace.db, dataset, setup.judge)
    reserve = FinalTestReserve(work.budget, options, len(labels.held_out), call, Estimate())
    reflector = reflection_model(options, setup.judge.model)
    state = SearchState.model_validate_json(stored.state) if stored.state else SearchState()
    starts = [c.texts[CRITERIA] for c in state.candidates if c.edit == "start"]
    if not setup.drafting and ended_empty_handed(state):
        state = SearchState()
    if not starts:
        starts = (
            await _drafts(work, dataset, setup, rows) if setup.drafting else [setup.judge.judge]
        )

    def save(state: SearchState) -> None:
        save_state(work, Tuning, stored.id, state)

    progress.phase, progress.done = "Tuning the judge's criteria", state.calls
    planned = plan_budget(setup.search_calls, len(rows), options, len(starts)).calls
    progress.total = max(planned, state.calls) + options.max_calls - setup.search_calls
    capped = options.max_tokens is not None or options.max_cost is not None
    problem = problem_on(
        work,
        Models(setup.judge.model, reflector),
        rows,
        [{CRITERIA: text} for text in starts],
        JudgeCalls(work, dataset, setup, cases).evaluate,
        setup.search_calls,
        reserve if capped else None,
    )
    # People read a judge's criteria, and every grade pays for them.
    problem = replace(problem, example_room=min(problem.example_room, JUDGE_EXAMPLE_ROOM))
    try:
        await search(problem, options, state, save)
    except ReflectionFailed:
        # A search that ended with nothing to add to a draft has still made a judge.
        if not (setup.drafting and state.stop_reason):
            raise

    progress.phase = "Measuring the judge on held-out labels"
    reserve.release()
    calls = JudgeCalls(work, dataset, setup, load_labelled(work, dataset, labels.held_out))
    return await measure(calls, None if setup.drafting else starts[0], state.best.texts[CRITERIA])


async def _drafts(work: Work, dataset: Dataset, setup: TuningSetup, rows: list[Row]) -> list[str]:
    work.progress.phase = "Drafting the judge's criteria"
    reflector = reflection_model(setup.options, setup.judge.model)
    room = reflection_room(reflector, KeyStore(work.workspace.home))
    request = draft_request(rows, setup.instructions, room)
    written = None
    with suppress(ReflectionFailed, OutOfBudget):
        keys: dict[str, str] = {}
        ask = reflecting(work.gateway, reflector, rows, keys)
        written = read_draft(*await ask([Message(role="user", content=request)], "draft"))
        if not written:
            await forget_reflection(work, keys, "draft")
    return [with_reference(dataset, text) for text in (written, criteria_from_notes(rows)) if text]


def _record_reading(database: Database, dataset: Dataset, labels: LabelSets) -> None:
    read = np.isin(row_keys(database, dataset), np.array(labels.tuned_inputs, "S"))
    record_reading(database, dataset, (np.flatnonzero(read) + 1).tolist(), "judge")


def _store_result(work: Work, tuning_id: int, result: TuningResult) -> None:
    with work.workspace.db.write() as session:
        require(session, Tuning, tuning_id).result = result.model_dump(mode="json")
