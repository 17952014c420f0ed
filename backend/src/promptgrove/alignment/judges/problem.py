"""Joins the engine to a judge: its criteria are the prompt, and people's verdicts the answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlmodel import Session

from promptgrove.alignment.judges.checking import load_outputs
from promptgrove.alignment.judges.schemas import TuningSetup
from promptgrove.core.labels.judge_tuning import Example, mistake_scores
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.datasets.rows import Row
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.cases import Case
from promptgrove.evaluators.definitions import catalog_for
from promptgrove.evaluators.graded import Graded
from promptgrove.evaluators.grading import open_grader
from promptgrove.jobs.model_access import Work
from promptgrove.labels.service import labels_by_text
from promptgrove.labels.verdicts import heeded
from promptgrove.llm.calls import CapReached
from promptgrove.optimizer import problem
from promptgrove.optimizer.state import Candidate
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.results import Result

CRITERIA = "criteria"
WORDS = {True: "pass", False: "fail"}


@dataclass(frozen=True)
class LabelledOutput:
    example: Example
    row: Row
    result: Result
    prompt: Prompt


def load_labelled(
    work: Work, dataset: Dataset, examples: Sequence[Example]
) -> list[LabelledOutput]:
    found = load_outputs(work.workspace.db, dataset, [example.output_id for example in examples])
    with work.workspace.db.read() as session:
        version_ids = {result.version_id for _, result in found}
        prompts = {each: prompt_of(require(session, Version, each)) for each in version_ids}
    return [
        LabelledOutput(example, row, result, prompts[result.version_id])
        for example, (row, result) in zip(examples, found, strict=True)
    ]


@dataclass(frozen=True)
class JudgeCalls:
    work: Work
    dataset: Dataset
    setup: TuningSetup
    cases: Sequence[LabelledOutput]

    @cached_property
    def mistake_scores(self) -> dict[bool, float]:
        return mistake_scores([case.example for case in self.cases])

    async def grade(self, criteria: str, case: LabelledOutput) -> Graded:
        judge = self.setup.judge.model_copy(update={"judge": criteria})
        catalog, result = catalog_for(self.work.workspace), case.result
        async with open_grader(self.work, self.dataset, judge, catalog) as grader:
            graded = await grader.grade(
                case.row, result.text, result.trace, result.chat, case.prompt
            )
        self.work.progress.done += 1
        return graded

    def passes(self, graded: Graded) -> bool | None:
        return None if graded.score is None else graded.score >= self.setup.threshold

    def credit(self, case: LabelledOutput, graded: Graded) -> float | None:
        """An unreadable reply is the criteria's fault. A provider's failure is nobody's."""
        if graded.score is None:
            return None if graded.raw_reply is None else 0.0
        wanted = case.example.passed
        return 1.0 if self.passes(graded) == wanted else self.mistake_scores[wanted]

    async def evaluate(self, candidate: Candidate, index: int) -> problem.Outcome:
        case = self.cases[index]
        try:
            graded = await self.grade(candidate.texts[CRITERIA], case)
        except CapReached as error:
            raise problem.OutOfBudget(str(error)) from None
        score, passes = self.credit(case, graded), self.passes(graded)
        if passes is None:
            return problem.Outcome(score, graded.raw_reply or "", graded.error or "")
        wanted = case.example.passed
        feedback = "" if passes == wanted else f"People {WORDS[wanted]} this answer."
        return problem.Outcome(score, f"{WORDS[passes]}. {graded.feedback}".strip(), feedback)


def rows_for_reflection(
    session: Session, dataset: Dataset, cases: Sequence[LabelledOutput], *, show_expected: bool
) -> list[problem.Row]:
    labels = labels_by_text(session, dataset.id, {case.row.position for case in cases})
    rows = []
    for case in cases:
        shown = Case(dataset, case.row, [case.prompt], is_chat=bool(case.result.chat))
        inputs = {"Input": shown.input}
        if show_expected and case.row.expected:
            inputs["Reference answer"] = case.row.expected
        if case.result.trace:
            inputs["The system's trace"] = case.result.trace
        said = heeded(labels.get(case.example.text, []))
        notes = [problem.Note(label.id, label.note) for label in said if label.note]
        verdict = WORDS[case.example.passed]
        rows.append(
            problem.Row(
                inputs | {"Answer to grade": case.result.text}, verdict, verdict, notes, shown.files
            )
        )
    return rows
