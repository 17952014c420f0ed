"""What a reflection model is shown, and how it is asked."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress

from sqlmodel import Session

from promptgrove.core.prompting.chat import Message
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.prompting.row_views import RowViewer, with_files
from promptgrove.datasets.rows import Row
from promptgrove.db.tables.datasets import Dataset
from promptgrove.evaluators.schemas import JudgeDefinition, Scorer
from promptgrove.jobs.model_access import Work
from promptgrove.labels.service import labels_by_text
from promptgrove.labels.verdicts import heeded, verdict_of
from promptgrove.llm.calls import CallFailed, CapReached, PromptFailed, Reply
from promptgrove.llm.context import context_window
from promptgrove.llm.gateway import Gateway
from promptgrove.llm.keys import KeyStore
from promptgrove.optimizer import problem

CHARACTERS_PER_TOKEN = 3  # on the safe side for English
MOST_REFLECTION_CHARACTERS = 60_000
MOST_FILES_SHOWN = 8  # in one reflection


def reflecting(
    gateway: Gateway,
    reflector: ModelSpec,
    rows: Sequence[problem.Row] = (),
    keys: dict[str, str] | None = None,
) -> Callable[[list[Message], str], Awaitable[tuple[str, bool]]]:
    """`keys` is given the key of each sample's call, for `forget_reflection`."""
    files = {label: part for row in rows for label, part in row.files.items()}

    async def ask(messages: list[Message], sample: str) -> Reply:
        if (shown := with_files(messages, files, MOST_FILES_SHOWN)) != messages:
            with suppress(PromptFailed):  # as when they do not fit: the text is still of use
                return await gateway.show(reflector, shown, "reflection", sample)
        return await gateway.complete(reflector, messages, role="reflection", sample=sample)

    async def reflect(messages: list[Message], sample: str) -> tuple[str, bool]:
        try:
            reply = await ask(messages, sample)
        except CapReached as error:
            raise problem.OutOfBudget(str(error)) from None
        except CallFailed as error:
            raise problem.ReflectionFailed(str(error)) from None
        if keys is not None:
            keys[sample] = reply.key
        return reply.text, reply.finish_reason == "length"

    return reflect


async def forget_reflection(work: Work, keys: Mapping[str, str], sample: str) -> None:
    key = keys[sample]  # another call of this sample may take its place meanwhile
    await work.writer.flush()
    work.gateway.forget(key)


def criteria_of(scorers: Sequence[Scorer]) -> str:
    """What a reflection is told of how outputs are scored."""
    return "\n".join(
        f"- {s.name}: {d.judge}"
        if isinstance(d := s.definition, JudgeDefinition)
        else f"- {s.name}"
        for s in scorers
        if s.weight
    )


def rows_for_reflection(
    session: Session,
    dataset: Dataset,
    columns: Sequence[str],
    rows: Sequence[Row],
    prompt: Prompt | None = None,
) -> list[problem.Row]:
    notes = defaultdict(list)
    texts = labels_by_text(session, dataset.id, [row.position for row in rows]).values()
    said = [(label, verdict_of(labels)) for labels in texts for label in heeded(labels)]
    # A reflection reads a row's last few, and a written note says more than a bare thumb.
    for label, verdict in sorted(said, key=lambda own: (bool(own[0].note), own[0].id)):
        notes[label.position].append(problem.Note(label.id, label.note, label.output_text, verdict))
    prompts = [prompt] if prompt else []
    histories = [turn["history"] for p in prompts for turn in p.messages if "history" in turn]
    viewer = RowViewer(prompts, dataset.columns, histories)
    views = (viewer.view(row.cells, columns) for row in rows)
    return [
        problem.Row(view.cells, row.expected, row.category, notes[row.position], view.files)
        for row, view in zip(rows, views, strict=True)
    ]


def reflection_room(reflector: ModelSpec, keys: KeyStore) -> int:
    """Characters for a request, leaving a third of the context for the reply."""
    return min(
        MOST_REFLECTION_CHARACTERS, context_window(reflector, keys) * 2 // 3 * CHARACTERS_PER_TOKEN
    )
