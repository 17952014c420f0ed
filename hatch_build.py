"""Builds the web page into the wheel."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildPage(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a checkout builds its page with `make web`
            return
        root = Path(self.root)
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Promptgrove's page needs Node.js 20 or later, with npm.")
        frontend = root / "frontend"
        if not (frontend / "node_modules").is_dir():
            subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=frontend, check=True)
        subprocess.run([npm, "run", "build"], cwd=frontend, check=True)

        built_ins = (root / "evaluations").glob("*.py")
        example = (root / "examples" / "bike_share").glob("*.*")
        for path in (*built_ins, *example):
            packed = Path("promptgrove") / path.relative_to(root)
            build_data["force_include"][str(path)] = packed.as_posix()
