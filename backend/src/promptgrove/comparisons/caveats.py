"""What a reader should know before trusting a verdict, worked out from the set-up and the rows."""

from collections.abc import Iterator

import numpy as np
from sqlmodel import select

from promptgrove.comparisons.evidence import Evidence
from promptgrove.comparisons.forecast import few_rows_warning
from promptgrove.comparisons.planning import Plan
from promptgrove.comparisons.results import Conclusion
from promptgrove.comparisons.rows import first_error
from promptgrove.comparisons.schemas import Setup
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.text.excerpts import shorten
from promptgrove.core.text.formats import count, percent
from promptgrove.db.database import Database
from promptgrove.db.tables.comparisons import Comparison
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.schemas import judge_model
from promptgrove.prompts.service import version_name
from promptgrove.prompts.stored import prompt_of

LEAST_SWAP_CONSISTENCY = 0.8
LOPSIDED = 0.8  # of the rows won
ROWS_FOR_A_PATTERN = 10
CEILING = 0.95


def caveats(
    database: Database,
    comparison_id: int,
    plan: Plan,
    evidence: Evidence,
    result: Conclusion,
    bootstrap_disputes: bool,
) -> list[str]:
    return [
        *_on_judges(plan, evidence, result),
        *_on_rows(plan, result, first_error(database, comparison_id)),
        *_on_versions(plan, evidence, result),
        *_on_the_test(plan.setup, result, bootstrap_disputes),
        *_on_earlier_looks(database, comparison_id, plan),
    ]


def _on_judges(plan: Plan, evidence: Evidence, result: Conclusion) -> Iterator[str]:
    setup, summary = plan.setup, result.pairwise
    deciding = [judge_model(scorer.definition) for scorer in setup.scorers if scorer.weight]
    judges = [setup.pairwise.model] if setup.pairwise else list(filter(None, deciding))
    for name in dict.fromkeys(judge.name for judge in judges):
        own = [version_name(v) for v in plan.versions if _bare(_model_name(v)) == _bare(name)]
        if own:
            yield (
                f"{name} judges its own outputs ({' and '.join(own)}), and models tend to favour "
                "their own. Confirm with another model as the judge."
            )
    if summary and summary.pairs and (summary.swap_consistency or 0) < LEAST_SWAP_CONSISTENCY:
        liking = summary.first_place_share
        first = "" if liking is None else f" It chose the first output {liking:.0%} of the time."
        yield (
            f"The judge kept its answer on only {percent(summary.swap_consistency)} of the pairs "
            f"when they were swapped, and the rest count as ties.{first} Use a stronger judge, or "
            "sharper criteria."
        )
    decided = evidence.gains != 0
    if judges and decided.sum() >= ROWS_FOR_A_PATTERN:
        longer = np.sign(evidence.challenger["characters"] - evidence.baseline["characters"])
        share = float(np.mean((longer == np.sign(evidence.gains))[decided]))
        if share >= LOPSIDED:
            yield f"The longer output won {share:.0%} of the rows won. Judges tend to like length."


def _on_rows(plan: Plan, result: Conclusion, error: str | None) -> Iterator[str]:
    standing = result.standing
    if result.missing:
        yield (
            f"{count(result.missing, 'row')} lacked a score, after an error of a provider or an "
            "evaluator. A verdict must hold with those scores set against it. "
            f"The first: {shorten(error or '', 400)}"
        )
    if standing.unscored:
        yield f"{count(standing.unscored, 'row')} had no expected answer to score by."
    for version, side in ((plan.baseline, result.baseline), (plan.challenger, result.challenger)):
        if side.cut_off:
            yield (
                f"{version_name(version)} had a cut-off or empty reply on "
                f"{count(side.cut_off, 'row')}, which scores worst. If that is unfair, raise "
                "its max_tokens."
            )
        if side.failed:
            yield (
                f"{version_name(version)} was refused, crashed or timed out on "
                f"{count(side.failed, 'row')}, which scores worst."
            )
    if standing.duplicates:
        yield (
            f"{count(standing.duplicates, 'row')} repeated an earlier row, with the same outputs. "
            "Copies add no evidence, so they were left out."
        )
    if result.ending in ("max_calls", "max_tokens", "max_cost"):
        yield f"A cap ended the comparison early, after {count(result.rows_used, 'row')}."
    if plan.setup.test_rows_only and not plan.setup.positions:
        yield (
            "Rows that a search, the assistant or a judge's tuning had read when the newer version "
            "was saved were left out, and so were rows that a prompt holds as examples."
        )


