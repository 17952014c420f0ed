import json

import promptgrove
from support.provider import last_message


def test_a_conversation_is_run_turn_by_turn_and_judged_as_a_whole(product):
    history = [{"role": "user", "content": "a"}, {"role": "assistant", "content": "given"}, "b"]
    dataset = product.dataset(
        ["turns", "expected"], ['["hi", "bye"]', "Q: bye"], [json.dumps(history), ""], ["[1]", ""]
    )
    product.evaluator(dataset)
    product.evaluator(dataset, "polite", judge="Polite?", model=product.model("judge"))
    product.provider.respond = lambda body: (
        "pass" if body["model"] == "judge" else last_message(body)
    )
    version = product.version(dataset, "Q: {{turns}}", system="Be kind.")

    product.run(version)

    sent = [[m["content"] for m in body["messages"]] for body in product.provider.calls_to("task")]
    assert sorted(sent) == [
        ["Be kind.", "Q: a", "given", "Q: b"],
        ["Be kind.", "Q: hi"],
        ["Be kind.", "Q: hi", "Q: hi", "Q: bye"],
    ]
    (output,) = product.read(dataset, "rows/1", version)["versions"][0]["outputs"]
    assert [turn["content"] for turn in output["chat"]] == ["hi", "Q: hi", "bye", "Q: bye"]
    assert output["score"] == 1
    assert any(output["text"] in last_message(b) for b in product.provider.calls_to("judge"))
    assert "Message 1 of the conversation" in product.cells(dataset, version)[2]["error"]


def test_max_calls_counts_every_turn_and_leaves_the_final_test_whole(project):
    rows = [[json.dumps([f"{n} {turn}" for turn in range(1 + n % 5)]), "x"] for n in range(60)]
    edits = iter(range(1000))
    project.provider.respond = lambda body: (
        f"<new_prompt>Answer in way {next(edits)}.</new_prompt>"
        if body["model"] == "reflect"
        else "y"
    )
    options = {"reflection_model": project.model("reflect"), "max_calls": 200, "test_rows": 10}
    prompt = {"system": "Answer.", "user": "{{turns}}"}

    result = promptgrove.optimize(
        project.write([["turns", "a"], *rows], prompt=prompt, optimize=options)
    )

    assert 100 < len(project.provider.calls_to("task")) <= 200
    assert result.test.rows == 10
