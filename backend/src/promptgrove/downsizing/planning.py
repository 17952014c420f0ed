"""What decides, and how the rows and the budget are shared out. Nothing here calls a model."""

from dataclasses import dataclass
from math import ceil
from random import Random

from promptgrove.comparisons.umpires import with_answers
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.text.formats import count
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.downsizing.race import check_rows_for, least_calls
from promptgrove.downsizing.schemas import DecidedBy, DownsizeOptions, NewDownsizing, Setup
from promptgrove.evaluators.grading import check_scorers
from promptgrove.evaluators.schemas import FunctionDefinition, NewEvaluator, Scorer, Use
from promptgrove.evaluators.service import create_evaluator
from promptgrove.llm.catalog import price_of
from promptgrove.llm.keys import KeyStore
from promptgrove.optimizations.planning import reflector_for
from promptgrove.optimizations.reflections import reflection_room
from promptgrove.optimizations.row_sets import choose_rows
from promptgrove.optimizer.budget import plan_budget
from promptgrove.optimizer.search import check_problem
from promptgrove.prompts.service import require_runnable, version_of
from promptgrove.prompts.stored import prompt_of
from promptgrove.workspace.folder import Workspace

CALLS_PER_DEFAULT_TEST_ROW = 4
CALLS_PER_TAUGHT_ROW = 5  # where the present model must answer each search row too
LEAST_SEARCH_ROWS = 10


@dataclass(frozen=True)
class Planned:
    dataset: Dataset
    present: Version
    setup: Setup


def plan_downsizing(
    workspace: Workspace, dataset_id: int, new: NewDownsizing, scorers: list[Scorer]
) -> Planned:
    """Refuses a run that could not work."""
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        present = require_runnable(session, version_of(session, dataset_id, new.version).id)
    if present.agent:
        raise InputError("An agent chooses its own models. Downsizing needs a prompt and a model.")
    options = new.options
    _check_prices(model_of(present), options.models)
    decided_by, scorers = _deciding(workspace, dataset, new, scorers)

    wanted = options.max_calls // (CALLS_PER_DEFAULT_TEST_ROW * present.repeats)
    sized = options.model_copy(update={"test_rows": options.test_rows or max(wanted, 1)})
    rows = choose_rows(workspace.db, dataset, [present], sized)
    if not options.test_rows and rows.calls_per_row > 1:  # a conversation takes several calls
        sized = options.model_copy(update={"test_rows": ceil(wanted / rows.calls_per_row) or 1})
        rows = choose_rows(workspace.db, dataset, [present], sized)
    if len(rows.search) < LEAST_SEARCH_ROWS:
        raise InputError(
            f"Choosing among models takes at least {LEAST_SEARCH_ROWS} search rows, and there are "
            f"{len(rows.search)}. Add rows."
        )
    calls = int((options.max_calls - 2 * rows.test_calls) / rows.calls_per_row)
    shuffled = Random(options.seed).sample(rows.search, len(rows.search))
    checked = check_rows_for(calls, len(shuffled))
    check_rows, search = shuffled[:checked], shuffled[checked:]
    race_calls = calls
    if decided_by != "evaluators":
        search = search[: max(calls // CALLS_PER_TAUGHT_ROW, LEAST_SEARCH_ROWS)]
        race_calls -= len(search)
    if (short := least_calls(len(options.models), checked) - race_calls) > 0:
        raise InputError(
            f"The final test takes {2 * rows.test_calls:,} of the "
            f"{count(options.max_calls, 'call')}, which leaves too few to try every model. Lower "
            f"test_rows, or raise max_calls by about "
            f" {ceil(2 * short * rows.calls_per_row):,}."
        )
    rows.search = sorted(search)
    _check_search(workspace, present, options, race_calls, len(search))
    setup = Setup(
        version=present.id,
        options=options,
        decided_by=decided_by,
        scorers=scorers,
        pairwise=new.pairwise,
        rows=rows,
        check_rows=check_rows,
        race_calls=race_calls,
    )
    return Planned(dataset, present, setup)


def model_of(version: Version) -> ModelSpec:
    return ModelSpec.model_validate(version.model)


def basis_of(setup: Setup, present: Version) -> str:
    name, scorers = model_of(present).name, " and ".join(s.name for s in setup.scorers if s.weight)
    if setup.pairwise:
        return f"A pairwise judge ({setup.pairwise.model.name}) decides, so points are net wins."
    if setup.decided_by == "present_outputs":
        return (
            f"With no expected answers, the outputs of {name} are the reference, so points are "
            f"of agreement with it, by {scorers}."
        )
    return f"Scored by {scorers}."


def _check_prices(present: ModelSpec, models: list[ModelSpec]) -> None:
    if unpriced := [model.name for model in (present, *models) if price_of(model) is None]:
        raise InputError(
            f"No price is known for {', '.join(dict.fromkeys(unpriced))}, so costs cannot be "
            "compared. In the model's settings, give input_price and output_price, in dollars "
            "for a million tokens. For a server of your own, an estimate will do."
        )
    if (price := price_of(present)) and not price.cost(1, 1):
        raise InputError(
            f"{present.name} costs nothing, so no model can be cheaper. Give it and the others "
            "an input_price and an output_price that stand for what a call costs you."
        )
    for number, model in enumerate(models):
        if model in models[:number]:
            raise InputError(f"{model.name} is listed twice among the cheaper models.")


def _deciding(
    workspace: Workspace, dataset: Dataset, new: NewDownsizing, scorers: list[Scorer]
) -> tuple[DecidedBy, list[Scorer]]:
    has_answers = bool(dataset.roles["expected"])
    if new.pairwise:
        if new.pairwise.judge_of(dataset.columns).needs_expected and not has_answers:
            raise InputError(
                "The pairwise criteria use {{expected}}, and the dataset has no expected column."
            )
        return "pairwise_judge", []
    if not any(scorer.weight for scorer in scorers):
        match = NewEvaluator(
            name="exact_match", definition=FunctionDefinition(function="exact_match")
        )
        view = create_evaluator(workspace, match, reuse=True)
        scorers = [Scorer(**vars(view), **vars(Use()))]
    if has_answers or not any(_needs_answers(workspace, dataset, s) for s in scorers if s.weight):
        return "evaluators", scorers
    return "present_outputs", scorers


def _needs_answers(workspace: Workspace, dataset: Dataset, scorer: Scorer) -> bool:
    check_scorers(workspace, with_answers(dataset), [scorer])
    try:
        check_scorers(workspace, dataset, [scorer])
    except InputError:
        return True
    return False


def _check_search(
    workspace: Workspace, present: Version, options: DownsizeOptions, calls: int, rows: int
) -> None:
    if options.max_reflections == 0 and not options.worked_examples:
        return  # the models are tried with the prompt as it is
    room = reflection_room(reflector_for(options, present), KeyStore(workspace.home))
    prompt, plan = prompt_of(present), plan_budget(calls, rows, options)
    check_problem([prompt.texts()], options, plan, room, places=prompt.places())
