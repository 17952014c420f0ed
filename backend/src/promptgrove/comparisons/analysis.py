"""From the counted rows to a verdict, and the figures around it."""

import numpy as np

from promptgrove.comparisons.caveats import caveats
from promptgrove.comparisons.counting import Count
from promptgrove.comparisons.evidence import Evidence, gather
from promptgrove.comparisons.planning import Plan
from promptgrove.comparisons.results import (
    Breakdown,
    Conclusion,
    PairwiseSummary,
    SideSummary,
    Standing,
)
from promptgrove.comparisons.rows import standing_of
from promptgrove.comparisons.schemas import CompareOptions
from promptgrove.core.text.formats import count
from promptgrove.db.arrays import Floats
from promptgrove.db.database import Database
from promptgrove.prompts.service import version_name
from promptgrove.stats import effects
from promptgrove.stats.margins import rows_for_margin
from promptgrove.stats.stopping import MOST_TIES_IN_A_ROW, Ending
from promptgrove.verdicts.decision import Decision, decide, decide_sequentially
from promptgrove.verdicts.fates import mean_of_known
from promptgrove.verdicts.missing import too_many
from promptgrove.verdicts.pairs import Pairs

MOST_BREAKDOWNS = 50  # of each kind; those with the most rows


def conclude(
    database: Database,
    comparison_id: int,
    plan: Plan,
    counted: Count,
    ending: Ending,
    alpha_for_better: float,
) -> Conclusion:
    setup, options = plan.setup, plan.setup.options
    evidence, standing = gather(counted), standing_of(database, comparison_id)
    pairs = evidence.pairs
    known = ~np.isnan(pairs.gain)
    # The sequential test weighs wins, not their size, so that is what its interval is about.
    # With pass or fail scores, the two are one and the same.
    is_graded = not np.isin(evidence.scores[:, known], (0, 1)).all()
    by_wins = bool(setup.pairwise) or (options.sequential and is_graded)
    if by_wins:
        pairs = pairs.as_wins(whole=options.sequential)
    bootstrap = d = more_rows = None
    if options.sequential:
        result = decide_sequentially(pairs, options.sprt(alpha_for_better))
    else:
        result = decide(pairs, options.alpha, alpha_for_better, options.margin)
        differences = pairs.gain[known]
        d = effects.cohens_d(differences)
        if options.margin:
            more_rows = _rows_to_show_the_margin(result, pairs, options.margin)
        elif not (result.unproven or result.too_many_missing):
            bootstrap = effects.bootstrap_interval(differences, result.alpha, options.seed)
            if result.verdict == "not_established":
                more_rows = effects.rows_to_settle(differences, result.alpha)
    # Identical outputs tie without the judge, and must not hide that it fails on the others.
    judge_fails = bool(setup.pairwise) and too_many(
        counted.unjudged, counted.unjudged + evidence.judgements.total()
    )
    if result.outcome == "not_established" and (result.too_many_missing or judge_fails):
        ending = "errors"
    disputed = bootstrap is not None and not effects.agrees_with(bootstrap, result)
    names = version_name(plan.challenger), version_name(plan.baseline)
    sentence = result.sentence(*names, " in net wins" if by_wins else "")
    dimensions, categories = _breakdowns(evidence, pairs, options)
    conclusion = Conclusion(
        verdict=result.outcome,
        sentence=f"On test rows only, {sentence}" if setup.test_rows_only else sentence,
        measure="net_wins" if by_wins else "score",
        difference=result.difference,
        interval=result.interval,
        alpha=result.alpha,
        rows_used=result.rows,
        missing=result.missing,
        unproven=result.unproven,
        p_value=None if options.sequential else result.p_value,
        bootstrap_interval=None if disputed else bootstrap,
        effect_size=d,
        effect_words=None if d is None else effects.effect_in_words(d),
        more_rows=more_rows,
        ending=ending,
        ending_text=_ending_text(ending, options, standing, result.missing),
        standing=standing,
        baseline=_side(evidence.baseline),
        challenger=_side(evidence.challenger),
        challenger_floor=counted.challenger_floor,
        pairwise=_pairwise(evidence) if setup.pairwise else None,
        dimensions=dimensions,
        categories=categories,
        caveats=[],
    )
    conclusion.caveats = caveats(database, comparison_id, plan, evidence, conclusion, disputed)
    return conclusion


