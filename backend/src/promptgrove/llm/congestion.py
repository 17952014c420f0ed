"""How many calls an endpoint takes at once, and how fast, learned from how it answers.

Providers push back in three ways, and each has its own remedy:

- refusals above some number of calls in flight: hold the window just under that number;
- refusals however few are in flight (a rate limit): space the calls out;
- no refusals, but a queue: shrink the window for as long as that makes replies faster.
"""

import math
import statistics
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from promptgrove.llm.pace import Pace
from promptgrove.llm.refusals import Refusals

FIRST_WINDOW = 4
# Refusals return far sooner than replies, so up to this size the window need not wait for replies.
BLIND_WINDOW = 32
BLIND_STEP_SECONDS = 0.008
LONGEST_BLIND_STEP = 0.6
# Slots gained for each reply. A set-back resets the gain, which then compounds, so that a limit
# is probed about once in 60 calls and yet one that was lifted is found soon.
FULL_GAIN = 2.0
CAUTIOUS_GAIN = 1 / 200
GAIN_GROWTH = 1.035
# Above this size the gain compounds by the round. Reply by reply, it would be full again before
# the first refusal of a probe had come back.
WIDE_WINDOW = 48
IDLE_SECONDS = 10  # a gap this long spoils the measurement of a rate
TIMER_SECONDS = 0.004
SWAMPED_SHARE = 0.3
LONG_WAIT_SECONDS = 2  # a provider that asks for more is not just full for a moment
COHORT = 16
QUEUE_SLOWDOWN = 3
QUEUE_NOISE_SECONDS = 0.1


@dataclass(slots=True)
class Ticket:
    """One call in flight."""

    number: int
    kind: Hashable
    started: float
    load: int  # calls in flight at its start, itself included
    replies_before: int
    interval: float  # the pace at its start
    cohort: list[float] | None


@dataclass
class _Latency:
    """Times one kind of call, in cohorts picked as they start: the first to end are not typical."""

    usual: float | None = None
    suspect: float | None = None  # the latency that made us shrink the window, as an experiment
    cohort: list[float] = field(default_factory=list)
    seats: int = COHORT


