"""The workbench in Chromium, on 100,000 rows and three scored versions.

make web && cd backend && python -m benchmarks.page
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.browsing import FIRST_ROW, browsing, seconds_to_filter, seconds_to_show, serving
from benchmarks.filling import answers, store_answers, tickets
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.datasets.importing import import_table
from promptgrove.evaluators.attachments import attach
from promptgrove.evaluators.schemas import FunctionDefinition, NewEvaluator, Use
from promptgrove.evaluators.service import create_evaluator
from promptgrove.prompts.schemas import NewVersion
from promptgrove.prompts.service import save_version
from promptgrove.tabular.table import Table
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import Settings

TYPED = "Read the whole message before you choose, and reply with one word. "


def fill(home: Path, lines: Iterable[Sequence[str]]) -> str:
    """The address of the workbench, with all three versions on show."""
    table = Table(["input", "expected"], list(map(list, lines)), "csv")
    rows = len(table.rows)
    with open_workspace(Settings(home=home, database_url=None)) as workspace:
        dataset = import_table(workspace, "Tickets", table)
        match = NewEvaluator(name="match", definition=FunctionDefinition(function="exact_match"))
        evaluator = create_evaluator(workspace, match)
        attach(workspace, dataset.id, {evaluator.id: Use()})
        versions = []
        for place, accuracy in enumerate((0.6, 0.7, 0.8)):
            new = NewVersion(system=f"Prompt {place}.", user="{{input}}", model=ModelSpec(name="m"))
            versions.append(save_version(workspace, dataset.id, new).id)
            store_answers(workspace, versions[-1], evaluator.version_id, answers(rows, accuracy))
    return f"/datasets/{dataset.id}?versions={','.join(map(str, versions))}"


def visit(page: Page, address: str, text: str) -> dict[str, float]:
    answered = partial(seconds_to_filter, page)
    times = {"first rows, from the address bar": seconds_to_show(page, address, FIRST_ROW)}
    times["filter: regressed"] = answered(page.get_by_role("button", name="regressed").last)
    page.get_by_role("combobox", name="Show").click()
    times["filter: failures"] = answered(page.get_by_role("option", name="Failures"))
    answered(page.get_by_role("button", name="Clear filters"))
    times["filter: text, with its pause"] = answered(page.get_by_role("searchbox"), text)
    answered(page.get_by_role("button", name="Clear filters"))
    page.get_by_role("textbox", name="System prompt").click()
    page.evaluate("keys = []")
    page.keyboard.type(TYPED, delay=60)
    keys = [milliseconds / 1000 for milliseconds in page.evaluate("keys")]
    return times | {
        "key to frame, median": median(keys),
        "key to frame, 95th": quantiles(keys, n=20)[-1],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--starts", type=int, default=3, help="of the server and the browser")
    parser.add_argument("--visits", type=int, default=2, help="after the first, in each start")
    options = parser.parse_args()
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        address = fill(Path(folder), tickets(options.rows))
        for _ in range(options.starts):
            with serving(Path(folder)) as url, browsing(url) as page:
                for number in range(1 + options.visits):
                    for name, seconds in visit(page, address, f"ticket {number + 1}7").items():
                        times[name, "later" if number else "first"].append(1000 * seconds)
    print(f"{options.rows:,} rows; ms. A first visit finds the server's and browser's caches cold.")
    print(f"{'':42}{'median':>8}{'worst':>7}")
    for (name, when), own in sorted(times.items()):
        print(f"{name:34}{when:8}{median(own):8.0f}{max(own):7.0f}")


if __name__ == "__main__":
    main()
