"""Caps hold by the provider's own count, whatever becomes of the replies."""

import asyncio
import json
from random import Random

import pytest

from promptgrove.db.tables.jobs import Job
from promptgrove.jobs.model_access import open_work
from promptgrove.llm import route
from promptgrove.llm.budget import Budget
from promptgrove.llm.calls import CapReached, MemoryLedger, Reply, Stopped
from promptgrove.llm.gateway import Gateway
from promptgrove.llm.ledger import spend_of_job
from support.calls import ask, ask_many, model, said, until
from support.jobs import new_job
from support.provider import Answer, FakeProvider, in_turn

CAPS = [{"max_calls": 40}, {"max_tokens": 60_000}, {"max_cost": 0.06}]
PRICES = {"input_price": 1, "output_price": 1}


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setattr(route, "FIRST_BACKOFF_SECONDS", 0.002)
    with FakeProvider() as provider:
        yield provider


class Meter:
    """Bills every request. It thinks for 2,000 tokens, which no `max_tokens` limits."""

    def __init__(self, faults=()):
        self.calls, self._faults, self._chance = 0, faults, Random(0)

    def __call__(self, _body):
        self.calls += 1
        if self._faults and self._chance.random() < 0.3:
            return self._chance.choice(self._faults)
        usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 2110}
        usage["completion_tokens_details"] = {"reasoning_tokens": 2000}
        body = {"choices": [{"message": {"content": "ham"}}], "usage": usage}
        return Answer(raw=json.dumps(body), delay=0.005)

    def share_of(self, cap):
        tokens = self.calls * 2110
        billed = {"max_calls": self.calls, "max_tokens": tokens, "max_cost": tokens / 1e6}
        ((name, limit),) = cap.items()
        return billed[name] / limit


@pytest.mark.parametrize("max_tokens", [None, 20])
@pytest.mark.parametrize("cap", CAPS[1:], ids="".join)
async def test_reasoning_tokens_that_are_reported_apart_count(provider, cap, max_tokens):
    provider.respond = meter = Meter()
    async with Gateway(MemoryLedger(), budget=Budget(**cap)) as gateway:
        await ask_many(gateway, model(provider, max_tokens=max_tokens, **PRICES), 200)
    assert 0.9 < meter.share_of(cap) <= 1
    assert gateway.budget.spent.cost == pytest.approx(meter.calls * 2110 / 1e6)


async def test_thinking_that_grows_while_calls_are_in_flight_stays_within_the_cap(provider):
    def respond(_body):
        thought = 200 if len(provider.requests) <= 12 else 1150
        usage = {"prompt_tokens": 10, "completion_tokens": 10, "total_tokens": 20 + thought}
        body = {"choices": [{"message": {"content": "ham"}}], "usage": usage}
        return Answer(raw=json.dumps(body), delay=0.05 if thought == 200 else 0.3)

    provider.respond = respond
    async with Gateway(MemoryLedger(), budget=Budget(max_tokens=12_000)) as gateway:
        await ask_many(gateway, model(provider, max_tokens=20), 100)
    assert 7000 < gateway.budget.spent.input_tokens + gateway.budget.spent.output_tokens <= 12_000


@pytest.mark.parametrize("cap", CAPS, ids="".join)
async def test_time_outs_and_resets_count(provider, cap):
    faults = [Answer(drop=True), Answer(delay=5), Answer(status=504), Answer(raw="{")]
    provider.respond = meter = Meter(faults)
    async with Gateway(MemoryLedger(), budget=Budget(**cap)) as gateway:
        await ask_many(gateway, model(provider, timeout_seconds=0.25, **PRICES), 200)
    spent = gateway.budget.spent
    assert 0.4 < meter.share_of(cap) <= 1
    assert spent.task_calls >= meter.calls > spent.unanswered_calls > 0


@pytest.mark.parametrize("status", [429, 500, 503, 529])
async def test_an_attempt_that_the_provider_turned_away_is_free(provider, status):
    provider.respond = in_turn(Answer(status=status), "ham")
    await ask(model(provider), budget=(budget := Budget(max_calls=1)))
    assert (budget.spent.task_calls, budget.spent.unanswered_calls) == (1, 0)


async def test_a_reply_that_stops_just_short_of_our_limit_is_asked_with_more_room(provider):
    provider.respond = in_turn(Answer(None, finish_reason="length", usage=(9, 2047)), "ham")
    assert (await ask(model(provider), budget=Budget(max_tokens=10**6))).text == "ham"
    assert [body["max_tokens"] for body in provider.calls_to("task")] == [2048, 8192]


@pytest.mark.parametrize("cap", CAPS, ids="".join)
async def test_a_job_that_is_taken_over_keeps_to_one_cap(workspace, provider, cap):
    """The first process is taken for dead with calls in flight, and then comes back."""
    meter, released = Meter(), asyncio.Event()

    async def respond(body):
        answer = meter(body)
        if 3 < meter.calls <= 7:
            await until(released.is_set)
        return answer

    async def attempt(job, texts):
        async with open_work(workspace, job) as work:
            vars(work.budget).update(cap)
            spec = model(provider, max_concurrency=4 + job.attempt, max_tokens=20, **PRICES)
            calls = (work.gateway.complete(spec, said(text)) for text in texts)
            return {type(o) for o in await asyncio.gather(*calls, return_exceptions=True)}

    provider.respond, job = respond, new_job(workspace)
    first = asyncio.create_task(attempt(job, map(str, range(100))))
    await until(lambda: meter.calls == 7)
    with workspace.db.write() as session:
        successor = session.get(Job, job.id)
        successor.attempt += 1
    assert await attempt(successor, map(str, range(100))) == {Reply, CapReached}
    released.set()
    assert Stopped in await first
    assert 0.5 < meter.share_of(cap) <= 1
    assert spend_of_job(workspace.db, job.id).task_calls == meter.calls


async def test_a_resumed_job_knows_how_much_its_model_thinks(workspace, provider):
    provider.respond, job = (meter := Meter()), new_job(workspace)
    for _ in range(4):
        async with open_work(workspace, job) as work:
            work.budget.max_tokens = 20_000
            await ask_many(work.gateway, model(provider, max_tokens=20), 50)
    assert 0.8 < meter.share_of({"max_tokens": 20_000}) <= 1
