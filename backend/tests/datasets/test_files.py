"""Images and PDFs beside a dataset, as a prompt sends them."""

import json

import pytest
import yaml
from sqlmodel import select

import promptgrove
from promptgrove.core.errors import InputError
from promptgrove.db.tables.files import StoredFile
from promptgrove.workspace.backups import back_up
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import Settings
from support.files import PDF, as_url, files_in, image, png
from support.pictures import BLUE, PHOTO, RED, colour_in, prompt_with, sent, write
from support.provider import calling, last_message


def test_files_beside_the_dataset_are_sent_stored_once_and_asked_again_once_changed(project):
    project.provider.respond = colour_in
    names = ["pics/a.png", "PICS\\B.PNG", "file://./bill.pdf", "", "https://example.invalid/a.png"]
    files = {"pics/a.png": RED, "pics/b.png": RED, "bill.pdf": PDF}
    path = write(project, names, files, [image("{{photo}}")])

    assert promptgrove.evaluate(path, export="out.csv").score == 0.4
    assert sent(project.provider) == [[as_url(RED)], [as_url(RED)], [as_url(PDF)], [], [names[4]]]
    assert '"filename": "bill.pdf"' in json.dumps(project.provider.calls_to("task"))
    assert "Which? 0,pics/a.png,red" in (project.folder / "out.csv").read_text()
    promptgrove.evaluate(path)
    assert len(project.provider.requests) == 5

    (project.folder / "pics/a.png").write_bytes(BLUE)
    assert promptgrove.evaluate(path).score == 0.2
    assert [files_in(request.body) for request in project.provider.requests[5:]] == [[as_url(BLUE)]]
    with open_workspace(Settings(home=project.home)) as workspace:
        back_up(workspace, project.folder / "backup")
    with (
        open_workspace(Settings(home=project.folder / "backup")) as copy,
        copy.db.read() as session,
    ):
        assert sorted(session.exec(select(StoredFile.content))) == sorted([RED, BLUE, PDF])


def test_a_name_may_be_made_by_a_template_or_stand_in_json_or_in_an_example(project):
    for name, content in {
        "7.png": RED,
        "7-back.png": BLUE,
        "c.png": png(1),
        "d.png": png(2),
    }.items():
        (project.folder / name).write_bytes(content)
    history = json.dumps([{"role": "user", "content": [image("d.png")]}])
    prompt = prompt_with(*map(image, ["{{q}}.png", "{{q}}-back.png", "{{more.scan}}"]))
    example = [{"role": "user", "content": [image("7.png")]}, {"role": "assistant", "content": "A"}]
    prompt["messages"][1:1] = [*example, {"history": "earlier"}]
    rows = [("q", "more", "earlier", "a"), ("7", '{"scan": "c.png"}', history, "7")]

    assert promptgrove.evaluate(project.write(rows, prompt=prompt)).score == 1  # the text's echo
    assert sent(project.provider) == [[as_url(file) for file in (RED, png(2), RED, BLUE, png(1))]]


