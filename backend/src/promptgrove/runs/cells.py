"""A stored result as the table and the row panel show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from promptgrove.core.scoring.outputs import OutputStatus
from promptgrove.db.tables.annotations import Annotation
from promptgrove.evaluators.schemas import JudgeDefinition, Scorer
from promptgrove.labels.schemas import Label
from promptgrove.runs.results import Result
from promptgrove.runs.schemas import CellStatus, CellView, OutputDetail, ScoreView, Tally


def _status_name(result: Result) -> CellStatus:
    if result.status == OutputStatus.DONE:
        return "done"
    return "cut_off" if result.digest else "failed"  # an empty reply has a digest too


@dataclass(frozen=True)
class CellReader:
    scorers: Sequence[Scorer]
    labels: Mapping[tuple[int, int], list[Annotation]] = field(default_factory=dict)
    evaluator_of_version: Mapping[int, int] = field(default_factory=dict)

    def cell(self, result: Result, characters: int | None = None) -> CellView:
        scores = [view for scorer in self.scorers if (view := self._score(result, scorer))]
        score = result.score(self.scorers)
        counted = {scorer.id for scorer in self.scorers if scorer.weight}
        verdicts = (v.passed for v in scores if v.evaluator_id in counted and not v.stale)
        passed = result.status == OutputStatus.DONE and False not in verdicts
        labels = self.labels.get((result.position, result.digest), [])
        return CellView(
            status=_status_name(result),
            output_id=result.id or None,
            text=result.text[:characters],
            shortened=characters is not None and len(result.text) > characters,
            error=result.error,
            score=score,
            passed=None if score is None else passed,
            scores=scores,
            labels=[Label.model_validate(label) for label in labels],
        )

    def tally(self, results: Sequence[Result | None]) -> Tally:
        """From a result, or None, for each repeat."""
        cells = [self.cell(result, 0) for result in results if result]
        scores = [cell.score for cell in cells if cell.score is not None]
        return Tally(
            outputs=len(results),
            scored=len(scores),
            passed=sum(bool(cell.passed) for cell in cells),
            score=sum(scores) / len(scores) if scores else None,
        )

    def detail(self, result: Result) -> OutputDetail:
        measures = OutputDetail.model_fields.keys() - CellView.model_fields.keys()
        extra = {name: getattr(result, name) for name in measures}
        return OutputDetail(**vars(self.cell(result)), **extra)

    def _score(self, result: Result, scorer: Scorer) -> ScoreView | None:
        own = [
            version_id
            for version_id in result.grades
            if version_id == scorer.version_id
            or self.evaluator_of_version.get(version_id) == scorer.id
        ]
        if not own:
            return None
        graded, definition = result.grades[max(own)], scorer.definition
        return ScoreView(
            **vars(graded),
            evaluator_id=scorer.id,
            name=scorer.name,
            passed=None if graded.score is None else graded.score >= scorer.threshold,
            scale=definition.scale if isinstance(definition, JudgeDefinition) else None,
            stale=max(own) != scorer.version_id,
        )
