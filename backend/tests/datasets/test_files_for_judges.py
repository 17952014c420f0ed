"""What judges and reflections are shown of a row's images, history and tools."""

import json

import pytest

import promptgrove
from promptgrove.core.errors import InputError
from support.files import as_url, files_in, image, png
from support.pictures import RED, prompt_with, sent, write
from support.provider import Answer, calling, last_message

PASS = '{"reason": "Right.", "verdict": "pass"}'


def test_judges_and_the_report_have_the_images_but_not_their_names(project):
    project.provider.respond = lambda body: {
        "task": body["messages"][0]["content"],
        "judge": PASS,
        "pairs": '{"reason": "Alike.", "verdict": 0}',
    }[body["model"]]
    compare = {
        "challenger": prompt_with(image("{{photo}}"), system="Look closely."),
        "pairwise": {"model": project.model("pairs")},
    }
    judges = [{"judge": "Is it true of {{photo}}?", "model": project.model("judge")}]
    names = ["crimson.png", "https://example.invalid/7"]
    path = write(project, names, {"crimson.png": RED}, evaluators=judges, compare=compare)
    promptgrove.compare(path, report="report")

    for model in ("judge", "pairs"):
        assert sorted(sent(project.provider, model)) == [[as_url(RED)]] * 2 + [[names[1]]] * 2
        assert "crimson" not in json.dumps(project.provider.calls_to(model))
    page = (project.folder / "report" / "report.html").read_text()
    assert f'<img src="{as_url(RED)}"' in page
    assert "#sha256=" not in page + (project.folder / "report" / "trials.csv").read_text()


def test_a_judge_that_takes_no_images_is_tried_once_and_then_told_so(project):
    def respond(body):
        if body["model"] == "judge" and files_in(body):
            return Answer("This model does not support image input.", status=400)
        return PASS if body["model"] == "judge" else "Red."

    project.provider.respond = respond
    judges = [{"judge": "Is it polite?", "model": project.model("judge")}]
    path = write(project, ["a.png"] * 30, {"a.png": RED}, evaluators=judges)

    result = promptgrove.evaluate(path)
    assert result.score == 1
    assert "cannot read this row's images" in result.to_pandas().to_csv()
    tried, *others = project.provider.calls_to("judge")
    assert (files_in(tried), len(others)) == ([as_url(RED)], 30)
    assert all("is not shown to you" in body["messages"][-1]["content"] for body in others)


def test_a_judge_reads_a_history_as_a_conversation_and_knows_the_tools(project):
    call = {"id": "1", "type": "function", "function": {"name": "find", "arguments": '{"id": 7}'}}
    history = [
        {"role": "user", "content": [{"type": "text", "text": "Mine?"}, image(as_url(RED))]},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "Lost."},
    ]
    tools = [{"name": "refund", "description": "Pays back."}]
    project.provider.respond = lambda body: PASS if body["model"] == "judge" else calling("refund")
    path = project.write(
        [("earlier", "a"), (json.dumps(history), "x")],
        prompt={"messages": [{"history": "earlier"}], "tools": tools},
        evaluators=[{"judge": "Is the action right?", "model": project.model("judge")}],
    )
    promptgrove.evaluate(path)

    (asked,) = project.provider.calls_to("judge")
    text = last_message(asked)
    assert "User: Mine?\n(image " in text
    assert 'Assistant: [{"name": "find", "arguments": {"id": 7}}]\n\nTool: Lost.' in text
    assert '"description": "Pays back."' in text
    assert (files_in(asked), "base64" in text) == ([as_url(RED)], False)


def test_a_reflection_sees_some_images_and_no_example_lacks_its_picture(project):
    better = "Name the colour in one word."

    def respond(body):
        if body["model"] == "reflect":
            return f"<new_prompt>{better}</new_prompt>"
        return "red" if better in body["messages"][0]["content"] else "It is round."

    project.provider.respond = respond
    files = {f"snap{number}.png": png(number) for number in range(40)}
    options = {"max_calls": 200, "reflection_model": project.model("reflect")}
    promptgrove.optimize(write(project, list(files), files, optimize=options))

    shown = [files_in(body) for body in project.provider.calls_to("reflect")]
    assert max(map(len, shown)) == 8
    assert {url for urls in shown for url in urls} <= set(map(as_url, files.values()))
    assert "snap" not in "".join(map(last_message, project.provider.calls_to("reflect")))
    assert {len(body["messages"]) for body in project.provider.calls_to("task")} == {2}


def test_a_search_invents_no_cases_for_pictures(project):
    names = [f"{n}.png" for n in range(12)]
    path = write(project, names, {name: RED + name.encode() for name in names})
    with pytest.raises(InputError, match="Leave add_cases out"):
        promptgrove.optimize(path, add_cases=2)
    assert not project.provider.requests
