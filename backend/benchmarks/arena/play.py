"""Runs our search in a simulated world, in this process."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field

from benchmarks.arena.world import SEED_PROMPT, World
from promptgrove.core.prompting.chat import Message, text_of
from promptgrove.optimizer.problem import Outcome, Problem, Row
from promptgrove.optimizer.state import Candidate

SEARCH_ROWS = 300
CAPACITY = 64  # calls in flight


def count_tokens(request: str, reply: str) -> int:
    """As the arena's server counts them."""
    return len(request) // 4 + len(reply) // 4 + 2


def feedback(output: str, expected: str) -> str:
    return "" if output == expected else f'Expected "{expected}", but the output was "{output}".'


@dataclass
class Player:
    """The world's two models as the search's callables, with counters and optional delays."""

    world: World
    rows: int = SEARCH_ROWS
    task_seconds: float = 0.0
    reflect_seconds: float = 0.0
    spent: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self._rows = self.world.rows(self.rows)
        self._slots = asyncio.Semaphore(CAPACITY)
        self._rng = random.Random(self.world.seed)

    def problem(self, calls: int) -> Problem:
        return Problem(
            rows=[Row({"ticket": row["ticket"]}, row["queue"]) for row in self._rows],
            starts=[{"system": SEED_PROMPT, "user": "{{ticket}}"}],
            evaluate=self.evaluate,
            reflect=self.reflect,
            max_calls=calls,
            example_form="turns",
        )

    def prompt_of(self, candidate: Candidate) -> str:
        """All that comes before the ticket, joined as the arena's server joins it."""
        turns = [f"{self._rows[e.row]['ticket']}\n{e.answer}" for e in candidate.examples]
        return "\n".join([candidate.texts["system"], *turns])

    async def evaluate(self, candidate: Candidate, index: int) -> Outcome:
        system, row = self.prompt_of(candidate), self._rows[index]
        output = self.world.answer(system, row["ticket"])
        tokens = count_tokens(system + row["ticket"], output)
        self.spent.update(task_calls=1, task_tokens=tokens)
        await self._wait(self.task_seconds)
        score = float(output == row["queue"])
        return Outcome(score, output, feedback(output, row["queue"]), tokens=tokens)

    async def reflect(self, messages: list[Message], sample: str) -> tuple[str, bool]:
        request = "\n\n".join(text_of(message) for message in messages)
        reply = self.world.reflect(request, int(sample.split()[-1]))
        self.spent.update(reflect_calls=1, reflect_tokens=count_tokens(request, reply))
        await self._wait(self.reflect_seconds)
        return reply, False

    async def _wait(self, seconds: float) -> None:
        if seconds:
            async with self._slots:
                await asyncio.sleep(seconds * self._rng.lognormvariate(-0.125, 0.5))  # mean 1
