"""The keys of a prompt, as experiment files and requests give them and as answers show them."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
    with_config,
)
from typing_extensions import TypedDict

from promptgrove.core.prompting import prompt_keys
from promptgrove.core.prompting.prompt import OPTIONS, Prompt
from promptgrove.core.schemas.base import Input, LongText, View

PromptField = Literal["messages", "tools", "tool_choice", "response_format"]
Text = Annotated[LongText, BeforeValidator(prompt_keys.not_a_file)]


class NearestExample(TypedDict):
    user: str
    assistant: str


class NearestExamples(TypedDict):
    """The `count` examples that are most like the rendered message are sent before it."""

    count: int
    examples: list[NearestExample]


# A view describes all its keys as required, and would do so for a turn inside it too.
@with_config({"extra": "forbid", "json_schema_extra": {"required": []}})
class Turn(TypedDict, total=False):
    """A message, or `history` alone: the column whose messages are sent in its place."""

    role: str
    content: str | list[dict[str, Any]] | None
    name: str
    tool_calls: list[dict[str, Any]]
    tool_call_id: str
    example: bool
    nearest: NearestExamples
    history: str


class PromptKeys(Input):
    """Each key on its own. `Templates` is a whole prompt."""

    system: Text | None = None
    user: Text | None = None
    messages: list[Turn] | None = Field(None, description="In place of `system` and `user`.")
    tools: list[dict[str, Any]] | None = None
    tool_choice: str | dict[str, Any] | None = None
    response_format: dict[str, Any] | None = None

    @field_validator("messages", "tools", "response_format", mode="before")
    @classmethod
    def _check(cls, value: Any, field: ValidationInfo) -> Any:
        checks = {
            "messages": prompt_keys.checked_messages,
            "tools": prompt_keys.checked_tools,
            "response_format": prompt_keys.checked_response_format,
        }
        return None if value is None else checks[str(field.field_name)](value)


class Templates(PromptKeys):
    @field_validator("tool_choice")
    @classmethod
    def _check_choice(cls, value: Any, field: ValidationInfo) -> Any:
        if value is None or "tools" not in field.data:  # which has an error of its own
            return None
        return prompt_keys.checked_tool_choice(value, field.data["tools"])

    @model_validator(mode="after")
    def _has_messages_once(self) -> Self:
        if self.messages is None and self.user is None:
            raise ValueError("user is missing: give it, or messages")
        # An answer has both forms where they agree, and may be sent back as it is.
        pair = (self.system or "", self.user or "")
        if self.messages and any(pair) and pair != self.prompt.short_form:
            raise ValueError("give messages, or else system and user. Here they differ")
        return self

    @property
    def prompt(self) -> Prompt:
        options = {key: getattr(self, key) for key in OPTIONS}
        if self.messages is None:
            return Prompt.short(self.system or "", self.user or "", **options)
        return Prompt([dict(turn) for turn in self.messages], **options)


class PromptOptions(View):
    system: str | None = Field(
        None, description="With `user`, given when they are all the messages."
    )
    user: str | None = None
    tools: list[dict[str, Any]] | None = None
    tool_choice: str | dict[str, Any] | None = None
    response_format: dict[str, Any] | None = None


class PromptView(PromptOptions):
    messages: list[Turn]

    @property
    def prompt(self) -> Prompt:
        options = {key: getattr(self, key) for key in OPTIONS}
        return Prompt([dict(turn) for turn in self.messages], **options)


class UncheckedPrompt(Input):
    messages: list[Any] = Field(max_length=prompt_keys.MOST_TURNS)
    tools: list[Any] | None = Field(None, max_length=prompt_keys.MOST_TOOLS)
    tool_choice: Any = None
    response_format: Any = None


class PromptProblem(View):
    field: PromptField
    index: int | None = Field(description="Of the message or the tool, from 0.")
    message: str


class DraftCheck(View):
    problems: list[PromptProblem]
    prompt: PromptView | None = Field(description="As it would be stored, if each field is sound.")


def shown_keys(prompt: Prompt) -> dict[str, Any]:
    """`messages` always, and `system` and `user` when they say it all."""
    short = prompt.short_form
    return ({"system": short[0], "user": short[1]} if short else {}) | prompt.as_json()
