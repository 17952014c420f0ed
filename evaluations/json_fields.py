"""Scores the share of the expected JSON object's fields that the output's JSON has right."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, Field

from ._common import IgnoreCase, clip, fold, grade, parse_json, quote

_MISSING = object()
_MISTAKES_SHOWN = 20


class Config(BaseModel):
    fields: list[str] = Field(
        default=[],
        title="Fields",
        description="The fields to compare, such as address.city. Leave it empty for all. "
        "With one field, the expected cell may hold just its value.",
    )
    ignore_case: IgnoreCase = True


def evaluate(row: Any, output: str, config: Config) -> dict[str, Any]:
    expected = _expected_fields(row.expected, config.fields)
    try:
        answer = parse_json(output)
    except ValueError as error:
        wanted = _show(expected if config.fields else parse_json(row.expected))
        return grade(0, f"Expected JSON with {wanted}, got {quote(output)} ({error}).")
    mistakes = [
        f"{path}: expected {_show(value)}, got {_show(found)}"
        for path, value in expected.items()
        if not _same(found := _find(answer, path), value, config.ignore_case)
    ]
    right = len(expected) - len(mistakes)
    summary = f"{right} of {len(expected)} fields are right."
    return grade(right / len(expected), "\n".join([summary, *mistakes[:_MISTAKES_SHOWN]]))


class _Cell(str):
    """A value given as a bare cell, where 42 may mean the number or the text."""


def _expected_fields(cell: str, paths: list[str]) -> dict[str, Any]:
    try:
        expected = parse_json(cell)
    except ValueError:
        expected = None
    if isinstance(expected, dict) and expected:
        fields = {path: _find(expected, path) for path in paths} or dict(_leaves(expected))
        if all(value is _MISSING for value in fields.values()):
            raise ValueError(f"The expected cell has none of the fields {', '.join(paths)}.")
        return fields
    if len(paths) == 1:
        return {paths[0]: _Cell(cell)}
    raise ValueError(f"The expected cell is not a JSON object with fields: {quote(cell)}.")


def _leaves(value: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, inner in value.items():
        if isinstance(inner, dict) and inner:
            yield from _leaves(inner, f"{prefix}{key}.")
        else:
            yield prefix + key, inner


def _find(value: Any, path: str) -> Any:
    if not isinstance(value, dict):
        return _MISSING
    if path in value:
        return value[path]
    for dot in (n for n, character in enumerate(path) if character == "."):  # keys may hold dots
        if (found := _find(value.get(path[:dot]), path[dot + 1 :])) is not _MISSING:
            return found
    return _MISSING


def _same(found: Any, expected: Any, ignore_case: bool) -> bool:
    match found, expected:
        case str(), str():
            return fold(found.strip(), ignore_case) == fold(expected.strip(), ignore_case)
        case _, _Cell():
            try:  # spreadsheets write TRUE
                text = expected.lower() if isinstance(found, bool) else expected
                return _same(found, parse_json(text), ignore_case)
            except ValueError:
                return False
        case list(), list():
            pairs = zip(found, expected, strict=True)
            return len(found) == len(expected) and all(_same(*pair, ignore_case) for pair in pairs)
        case dict(), dict():
            return found.keys() == expected.keys() and all(
                _same(found[key], expected[key], ignore_case) for key in expected
            )
    return isinstance(found, bool) == isinstance(expected, bool) and bool(found == expected)


def _show(value: Any) -> str:
    if value is _MISSING:
        return "no such field"
    return clip(json.dumps(value, ensure_ascii=False, default=lambda _: None))
