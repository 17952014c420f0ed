"""Writing a candidate into a prompt's or an agent's files. No HTTP request comes here."""

import json
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from promptgrove.agents.files import FileChange, changes_to_apply, edited_since, write_changes
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.text.diffs import diff_text
from promptgrove.datasets.starter_tools import stored_tools
from promptgrove.db.database import require
from promptgrove.db.tables.datasets import Dataset
from promptgrove.db.tables.jobs import Job
from promptgrove.db.tables.optimizations import Optimization
from promptgrove.db.tables.prompts import Version
from promptgrove.experiments.prompt_files import PromptFiles
from promptgrove.experiments.seen_files import is_in_a_repository, seen_path, seen_text
from promptgrove.optimizations.candidates import candidate_version
from promptgrove.optimizations.views import candidate_in
from promptgrove.prompts.stored import prompt_of
from promptgrove.tabular.files import write_file
from promptgrove.workspace.folder import Workspace


@dataclass(frozen=True)
class Application:
    home: Path
    folder: Path
    changes: dict[Path, FileChange]
    seen: tuple[Path, str] | None = None  # the record of the search's rows, for a repository

    @property
    def names(self) -> list[str]:
        return [Path(os.path.relpath(path, self.folder)).as_posix() for path in self.changes]

    @property
    def diff(self) -> str:
        return "\n".join(
            diff_text(change.old_text, change.new_text, name, name)
            for name, change in zip(self.names, self.changes.values(), strict=True)
        )

    def write(self) -> None:
        write_changes(self.home, self.changes)
        if self.changes and self.seen:
            write_file(self.seen[0], [self.seen[1].encode()])


def plan_application(
    workspace: Workspace, optimization_id: int, candidate_id: int, into: Path | None = None
) -> Application:
    """`into` is an experiment file to take the place of the one that the run came from."""
    with workspace.db.write() as session:
        stored = require(session, Optimization, optimization_id)
        candidate = candidate_in(stored, candidate_id)[1]
        baseline = require(session, Version, stored.setup["versions"][0])
        winner = candidate_version(session, stored, candidate) if candidate_id else baseline
        source = require(session, Job, stored.job_id).params.get("source")
        dataset = require(session, Dataset, stored.dataset_id)
    home, seen = workspace.home, None
    experiment = into or (source and "prompt" not in source and Path(source["path"]))
    if experiment and is_in_a_repository(experiment):
        seen = seen_path(experiment), seen_text(workspace.db, dataset, candidate.texts)
    if baseline.agent and baseline.agent.get("program"):
        raise InputError(
            f"Run {optimization_id} optimized a program's texts, which have no files. Promote them."
        )
    if baseline.agent:
        folder = into.resolve().parent if into else Path(baseline.agent["folder"])
        changes = changes_to_apply(home, folder, baseline.files or {}, candidate.texts)
        return Application(home, folder, changes, seen)
    if into:
        source = {"path": into.resolve()}
    if source is None:
        raise InputError(
            f"Run {optimization_id} does not say which files hold its prompt. Name an experiment "
            "file with --into, or promote the winner."
        )
    files = PromptFiles(Path(source["path"]), source.get("prompt"))
    tools = stored_tools(workspace.db, stored.dataset_id)
    _change(files, prompt_of(baseline), prompt_of(winner), tools, source.get("is_bare", False))
    return Application(home, files.path.parent, files.changes, seen)


def _change(files: PromptFiles, baseline: Prompt, winner: Prompt, tools: Any, bare: bool) -> None:
    """`tools` came with the dataset. A `bare` run began with a task, and no prompt."""

    def loads_as(prompt: Prompt) -> bool:
        if (own := files.prompt) is None:
            return bare and prompt == baseline
        own = replace(own, tools=own.tools or tools or None)
        return own == prompt and json.dumps(own.options) == json.dumps(prompt.options)

    if loads_as(winner):
        return
    if not loads_as(baseline):
        now = files.prompt.texts() if files.prompt else {}
        edited = (name for name, text in baseline.texts().items() if now.get(name, text) != text)
        raise edited_since(files.file_of(next(edited, "")).name)
    keeps_stored_tools = winner.tools == tools and not (files.prompt and files.prompt.tools)
    files.hold(replace(winner, tools=None) if keeps_stored_tools else winner)
    if not loads_as(winner):
        raise InputError(
            f"{files.path.name} would not load as the winner, as when one file holds two of its "
            "texts. Nothing was written. Take the changes from `promptgrove diff`."
        )
