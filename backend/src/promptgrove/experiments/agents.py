"""Stores the agent that an experiment file declares."""

from collections.abc import Collection, Mapping
from pathlib import Path, PurePath

from promptgrove.agents.code import code_files, code_fingerprint
from promptgrove.agents.files import read_files, read_text
from promptgrove.agents.versions import save_agent
from promptgrove.core.agents.spec import AgentSpec, Program
from promptgrove.core.errors import InputError, did_you_mean
from promptgrove.datasets.schemas import DatasetView
from promptgrove.datasets.starter import bare_user_template
from promptgrove.experiments.schemas import AgentEntry, ProgramEntry
from promptgrove.prompts.schemas import VersionView
from promptgrove.workspace.folder import Workspace

UNSEEN_CODE = (
    "Promptgrove cannot see what runs behind a URL. Whenever you deploy other code there, set or "
    "change agent.version, or its earlier replies are used again."
)


def store_agent(
    workspace: Workspace,
    path: Path,
    dataset: DatasetView,
    entry: AgentEntry,
    repeats: int,
    stand_ins: Mapping[str, str] | None = None,
    texts: Mapping[str, str] | None = None,
) -> VersionView:
    """`stand_ins` maps some of the agent's files to others, and `texts` to what they once held."""
    folder, roles = path.resolve().parent, dataset.roles
    files = read_files(workspace.home, folder, entry.files)
    files |= {PurePath(name).as_posix(): text for name, text in (texts or {}).items()}
    for name, other in (stand_ins or {}).items():
        if name not in files:
            raise InputError(f'"{name}" is not among agent.files.{did_you_mean(name, files)}')
        files[name] = read_text(workspace.home, folder / other)
    if isinstance(entry, ProgramEntry):
        settings = entry.model_dump(include=set(AgentSpec.model_fields))
        spec, files = AgentSpec(**settings, folder=""), entry.texts
    else:
        spec = located_agent(entry, folder, files, in_place=entry.in_place)
    template = entry.input or bare_user_template(
        [roles.conversation] if roles.conversation else roles.inputs
    )
    note = f"From {path.name}"
    return save_agent(workspace, dataset.id, spec, template, files, repeats=repeats, note=note)


def notices_on(entry: AgentEntry) -> list[str]:
    return [UNSEEN_CODE] if entry.http and not (entry.version or entry.watch) else []


def located_agent(
    program: Program, folder: Path, texts: Collection[str] = (), *, in_place: bool = False
) -> AgentSpec:
    return AgentSpec(
        **program.model_dump(include=set(Program.model_fields)),
        folder=str(folder),
        code=code_fingerprint(code_files(program, folder, texts)),
        in_place=in_place,
    )
