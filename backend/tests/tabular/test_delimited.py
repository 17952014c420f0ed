import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from promptgrove.core.errors import InputError
from promptgrove.tabular import reading, table
from promptgrove.tabular.reading import read_table
from promptgrove.tabular.table import ReadOptions

SPECTRUM = Path(__file__).parents[4] / "shared/data/conformance/csv-spectrum"
COLUMNS = ["id", "ticket", "amount"]
ROWS = [["0042", "Café closed, again; €5", "1.50"], ["NA", 'Say "no"\ntwice', "None"]]


def saved(separator=",", ending="\n", rows=(COLUMNS, *ROWS), **dialect):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=ending, **dialect).writerows(rows)
    return out.getvalue()


def read(content, name="a.csv", **options):
    data = content if isinstance(content, bytes) else content.encode()
    return read_table(data, name, ReadOptions(**options))


SAVED_FORMS = {
    "clean": saved(),
    "byte-order mark": saved().encode("utf-8-sig"),
    "utf-16": saved("\t").encode("utf-16"),
    "windows-1252": saved().encode("cp1252"),
    "semicolons": saved(";"),
    "tabs": saved("\t"),
    "pipes": saved("|"),
    "crlf": saved(ending="\r\n"),
    "cr": saved(ending="\r", quoting=csv.QUOTE_ALL),
    "blank rows": "\n" + saved(ending="\n\n"),
    "rows of separators": ",,\n" + saved() + ",,\n , ,\n",
    "title": "Tickets in March\n" + saved(),
    "padded title": "Tickets;;\n;;\n" + saved(";"),
    "export details": "Exported by,Ann\nDate,1 March\n\n" + saved(),
    "comments": "# Source: a, b, c, d\n" + saved(),
    "excel hint": "sep=;\r\n" + saved(";"),
    "trailing separators": saved(ending=",\n"),
    "trailing separators on rows": "id,ticket,amount\n" + saved(ending=",\n", rows=ROWS),
    "spaces around names": " id ,ticket , amount\n" + saved(rows=ROWS),
    "repeated header": saved(rows=[COLUMNS, ROWS[0], COLUMNS, ROWS[1]]),
    "code fence": f"```csv\n{saved()}```\n",
}


@pytest.mark.parametrize("name", ["a.csv", "A.CSV", "a.txt"])
@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_file_as_people_save_it_gives_the_clean_rows(form, name):
    result = read(SAVED_FORMS[form], name)
    assert (result.columns, result.rows) == (COLUMNS, ROWS)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Где мой заказ?", "cp1251"),
        ("Ask for Иван at the desk", "koi8-r"),
        ("Πού είναι η παραγγελία μου", "cp1253"),
        ("Zapłaciłem dwa razy", "cp1250"),
        ("我要退款", "gbk"),
        ("請問我可以退款嗎", "big5"),
        ("Un problème de sécurité", "cp850"),
        ("Für die Rückgabe", "mac-roman"),
    ],
)
def test_another_code_page_is_refused_until_it_is_named(text, encoding):
    content = f"ticket\n{text}\n".encode(encoding)
    with pytest.raises(InputError, match="name its encoding"):
        read(content)
    assert read(content, encoding=encoding).rows == [[text]]


def test_a_file_that_is_partly_utf_8_is_refused_with_the_line():
    with pytest.raises(InputError, match='line 3 would have "Ã¼"'):
        read("ticket\ncafé\n".encode("cp1252") + "Zürich\n".encode())


@pytest.mark.parametrize(
    "text",
    [
        "L\u2019été préféré d\u2019Éloïse : « hétérogénéité » — 12 m³ à 5 €",
        "Größere Füße „heißen“ äußerst…",
        "¿Qué pasó? ¡Añádelo! Informações não estão à mão",
        "Päätöksenteko määrätään, þýðið óþægindi, blåbærsyltetøy",
    ],
)
def test_western_text_passes_for_windows_1252(text):
    assert read(f"ticket\n{text}\n".encode("cp1252")).rows == [[text]]


def test_reports_how_the_file_was_read():
    result = read(("Tickets in March\n\n" + saved(";")).encode("cp1252"))
    used = (result.format, result.separator, result.header_row, result.encoding)
    assert used == ("csv", ";", 3, "cp1252")
    assert "above the header: line 1" in result.notices[0]
    assert "Windows-1252" in result.notices[1]
    assert read(saved()).notices == []


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_the_reported_settings_read_the_same_rows_again(form):
    first = read(SAVED_FORMS[form])
    used = {key: getattr(first, key) for key in ("separator", "header_row", "encoding")}
    again = read(SAVED_FORMS[form], **used)
    assert (again.columns, again.rows) == (COLUMNS, ROWS)


