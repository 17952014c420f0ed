import json
import os
from pathlib import Path

import pytest
from sqlmodel import select

import promptgrove
from promptgrove import PromptgroveError
from promptgrove.datasets.service import delete_dataset
from promptgrove.db.tables.jobs import Call
from promptgrove.prompts.service import diff_versions
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import load_settings
from support.agents import (
    COMMAND,
    FILES,
    LOGIC,
    PYTHON,
    agent_server,
    files_now,
    mend,
    over_http,
    write_agent,
)
from support.jobs import new_job
from support.provider import last_message

EXAMPLE = Path(__file__).parents[3] / "examples" / "library_agent" / "experiment.yaml"
ONE_ROW = [["q", "a"], ["hello", "hello"]]


@pytest.fixture(params=["python", "http", "command"])
def adapter(request):
    if request.param != "http":
        yield PYTHON if request.param == "python" else COMMAND
        return
    with agent_server(over_http) as (url, _):
        yield {"http": url, "retries": 0}


def test_an_agent_that_hangs_crashes_or_returns_junk_loses_only_that_row(project, adapter):
    rows = [["q", "a"], *([q, q] for q in ("one", "hang", "crash", "raise", "junk", "two 东京"))]
    result = promptgrove.evaluate(write_agent(project, rows, adapter | {"timeout_seconds": 3}))

    assert (result.scored, result.errors, result.score) == (6, 4, pytest.approx(1 / 3))
    hang, crash, raised, junk = (failure.error for failure in result.first_errors)
    assert "timed out after 3 s" in hang
    assert "exited with code 7" in crash or "connection broke" in crash
    assert "no such order" in raised
    assert any(cause in junk for cause in ("returned 42", "<html>", "not UTF-8"))


def test_many_hung_rows_do_not_stop_an_agent_that_answers_the_others(project):
    rows = [["q", "a"], ["one", "one"], *([f"hang {n}", "one"] for n in range(25))]

    def respond(body):
        return over_http(body | {"message": body["message"].split()[0]})

    with agent_server(respond) as (url, _):
        path = write_agent(project, rows, {"http": url, "timeout_seconds": 2})
        result = promptgrove.evaluate(path)

    assert (result.scored, result.errors) == (26, 25)


def test_two_files_are_optimized_and_change_only_on_apply(project, adapter):
    rows = [["q", "a"], *([f"word {n}", f"WORD {n}!"] for n in range(32))]
    options = {"reflection_model": project.model("reflect"), "max_calls": 150, "test_rows": 8}
    path = write_agent(
        project,
        rows,
        adapter,
        evaluators=[
            {"function": "regex", "name": "loud", "config": {"pattern": "WORD"}},
            {"function": "regex", "name": "mark", "config": {"pattern": "!"}},
        ],
        optimize=options | {"worked_examples": False},
    )
    project.provider.respond, mend.broke_json = mend, False

    result = promptgrove.optimize(path)

    assert (result.verdict, result.test.baseline, result.test.candidate) == ("better", 0, 1)
    assert result.spend.task_calls <= 150
    assert files_now(project) == FILES
    if "python" in adapter:
        assert "looked_up" in last_message(project.provider.requests[0].body)
    diff = promptgrove.apply(result.optimization_id)
    assert "+Shout." in diff
    assert files_now(project) == {
        "style.md": b"\xef\xbb\xbfBe brief.\r\nShout.\r\n",
        "settings.json": b'{"mark": "!"}',
    }


