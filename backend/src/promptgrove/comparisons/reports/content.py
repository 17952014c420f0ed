"""A report's words and tables, which the command line, Markdown and HTML each lay out."""

from importlib.metadata import version as installed_version

from promptgrove.comparisons.planning import Plan
from promptgrove.comparisons.reports.outputs import readable
from promptgrove.comparisons.results import (
    Breakdown,
    ComparedRowView,
    ComparisonView,
    Conclusion,
    Interval,
    SideSummary,
)
from promptgrove.core.prompting.media import untagged
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.schemas.base import View
from promptgrove.core.text.excerpts import shorten
from promptgrove.core.text.formats import count, dollars, percent, reuse
from promptgrove.core.text.tables import Table
from promptgrove.evaluators.schemas import FunctionDefinition, JudgeDefinition, Scorer
from promptgrove.jobs.schemas import describe_spend
from promptgrove.prompts.schemas import VersionView
from promptgrove.stats.wording import points

Facts = list[tuple[str, str]]


class Report(View):
    """The content of report.json."""

    name: str
    hypothesis: str
    verdict_sentence: str
    result: Conclusion
    most_improved: list[ComparedRowView]
    most_regressed: list[ComparedRowView]
    provenance: dict[str, str]
    comparison: ComparisonView


def findings(view: ComparisonView, result: Conclusion) -> Facts:
    standing, level = (
        result.standing,
        f"{100 * (1 - (result.alpha or view.setup.options.alpha)):g}%",
    )
    record = f"{standing.wins:,} won, {standing.ties:,} tied, {standing.losses:,} lost"
    facts = [(f"Rows for {view.challenger.name}", record), ("Ending", result.ending_text)]
    if result.missing:
        facts.append(
            ("Missing", f"scores on {count(result.missing, 'row')}, set against a verdict")
        )
    if result.p_value is not None:
        facts.append(("p-value", _p_value(result.p_value)))
    if result.bootstrap_interval:
        facts.append((f"Bootstrap {level} interval", f"{_span(result.bootstrap_interval)} points"))
    if result.effect_size is not None:
        facts.append(("Effect", f"{result.effect_words} (Cohen's d {result.effect_size:+.2f})"))
    if result.more_rows:
        settle = f"about {count(result.more_rows, 'more row')}, if the difference seen is real"
        facts.append(("To settle it", settle))
    if result.pairwise and result.pairwise.pairs:
        share, pairs = percent(result.pairwise.swap_consistency), result.pairwise.pairs
        facts.append(("Swap consistency", f"{share} of {count(pairs, 'pair')}"))
    return facts


def sides_table(view: ComparisonView, result: Conclusion) -> Table:
    def cells(version: VersionView, role: str, side: SideSummary) -> list[str]:
        was_called = version.output_column is None
        return [
            f"{version.name} ({role})",
            percent(side.score),
            dollars(side.cost) if was_called else "none",
            "none" if side.latency is None else f"{side.latency:.2f} s",
            f"{side.tokens or 0:,.0f}",
            f"{side.characters or 0:,.0f}",
        ]

    return Table(
        "Score, cost and latency",
        ["Version", "Score", "Cost", "Latency", "Tokens", "Characters"],
        [
            cells(view.baseline, "baseline", result.baseline),
            cells(view.challenger, "challenger", result.challenger),
        ],
        "Means for one output.",
    ).without_empty_columns()


def breakdown_tables(view: ComparisonView, result: Conclusion) -> list[Table]:
    tests = len(result.dimensions) + len(result.categories)
    note = f"Intervals and p-values are corrected for {count(tests, 'test')} (Bonferroni)."
    tested = ["Interval", "p-value", "Verdict"]
    if view.setup.options.sequential:
        note, tested = "Not tested: a sequential stop would bias the tests.", []
    by_wins = "Net wins" if result.measure == "net_wins" else "Points"
    return [
        Table(
            f"By {kind.lower()}",
            [kind, "Rows", view.baseline.name, view.challenger.name, change, *tested],
            [_breakdown_cells(part) for part in parts],
            note,
        ).without_empty_columns()
        for kind, change, parts in (
            ("Dimension", "Points", result.dimensions),
            ("Category", by_wins, result.categories),
        )
        if parts
    ]


