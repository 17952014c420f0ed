"""How long a server worked on a call, without the time that it queued behind our other calls.

A server with few slots answers in the order of asking, and takes longer the more calls are ahead.
A call's time is corrected only where both show, so that a busy but parallel server's is not.
"""

from bisect import bisect_left
from dataclasses import dataclass


@dataclass(slots=True)
class _Start:
    time: float
    load: int
    ended: int
    overtaken: int


class ServiceTimes:
    """Calls are numbered in the order of their starts."""

    def __init__(self) -> None:
        self._starts: dict[int, _Start] = {}
        self._numbers: list[int] = []
        self._ended = 0
        self._overtaken = 0  # for each reply so far, the earlier calls that it left behind
        self._last_end = 0.0
        self._unqueued: float | None = None  # the seconds of a call that can hardly have queued

    def started(self, number: int, now: float) -> None:
        self._numbers.append(number)
        self._starts[number] = _Start(now, len(self._numbers), self._ended, self._overtaken)

    def failed(self, number: int) -> None:
        del self._starts[number], self._numbers[bisect_left(self._numbers, number)]

    def answered(self, number: int, now: float) -> float:
        start = self._starts[number]
        self._overtaken += (left_behind := bisect_left(self._numbers, number))
        self._ended += 1
        self.failed(number)
        seconds, gap = now - start.time, now - max(start.time, self._last_end)
        self._last_end = now
        if self._unqueued is None or gap >= 0.6 * seconds:
            self._unqueued = gap if start.load == 1 else max(gap, self._unqueued or 0)
            return seconds
        replies = self._ended - start.ended
        disorder = (self._overtaken - start.overtaken) / replies
        slots = start.load * self._unqueued / seconds  # by Little's law
        is_straggler = replies + left_behind - start.load > 2 + start.load / 4
        if is_straggler or start.load < 1.5 * (slots + 4 * disorder):
            return seconds
        if slots < 1.5 and disorder < 0.25:
            return gap
        return max(self._unqueued, seconds * (4 * disorder + 1) / start.load)
