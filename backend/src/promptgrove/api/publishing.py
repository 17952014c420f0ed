"""Putting a winner to use."""

from pathlib import Path

from promptgrove.api.keys import PathName
from promptgrove.core.schemas.validation import validate
from promptgrove.experiments.applying import plan_application
from promptgrove.optimizations.views import get_optimization
from promptgrove.prompts import promotions
from promptgrove.prompts.schemas import PromotedPrompt, PromotionRequest
from promptgrove.workspace.folder import open_workspace


def apply(
    optimization_id: int,
    *,
    candidate_id: int | None = None,
    into: PathName | None = None,
    dry_run: bool = False,
) -> str:
    """Write a run's best candidate, or another, into the prompt's or the agent's files.

    Returns the diff. `into` is an experiment file, in place of the run's own.
    """
    with open_workspace() as workspace:
        best = get_optimization(workspace, optimization_id).best_id
        chosen = best if candidate_id is None else candidate_id
        application = plan_application(
            workspace, optimization_id, chosen, Path(into) if into else None
        )
    if not dry_run:
        application.write()
    return application.diff


def promote(version_id: int, name: str, *, replace: bool = False) -> PromotedPrompt:
    """Make `name` point at a version, such as an optimization's `version_id`."""
    request = validate(PromotionRequest, {"name": name, "replace": replace})
    with open_workspace() as workspace:
        return promotions.promote(workspace, version_id, request)
