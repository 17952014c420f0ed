"""Worked examples as chat turns: a row as the prompt would send it, and then its answer."""

import json
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from itertools import count
from typing import Any

from promptgrove.core.prompting.nearest import Nearest, without_nearest
from promptgrove.core.prompting.prompt import Prompt, names_in, templated_in
from promptgrove.core.prompting.prompt_texts import SYSTEM_ROLES, Turn, start_of_the_row, value_at
from promptgrove.core.prompting.rendering import PromptTemplate
from promptgrove.core.prompting.templates import escape
from promptgrove.core.prompting.tool_calls import ToolCall, read_calls

Example = tuple[Mapping[str, str], str]  # a row's cells, and the answer to show for it

# Providers refuse a call that has no result, and some a user turn right after a result.
_AFTER_A_CALL = "Done."


def takes_examples(prompt: Prompt) -> bool:
    """False if earlier messages read the row too, as an example would then show only part of it."""
    messages = prompt.without_examples().messages
    start = start_of_the_row(messages)
    shown = {name for turn in messages[start:] for name in names_in(turn)}
    return bool(shown) and shown == prompt.variables


def with_examples(prompt: Prompt, examples: Iterable[Example]) -> Prompt:
    """A copy with these examples in place of those that were added before.

    They stand before the history or the last user turn, and are laid out as that turn is now: so
    change the texts first. Raises InputError for a row that the prompt cannot render.
    """
    plain = prompt.without_examples()
    return _with_turns(plain, _laid_out(plain, examples))


def takes_nearest(prompt: Prompt) -> bool:
    """Whether a worked example is just one text of the user's, and one of the assistant's."""
    own = prompt.messages[start_of_the_row(prompt.messages) :]
    roles = [turn.get("role") if isinstance(turn.get("content"), str) else None for turn in own]
    return roles in (["user"], ["user", "assistant"]) and not prompt.tools


def with_nearest(prompt: Prompt, examples: Iterable[Example], sent: int) -> Prompt:
    """A copy that sends, of these examples, the `sent` that are most like each input."""
    texts = [str(message["content"]) for message in _laid_out(prompt, examples)]
    nearest = Nearest(sent, tuple(zip(texts[::2], texts[1::2], strict=True)))
    messages, at = list(prompt.messages), start_of_the_row(prompt.messages)
    messages[at] = messages[at] | {"nearest": nearest.as_json()}
    return replace(prompt, messages=messages)


def with_every_example(prompt: Prompt) -> Prompt:
    """A copy in which all the examples that it may choose stand as turns."""
    if not (nearest := prompt.nearest):
        return prompt
    plain = replace(prompt, messages=[without_nearest(turn) for turn in prompt.messages])
    return _with_turns(plain, nearest.all_messages())


def _with_turns(prompt: Prompt, examples: Iterable[Mapping[str, Any]]) -> Prompt:
    own, start = prompt.messages, start_of_the_row(prompt.messages)
    return replace(prompt, messages=[*own[:start], *map(_as_example, examples), *own[start:]])


def _laid_out(prompt: Prompt, examples: Iterable[Example]) -> list[Any]:
    own = prompt.messages[start_of_the_row(prompt.messages) :]
    end = len(own) - (own[-1].get("role") == "assistant")
    ids = (f"call{number:05}" for number in count(1))  # Mistral takes nine letters or digits
    added: list[Any] = []
    for cells, answer in examples:
        template = PromptTemplate(Prompt(own), cells)
        asked = template.messages(cells, slice(end))
        prefill = template.messages(cells, slice(end, None))
        added += [message for message in asked if message["role"] not in SYSTEM_ROLES]
        opening = prefill[0].get("content") if prefill else None
        added += _calls(prompt, answer, ids) or [_reply(answer, opening)]
    return added


def _reply(answer: str, prefill: object) -> Turn:
    if isinstance(prefill, str) and not answer.startswith(prefill.strip()):
        gap = " " if prefill[-1:] == ":" or prefill[-1:].isalnum() else ""
        answer = prefill + gap + answer
    return {"role": "assistant", "content": answer}


def _calls(prompt: Prompt, answer: str, ids: Iterator[str]) -> list[Turn]:
    """The answer as real calls, if it names the prompt's tools."""
    tools = {tool["function"]["name"] for tool in prompt.tools or ()}
    found = read_calls(answer, bare_names=True) or [ToolCall(answer.strip(), {})]
    calls = [{"id": next(ids), "type": "function", "function": _function(c)} for c in found]
    if any(call.name not in tools for call in found):
        return []
    return [
        {"role": "assistant", "content": None, "tool_calls": calls},
        *({"role": "tool", "tool_call_id": c["id"], "content": _AFTER_A_CALL} for c in calls),
        {"role": "assistant", "content": _AFTER_A_CALL},
    ]


def _function(call: ToolCall) -> dict[str, str]:
    given = call.arguments
    arguments = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
    return {"name": call.name, "arguments": arguments}


def _as_example(message: Mapping[str, Any]) -> Turn:
    """The turn that renders as exactly this message, in the keys that a prompt takes."""
    content = deepcopy(message.get("content"))
    turn = {"role": message["role"], "content": content}
    turn |= {
        key: message[key] for key in ("name", "tool_calls", "tool_call_id") if message.get(key)
    }
    if isinstance(content, str):
        turn["content"] = escape(content)
    for part in content if isinstance(content, list) else ():
        for *parents, last in templated_in(part):
            holder = value_at(part, parents)
            holder[last] = escape(holder[last])
    return turn | {"example": True}