def changed_tables(report: Report) -> list[Table]:
    view = report.comparison
    return [
        Table(
            title,
            ["Row", "Points", "Input", view.baseline.name, view.challenger.name],
            [
                [str(row.position), points(row.gain or 0)]
                + [
                    shorten(readable(t), 120)
                    for t in (untagged(row.input), row.baseline.text, row.challenger.text)
                ]
                for row in rows
            ],
        )
        for title, rows in (
            ("Most improved rows", report.most_improved),
            ("Most regressed rows", report.most_regressed),
        )
        if rows
    ]


def provenance(view: ComparisonView, plan: Plan) -> dict[str, str]:
    setup, options = view.setup, view.setup.options
    test = f"Paired test of fixed size, alpha {options.alpha:g}"
    if options.margin:
        test = f"Paired test of non-inferiority, margin {options.margin:g}, alpha {options.alpha:g}"
    if options.sequential:
        test = (
            f"Two-sided SPRT, p0 {options.p0:g}, p1 {options.p1:g}, alpha {options.alpha:g}, "
            f"beta {options.beta:g}, max_trials {options.max_trials or 'unlimited'}"
        )
    facts = {
        "Dataset": f"{plan.dataset.name}, revision {plan.dataset.revision}, "
        + count(setup.dataset_rows - plan.dataset.deleted_count, "row"),
        "Baseline": _version(view.baseline),
        "Challenger": _version(view.challenger),
    }
    if pairwise := setup.pairwise:
        facts["Pairwise judge"] = f'{_model(pairwise.model)}: "{shorten(pairwise.judge, 300)}"'
    facts |= {f"Evaluator {scorer.name}": _scorer(scorer) for scorer in setup.scorers}
    facts |= {f"Against the baseline's output, {s.name}": _scorer(s) for s in setup.reference}
    if view.result and view.result.reused is not None:
        facts["Replies"] = reuse(view.result.reused)
    return facts | {
        "Test": f"{test}; seed {options.seed}; {count(setup.repeats, 'output')} a row",
        "Spent": f"{describe_spend(view.job.spend)}; stored outputs and replies add nothing",
        "Started": f"{view.created_at:%Y-%m-%d %H:%M} UTC, as comparison {view.id}",
        "Written by": f"Promptgrove {installed_version('promptgrove')}",
    }


def _breakdown_cells(part: Breakdown) -> list[str]:
    cells = [part.name, f"{part.rows:,}", percent(part.baseline), percent(part.challenger)]
    cells.append(points(part.difference))
    if part.interval and part.verdict and part.p_value is not None:
        cells += [_span(part.interval), _p_value(part.p_value), part.verdict.replace("_", " ")]
    return cells


def _span(interval: Interval) -> str:
    return " to ".join(map(points, interval))


def _p_value(p: float) -> str:
    return "under 0.0001" if p < 0.0001 else f"{p:.3g}"


def _version(version: VersionView) -> str:
    if agent := version.agent:
        return f"{version.name}, the agent {agent.name} with code {agent.code}"
    source = _model(version.model) if version.model else version.note
    return f"{version.name}, {source}"


def _model(model: ModelSpec) -> str:
    settings = "".join(f", {name} {value}" for name, value in model.sampling().items())
    return f"{model.name}{f' at {model.base_url}' if model.base_url else ''}{settings}"


def _scorer(scorer: Scorer) -> str:
    definition = scorer.definition
    if isinstance(definition, FunctionDefinition):
        what = f"the function {definition.function}"
    elif isinstance(definition, JudgeDefinition):
        what = f'"{shorten(definition.judge, 300)}", judged by {_model(definition.model)}'
    else:
        what = f"a rubric, judged by {_model(definition.model)}"
    return f"version {scorer.version}, weight {scorer.weight:g}: {what}"
