"""A real Chromium on the built page. `product` (support/product.py) is the server behind it."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import Error, Page, expect, sync_playwright

from promptgrove.workspace.bundled import WEB
from support.chromium import launch
from support.product import ok
from support.skipping import skip_except_in_ci

AXE = Path(__file__).parents[3] / "frontend/node_modules/axe-core/axe.min.js"
PATIENCE_MS = 60_000
LABELLING_AS_ME = "if (location.host) localStorage.author ??= 'Me'"
JITTER_MS = int(os.environ.get("PROMPTGROVE_TEST_JITTER_MS", "0"))
LATE_REPLIES = f"""{{
    const send = fetch;
    const pause = () => new Promise(go => setTimeout(go, Math.random() * {JITTER_MS}));
    fetch = async (...request) => (await Promise.all([send(...request), pause()]))[0];
}}"""


# Playwright keeps an event loop running, which must be gone before any async test starts.
@pytest.fixture(scope="module")
def browser():
    if not (WEB / "index.html").is_file():
        skip_except_in_ci("The page is not built. Run `make web`.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error as error:
            skip_except_in_ci(
                f"No Chromium. Install it, or set CHROMIUM to its path. {error.message}"
            )
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser, product):
    """Fails the test on an uncaught error, or on anything that the content policy blocked."""
    context = browser.new_context(
        base_url=product.url, viewport={"width": 1280, "height": 800}, reduced_motion="reduce"
    )
    for name, value in product.http.cookies.items():
        context.add_cookies([{"name": name, "value": value, "url": product.url}])
    # As in a browser that labelled before there was a sign-in.
    context.add_init_script(LABELLING_AS_ME)
    if JITTER_MS:
        context.add_init_script(LATE_REPLIES)
    context.set_default_timeout(PATIENCE_MS)
    # Interception is on from the start: turned on in a live page, it can miss the next request.
    context.route("**/never-requested", lambda route: route.abort())
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert not faults


@dataclass
class User:
    """What a person does on the page, found by the names that a screen reader would say."""

    page: Page

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def press(self, name, within=None):
        self.button(name, within).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def go_to(self, screen):
        """One of a dataset's screens, whether it is in the bar or under More."""
        bar = self.page.get_by_role("navigation", name="Dataset")
        more = bar.get_by_role("button", name="More")
        more.wait_for()
        if bar.get_by_role("link", name=screen, exact=True).count():
            return self.follow(screen)
        more.click()
        return self.page.get_by_role("menuitem", name=re.compile(f"^{screen}")).click()

    def field(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).click()
        self.page.get_by_role("option", name=option).first.click()

    def row(self, position):
        return self.page.get_by_role("row").filter(has=self.button(f"Open row {position}"))

    def cell(self, position, column=0):
        return self.row(position).get_by_role("cell").nth(column)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()


@pytest.fixture
def user(page):
    return User(page)


@pytest.fixture
def use_model(page, product):
    """A function that picks a model by typing its name, since the provider lists none."""
    server = {"base_url": product.provider.base_url}
    ok(product.http.put("/endpoints", json=server))

    def pick(label, name):
        page.get_by_role("combobox", name=label, exact=True).fill(name)
        offers = page.get_by_role("group", name=server["base_url"])
        offers.get_by_role("option", name=name, exact=True).click()

    yield pick
    ok(product.http.delete("/endpoints", params=server))


@pytest.fixture
def serious_faults(page):
    """A function that lists what axe rates serious or critical on the page, in light and dark."""
    if not AXE.is_file():
        skip_except_in_ci("axe-core is not installed. Run `make web`.")

    def scan():
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        faults = []
        for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
            page.emulate_media(color_scheme=scheme)
            expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", scheme)
            page.evaluate(SETTLED)
            found = page.evaluate("o => axe.run(o).then(r => r.violations)", options)
            faults += [
                f"{scheme}, {fault['id']}: {node['html'][:200]} {node['failureSummary']}"
                for fault in found
                for node in fault["nodes"]
                if node["impact"] in ("serious", "critical")
            ]
        return faults

    return scan


# A colour caught in mid-transition would fail the contrast check.
SETTLED = """() => Promise.allSettled(
    document.getAnimations().filter(a => a instanceof CSSTransition).map(a => a.finished)
)"""
