import json

from support.product import csv_text, ok, refusal

ROWS = [("q", "expected"), *((f"question {n}", f"answer {n}") for n in range(40))]


def dataset_count(product):
    return len(ok(product.http.get("/datasets")))


def test_a_preview_shows_how_the_file_is_read_and_stores_nothing(product):
    before = dataset_count(product)
    text = "Tickets of May\n\nQuestion;Expected;Split\nWhy?;0042;test\n"
    preview = ok(product.upload(text, "A.CSV", "/datasets/preview"))
    assert preview["rows"] == [["Why?", "0042", "test"]]
    assert (preview["separator"], preview["header_row"]) == (";", 3)
    assert (preview["roles"]["expected"], preview["roles"]["split"]) == ("Expected", "Split")
    assert dataset_count(product) == before


def test_a_seeded_quarter_is_set_aside(product):
    def test_rows(seed):
        return product.positions(product.dataset(*ROWS, seed=seed), side="test")

    assert len(test_rows(0)) == 10
    assert test_rows(0) == test_rows(0) != test_rows(1)


def test_a_split_column_names_the_test_rows(product):
    dataset = product.dataset(("q", "split"), ("a", "train"), ("b", "TEST"), ("c", "val"))
    assert product.positions(dataset, side="test") == [2]


def test_a_faulty_file_names_its_line_and_stores_nothing(product):
    before = dataset_count(product)
    assert "3" in refusal(product.upload("q,a\n1,2\n3,4,5\n6,7\n"))
    labels = csv_text(("q", "output", "label"), ("a", "b", "pass"), ("c", "d", "maybe"))
    roles = {"inputs": ["q"], "output": "output", "label": "label"}
    assert 'Row 2, column "label"' in refusal(product.upload(labels, roles=roles))
    assert dataset_count(product) == before


def test_added_rows_may_differ_in_column_order_and_join_their_duplicates(product):
    dataset = product.dataset(*ROWS)
    test_row = product.read(dataset, "table", side="test")["rows"][0]["cells"]
    more = csv_text(("Expected", "Q"), ("again", test_row["q"].upper()))
    assert ok(product.upload(more, path=f"/datasets/{dataset}/rows"))["row_count"] == 41
    added = product.read(dataset, "rows/41")
    assert added["cells"] == {"q": test_row["q"].upper(), "expected": "again"}
    assert added["is_test"]

    wrong = csv_text(("q", "expcted"), ("a", "b"))
    assert 'mean "expected"' in refusal(product.upload(wrong, path=f"/datasets/{dataset}/rows"))


def test_existing_outputs_and_labels_become_a_version_scored_without_a_model(product):
    dataset = product.dataset(
        ("q", "expected", "output", "label"), ("1", "x", "x", "pass"), ("2", "x", "y", "fail")
    )
    (version,) = ok(product.http.get(f"/datasets/{dataset}/versions"))
    product.evaluator(dataset)
    assert product.run(version["id"])["status"] == "completed"
    cells = product.cells(dataset, version["id"])
    assert [(c["score"], c["labels"][0]["thumb"]) for c in cells] == [(1, "up"), (0, "down")]
    assert not product.provider.requests


def test_a_deleted_dataset_is_gone_and_its_id_is_not_reused(product):
    dataset = product.dataset(*ROWS[:3])
    version = product.version(dataset)
    product.evaluator(dataset)
    product.run(version)
    assert ok(product.http.patch(f"/datasets/{dataset}", json={"name": "Old"}))["name"] == "Old"
    ok(product.http.delete(f"/datasets/{dataset}"))
    refusal(product.http.get(f"/versions/{version}"), 404)
    assert product.dataset(*ROWS[:3]) > dataset


def test_cells_stay_the_same_text_through_import_prompt_and_export(product):
    cells = ["0042", "1.50", "NA", "None", 'R&D "a" < b', "{{expected}}", "x" * 200_000]
    dataset = product.dataset(("q", "expected"), *((cell, "secret") for cell in cells))
    version = product.version(dataset)
    product.run(version)
    export = product.http.get(f"/datasets/{dataset}/export.jsonl", params={"versions": version})
    lines = [json.loads(line) for line in export.text.splitlines()]
    assert [(line["q"], line["output"]) for line in lines] == [(cell, cell) for cell in cells]


def test_the_bundled_example_opens_once_with_its_prompt_and_evaluator(product):
    example = ok(product.http.post("/example"))
    assert example["row_count"] >= 200
    assert example["version_count"] == 1
    assert len(product.read(example["id"], "evaluators")) == 1
    assert ok(product.http.post("/example")) == example
