"""The one way that a row becomes a scored output, in runs, trials and searches alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from promptgrove.core.concurrency import all_of
from promptgrove.core.digests import text_digest
from promptgrove.core.models import ModelSpec
from promptgrove.core.outputs import OutputStatus
from promptgrove.core.templates import PromptTemplate
from promptgrove.datasets.rows import Row
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.grading import Grader
from promptgrove.evaluators.schemas import Scorer
from promptgrove.jobs.calling import Work
from promptgrove.llm.calls import CallFailed
from promptgrove.prompts.service import template_for
from promptgrove.runs.results import Result, store_results


@dataclass(frozen=True)
class Subject:
    """What is being evaluated."""

    version_id: int
    template: PromptTemplate
    model: ModelSpec


def subject_of(dataset: Dataset, version: Version) -> Subject:
    template = template_for(dataset, version.system, version.user)
    return Subject(version.id, template, ModelSpec.model_validate(version.model))


@dataclass(frozen=True)
class Pipeline:
    work: Work
    graders: Sequence[tuple[Scorer, Grader]]
    store: bool = True

    async def run(self, subject: Subject, row: Row, repeat: int = 0, generation: int = 0) -> Result:
        result = await self._generate(subject, row, repeat, generation)
        self._write(result, None)
        await self.score(row, result)
        return result

    async def score(self, row: Row, result: Result) -> None:
        """Have each evaluator score the result, unless it has."""
        if result.status != OutputStatus.DONE:
            return

        async def grade(scorer: Scorer, grader: Grader) -> None:
            result.grades[scorer.version_id] = await grader.grade(row, result.text)
            self._write(result, scorer.version_id)

        await all_of(grade(*pair) for pair in self.graders if result.score_by(pair[0]) is None)

    async def _generate(self, subject: Subject, row: Row, repeat: int, generation: int) -> Result:
        place = (subject.version_id, row.position, repeat, generation)
        messages = subject.template.messages(row.cells)
        sample = f"{repeat}/{generation}" if repeat or generation else ""
        try:
            reply = await self.work.gateway.complete(
                subject.model, messages, role="task", sample=sample
            )
        except CallFailed as error:
            return Result(*place, OutputStatus.FAILED, digest=0, text="", error=str(error))
        return Result(
            *place,
            OutputStatus.CUT_OFF if reply.problem else OutputStatus.DONE,
            digest=text_digest(reply.text),
            text=reply.text,
            reasoning=reply.reasoning,
            error=reply.problem,
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
            cost=reply.cost,
            latency=reply.latency,
        )

    def _write(self, result: Result, scored_by: int | None) -> None:
        if self.store:
            self.work.writer.add(store_results, (result, scored_by))
