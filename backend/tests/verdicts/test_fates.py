"""Each kind of failure, as a user meets it."""

import json

import pytest

import promptgrove
from promptgrove.core.errors import PromptgroveError
from support.agents import agent_server
from support.comparing import LOSS, TIE, WIN, experiment, match, respond, rows_of, verdict
from support.product import ok
from support.provider import DOWN, TOO_LONG, Answer, last_message


def number(body):
    return int(last_message(body).split("#")[1].split()[0])


def summaries(game):
    return game.product.read(game.dataset, "summary", game.baseline, game.challenger)


def run_both(game):
    return [game.product.run(version) for version in (game.baseline, game.challenger)]


def test_cut_off_and_empty_replies_count_as_0_everywhere(project):
    replies = ["CUT"] * 10 + [""] * 10 + ["yes"] * 19 + ["no"]
    path = experiment(project, [(reply, reply) for reply in replies])
    run = project.command("eval", path, "--json", "--fail-under", 0.5)
    result = json.loads(run.out)
    assert (run.code, "The score is 47.5%," in run.err) == (3, True)
    assert (result["scored"], result["errors"]) == (40, 20)
    for figures in (result, *result["evaluators"]):
        assert (figures["score"], figures["pass_rate"]) == (0.475, 0.475)
    assert promptgrove.compare(path).baseline.score == 0.475


def test_an_agent_that_raises_on_half_the_rows_is_worse(project):
    def agent(body):
        is_hard = int(body["message"]) % 2
        if "new" in body["files"]["style.md"]:
            return (500, "KeyError") if is_hard else (200, '{"content": "yes"}')
        return 200, json.dumps({"content": "no" if int(body["message"]) % 6 == 0 else "yes"})

    (project.folder / "style.md").write_text("old")
    (project.folder / "new.md").write_text("new")
    with agent_server(agent) as (url, _):
        path = project.write(
            [("q", "a"), *((n, "yes") for n in range(48))],
            prompt=None,
            model=None,
            agent={"http": url, "input": "{{q}}", "files": ["style.md"]},
            compare={"challenger": {"files": {"style.md": "new.md"}}},
        )
        result = promptgrove.compare(path)
    assert (result.verdict, result.rows_used, result.challenger.failed) == ("worse", 48, 24)
    assert result.difference == pytest.approx(-1 / 3)


@pytest.mark.parametrize("spell", [Answer(None), Answer("Timed out", 504)], ids=["blank", "slow"])
def test_a_spell_without_replies_is_asked_again_and_wins_nothing(product, spell):
    game = match(product, rows_of([TIE] * 30), model=product.model(retries=0))
    product.provider.respond = lambda body: spell if number(body) % 2 else respond(body)
    product.run(game.baseline)
    product.provider.respond = respond
    product.run(game.challenger)
    old, new = summaries(game)
    assert (old["score"], new["change"]["verdict"]) == (0.5, "not_established")
    assert "v1 got no reply" in new["change"]["sentence"]

    result = game.compare()["result"]
    assert (result["difference"], result["baseline"]["score"]) == (0, 1)
    assert summaries(game)[0]["errors"] == 0


def test_blanks_are_the_prompts_fault_when_the_other_is_answered_meanwhile(product):
    game = match(product, rows_of([("", "yes"), TIE] * 12))
    run_both(game)
    assert game.compare()["verdict"] == "not_established"
    assert game.compare(body={"fresh": True})["verdict"] == "better"
    assert game.compare()["verdict"] == summaries(game)[1]["change"]["verdict"] == "better"


def test_a_spell_that_strikes_the_baselines_prompt_alone_and_passes_wins_nothing(product):
    game = match(product, rows_of([TIE] * 12), model=product.model(retries=0))
    struck = set()

    def blank_at_first(body):
        is_new = number(body) not in struck and "old" in last_message(body)
        struck.update([number(body)] * is_new)
        return Answer(None) if is_new else respond(body)

    product.provider.respond = blank_at_first
    result = game.compare()["result"]
    assert (result["verdict"], result["difference"]) == ("not_established", 0)


def judged(product, pairs, unreadable):
    """The judge passes "yes", but has nothing to say while `unreadable(request)`."""
    game = match(product, rows_of(pairs), {"judge": "Good?", "model": product.model("judge")})

    def with_judge(body):
        if body["model"] == "task":
            return respond(body)
        said = last_message(body)
        return (
            "I cannot say." if unreadable(said) else verdict(["fail", "pass"]["\nyes\n<" in said])
        )

    product.provider.respond = with_judge
    return game


