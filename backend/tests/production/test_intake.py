import gzip
import json
import random
import time

import httpx
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from google.rpc.status_pb2 import Status
from sqlmodel import select

from promptgrove.db.tables.production import Feedback, ProductionCall
from promptgrove.production.calls import list_calls
from promptgrove.production.intake import otlp, routes
from promptgrove.production.intake.limits import MOST_BYTES_WAITING
from promptgrove.production.intake.receiver import receiving
from promptgrove.production.intake.storing import store_spans
from promptgrove.production.matching import Releases
from promptgrove.production.retention import DAY, Retention
from promptgrove.production.rows import make_rows
from promptgrove.production.schemas import CallQuery, RowsRequest
from promptgrove.workspace.folder import open_workspace
from promptgrove.workspace.settings import MAX_EXPORT_BYTES, Settings
from support.postgres import new_database
from support.product import ok, refusal
from support.server import run_command, running_server
from support.traces import Service, application_token, call, export, span

PROTOBUF = {"Content-Type": "application/x-protobuf"}


@pytest.fixture
def app(product):
    return Service(product.http)


def store(workspace, *spans):
    body = json.dumps(export("app", *spans)).encode()
    store_spans(workspace.db, Releases(), otlp.spans_in(body, True))


def test_model_calls_are_kept_once_and_other_spans_dropped(app):
    chat = call("hello", "hi", trace="AB" * 16)
    others = [
        span({"gen_ai.operation.name": kind, "gen_ai.input.messages": "[]"})
        for kind in ("embeddings", "invoke_agent", "execute_tool")
    ]
    others += [span({"openinference.span.kind": "CHAIN"}), span({"http.route": "/"})]
    for _ in range(2):
        assert app.send(chat, chat, *others) == {}
    (item,) = app.calls()
    assert (item["trace_id"], item["span_id"]) == ("ab" * 16, chat["spanId"])
    assert (item["output"], item["latency"], item["thumb"]) == ("hi", 0.25, None)


def test_older_attributes_instructions_and_failures_are_read(app):
    older = {
        "llm.request.type": "chat",
        "gen_ai.prompt.0.role": "user",
        "gen_ai.prompt.0.content": '[{"type": "text", "text": "Look"}]',
        "gen_ai.completion.0.tool_calls.0.name": "see",
        "gen_ai.completion.0.tool_calls.0.arguments": "{}",
        "llm.request.functions.0.name": "see",
        "gen_ai.usage.prompt_tokens": 3,
    }
    apart = {
        "gen_ai.system_instructions": '[{"type": "text", "content": "Be kind."}]',
        "gen_ai.input.messages": '[{"role": "user", "parts": [{"type": "text", "content": "x"}]}]',
    }
    app.send(span(older), span(apart, status={"code": 2, "message": "429"}))
    first, second = app.calls()
    assert first["messages"] == [{"role": "user", "content": "Look"}]
    assert (first["output"], first["input_tokens"]) == ('[{"name": "see", "arguments": {}}]', 3)
    assert first["tools"] == [{"type": "function", "function": {"name": "see"}}]
    assert [m["content"] for m in second["messages"]] == ["Be kind.", "x"]
    assert (second["output"], second["error"]) == (None, "429")


