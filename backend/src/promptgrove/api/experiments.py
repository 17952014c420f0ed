"""Evaluating, optimizing and comparing, from an experiment file or from arguments."""

import logging
from pathlib import Path
from typing import Any, Unpack

from promptgrove.alignment.judges import experiments as judges
from promptgrove.api import records, summaries
from promptgrove.api.calling import Caller, awaitable, blocking
from promptgrove.api.keys import (
    CompareKeys,
    DownsizeKeys,
    EvaluateKeys,
    ExperimentKeys,
    OptimizeKeys,
    PathName,
)
from promptgrove.api.layout import Line
from promptgrove.api.opening import Opened, opened
from promptgrove.api.results import (
    AgreementResult,
    ComparisonResult,
    DownsizingResult,
    EvaluationResult,
    MatrixResult,
    OptimizationResult,
)
from promptgrove.comparisons.views import get_comparison
from promptgrove.core.errors import InputError, PromptgroveError
from promptgrove.downsizing.forecast import outlook_of
from promptgrove.downsizing.schemas import ModelStanding
from promptgrove.experiments import comparing, downsizing, matrix, optimizing, reviewing, service
from promptgrove.experiments.results import Evaluation
from promptgrove.experiments.schemas import Experiment, ProgramEntry
from promptgrove.runs.matrix import MatrixCell
from promptgrove.runs.reuse import Reuse

logger = logging.getLogger(__name__)


@blocking
def evaluate(
    caller: Caller,
    experiment: PathName | None = None,
    *,
    export: PathName | None = None,
    fresh: bool = False,
    **keys: Unpack[EvaluateKeys],
) -> EvaluationResult | Any:  # editors then complete the usual result, and allow a matrix's
    """Run a prompt or a program on all rows, and score it. `fresh` reuses no reply.

    evaluate(prompt="Route: {{ticket}}", model="openai/gpt-5-mini", data=frame,
             expected="queue", evaluators=["exact_match"])

    It gives an `EvaluationResult`, or with `prompts` or `models` a `MatrixResult`.
    """
    with opened(caller, experiment, keys) as own:
        return run_evaluation(own, Reuse.chosen(fresh), export)


@blocking
def optimize(
    caller: Caller,
    experiment: PathName | None = None,
    *,
    fresh: bool = False,
    **keys: Unpack[OptimizeKeys],
) -> OptimizationResult:
    """Search for a better prompt, or better texts for a program, and test it on untouched rows.

    optimize(program=pipeline, texts={"route": "Route the ticket."}, data=frame,
             expected="queue", evaluators=[metric], reflection_model="openai/gpt-5")
    """
    with opened(caller, experiment, keys, "optimize") as own:
        _require_what_a_search_needs(own.loaded.file.experiment)
        result = optimizing.optimize(own.workspace, own.loaded, own.run, Reuse.chosen(fresh))
        rows = records.candidate_records(own.workspace, result.optimization_id)
        return OptimizationResult.of(result, summaries.of_optimization(result), rows)


@blocking
def compare(
    caller: Caller,
    experiment: PathName | None = None,
    *,
    against: str | None = None,
    report: PathName | None = None,
    summary: PathName | None = None,
    judge_only: bool = False,
    fresh: bool = False,
    **keys: Unpack[CompareKeys],
) -> ComparisonResult:
    """Test whether `challenger` is better than the prompt or the program.

    With `against`, a git ref, the baseline is the prompt at that commit.
    """
    with opened(caller, experiment, keys, "compare", against=against) as own:
        folder, file = (Path(path) if path else None for path in (report, summary))
        return run_comparison(own, Reuse.chosen(fresh), folder, file, generate=not judge_only)


@blocking
def downsize(
    caller: Caller,
    experiment: PathName | None = None,
    *,
    report: PathName | None = None,
    fresh: bool = False,
    **keys: Unpack[DownsizeKeys],
) -> DownsizingResult:
    """Find the cheapest of `models` that is no worse than `model`, and test it on untouched rows.

    downsize(prompt="Route: {{ticket}}", model="openai/gpt-5", models=["openai/gpt-5-nano"],
             margin=0.03, data=frame, expected="queue", evaluators=["exact_match"])
    """
    with opened(caller, experiment, keys, "downsize", downsizing.load_for_downsizing) as own:
        workspace, loaded, folder = own.workspace, own.loaded, Path(report) if report else None
        planned = downsizing.plan_experiment(workspace, loaded)
        if not (outlook := outlook_of(workspace.db, planned)).enough:
            logger.warning(outlook.sentence)
        reuse = Reuse.chosen(fresh)
        result = downsizing.downsize(workspace, loaded, planned, own.run, folder, reuse)
    rows = records.model_records(result.models, ModelStanding)
    return DownsizingResult.of(result, summaries.of_downsizing(result), rows)


