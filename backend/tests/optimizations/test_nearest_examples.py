"""A search whose winner chooses worked examples for each input, and what then uses that winner."""

import json
import random

import pytest

import promptgrove
from promptgrove.core.prompting.rendering import PromptTemplate
from promptgrove.core.prompting.unrendering import Unrendering
from promptgrove.prompts.keys import PromptView
from support.optimizing import Bench
from support.product import ok
from support.provider import last_message
from support.search import SOUNDS, current_prompt, tagged

ASKED = [f"the {animal} in field {n}" for n, animal in enumerate([*SOUNDS] * 40)]


def sound(asked):
    return SOUNDS[asked.split()[1]]


def copy_the_last_examples(body):
    """A model that heeds only its instructions, and the four examples next to the input."""
    asked = last_message(body)
    if body["model"] == "reflect":
        return tagged(current_prompt(asked) + " A duck goes quack.")
    heeded = json.dumps([body["messages"][0], *body["messages"][-9:-1]])
    return sound(asked) if asked.split()[1] in heeded else "moo"


def prepare(product, answer=sound):
    product.provider.respond = copy_the_last_examples
    rows = [("q", "a"), *((asked, answer(asked)) for asked in ASKED)]
    dataset = product.dataset(*rows, roles={"inputs": ["q"], "expected": "a"})
    product.evaluator(dataset)
    return Bench(product, None, dataset, product.version(dataset, system="Name the sound."))


def chooses_examples(bench, run):
    details = (bench.get(run, f"/candidates/{one['id']}") for one in run["candidates"])
    return any("most like it" in detail["examples"] for detail in details)


@pytest.mark.parametrize("calls", [260, 600], ids=["climbing", "evolving"])
def test_an_application_gets_the_examples_that_were_tested_and_its_calls_are_known_again(
    product, calls
):
    bench = prepare(product)
    run = bench.optimize(max_calls=calls, test_rows=40)
    assert (run["test"]["verdict"], run["test"]["candidate"]) == ("better", 1)
    assert chooses_examples(bench, run) and "5 that are most like each input" in run["changes"][-1]
    tested = [call["messages"] for call in bench.calls()]
    assert all(messages[-1] not in messages[:-1] for messages in tested)

    path = f"/optimizations/{run['id']}/candidates/{run['best_id']}/promote"
    promoted = ok(product.http.post(path, json={"name": "nearest", "replace": True}))
    held = {example["user"] for example in promoted["messages"][-1]["nearest"]["examples"]}
    final_test = tested[-80:]
    assert len(held) >= 50 and held.isdisjoint(messages[-1]["content"] for messages in final_test)
    sent = max(final_test, key=len)
    values = {"q": sent[-1]["content"]}
    assert promptgrove.get_prompt("nearest", server=product.url).messages(values) == sent

    prompt = PromptView(messages=promoted["messages"]).prompt
    assert Unrendering(prompt, ["q"]).recover(sent).cells == values
    without = PromptTemplate(prompt, ["q"]).messages(values)
    assert Unrendering(prompt, ["q"]).recover([*without[:-3], without[-1]]) is None

    # A second search starts from the winner, and scores it on no row that it holds.
    product.provider.requests.clear()
    again = Bench(product, None, bench.dataset, promoted["version_id"])
    second = again.optimize(max_calls=200, test_rows=40)
    assert 0 < second["candidates"][0]["rows"] <= second["search_rows"] - len(held)
    assert held.isdisjoint(map(last_message, bench.calls()))


@pytest.mark.parametrize("options", [{"nearest_examples": 0}, {"max_calls": 130, "test_rows": 20}])
def test_every_input_gets_the_same_examples_on_request_or_on_a_small_budget(product, options):
    bench = prepare(product)
    run = bench.optimize(**{"max_calls": 260, "test_rows": 40} | options)
    assert "worked examples" in run["changes"][-1] and not chooses_examples(bench, run)


def test_no_examples_are_chosen_where_like_inputs_have_unlike_answers(product):
    rng = random.Random(0)
    bench = prepare(product, lambda asked: rng.choice([*SOUNDS.values()]))
    run = bench.optimize(max_calls=260, test_rows=40)
    assert any(one["edit"] == "examples" for one in run["candidates"])
    assert not chooses_examples(bench, run)
