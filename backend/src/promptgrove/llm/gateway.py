"""The one path of every call to a model or an agent.

key → share an identical call in flight → ledger → purchase → record.
"""

import asyncio
import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from promptgrove.core.agents.spec import AgentRequest
from promptgrove.core.prompting.chat import Asked, ChatRequest, Message, as_request
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.text.excerpts import shorten
from promptgrove.llm.budget import Budget
from promptgrove.llm.call_keys import call_key
from promptgrove.llm.calls import (
    FAILED_BEFORE,
    Check,
    Claims,
    Ledger,
    PromptFailed,
    ProviderUnusable,
    Reply,
    Role,
    Stopped,
    TimedOut,
)
from promptgrove.llm.catalog import price_of
from promptgrove.llm.keys import KeyStore
from promptgrove.llm.probation import Probation
from promptgrove.llm.purchase import Call, Purchase
from promptgrove.llm.route import Agent, Route, describe, open_route
from promptgrove.llm.sight import Sight
from promptgrove.llm.stored_files import ReadFile
from promptgrove.llm.transports import local
from promptgrove.llm.transports.base import TransportError

STOP_POLL_SECONDS = 0.05
NO_PROBATION = Probation(over=True)


def agent_call_key(agent: Agent, request: AgentRequest, sample: str) -> str:
    identity = [agent.identity, request.body, dict(request.files), dict(request.row), sample]
    return hashlib.sha256(json.dumps(identity).encode()).hexdigest()


