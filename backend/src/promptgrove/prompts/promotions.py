"""Names that point at versions, so that an application can fetch its prompt."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from filelock import FileLock
from sqlmodel import Session, select

from promptgrove.core.errors import ConflictError, NotFoundError, did_you_mean
from promptgrove.core.prompting.nested import source_of
from promptgrove.core.prompting.rendering import PromptTemplate
from promptgrove.db.database import require
from promptgrove.db.tables.base import now
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.production import Release
from promptgrove.db.tables.prompts import Promotion, Version
from promptgrove.prompts.checks import conversation_in, template_for
from promptgrove.prompts.history import entries_of, entry_before, record_promotion
from promptgrove.prompts.keys import shown_keys
from promptgrove.prompts.schemas import Pin, PromotedPrompt, PromotionRequest
from promptgrove.prompts.service import add_to_history, require_prompt, texts_of
from promptgrove.prompts.stored import prompt_of
from promptgrove.workspace.folder import Workspace
from promptgrove.workspace.published import bell, published_file, write_whole
from promptgrove.workspace.settings import local_user


def promote(
    workspace: Workspace, version_id: int, request: PromotionRequest, author: str | None = None
) -> PromotedPrompt:
    """Point a name at a version. An optimizer's candidate thereby joins the history."""
    with _changing(workspace, request.name) as session:
        version = require_promotable(session, version_id)
        template_for(require(session, Dataset, version.dataset_id), prompt_of(version))
        held = session.get(Promotion, request.name, with_for_update=True)
        if held and not request.replace:
            holder = require(session, Version, held.version_id)
            if holder.dataset_id != version.dataset_id:
                dataset = require(session, Dataset, holder.dataset_id)
                raise ConflictError(
                    f'The name "{request.name}" is in use for a prompt of the dataset '
                    f'"{dataset.name}". Choose another name, or replace it.'
                )
        version.archived = False
        if version.number is None:
            add_to_history(session, version)
        record_promotion(session, request.name, version, author or local_user() or None)
        promotion = Promotion(name=request.name, version_id=version.id, promoted_at=now())
        return _promoted(session, session.merge(promotion))


def roll_back(
    workspace: Workspace, name: str, author: str | None = None, expected_id: int | None = None
) -> PromotedPrompt:
    """`expected_id` is the version that the caller believes to be live."""
    with _changing(workspace, name) as session:
        promotion = _named(session, name, lock=True)
        if expected_id not in (None, promotion.version_id):
            raise ConflictError(f'"{name}" has just been changed. Look at its history again.')
        earlier = entry_before(entries_of(session, name))
        if earlier is None or earlier.version_id is None:
            raise ConflictError(f'"{name}" has no earlier release to go back to.')
        kept = earlier.model_dump(include={"name", "version_id", "back_to", "verdict"})
        session.add(Release(**kept, action="rollback", author=author or local_user() or None))
        require(session, Version, earlier.version_id).archived = False
        promotion.version_id, promotion.promoted_at = earlier.version_id, now()
        return _promoted(session, promotion)


def withdraw(workspace: Workspace, name: str, author: str | None = None) -> None:
    with _changing(workspace, name) as session:
        promotion, author = _named(session, name, lock=True), author or local_user() or None
        session.add(
            Release(name=name, action="withdraw", version_id=promotion.version_id, author=author)
        )
        session.delete(promotion)


def get_promoted(workspace: Workspace, name: str, pin: Pin | None = None) -> PromotedPrompt:
    with workspace.db.read() as session:
        promotion = _named(session, name)
        if pin and (pin.version or pin.version_id):
            promotion = _pinned(session, name, pin)
        return _promoted(session, promotion)


def list_promoted(workspace: Workspace) -> list[PromotedPrompt]:
    with workspace.db.read() as session:
        promotions = session.exec(select(Promotion).order_by(Promotion.name)).all()
        return [_promoted(session, promotion) for promotion in promotions]


def publish(workspace: Workspace, name: str) -> None:
    """Write the name's file. Without one, programs ask the database."""
    with suppress(NotFoundError, OSError), _lock(workspace):
        prompt = get_promoted(workspace, name)
        write_whole(published_file(workspace.home, name), prompt.model_dump_json().encode())


def require_promotable(session: Session, version_id: int) -> Version:
    """A prompt, or a program's texts. An agent reads its own from its files."""
    version = require(session, Version, version_id)
    return version if _program_of(version) else require_prompt(session, version_id)


def _program_of(version: Version) -> str | None:
    return (version.agent or {}).get("program")


def released_template(dataset: Dataset, version: Version) -> PromptTemplate:
    """An application may go on using an old release after the dataset has lost its columns."""
    prompt = prompt_of(version)
    lost = [name for name in prompt.variables if source_of(name, dataset.columns) is None]
    return PromptTemplate(prompt, [*dataset.columns, *lost])


@contextmanager
def _changing(workspace: Workspace, name: str) -> Iterator[Session]:
    """The name's file goes first, so that a kill can leave it missing, but never out of date."""
    try:
        with _lock(workspace), workspace.db.write() as session:
            yield session
            published_file(workspace.home, name).unlink(missing_ok=True)
    finally:
        publish(workspace, name)
    with suppress(OSError):  # the user has no home to write to
        write_whole(bell(), b"")


def _lock(workspace: Workspace) -> FileLock:
    return FileLock(workspace.home / "promoted.lock")


def _named(session: Session, name: str, *, lock: bool = False) -> Promotion:
    promotion = session.get(Promotion, name, with_for_update=lock or None)
    if promotion is None:
        known = session.exec(select(Promotion.name)).all()
        raise NotFoundError(f'No prompt is promoted as "{name}".{did_you_mean(name, known)}')
    return promotion


def _pinned(session: Session, name: str, pin: Pin) -> Promotion:
    query = select(Version.id, Version.number, Release.created_at).join(Release)
    released = session.exec(query.where(Release.name == name, Release.action == "promote")).all()
    fitting = {
        version_id: time
        for version_id, number, time in released
        if pin.version in (None, number) and pin.version_id in (None, version_id)
    }
    if not fitting:
        known = ", ".join(sorted({f"v{number} (id {id_})" for id_, number, _ in released}))
        raise NotFoundError(f'That version was never promoted as "{name}". These were: {known}.')
    if len(fitting) > 1:
        raise ConflictError(
            f'"{name}" has been v{pin.version} of several datasets. '
            f"Pin one by its version_id: {', '.join(map(str, sorted(fitting)))}."
        )
    version_id, time = fitting.popitem()
    return Promotion(name=name, version_id=version_id, promoted_at=time)


def _promoted(session: Session, promotion: Promotion) -> PromotedPrompt:
    version = require(session, Version, promotion.version_id)
    dataset = require(session, Dataset, version.dataset_id)
    template, program = released_template(dataset, version), _program_of(version)
    return PromotedPrompt.model_validate(
        version.model_dump(exclude={"system", "user"})
        | ({"messages": []} if program else shown_keys(template.prompt))
        | promotion.model_dump()
        | {
            "version": version.number,
            "program": program,
            "texts": texts_of(version),
            "variables": sorted(template.variables),
            "conversation": conversation_in(dataset, template),
        }
    )
