"""What each result says when it is printed or shown."""

from collections.abc import Iterable

from promptgrove.alignment.judges.schemas import AgreementReport
from promptgrove.api.layout import Block, Diff, Line
from promptgrove.comparisons.reports import content
from promptgrove.comparisons.reports.prompts import titled_texts
from promptgrove.comparisons.results import ComparisonView
from promptgrove.core.prompting.outline import outline_text
from promptgrove.core.text.diffs import diff_text, under_names
from promptgrove.core.text.formats import count, percent, reuse
from promptgrove.core.text.tables import Table
from promptgrove.experiments import model_tables
from promptgrove.experiments.results import Compared, Downsized, Evaluation, Matrix, Optimized
from promptgrove.insights.tables import tables_of
from promptgrove.jobs.schemas import describe_spend
from promptgrove.prompts.keys import PromptView


def of_evaluation(result: Evaluation) -> list[Block]:
    scored = f"{result.scored:,} of {result.rows:,} scored, {count(result.errors, 'error')}"
    headline = Line(f"{result.version}: score {percent(result.score)} ({scored})", "headline")
    scores = [
        [e.name, f"{e.weight:g}", percent(e.score), percent(e.pass_rate), f"{e.scored:,}"]
        for e in result.evaluators
    ]
    fields = [[f.name, e.name, percent(f.rate)] for e in result.evaluators for f in e.fields]
    tables = [
        Table("", ["Evaluator", "Weight", "Score", "Passed", "Scored"], scores),
        Table("", ["Field", "Evaluator", "Right"], fields),
    ]
    errors = {failure.error: failure.row for failure in reversed(result.first_errors)}
    return [
        headline,
        *(table for table in tables if table.rows),
        *tables_of(result.insights, briefly=True),
        *(Line(f"Row {row}: {error}", "code") for error, row in reversed(errors.items())),
        *_ending(result, result.notices),
    ]


def of_comparison(result: Compared, view: ComparisonView) -> list[Block]:
    old, new = (
        "\n".join(f"[{title}]\n{text}" for title, text in titled_texts(side))
        for side in (view.baseline, view.challenger)
    )
    return [
        Line(result.sentence, "better" if result.verdict == "no_worse" else result.verdict),
        content.sides_table(view, result),
        *content.breakdown_tables(view, result),
        *(Line(f"{name}: {value}") for name, value in content.findings(view, result)),
        *_difference(old, new),
        *_ending(result, [*result.caveats, *result.notices]),
    ]


def of_optimization(result: Optimized) -> list[Block]:
    test = result.test
    old, new = (
        under_names(keys) if result.is_agent else outline_text(PromptView(**keys).prompt)
        for keys in (result.baseline, result.candidate)
    )
    counts = (f"{number:,}" for number in (test.improved, test.regressed))
    scores = [f"{test.rows:,}", percent(test.baseline), percent(test.candidate), *counts]
    asides = [result.shorter.sentence] if result.shorter else []
    asides.append(f"{result.ending or ''} It tried {count(result.candidates - 1, 'candidate')}.")
    return [
        Line(test.sentence, result.verdict),
        Table("", ["Untouched test rows", "Before", "After", "Improved", "Regressed"], [scores]),
        *(Line(f"• {change}") for change in result.changes),
        *_difference(old, new),
        *(Line(aside.strip(), "aside") for aside in asides),
        *_ending(result, [*test.caveats, *result.notices]),
    ]


def of_matrix(result: Matrix) -> list[Block]:
    return [model_tables.cells_table(result), *_ending(result, result.notices)]


def of_downsizing(result: Downsized) -> list[Block]:
    old, new = (
        outline_text(PromptView(**{n: v for n, v in k.items() if n != "model"}).prompt)
        for k in (result.baseline, result.candidate)
    )
    return [
        Line(result.sentence, "better" if result.verdict == "no_worse" else result.verdict),
        *([Line(result.saving.sentence)] if result.saving else []),
        model_tables.standings_table(result),
        *_difference(old, new),
        *(Line(notice, "notice") for notice in (*result.test.caveats, *result.notices)),
        Line(f"Spent: {describe_spend(result.spend)}.", "aside"),
    ]


def of_agreement(report: AgreementReport) -> list[Block]:
    headers = ["Evaluator", "Standing", "Labels", "Agreed", "Kappa", "Bad caught", "Good passed"]
    rows = [
        [
            *(own.name, own.badge, f"{own.rows:,}", percent(own.agreed.rate)),
            "none" if own.kappa is None else f"{own.kappa:.2f}",
            *(percent(own.bad_caught.rate), percent(own.good_passed.rate)),
        ]
        for own in report.evaluators
    ]
    errors = (f"{own.name}: {own.first_error}" for own in report.evaluators if own.first_error)
    return [
        Table("", headers, rows),
        *(Line(error, "code") for error in errors),
        *(Line(notice, "notice") for notice in report.notices),
    ]


def _difference(old: str, new: str) -> list[Block]:
    return [] if old == new else [Diff(diff_text(old, new, "before", "after"))]


def _ending(
    result: Evaluation | Matrix | Compared | Optimized, notices: Iterable[str]
) -> list[Block]:
    spent = f"Spent: {describe_spend(result.spend)}."
    if result.reused:
        spent += f" {reuse(result.reused)} To ask again, pass fresh=True."
    return [*(Line(notice, "notice") for notice in notices), Line(spent, "aside")]
