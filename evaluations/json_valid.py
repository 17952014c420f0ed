"""Passes when the output is valid JSON, bare or in a code fence."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from ._common import grade, parse_json, quote

_TYPES: dict[str, type[Any]] = {"any": object, "object": dict, "array": list}


class Config(BaseModel):
    kind: Literal["any", "object", "array"] = Field(
        default="any", title="Kind", description="What the outermost value must be."
    )
    required_keys: list[str] = Field(
        default=[], title="Required keys", description="Keys that the outermost object must have."
    )
    allow_fence: bool = Field(
        default=True,
        title="Allow a code fence",
        description="Read the JSON from a Markdown code block, when the output has one.",
    )


def evaluate(row: Any, output: str, config: Config) -> dict[str, Any]:
    try:
        value = parse_json(output, config.allow_fence)
    except ValueError as error:
        return grade(False, f"Expected valid JSON, got {quote(output)} ({error}).")
    kind = "object" if config.required_keys else config.kind
    if not isinstance(value, _TYPES[kind]):
        return grade(False, f"Expected a JSON {kind}, got {quote(output)}.")
    if missing := [key for key in config.required_keys if key not in value]:
        return grade(
            False, f"Expected the keys {', '.join(map(quote, missing))} in {quote(output)}."
        )
    return grade(True, "Valid JSON.")
