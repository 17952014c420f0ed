"""A prompt over a dataset's columns: checked once, then turned into a request for each row."""

from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from typing import cast

from promptgrove.core.errors import InputError, did_you_mean
from promptgrove.core.prompting.chat import ChatRequest, Message, text_of
from promptgrove.core.prompting.history import UnsendableRow, history_of
from promptgrove.core.prompting.media import source_of
from promptgrove.core.prompting.prompt import Prompt, templated_in
from promptgrove.core.prompting.prompt_texts import (
    SYSTEM_ROLES,
    Turn,
    answered_turn,
    start_of_the_row,
    value_at,
)
from promptgrove.core.prompting.templates import Template, named_template

Cells = Mapping[str, str]
_UNSENT = ("example", "nearest")
_SOURCES = (("image_url", "url"), ("file", "file_data"))


class MessageTemplate:
    def __init__(self, name: str, turn: Turn, columns: list[str], barred: list[str]) -> None:
        self._fixed = {key: value for key, value in turn.items() if key not in _UNSENT}
        content = turn.get("content")
        self._text = None
        self._parts: list[dict[tuple[str, ...], Template]] = []
        if isinstance(content, str):
            self._text = named_template(name, content, columns, barred)
        elif content:
            self._parts = [
                {
                    path: named_template(name, value_at(part, path), columns, barred)
                    for path in templated_in(part)
                }
                for part in content
            ]
        in_parts = [template for part in self._parts for template in part.values()]
        self.templates = [self._text] if self._text else in_parts
        self.variables = frozenset(n for template in self.templates for n in template.variables)

    def render(self, row: Cells) -> list[Message]:
        """The message, or none for a system message or a prefilled reply that is blank."""
        message = dict(self._fixed)
        if self._text:
            message["content"] = self._text.render(row)
        elif self._parts:
            message["content"] = self._rendered_parts(row) or ""
        content = message.get("content")
        may_go = message["role"] in (*SYSTEM_ROLES, "assistant") and "tool_calls" not in message
        is_blank = isinstance(content, str) and not content.strip()
        return [] if may_go and is_blank else [cast(Message, message)]

    def _rendered_parts(self, row: Cells) -> list[Turn]:
        """Without those that are blank, as on a row that has no photo: providers refuse them."""
        parts = []
        for source, templates in zip(self._fixed["content"], self._parts, strict=True):
            part, texts = (
                deepcopy(source),
                [
                    t.render_source(row) if path in _SOURCES else t.render(row)
                    for path, t in templates.items()
                ],
            )
            for (*parents, last), text in zip(templates, texts, strict=True):
                value_at(part, parents)[last] = text if part["type"] == "text" else text.strip()
            if not texts or texts[0].strip():
                parts.append(part)
        return parts


def media_templates(prompt: Prompt, columns: Iterable[str]) -> list[tuple[str, Template]]:
    """Where each of its images and files comes from, after the type of that part."""
    contents = (turn.get("content") for turn in prompt.messages)
    parts = (part for content in contents if isinstance(content, list) for part in content)
    return [
        (part["type"], named_template("name of a file", source, columns))
        for part in parts
        if (source := source_of(part))
    ]


class HistoryTemplate:
    def __init__(self, column: str, columns: list[str], barred: Collection[str]) -> None:
        if column in barred:
            raise InputError(
                f'The history "{column}" is kept for scoring. A prompt that uses it would show the '
                "model the answer, so take it out."
            )
        if column not in columns:
            allowed = [name for name in columns if name not in barred]
            raise InputError(
                f'The history "{column}" is not a column.{did_you_mean(column, allowed)}'
            )
        self.column = column
        self.templates: list[Template] = []
        self.variables = frozenset([column])

    def render(self, row: Cells) -> list[Message]:
        return history_of(row[self.column], self.column)


class PromptTemplate:
    """A prompt whose every name is in one of `columns`, and in none of `barred`."""

    def __init__(self, prompt: Prompt, columns: Iterable[str], barred: Iterable[str] = ()) -> None:
        columns, barred = list(columns), list(barred)
        self.prompt = prompt
        self.answered = answered_turn(prompt.messages)
        self._nearest = prompt.nearest
        self.turns = [
            HistoryTemplate(turn["history"], columns, barred)
            if "history" in turn
            else MessageTemplate(self._name(index), turn, columns, barred)
            for index, turn in enumerate(prompt.messages)
        ]
        self.templates = [template for turn in self.turns for template in turn.templates]
        self.variables = frozenset(name for turn in self.turns for name in turn.variables)

    def messages(self, row: Cells, turns: slice = slice(None)) -> list[Message]:
        """Raises UnsendableRow for a row whose history cannot be read."""
        if self._nearest and turns == slice(None):
            at = start_of_the_row(self.prompt.messages)
            before, after = self.messages(row, slice(at)), self.messages(row, slice(at, None))
            return [*before, *self.nearest_to(row), *after]
        messages = [message for turn in self.turns[turns] for message in turn.render(row)]
        if turns == slice(None) and all(m["role"] in SYSTEM_ROLES for m in messages):
            self._refuse_a_blank_history(row)
        return messages

    def nearest_to(self, row: Cells) -> list[Message]:
        """The worked examples that the prompt chooses for this row, if it chooses any."""
        if not self._nearest or self.answered is None:
            return []
        (asked,) = self.turns[self.answered].render(row)
        return self._nearest.chosen_for(text_of(asked))

    def request(self, messages: list[Message]) -> ChatRequest:
        """These messages, with the prompt's tools and its reply's format."""
        prompt = self.prompt
        return ChatRequest(messages, prompt.tools, prompt.tool_choice, prompt.response_format)

    def _refuse_a_blank_history(self, row: Cells) -> None:
        for turn in self.turns:
            if isinstance(turn, HistoryTemplate) and not turn.render(row):
                raise UnsendableRow(
                    f'The history in "{turn.column}" is empty, so nothing is asked.'
                )

    def _name(self, index: int) -> str:
        if index == self.answered:
            return "user prompt"
        is_system = index == 0 and self.prompt.messages[0]["role"] in SYSTEM_ROLES
        return "system prompt" if is_system else f"prompt's message {index + 1}"
