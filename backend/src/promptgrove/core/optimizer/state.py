"""Everything a search knows, as JSON: enough to show it, and to go on with it."""

from typing import Literal

from pydantic import BaseModel, Field

Edit = Literal[
    "start",  # given by the user
    "draft",  # written from the task description
    "targeted",  # a small change aimed at some failures
    "rewrite",
    "shorten",
    "examples",  # worked examples added or swapped, without reflection
    "merge",  # two prompts joined by the reflection model
    "combine",  # the changes of several prompts spliced together, without reflection
]
Status = Literal["testing", "kept", "dropped", "best"]
StopReason = Literal[
    "max_calls",
    "max_rounds",
    "max_reflections",
    "budget",  # the cap on tokens or money
    "plateau",
    "perfect",
    "exhausted",  # nothing new is left to try or to measure
]


class Candidate(BaseModel):
    id: int  # its place in `SearchState.candidates`
    parents: list[int] = []
    edit: Edit = "start"
    texts: dict[str, str]  # complete templates, worked examples included; they never change
    round: int = 0
    born_at_calls: int = 0

    shown_rows: list[int] = []  # what its reflection read
    note_ids: list[int] = []
    request: str = ""
    example_rows: list[int] = []

    scores: dict[int, float | None] = {}  # by row; None where the call or a judge failed
    score: float | None = None  # estimated over all search rows; the best one's is optimistic
    uncertainty: float | None = None  # standard deviation of that estimate
    cost: float | None = None  # mean per row
    latency: float | None = None
    tokens: float | None = None
    length: int = 0  # characters
    on_front: bool = False  # leads on some rows, category or evaluator
    status: Status = "testing"
    reason: str = ""  # a sentence on why it has that status


class Rejection(BaseModel):
    """A proposal that was dropped before any task call."""

    round: int
    parents: list[int]
    edit: Edit
    reason: str
    reply: str = ""


class Progress(BaseModel):
    """The leader after a round."""

    round: int
    calls: int
    best_id: int
    score: float


class SearchState(BaseModel):
    candidates: list[Candidate] = []
    rejections: list[Rejection] = []
    history: list[Progress] = []
    best_id: int = 0
    cost_front: list[int] = Field([], description="Best quality for its cost, cheapest first.")
    calls: int = 0  # evaluations whose results are in this state
    reflections: int = 0
    failed_reflections: int = 0
    rounds: int = 0
    stop_reason: StopReason | None = None  # None until the search ends

    @property
    def best(self) -> Candidate:
        return self.candidates[self.best_id]
