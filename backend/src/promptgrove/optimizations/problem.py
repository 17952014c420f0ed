"""Joins the engine to stored rows, the evaluators and the gateway."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from promptgrove.core.prompting.example_turns import takes_examples
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.datasets.rows import Row
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.schemas import Scorer
from promptgrove.labels.verdicts import Text
from promptgrove.llm.calls import CapReached
from promptgrove.optimizations.candidates import CandidateVersions
from promptgrove.optimizations.reserve import FinalTestReserve
from promptgrove.optimizer import problem
from promptgrove.optimizer.state import Candidate
from promptgrove.optimizer.words import clip, prose_of
from promptgrove.prompts.checks import template_for
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.pipeline import Pipeline
from promptgrove.runs.results import Result
from promptgrove.verdicts.fates import scores_worst

LONGEST_REPEATED_TEMPLATE = 300  # characters that every example turn would say again
TRACE_CHARACTERS = 1200  # leaves the evaluators' reasons room in the evidence that is kept


@dataclass(frozen=True)
class SearchCalls:
    pipeline: Pipeline
    versions: CandidateVersions
    reserve: FinalTestReserve
    rows: Sequence[Row]
    verdicts: Mapping[Text, bool | None]

    async def evaluate(self, candidate: Candidate, index: int) -> problem.Outcome:
        row, subject = self.rows[index], await self.versions.subject(candidate)
        pipeline = self.pipeline if row.position > 0 else replace(self.pipeline, store=False)
        try:
            result = await pipeline.run(subject, row)
        except CapReached as error:
            raise problem.OutOfBudget(str(error)) from None
        self.reserve.observe(candidate.id, result)
        self.pipeline.work.progress.done += 1
        outcome = outcome_of(
            result, [scorer for scorer, _ in self.pipeline.graders if scorer.weight]
        )
        passed = self.verdicts.get((result.position, result.digest))
        return outcome if passed is None else overruled(outcome, passed)


def overruled(outcome: problem.Outcome, passed: bool) -> problem.Outcome:
    """People's verdict on this very output, in place of the evaluators'."""
    feedback = f"People {'approved' if passed else 'rejected'} this very output."
    # Reasons for the opposite verdict would send reflection the wrong way.
    if outcome.score is not None and (outcome.score >= 1) == passed:
        feedback = f"{feedback}\n{outcome.feedback}".strip()
    return replace(outcome, score=float(passed), feedback=feedback)


def outcome_of(result: Result, scorers: Sequence[Scorer]) -> problem.Outcome:
    parts = {s.name: score for s in scorers if (score := result.score_by(s)) is not None}
    parts |= {
        f"{scorer.name}: {dimension.name}": dimension.score
        for scorer in scorers
        if (graded := result.grades.get(scorer.version_id))
        for dimension in graded.dimensions
    }
    reasons = [
        graded.feedback if len(scorers) == 1 else f"{scorer.name}: {graded.feedback}"
        for scorer in scorers
        if (graded := result.grades.get(scorer.version_id)) and graded.feedback
    ]
    if scores_worst(result.status) and result.digest:
        # The stored error tells a person which setting to change, which reflection cannot do.
        feedback = "The reply was too long and was cut off." if result.text else "No reply came."
    else:
        feedback = result.first_error(scorers) or "\n".join(reasons)
    if result.trace:
        feedback = f"{feedback}\nTrace: {clip(result.trace, TRACE_CHARACTERS)}".strip()
    return problem.Outcome(
        score=result.score(scorers),
        output=result.text,
        feedback=feedback,
        parts=parts,
        cost=result.cost,
        latency=result.latency,
        tokens=result.input_tokens + result.output_tokens,
    )


def columns_read(dataset: Dataset, starts: Sequence[Version]) -> list[str]:
    used = {name for v in starts for name in template_for(dataset, prompt_of(v)).variables}
    return [column for column in dataset.columns if column in used]


def example_form(dataset: Dataset, prompt: Prompt) -> Literal["turns", "inline", "none"]:
    """Small models follow chat turns best, so examples are inline only where turns cannot be."""
    parts = (p for m in prompt.messages if isinstance(m.get("content"), list) for p in m["content"])
    if any(part.get("type") != "text" for part in parts):
        return "none"  # dozens of pictures would go with every call
    is_chat = dataset.roles.get("conversation") or any("history" in m for m in prompt.messages)
    is_wordy = len(prose_of(prompt.texts().get("user", ""))) > LONGEST_REPEATED_TEMPLATE
    if takes_examples(prompt) and not is_chat and not is_wordy:
        return "turns"
    return "none" if prompt.tools else "inline"  # a call written as text would be copied as text
