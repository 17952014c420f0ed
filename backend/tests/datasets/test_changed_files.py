import json
from random import Random

import pytest
from sqlalchemy import update
from sqlmodel import select
from typer.testing import CliRunner

import promptgrove
from promptgrove.cli.main import app
from promptgrove.datasets.rows import load_rows
from promptgrove.db.tables.datasets import Dataset, PastRow
from promptgrove.evaluators.attachments import attach, scorers_of
from promptgrove.evaluators.schemas import NewEvaluator, Use
from promptgrove.evaluators.service import create_evaluator
from promptgrove.experiments import importing
from promptgrove.verdicts.seen import record_reading, unread_rows
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import load_settings
from support.product import csv_text

ROWS = [("q", "a"), ("one", "one"), ("two", "2"), ("three", "three"), ("four", "four")]
FIXED = [*ROWS[:2], ("two", "two"), *ROWS[3:]]


@pytest.fixture
def workspace(project):
    with open_workspace(load_settings()) as opened:
        yield opened


def command(*arguments):
    done = CliRunner().invoke(
        app, [str(argument) for argument in arguments], catch_exceptions=False
    )
    assert done.exit_code == 0, done.output
    return done


def test_a_corrected_file_is_the_same_dataset(project, monkeypatch):
    first = promptgrove.evaluate(project.write(ROWS))
    path = project.write([FIXED[0], ("five", "five"), *FIXED[1:4]])
    assert "1 row added, 1 row changed, 1 row deleted" in command("eval", path, "--dry-run").stderr
    second = promptgrove.evaluate(path, export=project.folder / "out.jsonl")
    assert (second.dataset_id, second.version_id) == (first.dataset_id, first.version_id)
    assert (first.score, second.score, second.rows, second.revision, second.reused) == (
        0.75,
        1,
        4,
        2,
        3,
    )
    assert "1 row added, 1 row changed, 1 row deleted" in second.notices[0]
    assert len(project.provider.requests) == 5
    lines = (project.folder / "out.jsonl").read_text().splitlines()
    assert [json.loads(line)["q"] for line in lines] == ["five", "one", "two", "three"]

    monkeypatch.setattr(importing, "read_table_file", None)  # an unchanged file is not even read
    assert promptgrove.evaluate(path).notices == []


def test_edits_by_hand_outlive_the_file_until_it_changes_the_same_cell(project):
    path = project.write(ROWS)
    promptgrove.evaluate(path)
    command("dataset", "edit", "rows", 2, "a=two")
    for rows in (ROWS, [*ROWS, ("five", "five")]):
        result = promptgrove.evaluate(project.write(rows))
        assert result.score == 1
        assert "differs from its file in 1 row" in result.notices[-1]
    result = promptgrove.evaluate(project.write([*ROWS[:2], ("two", "II")]))
    assert result.score == 0.5
    assert 'row 2, a: "two"' in result.notices[-1]
    assert 'a: "two" → "II"' in command("dataset", "history", path, 4).stdout

    command("dataset", "add", path, "q=six", "a=six")
    assert "1 row deleted" in command("dataset", "update", path, "--keep", "file").stdout
    assert command("dataset", "rows", 1).stdout.count("\n") == 2
    assert promptgrove.evaluate(path).notices == []


