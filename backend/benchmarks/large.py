"""A comparison, a text search and the table's first rows, each on a large dataset.

make web && cd backend && python -m benchmarks.large FOLDER

The datasets take 3.5 GB in FOLDER. They are built at the first run, and kept for the next.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import httpx

from benchmarks.browsing import (
    FIRST_ROW,
    browsing,
    client_of,
    finish,
    seconds_to_show,
    serving,
)
from benchmarks.filling import tickets
from benchmarks.page import fill
from benchmarks.timing.clocks import Timings, seconds

STARTS = 3
VERSIONS = [1, 2, 3]
RARE, ONE_IN = "reimbursement", 5000
SEARCHES = {
    "a word in every row": "station",
    f"a word in one row of {ONE_IN:,}": RARE,
    "a number, in one row of 90": "ticket 47",
    "a word that is nowhere": "zeppelin",
    "three letters that are nowhere": "qxz",
}


def comparison(home: Path) -> Timings:
    def compare(client: httpx.Client) -> None:
        options = {"seed": random.randrange(2**31)}  # or an earlier one would be shown again
        new = {"baseline": 1, "challenger": 2, "generate": False, "options": options}
        finish(client, client.post("/datasets/1/comparisons", json=new).json()["job"])

    with started(home) as client:
        yield "A comparison, just after the server's start", seconds(lambda: compare(client))
        yield "A comparison, later", seconds(lambda: compare(client))


def search(home: Path) -> Timings:
    with started(home) as client:

        def page(**query: str | bool) -> tuple[int, float]:
            shown: dict[str, Any] = {"versions": VERSIONS, "limit": 40}
            found = client.get("/datasets/1/table", params=shown | query).raise_for_status().json()
            return len(found["rows"]), found["searched"]

        client.get("/datasets/1/summary", params={"versions": VERSIONS})  # as the page has by now
        for name, text in SEARCHES.items():
            since, rows, searched = time.monotonic(), 0, 0.0
            while rows < 40 and searched < 1:
                rows, searched = page(text=text, partial=True)
            yield f"Search for {name}: the first 40 rows, or all", time.monotonic() - since
            page(text=text)
            yield f"Search for {name}: the count", time.monotonic() - since


def table(home: Path) -> Timings:
    address = f"/datasets/1?versions={','.join(map(str, VERSIONS))}"
    with serving(home) as url, browsing(url) as page:
        for visit in ("a first visit", "a later visit"):
            yield f"The table's first rows, on {visit}", seconds_to_show(page, address, FIRST_ROW)
            scored = (
                "until(() => /regressed/.test(document.querySelector('[role=table]').innerText))"
            )
            yield f"Its means and verdicts, on {visit}", page.evaluate(scored) / 1000


WORK: dict[str, tuple[Callable[[Path], Timings], int, int]] = {  # with rows and their characters
    "comparison": (comparison, 100_000, 0),
    "search": (search, 100_000, 20_000),
    "table": (table, 1_000_000, 0),
}


@contextmanager
def started(home: Path) -> Iterator[httpx.Client]:
    with serving(home) as url, client_of(url) as client:
        yield client


def built(folder: Path, rows: int, characters: int) -> Path:
    home = folder / f"{rows}-rows-of-{characters}"
    if not (home / "whole").exists():
        lines = (
            (f"{text} {RARE}" if number % ONE_IN == ONE_IN // 2 else text, queue)
            for number, (text, queue) in enumerate(tickets(rows, characters))
        )
        fill(home, lines)
        (home / "whole").touch()
    return home


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=WORK, default=list(WORK))
    parser.add_argument("--share", type=float, default=1, help="of the rows, for a quick look")
    parser.add_argument("--starts", type=int, default=STARTS, help="of the server; 0 only builds")
    asked = parser.parse_args()
    print("| Work | Rows | Median | Slowest |\n|---|---|---|---|")
    for measure, rows, characters in map(WORK.__getitem__, asked.only):
        home = built(asked.folder, rows := round(rows * asked.share), characters)
        runs = [dict(measure(home)) for _ in range(asked.starts)]
        for name in runs[0] if runs else ():
            times = [run[name] for run in runs]
            print(f"| {name} | {rows:,} | {median(times):.2f} s | {max(times):.2f} s |", flush=True)


if __name__ == "__main__":
    main()
