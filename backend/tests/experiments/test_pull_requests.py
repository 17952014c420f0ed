"""Comparing against a commit, in a real git repository, by the command and by pytest."""

import json
import os
import subprocess
import sys

import pytest

import promptgrove
from promptgrove.core.errors import InputError
from promptgrove.testing import assert_no_regression, assert_score
from support.agents import COMMAND, LOGIC, PYTHON, write_agent
from support.provider import last_message

ROWS = [["q", "a"], *([f"word {n} ```@all", f"WORD {n} ```@ALL"] for n in range(20))]
PROMPT = {"system": "file://texts/system.md", "user": "{{q}}", "tools": "file://texts/tools.json"}
NEEDS_AN_INDEX = 'open("untracked.index")\n'


def git(folder, *words):
    who = [
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    ]
    subprocess.run(["git", "-C", folder, *who, *words], check=True, capture_output=True)


def commit(folder, *words):
    git(folder, "add", "--all", ":!home")
    git(folder, "commit", "-m", "A change", *words)


def run_pytest(folder, *words):
    variables = os.environ | {"PYTEST_ADDOPTS": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "promptgrove", "--assert=plain", *words]
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)


@pytest.fixture
def path(project):
    """On a branch, in a subfolder of a repository whose main has a prompt that is always right."""
    top, project.folder = project.folder, project.folder / "my prompts"
    (project.folder / "texts").mkdir(parents=True)
    (project.folder / "texts" / "system.md").write_text("Shout.\n")
    (project.folder / "texts" / "tools.json").write_text('[{"name": "find", "description": "Old"}]')
    project.provider.respond = lambda body: (
        last_message(body).upper() if "Shout" in json.dumps(body) else "word?"
    )
    path = project.write(ROWS, prompt=PROMPT)
    git(top, "init", "--initial-branch=main")
    commit(top)
    git(top, "switch", "--create", "change")
    return path


def test_a_commit_that_makes_a_prompt_worse_fails_the_command_and_pytest(project, path, tmp_path):
    same = promptgrove.compare(path, against="main", summary="same.md")
    assert "as they were at main" in same.sentence and not project.provider.requests
    assert "nothing was run" in (tmp_path / "same.md").read_text()
    assert_no_regression(path, against="main")
    assert not project.provider.requests

    (project.folder / "texts" / "system.md").write_text("Whisper.\n")
    (project.folder / "texts" / "tools.json").write_text('[{"name": "find", "description": "New"}]')
    commit(tmp_path)
    stored = {p: p.read_bytes() for p in (tmp_path / ".git").rglob("*") if p.is_file()}
    gate = ["--against", "main", "--fail-on-regression", "--report", tmp_path / "report", "--json"]
    done = project.command("compare", path, *gate)

    assert (done.code, json.loads(done.out)["verdict"]) == (3, "worse")
    summary = (tmp_path / "report" / "summary.md").read_text()
    for part in ("against main", "-Shout.\n+Whisper.", '"Old"', "````text\nRow", "expected: WORD"):
        assert part in summary
    assert stored == {p: p.read_bytes() for p in (tmp_path / ".git").rglob("*") if p.is_file()}

    (tmp_path / "new.promptgrove.yaml").write_text("dataset: rows.csv\nprompt: Hi\nmodel: m\n")
    (tmp_path / "compose.yaml").write_text("services: {}\n")
    (tmp_path / "unnamed.yaml").write_text("dataset: gone.csv\nprompt: Hi\n")
    tested = run_pytest(tmp_path, path, "new.promptgrove.yaml", "--promptgrove-against", "main")
    assert "1 failed, 1 skipped" in tested.stdout, tested.stdout + tested.stderr
    for part in ("The challenger is worse", "input:    word", "output:   word", "reason:"):
        assert part in tested.stdout
    listed = run_pytest(tmp_path, "--collect-only", "-q").stdout
    assert listed.startswith("new.promptgrove.yaml::experiment\n\n1 test collected")


def test_the_model_is_the_commits_and_the_data_is_the_working_trees(project, path):
    project.write(ROWS[:11], prompt=PROMPT, model=project.model("other"), compare={"margin": 0.4})
    assert promptgrove.compare(path, against="main").rows_used == 10
    assert [len(project.provider.calls_to(name)) for name in ("task", "other")] == [10, 10]


