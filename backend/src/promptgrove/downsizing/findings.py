"""What the final test found, and what the move would save, in figures and in sentences."""

from math import ceil

from promptgrove.comparisons.results import Conclusion
from promptgrove.core.text.formats import count, dollars
from promptgrove.downsizing.schemas import DownsizeOptions, Finding, MarginTest, Saving, Verdict
from promptgrove.stats.wording import at_worst, in_points

QUOTED_CALLS = 1_000_000  # where the monthly volume is not given


def finding_of(
    test: Conclusion, options: DownsizeOptions, names: tuple[str, str], spent: float | None
) -> Finding:
    """`names` are of the present model, and of the choice with its prompt."""
    verdict: Verdict = "no_worse" if test.verdict in ("no_worse", "better") else "not_established"
    before, after = test.baseline.cost, test.challenger.cost
    ratio = after / before if before and after is not None else None
    saving = None
    if verdict == "no_worse" and before is not None and after is not None and after < before:
        saving = _saving(before, after, options.monthly_calls, spent)
    return Finding(
        verdict=verdict,
        sentence=_sentence(test, verdict, options.margin, names, ratio),
        cost_ratio=ratio,
        saving=saving,
        test=MarginTest(
            **test.model_dump(include={"difference", "interval", "p_value", "alpha", "missing"}),
            verdict=verdict,
            margin=options.margin,
            baseline=test.baseline.score,
            candidate=test.challenger.score,
            rows=test.rows_used,
            improved=test.standing.wins,
            regressed=test.standing.losses,
            caveats=test.caveats,
        ),
    )


def _sentence(
    test: Conclusion, verdict: Verdict, margin: float, names: tuple[str, str], ratio: float | None
) -> str:
    present, choice = names
    assert test.interval and test.difference is not None  # or the job has failed
    costs = "" if ratio is None else f", and costs {_cost_in_words(ratio)} for each call"
    if verdict == "no_worse":
        return f"{choice} is {at_worst(test.interval[0])} than {present}{costs}."
    side = "worse" if test.difference < 0 else "better"
    seen = f"{in_points(abs(test.difference))} {side}" if test.difference else "the same"
    return (
        f"No model was shown to be within {in_points(margin)} of {present}. The best, {choice}, "
        f"scored {seen} on {count(test.rows_used, 'test row')}, is "
        f"{at_worst(test.interval[0])}{costs}."
    )


def _cost_in_words(ratio: float) -> str:
    if ratio == 0:
        return "nothing"
    if ratio <= 0.5:
        return f"{1 / ratio:,.0f} times less" if ratio < 0.1 else f"{1 / ratio:.2g} times less"
    return f"{abs(1 - ratio):.0%} {'less' if ratio <= 1 else 'more'}"


def _saving(before: float, after: float, monthly_calls: int | None, spent: float | None) -> Saving:
    per_call = before - after
    volume = (
        f"a month at {count(monthly_calls, 'call')}" if monthly_calls else "for every million calls"
    )
    payback = None if spent is None else ceil(spent / per_call)
    saved = dollars(per_call * (monthly_calls or QUOTED_CALLS))
    paid = (
        "What the search cost is not known, as a judge or the reflection model has no price."
        if payback is None
        else f"The search cost {dollars(spent)}, and has paid for itself after "
        f"{count(payback, 'call')}."
    )
    return Saving(
        present_cost=before,
        candidate_cost=after,
        per_call=per_call,
        per_month=monthly_calls and per_call * monthly_calls,
        payback_calls=payback,
        sentence=f"That saves {saved} {volume}. {paid}",
    )
