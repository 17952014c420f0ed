from typing import Annotated, Any

from pydantic import Discriminator, Field, Tag

from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.schemas.base import Input, LongText, Name, View
from promptgrove.core.scoring.rubrics import Rubric

Weight = Annotated[float, Field(ge=0, le=1e6, description="0 reports the score without using it.")]
Threshold = Annotated[float, Field(ge=0, le=1, description="The 0-1 score from which it passes.")]


class FunctionDefinition(Input):
    function: Name
    config: dict[str, Any] = {}


class JudgeDefinition(Input):
    judge: LongText = Field(description="The criteria, a template.")
    scale: tuple[float, float] | None = Field(None, description="Null for pass or fail.")
    model: ModelSpec


class RubricDefinition(Input):
    rubric: Rubric | None = Field(description="Null if every row brings its own.")
    column: Name | None = Field("rubric", description="A row's own rubric, used in its place.")
    model: ModelSpec


Definition = FunctionDefinition | JudgeDefinition | RubricDefinition


def _kind_of(definition: object) -> str:
    keys = definition if isinstance(definition, dict) else getattr(definition, "__dict__", {})
    return next((key for key in ("judge", "rubric") if key in keys), "function")


# Or a mistake in a judge would also be reported as all that it lacks to be a function.
GivenDefinition = Annotated[
    Annotated[FunctionDefinition, Tag("function")]
    | Annotated[JudgeDefinition, Tag("judge")]
    | Annotated[RubricDefinition, Tag("rubric")],
    Discriminator(_kind_of),
]


def judge_model(definition: Definition) -> ModelSpec | None:
    return None if isinstance(definition, FunctionDefinition) else definition.model


class RubricText(Input):
    text: LongText = Field(description="YAML or JSON.")


class NewEvaluator(Input):
    name: Name
    definition: GivenDefinition


class Use(Input):
    weight: Weight = 1
    threshold: Threshold = Field(0.5, description="Left out, a function may ask for full marks.")


class EvaluatorView(View):
    id: int
    name: str
    version_id: int
    version: int
    definition: Definition
    problem: str | None = Field(description="Why it cannot run now, such as a broken plugin file.")


class Scorer(EvaluatorView):
    """An evaluator's current version, as one dataset uses it."""

    weight: float
    threshold: float
