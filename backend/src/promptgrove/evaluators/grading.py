"""Runs evaluators on outputs."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from promptgrove.core.concurrency import all_of
from promptgrove.core.data.edit_marks import Reads
from promptgrove.core.errors import ConflictError, InputError
from promptgrove.core.prompting.chat import Message, text_of
from promptgrove.core.prompting.media import TAG_START, untagged
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.scoring.grades import (
    Grade,
    NothingToScore,
    Scale,
    ScoringError,
)
from promptgrove.datasets.rows import Row
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.evaluators import Evaluator, EvaluatorVersion
from promptgrove.evaluators.definitions import (
    catalog_for,
    check_fits,
    code_fingerprint,
    is_built_in,
    runs_as_recorded,
)
from promptgrove.evaluators.graded import Graded
from promptgrove.evaluators.judges import Panel, panels, scale_of
from promptgrove.evaluators.reads import evaluator_reads
from promptgrove.evaluators.schemas import (
    Definition,
    FunctionDefinition,
    JudgeDefinition,
    RubricDefinition,
    Scorer,
    judge_model,
)
from promptgrove.evaluators.upgrades import bring_up_to_date
from promptgrove.jobs.model_access import Work
from promptgrove.llm.calls import CallFailed, Reply
from promptgrove.llm.keys import KeyStore
from promptgrove.llm.preflight import check_ready
from promptgrove.plugins.catalog import Catalog
from promptgrove.plugins.runner import PluginRunner
from promptgrove.workspace.folder import Workspace

Read = TypeVar("Read")
Chat = Sequence[Message] | None

BLIND = "The judge's model cannot read this row's images or PDFs, and graded without them."


@dataclass(frozen=True)
class Grader:
    scale: Scale
    ask: Callable[[Row, str, str | None, Chat, Prompt | None], Awaitable[Grade]]
    check_row: Callable[[Row], Awaitable[None]]  # raises NothingToScore as `ask` would, for free
    needs_format: bool = False
    reads: Reads = Reads()  # noqa: RUF009 (it is frozen)

    async def grade(
        self,
        row: Row,
        output: str,
        trace: str | None = None,
        chat: Chat = None,
        prompt: Prompt | None = None,
    ) -> Graded:
        """With a `chat`, the output is its transcript. `prompt` is the one that gave it."""
        try:
            grade = await self.ask(row, output, trace, chat, prompt)
            score = self.scale.normalise(grade.value)
            graded = Graded(score, grade.value, grade.feedback, dimensions=grade.dimensions)
        except NothingToScore as reason:
            graded = Graded(feedback=str(reason))
        except ScoringError as error:
            graded = Graded(error=str(error), raw_reply=error.raw_reply)
        except CallFailed as error:
            graded = Graded(error=str(error))
        graded.basis = self.reads.basis(row.edits)
        return graded

    async def excuse(self, row: Row) -> Graded | None:
        """For a failed output: if the row has nothing to score, the grade that says so."""
        with suppress(ScoringError):
            try:
                await self.check_row(row)
            except NothingToScore as reason:
                return Graded(feedback=str(reason), basis=self.reads.basis(row.edits))
        return None


def check_scorers(
    workspace: Workspace, dataset: Dataset, scorers: Sequence[Scorer]
) -> list[Catalog]:
    """Refuse evaluators that cannot run as recorded, and give each one's plugin catalog."""
    catalogs = []
    for scorer in scorers:
        if scorer.problem:
            raise InputError(scorer.problem)
        with workspace.db.read() as session:
            evaluator = session.get(Evaluator, scorer.id)
            version = session.get(EvaluatorVersion, scorer.version_id)
        catalog = catalog_for(workspace, evaluator.plugin_folder if evaluator else None)
        if not version or not runs_as_recorded(
            version.code_fingerprint, scorer.definition, catalog
        ):
            raise ConflictError(
                f'The evaluator "{scorer.name}" has changed since this job began. Start a new one.'
            )
        check_fits(scorer.definition, catalog, dataset)
        if model := judge_model(scorer.definition):
            check_ready(model, KeyStore(workspace.home))
        catalogs.append(catalog)
    return catalogs


