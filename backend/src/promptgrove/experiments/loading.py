"""Stores what an experiment file describes. An unchanged file finds what it stored before."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from promptgrove.core.errors import InputError
from promptgrove.core.models import ModelSpec
from promptgrove.core.roles import Roles, check_roles, guess_roles
from promptgrove.core.templates import PromptTemplate, named_template
from promptgrove.core.validation import validate
from promptgrove.datasets.importing import import_table
from promptgrove.datasets.schemas import DatasetView
from promptgrove.datasets.starter import bare_user_template
from promptgrove.evaluators.attachments import attach
from promptgrove.evaluators.rubrics import parse_rubric
from promptgrove.evaluators.schemas import (
    Definition,
    FunctionDefinition,
    JudgeDefinition,
    NewEvaluator,
    RubricDefinition,
    Scorer,
    Use,
)
from promptgrove.evaluators.service import create_evaluator
from promptgrove.experiments.schemas import EvaluatorEntry, Experiment
from promptgrove.prompts.schemas import NewVersion, Templates, VersionView
from promptgrove.prompts.service import list_versions, save_version
from promptgrove.tabular.decoding import decode
from promptgrove.tabular.files import read_bytes, read_table_file
from promptgrove.tabular.table import Table
from promptgrove.tabular.yaml_text import load_yaml
from promptgrove.workspace import Workspace

JUDGE_NAME_WORDS = 6


@dataclass(frozen=True)
class ExperimentFile:
    path: Path
    experiment: Experiment

    @property
    def folder(self) -> Path:
        return self.path.resolve().parent

    @property
    def dataset_path(self) -> Path:
        return self.folder / Path(self.experiment.dataset.path).expanduser()


@dataclass(frozen=True)
class Loaded:
    file: ExperimentFile
    dataset: DatasetView
    version: VersionView
    scorers: list[Scorer]
    notices: list[str]  # on how the dataset file was read


def read_experiment(path: Path) -> ExperimentFile:
    data = read_bytes(path)
    try:
        keys = load_yaml(decode(data)[0])
        _read_rubric_files(keys, path.resolve().parent)
        return ExperimentFile(path, validate(Experiment, keys))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def load(
    workspace: Workspace, file: ExperimentFile, *, detach_others: bool = True, dry_run: bool = False
) -> Loaded:
    """By default the file's evaluators become the dataset's only ones, so the page agrees."""
    experiment, section = file.experiment, file.experiment.dataset
    if experiment.agent or experiment.retrieval:
        from promptgrove.experiments import agents  # a prompt need not wait for it
    source = file.dataset_path
    table = read_table_file(source, section)
    if experiment.retrieval:
        table = agents.with_blank_context(table, experiment.retrieval)
    roles, notices = _roles(experiment, table), table.notices
    # Evaluators first: a misspelt plugin should not leave a dataset behind.
    uses = _evaluators(workspace, file)
    if experiment.retrieval and not dry_run:
        agents.retrieve(workspace, file.folder, table, roles, experiment.retrieval)
    name = section.name or source.stem
    dataset = import_table(workspace, name, table, roles, section.seed, reuse=True)
    scorers = {
        scorer.id: scorer for scorer in attach(workspace, dataset.id, uses, only=detach_others)
    }
    if agent := experiment.agent:
        version = agents.store_agent(workspace, file.path, dataset, agent, experiment.repeats)
        notices = [*notices, *agents.notices_on(agent)]
    elif experiment.prompt or experiment.optimize.task:
        prompt = experiment.prompt or Templates(user=bare_user_template(roles.inputs))
        version = save_prompt(workspace, file, dataset.id, prompt)
    else:
        version = next(v for v in list_versions(workspace, dataset.id) if v.output_column)
    return Loaded(file, dataset, version, [scorers[evaluator_id] for evaluator_id in uses], notices)


def save_prompt(
    workspace: Workspace, file: ExperimentFile, dataset_id: int, prompt: Templates
) -> VersionView:
    new = NewVersion(
        system=prompt.system,
        user=prompt.user,
        model=located(file, file.experiment.model),
        repeats=file.experiment.repeats,
        note=f"From {file.path.name}",
    )
    return save_version(workspace, dataset_id, new, reuse=True)


def located(file: ExperimentFile, model: ModelSpec | None) -> ModelSpec:
    """The model, with a local folder's path taken from the file's own folder."""
    if model is None:
        raise InputError("A judge needs a model. Give it one, or set the experiment's model.")
    if model.is_local and (folder := file.folder / model.name.removeprefix("local/")).is_dir():
        return model.model_copy(update={"name": f"local/{folder.resolve()}"})
    return model


def judge_of(file: ExperimentFile, model: ModelSpec | None) -> ModelSpec:
    """A judge's model, which by default is the experiment's."""
    task = file.experiment.model
    return located(file, model or (task and task.without_sampling()))


def _read_rubric_files(keys: Any, folder: Path) -> None:
    """Put the rubric itself wherever an evaluator gives the path of one."""
    entries = keys.get("evaluators") if isinstance(keys, dict) else None
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, dict) and isinstance(name := entry.get("rubric"), str):
            path = folder / Path(name).expanduser()
            data = read_bytes(path)
            try:
                entry["rubric"] = parse_rubric(decode(data)[0])
            except InputError as error:
                raise InputError(f"In {path.name}: {error}") from None
            entry.setdefault("name", entry["rubric"].name or path.stem)


def _roles(experiment: Experiment, table: Table) -> Roles:
    """What the file says, then the prompt's columns as inputs, then what names suggest."""
    section, prompt = experiment.dataset, experiment.prompt
    named = section.model_dump(include=set(Roles.model_fields), exclude_unset=True)
    given = check_roles(
        Roles.model_validate(named | {"inputs": section.inputs or []}), table.columns
    )
    inputs = given.inputs
    barred, used = [given.expected] if given.expected else [], frozenset[str]()
    if prompt:
        used = PromptTemplate(prompt.system, prompt.user, table.columns, barred).variables
    elif experiment.agent and (source := experiment.agent.input):
        used = named_template("agent's input", source, table.columns, barred).variables
    if used and given.conversation and given.conversation not in used:
        raise InputError(
            f"The conversation column is not used. Put {{{{{given.conversation}}}}} where each "
            "turn of the user goes."
        )
    inputs = inputs or [column for column in table.columns if column in used]
    guessed = guess_roles(table.columns, table.rows)
    taken = {*inputs, *(getattr(given, role) for role in named.keys() - {"inputs", "conversation"})}
    guesses = {
        role: column
        for role in ("expected", "category", "split", "conversation")
        if role not in named and (column := getattr(guessed, role))
        # A column that the prompt reads is no expected answer, but it may still be a category.
        if role != "expected" or column not in taken
        if column not in taken - set(inputs)
    }
    taken |= {column for role, column in guesses.items() if role != "conversation"}
    inputs = inputs or [column for column in guessed.inputs if column not in taken]
    return given.model_copy(update=guesses | {"inputs": inputs})


def _evaluators(workspace: Workspace, file: ExperimentFile) -> dict[int, Use]:
    plugins = file.folder / "evaluations"
    uses: dict[int, Use] = {}
    for entry in file.experiment.evaluators:
        new = NewEvaluator(name=_name(entry), definition=_definition(file, entry))
        folder = str(plugins) if entry.function and plugins.is_dir() else None
        evaluator = create_evaluator(workspace, new, folder, reuse=True)
        if evaluator.id in uses:
            raise InputError(f'The evaluator "{new.name}" is listed twice. Use a weight instead.')
        uses[evaluator.id] = Use(weight=entry.weight, threshold=entry.threshold)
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
