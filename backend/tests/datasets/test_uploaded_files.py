"""Images and PDFs that come in a zip, and are stored with their dataset."""

import stat
from hashlib import sha256
from zipfile import ZipInfo

import httpx
import pytest
from sqlmodel import select

from promptgrove.core.errors import InputError
from promptgrove.db.files import read_file
from promptgrove.db.tables.datasets import DatasetRow
from promptgrove.tabular.attachments import attach_likely
from promptgrove.tabular.reading import read_table
from support.files import as_url, image, png, zipped
from support.pictures import BLUE, COLOURS, RED, prompt_with, sent
from support.product import csv_text, ok, refusal


def link(name):
    entry = ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


ROWS = csv_text(("photo", "expected"), ("pics/Café.png", "red"), ("b.png", "blue"))


def attached(files):
    table = read_table(zipped(files), "rows.zip")
    attach_likely(table, table.archive)
    return table


@pytest.mark.parametrize(
    "names",
    [
        ("rows.csv", "pics/Café.png", "b.png"),
        ("top/rows.csv", "top/pics/Cafe\u0301.png", "top/b.png"),
        ("top\\ROWS.CSV", "top\\Pics\\CAFÉ.PNG", "top\\images\\b.png"),
    ],
)
def test_zips_as_people_make_them_give_the_same_rows(names):
    added = {"top/": "", "__MACOSX/top/._rows.csv": "x", "__MACOSX/b.png": "x", "~$rows.xlsx": "x"}
    table = attached(
        added | {"notes.json": "{}"} | dict(zip(names, (ROWS, RED, BLUE), strict=True))
    )
    red, blue = (sha256(content).hexdigest() for content in (RED, BLUE))
    assert table.rows == [
        [f"pics/Café.png#sha256={red};", "red"],
        [f"b.png#sha256={blue};", "blue"],
    ]
    assert [read() for read in table.files.values()] == [RED, BLUE]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, 'Row 2, column "photo": the file "b.png" is not in the zip'),
        ({link("b.png"): "pics/Café.png"}, "symbolic link"),
        ({"../b.png": BLUE}, "leads out of it"),
        ({"x/b.png": BLUE, "y/b.png": RED}, 'could be "x/b.png" or "y/b.png"'),
        ({"more.csv": ROWS}, "several dataset files"),
        ({"b.png": BLUE.ljust(2**25 + 1)}, "limit of 32 MB"),
        ({"zeros": bytes(2**26 + 1)}, "200 times its own size"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_that_cannot_be_used_is_refused_with_the_cause(files, cause):
    with pytest.raises(InputError, match=cause):
        attached({"rows.csv": ROWS, "pics/Café.png": RED} | files)


def test_an_uploaded_file_is_served_tells_rows_apart_and_goes_with_its_last_dataset(
    product, shared_database
):
    own = png(1, 2, 3)
    digest, rows = sha256(own).hexdigest(), csv_text(("photo",), ("a.png",), ("copy.png",))
    upload = zipped({"rows.csv": rows, "a.png": own, "copy.png": own})
    look = ok(product.upload(upload, "rows.zip", "/datasets/preview"))
    assert look["rows"] == [["a.png"], ["copy.png"]]
    assert look["first_look"]["starter"]["messages"][-1]["content"] == [image("{{photo}}")]
    first, second = (ok(product.upload(upload, "rows.zip"))["id"] for _ in range(2))
    more = zipped({"rows.csv": "photo\na.png\n", "a.png": png(4, 5, 6)})
    ok(product.upload(more, "more.zip", f"/datasets/{first}/rows"))

    with shared_database.read() as session:
        keys = select(DatasetRow.duplicate_key).filter_by(dataset_id=first).order_by("position")
        original, copy, changed = session.exec(keys)
    assert original == copy != changed
    served = product.http.get(f"/files/{digest}")
    assert (served.content, served.headers["content-type"]) == (own, "image/png")
    assert "sandbox" in served.headers["content-security-policy"]
    token = ok(product.http.post("/tokens", json={"name": "sees-files", "role": "labeller"}))
    as_labeller = {"Authorization": f"Bearer {token['secret']}"}
    assert httpx.get(f"{product.url}/api/files/{digest}", headers=as_labeller).content == own

    product.http.delete(f"/datasets/{first}")
    assert read_file(shared_database, digest) == own
    assert read_file(shared_database, sha256(png(4, 5, 6)).hexdigest()) is None
    product.http.delete(f"/datasets/{second}")
    assert read_file(shared_database, digest) is None


def test_names_uploaded_without_their_files_are_never_sent(product):
    rows = csv_text(("q", "photo"), ("Which?", "a.png"))
    look = ok(product.upload(rows, path="/datasets/preview"))["first_look"]
    assert "upload both in one zip" in look["warnings"][0]
    dataset, keys = ok(product.upload(rows))["id"], prompt_with(image("{{photo}}"))
    assert 'Row 1 names the file "a.png"' in refusal(product.save(dataset, None, **keys))

    mixed = product.dataset(("q", "photo"), ("1", as_url(RED)), ("2", "file:///pictures/a.png"))
    product.run(version := product.version(mixed, None, **keys))
    assert "Row 2 names the file" in product.cells(mixed, version)[1]["error"]
    assert sent(product.provider) == [[as_url(RED)]]
    assert product.http.get(f"/datasets/{mixed}/rows/1/file?column=photo").content == RED


def with_pictures(product):
    rows = csv_text(("q", "photo", "expected"), ("1", "a.png", "red"), ("2", "b.png", "red"))
    upload = zipped({"rows.csv": rows, "a.png": RED, "b.png": BLUE})
    dataset = ok(product.upload(upload, "rows.zip"))["id"]
    return dataset, rows


def test_a_corrected_file_or_cell_keeps_the_pictures_that_its_names_had(product):
    def photos():
        return [row["cells"]["photo"] for row in product.read(dataset, "rows")["rows"]]

    dataset, rows = with_pictures(product)
    red, blue = photos()
    corrected = rows.replace("b.png,red", "b.png,blue")
    assert ok(product.upload(corrected, path=f"/datasets/{dataset}/file/preview"))["changed"] == 1
    ok(product.upload(corrected, path=f"/datasets/{dataset}/file"))
    assert photos() == [red, blue]

    typed_over = {"position": 1, "cells": {"photo": red.replace("a.png", "b.png")}}
    edit = {"change": [typed_over], "add": [{"q": "3", "photo": "a.png"}]}
    ok(product.http.post(f"/datasets/{dataset}/edits", json=edit))
    assert photos() == [blue, blue, red]
    product.http.delete(f"/datasets/{dataset}")


def test_the_assistant_sees_the_pictures_and_none_is_invented(product):
    product.provider.respond = lambda _: "<new_prompt>Name the colour in one word.</new_prompt>"
    dataset, asked = with_pictures(product)[0], {"model": product.model("reflect")}
    ok(product.http.post(f"/datasets/{dataset}/assistant/draft", json=asked))
    shown = sent(product.provider, "reflect")[0]
    assert shown and set(shown) <= set(COLOURS)

    response = product.http.post(
        "/cases/generate", json=asked | {"dataset_id": dataset, "task": "Colours."}
    )
    assert '"photo" holds images' in refusal(response)
    product.http.delete(f"/datasets/{dataset}")


def test_a_cell_copied_to_another_dataset_keeps_its_file(product):
    first, second = with_pictures(product)[0], product.dataset(("photo",), ("none",))
    cell = product.read(first, "rows")["rows"][0]["cells"]["photo"]
    ok(product.http.patch(f"/datasets/{second}/rows/1", json={"cells": {"photo": cell}}))
    address = f"/files/{cell.partition('sha256=')[2][:64]}"
    ok(product.http.delete(f"/datasets/{first}"))
    assert product.http.get(address).status_code == 200
    ok(product.http.delete(f"/datasets/{second}"))
