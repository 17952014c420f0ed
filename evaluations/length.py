"""Passes when the output's length is within the limits that you set."""

from typing import Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from ._common import fold, grade
from ._words import words


class Config(BaseModel):
    min: int | None = Field(default=None, ge=0, title="At least", description="The shortest pass.")
    max: int | None = Field(default=None, ge=0, title="At most", description="The longest pass.")
    unit: Literal["words", "characters", "lines"] = Field(
        default="words",
        title="Unit",
        description="What to count. Outer whitespace and blank lines do not count.",
    )

    @model_validator(mode="after")
    def _has_limits(self) -> Self:
        if self.min is None and self.max is None:
            raise ValueError("Set min, max or both")
        if self.max is not None and (self.min or 0) > self.max:
            raise ValueError("min is greater than max")
        return self


def evaluate(row: Any, output: str, config: Config) -> dict[str, Any]:
    length = _measure(fold(output.strip(), ignore_case=False), config.unit)
    if config.min is not None and length < config.min:
        return grade(False, f"Expected at least {config.min} {config.unit}, got {length}.")
    if config.max is not None and length > config.max:
        return grade(False, f"Expected at most {config.max} {config.unit}, got {length}.")
    return grade(True, f"The length in {config.unit}, {length}, is within the limits.")


def _measure(text: str, unit: str) -> int:
    if unit == "words":  # as an editor counts them: "well-known" is one
        return len(words(text.replace("-", "")))
    if unit == "lines":
        return sum(1 for line in text.splitlines() if line.strip())
    return len(text)
