"""The baseline against the search's best, on rows that the search never saw."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import asdict, dataclass

from promptgrove.core.concurrency import for_each
from promptgrove.core.errors import PromptgroveError
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.scoring.outputs import OutputStatus
from promptgrove.core.text.formats import count
from promptgrove.datasets.rows import Row
from promptgrove.db.database import Database, require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.llm.calls import CapReached
from promptgrove.optimizations.planning import few_rows_caveat
from promptgrove.optimizations.schemas import FinalTest
from promptgrove.optimizer.cases.cases import is_generated
from promptgrove.runs.pipeline import Pipeline
from promptgrove.runs.results import Result, fates_of, load_results
from promptgrove.runs.subjects import Subject
from promptgrove.verdicts.decision import decide
from promptgrove.verdicts.fates import scores_worst
from promptgrove.verdicts.looks import Look
from promptgrove.verdicts.missing import TooManyMissing, too_many
from promptgrove.verdicts.pairs import Pairs, pair

Place = tuple[int, int, int]  # a version, a row's position and a repeat


@dataclass(frozen=True)
class Scores:
    pairs: Pairs
    rows_past_the_cap: int
    generated_rows: int
    unanswered: int  # the baseline's outputs that are blank, or for which no reply came


async def score_on_test_rows(
    pipeline: Pipeline, dataset: Dataset, baseline: Subject, best: Subject, rows: Sequence[Row]
) -> Scores:
    subjects = list({subject.version_id: subject for subject in (baseline, best)}.values())
    versions = [subject.version_id for subject in subjects]
    await pipeline.work.writer.flush()
    repeats, results = await asyncio.to_thread(
        _stored, pipeline.work.workspace.db, dataset, versions, rows
    )
    cap = await _complete(pipeline, subjects, rows, repeats, results)

    # A row that the cap cut short may be one that a prompt fails on, so it is not left out.
    begun = {position for _, position, _ in results}
    reached = [row.position for row in rows if row.position in begun]
    if not reached:
        raise PromptgroveError(f"No test row could be scored. {cap}")
    scorers = [scorer for scorer, _ in pipeline.graders if scorer.weight]
    unreached = Result(0, 0, 0, 0, OutputStatus.FAILED, digest=0, text="")
    before, after = (
        [[results.get((version, p, n), unreached) for n in range(repeats)] for p in reached]
        for version in (versions[0], versions[-1])
    )
    errors = {
        place[1:]: error
        for place, result in results.items()
        if not scores_worst(result.status) and (error := result.first_error(scorers))
    }
    pairs = pair(fates_of(before, scorers), fates_of(after, scorers))
    if too_many(len(errors), total := int(pairs.scorable.sum()) * repeats):
        cause = f"{next(iter(errors.values()))} {cap or ''}"
        raise TooManyMissing(len(errors), total, "pairs of outputs in the final test", cause)
    unanswered = sum(r.status == OutputStatus.REFUSED for row in before for r in row)
    generated = sum(is_generated(row.cells) for row in rows)
    return Scores(pairs, len(rows) - len(reached), generated, unanswered)


def _stored(
    database: Database, dataset: Dataset, versions: list[int], rows: Sequence[Row]
) -> tuple[int, dict[Place, Result]]:
    """The repeats for each row, and what an earlier attempt left."""
    positions = [row.position for row in rows]
    with database.read() as session:
        repeats = min(require(session, Version, version).repeats for version in versions)
        return repeats, {
            (version, position, repeat): result
            for version in versions
            for (position, repeat), result in load_results(
                session, version, positions, dataset=dataset
            ).items()
            if repeat < repeats
        }


async def _complete(
    pipeline: Pipeline,
    subjects: list[Subject],
    rows: Sequence[Row],
    repeats: int,
    results: dict[Place, Result],
) -> CapReached | None:
    """Bring the results up to date, as far as a cap allows."""
    work, earlier, cap = pipeline.work, dict(results), None
    cells = [(row, repeat) for row in rows for repeat in range(repeats)]
    work.progress.total = work.progress.done + len(cells) * len(subjects)

    async def trials(
        due: list[tuple[Subject, Row, int]],
    ) -> AsyncIterator[tuple[Subject, Row, int]]:
        target = subjects[0].target
        is_local = isinstance(target, ModelSpec) and target.is_local
        if is_local and work.budget.max_tokens is None and work.budget.max_cost is None:
            due.sort(key=lambda trial: trial[0].version_id)  # so that it can reuse its prefix
        for trial in due:
            yield trial

    async def run(trial: tuple[Subject, Row, int]) -> None:
        nonlocal cap
        subject, row, repeat = trial
        place = subject.version_id, row.position, repeat
        try:
            results[place] = await pipeline.complete(subject, row, repeat, results.get(place))
        except CapReached as error:
            cap = error
        work.progress.done += 1

    # Row by row, a cap or a provider's bad spell falls on both prompts alike.
    due = [(subject, *cell) for cell in cells for subject in subjects]
    await for_each(trials(due), run, on_error=work.halt.set)
    baseline = subjects[0]
    silent = [
        (baseline, row, repeat)
        for row, repeat in cells
        if (own := results.get((baseline.version_id, row.position, repeat)))
        and own.status == OutputStatus.SILENT
    ]
    if silent and len(subjects) > 1 and not cap:
        # A spell can also strike one prompt alone, and may have passed by now.
        work.progress.total += len(silent)
        await for_each(trials(silent), run, on_error=work.halt.set)
    for row, repeat in cells:
        places = [(subject.version_id, row.position, repeat) for subject in subjects]
        pipeline.blame_silence([results[p] for p in places if results.get(p) is not earlier.get(p)])
    return cap


def conclude(scores: Scores, best_id: int, look: Look, tested: list[int]) -> FinalTest:
    result = decide(scores.pairs, alpha_for_better=look.alpha())
    sentence = result.sentence("The winner", "the baseline")
    if best_id == 0:
        sentence = "The search found no prompt that beats the baseline, so keep it."
    caveats = few_rows_caveat(result.rows) + look.caveats()
    if result.missing:
        caveats.append(
            f"{count(result.missing, 'test row')} lacked a score. A verdict must hold with those "
            "scores set against it."
        )
    if scores.unanswered and result.verdict == "better":
        caveats.append(
            f"The baseline gave no answer for {count(scores.unanswered, 'output')}, which scores "
            "worst. If its provider was at fault, run the same experiment again to ask anew."
        )
    if scores.rows_past_the_cap:
        caveats.append(f"A cap left {scores.rows_past_the_cap} of the test rows untested.")
    if scores.generated_rows:
        caveats.append(
            f"A model wrote {scores.generated_rows} of the test rows, so confirm on real ones."
        )
    return FinalTest.model_validate(
        asdict(result)
        | {
            "best_id": best_id,
            "looks": look.number,
            "tested": tested,
            "unanswered": scores.unanswered,
            "sentence": sentence,
            "caveats": caveats,
        }
    )
