"""Results, for people to read."""

from typing import Any

from promptgrove.cli.insight_results import show_insights
from promptgrove.cli.output import say, show_table
from promptgrove.core.prompting.outline import outline
from promptgrove.core.text.formats import count, percent, reuse
from promptgrove.experiments.results import Compared, Evaluation, Matrix, Optimized
from promptgrove.jobs.schemas import describe_spend
from promptgrove.optimizations.schemas import FinalTest
from promptgrove.prompts.keys import (
    PromptView,
)

VERDICT_STYLES = {
    "better": "bold green",
    "no_worse": "bold green",
    "worse": "bold red",
    "not_established": "bold yellow",
}


def show_evaluation(result: Evaluation) -> None:
    show_notices(result.notices)
    if result.evaluators:
        show_table(
            ["Evaluator", "Weight", "Score", "Passed", "Scored"],
            (
                [e.name, f"{e.weight:g}", percent(e.score), percent(e.pass_rate), f"{e.scored:,}"]
                for e in result.evaluators
            ),
        )
        say()
    for evaluator in (each for each in result.evaluators if each.fields):
        show_table(
            [f"Field, by {evaluator.name}", "Right", "Outputs"],
            ([field.name, percent(field.rate), f"{field.outputs:,}"] for field in evaluator.fields),
        )
        say()
    show_insights(result.insights, briefly=True)
    scored = f"{result.scored:,} of {result.rows:,} scored, {count(result.errors, 'error')}"
    say(f"{result.version}: score {percent(result.score)} ({scored})", "bold")
    for failure in result.first_errors:
        say(f"Row {failure.row}: {failure.error}", "red")
    if not result.evaluators:
        say("The file names no evaluators, so the outputs are stored without scores.")
    show_spend(result)


def show_optimized(result: Optimized) -> None:
    show_notices(result.notices)
    show_prompt("Before", result.baseline, result.is_agent)
    if result.candidate_id:
        show_prompt("After", result.candidate, result.is_agent)
    if result.changes:
        say("What changed, and why", "bold")
        say("".join(f"- {change}\n" for change in result.changes))
    show_final_test(result.test)
    if result.shorter:
        say(result.shorter.sentence)
    say(f"{result.ending} It tried {count(result.candidates - 1, 'new prompt')}.", "dim")
    show_spend(result)
    if result.verdict == "better":
        run, owner = f"--run {result.optimization_id}", "agent" if result.is_agent else "prompt"
        say(f"To write it into the {owner}'s files: promptgrove apply {run}")
        if not result.is_agent:
            say(f"To publish it under a name of your choice: promptgrove promote NAME {run}")


def show_final_test(test: FinalTest) -> None:
    say(
        f"On {count(test.rows, 'untouched test row')}: before {percent(test.baseline)}, "
        f"after {percent(test.candidate)} ({test.improved} improved, {test.regressed} regressed)."
    )
    say(test.sentence, VERDICT_STYLES[test.verdict])
    show_notices(test.caveats)


def show_notices(notices: list[str]) -> None:
    for notice in notices:
        say(notice, "yellow")


def show_spend(result: Evaluation | Matrix | Compared | Optimized) -> None:
    say(f"Spent: {describe_spend(result.spend)}", "dim")
    if result.reused:
        say(f"{reuse(result.reused)} To ask again, add --fresh.", "dim")


def show_prompt(heading: str, keys: dict[str, Any], is_agent: bool) -> None:
    say(heading, "bold")
    for name, text in keys.items() if is_agent else outline(PromptView(**keys).prompt):
        if text:
            say(f"[{name}]", "dim")
            say(text)
    say()
