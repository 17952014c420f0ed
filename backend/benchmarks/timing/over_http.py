"""The features through the HTTP API. A request that only reads is timed at its second asking."""

from typing import Any

import httpx

from benchmarks.browsing import client_of, finish
from benchmarks.production.load import Delivery, batches
from benchmarks.timing.clocks import Timings, seconds
from benchmarks.timing.project import CHALLENGER, DATASET, PROMPT, VERSIONS, Project


def timings(project: Project, url: str) -> Timings:
    with client_of(url) as client:
        yield from _timings(project, client, url)


def _timings(project: Project, client: httpx.Client, url: str) -> Timings:
    dataset = f"/datasets/{DATASET}"

    def get(path: str, **query: Any) -> float:
        def download() -> None:
            with client.stream("GET", path, params=query) as response:
                for _ in response.raise_for_status().iter_raw():
                    pass

        return seconds(download)

    def warm(path: str, **query: Any) -> float:
        get(path, **query)
        return get(path, **query)

    def post(path: str, **content: Any) -> Any:
        return client.post(path, **content).raise_for_status().json()

    def upload() -> None:
        path = "/datasets"
        for part in project.files:
            with part.open("rb") as file:
                path = f"/datasets/{post(path, files={'file': file})['id']}/rows"

    def compare() -> None:
        sides = {"baseline": PROMPT, "challenger": CHALLENGER, "options": {"seed": 1}}
        finish(client, post(f"{dataset}/comparisons", json=sides)["job"])

    def edited() -> int:
        return int(client.get(dataset).json()["revision"])

    table, shown = f"{dataset}/table", {"versions": VERSIONS, "limit": 40}
    yield "Import", seconds(upload)
    yield "Scores of three versions, first time", get(f"{dataset}/summary", versions=VERSIONS)
    yield "Scores of three versions", get(f"{dataset}/summary", versions=VERSIONS)
    yield "Table page", warm(table, offset=project.rows // 2, **shown)
    yield "Filter", warm(table, show="regressed", sort="change", **shown)
    yield "Search", get(table, text="ticket 37", **shown)
    yield "Insights", get(f"/versions/{PROMPT}/breakdown")
    yield "Suspect rows", get(f"{dataset}/suspects")
    yield "Prompts by models", get(f"{dataset}/matrix")
    yield "Comparison", seconds(compare)
    files = f"/comparisons/{client.get('/comparisons').json()[0]['id']}/files"
    yield "Report, HTML", warm(f"{files}/report.html")
    yield "Report, CSV of trials", get(f"{files}/trials.csv")
    yield "Agreement", warm(f"{dataset}/agreement")
    yield "Export", get(f"{dataset}/export.csv", versions=[PROMPT])
    yield "Past runs", get("/runs")
    edit = {"change": [{"position": 1, "cells": {"category": "Another depot"}}]}
    yield "Editing a cell", seconds(lambda: post(f"{dataset}/edits", json=edit))
    yield "History", get(f"{dataset}/revisions")
    yield "Undoing an edit", seconds(lambda: post(f"{dataset}/revisions/{edited()}/undo"))
    load, delivery = list(batches(project.rows, 0)), Delivery(f"{url}/v1/traces", {})
    yield "Taking in production calls", seconds(lambda: delivery.send(load, lambda: None))
    yield "Production calls", get("/traces") + get("/traces/overview")
    yield "Search in production calls", get("/traces", search="zeppelin")
    run = {"versions": [PROMPT], "options": {"seed": 1}}
    ring = project.doorbell.seconds_until_rung
    yield "Starting an optimization", ring(lambda: post(f"{dataset}/optimizations", json=run))
