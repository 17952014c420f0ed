"""Reads an experiment file, and resolves the paths in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from promptgrove.comparisons.schemas import Pairwise
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.schemas.validation import validate
from promptgrove.evaluators.rubrics import parse_rubric
from promptgrove.experiments.commits import Commit
from promptgrove.experiments.references import Origin, Reader, read_references
from promptgrove.experiments.schemas import Experiment, PairwiseEntry
from promptgrove.tabular.decoding import decode
from promptgrove.tabular.files import read_bytes
from promptgrove.tabular.table import Table
from promptgrove.tabular.yaml_text import load_yaml


@dataclass(frozen=True)
class Earlier:
    """An experiment's prompt and model, or its agent, at a commit."""

    commit: Commit
    experiment: Experiment
    texts: Mapping[str, str] | None = None  # of the agent's files
    has_other_code: bool = False  # so the agent must run in a copy of the commit

    @property
    def name(self) -> str:
        return self.commit.name


@dataclass(frozen=True)
class ExperimentFile:
    path: Path
    experiment: Experiment
    origins: Mapping[str, Origin] = field(default_factory=dict)  # of the prompt's texts, by name
    table: Table | None = None  # rows from Python, in place of the dataset's file
    is_on_disk: bool = True  # false if Python gave all the keys
    given: dict[str, Any] = field(default_factory=dict)  # a prompt and a model from Python, unread
    earlier: Earlier | None = None  # the baseline, in a comparison against a commit

    @property
    def folder(self) -> Path:
        return self.path.resolve().parent

    @property
    def dataset_path(self) -> Path:
        return self.folder / Path(self.experiment.dataset.path).expanduser()

    @property
    def source(self) -> dict[str, Any] | None:
        """Where the prompt is written, for a run to remember until its winner is applied."""
        source = {"path": str(self.path.resolve()), "is_bare": self.experiment.prompt is None}
        if "prompt" in self.given:
            return source | {"prompt": self.given["prompt"]} if self.origins else None
        return source if self.is_on_disk else None


def read_experiment(path: Path) -> ExperimentFile:
    keys = read_keys(path)
    try:
        return experiment_of(path, keys)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def read_keys(path: Path, read: Reader = read_bytes) -> Any:
    data = read(path)
    try:
        return load_yaml(decode(data)[0])
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def experiment_of(path: Path, keys: Any) -> ExperimentFile:
    """What the file at `path` would mean with these keys, which are changed in place."""
    references = read_references(keys, path.resolve().parent)
    _read_rubric_files(keys, path.resolve().parent)
    experiment = validate(Experiment, keys)
    origins = references.origins_in(experiment.prompt.prompt) if experiment.prompt else {}
    return ExperimentFile(path, experiment, origins)


def located(file: ExperimentFile, model: ModelSpec | None) -> ModelSpec:
    """The model, with a local folder's path taken from the file's own folder, and its variables."""
    if model is None:
        raise InputError("A judge needs a model. Give it one, or set the experiment's model.")
    model = model.model_copy(update={"variables": model.present_variables()})
    if model.is_local and (folder := file.folder / model.name.removeprefix("local/")).is_dir():
        return model.model_copy(update={"name": f"local/{folder.resolve()}"})
    return model


def judge_of(file: ExperimentFile, model: ModelSpec | None) -> ModelSpec:
    """A judge's model, which by default is the experiment's."""
    task = file.experiment.model
    return located(file, model or (task and task.without_sampling()))


def pairwise_of(file: ExperimentFile, entry: PairwiseEntry | None) -> Pairwise | None:
    return Pairwise(**vars(entry) | {"model": judge_of(file, entry.model)}) if entry else None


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
