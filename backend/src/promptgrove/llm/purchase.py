"""One call that the ledger lacks: its attempts, and what each of them is charged.

reserve → concurrency limit → note the attempt, if a cap binds it → transport → charge.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from promptgrove.core.agents.spec import AgentRequest
from promptgrove.core.errors import PromptgroveError
from promptgrove.core.prompting.chat import ChatRequest
from promptgrove.core.prompting.media import file_names_in
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.llm.budget import Budget, Reservation
from promptgrove.llm.calls import (
    INTERRUPTIONS,
    UNANSWERED,
    Check,
    Ledger,
    Reply,
    Role,
    unpriced_agent,
)
from promptgrove.llm.catalog import Price, thinking_budget
from promptgrove.llm.preflight import unpriced
from promptgrove.llm.probation import Probation
from promptgrove.llm.replies import finish_reason_of, to_reply
from promptgrove.llm.route import Agent, Attempts, Route
from promptgrove.llm.stored_files import ReadFile, with_files
from promptgrove.llm.tokens import likely_input_tokens, most_input_tokens
from promptgrove.llm.transports.base import Completion, Failure, TransportError

MARGIN_OF_THE_UNLIMITED = 4  # times the most so far, besides the two that a call must have room for


@dataclass(eq=False)
class Call:
    """Runs as a task of its own, so that a reply on its way outlives whoever asked for it."""

    key: str
    spec: ModelSpec | Agent
    request: ChatRequest | AgentRequest
    role: Role
    check: Check | None
    task: "asyncio.Task[Reply | Exception]" = field(init=False)
    callers: int = 0
    waiting: bool = False  # for budget, a slot or a retry: ending it now loses nothing
    ended_by: PromptgroveError | None = None

    def fault_of(self, reply: Reply) -> str | None:
        """Why the reply is no answer to keep."""
        if reply.is_blank or reply.is_interrupted:
            return "The reply was empty."
        try:
            if self.check:
                self.check(reply)
        except PromptgroveError as error:
            return str(error)
        return None

    def end(self, reason: PromptgroveError, *, in_flight_too: bool = False) -> None:
        if (self.waiting or in_flight_too) and not self.ended_by:
            self.ended_by = reason
            self.task.cancel()


@dataclass
class Purchase:
    call: Call
    route: Route
    budget: Budget
    ledger: Ledger
    probation: Probation
    check_wanted: Callable[[Call], None]
    read_file: ReadFile
    _attempts: Attempts = field(default_factory=Attempts)
    _wait: float = 0  # before the next attempt

    async def reply(self) -> Reply:
        """A reply that the budget has been charged for, and that the ledger is yet to get."""
        call, spec = self.call, self.call.spec
        if self.budget.max_cost is not None and self._price is None:
            raise unpriced(spec) if isinstance(spec, ModelSpec) else unpriced_agent(spec.name)
        while True:
            self.check_wanted(call)
            call.waiting = True
            if self._wait:
                await asyncio.sleep(self._wait)
                self._wait = 0
            await self.probation.wait(call)
            held, wanted = await self.budget.reserve(self._reservation)
            try:
                reply = await self._attempt(held)
            finally:
                self.budget.release(held)
            if reply and not self._lacked_room(reply, held):
                return reply
            if reply:
                self.ledger.charge(reply, call.role)
                if held is not wanted:
                    raise self.budget.exhausted(wanted)
                self.route.allowance = max(self.route.allowance, held.output_tokens * 4)

    @property
    def _price(self) -> Price | None:
        """An agent's tokens are out of sight: its call is one token, at what the user said."""
        spec = self.call.spec
        if isinstance(spec, ModelSpec):
            return self.route.price
        return None if spec.cost_per_call is None else Price(spec.cost_per_call, 0)

    def _reservation(self) -> Reservation:
        call, route = self.call, self.route
        if not isinstance(call.spec, ModelSpec) or isinstance(call.request, AgentRequest):
            if self.budget.max_tokens is None or not (
                isinstance(call.spec, Agent) and call.spec.is_program
            ):
                return Reservation(call.role, 1, 0, self._price)
            margin = self._margin(self.budget.max_tokens)
            return Reservation(call.role, 1, 0, self._price, self._extra, margin)
        if not self.budget.counts_tokens:
            return Reservation(call.role, 0, 0, route.price)
        tokens_in = most_input_tokens(call.request) + route.extra_input
        tokens_out = call.spec.max_tokens or min(route.allowance, route.longest_reply)
        margin = self._margin(route.longest_reply)
        return Reservation(
            call.role,
            tokens_in,
            tokens_out,
            route.price,
            self._extra,
            margin,
            thinking_budget(call.spec),
        )

    def _margin(self, most: int) -> int:
        """For tokens that nothing limits. Before any reply, there may be as many as can be."""
        if self.route.last_output is None:
            return most
        return min(most, MARGIN_OF_THE_UNLIMITED * self.route.extra_output)

    @property
    def _extra(self) -> int:
        """Output tokens to expect beyond `max_tokens`."""
        if self.route.last_output is None:
            return self.budget.longest_replies.get(self.call.role, 0)
        return 2 * self.route.extra_output

    def _sent_limit(self, held: Reservation) -> int | None:
        """The `max_tokens` that keeps a reply within a cap, where it is not the user's own."""
        spec = self.call.spec
        ours = isinstance(spec, ModelSpec) and held.output_tokens not in (0, spec.max_tokens)
        return held.output_tokens if ours and self.budget.limits(held) else None

    def _lacked_room(self, reply: Reply, held: Reservation) -> bool:
        """Whether our own limit cut it off. Some models stop short of it, or count no thinking."""
        spec, limit = self.call.spec, self._sent_limit(held)
        if limit is None or reply.finish_reason != "length" or not isinstance(spec, ModelSpec):
            return False
        used_it = reply.output_tokens >= limit / 2 or not reply.text.strip()
        return used_it and limit < (spec.max_tokens or self.route.longest_reply)

    def _unanswered(self, held: Reservation) -> Reply:
        """The charge for an attempt that brings no reply: the most, under a cap, else a guess."""
        request, price = self.call.request, self._price
        if isinstance(request, AgentRequest):
            return Reply("", finish_reason=UNANSWERED, cost=price.input if price else None)
        if held.input_tokens:
            tokens = held.input_tokens, held.output_tokens + self._extra
        else:
            tokens = likely_input_tokens(request), self.route.last_output or 0
        return Reply("", "", UNANSWERED, *tokens, cost=price.cost(*tokens) if price else None)

    async def _attempt(self, held: Reservation) -> Reply | None:
        """None if another attempt is due."""
        call, route, limiter, spec = self.call, self.route, self.route.limiter, self.call.spec
        if (limit := self._sent_limit(held)) and isinstance(spec, ModelSpec):
            spec = spec.model_copy(update={"max_tokens": limit})
        ticket = await limiter.acquire((id(self.budget), call.role), (spec.name, call.role))
        call.waiting = False
        pressure, asked, noted, may_be_billed, answered = None, None, None, False, False
        try:
            self.check_wanted(call)
            if not self.probation.enter(call):
                return None
            request = call.request
            if isinstance(request, ChatRequest) and any(file_names_in(request.messages)):
                request = await with_files(request, self.read_file)
            if self.budget.binds(call.role):
                # Written before it is sent, so that a resumed job counts what a kill cut short.
                noted = await self.ledger.note_attempt(self._unanswered(held), call.role)
            may_be_billed, sent = True, time.monotonic()
            try:
                completion = await route.send(spec, request)
            except TransportError as error:
                failure = error  # handled below, so that no traceback chains to its raw text
                may_be_billed = _may_have_been_served(error)
            else:
                may_be_billed, taken = False, time.monotonic() - sent
                if finish_reason_of(completion) not in INTERRUPTIONS:
                    seconds, answered = limiter.answered(ticket, spec.timeout_seconds), True
                    route.answered()
                    return self._charge(completion, held, completion.seconds or min(seconds, taken))
                self.ledger.charge(self._charge(completion, held, 0), call.role)
                failure = TransportError(Failure.PASSING, "The provider broke off its reply.")
            try:
                self._wait = route.wait_after(failure, self._attempts)
            finally:
                pressure, asked = route.pressure(failure, self._attempts), failure.retry_after
            self.probation.step_aside(call)
            return None
        finally:
            if not answered:
                limiter.failed(ticket, pressure, self._wait, asked)
            if may_be_billed:
                self.budget.charge(lost := self._unanswered(held), call.role)
                self.ledger.charge(lost, call.role)
            if noted:
                self.ledger.end_attempt(noted)

    def _charge(self, completion: Completion, held: Reservation, latency: float) -> Reply:
        request, route, price = self.call.request, self.route, self._price
        if isinstance(request, AgentRequest):
            reply = to_reply(completion, (), None, latency, None)
            reply = replace(reply, cost=price.input if price else None)
            route.last_output = reply.input_tokens + reply.output_tokens
            route.extra_output = max(route.extra_output, route.last_output)
        else:
            reply = to_reply(completion, request, price, latency, route.key, self.call.key)
            route.last_output = reply.output_tokens
            route.extra_output = max(route.extra_output, completion.extra_tokens)
            if held.input_tokens:
                beyond = reply.output_tokens - held.output_tokens
                route.extra_output = max(route.extra_output, beyond)
                if reply.input_tokens > held.input_tokens:
                    route.extra_input = reply.input_tokens - most_input_tokens(request)
        self.budget.charge(reply, self.call.role)
        return reply


def _may_have_been_served(error: TransportError) -> bool:
    """False where the request never arrived, or the provider itself said that it failed."""
    if error.kind not in (Failure.TIMED_OUT, Failure.PASSING, Failure.REJECTED):
        return False
    # A proxy's 502, 504 or 52x says nothing of what the model behind it did.
    return error.status in (None, 200, 408, 502, 504, *range(520, 528))
