"""Providers' own errors, endings, bills and limits, in the words that they use."""

import asyncio
import sys

import pytest
import yaml
from aiohttp import web

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.llm.budget import Budget
from promptgrove.llm.calls import CallFailed
from promptgrove.llm.catalog import chat_models, takes_temperature
from promptgrove.llm.context import context_window
from promptgrove.llm.keys import KeyStore
from promptgrove.llm.preflight import check_ready
from promptgrove.llm.route import open_route
from promptgrove.llm.transports.base import Failure, TransportError
from promptgrove.optimizations.reflections import reflection_room
from support.calls import ask, model, said
from support.formats import anthropic_reply, gemini_reply, ollama_reply, openai_reply
from support.provider import FakeProvider

pytestmark = pytest.mark.filterwarnings("ignore:.*using the `ReadOnly` qualifier")


def error(message, **more):
    return {"error": {"message": message, **more}}


def quota(name):
    details = [{"violations": [{"quotaId": name}]}, {"retryDelay": "34s"}]
    return error("You exceeded your current quota.", code=429, details=details)


LIMIT = "You have reached your specified API usage limits. You will regain access on 2027-02-01."
BOTH = "`temperature` and `top_p` cannot both be specified for this model."
FLAGGED = error("Blocked", metadata={"reasons": ["x"], "flagged_input": "my credit balance"})
FAILURES = [
    ("openrouter", 402, "2", error("Insufficient credits in flight"), Failure.RATE_LIMITED, 2),
    ("openrouter", 402, None, error("Insufficient credits"), Failure.UNUSABLE, None),
    ("openrouter", 403, None, FLAGGED, Failure.REJECTED, None),
    ("openrouter", 403, None, error("Request blocked by a guardrail"), Failure.REJECTED, None),
    ("openrouter", 403, None, error("Budget limit exceeded: guardrail"), Failure.UNUSABLE, None),
    ("openrouter", 400, None, error("a/b is not a valid model ID"), Failure.UNUSABLE, None),
    ("anthropic", 400, None, error(LIMIT), Failure.UNUSABLE, None),
    ("anthropic", 400, None, error(BOTH), Failure.UNUSABLE, None),
    ("anthropic", 404, None, error("model: claude-x"), Failure.UNUSABLE, None),
    ("anthropic", 400, None, error("prompt is too long"), Failure.REJECTED, None),
    ("anthropic", 529, None, error("Overloaded"), Failure.OVERLOADED, None),
    (
        "bedrock",
        400,
        None,
        error("The provided model identifier is invalid."),
        Failure.UNUSABLE,
        None,
    ),
    ("gemini", 429, None, quota("GenerateRequestsPerMinutePerProject"), Failure.RATE_LIMITED, 34),
    ("gemini", 429, None, quota("GenerateRequestsPerDayPerProject"), Failure.UNUSABLE, 34),
    ("gemini", 503, None, error("The model is overloaded."), Failure.OVERLOADED, None),
    ("base_url", 500, None, error("Context size has been exceeded."), Failure.OVERLOADED, None),
    ("base_url", 500, None, error("", type="exceed_context_size_error"), Failure.REJECTED, None),
    ("base_url", 200, None, error("Rate limited upstream", code=429), Failure.RATE_LIMITED, None),
]


async def attempt(spec, text="hi"):
    route = await asyncio.to_thread(open_route, spec, None)
    try:
        return await route.send(spec, said(text))
    finally:
        if route.close:
            await route.close()


@pytest.mark.parametrize(("kind", "status", "header", "body", "failure", "wait"), FAILURES)
async def test_an_error_means_the_same_by_name_and_by_address(
    formats, kind, status, header, body, failure, wait
):
    headers = {"Retry-After": header} if header else {}
    formats.answer(lambda _: web.json_response(body, status=status, headers=headers))
    for way in {kind, "base_url"}:
        with pytest.raises(TransportError) as caught:
            await attempt(formats.model(way, region="us-east-1" if way == "bedrock" else None))
        assert (way, caught.value.kind, caught.value.retry_after) == (way, failure, wait)


@pytest.mark.parametrize("reason", ["error", "abort", "insufficient_system_resource"])
@pytest.mark.parametrize("kind", ["base_url", "openai"])
async def test_an_interrupted_reply_is_asked_for_again(formats, kind, reason):
    replies = [openai_reply({"role": "assistant", "content": "h"}, reason), openai_reply()]
    formats.answer(lambda _: replies.pop(0))
    assert (await ask(formats.model(kind))).text == "ham"


def usage(**counts):
    return openai_reply(usage={"prompt_tokens": 100, "completion_tokens": 10} | counts)


THOUGHT = {"completion_tokens_details": {"reasoning_tokens": 2000}}


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        ("base_url", usage(total_tokens=2110, **THOUGHT)),
        ("base_url", usage(total_tokens=2110)),
        ("base_url", usage(**THOUGHT)),
        ("base_url", usage(completion_tokens=2010, total_tokens=2110, **THOUGHT)),
        ("openai", usage(total_tokens=2110, **THOUGHT)),
        (
            "gemini",
            gemini_reply(
                promptTokenCount=100,
                candidatesTokenCount=10,
                thoughtsTokenCount=2000,
                totalTokenCount=2110,
            ),
        ),
    ],
)
async def test_all_billed_tokens_count_once(formats, kind, reply):
    formats.answer(reply)
    answered = await ask(formats.model(kind, input_price=1, output_price=10))
    assert (answered.input_tokens, answered.output_tokens) == (100, 2010)
    assert answered.cost == pytest.approx(0.0202)


