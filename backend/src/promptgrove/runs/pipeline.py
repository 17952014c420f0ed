"""The one way that a row becomes a scored output, in runs, trials and searches alike."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from promptgrove.core.concurrency import all_of
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.chat import Message
from promptgrove.core.prompting.conversations import (
    awaits_reply,
    messages_for,
    script_of,
    transcript,
)
from promptgrove.core.prompting.history import UnsendableRow, not_stored
from promptgrove.core.prompting.media import file_names_in, is_not_stored
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.scoring.outputs import OutputStatus
from promptgrove.core.text.digests import text_digest
from promptgrove.datasets.rows import Row
from promptgrove.db.database import require
from promptgrove.db.tables.prompts import Version
from promptgrove.evaluators.grading import Grader
from promptgrove.evaluators.schemas import Scorer
from promptgrove.jobs.model_access import Work
from promptgrove.llm.calls import CallFailed, PromptFailed, Reply, TimedOut
from promptgrove.llm.route import Agent
from promptgrove.prompts.stored import prompt_of
from promptgrove.runs.results import Result, store_results
from promptgrove.runs.subjects import Subject
from promptgrove.verdicts.fates import needs_call, needs_mark, scores_worst


@dataclass(frozen=True)
class Pipeline:
    work: Work
    graders: Sequence[tuple[Scorer, Grader]]
    store: bool = True
    at_terminal: bool = False  # a command runs it, and not a server on somebody's request
    generation: int = 0  # outputs of an earlier generation are asked for afresh
    fresh: bool = False  # so are the judges, and what the model does now replaces what it did
    _paid_for: set[tuple[int, float | None]] = field(default_factory=set)  # digests and latencies
    _agents: dict[int, Agent] = field(default_factory=dict)  # by version
    _prompts: dict[int, Prompt] = field(default_factory=dict)  # by version

    async def run(self, subject: Subject, row: Row, repeat: int = 0, generation: int = 0) -> Result:
        result = await self._generate(subject, row, repeat, generation)
        self._write(result, None)
        await self.score(row, result)
        return result

    async def complete(
        self, subject: Subject | None, row: Row, repeat: int, stored: Result | None
    ) -> Result:
        """Make the calls that one output still needs. Without a subject, it is only scored."""
        if subject is None or not self.needs_call(stored):
            assert stored
            if self.fresh and subject is None:
                stored.grades.clear()
            await self.score(row, stored)
            return stored
        generation = max(self.generation, stored.generation if stored else 0)
        result = await self._generate(subject, row, repeat, generation)
        if stored and (stored.status, stored.error) == (OutputStatus.REFUSED, result.error):
            result.status = stored.status  # a silence that was put down to the prompt stays so
        if not (result.replayed or needs_call(result.status)):
            self._paid_for.add((result.digest, result.latency))
        if stored and self._keeps(stored, result):
            return result if stored.generation < self.generation else stored
        self._write(result, None)
        await self.score(row, result)
        return result

    def needs_call(self, stored: Result | None) -> bool:
        return not stored or needs_call(stored.status) or stored.generation < self.generation

    def blame_silence(self, just_asked: Sequence[Result]) -> None:
        """Of two versions asked for one row together, if one alone is silent, that is its fault."""
        if any((other.digest, other.latency) in self._paid_for for other in just_asked):
            for result in just_asked:
                if result.status == OutputStatus.SILENT:
                    result.status = OutputStatus.REFUSED
                    blamed = replace(result)
                    for scored_by in (None, *blamed.grades):
                        self._write(blamed, scored_by)

    def _keeps(self, stored: Result, result: Result) -> bool:
        """An outage replaces nothing that has a score. Only in a fresh run do other failures."""
        if result.status == OutputStatus.FAILED:
            return stored.status != OutputStatus.FAILED
        return bool(needs_call(result.status) and not needs_call(stored.status) and not self.fresh)

    async def score(self, row: Row, result: Result) -> None:
        """Have each evaluator score the result, unless it has."""
        if result.status != OutputStatus.DONE:
            await self._excuse(row, result)
            return
        prompt = await self.prompt_for(result.version_id)

        async def grade(scorer: Scorer, grader: Grader) -> None:
            result.grades[scorer.version_id] = await grader.grade(
                row, result.text, result.trace, result.chat, prompt
            )
            self._write(result, scorer.version_id)

        is_new = not result.grades
        await all_of(
            grade(scorer, grader)
            for scorer, grader in self.graders
            if is_new or needs_mark(result.status, result.mark_by(scorer))
        )

    async def _excuse(self, row: Row, result: Result) -> None:
        """A failure scores worst only on a row where an answer would have had a score."""
        for scorer, grader in self.graders if scores_worst(result.status) else ():
            if scorer.version_id not in result.grades and (graded := await grader.excuse(row)):
                result.grades[scorer.version_id] = graded
                self._write(result, scorer.version_id)

    async def prompt_for(self, version_id: int) -> Prompt:
        if version_id not in self._prompts:
            self._prompts[version_id] = await asyncio.to_thread(self._stored_prompt, version_id)
        return self._prompts[version_id]

    def _stored_prompt(self, version_id: int) -> Prompt:
        with self.work.workspace.db.read() as session:
            return prompt_of(require(session, Version, version_id))

    def _note_format(self, subject: Subject) -> None:
        """Before a call is paid for whose output could not be scored."""
        form = subject.template.prompt.response_format
        for scorer, grader in self.graders:
            if grader.needs_format and (form is None or form.get("type") == "text"):
                raise InputError(
                    f'The evaluator "{scorer.name}" has no schema, and the prompt has no '
                    "response_format to take one from. Give either of them a schema."
                )
        self._prompts[subject.version_id] = subject.template.prompt

    async def _generate(self, subject: Subject, row: Row, repeat: int, generation: int) -> Result:
        self._note_format(subject)
        place = (subject.version_id, row.position, repeat, generation)
        basis = subject.reads.basis(row.edits)
        sample = f"{repeat}/{generation}" if repeat or generation else ""
        try:
            if subject.conversation:
                reply, chat = await self._converse(subject, subject.conversation, row, sample)
            else:
                messages, chat = subject.template.messages(row.cells), None
                reply = await self._ask(subject, messages, row, sample)
        except (CallFailed, UnsendableRow) as error:
            return Result(
                *place, _status_after(error), digest=0, text="", error=str(error), basis=basis
            )
        text = transcript(chat) if chat else reply.text
        result = Result(
            *place,
            _status_of(reply),
            digest=text_digest(text),
            text=text,
            reasoning=reply.reasoning,
            error=reply.problem,
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
            cost=reply.cost,
            latency=reply.latency,
            chat=chat,
            replayed=reply.replayed,
            basis=basis,
        )
        if not isinstance(subject.target, ModelSpec):
            result.trace, result.reasoning = reply.reasoning or None, ""
            result.error = reply.problem and "The agent's reply was empty."
        return result

    async def _converse(
        self, subject: Subject, column: str, row: Row, sample: str
    ) -> tuple[Reply, list[Message]]:
        """The last reply, with the measures of them all, and the whole exchange."""
        script = script_of(row.cells[column])
        chat: list[Message] = []
        replies: list[Reply] = []
        for index, turn in enumerate(script):
            chat.append(turn)
            if awaits_reply(script, index):
                messages = messages_for(subject.template, row.cells, column, chat)
                try:
                    replies.append(await self._ask(subject, messages, row, sample))
                except CallFailed as error:
                    raise type(error)(f"Turn {len(replies) + 1}: {error}") from None
                chat.append(Message(role="assistant", content=replies[-1].text))
                if replies[-1].problem:
                    break
        return _together(replies), chat

    async def _ask(self, subject: Subject, messages: list[Message], row: Row, sample: str) -> Reply:
        gateway, target = self.work.gateway, subject.target
        if isinstance(target, ModelSpec):
            for name in filter(is_not_stored, file_names_in(messages)):
                raise not_stored(row.position, name)
            asked = subject.template.request(messages)
            return await gateway.complete(target, asked, role="task", sample=sample)
        if subject.version_id not in self._agents:
            from promptgrove.agents.transport import agent_for

            self._agents[subject.version_id] = agent_for(
                target, subject.files, self.work.workspace.home, at_terminal=self.at_terminal
            )
        request = subject.agent_request(messages, row.cells)
        return await gateway.ask_agent(self._agents[subject.version_id], request, sample)

    def _write(self, result: Result, scored_by: int | None) -> None:
        if self.store:
            self.work.writer.add(store_results, (result, scored_by))


def _status_of(reply: Reply) -> OutputStatus:
    if reply.is_blank:
        return OutputStatus.SILENT
    return OutputStatus.CUT_OFF if reply.problem else OutputStatus.DONE


def _status_after(error: CallFailed | UnsendableRow) -> OutputStatus:
    if isinstance(error, TimedOut):
        return OutputStatus.SILENT
    return OutputStatus.REFUSED if isinstance(error, PromptFailed) else OutputStatus.FAILED


def _together(replies: Sequence[Reply]) -> Reply:
    costs = [reply.cost for reply in replies if reply.cost is not None]
    asides = (f"Turn {n}:\n{r.reasoning}" for n, r in enumerate(replies, 1) if r.reasoning)
    return replace(
        replies[-1],
        reasoning="\n\n".join(asides),
        input_tokens=sum(reply.input_tokens for reply in replies),
        output_tokens=sum(reply.output_tokens for reply in replies),
        cost=sum(costs) if len(costs) == len(replies) else None,
        latency=sum(reply.latency for reply in replies),
        replayed=all(reply.replayed for reply in replies),
    )
