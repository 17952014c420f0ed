"""What a function opens before it does its work."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from promptgrove.api.arguments import describe
from promptgrove.api.calling import Caller
from promptgrove.api.keys import PathName
from promptgrove.api.programs import Host
from promptgrove.api.progress import shown_progress
from promptgrove.callables.hosting import Hosted
from promptgrove.core.errors import InputError
from promptgrove.experiments.against import with_earlier
from promptgrove.experiments.files import ExperimentFile
from promptgrove.experiments.loading import Loaded, load
from promptgrove.experiments.service import JobFailed, RunJob
from promptgrove.jobs.schemas import JobView
from promptgrove.llm.calls import Stopped
from promptgrove.runtime import in_foreground
from promptgrove.tabular.frames import Frame
from promptgrove.workspace.folder import Workspace, open_workspace


@dataclass(frozen=True)
class Opened:
    workspace: Workspace
    loaded: Loaded
    run: RunJob
    frame: Frame | None
    hosted: list[Hosted]


@contextmanager
def opened(
    caller: Caller,
    experiment: PathName | None,
    keys: Mapping[str, Any],
    section: str = "",
    load: Callable[[Workspace, ExperimentFile], Loaded] = load,
    against: str | None = None,
) -> Iterator[Opened]:
    """`section` is the experiment's section whose keys may be given bare."""
    arguments = dict(keys)
    progress, on_progress = arguments.pop("progress", None), arguments.pop("on_progress", None)
    with ExitStack() as stack:
        host = Host(caller, stack)
        described = describe(host, experiment, arguments, section)
        file, compare = described.file, described.file.experiment.compare
        if against is not None:
            if "challenger" in arguments:
                raise InputError("Give a challenger or against, not both.")
            file = with_earlier(file, against)
        elif section == "compare" and arguments and not (compare and compare.challenger):
            raise InputError('Give a challenger, such as challenger={"system": "Be brief."}.')
        workspace = stack.enter_context(open_workspace())
        loaded = load(workspace, file)
        loaded = replace(loaded, notices=[*loaded.notices, *host.notices])

        def run(job_id: int) -> JobView:
            def watch(job: JobView) -> None:
                if caller.interrupted.is_set():
                    raise Stopped
                show(job)
                if on_progress:
                    on_progress(job)

            with shown_progress(progress) as show:
                return in_foreground(workspace, watch)(job_id)

        try:
            yield Opened(workspace, loaded, run, described.frame, host.hosted)
        except JobFailed as failure:  # a debugger can then enter the user's own code
            errors = (each.last_error for each in host.hosted if each.name in str(failure))
            raise failure from next(filter(None, errors), None)
