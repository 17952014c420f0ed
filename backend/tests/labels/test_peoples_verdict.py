"""Every feature takes the same verdict from the same thumbs."""

import csv
import io
import json
from random import Random

import pytest

from promptgrove.datasets.rows import load_rows
from promptgrove.db.tables.datasets import Dataset
from promptgrove.optimizations.reflections import rows_for_reflection
from support.product import ok, refusal

ROWS = 24


def exported(product, dataset, what, **params):
    response = product.http.get(f"/datasets/{dataset}/{what}.jsonl", params=params)
    return [json.loads(line) for line in response.text.splitlines()]


def with_outputs(product, rows):
    dataset = product.dataset(("q",), *((f"q{n}",) for n in range(1, rows + 1)))
    product.evaluator(dataset, function="length", config={"max": 100})  # passes everything
    version = product.version(dataset)
    product.run(version)
    return dataset, version


def test_all_features_agree_on_random_votes(product, shared_database):
    dataset, version = with_outputs(product, ROWS)
    chance, wanted = Random(1), {}
    for position, cell in enumerate(product.cells(dataset, version), 1):
        thumbs = chance.choices(["up", "down"], k=chance.choice([0, 1, 2, 2, 3, 4]))
        casting = bool(thumbs) and chance.random() < 0.3
        for n, thumb in enumerate(thumbs):
            product.label(cell, f"p{n}", thumb=thumb, note=thumb, settles=casting and n == 0)
        lead = thumbs.count("up") - thumbs.count("down")
        on_a_tie = thumbs[0] if casting else "tie" if thumbs else None
        wanted[position] = "up" if lead > 0 else "down" if lead < 0 else on_a_tie
    up, down, tied, none = (
        [p for p in wanted if wanted[p] == verdict] for verdict in ("up", "down", "tie", None)
    )
    assert up and down and tied and none

    shows = {"failures": down, "disagrees": down, "tied": tied, "unlabelled": none}
    assert {show: product.positions(dataset, version, show=show) for show in shows} == shows
    (summary,) = product.read(dataset, "summary", version)
    assert (summary["thumbs_up"], summary["thumbs_down"]) == (len(up), len(down))
    counts = product.read(dataset, "agreement")[0]["counts"]
    assert (counts["both_pass"], counts["missed"]) == (len(up), len(down))
    assert [tie["position"] for tie in product.read(dataset, "ties")["ties"]] == tied
    lines = exported(product, dataset, "export", versions=version)
    assert [line["label"] for line in lines] == list(wanted.values())
    assert all(own["verdict"] == wanted[own["row"]] for own in exported(product, dataset, "labels"))

    with shared_database.read() as session:
        stored = session.get(Dataset, dataset)
        rows = rows_for_reflection(session, stored, ["q"], load_rows(session, stored, wanted))
    for row, verdict in zip(rows, wanted.values(), strict=True):
        said = {"tie": {("up", None), ("down", None)}, None: set()}
        assert {(n.text, n.thumb) for n in row.notes} == said.get(verdict, {(verdict, verdict)})


def test_a_tie_is_settled_by_the_latest_casting_vote_until_a_majority_forms(product):
    dataset, version = with_outputs(product, 1)
    (cell,) = product.cells(dataset, version)

    def verdict_after(author, **change):
        product.label(cell, author, **change)
        return exported(product, dataset, "export", versions=version)[0]["label"]

    assert verdict_after("ann", thumb="up") == "up"
    assert verdict_after("bo", thumb="down") == "tie"
    assert verdict_after("ann", settles=True) == "up"
    assert product.read(dataset, "ties")["total"] == 0
    assert verdict_after("bo", settles=True) == "down"
    assert verdict_after("cy", thumb="up") == "up"
    without = {"author": "di", "settles": True}
    address = f"/outputs/{cell['output_id']}/label"
    assert "give a thumb" in refusal(product.http.patch(address, json=without))


@pytest.mark.parametrize(("change", "note"), [({}, ""), ({"note": "Fine"}, "Fine")])
def test_a_label_that_was_wrong_loses_its_complaint(product, change, note):
    (cell,) = product.cells(*with_outputs(product, 1))
    product.label(cell, thumb="down", note="Rude")
    assert product.label(cell, thumb="down")[0]["note"] == "Rude"
    assert product.label(cell, thumb="up", **change)[0]["note"] == note


def test_an_export_has_every_label_with_its_author_and_its_text(product):
    dataset, version = with_outputs(product, 2)
    first, second = product.cells(dataset, version)
    product.label(first, "ann", thumb="down", note="=Wrong")
    product.label(second, "bo", thumb="up")
    product.provider.respond = lambda _: "fresh"
    product.run(version, positions=[1], regenerate=True)

    again, kept = exported(product, dataset, "export", versions=version)
    assert (kept["label"], kept["labelled by"], kept["other labels"]) == ("up", "bo: up", None)
    assert (again["output"], again["label"]) == ("fresh", None)
    assert json.loads(again["other labels"]) == [
        {"author": "ann", "label": "down", "note": "=Wrong", "output": "q1"}
    ]
    text = product.http.get(f"/datasets/{dataset}/labels.csv").content.decode("utf-8-sig")
    lines = csv.DictReader(io.StringIO(text))
    assert [[own[key] for key in ("q", "output", "author", "label", "note")] for own in lines] == [
        ["q1", "q1", "ann", "down", "'=Wrong"],
        ["q2", "q2", "bo", "up", ""],
    ]
    assert ok(product.http.get(f"/datasets/{dataset}/ties")) == {"total": 0, "ties": []}
