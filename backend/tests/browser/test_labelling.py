import re

import pytest
from playwright.sync_api import expect

from support.labelling import OBJECTION, ROLES, RULE, desk, queue, sent_to, shouts, tickets, vote
from support.product import ok

SEARCH, TEST = 20, 22
SECRET = "a remark on a test row"
PROMPT = "Answer the customer's ticket."
VOTES = "**/api/outputs/*/vote*"


@pytest.fixture
def dataset(product):
    product.provider.respond = desk
    dataset = product.dataset(*tickets(SEARCH, TEST), roles=ROLES)
    product.run(product.version(dataset, system=PROMPT))
    return dataset


def shown(page, region="Item"):
    """The texts on show at this instant, with no waiting for them."""
    return page.get_by_role("region", name=region, exact=True).locator(".block").all_inner_texts()


def open_queue(page, user, dataset):
    page.goto(f"/datasets/{dataset}/label")
    expect(user.button("Good")).to_be_enabled()


def thumbs(product, dataset):
    people = ok(product.http.get(f"/datasets/{dataset}/labellers"))["labellers"]
    return {person["author"]: (person["up"], person["down"]) for person in people}


def test_from_thumbs_and_notes_to_a_winner_confirmed_blind(
    page, user, product, dataset, use_model, serious_faults
):
    open_queue(page, user, dataset)
    assert not serious_faults()
    noted = set()
    for _ in range(SEARCH + TEST):
        expect(user.button("Good")).to_be_enabled()
        ticket, output = shown(page)
        if not shouts(output):
            page.keyboard.press("g")
            continue
        note = SECRET if int(ticket.split()[1]) > SEARCH else OBJECTION
        if note in noted:
            key = user.button(note).get_attribute("aria-keyshortcuts")
            page.keyboard.press(key)
        else:
            page.keyboard.press("b")
            page.keyboard.type(f"{note}\n")
            noted.add(note)
    user.sees("You have seen every output")
    assert thumbs(product, dataset) == {"Me": (21, 21)} and noted == {SECRET, OBJECTION}

    user.follow("Optimize with your labels")
    use_model("Judge's model", "judge")
    use_model("Reflection model, which writes new prompts", "reflect")
    user.field("Budget in calls").fill("160")
    page.get_by_text("Guidance and what may change").click()
    page.get_by_label("Search rows may be added as worked examples").uncheck()
    user.sees("to measure it on")
    assert not serious_faults()
    user.press("Draft a judge and optimize")
    page.wait_for_url(re.compile(r"/optimize/\d+"), timeout=90_000)
    expect(page.get_by_role("region", name="Verdict")).to_contain_text("Better", timeout=90_000)
    user.sees("Scored by a judge drafted from the labels.")

    reflections = sent_to(product.provider, "reflect")
    assert any(OBJECTION in request and PROMPT in request for request in reflections)
    assert not any(SECRET in str(request.body) for request in product.provider.requests)

    run = ok(product.http.get(f"/optimizations/{page.url.rpartition('/')[2]}"))
    page.goto(f"{page.url}?candidate={run['best_id']}")
    winner = page.get_by_role("dialog")
    expect(winner).to_contain_text(RULE)
    expect(winner.locator(".caption", has_text=OBJECTION).first).to_be_visible()
    user.press("Close")

    user.press("Confirm it blind")
    expect(user.button("A is better")).to_be_enabled()
    assert not serious_faults()
    _, a, _ = first = shown(page, "Pair")
    page.keyboard.press("a" if shouts(a) else "b")
    page.keyboard.press("u")
    assert shown(page, "Pair") == first
    for _ in range(10):
        expect(page.get_by_text("People's blind verdict")).to_be_hidden()
        expect(user.button("A is better")).to_be_enabled()
        _, a, _ = shown(page, "Pair")
        page.keyboard.press("b" if shouts(a) else "a")
    verdict = page.get_by_role("region", name="People's blind verdict")
    expect(verdict).to_contain_text(re.compile("Better.*winner10.*baseline0"))
    user.follow("Back to the run")
    expect(page.get_by_role("region", name="Verdict", exact=True)).to_be_visible()
    expect(verdict).to_be_visible()

    user.follow("Evaluators")
    expect(user.button("catches 11 of 11 bad outputs")).to_be_visible()