@asynccontextmanager
async def open_graders(
    work: Work, dataset: Dataset, scorers: Sequence[Scorer]
) -> AsyncIterator[list[tuple[Scorer, Grader]]]:
    catalogs = await asyncio.to_thread(check_scorers, work.workspace, dataset, scorers)
    async with AsyncExitStack() as stack:
        graders = []
        for scorer, catalog in zip(scorers, catalogs, strict=True):
            definition = scorer.definition
            grader = await stack.enter_async_context(
                open_grader(work, dataset, definition, catalog)
            )
            if is_built_in(definition, catalog):
                code = code_fingerprint(definition, catalog)
                await bring_up_to_date(work.workspace.db, scorer.version_id, code, grader.grade)
            graders.append((scorer, grader))
        yield graders


@asynccontextmanager
async def open_grader(
    work: Work, dataset: Dataset, definition: Definition, catalog: Catalog
) -> AsyncIterator[Grader]:
    reads = evaluator_reads(dataset, definition)
    if not isinstance(definition, FunctionDefinition):
        yield replace(_judge(work, dataset, definition), reads=reads)
        return
    plugin = await asyncio.to_thread(catalog.get, definition.function)
    async with PluginRunner(catalog) as runner:
        grader = _function(runner, definition, plugin.scale, is_own=plugin.origin != "built-in")
        yield replace(grader, reads=reads)


async def ask_judge(
    work: Work, model: ModelSpec, messages: list[Message], parse: Callable[[str], Read]
) -> Read:
    """A reply that cannot be read is asked for again, and is never kept as the answer."""

    def read(reply: Reply) -> Read:
        if reply.problem:
            raise ScoringError(f"The judge gave no whole answer. {reply.problem}", reply.text)
        return parse(reply.text)

    return read(await work.gateway.show(model, messages, role="judge", check=read))


def _function(
    runner: PluginRunner, definition: FunctionDefinition, scale: Scale, *, is_own: bool
) -> Grader:
    async def ask(
        row: Row, output: str, trace: str | None, chat: Chat, prompt: Prompt | None
    ) -> Grade:
        name, config, cells = definition.function, definition.config, row.cells
        if any(TAG_START in cell for cell in cells.values()):
            cells = {column: untagged(cell) for column, cell in cells.items()}
        if trace:
            cells = {"trace": trace} | cells
        if chat:  # a match against the transcript would find the user's own words
            cells, output = {"transcript": output} | cells, text_of(chat[-1])
        form = prompt.response_format if prompt else None
        return await runner.run(name, cells, row.expected, output, config, form)

    async def check_row(row: Row) -> None:
        if _lacks_an_answer(row) or not is_own:  # a user's function may be slow, or cost money
            await ask(row, "", None, None, None)

    takes_prompts = definition.function == "json_schema" and definition.config.get("schema") is None
    return Grader(scale, ask, check_row, needs_format=takes_prompts)


def _judge(work: Work, dataset: Dataset, definition: JudgeDefinition | RubricDefinition) -> Grader:
    any_panel = panels(definition, dataset.columns)

    def panel_for(row: Row) -> Panel:
        panel = any_panel(row)
        if _lacks_an_answer(row) and not all(j.allows_blank_expected for j in panel.judges):
            raise NothingToScore("The expected answer is blank.")
        return panel

    async def check_row(row: Row) -> None:
        panel_for(row)

    async def ask(
        row: Row, output: str, trace: str | None, chat: Chat, prompt: Prompt | None
    ) -> Grade:
        panel = panel_for(row)
        requests = panel.requests(dataset, row, output, trace, prompt, is_chat=bool(chat))
        shown = f"{trace}\n{output}" if trace else output
        grades = await all_of(
            ask_judge(work, definition.model, request, partial(panel.read, index, shown))
            for index, request in enumerate(requests)
        )
        grade = panel.rubric.combine(grades) if panel.rubric else grades[0]
        if work.gateway.sight.missed_files(definition.model, requests[0]):
            return replace(grade, feedback=f"{BLIND} {grade.feedback}")
        return grade

    return Grader(scale_of(definition) or Scale(), ask, check_row)


def _lacks_an_answer(row: Row) -> bool:
    return row.expected is not None and not row.expected.strip()