class Window:
    """Pure bookkeeping: the caller supplies the time, the waiting and the lock."""

    def __init__(self, ceiling: int) -> None:
        self.in_flight = 0
        self.size = float(min(FIRST_WINDOW, ceiling))
        self._ceiling = ceiling
        self._gain = FULL_GAIN
        self._blind_step = BLIND_STEP_SECONDS
        self._issued = self._replies = 0
        self._last_start = self._last_end = self._paused_until = -math.inf
        self._newest_answered = 0
        self._cut_at = 0  # tickets up to this one were issued before the window last shrank
        self._wait = 0.0  # of the call that was refused last
        # Beyond a size that was refused, calls start apart, in case it was only for their bunching.
        self._held_at, self._probe_gap = math.inf, 0.0
        self._refusals = Refusals()
        self._pace = Pace(0)
        self._latencies: defaultdict[Hashable, _Latency] = defaultdict(_Latency)

    def opens_at(self) -> float:
        """When the next call may start; infinity if another must end first."""
        gap = self._pace.interval
        if self.in_flight >= int(self.size):
            if self.in_flight >= min(BLIND_WINDOW, self._ceiling):
                return math.inf
            gap = max(gap, self._blind_step)
        elif self.in_flight >= self._held_at:
            gap = max(gap, self._probe_gap)
        return max(self._paused_until, self._pace.closed_until, self._last_start + gap)

    def start(self, kind: Hashable, now: float, waiting: int) -> Ticket:
        """Only calls of one `kind` have their latencies compared."""
        if not self.in_flight and now > max(self._last_end, self.opens_at()) + IDLE_SECONDS:
            self._issued = self._cut_at = self._newest_answered = 0
            self._refusals, self._pace = Refusals(), Pace(now)
        self.in_flight += 1
        self._issued += 1
        # Timers are coarse, so at a very fast pace a late start is made up for.
        interval, due = self._pace.interval, self._last_start + self._pace.interval
        is_fast = 0 < interval < TIMER_SECONDS
        self._last_start = min(now, max(due, now - TIMER_SECONDS)) if is_fast else now
        self._refusals.started(self._issued, now)
        # Near a job's end the pace is held, as the window is.
        if interval and waiting * interval > min(self._wait, LONG_WAIT_SECONDS):
            self._pace.speed_up()
        if self.in_flight > self.size:
            self.size = self.in_flight
            if self._refusals.is_outgrown:
                self._gain = FULL_GAIN
                self._blind_step = max(BLIND_STEP_SECONDS, 0.7 * self._blind_step)
        latency = self._latencies[kind]
        seated = latency.seats > 0
        latency.seats -= seated
        cohort = latency.cohort if seated else None
        return Ticket(self._issued, kind, now, self.in_flight, self._replies, interval, cohort)

    def answered(self, ticket: Ticket, now: float, timeout: float, waiting: int) -> None:
        self.in_flight -= 1
        self._replies += 1
        self._last_end = now
        self._newest_answered = max(self._newest_answered, ticket.number)
        self._refusals.answered(ticket.number, now)

        latency, seconds = self._latencies[ticket.kind], now - ticket.started
        if ticket.cohort is latency.cohort:
            latency.cohort.append(seconds)
            if len(latency.cohort) >= COHORT * 3 // 4:  # stragglers are not waited for
                self._look_for_a_queue(latency, ticket.load)
        self._probe_gap = (latency.usual or seconds) / (1.5 * (self.in_flight + 2))
        if self.size >= self._ceiling:
            return
        # A reply vouches for a few times the load that it met, and for less if it was slow.
        usual = (latency.usual or seconds) + QUEUE_NOISE_SECONDS / 4
        vouched = (QUEUE_SLOWDOWN + 1) * ticket.load * usual / max(seconds, usual)
        in_use = self.in_flight + 1 >= self.size / 2
        if in_use and self.size < vouched and latency.suspect is None and seconds < timeout / 4:
            self.size = max(self.size, min(self.size + self._gain, self._most(now, usual, waiting)))
        growth = GAIN_GROWTH ** min(1, WIDE_WINDOW / self.size)
        self._gain = min(self._gain * growth, FULL_GAIN)

    def _most(self, now: float, usual: float, waiting: int) -> float:
        """Near a job's end a known limit is not probed: a refused call would finish last."""
        is_ending = waiting < self.size * (self._wait / usual + 1)
        limit = self._refusals.limit if is_ending and not self._pace.interval else None
        return limit or self._ceiling

    def failed(self, ticket: Ticket, now: float) -> None:
        """The call ended in a way that says nothing about load."""
        self.in_flight -= 1
        self._last_end = now
        self._refusals.ended(ticket.number)
        latency = self._latencies[ticket.kind]
        latency.seats += ticket.cohort is latency.cohort

    def timed_out(self, ticket: Ticket, now: float) -> None:
        self.failed(ticket, now)
        overtaken = self._newest_answered > ticket.number  # then it hung, and was in no queue
        if not overtaken and ticket.number > self._cut_at:
            self._shrink(ticket.load / 2)

    def refused(
        self, ticket: Ticket, now: float, wait: float, asked: float | None, *, of_rate: bool
    ) -> None:
        """The call will `wait`, and the provider `asked` for a wait, if it did.

        An overloaded server's refusal is not `of_rate`: once it is back, so is full speed.
        """
        self.failed(ticket, now)
        self._wait = wait
        refusals, pace = self._refusals, self._pace
        refusals.refused(ticket.number, now - ticket.started)
        if of_rate:
            pace.note_refusal(ticket.started, refusals.accepted, ticket.interval)
        beside = self.in_flight + self._replies - ticket.replies_before
        is_paced = bool(pace.interval)
        if now < self._paused_until or (beside and not (is_paced or refusals.are_dense(self.size))):
            return
        is_long = (asked or 0) > LONG_WAIT_SECONDS
        if refusals.fit_a_limit(beside, now, in_doubt=is_paced) and not is_long:
            self._hold_at_a_limit(ticket, of_rate)
        elif of_rate:
            self._gain, self._blind_step, self._held_at = FULL_GAIN, BLIND_STEP_SECONDS, math.inf
            self.size = max(self.size, refusals.most_served)
            if asked and is_long:
                self._paused_until = now + asked
                pace.pause(self._paused_until)
            else:
                pace.slow_down(asked, is_swamped=refusals.share > SWAMPED_SHARE)
        else:
            self._shrink(1)
            self._gain, self._paused_until = FULL_GAIN, now + wait

    def _hold_at_a_limit(self, ticket: Ticket, of_rate: bool) -> None:
        if ticket.number > self._cut_at:
            # A rate limit with a small burst looks the same at first, but takes a later call.
            step = 2 * max(self._blind_step, self._refusals.round_trip)
            self._shrink(self.in_flight)
            if of_rate and step < LONGEST_BLIND_STEP:
                self._blind_step = step
        self._held_at = self.size = max(1, min(self.size, self.in_flight))

    def _shrink(self, size: float) -> None:
        self.size = max(1, min(self.size, size))
        self._gain = CAUTIOUS_GAIN
        self._blind_step = math.inf
        self._cut_at = self._issued

    def _look_for_a_queue(self, latency: _Latency, load: int) -> None:
        seconds = statistics.median(latency.cohort)
        suspect, latency.suspect = latency.suspect, None
        latency.cohort, latency.seats = [], COHORT
        if latency.usual is None:
            latency.usual = seconds
        elif suspect is not None and seconds > 0.75 * suspect:
            # Half the load was no faster: the work has become slower, and there is no queue.
            latency.usual = seconds
            self._gain = FULL_GAIN
        elif seconds < latency.usual:
            latency.usual = (latency.usual + seconds) / 2
        elif seconds > QUEUE_SLOWDOWN * latency.usual + QUEUE_NOISE_SECONDS and load >= 4:
            latency.suspect = seconds
            self._shrink(load / 2)