def test_changed_code_is_never_answered_from_old_results(project):
    (project.folder / "lib").mkdir()
    helper = project.folder / "lib" / "wording.py"
    helper.write_text("WORD = 'hello'")
    logic = "from lib import wording\ndef reply(message, context): return wording.WORD"
    path = write_agent(project, ONE_ROW, PYTHON, logic)
    first = promptgrove.evaluate(path)
    (project.folder / "unrelated.py").write_text("")
    again = promptgrove.evaluate(path)
    stamp = helper.stat()
    helper.write_text("WORD = 'howdy'")
    os.utime(helper, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    changed = promptgrove.evaluate(path)

    seen = [(run.version, run.score, run.spend.task_calls) for run in (first, again, changed)]
    assert seen == [("v1", 1, 1), ("v1", 1, 0), ("v2", 0, 1)]


UNHEALTHY = """
from promptgrove.agents.base import Adapter

class Desk(Adapter):
    def check(self):
        raise RuntimeError("the index is missing")

    def reply(self, message, context):
        return message
"""


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ({"python": "agent:Desk"}, r"health check.*the index is missing \(agent.py, line 6\)"),
        ({"command": ["./no-such-program"]}, "was not found"),
        ({"python": "agent"}, "module:function"),
        ({"python": "agent:Desk", "files": ["../style.md"]}, "inside the experiment's folder"),
        ({"python": "agent:Desk", "input": "{{a}}"}, "kept for scoring"),
    ],
)
def test_an_agent_that_cannot_work_is_refused_with_the_cause(project, declared, cause):
    with pytest.raises(PromptgroveError, match=cause):
        promptgrove.evaluate(write_agent(project, ONE_ROW, declared, UNHEALTHY))


def test_headers_come_from_the_environment_and_go_nowhere_else(project, monkeypatch):
    monkeypatch.setenv("DESK_PASS", "a-long-secret-value")
    answers = iter([(500, "bad a-long-secret-value"), (307, "")])
    with agent_server(lambda _: next(answers)) as (url, requests):
        declared = {"http": url, "headers": {"Authorization": "Bearer ${DESK_PASS}"}}
        path = write_agent(project, ONE_ROW, declared)
        with pytest.raises(PromptgroveError, match=r"bad \[key removed\]"):
            promptgrove.evaluate(path)
        with pytest.raises(PromptgroveError, match="redirects"):
            promptgrove.evaluate(path)

    assert [sent["Authorization"] for _, sent in requests] == ["Bearer a-long-secret-value"] * 2
    stored = (path.read_bytes() for path in project.home.glob("promptgrove.db*"))
    assert not any(b"a-long-secret-value" in data for data in stored)


def test_a_judge_reads_the_trace(project):
    project.provider.respond = lambda _: '{"reason": "fine", "verdict": "pass"}'
    judge = {"judge": "Is it grounded?", "model": project.model("judge")}
    promptgrove.evaluate(write_agent(project, ONE_ROW, PYTHON, LOGIC, evaluators=[judge]))

    assert '"looked_up": "hello"' in last_message(project.provider.requests[0].body)


def test_retrieval_is_asked_once_a_row_for_all_versions(project):
    def search(body):
        return 200, json.dumps({"content": f"About {body['message']}"})

    rows = [["q", "a"], *([f"q{n}", f"About q{n}"] for n in range(5))]
    with agent_server(search) as (url, requests):
        path = project.write(
            rows,
            prompt={"user": "{{context}}"},
            retrieval={"http": url, "input": "{{q}}"},
            compare={"challenger": {"user": "{{q}} {{context}}"}},
        )
        assert promptgrove.evaluate(path).score == 1
        with open_workspace(load_settings()) as workspace:
            delete_dataset(workspace, new_job(workspace).dataset_id)
            assert promptgrove.compare(path).difference == -1
            delete_dataset(workspace, 1)
            with workspace.db.read() as session:
                assert not session.exec(select(Call)).all()

    assert sorted(body["message"] for body, _ in requests) == [f"q{n}" for n in range(5)]


def test_the_example_runs_with_no_key_and_its_memory_setting_matters(project):
    result = promptgrove.compare(EXAMPLE)

    assert result.rows_used == 36
    assert result.difference > 0


def test_a_diff_shows_a_file_that_is_named_like_the_settings(project):
    agent = {**PYTHON, "files": ["settings", "style.md", "settings.json"]}
    path = write_agent(project, [("q", "a"), ("x", "x")], agent)
    (project.folder / "settings").write_text("Answer at once.")
    version_id = promptgrove.evaluate(path).version_id
    with open_workspace(load_settings()) as workspace:
        lines = diff_versions(workspace, version_id, None).splitlines()
    assert {"+Answer at once.", "+repeats: 1"} <= set(lines)
