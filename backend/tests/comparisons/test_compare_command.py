import csv
import json
from pathlib import Path

import pytest

import promptgrove
from promptgrove.core.errors import InputError
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.experiments.comparing import forecast_comparison
from promptgrove.experiments.files import read_experiment
from promptgrove.experiments.gates import comparison_gate
from promptgrove.experiments.loading import load
from promptgrove.verdicts.seen import record_reading
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import load_settings
from support.comparing import CHALLENGER, LOSS, TIE, WIN, experiment

EXAMPLES = Path(__file__).parents[3] / "examples" / "comparisons"


def test_json_reports_and_a_second_run_that_calls_nothing(project):
    hostile = ("=2+3", "東京 | <b>x</b>")
    settings = {"name": "A | *test*", "hypothesis": "It helps.", "sequential": False}
    path = experiment(project, [WIN] * 8 + [hostile], settings)
    run = project.command("compare", path, "--json", "--report", "out/a", "--progress-json")
    result = run.json
    assert (result["verdict"], result["rows_used"]) == ("better", 9)
    assert result["interval"][0] < result["difference"] == pytest.approx(8 / 9)
    events = [json.loads(line) for line in run.err.splitlines()]
    assert events[0]["event"] == "warning"
    assert (events[-1]["status"], events[-1]["done"]) == ("completed", 9)

    folder = project.folder / "out" / "a"
    report = json.loads((folder / "report.json").read_text(encoding="utf-8"))
    assert (report["hypothesis"], report["verdict_sentence"]) == ("It helps.", result["sentence"])
    assert len(report["most_improved"]) == 5 and "rows" in report["provenance"]["Dataset"]
    markdown = (folder / "report.md").read_text(encoding="utf-8")
    assert markdown.startswith("# A \\| \\*test\\*\n") and result["sentence"] in markdown
    with (folder / "trials.csv").open(encoding="utf-8-sig", newline="") as file:
        trials = {line["row"]: line for line in csv.DictReader(file)}
    assert len(trials) == 9
    assert (trials["9"]["baseline output"], trials["9"]["challenger output"]) == (
        "'=2+3",
        hostile[1],
    )

    again = project.command("compare", path, "--require-better", "--fail-under", 0.8, "--reuse")
    assert (again.code, len(project.provider.requests)) == (0, 18)
    assert result["sentence"] in again.out


def test_a_failed_gate_has_its_own_exit_code(project):
    path = experiment(project, [LOSS] * 18 + [("FAIL", "yes")] * 2)
    gated = project.command("compare", path, "--json", "--fail-on-regression")
    assert (gated.code, json.loads(gated.out)["verdict"]) == (3, "worse")
    assert "Gate failed: The challenger is worse." in gated.err
    # All 18 rows with a score pass, but two have none.
    under = project.command("eval", path, "--fail-under", 0.95)
    assert under.code == 3 and "counting missing scores as 0" in under.err
    broken = project.command("compare", experiment(project, [("FAIL", "x")]), "--require-better")
    assert broken.code == 1 and "Too many scores are missing" in broken.err


def test_the_gate_does_not_pass_for_want_of_evidence(project):
    def reasons(pairs, least=None, no_regression=False, better=False):
        result = promptgrove.compare(experiment(project, pairs))
        return comparison_gate(result, least, no_regression=no_regression, better=better)

    assert reasons([TIE] * 4, 1, no_regression=True) == []
    assert "not shown to be better" in reasons([TIE] * 4, better=True)[0]
    in_doubt = [LOSS] * 7 + [("FAIL", "yes")] * 2 + [TIE] * 11
    assert "worse on the rows that have a score" in reasons(in_doubt, no_regression=True)[0]


def test_a_challenger_may_be_another_model_on_the_same_prompt(project):
    path = experiment(project, [LOSS] * 7, {"challenger": {"model": project.model("other")}})
    project.provider.respond = lambda body: "yes" if body["model"] == "other" else "no"
    assert promptgrove.compare(path).verdict == "better"
    asked = [
        sorted(str(body["messages"]) for body in project.provider.calls_to(model))
        for model in ("task", "other")
    ]
    assert asked[0] == asked[1]


def test_a_prompt_against_itself_and_against_the_files_own_outputs(project):
    same = promptgrove.compare(experiment(project, [WIN] * 7, {"challenger": {}}))
    assert (same.standing.ties, len(project.provider.requests)) == (7, 7)
    dataset = {"path": "rows.csv", "expected": "a", "output": "left"}
    path = experiment(project, [WIN] * 7, dataset=dataset, prompt=None)
    assert promptgrove.compare(path).verdict == "better"


def test_another_judge_in_the_file_makes_a_new_comparison_of_the_stored_outputs(project):
    first = promptgrove.compare(experiment(project, [WIN] * 100, {"sequential": True}))
    generated = len(project.provider.calls_to("task"))
    pairwise = {"judge": "It agrees with {{expected}}.", "model": project.model("first")}
    path = experiment(project, [WIN] * 100, {"sequential": True, "pairwise": pairwise})
    second = promptgrove.compare(path, judge_only=True)
    assert (first.verdict, second.verdict) == ("better", "not_established")
    assert second.comparison_id != first.comparison_id and 15 <= second.rows_used < 50
    assert len(project.provider.calls_to("task")) == generated


def test_a_version_saved_after_rows_were_read_is_compared_on_the_others(project):
    path = experiment(project, [WIN] * 40)
    first = promptgrove.compare(path)
    with open_workspace(load_settings()) as workspace:
        with workspace.db.read() as session:
            dataset = require(session, Dataset, first.dataset_id)
        record_reading(workspace.db, dataset, range(1, 31), "search")
    assert first.rows_used == promptgrove.compare(path).rows_used == 40
    edited = {"challenger": {"system": "Be brief.", "user": CHALLENGER}}
    result = promptgrove.compare(experiment(project, [WIN] * 40, edited))
    assert result.rows_used == 10 and result.sentence.startswith("On test rows only")


def test_mistakes_are_named_before_any_call(project):
    for settings, cause in (
        ({"sequental": True}, 'Did you mean "sequential"'),
        ({"challenger": {"user": "{{a}}"}}, "kept for scoring"),
        ({"pairwise": {"modle": "x"}}, 'Did you mean "model"'),
    ):
        with pytest.raises(InputError, match=cause):
            promptgrove.compare(experiment(project, [WIN], settings))
    with pytest.raises(InputError, match="no compare section"):
        promptgrove.compare(project.write([("q", "a"), ("1", "2")]))
    path = experiment(project, [WIN], dataset={"path": "trials.csv", "expected": "a"})
    (project.folder / "rows.csv").rename(project.folder / "trials.csv")
    with pytest.raises(InputError, match="the dataset itself"):
        promptgrove.compare(path, report=project.folder)
    assert not project.provider.requests


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.yaml")), ids=lambda path: path.stem)
def test_the_examples_are_ready_to_run(workspace, path):
    expected = forecast_comparison(workspace, load(workspace, read_experiment(path)))
    assert expected.task_calls == 2 * expected.rows >= 60
