"""A reply that comes late changes nothing under a person's hands."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from support.product import ok
from support.server import wait_until


@contextmanager
def late(page, address, method="GET"):
    """Holds back such requests. Gives a function that waits for the page to ask."""
    held, is_late = [], True

    def hold(route):
        return (
            held.append(route) if is_late and route.request.method == method else route.continue_()
        )

    page.route(address, hold)
    yield lambda: wait_until(lambda: page.wait_for_timeout(20) or held)
    is_late = False
    for route in held:
        route.continue_()


def test_promoting_waits_for_the_name_that_the_application_uses(page, user, product):
    dataset = product.dataset(("q",), ("one",), filename="desk.csv")
    ok(product.http.post(f"/versions/{product.version(dataset)}/promote", json={"name": "late"}))
    product.version(dataset, "{{q}}!")
    with late(page, "**/api/prompts") as asked:
        page.goto(f"/datasets/{dataset}?tab=history")
        user.press("Promote v2")
        asked()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert user.field("Name").count() == 0
    expect(user.field("Name")).to_have_value("late")
    expect(user.field("Name")).to_be_focused()


def test_a_save_that_ends_late_pulls_nobody_back(page, user, product):
    dataset = product.dataset(("q", "a"), ("one", "1"), roles={"inputs": ["q"], "expected": "a"})
    product.version(dataset)
    evaluator = product.evaluator(dataset, "saved late")
    page.goto(f"/datasets/{dataset}/evaluators?edit={evaluator}")
    user.field("Name").fill("saved later")
    with late(page, "**/assets/DataPage-*.js") as is_leaving:
        with late(page, "**/api/evaluators/*", "PUT") as asked:
            user.press("Save evaluator")
            asked()
            user.go_to("Data")
            is_leaving()
        # The form drops its draft as it closes.
        wait_until(lambda: "evaluator:" not in page.evaluate("Object.keys(localStorage).join()"))
    expect(page).to_have_url(re.compile("/data$"))


def test_the_editor_takes_no_keys_that_a_save_would_drop(page, user, product):
    dataset = product.dataset(("q",), ("one",))
    product.version(dataset)
    page.goto(f"/datasets/{dataset}")
    message = page.get_by_role("textbox", name=re.compile("^User"))
    message.fill("{{q}}!")
    with late(page, "**/versions", "POST") as asked:
        page.keyboard.press("Control+Enter")
        asked()
        expect(page.locator(".cm-content:focus")).to_have_count(0)
        page.keyboard.type("?")
        expect(page.locator(".cm-content").last).to_have_text("{{q}}!")
    expect(user.button("Run v2")).to_be_visible()
    expect(message).to_have_text("{{q}}!")
