from datetime import datetime
from typing import Literal

from pydantic import Field

from promptgrove.comparisons.results import Interval
from promptgrove.comparisons.schemas import Margin, MarginOutlook, Pairwise
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.schemas.base import Id, Input, Lazy, View
from promptgrove.evaluators.schemas import Scorer
from promptgrove.jobs.schemas import JobView
from promptgrove.optimizations.schemas import OptimizeOptions, RowSets
from promptgrove.prompts.schemas import VersionView
from promptgrove.runs.schemas import Forecast

MOST_MODELS = 20

DecidedBy = Literal["evaluators", "present_outputs", "pairwise_judge"]
Verdict = Literal["no_worse", "not_established"]


class DownsizeOptions(OptimizeOptions):
    models: list[ModelSpec] = Field(min_length=1, max_length=MOST_MODELS)
    margin: Margin = 0.03
    monthly_calls: int | None = Field(None, ge=1, le=10**13, description="For the saving.")
    max_calls: int = Field(
        2000, ge=1, le=10_000_000, description="To all task models, final test included."
    )
    test_rows: int | None = Field(
        None, ge=1, description="Most test rows to use. By default, a quarter of max_calls."
    )
    max_reflections: int | None = Field(None, ge=0, le=100_000, description="For all models.")
    add_cases: int = Field(0, ge=0, le=0, description="Only an optimization adds cases.")


class NewDownsizing(Input):
    version: Id = Field(description="The present prompt and model.")
    options: DownsizeOptions
    pairwise: Pairwise | None = Field(None, description="If given, it decides every row.")


class Setup(Lazy):
    """What a run was started with, as stored."""

    version: int
    options: DownsizeOptions
    decided_by: DecidedBy
    scorers: list[Scorer]
    pairwise: Pairwise | None
    rows: RowSets
    check_rows: list[int]  # from the search side, and read by no search
    race_calls: int

    @property
    def own_scorers(self) -> list[Scorer]:
        """Those whose scores are the outputs' own, and are stored."""
        return self.scorers if self.decided_by == "evaluators" else []

    @property
    def reference(self) -> list[Scorer]:
        return self.scorers if self.decided_by == "present_outputs" else []


class DownsizingForecast(Forecast):
    """If all of the budget is used. A run ends sooner once nothing cheaper can get there."""

    decided_by: DecidedBy
    basis: str = Field(description="What decides, as a sentence.")
    search_rows: int
    test_rows: int
    margin: MarginOutlook


class ModelStanding(View):
    """On the check rows, which chose among the models. Only the final test proves anything."""

    model: ModelSpec
    status: Literal["waiting", "searching", "in", "out", "chosen"]
    reason: str
    calls: int
    rows: int
    gap_as_is: float | None = Field(description="To the present model, with the prompt as it is.")
    gap: float | None = Field(description="With its best prompt.")
    cost_ratio: float | None
    latency: float | None


class MarginTest(View):
    """The one choice against the present prompt and model, on rows that nothing had read."""

    verdict: Verdict
    margin: float
    baseline: float | None
    candidate: float | None
    difference: float | None
    interval: Interval | None
    p_value: float | None
    alpha: float | None
    rows: int
    missing: int
    improved: int
    regressed: int
    caveats: list[str]


class Saving(View):
    """Dollars, from the test rows' calls, so that a longer prompt counts."""

    present_cost: float
    candidate_cost: float
    per_call: float
    per_month: float | None = Field(description="Null without monthly_calls.")
    payback_calls: int | None = Field(description="After which the run has paid for itself.")
    sentence: str


class Finding(View):
    verdict: Verdict
    sentence: str
    cost_ratio: float | None = Field(description="New to old, for a call.")
    saving: Saving | None
    test: MarginTest


class DownsizingSummary(View):
    id: int
    dataset_id: int
    created_at: datetime
    job: JobView
    result: Finding | None = Field(description="Null until the job is completed.")


class DownsizingView(DownsizingSummary):
    options: DownsizeOptions
    decided_by: DecidedBy
    basis: str
    present: VersionView
    candidate: VersionView | None = Field(description="Null until one is chosen.")
    comparison_id: int | None = Field(description="Of the final test, with its rows and reports.")
    models: list[ModelStanding]
