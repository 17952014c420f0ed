"""Every screen at a phone's width and a tablet's, and the three steps done on a phone."""

import re
from pathlib import Path

from playwright.sync_api import expect

from support.downsizing import PROMPT, options, priced, respond, rows
from support.product import csv_text, ok
from support.traces import Service, call

HERE = Path(__file__).parent
ROUTES = (HERE.parents[2] / "frontend/src/shell/routes.tsx").read_text(encoding="utf-8")
LAYOUT_FAULTS = (HERE / "layout_faults.js").read_text(encoding="utf-8")
# As a link would: loading the page anew for each screen takes several times as long.
GO = "to => { history.pushState(null, '', to); dispatchEvent(new PopStateEvent('popstate')) }"
PHONE, TABLET = {"width": 390, "height": 844}, {"width": 800, "height": 1000}


def test_every_screen_fits_and_the_main_jobs_work_on_a_phone(page, user, product, use_model):
    product.provider.respond = respond
    faults = {}

    def check(landmark, sizes=(TABLET, PHONE)):
        expect(page.get_by_text(landmark).filter(visible=True).first).to_be_visible()
        expect(page.get_by_role("status", name="Loading")).to_have_count(0)
        for size in sizes:
            page.set_viewport_size(size)
            if found := page.evaluate(LAYOUT_FAULTS):
                faults[page.url, landmark, size["width"]] = found

    page.set_viewport_size(PHONE)
    page.goto("/")
    text = csv_text(("q", "split", "expected"), *rows(50)[1:])
    name = "Sounds of the animals on a farm.csv"
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)
    check("Expected answer, not sent")
    user.press("Import 50 rows")
    user.field("System prompt").fill(PROMPT["system"])
    use_model("Model", "small")
    check("Save and run")
    user.press("Save and run")
    expect(user.button("Good output", user.cell(1))).to_be_visible()
    expect(user.button("Jobs")).to_be_visible()
    user.press("Use exact match")
    check("v1 scores 20.0%")
    dataset = int(re.search(r"datasets/(\d+)", page.url)[1])
    base = f"/datasets/{dataset}"

    user.follow("Optimize v1")
    user.field("Budget in calls").fill("160")
    check("to learn from")
    user.press("Start optimizing")
    verdict = page.get_by_role("region", name="Verdict")
    expect(verdict).to_contain_text("Better")
    run = f"{base}/optimize/{page.url.rpartition('/')[2]}"
    verdict.get_by_role("button", name="Promote").click()
    user.field("Name").fill("sounds-on-a-phone")  # other tests share this server
    user.press("Promote")
    check("“sounds-on-a-phone” now serves v2.")
    user.press("Close")
    check("What changed, and why")
    user.press("Confirm it blind")
    check("Output A")

    user.go_to("Label")
    expect(user.button("Good")).to_be_in_viewport(ratio=1)
    user.press("Bad")
    user.field("Why?").fill("No animal says that.")
    check("Save as bad")
    user.press("Save as bad")
    user.sees("1 labelled as Me · all saved")

    first, winner = (version["id"] for version in ok(product.http.get(f"{base}/versions")))
    large = product.version(dataset, **PROMPT, model=priced(product, "large"))
    *_, agreed, tied = product.cells(dataset, first)
    for cell, author, thumb in ((agreed, "Ada", "down"), (tied, "Ada", "up"), (tied, "Bo", "down")):
        product.label(cell, author, thumb=thumb)
    compared = ok(
        product.http.post(f"{base}/comparisons", json={"baseline": first, "challenger": winner})
    )
    body = {"version": large, "options": options(product, "medium", margin=0.3, test_rows=20)}
    downsized = ok(product.http.post(f"{base}/downsizings", json=body))
    for started in (compared, downsized):
        assert product.finish(started["job"])["status"] == "completed"
    sent = call(ok(product.http.get("/prompts/sounds-on-a-phone"))["messages"], "A long, low moo")
    Service(product.http).send(sent)

    screens = {
        "/": "Sounds of the animals",
        "/generate": "What to test",
        "/models": "Your own servers",
        "/prompts": "Open the result",
        "/production": "A long, low moo",
        "/tokens": "New sign-in link",
        f"{base}?versions={first},{winner},{large}": "horse number",
        f"{base}?versions={first},{winner}&open=1": "Messages sent",
        f"{base}?edit={winner}&editor=shown": "Run v2",
        f"{base}?tab=history": "Revert to this",
        f"{base}/data": "Column roles",
        f"{base}/add-rows": "Choose a file",
        f"{base}/generate": "What to test",
        f"{base}/update": "Choose a file",
        f"{base}/insights?version={first}": "Answers by class",
        f"{base}/insights?version={first}&tab=kinds": "have in common?",
        f"{base}/evaluators": "Bad outputs caught",
        f"{base}/evaluators?edit=rubric": "Save evaluator",
        f"{base}/compare": "New calls",
        f"{base}/compare/{compared['id']}": "Scores and reasons",
        f"{run}?tab=leaderboard": "Candidate 1",
        f"{run}?tab=rows&candidate=1": "Against its parent",
        f"{base}/downsize": "Prompts by models",
        f"{base}/downsize/{downsized['id']}": "Where the budget went",
        f"{base}/runs": "Optimization",
        f"{base}/ties": "Ada",
    }
    page.reload()
    user.sees("Label outputs")
    for address, landmark in screens.items():
        page.evaluate(GO, address)
        check(landmark, sorted((PHONE, TABLET), key=lambda size: size != page.viewport_size))
    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())

    seen = [*screens, "/import", f"{base}/optimize", f"{base}/label", f"{base}/confirm/1"]
    ends = [re.sub(r"/\d+", "/:", address.partition("?")[0]) for address in seen]
    for path in re.findall(r'path: "(\w[^"]*)"', ROUTES):
        assert any(end.endswith(re.sub(r":\w+", ":", path)) for end in ends), f"Add {path} here."