def _on_versions(plan: Plan, evidence: Evidence, result: Conclusion) -> Iterator[str]:
    before, after = plan.baseline, plan.challenger
    if before.id == after.id:
        yield "Both sides are the same version, so they share every output."
    elif not plan.setup.options.margin and evidence.identical > result.rows_used * LOPSIDED:
        yield f"Both wrote the very same output on {evidence.identical:,} of the rows."
    models = {_model_name(before), _model_name(after)}
    prompts_differ = prompt_of(before) != prompt_of(after)
    if plan.setup.reference:
        yield (
            f"The outputs of {version_name(before)} stand in for expected answers. Its own "
            "mistakes count as right, and a good answer in other words may count as wrong."
        )
    if len(models) > 1 and all(models) and prompts_differ and not plan.setup.options.margin:
        yield "The prompt and the model both differ, so the result cannot be put down to either."
    if before.repeats != after.repeats:
        yield f"Each side counted with {count(plan.setup.repeats, 'output')} a row, to be alike."
    scores = [side.score for side in (result.baseline, result.challenger) if side.score is not None]
    if scores and not plan.setup.pairwise and result.verdict in ("not_established", "no_worse"):
        if min(scores) >= CEILING and not plan.setup.options.margin:
            yield "Both score near the top, which leaves no room for a gain. Add harder rows."
        elif max(scores) <= 1 - CEILING:
            yield "Both score near zero. Check that the evaluator suits the outputs' format."


def _on_the_test(setup: Setup, result: Conclusion, bootstrap_disputes: bool) -> Iterator[str]:
    is_open = result.verdict == "not_established"
    if setup.options.margin:
        if is_open and result.more_rows:
            yield (
                f"About {count(result.more_rows, 'more row')} would show that it is within the "
                "margin, if the difference seen is real."
            )
        return
    if is_open and not setup.options.sequential:
        yield from few_rows_warning(result.rows_used)
    if bootstrap_disputes:
        yield (
            "This is a close call: a bootstrap interval would fall on the other side of zero, "
            "and is not shown. The paired test decides."
        )
    if result.ending == "boundary":
        yield "A stop at a boundary tends to overstate the difference. The interval allows for it."
    before, after = result.baseline.score, result.challenger.score
    if not is_open and before is not None and after is not None:
        direction = 1 if result.verdict == "better" else -1
        if (after - before) * direction < 0:
            yield (
                "The verdict counts rows won, but the mean score moved the other way: from "
                f"{percent(before)} to {percent(after)}."
            )


def _on_earlier_looks(database: Database, comparison_id: int, plan: Plan) -> Iterator[str]:
    query = select(Comparison.setup).where(
        Comparison.dataset_id == plan.dataset.id, Comparison.id < comparison_id
    )
    with database.read() as session:
        earlier = [Setup.model_validate(setup) for setup in session.exec(query)]
    own = plan.setup
    pair = {own.baseline, own.challenger}
    rivals = {_test_of(s) for s in earlier if {s.baseline, s.challenger} == pair} - {_test_of(own)}
    if rivals:
        yield (
            f"These versions were compared before, in {count(len(rivals), 'other way')}. Trying "
            "set-ups until one gives a verdict makes a false one likelier."
        )


def _test_of(setup: Setup) -> str:
    wording = {"name", "hypothesis"}
    return setup.model_dump_json(exclude={"options": wording, "generate": True})


def _model_name(version: Version) -> str:
    return ModelSpec.model_validate(version.model).name if version.model else ""


def _bare(model_name: str) -> str:
    """The same for one model through different providers."""
    return model_name.rpartition("/")[2].casefold()
