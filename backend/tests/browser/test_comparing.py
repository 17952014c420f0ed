import asyncio
import json
import threading

from playwright.sync_api import expect

from support.comparing import BASELINE, CHALLENGER, LOSS, TIE, WIN, match, respond, rows_of
from support.product import ok
from support.provider import Answer, calling, last_message

HOSTILE = '<img src=x onerror="window.hit=1">'
RUBRIC = """\
dimensions:
  - name: accuracy
    weight: 3
    levels: [{score: 0, description: "False"}, {score: 10, description: "True"}]
"""


def prepare(product, pairs):
    product.provider.respond = respond
    roles = {"inputs": ["n", "left", "right"], "expected": "a", "category": "topic"}
    dataset = product.dataset(*rows_of(pairs, lambda n: ("odd", HOSTILE)[n % 2]), roles=roles)
    return dataset, *(product.version(dataset, user) for user in (BASELINE, CHALLENGER))


def pick(page, label):
    """Mantine hides the radio button of a segmented control, and shows its label."""
    page.get_by_role("radiogroup").get_by_text(label, exact=True).click()


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def chart_lines(page):
    return region(page, "Evidence, trial by trial").locator("path.recharts-line-curve")


def write_rubric(page, user):
    user.press("Write a rubric")
    user.press("Paste YAML")
    user.field("YAML or JSON").fill("dimensions: [")
    user.press("Replace the dimensions with these")
    expect(page.get_by_role("alert")).to_contain_text("line")
    user.field("YAML or JSON").fill(RUBRIC)
    user.press("Replace the dimensions with these")
    expect(user.field("Dimension")).to_have_value("accuracy")

    user.press("Add a dimension")
    tone = page.get_by_role("group", name="Dimension 2")
    tone.get_by_label("Dimension", exact=True).fill("tone")
    tone.get_by_label("Meaning of level 1").fill("Rude")
    tone.get_by_label("Meaning of level 2").fill("Kind")
    user.press("Save evaluator")
    user.sees("Say what earns 5 for “tone”")
    user.press("Remove level 3", tone)
    user.field("Name").fill("paged rubric")
    user.field("Output to score").fill("5 3")
    user.press("Try this row")


def test_a_rubric_written_in_the_page_decides_a_sequential_comparison(
    page, user, product, serious_faults
):
    dataset, *_ = prepare(product, [("0 1", "10 3")] * 60)

    def reply(body):
        judged = "What each score means" in last_message(body)
        return respond(body | {"model": "rubric"} if judged else body)

    product.provider.respond = reply
    page.goto(f"/datasets/{dataset}/evaluators")
    write_rubric(page, user)
    for text in ("accuracy: 5", "It earns 5.", "tone: 3", "Score 0.63"):
        user.sees(text)
    assert serious_faults() == []
    user.press("Save evaluator")
    expect(page.get_by_role("form", name="paged rubric")).to_be_visible()

    user.go_to("Compare")
    user.field("Hypothesis").fill(HOSTILE)
    pick(page, "Sequential")
    expect(region(page, "What to expect")).to_contain_text("Fewest trials15")
    assert serious_faults() == []
    user.press("Start comparing")

    verdict = region(page, "Verdict")
    expect(verdict).to_contain_text("15 won, 0 tied, 0 lost")
    (stored,) = ok(product.http.get("/comparisons", params={"dataset_id": dataset}))
    assert stored["verdict"] == "better"
    expect(verdict).to_contain_text(stored["sentence"])
    expect(chart_lines(page)).to_have_count(2)
    expect(region(page, "By dimension")).to_contain_text("tone")
    expect(region(page, "By category")).to_contain_text(HOSTILE)
    row = region(page, "Rows side by side").get_by_role("article").first
    row.get_by_text("Scores and reasons").click()
    expect(row).to_contain_text("It earns 10.")
    assert serious_faults() == []
    assert page.evaluate("window.hit") is None

    user.press("Report")
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="JSON").click()
    assert json.loads(download.value.path().read_text(encoding="utf-8"))["hypothesis"] == HOSTILE


