from typing import Literal

from pydantic import Field

from promptgrove.core.prompting.chat import Message
from promptgrove.core.schemas.base import Id, Input, LongText, Note, View
from promptgrove.core.scoring.grades import DimensionGrade
from promptgrove.evaluators.schemas import GivenDefinition
from promptgrove.labels.schemas import Label, LabelWithText
from promptgrove.prompts.keys import Templates
from promptgrove.prompts.schemas import Draft
from promptgrove.stats.paired import Verdict

MOST_VERSIONS_SHOWN = 12

CellStatus = Literal["not_run", "running", "failed", "cut_off", "done"]
Side = Literal["all", "search", "test"]


class RunRequest(Input):
    """Generates the outputs that are missing or failed, and adds the scores that are missing."""

    positions: list[Id] | None = Field(None, min_length=1, max_length=10_000)
    regenerate: bool = Field(
        False, description="Ask afresh for outputs that exist, too. A failure keeps the old output."
    )
    score_only: bool = Field(False, description="Score the outputs that exist, and generate none.")


class Forecast(View):
    """What work is expected to take. Replies already in the ledger will cost nothing."""

    task_calls: int
    judge_calls: int
    reflection_calls: int = 0
    tokens: int
    cost: float | None = Field(description="Dollars; null when a model has no known price.")


class RenderRequest(Templates):
    position: Id


class TrialRequest(Draft):
    position: Id


class EvaluatorTrial(Input):
    definition: GivenDefinition
    position: Id
    output: LongText


class GradeView(View):
    score: float | None = Field(description="From 0 to 1.")
    value: float | None = Field(description="On the evaluator's own scale.")
    feedback: str
    error: str | None
    raw_reply: str | None
    dimensions: list[DimensionGrade] = Field([], description="Of a rubric, or a function's fields.")


class ScoreView(GradeView):
    evaluator_id: int
    name: str
    passed: bool | None
    scale: tuple[float, float] | None = Field(description="Of a judge that gives a number.")
    stale: bool = Field(description="An earlier version of the evaluator gave it; it is not used.")


class Tally(View):
    """All of a row's outputs from a version that gives several."""

    outputs: int
    scored: int
    passed: int
    score: float | None = Field(description="Their mean, which is the row's score.")


class CellView(View):
    status: CellStatus
    output_id: int | None = None
    text: str = ""
    shortened: bool = False
    error: str | None = None
    score: float | None = None
    passed: bool | None = None
    scores: list[ScoreView] = []
    labels: list[Label] = []


class TableCell(CellView):
    tally: Tally | None = None


class OutputDetail(CellView):
    repeat: int = 0
    reasoning: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    latency: float | None = None
    trace: str | None = Field(None, description="What an agent looked up and called.")
    chat: list[Message] | None = Field(
        None, description="A conversation; `text` is its transcript."
    )


class Trial(View):
    messages: list[Message]
    output: OutputDetail


class Selection(Input):
    versions: list[Id] = Field([], max_length=MOST_VERSIONS_SHOWN)
    baseline: Id | None = Field(None, description="By default, the first of the versions.")
    side: Side = "all"


class RowFilter(Selection):
    show: Literal[
        "all",
        "failures",
        "errors",
        "different",
        "unlabelled",
        "disagrees",
        "tied",
        "deleted",
        "improved",
        "regressed",
    ] = "all"
    focus: Id | None = Field(
        None, description="The version that `show` and `sort` are about. By default, any of them."
    )
    category: Note | None = None
    expected: Note | None = Field(None, description="A line of the confusion matrix.")
    answered: Note | None = Field(None, description="A label's column in it.")
    miss: Literal["wrong_form", "off_list", "no_answer"] | None = Field(
        None, description="One of its other columns."
    )
    part: Note | None = Field(None, description="A field or dimension that lacks full marks.")
    evaluator: Id | None = Field(None, description="That marks `part`. By default, any.")
    kind: Id | None = Field(None, description="Of failure.")
    text: Note = Field("", description="Found in a cell or an output, whatever the letter case.")
    sort: Literal["position", "score", "change"] = "position"
    descending: bool = False


class TableQuery(RowFilter):
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(100, ge=1, le=500)
    characters: int = Field(600, ge=20, le=20_000, description="Longer texts are shortened.")
    partial: bool = Field(
        False,
        description="Answer a long search for `text` at once, with the matches so far. "
        "The same request again goes on from there, until `searched` is 1.",
    )


class TableRow(View):
    position: int
    is_test: bool
    category: str | None
    cells: dict[str, str]
    is_deleted: bool
    edited: list[str] = Field(description="Columns whose cell is not the one that it came with.")
    outputs: list[TableCell] = Field(description="One for each version, of its first repeat.")


class TablePage(View):
    total: int = Field(description="Rows that pass the filters.")
    searched: float = Field(description="The share of rows looked at: 1, unless it is `partial`.")
    rows: list[TableRow]


class VersionDetail(View):
    version_id: int
    messages: list[Message]
    outputs: list[OutputDetail] = Field(description="One for each repeat.")


class RowDetail(View):
    position: int
    is_test: bool
    category: str | None
    cells: dict[str, str]
    is_deleted: bool
    edited: list[str] = Field(description="Columns whose cell is not the one that it came with.")
    versions: list[VersionDetail]
    other_labels: list[LabelWithText] = Field(description="On texts that are not shown here.")


class FieldRate(View):
    name: str
    rate: float = Field(description="How often it is right. A cut-off or refused reply is wrong.")
    outputs: int = Field(description="That have a mark for this field.")


class EvaluatorSummary(View):
    evaluator_id: int
    name: str
    weight: float
    scored: int
    score: float | None
    pass_rate: float | None
    fields: list[FieldRate] = Field(description="Where it marks fields one by one.")


class Change(View):
    """Against the baseline, on the rows that both have a score for."""

    rows: int
    difference: float | None = Field(description="Between the two means, on the rows of those.")
    improved: int
    regressed: int
    verdict: Verdict
    sentence: str = Field(description="The verdict in words, on the rows that count as unseen.")


class VersionSummary(View):
    version_id: int
    name: str
    rows: int
    scored: int
    shared: int = Field(description="Rows that the means are of: all versions shown score them.")
    errors: int
    not_run: int
    unscored: int = Field(description="Outputs that await an evaluator that is new or changed.")
    score: float | None = Field(description="Null while outputs await an evaluator with weight.")
    pass_rate: float | None
    evaluators: list[EvaluatorSummary]
    model: str | None = Field(description="Its name; null for an agent or a file's outputs.")
    cost: float | None = Field(description="Mean dollars for an output.")
    latency: float | None = Field(description="Mean seconds for an output.")
    thumbs_up: int
    thumbs_down: int
    change: Change | None
