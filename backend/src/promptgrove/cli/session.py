"""What a command opens before it does its work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from promptgrove.experiments.files import read_experiment
from promptgrove.experiments.importing import pending_changes
from promptgrove.experiments.loading import Loaded, load
from promptgrove.experiments.service import rehearsal
from promptgrove.workspace.folder import Workspace, open_workspace


@contextmanager
def loaded_experiment(
    path: Path,
    *,
    dry_run: bool = False,
    against: str | None = None,
    load: Callable[..., Loaded] = load,
) -> Iterator[tuple[Workspace, Loaded]]:
    file = read_experiment(path)
    if against is not None:
        from promptgrove.experiments.against import with_earlier

        file = with_earlier(file, against)
    with (
        open_workspace() as real,
        rehearsal(real) if dry_run else nullcontext(real) as workspace,
    ):
        if dry_run and (changes := pending_changes(real, file)):
            from promptgrove.cli.dataset_changes import show_preview

            show_preview(changes, stderr=True)
        yield workspace, load(workspace, file, dry_run=dry_run)
