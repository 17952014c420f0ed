"""What a run is expected to take, and whether its test rows are enough for the margin."""

from promptgrove.comparisons import margins
from promptgrove.comparisons.forecast import pairwise_call
from promptgrove.comparisons.schemas import MarginOutlook
from promptgrove.core.errors import InputError
from promptgrove.db.database import Database
from promptgrove.downsizing.planning import Planned, basis_of
from promptgrove.downsizing.race import FIRST_CHECK_ROWS
from promptgrove.downsizing.schemas import DownsizingForecast
from promptgrove.llm.estimates import Estimate, mean, total
from promptgrove.llm.tokens import likely_tokens
from promptgrove.optimizations.forecast import TYPICAL_GROWTH, reflecting_spend
from promptgrove.optimizations.planning import reflector_for
from promptgrove.optimizations.reserve import MARGIN
from promptgrove.optimizer.budget import make_plan
from promptgrove.prompts.service import texts_of
from promptgrove.runs.forecast import Sample, forecast_of
from promptgrove.verdicts.looks import look_at


def outlook_of(database: Database, planned: Planned) -> MarginOutlook:
    dataset, present, setup = planned.dataset, planned.present, planned.setup
    spread = margins.BY_A_JUDGE if setup.pairwise else margins.ALIKE
    if setup.decided_by == "evaluators":
        spread = margins.stored_spread(database, dataset, [present], setup.scorers)
    alpha = look_at(database, dataset, present, present, setup.rows.test).alpha()
    return margins.margin_outlook(setup.options.margin, alpha, len(setup.rows.test), spread)


def forecast(database: Database, planned: Planned) -> DownsizingForecast:
    setup, present = planned.setup, planned.present
    options, rows, sample = setup.options, setup.rows, Sample(database, planned.dataset)
    tested = len(rows.test) * present.repeats
    taught = 0 if setup.decided_by == "evaluators" else len(rows.search)
    own = tested + len(setup.check_rows) + taught
    others = tested + setup.race_calls - len(setup.check_rows)
    cheaper = mean(sample.writing(present, TYPICAL_GROWTH // 4, m) for m in options.models)
    plain = sample.writing(present)

    each = setup.race_calls // len(options.models)
    plan = make_plan(each, len(rows.search), None, options.max_reflections, options)
    reflections = plan.reflections * len(options.models)
    if options.max_reflections is not None:
        reflections = min(reflections, options.max_reflections)
    prompt = likely_tokens("".join(texts_of(present).values()))
    row = max(plain.input_tokens - prompt, 0) + 3 * plain.output_tokens
    reflector, prompt = reflector_for(options, present), prompt + TYPICAL_GROWTH // 4
    expected = forecast_of(
        plain * own + cheaper * others,
        judging(planned, sample) * (others if setup.pairwise else own + others),
        reflecting_spend(reflector, plan, reflections, prompt, row, len(rows.search)),
    )
    expected.task_calls = min(expected.task_calls, options.max_calls)
    return DownsizingForecast(
        **vars(expected),
        decided_by=setup.decided_by,
        basis=basis_of(setup, present),
        search_rows=len(rows.search) + len(setup.check_rows),
        test_rows=len(rows.test),
        margin=outlook_of(database, planned),
    )


def judging(planned: Planned, sample: Sample) -> Estimate:
    """Of one output."""
    setup = planned.setup
    in_both_orders = pairwise_call(planned.dataset, setup.pairwise, sample) * 2
    return sample.grading_by(setup.scorers) + in_both_orders


def check_caps_suffice(database: Database, planned: Planned) -> None:
    options, present = planned.setup.options, planned.present
    if options.max_tokens is None and options.max_cost is None:
        return
    sample = Sample(database, planned.dataset)
    judges, own = judging(planned, sample), sample.writing(present)
    looks = total(sample.writing(present, model=m) + judges for m in options.models) + own + judges
    test = (own + judges) * (2 * len(planned.setup.rows.test) * present.repeats)
    least = test * MARGIN + looks * (2 * FIRST_CHECK_ROWS)
    needs = "A look at every model, and what is kept back for the final test, come to about"
    if options.max_tokens is not None and options.max_tokens < least.tokens:
        raise InputError(
            f"{needs} {least.tokens:,.0f} tokens. Raise max_tokens, or lower test_rows."
        )
    if options.max_cost is not None and options.max_cost < (least.cost or 0):
        raise InputError(f"{needs} ${least.cost:.2g}. Raise max_cost, or lower test_rows.")
