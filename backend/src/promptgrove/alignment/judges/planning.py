"""Which labels tune a judge and which measure it, and what that is expected to take."""

from dataclasses import dataclass
from random import Random

from sqlmodel import Session, col, select

from promptgrove.alignment.judges.agreement import scorer_in
from promptgrove.alignment.judges.drafting import PLAIN, REFERENCE, TASK
from promptgrove.alignment.judges.labelled import labelled_texts
from promptgrove.alignment.judges.schemas import (
    LabelSets,
    NewTuning,
    TuneOptions,
    TuningForecast,
    TuningSetup,
)
from promptgrove.alignment.labelling.setup import setup_of
from promptgrove.core.errors import InputError
from promptgrove.core.labels.judge_tuning import evened_out, hold_out
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.text.formats import count
from promptgrove.db.arrays import Flags
from promptgrove.db.database import Database, require
from promptgrove.db.tables.datasets import Dataset, DatasetRow
from promptgrove.evaluators.attachments import scorers_of
from promptgrove.evaluators.schemas import JudgeDefinition, Scorer, Use
from promptgrove.llm.budget import Budget
from promptgrove.llm.estimates import Estimate
from promptgrove.llm.keys import KeyStore
from promptgrove.llm.preflight import check_ready
from promptgrove.llm.tokens import likely_tokens
from promptgrove.optimizations import planning
from promptgrove.optimizations.forecast import TYPICAL_GROWTH, check_caps_suffice, reflecting_spend
from promptgrove.optimizations.row_sets import CALLS_PER_DEFAULT_TEST_ROW
from promptgrove.optimizations.schemas import NewOptimization, OptimizeOptions
from promptgrove.optimizations.service import check_models
from promptgrove.optimizer.budget import Plan, plan_budget
from promptgrove.prompts.service import visible_versions
from promptgrove.runs.forecast import Sample, forecast_of
from promptgrove.verdicts.seen import unseen_by
from promptgrove.workspace.folder import Workspace

FEW_BAD_OUTPUTS = 10
DRAFT_SHARE = 0.4  # of a guided run's caps on tokens and money
FIRST_DRAFTS = 2  # the reflection model's, and the one made of notes


@dataclass(frozen=True)
class PlannedTuning:
    dataset: Dataset
    setup: TuningSetup
    labels: LabelSets
    plan: Plan


def plan_tuning(workspace: Workspace, dataset_id: int, new: NewTuning) -> PlannedTuning:
    """Refuses a tuning that could not work, before any call."""
    options, drafting = _search_options(new.options, new.optimize), new.evaluator_id is None
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        scorer = _draft(session, dataset, new) if drafting else _existing(workspace, dataset, new)
        labels = _choose_labels(session, dataset, unseen_by(workspace.db, dataset), options)
        instructions = setup_of(session, dataset).instructions
    assert isinstance(scorer.definition, JudgeDefinition)
    search_calls = options.max_calls - len(labels.held_out) * (1 if drafting else 2)
    plan = plan_budget(search_calls, len(labels.tuning), options, FIRST_DRAFTS if drafting else 1)
    model = scorer.definition.model
    for needed in (model, planning.reflection_model(options, model)):
        check_ready(needed, KeyStore(workspace.home), Budget(max_cost=options.max_cost))
    others = []
    if new.optimize:
        others = scorers_of(workspace, dataset_id)
        run = planning.plan_run(workspace, dataset_id, new.optimize, [*others, scorer])
        check_models(workspace, run.baseline, run.setup)
        check_caps_suffice(workspace, run)
    setup = TuningSetup(
        name=scorer.name,
        judge=scorer.definition,
        threshold=scorer.threshold,
        drafting=drafting,
        instructions=instructions,
        options=options,
        search_calls=search_calls,
        optimize=new.optimize,
        other_scorers=others,
    )
    return PlannedTuning(dataset, setup, labels, plan)


