import json

import pytest
from opentelemetry import trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor

import promptgrove
from support.product import ok, refusal
from support.traces import Service, application_token, call


@pytest.fixture
def app(product):
    return Service(product.http)


def release(product, app, dataset, user, **content):
    version = product.version(dataset, user, system=f"Serve {app.name}.", **content)
    ok(product.http.post(f"/versions/{version}/promote", json={"name": app.name}))
    return promptgrove.get_prompt(app.name, server=product.url)


def table(product, dataset):
    """Each row's cells, and the labels on its existing output."""
    (version,) = (v for v in product.read(dataset, "versions") if v["output_column"])
    rows = product.read(dataset, "rows")["rows"]
    labels = [
        [(label["thumb"], label["note"]) for label in cell["labels"]]
        for cell in product.cells(dataset, version["id"])
    ]
    return [(list(row["cells"].values()), own) for row, own in zip(rows, labels, strict=True)]


def test_calls_join_their_prompts_dataset_once_with_their_feedback(product, app):
    dataset = product.dataset(("q", "expected"), ("known", "a"), ("other", "b"))
    prompt = release(product, app, dataset, "Ticket: {{q}}\nQueue:")
    said = [("known", "x"), ("new\nQueue:", "fine"), ("NEW\nQueue:", "bad"), ("NEW\nQueue:", "bad")]
    calls = [call(prompt.messages({"q": q}), output) for q, output in said]
    app.send(*calls, call("another feature's call"))
    app.say(calls[2], "down", "Rude.")
    app.say(calls[3], "down", "Slow.")

    added = ok(app.make_rows(dataset_id=dataset))
    assert (added["added"], added["duplicates"], added["labels"]) == (1, 3, 1)
    assert "1 call made with a prompt that does not fit" in added["notices"][0]
    app.say(calls[0], "up")
    assert ok(app.make_rows(dataset_id=dataset))["added"] == 0
    assert table(product, dataset) == [
        (["known", "a", "x"], [("up", "")]),
        (["other", "b", ""], []),
        (["NEW\nQueue:", "", "bad"], [("down", "Slow.\nRude.")]),
    ]
    product.evaluator(dataset)
    outputs = product.read(dataset, "versions")[-1]["id"]
    assert product.run(outputs)["status"] == "completed"
    assert [cell["status"] for cell in product.cells(dataset, outputs)][1] == "not_run"
    assert ok(product.http.delete(f"/traces/{calls[2]['traceId']}"))["rows"] == 0
    assert table(product, dataset)[2] == (["NEW\nQueue:", "", "bad"], [("down", "Slow.")])


def test_deleting_a_user_leaves_nothing_of_their_calls_in_a_dataset(product, app):
    def of_ann(q, output):
        return call(prompt.messages({"q": q}), output, user=app.name)

    dataset = product.dataset(("q",), ("known",))
    prompt = release(product, app, dataset, "{{q}}")
    calls = [
        of_ann("known", "Hello, Ann Wrenfield."),
        of_ann("I am Ann Wrenfield", "So, Wrenfield"),
    ]
    app.send(*calls, call(prompt.messages({"q": "Somebody else"}), "Hi."))
    for each in calls:
        app.say(each, "down", "Says Mrs Wrenfield.")
    ok(app.make_rows(dataset_id=dataset))
    alone = ok(product.http.post("/traces/rows", json={"filter": {"user": app.name}, "name": "a"}))
    product.evaluator(dataset, judge="Good?", model=product.model("judge"))

    def respond(body):
        said = "It names Wrenfield." if "Wrenfield" in str(body) else "Fine."
        return said if body["model"] == "task" else json.dumps({"verdict": "pass", "reason": said})

    product.provider.respond = respond
    product.run(prompt.version_id)
    product.label(product.cells(dataset, prompt.version_id)[1], note="Wrenfield again")
    ok(
        product.http.patch(
            f"/datasets/{dataset}/rows/2", json={"cells": {"q": "I am A. Wrenfield"}}
        )
    )

    deleted = ok(product.http.delete("/traces", params={"user": app.name}))
    assert deleted == {"calls": 2, "rows": 3, "prompts_left": []}
    assert table(product, dataset) == [(["known", ""], []), (["Somebody else", "Hi."], [])]
    assert table(product, alone["dataset_id"]) == [(["", ""], [])]
    assert not any(b"Wrenfield" in f.read_bytes() for f in product.home.glob("promptgrove.db*"))
    asked = len(product.provider.requests)
    assert product.run(prompt.version_id)["status"] == "completed"
    assert len(product.provider.requests) == asked


