"""Files as a git commit holds them. Git is only ever asked to read."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from promptgrove.core.errors import InputError
from promptgrove.core.text.excerpts import shorten

# A hook sets these, and git would then take whichever folder it starts in for the top.
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE")


class NotInCommit(InputError):
    def __init__(self, path: Path, message: str) -> None:
        super().__init__(message)
        self.path = path


@dataclass(frozen=True)
class Commit:
    top: Path  # of the working tree
    ref: str
    sha: str

    @property
    def name(self) -> str:
        return self.sha[:8] if self.sha.startswith(self.ref) else f"{self.ref} ({self.sha[:8]})"

    def read(self, path: Path) -> bytes:
        """Links are followed as they stood then."""
        whole = Path(os.path.normpath(path))
        if not whole.is_relative_to(self.top):
            whole = path.resolve()
        if not whole.is_relative_to(self.top) or "\n" in str(whole):
            raise InputError(f"{path} is outside the repository, so it has no earlier form.")
        name = whole.relative_to(self.top).as_posix()
        asked = os.fsencode(f"{self.sha}:{name}\n")
        found = _git(self.top, "cat-file", "--batch", "--follow-symlinks", given=asked)
        header, _, content = found.stdout.partition(b"\n")
        if found.returncode:
            raise InputError(f"Git cannot read {name}: {_complaint(found)}")
        if header.endswith(b" missing") or header.split()[1:2] != [b"blob"]:
            raise NotInCommit(
                path,
                f"{name} did not exist at {self.name}, or git did not track it there, so there is "
                "nothing to compare against.",
            )
        return content[:-1]

    def holds(self, path: Path, content: bytes) -> bool:
        """Whatever line ends a checkout has given the file."""
        try:
            return self.read(path).splitlines() == content.splitlines()
        except NotInCommit:
            return False

    def tracked_files(self) -> set[Path]:
        return set(self._listed("ls-tree", "-r", "--name-only", self.sha))

    def untracked_entries(self) -> list[Path]:
        """Of the working tree, ignored ones included. A folder stands for all that is in it."""
        return self._listed("ls-files", "--others", "--directory")

    def write_into(self, folder: Path) -> None:
        """Through an index of its own, so that the repository's is left alone."""
        with TemporaryDirectory() as scratch:
            index = str(Path(scratch, "index"))
            for words in (("read-tree", self.sha), ("checkout-index", "-a", f"--prefix={folder}/")):
                found = _git(self.top, "-c", "core.splitIndex=false", *words, index=index)
                if found.returncode:
                    raise InputError(f"Git cannot copy the commit's files: {_complaint(found)}")

    def _listed(self, command: str, *words: str) -> list[Path]:
        found = _git(self.top, command, "-z", *words)
        if found.returncode:
            raise InputError(f"Git cannot list the repository's files: {_complaint(found)}")
        return [self.top / os.fsdecode(name) for name in found.stdout.split(b"\0") if name]


def find_commit(folder: Path, ref: str) -> Commit:
    if not ref.strip() or ref.startswith("-") or not ref.isprintable():
        raise InputError(f'"{shorten(ref)}" is not a git ref. Give a branch, a tag or a commit.')
    found = _git(folder, "rev-parse", "--show-toplevel")
    if found.returncode:
        if b"not a git repository" in found.stderr:
            raise InputError(f'{folder} is not in a git repository, so it has no "{ref}".')
        raise InputError(f"Git cannot read the repository of {folder}: {_complaint(found)}")
    top = Path(os.fsdecode(found.stdout.removesuffix(b"\n"))).resolve()
    if sha := _sha_of(top, ref):
        return Commit(top, ref, sha)
    if _sha_of(top, f"origin/{ref}"):
        raise InputError(f'The repository has no "{ref}". Did you mean "origin/{ref}"?')
    if _git(top, "rev-parse", "--is-shallow-repository").stdout.strip() == b"true":
        raise InputError(
            f'This is a shallow clone, which does not have "{ref}". Fetch that commit, or in '
            "GitHub Actions give actions/checkout fetch-depth: 0."
        )
    raise InputError(f'The repository has no branch, tag or commit "{ref}".')


def _sha_of(top: Path, ref: str) -> str:
    found = _git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
    sha = found.stdout.decode().strip()
    return sha if found.returncode == 0 and sha.isalnum() else ""


def _git(
    folder: Path, *words: str, given: bytes = b"", index: str | None = None
) -> subprocess.CompletedProcess[bytes]:
    variables = {k: v for k, v in os.environ.items() if k not in _OF_A_HOOK} | {"LC_ALL": "C"}
    variables |= {"GIT_INDEX_FILE": index} if index else {}
    try:
        return subprocess.run(
            ["git", "-C", folder, *words], input=given, capture_output=True, env=variables
        )
    except FileNotFoundError:
        raise InputError("Comparing against a commit needs git, which is not installed.") from None


def _complaint(found: subprocess.CompletedProcess[bytes]) -> str:
    return shorten(found.stderr.decode(errors="replace"), 400)
