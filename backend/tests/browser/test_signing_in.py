import pytest
from playwright.sync_api import expect

from support.labelling import FILE_ROLES
from support.product import Product, ok
from support.server import running_server


@pytest.fixture
def product(tmp_path):
    home = tmp_path / "home"
    with running_server(home) as server:
        yield Product(server.api, None, home, server.url)


def test_an_admin_lets_in_a_labeller_who_can_only_label(page, user, product, serious_faults):
    rows = [("q", "reply", "label"), ("one", "1", ""), ("two", "2", "")]
    dataset = product.dataset(*rows, roles=FILE_ROLES)
    admin = ok(product.http.post("/tokens", json={"name": "lead", "role": "admin"}))
    product.http.headers["Authorization"] = f"Bearer {admin['secret']}"

    def sign_in(secret):
        page.get_by_label("Token", exact=True).fill(secret)
        user.press("Sign in")

    page.goto(f"/datasets/{dataset}/label")
    page.evaluate("localStorage.author = ''")
    page.reload()
    user.sees("Who is labelling?")
    user.field("Your name").fill("lead")
    user.press("Save")
    user.sees("the name of another token")
    user.field("Your name").fill("Ada")
    user.press("Save")
    expect(user.button("Signed in as Ada")).to_be_visible()
    user.press("Good")
    user.sees("1 labelled as Ada · all saved")

    page.goto(admin["link"]["path"])
    user.sees("You are signed in as Ada, and this link is for lead")
    assert not serious_faults()
    user.follow("Stay signed in as Ada")
    expect(user.button("Signed in as Ada")).to_be_visible()
    page.goto(admin["link"]["path"])
    user.press("Sign in as lead")
    expect(user.button("Signed in as lead")).to_be_visible()
    page.context.clear_cookies()
    page.goto(admin["link"]["path"])
    user.sees("This link has been used")
    expect(user.button("Sign in")).to_be_visible()

    page.goto("/tokens")
    sign_in("mistyped")
    expect(page.get_by_role("alert")).to_be_visible()
    assert not serious_faults()
    sign_in(admin["secret"])
    user.field("Name").fill("expert")
    user.press("Create link")
    user.sees("opens only on this computer")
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
    assert {one["author"]: one["up"] for one in people} == {"Ada": 1, "expert": 1} and not refused

    expert = next(token for token in ok(product.http.get("/tokens")) if token["name"] == "expert")
    ok(product.http.delete(f"/tokens/{expert['id']}"))
    page.keyboard.press("g")
    user.sees("Sign in to Promptgrove")
