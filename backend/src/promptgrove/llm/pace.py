"""The gap between calls under a rate limit, learned from what the provider accepts.

At two refusals the provider's allowance was empty, so it accepted no more than its rate between
them. A refusal falls back to that rate, and each call after it goes a little faster.
"""

import math
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

# Shares of the rate, gained at each start. The gain compounds, so a lifted limit is found soon.
CAUTIOUS_GAIN = 0.001
FULL_GAIN = 0.05
GAIN_GROWTH = 1.04
MOST_GAIN_A_SECOND = 0.7
SURE_RUN = 48  # accepted calls that are enough to measure a rate by
REMEMBERED_SHUT_OUTS = 12
REGULAR_RUNS = 6
# Between tries at a provider that takes none, and does not say how long to wait.
SHORTEST_PROBE_SECONDS, LONGEST_PROBE_SECONDS = 0.05, 4


@dataclass(frozen=True)
class _Mark:
    time: float
    accepted: int  # calls, before that time

    def rate_since(self, earlier: "_Mark") -> float:
        return (self.accepted - earlier.accepted) / max(self.time - earlier.time, 1e-4)


class Pace:
    """Refusals with no accepted call between them are one shut-out."""

    def __init__(self, now: float) -> None:
        self.interval = 0.0
        self.closed_until = -math.inf
        self._gain = CAUTIOUS_GAIN
        self._held_for = 0  # starts before it gains again
        self._first = self._last = _Mark(now, 0)  # the last is of the latest refused call
        self._ends: deque[_Mark] = deque(maxlen=REMEMBERED_SHUT_OUTS)
        self._shut_out_at = -math.inf
        self._too_fast = math.inf  # the rate that led to this shut-out
        self._proven = 0.0  # the highest that was kept up, so that random refusals cannot stall us

    def speed_up(self) -> None:
        self._held_for -= 1
        if self._held_for < 0:
            self.interval /= 1 + self._gain
            most = min(FULL_GAIN, MOST_GAIN_A_SECOND * self.interval)
            self._gain = max(self._gain, min(self._gain * GAIN_GROWTH, most))

    def note_refusal(self, started: float, accepted: int, interval: float) -> None:
        """Whatever its cause. `accepted` counts the calls up to the newest that was refused."""
        last = self._last
        run = accepted - last.accepted
        if run > 0 or last is self._first:
            self._shut_out_at = started
        # Calls that are not spaced may arrive in any order, so a few among refusals say nothing.
        if run >= (1 if interval else SURE_RUN / 4) and last is not self._first:
            sure = (end for end in self._ends if last.accepted - end.accepted >= SURE_RUN)
            self._proven = max([self._proven, *map(last.rate_since, sure)])
            self._ends.append(last)
            self._too_fast = 1 / interval if interval else math.inf
        self._last = _Mark(max(started, last.time), accepted)
        while self._ends and self._ends[-1].accepted >= accepted:  # its run was refused after all
            self._ends.pop()

    def slow_down(self, asked: float | None, *, is_swamped: bool) -> None:
        """Put the latest refusal down to a rate limit. If we swamp it, that limit has fallen."""
        last, shut_for = self._last, self._last.time - self._shut_out_at
        self._proven *= 0.9 if is_swamped or self._is_regular() else 1
        rate, run = self._measure()
        self._gain = CAUTIOUS_GAIN if last.accepted >= SURE_RUN / 2 else FULL_GAIN
        # A limit that is counted in windows refuses nothing until a window is nearly used up.
        self._held_for = run if run >= SURE_RUN and shut_for * rate > 3 else 0
        if rate and self._too_fast < math.inf and run < SURE_RUN:
            # Where no burst is allowed, a call that is a little early wastes a whole turn, so the
            # limit lies between what was accepted and what was tried.
            rate = min(max(rate, 0.95 * self._proven), 0.99 * self._too_fast)
            room = math.log(self._too_fast / rate)
            rate *= math.exp(room / 4) if room < 1.5 else 1
            self._gain = max(CAUTIOUS_GAIN, min(room, 0.7) / SURE_RUN)
        self.interval = 1 / rate if rate else 0
        # With no rate to go by yet, the gaps double.
        is_known = rate and self._ends
        probe = shut_for / 2 if is_known else max(shut_for, SHORTEST_PROBE_SECONDS)
        probe = min(probe, asked or LONGEST_PROBE_SECONDS)
        self.closed_until = max(self.closed_until, last.time + probe)

    def pause(self, until: float) -> None:
        """The provider has said when its next window opens, so all of that may be used."""
        self._last, self.closed_until = _Mark(until, self._last.accepted), until
        rate, run = self._measure()
        self.interval, self._held_for = 1 / rate if rate else 0, 0
        self._gain = FULL_GAIN if run >= SURE_RUN else CAUTIOUS_GAIN

    def _is_regular(self) -> bool:
        """A pace that is steadily too fast is refused at even steps, as chance would not be."""
        runs = [b.accepted - a.accepted for a, b in pairwise(self._ends)][-REGULAR_RUNS:]
        return len(runs) == REGULAR_RUNS and 2 < min(runs) >= 0.8 * max(runs) - 1

    def _measure(self) -> tuple[float, int]:
        """The best rate since an earlier shut-out, and the calls accepted since the latest."""
        ends = self._ends or [self._first]  # the first calls flatter it, with any burst
        return max(map(self._last.rate_since, ends)), self._last.accepted - ends[-1].accepted
