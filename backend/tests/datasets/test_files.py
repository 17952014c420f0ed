"""Images and PDFs beside a dataset or in its zip, from the import to the judge."""

import json
import stat
from hashlib import sha256
from zipfile import ZipInfo

import httpx
import pytest
import yaml
from sqlmodel import select

import promptgrove
from promptgrove.core.errors import InputError
from promptgrove.db.files import read_file
from promptgrove.db.tables.datasets import DatasetRow
from promptgrove.db.tables.files import StoredFile
from promptgrove.tabular.attachments import attach_likely
from promptgrove.tabular.reading import read_table
from promptgrove.workspace.backups import back_up
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import Settings
from support.files import PDF, as_url, files_in, image, png, zipped
from support.product import csv_text, ok, refusal
from support.provider import Answer, calling, last_message

RED, BLUE = png(255), png(0, 0, 255)
COLOURS = {as_url(RED): "red", as_url(BLUE): "blue"}
PHOTO = image("{{photo}}")
PASS = '{"reason": "Right.", "verdict": "pass"}'


def prompt_with(*parts, system="Name the colour."):
    content = [{"type": "text", "text": "{{q}}"}, *parts]
    return {
        "messages": [{"role": "system", "content": system}, {"role": "user", "content": content}]
    }


def write(project, names, files, parts=(PHOTO,), **keys):
    for name, content in files.items():
        (project.folder / name).parent.mkdir(exist_ok=True)
        (project.folder / name).write_bytes(content)
    rows = [("q", "photo", "a"), *((f"Which? {n}", name, "red") for n, name in enumerate(names))]
    return project.write(rows, **{"prompt": prompt_with(*parts)} | keys)


def colour_in(body):
    return next((COLOURS.get(url, "other") for url in files_in(body)), "none")


def sent(provider, model="task"):
    return [files_in(body) for body in sorted(provider.calls_to(model), key=last_message)]


def test_files_beside_the_dataset_are_sent_stored_once_and_asked_again_once_changed(project):
    project.provider.respond = colour_in
    names = ["pics/a.png", "PICS\\B.PNG", "file://./bill.pdf", "", "https://example.invalid/a.png"]
    files = {"pics/a.png": RED, "pics/b.png": RED, "bill.pdf": PDF}
    path = write(project, names, files, [image("{{photo}}")])

    assert promptgrove.evaluate(path, export="out.csv").score == 0.4
    assert sent(project.provider) == [[as_url(RED)], [as_url(RED)], [as_url(PDF)], [], [names[4]]]
    assert '"filename": "bill.pdf"' in json.dumps(project.provider.calls_to("task"))
    assert "Which? 0,pics/a.png,red" in (project.folder / "out.csv").read_text()
    promptgrove.evaluate(path)
    assert len(project.provider.requests) == 5

    (project.folder / "pics/a.png").write_bytes(BLUE)
    assert promptgrove.evaluate(path).score == 0.2
    assert [files_in(request.body) for request in project.provider.requests[5:]] == [[as_url(BLUE)]]
    with open_workspace(Settings(home=project.home)) as workspace:
        back_up(workspace, project.folder / "backup")
    with (
        open_workspace(Settings(home=project.folder / "backup")) as copy,
        copy.db.read() as session,
    ):
        assert sorted(session.exec(select(StoredFile.content))) == sorted([RED, BLUE, PDF])


def test_a_name_may_be_made_by_a_template_or_stand_in_json_or_in_an_example(project):
    for name, content in {
        "7.png": RED,
        "7-back.png": BLUE,
        "c.png": png(1),
        "d.png": png(2),
    }.items():
        (project.folder / name).write_bytes(content)
    history = json.dumps([{"role": "user", "content": [image("d.png")]}])
    prompt = prompt_with(*map(image, ["{{q}}.png", "{{q}}-back.png", "{{more.scan}}"]))
    example = [{"role": "user", "content": [image("7.png")]}, {"role": "assistant", "content": "A"}]
    prompt["messages"][1:1] = [*example, {"history": "earlier"}]
    rows = [("q", "more", "earlier", "a"), ("7", '{"scan": "c.png"}', history, "7")]

    assert promptgrove.evaluate(project.write(rows, prompt=prompt)).score == 1  # the text's echo
    assert sent(project.provider) == [[as_url(file) for file in (RED, png(2), RED, BLUE, png(1))]]


