"""Checks the keys of a prompt as a user wrote them, and puts each into OpenAI's shape.

Each function raises ValueError, which Pydantic reports under the key's name.
"""

import json
import re
from typing import Any

from promptgrove.core.errors import did_you_mean
from promptgrove.core.prompting.nearest import checked_nearest
from promptgrove.core.prompting.prompt import templated_in
from promptgrove.core.prompting.prompt_texts import Turn, answered_turn, value_at

MOST_TURNS = 1_000
MOST_TOOLS = 512
MOST_CHARACTERS = 20_000_000  # of one key as JSON; an example turn may hold an image
MOST_DEPTH = 64

ROLES = ("system", "developer", "user", "assistant", "tool")
TOOL_CHOICES = ("auto", "none", "required")
_TURN_KEYS = ("role", "content", "name", "tool_calls", "tool_call_id", "example", "nearest")
_PART_SHAPES = {
    "text": "{type: text, text: …}",
    "image_url": "{type: image_url, image_url: {url: …}}",
    "file": "{type: file, file: {file_data: …, filename: …}}",
}
_FILE = re.compile(r"\s*file://[^\n]+\s*")


def names_a_file(value: object) -> bool:
    return isinstance(value, str) and _FILE.fullmatch(value) is not None


def not_a_file(value: Any) -> Any:
    """An experiment file's references have been read by now, so this one came over HTTP."""
    if names_a_file(value):
        raise ValueError("file:// is read only in experiment files and Python. Paste the text in")
    return value


def checked_messages(value: Any) -> list[Turn]:
    if not isinstance(plain(value), list) or not 0 < len(value) <= MOST_TURNS:
        raise ValueError(f"give a list of 1 to {MOST_TURNS:,} messages")
    turns = []
    for number, entry in enumerate(value, 1):
        try:
            turns.append(checked_turn(entry))
        except ValueError as error:
            raise ValueError(f"in message {number}, {error}") from None
    for index, turn in enumerate(turns):
        if "nearest" in turn and index != answered_turn(turns):
            raise ValueError(f"in message {index + 1}, nearest belongs on the last user message")
    return turns


def checked_turn(entry: Any) -> Turn:
    if not isinstance(entry, dict):
        raise ValueError("give a role and a content, or history and a column's name")
    given = {key: value for key, value in entry.items() if value is not None}
    if "history" in given:
        if len(given) > 1 or not isinstance(given["history"], str):
            raise ValueError("history stands alone, with a column's name: {history: earlier}")
        return given
    if unknown := next((key for key in given if key not in _TURN_KEYS), None):
        hint = did_you_mean(unknown, [*_TURN_KEYS, "history"])
        raise ValueError(f'the key "{unknown}" is unknown.{hint}')
    role = given.get("role")
    if role not in ROLES:
        raise ValueError(f"the role must be {', '.join(ROLES[:-1])} or {ROLES[-1]}")
    if not isinstance(given.get("tool_call_id", None if role == "tool" else ""), str):
        raise ValueError("a tool's result needs the tool_call_id of its call")
    if calls := given.pop("tool_calls", None):
        if role != "assistant" or not isinstance(calls, list):
            raise ValueError("tool_calls is a list, in a message of the assistant")
        given |= {"content": given.get("content"), "tool_calls": [_call(call) for call in calls]}
    if not calls or given["content"] is not None:
        given["content"] = _content(given.get("content"))
    if "nearest" in given:
        given["nearest"] = checked_nearest(given["nearest"])
    if given.get("example") is False:
        del given["example"]
    return {key: given[key] for key in _TURN_KEYS if key in given}


def _content(content: Any) -> str | list[dict[str, Any]]:
    if isinstance(not_a_file(content), str):
        return str(content)
    if not isinstance(content, list) or not content:
        raise ValueError(
            "content must be a text or a list of parts. Put a number or JSON in quotes"
        )
    return [_part(part) for part in content]


def _part(part: Any) -> dict[str, Any]:
    match part:
        case str(text):
            part = {"type": "text", "text": text}
        case {"type": "image_url", "image_url": str(url)}:
            part = {**part, "image_url": {"url": url}}
    if not isinstance(part, dict) or not isinstance(kind := part.get("type"), str):
        raise ValueError(f"write each part like {_PART_SHAPES['text']}")
    texts = [value_at(part, path) for path in templated_in(part)]
    if kind in _PART_SHAPES and not (texts and all(isinstance(text, str) for text in texts)):
        raise ValueError(f"write the {kind} part like {_PART_SHAPES[kind]}")
    if kind not in _PART_SHAPES and "{{" in json.dumps(part):
        raise ValueError(f"only parts of the types {', '.join(_PART_SHAPES)} can read a column")
    not_a_file(part.get("text"))
    return part


def _call(call: Any) -> dict[str, Any]:
    match call:
        case {"id": str(), "function": {"name": str()} as function}:
            given = function.get("arguments") or {}
            arguments = given if isinstance(given, str) else json.dumps(given, ensure_ascii=False)
            return {**call, "type": "function", "function": {**function, "arguments": arguments}}
    raise ValueError("write each call like {id: …, function: {name: …, arguments: …}}")


