"""What an endpoint's refusals say of its limit: is it on calls in flight, or on their rate?

A limit on calls in flight refuses none beside fewer calls than it has been seen to serve at once.
"""

import math
from bisect import bisect_left
from collections import deque

SHARE_MEMORY = 32  # calls
ACCEPTED_AFTER = 1.5  # times as long as a refusal takes
CONVINCING = 8  # refusals that agree on a limit, after others that did not


class Refusals:
    """Calls are numbered in the order of their starts."""

    def __init__(self) -> None:
        self._count = self._newest = 0
        self.share = 0.0  # of recent calls
        self.round_trip = 0.0  # of a refusal
        self.most_served = 0  # at once, for certain
        self._fewest_beside = math.inf  # a refused call
        self._agreeing = 0
        self._latest: deque[int] = deque(maxlen=3)
        self._numbers: list[int] = []  # of the calls in flight
        self._starts: list[float] = []

    def started(self, number: int, now: float) -> None:
        self._numbers.append(number)
        self._starts.append(now)
        self._count_served(now)

    def answered(self, number: int, now: float) -> None:
        self._count_served(now)
        self.share *= 1 - 1 / SHARE_MEMORY
        self.ended(number)

    def ended(self, number: int) -> None:
        place = bisect_left(self._numbers, number)
        del self._numbers[place], self._starts[place]

    def refused(self, number: int, seconds: float) -> None:
        self._count, self._newest = self._count + 1, max(self._newest, number)
        self._latest.append(number)
        self.share += (1 - self.share) / SHARE_MEMORY
        if seconds > ACCEPTED_AFTER * self.round_trip:  # it may have been counted as served
            self.most_served = 0
        self.round_trip = max(seconds, 0.9 * self.round_trip)

    def are_dense(self, window: float) -> bool:
        """At a real limit, the calls that take a refused one's place are refused too.

        Some providers also refuse at random, and slowing down for that would gain nothing.
        """
        span = max(self._latest) - min(self._latest) if len(self._latest) == 3 else math.inf
        return span <= max(2, window / 6) or self.share > (0.1 if window < 8 else 0.35)

    def fit_a_limit(self, beside: int, now: float, *, in_doubt: bool) -> bool:
        """Whether a limit on calls in flight explains the latest refusal and those before it."""
        self._fewest_beside = fewest = min(self._fewest_beside, beside)
        self._count_served(now)
        # A provider may free a call's place a moment after it has replied.
        slack = 0 if in_doubt or fewest <= 2 else 1 + fewest / 10
        if not beside or self.most_served > fewest + slack:
            self._agreeing, self._fewest_beside = 0, beside
            if in_doubt:
                self.most_served = min(self.most_served, beside)
            return False
        self._agreeing += 1
        return not in_doubt or (self._agreeing >= CONVINCING and fewest <= 1.1 * self.most_served)

    @property
    def accepted(self) -> int:
        """Of the calls up to the newest that was refused."""
        return self._newest - self._count

    @property
    def is_outgrown(self) -> bool:
        """Whether more calls have been served at once than the refusals seemed to allow."""
        return self.most_served > self._fewest_beside

    @property
    def limit(self) -> float | None:
        return self._fewest_beside if self._agreeing and not self.is_outgrown else None

    def _count_served(self, now: float) -> None:
        if self._count:
            served = bisect_left(self._starts, now - ACCEPTED_AFTER * self.round_trip)
            self.most_served = max(self.most_served, served)
