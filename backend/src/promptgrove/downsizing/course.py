"""Joins the race to stored rows, real models and whatever decides a row."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import isnan

from promptgrove.comparisons.umpires import (
    Pair,
    PairwiseUmpire,
    ReferenceUmpire,
    Umpire,
    answered_by,
)
from promptgrove.core.concurrency import all_of
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.scoring.outputs import OutputStatus
from promptgrove.datasets.rows import Row, load_rows
from promptgrove.downsizing.lanes import Check, Source, Trial
from promptgrove.downsizing.planning import Planned
from promptgrove.llm.calls import CapReached
from promptgrove.llm.catalog import price_of
from promptgrove.optimizations.candidates import candidate_prompt
from promptgrove.optimizations.driving import Models, for_prompts, problem_on
from promptgrove.optimizations.planning import reflector_for
from promptgrove.optimizations.problem import columns_read, outcome_of
from promptgrove.optimizations.reflections import (
    CHARACTERS_PER_TOKEN,
    criteria_of,
    rows_for_reflection,
)
from promptgrove.optimizations.reserve import FinalTestReserve
from promptgrove.optimizer.pool import default_max_length, length_of
from promptgrove.optimizer.problem import EXAMPLE_ROOM, Outcome, OutOfBudget, Problem
from promptgrove.optimizer.state import Candidate
from promptgrove.prompts.checks import template_for
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.pipeline import Pipeline
from promptgrove.runs.results import Result, fates_of, load_results
from promptgrove.runs.subjects import Subject, subject_of
from promptgrove.verdicts.fates import NOTHING_TO_SCORE
from promptgrove.verdicts.missing import TooManyMissing, too_many


class StoredCourse:
    """Only the present version's outputs are stored. The ledger keeps the other replies."""

    def __init__(
        self, planned: Planned, pipeline: Pipeline, umpire: Umpire | None, reserve: FinalTestReserve
    ) -> None:
        self._planned, self._setup, self._dataset = planned, planned.setup, planned.dataset
        self._pipeline, self._unstored = pipeline, replace(pipeline, store=False)
        self._umpire, self._reserve, self._database = umpire, reserve, pipeline.work.workspace.db
        self._prompt = prompt_of(planned.present)
        self._present = subject_of(self._dataset, planned.present)
        self._scorers = [scorer for scorer in self._setup.scorers if scorer.weight]
        self._subjects: dict[tuple[int, Source | None], Subject] = {}
        self._answers: dict[int, Result] = {}  # the present version's, by position
        with self._database.read() as session:
            self._search_rows = load_rows(session, self._dataset, self._setup.rows.search)
            rows = load_rows(session, self._dataset, self._setup.check_rows)
        by_position = {row.position: row for row in rows}
        self._check_rows = [by_position[position] for position in self._setup.check_rows]

    async def problem(self, lane: int, max_calls: int) -> Problem:
        rows, present = self._search_rows, self._planned.present
        if self._umpire:
            answers = await self._answers_to(rows)
            if not self._dataset.roles["expected"]:  # the present model teaches the cheaper one
                rows = [answered_by(*both) for both in zip(rows, answers, strict=True)]
        with self._database.read() as session:
            columns = columns_read(self._dataset, [present])
            readable = rows_for_reflection(session, self._dataset, columns, rows, self._prompt)

        async def evaluate(candidate: Candidate, index: int) -> Outcome:
            with _within_caps():
                row = self._search_rows[index]
                result = await self._run(lane, Source(lane, candidate.id), candidate, row)
                return await self._outcome(row, result)

        options, work, pairwise = self._setup.options, self._pipeline.work, self._setup.pairwise
        models = Models(options.models[lane], reflector_for(options, present))
        problem = problem_on(
            work, models, readable, [self._prompt.texts()], evaluate, max_calls, None
        )
        criteria = pairwise.judge if pairwise else criteria_of(self._scorers)
        return replace(for_prompts(problem, self._dataset, [self._prompt]), criteria=criteria)

    def longest_prompt(self, lane: int, cost: float, ceiling: float) -> int | None:
        price, texts = price_of(self._setup.options.models[lane]), self._prompt.texts()
        if not price or not price.input:
            return None
        tokens = (ceiling - cost) / price.input / self._setup.rows.calls_per_row
        length = length_of(texts) + int(tokens * CHARACTERS_PER_TOKEN)
        return max(length, 1) if length < default_max_length([texts]) + EXAMPLE_ROOM else None

    async def run_present(self, rows: range) -> list[Check]:
        answers = await self._answers_to(self._check_rows[rows.start : rows.stop])
        return [Check(gain=0, cost=answer.cost, latency=answer.latency) for answer in answers]

    async def check(self, trial: Trial, candidate: Candidate | None, rows: range) -> list[Check]:
        chosen = self._check_rows[rows.start : rows.stop]
        answers = await self._answers_to(chosen)
        with _within_caps():
            results = await all_of(
                self._run(trial.lane, trial.source, candidate, row) for row in chosen
            )
            pairs = await all_of(map(self._pair, chosen, answers, results))
        missing = [pair for pair in pairs if isnan(sum(pair.marks))]
        if too_many(len(missing), len(pairs)):
            first, model = missing[0], self._setup.options.models[trial.lane]
            errors = (side.first_error(self._scorers) for side in first[:2])
            cause = first.judge_error or next(filter(None, errors), None)
            raise TooManyMissing(len(missing), len(pairs), f"rows on {model.name}", cause)
        return [
            Check(gain=_gain(pair), cost=pair.challenger.cost, latency=pair.challenger.latency)
            for pair in pairs
        ]

    def share_used(self) -> float:
        return self._reserve.share_used()

    def prompt_of(self, candidate: Candidate | None) -> Prompt:
        if candidate is None:
            return self._prompt
        rows = self._search_rows
        return candidate_prompt(self._prompt, candidate, lambda own: [rows[at] for at in own])

    async def _run(
        self, lane: int, source: Source | None, candidate: Candidate | None, row: Row
    ) -> Result:
        key = lane, source
        if key not in self._subjects:
            self._subjects[key] = replace(
                self._present,
                version_id=-1 - len(self._subjects),  # no stored version has such an id
                template=template_for(self._dataset, self.prompt_of(candidate)),
                target=self._setup.options.models[lane],
            )
        result = await self._unstored.run(self._subjects[key], row)
        self._reserve.observe(result.version_id, result)
        self._pipeline.work.progress.done += 1
        return result

    async def _answers_to(self, rows: Sequence[Row]) -> list[Result]:
        due = [row for row in rows if row.position not in self._answers]
        stored = await asyncio.to_thread(self._stored, [row.position for row in due]) if due else {}

        async def answer(row: Row) -> None:
            earlier = stored.get((row.position, 0))
            result = await self._pipeline.complete(self._present, row, 0, earlier)
            self._answers[row.position] = result
            self._reserve.observe(0, result)

        with _within_caps():
            await all_of(map(answer, due))
        failed = [
            a for row in due if (a := self._answers[row.position]).status == OutputStatus.FAILED
        ]
        if too_many(len(failed), len(rows)):
            raise TooManyMissing(
                len(failed), len(rows), "rows on the present model", failed[0].error
            )
        return [self._answers[row.position] for row in rows]

    def _stored(self, positions: list[int]) -> dict[tuple[int, int], Result]:
        with self._database.read() as session:
            return load_results(session, self._present.version_id, positions, dataset=self._dataset)

    async def _pair(self, row: Row, answer: Result, result: Result) -> Pair:
        if self._umpire:
            return await self._umpire.pair(row, answer, result)
        before, after = fates_of([[answer, result]], self._scorers).mark[0].tolist()
        return Pair(answer, result, (before, after))

    async def _outcome(self, row: Row, result: Result) -> Outcome:
        if isinstance(self._umpire, ReferenceUmpire):
            result = await self._umpire.graded(row, self._answers[row.position], result)
        outcome = outcome_of(result, self._scorers)
        if not isinstance(self._umpire, PairwiseUmpire):
            return outcome
        # The aim is to be no worse, so a tie leaves nothing to mend.
        pair = await self._umpire.pair(row, self._answers[row.position], result)
        gain, feedback = _gain(pair), pair.judge_error or outcome.feedback
        if gain == -1 and pair.judgement:
            feedback = (
                f"A judge preferred this output to it: {pair.baseline.text}\n"
                f"With that one first, it said: {pair.judgement.baseline_first.reason}"
            )
        return replace(outcome, score=None if gain is None else float(gain >= 0), feedback=feedback)


def _gain(pair: Pair) -> float | None:
    before, after = pair.marks
    return None if NOTHING_TO_SCORE in pair.marks or isnan(before + after) else after - before


@contextmanager
def _within_caps() -> Iterator[None]:
    try:
        yield
    except CapReached as error:
        raise OutOfBudget(str(error)) from None