def test_no_attribute_costs_a_batch_its_other_calls(app):
    draw = random.Random(1)
    words = ["role", "content", "parts", "type", "text", "tool_call", "tool_calls", "function"]
    words += ["image_url", "url", "file", "name", "arguments", "messages", "a\0b\ud83d", "user"]
    keys = ["gen_ai.input.messages", "gen_ai.output.messages", "gen_ai.tool.definitions", "user.id"]
    keys += ["gen_ai.prompt", "gen_ai.prompt.0.content", "input.value", "output.value"]
    keys += ["llm.invocation_parameters", "gen_ai.usage.input_tokens", "gen_ai.request.model"]

    def anything(depth):
        plain = [draw.choice(words), draw.choice(words), None, 10**30, float("nan")]
        if not depth or draw.random() < 0.2:
            return draw.choice(plain)
        if depth % 2:
            return [anything(depth - 1) for _ in range(2)]
        return {draw.choice(words): anything(depth - 1) for _ in range(4)}

    kinds = [{"gen_ai.operation.name": "chat"}, {"openinference.span.kind": "LLM"}]
    odd = [
        span(
            kind | {key: json.dumps(anything(draw.choice((4, 5)))) for key in draw.sample(keys, 4)}
        )
        for kind in kinds * 150
    ]
    answer = app.send(*odd, call("a\0b", "\ud83d!"), call("x") | {"traceId": "q83vASNFZ4mrze8="})
    assert answer["partialSuccess"]["rejectedSpans"] == "1"
    *others, last = app.calls(limit=1000)
    assert (len(others), last["messages"][0]["content"], last["output"]) == (300, "ab", "?!")


def test_feedback_may_come_first_and_calls_are_found_by_it(app):
    now = time.time()
    early, late = call('Größe "42" 100%', "a", started=now - 7200), call("two", "b", user="zoe")
    app.say(early, "down")
    app.say(early, note="Too rude.")
    app.send(early, late, call("three", "c"))
    app.say(late, "down", "Wrong.")
    app.say(late, "up")
    said = [(item["thumb"], item["note"]) for item in app.calls()]
    assert said == [("down", "Too rude."), ("up", None), (None, None)]
    for query, found in (
        ({"feedback": "down"}, "a"),
        ({"feedback": "none"}, "c"),
        ({"search": 'GRÖßE "42"'}, "a"),
        ({"search": "%"}, "a"),
        ({"search": "rude"}, "a"),
        ({"user": "zoe"}, "b"),
        ({"since": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(now - 60))}, "bc"),
    ):
        assert app.outputs(**query) == list(found), query
    assert "trace_id" in refusal(app.http.post("/feedback", json={"trace_id": "7", "thumb": "up"}))


def test_an_application_may_send_and_not_read(app, product):
    chat = call("x")
    with httpx.Client(base_url=f"{product.url}/api", trust_env=False) as http:
        stranger = http.post(app.url, content=b"", headers=PROTOBUF)
        assert stranger.status_code == 401
        assert Status.FromString(stranger.content).message.startswith("Sign in")
        http.headers["Authorization"] = f"Bearer {application_token(product.http)}"
        ok(http.post(app.url, json=export(app.name, chat)))
        ok(http.post("/feedback", json={"trace_id": chat["traceId"], "thumb": "up"}))
        for path in ("/traces", "/traces/overview", "/prompts/x/history"):
            refusal(http.get(path), 403)
        refusal(http.delete(f"/traces/{chat['traceId']}"), 403)
        refusal(http.post("/prompts/x/rollback"), 403)
    assert app.calls()[0]["thumb"] == "up"


