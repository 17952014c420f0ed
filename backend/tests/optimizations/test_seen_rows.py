"""What has read a row is known across the data folder, whatever becomes of the file."""

import pytest

from promptgrove.core.data.roles import Roles
from promptgrove.core.prompting.example_turns import with_examples
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.datasets.changes.editing import edit_dataset
from promptgrove.datasets.changes.schemas import Edit
from promptgrove.datasets.changes.updating import Update, update_dataset
from promptgrove.datasets.importing import import_table
from promptgrove.datasets.row_arrays import test_flags as flags_of_test_rows
from promptgrove.datasets.service import delete_dataset
from promptgrove.datasets.sides import notices_on_sides
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.prompts import Version
from promptgrove.prompts.schemas import NewVersion
from promptgrove.prompts.service import save_version
from promptgrove.tabular.table import Table
from promptgrove.verdicts.looks import look_at, record_look
from promptgrove.verdicts.seen import record_reading, unread_rows, unseen_rows

CELLS = {
    "q": "ticket {}",
    "text": " TICKET  {}",
    "by": "customer {}",
    "at": "minute {}",
    "via": "mail",
    "split": "test",
}


def table(columns, numbers=range(40)):
    return Table(columns, [[CELLS[name].format(n) for name in columns] for n in numbers], "csv")


def stored(workspace, kind, view):
    with workspace.db.read() as session:
        return require(session, kind, view.id)


def upload(workspace, columns=("q",), numbers=range(40), seed=0, **roles):
    roles = Roles(**{"inputs": list(columns)} | roles)
    view = import_table(workspace, "rows", table(list(columns), numbers), roles, seed)
    return stored(workspace, Dataset, view)


def version(workspace, dataset, system=""):
    new = NewVersion(system=system, user="{{q}}", model={"name": "openai/gpt-4o"})
    return stored(workspace, Version, save_version(workspace, dataset.id, new))


def held_out(workspace, dataset):
    return set(flags_of_test_rows(workspace.db, dataset).nonzero()[0].tolist())


def test_a_verdict_loses_the_rows_read_before_its_newer_version_was_saved(workspace):
    dataset = upload(workspace)
    first, second = version(workspace, dataset), version(workspace, dataset, "2")
    record_reading(workspace.db, dataset, range(1, 11), "assistant")
    third = version(workspace, dataset, "3")
    record_reading(workspace.db, dataset, range(1, 31), "search")
    pairs = [(first, second), (third, first), (first, version(workspace, dataset))]
    assert [unseen_rows(workspace.db, dataset, pair).sum() for pair in pairs] == [40, 30, 10]


@pytest.mark.parametrize(
    ("then", "shown", "now", "unread"),
    [
        ("q", "", "text", 10),
        ("q", "", "via text by", 10),
        ("q by", "", "by text", 10),
        ("q by via", "", "text", 10),
        ("q by via", "", "text via", 10),
        ("q by", "q", "text at", 10),
        ("q via", "", "by via", 40),
        ("via", "", "q via", 40),
    ],
)
def test_rows_stay_seen_under_other_columns_and_after_a_deletion(
    workspace, then, shown, now, unread
):
    first = upload(workspace, then.split())
    record_reading(workspace.db, first, range(1, 31), "search", shown.split())
    delete_dataset(workspace, first.id)
    again = upload(workspace, now.split(), reversed(range(40)), seed=5)
    assert unread_rows(workspace.db, again).tolist() == [True] * unread + [False] * (40 - unread)
    assert len(held_out(workspace, again)) == 10 and max(held_out(workspace, again)) < unread


def test_a_split_column_cannot_make_a_seen_row_a_test_row(workspace):
    record_reading(workspace.db, upload(workspace), range(1, 31), "search")
    roles = {"inputs": ["q"], "split": "split"}
    assert held_out(workspace, upload(workspace, ("q", "split"), **roles)) == set(range(30, 40))
    (notice,) = notices_on_sides(workspace.db, table(["q", "split"]), Roles(**roles))
    assert notice.startswith("30 rows")


