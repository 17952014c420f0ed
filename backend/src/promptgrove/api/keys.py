"""The keyword arguments, for editors. docs/experiments.md explains each, under the same name."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypedDict

from promptgrove.core.prompting.models import ModelSpec
from promptgrove.jobs.following import Watcher


class DataFrame(Protocol):
    @property
    def columns(self) -> Any: ...


PathName = str | PathLike[str]
Data = DataFrame | Iterable[Mapping[str, Any]] | PathName
Section = Mapping[str, Any]
Model = str | Section | ModelSpec
Prompt = str | Section | Sequence[Section]
Program = Callable[[dict[str, str], dict[str, Any]], object]  # (texts, row) -> its output
Metric = Callable[[Any, str], object] | Callable[[Any, str, dict[str, Any]], object]


class ExperimentKeys(TypedDict, total=False):
    data: Data
    name: str  # the dataset's
    inputs: Sequence[str]
    expected: str | None
    category: str | None
    split: str | None
    output: str | None
    label: str | None
    conversation: str | None
    dataset: Section | PathName

    prompt: Prompt
    model: Model
    agent: Section
    retrieval: Section
    repeats: int
    evaluators: Sequence[str | Metric | Section]

    program: Program
    texts: Mapping[str, str]
    version: str
    max_concurrency: int
    timeout_seconds: float
    cost_per_call: float

    progress: bool | None
    on_progress: Watcher | None


class EvaluateKeys(ExperimentKeys, total=False):
    prompts: Sequence[Prompt]
    models: Sequence[Model]


class _Caps(ExperimentKeys, total=False):
    max_tokens: int | None
    max_cost: float | None
    seed: int


class _SearchKeys(_Caps, total=False):
    reflection_model: Model | None
    max_calls: int
    test_rows: int | None
    max_rounds: int | None
    max_reflections: int | None
    task: str
    brief: str
    locked: Sequence[str]
    evolve: Literal["auto", "system", "user", "both"]
    worked_examples: bool
    nearest_examples: int
    max_length: int | None
    objectives: Mapping[str, float]
    selection: Literal["pareto", "tournament", "greedy"]
    tournament: Section
    greedy: Section
    plateau: Section | None
    use_rows: Literal["all", "stored", "generated"]


class OptimizeKeys(_SearchKeys, total=False):
    starts: Sequence[Prompt]
    add_cases: int
    optimize: Section


class DownsizeKeys(_SearchKeys, total=False):
    models: Sequence[Model]  # the cheaper ones
    margin: float
    monthly_calls: int | None
    pairwise: bool | str | Section
    downsize: Section


class CompareKeys(_Caps, total=False):
    challenger: Prompt | Program
    pairwise: bool | str | Section
    hypothesis: str
    sequential: bool
    alpha: float
    margin: float | None
    p0: float
    p1: float
    beta: float
    max_trials: int | None
    compare: Section
