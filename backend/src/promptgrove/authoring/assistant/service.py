"""One reflection on request, with the optimizer's wording and checks. It reads no test row."""

import asyncio
import secrets
from collections.abc import Sequence

from promptgrove.authoring.assistant.schemas import DraftRequest, EditRequest, Proposal
from promptgrove.core.data.answer_labels import classes_among
from promptgrove.core.errors import InputError, PromptgroveError
from promptgrove.core.prompting.chat import Message
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.text.diffs import diff_texts
from promptgrove.core.text.excerpts import shorten
from promptgrove.datasets.rows import (
    SAMPLE_ROWS,
    load_rows,
    sample_of_search_rows,
    search_positions,
)
from promptgrove.datasets.starter import bare_user_template
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.jobs.model_access import open_work
from promptgrove.labels.service import labels_on_rows
from promptgrove.llm.keys import KeyStore
from promptgrove.llm.preflight import check_ready
from promptgrove.optimizations.problem import outcome_of
from promptgrove.optimizations.reflections import reflecting, reflection_room, rows_for_reflection
from promptgrove.optimizer.checks import Limits, check_blanks, check_echo, check_texts
from promptgrove.optimizer.config import SearchOptions
from promptgrove.optimizer.evidence import CASES_PER_REFLECTION
from promptgrove.optimizer.pool import default_max_length, descriptions_in, evolving
from promptgrove.optimizer.replies import Unusable, read_reply
from promptgrove.optimizer.requests import Briefing, Case, sent_back, write_request
from promptgrove.optimizer.state import Evidence
from promptgrove.optimizer.wording import ORDERS, STYLES
from promptgrove.prompts.checks import template_for
from promptgrove.prompts.keys import shown_keys
from promptgrove.runs.filters import matching_positions
from promptgrove.runs.results import load_results
from promptgrove.runs.schemas import RowFilter
from promptgrove.runs.sheet import open_sheet
from promptgrove.verdicts.seen import record_reading
from promptgrove.workspace.folder import Workspace

ATTEMPTS = 2
ROWS_FOR_A_DRAFT = 5


def propose_edit(workspace: Workspace, dataset_id: int, request: EditRequest) -> Proposal:
    prompt = request.prompt
    name, texts = _text_to_edit(prompt, request.template)
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        used = template_for(dataset, prompt).variables
    columns = [column for column in dataset.columns if column in used]
    briefing = Briefing(
        edit="targeted",
        names=[name],
        titles={own: place.title for own, place in prompt.places().items()},
        texts=texts,
        # A person who asks for a change may well want a long prompt written anew.
        limits=Limits(
            default_max_length([texts]), plain=descriptions_in(prompt.places()), may_rewrite=True
        ),
        is_terse=True,
        wish=request.wish,
    )
    version_id = request.version_id
    cases = _failures(workspace, dataset, version_id, prompt, columns) if version_id else []
    return _propose(workspace, request.model, prompt, briefing, cases)


def _text_to_edit(prompt: Prompt, wanted: str) -> tuple[str, dict[str, str]]:
    """Its name, and the texts that the model is shown."""
    texts = prompt.texts()
    if wanted != "auto" and wanted not in texts:
        raise InputError(f'The prompt has no text "{wanted}". It has: {", ".join(texts)}.')
    shown = {name: text for name, text in texts.items() if name in ("system", "user", wanted)}
    return evolving(shown, SearchOptions())[0] if wanted == "auto" else wanted, shown


