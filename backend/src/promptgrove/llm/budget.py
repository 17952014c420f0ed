"""Hard caps on calls, tokens and money, kept by reserving each call's worst case beforehand."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from pydantic import BaseModel

from promptgrove.core.text.formats import count
from promptgrove.llm.calls import UNANSWERED, Cap, CapReached, Reply, Role
from promptgrove.llm.catalog import Price

SHORTEST_USEFUL_REPLY = 32  # tokens; with less room than this, a call is not worth its input
WASTE_MARGIN = 2  # later calls may be unluckier than those so far
MOST_OVERHEAD = 2.5


class Spend(BaseModel):
    """What a provider may have billed. Replayed and shared calls add nothing."""

    task_calls: int = 0
    judge_calls: int = 0
    reflection_calls: int = 0
    unanswered_calls: int = 0  # those of the above that brought no reply, whose cost is estimated
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0  # dollars; None once any call had no known price


@dataclass(frozen=True)
class Reservation:
    """The most that one call can use."""

    role: Role
    input_tokens: int
    output_tokens: int  # what `max_tokens` allows
    price: Price | None
    extra_tokens: int = 0  # of output, which the provider bills beyond that
    margin: int = 0  # more of those, in case: a call that fits only without it goes alone
    thinking: int = 0  # the part of `output_tokens` that cannot be taken away

    @property
    def tokens(self) -> tuple[int, int]:
        return self.input_tokens, self.output_tokens + self.extra_tokens + self.margin


class Budget:
    """`max_calls` counts calls in `counted_role`; `max_tokens` and `max_cost` count every role.

    A cap may be changed at any time, and applies to calls that have no reservation yet.
    One event loop uses a budget; any thread may read `spent`.
    """

    def __init__(
        self,
        max_calls: int | None = None,
        max_tokens: int | None = None,
        max_cost: float | None = None,
        spent: Spend | None = None,
        longest_replies: Mapping[Role, int] | None = None,
    ) -> None:
        self.longest_replies = longest_replies or {}  # in tokens, among what was spent before
        self.max_calls = max_calls
        self.counted_role: Role = "task"
        self.kept_calls = 0  # answers that `max_calls` must still allow afterwards
        self.max_tokens = max_tokens
        self.max_cost = max_cost
        self._spent = (spent or Spend()).model_dump()  # a model's fields are slow to set
        self._known_cost = self._spent["cost"] or 0.0
        self._held: defaultdict[Cap, float] = defaultdict(float)
        self._charged: defaultdict[Cap, float] = defaultdict(float)  # since this object was made
        self._answered: defaultdict[Cap, float] = defaultdict(float)  # the part that gave answers
        self._holders = self._margins = 0
        self._turns: defaultdict[Role, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._settled = asyncio.Event()

    @property
    def spent(self) -> Spend:
        return Spend(**self._spent)

    @property
    def counts_tokens(self) -> bool:
        return self.max_tokens is not None or self.max_cost is not None

    def binds(self, role: Role) -> bool:
        """Whether any cap counts a call in this role."""
        return self.counts_tokens or (self.max_calls is not None and role == self.counted_role)

    def limits(self, reservation: Reservation) -> bool:
        """Whether a reply longer than was reserved could pass a cap."""
        costs_money = reservation.price is not None and reservation.price.output > 0
        return self.max_tokens is not None or (self.max_cost is not None and costs_money)

    async def reserve(self, want: Callable[[], Reservation]) -> tuple[Reservation, Reservation]:
        """Wait until the call fits, and give what is held and what was wanted.

        `want` is asked afresh as replies come. The last calls to fit may get fewer output tokens.
        """
        held = wanted = want()
        if self.binds(wanted.role):
            async with self._turns[wanted.role]:
                while not (fitted := self._fit(wanted := want())):
                    self._settled.clear()
                    await self._settled.wait()
                held = fitted
        self._hold(held, 1)
        return held, wanted

    def release(self, reservation: Reservation) -> None:
        self._hold(reservation, -1)
        self._settled.set()

    def charge(self, reply: Reply, role: Role) -> None:
        self._tally(self._charged, reply, role)
        spent = self._spent
        spent[f"{role}_calls"] += 1
        spent["unanswered_calls"] += reply.finish_reason == UNANSWERED
        spent["input_tokens"] += reply.input_tokens
        spent["output_tokens"] += reply.output_tokens
        self._known_cost += reply.cost or 0
        spent["cost"] = None if spent["cost"] is None or reply.cost is None else self._known_cost

    def count_answer(self, reply: Reply, role: Role) -> None:
        """A reply that was charged for has proved to be of use."""
        self._tally(self._answered, reply, role)

    def overhead(self, cap: Cap) -> float:
        """What to allow for an answer, as a multiple of its own cost: retries take the rest."""
        charged, answered = self._charged[cap], self._answered[cap]
        if not answered or math.isclose(charged, answered):
            return 1
        return min(1.05 + WASTE_MARGIN * (charged / answered - 1), MOST_OVERHEAD)

    def exhausted(self, reservation: Reservation) -> CapReached:
        """The error for a call that needs more than the budget has left."""
        either: Cap = "max_cost" if self.max_tokens is None else "max_tokens"
        return self._error(self._passed_by(reservation) or either)

    def _tally(self, totals: defaultdict[Cap, float], reply: Reply, role: Role) -> None:
        totals["max_calls"] += role == self.counted_role
        totals["max_tokens"] += reply.input_tokens + reply.output_tokens
        totals["max_cost"] += reply.cost or 0

    def _amounts(self, reservation: Reservation) -> dict[Cap, float]:
        tokens, price = reservation.tokens, reservation.price
        return {
            "max_calls": reservation.role == self.counted_role,
            "max_tokens": sum(tokens),
            "max_cost": price.cost(*tokens) if price else 0,
        }

    def _fit(self, wanted: Reservation) -> Reservation | None:
        """None if it should wait for other reservations to come back."""
        cap = self._passed_by(wanted)
        if cap and wanted.margin and not self._margins:
            cap = self._passed_by(replace(wanted, margin=0))
        if cap is None:
            return wanted
        calls_used_up = cap == "max_calls" and not self._held[cap]
        return self._shorten(wanted, cap) if calls_used_up or not self._holders else None

    def _hold(self, reservation: Reservation, sign: int) -> None:
        self._holders += sign
        self._margins += sign * bool(reservation.margin)
        if reservation.input_tokens or reservation.output_tokens:
            for cap, amount in self._amounts(reservation).items():
                self._held[cap] += sign * amount
        elif reservation.role == self.counted_role:
            self._held["max_calls"] += sign
        if not self._holders:
            self._held.clear()  # of rounding errors

    def _room(self, cap: Cap) -> float:
        limit: float | None = getattr(self, cap)
        if limit is None:
            return math.inf
        used: dict[Cap, float] = {
            "max_calls": self._spent[f"{self.counted_role}_calls"]
            + self.kept_calls * self.overhead("max_calls"),
            "max_tokens": self._spent["input_tokens"] + self._spent["output_tokens"],
            "max_cost": self._known_cost,
        }
        return limit - used[cap] - self._held[cap]

    def _passed_by(self, reservation: Reservation) -> Cap | None:
        amounts = self._amounts(reservation).items()
        return next((cap for cap, amount in amounts if amount and amount > self._room(cap)), None)

    def _shorten(self, wanted: Reservation, cap: Cap) -> Reservation:
        tokens = wanted.output_tokens // 2
        while tokens >= wanted.thinking + SHORTEST_USEFUL_REPLY:
            shorter = replace(wanted, output_tokens=tokens)
            if not (passed := self._passed_by(replace(shorter, margin=0))):
                return shorter
            cap, tokens = passed, tokens // 2
        raise self._error(cap)

    def _error(self, cap: Cap) -> CapReached:
        limit = getattr(self, cap)
        amount = {
            "max_calls": count(limit, f"{self.counted_role} call"),
            "max_tokens": count(limit, "token"),
            "max_cost": f"${limit:,g}",
        }[cap]
        return CapReached(cap, f"The next call could pass the cap of {amount}. Raise {cap}.")