def checked_tools(value: Any) -> list[dict[str, Any]] | None:
    if isinstance(plain(value), dict):
        value = value.get("tools", [value])
    if not isinstance(value, list) or len(value) > MOST_TOOLS:
        raise ValueError(f"give a list of up to {MOST_TOOLS} tools")
    tools = [checked_tool(entry, number) for number, entry in enumerate(value, 1)]
    names = [tool["function"]["name"] for tool in tools]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise ValueError(f'two tools are called "{twice}"')
    return tools or None


def checked_tool(entry: Any, number: int) -> dict[str, Any]:
    """A bare function is taken too, as OpenAI's Responses, Anthropic and MCP list them."""
    if not isinstance(entry, dict) or entry.get("type", "function") != "function":
        raise ValueError(f"write tool {number} like {{type: function, function: {{name: …}}}}")
    if "function" not in entry:
        renamed = {"input_schema": "parameters", "inputSchema": "parameters"}
        entry = {"function": {renamed.get(k, k): v for k, v in entry.items() if k != "type"}}
    function = entry["function"]
    name = function.get("name") if isinstance(function, dict) else None
    if not isinstance(name, str) or not re.fullmatch(r"[\w.:-]{1,128}", name):
        raise ValueError(f"tool {number} needs a name of letters, digits, _ and -")
    if not isinstance(function.get("description") or "", str):
        raise ValueError(f'the description of "{name}" must be a text')
    if function.get("parameters") is not None:
        _check_schema(function["parameters"], f'the parameters of "{name}"')
    return {"type": "function", **entry}


def checked_tool_choice(value: Any, tools: list[dict[str, Any]] | None) -> str | dict[str, Any]:
    names = [tool["function"]["name"] for tool in tools or ()]
    if not names:
        raise ValueError("the prompt has no tools to choose from")
    match plain(value):
        case "auto" | "none" | "required" | {"type": "allowed_tools"}:
            return value if isinstance(value, str) else dict(value)
        case str(name) | {"function": {"name": str(name)}} | {"name": str(name)}:
            if name in names:
                return {"type": "function", "function": {"name": name}}
            hint = did_you_mean(name, [*names, *TOOL_CHOICES])
            raise ValueError(f'"{name}" is not auto, none, required or one of the tools.{hint}')
    raise ValueError("give auto, none, required or a tool's name")


def checked_response_format(value: Any) -> dict[str, Any]:
    """A bare JSON Schema is taken too, as it is what a file usually holds."""
    match plain(value):
        case {"type": "text" | "json_object"}:
            return dict(value)
        case {"type": "json_schema", "json_schema": {"schema": schema} as named}:
            _check_schema(schema, "the schema")
            return {**value, "json_schema": {"name": "reply", **named}}
        case {"schema": _}:
            named = {key: inner for key, inner in value.items() if key != "type"}
            return checked_response_format({"type": "json_schema", "json_schema": named})
        case {"properties": _} | {"type": "object" | "array"}:
            return checked_response_format({"schema": value})
    raise ValueError(
        "give {type: json_object}, or {type: json_schema, json_schema: {name: …, schema: …}}"
    )


def _check_schema(schema: Any, subject: str) -> None:
    from jsonschema import Draft202012Validator, SchemaError, validators

    if not isinstance(schema, dict) or not isinstance(schema.get("$schema", ""), str):
        raise ValueError(f'{subject} must be a JSON Schema, such as {{"type": "object"}}')
    try:
        # Without formats, as a pattern is read by the provider and not by Python.
        draft: Any = validators.validator_for(schema, Draft202012Validator)
        draft.check_schema(schema, format_checker=None)
    except SchemaError as error:
        cause = min(error.context, key=lambda e: e.validator != "enum", default=error)
        place = ".".join(map(str, error.absolute_path))
        raise ValueError(f"in {subject}, at {place}: {cause.message[:300]}") from None


def plain(value: Any) -> Any:
    """The value, if JSON can hold it within the limits."""
    level = [not_a_file(value)]
    for _ in range(MOST_DEPTH):
        mappings = [item for item in level if isinstance(item, dict)]
        if odd := [key for item in mappings for key in item if not isinstance(key, str)]:
            raise ValueError(f"put the key {odd[0]} in quotes")
        lists = [item for item in level if isinstance(item, list)]
        level = [inner for item in (*lists, *(m.values() for m in mappings)) for inner in item]
        if any(isinstance(item, str) and "\0" in item for item in level):
            raise ValueError("text cannot hold a NUL character")
    if level:
        raise ValueError(f"it nests deeper than the limit of {MOST_DEPTH}")
    try:
        size = len(json.dumps(value, allow_nan=False, ensure_ascii=False).encode())
    except (TypeError, ValueError) as error:
        raise ValueError(f"JSON cannot hold it: {error}") from None
    if size > MOST_CHARACTERS:
        raise ValueError(f"it is longer than the limit of {MOST_CHARACTERS:,} characters")
    return value
