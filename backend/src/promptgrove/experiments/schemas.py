"""The keys of an experiment file."""

from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from promptgrove.comparisons.schemas import CompareOptions, PairwiseCriteria
from promptgrove.core.agents.spec import Program
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.prompting.prompt import OPTIONS
from promptgrove.core.schemas.base import Input, LongText, Name
from promptgrove.core.scoring.rubrics import Rubric
from promptgrove.downsizing.schemas import DownsizeOptions
from promptgrove.evaluators.schemas import Use
from promptgrove.optimizations.schemas import MOST_STARTS, OptimizeOptions
from promptgrove.prompts.keys import PromptKeys, Templates
from promptgrove.prompts.schemas import Repeats
from promptgrove.runs.matrix import MOST_CELLS
from promptgrove.tabular.table import ReadOptions


class DatasetSection(ReadOptions):
    path: str = Field(min_length=1)
    name: Name | None = None
    seed: int = Field(0, ge=0, lt=2**63)
    inputs: list[str] | None = None
    expected: str | None = None
    category: str | None = None
    split: str | None = None
    output: str | None = None
    label: str | None = None
    conversation: str | None = None

    def answer_column(self) -> str | None:
        return self.expected

    @model_validator(mode="before")
    @classmethod
    def _accept_a_bare_path(cls, value: Any) -> Any:
        return {"path": value} if isinstance(value, str) else value


class AgentEntry(Program):
    input: LongText | None = Field(None, description="A template. By default, the input columns.")
    files: list[str] = Field([], max_length=50, description="The texts to optimize.")
    in_place: bool = Field(False, description="Write each candidate into the files themselves.")

    @field_validator("files", mode="before")
    @classmethod
    def _accept_a_bare_name(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value


class ProgramEntry(AgentEntry):
    """A callable with named texts. Only Python can give one."""

    program: str
    code: str
    texts: dict[Name, LongText] = Field(max_length=50)

    @property
    def callable_name(self) -> str:
        return self.program


class RetrievalEntry(Program):
    input: LongText | None = Field(None, description="The query, a template.")
    column: Name = Field("context", description="The new column that holds what it returns.")


class EvaluatorEntry(Use):
    name: Name | None = None
    function: Name | None = None
    config: dict[str, Any] = {}
    judge: LongText | None = None
    scale: tuple[float, float] | None = None
    rubric: Rubric | None = None
    rubric_column: Name | None = None
    model: ModelSpec | None = None

    @model_validator(mode="before")
    @classmethod
    def _accept_a_bare_function(cls, value: Any) -> Any:
        return {"function": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        kinds = (self.function, self.judge, self.rubric or self.rubric_column)
        if sum(kind is not None for kind in kinds) != 1:
            raise ValueError("give one of function, judge and rubric")
        if self.function and (self.scale or self.model):
            raise ValueError("scale and model belong to a judge; a function takes config")
        if self.function is None and self.config:
            raise ValueError("config belongs to a function, not to a judge")
        if self.judge is None and self.scale:
            raise ValueError("a rubric takes its scale from its levels")
        return self


class OptimizeSection(OptimizeOptions):
    starts: list[Templates] = Field(default_factory=list, max_length=MOST_STARTS - 1)


class Challenger(PromptKeys):
    """What it leaves out is as in the experiment's own prompt and model, or agent."""

    model: ModelSpec | None = None
    agent: AgentEntry | None = None
    files: dict[str, str] = Field({}, description="Other files to stand in for the agent's.")

    @property
    def prompt_keys(self) -> dict[str, Any]:
        """Those that it gives. A null takes the baseline's tools or format away."""
        given = self.model_dump(include=self.model_fields_set & set(PromptKeys.model_fields))
        return {key: value for key, value in given.items() if value is not None or key in OPTIONS}

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if (self.agent or self.files) and (any(self.prompt_keys.values()) or self.model):
            raise ValueError("give agent or files, or else a prompt's keys and model")
        return self


class PairwiseEntry(PairwiseCriteria):
    model: ModelSpec | None = None


class _MayBeJudged(Input):
    pairwise: PairwiseEntry | None = None

    @field_validator("pairwise", mode="before")
    @classmethod
    def _accept_a_flag_or_bare_criteria(cls, value: Any) -> Any:
        if isinstance(value, bool):
            return {} if value else None
        return {"judge": value} if isinstance(value, str) else value


class CompareSection(CompareOptions, _MayBeJudged):
    challenger: Challenger | None = None  # against a commit, it is the experiment's own prompt


class DownsizeSection(DownsizeOptions, _MayBeJudged):
    pass


class Experiment(Input):
    dataset: DatasetSection
    prompt: Templates | None = None
    model: ModelSpec | None = None
    prompts: list[Templates] = Field(
        [], max_length=MOST_CELLS, description="With `models`, a matrix."
    )
    models: list[ModelSpec] = Field([], max_length=MOST_CELLS)
    agent: AgentEntry | None = None
    retrieval: RetrievalEntry | None = None
    repeats: Repeats = 1
    evaluators: list[EvaluatorEntry] = Field([], max_length=100)
    optimize: OptimizeSection = Field(default_factory=OptimizeSection)
    compare: CompareSection | None = None
    downsize: DownsizeSection | None = None

    @property
    def is_matrix(self) -> bool:
        return bool(self.prompts or self.models)

    @model_validator(mode="after")
    def _take_the_first_of_a_matrix(self) -> Self:
        """For the commands and judges that need one prompt and one model."""
        self.prompt = self.prompt or next(iter(self.prompts), None)
        self.model = self.model or next(iter(self.models), None)
        if self.is_matrix and (self.agent or self.prompt is None):
            raise ValueError("prompts and models make a matrix, which needs a prompt and no agent")
        return self

    @model_validator(mode="after")
    def _has_something_to_evaluate(self) -> Self:
        if self.agent:
            if self.prompt or self.optimize.starts:
                raise ValueError("an agent takes the place of prompt and optimize.starts")
            return self
        writes_outputs = self.prompt is not None or bool(self.optimize.task)
        if writes_outputs and self.model is None:
            raise ValueError("model is missing: a prompt needs a model to run on")
        if not writes_outputs and self.dataset.output is None:
            raise ValueError(
                "prompt is missing: give one, an agent, or dataset.output to score existing outputs"
            )
        return self
