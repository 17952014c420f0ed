"""Imports an experiment's dataset, unless the very same file has been imported the same way."""

from contextlib import suppress
from dataclasses import dataclass
from hashlib import file_digest
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel

from promptgrove.core.collector import rare_collections
from promptgrove.core.data.roles import Roles, check_roles, guess_roles
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.prompting.prompt_texts import Turn
from promptgrove.core.prompting.rendering import PromptTemplate, media_templates
from promptgrove.core.prompting.templates import named_template
from promptgrove.core.text.digests import fingerprint
from promptgrove.core.text.excerpts import shorten
from promptgrove.datasets.changes.schemas import Keep, UpdatePreview
from promptgrove.datasets.first_look import blank_answer_notices
from promptgrove.datasets.schemas import DatasetView
from promptgrove.datasets.sides import notices_on_sides
from promptgrove.datasets.sources import (
    Contents,
    Source,
    notices_on_edits,
    preview_sync,
    state_of,
    sync_dataset,
)
from promptgrove.db.tables.datasets import Dataset
from promptgrove.experiments.files import ExperimentFile
from promptgrove.experiments.schemas import Experiment
from promptgrove.prompts.checks import check_reads_the_row
from promptgrove.tabular.attachments import attach_likely, attach_sent
from promptgrove.tabular.files import folder_of, read_table_file
from promptgrove.tabular.table import MAX_UPLOAD_BYTES, Table
from promptgrove.workspace.folder import Workspace
from promptgrove.workspace.settings import local_user


class _Receipt(BaseModel):
    """What came of reading a file. It only saves time, and may be deleted."""

    dataset_id: int
    state: str
    notices: list[str]
    order: list[int] | None


@dataclass(frozen=True)
class Imported:
    dataset: DatasetView
    notices: list[str]  # on how the file was read, and on what it changed
    order: list[int] | None  # the positions of the file's rows, unless they are 1, 2, 3 and so on


@rare_collections()
def import_dataset(
    workspace: Workspace, file: ExperimentFile, *, dry_run: bool = False, keep: Keep = "merge"
) -> Imported:
    path = None if dry_run else _receipt_path(workspace, file)
    if path and keep == "merge" and (known := _imported_before(workspace, path)):
        return known
    contents = _read(workspace, file, retrieve=not dry_run)
    table, roles = contents.table, contents.roles
    notices = [*table.notices, *notices_on_sides(workspace.db, table, roles)]
    notices += blank_answer_notices(table, roles)
    synced = sync_dataset(workspace, source_of(file), contents, local_user(), keep)
    order = None if synced.order == list(range(1, len(table.rows) + 1)) else synced.order
    # The file may have changed meanwhile, and the images that it names may change without it.
    if path and not table.files and path == _receipt_path(workspace, file):
        receipt = _Receipt(
            dataset_id=synced.dataset.id, state=synced.state, notices=notices, order=order
        )
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(receipt.model_dump_json().encode())
    return Imported(synced.dataset, [*notices, *synced.notices], order)


def preview_import(
    workspace: Workspace, file: ExperimentFile, keep: Keep = "merge"
) -> UpdatePreview | None:
    """What the file would change in its dataset. None if it has none yet."""
    return preview_sync(workspace, source_of(file), _read(workspace, file, retrieve=True), keep)


def pending_changes(workspace: Workspace, file: ExperimentFile) -> UpdatePreview | None:
    """Where that can be told without a call."""
    path = _receipt_path(workspace, file)
    if path is None or _imported_before(workspace, path):
        return None
    preview = preview_import(workspace, file)
    return preview if preview and not preview.is_empty else None


def source_of(file: ExperimentFile) -> Source:
    section, path = file.experiment.dataset, file.dataset_path
    if file.table and not section.name:  # so that one frame never replaces another
        return Source(shorten(", ".join(file.table.columns), 50), anonymous=True)
    return Source(section.name) if section.name else Source(path.stem, path, section.sheet)


def _read(workspace: Workspace, file: ExperimentFile, *, retrieve: bool) -> Contents:
    experiment, section = file.experiment, file.experiment.dataset
    table = file.table or read_table_file(file.dataset_path, section)
    if experiment.retrieval:
        from promptgrove.experiments import retrieval  # a prompt need not wait for it

        table = retrieval.with_blank_context(table, experiment.retrieval)
    roles = _roles(experiment, table)
    _attach_files(file, table, roles)
    calls = []
    if experiment.retrieval and retrieve:
        calls = retrieval.retrieve(workspace, file.folder, table, roles, experiment.retrieval)
    name = file.path.name if file.table else file.dataset_path.name
    return Contents(table, roles, section.seed, section.model_fields_set, name, calls)


