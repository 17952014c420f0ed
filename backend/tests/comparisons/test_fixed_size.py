import numpy as np
import pytest
from scipy import stats

from support.comparing import LOSS, RUBRIC, TIE, WIN, match, respond, rows_of
from support.product import ok, refusal


def says(result, words):
    return any(words in caveat for caveat in result["caveats"])


def test_a_clear_gain_with_its_figures(product):
    priced = product.model(input_price=1, output_price=2)
    game = match(product, rows_of([WIN] * 14 + [LOSS] * 2 + [TIE] * 14), model=priced)
    view = game.compare(name="Wording", hypothesis="The new one is clearer.")
    result = view["result"]

    assert (view["name"], result["verdict"], result["rows_used"]) == ("Wording", "better", 30)
    assert result["difference"] == pytest.approx(12 / 30)
    assert result["p_value"] == pytest.approx(stats.binomtest(14, 16).pvalue)
    assert 0 < result["interval"][0] < result["bootstrap_interval"][0] < 0.4
    gains = np.array([1] * 14 + [-1] * 2 + [0] * 14)
    assert result["effect_size"] == pytest.approx(gains.mean() / gains.std(ddof=1))
    assert (result["effect_words"], result["more_rows"]) == ("medium", None)
    assert result["challenger"]["cost"] > 0 and result["challenger"]["latency"] > 0
    assert [row["gain"] for row in game.rows(view, sort="regressed", limit=3)] == [-1, -1, 0]

    # The table shows the same outputs, and says the same.
    summary = product.read(game.dataset, "summary", game.baseline, game.challenger)[1]
    assert (summary["scored"], summary["change"]["sentence"]) == (30, result["sentence"])


def test_a_close_call_shows_no_interval_that_disputes_the_verdict(product):
    result = match(product, rows_of([WIN] * 5 + [TIE] * 15)).compare()["result"]
    assert (result["verdict"], result["bootstrap_interval"]) == ("not_established", None)
    assert result["interval"][0] <= 0 and says(result, "close call")
    assert 5 <= result["more_rows"] <= 30


def test_the_prompts_failure_scores_worst_and_the_providers_is_asked_again(product):
    game = match(product, rows_of([("yes", "CUT"), ("FAIL", "yes"), TIE]))
    view = game.compare()
    result = view["result"]
    assert result["standing"] == {
        "wins": 0,
        "losses": 1,
        "ties": 1,
        "errors": 1,
        "duplicates": 0,
        "unscored": 0,
    }
    assert (result["rows_used"], result["difference"]) == (2, -0.5)
    assert says(result, "Down") and says(result, "v2 had a cut-off")

    product.provider.respond, calls = lambda _: "no", len(product.provider.requests)
    again = game.compare()
    assert (again["id"], again["result"]["standing"]["wins"]) == (view["id"], 1)
    assert len(product.provider.requests) == calls + 1


def test_repeats_and_copies_of_a_row_count_as_one(product):
    header, win, loss = rows_of([WIN, LOSS])
    game = match(product, [header, *[win] * 20, loss], repeats=8)
    result = game.compare()["result"]
    assert (result["rows_used"], result["standing"]["duplicates"]) == (2, 19)
    assert result["verdict"] == "not_established"


