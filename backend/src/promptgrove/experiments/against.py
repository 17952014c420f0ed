"""An experiment's prompt and model, or its agent, as they stood at a commit, to be the baseline."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

from promptgrove.core.agents.file_texts import text_of
from promptgrove.core.errors import InputError
from promptgrove.core.schemas.validation import validate
from promptgrove.experiments.commits import Commit, NotInCommit, find_commit
from promptgrove.experiments.files import Earlier, ExperimentFile, read_keys
from promptgrove.experiments.references import References
from promptgrove.experiments.schemas import Experiment, ProgramEntry
from promptgrove.tabular.files import read_bytes

_OF_THE_CODE = ("python", "command", "files", "watch")


class NoBaseline(InputError):
    """Nothing is wrong with the experiment, but no commit can be its baseline."""


def with_earlier(file: ExperimentFile, ref: str) -> ExperimentFile:
    _check_has_a_past(file)
    commit = find_commit(file.folder, ref)
    try:
        keys = read_keys(file.path.resolve(), commit.read) if file.is_on_disk else {}
        if not isinstance(keys, dict):
            raise InputError(f"{file.path.name} was no experiment file.")
        keys |= deepcopy(file.given)
        earlier = (_agent if keys.get("agent") else _prompt)(file, commit, keys)
    except NotInCommit as error:
        raise (NoBaseline(str(error)) if error.path == file.path.resolve() else error) from None
    except InputError as error:
        raise InputError(f"At {commit.name}: {error}") from None
    return replace(file, earlier=earlier)


def _check_has_a_past(file: ExperimentFile) -> None:
    """Each of these would pass as unchanged, whatever had changed."""
    experiment, agent = file.experiment, file.experiment.agent
    if experiment.is_matrix:
        raise NoBaseline("A matrix has no single prompt to compare against a commit.")
    if isinstance(agent, ProgramEntry):
        raise NoBaseline("A program cannot be read from a commit. Give a challenger instead.")
    if agent and agent.http and not agent.files:
        raise NoBaseline("No commit holds what runs behind a URL, and the agent lists no files.")
    if not agent and experiment.prompt is None:
        raise NoBaseline(f"{file.path.name} has no prompt to compare against a commit.")
    if "prompt" in file.given and not file.origins:
        raise NoBaseline("No commit holds a prompt that is an argument. Give it file:// texts.")


def _prompt(file: ExperimentFile, commit: Commit, keys: dict[str, Any]) -> Earlier:
    """The other keys are not read, so they may name files that are gone."""
    own = {key: keys[key] for key in ("prompt", "model") if keys.get(key) is not None}
    if "prompt" not in own:
        raise InputError(f"{file.path.name} had no prompt.")
    own["prompt"] = References(read=commit.read).prompt(own["prompt"], file.folder)
    return Earlier(commit, validate(Experiment, own | {"dataset": "."}))


def _agent(file: ExperimentFile, commit: Commit, keys: dict[str, Any]) -> Earlier:
    """Its code, texts and input of then, with today's settings."""
    agent, declared = file.experiment.agent, keys["agent"]
    if agent is None or not isinstance(declared, dict):
        raise InputError(f"{file.path.name} had an agent in place of a prompt.")
    template = declared.get("input")
    if template is not None:
        template = References(read=commit.read).prompt({"user": template}, file.folder)["user"]
    today = agent.model_dump(exclude_unset=True) | {"input": template}
    if not agent.http and not declared.get("http"):
        settings = {key: value for key, value in today.items() if key not in _OF_THE_CODE}
        own = settings | {key: declared[key] for key in _OF_THE_CODE if key in declared}
        then = validate(Experiment, {"dataset": ".", "agent": own})
        if _has_other_code(file, commit, then):
            return Earlier(commit, then, has_other_code=True)
    try:
        texts = {name: text_of(commit.read(file.folder / name)) for name in agent.files}
    except UnicodeDecodeError:
        raise InputError("one of agent.files was not UTF-8 text.") from None
    return Earlier(commit, validate(Experiment, {"dataset": ".", "agent": today}), texts)


def _has_other_code(file: ExperimentFile, commit: Commit, then: Experiment) -> bool:
    """A new file matters only once an old one, or the declaration, has been changed to name it."""
    from promptgrove.agents.code import code_files  # a prompt need not wait for it

    now, earlier = file.experiment.agent, then.agent
    assert now and earlier
    if (now.python, now.command) != (earlier.python, earlier.command):
        return True
    tracked = commit.tracked_files().intersection(code_files(now, file.folder, now.files))
    return not all(commit.holds(path, read_bytes(path)) for path in tracked)
