"""Runs the `gepa` library in a simulated world, in this process."""

from __future__ import annotations

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Lock, Semaphore
from types import SimpleNamespace
from typing import Any

import gepa
from gepa.adapters.default_adapter.default_adapter import DefaultAdapter
from gepa.strategies.proposal_sampling import PxNSampling
from gepa.strategies.proposal_selection import BestImprovement

from benchmarks.arena.play import CAPACITY, SEARCH_ROWS, count_tokens
from benchmarks.arena.world import SEED_PROMPT, World


@dataclass(frozen=True)
class Arm:
    """One way to configure gepa."""

    validation_rows: int = 100
    minibatch: int = 3
    parent: str = "pareto"
    proposals: int = 1
    memoise: bool = True  # a repeated call is free and does not count


ARMS = {
    "default": Arm(memoise=False),
    "small-val": Arm(validation_rows=30),
    "greedy": Arm(validation_rows=50, minibatch=10, parent="current_best"),
    "greedy-wide": Arm(validation_rows=30, minibatch=20, parent="current_best"),
    "parallel": Arm(validation_rows=50, minibatch=10, parent="current_best", proposals=4),
}


@dataclass
class Models:
    """The world's two models, with counters and the same delays as the server."""

    world: World
    memoise: bool
    task_seconds: float = 0.0
    reflect_seconds: float = 0.0
    spent: Counter[str] = field(default_factory=Counter)
    seen: set[tuple[str, str]] = field(default_factory=set)
    lock: Lock = field(default_factory=Lock)
    slots: Semaphore = field(default_factory=lambda: Semaphore(CAPACITY))

    def task(self, requests: list[list[dict[str, str]]], **_: Any) -> list[str]:
        keys = [(messages[0]["content"], messages[-1]["content"]) for messages in requests]
        replies = {key: self.world.answer(*key) for key in keys}
        with self.lock:
            paid = list(set(keys) - self.seen) if self.memoise else keys
            self.seen.update(keys)
            tokens = sum(count_tokens("".join(key), replies[key]) for key in paid)
            self.spent.update(task_calls=len(paid), task_tokens=tokens)
        self._wait(len(paid), self.task_seconds)
        return [replies[key] for key in keys]

    def batch_complete(self, requests: list[list[dict[str, str]]], **_: Any) -> list[str]:
        replies = []
        for messages in requests:
            request = messages[-1]["content"]
            replies.append(self.world.reflect(request, self.spent["reflect_calls"]))
            self.spent.update(reflect_calls=1, reflect_tokens=count_tokens(request, replies[-1]))
        self._wait(len(requests), self.reflect_seconds)
        return replies

    def __call__(self, request: str) -> str:
        return self.batch_complete([[{"content": request}]])[0]

    def _wait(self, calls: int, seconds: float) -> None:
        def one_call(_: int) -> None:
            with self.slots:
                time.sleep(seconds * random.lognormvariate(-0.125, 0.5))

        if calls and seconds:
            with ThreadPoolExecutor(calls) as pool:
                list(pool.map(one_call, range(calls)))


class ConcurrentAdapter(DefaultAdapter):  # type: ignore[misc]  # gepa has no type hints for mypy
    """gepa's default adapter, with every row and every candidate of a step run at once."""

    def __init__(self, models: Models) -> None:
        super().__init__(models.task)
        self._lm = SimpleNamespace(batch_complete=models.task)

    def batch_evaluate(self, items: list[Any], *, capture_traces: bool = True) -> list[Any]:
        with ThreadPoolExecutor(max(len(items), 1)) as pool:
            return list(pool.map(lambda i: self.evaluate(i[1], i[0], capture_traces), items))


class RandomBatches:
    """Independent minibatches, so that parallel proposals see different rows."""

    def __init__(self, size: int, seed: int) -> None:
        self.size, self.rng = size, random.Random(seed)

    def next_minibatch_ids(self, loader: Any, _state: Any) -> list[Any]:
        return self.rng.sample(list(loader.all_ids()), self.size)


class Silent:
    def log(self, message: str) -> None:
        pass


def optimize(models: Models, arm: Arm, budget: int) -> str:
    """The prompt that gepa returns once it has made `budget` task calls (it may overshoot)."""
    world = models.world
    rows = [
        {"input": row["ticket"], "answer": row["queue"], "additional_context": {}}
        for row in world.rows(SEARCH_ROWS)
    ]
    options: dict[str, Any] = {"reflection_minibatch_size": arm.minibatch}
    if arm.proposals > 1:
        options = {
            "batch_sampler": RandomBatches(arm.minibatch, world.seed),
            "sampling_strategy": PxNSampling(p=1, n=arm.proposals),
            "selection_strategy": BestImprovement(),
        }
    result = gepa.optimize(
        seed_candidate={"prompt": SEED_PROMPT},
        trainset=rows[arm.validation_rows :],
        valset=rows[: arm.validation_rows],
        adapter=ConcurrentAdapter(models),
        reflection_lm=models,
        candidate_selection_strategy=arm.parent,
        stop_callbacks=lambda state: models.spent["task_calls"] >= budget or state.i > budget,
        logger=Silent(),
        seed=world.seed,
        **options,
    )
    return str(result.best_candidate["prompt"])
