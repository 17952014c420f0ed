from playwright.sync_api import expect

from support.product import csv_text, ok
from support.provider import last_message

ROWS = [("q", "expected"), ("one", "one"), ("two", "2"), ("three", "three"), ("four", "four")]


def test_a_dataset_is_corrected_in_the_page_and_by_its_file(page, user, product, serious_faults):
    dataset = product.dataset(*ROWS)
    version = product.version(dataset)
    product.evaluator(dataset)
    product.run(version)
    page.goto(f"/datasets/{dataset}")
    for position in (1, 2, 3):
        user.press("Good output", user.cell(position))
        expect(user.button("Good output", user.cell(position))).to_have_attribute(
            "aria-pressed", "true"
        )

    def others_edit(position, **cells):
        body = {"cells": cells, "author": "Ana"}
        ok(product.http.patch(f"/datasets/{dataset}/rows/{position}", json=body))

    # Someone else gets there first, which is said before anything is overwritten.
    user.press("Edit row 2")
    expect(user.field("Expected answer")).to_be_focused()
    others_edit(2, expected="II")
    page.keyboard.type("two")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert").filter(has_text="Ana")).to_contain_text('to "II"')
    assert serious_faults() == []
    user.press("Save mine")
    expect(page.get_by_role("columnheader").last).to_contain_text("100.0%")

    user.press("Add a row")
    user.field("Input: q").fill("five")
    user.field("Expected answer").fill("five")
    user.press("Add")
    user.sees("1 row has no output of v1 yet.")
    user.press("Run it")
    expect(user.cell(5)).to_contain_text("five")

    user.press("Open row 3")
    user.press("Edit")
    user.press("Delete row")
    user.sees("This row is deleted")
    user.press("Close")
    expect(user.row(3)).to_be_hidden()

    user.go_to("Data")
    user.follow("Update from a file")
    corrected = csv_text(*ROWS[:2], ("two", "two"), ROWS[3], ("four", "4"), ("six", "six"))
    file = {"name": "rows.csv", "mimeType": "text/csv", "buffer": corrected.encode()}
    page.locator("input[type=file]").set_input_files(file)
    changes = page.get_by_role("list", name="Changed rows").get_by_role("listitem")
    expect(changes).to_contain_text(["Row 4", "six"])
    assert serious_faults() == []
    user.press("Apply 2 changes")
    user.press("Run it")
    expect(page.get_by_role("columnheader").last).to_contain_text("80.0%")

    user.go_to("Data")
    expect(page.get_by_role("listitem", name="Revision 2")).to_contain_text("Ana")
    page.get_by_role("listitem", name="Revision 3").get_by_text("Show the rows").click()
    expect(changes).to_contain_text(["IItwo"])
    assert serious_faults() == []
    user.press("Go back, from revision 5")
    page.get_by_role("menuitem", name="Undo only this change").click()
    user.sees("1 row restored")

    rows = product.read(dataset, "table", version)["rows"]
    inputs = ["one", "two", "three", "four", "five", "six"]
    assert [row["cells"]["q"] for row in rows] == inputs
    assert [len(row["outputs"][0]["labels"]) for row in rows] == [1, 1, 1, 0, 0, 0]
    assert sorted(last_message(call.body) for call in product.provider.requests) == sorted(inputs)


def test_what_is_deleted_or_belongs_elsewhere_is_not_found(page, user, product):
    dataset, other = product.dataset(*ROWS), product.dataset(*ROWS, name="To be deleted")
    sides = {"baseline": product.version(dataset), "challenger": product.version(dataset, "{{q}}!")}
    product.evaluator(dataset)
    comparison = ok(product.http.post(f"/datasets/{dataset}/comparisons", json=sides))
    product.finish(comparison["job"])
    page.goto(f"/datasets/{other}/compare/{comparison['id']}")
    user.sees("It belongs to another dataset.")

    user.follow("Workbench")
    user.press("Actions for To be deleted")
    page.get_by_role("menuitem", name="Delete").click()
    user.press("Delete")
    user.sees("Drop a file of examples here")
    page.go_back()
    expect(page.get_by_role("heading", name="Not found")).to_be_visible()
