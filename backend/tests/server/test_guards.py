"""The app as any ASGI server runs it. A client's base_url is the address that it arrived at."""

import mimetypes

import httpx
import pytest
from pydantic import ValidationError

from promptgrove.app import FEATURES, create_app
from promptgrove.core.errors import InputError
from promptgrove.server.access.gate import STRANGERS_PER_MINUTE
from promptgrove.server.access.schemas import NewToken
from promptgrove.server.access.service import create_token
from promptgrove.server.sizes import MAX_BODY_BYTES, MEGABYTE, upload_routes
from promptgrove.tabular.table import MAX_UPLOAD_BYTES
from promptgrove.workspace.bundled import WEB
from promptgrove.workspace.settings import Settings
from support.product import ok, refusal
from support.skipping import skip_except_in_ci

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def connect(workspace):
    def client(address="127.0.0.1", root_path="", **settings):
        app = create_app(
            Settings(**{"host": "127.0.0.1", "public_url": None, "sign_in": False} | settings)
        )
        app.state.workspace = workspace
        transport = httpx.ASGITransport(app, root_path=root_path)
        return httpx.AsyncClient(transport=transport, base_url=f"http://{address}{root_path}/api")

    return client


def bearer(workspace, name, role="admin"):
    token = create_token(workspace, NewToken(name=name, role=role))
    return {"Authorization": f"Bearer {token.secret}"}


async def test_with_sign_in_off_only_other_sites_are_refused(connect, workspace):
    client = connect()
    own = {"Origin": "http://127.0.0.1", "Sec-Fetch-Site": "same-origin"}
    assert ok(await client.get("/session", headers=own))["role"] == "admin"
    for headers in (
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
        {"Host": "["},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:8080"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        bearer(workspace, "guest", "labeller"),
    ):
        refusal(await client.get("/tokens", headers=headers), 403)


@pytest.mark.parametrize(
    ("setting", "headers"),
    [
        ({"address": "192.0.2.7"}, {"Host": "localhost"}),
        ({"address": "192.0.2.7", "root_path": "/tools"}, {}),
        ({}, {"X-Forwarded-For": "192.0.2.9"}),
        ({"sign_in": True}, {}),
        (
            {"sign_in": True, "public_url": "https://prompts.example"},
            {"Origin": "https://prompts.example"},
        ),
    ],
)
async def test_whatever_may_come_from_the_network_must_sign_in(
    connect, workspace, setting, headers
):
    client = connect(**setting)
    refusal(await client.get("/datasets", headers=headers), 401)
    assert ok(await client.get("/datasets", headers=headers | bearer(workspace, "admin"))) == []


@pytest.mark.parametrize("setting", [{"host": "0.0.0.0"}, {"public_url": "https://a.example"}])
def test_sign_in_can_be_off_on_loopback_only(setting):
    with pytest.raises(InputError, match="SIGN_IN=off is allowed only"):
        create_app(Settings(sign_in="off", **setting))


async def test_scripts_are_served_as_scripts_whatever_the_system_says(connect):
    mimetypes.add_type("text/plain", ".js")  # as some programs leave the registry of Windows
    script = next(WEB.glob("assets/*.js"), None) or skip_except_in_ci("The page is not built.")
    reply = await connect().get(f"http://127.0.0.1/assets/{script.name}")
    assert reply.headers["content-type"].startswith("text/javascript")


async def test_a_token_past_its_rate_waits_and_others_do_not(connect, workspace):
    client = connect("192.0.2.7", requests_per_minute=3)
    busy, other = bearer(workspace, "busy"), bearer(workspace, "other")
    replies = [await client.get("/datasets", headers=busy) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 61

    for _ in range(STRANGERS_PER_MINUTE):
        refusal(await client.get("/datasets"), 401)
    refusal(await client.post("/session", json={"secret": "guess"}), 429)
    ok(await client.get("/health"))
    ok(await client.get("/datasets", headers=other))


async def test_a_body_past_the_limit_is_refused_before_its_end(connect):
    sent = 0

    async def chunks():
        nonlocal sent
        while sent < 2 * MAX_BODY_BYTES:
            sent += MEGABYTE
            yield b" " * MEGABYTE

    client = connect()
    assert "16 MB" in refusal(await client.post("/evaluators", content=chunks(), headers=JSON), 413)
    assert sent == MAX_BODY_BYTES + MEGABYTE

    sent = 0
    form = {"Content-Type": "multipart/form-data; boundary=x"}
    declared = form | {"Content-Length": str(2 * MAX_UPLOAD_BYTES)}
    assert "1,024 MB" in refusal(
        await client.post("/datasets", content=chunks(), headers=declared), 413
    )
    refusal(await connect("192.0.2.7").post("/datasets", content=chunks(), headers=form), 401)
    assert sent == 0


def test_every_route_that_takes_a_file_has_the_limit_of_uploads():
    takes_a_form = {
        f"{method.upper()} {path.removeprefix('/api').replace('{dataset_id}', '{name}')}"
        for path, methods in create_app().openapi()["paths"].items()
        for method, operation in methods.items()
        if any("form" in kind for kind in operation.get("requestBody", {}).get("content", ()))
    }
    assert takes_a_form == set(upload_routes(FEATURES)) != set()


async def test_an_upload_may_be_larger_than_any_other_body(connect):
    text = "q\n" + f"{'x' * MEGABYTE}\n" * 17
    preview = await connect().post("/datasets/preview", files={"file": ("rows.csv", text)})
    assert ok(preview)["row_count"] == 17


@pytest.mark.parametrize("depth", [300, 100_000])
async def test_deeply_nested_json_is_refused(connect, depth):
    config = '{"a":' * depth + "1" + "}" * depth
    body = f'{{"name": "deep", "definition": {{"function": "contains", "config": {config}}}}}'
    reply = await connect().post("/evaluators", content=body, headers=JSON)
    assert reply.status_code in (400, 422)


async def test_half_a_character_in_free_form_json_is_refused(connect):
    body = r'{"name": "x", "definition": {"function": "contains", "config": {"text": "\ud800"}}}'
    assert "Unicode" in refusal(await connect().post("/evaluators", content=body, headers=JSON))


def test_a_public_url_is_an_origin():
    assert Settings(public_url="HTTPS://Prompts.example/").public_url == "https://prompts.example"
    assert Settings(public_url="https://a.example:443").public_url == "https://a.example"
    for wrong in ("prompts.example", "https://prompts.example/tools"):
        with pytest.raises(ValidationError, match="with no path"):
            Settings(public_url=wrong)