def test_bad_requests_are_refused_as_otlp_prescribes(app):
    packed = PROTOBUF | {"Content-Encoding": "gzip"}
    for body, headers, status, cause in (
        (b"\xff\xff", PROTOBUF, 400, "not an OTLP"),
        (gzip.compress(b"x" * 99)[:-9], packed, 400, "cut off"),
        (gzip.compress(bytes(2**20)) * (MAX_EXPORT_BYTES // 2**20 + 1), packed, 413, "Unpacked"),
        (b"", PROTOBUF | {"Content-Encoding": "br"}, 415, "gzip"),
    ):
        answer = app.http.post(app.url, content=body, headers=headers)
        assert (answer.status_code, answer.headers["content-type"]) == (status, *PROTOBUF.values())
        assert cause in Status.FromString(answer.content).message
    answer = app.http.post(app.url, json={"resourceSpans": [7]})
    assert answer.status_code == 400 and "JSON" in answer.json()["message"]
    assert ok(app.http.post(app.url, json={})) == {}


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_rate_deletion_a_kill_and_a_backup(tmp_path, kind):
    database = {"PROMPTGROVE_DATABASE_URL": new_database() if kind == "postgresql" else ""}
    home, backup = tmp_path / "home", tmp_path / "backup"
    with running_server(home, PROMPTGROVE_PRODUCTION_CALLS_PER_MINUTE="4", **database) as server:
        app = Service(server.api)
        first, second, kept = call("secret-one"), call("secret-two"), call("kept", "stays")
        app.send(first, second, call("secret-three", user="ann"), kept)
        app.say(first, "down", "secret-note")
        app.say(kept, "up")
        ok(
            app.http.post(
                "/feedback", json={"trace_id": second["traceId"], "note": "", "user": "ann"}
            )
        )
        refused = app.http.post(app.url, json=export(app.name, call("late")))
        assert refused.status_code == 429 and 0 < int(refused.headers["Retry-After"]) <= 61

        assert ok(app.http.delete(f"/traces/{first['traceId']}"))["calls"] == 1
        assert ok(app.http.delete("/traces", params={"user": "ann"}))["calls"] == 2
        refusal(app.http.delete("/traces"))
        server.process.kill()
    assert not any(b"secret-" in file.read_bytes() for file in home.glob("promptgrove.db*"))
    assert run_command(home, "backup", backup, **database).code == 0
    with open_workspace(Settings(home=backup, database_url=None)) as copy:
        (item,) = list_calls(copy, CallQuery()).items
    assert (item.output, item.thumb) == ("stays", "up")


def test_the_oldest_calls_go_first_unless_they_are_in_a_dataset(workspace):
    for name in "abcde":
        store(workspace, call(name * 300_000, name))
    make_rows(workspace, RowsRequest(call_ids=[1], name="kept"), "me")
    with workspace.db.write() as session:
        for trace_id in ("f" * 32, session.get(ProductionCall, 1).trace_id):
            session.add(Feedback(trace_id=trace_id, thumb="up", received=time.time()))
    retention = Retention(workspace.db, Settings(production_megabytes=0.7, production_days=2))

    def left_after(days):
        retention.sweep(time.time() + days * DAY)
        with workspace.db.read() as session:
            outputs = sorted(session.exec(select(ProductionCall.output)))
            return "".join(outputs), len(session.exec(select(Feedback)).all())

    assert (left_after(1), left_after(3)) == (("ade", 2), ("a", 1))


def test_too_many_spans_are_refused_whole_and_a_huge_call_alone(app):
    def sent(*spans):
        return app.http.post(app.url, json=export(app.name, *spans))

    plain = {"traceId": "1" * 32, "spanId": "2" * 16}
    assert "over 50,000 records" in refusal(sent(call("lost"), *[plain] * 50_000), 413)
    assert ok(sent(call("at the limit", "first"), *[plain] * 49_999)) == {}
    partly = ok(sent(call("x" * 8 * 2**20), call("small", "second")))["partialSuccess"]
    assert partly["rejectedSpans"] == "1" and "8 MB" in partly["errorMessage"]
    assert app.outputs() == ["first", "second"]


def test_a_full_queue_answers_503_and_frees_what_it_read(workspace):
    web = FastAPI()
    web.include_router(routes.router)
    body = export("app", call("one"))
    with receiving(workspace, Settings(home=workspace.home)) as receiver, TestClient(web) as client:
        web.state.receiver = receiver
        receiver.bytes_waiting = waiting = MOST_BYTES_WAITING - 100
        refused = client.post("/v1/traces", json=body)
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert receiver.bytes_waiting == waiting and not list_calls(workspace, CallQuery()).total
        receiver.bytes_waiting = 0
        assert client.post("/v1/traces", json=body).is_success and not receiver.bytes_waiting
    assert list_calls(workspace, CallQuery()).total == 1
