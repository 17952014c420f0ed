import asyncio
import threading

from playwright.sync_api import expect

from support.optimizing import prepare
from support.product import ok


def test_more_budget_raises_the_cap_that_ended_the_run_and_keeps_its_verdict(page, user, product):
    price = {"input_price": 1, "output_price": 1}
    bench = prepare(product, rows=120, max_tokens=10, **price)
    reflect = product.model("reflect", max_tokens=1000, **price)
    first = bench.optimize(max_calls=800, test_rows=20, reflection_model=reflect, max_cost=0.02)

    page.goto(f"/datasets/{bench.dataset}/optimize/{first['id']}")
    user.press("Add budget")
    expect(user.field("Most dollars")).to_have_value("0.04")
    user.field("Test rows").fill("30")
    user.press("Go on searching")
    expect(page.get_by_role("region", name="Verdict")).to_contain_text("30 untouched test rows")
    assert bench.get(first)["calls"] > first["calls"]
    with page.expect_download() as download:
        user.follow("Report of verdict 1")
    assert first["test"]["sentence"] in download.value.path().read_text(encoding="utf-8")

    # The verdict, which holds the button, gives way to the progress of the search that goes on.
    verdict = page.get_by_role("region", name="Verdict")
    verdict.get_by_role("button", name="Promote").click()
    user.field("Name").fill("kept-open")
    more = {"max_calls": 1700, "max_cost": 0.05}
    play_on, may_answer = product.provider.respond, threading.Event()

    async def respond(body):
        await asyncio.to_thread(may_answer.wait, 120)
        return play_on(body)

    product.provider.respond = respond
    extended = ok(product.http.post(f"/optimizations/{first['id']}/extend", json=more))
    expect(page.locator("[aria-label=Verdict]")).to_have_count(0)
    user.press("Promote", page.get_by_role("dialog"))
    user.sees("“kept-open” now serves")
    may_answer.set()
    bench.finish(extended)
    user.press("Close")

    user.follow("All runs")
    past = page.get_by_role("row").filter(has_text=f"Optimization {first['id']}")
    expect(past.get_by_text("→")).to_have_count(3)
    page.goto(f"/datasets/{product.dataset(('q',), ('one',))}/optimize/{first['id']}")
    user.sees("It belongs to another dataset.")
