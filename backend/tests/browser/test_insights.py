import re

from playwright.sync_api import expect

from support.insights import misrouting, scored_version, tickets


def test_from_the_matrix_to_kinds_and_suspects(page, user, product, serious_faults):
    rows = [[*row, f"desk {at % 3}"] for at, row in enumerate(tickets())]
    rows[3][1], rows[6][1] = "returns", "shipping"
    dataset, _ = scored_version(product, rows, misrouting, ("q", "expected", "split", "category"))
    page.goto(f"/datasets/{dataset}")
    user.go_to("Insights")
    user.sees("28.3% of 60 outputs are right, by match")
    assert not serious_faults()
    user.follow("19 outputs: expected returns, answered shipping")
    user.sees("Only rows where the expected answer is “returns” and the output is “shipping”.")
    user.sees("19 of 60")
    user.follow("Back to insights")

    page.get_by_role("tab", name="Kinds of failure").click()
    reading = product.provider.respond
    product.provider.respond = lambda body: reading(body | {"model": "reflect"})
    user.sees(re.compile(r"33 failures in 1 call: about"))
    user.press("Find the kinds")
    billing = page.get_by_role("region", name="Says billing")
    expect(billing).to_contain_text("Say when billing applies.")
    billing.get_by_text("Examples").click()
    assert not serious_faults()
    user.press("Rename or merge", billing)
    user.field("Name").fill("Wrong queue")
    page.get_by_label("Says shipping (").check()
    user.press("Save")
    page.get_by_role("region", name="Wrong queue").get_by_role("link", name="30 rows").click()
    user.sees("30 of 60")
    user.follow("Back to insights")
    user.press("Optimize for this")
    expect(user.field("Brief")).to_have_value(re.compile("Wrong queue"))
    page.go_back()
    user.press("Ask the assistant")
    expect(user.field("What should change?")).to_have_value(re.compile("Wrong queue"))
    page.go_back()

    page.get_by_role("tab", name="Suspect rows").click()
    first, second = (page.locator(".suspect").nth(at) for at in (0, 1))
    expect(first).to_contain_text("most similar rows")
    assert not serious_faults()
    page.keyboard.press("f")
    expect(first).to_contain_text("Fixed")
    page.keyboard.press("k")
    expect(second).to_contain_text("Kept")
    expect(user.button("Look again")).to_be_enabled()
    user.press("Undo", first)
    expect(user.button("Look again")).to_be_enabled()
    page.keyboard.press("f")
    expect(first).to_contain_text("Fixed")
    user.press("Look again")
    user.sees("1 that you kept is left out.")
    answers = [product.read(dataset, f"rows/{at}")["cells"]["expected"] for at in (4, 7)]
    assert answers.count("billing") == 1

    page.get_by_role("tab", name="Kinds of failure").click()
    user.press("Make a judge")
    user.press("Add the judge")
    user.sees("Not: Wrong queue")