CACHED = usage(prompt_tokens_details={"cached_tokens": 80})
OWN_PRICES = {"input_price": 1, "output_price": 10}


@pytest.mark.parametrize(
    ("kind", "prices", "reply", "millionths"),
    [
        ("base_url", OWN_PRICES, CACHED, 200),
        ("base_url", OWN_PRICES | {"cached_input_price": 0}, CACHED, 120),
        (
            "base_url",
            OWN_PRICES | {"cached_input_price": 0.5},
            usage(prompt_cache_hit_tokens=80),
            160,
        ),
        ("openai", {}, CACHED, 20 * 0.25 + 80 * 0.025 + 10 * 2),
        (
            "anthropic",
            {},
            anthropic_reply(cache_read_input_tokens=1000, cache_creation_input_tokens=200),
            7 + 1000 * 0.1 + 200 * 1.25 + 2 * 5,
        ),
    ],
)
async def test_cached_input_has_its_own_price(formats, kind, prices, reply, millionths):
    formats.answer(reply)
    assert (await ask(formats.model(kind, **prices))).cost == pytest.approx(millionths / 1e6)


async def test_models_that_reason_work_under_a_cap(formats):
    def azure(body):
        said = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
        refusal = web.json_response(error(said), status=400)
        return refusal if "max_tokens" in body else openai_reply()

    formats.replies["/chat/completions"] = azure
    for where in ({}, {"base_url": formats.url, "api_version": "2024-10-21"}):
        await ask(formats.model("azure", **where), budget=Budget(max_tokens=100_000))
        assert formats.body["max_completion_tokens"] > 0
    claude = formats.model("anthropic", reasoning_effort="high")
    await ask(claude, budget=Budget(max_tokens=100_000))
    assert formats.body["max_tokens"] > formats.body["thinking"]["budget_tokens"]


def test_init_sets_a_temperature_only_where_it_is_taken(project):
    from promptgrove.llm.transports.named import litellm

    for name in filter(takes_temperature, chat_models("openai") + chat_models("anthropic")):
        provider, model = name.split("/", 1)
        sent = litellm.get_optional_params(model, custom_llm_provider=provider, temperature=0)
        assert sent["temperature"] == 0
    assert takes_temperature("gpt-4o-mini") and not takes_temperature("azure/prod")
    (project.folder / "rows.csv").write_text("q,answer\n1,2\n3,4\n")
    project.command("init", "rows.csv", "--model", "openai/gpt-5-mini")
    written = yaml.safe_load(next(project.folder.glob("*.yaml")).read_text())
    assert written["model"] == {"name": "openai/gpt-5-mini"}


def test_vertex_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "google.auth", None)
    with pytest.raises(InputError, match=r"promptgrove\[vertex\]"):
        check_ready(ModelSpec(name="vertex_ai/gemini-2.5-flash"), None)


SHOWN = {"model_info": {"qwen3.context_length": 40_960}}
LOADED = {"models": [{"name": "task:latest", "context_length": 4096}]}


@pytest.mark.parametrize(
    ("told", "tokens"),
    [
        ({"/v1/models": {"data": [{"id": "task", "max_model_len": 131_072}]}}, 131_072),
        ({"/v1/models": {"data": [{"id": "other", "max_model_len": 131_072}]}}, 8192),
        ({"/props": {"default_generation_settings": {"n_ctx": 32_768}}}, 32_768),
        ({"/api/show": SHOWN | {"parameters": "top_k 20\nnum_ctx    16384"}}, 16_384),
        ({"/api/show": SHOWN}, 40_960),
        ({"/api/show": SHOWN, "/api/ps": {"models": []}}, 4096),
        ({"/api/show": SHOWN | {"parameters": "num_ctx 16384"}, "/api/ps": LOADED}, 4096),
        ({"/v1/models": ["nonsense"], "/props": {"default_generation_settings": 1}}, 8192),
    ],
)
async def test_a_server_is_asked_for_its_context(formats, told, tokens):
    formats.replies |= told
    assert await asyncio.to_thread(context_window, formats.model("base_url"), None) == tokens
    assert context_window(formats.model("base_url", context_tokens=999), None) == 999


def test_reflection_gets_the_room_that_a_server_with_a_key_lists(tmp_path):
    with FakeProvider(key="a-key") as provider:
        (keys := KeyStore(tmp_path)).set(provider.base_url, "a-key")
        assumed = reflection_room(model(provider), keys)
        provider.context = 32_768
        assert reflection_room(model(provider), keys) > 3 * assumed


async def test_ollama_is_given_room_and_never_cuts_a_request_unnoticed(formats):
    long = "word " * 9000
    formats.answer(ollama_reply(read=9010))
    await ask(formats.model("ollama"), long)
    assert formats.body["options"]["num_ctx"] > 9010
    assert formats.body["truncate"] is False
    formats.answer(ollama_reply(read=5000))
    with pytest.raises(CallFailed, match="read only 5,000"):
        await ask(formats.model("ollama", context_tokens=5000), long)

    def reading(tokens, **more):
        formats.answer(usage(prompt_tokens=tokens) | more)
        return ask(formats.model("base_url"), long)

    with pytest.raises(CallFailed, match="OLLAMA_CONTEXT_LENGTH"):
        await reading(4096)
    formats.replies["/api/ps"] = LOADED
    with pytest.raises(CallFailed, match="read only 3,000"):  # whole turns were dropped
        await reading(3000, system_fingerprint="fp_ollama")
    assert (await reading(9010)).text == (await reading(100)).text == "ham"
