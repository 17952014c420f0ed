import re
from collections import Counter
from itertools import pairwise

from playwright.sync_api import expect

from support.comparing import JUDGES
from support.provider import last_message

TALL = "\n".join(f"line {number}" for number in range(14))
EDGES = """() => [...document.querySelectorAll('[role=row][data-index]')]
    .map(row => row.getBoundingClientRect()).map(box => [box.top, box.bottom])"""


def rows_touch(page):
    """With neither an overlap nor a gap."""
    edges = page.evaluate(EDGES)
    return len(edges) > 1 and all(abs(a[1] - b[0]) < 1 for a, b in pairwise(edges))


def test_rows_of_any_height_never_overlap_and_an_open_editor_holds_them(page, user, product):
    rows = [("one", "one"), (TALL, "wrong"), ("three", "three"), ("four", "wrong")]
    dataset = product.dataset(("q", "expected"), *rows)
    version = product.version(dataset)
    product.evaluator(dataset)
    product.run(version)
    page.goto(f"/datasets/{dataset}?density=full")
    user.press("Add note", user.cell(4))
    user.field("Note").fill("Kept")

    user.choose("Order", "Lowest score first")
    expect(user.row(2)).to_have_attribute("data-index", "0")
    assert rows_touch(page)
    user.choose("Show", "Failures")
    expect(user.row(1)).to_be_hidden()
    assert rows_touch(page)
    user.press("Save note")
    expect(user.cell(4)).to_contain_text("Me Kept")

    user.press("Edit row 4")
    user.field("Input: q").fill("still typing")
    product.provider.respond = lambda body: dict(rows)[last_message(body)]
    with page.expect_response(lambda reply: "/table" in reply.url and not reply.json()["total"]):
        product.run(version, regenerate=True)
    expect(user.field("Input: q")).to_have_value("still typing")
    user.press("Cancel")
    user.sees("No rows match")


def test_a_cell_counts_all_its_outputs_and_shows_its_score_and_a_judges_scale(page, user, product):
    asked = Counter()

    def respond(body):
        said = last_message(body)
        if body["model"] == "number":
            return JUDGES["number"](said)
        asked[said] += 1
        return "2" if said.endswith("!") and asked[said] == 3 else "4"

    product.provider.respond = respond
    dataset = product.dataset(("q", "expected"), ("one", "4"))
    priced = product.model(input_price=100, output_price=100)
    once = product.version(dataset, model=priced)
    thrice = product.version(dataset, "{{q}}!", repeats=3)
    product.evaluator(dataset, use={"weight": 3})
    product.evaluator(dataset, "depth", judge="Deep?", scale=[1, 5], model=product.model("number"))
    for version in (once, thrice):
        product.run(version)
    page.goto(f"/datasets/{dataset}?show=regressed")

    expect(user.cell(1, 0)).to_contain_text("Score 93.8%")
    expect(user.cell(1, 0)).to_contain_text("depth 4 of 5")
    expect(user.cell(1, 1)).to_contain_text("2 of 3 passed")
    expect(user.cell(1, 1)).to_contain_text("Score 64.6%")
    expect(user.cell(1, 1).get_by_role("img", name="Passed")).to_have_count(0)
    header = page.get_by_role("columnheader").filter(has_text="v1")
    expect(header).to_contain_text(re.compile(r"task · \$0\.20 for 1,000 · [\d.]+ m?s"))
    user.follow("Evaluators")
    user.sees("Judge, 1 to 5 (number)")
