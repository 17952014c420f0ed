"""The workbench in Chromium, on 100,000 rows and three scored versions.

make web && cd backend && python -m benchmarks.page

Each time is taken inside the browser, up to the frame that shows the result. The outputs are
written straight into the database, since only reading them is measured.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Locator, Page, sync_playwright
from sqlalchemy import insert

from promptgrove.core.digests import text_digest
from promptgrove.core.models import ModelSpec
from promptgrove.core.outputs import OutputStatus
from promptgrove.datasets.importing import import_table
from promptgrove.db.tables.results import Output, Score
from promptgrove.evaluators.attachments import attach
from promptgrove.evaluators.schemas import FunctionDefinition, NewEvaluator, Use
from promptgrove.evaluators.service import create_evaluator
from promptgrove.prompts.schemas import NewVersion
from promptgrove.prompts.service import save_version
from promptgrove.settings import Settings
from promptgrove.tabular.table import Table
from promptgrove.workspace import open_workspace

QUEUES = ["billing", "repairs", "safety", "stations", "account"]
WORDS = "the bike dock card charged twice brake loose station empty please help today again".split()  # noqa: SIM905
TYPED = "Read the whole message before you choose, and reply with one word. "

# `until(condition)` gives the time at which the frame that first meets it has been drawn.
PROBES = """
window.until = (condition) => new Promise((resolve) => {
  const check = () => condition() ? setTimeout(() => resolve(performance.now()))
                                  : requestAnimationFrame(check);
  requestAnimationFrame(check);
});
window.firstRows = until(() => document.querySelector('[role=rowheader]'));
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


def fill(home: Path, rows: int) -> str:
    """The address of the workbench, with all three versions on show."""
    draw = random.Random(0)
    cells = [
        [f"Ticket {number}: {' '.join(draw.choices(WORDS, k=25))}", draw.choice(QUEUES)]
        for number in range(rows)
    ]
    with open_workspace(Settings(home=home, database_url=None)) as workspace:
        dataset = import_table(workspace, "Tickets", Table(["input", "expected"], cells, "csv"))
        match = NewEvaluator(name="match", definition=FunctionDefinition(function="exact_match"))
        evaluator = create_evaluator(workspace, match)
        attach(workspace, dataset.id, {evaluator.id: Use()})
        versions = []
        for place, accuracy in enumerate((0.6, 0.7, 0.8)):
            new = NewVersion(system=f"Prompt {place}.", user="{{input}}", model=ModelSpec(name="m"))
            versions.append(version := save_version(workspace, dataset.id, new).id)
            outputs, scores = [], []
            for position, (_, expected) in enumerate(cells, 1):
                text = expected if draw.random() < accuracy else draw.choice(QUEUES)
                key, score = place * rows + position, float(text == expected)
                outputs.append(
                    {"id": key, "position": position, "text": text, "digest": text_digest(text)}
                )
                scores.append({"output_id": key, "score": score, "value": score})
            counts = dict.fromkeys(("repeat", "generation", "input_tokens", "output_tokens"), 0)
            with workspace.db.write() as session:
                done = insert(Output).values(
                    version_id=version, status=OutputStatus.DONE, reasoning="", **counts
                )
                scored = insert(Score).values(
                    version_id=version, evaluator_version_id=evaluator.version_id, feedback=""
                )
                session.connection().execute(done, outputs)
                session.connection().execute(scored, scores)
    return f"/datasets/{dataset.id}?versions={','.join(map(str, versions))}"


@contextmanager
def serving(home: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "promptgrove", "serve", "--port", "0"]
    variables = os.environ | {"PROMPTGROVE_HOME": str(home), "PROMPTGROVE_DATABASE_URL": ""}
    with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            yield server.stderr.readline().split()[-1]
        finally:
            server.terminate()


def visit(page: Page, address: str, text: str) -> dict[str, float]:
    def answered(control: Locator, typed: str | None = None) -> float:
        control.wait_for()
        page.evaluate(AWAIT_NEW_ROWS)
        control.click() if typed is None else control.fill(typed)
        milliseconds: float = page.evaluate("answered")
        return milliseconds

    page.goto(address)
    times = {"first rows, from the address bar": page.evaluate("firstRows")}
    times["filter: regressed"] = answered(page.get_by_role("button", name="regressed").last)
    page.get_by_role("combobox", name="Show").click()
    times["filter: failures"] = answered(page.get_by_role("option", name="Failures"))
    answered(page.get_by_role("button", name="Clear filters"))
    times["filter: text, with its pause"] = answered(page.get_by_role("searchbox"), text)
    answered(page.get_by_role("button", name="Clear filters"))
    page.get_by_role("textbox", name="System prompt").click()
    page.evaluate("keys = []")
    page.keyboard.type(TYPED, delay=60)
    keys = page.evaluate("keys")
    return times | {
        "key to frame, median": median(keys),
        "key to frame, 95th": quantiles(keys, n=20)[-1],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--visits", type=int, default=5)
    options = parser.parse_args()
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        path = fill(Path(folder), options.rows)
        with serving(Path(folder)) as url, sync_playwright() as playwright:
            chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
            browser = playwright.chromium.launch(executable_path=chromium)
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.add_init_script(PROBES)
            page.request.get(f"{url}/api/health")
            for number in range(1 + options.visits):
                for name, time in visit(page, url + path, f"ticket {number + 1}7").items():
                    times[name].append(time)
    print(
        f"{options.rows:,} rows; ms. The first visit finds the server's and browser's caches cold."
    )
    print(f"{'':34}{'first':>7}{'median':>8}{'worst':>7}  of {options.visits} later visits")
    for name, (first, *later) in times.items():
        print(f"{name:34}{first:7.0f}{median(later):8.0f}{max(later):7.0f}")


if __name__ == "__main__":
    main()