def test_more_rows_move_none_in_a_new_upload_or_the_same_dataset(workspace):
    sides = held_out(workspace, upload(workspace))
    for rows in (41, 44, 80):
        dataset = upload(workspace, numbers=range(rows))
        assert {index for index in held_out(workspace, dataset) if index < 40} == sides
    record_reading(workspace.db, upload(workspace, numbers=range(80, 120)), range(1, 41), "judge")
    grown = update_dataset(
        workspace, dataset.id, Update(table(["q"], range(80, 120)), whole=False), ""
    ).dataset
    assert (grown.row_count, grown.test_count) == (120, 20)


def test_looks_add_up_by_the_rows_and_a_miss_raises_the_bar(workspace):
    def look(dataset, system, verdict, positions=range(1, 21)):
        pair = version(workspace, dataset), version(workspace, dataset, system)
        taken = look_at(workspace.db, dataset, *pair, positions)
        record_look(workspace.db, taken, verdict)
        return taken.number, taken.alpha()

    first, again = upload(workspace), upload(workspace, ("q", "via"), seed=3)
    assert look(first, "a", "not_established") == (1, 0.05)
    assert look(again, "b", "worse") == look(again, "b", "worse") == (2, 0.012)
    assert look(first, "c", "not_established", range(21, 41)) == (1, 0.05)
    assert look(first, "d", "better") == look(first, "d", "better") == (3, 0.0055)
    assert look(first, "", "not_established") == (4, 0.05)
    assert look(first, "e", "not_established") == (5, 0.05)


@pytest.mark.parametrize("corrected_first", [False, True])
def test_both_forms_of_a_corrected_row_are_seen_in_another_dataset(workspace, corrected_first):
    def correct():
        edit = Edit(change=[{"position": 1, "cells": {"q": "ticket 100"}}])
        return stored(workspace, Dataset, edit_dataset(workspace, first.id, edit, "").dataset)

    first = upload(workspace)
    record_reading(workspace.db, correct() if corrected_first else first, [1], "search")
    if not corrected_first:
        correct()
    delete_dataset(workspace, first.id)
    again = upload(workspace, numbers=[0, 1, 100, 101])
    assert unread_rows(workspace.db, again).tolist() == [False, True, False, True]


@pytest.mark.parametrize(
    ("columns", "system"),
    [
        ("q", "Examples:\nticket 3\nbilling\n\nQ: Ticket 7"),
        ("q", 'Send "ticket 3" to sales.\nInput: ticket\n7\nOutput: repairs'),
        ("q by", "q: ticket 3\nby: customer 3\nOutput: a\nq: ticket 7\nby: customer 7\nOutput: b"),
    ],
)
def test_rows_that_a_prompt_holds_count_in_no_verdict(workspace, columns, system):
    dataset = upload(workspace, columns.split())
    pair = version(workspace, dataset), version(workspace, dataset, system)
    assert (~unseen_rows(workspace.db, dataset, pair)).nonzero()[0].tolist() == [3, 7]


def test_examples_from_a_search_in_another_folder_leave_only_the_test_rows(workspace):
    def saved(prompt):
        new = NewVersion(**prompt.as_json(), model={"name": "openai/gpt-4o"})
        return stored(workspace, Version, save_version(workspace, dataset.id, new))

    def unseen(*prompts):
        flags = unseen_rows(workspace.db, dataset, [saved(prompt) for prompt in prompts])
        return set(flags.nonzero()[0].tolist())

    dataset, plain = upload(workspace, ("q", "by")), Prompt.short("Route.", "Ticket <{{q}}>")
    shown = sorted(set(range(40)) - held_out(workspace, dataset))[:2]
    winner = with_examples(plain, [({"q": f"ticket {n}"}, "sales") for n in shown])
    by_hand = Prompt([{k: v for k, v in t.items() if k != "example"} for t in winner.messages])
    assert unseen(plain, winner) == held_out(workspace, dataset)
    others = set(range(40)) - set(shown)
    assert unseen(plain, by_hand) == unseen(winner, winner.with_texts({"system": "Go."})) == others
