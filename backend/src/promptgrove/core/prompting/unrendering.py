"""The row that a prompt was rendered with, from the messages that were sent."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

from promptgrove.core.prompting.chat import Message, media_of
from promptgrove.core.prompting.nearest import ROLES
from promptgrove.core.prompting.nested import as_cell, source_of, value_in
from promptgrove.core.prompting.patterns import MARK, Match, Pattern, any_text, flattened
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.prompting.prompt_texts import answered_turn, start_of_the_row
from promptgrove.core.text.digests import fingerprint

# The span in which an application says how long its values were, and its attributes.
LENGTHS_SPAN = "promptgrove.prompt"
DIGEST, LENGTHS = "promptgrove.messages.digest", "promptgrove.values.lengths"
MOST_COMPARED = 8  # matches that differ only in what was blank give the same cells
_BEFORE, _AFTER = f"{MARK}before", f"{MARK}after"


def messages_digest(messages: Sequence[Message]) -> str:
    """The same for the messages as they were sent, and as any instrumentation reports them."""
    return fingerprint(flattened(messages))


@dataclass(frozen=True)
class Recovered:
    cells: dict[str, str]
    is_certain: bool  # otherwise other cells would give the same messages


class Unrendering:
    """`conversation` is the column that the prompt is given turn by turn, if there is one."""

    def __init__(
        self, prompt: Prompt, columns: Collection[str], conversation: str | None = None
    ) -> None:
        self._sources = {
            name: source_of(name, columns) or (name, ()) for name in sorted(prompt.variables)
        }
        turns, self._conversation = list(prompt.messages), conversation
        if conversation:
            at = answered_turn(turns) or 0
            self._user_turn = Pattern([turns[at]])
            turns[at : at + 1] = [{"history": _BEFORE}, turns[at], {"history": _AFTER}]
        if nearest := prompt.nearest:
            at = start_of_the_row(turns)
            turns[at:at] = [any_text(role) for role in ROLES * nearest.sent]
        self.pattern = Pattern(turns)

    def recover(
        self, messages: Sequence[Message], lengths: Mapping[str, int] | None = None
    ) -> Recovered | None:
        """None if the prompt cannot have given these messages."""
        matches = islice(self.pattern.matches(flattened(messages), lengths), MOST_COMPARED)
        rows = [self._cells(match, messages) for match in matches]
        return Recovered(rows[0], all(row == rows[0] for row in rows)) if rows else None

    def lengths_in(self, cells: Mapping[str, str]) -> dict[str, int]:
        return {
            name: len((value_in(cells[column], keys) or "") if keys else cells[column])
            for name, (column, keys) in self._sources.items()
            if column != self._conversation
        }

    def _cells(self, match: Match, messages: Sequence[Message]) -> dict[str, str]:
        cells: dict[str, Any] = {}
        for name, (column, keys) in self._sources.items():
            if name in match.histories:
                cells[column] = as_cell(list(messages[match.histories[name]]) or None)
            else:
                _put(cells, (column, *keys), match.values.get(name, ""))
        if column := self._conversation or "":
            chat = messages[match.histories[_BEFORE].start : match.histories[_AFTER].stop]
            turns = [self._as_typed(turn, column) for turn in chat]
            is_one_text = len(turns) == 1 and not media_of(turns[0])
            if not is_one_text or cells[column].lstrip().startswith("["):
                cells[column] = turns
        return {
            column: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
            for column, value in cells.items()
        }

    def _as_typed(self, turn: Message, column: str) -> Message:
        match = next(self._user_turn.matches(flattened([turn])), None)
        return {**turn, "content": match.values.get(column, "")} if match else turn


def _put(cells: dict[str, Any], path: tuple[str, ...], value: str) -> None:
    """A list's items come back under their numbers, which a template reads alike."""
    for key, _ in pairwise(path):
        cells = cells.setdefault(key, {})
        if not isinstance(cells, dict):  # the whole value was inserted too
            return
    cells[path[-1]] = value
