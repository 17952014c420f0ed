"""What is optimized in a request, and what the result says of it."""

import json
import re

from support.optimizing import Bench, prepare
from support.product import ok
from support.provider import last_message
from support.search import SOUNDS, current_prompt, tagged

ANIMALS = [
    ("q", "a"),
    *((f"the {a} in field {n}", SOUNDS[a]) for n, a in enumerate([*SOUNDS] * 30)),
]
RULES = "".join(f" A {animal} goes {sound}." for animal, sound in SOUNDS.items())


def zoo(product, respond, **prompt):
    product.provider.respond = respond
    dataset = product.dataset(*ANIMALS, roles={"inputs": ["q"], "expected": "a"})
    product.evaluator(dataset)
    return Bench(product, None, dataset, product.version(dataset, **prompt))


def test_the_winner_has_example_turns_an_account_and_a_shorter_rival(product):
    def respond(body):
        asked = last_message(body)
        if body["model"] == "reflect":
            return f"<why>It named no sounds.</why>{tagged(current_prompt(asked) + RULES)}"
        animal, earlier = asked.split()[1], json.dumps(body["messages"][:-1])
        return SOUNDS[animal] if animal in earlier and not asked.endswith("7") else "moo"

    bench = zoo(product, respond, system="Name the sound.")
    run = bench.optimize(max_calls=260, test_rows=30)
    best = bench.get(run, f"/candidates/{run['best_id']}")

    assert run["test"]["verdict"] == "better"
    assert run["changes"][0] == "It named no sounds."
    assert re.search(r"\d+ worked examples .* as chat turns", run["changes"][-2])
    for request in bench.calls():  # no row is asked of a prompt that shows its answer
        *earlier, asked = request["messages"]
        assert asked not in earlier
    shorter = run["candidates"][run["shorter"]["candidate_id"]]
    assert shorter["length"] <= 0.75 * best["length"] and shorter["rows"] >= 8
    assert best["texts"]["system"].count("A duck") == 1  # though each reflection adds it again
    report = product.http.get(f"/optimizations/{run['id']}/report.md").text
    assert all(part in report for part in ("It named no", "A shorter prompt", best["examples"]))
    assert 'run by the model "task"' in last_message(bench.calls("reflect")[0])

    # A second search starts from the winner, and never scores it on its own examples.
    path = f"/optimizations/{run['id']}/candidates/{best['id']}/promote"
    promoted = ok(product.http.post(path, json={"name": "sounds"}))
    assert [turn["role"] for turn in promoted["messages"][:3]] == ["system", "user", "assistant"]
    product.provider.requests.clear()
    Bench(product, None, bench.dataset, promoted["version_id"]).optimize(
        max_calls=200, test_rows=30
    )
    assert bench.calls()
    assert all(r["messages"][-1] not in r["messages"][:-1] for r in bench.calls())


def test_descriptions_are_optimized_and_all_else_in_a_tool_stays(product):
    def tool(description, of_sound):
        sound = {"type": "string", "enum": [*SOUNDS.values()], "description": of_sound}
        parameters = {"type": "object", "properties": {"sound": sound}, "required": ["sound"]}
        function = {"name": "play", "description": description, "parameters": parameters}
        return {"type": "function", "function": function}

    def respond(body):
        if body["model"] == "reflect":
            texts = {"tool play": "Plays it.", "tool play: sound": RULES}
            return "".join(f"<name>{name}</name>{tagged(text)}" for name, text in texts.items())
        animal = last_message(body).split()[1]
        return SOUNDS[animal] if animal in json.dumps(body["tools"]) else "moo"

    bench = zoo(product, respond, system="Use the tool.", tools=[tool("Plays.", "A sound.")])
    run = bench.optimize(max_calls=120, test_rows=30, worked_examples=False)
    assert run["test"]["candidate"] == 1
    winner = ok(product.http.get(f"/versions/{run['candidates'][run['best_id']]['version_id']}"))
    assert winner["tools"] == [tool("Plays it.", RULES.strip())]
    assert winner["messages"][0]["content"] == "Use the tool."


def test_the_grid_has_the_winners_rows_at_the_default_budget(product):
    bench = prepare(product, rows=600)
    run = bench.optimize()
    own = bench.get(run, "/grid")["scores"][run["best_id"]]
    rows = run["candidates"][run["best_id"]]["rows"]
    assert len(own) - own.count(None) >= min(rows, 60) >= 8


def test_a_run_says_that_its_proposals_and_new_cases_were_of_no_use(product):
    bench = zoo(product, lambda body: "moo", system="Name the sound.")
    run = bench.optimize(max_calls=200, test_rows=20, add_cases=4)
    dropped, cases = run["notices"]
    assert "could not be used" in dropped and "holds no new prompt" in dropped
    assert "added 0 of 4 cases" in cases and "usable" in cases