def _turns_with_files(file: ExperimentFile) -> list[Turn]:
    """Of all its prompts, the turns that can send a row's files."""
    experiment, earlier = file.experiment, file.earlier.experiment.prompt if file.earlier else None
    entry = experiment.compare.challenger if experiment.compare else None
    challenger = entry.prompt_keys.get("messages") if entry else None
    written = (experiment.prompt, earlier, *experiment.prompts, *experiment.optimize.starts)
    prompts = (own.prompt for own in written if own)
    turns = [*(turn for prompt in prompts for turn in prompt.messages), *(challenger or ())]
    return [turn for turn in turns if turn.get("history") or isinstance(turn.get("content"), list)]


def _attach_files(file: ExperimentFile, table: Table, roles: Roles) -> None:
    """Only what a prompt sends as a file is one: a column of names may be meant as text."""
    experiment, folder = (
        file.experiment,
        folder_of(table, file.path if file.table else file.dataset_path),
    )
    if experiment.agent:
        return None
    if experiment.prompt is None:  # judges and labellers still need to see the inputs
        return attach_likely(table, folder, roles.expected)
    turns = _turns_with_files(file)
    chats = {roles.conversation, *(turn.get("history") for turn in turns)}
    sources = [source for _, source in media_templates(Prompt(turns), table.columns)]
    return attach_sent(table, folder, sources, [c for c in table.columns if c in chats])


def _receipt_path(workspace: Workspace, file: ExperimentFile) -> Path | None:
    """Named after all that shapes the rows and their roles. None for a file that is not plain."""
    experiment, source = file.experiment, file.dataset_path
    prompt, agent = experiment.prompt, experiment.agent
    reader = prompt.prompt if prompt else Prompt.short("", (agent and agent.input) or "")
    # Reading the file, or checking the template, reports what is wrong.
    with suppress(OSError, ValueError, InputError):
        if (
            not experiment.retrieval
            and source.is_file()
            and source.stat().st_size <= MAX_UPLOAD_BYTES
        ):
            with source.open("rb") as opened:
                content = file_digest(opened, "sha256").hexdigest()
            section = experiment.dataset.model_dump(exclude_unset=True)
            names = reader.variables.union(*(own.prompt.variables for own in experiment.prompts))
            used = sorted(names), _turns_with_files(file)
            return (
                workspace.home
                / "imports"
                / fingerprint(content, source_of(file).key, section, used, version("promptgrove"))
            )
    return None


def _imported_before(workspace: Workspace, path: Path) -> Imported | None:
    try:
        receipt = _Receipt.model_validate_json(path.read_bytes())
    except (OSError, ValueError):
        return None
    with workspace.db.read() as session:
        stored = session.get(Dataset, receipt.dataset_id)
        if stored is None or state_of(stored) != receipt.state:
            return None
        notices = [*receipt.notices, *notices_on_edits(session, stored)]
    return Imported(DatasetView.model_validate(stored), notices, receipt.order)


def _roles(experiment: Experiment, table: Table) -> Roles:
    """What the file says, then the prompt's columns as inputs, then what names suggest."""
    section, prompt = experiment.dataset, experiment.prompt
    named = section.model_dump(include=set(Roles.model_fields), exclude_unset=True)
    given = check_roles(
        Roles.model_validate(named | {"inputs": section.inputs or []}), table.columns
    )
    inputs = given.inputs
    barred, used = [given.expected] if given.expected else [], frozenset[str]()
    if prompt:
        template = PromptTemplate(prompt.prompt, table.columns, barred)
        if not (used := template.variables):  # or a dataset would be stored for nothing
            check_reads_the_row(template, set(table.columns) - set(barred))
        for other in experiment.prompts:
            used |= PromptTemplate(other.prompt, table.columns, barred).variables
    elif experiment.agent and (source := experiment.agent.input):
        used = named_template("agent's input", source, table.columns, barred).variables
    if used and given.conversation and given.conversation not in used:
        raise InputError(
            f"The conversation column is not used. Put {{{{{given.conversation}}}}} where each "
            "turn of the user goes."
        )
    inputs = inputs or [column for column in table.columns if column in used]
    guessed = guess_roles(table.columns, table.rows, used)
    taken = {*inputs, *(getattr(given, role) for role in named.keys() - {"inputs", "conversation"})}
    guesses = {
        role: column
        for role in ("expected", "category", "split", "conversation")
        if role not in named and (column := getattr(guessed, role))
        # A column that the prompt reads is no expected answer, but it may still be a category.
        if role != "expected" or column not in taken
        if column not in taken - set(inputs)
    }
    taken |= {column for role, column in guesses.items() if role != "conversation"}
    inputs = inputs or [column for column in guessed.inputs if column not in taken]
    return given.model_copy(update=guesses | {"inputs": inputs})
