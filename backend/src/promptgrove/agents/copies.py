"""Temporary copies of an agent's folder, each with one candidate's files in it."""

import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import mkdtemp

from promptgrove.core.agents.file_texts import bytes_like
from promptgrove.core.agents.spec import is_code
from promptgrove.core.text.digests import fingerprint


class Copies:
    """Code is copied, so that it finds the files beside itself. All else is linked to."""

    def __init__(self, folder: Path, code: Sequence[Path]) -> None:
        self._folder = folder
        inside = (path for path in code if path.is_relative_to(folder))
        self._code = [path for path in inside if is_code(path.name) or os.access(path, os.X_OK)]
        self._made: dict[str, Path] = {}

    def holding(self, files: Mapping[str, str]) -> Path:
        if (key := fingerprint(files)) not in self._made:
            self._made[key] = copy = Path(mkdtemp(prefix="promptgrove-"))
            self._fill(copy, {self._folder / name: text for name, text in files.items()})
        return self._made[key]

    def translate(self, word: str, copy: Path) -> str:
        """A command's word, pointed at the copy if it is the full path of a copied file."""
        if Path(word).is_relative_to(self._folder):
            twin = copy / Path(word).relative_to(self._folder)
            if twin.exists() and twin.resolve().is_relative_to(copy.resolve()):
                return str(twin)
        return word

    def close(self) -> None:
        for copy in self._made.values():
            shutil.rmtree(copy, ignore_errors=True)

    def _fill(self, copy: Path, texts: Mapping[Path, str]) -> None:
        own = {*self._code, *texts}
        folders = {up for path in own for up in path.parents if up.is_relative_to(self._folder)}
        for folder in sorted(folders):
            for entry in folder.iterdir():
                twin = copy / entry.relative_to(self._folder)
                if entry in folders:
                    twin.mkdir()
                elif entry in texts:
                    twin.write_bytes(bytes_like(entry.read_bytes(), texts[entry]))
                    shutil.copymode(entry, twin)
                elif entry in own and not entry.is_symlink():
                    shutil.copy2(entry, twin)
                elif entry.name != "__pycache__":
                    link(entry, twin)


def link(entry: Path, twin: Path) -> None:
    try:
        twin.symlink_to(entry, entry.is_dir())
    except OSError:  # Windows gives that right only to administrators, or in developer mode
        if entry.is_file():
            _share(entry, twin)
        elif entry.is_dir():
            _share_folder(entry, twin)


def _share(file: Path | str, twin: Path | str) -> None:
    try:
        os.link(file, twin)
    except OSError:  # it is on another drive
        shutil.copy2(file, twin)


def _share_folder(folder: Path, twin: Path) -> None:
    if sys.platform == "win32":
        from _winapi import CreateJunction  # a link that needs no right

        CreateJunction(str(folder), str(twin))
    else:
        shutil.copytree(folder, twin, copy_function=_share, ignore_dangling_symlinks=True)
