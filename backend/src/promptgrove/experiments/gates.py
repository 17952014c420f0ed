"""Conditions that a CI job puts on a result. Each function gives the reasons for failing."""

from collections.abc import Sequence

from promptgrove.comparisons.results import Conclusion
from promptgrove.core.errors import InputError
from promptgrove.core.text.formats import percent
from promptgrove.evaluators.schemas import Scorer
from promptgrove.experiments.results import Evaluation, Matrix


def check_can_gate(least: float | None, scorers: Sequence[Scorer]) -> None:
    if least is not None and not any(scorer.weight for scorer in scorers):
        raise InputError("--fail-under needs a score. Add an evaluator with a weight above 0.")


def _score_gate(floor: float | None, score: float | None, least: float | None) -> list[str]:
    """Missing scores count as 0, or a run could pass on the rest."""
    if least is None or round(floor or 0, 9) >= least:
        return []
    counting = ", counting missing scores as 0" if round((score or 0) - (floor or 0), 9) > 0 else ""
    return [f"The score is {percent(floor or 0)}{counting}, which is under {100 * least:g}%."]


def evaluation_gate(result: Evaluation, least: float | None) -> list[str]:
    return _score_gate(result.floor, result.score, least)


def matrix_gate(result: Matrix, least: float | None) -> list[str]:
    return [
        f"Prompt {cell.prompt} on {cell.model.name}: {reason}"
        for cell in result.cells
        for reason in evaluation_gate(cell, least)
    ]


def check_has_margin(no_worse: bool, margin: float | None) -> None:
    if no_worse and margin is None:
        raise InputError(
            "--require-no-worse needs a margin. Add one to compare, such as margin: 0.03."
        )


def comparison_gate(
    result: Conclusion,
    least: float | None,
    *,
    no_regression: bool,
    better: bool,
    no_worse: bool = False,
) -> list[str]:
    floor, score = result.challenger_floor, result.challenger.score
    reasons = _score_gate(score if floor is None else floor, score, least)
    if no_worse and result.verdict not in ("no_worse", "better"):
        reasons.append("The challenger was not shown to be within the margin.")
    elif result.verdict == "worse" and (no_regression or better):
        reasons.append("The challenger is worse.")
    elif result.verdict != "better" and better:
        reasons.append("The challenger was not shown to be better.")
    elif result.verdict == "not_established" and no_regression:
        if result.unproven == "worse":
            reasons.append("The challenger is worse on the rows that have a score.")
        if result.ending in ("max_tokens", "max_cost"):
            reasons.append(f"{result.ending} cut short the search for a regression.")
    return reasons
