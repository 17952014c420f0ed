"""A job's progress on standard error: a bar on a terminal, and occasional lines elsewhere."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from promptgrove.cli.output import console, say
from promptgrove.core.text.excerpts import printable
from promptgrove.jobs.following import Watcher
from promptgrove.jobs.schemas import JobView, describe_spend
from promptgrove.runtime import in_foreground
from promptgrove.workspace.folder import Workspace

SECONDS_BETWEEN_LINES = 10
SECONDS_BETWEEN_JSON_LINES = 1


def with_progress(workspace: Workspace, *, as_json: bool = False) -> Callable[[int], JobView]:
    def run(job_id: int) -> JobView:
        on_terminal = sys.stderr.isatty() and not as_json
        with _bar() if on_terminal else _lines(as_json) as watch:
            return in_foreground(workspace, watch)(job_id)

    return run


def warn(text: str, *, as_json: bool = False) -> None:
    if as_json:
        _json_line("warning", {"message": text})
    else:
        say(text, "yellow", stderr=True)


def _bar() -> AbstractContextManager[Watcher]:
    from promptgrove.jobs.bar import progress_bar  # without a terminal, Rich need not load

    return progress_bar(console(stderr=True))


@contextmanager
def _lines(as_json: bool) -> Iterator[Watcher]:
    due, shown = 0.0, ""

    def watch(job: JobView) -> None:
        nonlocal due, shown
        if not job.total or (job.active and time.monotonic() < due):
            return
        due = time.monotonic() + (SECONDS_BETWEEN_JSON_LINES if as_json else SECONDS_BETWEEN_LINES)
        if as_json:
            _json_line("progress", job.model_dump(mode="json"))
        else:
            line = f"{job.phase}: {job.done:,} of {job.total:,} ({describe_spend(job.spend)})"
            if line != shown:
                print(printable(line), file=sys.stderr, flush=True)
            shown = line

    yield watch


def _json_line(event: str, fields: dict[str, object]) -> None:
    print(json.dumps({"event": event, **fields}), file=sys.stderr, flush=True)