def test_an_application_sends_what_was_evaluated_and_reads_only_its_folder(project):
    path = write(project, ["a.png"], {"a.png": RED})
    promptgrove.promote(promptgrove.evaluate(path).version_id, "colours")
    prompt, (body,) = promptgrove.get_prompt("colours"), project.provider.calls_to("task")

    for photo in ("a.png", RED, project.folder / "a.png", as_url(RED)):
        assert prompt.request({"q": "Which? 0", "photo": photo}) == body
    (project.folder / "inner").mkdir()
    with pytest.raises(InputError, match="not inside"):
        prompt.request({"q": "", "photo": "../a.png"}, folder="inner")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.png", "is not in "),
        ("../data/a.png", "is not inside the dataset's folder"),
        ("{folder}/a.png", "is not inside the dataset's folder"),
        ("file://{folder}/a.png", "is not inside the dataset's folder"),
        ("link.png", "symbolic link"),
        ("linked/a.png", "symbolic link"),
        ("page.png", "is not a PNG, JPEG, GIF or WebP image, or a PDF"),
        ("huge.png", "over the limit of 32 MB"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_its_row_before_any_call(project, name, cause):
    name = name.format(folder=project.folder)
    path = write(project, ["a.png", name], {"a.png": RED, "page.png": b"<svg onload='x()'/>"})
    (project.folder / "link.png").symlink_to("a.png")
    (project.folder / "linked").symlink_to(project.folder)
    with (project.folder / "huge.png").open("wb") as huge:
        huge.truncate(2**25 + 1)

    with pytest.raises(InputError, match=cause) as refused:
        promptgrove.evaluate(path)
    assert f'Row 2, column "photo": the file "{name}"' in str(refused.value)
    assert project.provider.requests == []


def test_names_that_a_prompt_sends_as_text_stay_text_and_init_proposes_the_image(project):
    path = write(project, ["a.png"], {"a.png": RED}, prompt={"user": "{{q}} {{photo}}"})
    promptgrove.evaluate(path)
    write(project, ["a.png"], {}, [{"type": "text", "text": "{{photo}}"}, image("{{photo}}")])
    promptgrove.evaluate(path)
    first, second = project.provider.calls_to("task")
    assert (last_message(first), files_in(first)) == ("Which? 0 a.png", [])
    assert (last_message(second), files_in(second)) == ("Which? 0\na.png", [as_url(RED)])

    project.command("init", "rows.csv", "--output", "new.yaml", "--expected", "a")
    proposed = yaml.safe_load((project.folder / "new.yaml").read_text())["prompt"]
    assert proposed["messages"][-1] == prompt_with(image("{{photo}}"))["messages"][-1]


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


def test_judges_and_the_report_have_the_images_but_not_their_names(project):
    project.provider.respond = lambda body: {
        "task": body["messages"][0]["content"],
        "judge": PASS,
        "pairs": '{"reason": "Alike.", "verdict": 0}',
    }[body["model"]]
    compare = {
        "challenger": prompt_with(image("{{photo}}"), system="Look closely."),
        "pairwise": {"model": project.model("pairs")},
    }
    judges = [{"judge": "Is it true of {{photo}}?", "model": project.model("judge")}]
    names = ["crimson.png", "https://example.invalid/7"]
    path = write(project, names, {"crimson.png": RED}, evaluators=judges, compare=compare)
    promptgrove.compare(path, report="report")

    for model in ("judge", "pairs"):
        assert sorted(sent(project.provider, model)) == [[as_url(RED)]] * 2 + [[names[1]]] * 2
        assert "crimson" not in json.dumps(project.provider.calls_to(model))
    page = (project.folder / "report" / "report.html").read_text()
    assert f'<img src="{as_url(RED)}"' in page
    assert "#sha256=" not in page + (project.folder / "report" / "trials.csv").read_text()


def test_a_judge_that_takes_no_images_is_tried_once_and_then_told_so(project):
    def respond(body):
        if body["model"] == "judge" and files_in(body):
            return Answer("This model does not support image input.", status=400)
        return PASS if body["model"] == "judge" else "Red."

    project.provider.respond = respond
    judges = [{"judge": "Is it polite?", "model": project.model("judge")}]
    path = write(project, ["a.png"] * 30, {"a.png": RED}, evaluators=judges)

    result = promptgrove.evaluate(path)
    assert result.score == 1
    assert "cannot read this row's images" in result.to_pandas().to_csv()
    tried, *others = project.provider.calls_to("judge")
    assert (files_in(tried), len(others)) == ([as_url(RED)], 30)
    assert all("is not shown to you" in body["messages"][-1]["content"] for body in others)


def test_a_judge_reads_a_history_as_a_conversation_and_knows_the_tools(project):
    call = {"id": "1", "type": "function", "function": {"name": "find", "arguments": '{"id": 7}'}}
    history = [
        {"role": "user", "content": [{"type": "text", "text": "Mine?"}, image(as_url(RED))]},
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "Lost."},
    ]
    tools = [{"name": "refund", "description": "Pays back."}]
    project.provider.respond = lambda body: PASS if body["model"] == "judge" else calling("refund")
    path = project.write(
        [("earlier", "a"), (json.dumps(history), "x")],
        prompt={"messages": [{"history": "earlier"}], "tools": tools},
        evaluators=[{"judge": "Is the action right?", "model": project.model("judge")}],
    )
    promptgrove.evaluate(path)

    (asked,) = project.provider.calls_to("judge")
    text = last_message(asked)
    assert "User: Mine?\n(image " in text
    assert 'Assistant: [{"name": "find", "arguments": {"id": 7}}]\n\nTool: Lost.' in text
    assert '"description": "Pays back."' in text
    assert (files_in(asked), "base64" in text) == ([as_url(RED)], False)


