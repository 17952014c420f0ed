from itertools import pairwise

from playwright.sync_api import expect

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
