"""A winner is written back where the prompt came from."""

import json
from dataclasses import replace

import pytest

import promptgrove
from promptgrove.core.errors import ConflictError, InputError
from promptgrove.core.prompting.example_turns import with_examples, with_nearest
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.experiments.files import read_experiment
from promptgrove.experiments.prompt_files import PromptFiles
from support.product import csv_text
from support.provider import last_message

ROWS = [["q", "a"], *([f"word {n}", f"WORD {n}"] for n in range(32))]
TOOLS = (
    '[\n    {"name": "find",  "description": "Finds.",\n     "input_schema": "file://in.yaml"}\n]\n'
)
FILES = {
    "system.md": b"\xef\xbb\xbfBe brief.\r\n",
    "tools.json": TOOLS.encode(),
    "in.yaml": b"type: object  # of find\nproperties:\n    id: {description: An id}\n",
    "chat.yaml": b"# The chat\n- {role: system, content: 'file://system.md'}\n"
    b"- role: user\n  content: ['Q: {{q}}']\n",
}
PROMPTS = [
    '\n  system: file://system.md  # why\n  user: "{{q}}"  # the row\n  tools: file://tools.json',
    "\n  messages: file://chat.yaml\n  response_format: {properties: {a: {description: A}}}",
    " file://chat.yaml",
    ' "{{q}}"  # the row',
    ' {user: "{{q}}", system: ""}',
    '\n  - role: user  # the row\n    content: "{{q}}"',
]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def written(path, wanted):
    files = PromptFiles(path)
    files.hold(wanted)
    for changed, change in files.changes.items():
        changed.write_bytes(change.new)
    assert read_experiment(path).experiment.prompt.prompt == wanted
    return path.read_text()


@pytest.mark.parametrize("prompt", PROMPTS)
def test_texts_and_examples_go_where_the_prompt_stands(tmp_path, prompt):
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
    head, tail = "# Ours\ndataset:   rows.csv\nprompt:", "\n\n# The model\nmodel: {name:  m}\n"
    (path := tmp_path / "experiment.yaml").write_text(head + prompt + tail)
    own = read_experiment(path).experiment.prompt.prompt
    reworded = own.with_texts({name: f"Now: é\n{text}" for name, text in own.texts().items()})
    examples = [({"q": "one: {{1}}"}, "ONE\n1"), ({"q": "two"}, "find")]

    for wanted in (
        reworded,
        with_examples(reworded, examples),
        with_examples(own, examples[1:]),
        with_nearest(own, [*examples, ({"q": "file://system.md"}, "${HOME}")], 2),
        own.with_texts({"system": ""}),
    ):
        text = written(path, wanted)
        assert text.startswith(head) and text.endswith(tail)
        assert text.count("#") == (head + prompt + tail).count("#")
        if wanted is reworded and "tools" in prompt:
            now = files_in(tmp_path)
            assert now["system.md"] == "\ufeffNow: é\r\nBe brief.\r\n".encode()
            assert now["tools.json"].decode() == TOOLS.replace("Finds", "Now: é\\nFinds")
            assert now["in.yaml"] == FILES["in.yaml"].replace(b"An id", '"Now: é\\nAn id"'.encode())
        elif wanted.texts()["system"] and "system.md" in prompt:
            assert "file://system.md" in text

    tool = {"type": "function", "function": {"name": "other"}}
    written(path, replace(Prompt.short("From another start.", "{{q}}"), tools=[tool]))


def test_nearest_examples_stay_in_their_own_file_and_name_no_other(tmp_path):
    solved = "{count: 1, examples: [{user: 'file://secret', assistant: 'no'}]}"
    (tmp_path / "solved.yaml").write_text(solved)
    path = tmp_path / "experiment.yaml"
    turn = "{role: user, content: '{{q}}', nearest: 'file://solved.yaml'}"
    path.write_text(f"dataset: rows.csv\nmodel: m\nprompt: [{turn}]\n")
    own = read_experiment(path).experiment.prompt.prompt
    assert own.nearest.examples == (("file://secret", "no"),)
    assert "file://solved.yaml" in written(path, own.with_texts({"system": "Be brief."}))


def test_a_message_that_gains_nearest_examples_keeps_its_file(tmp_path):
    (tmp_path / "user.md").write_text("Q: {{q}}")
    path = tmp_path / "experiment.yaml"
    path.write_text("dataset: rows.csv\nmodel: m\nprompt: {user: 'file://user.md'}\n")
    own = read_experiment(path).experiment.prompt.prompt
    for wanted in (with_nearest(own, [({"q": "one"}, "ONE")], 1), own):
        assert "file://user.md" in written(path, wanted)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_encoding_and_line_ends(tmp_path, encoding):
    text = "# Café\r\ndataset: rows.csv\r\nmodel: m\r\nprompt:\r\n  user: Déjà {{q}}\r\n"
    (path := tmp_path / "experiment.yaml").write_bytes(text.encode(encoding))
    files = PromptFiles(path)
    files.hold(Prompt.short("", "Voilà {{q}}"))
    assert files.changes[path].new == text.replace("Déjà", "Voilà").encode(encoding)


def shouts_if_told(body):
    if body["model"] == "reflect":
        return "<new_prompt>Be brief.\nShout.</new_prompt>"
    return last_message(body).upper() if "Shout" in json.dumps(body) else "?"


def test_a_winner_is_applied_once_and_never_over_an_edit(project):
    project.provider.respond = shouts_if_told
    (system := project.folder / "system.md").write_text("Be brief.\n")
    search = {"reflection_model": project.model("reflect"), "max_calls": 120, "test_rows": 8}
    prompt = {"system": "file://system.md", "user": "{{q}}"}
    path = project.write(ROWS, prompt=prompt, optimize=search | {"evolve": "system"})
    result, before = promptgrove.optimize(path), files_in(project.folder)
    assert result.verdict == "better"

    assert "+Shout." in project.command("apply", "--dry-run").out
    assert files_in(project.folder) == before
    system.write_text("Be kind.\n")
    with pytest.raises(ConflictError, match=r"system\.md was edited after the run began"):
        promptgrove.apply(result.optimization_id)
    system.write_text("Be brief.\n")

    assert "+Shout." in promptgrove.apply(result.optimization_id)
    assert read_experiment(path).experiment.prompt.prompt.messages == result.candidate["messages"]
    assert promptgrove.apply(result.optimization_id) == ""

    (other := project.folder / "other.yaml").write_text(
        'dataset: rows.csv\nmodel: m\nprompt: {system: "Be brief.\\n", user: "{{q}}"}\n'
    )
    promptgrove.apply(result.optimization_id, into=other)
    assert read_experiment(other).experiment.prompt.prompt.texts() == result.texts


def test_a_prompt_from_python_is_applied_only_to_its_files(project):
    project.provider.respond = shouts_if_told
    (project.folder / "rows.csv").write_text(csv_text(*ROWS))
    (system := project.folder / "system.md").write_text("Be brief.")

    def optimized(text):
        return promptgrove.optimize(
            prompt={"system": text, "user": "{{q}}"},
            model=project.model(),
            reflection_model=project.model("reflect"),
            data="rows.csv",
            expected="a",
            evaluators=["exact_match"],
            max_calls=120,
            test_rows=8,
            evolve="system",
            worked_examples=False,
        )

    with pytest.raises(InputError, match="does not say which files"):
        promptgrove.apply(optimized("Be brief.").optimization_id)
    result = optimized("file://system.md")
    promptgrove.apply(result.optimization_id)
    assert system.read_text() == result.texts["system"] != "Be brief."
