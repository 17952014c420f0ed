"""Runs the engine on a run's rows, pausing it where the run adds cases."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from promptgrove.core.prompting.chat import Message
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.datasets.rows import Row, load_rows
from promptgrove.db.database import require
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.labels.verdicts import verdicts_in
from promptgrove.optimizations.added_cases import (
    aimed,
    brief_for,
    search_rows,
    stage_of,
    stored_test,
    waves_of,
)
from promptgrove.optimizations.candidates import CandidateVersions
from promptgrove.optimizations.driving import Models, for_prompts, problem_on
from promptgrove.optimizations.planning import reflector_for
from promptgrove.optimizations.problem import SearchCalls, columns_read
from promptgrove.optimizations.reflections import criteria_of, rows_for_reflection
from promptgrove.optimizations.reserve import FinalTestReserve
from promptgrove.optimizations.row_sets import as_seen
from promptgrove.optimizations.schemas import RowSets, Setup
from promptgrove.optimizer.cases.case_writing import write_cases
from promptgrove.optimizer.cases.cases import read_cases
from promptgrove.optimizer.problem import OutOfBudget, Problem
from promptgrove.optimizer.search import search
from promptgrove.optimizer.state import Candidate, SearchState
from promptgrove.prompts.service import texts_of
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.pipeline import Pipeline
from promptgrove.runs.subjects import target_of


@dataclass
class Searching:
    pipeline: Pipeline
    versions: CandidateVersions
    reserve: FinalTestReserve
    setup: Setup
    starts: list[Version]
    sets: RowSets

    async def run(
        self, state: SearchState | None, save: Callable[[SearchState], None]
    ) -> SearchState:
        while True:
            options, calls = stage_of(self.setup.options, self.setup.search_calls, self.sets.waves)
            rows, problem = self._problem(calls)
            is_paused = state and self.sets.waves and state.memory.leg.max_calls < calls
            if state is None or state.stop_reason is None or is_paused:
                state = await search(problem, options, state, save)
                save(state)
            if self.sets.waves == waves_of(options) or state.stop_reason == "budget":
                return state
            await self._add_cases(state.best, rows, problem)

    def _problem(self, calls: int) -> tuple[list[Row], Problem]:
        dataset, options = self.versions.dataset, self.setup.options
        with self.versions.database.read() as session:
            rows = search_rows(session, dataset, self.sets)
            columns = columns_read(dataset, self.starts)
            readable = rows_for_reflection(
                session, dataset, columns, rows, prompt_of(self.starts[0])
            )
            verdicts = verdicts_in(session, dataset.id)
        baseline, target = self.starts[0], target_of(self.starts[0])
        task = target if isinstance(target, ModelSpec) else None
        capped = options.max_tokens is not None or options.max_cost is not None
        problem = problem_on(
            self.pipeline.work,
            Models(task, reflector_for(options, baseline)),
            readable,
            [texts_of(start) for start in self.starts],
            SearchCalls(self.pipeline, self.versions, self.reserve, rows, verdicts).evaluate,
            calls,
            self.reserve if capped else None,
        )
        problem = replace(problem, criteria=criteria_of(self.setup.scorers))
        if task is None:
            return rows, replace(problem, are_files=True)
        return rows, for_prompts(problem, dataset, [prompt_of(start) for start in self.starts])

    async def _add_cases(self, best: Candidate, rows: list[Row], problem: Problem) -> None:
        dataset, options, sets = self.versions.dataset, self.setup.options, self.sets
        work, columns = self.pipeline.work, columns_read(dataset, self.starts)
        work.progress.phase = "Writing cases for the weakest points"
        with self.versions.database.read() as session:
            is_stored = stored_test(session, dataset)
            held_out = {as_seen(r.cells, columns) for r in load_rows(session, dataset, sets.test)}
        brief = brief_for(dataset, rows, options.task, list(filter(None, best.texts.values())))
        count = options.add_cases * (sets.waves + 1) // waves_of(options) - len(sets.added)
        brief = aimed(brief, best, rows, columns)

        async def ask(messages: list[Message], sample: str) -> tuple[str, bool]:
            reply, cut_off = await problem.reflect(messages, sample)
            if problem.forget and not any(read_cases(reply, brief, "easy")):
                await problem.forget(sample)
            return reply, cut_off

        with suppress(OutOfBudget):  # the search then finds that too, and ends
            written = await write_cases(
                ask,
                brief,
                count,
                room=problem.reflection_room,
                sample=f"search {options.seed} cases {sets.waves}",
                earlier=sets.added,
                is_stored=lambda case: is_stored(case) or as_seen(case.inputs, columns) in held_out,
            )
            sets.added = [*sets.added, *written.cases]
        sets.waves += 1
        # The state that they follow from is written first, and a state that uses them later.
        await work.writer.flush()
        await asyncio.to_thread(self._store_sets)

    def _store_sets(self) -> None:
        with self.versions.database.write() as session:
            stored = require(session, Optimization, self.versions.optimization_id)
            stored.rows = self.sets.model_dump()
