"""The rows behind a result, read while its run is the latest."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from promptgrove.alignment.judges.schemas import AgreementReport
from promptgrove.api.opening import Opened
from promptgrove.core.collector import rare_collections
from promptgrove.core.errors import PromptgroveError
from promptgrove.optimizations.views import get_candidate, get_optimization
from promptgrove.runs.export import exported_table
from promptgrove.runs.schemas import Selection
from promptgrove.runs.sheet import open_sheet
from promptgrove.tabular.writing import unique_names
from promptgrove.workspace.folder import Workspace

if TYPE_CHECKING:
    import pandas

_OF_A_CANDIDATE = ("id", "parents", "edit", "status", "score", "rows", "length", "version_id")


@dataclass(frozen=True)
class Records:
    columns: list[str]
    rows: list[list[Any]]
    index: Any = None

    def to_pandas(self) -> "pandas.DataFrame":
        try:
            import pandas
        except ImportError:
            raise PromptgroveError("to_pandas() needs pandas: pip install pandas") from None
        return pandas.DataFrame(self.rows, columns=self.columns, index=self.index)


def model_records(lines: Sequence[BaseModel], shape: type[BaseModel]) -> Records:
    """With the fields of `shape`, and each model by its name."""
    columns = list(shape.model_fields)
    values = (vars(line) | {"model": vars(line)["model"].name} for line in lines)
    return Records(columns, [[own[name] for name in columns] for own in values])


@rare_collections()
def output_records(opened: Opened, versions: list[int]) -> Records:
    """What an export holds."""
    loaded = opened.loaded
    selection = Selection(versions=versions)
    sheet = open_sheet(opened.workspace, loaded.dataset.id, selection, loaded.scorers)
    frame = opened.frame
    own = loaded.order or range(1, len(frame.table.rows) + 1 if frame else 0)
    # A frame's own rows, in its order and under its index, so that a column can be assigned to it.
    wanted = own if frame else dict.fromkeys([*own, *range(1, sheet.dataset.row_count + 1)])
    is_live = [bool(sheet.is_live[position - 1]) for position in wanted]
    columns, lines = exported_table(sheet, list(compress(wanted, is_live)))
    index = None
    if frame and frame.index is not None:
        index = frame.index[is_live].repeat(max(version.repeats for version in sheet.versions))
    return Records(columns, list(lines), index)


def candidate_records(workspace: Workspace, optimization_id: int) -> Records:
    view = get_optimization(workspace, optimization_id)
    texts = [get_candidate(workspace, view.id, each.id).texts for each in view.candidates]
    names = list(dict.fromkeys(name for own in texts for name in own))
    rows = [
        [
            *(getattr(each, key) for key in _OF_A_CANDIDATE),
            each.id == view.best_id,
            *(own.get(name) for name in names),
        ]
        for each, own in zip(view.candidates, texts, strict=True)
    ]
    columns = [*_OF_A_CANDIDATE, "best"]
    return Records([*columns, *unique_names(columns, names)], rows)


def agreement_records(report: AgreementReport) -> Records:
    rows = [
        {"evaluator": own.name, "rows": own.rows, "kappa": own.kappa}
        | {key: getattr(own, key).rate for key in ("agreed", "bad_caught", "good_passed")}
        | vars(own.counts)
        for own in report.evaluators
    ]
    return Records(list(rows[0]) if rows else [], [list(row.values()) for row in rows])
