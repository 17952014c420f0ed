"""Rubrics: weighted dimensions, each graded by a judge against its own levels."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from promptgrove.core.schemas.base import Lazy
from promptgrove.core.scoring.grades import DimensionGrade, Grade, Scale, weighted_mean
from promptgrove.core.text.excerpts import as_feedback

MOST_DIMENSIONS = 30
MOST_LEVELS = 101

_NO_NUL = r"^[^\x00]*$"
_Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=_NO_NUL)
]
_Description = Annotated[str, Field(max_length=20_000, pattern=_NO_NUL)]


class _Part(Lazy):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Level(_Part):
    score: float = Field(ge=-1e6, le=1e6)
    description: _Description


class Dimension(_Part):
    name: _Name
    weight: float = Field(1, ge=0, le=1e6, description="0 reports the score without using it.")
    description: _Description = ""
    levels: list[Level] = Field(min_length=2, max_length=MOST_LEVELS)

    @model_validator(mode="after")
    def _levels_differ(self) -> Self:
        if len({level.score for level in self.levels}) < len(self.levels):
            raise ValueError("two levels have the same score")
        return self

    @property
    def scale(self) -> Scale:
        scores = [level.score for level in self.levels]
        return Scale(min(scores), max(scores))

    @property
    def criteria(self) -> str:
        levels = sorted(self.levels, key=lambda level: level.score)
        heading = f"{self.name}: {self.description}" if self.description else self.name
        lines = [f"{level.score:g}: {level.description.strip()}" for level in levels]
        return "\n".join([heading.strip(), "What each score means:", *lines])


class Rubric(_Part):
    name: _Name | None = None
    description: _Description = Field("", description="For people. The judge does not see it.")
    dimensions: list[Dimension] = Field(min_length=1, max_length=MOST_DIMENSIONS)

    @model_validator(mode="before")
    @classmethod
    def _accept_bare_dimensions(cls, value: Any) -> Any:
        return {"dimensions": value} if isinstance(value, list) else value

    @model_validator(mode="after")
    def _can_be_combined(self) -> Self:
        if len({dimension.name for dimension in self.dimensions}) < len(self.dimensions):
            raise ValueError("two dimensions have the same name")
        if not any(dimension.weight for dimension in self.dimensions):
            raise ValueError("at least one dimension needs a weight above 0")
        return self

    def combine(self, grades: Sequence[Grade]) -> Grade:
        """One grade from 0 to 1, from a grade for each dimension on that dimension's scale."""
        parts, lines = [], []
        for dimension, grade in zip(self.dimensions, grades, strict=True):
            name, scale, value = dimension.name, dimension.scale, grade.value
            score = scale.normalise(value)
            parts.append(DimensionGrade(name, dimension.weight, score, value, grade.feedback))
            lines.append(f"{name} ({value:g} on {scale.low:g} to {scale.high:g}): {grade.feedback}")
        mean = weighted_mean((part.weight, part.score) for part in parts) or 0.0
        return Grade(min(mean, 1.0), as_feedback("\n".join(lines)), tuple(parts))


def rubric_of_criteria(criteria: str) -> Rubric:
    """For a row whose rubric is a sentence or a checklist."""
    meanings = ("meets none of it", "meets little", "meets half", "meets most", "meets all of it")
    levels = [Level(score=n, description=f"The output {m}.") for n, m in enumerate(meanings, 1)]
    return Rubric(dimensions=[Dimension(name="rubric", description=criteria, levels=levels)])
