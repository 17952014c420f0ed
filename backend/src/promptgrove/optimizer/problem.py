"""What the search needs from its caller: rows, first prompts, and two model calls."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from promptgrove.core.errors import PromptgroveError
from promptgrove.core.prompting.chat import Message, Part
from promptgrove.core.prompting.prompt_texts import Place
from promptgrove.optimizer.state import Candidate

EXAMPLE_ROOM = 14_000  # characters


class OutOfBudget(PromptgroveError):
    """A cap on tokens or money is reached. The search ends with its best prompt so far."""


class ReflectionFailed(PromptgroveError):
    """One reflection gave no reply. The search counts it and goes on."""


@dataclass(frozen=True)
class Note:
    """What a person said about one output for a row."""

    id: int
    text: str
    output: str = ""
    thumb: Literal["up", "down"] | None = None


@dataclass(frozen=True)
class Row:
    inputs: Mapping[str, str]  # the columns that the prompt reads
    expected: str | None = None
    category: str | None = None
    notes: Sequence[Note] = ()
    files: Mapping[str, Part] = field(default_factory=dict)  # by their labels in `inputs`

    @property
    def text(self) -> str:
        """Its inputs as one, to compare its wording with another row's."""
        return " ".join(self.inputs.values())


@dataclass(frozen=True)
class Outcome:
    """One candidate's result on one row."""

    score: float | None  # 0 to 1; None when a provider or a judge failed
    output: str = ""
    feedback: str = ""  # the evaluators' reasons or, without a score, the error
    parts: Mapping[str, float] = field(default_factory=dict)  # 0 to 1, by evaluator name
    cost: float | None = None
    latency: float | None = None  # seconds
    tokens: int = 0


@dataclass(frozen=True)
class Problem:
    """Either call may raise `OutOfBudget`, and `reflect` may raise `ReflectionFailed`.

    Any other exception cancels the calls in flight and propagates, leaving a resumable state.
    """

    rows: Sequence[Row]  # search rows only, in the same order on every resume
    starts: Sequence[Mapping[str, str]]  # named templates; the first is the baseline, with id 0
    evaluate: Callable[[Candidate, int], Awaitable[Outcome]]  # candidate, index into `rows`
    # Takes the messages and a stable name for this sample; gives the reply and "was it cut off".
    reflect: Callable[[list[Message], str], Awaitable[tuple[str, bool]]]
    max_calls: int  # evaluations in all, those of a resumed state included
    # Told the sample of a reply that could not be read, so that no later search is given it again.
    forget: Callable[[str], Awaitable[None]] | None = None
    reflection_room: int = 24_000  # characters that one reflection request may hold
    budget_used: Callable[[], float] | None = None  # share spent of the token or money cap
    are_files: bool = False  # the texts are an agent's files, and not mustache templates
    places: Mapping[str, Place] = field(default_factory=dict)  # of the texts in a chat request
    # With "turns", `evaluate` must send `Candidate.examples`. Inline ones are part of a text.
    example_form: Literal["turns", "inline", "none"] = "inline"
    example_room: int = EXAMPLE_ROOM  # characters of examples that the task model has room for
    takes_nearest: bool = False  # with "turns", `evaluate` can send `Candidate.nearest` too
    given_examples: Sequence[str] = ()  # for each start, the turns that an earlier search added
    task_model: str = ""  # its name, so that reflections can write for it
    criteria: str = ""  # how outputs are scored, in words
    # Who reflects: another model, the task model itself, or one known to be too small for it.
    reflector: Literal["other", "same", "small"] = "other"
