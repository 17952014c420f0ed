"""A job's progress on standard error: a bar on a terminal, and occasional lines elsewhere."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from promptgrove.cli.output import console, say
from promptgrove.jobs.following import Watcher
from promptgrove.jobs.schemas import JobView, describe_spend
from promptgrove.runtime import in_foreground
from promptgrove.workspace import Workspace

SECONDS_BETWEEN_LINES = 10


def with_progress(workspace: Workspace) -> Callable[[int], JobView]:
    def run(job_id: int) -> JobView:
        with _bar() if console(stderr=True).is_terminal else _lines() as watch:
            return in_foreground(workspace, watch)(job_id)

    return run


@contextmanager
def _bar() -> Iterator[Watcher]:
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=20),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.fields[spend]}", markup=False, style="dim"),
    )
    with Progress(*columns, console=console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None, spend="")
        yield lambda job: bar.update(
            task,
            description=job.phase or "Starting",
            completed=job.done,
            total=job.total or None,
            spend=f"${job.spend.cost:.4f}" if job.spend.cost else "",
        )


@contextmanager
def _lines() -> Iterator[Watcher]:
    due = 0.0

    def watch(job: JobView) -> None:
        nonlocal due
        if job.total and (time.monotonic() >= due or not job.active):
            due = time.monotonic() + SECONDS_BETWEEN_LINES
            line = f"{job.phase}: {job.done:,} of {job.total:,} ({describe_spend(job.spend)})"
            say(line, stderr=True)

    yield watch
