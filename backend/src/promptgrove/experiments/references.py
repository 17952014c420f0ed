"""Reads the `file://` texts of an experiment file or a Python call. No HTTP request comes here."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from promptgrove.core.errors import InputError
from promptgrove.core.prompting.chat import Part
from promptgrove.core.prompting.media import is_file_name, part_with, source_of
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.prompting.prompt_keys import names_a_file
from promptgrove.core.prompting.prompt_texts import Path as KeyPath
from promptgrove.tabular.decoding import decode
from promptgrove.tabular.files import read_bytes
from promptgrove.tabular.objects import JSON_RULES
from promptgrove.tabular.yaml_text import load_yaml

MOST_FILES_IN_FILES = 5
TEXT_KEYS = ("system", "user", "content", "text", "description")
_SCHEMA_KEYS = ("json_schema", "schema", "parameters", "input_schema")
_DATA_KEYS = (
    "messages",
    "nearest",
    "tools",
    "function",
    "tool_choice",
    "response_format",
    *_SCHEMA_KEYS,
)
_SENT_AS_THEY_ARE = (
    "image_url",
    "file",
    "tool_calls",
    "nearest",
    "properties",
    "model",
    "agent",
    "files",
)
_DATA_SUFFIXES = (".json", ".yaml", ".yml")

Reader = Callable[[Path], bytes]  # the disk, a commit, or changes that are yet to be written


@dataclass(frozen=True)
class Origin:
    """The file that a text of a prompt came from."""

    file: Path
    is_whole: bool  # the file is that text alone; otherwise it is JSON or YAML that holds it


@dataclass
class References:
    """Puts each file's content in place of its name, and remembers where."""

    origins: dict[KeyPath, Origin] = field(default_factory=dict)
    read: Reader = read_bytes

    def prompt(self, keys: Any, folder: Path) -> Any:
        """A prompt's keys. A text alone is the user template, and a list is the messages."""
        if names_a_file(keys) and _path(keys, folder).suffix.lower() in _DATA_SUFFIXES:
            path = _path(keys, folder)
            keys, folder = read_data(path, self.read), path.parent
            self.origins[()] = Origin(path, is_whole=False)
        if isinstance(keys, str | list):
            keys = {"user" if isinstance(keys, str) else "messages": keys}
        return self._resolved(keys, folder, (), 0)

    def origins_in(self, prompt: Prompt) -> dict[str, Origin]:
        """By the names of `Prompt.texts`. A text that is written inline has none."""
        found = {}
        for name, place in prompt.places().items():
            short: list[KeyPath] = [(name,)] if name in ("system", "user") else []
            around = [place.path[:end] for end in range(len(place.path), -1, -1)]
            if origin := next(filter(None, map(self.origins.get, [*short, *around])), None):
                found[name] = origin
        return found

    def _resolved(self, value: Any, folder: Path, at: KeyPath, depth: int) -> Any:
        key = next((step for step in reversed(at) if isinstance(step, str)), None)
        if names_a_file(value) and key in (*TEXT_KEYS, *_DATA_KEYS):
            path = _path(value, folder)
            self.origins[at] = Origin(path, is_whole=key in TEXT_KEYS)
            if key in TEXT_KEYS:
                return read_text(path, self.read)
            if depth == MOST_FILES_IN_FILES:
                raise InputError(f"{path.name} is named by a file that it names itself.")
            return self._resolved(read_data(path, self.read), path.parent, at, depth + 1)
        if isinstance(value, list):
            return [self._resolved(v, folder, (*at, n), depth) for n, v in enumerate(value)]
        if isinstance(value, dict) and key == "content" and _names_one_file(value):
            return _with_content(value, folder, self.read)
        if isinstance(value, dict) and key not in _SENT_AS_THEY_ARE:
            return {k: self._resolved(v, folder, (*at, k), depth) for k, v in value.items()}
        return value


def _names_one_file(part: Part) -> bool:
    """The same for every row, as an example turn's picture is."""
    return is_file_name(source := source_of(part)) and "{{" not in source


def _with_content(part: Part, folder: Path, read: Reader) -> Part:
    path = _path(source_of(part), folder)
    content = read(path)
    try:
        return part_with(part, content)
    except InputError as error:
        raise InputError(f"{path.name} {error}.") from None


def read_references(keys: Any, folder: Path) -> References:
    """Resolves an experiment's keys in place. What is returned is about its own prompt."""
    own = References()
    if not isinstance(keys, dict):
        return own
    if keys.get("prompt") is not None:
        keys["prompt"] = own.prompt(keys["prompt"], folder)
    if isinstance(prompts := keys.get("prompts"), list):
        keys["prompts"] = [References().prompt(prompt, folder) for prompt in prompts]
    downsize = _mapping(keys, "downsize")
    optimize, compare = _mapping(keys, "optimize"), _mapping(keys, "compare")
    if isinstance(starts := optimize.get("starts"), list):
        optimize["starts"] = [References().prompt(start, folder) for start in starts]
    if compare.get("challenger") is not None:
        compare["challenger"] = References().prompt(compare["challenger"], folder)

    listed = keys.get("evaluators")
    evaluators = [e for e in listed if isinstance(e, dict)] if isinstance(listed, list) else []
    texts = [(entry, "judge") for entry in evaluators]
    texts += [(_mapping(section, "pairwise"), "judge") for section in (compare, downsize)]
    texts += [(_mapping(keys, program), "input") for program in ("agent", "retrieval")]
    for holder, key in (*texts, (compare, "pairwise"), (downsize, "pairwise"), (optimize, "task")):
        if names_a_file(holder.get(key)):
            holder[key] = read_text(_path(holder[key], folder))
    for config in (_mapping(entry, "config") for entry in evaluators):
        if names_a_file(config.get("schema")):
            config["schema"] = read_data(_path(config["schema"], folder))
    paths = [(keys, "dataset"), (_mapping(keys, "dataset"), "path")]
    for holder, key in (*paths, *((entry, "rubric") for entry in evaluators)):
        if names_a_file(holder.get(key)):
            holder[key] = holder[key].strip().removeprefix("file://")
    return own


def read_text(path: Path, read: Reader = read_bytes) -> str:
    """With the line ends that Python's `read_text` would give an application."""
    data = read(path)
    try:
        return decode(data)[0].replace("\r\n", "\n").replace("\r", "\n") if data else ""
    except InputError as error:
        raise InputError(f"In {path.name}: {error}") from None


def read_data(path: Path, read: Reader = read_bytes) -> Any:
    text = read_text(path, read)
    try:
        return json.loads(text) if path.suffix.lower() == ".json" else load_yaml(text)
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno} is not JSON: {error.msg}. {JSON_RULES}"
        raise InputError(f"In {path.name}: {fault if text.strip() else 'it is empty.'}") from None
    except RecursionError:
        raise InputError(f"{path.name} nests too deeply.") from None
    except InputError as error:
        raise InputError(f"In {path.name}: {error}") from None


def _path(reference: str, folder: Path) -> Path:
    path = folder / Path(reference.strip().removeprefix("file://")).expanduser()
    if path.suffix.partition(":")[0] in (".py", ".js", ".mjs", ".cjs", ".ts"):
        raise InputError(f"{path.name} is a program, not a text. To run code, give an agent.")
    return path


def _mapping(keys: dict[str, Any], key: str) -> dict[str, Any]:
    return value if isinstance(value := keys.get(key), dict) else {}
