"""What is wrong with a version, and with the expected answers."""

from collections.abc import Sequence
from typing import Unpack

from promptgrove.api.calling import Caller, awaitable, blocking
from promptgrove.api.insight_results import (
    InsightsResult,
    KindsResult,
    SuspectsResult,
    shown_insights,
    shown_kinds,
    shown_suspects,
)
from promptgrove.api.keys import ExperimentKeys, Model, PathName
from promptgrove.api.opening import opened
from promptgrove.core.schemas.validation import validate
from promptgrove.experiments import insights as service
from promptgrove.insights.kinds import service as kinds
from promptgrove.insights.schemas import KindEdit, Kinds
from promptgrove.insights.service import change_kind
from promptgrove.insights.suspects import service as suspects
from promptgrove.workspace.folder import open_workspace


@blocking
def get_insights(
    caller: Caller,
    experiment: PathName | None = None,
    *,
    of: str | None = None,
    **keys: Unpack[ExperimentKeys],
) -> InsightsResult:
    """Where the prompt fails, or the version that `of` names, such as "v2". No model is called."""
    with opened(caller, experiment, keys) as own:
        return shown_insights(service.inspect(own.workspace, own.loaded, of, suspects=50))


@blocking
def find_kinds(
    caller: Caller,
    experiment: PathName | None = None,
    *,
    of: str | None = None,
    reflection_model: Model | None = None,
    afresh: bool = False,
    max_failures: int = 200,
    max_calls: int | None = None,
    max_tokens: int | None = None,
    max_cost: float | None = None,
    **keys: Unpack[ExperimentKeys],
) -> KindsResult:
    """Have a model name the kinds of failure on the search rows, and sort failures into them."""
    reader = {"reflection_model": reflection_model} if reflection_model else {}
    caps = {"max_calls": max_calls, "max_tokens": max_tokens, "max_cost": max_cost}
    options = {"afresh": afresh, "max_failures": max_failures, **caps}
    with opened(caller, experiment, {**keys, **reader}, "optimize") as own:
        return shown_kinds(service.find_kinds(own.workspace, own.loaded, own.run, of, options))


afind_kinds = awaitable(find_kinds)


@blocking
def find_suspects(
    caller: Caller,
    experiment: PathName | None = None,
    *,
    fix: Sequence[int] = (),
    keep: Sequence[int] = (),
    limit: int = 50,
    **keys: Unpack[ExperimentKeys],
) -> SuspectsResult:
    """Expected answers that are probably wrong, once the rows in `fix` and `keep` are settled."""
    with opened(caller, experiment, keys) as own:
        service.settle(own.workspace, own.loaded.dataset.id, fix, keep)
        return shown_suspects(suspects.find_suspects(own.workspace, own.loaded.dataset.id, limit))


def edit_kind(
    kind_id: int,
    *,
    name: str | None = None,
    description: str | None = None,
    remedy: str | None = None,
    absorb: Sequence[int] = (),
) -> Kinds:
    """Rename or reword a kind of failure, or merge those in `absorb` into it."""
    edit = {"name": name, "description": description, "remedy": remedy, "absorb": list(absorb)}
    with open_workspace() as workspace:
        return change_kind(workspace, kind_id, validate(KindEdit, edit))


def judge_of_kind(kind_id: int) -> dict[str, str]:
    """An entry for `evaluators`: a judge that fails outputs of this kind, and no others."""
    with open_workspace() as workspace:
        return kinds.judge_of_kind(workspace, kind_id)
