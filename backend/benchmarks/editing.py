"""How long edits and changed files take over HTTP, beside a first import of the same rows.

python -m benchmarks.editing [--rows 100000] [--characters 200]
"""

import argparse
import csv
import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import httpx

from benchmarks.browsing import client_of, serving
from benchmarks.filling import answers, store_answers, tickets
from benchmarks.timing.clocks import Doorbell, Timings, seconds
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import Settings

TRIES = 5
COLUMNS = ["input", "expected", "source"]
Rows = list[list[str]]


def timings(client: httpx.Client, home: Path, rows: Rows) -> Timings:
    def send(method: str, path: str, **content: Any) -> Any:
        return client.request(method, path, **content).raise_for_status().json()

    def upload(path: str, lines: Rows) -> float:
        text = io.StringIO()
        csv.writer(text).writerows([COLUMNS[: len(lines[0])], *lines])
        file = ("tickets.csv", text.getvalue().encode())
        return seconds(lambda: send("POST", path, files={"file": file}))

    def usually(action: Callable[[int], object]) -> float:
        return median(seconds(partial(action, n)) for n in range(1, TRIES + 1))

    def edit(**body: Any) -> None:
        send("POST", "/datasets/1/edits", json=body)

    def edit_and_look(position: int) -> None:
        edit(change=[{"position": position, "cells": {"expected": "another"}}])
        for part in ("table", "summary"):
            send("GET", f"/datasets/1/{part}", params={"versions": [1]})

    yield "First import", upload("/datasets", rows)
    model = {"name": "task", "base_url": Doorbell().base_url}
    send("POST", "/datasets/1/versions", json={"user": "{{input}}", "model": model})
    send("POST", "/evaluators", json={"name": "match", "definition": {"function": "exact_match"}})
    send("PUT", "/datasets/1/evaluators/1", json={})
    with open_workspace(Settings(home=home, database_url=None)) as workspace:
        store_answers(workspace, 1, 1, answers(len(rows), 0.7))
    yield (
        "Edit an input",
        usually(lambda n: edit(change=[{"position": n, "cells": {"input": f"Row {n}"}}])),
    )
    yield "Add a row", usually(lambda n: edit(add=[{"input": f"Added {n}"}]))
    yield "Delete a row", usually(lambda n: edit(delete=[10 + n]))
    yield (
        "Edit an answer, and load the table and its means",
        usually(lambda n: edit_and_look(20 + n)),
    )
    for name, lines in changed_files(rows):
        yield name, upload("/datasets/1/file", lines)


def changed_files(rows: Rows) -> Iterator[tuple[str, Rows]]:
    """Each differs in that way from the one before it."""
    yield "The same file", rows
    rows = [[text, "fixed" if n % 100 == 1 else queue] for n, (text, queue) in enumerate(rows)]
    rows = [[f"{text}!" if n % 100 == 2 else text, queue] for n, (text, queue) in enumerate(rows)]
    rows = [[f"New {n}", row[1]] if n % 100 == 50 else row for n, row in enumerate(rows)]
    yield "A file with 1% each of answers fixed, inputs fixed and rows replaced", rows
    rows = [[text, "again" if n % 10 == 3 else queue] for n, (text, queue) in enumerate(rows)]
    yield "A file with 10% of answers changed", rows
    rows = [[text, f"{queue}."] for text, queue in rows]
    yield "A file with every answer changed", rows
    rows = [[f"{text}.", queue] for text, queue in rows]
    yield "A file with every input corrected", rows
    yield "A file with a column added", [[*row, f"Depot {n % 20}"] for n, row in enumerate(rows)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--characters", type=int, default=200)
    asked = parser.parse_args()
    rows = [list(row) for row in tickets(asked.rows, asked.characters)]
    with TemporaryDirectory() as folder, serving(Path(folder)) as url, client_of(url) as client:
        for name, taken in timings(client, Path(folder), rows):
            print(f"| {name} | {taken:.3f} s |", flush=True)


if __name__ == "__main__":
    main()
