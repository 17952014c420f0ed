"""Which failures a model is to read, what it is shown of each, and what that will take."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel
from sqlmodel import select

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.chat import Message
from promptgrove.core.prompting.media import untagged
from promptgrove.datasets.marked_rows import inputs_of
from promptgrove.datasets.rows import SAMPLE_ROWS, load_rows, pages
from promptgrove.db.tables.annotations import Annotation
from promptgrove.evaluators.schemas import Scorer
from promptgrove.insights.kinds.service import KIND, readable_rows, stored_kinds
from promptgrove.insights.kinds.wording import Case, batches, naming_request
from promptgrove.insights.schemas import KindsForecast, KindsRequest
from promptgrove.jobs.service import find_or_add_job
from promptgrove.labels.service import labels_by_text
from promptgrove.labels.verdicts import heeded
from promptgrove.llm.budget import Budget
from promptgrove.llm.estimates import Estimate, estimate_call, total
from promptgrove.llm.keys import KeyStore
from promptgrove.llm.preflight import check_ready
from promptgrove.optimizations.problem import columns_read, outcome_of
from promptgrove.optimizations.reflections import criteria_of, reflection_room
from promptgrove.prompts.service import texts_of, version_name
from promptgrove.runs.arrays import any_by_row
from promptgrove.runs.forecast import forecast_of
from promptgrove.runs.narrowing import failed_outputs, still_failing
from promptgrove.runs.results import load_results
from promptgrove.runs.sheet import Sheet
from promptgrove.verdicts.seen import record_reading
from promptgrove.workspace.folder import Workspace

NAMING_TOKENS, SORTING_TOKENS = 1200, 400  # of a usual reply
THUMBS = {"up": "A person approved this output", "down": "A person rejected this output"}


class KindsParams(BaseModel):
    version_id: int
    scorers: list[Scorer]
    request: KindsRequest


@dataclass(frozen=True)
class Reading:
    task: str
    room: int  # characters of one request
    batches: list[list[Case]]
    names_kinds: bool  # from the first batch


def plan_reading(workspace: Workspace, sheet: Sheet, request: KindsRequest) -> Reading:
    """The failures that are left to sort, of the sheet's one version."""
    (arrays,) = sheet.arrays
    version, failed = arrays.version, failed_outputs(sheet, arrays)
    with sheet.db.read() as session:
        stored = [] if request.afresh else stored_kinds(session, version.id)
        notes = select(Annotation.position).where(Annotation.note != "")
        noted = set(session.exec(notes.where(Annotation.dataset_id == sheet.dataset.id)))
    done = still_failing(arrays, failed, (member for kind in stored for member in kind.members))
    left = np.flatnonzero(any_by_row(failed) & readable_rows(sheet) & ~done) + 1
    # Shuffled, since a file may be sorted by its answers. What people wrote is read first.
    shuffled = np.random.default_rng(0).permutation(left).tolist()
    most = max(0, request.max_failures - int(done.sum()))
    chosen = sorted(shuffled, key=lambda position: position not in noted)[:most]
    cases = list(_cases(sheet, {at: int(failed[at - 1].argmax()) for at in chosen}))
    room = reflection_room(request.model, KeyStore(workspace.home))
    return Reading(_task(sheet), room, list(batches(cases, room)), names_kinds=not stored)


def _columns(sheet: Sheet) -> list[str]:
    (version,) = sheet.versions
    read = [] if version.output_column else columns_read(sheet.dataset, [version])
    return read or inputs_of(sheet.dataset)


def _task(sheet: Sheet) -> str:
    (version,) = sheet.versions
    texts = {} if version.output_column else texts_of(version)
    parts = [f"The system's prompt, {name}:\n{text}" for name, text in texts.items() if text]
    criteria = criteria_of(sheet.scorers)
    return "\n\n".join([*parts, *([f"Its outputs are scored by:\n{criteria}"] if criteria else [])])


def _cases(sheet: Sheet, repeats: dict[int, int]) -> Iterator[Case]:
    columns = _columns(sheet)
    for page in pages(repeats):
        with sheet.db.read() as session:
            rows = load_rows(session, sheet.dataset, page)
            results = load_results(session, sheet.versions[0].id, page, dataset=sheet.dataset)
            labels = labels_by_text(session, sheet.dataset.id, page)
        for row in rows:
            result = results[row.position, repeats[row.position]]
            fields = [(f"Input, {column}", untagged(row.cells[column])) for column in columns]
            fields += [("Expected", row.expected or ""), ("Output", result.text or "(none)")]
            fields.append(("Evaluators", outcome_of(result, sheet.scorers).feedback))
            fields += [
                (THUMBS.get(label.thumb or "", "A person noted"), label.note or "(no note)")
                for label in heeded(labels.get((row.position, result.digest), []))
            ]
            yield Case(row.position, result.digest, [field for field in fields if field[1]])


def note_as_read(sheet: Sheet, reading: Reading) -> None:
    positions = [case.position for batch in reading.batches for case in batch]
    # Picking the failures reads the others' scores too. A verdict without just the failures
    # would flatter this version, unless they are few among many.
    searched = (np.flatnonzero(readable_rows(sheet)) + 1).tolist()
    read = searched if len(searched) <= SAMPLE_ROWS else positions
    record_reading(sheet.db, sheet.dataset, read, "assistant", _columns(sheet))


def forecast_kinds(workspace: Workspace, sheet: Sheet, request: KindsRequest) -> KindsForecast:
    """It is refused here whenever it would be at the start."""
    (arrays,) = sheet.arrays
    check_ready(request.model, KeyStore(workspace.home), Budget(max_cost=request.max_cost))
    if not (any_by_row(failed_outputs(sheet, arrays)) & readable_rows(sheet)).any():
        raise InputError(
            f"{version_name(arrays.version)} has no failures on the search rows. Run and score "
            "it, or give some of its outputs a thumb down."
        )
    reading = plan_reading(workspace, sheet, request)
    read = reading.batches[: request.max_calls]
    calls = total(
        estimate_call(
            request.model,
            [Message(role="user", content=naming_request(reading.task, batch, reading.room))],
            NAMING_TOKENS if reading.names_kinds and not number else SORTING_TOKENS,
        )
        for number, batch in enumerate(read)
    )
    forecast = forecast_of(Estimate(), Estimate(), calls)
    return KindsForecast(**vars(forecast), failures=sum(map(len, read)))


def prepare_kinds(workspace: Workspace, sheet: Sheet, request: KindsRequest) -> int:
    """The id of a job that finds the kinds of the sheet's one version, ready to start."""
    forecast_kinds(workspace, sheet, request)
    (version,) = sheet.versions
    params = KindsParams(version_id=version.id, scorers=sheet.scorers, request=request)
    title = f"Find the kinds of failure of {version_name(version)} on {sheet.dataset.name}"
    with workspace.db.write() as session:
        return find_or_add_job(session, sheet.dataset, KIND, title, params).id