def test_two_experiment_files_share_a_dataset_and_each_has_its_own_result(project, workspace):
    rows = [("q", "a", "b"), ("one", "one", "o"), ("two", "2", "t")]
    other = {"dataset": {"path": "rows.csv", "expected": "b"}, "evaluators": ["contains"]}
    second = project.write(rows, **other).rename(project.folder / "second.yaml")
    first = project.write(rows)
    dataset = promptgrove.evaluate(first).dataset_id
    own = NewEvaluator(name="from the page", definition={"function": "token_f1"})
    attach(workspace, dataset, {create_evaluator(workspace, own).id: Use()})
    for path, name, score in [(second, "contains", 0), (first, "exact_match", 0.5)] * 2:
        result = promptgrove.evaluate(path)
        assert (result.dataset_id, [each.name for each in result.evaluators]) == (dataset, [name])
        assert result.score == score
    assert len(project.provider.requests) == 2

    promptgrove.evaluate(project.write(rows, evaluators=["contains"]))
    assert [each.name for each in scorers_of(workspace, dataset)] == ["from the page", "contains"]
    named = {"path": "rows.csv", "expected": "a", "name": "apart"}
    apart = promptgrove.evaluate(project.write(rows, dataset=named)).dataset_id
    (project.folder / "moved.csv").write_text(csv_text(*rows[:2]))
    moved = project.write(rows, dataset=named | {"path": "moved.csv"})
    assert dataset != apart == promptgrove.evaluate(moved).dataset_id


@pytest.mark.parametrize("rows", [ROWS, FIXED])
def test_a_dataset_that_has_no_source_yet_is_found_by_its_rows(project, workspace, rows):
    dataset = promptgrove.evaluate(project.write(ROWS)).dataset_id
    with workspace.db.write() as session:  # as earlier releases stored it
        session.connection().execute(update(Dataset).values(source=None))
    assert promptgrove.evaluate(project.write(rows)).dataset_id == dataset


@pytest.mark.parametrize("shuffled", [False, True])
def test_a_corrected_typo_leaves_a_seen_row_seen(project, workspace, shuffled):
    words = [
        "parcel",
        "refund",
        "invoice",
        "password",
        "delivery",
        "discount",
        "warranty",
        "account",
    ]
    rows = [(f"Wher is the {a} for my {b}?", "x") for a in words[:4] for b in words[4:]]
    dataset_id = promptgrove.evaluate(project.write([("q", "a"), *rows])).dataset_id

    def sides():
        with workspace.db.read() as session:
            dataset = session.get(Dataset, dataset_id)
            found = load_rows(session, dataset, range(1, dataset.row_count + 1))
        return dataset, [row.is_test for row in found]

    dataset, before = sides()
    record_reading(
        workspace.db, dataset, [p for p, test in enumerate(before, 1) if not test], "search"
    )
    fixed = [(q.replace("Wher", "Where"), a) for q, a in rows]
    if shuffled:
        Random(0).shuffle(fixed)
    promptgrove.evaluate(project.write([("q", "a"), *fixed]))
    stored = promptgrove.open_dataset(dataset_id)
    assert [row.cells["q"] for row in stored.rows()] == [
        q.replace("Wher", "Where") for q, _ in rows
    ]
    stored.edit(before.index(False) + 1, {"q": "Reworded altogether."})
    dataset, after = sides()
    assert after == before == unread_rows(workspace.db, dataset).tolist()

    section = {"path": "rows.csv", "expected": "a", "seed": 5}
    promptgrove.evaluate(project.write([("q", "a"), *fixed], dataset=section))
    assert all(was for was, now in zip(before, sides()[1], strict=True) if now)


def test_files_with_other_inputs_take_turns_without_copies_of_rows_or_new_runs(project):
    def compared(user):
        path = project.write(rows, prompt={"user": user}, compare={"challenger": {"system": "Hi."}})
        return promptgrove.compare(path).comparison_id

    rows = [("q", "by", "a"), *((f"row {n}", f"user {n}", f"row {n}") for n in range(6))]
    assert [compared(user) for user in ("{{q}}", "{{q}} {{by}}") * 2] == [1, 2, 1, 2]
    stored = promptgrove.open_dataset("rows")
    stored.edit(1, {"q": "other"})
    assert [stored.rows(revision=n)[0].cells["q"] for n in (1, 3, 5)] == ["row 0", "row 0", "other"]
    with open_workspace(load_settings()) as workspace, workspace.db.read() as session:
        assert sum(map(bool, session.exec(select(PastRow.cells)))) == 1