def test_what_cannot_be_compared_names_its_cause(project, path, tmp_path, tmp_path_factory):
    def refused(ref, cause, file=path):
        with pytest.raises(InputError, match=cause):
            promptgrove.compare(file, against=ref)

    refused("mian", 'no branch, tag or commit "mian"')
    refused("--output=x", "is not a git ref")
    refused("main..change", "no branch, tag or commit")
    (path.parent / "new.yaml").write_bytes(path.read_bytes())
    refused("main", "my prompts/new.yaml did not exist at main", path.parent / "new.yaml")
    commit(tmp_path)
    clones = tmp_path_factory.mktemp("clones")
    git(clones, "clone", "--depth=1", tmp_path.as_uri(), "shallow")
    refused("main", "shallow clone", clones / "shallow" / "my prompts" / path.name)
    git(clones, "clone", tmp_path.as_uri(), "whole")
    refused("main", 'Did you mean "origin/main"', clones / "whole" / "my prompts" / path.name)
    (clones / "whole" / "my prompts").rename(clones / "loose")
    refused("main", "not in a git repository", clones / "loose" / path.name)
    assert not project.provider.requests


@pytest.mark.parametrize("adapter", [PYTHON, COMMAND], ids=["python", "command"])
def test_an_agent_runs_the_commits_files_and_code(project, adapter):
    loud = [{"function": "regex", "config": {"pattern": "WORD"}}]
    path = write_agent(project, ROWS[:7], adapter, LOGIC + NEEDS_AN_INDEX, evaluators=loud)
    (project.folder / "style.md").write_text("Shout.")
    git(project.folder, "init", "--initial-branch=main")
    commit(project.folder)
    (project.folder / "untracked.index").write_text("")
    (project.folder / "style.md").write_text("Whisper.")
    result = promptgrove.compare(path, against="main")
    assert (result.baseline.score, result.challenger.score) == (1, 0)

    git(project.folder, "restore", "style.md")
    assert promptgrove.compare(path, against="main").comparison_id is None
    code, top = project.folder / "agent.py", project.folder
    code.write_text(code.read_text().replace("upper()", "lower()"))
    stored = {p: p.read_bytes() for p in (top / ".git").rglob("*") if p.is_file()}
    result = promptgrove.compare(path, against="main")
    assert (result.verdict, result.baseline.score, result.challenger.score) == ("worse", 1, 0)
    assert stored == {p: p.read_bytes() for p in (top / ".git").rglob("*") if p.is_file()}
    assert promptgrove.compare(path, against="main").comparison_id == result.comparison_id


def test_a_fresh_data_folder_judges_an_applied_winner_on_unread_rows(project, path, monkeypatch):
    def in_ci(name, ref):
        monkeypatch.setenv("PROMPTGROVE_HOME", str(path.parents[1] / "home" / name))
        return promptgrove.compare(path, against=ref).rows_used

    options = {"reflection_model": project.model("reflect"), "worked_examples": False}
    project.write(ROWS, prompt=PROMPT | {"tools": None}, optimize=options | {"max_calls": 120})
    (system := project.folder / "texts" / "system.md").write_text("Whisper.\n")
    commit(path.parents[1])
    task = project.provider.respond
    project.provider.respond = lambda body: (
        "<new_prompt>Shout.</new_prompt>" if body["model"] == "reflect" else task(body)
    )
    promptgrove.apply(promptgrove.optimize(path).optimization_id)
    assert "word" not in (project.folder / "experiment.seen.json").read_text()
    commit(path.parents[1])
    assert in_ci("winner", "HEAD~") == 5

    system.write_text("Shout, please.\n")
    assert in_ci("later", "HEAD") == 20
    (project.folder / "experiment.seen.json").write_text("<<<<<<< ours")
    with pytest.raises(InputError, match=r"seen\.json is damaged"):
        promptgrove.evaluate(path)


def test_assertions_ask_afresh_and_fail_with_the_worst_rows(project, path):
    assert assert_score(path, at_least=1).score == 1
    with pytest.raises(AssertionError, match=r"(?s)is worse.*baseline: WORD.*output:   word"):
        assert_no_regression(path, challenger={"system": "Whisper."})

    right = project.provider.respond
    project.provider.respond = lambda body: "?" if "word 7 " in str(body) else right(body)
    assert_score(path, at_least=1, fresh=False)
    for assertion in (assert_score, assert_no_regression):
        against = {"against": "main"} if assertion is assert_no_regression else {}
        with pytest.raises(AssertionError) as failure:
            assertion(path, at_least=0.99, **against)
        message = str(failure.value)
        assert "The score is 95.0%, which is under 99%." in message and message.count("Row ") == 1
        assert "Row 8: 0.0%\n  input:    word 7 ```@all\n  expected: WORD 7" in message
        assert "output:   ?\n  reason:   exact_match: " in message
    with pytest.raises(InputError, match="from 0 to 1"):
        assert_score(path, at_least=90)