def test_items_follow_one_another_while_the_server_has_yet_to_answer(page, user, product, dataset):
    open_queue(page, user, dataset)
    held = []
    page.route(VOTES, lambda route: route.continue_() if held else held.append(route))
    seen = [shown(page)]
    for keys in ("g", "b\n", "b3 things are wrong\n", "1", "s", "g"):
        page.keyboard.type(keys)
        seen.append(shown(page))
    assert len({ticket for ticket, _ in seen}) == 7
    page.keyboard.press("u")
    assert shown(page) == seen[-2]
    user.sees("4 labelled as Me · saving")
    assert "Me" not in thumbs(product, dataset)
    expect(page.locator("main")).not_to_contain_text("v1")

    held[0].continue_()
    user.sees("all saved")
    assert thumbs(product, dataset)["Me"] == (1, 3)
    assert queue(product, dataset, author="Me")["recent_reasons"] == ["3 things are wrong"]

    anns = queue(product, dataset, count=SEARCH + TEST)["items"]
    vote(product, next(item for item in anns if item["output"] == seen[-2][1]), "down")
    page.keyboard.press("g")
    expect(page.get_by_role("region", name="Last output")).to_contain_text(re.compile("of v1.*ann"))
    user.sees("agree on 0 of 1")


def test_answers_that_could_not_be_saved_outlive_a_reload_and_are_retried(
    page, user, product, dataset
):
    page.route(VOTES, lambda route: route.abort())
    open_queue(page, user, dataset)
    page.keyboard.type("gbToo curt\n")
    expect(page.get_by_role("alert")).to_contain_text("2 answers not saved yet")
    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("2 answers not saved yet")
    page.unroute(VOTES)
    user.sees("2 labelled as Me")
    expect(user.button("Too curt")).to_be_visible()
    assert thumbs(product, dataset) == {"Me": (1, 1)}


def test_a_judge_is_checked_disputed_and_improved(
    page, user, product, dataset, use_model, serious_faults
):
    product.evaluator(dataset, "lenient", judge="Is it a reply?", model=product.model("judge"))
    for item in queue(product, dataset, count=SEARCH + TEST)["items"]:
        bad = shouts(item["output"])
        vote(product, item, "down" if bad else "up", author="Me", note=OBJECTION if bad else "")
    page.goto(f"/datasets/{dataset}/evaluators")
    expect(user.button("unchecked")).to_be_visible()
    user.press("Check against labels")
    expect(user.button("catches 0 of 21 bad outputs")).to_be_visible()
    user.press("21 rightly passed")
    user.sees("Rightly passed: 21")
    user.press("21 missed")
    user.sees("Missed: 21")
    assert not serious_faults()

    case = page.get_by_role("article").first
    disputed = case.get_attribute("aria-label")
    user.press("The evaluator is wrong", case)
    user.field("What does the evaluator get wrong?").fill("Capitals are rude")
    user.press("Keep the label")
    expect(case).not_to_have_attribute("aria-label", disputed)
    user.press("Next")
    user.sees("Page 2 of 3")
    user.press("Next")
    last = page.get_by_role("article", name=disputed, exact=True)
    expect(last).to_contain_text(re.compile("Capitals are rude.*Reviewed"))
    user.press("My label was wrong", last)
    user.press("Label it good")
    user.sees("Missed: 20")
    assert "Capitals are rude" not in product.http.get(f"/datasets/{dataset}/labels.csv").text
    assert thumbs(product, dataset) == {"Me": (22, 20)}

    user.press("Improve this judge")
    use_model("Reflection model, which writes the criteria", "reflect")
    user.sees("to measure it on")
    assert not serious_faults()
    user.press("Start improving")
    tuning = page.get_by_role("region", name="Improving “lenient”")
    expect(tuning).to_contain_text("0 → 11 of 11", timeout=90_000)
    expect(tuning.locator("ins").first).to_contain_text("Never")
    assert not serious_faults()
    user.press("Adopt the new criteria")
    expect(user.button("catches 11 of 11 bad outputs")).to_be_visible()
    expect(tuning.get_by_role("link", name="Optimize with this judge")).to_be_in_viewport()
    score = tuning.get_by_role("button", name=re.compile(r"Score \d+ outputs"))
    score.click()
    expect(score).to_be_hidden()

    user.press("Draft a judge from the labels")
    use_model("Judge's model", "judge")
    use_model("Reflection model, which writes the criteria", "reflect")
    page.get_by_text("Budget and guidance").click()
    user.field("Budget in calls").fill("120")
    user.press("Start drafting")
    drafting = page.get_by_role("region", name=re.compile("^Drafting"))
    expect(drafting.get_by_role("link", name="Optimize with this judge")).to_be_in_viewport(
        timeout=90_000
    )