def test_a_prompt_that_holds_a_deleted_row_is_named(product, app):
    app.send(asked := call("Where is my parcel?"), call("Another question"))
    dataset = ok(app.make_rows(name=app.name))["dataset_id"]
    product.version(dataset, "{{chat}}", system='Answer "Where is my parcel?" with a date.')
    left = ok(product.http.delete(f"/traces/{asked['traceId']}"))["prompts_left"]
    assert left == [f'"{app.name}", v2']


def test_each_release_has_its_share_of_thumbs_down(product, app):
    dataset = product.dataset(("q",), ("x",))
    first = release(product, app, dataset, "{{q}}")
    worded = release(product, app, dataset, "Q: {{q}}")
    warmer = release(product, app, dataset, "{{q}}", model=product.model("other"))
    calls = [call(first.messages({"q": n})) for n in range(5)]
    again = call(first.messages({"q": "again"}), trace=calls[0]["traceId"])
    others = [call(worded.messages({"q": 1})), call(warmer.messages({"q": 1}), model="other")]
    app.send(*calls, again, *others)
    for each, thumb in zip(calls, ("down", "up", "up", "up"), strict=False):
        app.say(each, thumb)

    overview = ok(product.http.get("/traces/overview", params={"service": app.name}))
    own = [v for v in overview["versions"] if v["names"] == [app.name]]
    assert [(v["version"], v["calls"], v["down"], v["rated"], v["is_live"]) for v in own] == [
        (3, 1, 0, 0, True),
        (2, 1, 0, 0, False),
        (1, 6, 1, 4, False),
    ]
    assert own[2]["interval"] == pytest.approx([0.0456, 0.6994], abs=1e-4)
    assert len(app.calls(version_id=first.version_id)) == 6


def test_values_that_hold_the_prompts_own_separator_come_back_exactly(product, app, monkeypatch):
    dataset = product.dataset(("context", "q"), ("c", "x"))
    prompt = release(product, app, dataset, "{{context}}\n\n{{q}}")
    untold = prompt.messages({"context": f"{app.name}\n\nb", "q": "c"})
    tracing, token = TracerProvider(), application_token(product.http)
    exporter = OTLPSpanExporter(app.url, headers={"Authorization": f"Bearer {token}"})
    tracing.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(trace, "get_tracer", tracing.get_tracer)
    values = {"context": "one\n\ntwo", "q": "three\n\nfour"}
    app.send(call(prompt.messages(values)), call(untold))

    assert app.calls()[0]["variables"] == values
    added = ok(app.make_rows(name="fresh"))
    assert "In 1 call, the messages do not show" in added["notices"][0]
    assert table(product, added["dataset_id"])[0][0] == [*values.values(), "ok"]
    copied = product.read(added["dataset_id"], "versions")[-1]
    assert (copied["system"], copied["user"]) == (prompt.system, prompt.user)


def test_calls_of_an_unknown_prompt_become_chats(product, app):
    system = {"role": "system", "content": "Be {{odd}}."}
    chat = [{"role": role, "content": role} for role in ("user", "assistant", "user")]
    app.send(call([system, chat[0]], "one"), call([system, *chat], "two"))
    dataset = ok(app.make_rows(name="chats"))["dataset_id"]
    app.send(call([system, {"role": "user", "content": "=1+1"}], "three"))
    assert ok(app.make_rows(dataset_id=dataset))["added"] == 1

    first, second, third = (cells for cells, _ in table(product, dataset))
    assert (first, third[1]) == (["Be {{odd}}.", "user", "one"], "=1+1")
    assert json.loads(second[1]) == chat
    assert "does not fit" in refusal(app.make_rows(dataset_id=product.dataset(("q",), ("x",))))


def test_feedback_that_comes_after_the_row_reaches_its_label(product, app):
    calls = [call(q, "ok") for q in ("kept", "edited")]
    app.send(*calls)
    dataset = ok(app.make_rows(name="late"))["dataset_id"]
    (column,) = ok(product.http.get(f"/datasets/{dataset}"))["roles"]["inputs"]
    ok(product.http.patch(f"/datasets/{dataset}/rows/2", json={"cells": {column: "other"}}))
    for each in calls:
        app.say(each, "down")
        app.say(each, note="Rude.")
    assert [labels for _, labels in table(product, dataset)] == [[("down", "Rude.")], []]

    app.say(calls[0], "up")
    assert table(product, dataset)[0][1] == [("up", "")]
