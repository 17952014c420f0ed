"""A whole prompt as titled texts, for a person to read: in diffs, reports and the terminal."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from promptgrove.core.prompting.media import untagged
from promptgrove.core.prompting.prompt import Prompt
from promptgrove.core.prompting.tool_calls import calls_of, calls_text
from promptgrove.core.text.digests import fingerprint


def outline(prompt: Prompt) -> list[tuple[str, str]]:
    """Titles have no numbers, so that a new message does not show as a change to those after it."""
    sections = [
        ("history", turn["history"]) if "history" in turn else (_title(turn), message_text(turn))
        for turn in prompt.messages
    ]
    if nearest := prompt.nearest:
        sections.append(("nearest", nearest_text(nearest.count, nearest.examples)))
    options = prompt.options.items()
    return sections + [(key, json.dumps(v, ensure_ascii=False, indent=2)) for key, v in options]


def outline_text(prompt: Prompt) -> str:
    return "\n".join(f"[{title}]\n{text}".removesuffix("\n") for title, text in outline(prompt))


def solved_text(examples: Iterable[tuple[str, str]]) -> str:
    return "\n\n".join(f"{asked}\n→ {answer}" for asked, answer in examples)


def nearest_text(sent: int, examples: Iterable[tuple[str, str]]) -> str:
    return f"Each input gets the {sent} of these that are most like it:\n\n{solved_text(examples)}"


def message_text(message: Mapping[str, Any]) -> str:
    """Its words, a line for each image or file, and its calls."""
    content = message.get("content") or []
    lines = [content] if isinstance(content, str) else [_part_text(part) for part in content]
    if calls := calls_of(message.get("tool_calls")):
        lines.append(calls_text(calls))
    return "\n".join(lines)


def _title(turn: Mapping[str, Any]) -> str:
    notes = [turn.get("name"), turn.get("tool_call_id"), turn.get("example") and "example"]
    return ", ".join([turn["role"], *filter(None, notes)])


def _part_text(part: Mapping[str, Any]) -> str:
    kind = part["type"]
    if kind == "text":
        return str(part["text"])
    inner = part.get(kind)
    values = inner.values() if isinstance(inner, dict) else ()
    return f"({', '.join([kind.removesuffix('_url'), *map(_brief, values)])})"


def _brief(value: object) -> str:
    """A file's bytes give way to a few characters that still tell two files apart."""
    text = untagged(str(value))
    if text.startswith("data:") and "{{" not in text:
        return f"{text[5:60].partition(';')[0].partition(',')[0]} {fingerprint(text)[:8]}"
    return text if len(text) <= 300 else f"{text[:40]}… {fingerprint(text)[:8]}"