def test_a_rise_that_people_do_not_share_brings_a_warning(page, user, product, dataset):
    product.evaluator(dataset, "quiet", judge="No shouting.", model=product.model("judge"))
    product.version(dataset, system=RULE)
    for version in ok(product.http.get(f"/datasets/{dataset}/versions")):
        product.run(version["id"])
        for cell in product.cells(dataset, version["id"]):
            product.label(cell, thumb="down")
    page.goto(f"/datasets/{dataset}/evaluators")
    rates = page.get_by_role("region", name="The rate at which people would pass")
    user.sees("rose from 50.0% to 100.0%")
    expect(rates.get_by_role("row").last).to_contain_text(re.compile(r"v2.*0\.0% \(95% interval"))
    user.follow("Workbench")
    user.sees("The prompt may be pleasing the judge more than people.")
    user.sees("people: 0% (0% to")


def test_several_people_share_the_labelling(page, user, product, dataset, serious_faults):
    first = ok(product.http.get(f"/datasets/{dataset}/versions"))[0]["id"]
    product.run(product.version(dataset, system=RULE))
    cell = product.cells(dataset, first)[0]
    product.label(cell, "ann", thumb="down", note="Loud")

    # A browser in which no name has been given. This one stays in the browser alone.
    page.route("**/api/session", lambda route: route.fulfill(json={"name": None, "role": "admin"}))
    page.goto(f"/datasets/{dataset}?versions={first}")
    page.evaluate("localStorage.author = ''")
    page.goto(f"/datasets/{dataset}/label")
    user.sees("Who is labelling?")
    page.goto(f"/datasets/{dataset}?versions={first}")
    user.press("Good output", user.cell(1))
    user.field("Your name").fill("ann")
    user.sees("Someone has labelled here as “ann”")
    user.field("Your name").fill("bo")
    user.press("Save")
    expect(user.button("Labelling as bo")).to_be_visible()

    user.go_to("Label")
    user.sees("People are tied on 1 output.")
    user.choose("Outputs of", "v1")
    expect(page.get_by_role("option", name="v2")).to_be_hidden()
    assert len(queue(product, dataset, "cy", count=50)["items"]) == SEARCH + TEST
    for number in range(1, 11):
        expect(user.button("Good")).to_be_enabled()
        page.keyboard.type(f"bflaw {number}\n")
    user.sees("all saved")
    page.reload()
    expect(user.button("flaw 1")).to_have_attribute("aria-keyshortcuts", "1")
    user.press("Free key 2 for the next reason")
    expect(user.button("Free key 1 for the next reason")).to_be_hidden()
    user.press("flaw 10")
    expect(user.button("flaw 10")).to_have_attribute("aria-keyshortcuts", "2")

    user.follow("Settle ties")
    expect(page.get_by_role("article", name="Row 1")).to_contain_text(re.compile("ann Loud.*bo"))
    assert not serious_faults()
    user.press("Settle as good")
    user.sees("No ties")
    assert 1 not in product.positions(dataset, first, show="failures")
