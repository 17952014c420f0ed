"""Forms keep what was typed or paid for, mark what is stale, and say which field is at fault."""

import asyncio
import re
import threading
from itertools import count

from playwright.sync_api import expect

from support.product import ok
from support.provider import last_message
from support.server import wait_until

ROWS = [("q", "expected"), *((f"row {n}",) * 2 for n in range(1, 41))]
_serial = count()


def says_beside(field, words):
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_accessible_description(re.compile(re.escape(words)))


def test_edits_outlive_a_save_beside_them_a_close_and_a_reload(page, user, product):
    dataset = product.dataset(*ROWS)
    product.version(dataset)
    names = [f"{kind} {next(_serial)}" for kind in ("first", "second")]
    for name in names:
        product.evaluator(dataset, name)
    page.goto(f"/datasets/{dataset}/evaluators")
    first, second = (page.get_by_role("form", name=name) for name in names)
    first.get_by_label("Weight").fill("2")
    second.get_by_label("Weight").fill("3")
    second.get_by_label("Threshold").fill("7")
    user.press("Save", first)
    expect(user.button("Edit", first)).to_be_visible()
    user.press("Save", second)
    says_beside(second.get_by_label("Threshold"), "Must be at most 1.")
    expect(first.get_by_label("Threshold")).not_to_have_attribute("aria-invalid", "true")

    user.follow("Workbench")
    user.press("Edit row 1")
    user.field("Expected answer").fill("typed")
    page.keyboard.press("Escape")
    page.reload()
    user.press("Edit row 1")
    expect(user.field("Expected answer")).to_have_value("typed")
    user.press("Cancel")
    user.press("Edit row 1")
    expect(user.field("Expected answer")).to_have_value("row 1")
    user.press("Cancel")
    user.follow("Evaluators")
    expect(second.get_by_label("Weight")).to_have_value("3")
    assert [scorer["weight"] for scorer in product.read(dataset, "evaluators")] == [2, 1]


def test_a_proposal_is_kept_and_costs_no_edit_by_hand(page, user, product):
    may_answer = threading.Event()

    async def respond(_body):
        await asyncio.to_thread(may_answer.wait, 120)
        return "<new_prompt>Be kind and brief.</new_prompt>"

    product.provider.respond = respond
    dataset = product.dataset(*ROWS)
    product.version(dataset, system="Be kind.")
    page.goto(f"/datasets/{dataset}")
    user.press("Ask the assistant for an edit")
    user.field("What should change?").fill("Shorter")
    user.press("Propose")
    wait_until(lambda: page.wait_for_timeout(20) or product.provider.requests)
    user.press("Close")
    user.follow("Evaluators")
    user.sees("Used on this dataset")
    user.follow("Workbench")
    user.sees("The assistant is writing")
    may_answer.set()
    user.sees("See the assistant's proposal")

    user.field("System prompt").fill("Be stern.")
    product.version(dataset, system="Saved by someone else.")
    page.reload()
    user.press("See the assistant's proposal")
    user.sees("You have edited this text since")
    expect(user.button("Replace my edit")).to_be_visible()
    user.press("Close")
    expect(user.field("System prompt")).to_have_text("Be stern.")

    user.field("System prompt").fill("Be kind.")
    user.field("User message").fill("Question: {{q}}")
    user.press("See the assistant's proposal")
    user.press("Accept as a version")
    expect(user.button("Run v3")).to_be_visible()
    saved = product.read(dataset, "versions")[-1]
    assert (saved["system"], saved["user"]) == ("Be kind and brief.", "Question: {{q}}")
    assert len(product.provider.requests) == 1


def test_a_try_goes_stale_and_a_refusal_names_its_field(page, user, product):
    def respond(body):
        return (
            '{"reason": "Fine.", "verdict": "pass"}' if "grade" in str(body) else last_message(body)
        )

    product.provider.respond = respond
    dataset = product.dataset(*ROWS)
    for text in ("{{q}}", "{{q}}!"):
        product.version(dataset, text)
    product.evaluator(dataset)
    stale = page.get_by_text("Stale: this result")

    page.goto(f"/datasets/{dataset}/evaluators?edit=judge")
    user.field("Criteria").fill("Does it match the expected answer?")
    user.sees("which the judge does not see. Insert {{expected}}.")
    user.field("Output to score").fill("row 1")
    user.press("Try this row")
    user.sees("Score 1.00")
    expect(stale).to_be_hidden()
    user.field("Criteria").fill("Does it match {expected}?")
    expect(stale).to_be_visible()
    user.sees("To insert it, write {{expected}}.")
    user.press("Judge's model settings")
    user.field("Temperature").fill("3")
    page.keyboard.press("Escape")
    user.press("Save evaluator")
    expect(page.get_by_role("alert")).to_have_text(
        ["Temperature: Must be at most 2.", "Model, Temperature: Must be at most 2."]
    )

    user.follow("Optimize")
    user.press("Try one row")
    user.sees(re.compile(r"tokens? in, "))
    expect(stale).to_be_hidden()
    user.choose("Start from", "v1")
    expect(stale).to_be_visible()
    user.field("Budget in calls").fill("5")
    says_beside(user.field("Budget in calls"), "Raise “Budget in calls” by at least")
    expect(page.get_by_role("main")).not_to_contain_text("max_calls")
    expect(user.button("Start optimizing")).to_be_disabled()
    user.press("Use the defaults")
    expect(user.button("Start optimizing")).to_be_enabled()

    user.go_to("Compare")
    page.get_by_text("Error rates and caps").click()
    user.field("Alpha").fill("2")
    page.reload()  # which closes the fold
    says_beside(user.field("Alpha"), "Must be at most 0.5.")
    expect(page.get_by_role("alert").last).to_have_text("Alpha: Must be at most 0.5.")

    page.goto("/datasets/first")
    expect(page.get_by_role("heading", name="Not found")).to_be_visible()
    assert ok(product.http.get("/comparisons", params={"dataset_id": dataset})) == []