def test_a_reflection_sees_some_images_and_no_example_lacks_its_picture(project):
    better = "Name the colour in one word."

    def respond(body):
        if body["model"] == "reflect":
            return f"<new_prompt>{better}</new_prompt>"
        return "red" if better in body["messages"][0]["content"] else "It is round."

    project.provider.respond = respond
    files = {f"snap{number}.png": png(number) for number in range(40)}
    options = {"max_calls": 200, "reflection_model": project.model("reflect")}
    promptgrove.optimize(write(project, list(files), files, optimize=options))

    shown = [files_in(body) for body in project.provider.calls_to("reflect")]
    assert max(map(len, shown)) == 8
    assert {url for urls in shown for url in urls} <= set(map(as_url, files.values()))
    assert "snap" not in "".join(map(last_message, project.provider.calls_to("reflect")))
    assert {len(body["messages"]) for body in project.provider.calls_to("task")} == {2}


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


def test_a_search_invents_no_cases_for_pictures(project):
    names = [f"{n}.png" for n in range(12)]
    path = write(project, names, {name: RED + name.encode() for name in names})
    with pytest.raises(InputError, match="Leave add_cases out"):
        promptgrove.optimize(path, add_cases=2)
    assert not project.provider.requests


def test_a_cell_copied_to_another_dataset_keeps_its_file(product):
    first, second = with_pictures(product)[0], product.dataset(("photo",), ("none",))
    cell = product.read(first, "rows")["rows"][0]["cells"]["photo"]
    ok(product.http.patch(f"/datasets/{second}/rows/1", json={"cells": {"photo": cell}}))
    address = f"/files/{cell.partition('sha256=')[2][:64]}"
    ok(product.http.delete(f"/datasets/{first}"))
    assert product.http.get(address).status_code == 200
    ok(product.http.delete(f"/datasets/{second}"))


def test_a_matrix_sends_the_files_of_a_later_prompt(project):
    prompts = [{"user": "{{q}}"}, prompt_with(PHOTO)]
    path = write(project, ["a.png"], {"a.png": RED}, prompt=None, prompts=prompts)
    promptgrove.evaluate(path)
    assert sorted(sent(project.provider)) == [[], [as_url(RED)]]


def test_every_part_of_a_request_is_sent_in_a_matrix_and_a_search(project, monkeypatch):
    monkeypatch.setenv("TEAM", "blue")
    better, tools = "Always call find.", [{"type": "function", "function": {"name": "find"}}]

    def respond(body):
        if body["model"] == "reflect":
            return f"<new_prompt>{better}</new_prompt>"
        return calling("find" if better in body["messages"][0]["content"] else "other")

    project.provider.respond = respond
    for name, content in (("system.md", b"Help."), ("tools.json", json.dumps(tools).encode())):
        (project.folder / name).write_bytes(content)
    (project.folder / "a.png").write_bytes(RED)
    prompt = prompt_with(PHOTO, system="file://system.md")
    example = [{"role": "user", "content": "Order 7?"}, {"role": "assistant", "content": "ship"}]
    prompt["messages"][1:1] = [*example, {"history": "earlier"}]
    prompt |= {"tools": "file://tools.json", "response_format": {"type": "json_object"}}
    settings = {"reasoning_effort": "low", "stop": ["\n\n"], "params": {"top_k": 20}}
    answer = '{"name": "find", "arguments": {}}'
    rows = [(f"Where is {n}?", "a.png", json.dumps(example), answer) for n in range(40)]
    path = project.write(
        [("q", "photo", "earlier", "a"), *rows],
        prompt=prompt,
        model=project.model(**settings, headers={"X-Team": "${TEAM}"}),
        models=[project.model("one"), project.model("two")],
        evaluators=["tool_call", "json_schema"],
        downsize={"models": [project.model("small")], "margin": 0.03, "test_rows": 300},
        optimize={"max_calls": 200, "reflection_model": project.model("reflect")},
    )
    assert len(promptgrove.evaluate(path).cells) == 2
    assert promptgrove.optimize(path).verdict == "better"

    for request in project.provider.requests:
        if (body := request.body)["model"] != "reflect":
            assert (len(body["messages"]), files_in(body)) == (6, [as_url(RED)])
            assert (body["tools"], body["response_format"]) == (tools, prompt["response_format"])
        if body["model"] == "task":
            assert (body["top_k"], request.headers["X-Team"]) == (20, "blue")
