"""Chosen calls become rows, with their outputs as existing outputs and their feedback as labels."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count

from sqlalchemy import delete
from sqlmodel import Session, col, select

from promptgrove.core.data.roles import CHAT, PRODUCTION_OUTPUT, SYSTEM, Roles
from promptgrove.core.data.splits import duplicate_keys
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.unrendering import Recovered
from promptgrove.core.text.formats import count as counted
from promptgrove.datasets.changes.by_hand import revise_by_hand
from promptgrove.datasets.drafts import Draft
from promptgrove.datasets.importing import create_dataset
from promptgrove.datasets.states import is_live, pages, states_at
from promptgrove.db.bulk import insert_many
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset, DatasetRow
from promptgrove.db.tables.production import CallInDataset, Feedback, ProductionCall
from promptgrove.db.tables.prompts import Version
from promptgrove.production.calls import conditions
from promptgrove.production.cases import TOOLS, Case, as_chat, leading_case
from promptgrove.production.labelling import label_rows
from promptgrove.production.schemas import MOST_CHOSEN, RowsAdded, RowsRequest
from promptgrove.production.variables import Variables
from promptgrove.prompts.service import add_to_history, visible_versions
from promptgrove.tabular.table import MAX_CELL_CHARACTERS, Table
from promptgrove.workspace.folder import Workspace

NOTE = "From production"
GONE = "no longer kept"
NO_MESSAGES = "sent without messages"
MISFIT = "made with a prompt that does not fit the dataset's columns"
TOO_LONG = f"with a text of over {MAX_CELL_CHARACTERS:,} characters"

Fitted = list[tuple[Case, Recovered]]


def make_rows(workspace: Workspace, request: RowsRequest, author: str) -> RowsAdded:
    left_out: Counter[str] = Counter()
    with workspace.db.read() as session:
        variables = Variables(session)
        cases = list(_cases(workspace, session, variables, request, left_out))
        if not cases:
            raise InputError(" ".join(_on_left_out(left_out)) or "No call matches.")
        if request.dataset_id:
            dataset = require(session, Dataset, request.dataset_id)
            draft, source = Draft.of(dataset), None
            prompts = [v.id for v in visible_versions(session, dataset.id) if v.model]
        else:
            draft, source = _new_draft(session, cases)
            prompts = [source.id] if source else []
        fitted = _fitted(cases, _reader(variables, draft, prompts), left_out)
    if not fitted:
        raise InputError(" ".join([*_on_left_out(left_out), "Try a new dataset."]))
    with workspace.db.write() as session:
        if request.dataset_id:
            dataset = require(session, Dataset, request.dataset_id, lock=True)
            draft = Draft.of(dataset)
            positions = _merge(session, dataset, draft, fitted)
            revise_by_hand(workspace.db, session, dataset, draft, author, NOTE)
        else:
            positions = _merge(session, None, draft, fitted)
            table, name = Table(draft.columns, draft.added, "jsonl"), request.name or ""
            dataset = create_dataset(workspace, session, name, table, draft.roles, 0, author, NOTE)
            if source:
                content = source.model_dump(include={"system", "user", "prompt", "model"})
                add_to_history(session, Version(**content, dataset_id=dataset.id, note=NOTE))
        _link(session, dataset, positions)
        labels = label_rows(session, dataset.id, set(positions.values()))
    return RowsAdded(
        dataset_id=dataset.id,
        added=len(draft.added),
        duplicates=len(fitted) - len(draft.added),
        labels=labels,
        notices=[*_on_left_out(left_out), *_on_guesses(fitted)],
    )


def _cases(
    workspace: Workspace,
    session: Session,
    variables: Variables,
    request: RowsRequest,
    left_out: Counter[str],
) -> Iterator[Case]:
    """In the order in which they arrived."""
    ids = set(request.call_ids or ())
    if request.filter:
        matching = select(ProductionCall.id).where(*conditions(workspace.db, request.filter))
        if len(ids := set(session.exec(matching.limit(MOST_CHOSEN + 1)))) > MOST_CHOSEN:
            raise InputError(f"Over {MOST_CHOSEN:,} calls match, the limit. Narrow the filter.")
    of_trace = col(Feedback.trace_id) == ProductionCall.trace_id
    query = select(ProductionCall, Feedback).outerjoin(Feedback, of_trace)
    for page in pages(sorted(ids)):
        own = query.where(col(ProductionCall.id).in_(page)).order_by(col(ProductionCall.id))
        found = session.exec(own).all()
        left_out[GONE] += len(page) - len(found)
        for call, said in found:
            if all(message["role"] == "system" for message in call.messages):
                left_out[NO_MESSAGES] += 1
                continue
            weight = 1 + bool(said.note) + 2 * (said.thumb == "down") if said else 0
            yield Case(
                *(call.id, call.messages, call.tools, call.output or "", call.version_id),
                variables.of(call.messages, call.version_id),
                weight if call.output else -1,
            )


def _new_draft(session: Session, cases: list[Case]) -> tuple[Draft, Version | None]:
    """With the version that becomes the new dataset's first prompt, if the calls had one."""
    leader = leading_case(cases)
    if leader.variables is None:
        varies = len({as_chat(case, [SYSTEM]).cells[SYSTEM] for case in cases}) > 1
        columns = [SYSTEM, CHAT, *[TOOLS] * any(case.tools for case in cases)]
        return Draft(columns, Roles(inputs=[*[SYSTEM] * varies, CHAT]), 0), None
    source, columns = require(session, Version, leader.version_id), list(leader.variables.cells)
    turns = require(session, Dataset, source.dataset_id).roles.get("conversation")
    roles = Roles(inputs=columns, conversation=turns if turns in columns else None)
    return Draft(list(columns), roles, 0), source


