"""One model or agent as one job sees it: its transport, price, health, and when to try again."""

import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from promptgrove.core.agents.spec import AgentRequest
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.llm import catalog
from promptgrove.llm.access import access_for, hiding_secrets
from promptgrove.llm.calls import CallFailed, PromptFailed, ProviderUnusable, TimedOut
from promptgrove.llm.keys import KeyStore, without_keys
from promptgrove.llm.limiter import Limiter, limiter_for
from promptgrove.llm.pace import LONGEST_PROBE_SECONDS
from promptgrove.llm.preflight import check_ready
from promptgrove.llm.replies import error_text
from promptgrove.llm.transports import local
from promptgrove.llm.transports.base import Completion, Failure, Transport, TransportError

FIRST_BACKOFF_SECONDS = 0.25
MAX_BACKOFF_SECONDS = 30
MAX_RATE_LIMIT_SECONDS = 300  # a longer wait is a quota, which is better waited out stopped
FAILURES_OF_A_DEAD_SERVER = 20
FAILURES_OF_AN_OUTAGE = 8  # of calls on their first attempt, in a row
OUTAGE_SECONDS = 8  # the longest wait in an outage, which may last that long for each retry
FIRST_ALLOWANCE = 2048


class Connection(Protocol):
    """The way to an agent. Its methods raise TransportError, on the loop that checked it."""

    @property
    def check(self) -> Callable[[], Awaitable[None]]: ...

    @property
    def close(self) -> Callable[[], Awaitable[None]]: ...

    async def send(self, request: AgentRequest) -> Completion: ...


@dataclass(frozen=True)
class Agent:
    """A user's program, which stands where a model would."""

    identity: str  # of all that shapes its replies besides the request, its code included
    name: str
    timeout_seconds: float
    retries: int
    max_concurrency: int | None
    cost_per_call: float | None
    connect: Callable[[], Connection] = field(compare=False)  # may block
    is_program: bool = False  # a callable of this process, whose errors have tracebacks


@dataclass
class Attempts:
    """One call's failures so far."""

    failures: int = 0
    retries: float = 0  # one for an overloaded server counts half
    refusals: int = 0
    first_failure: float | None = None


@dataclass
class Route:
    spec: ModelSpec | Agent
    send: Transport
    limiter: Limiter
    price: catalog.Price | None
    longest_reply: int
    key: str | None = field(repr=False)
    close: Callable[[], Awaitable[None]] | None = None
    check: Callable[[], Awaitable[None]] | None = None
    allowance: int = FIRST_ALLOWANCE  # output tokens to reserve when max_tokens is unset
    last_output: int | None = None  # the tokens of the latest reply
    extra_input: int = 0  # the most tokens that were billed beyond our bound on a request
    extra_output: int = 0  # the most that were billed outside max_tokens, as some thinking is
    _new_failures: int = 0
    _failing_since: float | None = None
    _last_reply: float | None = None
    _refused_since: float | None = None
    _hopeless_calls: int = 0

    def answered(self) -> None:
        self._last_reply = time.monotonic()
        self._refused_since = self._failing_since = None
        self._hopeless_calls = self._new_failures = 0

    def pressure(self, error: TransportError, attempts: Attempts) -> Failure | None:
        """What a failure tells the limiter. A call that keeps failing is at fault itself."""
        if self._is_overload(error):
            return Failure.OVERLOADED if attempts.failures <= 2 else None
        return error.kind

    def wait_after(self, error: TransportError, attempts: Attempts) -> float:
        """The seconds until the next attempt. Raises if there should be none."""
        now = time.monotonic()
        attempts.first_failure = attempts.first_failure or now
        if error.kind is Failure.UNUSABLE:
            raise self._unusable(error)
        if error.kind is Failure.REJECTED:
            raise PromptFailed(self._describe(error))
        if (error.retry_after or 0) > MAX_RATE_LIMIT_SECONDS:
            raise self._unusable(error, f" It asks for a wait of {error.retry_after:,.0f} s.")
        if error.kind is Failure.RATE_LIMITED:
            self._refused_since = self._refused_since or now
            if (refused_for := now - self._refused_since) > MAX_RATE_LIMIT_SECONDS:
                raise self._unusable(error, f" It has refused every call for {refused_for:.0f} s.")
            attempts.refusals += 1
            # The limiter spaces the calls out, so this one need not wait long.
            return error.retry_after or _backoff(attempts.refusals, LONGEST_PROBE_SECONDS)

        attempts.failures += 1
        self._new_failures += attempts.failures == 1
        self._failing_since = self._failing_since or now
        overloaded, failing_for = self._is_overload(error), now - self._failing_since
        in_outage = overloaded and self._new_failures >= FAILURES_OF_AN_OUTAGE
        if in_outage and failing_for > OUTAGE_SECONDS * max(self.spec.retries, 1):
            raise self._unusable(error, f" Every call has failed for {failing_for:.0f} s.")
        attempts.retries += 0.5 if overloaded else 1
        # An agent that hung may have acted, and would most likely hang again.
        hung = error.kind is Failure.TIMED_OUT and isinstance(self.spec, Agent)
        used_up = hung or attempts.retries > self.spec.retries
        if error.kind is Failure.UNREACHABLE:
            # A server that has answered may be restarting. One that never has is not there.
            never_there = self._last_reply is None and now - attempts.first_failure > 0.5
            if used_up or never_there:
                raise self._unusable(error)
        if used_up:
            # The rows on which a working agent hangs are left over, and then time out together.
            since = 0 if hung else attempts.first_failure
            self._hopeless_calls += self._last_reply is None or self._last_reply < since
            if self._hopeless_calls >= FAILURES_OF_A_DEAD_SERVER:
                raise self._unusable(error, f" {self._hopeless_calls} calls in a row have failed.")
            tries = f" Tried {attempts.failures} times." if attempts.failures > 1 else ""
            crashed = isinstance(self.spec, Agent) and error.status is None
            failed = TimedOut if crashed or error.kind is Failure.TIMED_OUT else CallFailed
            raise failed(self._describe(error) + tries)
        wait = _backoff(attempts.failures, OUTAGE_SECONDS if overloaded else MAX_BACKOFF_SECONDS)
        return max(error.retry_after or 0, wait)

    def _is_overload(self, error: TransportError) -> bool:
        """The server says that it is full, or else it fails every call, whatever it says."""
        fails_all = self._new_failures >= FAILURES_OF_AN_OUTAGE and isinstance(self.spec, ModelSpec)
        return error.kind is Failure.OVERLOADED or (error.kind is Failure.PASSING and fails_all)

    def _describe(self, error: TransportError) -> str:
        return describe(self.spec, error, self.key)

    def _unusable(self, error: TransportError, more: str = "") -> ProviderUnusable:
        return ProviderUnusable(self._describe(error) + more)


