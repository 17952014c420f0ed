from fastapi import APIRouter

from promptgrove.annotations import service
from promptgrove.annotations.schemas import Label, LabelChange
from promptgrove.shapes import Id
from promptgrove.web_deps import CallerDep, WorkspaceDep

router = APIRouter(tags=["annotations"])


@router.patch("/outputs/{output_id}/label")
def set_label(
    workspace: WorkspaceDep, caller: CallerDep, output_id: Id, change: LabelChange
) -> list[Label]:
    """Set or clear one person's thumb or note. Returns every label on that text."""
    change.author = caller.author(change.author)
    return service.set_label(workspace, output_id, change)