def _reader(
    variables: Variables, draft: Draft, prompts: list[int]
) -> Callable[[Case], Recovered | None]:
    """By the call's own version, or else by a prompt of the dataset that was copied by hand."""
    columns, expected = set(draft.columns), draft.roles.expected
    ranked = sorted(prompts, key=variables.own_characters)

    def readings(case: Case) -> Iterator[Recovered | None]:
        yield case.variables
        for version_id in reversed(ranked):
            yield variables.of(case.messages, version_id)
        if CHAT in draft.roles.inputs:
            yield as_chat(case, columns)

    def read(case: Case) -> Recovered | None:
        return next((r for r in readings(case) if r and {*r.cells} <= columns - {expected}), None)

    return read


def _fitted(
    cases: list[Case], read: Callable[[Case], Recovered | None], left_out: Counter[str]
) -> Fitted:
    fitted = []
    for case in cases:
        if (found := read(case)) is None:
            left_out[MISFIT] += 1
        elif max(map(len, (case.output, *found.cells.values()))) > MAX_CELL_CHARACTERS:
            left_out[TOO_LONG] += 1
        else:
            fitted.append((case, found))
    return fitted


def _merge(
    session: Session, dataset: Dataset | None, draft: Draft, fitted: Fitted
) -> dict[int, int]:
    """Fills in the draft, and gives each call's row. A stored row gains only a missing output."""
    output = draft.roles.output or _add_output_column(draft)
    named = [found.cells | {output: case.output} for case, found in fitted]
    rows = [[cells.get(name, "") for name in draft.columns] for cells in named]
    keys = duplicate_keys(draft.columns, rows, draft.roles)
    best: dict[str, int] = {}
    for index, key in enumerate(keys):
        if fitted[index][0].weight >= fitted[best.setdefault(key, index)][0].weight:
            best[key] = index
    known: dict[str, int] = {}
    if dataset:
        own = select(DatasetRow.duplicate_key, DatasetRow.position).filter_by(dataset_id=dataset.id)
        last_first = own.where(is_live(dataset)).order_by(col(DatasetRow.position).desc())
        known = {key: position for key, position in session.exec(last_first) if key in best}
        for state in states_at(session, dataset, list(known.values())).values():
            cells, text = state.named(dataset.columns), named[best[state.duplicate_key]][output]
            if text and not cells.get(output, "").strip():
                draft.change(state, cells | {output: text})
    new = [key for key in best if key not in known]
    draft.added = [rows[best[key]] for key in new]
    known |= zip(new, count(dataset.row_count + 1 if dataset else 1), strict=False)
    return {case.call_id: known[key] for (case, _), key in zip(fitted, keys, strict=True)}


def _add_output_column(draft: Draft) -> str:
    names = (PRODUCTION_OUTPUT + (f"_{number}" if number > 1 else "") for number in count(1))
    draft.columns.append(name := next(name for name in names if name not in draft.columns))
    draft.roles = draft.roles.model_copy(update={"output": name})
    return name


def _link(session: Session, dataset: Dataset, positions: dict[int, int]) -> None:
    for page in pages(positions):
        own = delete(CallInDataset).filter_by(dataset_id=dataset.id)
        session.connection().execute(own.where(col(CallInDataset.call_id).in_(page)))
        links = [{"call_id": c, "dataset_id": dataset.id, "position": positions[c]} for c in page]
        insert_many(session, CallInDataset, links)


def _on_left_out(left_out: Counter[str]) -> list[str]:
    return [f"Left out: {counted(n, 'call')} {cause}." for cause, n in (+left_out).items()]


def _on_guesses(fitted: Fitted) -> list[str]:
    if not (guesses := sum(not found.is_certain for _, found in fitted)):
        return []
    return [
        f"In {counted(guesses, 'call')}, the messages do not show where one variable ends and the "
        "next begins. Their rows give the same messages, but check their cells."
    ]
