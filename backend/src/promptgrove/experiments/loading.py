"""Stores what an experiment file describes. An unchanged file finds what it stored before."""

from dataclasses import dataclass

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.datasets.schemas import DatasetView
from promptgrove.datasets.starter import bare_user_template
from promptgrove.datasets.starter_tools import stored_tools
from promptgrove.evaluators.attachments import attach
from promptgrove.evaluators.schemas import (
    Definition,
    FunctionDefinition,
    JudgeDefinition,
    NewEvaluator,
    RubricDefinition,
    Scorer,
    Use,
)
from promptgrove.evaluators.service import create_evaluator, get_evaluator
from promptgrove.experiments.files import ExperimentFile, judge_of, located
from promptgrove.experiments.importing import import_dataset
from promptgrove.experiments.schemas import EvaluatorEntry
from promptgrove.experiments.seen_files import take_in_seen_rows
from promptgrove.llm.access import keep_secrets
from promptgrove.llm.keys import KeyStore
from promptgrove.prompts.keys import Templates
from promptgrove.prompts.schemas import NewVersion, VersionView
from promptgrove.prompts.service import list_versions, save_version
from promptgrove.workspace.folder import Workspace

JUDGE_NAME_WORDS = 6
ONLY_THE_FILES = (
    "Only the agent's files and its input come from the commit. Both sides use the same server."
)


@dataclass(frozen=True)
class Loaded:
    file: ExperimentFile
    dataset: DatasetView
    version: VersionView
    scorers: list[Scorer]
    notices: list[str]  # on how the dataset file was read, and on what it changed
    order: list[int] | None = None  # the positions of the file's rows, unless they are in order
    earlier: VersionView | None = None  # of `file.earlier`


def load(
    workspace: Workspace,
    file: ExperimentFile,
    *,
    dry_run: bool = False,
    may_lack_answers: bool = False,
) -> Loaded:
    """The file's own evaluators score its results, whichever others the dataset has.

    With `may_lack_answers`, the caller has something to put in place of expected answers.
    """
    experiment = file.experiment
    keep_secrets(experiment, KeyStore(workspace.home))
    # Evaluators first: a misspelt plugin should not leave a dataset behind.
    uses = _evaluators(workspace, file)
    take_in_seen_rows(workspace.db, file)
    imported = import_dataset(workspace, file, dry_run=dry_run)
    dataset, notices = imported.dataset, imported.notices
    if may_lack_answers and not dataset.roles.expected:
        scorers = [Scorer(**vars(get_evaluator(workspace, e)), **vars(u)) for e, u in uses.items()]
    else:
        scorers = attach(workspace, dataset.id, uses, file=str(file.path.resolve()))
    # Saved first, so that the versions' numbers run as the commits do.
    earlier = _save_earlier(workspace, file, dataset)
    if agent := experiment.agent:
        from promptgrove.experiments import agents  # a prompt need not wait for it

        version = agents.store_agent(workspace, file.path, dataset, agent, experiment.repeats)
        notices = [*notices, *agents.notices_on(agent)]
    elif experiment.prompt or experiment.optimize.task:
        prompt = experiment.prompt or Templates(user=bare_user_template(dataset.roles.inputs))
        version = save_prompt(
            workspace, file, dataset.id, with_stored_tools(workspace, dataset.id, prompt)
        )
    else:
        versions = list_versions(workspace, dataset.id)
        version = next(v for v in versions if v.output_column == dataset.roles.output)
    if file.earlier and earlier and earlier.id != version.id:
        sides = f"{earlier.name} is from {file.earlier.name}, and {version.name} is"
        notices = [*notices, f"{sides} from the working tree."]
    if earlier and earlier.agent and earlier.agent.kind == "http":
        notices = [*notices, ONLY_THE_FILES]
    return Loaded(file, dataset, version, scorers, notices, imported.order, earlier)


def _save_earlier(
    workspace: Workspace, file: ExperimentFile, dataset: DatasetView
) -> VersionView | None:
    if (earlier := file.earlier) is None:
        return None
    then, repeats = earlier.experiment, file.experiment.repeats
    keep_secrets(then, KeyStore(workspace.home))
    try:
        if then.agent:
            from promptgrove.experiments.agents import store_agent
            from promptgrove.experiments.checkouts import checkout

            path, commit = file.path.resolve(), earlier.commit
            if earlier.has_other_code:
                path = checkout(workspace.home, commit) / path.relative_to(commit.top)
            return store_agent(workspace, path, dataset, then.agent, repeats, texts=earlier.texts)
        assert then.prompt
        prompt = with_stored_tools(workspace, dataset.id, then.prompt)
        return save_prompt(workspace, file, dataset.id, prompt, then.model)
    except InputError as error:
        raise InputError(f"At {earlier.name}: {error}") from None


def with_stored_tools(workspace: Workspace, dataset_id: int, prompt: Templates) -> Templates:
    """Those that came with the dataset, whose rows' answers call them."""
    tools = prompt.tools is None and stored_tools(workspace.db, dataset_id)
    return prompt.model_copy(update={"tools": tools}) if tools else prompt


def save_prompt(
    workspace: Workspace,
    file: ExperimentFile,
    dataset_id: int,
    prompt: Templates,
    model: ModelSpec | None = None,
) -> VersionView:
    new = NewVersion(
        **prompt.prompt.as_json(),
        model=located(file, model or file.experiment.model),
        repeats=file.experiment.repeats,
        note=f"From {file.path.name}",
    )
    return save_version(workspace, dataset_id, new, reuse=True)


def _evaluators(workspace: Workspace, file: ExperimentFile) -> dict[int, Use]:
    plugins = file.folder / "evaluations"
    uses: dict[int, Use] = {}
    for entry in file.experiment.evaluators:
        new = NewEvaluator(name=_name(entry), definition=_definition(file, entry))
        folder = str(plugins) if entry.function and plugins.is_dir() else None
        evaluator = create_evaluator(workspace, new, folder, reuse=True)
        if evaluator.id in uses:
            raise InputError(f'The evaluator "{new.name}" is listed twice. Use a weight instead.')
        uses[evaluator.id] = Use(
            **entry.model_dump(include=set(Use.model_fields), exclude_unset=True)
        )
    return uses


def _definition(file: ExperimentFile, entry: EvaluatorEntry) -> Definition:
    if entry.function:
        return FunctionDefinition(function=entry.function, config=entry.config)
    model = judge_of(file, entry.model)
    if entry.judge is None:
        column = entry.rubric_column or "rubric"
        return RubricDefinition(rubric=entry.rubric, column=column, model=model)
    return JudgeDefinition(judge=entry.judge, scale=entry.scale, model=model)


def _name(entry: EvaluatorEntry) -> str:
    if entry.rubric or entry.rubric_column:
        return entry.name or (entry.rubric and entry.rubric.name) or "rubric"
    opening = " ".join((entry.judge or "").split()[:JUDGE_NAME_WORDS])[:60]
    return entry.name or entry.function or opening or "judge"
