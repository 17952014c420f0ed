from fastapi import APIRouter

from promptgrove.core.schemas.base import Id
from promptgrove.llm.preflight import check_safe_from_api
from promptgrove.prompts import promotions, service
from promptgrove.prompts.archive import set_archived
from promptgrove.prompts.drafts import check_draft
from promptgrove.prompts.keys import DraftCheck, UncheckedPrompt
from promptgrove.prompts.schemas import (
    FilledPrompt,
    NewVersion,
    Pin,
    PromotedPrompt,
    PromotionRequest,
    PromptName,
    Values,
    VersionDiff,
    VersionView,
)
from promptgrove.server.deps import CallerDep, WorkspaceDep

router = APIRouter(tags=["prompts"])


@router.get("/datasets/{dataset_id}/versions")
def list_versions(
    workspace: WorkspaceDep, dataset_id: Id, archived: bool = False
) -> list[VersionView]:
    """Those in use, or else the archived. Oldest first, without the optimizer's candidates."""
    return [v for v in service.list_versions(workspace, dataset_id) if v.archived == archived]


@router.post("/datasets/{dataset_id}/versions", status_code=201)
def save_version(workspace: WorkspaceDep, dataset_id: Id, new: NewVersion) -> VersionView:
    check_safe_from_api(new.model)
    return service.save_version(workspace, dataset_id, new)


@router.post("/datasets/{dataset_id}/check-prompt")
def check_prompt(workspace: WorkspaceDep, dataset_id: Id, draft: UncheckedPrompt) -> DraftCheck:
    """Every reason why this prompt could not be saved. Nothing is stored."""
    return check_draft(workspace, dataset_id, draft)


@router.get("/versions/{version_id}")
def get_version(workspace: WorkspaceDep, version_id: Id) -> VersionView:
    return service.get_version(workspace, version_id)


@router.get("/versions/{version_id}/diff")
def diff_version(workspace: WorkspaceDep, version_id: Id, against: Id | None = None) -> VersionDiff:
    """The change from another version, by default from the parent."""
    return VersionDiff(diff=service.diff_versions(workspace, version_id, against))


@router.post("/versions/{version_id}/revert", status_code=201)
def revert_to_version(workspace: WorkspaceDep, version_id: Id) -> VersionView:
    return service.revert_to(workspace, version_id)


@router.put("/versions/{version_id}/archive")
def archive_version(workspace: WorkspaceDep, version_id: Id) -> VersionView:
    """Take it out of the lists. A promoted version is refused."""
    return set_archived(workspace, version_id, True)


@router.delete("/versions/{version_id}/archive")
def unarchive_version(workspace: WorkspaceDep, version_id: Id) -> VersionView:
    return set_archived(workspace, version_id, False)


@router.post("/versions/{version_id}/promote")
def promote_version(
    workspace: WorkspaceDep, caller: CallerDep, version_id: Id, request: PromotionRequest
) -> PromotedPrompt:
    return promotions.promote(workspace, version_id, request, caller.name)


@router.get("/prompts")
def list_promoted_prompts(workspace: WorkspaceDep) -> list[PromotedPrompt]:
    return promotions.list_promoted(workspace)


@router.get("/prompts/{name}")
def get_promoted_prompt(
    workspace: WorkspaceDep,
    name: PromptName,
    version: Id | None = None,
    version_id: Id | None = None,
) -> PromotedPrompt:
    """The live release, or an earlier one by its version's number or id."""
    return promotions.get_promoted(workspace, name, Pin(version=version, version_id=version_id))


@router.post("/prompts/{name}/messages")
def fill_in_promoted_prompt(
    workspace: WorkspaceDep,
    name: PromptName,
    request: Values,
    version: Id | None = None,
    version_id: Id | None = None,
) -> FilledPrompt:
    """The messages for these values, as they were evaluated. No model is called."""
    return get_promoted_prompt(workspace, name, version, version_id).filled_in(request.values)


@router.delete("/prompts/{name}", status_code=204)
def withdraw_promoted_prompt(workspace: WorkspaceDep, caller: CallerDep, name: PromptName) -> None:
    promotions.withdraw(workspace, name, caller.name)
