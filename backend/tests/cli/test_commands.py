import json

from benchmarks.arena.world import SEED_PROMPT
from support.arena import play
from support.product import csv_text
from support.provider import Answer, last_message

ROWS = [("q", "a"), ("x", "x"), ("y", "z"), ("[red]\x1b[2J", "w")]


def test_eval_prints_one_object_and_a_second_run_calls_nothing(project):
    path = project.write(ROWS)
    first = project.command("eval", path, "--json", "--export", "out.csv").json
    assert [first[key] for key in ("rows", "scored", "errors", "score")] == [3, 3, 0, 1 / 3]
    assert len((project.folder / "out.csv").read_text().splitlines()) == 4
    assert "33.3% (3 of 3 scored, 0 errors)" in project.command("eval", path).out
    assert len(project.provider.requests) == 3


def test_a_providers_text_is_not_read_as_markup_or_escape_codes(project):
    project.provider.respond = lambda body: (
        "x" if last_message(body) == "x" else Answer(last_message(body), status=400)
    )
    shown = project.command("eval", project.write(ROWS)).out
    assert "[red]" in shown
    assert "\x1b" not in shown


def test_a_failure_is_one_line_with_its_cause(project):
    project.provider.respond = lambda _: Answer("Incorrect API key", status=401)
    failed = project.command("eval", project.write(ROWS), "--json")
    assert (failed.code, failed.out) == (1, "")
    assert "Incorrect API key" in failed.err


def test_an_export_never_replaces_the_dataset(project):
    refused = project.command("eval", project.write(ROWS), "--export", "rows.csv")
    assert (refused.code, project.provider.requests) == (1, [])
    assert "dataset itself" in refused.err


def test_a_plugin_beside_the_file_and_a_key_in_dot_env_are_found(project):
    (project.folder / "evaluations").mkdir()
    (project.folder / "evaluations" / "half.py").write_text(
        "def evaluate(row, output, config):\n    return 0.5\n"
    )
    (project.folder / ".env").write_text("OWN_KEY=from-the-file\n")
    project.provider.key = "from-the-file"
    model = project.model(api_key_env="OWN_KEY")
    path = project.write(ROWS, evaluators=[{"function": "half"}], model=model)
    assert project.command("eval", path, "--json").json["score"] == 0.5


def test_a_dry_run_gives_calls_and_cost_and_calls_nothing(project):
    path = project.write(
        play(project.provider, rows=80)[1],
        model=project.model(input_price=1, output_price=1),
        evaluators=[{"function": "exact_match"}, {"judge": "Is it a queue?"}],
        optimize={"max_calls": 300},
    )
    evaluation = project.command("eval", path, "--dry-run", "--json").json
    assert (evaluation["task_calls"], evaluation["judge_calls"]) == (80, 80)
    assert round(evaluation["cost"] * 1e6) == evaluation["tokens"] > 0
    assert project.command("optimize", path, "--dry-run", "--json").json["task_calls"] == 300
    assert not project.provider.requests


def test_optimize_and_the_commands_about_its_run(project):
    rows = play(project.provider, rows=160)[1]

    def optimize(max_calls):
        options = {"reflection_model": project.model("reflect"), "max_calls": max_calls}
        prompt = {"system": SEED_PROMPT, "user": "{{q}}"}
        path = project.write(rows, prompt=prompt, optimize=options | {"test_rows": 40})
        return project.command("optimize", path, "--json").json

    first = optimize(250)
    assert first["candidate"]["messages"][-1]["content"] == "{{q}}"
    assert first["changes"] and "shorter" in first
    assert {"baseline", "candidate", "interval"} <= first["test"].keys()
    calls = len(project.provider.requests)
    assert optimize(250) == first | {"reused": 250}
    assert len(project.provider.requests) == calls
    result = optimize(600)
    assert result["optimization_id"] == first["optimization_id"]
    assert len(project.provider.calls_to("task")) <= 600

    leaders = project.command("leaderboard", "--json").json["candidates"]
    assert leaders[0]["id"] == result["candidate_id"]
    system = result["candidate"]["messages"][0]["content"]
    assert f"+{system.splitlines()[-1]}" in project.command("diff").out
    assert result["test"]["sentence"] in project.command("report").out
    assert result["verdict"].replace("_", " ") in project.command("runs").out
    assert "now v2" in project.command("promote", "router").out


def test_dataset_show_prints_the_rows_as_imported(project):
    (project.folder / "A.CSV").write_bytes("sep=;\r\nid;name\r\n007;café\r\n;\r\n".encode("utf-16"))
    lines = project.command("dataset", "show", "A.CSV").out.splitlines()
    assert [json.loads(line) for line in lines] == [{"id": "007", "name": "café"}]


def test_init_writes_a_file_that_runs_and_overwrites_none(project):
    rows = [("First Name", "label"), *((f"name {n}", "ab"[n % 2]) for n in range(20))]
    (project.folder / "names.csv").write_text(csv_text(*rows))
    assert project.command("init", "names.csv").code == 0
    assert "one of: a, b" in (project.folder / "experiment.yaml").read_text()
    assert (
        project.command("eval", "experiment.yaml", "--dry-run", "--json").json["task_calls"] == 20
    )
    assert "exists" in project.command("init", "names.csv").err


def test_the_demo_takes_a_named_model_and_says_where_to_look(project):
    project.provider.respond = lambda _: "billing"
    demo = project.command("demo", "--model", "task", "--base-url", project.provider.base_url)
    assert demo.code == 0, demo.err
    assert "untouched test rows" in demo.out
    assert demo.out.splitlines()[-1] == "http://127.0.0.1:3000/datasets/1/optimize/1"
