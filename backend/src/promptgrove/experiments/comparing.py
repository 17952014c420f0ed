"""Comparing an experiment file's prompt with its challenger."""

from pathlib import Path

from promptgrove.comparisons.forecast import forecast
from promptgrove.comparisons.planning import Plan, plan_comparison
from promptgrove.comparisons.reports.files import prepare_folder, write_reports
from promptgrove.comparisons.rows import reused_in
from promptgrove.comparisons.schemas import (
    CompareOptions,
    ComparisonForecast,
    NewComparison,
)
from promptgrove.comparisons.service import prepare_comparison
from promptgrove.comparisons.views import get_comparison
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.schemas.validation import validate
from promptgrove.datasets.guards import check_roles_stand
from promptgrove.experiments.agents import store_agent
from promptgrove.experiments.files import located, pairwise_of
from promptgrove.experiments.loading import Loaded
from promptgrove.experiments.results import Compared
from promptgrove.experiments.schemas import Challenger, CompareSection
from promptgrove.experiments.service import JobFailed, RunJob
from promptgrove.jobs.schemas import JobView
from promptgrove.prompts.keys import Templates
from promptgrove.prompts.schemas import NewVersion, VersionView
from promptgrove.prompts.service import save_version
from promptgrove.runs.reuse import Reuse, newest_output
from promptgrove.workspace.folder import Workspace


def plan_experiment(workspace: Workspace, loaded: Loaded, *, generate: bool = True) -> Plan:
    file, section = loaded.file, loaded.file.experiment.compare
    if loaded.earlier:
        section, sides = section or CompareSection(), (loaded.earlier, loaded.version)
    elif section and section.challenger:
        sides = loaded.version, _save_challenger(workspace, loaded, section.challenger)
    else:
        raise InputError(
            f"{file.path.name} has no compare section with a challenger. Add one, such as "
            'compare: {challenger: {system: "Be brief."}}, or give --against GIT-REF.'
        )
    new = NewComparison(
        baseline=sides[0].id,
        challenger=sides[1].id,
        options=CompareOptions(**section.model_dump(include=set(CompareOptions.model_fields))),
        pairwise=pairwise_of(file, section.pairwise),
        generate=generate,
    )
    plan = plan_comparison(workspace, loaded.dataset.id, new, loaded.scorers)
    check_roles_stand(loaded.dataset.roles, plan.dataset)
    return plan


def forecast_comparison(workspace: Workspace, loaded: Loaded) -> ComparisonForecast:
    return forecast(workspace.db, plan_experiment(workspace, loaded))


def compare(
    workspace: Workspace,
    loaded: Loaded,
    plan: Plan,
    run: RunJob,
    report: Path | None = None,
    reuse: Reuse = Reuse.ALL,
) -> tuple[Compared, JobView]:
    """The result, and the job, which has failed if errors or a cap left nothing to go by."""
    if report:
        prepare_folder(report, loaded.file.dataset_path)
    since = newest_output(workspace.db)
    stored, has_work = prepare_comparison(workspace, plan, reuse)
    if has_work:
        run(stored.job_id)
    view = get_comparison(workspace, stored.id)
    if view.result is None:
        raise JobFailed(view.job)
    if report:
        write_reports(workspace, view.id, report)
    compared = Compared(
        **vars(view.result) | {"reused": reused_in(workspace.db, view.id, plan, since)},
        name=view.name,
        hypothesis=view.setup.options.hypothesis,
        spend=view.job.spend,
        dataset_id=view.dataset_id,
        comparison_id=view.id,
        notices=loaded.notices,
    )
    return compared, view.job


def _save_challenger(workspace: Workspace, loaded: Loaded, challenger: Challenger) -> VersionView:
    file, baseline = loaded.file, loaded.version
    is_prompt = challenger.model or challenger.prompt_keys
    agent = challenger.agent or (None if is_prompt else file.experiment.agent)
    if agent:
        repeats = file.experiment.repeats
        return store_agent(workspace, file.path, loaded.dataset, agent, repeats, challenger.files)
    if challenger.files:
        raise InputError("compare.challenger.files stands in for an agent's files. Add an agent.")
    model = challenger.model or file.experiment.model
    if model is None:
        raise InputError("compare.challenger needs a model. Give it one, or the experiment.")
    new = NewVersion(
        **_challenging(baseline.prompt, challenger).as_json(),
        model=located(file, model),
        repeats=file.experiment.repeats,
        note=f"The challenger in {file.path.name}",
    )
    return save_version(workspace, loaded.dataset.id, new, reuse=True)


def _challenging(baseline: Prompt, challenger: Challenger) -> Prompt:
    """`system` and `user` stand in for those texts alone, whatever other messages there are."""
    given = challenger.prompt_keys
    if "messages" not in given:
        texts: dict[str, str] = {n: given.pop(n) for n in ("system", "user") if n in given}
        if not texts.keys() <= baseline.texts().keys():
            raise InputError("The prompt has no user message to replace. Give messages instead.")
        baseline = baseline.with_texts(texts)
    if "tools" in given and not given["tools"]:
        given.setdefault("tool_choice", None)
    try:
        return validate(Templates, baseline.as_json() | given).prompt
    except InputError as error:
        raise InputError(f"In compare.challenger: {error}") from None