def draft_prompt(workspace: Workspace, dataset_id: int, request: DraftRequest) -> Proposal:
    with workspace.db.read() as session:
        dataset = require(session, Dataset, dataset_id)
        inputs, sample = dataset.roles["inputs"], sample_of_search_rows(session, dataset)
        rows = sample[:: len(sample) // ROWS_FOR_A_DRAFT + 1]
        readable = rows_for_reflection(session, dataset, inputs, rows)
    texts = {"system": "", "user": bare_user_template(inputs)}
    briefing = Briefing(
        edit="draft",
        names=["system"],
        texts=texts,
        limits=Limits(default_max_length([texts])),
        is_terse=True,
        style=STYLES[-1],
        task=request.task or f"Give the right answer for each {' and '.join(inputs)}.",
        labels=classes_among(row.expected for row in sample),
    )
    cases = [Case(row.position, read) for row, read in zip(rows, readable, strict=True)]
    record_reading(workspace.db, dataset, (row.position for row in rows), "assistant")
    return _propose(workspace, request.model, Prompt.short(**texts), briefing, cases)


def _failures(
    workspace: Workspace, dataset: Dataset, version_id: int, prompt: Prompt, columns: list[str]
) -> list[Case]:
    """The search rows with a written note, and the version's worst ones."""
    query = RowFilter(versions=[version_id], side="search", show="failures", sort="score")
    sheet = open_sheet(workspace, dataset.id, query)
    failed = matching_positions(sheet, query)[:CASES_PER_REFLECTION]
    with workspace.db.read() as session:
        search = search_positions(session, dataset)
        labels = sorted(labels_on_rows(session, dataset.id, search), key=lambda label: -label.id)
        noted = list(dict.fromkeys(label.position for label in labels if label.note))
        room = CASES_PER_REFLECTION - min(len(failed), CASES_PER_REFLECTION // 2)
        positions = list(dict.fromkeys([*noted[:room], *failed]))[:CASES_PER_REFLECTION]
        rows = rows_for_reflection(
            session, dataset, columns, load_rows(session, dataset, positions), prompt
        )
        results = load_results(session, version_id, positions)
    # Picking the worst rows reads the others' scores too. A verdict without just the version's
    # failures would flatter it, unless they are few among many.
    ranked = search if failed and len(search) <= SAMPLE_ROWS else []
    record_reading(workspace.db, dataset, [*positions, *ranked], "assistant", columns)

    def worst(position: int) -> Evidence | None:
        own = [outcome_of(r, sheet.scorers) for r in results.values() if r.position == position]
        if not (answered := [outcome for outcome in own if outcome.output]):
            return None
        shown = min(answered, key=lambda outcome: outcome.score or 0)
        return Evidence(
            candidate=0,
            row=position,
            score=shown.score or 0,
            output=shown.output,
            feedback=shown.feedback,
        )

    return [Case(p, row, worst(p)) for p, row in zip(positions, rows, strict=True)]


def _propose(
    workspace: Workspace,
    model: ModelSpec,
    prompt: Prompt,
    briefing: Briefing,
    cases: Sequence[Case],
) -> Proposal:
    check_ready(model, KeyStore(workspace.home))
    new, shown = asyncio.run(_ask(workspace, model, briefing, cases))
    return Proposal(
        **shown_keys(prompt.with_texts(new)),
        diff=diff_texts(briefing.texts, new, "current", "proposed"),
        rows_read=[case.index for case in shown],
        notes_read=sum(bool(note.text) for case in shown for note in case.notes),
    )


async def _ask(
    workspace: Workspace, model: ModelSpec, briefing: Briefing, cases: Sequence[Case]
) -> tuple[dict[str, str], Sequence[Case]]:
    old, name = briefing.texts, briefing.names[0]
    written = write_request(briefing, cases, reflection_room(model, KeyStore(workspace.home)))
    if written is None:
        raise InputError(
            "The prompt is too long for this model to read and rewrite. "
            "Choose a model with a larger context window."
        )
    request, shown = written
    async with open_work(workspace) as work:
        reflect = reflecting(work.gateway, model, [case.row for case in shown])
        for _ in range(ATTEMPTS):
            # A sample of its own each time, or asking again would replay the same proposal.
            reply, cut_off = await reflect(
                [Message(role="user", content=request)], secrets.token_hex(8)
            )
            try:
                text = read_reply(reply, cut_off, {name: old[name]}).texts[name]
                check_echo(text, f"{old[name]}\n{briefing.wish}", ORDERS)
                if briefing.wish:  # which may be to take out a block or change a schema
                    check_blanks(name, text, old[name], name in briefing.limits.plain)
                else:
                    check_texts({**old, name: text}, old, briefing.limits)
                if text.split() == old[name].split():
                    raise Unusable("It changes nothing.")
            except Unusable as flaw:
                reason = str(flaw)
                request = sent_back(request, reason)
            else:
                return {**old, name: text}, shown
    raise PromptgroveError(
        f"The model gave no usable prompt in {ATTEMPTS} tries, so nothing was changed. Reword the "
        f'request, or use a stronger model. {reason} It replied: "{shorten(reply, 200)}"'
    )
