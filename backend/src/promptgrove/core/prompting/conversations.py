"""Rows with several user turns: how a cell lists them, and how the whole exchange reads."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import cast

from promptgrove.core.prompting.chat import Message, Part, media_of, text_of
from promptgrove.core.prompting.history import UnsendableRow, messages_in
from promptgrove.core.prompting.outline import message_text
from promptgrove.core.prompting.prompt_texts import SYSTEM_ROLES
from promptgrove.core.prompting.rendering import PromptTemplate

MOST_MESSAGES = 200
_KEYS = ("role", "content", "tool_calls", "tool_call_id")  # a log's other keys are its own


def script_of(cell: str) -> list[Message]:
    """The messages in a JSON list of texts or of messages. Other text is one user turn."""
    script = messages_in(cell, "conversation", MOST_MESSAGES)
    if not script or script[-1]["role"] not in ("user", "tool"):
        raise UnsendableRow(
            "The conversation must end with a turn of the user, or a tool's result."
        )
    return [_as_sent(message) for message in script]


def _as_sent(message: Mapping[str, object]) -> Message:
    keys = (*_KEYS, "name") if message["role"] in ("tool", "function") else _KEYS
    kept = {key: message[key] for key in keys if message.get(key)}
    return cast(Message, {"role": message["role"], "content": message.get("content")} | kept)


def awaits_reply(script: Sequence[Message], index: int) -> bool:
    """A user turn that the script itself answers is history, and needs no call."""
    later = (script[at]["role"] for at in range(index + 1, len(script)))
    following = next((role for role in later if role not in SYSTEM_ROLES), None)
    return following is None or script[index]["role"] == following == "user"


def calls_for(cell: str) -> int:
    with suppress(UnsendableRow):
        script = script_of(cell)
        return sum(awaits_reply(script, index) for index in range(len(script)))
    return 1


def lists_turns(cell: str) -> bool:
    with suppress(UnsendableRow):
        return cell.lstrip().startswith("[") and bool(script_of(cell))
    return False


def takes_turns(template: PromptTemplate, column: str | None) -> bool:
    """Whether the prompt is given this column turn by turn. As a history, it is sent whole."""
    inserted = {source for own in template.templates for source in own.sources.values()}
    return template.answered is not None and (column or "", ()) in inserted


def messages_for(
    template: PromptTemplate, cells: Mapping[str, str], column: str, chat: Sequence[Message]
) -> list[Message]:
    """The call after `chat`: each user turn in the user template, and the other messages once."""
    at = template.answered or 0
    rows = [{**cells, column: text_of(turn)} for turn in chat if turn["role"] == "user"]
    laid_out = (template.messages(row, slice(at, at + 1))[0] for row in rows)
    first, last = (rows[0], rows[-1]) if rows else ({**cells, column: ""},) * 2
    return [
        *template.messages(first, slice(at)),
        *template.nearest_to(first),
        *(_with_media(next(laid_out), turn) if turn["role"] == "user" else turn for turn in chat),
        *template.messages(last, slice(at + 1, None)),
    ]


def first_call(
    template: PromptTemplate, cells: Mapping[str, str], conversation: str | None
) -> list[Message]:
    """A row's only call, or the first of its conversation."""
    if conversation and takes_turns(template, conversation):
        with suppress(UnsendableRow):  # the row's output shows that error
            script = script_of(cells[conversation])
            first = next(index for index in range(len(script)) if awaits_reply(script, index))
            return messages_for(template, cells, conversation, script[: first + 1])
    return template.messages(cells)


def _with_media(laid_out: Message, turn: Message) -> Message:
    if not (media := media_of(turn)):
        return laid_out
    content = laid_out["content"]
    if content == text_of(turn):
        return turn
    own: list[Part] = content if isinstance(content, list) else [{"type": "text", "text": content}]
    return {**laid_out, "content": [*own, *media]}


def transcript(chat: Sequence[Message]) -> str:
    return "\n\n".join(f"{turn['role'].capitalize()}: {message_text(turn)}" for turn in chat)