def test_categories_are_corrected_for_their_number(product):
    pairs = [WIN] * 12 + [TIE] * 6 + [WIN] * 6 + [TIE] * 12
    game = match(product, rows_of(pairs, topic=lambda n: "abc"[(n - 1) // 12]))
    view = game.compare()
    a, b, c = view["result"]["categories"]
    assert (a["verdict"], a["interval"][0] > 0) == ("better", True)
    # Six wins alone would be a verdict, at p = 1/32.
    assert (b["verdict"], b["p_value"]) == ("not_established", pytest.approx(3 / 32))
    assert b["interval"][0] <= 0 and c["difference"] == 0
    assert {row["category"] for row in game.rows(view, category="b")} == {"b"}


def test_a_rubric_gives_a_verdict_for_each_dimension(product):
    rubric = {"rubric": RUBRIC, "model": product.model("rubric")}
    game = match(product, rows_of([("2 3", "8 1")] * 10), rubric)
    view = game.compare()
    found = {d["name"]: (d["difference"], d["verdict"]) for d in view["result"]["dimensions"]}
    assert found == {"accuracy": (pytest.approx(0.6), "better"), "tone": (-1, "worse")}
    assert view["result"]["difference"] == pytest.approx(0.6 - 0.4)
    assert "accuracy (8 on 0 to 10): It earns 8." in game.rows(view)[0]["challenger"]["feedback"]


def test_stored_rows_count_as_they_did_when_they_were_generated(product):
    pairs = [("2 3", "8 1"), ("CUT", "5 2"), ("5 2", "CUT"), ("9 1", "9 1"), ("LONG", "1 1")] * 4
    header, *rows = rows_of(pairs, topic=lambda n: "ab"[n % 2])
    rubric = {"rubric": RUBRIC, "model": product.model("rubric")}
    priced = product.model(retries=0, input_price=1, output_price=2)
    game = match(product, [header, *rows, rows[0]], rubric, repeats=2, model=priced)
    product.evaluator(game.dataset, name="same")
    first, again = game.compare(), game.compare(name="Again")

    assert first["id"] != again["id"] and len(first["result"]["dimensions"]) == 4
    assert (first["result"].pop("reused"), again["result"].pop("reused")) == (0, 76)
    assert (again["result"], game.rows(again)) == (first["result"], game.rows(first))


def test_a_judge_that_always_prefers_the_first_answer_gives_ties(product):
    game = match(product, rows_of([WIN] * 20))
    for sequential in (False, True):
        result = game.compare(pairwise="first", sequential=sequential)["result"]
        assert (result["verdict"], result["standing"]["ties"]) == ("not_established", 20)
        assert result["pairwise"] == {"pairs": 20, "swap_consistency": 0, "first_place_share": 1}
        assert says(result, "kept its answer on only 0.0%")


def test_a_pairwise_judge_sees_only_whole_outputs_that_differ(product):
    game = match(product, rows_of([WIN] * 11 + [LOSS, TIE, ("CUT", "no"), ("CUT", "CUT")]))
    view = game.compare(pairwise="fair")
    result = view["result"]
    assert (result["verdict"], result["measure"]) == ("better", "net_wins")
    assert result["difference"] == pytest.approx((12 - 1) / 15)
    assert result["pairwise"]["swap_consistency"] == 1
    assert len(product.provider.calls_to("fair")) == 2 * 12
    assert says(result, "The longer output won")
    judgement = game.rows(view, outcome="loss")[0]["judgement"]
    assert judgement["baseline_first"] == {"place": "first", "reason": "It reads better."}


def test_a_judge_that_never_answers_fails_the_job_with_its_reply(product):
    view = match(product, rows_of([WIN] * 3)).compare(pairwise="mute")
    assert view["job"]["status"] == "failed" and "Hard to say." in view["job"]["error"]


def test_judging_again_generates_nothing_and_leaves_the_first_comparison(product):
    game = match(product, rows_of([("yes", "a longer one")] * 8))
    first = game.compare()
    judging = {"pairwise": {"model": product.model("longer")}}
    second = game.ended(
        ok(product.http.post(f"/comparisons/{first['id']}/judge-again", json=judging))
    )
    assert (first["verdict"], second["verdict"]) == ("worse", "better")
    assert len(product.provider.calls_to("task")) == 16
    assert says(second["result"], "compared before, in 1 other way")
    listed = ok(product.http.get("/comparisons", params={"dataset_id": game.dataset}))
    assert [each["verdict"] for each in listed] == ["better", "worse"]


def test_a_model_that_judges_itself_is_named(product):
    game = match(product, rows_of([WIN]))
    product.provider.respond = lambda b: "Tie" if "<output" in str(b) else respond(b)
    assert says(game.compare(pairwise="task")["result"], "task judges its own outputs (v1 and v2)")


def test_a_comparison_keeps_the_outputs_that_it_counted(product):
    game = match(product, rows_of([WIN]))
    first = game.compare()
    product.provider.respond = lambda _: "changed"
    product.run(game.challenger, regenerate=True)
    second = game.compare()
    assert [game.rows(view)[0]["challenger"]["text"] for view in (first, second)] == [
        "yes",
        "changed",
    ]


def test_the_forecast_counts_the_calls_that_are_then_made(product):
    rubric = {"rubric": RUBRIC, "model": product.model("rubric")}
    game = match(product, rows_of([("2 3", "8 1")] * 5), rubric)
    product.run(game.baseline)
    expected = ok(game.post("/forecast"))
    spend = game.compare()["job"]["spend"]
    assert (expected["task_calls"], expected["judge_calls"]) == (5, 10)
    assert (spend["task_calls"], spend["judge_calls"]) == (5, 10)
    assert "With 5 rows" in expected["warnings"][0]


def test_set_ups_that_cannot_work_are_refused_before_any_call(product):
    game = match(product, rows_of([WIN]))
    other = match(product, rows_of([LOSS]))
    keyed = {"pairwise": {"model": product.model(api_key_env="HOME")}}
    misspelt = {"pairwise": {"model": product.model(), "judge": "{{tpoic}}"}}
    for response, cause in (
        (game.post(body={"evaluators": []}), "Add an evaluator"),
        (game.post(body={"challenger": other.challenger}), "another dataset"),
        (game.post(body={"generate": False}), "nothing to judge"),
        (game.post(body=keyed), "api_key_env"),
        (game.post(body=misspelt), 'Did you mean "topic"'),
        (game.post(p1=0.4), "p1 at least"),
        (game.post(max_cost=1), "needs the price"),
    ):
        assert cause in refusal(response)
    assert not product.provider.requests