@pytest.mark.parametrize(
    "content",
    [
        'text\n"Hello, world"\n"Yes; no"\n',
        'text\n"Hello, world"\nYes; no\n',
        'text\nHello, world\n"Yes; no"\n',
        'Greetings we got\n\ntext\n"Hello, world"\nYes; no\n',
        '# Source: mail\ntext\n"Hello, world"\nYes; no\n',
    ],
)
def test_one_column_stays_one_column(content):
    result = read(content)
    assert (result.columns, result.rows) == (["text"], [["Hello, world"], ["Yes; no"]])


@pytest.mark.parametrize(
    ("content", "columns", "rows"),
    [
        ("a,b\n€5,1\nhello,1", ["a", "b"], [["€5", "1"], ["hello", "1"]]),
        ('a, b\n1, "x, y"\n', ["a", "b"], [["1", "x, y"]]),
        ("name;price, net\nx;1,5\n", ["name", "price, net"], [["x", "1,5"]]),
        (",text\n0,hi\n1,ho\n", ["column_1", "text"], [["0", "hi"], ["1", "ho"]]),
        ('a\tb\n"Hi" she said\t5" nail\n', ["a", "b"], [['"Hi" she said', '5" nail']]),
        ("a,b\nx\u2028y\x0cz, 2 \n", ["a", "b"], [["x\u2028y\x0cz", " 2 "]]),
        ("tags\na|b\nc|d\n", ["tags"], [["a|b"], ["c|d"]]),
        ("# id,text\nx,hi\ny,ho\n", ["# id", "text"], [["x", "hi"], ["y", "ho"]]),
    ],
)
def test_awkward_files(content, columns, rows):
    result = read(content)
    assert (result.columns, result.rows) == (columns, rows)


def test_short_rows_are_kept_with_a_notice():
    result = read("a,b,c\n1,2\n3,4,5\n")
    assert result.rows == [["1", "2", ""], ["3", "4", "5"]]
    assert "line 2" in result.notices[0]


BODY = "Two red apples,1.5\nA pear,2\nSix plums,3\n"


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (f"item,mass\n,kg\n{BODY}", "units: line 2"),
        (f"item,mass\ntext,(g/cm3)\n{BODY}", "units: line 2"),
        (f"item,mass\n-,-\n{BODY}", "units: line 2"),
        (f"Details,\nitem,mass\n{BODY}", "line"),
        (f"Fruit,Fruit\nitem,mass\n,kg\n{BODY}", "header of two rows"),
        (f"item,mass\n{BODY}Total,6.5\n", "totals"),
        (f"item,mass\n{BODY}Average:,2.17\n", "totals"),
    ],
)
def test_rows_that_are_no_examples_are_skipped_with_a_notice(content, said):
    result = read(content)
    assert (result.columns, result.rows) == (["item", "mass"], read(f"a,b\n{BODY}").rows)
    assert said in result.notices[0]


def test_a_header_of_two_rows_names_each_column_once():
    result = read("id,Old,,New,\n,text,score,text,score\n1,Hi,3,Ho,4\n2,Yo,5,Ya,6\n")
    assert result.columns == ["id", "Old text", "Old score", "New text", "New score"]
    grouped = "Details,Values\nproblem,answer\nWhat is 1 + 1?,2\n"
    assert read(grouped).columns == ["problem", "answer"]
    assert read(grouped, header_row=1).columns == ["Details", "Values"]


@pytest.mark.parametrize(
    "content",
    [
        f"Details,Values\nitem,mass\n{BODY}",
        "Details,Values\nticket,team\nI was charged twice,billing\nIt is late,shipping\n",
    ],
)
def test_a_row_that_may_be_a_second_header_is_refused_until_the_user_says(content):
    with pytest.raises(InputError, match="Line 2 looks like a second row of the header"):
        read(content)
    assert len(read(content, header_row=1).rows) == len(read(content, header_row=2).rows) + 1


@pytest.mark.parametrize(
    "content",
    [
        "text,kind\nWhy,question\nSo,remark\nHow,question\n",
        "word,meaning\nwhole,entire\ntotal,complete\n",
        f"item,mass\nA fig,unknown\n{BODY}",
        f"question,answer\nWhy,none at all\n{BODY}",
        "size,code\nm,1\nl,2\ns,3\n",
        "word,length\nword,4\nmean,4.5\n",
    ],
)
def test_examples_that_resemble_such_rows_are_kept(content):
    result = read(content)
    assert (len(result.rows), result.notices) == (content.count("\n") - 1, [])


