"""The job that holds the rows' contests at the same time, and decides in row order."""

import asyncio
import time
from collections import Counter
from contextlib import aclosing

from sqlalchemy import delete
from sqlmodel import col, select

from promptgrove.comparisons.analysis import conclude
from promptgrove.comparisons.contest import Contest, Contests
from promptgrove.comparisons.counting import Count
from promptgrove.comparisons.planning import Plan, ordered_positions, plan_of
from promptgrove.comparisons.records import store_decided
from promptgrove.comparisons.results import Conclusion, RowQuery
from promptgrove.comparisons.rows import first_error, reused_in, row_page
from promptgrove.comparisons.schemas import Setup
from promptgrove.comparisons.umpires import open_umpire
from promptgrove.core.concurrency import WINDOW, in_order
from promptgrove.core.errors import PromptgroveError
from promptgrove.db.arrays import ids_found
from promptgrove.db.database import Database, require
from promptgrove.db.tables.comparisons import ComparedRow, Comparison
from promptgrove.db.tables.jobs import Job
from promptgrove.evaluators.grading import open_graders
from promptgrove.jobs.model_access import Work
from promptgrove.llm.calls import CapReached
from promptgrove.runs.pipeline import Pipeline
from promptgrove.runs.reuse import newest_output
from promptgrove.stats.stopping import Ending, Outcome, Referee
from promptgrove.verdicts.edits import edit_caveats
from promptgrove.verdicts.looks import Look, look_at, record_look
from promptgrove.verdicts.seen import unseen_rows

KIND = "comparison"

ROWS_AHEAD = 32
COUNT_EVERY_SECONDS = 0.05  # counting rows one by one would cost more than loading them
MOST_COUNTED_AT_ONCE = 5000


async def comparison_job(work: Work, job: Job) -> None:
    database, since = work.workspace.db, newest_output(work.workspace.db)
    stored = await asyncio.to_thread(_cleared, database, job.id)
    plan = plan_of(database, job, Setup.model_validate(stored.setup))
    options = plan.setup.options
    work.budget.max_tokens, work.budget.max_cost = options.max_tokens, options.max_cost
    positions = await asyncio.to_thread(ordered_positions, database, plan)
    look, alpha = await asyncio.to_thread(_look, database, job, plan, positions)
    result, blames_the_baseline = await _hold(work, job, stored, plan, positions, alpha)
    claims_a_gain, is_capped = result.verdict in ("better", "no_worse"), work.budget.binds("task")
    if blames_the_baseline and claims_a_gain and not is_capped:
        # A provider's bad spell can strike one prompt alone, and may have passed by now.
        await asyncio.to_thread(_cleared, database, job.id)
        work.progress.done = 0
        result, _ = await _hold(work, job, stored, plan, positions, alpha)
    if result.rows_used:
        result.caveats += look.caveats(options.alpha, "No worse" if options.margin else "Better")
        await asyncio.to_thread(record_look, database, look, result.verdict)
    result.revision = job.revision
    result.caveats += await asyncio.to_thread(_on_edits, database, stored.id, plan)
    result.reused = await asyncio.to_thread(reused_in, database, stored.id, plan, since)
    with database.write() as session:
        require(session, Comparison, stored.id).result = result.model_dump(mode="json")
    if result.ending == "errors":
        raise PromptgroveError(f"{result.ending_text} {first_error(database, stored.id)}")
    if not result.rows_used:
        cause = (
            "None has an expected answer."
            if result.ending == "all_rows"
            else f"Raise {result.ending}."
        )
        raise PromptgroveError(f"No row could be compared. {cause}")
    if result.baseline.failed == result.challenger.failed == result.rows_used:
        first = row_page(database, stored.id, plan, RowQuery(limit=1)).rows[0]
        raise PromptgroveError(f"Every call failed. {first.challenger.error or ''}")