def test_an_application_sends_what_was_evaluated_and_reads_only_its_folder(project):
    path = write(project, ["a.png"], {"a.png": RED})
    promptgrove.promote(promptgrove.evaluate(path).version_id, "colours")
    prompt, (body,) = promptgrove.get_prompt("colours"), project.provider.calls_to("task")

    for photo in ("a.png", RED, project.folder / "a.png", as_url(RED)):
        assert prompt.request({"q": "Which? 0", "photo": photo}) == body
    (project.folder / "inner").mkdir()
    with pytest.raises(InputError, match="not inside"):
        prompt.request({"q": "", "photo": "../a.png"}, folder="inner")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.png", "is not in "),
        ("../data/a.png", "is not inside the dataset's folder"),
        ("{folder}/a.png", "is not inside the dataset's folder"),
        ("file://{folder}/a.png", "is not inside the dataset's folder"),
        ("link.png", "symbolic link"),
        ("linked/a.png", "symbolic link"),
        ("page.png", "is not a PNG, JPEG, GIF or WebP image, or a PDF"),
        ("huge.png", "over the limit of 32 MB"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_its_row_before_any_call(project, name, cause):
    name = name.format(folder=project.folder)
    path = write(project, ["a.png", name], {"a.png": RED, "page.png": b"<svg onload='x()'/>"})
    (project.folder / "link.png").symlink_to("a.png")
    (project.folder / "linked").symlink_to(project.folder)
    with (project.folder / "huge.png").open("wb") as huge:
        huge.truncate(2**25 + 1)

    with pytest.raises(InputError, match=cause) as refused:
        promptgrove.evaluate(path)
    assert f'Row 2, column "photo": the file "{name}"' in str(refused.value)
    assert project.provider.requests == []


def test_names_that_a_prompt_sends_as_text_stay_text_and_init_proposes_the_image(project):
    path = write(project, ["a.png"], {"a.png": RED}, prompt={"user": "{{q}} {{photo}}"})
    promptgrove.evaluate(path)
    write(project, ["a.png"], {}, [{"type": "text", "text": "{{photo}}"}, image("{{photo}}")])
    promptgrove.evaluate(path)
    first, second = project.provider.calls_to("task")
    assert (last_message(first), files_in(first)) == ("Which? 0 a.png", [])
    assert (last_message(second), files_in(second)) == ("Which? 0\na.png", [as_url(RED)])

    project.command("init", "rows.csv", "--output", "new.yaml", "--expected", "a")
    proposed = yaml.safe_load((project.folder / "new.yaml").read_text())["prompt"]
    assert proposed["messages"][-1] == prompt_with(image("{{photo}}"))["messages"][-1]


def test_a_matrix_sends_the_files_of_a_later_prompt(project):
    prompts = [{"user": "{{q}}"}, prompt_with(PHOTO)]
    path = write(project, ["a.png"], {"a.png": RED}, prompt=None, prompts=prompts)
    promptgrove.evaluate(path)
    assert sorted(sent(project.provider)) == [[], [as_url(RED)]]


def test_every_part_of_a_request_is_sent_in_a_matrix_and_a_search(project, monkeypatch):
    monkeypatch.setenv("TEAM", "blue")
    better, tools = "Always call find.", [{"type": "function", "function": {"name": "find"}}]

    def respond(body):
        if body["model"] == "reflect":
            return f"<new_prompt>{better}</new_prompt>"
        return calling("find" if better in body["messages"][0]["content"] else "other")

    project.provider.respond = respond
    for name, content in (("system.md", b"Help."), ("tools.json", json.dumps(tools).encode())):
        (project.folder / name).write_bytes(content)
    (project.folder / "a.png").write_bytes(RED)
    prompt = prompt_with(PHOTO, system="file://system.md")
    example = [{"role": "user", "content": "Order 7?"}, {"role": "assistant", "content": "ship"}]
    prompt["messages"][1:1] = [*example, {"history": "earlier"}]
    prompt |= {"tools": "file://tools.json", "response_format": {"type": "json_object"}}
    settings = {"reasoning_effort": "low", "stop": ["\n\n"], "params": {"top_k": 20}}
    answer = '{"name": "find", "arguments": {}}'
    rows = [(f"Where is {n}?", "a.png", json.dumps(example), answer) for n in range(40)]
    path = project.write(
        [("q", "photo", "earlier", "a"), *rows],
        prompt=prompt,
        model=project.model(**settings, headers={"X-Team": "${TEAM}"}),
        models=[project.model("one"), project.model("two")],
        evaluators=["tool_call", "json_schema"],
        downsize={"models": [project.model("small")], "margin": 0.03, "test_rows": 300},
        optimize={"max_calls": 200, "reflection_model": project.model("reflect")},
    )
    assert len(promptgrove.evaluate(path).cells) == 2
    assert promptgrove.optimize(path).verdict == "better"

    for request in project.provider.requests:
        if (body := request.body)["model"] != "reflect":
            assert (len(body["messages"]), files_in(body)) == (6, [as_url(RED)])
            assert (body["tools"], body["response_format"]) == (tools, prompt["response_format"])
        if body["model"] == "task":
            assert (body["top_k"], request.headers["X-Team"]) == (20, "blue")
