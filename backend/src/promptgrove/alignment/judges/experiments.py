"""Checking, drafting and improving the judges of an experiment file."""

from promptgrove.alignment.judges.agreement import agreements
from promptgrove.alignment.judges.checking import CheckParams, prepare_check
from promptgrove.alignment.judges.rates import peoples_rates
from promptgrove.alignment.judges.schemas import (
    AgreementReport,
    NewTuning,
    RatesRequest,
    TuneOptions,
    TuningView,
)
from promptgrove.alignment.judges.tunings import get_tuning, prepare_tuning
from promptgrove.alignment.labelling.people import people_of
from promptgrove.alignment.labelling.schemas import LabellingChange
from promptgrove.alignment.labelling.setup import change_setup
from promptgrove.core.errors import InputError, did_you_mean
from promptgrove.evaluators.schemas import JudgeDefinition
from promptgrove.experiments.files import located
from promptgrove.experiments.loading import Loaded
from promptgrove.experiments.optimizing import new_optimization
from promptgrove.experiments.service import RunJob, require_completed
from promptgrove.jobs.service import get_job
from promptgrove.workspace.folder import Workspace


def agreement(
    workspace: Workspace, loaded: Loaded, run: RunJob, *, random_labels: bool = False
) -> AgreementReport:
    """Scores only labelled outputs. `random_labels` says that the file's are a random sample."""
    dataset_id, scorers = loaded.dataset.id, loaded.scorers
    if random_labels:
        change_setup(workspace, dataset_id, LabellingChange(file_labels_random=True))
    require_completed(run(prepare_check(workspace, dataset_id, CheckParams(scorers=scorers))))
    found = agreements(workspace, dataset_id, scorers)
    if not any(own.rows for own in found) and (failed := [o for o in found if o.first_error]):
        raise InputError(f'"{failed[0].name}" scored no labelled output. {failed[0].first_error}')
    asked = RatesRequest(versions=[loaded.version.id])
    return AgreementReport(
        evaluators=found,
        rates=peoples_rates(workspace, dataset_id, asked, scorers),
        people=people_of(workspace, dataset_id),
        dataset_id=dataset_id,
        notices=loaded.notices,
    )


def new_draft(workspace: Workspace, loaded: Loaded, *, optimize: bool) -> NewTuning:
    file = loaded.file
    if file.experiment.model is None:
        raise InputError("A judge needs a model to run on. Add `model` to the experiment file.")
    model = located(file, file.experiment.model)
    if optimize:  # the file's budget is then the prompt's
        run = new_optimization(workspace, loaded)
        return NewTuning(model=model.without_sampling(), optimize=run)
    # Beside a prompt, the model's settings are meant for that prompt.
    model = model.without_sampling() if loaded.version.model else model
    return NewTuning(model=model, options=_options(loaded))


def new_improvement(loaded: Loaded, name: str | None) -> NewTuning:
    judges = {s.name: s.id for s in loaded.scorers if isinstance(s.definition, JudgeDefinition)}
    if not judges:
        raise InputError("The file has no judge to improve. Add one, or use `judge draft`.")
    if name is None and len(judges) > 1:
        raise InputError(f"Choose a judge with --judge: {', '.join(map(repr, judges))}.")
    if name is not None and name not in judges:
        raise InputError(f'The file has no judge "{name}".{did_you_mean(name, judges)}')
    return NewTuning(evaluator_id=judges[name or next(iter(judges))], options=_options(loaded))


def tune(workspace: Workspace, loaded: Loaded, new: NewTuning, run: RunJob) -> TuningView:
    stored = prepare_tuning(workspace, loaded.dataset.id, new, reuse=True)
    if get_job(workspace, stored.job_id).status != "completed":
        require_completed(run(stored.job_id))
    return get_tuning(workspace, stored.id)


def _options(loaded: Loaded) -> TuneOptions:
    section = loaded.file.experiment.optimize
    shared = set(TuneOptions.model_fields) - ({"brief"} if loaded.version.model else set())
    options = section.model_dump(include=shared, exclude_unset=True)
    if section.reflection_model:
        options["reflection_model"] = located(loaded.file, section.reflection_model)
    return TuneOptions.model_validate(options)
