"""A server, and a Chromium that times the page from inside, up to the frame that is drawn."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import httpx
from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.processes import COMMAND, variables

PATIENCE_SECONDS = 600
FIRST_ROW = "[role=rowheader]"

# `until(condition)` gives the time at which the frame that first meets it has been drawn.
PROBES = """
window.until = (condition) => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error(`It never came: ${location.hash || condition}`)), 600000);
  const check = () => condition() ? setTimeout(() => resolve(performance.now()))
                                  : requestAnimationFrame(check);
  requestAnimationFrame(check);
});
if (location.hash) {
  const awaited = decodeURIComponent(location.hash.slice(1));
  window.shown = until(() => document.querySelector(awaited));
}
window.keys = [];
addEventListener('click', (event) => { window.acted = event.timeStamp }, true);
addEventListener('input', (event) => { window.acted = event.timeStamp }, true);
addEventListener('keydown', ({ timeStamp }) => {
  until(() => true).then((drawn) => keys.push(drawn - timeStamp));
}, true);
"""
AWAIT_NEW_ROWS = """() => {
  const total = () => document.querySelector('[role=table]').ariaRowCount, before = total();
  window.answered = until(() => total() !== before).then((drawn) => drawn - acted);
}"""


@contextmanager
def serving(home: Path) -> Iterator[str]:
    """The server's address, once it answers."""
    command = [*COMMAND, "serve", "--port", "0"]
    alone = {"PROMPTGROVE_SIGN_IN": "off", "PROMPTGROVE_OPEN_BROWSER": "off"}
    with subprocess.Popen(command, env=variables(home) | alone, stderr=subprocess.PIPE) as server:
        try:
            assert server.stderr
            url = server.stderr.readline().split()[-1].decode()
            urlopen(f"{url}/api/health").close()
            yield url
        finally:
            server.terminate()


def client_of(url: str) -> httpx.Client:
    return httpx.Client(base_url=f"{url}/api", timeout=PATIENCE_SECONDS, trust_env=False)


def finish(client: httpx.Client, job: dict[str, Any]) -> None:
    while job["status"] != "completed":
        assert not job["error"], job["error"]
        time.sleep(0.02)
        job = client.get(f"/jobs/{job['id']}").json()


@contextmanager
def browsing(url: str) -> Iterator[Page]:
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(base_url=url, viewport={"width": 1440, "height": 900})
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.add_init_script(PROBES)
        yield page


def seconds_to_show(page: Page, address: str, selector: str) -> float:
    """From the address bar."""
    page.goto("about:blank")
    page.goto(f"{address}#{selector}")
    return float(page.evaluate("shown") / 1000)


def seconds_to_filter(page: Page, control: Locator, typed: str | None = None) -> float:
    control.wait_for()
    page.evaluate(AWAIT_NEW_ROWS)
    control.click() if typed is None else control.fill(typed)
    return float(page.evaluate("answered") / 1000)
