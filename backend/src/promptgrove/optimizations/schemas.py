from datetime import datetime
from typing import Literal

from pydantic import Field

from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.schemas.base import Id, Input, Lazy, View
from promptgrove.evaluators.schemas import Scorer
from promptgrove.jobs.schemas import JobView
from promptgrove.labels.schemas import LabelWithText
from promptgrove.optimizer.cases.cases import MOST_CASES, GeneratedCase
from promptgrove.optimizer.config import SearchOptions
from promptgrove.optimizer.state import Edit, Progress, Rejection, Status, StopReason
from promptgrove.runs.schemas import Forecast
from promptgrove.stats.paired import Verdict

MOST_STARTS = 20

EndingCap = Literal["max_calls", "max_tokens", "max_cost", "max_rounds", "max_reflections"]


class OptimizeOptions(SearchOptions):
    reflection_model: ModelSpec | None = Field(
        None, description="Writes the new prompts. By default, the prompt's own model."
    )
    max_calls: int = Field(
        1000, ge=1, le=10_000_000, description="Calls to the prompt's model, final test included."
    )
    max_tokens: int | None = Field(
        None, ge=1, le=10**13, description="Tokens of all models, judges and reflection included."
    )
    max_cost: float | None = Field(
        None, gt=0, description="Dollars for all models, judges and reflection included."
    )
    test_rows: int | None = Field(
        None, ge=1, description="Most test rows to use. By default, a sixth of max_calls."
    )
    use_rows: Literal["all", "stored", "generated"] = Field(
        "all", description="Search on the rows that are marked as generated, the others, or both."
    )
    add_cases: int = Field(
        0,
        ge=0,
        le=MOST_CASES,
        description="Cases that the reflection model writes along the way, aimed at the weakest "
        "points. They are never test rows.",
    )


class Caps(Input):
    """New totals for a run, counting what it has spent. A key that is left out stays."""

    max_calls: int | None = Field(None, ge=1, le=10_000_000)
    max_tokens: int | None = Field(None, ge=1, le=10**13)
    max_cost: float | None = Field(None, gt=0)
    max_rounds: int | None = Field(None, ge=1, le=100_000)
    max_reflections: int | None = Field(None, ge=0, le=100_000)
    test_rows: int | None = Field(
        None, ge=1, description="Unless the run has a number of its own, a sixth of max_calls."
    )


class NewOptimization(Input):
    versions: list[Id] = Field(
        min_length=1,
        max_length=MOST_STARTS,
        description="Where to start. The first is the baseline, and all run on its model.",
    )
    options: OptimizeOptions = OptimizeOptions()


class Setup(Lazy):
    """What a run was started with, as stored."""

    versions: list[int]
    options: OptimizeOptions
    scorers: list[Scorer]
    search_calls: int


class RowSets(Lazy):
    search: list[int]
    test: list[int]
    extra_test_calls: int = 0  # for repeats, and for the turns of a conversation
    calls_per_row: float = 1  # allowed for, on the search rows
    added: list[GeneratedCase] = []
    waves: int = 0  # times that cases have been added
    revision: int = 1  # of the dataset
    test_revision: int | None = None  # a later one, once it has been given more budget

    @property
    def test_calls(self) -> int:
        """For one prompt."""
        return len(self.test) + self.extra_test_calls

    @property
    def positions(self) -> list[int]:
        """Of the rows that the engine numbers. An added case has a negative one."""
        return [*self.search, *range(-1, -len(self.added) - 1, -1)]


class OptimizationForecast(Forecast):
    search_rows: int
    test_rows: int
    search_calls: int
    proposals: int
    seconds: float | None = Field(description="Rough; null until a call's latency is known.")
    caveats: list[str]


class FinalTest(View):
    """The baseline and the search's best, on rows that the search never saw."""

    best_id: int
    revision: int = Field(1, description="Of the dataset.")
    verdict: Verdict
    baseline: float | None
    candidate: float | None
    difference: float | None
    interval: tuple[float, float] | None
    p_value: float
    alpha: float = Field(0.05, description="Of the verdict and interval; looks can lower it.")
    rows: int
    dropped: int
    improved: int
    regressed: int
    unanswered: int = Field(0, description="The baseline's outputs that were blank or refused.")
    looks: int = Field(description="Verdicts that have used these rows, this one included.")
    tested: list[int] = Field(description="Every candidate of this run that has met them.")
    sentence: str
    caveats: list[str]


class EarlierResult(Lazy):
    """A verdict from before the run was given more budget, as stored."""

    test: FinalTest
    max_calls: int
    test_calls: int  # for one prompt
    report: str  # of the search as it stood then


class PeoplesVerdict(View):
    verdict: Verdict
    sentence: str
    warning: str | None


class RunVerdict(View):
    number: int = Field(description="From 1, in the order in which the run reached them.")
    test: FinalTest
    max_calls: int = Field(description="The run's budget at the time.")
    people: PeoplesVerdict | None = Field(description="Of their blind comparison of its winner.")


class OptimizationSummary(View):
    id: int
    dataset_id: int
    versions: list[int]
    job: JobView
    test: FinalTest | None = Field(description="Null until the job is completed.")
    verdicts: list[RunVerdict] = Field(description="Every verdict that it has had, oldest first.")
    created_at: datetime


class CandidateView(View):
    id: int
    version_id: int | None = Field(description="Its hidden version, once it has run on a row.")
    version_number: int | None = Field(description="Set once it has been promoted.")
    parents: list[int]
    edit: Edit
    round: int
    born_at_calls: int
    rows: int = Field(description="Search rows that it has run on.")
    score: float | None = Field(description="Estimated on search rows, so the best is optimistic.")
    uncertainty: float | None
    cost: float | None
    latency: float | None
    tokens: float | None
    length: int
    on_front: bool
    status: Status
    reason: str


class ShorterPrompt(View):
    """A candidate that is much shorter than the best, and nearly as good on the search rows."""

    candidate_id: int
    sentence: str


class OptimizationView(OptimizationSummary):
    options: OptimizeOptions
    search_rows: int
    test_rows: int
    added_cases: list[GeneratedCase] = Field(
        [], description="The first has position -1, and so on."
    )
    candidates: list[CandidateView]
    best_id: int
    cost_front: list[int]
    history: list[Progress]
    rejections: list[Rejection]
    calls: int
    reflections: int
    rounds: int
    stop_reason: StopReason | None
    changes: list[str] = Field(description="How the best differs from its start, and why.")
    shorter: ShorterPrompt | None
    notices: list[str]
    ending: str | None = Field(description="Why the search ended, as a sentence.")
    ending_cap: EndingCap | None = Field(description="The cap to raise, if one ended the search.")
    spare_test_rows: int = Field(description="The dataset's test rows that the run has not used.")


class RowRead(View):
    position: int
    inputs: dict[str, str]
    expected: str | None


class CandidateDetail(CandidateView):
    texts: dict[str, str]
    parent_texts: dict[str, str] | None = Field(description="Of its first parent.")
    examples: str = Field(description="Its worked examples that are sent as chat turns, to read.")
    parent_examples: str
    changes: list[str] = Field(description="How it differs from its start, and why.")
    request: str = Field(description="What the reflection model was sent.")
    rows_read: list[RowRead]
    notes_read: list[LabelWithText]
    notes_inherited: list[LabelWithText] = Field(
        description="Read by the reflections whose changes it holds, other than its own."
    )


class Grid(View):
    """Scores by candidate, then by row; null where it did not run or got no score."""

    positions: list[int] = Field(description="The winner's search rows, and those most often run.")
    scores: list[list[float | None]]