def test_the_verdict_line_leads_to_a_comparison_that_can_be_judged_again(
    page, user, product, serious_faults
):
    dataset, *versions = prepare(product, [WIN] * 12 + [LOSS, TIE])
    product.evaluator(dataset, "compared exactly")
    for version in versions:
        product.run(version)
    generated = len(product.provider.requests)
    page.goto(f"/datasets/{dataset}")
    user.follow("Compare v2 with v1 in full")
    user.press("Start comparing")
    expect(region(page, "Verdict")).to_contain_text("12 won, 1 tied, 1 lost")
    expect(region(page, "Verdict")).to_contain_text("p-value")
    pick(page, "Most regressed")
    expect(page.get_by_role("article").get_by_role("link")).to_have_text(["Row 13"])
    assert serious_faults() == []

    product.provider.respond = lambda body: respond(body | {"model": "first"})
    user.press("Judge again")
    pick(page, "A pairwise judge")
    expect(page.get_by_role("dialog")).to_contain_text("of them to judges")
    assert serious_faults() == []
    user.press("Start judging")
    expect(region(page, "Verdict")).to_contain_text("0 won, 14 tied, 0 lost")
    expect(region(page, "Verdict")).to_contain_text("Swap consistency0.0%")
    assert all("Output 2:" in last_message(r.body) for r in product.provider.requests[generated:])
    user.follow("All comparisons")
    expect(region(page, "Past comparisons").get_by_role("link")).to_have_count(2)


def test_a_comparison_that_errors_ended_is_resumed_and_followed_live(page, user, product):
    dataset = match(product, rows_of([WIN] * 18)).dataset
    product.provider.respond = lambda body: (
        Answer("Down", 500) if last_message(body).endswith("new") else respond(body)
    )
    page.goto(f"/datasets/{dataset}/compare")
    pick(page, "Sequential")
    user.press("Start comparing")
    expect(user.button("Resume")).to_be_visible()
    (stored,) = ok(product.http.get("/comparisons", params={"dataset_id": dataset}))
    sixth = ok(product.http.get(f"/comparisons/{stored['id']}/rows"))["rows"][5]["position"]
    released = threading.Event()

    async def reply(body):
        if f"#{sixth} " in last_message(body):
            await asyncio.to_thread(released.wait, 60)
        return respond(body)

    product.provider.respond = reply
    user.press("Resume")
    user.sees("5 won, 0 tied, 0 lost")
    expect(chart_lines(page)).to_have_count(2)
    expect(region(page, "Verdict")).to_be_hidden()
    released.set()
    expect(region(page, "Verdict")).to_contain_text("15 won")
    expect(user.button("Resume")).to_be_hidden()


def test_tool_calls_are_compared_within_a_margin(page, user, product):
    def answer(body):
        said = last_message(body)
        return calling("find_order", id=0 if said == "7?" else int(said.strip("?")))

    product.provider.respond = answer
    wanted = ((n, json.dumps({"name": "find_order", "arguments": {"id": n}})) for n in range(1, 41))
    dataset = product.dataset(("q", "expected"), *wanted)
    product.evaluator(dataset, "call", function="tool_call")
    for text in ("{{q}}", "{{q}}?"):
        product.version(dataset, text, tools=[{"name": "find_order"}])
    page.goto(f"/datasets/{dataset}/compare")
    user.field("Margin in points").fill("3")
    user.sees("For a margin of 3 points, 40 rows are too few")
    user.field("Margin in points").fill("20")
    user.sees("For a margin of 20 points")
    user.press("Start comparing")

    expect(region(page, "Verdict")).to_contain_text("within the margin of 20 points")
    regressed = page.get_by_role("article", name="Row 7")
    expect(regressed.get_by_title("A call of this tool")).to_have_text(["find_order"] * 3)
    expect(regressed.locator("dd")).to_have_text(["7", "7", "0"])