def test_a_judge_that_could_not_say_is_asked_again(product):
    mute_on = ["n: 1\n", "n: 2\n"]
    game = judged(product, [TIE] * 8, lambda said: any(row in said for row in mute_on))
    job = product.run(game.baseline)
    assert job["status"] == "failed" and "2 of 8 outputs lack a score" in job["error"]
    mute_on.clear()
    calls = len(product.provider.requests)
    assert product.run(game.baseline)["status"] == "completed"
    assert len(product.provider.requests) == calls + 2
    assert [summaries(game)[0][key] for key in ("scored", "errors")] == [8, 0]


def test_headers_side_by_side_are_of_the_same_rows(product):
    pairs = [("no", "odd")] * 3 + [("odd", "yes")] + [WIN] * 6 + [LOSS] * 10 + [TIE] * 20
    game = judged(product, pairs, lambda said: "\nodd\n<" in said)
    run_both(game)
    old, new = summaries(game)
    assert [(one["scored"], one["shared"]) for one in (old, new)] == [(39, 36), (37, 36)]
    for one, right in ((old, 30), (new, 26)):
        assert one["score"] == one["evaluators"][0]["score"] == pytest.approx(right / 36)
    assert new["change"]["difference"] == pytest.approx(new["score"] - old["score"])


def test_a_version_that_is_scored_on_some_outputs_only_has_no_mean(product):
    game = match(product, rows_of([WIN] * 8 + [TIE] * 12))
    product.run(game.baseline)
    product.evaluator(game.dataset, "another", function="contains")
    product.run(game.baseline, positions=list(range(1, 9)), score_only=True)
    product.run(game.challenger)
    old, new = summaries(game)
    assert (old["score"], old["pass_rate"], old["unscored"], new["score"]) == (None, None, 12, 1)
    assert [one["score"] for one in old["evaluators"]] == [0.6, None]
    assert (new["change"]["difference"], new["change"]["verdict"]) == (None, "not_established")
    product.run(game.baseline, score_only=True)
    assert summaries(game)[1]["change"]["difference"] == pytest.approx(0.4)


@pytest.mark.parametrize("sequential", [False, True])
@pytest.mark.parametrize("identical", [10, 95])
def test_an_unreadable_pairwise_judge_fails_the_job_until_it_recovers(
    product, sequential, identical
):
    game = match(product, rows_of([TIE] * identical + [WIN] * 8))
    view = game.compare(pairwise="mute", sequential=sequential)
    assert view["job"]["status"] == "failed" and "Hard to say." in view["job"]["error"]
    product.provider.respond = lambda body: respond(
        body | {"model": body["model"].replace("mute", "fair")}
    )
    again = game.compare(pairwise="mute", sequential=sequential)
    assert (again["id"], again["job"]["status"]) == (view["id"], "completed")
    assert again["result"]["standing"]["wins"] == 8


def test_a_gain_must_hold_with_the_missing_scores_set_against_it(product):
    game = match(product, rows_of([WIN] * 7 + [("yes", "FAIL")] * 3 + [TIE] * 30))
    result = game.compare()["result"]
    assert (result["verdict"], result["unproven"]) == ("not_established", "better")
    assert result["interval"][0] < 0 and result["sentence"].endswith("could undo the difference.")
    assert summaries(game)[1]["change"]["sentence"] == result["sentence"]


def test_a_sequential_test_counts_a_missing_row_as_a_loss_for_the_leader(product):
    game = match(product, rows_of(([WIN] * 6 + [("yes", "FAIL")]) * 10))
    view = game.compare(sequential=True)
    result, standing = view["result"], view["result"]["standing"]
    assert (result["verdict"], view["job"]["status"]) == ("better", "completed")
    assert standing["errors"] > 0 and standing["wins"] > 15
    assert view["chart"]["points"][-2]["better"] < view["chart"]["upper"]


def test_rows_without_an_expected_answer_are_left_out_and_stop_nothing(product):
    header, *rows = rows_of([WIN] * 12)
    rows = [(*row[:3], "" if row[0] > 8 else "yes", row[4]) for row in rows]
    game = match(product, [header, *rows])
    assert [job["status"] for job in run_both(game)] == ["completed"] * 2
    result, new = game.compare()["result"], summaries(game)[1]
    assert (result["verdict"], result["rows_used"], result["standing"]["unscored"]) == (
        "better",
        8,
        4,
    )
    assert (new["scored"], new["errors"], new["unscored"]) == (8, 0, 0)
    assert new["change"]["sentence"] == result["sentence"]


