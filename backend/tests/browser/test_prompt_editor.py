import json
import os

from playwright.sync_api import expect

from support.files import PDF, as_url, png, zipped
from support.product import csv_text, ok
from support.provider import calling
from support.server import wait_until

PHOTO = png(220, 80, 60, size=160)
CALL = '{"name": "find_order", "arguments": {"id": 7}}'
PARAMETERS = {"type": "object", "properties": {"id": {"type": "integer"}}}
SCHEMA = {"type": "object", "properties": {"queue": {"type": "string"}}}


def keep_screen(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/prompt-{name}.png")


def sees_picture(place, name, width):
    expect(place.get_by_role("img", name=name, exact=True)).to_have_js_property(
        "naturalWidth", width
    )


def test_a_prompt_with_examples_a_tool_and_a_schema_is_written_run_on_images_and_labelled(
    page, user, product, serious_faults
):
    rows = csv_text(
        ("q", "photo", "expected"),
        ("Where is order 7?", "parcel.png", CALL),
        ("I was charged twice.", "bill.pdf", '{"queue": "billing"}'),
        ("It came in blue.", as_url(png(60, 110, 220, size=120)), '{"queue": "returns"}'),
        ("Is this yours?", "https://shop.invalid/lamp.png", '{"queue": "sales"}'),
    )
    files = {"tickets/rows.csv": rows, "tickets/parcel.png": PHOTO, "tickets/bill.pdf": PDF}
    page.goto("/import")
    upload = {"name": "tickets.zip", "mimeType": "application/zip", "buffer": zipped(files)}
    page.locator("input[type=file]").set_input_files(upload)
    user.sees("(image, parcel.png)")
    keep_screen(page, "import")
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/datasets/*")
    dataset = ok(product.http.get("/datasets"))[0]["id"]
    product.provider.respond = lambda body: (
        calling("find_order", id=7)
        if "order 7" in str(body["messages"][-1])
        else '{"queue": "billing", "refund": 12.50, "lines": [{"item": "Lamp", "count": 2}]}'
    )
    product.version(dataset, system="Help the customer.")
    page.goto(f"/datasets/{dataset}")

    def card(name):
        return page.get_by_role("group", name=name, exact=True)

    user.sees("Edit to make a new version")
    user.sees("Help the customer.")
    user.press("Add example")
    expect(user.field("Message 2")).to_be_focused()
    page.keyboard.type("Thanks")
    user.field("Message 3").fill("{{expected}}")
    expect(card("Message 3").get_by_role("alert")).to_contain_text("show the model the answer")
    user.field("Message 3").fill("Hello")
    user.press("Move up", card("Message 3"))
    user.choose("Role of message 2", "User")
    user.choose("Role of message 3", "Assistant")
    user.press("Add example")
    user.press("Remove the message", card("Message 5"))
    user.press("Remove the message", card("Message 4"))
    user.press("Add more")
    page.get_by_role("menuitem", name="Image from a column").click()

    user.press("Add tool")
    user.field("Tool's name").fill("find_order")
    user.field("Tool's description").fill("Finds an order by its number.")
    user.field("Tool's parameters").fill('{"type": "object",}')
    expect(card("Tool 1").get_by_role("alert")).to_contain_text("This is not JSON")
    user.press("Save only")
    user.sees("Mend the JSON in a tool's parameters first.")
    user.field("Tool's parameters").fill(json.dumps(PARAMETERS, indent=2))
    user.press("Add schema")
    user.field("Schema").fill('{"properties": {"queue": {"type": "text"}}}')
    expect(card("Reply format").get_by_role("alert")).to_contain_text("properties.queue.type")
    assert serious_faults() == []
    user.field("Schema").fill(json.dumps(SCHEMA, indent=2))
    keep_screen(page, "editor")
    page.reload()
    user.press("Save and run")

    expect(user.cell(1, 1).get_by_title("A call of this tool")).to_have_text("find_order")
    expect(user.cell(2, 1)).to_contain_text("queue: billing, refund: 12.50")
    (sent,) = [body for body in product.provider.calls_to("task") if "order 7" in str(body)]
    parts = [
        {"type": "text", "text": "Where is order 7?"},
        {"type": "image_url", "image_url": {"url": as_url(PHOTO)}},
    ]
    assert [(message["role"], message["content"]) for message in sent["messages"]] == [
        ("system", "Help the customer."),
        ("user", "Hello"),
        ("assistant", "Thanks"),
        ("user", parts),
    ]
    assert sent["tools"][0]["function"]["parameters"] == PARAMETERS
    assert sent["response_format"]["json_schema"]["schema"] == SCHEMA
    user.sees("Edit to make a new version")
    sees_picture(user.row(1), "parcel.png", 160)
    sees_picture(user.row(3), "Image", 120)
    fetched = []
    page.route(
        "https://shop.invalid/**",
        lambda route: fetched.append(route) or route.fulfill(body=png(240, 190, 40, size=90)),
    )
    keep_screen(page, "table")
    assert fetched == []
    user.press("Show images from shop.invalid")
    sees_picture(user.row(4), "https://shop.invalid/lamp.png", 90)
    user.press("Good output", user.cell(1, 1))
    expect(user.button("Good output", user.cell(1, 1))).to_have_attribute("aria-pressed", "true")

    user.press("Open row 2")
    page.get_by_role("button", name="Show as text").last.click()
    user.sees('{"queue": "billing", "refund": 12.50')
    expect(page.get_by_role("link", name="bill.pdf").first).to_be_visible()
    keep_screen(page, "pdf")
    user.press("Previous row in the file")
    expect(page.get_by_role("link", name="parcel.png").first).to_be_visible()
    keep_screen(page, "row")
    user.press("Edit", page.get_by_role("dialog"))
    expect(page.get_by_role("dialog").get_by_label("photo")).to_have_value("parcel.png")
    user.press("Close")

    user.press("Add more")
    page.get_by_role("menuitem", name="Paste or edit as JSON").click()
    pasted = {
        "model": "gpt-5-mini",
        "messages": [{"role": "user", "content": "Pasted: {{q}}"}],
        "tools": [{"name": "refund", "input_schema": PARAMETERS}],
    }
    user.field("Request").fill(json.dumps(pasted))
    user.press("Apply")
    expect(user.field("Tool's name")).to_have_value("refund")
    user.press("Save only")
    user.sees("Edit to make a new version")
    newest = ok(product.http.get(f"/datasets/{dataset}/versions"))[-1]
    assert (newest["user"], newest["response_format"]) == ("Pasted: {{q}}", None)
    page.get_by_role("tab", name="History").click()
    expect(page.get_by_role("article", name="v3").locator("del").first).to_be_visible()

    user.go_to("Label")
    expect(page.get_by_role("button", name="Show as text").first).to_be_visible()
    expect(
        page.locator("main .files").get_by_role("link").or_(page.locator(".picture")).first
    ).to_be_visible()
    keep_screen(page, "labelling")
    assert serious_faults() == []
    user.press("Good")
    user.sees("all saved")


def test_nearest_examples_outlast_an_edit_and_can_be_changed_and_removed(
    page, user, product, serious_faults
):
    dataset = product.dataset(("q",), ("Where is order 7?",))
    solved = [
        {"user": "Where is my parcel?", "assistant": "shipping"},
        {"user": "I was charged twice.", "assistant": "billing"},
    ]
    asked = {"role": "user", "content": "{{q}}", "nearest": {"count": 2, "examples": solved}}
    body = {"messages": [{"role": "system", "content": "Route."}, asked], "model": product.model()}
    version = ok(product.http.post(f"/datasets/{dataset}/versions", json=body))["id"]
    ok(product.http.post(f"/versions/{version}/promote", json={"name": "chooser"}))

    def saved(number):
        user.press("Save and run")
        wait_until(lambda: len(product.provider.calls_to("task")) == number)
        return [turn["content"] for turn in product.provider.calls_to("task")[-1]["messages"]]

    page.goto(f"/datasets/{dataset}")
    page.get_by_text("2 examples to choose from").click()
    user.sees("→ billing")
    user.field("Examples sent with a row").fill("1")
    user.field("System prompt").fill("Route it.")
    keep_screen(page, "nearest")
    assert serious_faults() == []
    assert saved(1) == ["Route it.", "Where is my parcel?", "shipping", "Where is order 7?"]
    user.sees("Edit to make a new version")
    user.press("Remove the nearest examples")
    assert saved(2) == ["Route it.", "Where is order 7?"]

    page.goto("/prompts")
    promoted = page.get_by_role("region", name="chooser")
    promoted.get_by_text("The examples that it chooses for each input").click()
    expect(promoted).to_contain_text("Each input gets the 2 of these")
    expect(promoted).to_contain_text("/api/prompts/chooser/messages")
    keep_screen(page, "nearest-promoted")
