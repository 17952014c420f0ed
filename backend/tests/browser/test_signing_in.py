import re

import pytest
from playwright.sync_api import expect

from support.labelling import FILE_ROLES
from support.product import Product, ok
from support.server import running_server


@pytest.fixture
def product(tmp_path):
    """A server that asks for a sign-in, as any does that others can reach."""
    home = tmp_path / "home"
    with running_server(home, "--host", "0.0.0.0") as server:
        link = re.search(r"/sign-in/\S+", server.process.stderr.readline())[0]
        assert server.api.get(server.url + link).status_code == 303
        yield Product(server.api, None, home, server.url)


def test_an_admin_lets_in_a_labeller_who_can_only_label(page, user, product, serious_faults):
    rows = [("q", "reply", "label"), ("one", "1", ""), ("two", "2", "")]
    dataset = product.dataset(*rows, roles=FILE_ROLES)
    admin = ok(product.http.post("/tokens", json={"name": "lead", "role": "admin"}))

    def sign_in(secret):
        page.get_by_label("Token", exact=True).fill(secret)
        user.press("Sign in")

    page.goto("/tokens")
    sign_in("mistyped")
    expect(page.get_by_role("alert")).to_be_visible()
    assert not serious_faults()
    sign_in(admin["secret"])
    user.field("Name").fill("expert")
    user.press("Create token")
    link = page.get_by_text(f"{product.url}/sign-in/").inner_text()
    assert not serious_faults()
    user.press("Signed in as lead")
    page.get_by_role("menuitem", name="Sign out").click()
    user.sees("Sign in to Promptgrove")

    refused = []
    page.on("response", lambda reply: reply.status == 403 and refused.append(reply.url))
    page.goto(link)
    expect(user.button("Good")).to_be_enabled()
    page.keyboard.press("g")
    user.sees("1 labelled as expert · all saved")
    expect(page.get_by_role("link")).to_have_text(["Promptgrove", "Datasets"])
    people = ok(product.http.get(f"/datasets/{dataset}/labellers"))["labellers"]
    assert people == [{"author": "expert", "up": 1, "down": 0}] and not refused

    expert = next(token for token in ok(product.http.get("/tokens")) if token["name"] == "expert")
    ok(product.http.delete(f"/tokens/{expert['id']}"))
    page.keyboard.press("g")
    user.sees("Sign in to Promptgrove")