class Gateway:
    """One job's or request's model calls, on one event loop.

    Leaving it waits for the calls in flight and records them, so leave it before closing the
    ledger. `should_abandon` ends them too, and they count as unanswered.
    """

    def __init__(
        self,
        ledger: Ledger,
        *,
        budget: Budget | None = None,
        should_stop: Callable[[], bool] = lambda: False,
        should_abandon: Callable[[], bool] = lambda: False,
        keys: KeyStore | None = None,
        claims: Claims | None = None,
        read_file: ReadFile = lambda _: None,
    ) -> None:
        self.budget = budget or Budget()
        self.fresh = ""  # once set, only replies recorded under the same value are replayed
        self._ledger = ledger
        self._should_stop, self._should_abandon = should_stop, should_abandon
        self._keys, self._claims, self._read_file = keys, claims, read_file
        self.sight = Sight()
        self._calls: dict[str, Call] = {}
        self._routes: dict[ModelSpec | Agent, Route] = {}
        self._probations: dict[tuple[ModelSpec | Agent, Role], Probation] = {}
        self._opening = asyncio.Lock()
        self._unusable: dict[ModelSpec | Agent, str] = {}
        self._closing = False

    async def __aenter__(self) -> Self:
        self._watcher = asyncio.create_task(self._watch_for_stop())
        return self

    async def __aexit__(self, *_exception: object) -> None:
        self._closing = True
        for call in self._calls.values():
            call.end(Stopped())
        try:
            await asyncio.gather(*(c.task for c in self._calls.values()), return_exceptions=True)
        finally:
            self._watcher.cancel()
            for route in self._routes.values():
                if route.close:
                    await route.close()

    @property
    def calls_in_flight(self) -> int:
        """Any thread may ask."""
        return sum(not call.waiting for call in list(self._calls.values()))

    @property
    def awaits_a_local_model(self) -> bool:
        """Any thread may ask."""
        specs = list(self._routes) if local.is_loading() else []
        return any(isinstance(spec, ModelSpec) and spec.is_local for spec in specs)

    async def complete(
        self,
        spec: ModelSpec,
        asked: Asked,
        role: Role = "task",
        sample: str = "",
        check: Check | None = None,
    ) -> Reply:
        """Calls that differ only in `sample` (a repeat, a round) are made separately.

        A reply that is blank, or on which `check` raises, is asked for once more. If the second
        is no better it is returned all the same, but never replayed.

        Raises CallFailed, ProviderUnusable, CapReached or Stopped, or an InputError if a money
        cap meets a model with no price.
        """
        request = as_request(asked)
        key = call_key(spec, request, self._salted(sample))
        return await self._join(key, spec, request, role, check)

    def forget(self, key: str) -> None:
        """Never replay this reply again. The ledger must have written it."""
        self._ledger.discard(key)

    async def show(
        self,
        spec: ModelSpec,
        messages: Sequence[Message],
        role: Role,
        sample: str = "",
        check: Check | None = None,
    ) -> Reply:
        """As `complete`, without those of the last message's files that the model cannot read."""
        ask = partial(self.complete, spec, role=role, sample=sample, check=check)
        return await self.sight.ask(spec, messages, ask)

    async def ask_agent(self, agent: Agent, request: AgentRequest, sample: str = "") -> Reply:
        """A task call like any other. The reply's `reasoning` is the agent's trace."""
        key = agent_call_key(agent, request, self._salted(sample))
        return await self._join(key, agent, request, "task")

    def _salted(self, sample: str) -> str:
        return f"{sample}#{self.fresh}" if self.fresh else sample

    async def _join(
        self,
        key: str,
        spec: ModelSpec | Agent,
        request: ChatRequest | AgentRequest,
        role: Role,
        check: Check | None = None,
    ) -> Reply:
        while (call := self._calls.get(key)) and call.ended_by:
            await asyncio.wait([call.task])
        shared = call is not None
        if call is None:
            call = self._calls[key] = Call(key, spec, request, role, check)
            call.task = asyncio.create_task(self._run(call))
        call.callers += 1
        try:
            outcome = await asyncio.shield(call.task)
        finally:
            call.callers -= 1
            if not call.callers:
                call.end(Stopped())
        if isinstance(outcome, Exception):
            raise outcome
        return replace(outcome, replayed=True) if shared else outcome

    async def _watch_for_stop(self) -> None:
        while True:
            await asyncio.sleep(STOP_POLL_SECONDS)
            if self._should_stop():
                for call in self._calls.values():
                    call.end(Stopped(), in_flight_too=self._should_abandon())

    async def _run(self, call: Call) -> Reply | Exception:
        """Errors are returned, since there may be no caller left to raise them to."""
        probation = self._probation(call)
        try:
            if recorded := await self._look_up(call):
                if not call.fault_of(recorded):
                    probation.passed()
                    cost = _cost_today(call, recorded)
                    return replace(recorded, replayed=True, cost=cost, key=call.key)
                self._ledger.discard(call.key)
                # Such a row fails again when it is retried alone, which says nothing of the model.
                if recorded.finish_reason == FAILED_BEFORE:
                    return await self._buy(call, NO_PROBATION)
            return await self._buy(call, probation)
        except asyncio.CancelledError:
            if call.ended_by is None:
                raise
            return call.ended_by
        except ProviderUnusable as error:
            call.waiting = False
            self._give_up_on(call.spec, str(error))
            return error
        except Exception as error:
            return error
        finally:
            call.waiting = False
            probation.leave(call)
            if self._claims:
                self._claims.release(call.key)
            del self._calls[call.key]

    async def _look_up(self, call: Call) -> Reply | None:
        recorded = await self._ledger.get(call.key)
        if self._claims is None or (recorded and not call.fault_of(recorded)):
            return recorded
        self._check_wanted(call)
        call.waiting = True
        if await self._claims.take(call.key):
            recorded = await self._ledger.get(call.key)
        call.waiting = False
        return recorded

    async def _buy(self, call: Call, probation: Probation) -> Reply:
        probation.join(call)
        route = self._routes.get(call.spec) or await self._open_route(call)
        purchase = Purchase(
            call, route, self.budget, self._ledger, probation, self._check_wanted, self._read_file
        )
        for _ in range(2 if call.spec.retries else 1):
            try:
                reply = await purchase.reply()
            except PromptFailed as error:
                if not isinstance(error, TimedOut):
                    self._count_failure(call, probation, str(error))
                raise
            if not (fault := call.fault_of(reply)):
                (self._probation(call) if probation is NO_PROBATION else probation).passed()
                self.budget.count_answer(reply, call.role)
                self._ledger.put(call.key, reply, call.role)
                return reply
            self._ledger.charge(reply, call.role)
            probation.doubt()
        said = f'It said: "{shorten(reply.text, 200)}"' if reply.text.strip() else ""
        self._count_failure(call, probation, describe(call.spec, Exception(f"{fault} {said}")))
        return reply

    def _probation(self, call: Call) -> Probation:
        """An agent has none: one that fails on every row is a result. A program has a bug."""
        if isinstance(call.spec, Agent) and not call.spec.is_program:
            return NO_PROBATION
        if (probation := self._probations.get(key := (call.spec, call.role))) is None:
            probation = self._probations[key] = Probation(checked=call.check is not None)
        return probation

    def _count_failure(self, call: Call, probation: Probation, cause: str) -> None:
        self._ledger.put(call.key, Reply("", finish_reason=FAILED_BEFORE), call.role)
        if probation.failed(call):
            raise ProviderUnusable(
                f"{cause} None of its first {probation.failures} calls gave a usable reply, "
                "so the rest were not sent."
            )

    def _give_up_on(self, spec: ModelSpec | Agent, cause: str) -> None:
        if spec not in self._unusable:
            self._unusable[spec] = cause
            for call in self._calls.values():
                if call.spec == spec:
                    call.end(ProviderUnusable(cause))

    def _check_wanted(self, call: Call) -> None:
        if self._unusable and (cause := self._unusable.get(call.spec)):
            raise ProviderUnusable(cause)
        if self._closing or not call.callers or self._should_stop():
            raise Stopped

    async def _open_route(self, call: Call) -> Route:
        """Opened by the first call that the ledger lacks, so that a replay needs no key."""
        async with self._opening:
            if call.spec not in self._routes:
                self._check_wanted(call)
                route = await asyncio.to_thread(open_route, call.spec, self._keys)
                await _check_health(route)
                self._routes[call.spec] = route
        return self._routes[call.spec]


async def _check_health(route: Route) -> None:
    if route.check is None or route.close is None:
        return
    try:
        await route.check()
    except BaseException as error:
        await route.close()
        if isinstance(error, TransportError):
            raise ProviderUnusable(describe(route.spec, error)) from None
        raise


def _cost_today(call: Call, recorded: Reply) -> float | None:
    """A model may have been given its price, or another, since the reply was recorded."""
    spec = call.spec
    if not isinstance(spec, ModelSpec):
        return recorded.cost
    # The ledger does not keep how much was read from a cache, so only a plain price is exact.
    is_exact = spec.input_price is not None and spec.cached_input_price is None
    price = price_of(spec) if is_exact or recorded.cost is None else None
    return price.cost(recorded.input_tokens, recorded.output_tokens) if price else recorded.cost