def test_a_total_that_does_not_add_up_is_kept_with_a_notice():
    result = read("word,count\nsome,1\nmany,2\ntotal,7\n")
    assert (len(result.rows), "totals" in result.notices[0]) == (3, True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('a,b\n"1\n1",2\n\n3,4,5\n', "Line 5 has 3 cells, but the header has 2"),
        ("a,b\nx,y,z\nu,v,w\n", "Line 2 has 3 cells"),
        ("text\nx,y\nu,v\nw,z\n", "Line 2 has 2 cells"),
        ("a,b,c\n1,2,\nx, y,z,\n", "Line 3 has 4 cells"),
        ('a,b\n1,2\n3,"open\n5,6\n', "Line 3 has an unclosed quote"),
        ('a,b\n3,"open\n5,"shut"\n', "Line 2 has an unclosed quote"),
        ('a\tb\n3\t"open\n5\t6\n', "Line 2 has an unclosed quote"),
        ('a,b\n1,"Hi" she said\n', "Line 2 has text after a closing quote"),
        ("a,b,a \n1,2,3\n", 'Line 1: columns 1 and 3 are both named "a"'),
        ("a,b\n1,x\0\n", "Line 2 holds a NUL"),
        ("a,b\n", "no rows of data"),
        ("", "empty"),
        (",,\n,,\n", "empty"),
        (b"a\n\x81\x8d\n", "name its encoding"),
        (b"%PDF-1.7", "a PDF"),
    ],
)
def test_a_problem_names_its_line_and_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_options_overrule_what_is_found():
    content = "x,y\nимя:b,c\n1:2,3\n".encode("cp1251")
    result = read(content, separator=":", header_row=2, encoding="windows-1251")
    assert (result.columns, result.rows) == (["имя", "b,c"], [["1", "2,3"]])
    with pytest.raises(InputError, match="is not utf-8"):
        read(content, encoding="utf8")
    with pytest.raises(InputError, match="cannot be the header"):
        read("a\n1\n", header_row=10**30)


@pytest.mark.parametrize(
    "options", [{"separator": "ab"}, {"separator": '"'}, {"header_row": 0}, {"encoding": "zip"}]
)
def test_unusable_options_are_refused(options):
    with pytest.raises(ValidationError):
        ReadOptions(**options)


def test_long_cells_are_accepted_up_to_the_limit():
    assert len(read("a,b\n1," + "x" * 200_000).rows[0][1]) == 200_000
    with pytest.raises(InputError, match=r"Line 3 has a cell of 2,000,001 .* 2,000,000"):
        read("a,b\n1,2\n1," + "x" * (table.MAX_CELL_CHARACTERS + 1))


def test_limits_on_columns_cells_and_bytes(monkeypatch):
    names = [f"c{i}" for i in range(table.MAX_COLUMNS + 1)]
    with pytest.raises(InputError, match="1,000 columns"):
        read(saved(rows=[names, names]))
    monkeypatch.setattr(table, "MAX_ROWS", 2)
    monkeypatch.setattr("promptgrove.tabular.grid.MAX_ROWS", 2)
    with pytest.raises(InputError, match="more than 2 rows"):
        read("a\n1\n2\n3\n")
    monkeypatch.setattr(reading, "MAX_UPLOAD_BYTES", 3)
    with pytest.raises(InputError, match="limit of 3 bytes"):
        read("a\n1\n")


TEXT = st.text(st.sampled_from("ab1 ,;\t|\"'\r\n#é東\u2028"), max_size=8)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    rows=st.lists(st.lists(TEXT, min_size=3, max_size=3), min_size=1, max_size=6),
    width=st.integers(2, 3),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_cells_survive_any_dialect(rows, width, separator, encoding):
    rows = [row[:width] for row in [*rows, ROWS[0]] if "".join(row[:width]).strip()]
    result = read(saved(separator, "\r\n", [COLUMNS[:width], *rows]).encode(encoding))
    assert (result.columns, result.rows) == (COLUMNS[:width], rows)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    content=st.text(st.sampled_from('a1 ,;\t"\r\n\n#{}[]:-&*!`'), max_size=30),
    name=st.sampled_from(["a.csv", "a.json", "a.yaml"]),
)
def test_any_text_gives_a_rectangle_or_an_input_error(content, name):
    try:
        result = read(content, name)
    except InputError:
        return
    assert {len(row) for row in result.rows} == {len(set(result.columns))}


@pytest.mark.skipif(not SPECTRUM.is_dir(), reason="the csv-spectrum cases are not present")
def test_csv_spectrum():
    cases = sorted(SPECTRUM.glob("csvs/*.csv"))
    assert len(cases) == 11
    for case in cases:
        result = read(case.read_bytes())
        expected = json.loads((SPECTRUM / "json" / f"{case.stem}.json").read_bytes())
        assert [dict(zip(result.columns, row, strict=True)) for row in result.rows] == expected
