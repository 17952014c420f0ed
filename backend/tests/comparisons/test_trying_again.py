"""Verdicts on versions that were saved after rows were read."""

import pytest

from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.verdicts.seen import record_reading
from support.comparing import CHALLENGER, LOSS, TIE, WIN, match, respond, rows_of
from support.product import csv_text, ok
from support.provider import Answer, last_message


def after_a_search(product, database, read, held_out):
    game = match(product, rows_of([*read, *held_out]))
    with database.read() as session:
        dataset = require(session, Dataset, game.dataset)
    record_reading(database, dataset, range(1, len(read) + 1), "search")
    return game


def paste(game, user, system):
    game.challenger = game.product.version(game.dataset, user, system=system)
    return game


def in_table(game):
    return game.product.read(game.dataset, "summary", game.baseline, game.challenger)[1]["change"]


@pytest.mark.parametrize(("pair", "verdict"), [(WIN, "not_established"), (LOSS, "worse")])
def test_a_miss_in_the_table_raises_the_bar_for_better_alone(
    product, shared_database, pair, verdict
):
    game = after_a_search(product, shared_database, [WIN] * 10, [pair] * 6 + [TIE] * 4)
    paste(game, "{{left}} #{{n}} same", "First try.")
    for version in (game.baseline, game.challenger):
        product.run(version)
    assert in_table(game)["verdict"] == in_table(game)["verdict"] == "not_established"

    # Six rows to none give p = 0.03, which would do for a first try.
    result = paste(game, CHALLENGER, "Second try.").compare()["result"]
    assert (result["verdict"], result["rows_used"]) == (verdict, 10)
    assert result["alpha"] == (0.05 if verdict == "worse" else 0.012)
    assert "consulted 2 times" in " ".join(result["caveats"])
    assert in_table(game)["verdict"] == verdict
    assert in_table(game)["sentence"].startswith(result["sentence"])


def test_a_sequential_comparison_needs_more_wins_after_a_miss(product, shared_database):
    game = after_a_search(product, shared_database, [TIE] * 5, [WIN] * 30)
    paste(game, "{{left}} #{{n}} same", "First try.").compare()
    view = paste(game, CHALLENGER, "Second try.").compare(sequential=True)
    assert (view["verdict"], view["result"]["rows_used"]) == ("better", 20)
    *_, before, last = (point["better"] for point in view["chart"]["points"])
    assert before < view["chart"]["upper"] <= last


def test_a_pasted_winner_is_judged_on_unread_rows_after_a_newline_or_a_new_row(
    product, shared_database
):
    game = after_a_search(product, shared_database, [WIN] * 30, [TIE] * 10)
    paste(game, f"{CHALLENGER}\n", "The winner.\n")
    result = game.compare()["result"]
    assert (result["verdict"], result["rows_used"]) == ("not_established", 10)

    header, *_, added = rows_of([TIE] * 41)
    ok(product.upload(csv_text(header, added), path=f"/datasets/{game.dataset}/rows"))
    view = game.compare()
    assert view["result"]["verdict"] == "not_established"
    assert min(row["position"] for row in game.rows(view)) == 31


def test_a_version_from_the_assistant_is_judged_on_rows_that_it_did_not_read(product):
    game = match(product, rows_of([WIN] * 40))
    product.run(game.baseline)
    product.provider.respond = lambda _: "<new_prompt>Answer yes, and be brief.</new_prompt>"
    request = {"model": product.model("writer"), "system": "Answer.", "user": CHALLENGER}
    request |= {"wish": "shorter", "version_id": game.baseline}
    proposal = ok(product.http.post(f"/datasets/{game.dataset}/assistant/edit", json=request))
    product.provider.respond = respond

    assert game.compare()["result"]["rows_used"] == 40
    view = paste(game, CHALLENGER, proposal["system"]).compare()
    used = {row["position"] for row in game.rows(view)}
    assert len(used) == 10 and proposal["rows_read"] and not used & set(proposal["rows_read"])


def test_blanks_from_the_baselines_own_model_hand_another_model_no_win(product):
    game = match(product, rows_of([TIE] * 20))
    game.challenger = product.version(game.dataset, CHALLENGER, model=product.model("another"))

    def one_is_out(body):
        is_out = body["model"] == "task" and int(last_message(body).split("#")[1].split()[0]) <= 8
        return Answer(None) if is_out else "yes"

    product.provider.respond = one_is_out
    result = game.compare()["result"]
    assert (result["verdict"], result["unproven"]) == ("not_established", "better")


def test_tries_by_hand_add_up_for_each_baseline(product):
    def tried(user, system):
        product.run(paste(game, user, system).challenger)
        return in_table(game)

    game, same = match(product, rows_of([WIN] * 6 + [TIE] * 14)), "{{left}} #{{n}} same"
    product.run(game.baseline)
    assert tried("no #{{n}}", "A plain loss is no try.")["verdict"] == "worse"
    assert tried(CHALLENGER, "Six rows to none give p = 0.03.")["verdict"] == "better"
    assert tried(same, "A miss.")["verdict"] == "not_established"
    missed, second = game.challenger, tried(CHALLENGER, "The same p.")
    assert second["verdict"] == "not_established" and "under 0.025" in second["sentence"]
    game.baseline = missed
    assert in_table(game)["verdict"] == "better"
