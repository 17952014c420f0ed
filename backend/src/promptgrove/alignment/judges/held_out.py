"""A tuned judge on labels that it has never seen."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from itertools import compress

import numpy as np

from promptgrove.alignment.judges.agreement import badge
from promptgrove.alignment.judges.planning import few_bad_caveat
from promptgrove.alignment.judges.problem import JudgeCalls
from promptgrove.alignment.judges.schemas import TuningResult
from promptgrove.core.concurrency import for_each
from promptgrove.core.errors import PromptgroveError
from promptgrove.core.text.formats import count
from promptgrove.evaluators.graded import Graded
from promptgrove.llm.calls import CapReached
from promptgrove.stats.agreement import Agreement, measure_agreement
from promptgrove.stats.paired import Verdict
from promptgrove.verdicts.decision import decide
from promptgrove.verdicts.looks import look_at_judges, record_look
from promptgrove.verdicts.missing import TooManyMissing, too_many
from promptgrove.verdicts.pairs import pair_scores

PAST_THE_CAP = Graded(error="The cap on tokens or money was reached; raise it.")
ENDINGS: dict[Verdict, str] = {
    "better": "Better.",
    "worse": "Worse, so keep the criteria that you have.",
    "not_established": "A gain is not established.",
}


async def measure(calls: JudgeCalls, old: str | None, new: str) -> TuningResult:
    """`old` is None for a draft."""
    grades = await _grade_all(calls, list(dict.fromkeys(filter(None, (old, new)))))
    if all(graded.score is None for graded in grades[new]):
        raise PromptgroveError(f"No held-out label could be scored. {grades[new][0].error}")
    for own in grades.values():
        failed = [g.error for g in own if g.error and g.raw_reply is None and g is not PAST_THE_CAP]
        if too_many(len(failed), len(own)):
            raise TooManyMissing(len(failed), len(own), "held-out labels", failed[0])
    # Figures that stand side by side come from the same labels.
    is_shared = [
        all(g.score is not None for g in own) for own in zip(*grades.values(), strict=True)
    ]
    before = _agreement(calls, grades[old], is_shared) if old else None
    after = _agreement(calls, grades[new], is_shared)
    caveats = _caveats(after, {"Before": grades[old] if old else [], "After": grades[new]})
    labels = count(sum(is_shared), "held-out label")
    verdict: Verdict | None = None
    sentence = f"On {labels}, the drafted judge has {_summary(after)}."
    if new == old:
        verdict = "not_established"
        sentence = f"No better criteria were found. On {labels}, it has {_summary(after)}."
    elif old and before:
        verdict, looks = await asyncio.to_thread(_decide, calls, grades, old, new)
        caveats += looks
        sentence = (
            f"On {labels}: before, {_summary(before)}; after, {_summary(after)}. {ENDINGS[verdict]}"
        )
    return TuningResult(
        criteria=new,
        changed=new != old,
        before=before,
        after=after,
        verdict=verdict,
        sentence=sentence,
        caveats=caveats,
    )


def _decide(
    calls: JudgeCalls, grades: Mapping[str, Sequence[Graded]], old: str, new: str
) -> tuple[Verdict, list[str]]:
    """With what there is to say of earlier looks at these labels."""
    by_input = defaultdict(list)
    for case, before, after in zip(calls.cases, grades[old], grades[new], strict=True):
        # The old judge's unreadable reply may be its provider's doing, so it is only missing.
        credit = None if before.score is None else calls.credit(case, before)
        by_input[case.example.input_key].append((credit, calls.credit(case, after)))
    # The outputs of one input are no independent evidence, so they count as one, like repeats.
    credits = np.array([np.array(own, float).mean(axis=0) for own in by_input.values()])

    database, judge = calls.work.workspace.db, calls.setup.judge.model_dump(mode="json")
    judges = [judge | {"judge": criteria} for criteria in (old, new)]
    positions = [case.row.position for case in calls.cases]
    look = look_at_judges(database, calls.dataset, judges, positions)
    verdict = decide(pair_scores(*credits.T), alpha_for_better=look.alpha()).verdict
    record_look(database, look, verdict)
    return verdict, look.caveats()


async def _grade_all(calls: JudgeCalls, texts: Sequence[str]) -> dict[str, list[Graded]]:
    grades = {text: [PAST_THE_CAP] * len(calls.cases) for text in texts}
    progress = calls.work.progress
    progress.total = progress.done + len(texts) * len(calls.cases)

    async def trials() -> AsyncIterator[tuple[str, int]]:
        for index in range(len(calls.cases)):
            for text in texts:
                yield text, index

    async def run(trial: tuple[str, int]) -> None:
        text, index = trial
        with suppress(CapReached):
            grades[text][index] = await calls.grade(text, calls.cases[index])

    await for_each(trials(), run, on_error=calls.work.halt.set)
    return grades


def _agreement(calls: JudgeCalls, grades: Sequence[Graded], counted: Sequence[bool]) -> Agreement:
    pairs = list(compress(zip(calls.cases, grades, strict=True), counted))
    return measure_agreement(
        ((case.example.passed, bool(calls.passes(g))) for case, g in pairs),
        (case.example.input_key for case, _ in pairs),
    )


def _summary(agreement: Agreement) -> str:
    kappa = "no kappa" if agreement.kappa is None else f"kappa {agreement.kappa:.2f}"
    return f"{kappa} ({badge(agreement)})"


def _caveats(after: Agreement, grades: dict[str, list[Graded]]) -> list[str]:
    caveats = few_bad_caveat(after.bad_caught.total)
    if after.kappa_interval is None or after.kappa_interval[0] <= 0:
        caveats.append("It has not been shown to agree with people more than chance would.")
    for when, own in grades.items():
        if errors := [graded.error for graded in own if graded.score is None]:
            caveats.append(f"{when}, {len(own) - len(errors)} of {len(own)} scored. {errors[0]}")
    return caveats