async def _hold(
    work: Work, job: Job, stored: Comparison, plan: Plan, positions: list[int], alpha: float
) -> tuple[Conclusion, bool]:
    """With whether the baseline was blamed for a reply that did not come."""
    database, setup = work.workspace.db, plan.setup
    if fresh := bool(job.params.get("fresh")):
        work.gateway.fresh = str(job.id)
    counted = await asyncio.to_thread(Count, database, stored.id, plan, positions, fresh)
    async with open_graders(work, plan.dataset, setup.scorers) as graders:
        pipeline = Pipeline(
            work,
            graders,
            at_terminal=not job.in_background,
            generation=job.id if fresh else 0,
            fresh=fresh,
        )
        async with open_umpire(pipeline, plan.dataset, setup.pairwise, setup.reference) as umpire:
            contests = Contests(plan, pipeline, umpire)
            ending = await _decide_rows(work, setup, contests, counted, positions, alpha)
    work.progress.total = work.progress.done
    await work.writer.flush()
    result = await asyncio.to_thread(conclude, database, stored.id, plan, counted, ending, alpha)
    return result, contests.blames_the_baseline


def _cleared(database: Database, job_id: int) -> Comparison:
    """Every attempt decides from the first row. Outputs, scores and replies are all kept, so
    that costs no call but those that failed, and gives the result of an unbroken run."""
    with database.write() as session:
        stored = session.exec(select(Comparison).where(Comparison.job_id == job_id)).one()
        stored.result = None
        own_rows = col(ComparedRow.comparison_id) == stored.id
        session.connection().execute(delete(ComparedRow).where(own_rows))
        return stored


def _on_edits(database: Database, comparison_id: int, plan: Plan) -> list[str]:
    if plan.dataset.revision == 1:
        return []
    compared = ids_found(
        database, select(ComparedRow.position).filter_by(comparison_id=comparison_id)
    )
    eligible = unseen_rows(database, plan.dataset, plan.versions)
    return edit_caveats(database, plan.dataset, compared, eligible)


def _look(database: Database, job: Job, plan: Plan, positions: list[int]) -> tuple[Look, float]:
    """The look that it takes at its rows, and the alpha that a gain must reach."""
    alpha, by_hand = plan.setup.options.alpha, not plan.setup.test_rows_only
    generation = job.id if job.params.get("fresh") else None
    look = look_at(
        database,
        plan.dataset,
        plan.baseline,
        plan.challenger,
        positions,
        generation,
        by_hand=by_hand,
    )
    with database.write() as session:  # for the chart, whose boundary it moves
        require(session, Job, job.id).params = job.params | {"alpha": look.alpha(alpha)}
    return look, look.alpha(alpha)


async def _decide_rows(
    work: Work, setup: Setup, contests: Contests, counted: Count, positions: list[int], alpha: float
) -> Ending:
    options, progress = setup.options, work.progress
    progress.phase, progress.total = "Comparing", len(positions)
    referee = Referee(options.sprt(alpha), options.max_trials)
    outcomes: Counter[Outcome] = Counter()
    waiting: list[Contest] = []
    count_at = 0.0

    def ahead() -> int:
        if options.max_tokens or options.max_cost:
            # Rows that a cap leaves half done are wasted, so they stay a small share of all.
            return min(ROWS_AHEAD, 1 + progress.done // 4)
        return ROWS_AHEAD if options.sequential else max(ROWS_AHEAD, WINDOW // setup.repeats)

    def count_waiting() -> Ending | None:
        if not waiting:
            return None
        decided = counted.add(waiting)
        waiting.clear()
        work.writer.add(store_decided, decided)
        if not options.sequential:
            return None
        (outcome,), (bounds,) = decided.outcomes, decided.bounds
        outcomes[outcome] += 1
        progress.phase = f"Comparing, {outcomes['win']} won and {outcomes['loss']} lost"
        return referee.record(outcome, bounds)

    ending: Ending = "all_rows"
    entries = contests.entries(positions, counted.finished)
    try:
        async with aclosing(in_order(entries, contests.hold, ahead)) as held:
            async for contest in held:
                progress.done += len(contest.places)
                waiting.append(contest)
                is_full = contest.places.stop - waiting[0].places.start >= MOST_COUNTED_AT_ONCE
                if options.sequential or is_full or time.monotonic() > count_at:
                    if stop := count_waiting():
                        return stop
                    count_at = time.monotonic() + COUNT_EVERY_SECONDS
    except CapReached as error:
        ending = error.cap
    count_waiting()
    return ending
