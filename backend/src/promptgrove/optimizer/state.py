"""Everything a search knows, as JSON: enough to show it, and to go on with it."""

from typing import Literal

from pydantic import Field

from promptgrove.core.prompting.chat import Message
from promptgrove.core.schemas.base import Lazy

Edit = Literal[
    "start",  # given by the user
    "study",  # written from many labelled rows
    "draft",  # written from the task description
    "targeted",  # a small change aimed at some failures
    "rewrite",
    "shorten",
    "tidy",  # a splice, made to read as one text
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
ChangeKind = Literal[
    "whole",  # a complete text, which later changes edit
    "study",  # one written from labelled rows
    "own_study",  # the same, by the model that is to run it
    "mend",  # a small edit that is tested as a whole
    "repeat",  # the same, but it says something twice
    "tidy",
    "specific",  # a new point that names something in the rows
    "general",  # any other new point
    "heading",  # a line that only introduces a list
    "reword",
    "removal",
    "examples",  # a set that must prove itself
    "first_examples",  # a set that stands for all the rows, where examples are known to suit
    "more_examples",
]


class Example(Lazy):
    """A worked example that is sent as chat turns."""

    row: int
    answer: str


class Candidate(Lazy):
    id: int  # its place in `SearchState.candidates`
    parents: list[int] = []
    edit: Edit = "start"
    start: int = 0  # the one among `Problem.starts` that it descends from
    texts: dict[str, str]  # complete, with any worked examples that are inline; they never change
    examples: list[Example] = []  # to be sent as chat turns, in this order
    nearest: list[Example] = []  # of which those most like the input are sent after them
    nearest_sent: int = 0
    round: int = 0
    born_at_calls: int = 0

    shown_rows: list[int] = []  # what its reflection read
    note_ids: list[int] = []
    request: str = ""
    why: str = ""  # its writer's own account of the edit
    example_rows: list[int] = []
    quoted_rows: list[int] = []  # which its reflection copied into the text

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

    uncounted_rows: list[int] = []  # in `scores`, but the prompt was written from them
    flattered_rows: list[int] = []  # in `scores`, and among the many that its study read
    changes: list[int] = []  # indexes into `Memory.changes`
    measures: dict[str, tuple[float, int]] = {}  # total and count of cost, latency and tokens
    parts: dict[str, tuple[float, int]] = {}  # total and count of each evaluator's scores

    @property
    def fixed_example_count(self) -> int:
        """The worked examples that every input gets."""
        return len(self.examples if self.nearest else self.example_rows)

    def counted_scores(self) -> dict[int, float]:
        """The results that say how the prompt does on rows that it has not seen."""
        uncounted = set(self.uncounted_rows)
        return {r: s for r, s in self.scores.items() if s is not None and r not in uncounted}


class Rejection(Lazy):
    """A proposal that was dropped before any task call."""

    round: int
    parents: list[int]
    edit: Edit
    reason: str
    reply: str = ""


class Progress(Lazy):
    """The leader after a round."""

    round: int
    calls: int
    best_id: int
    score: float


class Change(Lazy):
    """The smallest part of an edit that can be kept or left out by itself."""

    kind: ChangeKind
    text: str  # the name of the text that it changes; empty for worked examples
    source: int  # the candidate that brought it
    base: int | None = None  # the whole text that it edits
    added: str = ""
    growth: int = 0  # characters
    needs: list[int] = []
    rivals: list[int] = []  # changes to the same lines, or that make the same point
    rows: list[int] = []  # the worked examples
    turns: list[Example] = []  # the same, unless they are inline
    nearest_sent: int = 0  # if set, only so many of them are sent: those most like the input
    weight: float = 1  # its share of an edit that rewrote several texts


class Line(Lazy):
    text: str
    added_by: int
    removed_by: list[int] = []
    section: str | None = None  # the lines that it stood under when it was written


class Evidence(Lazy):
    """An output kept for reflections to read."""

    candidate: int
    row: int
    score: float
    output: str
    feedback: str


class Reflection(Lazy):
    """A request to the reflection model whose reply is not yet in the state."""

    sample: str = ""
    due: int  # the step that waits for the reply
    round: int
    edit: Edit
    parents: list[int]
    text: str
    may_blame: bool = False  # the reply says which texts it rewrites, and `text` is a default
    is_whole: bool = False  # the edit is not taken apart
    is_second_try: bool = False
    rows: list[int]
    note_ids: list[int]
    messages: list[Message]


class Leg(Lazy):
    """The caps that the search now runs under, and what it had spent when they were set."""

    max_calls: int = 0
    max_rounds: int | None = None
    max_reflections: int | None = None
    step: int = 0
    calls: int = 0
    rounds: int = 0
    reflections: int = 0
    budget_used: float = 0
    tidied: int | None = None  # the last splice, once it has been chosen


class Memory(Lazy):
    """The engine's working data, of no use to a reader."""

    step: int = 0
    leg: Leg = Leg()
    changes: list[Change] = []
    lines: dict[int, list[Line]] = {}  # by whole text: every line it has had, in order
    evidence: list[Evidence] = []
    variances: dict[str, float] = {}
    trials: list[tuple[int, int]] = []  # the candidates and rows that this step runs
    reflections: list[Reflection] = []
    is_waiting: bool = False  # for this step's reflections, before its trials are chosen
    study_rows: list[int] | None = None  # None until they are chosen
    has_studied: bool = False
    answers_are_outputs: bool = True  # the expected cell can be shown as a worked example
    doubted_rows: list[int] = []  # a reflection thinks that their expected answer is wrong


class SearchState(Lazy):
    candidates: list[Candidate] = []
    rejections: list[Rejection] = []
    history: list[Progress] = []
    best_id: int = 0
    shorter_id: int | None = None  # much shorter than the best, and nearly as good
    cost_front: list[int] = Field([], description="Best quality for its cost, cheapest first.")
    calls: int = 0  # evaluations whose results are in this state
    reflections: int = 0  # asked for, those in flight included
    failed_reflections: int = 0  # gave no reply
    rounds: int = 0
    stop_reason: StopReason | None = None  # None until the search ends
    memory: Memory = Memory()

    @property
    def best(self) -> Candidate:
        return self.candidates[self.best_id]