def forecast_tuning(workspace: Workspace, dataset_id: int, new: NewTuning) -> TuningForecast:
    """Of the judge alone, without a guided run that follows it."""
    planned = plan_tuning(workspace, dataset_id, new)
    setup, labels = planned.setup, planned.labels
    plain = Sample(workspace.db, planned.dataset).grading(setup.judge)
    calls = planned.plan.calls + setup.options.max_calls - setup.search_calls
    reflections = reflecting_spend(
        planning.reflection_model(setup.options, setup.judge.model),
        planned.plan,
        planned.plan.reflections + setup.drafting,
        likely_tokens(setup.judge.judge) + TYPICAL_GROWTH // 4,
        plain.input_tokens,
        len(labels.tuning),
    )
    grading = judge_call(workspace.db, planned.dataset, setup.judge) * calls
    return TuningForecast(
        **vars(forecast_of(Estimate(), grading, reflections)),
        tuning_labels=len(labels.tuning),
        held_out_labels=len(labels.held_out),
        caveats=few_bad_caveat(sum(not example.passed for example in labels.held_out)),
    )


def judge_call(database: Database, dataset: Dataset, judge: JudgeDefinition) -> Estimate:
    """Once the criteria have grown."""
    return Sample(database, dataset).grading(judge, TYPICAL_GROWTH // 4)


def few_bad_caveat(bad: int) -> list[str]:
    if bad >= FEW_BAD_OUTPUTS:
        return []
    held = count(bad, "bad output")
    return [f"With {held} held out, the judge's measure is rough. Label more to sharpen it."]


def with_reference(dataset: Dataset, criteria: str) -> str:
    return f"{criteria}\n{REFERENCE}" if dataset.roles["expected"] else criteria


def _existing(workspace: Workspace, dataset: Dataset, new: NewTuning) -> Scorer:
    if new.model_fields_set & {"name"} or new.model or new.optimize:
        raise InputError("name, model and optimize belong to a draft. Leave out evaluator_id.")
    scorer = scorer_in(workspace, dataset.id, new.evaluator_id or 0)
    if not isinstance(scorer.definition, JudgeDefinition):
        raise InputError(
            f'"{scorer.name}" is a function or a rubric. Only a judge with one text of criteria '
            "can be improved, so draft one instead."
        )
    return scorer


def _draft(session: Session, dataset: Dataset, new: NewTuning) -> Scorer:
    models = [version.model for version in visible_versions(session, dataset.id) if version.model]
    if not new.model and not models:
        raise InputError("The judge needs a model, and there is no prompt to take one from.")
    model = new.model or ModelSpec.model_validate(models[-1]).without_sampling()
    return _unsaved(new.name, JudgeDefinition(judge=with_reference(dataset, PLAIN), model=model))


def _unsaved(name: str, judge: JudgeDefinition) -> Scorer:
    ids = {"id": 0, "version_id": 0, "version": 0}
    return Scorer.model_validate(
        ids | vars(Use()) | {"name": name, "definition": judge, "problem": None}
    )


def _search_options(options: TuneOptions, guided: NewOptimization | None) -> OptimizeOptions:
    chosen = options.model_dump() | {"task": TASK}
    if guided:
        chosen["reflection_model"] = options.reflection_model or guided.options.reflection_model
        for name, kind in (("max_tokens", int), ("max_cost", float)):
            if whole := getattr(guided.options, name):
                chosen[name] = min(chosen[name] or whole, kind(DRAFT_SHARE * whole) or whole)
    return OptimizeOptions.model_validate(chosen)


def _choose_labels(
    session: Session, dataset: Dataset, is_unseen: Flags, options: OptimizeOptions
) -> LabelSets:
    test_keys = select(DatasetRow.duplicate_key).where(
        DatasetRow.dataset_id == dataset.id, col(DatasetRow.is_test)
    )
    examples = labelled_texts(session, dataset.id)
    tuned = {example.input_key for example in examples if not is_unseen[example.position - 1]}
    tuning, held_out = hold_out(examples, set(session.exec(test_keys)), tuned)
    Random(dataset.split_seed).shuffle(held_out)
    most = options.test_rows or max(1, options.max_calls // CALLS_PER_DEFAULT_TEST_ROW)
    return LabelSets(
        tuning=evened_out(tuning, options.seed),
        held_out=held_out[:most],
        # Those that evening out drops too, or the labels that remain would lean to one verdict.
        tuned_inputs=sorted(tuned | {example.input_key for example in tuning}),
    )