def describe(spec: ModelSpec | Agent, error: Exception, key: str | None = None) -> str:
    if isinstance(spec, Agent) and spec.is_program:
        return f'Program "{spec.name}": {without_keys(str(error), key)}'
    if isinstance(spec, Agent):
        return f'Agent "{spec.name}": {error_text(error, key)}'
    where = f" at {spec.base_url}" if spec.base_url else ""
    return f'Model "{spec.name}"{where}: {error_text(error, key)}'


def _backoff(failures: int, longest: float) -> float:
    seconds = FIRST_BACKOFF_SECONDS * 2.0 ** min(failures - 1, 10)
    return min(seconds, longest) * random.uniform(0.75, 1.25)


def open_route(spec: ModelSpec | Agent, keys: KeyStore | None) -> Route:
    """Blocks on files and on importing the transport, so call it in a thread."""
    if isinstance(spec, Agent):
        return _agent_route(spec)
    try:
        check_ready(spec, keys)
        access = access_for(spec, keys)
    except InputError as error:
        raise ProviderUnusable(str(error)) from None
    route = partial(
        Route,
        spec,
        price=catalog.price_of(spec),
        longest_reply=catalog.longest_reply(spec),
        key=access.key,
        allowance=FIRST_ALLOWANCE + catalog.thinking_budget(spec),
    )
    if spec.is_local:
        return route(local.send, limiter_for("local", 1))
    if spec.base_url:
        from promptgrove.llm.transports.compatible import CompatibleServer

        server = CompatibleServer(spec.base_url, access, spec.api_version)
        limiter = limiter_for(spec.base_url, spec.max_concurrency)
        return route(hiding_secrets(server.send, access), limiter, close=server.close)

    from promptgrove.llm.transports import named

    # Hosted providers set their limits model by model.
    limiter = limiter_for(catalog.full_name(spec.name), spec.max_concurrency)
    return route(hiding_secrets(named.NamedModel(access).send, access), limiter)


def _agent_route(agent: Agent) -> Route:
    try:
        connection = agent.connect()
    except (TransportError, InputError) as error:
        raise ProviderUnusable(describe(agent, error)) from None
    return Route(
        agent,
        lambda _, request: connection.send(request),
        limiter_for(agent.identity, agent.max_concurrency),
        price=None,
        longest_reply=0,
        key=None,
        close=connection.close,
        check=connection.check,
    )
