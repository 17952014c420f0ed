"""A simulated task model and reflection model whose true score is known exactly.

The task is to route support tickets to queues. Hidden rules say which topic goes
where. Both models read plain text, so any optimizer can play in its own format.
"""

from __future__ import annotations

import math
import random
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from statistics import NormalDist, fmean

QUEUES = ["AMBER", "BIRCH", "CORAL", "DELTA", "EMBER", "FJORD", "GROVE", "HAZEL"]
SEED_PROMPT = "Route the support ticket to the right queue. Reply with the queue's name only."
FILLER = "think carefully about what the customer needs before you settle on an answer"
FRESH_IDS = range(900_000, 901_000)  # rows that no dataset contains

TICKET = re.compile(r"Ticket (\d+):")
QUEUE = re.compile("|".join(QUEUES))
RULE = re.compile(r"Send topic-(\d+) tickets to ([A-Z]+)")
HABIT = re.compile(r"Apply habit-(\d+)")
GUIDANCE = re.compile(r"^Guidance:\n((?:\* .*\n?)*)", re.MULTILINE)


@dataclass(frozen=True)
class Spec:
    """What a world rewards. Effects are in log-odds of a right answer."""

    topics: int = 30
    skew: float = 0.8  # Zipf exponent of the topics' frequencies
    rule_gain: float = 3.5  # effect of the right rule on its topic
    label_noise: float = 0.0  # share of dataset rows whose label is wrong
    insight: float = 0.8  # chance that a failure taken in yields the rule it suggests
    blunder: float = 0.05  # chance that it yields a random rule instead
    attention: float = 5.0  # failures one reflection takes in; more add little
    forget: float = 0.02  # chance that a rewrite loses each existing line
    habit_rate: float = 0.3  # chance that a rewrite adds a general habit
    habit_mean: float = -0.05
    habit_spread: float = 0.15
    churn: float = 0.25  # share of rows whose luck is drawn anew when the prompt changes
    bloat: float = 0.08  # loss per 100 words of prompt


WORLDS = {
    # Many facts to learn from feedback, and a capable reflection model.
    "rules": Spec(),
    # Wrong labels, and a reflection model that blunders, forgets and takes in little.
    "noisy": Spec(label_noise=0.12, insight=0.5, blunder=0.25, attention=2, forget=0.08, churn=0.5),
    # Failures teach little; gains come from trying general edits, most of them harmful.
    "habits": Spec(rule_gain=0.4, habit_rate=0.9, habit_mean=-0.1, habit_spread=0.4),
    # No prompt beats another. An honest optimizer reports no improvement.
    "flat": Spec(rule_gain=0, habit_mean=0, habit_spread=0, bloat=0, churn=0.6),
}


@dataclass(frozen=True)
class Reading:
    """What the task model takes from a prompt."""

    rules: dict[int, set[str]]
    worked_topics: set[int]
    shift: float


