import random

import numpy as np
import pytest

from promptgrove.core.text.signatures import Wanted, sign
from promptgrove.datasets.changes.editing import edit_dataset
from promptgrove.datasets.changes.schemas import Edit, RowEdit
from promptgrove.datasets.importing import import_table
from promptgrove.datasets.signatures import surely_lacking
from promptgrove.runs.filters import matching_positions, matching_rows
from promptgrove.runs.schemas import RowFilter
from promptgrove.runs.sheet import open_sheet
from promptgrove.tabular.table import Table
from support.site import BOTH, on


def lacks(texts, words):
    wanted, bands = Wanted(words), sign(texts)
    return np.any([wanted.is_missing(band, bands[band]) for band in wanted.bands], axis=0)


@pytest.mark.parametrize("size", [30, 3000])
def test_a_signature_never_denies_a_part_of_its_text_in_any_letter_case(size):
    draw = random.Random(size)
    texts = ["".join(draw.choices("abcI\u0130\u0131ßΣςé語 \n😀", k=size)) for _ in range(20)]
    for index, text in enumerate(texts):
        start = draw.randrange(size - 8)
        part = text[start : start + 8]
        assert not any(lacks(texts, own)[index] for own in (part, part.upper(), part.lower()))
    assert lacks(texts, "something else").all()


@on(*BOTH)
def test_a_search_of_long_rows_follows_edits_and_can_go_on_later(site):
    rows = [[f"Row {n}: {'all the same ' * 50}", "a"] for n in range(1, 601)]
    rows[6][0] += "Zeppelin"
    rows[550][1] = "zeppelins"
    workspace = site.workspace
    dataset = import_table(workspace, "Long", Table(["q", "expected"], rows, "csv")).id

    def sheet():
        return open_sheet(workspace, dataset, RowFilter())

    def found(text):
        return matching_positions(sheet(), RowFilter(text=text))

    # The last hundred rows are too few to be signed.
    assert surely_lacking(workspace.db, sheet().dataset, "ZEPPELIN").sum() == 499
    assert (found("ZEPPELIN"), found("w 60:"), found("pp")) == ([7, 551], [60], [7, 551])
    changes = [RowEdit(position=at, cells={"q": q}) for at, q in ((7, "Gone"), (9, "A zeppelin"))]
    edit_dataset(workspace, dataset, Edit(change=changes), "")
    assert found("ZEPPELIN") == [9, 551]

    hurried = RowFilter(text="zeppelin", descending=True)
    steps = [matching_rows(sheet(), hurried, seconds=0) for _ in range(3)]
    assert [((step.indexes + 1).tolist(), step.searched) for step in steps] == [
        ([551], 1 / 3),
        ([551], 2 / 3),
        ([551, 9], 1),
    ]
