"""Looking for a cheaper model than an experiment file's."""

from pathlib import Path

from promptgrove.comparisons.reports.files import prepare_folder, write_reports
from promptgrove.core.errors import InputError
from promptgrove.downsizing.planning import Planned, plan_downsizing
from promptgrove.downsizing.schemas import DownsizeOptions, NewDownsizing
from promptgrove.downsizing.service import prepare_downsizing
from promptgrove.downsizing.views import get_downsizing
from promptgrove.experiments.files import ExperimentFile, located, pairwise_of
from promptgrove.experiments.loading import Loaded, load
from promptgrove.experiments.results import Downsized
from promptgrove.experiments.service import JobFailed, RunJob
from promptgrove.prompts.keys import shown_keys
from promptgrove.runs.reuse import Reuse
from promptgrove.workspace.folder import Workspace


def load_for_downsizing(
    workspace: Workspace, file: ExperimentFile, *, dry_run: bool = False
) -> Loaded:
    """Evaluators that want an expected answer may do without: the present outputs stand in."""
    if file.experiment.downsize is None:
        raise InputError(
            f"{file.path.name} has no downsize section. Add one, such as "
            "downsize: {models: [openai/gpt-5-nano], margin: 0.03}"
        )
    return load(workspace, file, dry_run=dry_run, may_lack_answers=True)


def plan_experiment(workspace: Workspace, loaded: Loaded) -> Planned:
    file, section = loaded.file, loaded.file.experiment.downsize
    assert section
    options = {name: getattr(section, name) for name in DownsizeOptions.model_fields}
    options["models"] = [located(file, model) for model in section.models]
    if reflector := section.reflection_model or file.experiment.optimize.reflection_model:
        options["reflection_model"] = located(file, reflector)
    new = NewDownsizing(
        version=loaded.version.id,
        options=DownsizeOptions(**options),
        pairwise=pairwise_of(file, section.pairwise),
    )
    return plan_downsizing(workspace, loaded.dataset.id, new, loaded.scorers)


def downsize(
    workspace: Workspace,
    loaded: Loaded,
    planned: Planned,
    run: RunJob,
    report: Path | None = None,
    reuse: Reuse = Reuse.ALL,
) -> Downsized:
    if report:
        prepare_folder(report, loaded.file.dataset_path)
    stored, has_work = prepare_downsizing(workspace, planned, reuse)
    if has_work:
        run(stored.job_id)
    view = get_downsizing(workspace, stored.id)
    if not (view.result and view.candidate and view.comparison_id):
        raise JobFailed(view.job)
    if report:
        write_reports(workspace, view.comparison_id, report)
    candidate, baseline = (
        shown_keys(side.prompt) | {"model": side.model.model_dump(exclude_defaults=True)}
        for side in (view.candidate, view.present)
        if side.model
    )
    return Downsized(
        **vars(view.result),
        candidate=candidate,
        baseline=baseline,
        decided_by=view.decided_by,
        basis=view.basis,
        models=view.models,
        spend=view.job.spend,
        dataset_id=view.dataset_id,
        downsizing_id=view.id,
        comparison_id=view.comparison_id,
        version_id=view.candidate.id,
        notices=loaded.notices,
    )
