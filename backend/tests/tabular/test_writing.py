import itertools
import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from promptgrove.tabular.reading import read_table
from promptgrove.tabular.writing import unique_names, write_csv, write_jsonl


def test_csv_is_marked_as_utf8_and_numbers_stay_numbers():
    data = b"".join(write_csv(["+x", "b", "c"], [["东京 café", -1, -0.5], [True, None, math.nan]]))
    assert data.decode() == "\ufeff'+x,b,c\r\n东京 café,-1,-0.5\r\ntrue,,\r\n"


def through_csv(cell):
    return read_table(b"".join(write_csv(["a", "b"], [[cell, "x"]])), "a.csv").rows[0][0]


@pytest.mark.parametrize("cell", ["=2+3", "@team", "-2+3", "+A1", " =1", "\t1", "\n=1", "\uff1d1"])
def test_text_cannot_become_a_formula(cell):
    assert through_csv(cell) == f"'{cell}"


@pytest.mark.parametrize("cell", ["-5", "-1.50", "+3", "-1e-3", "-5%", "0042", "NA", "a=b", "'x"])
def test_harmless_text_is_unchanged(cell):
    assert through_csv(cell) == cell


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0")), min_size=1))
def test_text_survives_export_and_import(cells):
    rows = [["x", cell] for cell in [*cells, "a\u2028b\x85"]]
    lines = b"".join(write_jsonl(["id", "text"], rows))
    assert read_table(lines, "a.jsonl").rows == rows
    assert len(lines.decode().splitlines()) == len(rows)
    read_back = read_table(b"".join(write_csv(["id", "text"], rows)), "a.csv").rows
    for (_, cell), (_, back) in zip(rows, read_back, strict=True):
        assert back in (cell, f"'{cell}")


def test_jsonl_keeps_types_and_stays_valid_json():
    data = b"".join(write_jsonl(list("abcde"), [["=1", -1, False, math.inf, "cut \ud83d"]]))
    assert json.loads(data) == {"a": "=1", "b": -1, "c": False, "d": None, "e": "cut \ud83d"}


@pytest.mark.parametrize("write", [write_csv, write_jsonl])
def test_rows_are_written_as_they_come(write):
    chunks = list(itertools.islice(write(["a"], itertools.repeat(["x" * 100])), 3))
    assert 60_000 < len(chunks[-1]) < 70_000


def test_added_names_never_collide():
    names = unique_names(["Output", "output_2"], ["output", "score", "Score"])
    assert names == ["output_3", "score", "Score_2"]
