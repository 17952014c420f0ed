from playwright.sync_api import expect

from support.product import ok
from support.server import wait_until

SECRET = "gateway-c0ffee-0003"


def test_settings_reach_the_model_and_a_server_in_use_is_removed_on_purpose(
    page, user, product, serious_faults
):
    where = {"base_url": product.provider.base_url}
    ok(product.http.put("/endpoints", json=where | {"key": "a-key"}))
    dataset = product.dataset(("q",), ("one",))
    product.version(dataset)
    page.goto(f"/datasets/{dataset}")

    user.press("Model settings")
    user.choose("Reasoning effort", "low")
    user.field("Stop at (one a line)").fill("\\n\\n\nEND")
    page.get_by_role("tab", name="Request").click()
    user.field("Parameters").fill('{"top_k": ')
    user.sees("Write a JSON object")
    user.field("Parameters").fill('{"top_k": 20}')
    user.field("Headers").fill(f"X-Team: support\nX-Api-Key: {SECRET}")
    assert serious_faults() == []
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Save and run").click()
    wait_until(lambda: page.wait_for_timeout(20) or product.provider.requests)
    sent = product.provider.requests[0]
    assert [sent.body[key] for key in ("reasoning_effort", "stop", "top_k")] == [
        "low",
        ["\n\n", "END"],
        20,
    ]
    assert (sent.headers["X-Team"], sent.headers["X-Api-Key"]) == ("support", SECRET)
    expect(user.cell(1, 1)).to_contain_text("one")
    user.press("Model settings")
    page.get_by_role("tab", name="Request").click()
    assert "X-Api-Key: [secret " in user.field("Headers").input_value()
    assert SECRET not in page.evaluate("JSON.stringify(localStorage)")

    page.goto("/models")
    server = page.get_by_role("group", name=where["base_url"])
    user.press("Remove", server)
    user.sees("It is used by 2 prompt versions. Its key will be deleted")
    user.press("Remove server")
    expect(server).to_have_count(0)
