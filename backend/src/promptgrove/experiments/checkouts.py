"""Copies of commits in the data folder, in which an agent's earlier code runs."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from promptgrove.agents.copies import link
from promptgrove.core.text.digests import fingerprint
from promptgrove.experiments.commits import Commit

FOLDER = ".commits"  # hidden, so that it is never taken for an agent's own code
COPIES_KEPT = 4


def checkout(home: Path, commit: Commit) -> Path:
    """What git does not track, such as an index or a virtual environment, is linked to."""
    copies = home.resolve() / FOLDER
    copy = copies / fingerprint(str(commit.top), commit.sha)[:16]
    copies.mkdir(exist_ok=True)
    if not copy.exists():
        with TemporaryDirectory(dir=copies, prefix=".") as scratch:
            commit.write_into(made := Path(scratch, "copy"))
            with suppress(OSError):  # another process has made it meanwhile
                made.rename(copy)
    for entry in commit.untracked_entries():
        twin = copy / entry.relative_to(commit.top)
        is_free = twin.parent.is_dir() and not (twin.exists() or twin.is_symlink())
        if is_free and entry.name != "__pycache__" and not copies.is_relative_to(entry):
            link(entry, twin)
    copy.touch()
    for old in sorted(copies.glob("[!.]*"), key=lambda each: -each.stat().st_mtime)[COPIES_KEPT:]:
        shutil.rmtree(old, ignore_errors=True)
    return copy
