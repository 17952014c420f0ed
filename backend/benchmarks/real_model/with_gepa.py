"""A search by the gepa library."""

from types import SimpleNamespace

import gepa
from gepa.adapters.default_adapter.default_adapter import DefaultAdapter, EvaluationResult

from benchmarks.real_model.provider import Provider
from benchmarks.real_model.tasks import Task, grade

# Of the settings tried in the simulated worlds, this one has the best mean score at 400 calls.
VALIDATION_ROWS = 30
MINIBATCH = 20


def optimize(task: Task, provider: Provider, calls: int, seed: int) -> str:
    """gepa's best prompt. It finishes the step that it is in, so it may go over `calls`."""
    usage = provider.usage
    rows = [
        {"input": case.input, "answer": case.expected, "additional_context": {}}
        for case in task.search
    ]
    adapter = DefaultAdapter(
        lambda messages: provider.answer(messages[0]["content"], messages[1]["content"]),
        lambda row, output: EvaluationResult(*grade(output, row["answer"])),
    )

    def reflect(request: str) -> str:
        messages = [{"role": "user", "content": request}]
        return provider.reflect(messages, f"{seed}-{usage.reflections}")[0]

    result = gepa.optimize(
        seed_candidate={"prompt": task.prompt},
        trainset=rows[VALIDATION_ROWS:],
        valset=rows[:VALIDATION_ROWS],
        adapter=adapter,
        reflection_lm=reflect,
        reflection_minibatch_size=MINIBATCH,
        candidate_selection_strategy="current_best",
        # Steps whose calls are all repeats cost nothing, so steps need a cap of their own.
        stop_callbacks=lambda state: usage.task_calls >= calls or state.i > calls,
        logger=SimpleNamespace(log=lambda message: None),
        seed=seed,
    )
    return str(result.best_candidate["prompt"])
