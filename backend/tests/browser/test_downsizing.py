import os
from pathlib import Path

from playwright.sync_api import expect

from support.downsizing import PRICES, RULES, present
from support.product import ok


def test_from_the_matrix_to_a_promoted_cheaper_version(page, user, product, serious_faults):
    def look(name):
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"downsize-{name}.png")

    def choose_model(label, name):
        page.get_by_role("combobox", name=label, exact=True).fill(name)
        page.get_by_role("option", name=name, exact=True).click()
        user.press(f"{label} settings")
        page.get_by_role("tab", name="Prices and limits").click()
        for way in ("in", "out"):
            user.field(f"$ per million tokens {way}").fill(str(PRICES[name]))
        user.press(f"{label} settings")
        expect(page.get_by_role("tab", name="Prices and limits")).to_have_count(0)

    # The provider lists no models at this address, so the page offers any name that is typed.
    server = {"base_url": product.provider.base_url}
    ok(product.http.put("/endpoints", json=server))
    dataset, version = present(product)
    product.run(version)
    page.set_viewport_size({"width": 1280, "height": 1000})
    page.goto(f"/datasets/{dataset}")

    user.press("Try models")
    choose_model("Model 1", "small")
    user.press("Add a model")
    choose_model("Model 2", "tiny")
    user.sees("400 calls")
    look("1-try-models")
    user.press("Run all")
    expect(page.get_by_role("columnheader")).to_have_count(4)
    for name in ("large", "small", "tiny"):
        header = page.get_by_role("columnheader").filter(has_text=f"{name} · $")
        expect(header).to_contain_text("200 of 200 scored")
    look("2-workbench")

    user.go_to("Downsize")
    matrix = page.get_by_role("region", name="Prompts by models")
    expect(matrix.get_by_role("row", name="small")).to_contain_text("20.0%15.0% to 26.1%")
    expect(matrix.locator(".recharts-scatter-symbol")).to_have_count(3)
    user.sees("For a margin of 3 points, 80 rows are too few")
    user.field("Margin in points").fill("10")
    user.field("Budget in calls").fill("600")
    user.field("Calls a month").fill("2000000")
    user.sees("For a margin of 10 points, 80 rows are enough")
    look("3-matrix")
    assert serious_faults() == []
    page.emulate_media(color_scheme="light")
    user.press("Start downsizing")

    verdict = page.get_by_role("region", name="Verdict")
    expect(verdict).to_contain_text("small with its new prompt is at most 4.8 points worse")
    expect(verdict).to_contain_text("a month, at 2,000,000 calls")
    look("4-verdict")
    assert serious_faults() == []
    page.emulate_media(color_scheme="light")
    user.follow("Rows and report")
    expect(verdict).to_contain_text("within the margin of 10 points")
    look("5-rows")
    page.go_back()

    user.press("Promote small")
    user.field("Name").fill("sounds")
    user.press("Promote")
    user.sees("“sounds” now serves v4")
    look("6-promoted")
    page.goto(page.url.replace(f"/{dataset}/", f"/{product.dataset(('q',), ('one',))}/"))
    user.sees("It belongs to another dataset.")
    promoted = ok(product.http.get("/prompts/sounds"))
    assert promoted["model"]["name"] == "small" and RULES in promoted["messages"][0]["content"]
    ok(product.http.delete("/endpoints", params=server | {"confirm": True}))
