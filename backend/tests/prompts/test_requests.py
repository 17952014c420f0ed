"""Each shape of a prompt: what reaches the provider, from an evaluation and from an application."""

import json

import openai
import pytest
import yaml

import promptgrove
from promptgrove.core.errors import InputError
from promptgrove.experiments.files import read_experiment
from promptgrove.experiments.references import Origin
from support.product import ok, refusal


def said(role, content):
    return {"role": role, "content": content}


def text(words):
    return {"type": "text", "text": words}


def image(url):
    return {"type": "image_url", "image_url": {"url": url, "detail": "low"}}


def pdf(data):
    return {"type": "file", "file": {"filename": "bill.pdf", "file_data": data}}


ORDER = {"type": "object", "properties": {"id": {"type": "integer"}, "all": {"type": "boolean"}}}
TOOL = {
    "type": "function",
    "function": {"name": "find", "description": "Finds", "parameters": ORDER},
}
FORCED = {"type": "function", "function": {"name": "find"}}
FORMAT = {"type": "json_schema", "json_schema": {"name": "order", "strict": True, "schema": ORDER}}
CALL = {"id": "c1", "type": "function", "function": {"name": "find", "arguments": '{"id": 7}'}}
PDF = "data:application/pdf;base64,JVBERi0xLjQK"
CHAT = [
    said("system", "Be {{brief}}."),
    said("user", [text("This one"), image("https://example.com/a.png")]),
    {"role": "assistant", "content": None, "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "c1", "content": "Shipped"},
]
ROW = {
    "q": "Where?",
    "input": {"ticket": "Late", "ids": [7, 8]},
    "earlier": CHAT,
    "turns": [*CHAT, said("assistant", "It left."), said("user", "When?")],
    "photo": "https://example.com/b.png",
    "bill": PDF,
}
ASK, ASKED = said("user", "{{q}}"), said("user", "Where?")
EXAMPLE = [said("developer", "Route."), said("user", "Order 7?"), said("assistant", "shipping")]
PREFILL = said("assistant", '{"queue":')
SOLVED = [
    {"user": "Where is it?", "assistant": "{{shipping}}"},
    {"user": "Refund me", "assistant": "billing"},
    {"user": "WHERE?!", "assistant": "lost"},
]
CHOOSING = ASK | {"nearest": {"count": 2, "examples": SOLVED}}
CHOSEN = [said(role, text) for solved in SOLVED[::2] for role, text in solved.items()]

SHAPES = {
    "short form": ({"system": "Route.", "user": "{{q}}"}, [said("system", "Route."), ASKED]),
    "examples": ({"messages": [*EXAMPLE, ASK]}, [*EXAMPLE, ASKED]),
    "nearest": ({"messages": [*EXAMPLE, CHOOSING, PREFILL]}, [*EXAMPLE, *CHOSEN, ASKED, PREFILL]),
    "nearest and a history": (
        {"messages": [{"history": "earlier"}, CHOOSING]},
        [*CHOSEN, *CHAT, ASKED],
    ),
    "nearest and a conversation": (
        {
            "messages": [
                said("user", "{{turns}}") | {"nearest": {"count": 9, "examples": SOLVED[:1]}}
            ]
        },
        [*CHOSEN[:2], *ROW["turns"]],
    ),
    "prefill": ({"messages": [ASK, PREFILL]}, [ASKED, PREFILL]),
    "history": ({"messages": [{"history": "earlier"}, ASK]}, [*CHAT, ASKED]),
    "history alone": ({"messages": [{"history": "turns"}]}, ROW["turns"]),
    "conversation": ({"user": "{{turns}}"}, ROW["turns"]),
    "nested": ({"user": "{{input.ticket}} {{input.ids.1}}"}, [said("user", "Late 8")]),
    "parts": (
        {"messages": [said("user", [text("{{q}}"), image("{{photo}}"), pdf("{{bill}}")])]},
        [said("user", [text("Where?"), image(ROW["photo"]), pdf(PDF)])],
    ),
    "tools": ({"user": "{{q}}", "tools": [TOOL], "tool_choice": FORCED}, [ASKED]),
    "schema": ({"user": "{{q}}", "response_format": FORMAT}, [ASKED]),
}


@pytest.fixture
def dataset(product):
    product.provider.respond = lambda body: "ok"
    roles = {"inputs": list(ROW), "conversation": "turns"}
    return ok(product.upload(json.dumps(ROW), "rows.jsonl", roles=roles))["id"]


def save(product, dataset, **prompt):
    model = product.model(temperature=0, max_tokens=20)
    return product.http.post(f"/datasets/{dataset}/versions", json={"model": model, **prompt})


@pytest.mark.parametrize(("prompt", "messages"), SHAPES.values(), ids=SHAPES)
def test_an_application_sends_the_body_that_was_evaluated(product, dataset, prompt, messages):
    version = ok(save(product, dataset, **prompt))["id"]
    assert product.run(version)["status"] == "completed"
    ok(product.http.post(f"/versions/{version}/promote", json={"name": "shape", "replace": True}))

    promoted = promptgrove.get_prompt("shape", server=product.url)
    with openai.OpenAI(base_url=product.provider.base_url, api_key="none") as client:
        client.chat.completions.create(**promoted.request(ROW))

    evaluated, applied = product.provider.calls_to("task")
    options = {key: prompt[key] for key in prompt.keys() - {"system", "user", "messages"}}
    settings = {"model": "task", "temperature": 0, "max_tokens": 20}
    assert applied == evaluated == {"messages": messages, **options, **settings}
    filled = ok(product.http.post("/prompts/shape/messages", json={"values": ROW}))
    assert filled == {"version_id": version, "messages": messages}


def test_filling_a_prompt_in_over_http_reads_no_file_and_needs_every_value(product, dataset):
    version = ok(save(product, dataset, **SHAPES["parts"][0]))["id"]
    ok(product.http.post(f"/versions/{version}/promote", json={"name": "files"}))
    for values, cause in ((ROW | {"photo": "README.md"}, "names a file"), ({"q": "?"}, "photo")):
        assert cause in refusal(
            product.http.post("/prompts/files/messages", json={"values": values})
        )


def test_a_version_keeps_its_whole_prompt_through_a_diff_and_a_revert(product, dataset):
    first = ok(save(product, dataset, messages=[*EXAMPLE, ASK], tools=[TOOL]))
    second = ok(save(product, dataset, messages=[ASK], response_format=FORMAT))
    assert (first["system"], first["user"]) == (None, None)
    assert (second["system"], second["user"], second["messages"]) == ("", "{{q}}", [ASK])

    lines = ok(product.http.get(f"/versions/{second['id']}/diff"))["diff"].splitlines()
    assert {"-shipping", "-[tools]", "+[response_format]"} <= set(lines)
    again = ok(product.http.post(f"/versions/{first['id']}/revert"))
    assert (again["messages"], again["tools"]) == ([*EXAMPLE, ASK], [TOOL])


REFUSED = [
    ({"user": "Ticket: {q}"}, "reads no column, so every row would get the same request"),
    ({"system": "Use {photo}.", "user": "{{q}}"}, "For the column, write {{photo}}"),
    ({"user": "{{input.tickte}}"}, 'no row has it inside "input". Did you mean "input.ticket"?'),
    ({"user": "{{q.text}}"}, 'no row has it inside "q"'),
    ({"system": "file://system.md", "user": "{{q}}"}, "only in experiment files and Python"),
    ({"messages": [said("user", "file://user.md")]}, "only in experiment files and Python"),
    ({"user": "{{q}}", "tools": "file://tools.json"}, "only in experiment files and Python"),
    ({"messages": [ASK], "user": "Other {{q}}"}, "give messages, or else system and user"),
    ({"messages": [ASK, said("bot", "Hi")]}, "in message 2, the role must be"),
    ({"messages": [said("assistant", " "), ASK]}, "assistant's messages is empty"),
    ({"messages": [ASK, said("assistant", 4)]}, "Put a number or JSON in quotes"),
    ({"messages": [CHOOSING, said("assistant", "Yes"), ASK]}, "belongs on the last user message"),
    ({"messages": [ASK | {"nearest": 5}]}, "write nearest like"),
    ({"messages": [ASK | {"nearest": {"count": 0, "examples": SOLVED}}]}, "from 1 to 50"),
    ({"messages": [ASK | {"nearest": {"count": 1, "examples": SOLVED * 334}}]}, "1 to 1,000"),
    ({"messages": [ASK | {"nearest": {"count": 1, "examples": [{"user": "a"}]}}]}, "example 1 of"),
    ({"messages": [{"history": "erlier"}, ASK]}, 'Did you mean "earlier"?'),
    ({"user": "{{q}}", "tools": [TOOL, TOOL]}, 'two tools are called "find"'),
    ({"user": "{{q}}", "tools": [TOOL], "tool_choice": "finds"}, 'Did you mean "find"?'),
    ({"user": "{{q}}", "tool_choice": "required"}, "no tools to choose from"),
    ({"user": "{{q}}", "response_format": {"properties": {"a": {"type": "str"}}}}, "a.type"),
]


def test_what_cannot_be_sent_as_it_was_meant_is_refused_with_the_cause(product, dataset):
    for prompt, cause in REFUSED:
        assert cause in refusal(save(product, dataset, **prompt))
    assert ok(product.http.get(f"/datasets/{dataset}/versions")) == []


def test_a_row_with_a_broken_history_fails_alone_and_costs_no_call(product):
    dataset = product.dataset(("earlier", "q"), ('["hi"]', "a"), ('[{"role": ', "b"), ("", "c"))
    version = ok(save(product, dataset, messages=[{"history": "earlier"}, ASK]))["id"]
    product.run(version)

    first, broken, blank = product.cells(dataset, version)
    assert (first["text"], blank["text"], len(product.provider.requests)) == ("a", "c", 2)
    assert 'The history in "earlier" is not a valid JSON list' in broken["error"]
    assert product.read(dataset, "rows/2", version)["versions"][0]["messages"] == []


def test_a_conversation_runs_between_the_examples_and_the_prefill(product):
    turns = [*CHAT, said("user", "a"), said("system", "Hurry."), said("user", "b")]
    dataset = product.dataset(("turns",), (json.dumps(turns),))
    product.provider.respond = lambda body: "ok"
    messages = [*EXAMPLE, said("user", "Q: {{turns}}"), PREFILL]
    product.run(ok(save(product, dataset, messages=messages, tools=[TOOL]))["id"])

    shown = said("user", [text("Q: This one"), image("https://example.com/a.png")])
    start = [*EXAMPLE, CHAT[0], shown, *CHAT[2:], said("user", "Q: a")]
    rest = [said("assistant", "ok"), said("system", "Hurry."), said("user", "Q: b")]
    assert [(body["messages"], body["tools"]) for body in product.provider.calls_to("task")] == [
        ([*start, PREFILL], [TOOL]),
        ([*start, *rest, PREFILL], [TOOL]),
    ]


def test_a_judge_reads_inside_a_cell_unless_no_row_has_the_value(product, dataset):
    def judge(criteria):
        definition = {"judge": criteria, "model": product.model("judge")}
        made = ok(product.http.post("/evaluators", json={"name": "j", "definition": definition}))
        return product.http.put(f"/datasets/{dataset}/evaluators/{made['id']}", json={})

    assert "no row has it" in refusal(judge("About {{input.tickte}}?"))
    assert "name the field in words" in refusal(judge("Is {{output.queue}} right?"))
    ok(judge("About {{input.ticket}}?"))
    product.provider.respond = lambda body: "pass"
    product.run(product.version(dataset))
    assert "About Late?" in str(product.provider.calls_to("judge"))


def test_the_assistant_edits_one_text_and_keeps_the_rest(product, dataset):
    product.provider.respond = lambda body: "<new_prompt>Route each ticket with care.</new_prompt>"
    body = {
        "messages": [*EXAMPLE, ASK],
        "tools": [TOOL],
        "wish": "Kinder",
        "model": product.model(),
    }

    proposal = ok(product.http.post(f"/datasets/{dataset}/assistant/edit", json=body))

    edited = said("developer", "Route each ticket with care.")
    assert (proposal["messages"], proposal["tools"]) == ([edited, *EXAMPLE[1:], ASK], [TOOL])
    body["template"] = "tool find"
    (tool,) = ok(product.http.post(f"/datasets/{dataset}/assistant/edit", json=body))["tools"]
    assert tool["function"] == TOOL["function"] | {"description": edited["content"]}


def test_texts_and_tools_are_read_from_files_and_an_edit_makes_a_new_version(project):
    folder = project.folder / "prompts"
    folder.mkdir()
    (folder / "system.md").write_bytes("\ufeffRoute €.\r\nBe brief.\r\n".encode())
    (folder / "tools.json").write_text(json.dumps([TOOL]))
    (folder / "chat.yaml").write_text(yaml.safe_dump([said("system", "file://system.md"), ASK]))
    prompt = {"messages": "file://prompts/chat.yaml", "tools": "file://prompts/tools.json"}
    path = project.write([["q", "a"], ["Where?", "x"]], prompt=prompt)

    versions = [promptgrove.evaluate(path).version for _ in range(2)]
    (folder / "system.md").write_text("Edited.")
    versions.append(promptgrove.evaluate(path).version)

    assert versions == ["v1", "v1", "v2"]
    first, second = project.provider.calls_to("task")
    assert first["messages"] == [said("system", "Route €.\nBe brief.\n"), ASKED]
    assert (second["messages"][0]["content"], second["tools"]) == ("Edited.", [TOOL])
    assert read_experiment(path).origins == {
        "system": Origin(folder / "system.md", is_whole=True),
        "user": Origin(folder / "chat.yaml", is_whole=False),
        "tool find": Origin(folder / "tools.json", is_whole=False),
    }


def test_the_short_form_and_a_judge_are_read_from_files(project):
    for name in ("system", "judge"):
        (project.folder / f"{name}.md").write_text(f"The {name}.")
    prompt = {"system": "file://system.md", "user": "{{q}}"}
    path = project.write([["q", "a"]], prompt=prompt, evaluators=[{"judge": "file://judge.md"}])

    file = read_experiment(path)
    assert file.experiment.prompt.system == "The system."
    assert file.experiment.evaluators[0].judge == "The judge."
    assert file.origins == {"system": Origin(project.folder / "system.md", is_whole=True)}
    (project.folder / "system.md").unlink()
    with pytest.raises(InputError, match=r"Cannot read .*system\.md"):
        read_experiment(path)


def test_single_braces_in_a_file_are_refused_before_any_call(project):
    path = project.write([["ticket", "a"], ["Late", "x"]], prompt={"user": "Ticket: {ticket}"})
    with pytest.raises(InputError, match=r"reads no column.*\{\{ticket\}\}"):
        promptgrove.evaluate(path)
    assert project.provider.requests == []


def test_a_challenger_changes_only_the_keys_that_it_gives(project):
    prompt = {"messages": [*EXAMPLE, ASK], "tools": [TOOL], "tool_choice": "required"}
    challenger = {"system": "Sort.", "tools": None, "response_format": FORMAT}
    rows = [["q", "a"], *([f"q{n}", "x"] for n in range(6))]
    project.provider.respond = lambda body: '[{"name": "find", "arguments": {"id": 7}}]'
    path = project.write(rows, prompt=prompt, compare={"challenger": challenger})

    promptgrove.compare(path, report=project.folder / "report")

    shapes = {
        (body["messages"][0]["content"], len(body["messages"]), *sorted(body))
        for body in project.provider.calls_to("task")
    }
    assert shapes == {
        ("Route.", 4, "messages", "model", "tool_choice", "tools"),
        ("Sort.", 4, "messages", "model", "response_format"),
    }
    report = (project.folder / "report/report.html").read_text(encoding="utf-8")
    assert all(part in report for part in ("find(id=7)", "The tools of v1", "shipping"))
