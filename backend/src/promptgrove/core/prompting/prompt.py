"""A prompt: the request that is sent for each row, with templates in place of the row's cells."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, Self

from promptgrove.core.prompting.nearest import Nearest
from promptgrove.core.prompting.prompt_texts import (
    Place,
    Turn,
    is_example,
    places_in,
    starts_with_system,
    value_at,
)
from promptgrove.core.prompting.templates import variables

OPTIONS = ("tools", "tool_choice", "response_format")


@dataclass(frozen=True)
class Prompt:
    """Plain JSON values in OpenAI's shapes, which nothing may change in place.

    A turn is a message, or `{"history": column}`. One that a search added has `"example": True`.
    The user turn that is answered may have `nearest`, the examples that are chosen for each input.
    """

    messages: Sequence[Turn]
    tools: Sequence[dict[str, Any]] | None = None
    tool_choice: str | dict[str, Any] | None = None
    response_format: dict[str, Any] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "messages", list(self.messages)
        )  # so that equal ones compare equal

    @classmethod
    def short(cls, system: str, user: str, **options: Any) -> Self:
        opening = [{"role": "system", "content": system}] if system else []
        return cls([*opening, {"role": "user", "content": user}], **options)

    @property
    def options(self) -> dict[str, Any]:
        """What is sent beside the messages, without what is unset."""
        return {key: value for key in OPTIONS if (value := getattr(self, key)) is not None}

    def as_json(self) -> dict[str, Any]:
        """The keys of `prompt` in an experiment file. `Prompt(**keys)` reads them back."""
        return {"messages": self.messages, **self.options}

    @property
    def short_form(self) -> tuple[str, str] | None:
        """The system and the user template, if they are all the messages."""
        texts = self.texts()
        pair = texts["system"], texts.get("user", "")
        return pair if self.short(*pair).messages == self.messages else None

    def places(self) -> dict[str, Place]:
        """Where each text stands, and of what kind it is. Added examples have none."""
        return places_in(self.as_json())

    def texts(self) -> dict[str, str]:
        """All that can be reworded, by names that outlast `with_texts` and a change of examples.

        `system` is always among them, and is empty while the prompt has no system message.
        """
        keys = self.as_json()
        return {"system": ""} | {
            name: value_at(keys, place.path) for name, place in self.places().items()
        }

    def with_texts(self, texts: Mapping[str, str]) -> Self:
        """A copy that differs in these texts alone."""
        keys, places = deepcopy(self.as_json()), self.places()
        for name, text in texts.items():
            if name != "system" or name in places:
                *parents, last = places[name].path
                value_at(keys, parents)[last] = text
        messages = keys["messages"]
        if "system" not in places and texts.get("system"):
            messages.insert(0, {"role": "system", "content": texts["system"]})
        elif messages[0] == {"role": "system", "content": ""} and not starts_with_system(
            messages[1:]
        ):
            del messages[0]
        return type(self)(**keys)

    @property
    def examples(self) -> list[Turn]:
        """The turns that a search added."""
        return [turn for turn in self.messages if is_example(turn)]

    @property
    def nearest(self) -> Nearest | None:
        return Nearest.of(self.messages)

    def without_examples(self) -> Self:
        return replace(self, messages=[turn for turn in self.messages if not is_example(turn)])

    @property
    def variables(self) -> frozenset[str]:
        """The names that it reads, as they are written."""
        return frozenset(name for turn in self.messages for name in names_in(turn))


def names_in(turn: Turn) -> frozenset[str]:
    if "history" in turn:
        return frozenset([turn["history"]])
    content = turn.get("content") or ""
    if isinstance(content, str):
        return variables(content)
    sources = (value_at(part, path) for part in content for path in templated_in(part))
    return frozenset(name for source in sources for name in variables(source))


def templated_in(part: Mapping[str, Any]) -> list[tuple[str, ...]]:
    """The paths of the templates in a content part. The first is what the part is there for."""
    match part:
        case {"type": "text", "text": str()}:
            return [("text",)]
        case {"type": "image_url", "image_url": {"url": str()}}:
            return [("image_url", "url")]
        case {"type": "file", "file": dict(file)}:
            return [("file", key) for key in ("file_data", "file_id", "filename") if key in file]
    return []