@blocking
def agreement(
    caller: Caller,
    experiment: PathName | None = None,
    *,
    random_labels: bool = False,
    **keys: Unpack[ExperimentKeys],
) -> AgreementResult:
    """Measure how well the evaluators agree with people's labels."""
    with opened(caller, experiment, keys) as own:
        result = judges.agreement(own.workspace, own.loaded, own.run, random_labels=random_labels)
    rows = records.agreement_records(result)
    return AgreementResult.of(result, summaries.of_agreement(result), rows)


aevaluate = awaitable(evaluate)
aoptimize = awaitable(optimize)
acompare = awaitable(compare)
adownsize = awaitable(downsize)
aagreement = awaitable(agreement)


def run_evaluation(
    own: Opened, reuse: Reuse, export: PathName | None = None
) -> EvaluationResult | MatrixResult:
    workspace, loaded = own.workspace, own.loaded
    if export:
        service.export_format(Path(export), loaded)
    if loaded.file.experiment.is_matrix:
        return _evaluate_matrix(own, export, reuse)
    result, job = service.evaluate(workspace, loaded, own.run, reuse)
    service.require_completed(job)
    _require_a_working_program(own, result)
    if export:
        service.export_evaluation(workspace, loaded, Path(export))
    rows = records.output_records(own, [result.version_id])
    return EvaluationResult.of(result, summaries.of_evaluation(result), rows)


def run_comparison(
    own: Opened,
    reuse: Reuse,
    report: Path | None = None,
    summary: Path | None = None,
    *,
    generate: bool = True,
    needs_a_score: bool = False,
) -> ComparisonResult:
    workspace, loaded = own.workspace, own.loaded
    paths = reviewing.summary_paths(loaded, summary, report)
    if not needs_a_score and (same := reviewing.unchanged(loaded)):
        reviewing.write_summary(workspace, loaded, same, paths)
        lines = [Line(same.sentence, "headline"), *(Line(n, "notice") for n in same.notices)]
        return ComparisonResult.of(same, lines, records.Records([], []))
    plan = comparing.plan_experiment(workspace, loaded, generate=generate)
    result, job = comparing.compare(workspace, loaded, plan, own.run, report, reuse)
    reviewing.write_summary(workspace, loaded, result, paths)
    service.require_completed(job)
    assert result.comparison_id
    view = get_comparison(workspace, result.comparison_id)
    rows = records.output_records(own, [view.baseline.id, view.challenger.id])
    return ComparisonResult.of(result, summaries.of_comparison(result, view), rows)


def _evaluate_matrix(own: Opened, export: PathName | None, reuse: Reuse) -> MatrixResult:
    result, jobs = matrix.evaluate_matrix(own.workspace, own.loaded, own.run, reuse)
    for job in jobs:
        service.require_completed(job)
    if export:
        matrix.export_matrix(own.workspace, own.loaded, Path(export))
    rows = records.model_records(result.cells, MatrixCell)
    return MatrixResult.of(result, summaries.of_matrix(result), rows)


def _require_what_a_search_needs(experiment: Experiment) -> None:
    if isinstance(program := experiment.agent, ProgramEntry):
        if not program.texts:
            raise InputError('Give the texts to optimize, such as texts={"route": "Route it."}.')
        if not (experiment.optimize.reflection_model or experiment.model):
            raise InputError("A program needs a model to rewrite its texts. Give reflection_model.")


def _require_a_working_program(own: Opened, result: Evaluation) -> None:
    """With only a few rows, a run ends before it can give a broken program up."""
    agent = own.loaded.version.agent
    if agent and agent.kind == "program" and result.errors >= result.rows and not result.score:
        cause = next(filter(None, (each.last_error for each in reversed(own.hosted))), None)
        raise PromptgroveError(f"Every row failed. {result.first_errors[0].error}") from cause
