"""Worked examples that are chosen for each input, from a list that the prompt itself holds.

The user turn that is answered has them as `nearest: {count, examples: [{user, assistant}]}`.
Those are plain texts, and no templates.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from promptgrove.core.prompting.chat import Message

if TYPE_CHECKING:
    from promptgrove.core.text.likeness import TextIndex

MOST_SENT, MOST_HELD = 50, 1_000
ROLES = ("user", "assistant")


@dataclass(frozen=True)
class Nearest:
    count: int
    examples: tuple[tuple[str, str], ...]  # the user's message, and the reply

    @classmethod
    def of(cls, turns: Sequence[Mapping[str, Any]]) -> Self | None:
        given = next((turn["nearest"] for turn in turns if "nearest" in turn), None)
        if given is None:
            return None
        return cls(given["count"], tuple((e["user"], e["assistant"]) for e in given["examples"]))

    @property
    def sent(self) -> int:
        return min(self.count, len(self.examples))

    def as_json(self) -> dict[str, Any]:
        examples = [dict(zip(ROLES, example, strict=True)) for example in self.examples]
        return {"count": self.count, "examples": examples}

    def chosen_for(self, asked: str) -> list[Message]:
        """The closest comes last, as a model heeds most what stands next to the input."""
        closest = _index(tuple(user for user, _ in self.examples)).closest(asked, self.count)
        return _as_messages([self.examples[place] for place in reversed(closest)])

    def all_messages(self) -> list[Message]:
        return _as_messages(self.examples)


def without_nearest(turn: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in turn.items() if key != "nearest"}


def checked_nearest(value: Any) -> dict[str, Any]:
    """Raises ValueError, as the other checks of a prompt's keys do."""
    if not isinstance(value, dict) or set(value) != {"count", "examples"}:
        raise ValueError("write nearest like {count: 5, examples: [{user: …, assistant: …}]}")
    count, examples = value["count"], value["examples"]
    if type(count) is not int or not 1 <= count <= MOST_SENT:
        raise ValueError(f"the count of nearest must be a whole number from 1 to {MOST_SENT}")
    if not isinstance(examples, list) or not 1 <= len(examples) <= MOST_HELD:
        raise ValueError(f"nearest takes a list of 1 to {MOST_HELD:,} examples")
    for number, example in enumerate(examples, 1):
        is_pair = isinstance(example, dict) and set(example) == set(ROLES)
        if not is_pair or not all(isinstance(t, str) and t.strip() for t in example.values()):
            raise ValueError(
                f"write example {number} of nearest like {{user: …, assistant: …}}, with two "
                "texts. Put a number or JSON in quotes"
            )
    return Nearest(count, tuple((e["user"], e["assistant"]) for e in examples)).as_json()


@lru_cache(maxsize=32)
def _index(texts: tuple[str, ...]) -> "TextIndex":
    from promptgrove.core.text.likeness import TextIndex  # numpy loads slowly, and few need it

    return TextIndex(texts)


def _as_messages(examples: Sequence[tuple[str, str]]) -> list[Message]:
    return [
        message
        for user, reply in examples
        for message in (
            Message(role="user", content=user),
            Message(role="assistant", content=reply),
        )
    ]
