import json
from itertools import count

from playwright.sync_api import expect

from support.provider import last_message


def writer():
    numbers = count(1)

    def respond(body):
        request = last_message(body)
        if "You write test cases" in request:
            parts = {"category": "orders", "rubric": "Is polite."}
            return json.dumps([{"q": f"Order {next(numbers)}?", **parts} for _ in range(6)])
        if "never promise refunds" in request:
            return "<new_prompt>Help with orders. Promise no refund.</new_prompt>"
        return "<new_prompt>Help with orders.</new_prompt>"

    return respond


def newest(product, dataset):
    return product.read(dataset, "versions")[-1]["id"]


def test_generated_cases_and_the_assistant_make_a_dataset_and_its_prompts(
    page, user, product, serious_faults
):
    product.provider.respond = lambda _: "No idea."
    page.goto("/generate")
    # Endpoints are shared by all tests of this server, so the model is put in the draft instead.
    brief = json.dumps({"model": product.model("writer")})
    page.evaluate("brief => localStorage.setItem('draft:generate:brief', brief)", brief)
    page.reload()
    prompt = {"name": "prompt.txt", "mimeType": "text/plain", "buffer": b"Answer {{q}}"}
    page.locator("input[type=file]").set_input_files(prompt)
    user.field("How many").fill("24")
    user.press("Write 24 cases")
    user.sees("The model wrote no usable case")

    product.provider.respond = writer()
    user.press("Write 24 cases")
    expect(user.button("Save 24 cases")).to_be_enabled()
    page.get_by_label("Keep case 2", exact=True).uncheck()
    first = page.get_by_role("group", name="Case 1", exact=True).get_by_label("q", exact=True)
    first.fill("")
    user.press("Save 23 cases")
    user.sees("Case 1 has an empty field")
    first.fill("Where is my book?")
    user.field("Name of the new dataset").fill("Bookshop")
    page.reload()
    expect(first).to_have_value("Where is my book?")
    expect(user.field("Name of the new dataset")).to_have_value("Bookshop")
    assert serious_faults() == []
    user.press("Save 23 cases")
    expect(user.row(1)).to_contain_text("Where is my book?")
    expect(user.row(1)).to_contain_text("generated")
    expect(user.field("User message")).to_have_text("Answer {{q}}")
    dataset = int(page.url.rpartition("/")[2])
    (judge,) = product.read(dataset, "evaluators")
    assert (judge["definition"]["rubric"], judge["definition"]["column"]) == (None, "rubric")
    assert product.read(dataset, "table")["total"] == 23

    product.version(dataset)
    page.reload()
    user.press("Ask the assistant for an edit")
    user.choose("What to do", "Draft from the columns")
    user.press("Propose")
    user.press("Accept as a version")
    user.press("Ask the assistant for an edit")
    user.field("What should change?").fill("never promise refunds")
    page.keyboard.press("Control+Enter")
    proposal = page.get_by_role("region", name="Proposal")
    expect(proposal.locator("ins")).to_have_text("Promise no refund.")
    assert serious_faults() == []
    assert not any(cell["output_id"] for cell in product.cells(dataset, newest(product, dataset)))
    user.press("Discard", proposal)
    expect(proposal).to_be_hidden()
    assert len(product.read(dataset, "versions")) == 2
    user.press("Propose")
    user.press("Accept as a version")
    expect(user.button("Run v3")).to_be_visible()
    _, drafted, edited = product.read(dataset, "versions")
    assert (drafted["system"], edited["parent_id"]) == ("Help with orders.", drafted["id"])
    assert edited["system"] == "Help with orders. Promise no refund."

    page.goto(f"/datasets/{dataset}/generate")
    expect(user.field("Prompt")).to_contain_text("Promise no refund.")
    user.field("Prompt").fill("Speak like a pirate.")
    user.field("How many").fill("4")
    user.press("Write 4 cases")
    user.press("Save 4 cases")
    user.sees("27 rows")
    expect(user.field("System prompt")).to_have_text("Speak like a pirate.")
    expect(user.field("User message")).to_contain_text("{{q}}")
