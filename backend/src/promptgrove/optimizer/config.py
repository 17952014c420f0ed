"""What a user can set about a search."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from promptgrove.core.prompting.nearest import MOST_SENT
from promptgrove.core.schemas.base import Lazy


class _Options(Lazy):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Objectives(_Options):
    """What the search maximises. Cost, latency and length count relative to the first prompt's."""

    quality: float = Field(1, gt=0, le=1000, description="Weight of the evaluators' score.")
    cost: float = Field(0, ge=0, le=1000, description="Weight of the cost of a call.")
    latency: float = Field(0, ge=0, le=1000, description="Weight of the time a call takes.")
    length: float = Field(0, ge=0, le=1000, description="Weight of the prompt's length.")


class Tournament(_Options):
    """Settings of `selection: tournament`."""

    population: int = Field(8, ge=2, le=200, description="Prompts that may become parents.")
    size: int = Field(3, ge=1, le=200, description="Prompts drawn for each tournament.")
    elitism: int = Field(
        2, ge=0, le=200, description="Best prompts that stay in the population whatever their age."
    )
    crossover_rate: float = Field(0.3, ge=0, le=1, description="Weight of merging two parents.")
    mutation_rate: float = Field(0.7, ge=0, le=1, description="Weight of editing one parent.")

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        if max(self.size, self.elitism) > self.population:
            raise ValueError("size and elitism cannot be larger than population")
        if not self.crossover_rate and not self.mutation_rate:
            raise ValueError("crossover_rate and mutation_rate cannot both be 0")
        return self


class Greedy(_Options):
    """Settings of `selection: greedy`."""

    threshold: float = Field(
        0.01, ge=0, le=1, description="The gain, on the 0-1 scale, that a change must exceed."
    )


class Plateau(_Options):
    """Stop early when the best score has stopped rising."""

    threshold: float = Field(0.01, ge=0, le=1, description="The smallest gain that counts.")
    patience: int = Field(5, ge=1, le=10_000, description="Rounds to wait for such a gain.")


class SearchOptions(_Options):
    seed: int = Field(0, ge=0, lt=2**63, description="Fixes every random choice of the search.")
    max_rounds: int | None = Field(
        None,
        ge=1,
        le=100_000,
        description="Cap on rounds. A round proposes a few edits and tests them on rows.",
    )
    max_reflections: int | None = Field(
        None,
        ge=0,
        le=100_000,
        description="Cap on calls to the reflection model. By default it follows from the budget.",
    )
    objectives: Objectives = Field(Objectives(), description="What the search maximises.")
    selection: Literal["pareto", "tournament", "greedy"] = Field(
        "pareto", description="How the parents of new prompts are chosen."
    )
    tournament: Tournament = Field(Tournament(), description="Used by tournament selection.")
    greedy: Greedy = Field(Greedy(), description="Used by greedy selection.")
    evolve: Literal["auto", "system", "user", "both"] = Field(
        "auto", description="Which templates may change; auto takes those that hold instructions."
    )
    brief: str = Field("", max_length=10_000, description="Guidance for the reflection model.")
    locked: list[Annotated[str, Field(min_length=1, max_length=100_000)]] = Field(
        default_factory=list,
        max_length=100,
        description="Passages of the prompt that must stay word for word.",
    )
    task: str = Field(
        "", max_length=10_000, description="A description of the task, to draft first prompts from."
    )
    worked_examples: bool = Field(
        True, description="Whether search rows may be added to the prompt as examples."
    )
    nearest_examples: int = Field(
        5,
        ge=0,
        le=MOST_SENT,
        description="Worked examples that the prompt may choose for each input. With 0, every "
        "input gets the same ones.",
    )
    max_length: int | None = Field(
        None,
        ge=1,
        le=10_000_000,
        description="Cap on a prompt's characters, worked examples included. By default, "
        "instructions may grow to twice their length plus 6,000.",
    )
    plateau: Plateau | None = Field(None, description="Stop when the score stops rising.")
