"""The files that hold an experiment's prompt, and what they must say to hold another."""

import codecs
import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from promptgrove.agents.files import FileChange
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.nearest import without_nearest
from promptgrove.core.prompting.prompt import OPTIONS, Prompt
from promptgrove.core.prompting.prompt_texts import Path as KeyPath
from promptgrove.core.schemas.validation import validate
from promptgrove.experiments.files import read_keys
from promptgrove.experiments.references import TEXT_KEYS, References, read_data, read_text
from promptgrove.prompts.keys import Templates
from promptgrove.tabular.decoding import decode
from promptgrove.tabular.files import read_bytes
from promptgrove.tabular.rewriting import rewritten

Slot = tuple[Any, Any]  # a mapping or a list, and a key in it
_MARK = "\ue000"


class PromptFiles:
    """Changes are made in memory, and read back from there, so nothing is written unchecked."""

    def __init__(self, path: Path, given: Any = None) -> None:
        """`given` is a prompt that Python gave in place of the file's."""
        self.path, self.given = path, given
        self.changes: dict[Path, FileChange] = {}
        self._load()

    def _read(self, path: Path) -> bytes:
        return change.new if (change := self.changes.get(path.resolve())) else read_bytes(path)

    def _load(self) -> None:
        keys = read_keys(self.path, self._read) if self.given is None else {"prompt": self.given}
        if not isinstance(keys, dict):
            raise InputError(f"{self.path.name} is no experiment file.")
        self._values: dict[Path, Any] = {self.path: (keys := _unshared(keys))}
        self._root: Slot = keys, "prompt"
        if keys.get("prompt") is None and keys.get("prompts"):
            self._root = keys["prompts"], 0
        self._references = references = References(read=self._read)
        written = _value(self._root)
        self._keys = {} if written is None else references.prompt(written, self.path.parent)
        self.prompt = None if written is None else validate(Templates, self._keys).prompt
        for origin in references.origins.values():
            read = read_text if origin.is_whole else read_data
            self._values[origin.file.resolve()] = _unshared(read(origin.file, self._read))
        self._saved = _unshared(self._values)

    def file_of(self, name: str) -> Path:
        origin = self.prompt and self._references.origins_in(self.prompt).get(name)
        return origin.file if origin else self.path

    def hold(self, wanted: Prompt) -> None:
        """Each text goes where its forerunner stood. Then come the turns that are new or gone."""
        if self.prompt is None:
            short = None if wanted.options else wanted.short_form
            pair = dict(zip(("system", "user"), short or (), strict=False))
            _put(self._root, pair or wanted.as_json())
        else:
            self._put_texts(self.prompt.texts(), wanted.texts())
            self._save()
            self._put_turns(wanted)
            for key in OPTIONS:
                if json.dumps(getattr(self.prompt, key)) != json.dumps(getattr(wanted, key)):
                    self._mapping().setdefault(key)
                    _put(self._slot((key,)), getattr(wanted, key))
        self._save()

    def _put_texts(self, old: dict[str, str], new: dict[str, str]) -> None:
        if self._keys.get("messages"):  # beside which they can only say the same again
            for key in self._keys.keys() & {"system", "user"}:
                del self._keys[key], self._mapping()[key]
        for name, at in self._places():
            if new.get(name, old[name]) != old[name]:
                _put(self._slot(at), new[name])

    def _places(self) -> Iterator[tuple[str, KeyPath]]:
        """Tools and schemas may be written in many shapes, so each text is marked and followed."""
        paths: list[KeyPath] = []

        def marked(value: Any, at: KeyPath, key: object) -> Any:
            if isinstance(value, dict):
                return {k: marked(inner, (*at, k), k) for k, inner in value.items()}
            if isinstance(value, list):
                return [marked(inner, (*at, n), key) for n, inner in enumerate(value)]
            if isinstance(value, str) and key in TEXT_KEYS:
                paths.append(at)
                return f"{value}{_MARK}{len(paths) - 1}"
            return value

        for name, text in validate(Templates, marked(self._keys, (), None)).prompt.texts().items():
            if mark := re.search(rf"{_MARK}(\d+)\Z", text):
                yield name, paths[int(mark[1])]

    def _put_turns(self, wanted: Prompt) -> None:
        assert self.prompt
        if self.prompt.messages == wanted.messages:
            return
        is_short = not self._keys.get("messages")
        if not is_short:
            written = _value(self._slot(("messages",)))
        else:
            keys = self._mapping()
            written = [turn | {"content": keys[turn["role"]]} for turn in self.prompt.messages]
        turns = list(wanted.messages)
        old, new = (
            [repr(without_nearest(turn)) for turn in side.messages]
            for side in (self.prompt, wanted)
        )
        for start, at, size in SequenceMatcher(None, old, new, False).get_matching_blocks():
            turns[at : at + size] = written[start : start + size]
        if wanted.nearest != self.prompt.nearest:
            for at, turn in enumerate(wanted.messages):
                if "nearest" in turn:
                    turns[at] = {**turns[at], "nearest": turn["nearest"]}
                elif "nearest" in turns[at]:
                    turns[at] = without_nearest(turns[at])
        if not is_short:
            _put(self._slot(("messages",)), turns)
            return
        own = {t["role"]: t["content"] for t in turns} if wanted.short_form else {"messages": turns}
        _put(self._slot(()), own | {k: v for k, v in keys.items() if k not in ("system", "user")})

    def _mapping(self) -> dict[str, Any]:
        """The prompt's own keys, to which a bare text or list gives way."""
        if not isinstance(value := _value(slot := self._slot(())), dict):
            _put(slot, value := {"user" if isinstance(value, str) else "messages": value})
        return value

    def _slot(self, at: KeyPath) -> Slot:
        slot = self._root
        for depth in range(len(at) + 1):
            if origin := self._references.origins.get(at[:depth]):
                slot = self._values, origin.file.resolve()
            if depth < len(at) and (depth or isinstance(_value(slot), dict)):
                slot = _value(slot), at[depth]
        return slot

    def _save(self) -> None:
        whole = {o.file.resolve() for o in self._references.origins.values() if o.is_whole}
        for path, value in self._values.items():
            if value == self._saved[path]:
                continue
            if path == self.path and self.given is not None:
                raise InputError(
                    "The winner changes a part of the prompt that is written in your Python code. "
                    "Take it from result.candidate, or keep the prompt in an experiment file."
                )
            old_text, is_json = read_text(path, self._read), path.suffix.lower() == ".json"
            try:
                text = value if path in whole else rewritten(old_text, value, is_json=is_json)
            except InputError as error:
                raise InputError(f"Cannot write the winner into {path.name}. {error}") from None
            old = self.changes[path].old if path in self.changes else read_bytes(path)
            old_text = self.changes[path].old_text if path in self.changes else old_text
            self.changes[path] = FileChange(old, _encoded_like(old, text), old_text, text)
        self._load()


def _value(slot: Slot) -> Any:
    holder, key = slot
    return holder.get(key) if isinstance(holder, dict) else holder[key]


def _put(slot: Slot, value: Any) -> None:
    slot[0][slot[1]] = value


def _unshared(value: Any) -> Any:
    """A copy in which a YAML alias is a value of its own."""
    if isinstance(value, dict):
        return {key: _unshared(inner) for key, inner in value.items()}
    return [_unshared(inner) for inner in value] if isinstance(value, list) else value


def _encoded_like(original: bytes, text: str) -> bytes:
    old, encoding = decode(original) if original else ("", "utf-8")
    text = text.replace("\n", "\r\n") if "\r\n" in old else text
    try:
        return text.encode("utf-8-sig" if original.startswith(codecs.BOM_UTF8) else encoding)
    except UnicodeEncodeError:
        return text.encode(errors="replace")
