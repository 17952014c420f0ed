"""Writing cases stores none of them. Saving stores those that a person has kept, or none."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress

from promptgrove.authoring.generation.schemas import CasesRequest, GeneratedCases, ReviewedCases
from promptgrove.core.data.roles import Roles
from promptgrove.core.errors import InputError, PromptgroveError
from promptgrove.core.prompting.conversations import lists_turns
from promptgrove.core.prompting.media import TAG
from promptgrove.core.prompting.templates import variables
from promptgrove.core.text.formats import count
from promptgrove.datasets.changes.by_hand import revise_by_hand
from promptgrove.datasets.drafts import Draft
from promptgrove.datasets.importing import import_table
from promptgrove.datasets.rows import sample_of_search_rows
from promptgrove.datasets.schemas import DatasetView
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.jobs.model_access import open_work
from promptgrove.llm.keys import KeyStore
from promptgrove.llm.preflight import check_ready
from promptgrove.optimizations.added_cases import brief_for, stored_test
from promptgrove.optimizations.reflections import reflecting, reflection_room
from promptgrove.optimizer.cases.case_writing import Written, write_cases
from promptgrove.optimizer.cases.cases import Brief, GeneratedCase, cells_of, name_for
from promptgrove.tabular.table import Table
from promptgrove.verdicts.seen import record_reading
from promptgrove.workspace.folder import Workspace


def generate_cases(workspace: Workspace, request: CasesRequest) -> GeneratedCases:
    check_ready(request.model, KeyStore(workspace.home))
    brief, is_stored = _brief(workspace, request)

    async def run() -> Written:
        async with open_work(workspace) as work:
            return await write_cases(
                reflecting(work.gateway, request.model),
                brief,
                request.count,
                room=reflection_room(request.model, KeyStore(workspace.home)),
                sample=secrets.token_hex(8),  # whoever asks again wants other cases
                earlier=request.earlier,
                is_stored=is_stored,
            )

    written = asyncio.run(run())
    cause = written.problem or "It repeated cases that exist."
    if not written.cases:
        raise PromptgroveError(
            f"The model wrote no usable case, so nothing was saved. Try a stronger model. {cause}"
        )
    short = f"The model wrote {count(len(written.cases), 'usable case')} of {request.count}."
    return GeneratedCases(
        cases=written.cases,
        duplicates=written.duplicates,
        unusable=written.unusable,
        notices=[f"{short} {cause}"] if len(written.cases) < request.count else [],
    )


def _brief(
    workspace: Workspace, request: CasesRequest
) -> tuple[Brief, Callable[[GeneratedCase], bool]]:
    prompts = [prompt for prompt in request.prompts if prompt.strip()]
    if request.dataset_id:
        with workspace.db.read() as session:
            dataset = require(session, Dataset, request.dataset_id)
            rows = sample_of_search_rows(session, dataset)
            is_stored = stored_test(session, dataset)
        brief = brief_for(dataset, rows, request.task, prompts)
        for name in brief.inputs:
            if all(TAG.search(row.cells[name]) for row in rows):
                raise InputError(
                    f'The input "{name}" holds images or PDFs, which a model cannot write. '
                    "Add rows with their files instead."
                )
        shown = (row for row in rows if {n: row.cells[n] for n in brief.inputs} in brief.examples)
        record_reading(workspace.db, dataset, (row.position for row in shown), "generation")
        return brief, is_stored
    named: set[str] = set()
    for prompt in prompts:
        with suppress(InputError):  # it may be written for another template language
            named |= variables(prompt)
    inputs = request.inputs or sorted(named) or ["turns" if request.conversations else "input"]
    if request.conversations and len(inputs) > 1:
        raise InputError("Conversations are written for one input, which holds the turns. Name it.")
    conversation = inputs[0] if request.conversations else None
    return Brief(inputs, request.task, prompts, conversation, request.expected), lambda _: False


def as_table(cases: Sequence[GeneratedCase]) -> tuple[list[str], list[list[str]], Roles]:
    """The columns, rows and roles of a dataset that holds only these cases."""
    inputs = list(cases[0].inputs)
    _check_inputs(cases, inputs)
    turns = (name for name in inputs if all(lists_turns(case.inputs[name]) for case in cases))
    roles = Roles(
        inputs=inputs,
        expected=name_for("expected", inputs) if any(c.expected for c in cases) else None,
        category=name_for("category", inputs),
        conversation=next(turns, None),
    )
    rows = [cells_of(case, roles, inputs) for case in cases]
    return list(rows[0]), [list(row.values()) for row in rows], roles


def save_cases(workspace: Workspace, reviewed: ReviewedCases, author: str = "") -> DatasetView:
    """In a dataset that exists they become search rows, so its verdicts stay on its own rows."""
    if reviewed.dataset_id is None:
        columns, table, roles = as_table(reviewed.cases)
        return import_table(
            workspace, reviewed.name, Table(columns, table, "jsonl"), roles, author=author
        )
    with workspace.db.write() as session:
        dataset = require(session, Dataset, reviewed.dataset_id, lock=True)
        roles, is_stored = Roles.model_validate(dataset.roles), stored_test(session, dataset)
        if roles.output:
            raise InputError(
                "This dataset's rows came with outputs, which generated cases lack. "
                "Save them as a new dataset."
            )
        _check_inputs(reviewed.cases, roles.inputs)
        rows = [cells_of(c, roles, dataset.columns) for c in reviewed.cases if not is_stored(c)]
        if not rows:
            raise InputError("The dataset has all of these cases already.")
        added = [list(row.values()) for row in rows]
        draft = Draft(list(rows[0]), roles, dataset.split_seed, added=added, for_search=True)
        revise_by_hand(workspace.db, session, dataset, draft, author, "Generated cases")
        return DatasetView.model_validate(dataset)


def _check_inputs(cases: Sequence[GeneratedCase], inputs: Sequence[str]) -> None:
    for number, case in enumerate(cases, 1):
        if set(case.inputs) != set(inputs):
            raise InputError(f"Case {number} must have exactly these inputs: {', '.join(inputs)}.")
