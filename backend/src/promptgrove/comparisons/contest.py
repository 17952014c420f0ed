"""One row's contest: both versions' outputs, their scores, and a pairwise judge's choice."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Collection, Sequence
from typing import NamedTuple

from promptgrove.comparisons.planning import Plan
from promptgrove.comparisons.umpires import Pair, Umpire
from promptgrove.core.concurrency import all_of
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.datasets.rows import Row, load_rows
from promptgrove.datasets.states import PAGE_ROWS
from promptgrove.db.arrays import Flags
from promptgrove.llm.calls import Stopped
from promptgrove.runs.pipeline import Pipeline
from promptgrove.runs.results import Result, load_results
from promptgrove.runs.subjects import subject_of

Stored = dict[tuple[int, int], Result]  # of one row, by version and repeat


class Entry(NamedTuple):
    """One row that needs a call, or else several in a row that need none."""

    places: range  # in the comparison's order
    due: tuple[Row, Stored] | None = None


class Contest(NamedTuple):
    places: range
    pairs: Sequence[Pair] = ()  # by repeat, where calls were due


class Contests:
    def __init__(self, plan: Plan, pipeline: Pipeline, umpire: Umpire | None) -> None:
        self._plan, self._setup, self._pipeline = plan, plan.setup, pipeline
        self._umpire, self._versions = umpire, [v.id for v in plan.versions]
        self.blames_the_baseline = False  # for a blank or a time-out, beside an answer
        self._subjects = {
            version.id: subject_of(plan.dataset, version)
            for version in plan.versions
            if plan.setup.generate and version.output_column is None
        }

    async def entries(self, positions: list[int], finished: Flags) -> AsyncIterator[Entry]:
        """A sequential test may stop at any row, so it gets them one by one."""
        most = 1 if self._setup.options.sequential else PAGE_ROWS
        for start in range(0, len(positions), PAGE_ROWS):
            await self._pipeline.work.writer.keep_up()
            stop = min(start + PAGE_ROWS, len(positions))
            lacking = ((~finished[start:stop]).nonzero()[0] + start).tolist()
            page = [positions[place] for place in lacking]
            loaded = await asyncio.to_thread(self._load, page) if page else []
            for place, due in zip([*lacking, stop], [*loaded, None], strict=True):
                for first in range(start, place, most):
                    yield Entry(range(first, min(first + most, place)))
                if due:
                    yield Entry(range(place, place + 1), due)
                start = place + 1

    def hold(self, entry: Entry) -> Awaitable[Contest]:
        if self._pipeline.work.halt.is_set():
            raise Stopped
        return self._complete(entry)

    async def _complete(self, entry: Entry) -> Contest:
        if entry.due is None:
            return Contest(entry.places)
        repeats = range(self._setup.repeats)
        return Contest(entry.places, await all_of(self._pair(*entry.due, n) for n in repeats))

    def _load(self, page: Collection[int]) -> list[tuple[Row, Stored]]:
        dataset = self._plan.dataset
        stored: defaultdict[int, Stored] = defaultdict(dict)
        with self._pipeline.work.workspace.db.read() as session:
            for version_id in self._versions:
                results = load_results(session, version_id, page, dataset=dataset)
                for (position, repeat), result in results.items():
                    stored[position][version_id, repeat] = result
            return [(row, stored[row.position]) for row in load_rows(session, dataset, page)]

    async def _pair(self, row: Row, earlier: Stored, repeat: int) -> Pair:
        pipeline = self._pipeline
        sides = [(self._subjects.get(v), earlier.get((v, repeat))) for v in self._versions]
        results = await all_of(pipeline.complete(s, row, repeat, stored) for s, stored in sides)
        targets = (subject.target for subject in self._subjects.values())
        # That one model answers does not show that another's provider is well.
        if len({(t.name, t.base_url) for t in targets if isinstance(t, ModelSpec)}) <= 1:
            status = results[0].status
            pipeline.blame_silence(
                [r for r, (_, old) in zip(results, sides, strict=True) if r is not old]
            )
            self.blames_the_baseline |= results[0].status != status
        if self._umpire:
            return await self._umpire.pair(row, results[0], results[-1])
        return Pair(results[0], results[-1])