@pytest.mark.parametrize("failure", ["CUT", "LONG", ""])
def test_a_failure_on_a_row_without_an_expected_answer_is_unscored_too(product, failure):
    header, *rows = rows_of([TIE] * 3 + [(failure, "yes"), (failure, failure), (failure, "yes")])
    rows = [(*row[:3], "" if row[0] in (4, 5) else "yes", row[4]) for row in rows]
    game = match(product, [header, *rows])

    def figures():
        return [summaries(game)[0][key] for key in ("scored", "score")]

    result = game.compare()["result"]
    assert (result["rows_used"], result["standing"]["unscored"]) == (4, 2)
    assert figures() == [4, 0.75]
    assert [cell["score"] for cell in product.cells(game.dataset, game.baseline)][3:] == [
        None,
        None,
        0,
    ]

    judge = product.evaluator(
        game.dataset, "judge", judge="{{expected}}?", model=product.model("j")
    )
    product.provider.respond = lambda b: verdict("pass") if b["model"] == "j" else respond(b)
    for version in (game.baseline, game.challenger):
        product.run(version, score_only=True)
    assert figures() == [4, 0.75]
    assert len(product.provider.calls_to("j")) == 4

    ok(product.http.delete(f"/datasets/{game.dataset}/evaluators/{judge}"))
    edit = {"change": [{"position": 4, "cells": {header[3]: "yes"}}]}
    ok(product.http.post(f"/datasets/{game.dataset}/edits", json=edit))
    assert product.read(game.dataset, "summary", game.baseline)[0]["score"] == 0.6


def test_a_gate_leaves_out_rows_without_an_expected_answer(project):
    path = experiment(project, [TIE] * 4)
    (project.folder / "rows.csv").write_text("n,left,right,a\n1,yes,yes,yes\n2,no,no,\n3,,,\n")
    assert promptgrove.evaluate(path).floor == promptgrove.compare(path).challenger_floor == 1


def test_eval_fails_when_no_row_gets_a_score(project):
    mute = [{"judge": "Good?", "model": project.model("mute")}]
    run = project.command("eval", experiment(project, [WIN] * 3, evaluators=mute))
    assert run.code == 1 and "3 of 3 outputs lack a score" in run.err
    path = project.write([("q", "a"), ("1", "none"), ("2", "none")], evaluators=["numeric_match"])
    project.provider.respond = last_message
    with pytest.raises(PromptgroveError, match="No row got a score"):
        promptgrove.evaluate(path)


def test_generating_again_keeps_an_output_whose_call_fails(product):
    game = match(product, rows_of([TIE] * 5), model=product.model(retries=0))
    product.run(game.baseline)
    forecast = product.http.get(f"/versions/{game.baseline}/forecast", params={"regenerate": True})
    assert ok(forecast)["task_calls"] == 5

    failures = {1: DOWN, 2: TOO_LONG, 3: Answer(None)}
    product.provider.respond = lambda body: failures.get(number(body), "new")
    job = product.run(game.baseline, regenerate=True)
    assert job["status"] == "failed" and "3 outputs could not be generated again" in job["error"]

    def texts():
        return [cell["text"] for cell in product.cells(game.dataset, game.baseline)]

    assert texts() == ["yes"] * 3 + ["new"] * 2
    product.provider.respond = lambda _: "newer"
    product.finish(ok(product.http.post(f"/jobs/{job['id']}/resume")))
    assert texts() == ["newer"] * 3 + ["new"] * 2


def test_an_outage_does_not_lift_a_refusal_out_of_the_mean(product):
    game = match(product, rows_of([TIE] * 3 + [("LONG", "yes")]))
    product.run(game.baseline)
    product.provider.respond = lambda _: DOWN
    product.run(game.baseline)
    assert summaries(game)[0]["score"] == 0.75


def test_a_judge_skips_a_blank_expected_answer_unless_its_criteria_allow_for_one(project):
    project.provider.respond = lambda body: verdict("pass") if "Criteria" in str(body) else "Hello"
    optional = "Is it polite? {{#expected}}Does it say {{expected}}?{{/expected}}"
    judges = [{"judge": "Is it {{expected}}?", "name": "strict"}, {"judge": optional}]
    path = project.write([("q", "a"), ("1", "one"), ("2", "")], evaluators=judges)
    result = promptgrove.evaluate(path)
    assert ([one.scored for one in result.evaluators], result.scored) == ([1, 2], 2)


def test_a_judges_check_stops_when_the_judge_is_unreadable_on_many_labels(project):
    rows = [("q", "reply", "label"), *((f"q{n}", ["fine", "odd"][n > 7], 1) for n in range(10))]
    dataset = {"path": "rows.csv", "output": "reply", "label": "label"}
    path = project.write(rows, dataset=dataset, prompt=None, evaluators=[{"judge": "Good?"}])
    project.provider.respond = lambda body: "Hm." if "odd" in str(body) else verdict("pass")
    with pytest.raises(PromptgroveError, match="2 of 10 labelled outputs lack a score"):
        promptgrove.agreement(path)
    project.provider.respond = lambda _: verdict("pass")
    assert promptgrove.agreement(path).evaluators[0].rows == 10