def _rows_to_show_the_margin(result: Decision, pairs: Pairs, margin: float) -> int | None:
    room = margin + (result.difference or 0)
    if result.no_worse or result.too_many_missing or not result.rows or not 0.001 <= room < 1:
        return None
    needed = rows_for_margin(room, float(np.nanvar(pairs.gain)), result.alpha)
    return needed - result.rows if needed > result.rows else None


def _breakdowns(
    evidence: Evidence, pairs: Pairs, options: CompareOptions
) -> tuple[list[Breakdown], list[Breakdown]]:
    members, known = evidence.categories, ~np.isnan(pairs.gain)
    parts = _largest({name: lines.shape[1] for name, lines in evidence.parts.items()})
    groups = _largest({name: len(rows) for name, rows in members.items() if known[rows].any()})
    groups = sorted(groups) if len(groups) > 1 else []
    # Bonferroni's correction: unlike Holm's, it has intervals that agree with it.
    tests = len(parts) + len(groups)

    def breakdown(name: str, tested: Pairs, shown: Floats) -> Breakdown:
        result = decide(tested, options.alpha / tests)
        is_valid = not options.sequential
        return Breakdown(
            name=name,
            rows=result.rows,
            baseline=mean_of_known(shown[0]),
            challenger=mean_of_known(shown[1]),
            difference=result.difference or 0,
            interval=result.interval if is_valid else None,
            p_value=min(1, result.p_value * tests) if is_valid else None,
            verdict=result.verdict if is_valid else None,
        )

    def of_part(name: str) -> Breakdown:
        indexes, before, after = lines = evidence.parts[name]
        return breakdown(name, pairs.on_part(indexes.astype(int), before, after), lines[1:])

    return (
        [of_part(name) for name in parts],
        [breakdown(n, pairs[members[n]], evidence.scores[:, members[n]]) for n in groups],
    )


def _largest(sizes: dict[str, int]) -> list[str]:
    kept = set(sorted(sizes, key=lambda name: -sizes[name])[:MOST_BREAKDOWNS])
    return [name for name in sizes if name in kept]


def _side(measures: dict[str, Floats]) -> SideSummary:
    return SideSummary(
        score=mean_of_known(measures["score"]),
        cost=None
        if np.isnan(measures["cost"][measures["failed"] == 0]).any()
        else mean_of_known(measures["cost"]),
        latency=mean_of_known(measures["latency"]),
        tokens=mean_of_known(measures["tokens"]),
        characters=mean_of_known(measures["characters"]),
        cut_off=int(measures["cut_off"].sum()),
        failed=int(measures["failed"].sum()),
    )


def _pairwise(evidence: Evidence) -> PairwiseSummary:
    pairs, consistent, chosen = evidence.judgements.total(), 0, {"first": 0, "second": 0, "tie": 0}
    for both, times in evidence.judgements.items():
        consistent += times * both.is_consistent
        chosen[both.baseline_first.place] += times
        chosen[both.challenger_first.place] += times
    choices = chosen["first"] + chosen["second"]
    return PairwiseSummary(
        pairs=pairs,
        swap_consistency=consistent / pairs if pairs else None,
        first_place_share=chosen["first"] / choices if choices else None,
    )


def _ending_text(ending: Ending, options: CompareOptions, standing: Standing, missing: int) -> str:
    trials = count(standing.wins + standing.losses, "trial")
    all_rows = "All rows were compared."
    if options.sequential:
        all_rows = f"The rows ran out after {trials}, before a boundary."
    return {
        "boundary": f"Stopped at a boundary after {trials}.",
        "no_difference": f"Stopped at the lower boundary after {trials}: neither side seems to "
        f"win as many as {options.p1:.0%} of them.",
        "max_trials": f"Stopped at the cap of {trials} (max_trials), before a boundary.",
        "ties": f"Stopped after {MOST_TIES_IN_A_ROW} ties in a row.",
        "errors": f"Too many scores are missing for a verdict, on {count(missing, 'row')}.",
        "max_calls": "Stopped at the cap on calls (max_calls).",
        "max_tokens": f"Stopped at the cap of {options.max_tokens or 0:,} tokens (max_tokens).",
        "max_cost": f"Stopped at the cap of ${options.max_cost or 0:,g} (max_cost).",
        "all_rows": all_rows,
    }[ending]