@dataclass(frozen=True)
class World:
    """A frozen value, so its bounded method caches hold nothing that needs freeing."""

    spec: Spec
    seed: int = 0

    def rows(self, count: int) -> list[dict[str, str]]:
        """A dataset with the columns `ticket` and `queue`."""
        ids = range(1000, 1000 + count)
        return [{"ticket": self._text(i), "queue": self._label(i)} for i in ids]

    def true_score(self, prompt: str) -> float:
        """Expected accuracy of `prompt` on fresh rows with right labels."""
        reading = self._read(prompt)
        return fmean(self._chance(reading, topic, ease) for topic, ease in self._fresh_rows)

    def answer(self, prompt: str, message: str) -> str:
        """The task model: a deterministic reply to the last ticket in `message`."""
        ids = TICKET.findall(message)
        if not ids:
            return "I see no ticket."
        row = int(ids[-1])
        topic = self._topic(row)
        redrawn = self._draw("churn", prompt, row) < self.spec.churn
        luck = self._draw("luck", prompt if redrawn else "", row)
        if luck < self._chance(self._read(prompt), topic, self._ease(row)):
            return self._queue(topic)
        return self._other_queue(topic, "miss", row)

    def reflect(self, request: str, nonce: int = 0) -> str:
        """The reflection model: rewrites the first prompt in `request` from its failures."""
        spec, rng = self.spec, random.Random(self._draw("reflect", request, nonce))
        first, *others = [block.splitlines() for block in GUIDANCE.findall(request)] or [[]]
        lines = [line for line in first if rng.random() >= spec.forget]
        lines += [line for block in others for line in block if rng.random() < 0.8]

        lessons = self._lessons(GUIDANCE.sub("", request))
        taken_in = min(1.0, spec.attention / max(len(lessons), 1)) ** 0.8
        for topic, queue in lessons.items():
            if rng.random() >= taken_in:
                continue
            roll = rng.random()
            if roll < spec.insight + spec.blunder:
                target = queue if roll < spec.insight else rng.choice(QUEUES)
                lines = [line for line in lines if f"topic-{topic} " not in line]
                lines.append(f"* Send topic-{topic} tickets to {target}.")
        if rng.random() < spec.habit_rate:
            lines.append(f"* Apply habit-{rng.randrange(10**6)}.")
        if rng.random() < 0.5:
            lines.append(f"* Reminder {rng.randrange(10**6)}: {FILLER}.")

        prompt = "\n".join([SEED_PROMPT, "Guidance:", *dict.fromkeys(lines)])
        if "<new_prompt>" in request:
            return f"<new_prompt>\n{prompt}\n</new_prompt>"
        return f"```\n{prompt}\n```"

    def _lessons(self, text: str) -> dict[int, str]:
        """Per topic with a failure in `text`, the queue that most of its labels suggest."""
        votes: dict[int, Counter[str]] = {}
        failed: dict[int, None] = {}
        parts = TICKET.split(text)[1:]
        for number, after in zip(parts[::2], parts[1::2], strict=True):
            row, named = int(number), set(QUEUE.findall(after))
            if self._label(row) in named:
                votes.setdefault(self._topic(row), Counter())[self._label(row)] += 1
                if len(named) > 1:
                    failed[self._topic(row)] = None
        return {topic: votes[topic].most_common(1)[0][0] for topic in failed}

    @lru_cache(maxsize=2048)  # noqa: B019
    def _read(self, prompt: str) -> Reading:
        spec = self.spec
        rules: dict[int, set[str]] = {}
        for topic, queue in RULE.findall(prompt):
            rules.setdefault(int(topic), set()).add(queue)
        habits = sum(
            spec.habit_mean + spec.habit_spread * self._normal("habit", habit)
            for habit in sorted(set(HABIT.findall(prompt)))
        )
        shift = 2 * math.tanh(habits / 2) - spec.bloat * len(prompt.split()) / 100
        return Reading(rules, {self._topic(int(row)) for row in TICKET.findall(prompt)}, shift)

    def _chance(self, reading: Reading, topic: int, ease: float) -> float:
        if queues := reading.rules.get(topic):
            effect = fmean(1.0 if queue == self._queue(topic) else -0.6 for queue in queues)
        else:
            effect = 0.35 if topic in reading.worked_topics else 0.0
        return 1 / (1 + math.exp(-(ease + reading.shift + effect * self.spec.rule_gain)))

    @cached_property
    def _fresh_rows(self) -> list[tuple[int, float]]:
        return [(self._topic(row), self._ease(row)) for row in FRESH_IDS]

    @cached_property
    def _weights(self) -> list[float]:
        return [rank**-self.spec.skew for rank in range(1, self.spec.topics + 1)]

    @lru_cache(maxsize=8192)  # noqa: B019
    def _topic(self, row: int) -> int:
        rng = random.Random(self._draw("topic", row))
        return rng.choices(range(self.spec.topics), self._weights)[0]

    @lru_cache(maxsize=8192)  # noqa: B019
    def _ease(self, row: int) -> float:
        return -0.3 + self._normal("topic-ease", self._topic(row)) + self._normal("ease", row)

    def _text(self, row: int) -> str:
        return f"Ticket {row}: I need help with topic-{self._topic(row)} on my account."

    @lru_cache(maxsize=8192)  # noqa: B019
    def _queue(self, topic: int) -> str:
        return QUEUES[int(self._draw("queue", topic) * len(QUEUES))]

    def _other_queue(self, topic: int, *key: object) -> str:
        others = [queue for queue in QUEUES if queue != self._queue(topic)]
        return others[int(self._draw(*key) * len(others))]

    def _label(self, row: int) -> str:
        topic = self._topic(row)
        mislabelled = self._draw("noise", row) < self.spec.label_noise
        return self._other_queue(topic, "label", row) if mislabelled else self._queue(topic)

    def _draw(self, *key: object) -> float:
        """A uniform number in (0, 1) fixed by the world's seed and `key`."""
        digest = blake2b(repr((self.seed, key)).encode(), digest_size=6).digest()
        return (int.from_bytes(digest) + 0.5) / 2**48

    def _normal(self, *key: object) -> float:
        return NormalDist().inv_cdf(self._draw(*key))
