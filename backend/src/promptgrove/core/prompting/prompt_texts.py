"""The names of a prompt's texts, and where each of them stands.

system, user           the opening system message, and the user turn that is answered
user 1, assistant 2    other messages, counted by role
user, part 2           a later text part of a message
tool find_order        a tool's description; `tool find_order: id` is a parameter's
schema                 the reply schema's description; `schema: total` is a field's
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any, Literal

Turn = dict[str, Any]
Path = tuple[str | int, ...]

SYSTEM_ROLES = ("system", "developer")
_SCHEMAS_BY_NAME = ("properties", "$defs", "definitions", "patternProperties")
_SCHEMAS_IN_A_LIST = ("anyOf", "oneOf", "allOf", "prefixItems")


@dataclass(frozen=True)
class Place:
    path: Path  # in the prompt's keys
    # A description is sent as it is. The others are templates: a turn is the user's own example
    # or a prefilled reply.
    kind: Literal["instruction", "user", "turn", "description"]
    title: str  # for a sentence, such as "system prompt"


def value_at(value: Any, path: Sequence[str | int]) -> Any:
    return reduce(getitem, path, value)


def is_example(turn: Turn) -> bool:
    return bool(turn.get("example"))


def starts_with_system(messages: Sequence[Turn]) -> bool:
    return bool(messages) and messages[0].get("role") in SYSTEM_ROLES


def answered_turn(messages: Sequence[Turn]) -> int | None:
    """The index of the user turn that carries the row. None if a history does that instead."""
    history_follows = False
    for index in reversed(range(len(messages))):
        turn = messages[index]
        history_follows |= "history" in turn
        if turn.get("role") == "user" and not is_example(turn):
            return index if not history_follows or "{{" in str(turn["content"]) else None
    return None


def start_of_the_row(messages: Sequence[Turn]) -> int:
    """Where worked examples go: before the history, or else the user turn that is answered."""
    starts = [index for index, turn in enumerate(messages) if "history" in turn]
    answered = answered_turn(messages)
    return min([*starts, len(messages) if answered is None else answered])


def places_in(keys: Mapping[str, Any]) -> dict[str, Place]:
    places: dict[str, Place] = {}
    for name, place in (*_in_messages(keys["messages"]), *_descriptions(keys)):
        while name in places:  # a field may be called "a.b" beside a field b in a
            name += "'"
        places[name] = place
    return places


def _in_messages(messages: Sequence[Turn]) -> Iterator[tuple[str, Place]]:
    answered, counts = answered_turn(messages), Counter[str](system=1)
    for index, turn in enumerate(messages):
        if "history" in turn or is_example(turn):
            continue
        role = "system" if turn["role"] in SYSTEM_ROLES else turn["role"]
        kind: Literal["instruction", "user", "turn"] = "instruction" if role == "system" else "turn"
        if index == 0 and role == "system":
            name, title = "system", "system prompt"
        elif index == answered:
            name, title, kind = "user", "user prompt", "user"
        else:
            counts[role] += 1
            name, title = f"{role} {counts[role]}", f"{role} message {counts[role]}"
        for number, path in enumerate(_text_paths(turn.get("content")), 1):
            part = f", part {number}" if number > 1 else ""
            yield name + part, Place(("messages", index, "content", *path), kind, title + part)


def _text_paths(content: object) -> list[Path]:
    if isinstance(content, list):
        return [(index, "text") for index, part in enumerate(content) if part["type"] == "text"]
    return [()] if isinstance(content, str) else []


def _descriptions(keys: Mapping[str, Any]) -> Iterator[tuple[str, Place]]:
    holders: list[tuple[str, Path, str]] = [
        (f"tool {tool['function']['name']}", ("tools", index, "function"), "parameters")
        for index, tool in enumerate(keys.get("tools") or ())
    ]
    if "json_schema" in (keys.get("response_format") or {}):
        holders.append(("schema", ("response_format", "json_schema"), "schema"))
    for owner, path, key in holders:
        holder = value_at(keys, path)
        own = [("", path)] if isinstance(holder.get("description"), str) else []
        for field, at in (*own, *_described(holder.get(key), (*path, key), "")):
            name = f"{owner}: {field}" if field else owner
            yield name, Place((*at, "description"), "description", f"description of the {name}")


def _described(schema: object, path: Path, field: str) -> Iterator[tuple[str, Path]]:
    """Only keywords that hold schemas are followed: a `default` may have a key "description"."""
    if not isinstance(schema, dict):
        return
    if isinstance(schema.get("description"), str):
        yield field, path
    for keyword, value in schema.items():
        if keyword in _SCHEMAS_BY_NAME and isinstance(value, dict):
            for name, inner in value.items():
                inside = f"{field}.{name}" if field else name
                yield from _described(inner, (*path, keyword, name), inside)
        elif keyword in _SCHEMAS_IN_A_LIST and isinstance(value, list):
            for index, inner in enumerate(value):
                yield from _described(inner, (*path, keyword, index), f"{field}[{index}]")
        elif keyword in ("items", "additionalProperties"):
            yield from _described(value, (*path, keyword), f"{field}[]")
