"""Scores the overlap of words between the output and the expected text, from 0 to 1."""

from collections import Counter
from typing import Any

from pydantic import BaseModel

from ._common import IgnoreCase, clip, fold, grade, quote
from ._words import words


class Config(BaseModel):
    ignore_case: IgnoreCase = True


def evaluate(row: Any, output: str, config: Config) -> dict[str, Any]:
    expected = Counter(words(fold(row.expected, config.ignore_case)))
    if not expected:
        raise ValueError(f"The expected cell holds no words: {quote(row.expected)}.")
    found = Counter(words(fold(output, config.ignore_case)))
    feedback = f"Expected {quote(row.expected)}, got {quote(output)}."
    for label, difference in (("Missing", expected - found), ("Extra", found - expected)):
        if difference:
            feedback += f" {label} words: {clip(', '.join(difference))}."
    return grade(2 * (expected & found).total() / (expected.total() + found.total()), feedback)
