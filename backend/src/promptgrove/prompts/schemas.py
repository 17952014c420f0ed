from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from promptgrove.core.agents.spec import AgentKind
from promptgrove.core.errors import InputError
from promptgrove.core.prompting.chat import ChatRequest, Message, client_arguments
from promptgrove.core.prompting.conversations import lists_turns, messages_for, script_of
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.core.prompting.nested import as_cell
from promptgrove.core.prompting.prompt import OPTIONS, Prompt
from promptgrove.core.prompting.rendering import PromptTemplate
from promptgrove.core.schemas.base import Id, Input, Note, View
from promptgrove.prompts.keys import (
    PromptOptions,
    PromptView,
    Templates,
    Turn,
)
from promptgrove.prompts.own_files import with_own_files
from promptgrove.prompts.value_lengths import trace_lengths

Repeats = Annotated[int, Field(ge=1, le=100, description="Outputs drawn for each row.")]
PromptName = Annotated[str, Field(pattern=r"^\w[\w.-]*$", max_length=100)]


class Draft(Templates):
    model: ModelSpec


class NewVersion(Draft):
    repeats: Repeats = 1
    note: Note = ""
    parent_id: Id | None = Field(None, description="The version that was edited.")


class AgentView(View):
    kind: AgentKind
    name: str = Field(description="Its function, URL or command.")
    files: dict[str, str] = Field(description="The texts that the optimizer may change.")
    code: str = Field(description="A fingerprint.")
    command_line_only: bool = Field(description="The server will not run it.")


class VersionView(PromptView):
    id: int
    dataset_id: int
    name: str
    number: int | None = Field(description="Null for an optimizer's hidden candidate.")
    parent_id: int | None
    model: ModelSpec | None = Field(description="Null for an agent, and for a file's outputs.")
    agent: AgentView | None = Field(None, description="Then `user` is the template of its input.")
    repeats: int
    output_column: str | None
    note: str
    promoted_as: list[str]
    archived: bool
    created_at: datetime


class VersionDiff(View):
    diff: str = Field(description="A unified diff of the templates and the model settings.")


class PromotionRequest(Input):
    name: PromptName
    replace: bool = Field(False, description="Take the name over from another dataset's prompt.")


class PromotedPrompt(PromptOptions):
    model_config = ConfigDict(serialize_by_alias=True)

    name: str
    version_id: int
    version: int
    dataset_id: int
    turns: list[Turn] = Field(alias="messages")  # in Python, `messages` renders them
    variables: list[str]
    conversation: str | None = Field(None, description="The variable that lists a chat's turns.")
    model: ModelSpec | None = Field(description="Null for a program.")
    program: str | None = Field(None, description="The callable that `texts` are for.")
    texts: dict[str, str] = Field({}, description="A program's texts, or a prompt's, by name.")
    promoted_at: datetime

    def messages(self, values: Mapping[str, Any], folder: str | Path = ".") -> list[Message]:
        """The chat messages for these values, rendered exactly as they were when evaluated."""
        return list(self._chat_request(values, Path(folder)).messages)

    def request(self, values: Mapping[str, Any], folder: str | Path = ".") -> dict[str, Any]:
        """Keywords for `chat.completions.create`: the whole request that was evaluated.

        An image or a PDF is a URL, its bytes, a `Path`, or the name of a file inside `folder`.
        """
        request = self._chat_request(values, Path(folder))
        assert self.model  # which only a program lacks
        return client_arguments(self.model, request)

    def filled_in(self, values: Mapping[str, Any]) -> "FilledPrompt":
        """For a caller elsewhere, whose values name no file of this machine."""
        messages = [dict(message) for message in self._chat_request(values, None).messages]
        return FilledPrompt(version_id=self.version_id, messages=messages)

    def _chat_request(self, values: Mapping[str, Any], folder: Path | None) -> ChatRequest:
        if self.program:
            raise InputError(f'"{self.name}" is for the program {self.program}. Pass it .texts.')
        cells = {
            name: f"{name}.pdf" if isinstance(v, bytes) else as_cell(v)
            for name, v in values.items()
        }
        keys = self.model_dump(include={"turns", *OPTIONS})  # a copy, which the caller may change
        template = PromptTemplate(Prompt(**keys), cells)
        column = self.conversation
        # A text that lists no turns is the user's own words, even if it opens with a bracket.
        if column and (isinstance(values[column], list) or lists_turns(cells[column])):
            messages = messages_for(template, cells, column, script_of(cells[column]))
        else:
            messages = template.messages(cells)
        messages = with_own_files(messages, template, cells, values, folder)
        trace_lengths(template, cells, column, messages)
        return template.request(messages)


class Values(Input):
    values: dict[str, Any] = Field(description="A value for each of the prompt's variables.")


class FilledPrompt(View):
    version_id: int
    messages: list[dict[str, Any]] = Field(description="To send to the model as they are.")


class Pin(Input):
    """An earlier release, in place of the live one."""

    version: Id | None = Field(None, description="Its number, as in v3.")
    version_id: Id | None = None

    def allows(self, prompt: PromotedPrompt) -> bool:
        numbered = self.version in (None, prompt.version)
        return numbered and self.version_id in (None, prompt.version_id)
