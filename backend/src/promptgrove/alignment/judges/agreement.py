"""Evaluators against people's labels, from the scores that are stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, select

from promptgrove.alignment.judges.labelled import labelled_texts, scores_on_labelled_rows
from promptgrove.alignment.judges.schemas import CaseRequest, Cases, EvaluatorAgreement, JudgedCase
from promptgrove.alignment.labelling.questions import question_of
from promptgrove.core.errors import NotFoundError
from promptgrove.core.labels.judge_tuning import Example
from promptgrove.core.text.formats import count
from promptgrove.datasets.rows import load_rows
from promptgrove.db.database import Database, require
from promptgrove.db.tables.annotations import Annotation
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.results import Output, Score
from promptgrove.evaluators.attachments import scorers_of
from promptgrove.evaluators.schemas import Scorer
from promptgrove.labels.schemas import Label
from promptgrove.labels.service import labels_by_text
from promptgrove.stats.agreement import Agreement, cell_of, measure_agreement
from promptgrove.verdicts.seen import unseen_by
from promptgrove.workspace.folder import Workspace


@dataclass(frozen=True)
class Compared:
    example: Example
    score_id: int
    score: float
    passes: bool


@dataclass(frozen=True)
class Standing:
    """Where each labelled text stands with one evaluator."""

    compared: list[Compared]
    unscored: list[Example]
    failed: dict[Example, int]  # with the id of the score that holds the error
    tuned: int


def standing_of(
    database: Database, dataset_id: int, scorer: Scorer, examples: Sequence[Example]
) -> Standing:
    with database.read() as session:
        dataset = require(session, Dataset, dataset_id)
        scores = scores_on_labelled_rows(session, dataset_id, scorer.version_id)
    is_unseen = unseen_by(database, dataset, scorer)
    fair = [example for example in examples if is_unseen[example.position - 1]]
    standing = Standing([], [], {}, tuned=len(examples) - len(fair))
    for example in fair:
        if (own := scores.get(example.text)) is None:
            standing.unscored.append(example)
        elif own.failed:
            standing.failed[example] = own.id
        elif own.score is not None:
            passes = own.score >= scorer.threshold
            standing.compared.append(Compared(example, own.id, own.score, passes))
    return standing


def agreements(
    workspace: Workspace, dataset_id: int, scorers: Sequence[Scorer] | None = None
) -> list[EvaluatorAgreement]:
    """By default, of the dataset's evaluators."""
    scorers = scorers_of(workspace, dataset_id) if scorers is None else scorers
    with workspace.db.read() as session:
        examples = labelled_texts(session, dataset_id)
        return [
            _view(session, s, standing_of(workspace.db, dataset_id, s, examples)) for s in scorers
        ]


def cases_in(workspace: Workspace, dataset_id: int, evaluator_id: int, asked: CaseRequest) -> Cases:
    """The outputs in some cells of the 2x2. Those whose label was upheld come last."""
    scorer = scorer_in(workspace, dataset_id, evaluator_id)
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        standing = standing_of(
            workspace.db, dataset_id, scorer, labelled_texts(session, dataset_id)
        )
        upheld = select(Annotation.position, Annotation.digest).where(col(Annotation.upheld))
        settled = set(session.exec(upheld.where(Annotation.dataset_id == dataset_id)))
        found = [c for c in standing.compared if cell_of(c.example.passed, c.passes) in asked.cells]
        found.sort(key=lambda compared: compared.example.text in settled)
        shown = found[asked.offset : asked.offset + asked.limit]
        positions = [compared.example.position for compared in shown]
        labels = labels_by_text(session, dataset_id, positions)
        cases = [
            JudgedCase(
                **vars(question_of(dataset, row)),
                position=row.position,
                is_test=row.is_test,
                output_id=own.example.output_id,
                output=output.text,
                trace=output.trace,
                cell=cell_of(own.example.passed, own.passes),
                score=own.score,
                feedback=require(session, Score, own.score_id).feedback,
                labels=[Label.model_validate(label) for label in labels.get(own.example.text, [])],
            )
            for own, row in zip(shown, load_rows(session, dataset, positions), strict=True)
            for output in [require(session, Output, own.example.output_id)]
        ]
    return Cases(total=len(found), cases=cases)


def scorer_in(workspace: Workspace, dataset_id: int, evaluator_id: int) -> Scorer:
    for scorer in scorers_of(workspace, dataset_id):
        if scorer.id == evaluator_id:
            return scorer
    raise NotFoundError(f"Dataset {dataset_id} does not use evaluator {evaluator_id}.")


def badge(agreement: Agreement) -> str:
    bad, good = agreement.bad_caught, agreement.good_passed
    if bad.total:
        return f"catches {bad.hits:,} of {count(bad.total, 'bad output')}"
    return "unchecked on bad outputs" if good.total else "unchecked"


def _view(session: Session, scorer: Scorer, standing: Standing) -> EvaluatorAgreement:
    agreement = measure_agreement(
        ((own.example.passed, own.passes) for own in standing.compared),
        (own.example.input_key for own in standing.compared),
    )
    first_failure = next(iter(standing.failed.values()), None)
    return EvaluatorAgreement(
        **vars(agreement),
        evaluator_id=scorer.id,
        name=scorer.name,
        badge=badge(agreement),
        tuned=standing.tuned,
        unscored=len(standing.unscored),
        errors=len(standing.failed),
        first_error=require(session, Score, first_failure).error if first_failure else None,
    )
