"""Programs and evaluators that are callables."""

import asyncio
import signal
import threading
from functools import partial

import aiohttp
import pytest

import promptgrove
from benchmarks.arena.world import SEED_PROMPT
from support.arena import play

ROWS = [{"id": n, "q": f"word {n}", "a": f"WORD {n}"} for n in range(40)]
KEYS = {"data": ROWS, "expected": "a", "evaluators": ["exact_match"]}


def test_a_pipeline_is_optimized_promoted_and_fetched(project):
    world, rows = play(project.provider, rows=160)

    def pipeline(texts, row):
        usage = {"prompt_tokens": 7, "completion_tokens": 2}
        queue = world.answer(texts["route"], row["q"])
        return {"content": queue, "trace": {"step": "looked it up"}, "usage": usage}

    async def metric(row, output):
        return {"score": output == row.expected, "feedback": f"It belongs in {row['a']}."}

    keys = {
        "program": pipeline,
        "texts": {"route": SEED_PROMPT, "reply": "Write to {name}."},
        "data": [{"q": q, "a": a} for q, a in rows[1:]],
        "expected": "a",
        "evaluators": [metric],
        "reflection_model": project.model("reflect"),
        "max_calls": 400,
    }
    result = promptgrove.optimize(**keys)
    assert promptgrove.optimize(**keys).optimization_id == result.optimization_id
    assert world.true_score(result.texts["route"]) > world.true_score(SEED_PROMPT)
    assert "{name}" in result.texts["reply"]
    assert result.spend.input_tokens > 7 * result.spend.task_calls
    assert "looked it up" in str(project.provider.calls_to("reflect"))

    promptgrove.promote(result.version_id, "pipeline")
    fetched = promptgrove.get_prompt("pipeline")
    assert fetched.texts == result.texts
    with pytest.raises(promptgrove.PromptgroveError, match="texts"):
        fetched.request({"q": "x"})


def test_only_what_has_changed_is_run_again(project):
    calls, marks, settings = [], [], {"case": str.upper}

    class Pipeline:
        def run(self, ending, texts, row):
            calls.append(row)
            return settings["case"](row["q"]) + ending

    def evaluate(ending="", least=1):
        def metric(row, output):
            marks.append(output)
            return (output == row.expected) >= least

        program = partial(Pipeline().run, ending)
        return promptgrove.evaluate(**KEYS | {"evaluators": [metric]}, program=program).score

    assert (evaluate(), evaluate(), len(calls), len(marks)) == (1, 1, 40, 40)
    assert calls[0].keys() == {"q"}
    assert (evaluate(least=2), len(calls), len(marks)) == (0, 40, 80)
    assert (evaluate(ending=" more"), len(calls)) == (0, 80)
    settings["case"] = str.lower
    assert (evaluate(), len(calls)) == (0, 120)


def test_two_lambdas_are_two_evaluators_and_texts_can_be_compared(project):
    lengths = {"function": lambda row, output: len(output) > 6, "weight": 0}
    result = promptgrove.compare(
        **KEYS | {"evaluators": [lambda row, output: output == row["a"], lengths]},
        program=lambda texts, row: f"{texts['word']} {row['id']}",
        texts={"word": "word"},
        challenger={"texts": {"word": "WORD"}},
    )
    assert (result.verdict, result.difference) == ("better", 1)
    assert result.to_pandas()[["v2 lambda", "v2 lambda_2"]].sum().tolist() == [40, 30]


def test_an_exception_scores_worst_and_shows_where_it_was(project):
    def fragile(texts, row):
        return row["q"].upper() * (1 // (int(row["id"]) >= 16))

    for _ in range(2):  # the second time, only the rows that fail are run
        result = promptgrove.evaluate(**KEYS, program=fragile)
        assert (result.score, result.errors) == (0.6, 16)
    assert "ZeroDivisionError" in str(result)
    assert 'in fragile\n    return row["q"].upper()' in result.first_errors[0].error


@pytest.mark.parametrize("rows", [3, 500])
def test_an_exception_that_every_row_gets_stops_the_run(project, rows):
    calls = []

    def peeking(texts, row):
        calls.append(row)
        return row["a"]

    data = [{"q": n, "a": n} for n in range(rows)]
    with pytest.raises(promptgrove.PromptgroveError, match="never the expected answer") as caught:
        promptgrove.evaluate(**KEYS | {"data": data}, program=peeking)
    assert isinstance(caught.value.__cause__, KeyError)
    assert len(calls) <= 20


async def test_async_callables_use_the_clients_of_the_callers_loop(project):
    async with aiohttp.ClientSession() as session:

        async def ask(texts, row):
            body = {"model": "task", "messages": [{"role": "user", "content": row["q"].upper()}]}
            async with session.post(url, json=body) as response:
                return (await response.json())["choices"][0]["message"]["content"]

        url = f"{project.provider.base_url}/chat/completions"
        await ask({}, ROWS[0])
        assert promptgrove.evaluate(**KEYS, program=ask).score == 1
        assert (await promptgrove.aevaluate(**KEYS, program=ask, fresh=True)).score == 1
        assert await ask({}, ROWS[1]) == "WORD 1"
    assert len(project.provider.requests) == 82


@pytest.mark.parametrize("how", ["plain", "in a loop", "cancelled"])
def test_an_interrupt_loses_nothing(project, how):
    calls, tasks = [], []

    async def slow(texts, row):
        calls.append(row["q"])
        if len(calls) == 10 and tasks:
            tasks.pop().cancel()
        elif len(calls) == 10:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        await asyncio.sleep(0.2 if 10 <= len(calls) < 20 else 0)
        return row["q"].upper()

    keys = KEYS | {"program": slow, "max_concurrency": 2}

    async def in_a_loop():
        if how == "cancelled":
            tasks.append(asyncio.current_task())
            await promptgrove.aevaluate(**keys)
        promptgrove.evaluate(**keys)

    loop = asyncio.new_event_loop()
    with pytest.raises(asyncio.CancelledError if how == "cancelled" else KeyboardInterrupt):
        promptgrove.evaluate(**keys) if how == "plain" else loop.run_until_complete(in_a_loop())
    loop.close()
    assert len(calls) < 40
    assert promptgrove.evaluate(**keys).score == 1
    assert sorted(calls) == sorted(row["q"] for row in ROWS)


def test_a_programs_calls_in_flight_stay_within_max_tokens(project):
    def wordy(texts, row):
        return {"content": row["q"], "usage": {"input_tokens": 900, "output_tokens": 100}}

    keys = {"program": wordy, "texts": {"a": "One."}, "challenger": {"texts": {"a": "Two."}}}
    result = promptgrove.compare(**KEYS, **keys, repeats=2, max_tokens=22_500)
    assert 16_000 <= result.spend.input_tokens + result.spend.output_tokens <= 22_500
